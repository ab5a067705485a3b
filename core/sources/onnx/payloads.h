// Finds the bytes of a stored tensor: inline, in the model's own file, or in a side file.
#pragma once

#include "core/model/values/located_weight.h"
#include "core/sources/onnx/source.h"

namespace layerheat::onnx_import {

class Payloads {
 public:
  explicit Payloads(const Source& source) : source_(source) {}

  /// Returns the packed little-endian elements, valid until the next call, or nothing if the side
  /// file is missing or too short.
  std::optional<std::string_view> bytes(const onnx::TensorProto& tensor);

  /// Returns the real path of an external tensor's file, or an error that says what is wrong with
  /// it. After links are resolved, the file must lie in the model's folder, as it does in a model
  /// hub's cache.
  Result<std::filesystem::path> locate(const onnx::TensorProto& tensor);

  /// Says where a tensor's elements lie, without reading those of a file. Throws a `Failure`.
  StoredArray array_of(const onnx::TensorProto& tensor);

 private:
  const Source& source_;
  std::map<std::string, Result<std::filesystem::path>> places_;
  std::map<std::filesystem::path, Result<MappedFile>> files_;
  std::string converted_;
};

inline bool is_external(const onnx::TensorProto& tensor) {
  return tensor.data_location() == onnx::TensorProto::EXTERNAL;
}
TensorType type_of(const onnx::TensorProto& tensor);
TensorType type_of(const onnx::TypeProto& type);

}  // namespace layerheat::onnx_import
