#include "views/compare/pairing.h"
#include "core/insight/differences/totals.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace layerheat {

using compare::Change;
using compare::Row;

Pairing::Pairing(std::shared_ptr<const compare::Comparison> comparison,
                 Both<std::shared_ptr<const Outline>> outlines)
    : comparison_(std::move(comparison)), outlines_(std::move(outlines)) {
  for (const std::size_t side : {0U, 1U}) {
    rows_[side].resize(outlines_[side]->item_of.size());
    for (std::size_t row = 0; row < comparison_->rows.size(); ++row) {
      for (const NodeId id : comparison_->rows[row].nodes[side]) rows_[side][id] = row;
    }
    find_counterparts(side);
  }
}

/// A module's counterpart is the one that shares the most nodes with it, relative to their sizes.
void Pairing::find_counterparts(std::size_t side) {
  const Outline& own = *outlines_[side];
  const Outline& other = *outlines_[1 - side];
  IdVector<ItemId, ItemId>& found = counterparts_[side];
  found.resize(own.items.size());
  std::map<std::pair<ItemId, ItemId>, int> shared;
  for (const ItemId id : own.items.ids()) {
    const NodeId partner = own.items[id].node
                               ? comparison_->rows[rows_[side][own.items[id].node]].lead[1 - side]
                               : NodeId();
    if (!partner) continue;
    found[id] = other.item_of[partner];
    for (ItemId mine = own.module_around(id); mine != root_item; mine = own.module_around(mine)) {
      for (ItemId theirs = found[id]; theirs != root_item; theirs = other.module_around(theirs))
        ++shared[{mine, theirs}];
    }
  }
  IdVector<ItemId, double> best(own.items.size());
  for (const auto& [pair, count] : shared) {
    const auto [mine, theirs] = pair;
    // A stack or a box of light nodes matches only an item of the same form, or a single node.
    const auto kind = [](const Item& item) { return std::max(item.form, Item::Form::found); };
    if (kind(own.items[mine]) != kind(other.items[theirs]) && !other.items[theirs].node) continue;
    const bool same_name = own.items[mine].form == Item::Form::named &&
                           own.items[mine].title == other.items[theirs].title;
    const double likeness =
        (static_cast<double>(count) / (own.items[mine].operators + other.items[theirs].operators)) +
        (same_name ? 1 : 0);
    if (likeness <= best[mine]) continue;
    best[mine] = likeness;
    found[mine] = theirs;
  }
}

Both<OpenSet> Pairing::together(Both<OpenSet> open) const {
  for (const std::size_t side : {0U, 1U}) {
    for (const ItemId id : open[side]) {
      const ItemId other = counterpart(side, id);
      if (other && counterpart(1 - side, other) == id &&
          outlines_[1 - side]->items[other].type == Item::Type::module)
        open[1 - side].insert(other);
    }
  }
  return open;
}

IdVector<ItemId, Mark> Pairing::marks(std::size_t side) const {
  const Outline& outline = *outlines_[side];
  IdVector<ItemId, Mark> result(outline.items.size());
  for (const ItemId id : outline.items.ids()) {
    const Item& item = outline.items[id];
    if (item.tensor || item.type == Item::Type::piece) continue;
    if (item.form >= Item::Form::stack) continue;
    if (!counterpart(side, id)) {
      result[id] = side == 0 ? Mark::removed : Mark::added;
    } else if (item.node && comparison_->rows[rows_[side][item.node]].change == Change::changed) {
      result[id] = Mark::changed;
    }
  }
  // A stack must not hide what its first block lacks.
  for (const Stack& stack : outline.stacks) {
    const auto differs = [&](const auto& pair) {
      return result[pair.first] != result[pair.second];
    };
    const auto mark_of = [&](ItemId id) { return result[id]; };
    const std::vector<ItemId> members = outline.members_of(stack.rest);
    if (std::ranges::any_of(stack.copies, differs)) result[stack.rest] = Mark::changed;
    if (result[members[0]] != Mark::none &&
        std::ranges::count(members, result[members[0]], mark_of) == std::ssize(members))
      result[stack.rest] = result[members[0]];
  }
  return result;
}

/// A row that this side lacks is charged to the module in which it would be.
IdVector<ItemId, std::optional<double>> Pairing::sums(
    std::size_t side, const std::function<double(std::size_t)>& amount) const {
  const Outline& own = *outlines_[side];
  const Outline& other = *outlines_[1 - side];
  IdVector<ItemId, std::optional<double>> values(own.items.size());
  for (std::size_t index = 0; index < comparison_->rows.size(); ++index) {
    const Row& row = comparison_->rows[index];
    ItemId item = row.lead[side] ? own.item_of[row.lead[side]] : ItemId();
    for (ItemId at = row.lead[1 - side] ? other.item_of[row.lead[1 - side]] : root_item;
         !item && at != root_item; at = other.module_around(at))
      item = counterpart(1 - side, at);
    const double more = amount(index);
    for (item = item ? item : root_item; item; item = own.items[item].parent)
      values[item] = values[item].value_or(0) + more;
  }
  return values;
}

