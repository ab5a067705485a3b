#include "views/graph/heatmap.h"

#include <cmath>

#include "core/insight/breakdown/blocks.h"
#include "core/model/graph/names.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

/// Returns the shape of the node's first weight, or the value of a single stored number.
QString stored_operand(const Graph& graph, NodeId node) {
  for (const TensorId id : graph.nodes[node].inputs) {
    const Tensor& tensor = graph.tensors[id];
    if (tensor.type.elements() == 1 && graph.literals.contains(id))
      return qt(graph.literals.at(id));
    if (tensor.role == Role::param) return qt("⟨" + tensor.type.text("×") + "⟩");
  }
  return {};
}

}  // namespace

Heatmap::Heatmap(std::shared_ptr<const View> view, std::shared_ptr<const Outline> outline,
                 std::shared_ptr<const Scene> scene, Metric metric, bool logarithmic,
                 Overlay overlay)
    : view_(std::move(view)),
      outline_(std::move(outline)),
      scene_(std::move(scene)),
      metric_(metric),
      logarithmic_(logarithmic || overlay.is_error()),
      overlay_(std::move(overlay)),
      sums_(tally_items(*view_, *outline_, metric), *outline_,
            [this](ItemId id) { return is_closed_stack(id); }) {
  for (const Stack& stack : outline_->stacks) {
    if (is_closed_stack(stack.rest)) closed_stacks_[stack.first] = stack.rest;
  }
  sum_overlay();
  find_scale();
  if (view_->timings) mark_compiler_events();
  if (!is_timed(metric_) || !view_->timings) return;
  find_fused();
  if (metric_ == Metric::latency && overlay_.kind == Overlay::Kind::own && !stale())
    find_slow_twins();
}

Heatmap::Heatmap(std::shared_ptr<const View> view, std::shared_ptr<const Outline> outline,
                 std::shared_ptr<const Scene> scene, std::shared_ptr<const Breakdown> breakdown,
                 bool logarithmic)
    : Heatmap(std::move(view), std::move(outline), std::move(scene), breakdown->metric(),
              logarithmic, {}) {
  breakdown_ = std::move(breakdown);
  if (!breakdown_->parts().empty())
    leader_ = breakdown_->item_of(breakdown_->parts()[0], *outline_);
  keep_leader_on_scale();
}

/// If the costliest part is open and the next is closed, the next could pass for the hottest. The
/// open part then stays on the scale.
void Heatmap::keep_leader_on_scale() {
  const std::vector<Part>& parts = breakdown_->parts();
  if (parts.size() < 2 || scene_->find(leader_) == nullptr) return;
  const ItemId second = breakdown_->item_of(parts[1], *outline_);
  const Scene::Box* rival = scene_->find(second);
  if (rival != nullptr && !rival->open && heat(second) >= 0.8 * most_)
    most_ = std::max(most_, heat(leader_));
}

ItemId Heatmap::box_around(ItemId item) const {
  while (item != root_item && scene_->find(item) == nullptr) item = outline_->items[item].parent;
  return item;
}

bool Heatmap::is_closed_stack(ItemId item) const {
  if (outline_->items[item].form != Item::Form::stack) return false;
  const Scene::Box* box = scene_->find(item);
  return box == nullptr || !box->open;
}

void Heatmap::sum_overlay() {
  if (overlay_.marks.empty()) return;
  outline_->sum_stacks([this](ItemId id) { return is_closed_stack(id); },
                       [&](ItemId first, ItemId copy) {
                         if (has_noise() && overlay_.significant[copy])
                           overlay_.significant[first] = true;
                         if (overlay_.kind == Overlay::Kind::own || !overlay_.values[copy]) return;
                         const double own = overlay_.values[first].value_or(0);
                         overlay_.values[first] = overlay_.is_error()
                                                      ? std::max(own, *overlay_.values[copy])
                                                      : own + *overlay_.values[copy];
                       });
}

void Heatmap::find_scale() {
  most_ = overlay_.least_scale;
  for (const Scene::Box& box : scene_->boxes) {
    if (mark(box.item) != Mark::none) marks_.insert(mark(box.item));
    shows_sums_ = shows_sums_ || copies(box.item) > 1;
    if (box.open) continue;
    has_unknown_ = has_unknown_ || unknown(box.item);
    const double size = std::isfinite(heat(box.item)) ? std::abs(heat(box.item)) : 0;
    most_ = std::max(most_, size);
    if (size > 0) least_ = least_ == 0 ? size : std::min(least_, size);
  }
  constexpr double visible_step = 0.1;
  discounts_noise_ = std::ranges::any_of(scene_->boxes, [&](const Scene::Box& box) {
    return !box.open && figure(box.item) - heat(box.item) > visible_step * most_;
  });
  full_bar_ = std::max(most_, overlay_.kind == Overlay::Kind::own ? figure(root_item) : 0);
}

void Heatmap::mark_compiler_events() {
  for (const CompilerEvent& event : view_->timings->recording.compiler_events()) {
    if (outline_->item_of.holds(event.node))
      warnings_.try_emplace(box_around(outline_->item_of[event.node]), for_window(event.title()));
  }
}

