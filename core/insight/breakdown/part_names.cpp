// What the parts of a breakdown are called.
#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/model/graph/names.h"

namespace layerheat {

Message Breakdown::name_of(const Part& part) const {
  if (part.form == Part::Form::remainder)
    return say("{} smaller parts", grouped(std::ssize(part.pieces)));
  if (part.form == Part::Form::of_kind)
    return say("{} (all operators)",
               verbatim(layerheat::name_of(view_->graph.nodes[part.pieces[0].nodes[0]].kind())));
  if (part.form == Part::Form::run && part.pieces[0].form == Part::Form::of_operator)
    return say("{} and {} more", name_of(part.pieces[0]), grouped(std::ssize(part.pieces) - 1));
  if (part.form == Part::Form::run)
    return joined({name_of(part.pieces.front()), name_of(part.pieces.back())}, " … ");
  if (part.nodes.empty()) return verbatim(blocks_->name_of(part.modules));
  const Node& first = view_->graph.nodes[part.nodes[0]];
  if (part.form == Part::Form::of_operator) return verbatim(shown_operator(first.op));
  std::vector modules(std::from_range, part.nodes | std::views::transform([&](NodeId id) {
                                         return blocks_->module_of(id);
                                       }));
  modules.erase(std::ranges::unique(modules).begin(), modules.end());
  if (modules[0] == root_group) return verbatim(first.name);
  return verbatim(blocks_->name_of(modules) + '/' + bare_operator(first.op) +
                  (part.turn > 0 ? std::format("#{}", part.turn + 1) : ""));
}

Message Breakdown::label_of(const Part& part) const {
  Message name = name_of(part);
  // A Sequential's layers are called 0, 1 and so on, and a bare number reads as a figure.
  if (!part.modules.empty() &&
      name.text().find_first_not_of("0123456789.*[],-…") == std::string::npos)
    name = say("module {}", name);
  return part.count() > 1 && part.pieces.empty()
             ? joined({std::move(name), verbatim(std::format("×{}", part.count()))})
             : name;
}

std::string Breakdown::type_of(const Part& part) const {
  constexpr double main_share = 0.85;
  if (!part.pieces.empty() || part.form == Part::Form::of_operator) return {};
  if (part.modules.empty())
    return shown_operator(operator_of(view_->graph, view_.timings, part.nodes[0]));
  if (std::string type = blocks_->type_of(part.modules); !type.empty()) return type;
  const std::vector<Part> parts = inside({{part.modules[0]}});
  if (parts.empty()) return {};
  const bool is_main =
      parts[0].modules.empty() &&
      parts[0].cost.number() > main_share * modules_[part.modules[0]].cost.number();
  return (parts.size() == 1 && parts[0].count() == 1) || is_main ? type_of(parts[0]) : "";
}

}  // namespace layerheat
