#include "app/gui/navigator.h"

#include <algorithm>

#include "views/widgets/node_filter.h"

namespace layerheat {

Navigator::Navigator(Document& document) : document_(document) {
  connect(&document, &Document::selection_changed, this, &Navigator::note_selection);
  connect(&document, &Document::model_changed, this, [this](bool same_picture) {
    if (!same_picture) {
      history_.clear();
      branches_.clear();
      place_ = -1;
    }
    search(text_);
    emit history_changed();
  });
}

void Navigator::search(const QString& text) {
  text_ = text;
  found_.reset();
  matches_.clear();
  if (const NodeFilter filter(text); !filter.empty() && document_.model() != nullptr) {
    const Graph& graph = document_.model()->analysis->graph;
    const Outline& outline = *document_.model()->drawing.outline;
    const auto matching = [&](bool drawn) {
      return std::vector(std::from_range,
                         graph.nodes.ids() | std::views::filter([&](NodeId id) {
                           return (outline.items[outline.item_of[id]].node == id) == drawn &&
                                  filter.matches(graph, id);
                         }));
    };
    // A module's name would otherwise find each of its constants too.
    if (found_.emplace(matching(true)).empty()) found_ = matching(false);
    for (const NodeId id : *found_) matches_.push_back({.node = id});
    std::vector<TensorId> tensors = filter.tensors_in(graph);
    // A quantized weight's name also finds its scale and its zero point.
    std::ranges::stable_partition(tensors, [&](TensorId id) {
      return graph.tensors[id].role == Role::param && graph.tensors[id].type.elements() != 1;
    });
    const auto readers =
        tensors.empty() ? IdVector<TensorId, std::vector<NodeId>>() : graph.consumers();
    for (const TensorId id : tensors) {
      matches_.push_back({.tensor = id});
      const NodeId producer = graph.tensors[id].producer;
      found_->append_range(producer ? std::vector{producer} : readers[id]);
    }
  }
  emit found_changed();
}

int Navigator::match_number() const {
  const Selection& now = document_.selection();
  const auto at = std::ranges::find(
      matches_, now.tensor ? Selection{.tensor = now.tensor} : Selection{.node = now.node});
  return at == matches_.end() ? 0 : static_cast<int>(at - matches_.begin()) + 1;
}

void Navigator::go_to_match(int step) {
  if (matches_.empty()) return;
  const int count = static_cast<int>(matches_.size());
  const int from = match_number() == 0 && step < 0 ? 0 : match_number() - 1;
  document_.reveal(matches_[static_cast<std::size_t>((from + step + count) % count)]);
}

void Navigator::go_by_cost(Metric metric, int step) {
  const View view = *document_.model()->view;
  const auto ranked = costliest(view, metric, view->graph.all_nodes(), view->graph.nodes.size());
  if (ranked.empty()) return;
  const auto at = std::ranges::find(ranked, document_.selection().node);
  const auto place =
      step == 0 || at == ranked.end()
          ? 0
          : std::clamp<std::ptrdiff_t>(at - ranked.begin() + step, 0, std::ssize(ranked) - 1);
  document_.reveal({.node = ranked[static_cast<std::size_t>(place)]});
}

void Navigator::go_to_producer() { follow(true); }
void Navigator::go_to_consumer() { follow(false); }

void Navigator::follow(bool upstream) {
  const Graph& graph = document_.model()->analysis->graph;
  const Outline& outline = *document_.model()->drawing.outline;
  const Selection from = document_.selection();
  if (!from) {
    document_.reveal({.item = outline.members_of(root_item).at(0)});
    return;
  }
  // Find the tensors at the selection's border: the selected tensor, or those of its nodes.
  const std::vector<NodeId> inside =
      from.tensor ? std::vector<NodeId>() : outline.nodes_in(from.item);
  const std::set<NodeId> own(inside.begin(), inside.end());
  std::vector<TensorId> tensors(from.tensor ? 1 : 0, from.tensor);
  for (const NodeId id : inside)
    tensors.append_range(upstream ? graph.nodes[id].inputs : graph.nodes[id].outputs);

  const auto consumers = graph.consumers();
  std::vector<Selection> branches;
  const auto offer = [&](const Selection& next) {
    if (next.item != from.item || (from.tensor && next.node)) {
      if (!std::ranges::contains(branches, next)) branches.push_back(next);
    }
  };
  const auto offer_node = [&](NodeId id) {
    if (id && !own.contains(id) && outline.items[outline.item_of[id]].node == id)
      offer({outline.item_of[id], id});
  };
  for (const TensorId tensor : tensors) {
    if (upstream) offer_node(graph.tensors[tensor].producer);
    if (!upstream) std::ranges::for_each(consumers[tensor], offer_node);
  }
  for (const TensorId tensor : tensors) {
    const auto terminal = outline.terminal_of.find(tensor);
    if (terminal != outline.terminal_of.end() &&
        outline.items[terminal->second].type == (upstream ? Item::Type::input : Item::Type::output))
      offer({.item = terminal->second, .tensor = tensor});
  }
  if (branches.empty()) return;
  branches_ = std::move(branches);
  document_.reveal(branches_[0]);
}

void Navigator::go_to_branch(int step) {
  const auto at = std::ranges::find(branches_, document_.selection());
  if (at == branches_.end()) return;
  const auto count = std::ssize(branches_);
  document_.reveal(
      branches_[static_cast<std::size_t>((at - branches_.begin() + step + count) % count)]);
}

void Navigator::note_selection() {
  const Selection& now = document_.selection();
  if (!now || (place_ >= 0 && history_[static_cast<std::size_t>(place_)] == now)) return;
  history_.resize(static_cast<std::size_t>(++place_));
  history_.push_back(now);
  emit history_changed();
}

void Navigator::go_in_history(int step) {
  if (step < 0 ? !can_go_back() : !can_go_forward()) return;
  place_ += step;
  document_.reveal(Selection(history_[static_cast<std::size_t>(place_)]));
  emit history_changed();
}

}  // namespace layerheat