void Heatmap::find_slow_twins() {
  if (outline_->stacks.empty()) return;
  const IdVector<ItemId, Tally> own = tally_items(*view_, *outline_, metric_);
  for (const Stack& stack : outline_->stacks) {
    std::vector<ItemId> twins = outline_->members_of(stack.rest);
    twins.push_back(stack.first);
    const std::vector times(std::from_range, twins | std::views::transform([&](ItemId id) {
                                               return own[id].number();
                                             }));
    for (const SlowTwin& slow : slow_twins(times, own[root_item].number())) {
      const ItemId id = twins[slow.index];
      const QString ratio = local_number(QString::number(slow.ratio, 'f', 1));
      if (is_closed_stack(stack.rest)) {
        warnings_.try_emplace(stack.rest,
                              tr("%1: %2× as slow").arg(qt(outline_->items[id].title), ratio));
      } else {
        warnings_[id] = tr("%1× as slow as identical blocks").arg(ratio);
      }
    }
  }
}

void Heatmap::share_scale(Heatmap& a, Heatmap& b) {
  a.full_bar_ = b.full_bar_ = std::max(a.full_bar_, b.full_bar_);
  a.most_ = b.most_ = std::max(a.most_, b.most_);
  a.least_ = b.least_ =
      a.least_ > 0 && b.least_ > 0 ? std::min(a.least_, b.least_) : std::max(a.least_, b.least_);
}

double Heatmap::figure(ItemId item) const {
  if (is_closed_stack(item) || (has_noise() && !overlay_.significant[item])) return 0;
  return overlay_.kind == Overlay::Kind::own ? value(item).number()
                                             : overlay_.values[item].value_or(0);
}

double Heatmap::heat(ItemId item) const {
  return overlay_.kind == Overlay::Kind::own && !is_closed_stack(item) ? value(item).heat()
                                                                       : figure(item);
}

QString Heatmap::share_text(ItemId item) const {
  if (overlay_.kind == Overlay::Kind::difference)
    return figure(item) != 0 && !unknown(item) ? text_of(figure(item)) : QString();
  const double whole = overlay_.kind == Overlay::Kind::own ? figure(root_item) : 0;
  const double percent = whole > 0 ? 100 * figure(item) / whole : 0;
  return percent >= 0.5 && !outline_->items[item].tensor ? QString("%1%").arg(percent, 0, 'f', 0)
                                                         : QString();
}

std::optional<double> Heatmap::bar_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  if (shown.type != Item::Type::module || shown.layer || shown.form == Item::Form::light ||
      overlay_.is_error())
    return std::nullopt;
  return full_bar_ > 0 ? std::abs(figure(item)) / full_bar_ : 0;
}

QString Heatmap::text_of(double figure) const {
  if (overlay_.kind == Overlay::Kind::error) return local_number(QString::number(figure, 'g', 2));
  if (overlay_.kind == Overlay::Kind::snr)
    return std::isinf(figure) ? "NaN" : cell_text(-20 * std::log10(figure), Unit::decibels);
  if (overlay_.kind == Overlay::Kind::difference && figure == 0) return "±0";
  return local_number(qt((overlay_.kind == Overlay::Kind::difference ? signed_text : readable)(
      figure, unit_of(metric_))));
}

void Heatmap::find_fused() {
  for (const TimedNodes& group : view_->timings->recording.timed) {
    std::vector<const Scene::Box*> boxes;
    for (const NodeId node : group.members) {
      const ItemId item = outline_->item_of[node];
      if (outline_->items[item].node == node && scene_->find(item) != nullptr)
        boxes.push_back(scene_->find(item));
    }
    if (boxes.size() > 1) fused_.push_back(std::move(boxes));
  }
}

QString Heatmap::label(ItemId item) const {
  if (outline_->items[item].tensor || is_closed_stack(item)) return {};
  if (!overlay_.is_error()) return cell_text(value(item).cell(), unit_of(metric_));
  return overlay_.values[item] ? text_of(*overlay_.values[item]) : QString();
}

QColor Heatmap::colour(ItemId item, bool on_dark) const {
  return figure(item) != 0 ? colour_at(share_of(heat(item)), on_dark) : QColor();
}

QColor Heatmap::colour(const Part& part, bool on_dark) const {
  const double own = part.cost.heat();
  // An operator's nodes lie all over the graph, so its sum has no box to agree with.
  if ((part.form == Part::Form::of_operator || part.form == Part::Form::of_kind) &&
      breakdown_->parts()[0].cost.heat() > 0)
    return colour_at(std::min(own / breakdown_->parts()[0].cost.heat(), 1.0), on_dark);
  double hottest = 0;
  for (const GroupId id : part.modules | std::views::take(4)) {
    const ItemId item = breakdown_->item_of({{id}}, *outline_);
    if (scene_->find(item) != nullptr) hottest = std::max(hottest, heat(item));
  }
  if (hottest >= own) return colour_at(share_of(own), on_dark);
  for (const NodeId id : breakdown_->nodes_in(part))
    hottest = std::max(hottest, heat(box_around(outline_->item_of[id])));
  return colour_at(share_of(hottest > 0 ? std::min(own, hottest) : own), on_dark);
}

