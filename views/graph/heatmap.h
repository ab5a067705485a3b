// A scene with one metric laid over it, ready to paint. A new metric needs no new layout.
#pragma once

#include <QCoreApplication>
#include <memory>

#include <map>
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/layout/scene.h"
#include "core/insight/metrics/item_costs.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

/// How an item differs from the other model of a comparison.
enum class Mark : std::uint8_t { none, changed, added, removed };

/// What a comparison lays over one of its graphs.
struct Overlay {
  enum class Kind : std::uint8_t { own, difference, error, snr };

  Kind kind = Kind::own;
  IdVector<ItemId, std::optional<double>>
      values;  ///< These replace the metric's values, unless the kind is `own`.
  IdVector<ItemId, Mark> marks;
  IdVector<ItemId, bool> significant;  ///< Empty if no difference can be noise.
  double least_scale = 0;  ///< The scale reaches at least this far, so tiny values stay pale.

  [[nodiscard]] bool is_error() const { return kind >= Kind::error; }
};

class Heatmap {
  Q_DECLARE_TR_FUNCTIONS(Heatmap)

 public:
  /// Makes the heatmap of one model, in the breakdown's metric.
  Heatmap(std::shared_ptr<const View> view, std::shared_ptr<const Outline> outline,
          std::shared_ptr<const Scene> scene, std::shared_ptr<const Breakdown> breakdown,
          bool logarithmic);
  /// Makes the heatmap of one side of a comparison, which has no breakdown.
  Heatmap(std::shared_ptr<const View> view, std::shared_ptr<const Outline> outline,
          std::shared_ptr<const Scene> scene, Metric metric, bool logarithmic, Overlay overlay);
  /// Gives both heatmaps one scale, which covers the figures of both.
  static void share_scale(Heatmap& a, Heatmap& b);

