// A scene with one metric laid over it: all that is needed to paint. A new metric needs no new
// layout.
#pragma once

#include <QCoreApplication>
#include <memory>

#include "core/layout/scene.h"
#include "core/report/metric.h"

namespace layerheat {

/// A metric's sum for every item of an outline.
IdVector<ItemId, Tally> tally_items(const Analysis& analysis, const Outline& outline,
                                    Metric metric);

/// How an item stands to the other model of a comparison.
enum class Mark : std::uint8_t { none, changed, added, removed };

/// What a comparison lays over one of its graphs.
struct Overlay {
  enum class Kind : std::uint8_t { own, difference, error };

  Kind kind = Kind::own;
  IdVector<ItemId, std::optional<double>>
      values;  ///< In place of the metric's, unless the kind is `own`.
  IdVector<ItemId, Mark> marks;
};

class Heatmap {
  Q_DECLARE_TR_FUNCTIONS(Heatmap)

 public:
  Heatmap(std::shared_ptr<const Analysis> analysis, std::shared_ptr<const Outline> outline,
          std::shared_ptr<const Scene> scene, Metric metric, bool logarithmic,
          Overlay overlay = {});
  /// Gives both the scale that holds the figures of both.
  static void share_scale(Heatmap& a, Heatmap& b);

  [[nodiscard]] const Analysis& analysis() const { return *analysis_; }
  [[nodiscard]] const Outline& outline() const { return *outline_; }
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] bool logarithmic() const { return logarithmic_; }
  /// Whether it shows timings of other inputs, or of an older file.
  [[nodiscard]] bool stale() const { return is_timed(metric_) && analysis_->stale; }

  [[nodiscard]] const Tally& value(ItemId item) const { return values_[item]; }
  /// What gives the item its colour: that value, or the overlay's.
  [[nodiscard]] double figure(ItemId item) const;
  [[nodiscard]] bool unknown(ItemId item) const {
    return overlay_.kind != Overlay::Kind::error && values_[item].unknown();
  }
  [[nodiscard]] Mark mark(ItemId item) const {
    return overlay_.marks.empty() ? Mark::none : overlay_.marks[item];
  }
  /// Those that the scene shows.
  [[nodiscard]] const std::set<Mark>& marks() const { return marks_; }
  /// The figure in words; for a node that is timed with another, that it is.
  [[nodiscard]] QString label(ItemId item) const;
  /// Invalid for an item with no figure, or with zero.
  [[nodiscard]] QColor colour(ItemId item, bool on_dark) const;
  [[nodiscard]] bool has_unknown() const { return has_unknown_; }
  /// Per fused group with several boxes in the scene, those boxes in order. Empty unless the metric
  /// is timed.
  [[nodiscard]] const std::vector<std::vector<const Scene::Box*>>& fused() const { return fused_; }

  /// The scale runs over the closed boxes, from 0 to 1.
  [[nodiscard]] double share_of(double value) const;
  /// Empty if no box has a figure.
  [[nodiscard]] QString text_at(double share) const;
  /// Grey if the figures are stale.
  [[nodiscard]] QColor colour_at(double share, bool on_dark) const;

  /// The two lines of an item's box, and its whole name.
  [[nodiscard]] QString title_of(ItemId item) const;
  [[nodiscard]] QString subtitle_of(ItemId item) const;
  [[nodiscard]] QString name_of(ItemId item) const;

  static QString title_of(Metric metric);
  /// With the device, for latency.
  [[nodiscard]] QString title() const;

 private:
  void find_fused();
  [[nodiscard]] QString text_of(double figure) const;

  std::shared_ptr<const Analysis> analysis_;
  std::shared_ptr<const Outline> outline_;
  std::shared_ptr<const Scene> scene_;
  Metric metric_;
  bool logarithmic_;
  Overlay overlay_;
  std::set<Mark> marks_;
  IdVector<ItemId, Tally> values_;
  std::vector<std::vector<const Scene::Box*>> fused_;
  double least_ = 0;  ///< Of the magnitudes above zero.
  double most_ = 0;
  bool has_unknown_ = false;
};

/// A node's module, or its own name if it has none.
QString layer_name(const Graph& graph, NodeId node);
/// Without PyTorch's namespace.
QString operator_name(const Analysis& analysis, NodeId node);

}  // namespace layerheat