IdVector<NodeId, double> Heatmap::node_shares() const {
  // An item in a closed stack is drawn as its copy in the stack's first module.
  IdVector<ItemId, ItemId> drawn_as(std::from_range, outline_->items.ids());
  for (const Stack& stack : outline_->stacks | std::views::reverse) {
    if (!is_closed_stack(stack.rest)) continue;
    for (const auto& [copy, first] : stack.copies) drawn_as[copy] = drawn_as[first];
  }
  IdVector<NodeId, double> shares;
  for (const ItemId item : outline_->item_of)
    shares.push_back(share_of(heat(box_around(drawn_as[item]))));
  return shares;
}

QColor Heatmap::colour_at(double share, bool on_dark) const {
  if (overlay_.kind == Overlay::Kind::difference)
    return difference_colour((2 * share) - 1, on_dark);
  const QColor heat = heat_colour(share, on_dark);
  return stale() ? QColor::fromRgb(qGray(heat.rgb()), qGray(heat.rgb()), qGray(heat.rgb())) : heat;
}

QString Heatmap::title_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  if (const auto stack = closed_stacks_.find(item); stack != closed_stacks_.end())
    return qt(shown.title) + " … " + qt(outline_->items[stack->second].title).section(" … ", -1);
  if (shown.turn > 0)
    return tr("%1 (%2 of %3)")
        .arg(qt(shown.title), QString::number(shown.turn), QString::number(shown.turns));
  return shown.form == Item::Form::light ? tr("%1 cheap nodes").arg(shown.operators)
                                         : qt(shown.title + shown.kernel);
}

QString Heatmap::subtitle_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  if (is_closed_stack(item)) return tr("%1 more, included above").arg(shown.twins);
  if (shown.tensor && shown.twins > 1)
    return tr("%1 tensors of %2").arg(shown.twins).arg(qt(shown.subtitle));
  if (shown.node && shown.subtitle.empty()) return stored_operand(analysis().graph, shown.node);
  return shown.type == Item::Type::module && shown.subtitle.empty()
             ? tr("%1 nodes").arg(shown.operators)
             : qt(shown.subtitle);
}

QString Heatmap::name_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  const Graph& graph = analysis().graph;
  if (shown.tensor && shown.twins == 1) return qt(graph.tensors[shown.tensor].name);
  if (shown.node) return qt(graph.nodes[shown.node].name);
  if (item == root_item) return qt(analysis().file_name());
  if (shown.form == Item::Form::found) return qt(shown.title);
  return shown.form != Item::Form::named || shown.tensor ? title_of(item)
                                                         : qt(graph.groups[shown.group].path);
}

QString layer_name(const Graph& graph, NodeId node) {
  return qt(shown_layer(graph, graph.nodes[node]));
}

QString operator_name(View view, NodeId node) {
  return qt(shown_operator(operator_of(view->graph, view.timings, node)));
}

double Heatmap::share_of(double value) const {
  if (std::isinf(value)) return 1;  // The error of a layer that gives NaN.
  const double size = std::abs(value);
  double share = size > 0 && most_ > 0 ? size / most_ : 0;
  if (size > 0 && logarithmic_ && most_ > least_)
    share = std::log(size / least_) / std::log(most_ / least_);
  share = std::clamp(share, 0.0, 1.0);
  // Even the smallest difference must get the colour of its sign.
  if (size > 0 && overlay_.kind == Overlay::Kind::difference) share = std::max(share, 1e-6);
  return overlay_.kind == Overlay::Kind::difference ? (1 + std::copysign(share, value)) / 2 : share;
}

QString Heatmap::text_at(double share) const {
  if (most_ == 0) return {};
  if (overlay_.kind == Overlay::Kind::difference) share = (2 * share) - 1;
  const double size = std::abs(share);
  return text_of(std::copysign(
      logarithmic_ && most_ > least_ ? least_ * std::pow(most_ / least_, size) : size * most_,
      share));
}

QString Heatmap::title_of(Metric metric) { return for_window(row_of(metric).title); }

QString Heatmap::title(bool with_device) const {
  if (overlay_.kind == Overlay::Kind::error) return tr("Error, relative to the largest value");
  if (overlay_.kind == Overlay::Kind::snr) return tr("Signal-to-noise");
  QString text = metric_ == Metric::activations ? tr("Activations (elements)") : title_of(metric_);
  if (is_timed(metric_) && (with_device || !view_->timings)) {
    text = view_->timings
               ? tr("%1 on %2").arg(text, for_window(view_->timings->device_and_source()))
               : tr("%1 (not measured yet)").arg(text);
  }
  if (overlay_.kind == Overlay::Kind::difference) text = tr("B − A: %1").arg(text);
  if (stale()) text = tr("Out of date: %1, for %2").arg(text, qt(*view_->stale));
  return logarithmic_ ? tr("%1, log scale").arg(text) : text;
}

}  // namespace layerheat
