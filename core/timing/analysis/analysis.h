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
#include "core/model/values/sampled.h"
#include "core/model/values/tensor_stats.h"
#include "core/timing/analysis/origin.h"
#include "core/timing/timings/timings.h"

namespace layerheat {

namespace decoders {
struct Decoder;
}

/// The GPU whose memory the model must fit.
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

/// What a live module computed. It cannot run again, so the Python package samples its tensors.
struct RecordedValues {
  SampledOutputs outputs;
  SampledTensors layers;
  SampleSizes sizes;
  std::optional<Tf32> tf32;
  bool compiled = false;  ///< If true, only `outputs` stem from the compiled code.
};

struct Analysis {
  std::filesystem::path path;
  Origin origin;
  Graph graph;
  Counts counts;
  std::optional<Decoding> decoding;  ///< Set for a language model with a cache.
  /// The configuration that the graph was built from. Other sizes reuse it without reading again.
  std::shared_ptr<const decoders::Decoder> decoder;
  std::optional<GpuMemory> gpu;
  std::optional<ConventionCounts> convention;
  std::optional<ValueFindings> values;
  /// Measured, imported or predicted, on any devices. A `View` shows one of them.
  std::vector<Timings> timings;
  int frames_per_sample = 1;
  /// Set only until a comparison has taken them. They are never saved.
  std::shared_ptr<RecordedValues> recorded_values;

  /// Returns the timings that are shown unless others are chosen, or null if there are none.
  [[nodiscard]] const Timings* first_timings() const {
    return timings.empty() ? nullptr : timings.data();
  }
  /// Returns an unknown count for a trace that does not record its inputs.
  [[nodiscard]] Count batch() const;
  [[nodiscard]] std::string file_name() const;
  /// Returns a text such as "image 1×3×224×224, sr = 16000".
  [[nodiscard]] Message inputs_words() const;
  /// Returns the sizes or values of all inputs, such as "1×3×224×224, 16000".
  [[nodiscard]] std::string sizes_text() const;
  /// The GPUs that the user has asked to share the model, or 1.
  [[nodiscard]] int gpus() const {
    if (graph.memory) return graph.memory->gpus;
    return decoding ? decoding->gpus() : 1;
  }
  /// Whether it is a decoder that takes a prompt or decodes, and is not being trained.
  [[nodiscard]] bool generates() const { return decoding && !counts.trains; }
  /// Whether running at this precision would change the type of any weight or result.
  [[nodiscard]] bool is_converted_by(Precision precision) const;
  /// Requires `decoding`.
  [[nodiscard]] DecoderTotals decoder_totals() const { return totals_of(*decoding, counts); }
  /// Returns one GPU's memory in this pass. Without `decoding`, the activations include the inputs.
  [[nodiscard]] MemoryUse counted_memory() const;
  /// Adds the inputs or the decoder's cache to a result of `memory_use`.
  [[nodiscard]] MemoryUse completed(MemoryUse use, const TensorBytes& bytes_of) const;
};

/// Returns the file's name. For a folder or its config.json, returns the name of the model in it.
std::string model_name(const std::filesystem::path& path);

}  // namespace layerheat
