// Builds the arguments of a TorchScript method, however they nest, from flat inputs.
#pragma once

#include <ATen/core/function_schema.h>

#include <functional>

#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat::torch_runtime {

/// Each tensor and each plain value is one input. Those inside a tuple, list or dictionary are
/// named ARGUMENT.0 or ARGUMENT.KEY.
class ScriptArguments {
 public:
  struct Hints {
    std::vector<c10::IValue> example;
    /// For each argument, the element type to use if the user gives none.
    std::vector<DType> dtypes;
  };

  ScriptArguments(const c10::FunctionSchema& schema, InputOptions options, const Hints& hints);

  [[nodiscard]] const std::vector<ModelInput>& inputs() const { return inputs_; }
  [[nodiscard]] bool is_tensor(std::size_t input) const {
    return types_[input]->kind() == c10::TypeKind::TensorType;
  }
  /// The options that the user has yet to give, as they would be typed.
  [[nodiscard]] std::vector<std::string> missing() const;

  /// Returns a value for each input. `limits` bounds each input's token ids, and may have fewer
  /// entries. With `blank`, large tensors are `ShapesOnly` blanks.
  [[nodiscard]] std::vector<c10::IValue> make_values(const std::vector<std::int64_t>& limits,
                                                     bool blank = false) const;
  /// Nests the values from `make_values` into the method's arguments.
  [[nodiscard]] std::vector<c10::IValue> nest(const std::vector<c10::IValue>& values) const;
  /// Returns the range of the inputs that belong to an argument.
  [[nodiscard]] std::pair<std::size_t, std::size_t> inputs_of(std::size_t argument) const {
    return {starts_[argument], starts_[argument + 1]};
  }

 private:
  using Nester = std::function<c10::IValue(const std::vector<c10::IValue>&)>;

  void expand_all(const c10::FunctionSchema& schema, const Hints& hints);
  Nester expand(const std::string& name, const c10::TypePtr& type, const c10::IValue& example,
                DType dtype);
  Nester expand_items(const std::string& name, const c10::TypePtr& type, const c10::IValue& example,
                      DType dtype);
  Nester expand_dictionary(const std::string& name, const c10::TypePtr& type,
                           const c10::IValue& example, DType dtype);
  Nester add_input(const std::string& name, const c10::TypePtr& type, const c10::IValue& example,
                   DType dtype);
  /// Returns the distinct next parts of the user's input names that start with `name`. An empty
  /// part stands for `name` itself.
  [[nodiscard]] std::vector<std::string> mentions(const std::string& name) const;
  void number_repeats(const std::string& name);
  void bind();

  InputOptions options_;
  std::vector<ModelInput> inputs_;
  std::vector<c10::TypePtr> types_;
  std::vector<std::optional<InputSpec>> specs_;
  std::vector<std::size_t> starts_;
  std::vector<Nester> nesters_;
  /// How many unnamed shapes are left after the required tensors have taken theirs.
  std::ptrdiff_t spare_ = 0;
};

}  // namespace layerheat::torch_runtime
