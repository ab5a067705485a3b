// The tensors that an archive stores, and which of them are tied.
#pragma once

#include <map>

#include "core/sources/pt2/lowering.h"

namespace layerheat::pt2 {

class Weights {
 public:
  explicit Weights(Lowering& lowering) : lowering_(lowering) {}

  /// Records where a tensor is stored, according to the archive's list of weights or of constants.
  void add_place(const std::string& name, std::string entry, bool has_values, const Json& place);
  /// Adds a stored tensor. `value` is its name in the graph, and `name` is its name in the model.
  void add(const std::string& value, const std::string& name, Role role, const Json& meta);
  /// Finds tied weights that share no stored bytes, from the tensors that the finished graph reads.
  void settle_ties(Graph& graph) const;

 private:
  struct Place {
    std::string entry;
    bool has_values = false;
    bool pickled = false;
    Shape strides;
    std::int64_t offset = 0;
  };

  Lowering& lowering_;
  std::map<std::string, Place> places_;
  std::map<std::string, TensorId> by_bytes_;
  std::vector<TensorId> without_bytes_;
};

}  // namespace layerheat::pt2
