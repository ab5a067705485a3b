// The rules count real, dense operands. This corrects them for complex and sparse ones.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"
#include "core/sources/aten/operators.h"

namespace layerheat::aten {
namespace {

/// Returns how many real operations one complex operation takes, for operators other than matrix
/// products.
int real_operations(const Call& call) {
  const std::string name = normalized_operator(call.op);
  const bool scalar = call["other"].text.ends_with('j');
  const bool other = scalar || is_complex(call.tensor("other").dtype);
  if (one_of(name, "mul multiply") && other && is_complex(call.in().dtype)) return 6;
  if (one_of(name, "outer ger kron") && is_complex(call.in(0).dtype) &&
      is_complex(call.in(1).dtype))
    return 6;
  if (one_of(name, "square prod cumprod")) return 6;
  if (one_of(name, "div divide true_divide") && other) return 11;
  if (one_of(name, "abs absolute")) return 4;
  return one_of(name, "polar angle") ? 1 : 2;
}

}  // namespace

void count_complex(const Call& call, Operation& operation) {
  if (!is_complex(call.in().dtype) && !is_complex(call.out().dtype)) return;
  for (CostStep& step : operation.steps) {
    if (rules::is_dense(step.rule)) {
      step.times *= 4;
    } else if (step.rule != Rule::fourier) {
      step.times *= real_operations(call);
    }
  }
}

void count_sparse(const Call& call, Operation& operation) {
  std::vector<const TensorType*> sparse;
  // The addend of addmm and similar operators is not a factor of the product.
  const bool adds = normalized_operator(call.op).contains("add");
  for (const Argument& argument : call.arguments) {
    for (const TensorType& type : argument.tensors) {
      if (type.sparse && !(adds && argument.name == "self")) sparse.push_back(&type);
    }
  }
  // A sum of a dense and a sparse tensor touches the stored elements alone.
  if (one_of(normalized_operator(call.op), "add sub") && !call.out().sparse &&
      operation.steps.size() == 1 && (call.in(0).sparse || call.in(1).sparse))
    operation = rules::elementwise(call.in(call.in(0).sparse ? 0 : 1).elements());
  const auto dense = [](const CostStep& step) { return rules::is_dense(step.rule); };
  if (sparse.empty() || std::ranges::none_of(operation.steps, dense)) return;
  // Each stored element is multiplied with one row or column of the other factor.
  CostStep& step = *std::ranges::find_if(operation.steps, dense);
  const bool plain = sparse.size() == 1 && step.rule == Rule::product &&
                     std::ranges::count_if(operation.steps, dense) == 1;
  const Count each = call.out().span(0) * step.factors.at(1) / sparse[0]->span(0);
  step = {Rule::sparse_product, {plain ? sparse[0]->elements() : Count::unknown(), each}};
}

}  // namespace layerheat::aten