  [[nodiscard]] const Analysis& analysis() const { return *view_; }
  [[nodiscard]] const View& view() const { return *view_; }
  [[nodiscard]] const Outline& outline() const { return *outline_; }
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const std::shared_ptr<const Breakdown>& breakdown() const { return breakdown_; }
  /// Returns the item of the breakdown's first part, if there is one.
  [[nodiscard]] ItemId leader() const { return leader_; }
  /// Returns the item if it has a box, or else the closed box that hides it.
  [[nodiscard]] ItemId box_around(ItemId item) const;
  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] bool logarithmic() const { return logarithmic_; }
  /// Whether it shows timings of other inputs, or of an older file.
  [[nodiscard]] bool stale() const { return is_timed(metric_) && view_->stale != nullptr; }

  /// While a stack is closed, an item of its first module has the sum over all the stack's modules.
  [[nodiscard]] const Tally& value(ItemId item) const { return sums_.values[item]; }
  /// Returns how many items `value` is the sum of.
  [[nodiscard]] int copies(ItemId item) const { return sums_.copies[item]; }
  /// A closed stack has no figure, since the module before it shows the sum.
  [[nodiscard]] bool is_closed_stack(ItemId item) const;
  /// Returns the number that colours the item: `value` or the overlay's. Noise counts as 0.
  [[nodiscard]] double figure(ItemId item) const;
  [[nodiscard]] bool unknown(ItemId item) const {
    return !overlay_.is_error() && value(item).unknown() && !is_closed_stack(item);
  }
  /// Returns a text such as "45%". It is empty below 0.5%. Where the difference gives the colours,
  /// it returns that difference.
  [[nodiscard]] QString share_text(ItemId item) const;
  /// A module with several layers shows its figure as a bar when it is closed, because the figure
  /// may lie past the end of the colour scale. Returns the bar's length, from 0 to 1, or nothing if
  /// the item has no bar.
  [[nodiscard]] std::optional<double> bar_of(ItemId item) const;
  /// Returns the warning on a block that is much slower than its twins or on its closed stack, or
  /// on a box in which torch.compile broke its graph.
  [[nodiscard]] QString warning_of(ItemId item) const {
    return warnings_.contains(item) ? warnings_.at(item) : QString();
  }
  /// Whether the item's figure is past the end of the scale, as only an open module's can be.
  [[nodiscard]] bool exceeds_scale(ItemId item) const { return std::abs(heat(item)) > most_; }
  /// Whether noise makes a box paler than its figure would.
  [[nodiscard]] bool discounts_noise() const { return discounts_noise_; }
  [[nodiscard]] bool shows_sums() const { return shows_sums_; }
  /// Whether a difference or an error gives the colours.
  [[nodiscard]] bool has_overlay() const { return overlay_.kind != Overlay::Kind::own; }
  [[nodiscard]] bool has_noise() const { return !overlay_.significant.empty(); }
  [[nodiscard]] Mark mark(ItemId item) const {
    return overlay_.marks.empty() ? Mark::none : overlay_.marks[item];
  }
  /// Returns the marks that occur in the scene.
  [[nodiscard]] const std::set<Mark>& marks() const { return marks_; }
  /// Returns the figure as text. For a node that is timed with another, the text says so.
  [[nodiscard]] QString label(ItemId item) const;
  /// Returns an invalid colour for an item with no figure, or with zero.
  [[nodiscard]] QColor colour(ItemId item, bool on_dark) const;
  /// Returns the colour of the part's box. A part that is drawn as several boxes gets the colour of
  /// the hottest, and one that is hidden in a closed box gets the colour that its own box would
  /// have.
  [[nodiscard]] QColor colour(const Part& part, bool on_dark) const;
  /// Returns for each node the position on the scale of the box that shows it.
  [[nodiscard]] IdVector<NodeId, double> node_shares() const;
  [[nodiscard]] bool has_unknown() const { return has_unknown_; }
  /// For a timed metric, returns the visible boxes of each fused group, in execution order. Groups
  /// with fewer than two visible boxes are left out.
  [[nodiscard]] const std::vector<std::vector<const Scene::Box*>>& fused() const { return fused_; }

  /// Returns a position on the scale, from 0 to 1. The scale spans the boxes that are shown.
  [[nodiscard]] double share_of(double value) const;
  /// Returns the figure at a position on the scale, or an empty text if no box has a figure.
  [[nodiscard]] QString text_at(double share) const;
  /// Returns a grey if the figures are stale.
  [[nodiscard]] QColor colour_at(double share, bool on_dark) const;

  /// These three return the two lines of an item's box, and its whole name.
  [[nodiscard]] QString title_of(ItemId item) const;
  [[nodiscard]] QString subtitle_of(ItemId item) const;
  [[nodiscard]] QString name_of(ItemId item) const;

  static QString title_of(Metric metric);
  /// Returns the legend's title. For a timed metric, it can name the device too.
  [[nodiscard]] QString title(bool with_device = true) const;

 private:
  /// Returns `figure` without the noise in a time.
  [[nodiscard]] double heat(ItemId item) const;
  void sum_overlay();
  void keep_leader_on_scale();
  void find_scale();
  void find_fused();
  void mark_compiler_events();
  void find_slow_twins();
  [[nodiscard]] QString text_of(double figure) const;

  std::shared_ptr<const View> view_;
  std::shared_ptr<const Outline> outline_;
  std::shared_ptr<const Scene> scene_;
  std::shared_ptr<const Breakdown> breakdown_;
  ItemId leader_;
  Metric metric_;
  bool logarithmic_;
  Overlay overlay_;
  std::set<Mark> marks_;
  SummedItems sums_;
  std::map<ItemId, QString> warnings_;
  std::map<ItemId, ItemId> closed_stacks_;  ///< Maps a closed stack's first module to the stack.
  std::vector<std::vector<const Scene::Box*>> fused_;
  double least_ = 0;  ///< The smallest magnitude above zero.
  double most_ = 0;
  double full_bar_ = 0;
  bool discounts_noise_ = false;
  bool has_unknown_ = false;
  bool shows_sums_ = false;
};

using Heatmaps = std::vector<std::shared_ptr<const Heatmap>>;

/// Returns the node's module, or the node's own name if it is in none.
QString layer_name(const Graph& graph, NodeId node);
/// Returns the node's operator without PyTorch's namespace.
QString operator_name(View view, NodeId node);

}  // namespace layerheat
