// All that is known of one model. Jobs make it; reports and views only read it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/costs/conventions.h"
#include "core/model/costs/counts.h"
#include "core/model/costs/decoding.h"
#include "core/model/values/tensor_stats.h"
#include "core/timing/timings/timings.h"

namespace layerheat {

namespace decoders {
struct Decoder;
}

/// The GPU that a model's memory is held against.
struct GpuMemory {
  std::string name;
  std::int64_t bytes = 0;
};

struct ValueFindings {
  TensorStats tensors;
  IdVector<NodeId, Count> nonzero_macs;
  Sum total_nonzero_macs;

  static ValueFindings of(const Graph& graph, TensorStats tensors);
};

struct Analysis {
  std::filesystem::path path;
  std::string format;  ///< Of the model, also where `path` is a saved analysis.
  std::optional<std::filesystem::path> saved_from;  ///< Of a saved analysis: where its model was.
  Graph graph;
  Counts counts;
  std::optional<Decoding> decoding;  ///< Of a language model with a cache.
  /// What its graph was built from, if that was a configuration. Such a model cannot be run.
  std::shared_ptr<const decoders::Decoder> decoder;
  std::optional<GpuMemory> gpu;
  std::optional<ConventionCounts> convention;
  std::optional<ValueFindings> values;
  /// Measured, imported or predicted; on any devices. The first is the one that is shown.
  std::vector<Timings> timings;
  /// The window keeps a profile after the inputs or the file have changed. This has the inputs that
  /// it is of.
  std::optional<std::string> stale;
  int frames_per_sample = 1;
  bool is_trace = false;     ///< Its graph is from a profiler's file.
  bool from_python = false;  ///< The Python package holds it, and `path` is only its name.

  /// Whether there is a model to count at other sizes.
  [[nodiscard]] bool has_model() const { return !saved_from && !is_trace && !from_python; }
  [[nodiscard]] bool can_run() const { return has_model() && !decoder; }
  /// Unknown for a trace that does not record its inputs.
  [[nodiscard]] Count batch() const;

  /// The timings that views and reports show; null if there are none.
  [[nodiscard]] const Timings* profile() const {
    return timings.empty() ? nullptr : timings.data();
  }
  [[nodiscard]] std::string file_name() const;
  /// What a reader of the figures should know.
  [[nodiscard]] std::vector<Message> caveats() const;
  /// "image 1×3×224×224, sr = 16000".
  [[nodiscard]] Message inputs_words() const;
  [[nodiscard]] std::string inputs_text() const { return inputs_words().text(); }
  /// "1×3×224×224, 16000", of all inputs.
  [[nodiscard]] std::string sizes_text() const;

  [[nodiscard]] std::optional<double> samples_per_second() const;
  [[nodiscard]] std::optional<double> frames_per_second() const;

  /// Only if it has `decoding`.
  [[nodiscard]] DecoderTotals decoder_totals() const { return totals_of(*decoding, counts); }
  /// The new tokens of the whole batch.
  [[nodiscard]] std::optional<double> tokens_per_second() const;
  /// Of a step of decoding, and of a prompt. A prediction has both.
  [[nodiscard]] std::optional<double> decoding_tokens_per_second() const;
  [[nodiscard]] std::optional<double> time_to_first_token_us() const;
  /// The memory of this pass. Without `decoding`, the activations include the inputs.
  [[nodiscard]] MemoryUse counted_memory() const;
  /// Adds the inputs or the decoder's cache to a result of `memory_use`.
  [[nodiscard]] MemoryUse completed(MemoryUse use, const TensorBytes& bytes_of) const;
  /// The same, or that of a prediction at its precision.
  [[nodiscard]] MemoryUse memory() const;
  [[nodiscard]] bool is_predicted() const {
    return profile() != nullptr && profile()->recording.predicted();
  }
};

/// The file's own name; for a folder or its config.json, that of the model in it.
std::string model_name(const std::filesystem::path& path);

}  // namespace layerheat
