// Remembers what was inferred for a call, since a model repeats its blocks.
#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {

class InferredCalls {
 public:
  /// Fills `call.outputs` as far as they follow from the inputs. Throws `ShapeMismatch`. A call
  /// with the operator, attributes and inputs of an earlier one gets that call's outputs.
  void infer(Call& call, int domain_opset);

 private:
  /// Writes all that inference reads of the call into `key_`. Returns false if that is too much.
  bool describe(const Call& call);
  void append(std::int64_t number);

  std::string key_;
  absl::flat_hash_map<std::string, std::vector<Value>> outputs_;
};

}  // namespace layerheat::onnx_import
