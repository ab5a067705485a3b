// Hands the objects in a JSON file's outer lists to a parser, one at a time. So memory does not
// grow with the file, a file that was cut off gives what it has, and one bad object spoils no
// other: torch.profiler writes quotes, backslashes and stray bytes into names as they are.
#pragma once

#include <string_view>

#include "core/sources/traces/text_stream.h"

namespace layerheat::traces {

/// So many bytes after an item may be read, as simdjson does.
constexpr std::size_t item_padding = 64;

/// `key` is that of the list, and empty if the file is itself one.
using TakeItem = std::function<void(std::string_view key, std::string_view item)>;

/// False if the file ends before its JSON does.
bool read_items(TextStream& stream, const TakeItem& take);

}  // namespace layerheat::traces
