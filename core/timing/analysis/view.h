// An analysis together with the timings to show. Every report and widget takes one.
#pragma once

#include <memory>

#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// A view is passed by value. What it points to must outlive it.
class View {
 public:
  /// Shows the analysis's first timings, if it has any.
  explicit View(const Analysis& analysis) : View(analysis, analysis.first_timings()) {}
  View(const Analysis& analysis, const Timings* shown, const std::string* stale_sizes = nullptr)
      : timings(shown),
        stale(stale_sizes),
        gpu(analysis.gpu ? &*analysis.gpu : nullptr),
        analysis_(&analysis) {}

  const Timings* timings;  ///< Null if there are no timings to show.
  /// Null, unless the inputs or the file have changed since the profile that the window still
  /// shows. Then it points to the sizes that were profiled.
  const std::string* stale;
  const GpuMemory*
      gpu;  ///< The GPU that the model must fit, or null. It defaults to the analysis's.

  const Analysis* operator->() const { return analysis_; }
  operator const Analysis&() const { return *analysis_; }

  [[nodiscard]] bool timed() const { return timings != nullptr; }
  /// True if there are timings, and they are not stale.
  [[nodiscard]] bool timed_now() const { return timed() && stale == nullptr; }
  /// Returns the view without stale timings, which would pass for true ones in a file.
  [[nodiscard]] View for_export() const { return {*analysis_, timed_now() ? timings : nullptr}; }
  [[nodiscard]] bool is_predicted() const { return prediction() != nullptr; }
  /// Returns the memory at the precision of the prediction, or else as it was counted.
  [[nodiscard]] MemoryUse memory() const;
  /// Returns null if the memory is not followed, or if the prediction is for other types.
  [[nodiscard]] const MemoryAt* step_peak() const;
  /// Returns what a reader of the figures should know.
  [[nodiscard]] std::vector<Message> caveats() const;

  /// There are no rates for a prediction on a GPU that the model does not fit.
  [[nodiscard]] std::optional<double> samples_per_second() const;
  [[nodiscard]] std::optional<double> frames_per_second() const;
  /// Counts the new tokens of the whole batch.
  [[nodiscard]] std::optional<double> tokens_per_second() const;
  /// A decoding step gives the first of these two figures, a prompt the second, a prediction both.
  [[nodiscard]] std::optional<double> decoding_tokens_per_second() const;
  [[nodiscard]] std::optional<double> time_to_first_token_us() const;
  /// The time between one sequence's tokens, while the whole batch is decoded.
  [[nodiscard]] std::optional<double> time_per_token_us() const;
  [[nodiscard]] std::optional<double> tokens_per_second_per_user() const;
  /// Returns null unless the timings are predicted for a server.
  [[nodiscard]] const Serving* serving() const {
    return is_predicted() && prediction()->serving ? &*prediction()->serving : nullptr;
  }

 private:
  [[nodiscard]] const Predicted* prediction() const {
    return timed() ? timings->recording.predicted() : nullptr;
  }
  [[nodiscard]] std::optional<double> other_phase_us() const;

  const Analysis* analysis_;
};

/// Returns a view that owns what it points to. By default it shows the analysis's own timings.
std::shared_ptr<const View> shared_view(std::shared_ptr<const Analysis> analysis,
                                        std::shared_ptr<const Timings> timings = {},
                                        std::optional<std::string> stale_sizes = {});

}  // namespace layerheat
