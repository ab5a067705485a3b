// The tensors that an archive stores, and which of them are one.
#pragma once

#include <map>

#include "core/sources/pt2/lowering.h"

namespace layerheat::pt2 {

class Weights {
 public:
  explicit Weights(Lowering& lowering) : lowering_(lowering) {}

  /// Says where a tensor lies, as the archive's list of weights or of constants does.
  void add_place(const std::string& name, std::string entry, bool has_values, const Json& place);
  /// `value` is its name in the graph, and `name` that in the model.
  void add(const std::string& value, const std::string& name, Role role, const Json& meta);
  /// Finds the ties that no shared bytes show, from who reads what in the finished graph.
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
