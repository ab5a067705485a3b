// A scene with one metric laid over it: all that is needed to paint. A new metric needs no new
// layout.
#pragma once

#include <QCoreApplication>
#include <memory>

#include <map>
#include "core/insight/layout/scene.h"
#include "core/insight/metrics/item_costs.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

/// How an item stands to the other model of a comparison.
enum class Mark : std::uint8_t { none, changed, added, removed };

/// What a comparison lays over one of its graphs.
struct Overlay {
  enum class Kind : std::uint8_t { own, difference, error, snr };

  Kind kind = Kind::own;
  IdVector<ItemId, std::optional<double>>
      values;  ///< In place of the metric's, unless the kind is `own`.
  IdVector<ItemId, Mark> marks;
  IdVector<ItemId, bool> significant;  ///< Empty if no difference can be noise.
  double least_scale = 0;  ///< The scale reaches this far at least, so that a trifle stays pale.

  [[nodiscard]] bool is_error() const { return kind >= Kind::error; }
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

  /// While a stack is closed, an item of its first module has the sum over all.
  [[nodiscard]] const Tally& value(ItemId item) const { return sums_.values[item]; }
  /// How many items that is the sum of.
  [[nodiscard]] int copies(ItemId item) const { return sums_.copies[item]; }
  /// It has no figure, since that is in the module before it.
  [[nodiscard]] bool is_closed_stack(ItemId item) const;
  /// What gives the item its colour: that value, or the overlay's. 0 for a difference within noise.
  [[nodiscard]] double figure(ItemId item) const;
  [[nodiscard]] bool unknown(ItemId item) const {
    return !overlay_.is_error() && value(item).unknown() && !is_closed_stack(item);
  }
  /// "45%"; empty for a trifle, and where the colours are not the model's own figures.
  [[nodiscard]] QString share_text(ItemId item) const;
  /// A closed module of several layers has a bar of this length, from 0 to 1, since it may lie past
  /// the end of the scale.
  [[nodiscard]] std::optional<double> bar_of(ItemId item) const;
  /// Of a block that is much slower than its twins, and of the closed stack around it.
  [[nodiscard]] QString warning_of(ItemId item) const {
    return warnings_.contains(item) ? warnings_.at(item) : QString();
  }
  [[nodiscard]] bool exceeds_scale() const { return largest_box_ > most_; }
  [[nodiscard]] bool shows_sums() const { return shows_sums_; }
  [[nodiscard]] bool has_noise() const { return !overlay_.significant.empty(); }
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

  /// The scale runs over the single layers, from 0 to 1. A module may lie beyond its end.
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
  void sum_overlay();
  void find_scale();
  void find_fused();
  void find_slow_twins();
  [[nodiscard]] QString text_of(double figure) const;

  std::shared_ptr<const Analysis> analysis_;
  std::shared_ptr<const Outline> outline_;
  std::shared_ptr<const Scene> scene_;
  Metric metric_;
  bool logarithmic_;
  Overlay overlay_;
  std::set<Mark> marks_;
  SummedItems sums_;
  std::map<ItemId, QString> warnings_;
  std::map<ItemId, ItemId> closed_stacks_;  ///< By the module that stands for each.
  std::vector<std::vector<const Scene::Box*>> fused_;
  double least_ = 0;  ///< Of the magnitudes above zero.
  double most_ = 0;
  double full_bar_ = 0;
  double largest_box_ = 0;
  bool has_unknown_ = false;
  bool shows_sums_ = false;
};

/// A node's module, or its own name if it has none.
QString layer_name(const Graph& graph, NodeId node);
/// Without PyTorch's namespace.
QString operator_name(const Analysis& analysis, NodeId node);

}  // namespace layerheat
