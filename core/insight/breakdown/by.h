// What the rows of a table stand for. The names are those of --by.
#pragma once

#include <cstdint>

namespace layerheat {

enum class By : std::uint8_t { node, module, op, tensor, model, time, batch, block, type };

}  // namespace layerheat
