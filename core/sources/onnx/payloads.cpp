#include "core/sources/onnx/payloads.h"

#include "core/base/text.h"

namespace layerheat::onnx_import {
namespace {

namespace fs = std::filesystem;

std::string entry(const onnx::TensorProto& tensor, std::string_view key) {
  for (const auto& each : tensor.external_data()) {
    if (each.key() == key) return each.value();
  }
  return "";
}

/// The typed fields hold each element in a wider number; its low bytes are the element.
template <class Numbers>
void append_low_bytes(std::string& bytes, const Numbers& numbers, std::size_t width) {
  for (const auto& number : numbers)
    bytes.append(reinterpret_cast<const char*>(&number), std::min(width, sizeof number));
}

Result<fs::path> find_side_file(const Source& source, const std::string& location) {
  const fs::path folder = source.real_path.parent_path();
  if (location == source.real_path.filename()) return source.real_path;
  for (const fs::path& start : {source.path.parent_path(), folder}) {
    std::error_code code;
    fs::path found = fs::canonical(start / location, code);
    if (code || !fs::is_regular_file(found, code)) continue;
    if (*found.lexically_relative(folder).begin() == "..") {
      return error(Fault::bad_file,
                   say("The weights' file '{}' lies outside the model's folder, so it is not read.",
                       printable(location)),
                   say("Move it beside the model."));
    }
    return found;
  }
  return error(Fault::bad_file, say("The weights' file '{}' is missing.", printable(location)),
               say("The model can be counted without it; to run it, put that file beside it."));
}

}  // namespace

Result<fs::path> Payloads::locate(const onnx::TensorProto& tensor) {
  const std::string location = entry(tensor, "location");
  if (!places_.contains(location)) places_.emplace(location, find_side_file(source_, location));
  return places_.at(location);
}

std::optional<std::string_view> Payloads::bytes(const onnx::TensorProto& tensor) {
  const TensorType type = type_of(tensor);
  if (!type.bytes().known()) return std::nullopt;
  std::string_view found = tensor.raw_data();
  if (is_external(tensor)) {
    const auto path = locate(tensor);
    if (!path) return std::nullopt;
    if (!files_.contains(*path)) files_.emplace(*path, MappedFile::open(*path));
    const auto& file = files_.at(*path);
    const auto offset =
        static_cast<std::size_t>(parse_integer(entry(tensor, "offset")).value_or(0));
    if (!file || offset > file->bytes().size()) return std::nullopt;
    found = file->bytes().substr(offset);
  } else if (found.empty()) {
    const auto width = static_cast<std::size_t>((bits_of(type.dtype).value() + 7) / 8);
    converted_.clear();
    append_low_bytes(converted_, tensor.float_data(), width);
    append_low_bytes(converted_, tensor.double_data(), width);
    append_low_bytes(converted_, tensor.int32_data(), width);
    append_low_bytes(converted_, tensor.int64_data(), width);
    append_low_bytes(converted_, tensor.uint64_data(), width);
    found = converted_;
  }
  const auto size = static_cast<std::size_t>(type.bytes().value());
  return found.size() < size ? std::nullopt : std::optional(found.substr(0, size));
}

StoredArray Payloads::array_of(const onnx::TensorProto& tensor) {
  const TensorType type = type_of(tensor);
  if (!is_external(tensor))
    return {.dtype = type.dtype, .bytes = std::string(bytes(tensor).value_or(""))};
  return {type.dtype, or_fail(locate(tensor)), parse_integer(entry(tensor, "offset")).value_or(0),
          type.bytes().value()};
}

TensorType type_of(const onnx::TensorProto& tensor) {
  return {dtype_from_onnx(tensor.data_type()), Shape(tensor.dims().begin(), tensor.dims().end())};
}

TensorType type_of(const onnx::TypeProto& type) {
  TensorType result{dtype_from_onnx(type.tensor_type().elem_type()), std::nullopt};
  if (!type.tensor_type().has_shape()) return result;
  result.shape.emplace();
  for (const auto& dim : type.tensor_type().shape().dim())
    result.shape->push_back(dim.has_dim_value() ? dim.dim_value() : -1);
  return result;
}

}  // namespace layerheat::onnx_import
