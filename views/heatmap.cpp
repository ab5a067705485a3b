#include "views/heatmap.h"

#include <cmath>

#include "core/graph/names.h"
#include "views/theme.h"
#include "views/wording.h"

namespace layerheat {

IdVector<ItemId, Tally> tally_items(const Analysis& analysis, const Outline& outline,
                                    Metric metric) {
  IdVector<ItemId, Tally> values(outline.items.size());
  for (const NodeId id : outline.item_of.ids())
    values[outline.item_of[id]] += Tally(analysis, metric, id);
  for (const ItemId id : outline.outside_in | std::views::drop(1) | std::views::reverse)
    values[outline.items[id].parent] += values[id];
  return values;
}

Heatmap::Heatmap(std::shared_ptr<const Analysis> analysis, std::shared_ptr<const Outline> outline,
                 std::shared_ptr<const Scene> scene, Metric metric, bool logarithmic,
                 Overlay overlay)
    : analysis_(std::move(analysis)),
      outline_(std::move(outline)),
      scene_(std::move(scene)),
      metric_(metric),
      logarithmic_(logarithmic || overlay.kind == Overlay::Kind::error),
      overlay_(std::move(overlay)),
      values_(tally_items(*analysis_, *outline_, metric)) {
  for (const Scene::Box& box : scene_->boxes) {
    if (mark(box.item) != Mark::none) marks_.insert(mark(box.item));
    if (box.open) continue;
    has_unknown_ = has_unknown_ || unknown(box.item);
    const double number = std::isfinite(figure(box.item)) ? std::abs(figure(box.item)) : 0;
    most_ = std::max(most_, number);
    if (number > 0) least_ = least_ == 0 ? number : std::min(least_, number);
  }
  if (is_timed(metric_) && analysis_->profile()) find_fused();
}

void Heatmap::share_scale(Heatmap& a, Heatmap& b) {
  a.most_ = b.most_ = std::max(a.most_, b.most_);
  a.least_ = b.least_ =
      a.least_ > 0 && b.least_ > 0 ? std::min(a.least_, b.least_) : std::max(a.least_, b.least_);
}

double Heatmap::figure(ItemId item) const {
  return overlay_.kind == Overlay::Kind::own ? values_[item].number()
                                             : overlay_.values[item].value_or(0);
}

QString Heatmap::text_of(double figure) const {
  if (overlay_.kind == Overlay::Kind::error) return QString::number(figure, 'g', 2);
  if (overlay_.kind == Overlay::Kind::difference && figure == 0) return "±0";
  return qt((overlay_.kind == Overlay::Kind::difference ? signed_text : readable)(
      figure, unit_of(metric_)));
}

void Heatmap::find_fused() {
  for (const TimedNodes& group : analysis_->profile()->recording.timed) {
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
  if (outline_->items[item].tensor) return {};
  if (overlay_.kind == Overlay::Kind::own || unknown(item))
    return cell_text(values_[item].cell(), unit_of(metric_));
  return overlay_.values[item] ? text_of(figure(item)) : QString();
}

QColor Heatmap::colour(ItemId item, bool on_dark) const {
  return figure(item) != 0 ? colour_at(share_of(figure(item)), on_dark) : QColor();
}

QColor Heatmap::colour_at(double share, bool on_dark) const {
  if (overlay_.kind == Overlay::Kind::difference)
    return difference_colour((2 * share) - 1, on_dark);
  const QColor heat = heat_colour(share, on_dark);
  return stale() ? QColor::fromRgb(qGray(heat.rgb()), qGray(heat.rgb()), qGray(heat.rgb())) : heat;
}

QString Heatmap::title_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  return shown.block > 0 ? tr("block %1").arg(shown.block) : qt(shown.title);
}

QString Heatmap::subtitle_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  return shown.type == Item::Type::module && shown.subtitle.empty()
             ? tr("%1 nodes").arg(shown.operators)
             : qt(shown.subtitle);
}

QString Heatmap::name_of(ItemId item) const {
  const Item& shown = outline_->items[item];
  const Graph& graph = analysis_->graph;
  if (shown.tensor) return qt(graph.tensors[shown.tensor].name);
  if (shown.node) return qt(graph.nodes[shown.node].name);
  if (item == root_item) return qt(analysis_->file_name());
  return shown.block > 0 ? title_of(item) : qt(graph.groups[shown.group].path);
}

QString layer_name(const Graph& graph, NodeId node) {
  return qt(shown_layer(graph, graph.nodes[node]));
}

QString operator_name(const Analysis& analysis, NodeId node) {
  return qt(shown_operator(operator_of(analysis.graph, analysis.profile(), node)));
}

double Heatmap::share_of(double value) const {
  if (std::isinf(value)) return 1;  // The error of a layer that gives NaN.
  const double size = std::abs(value);
  double share = size > 0 && most_ > 0 ? size / most_ : 0;
  if (size > 0 && logarithmic_ && most_ > least_)
    share = std::log(size / least_) / std::log(most_ / least_);
  // The smallest difference must keep its side of the scale.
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

QString Heatmap::title_of(Metric metric) {
  switch (metric) {
    case Metric::params: return tr("Params");
    case Metric::macs: return tr("MACs");
    case Metric::flops: return tr("FLOPs");
    case Metric::activations: return tr("Activations");
    case Metric::latency: return tr("Latency");
    case Metric::winnable: return tr("Time to win");
  }
  return {};
}

QString Heatmap::title() const {
  if (overlay_.kind == Overlay::Kind::error) return tr("Error, over the largest value");
  QString text = metric_ == Metric::activations ? tr("Activations (elements)") : title_of(metric_);
  if (is_timed(metric_)) {
    text = analysis_->profile()
               ? tr("%1 on %2")
                     .arg(text, for_window(analysis_->profile()->environment().device_words()))
               : tr("%1 (not measured yet)").arg(text);
  }
  if (overlay_.kind == Overlay::Kind::difference) text = tr("B − A: %1").arg(text);
  if (stale()) text = tr("Stale, of %1: %2").arg(qt(*analysis_->stale), text);
  return logarithmic_ ? tr("%1, log scale").arg(text) : text;
}

}  // namespace layerheat
