#include "views/widgets/node_filter.h"

#include <algorithm>

#include "core/model/graph/names.h"
#include "views/style/theme.h"

namespace layerheat {

NodeFilter::NodeFilter(const QString& text) {
  static const QRegularExpression shape(R"(^[\[(]?\s*\d+(\s*[x×,]\s*\d+)+\s*[\])]?$)");
  static const QRegularExpression other_than_digits(R"(\D+)");
  QString pattern = text.trimmed();
  if (pattern.contains(shape))
    pattern =
        R"((?<!\d))" + pattern.split(other_than_digits, Qt::SkipEmptyParts).join('x') + R"((?!\d))";
  pattern.replace(u'×', 'x');
  if (!QRegularExpression(pattern).isValid()) pattern = QRegularExpression::escape(pattern);
  pattern_ = QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

bool NodeFilter::matches(const QString& text) const { return empty() || text.contains(pattern_); }

bool NodeFilter::matches(const Graph& graph, NodeId node) const {
  const Node& each = graph.nodes[node];
  const Group& module = graph.groups[each.group];
  const auto has_shape = [&](TensorId id) { return matches(qt(graph.tensors[id].type.text())); };
  return empty() || matches(qt(each.name)) || matches(qt(each.op)) ||
         (!namespace_of(each.op).empty() && matches(qt(bare_operator(each.op)))) ||
         (each.group != root_group && (matches(qt(module.path)) || matches(qt(module.type)))) ||
         std::ranges::any_of(each.outputs, has_shape);
}

std::vector<TensorId> NodeFilter::tensors_in(const Graph& graph) const {
  std::vector<TensorId> found;
  for (const TensorId id : graph.tensors.ids()) {
    const Tensor& tensor = graph.tensors[id];
    const bool has_own_shape = !tensor.producer && !graph.unlinked && tensor.role != Role::constant;
    if ((matches(qt(tensor.name)) || (has_own_shape && matches(qt(tensor.type.text())))) &&
        !(tensor.producer ? matches(graph, tensor.producer) : graph.unlinked))
      found.push_back(id);
  }
  return found;
}

}  // namespace layerheat
