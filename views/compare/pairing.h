// How the boxes of two compared graphs go together.
#pragma once

#include "core/insight/differences/comparison.h"
#include "core/insight/metrics/view_options.h"
#include "views/graph/heatmap.h"

namespace layerheat {

using compare::Both;

class Pairing {
 public:
  Pairing(std::shared_ptr<const compare::Comparison> comparison,
          Both<std::shared_ptr<const Outline>> outlines);

  [[nodiscard]] const compare::Comparison& comparison() const { return *comparison_; }
  [[nodiscard]] std::size_t row_of(std::size_t side, NodeId node) const {
    return rows_[side][node];
  }
  /// Returns the matching item of the other side, or no id if the item was added or removed.
  [[nodiscard]] ItemId counterpart(std::size_t side, ItemId item) const {
    return item ? counterparts_[side][item] : ItemId();
  }
  /// Opens on each side what is open on the other.
  [[nodiscard]] Both<OpenSet> together(Both<OpenSet> open) const;

  /// Returns the sum of the absolute differences in each item, ignoring noise.
  [[nodiscard]] IdVector<ItemId, double> movement(std::size_t side, Metric metric) const;
  /// Returns both sides' heatmaps. If both show their own figures, they have one scale.
  [[nodiscard]] Both<std::shared_ptr<const Heatmap>> heatmaps(
      const Both<std::shared_ptr<const Scene>>& scenes, const ViewOptions& look) const;

 private:
  void find_counterparts(std::size_t side);
  [[nodiscard]] IdVector<ItemId, Mark> marks(std::size_t side) const;
  /// Sums `amount(row)` in each item.
  [[nodiscard]] IdVector<ItemId, std::optional<double>> sums(
      std::size_t side, const std::function<double(std::size_t)>& amount) const;
  [[nodiscard]] IdVector<ItemId, std::optional<double>> errors(std::size_t side,
                                                               ErrorMeasure measure) const;

  std::shared_ptr<const compare::Comparison> comparison_;
  Both<std::shared_ptr<const Outline>> outlines_;
  Both<IdVector<NodeId, std::size_t>> rows_;
  Both<IdVector<ItemId, ItemId>> counterparts_;
};

/// Maps places along the flow of one scene to those of the other, through the boxes that both show.
class Levels {
 public:
  Levels() = default;
  Levels(const Pairing& pairing, const Both<std::shared_ptr<const Scene>>& scenes);

  [[nodiscard]] double across(std::size_t from_side, double y) const;

 private:
  std::vector<Both<double>> steps_{{0, 0}};  ///< Matching heights, rising on both sides.
};

}  // namespace layerheat
