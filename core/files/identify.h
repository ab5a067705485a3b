// Tells what a file is by its content, whatever its name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/base/result.h"

namespace layerheat {

enum class Format : std::uint8_t { onnx, torchscript, pt2, saved };

std::string_view name_of(Format format);

/// For a file that is no model, the error says what it is and what to do.
Result<Format> identify(const std::filesystem::path& path);

bool is_text(std::string_view bytes);
/// Whether these are the bytes of a .layerheat file.
bool is_saved_analysis(std::string_view bytes);

}  // namespace layerheat