IdVector<ItemId, double> Pairing::movement(std::size_t side, Metric metric) const {
  const auto sizes = sums(side, [&](std::size_t row) {
    return is_timed(metric) && comparison_->latency->rows[row].within_noise
               ? 0
               : std::abs(comparison_->delta(row, metric));
  });
  return {std::from_range, sizes | std::views::transform([](std::optional<double> size) {
                             return size.value_or(0);
                           })};
}

IdVector<ItemId, std::optional<double>> Pairing::errors(std::size_t side,
                                                        ErrorMeasure measure) const {
  const Outline& outline = *outlines_[side];
  IdVector<ItemId, std::optional<double>> values(outline.items.size());
  if (!comparison_->outputs) return values;
  for (const auto& [row, deviation] :
       std::views::zip(comparison_->rows, comparison_->outputs->rows)) {
    if (!deviation) continue;
    const std::optional<double> size =
        measure == ErrorMeasure::error || std::isinf(deviation->scaled) ? deviation->scaled
                                                                        : deviation->noise;
    for (ItemId item = outline.item_of[row.lead[side]]; size && item;
         item = outline.items[item].parent)
      values[item] = std::max(values[item].value_or(0), *size);
  }
  return values;
}

Both<std::shared_ptr<const Heatmap>> Pairing::heatmaps(
    const Both<std::shared_ptr<const Scene>>& scenes, const ViewOptions& look) const {
  const Metric metric = look.metric.value_or(leading_metric(*comparison_));
  Both<std::shared_ptr<Heatmap>> made;
  for (const std::size_t side : {0U, 1U}) {
    Overlay overlay{.marks = marks(side)};
    // A shows its own figures, and B how it differs.
    if (look.error && side == 1) {
      overlay.kind = look.error == ErrorMeasure::snr ? Overlay::Kind::snr : Overlay::Kind::error;
      overlay.values = errors(side, *look.error);
    } else if (side == 1 && !look.shared_scale && (!is_timed(metric) || comparison_->latency)) {
      overlay.kind = Overlay::Kind::difference;
      overlay.values = sums(side, [&](std::size_t row) { return comparison_->delta(row, metric); });
      if (is_timed(metric)) {
        overlay.significant.assign_range(
            movement(side, metric) | std::views::transform([](double size) { return size > 0; }));
      }
      const Analysis& a = *comparison_->sides[0];
      overlay.least_scale =
          (is_timed(metric) ? comparison_->timings(0).latency.median
                            : static_cast<double>(count_of(a.counts.total, metric).value)) /
          50;
    }
    made[side] =
        std::make_shared<Heatmap>(shared_view(comparison_->sides[side]), outlines_[side],
                                  scenes[side], metric, look.log_scale, std::move(overlay));
  }
  if (!made[1]->has_overlay()) Heatmap::share_scale(*made[0], *made[1]);
  return {made[0], made[1]};
}

Levels::Levels(const Pairing& pairing, const Both<std::shared_ptr<const Scene>>& scenes) {
  const bool down = scenes[0]->direction == Direction::down;
  std::vector<Both<double>> all;
  for (const Scene::Box& box : scenes[0]->boxes) {
    if (const Scene::Box* other = scenes[1]->find(pairing.counterpart(0, box.item)))
      all.push_back(down ? Both<double>{box.rect.y, other->rect.y}
                         : Both<double>{box.rect.x, other->rect.x});
  }
  std::ranges::sort(all);
  all.push_back({scenes[0]->length(), scenes[1]->length()});
  for (const Both<double>& step : all) {
    if (step[0] > steps_.back()[0] && step[1] > steps_.back()[1]) steps_.push_back(step);
  }
}

double Levels::across(std::size_t from_side, double y) const {
  const std::size_t to_side = 1 - from_side;
  const auto after = std::ranges::upper_bound(
      steps_, y, {}, [&](const Both<double>& step) { return step[from_side]; });
  if (after == steps_.begin()) return y;
  const Both<double>& before = *std::prev(after);
  if (after == steps_.end()) return before[to_side] + y - before[from_side];
  return std::lerp(before[to_side], (*after)[to_side],
                   (y - before[from_side]) / ((*after)[from_side] - before[from_side]));
}

}  // namespace layerheat
