#include "core/timing/analysis/analysis.h"

#include "core/base/text.h"
#include "core/model/inputs/dimensions.h"
#include "core/model/inputs/resize.h"
#include "core/timing/roofline/arithmetic.h"
#include "core/timing/timings/dequantized.h"

namespace layerheat {

ValueFindings ValueFindings::of(const Graph& graph, TensorStats tensors) {
  ValueFindings findings{.tensors = std::move(tensors)};
  findings.nonzero_macs = layerheat::nonzero_macs(graph, findings.tensors);
  for (const Count macs : findings.nonzero_macs) findings.total_nonzero_macs += macs;
  return findings;
}

std::string model_name(const std::filesystem::path& path) {
  const std::string own = path.filename();
  std::error_code ignored;
  if (own != "config.json" && !is_directory(path, ignored)) return printable(own);
  std::filesystem::path folder = absolute(path, ignored).lexically_normal();
  if (own == "config.json" || !folder.has_filename()) folder = folder.parent_path();
  // The hub's cache has models--ORGANIZATION--NAME/snapshots/REVISION.
  if (folder.parent_path().filename() == "snapshots") folder = folder.parent_path().parent_path();
  const std::string name = folder.filename();
  return printable(name.starts_with("models--") ? name.substr(name.rfind("--") + 2) : name);
}

std::string Analysis::file_name() const { return model_name(path); }

MemoryUse Analysis::counted_memory() const {
  return completed(counts.memory, [&](TensorId id) { return graph.tensors[id].type.bytes(); });
}

MemoryUse Analysis::completed(MemoryUse use, const TensorBytes& bytes_of) const {
  // An exported decoder's inputs are its cache.
  if (decoding) {
    use.cache = decoder_totals().kv_cache_bytes;
  } else {
    use.activations += input_bytes(graph, bytes_of);
  }
  return use;
}

MemoryUse Analysis::memory() const {
  return is_predicted() ? profile()->recording.forecast.memory : counted_memory();
}

std::optional<double> Analysis::decoding_tokens_per_second() const {
  if (!tokens_per_second()) return std::nullopt;
  if (!decoding->is_prompt()) return tokens_per_second();
  return profile()->recording.forecast.other_phase_us.transform(
      [&](double step_us) { return static_cast<double>(decoding->batch) * 1e6 / step_us; });
}

std::optional<double> Analysis::time_to_first_token_us() const {
  if (!tokens_per_second()) return std::nullopt;
  return decoding->is_prompt() ? profile()->latency.median
                               : profile()->recording.forecast.other_phase_us;
}

std::optional<double> Analysis::tokens_per_second() const {
  if (!decoding) return std::nullopt;
  return samples_per_second().transform(
      [&](double rate) { return rate * static_cast<double>(decoding->tokens); });
}

std::vector<Message> Analysis::caveats() const {
  std::vector<Message> notes = layerheat::caveats(graph, counts);
  if (!profile() || stale) return merge_repeats(notes);
  std::int64_t quantized = 0;
  std::vector<std::string> in_float;
  for (const NodeId id : graph.nodes.ids()) {
    quantized += has_dequantized_weight(graph, id) ? 1 : 0;
    if (ran_dequantized(graph, *profile(), id)) in_float.push_back(graph.nodes[id].name);
  }
  if (!in_float.empty())
    notes.push_back(
        say("Of the {} quantized layers, {} ran in floating point, because the runtime fused no "
            "integer kernel there: {}.",
            quantized, in_float.size(), listed(in_float, 3)));
  std::ranges::copy(profile()->caveats(), std::back_inserter(notes));
  return merge_repeats(notes);
}

Message Analysis::inputs_words() const {
  std::vector<Message> parts;
  for (const InputGroup& group : group_inputs(graph.inputs)) {
    const ModelInput& input = group.first();
    const std::string name = group.members.size() > 1
                                 ? std::format("{} ×{}", group.name, group.members.size())
                                 : group.name;
    if (!input.value.empty()) {
      parts.push_back(verbatim(std::format("{} = {}", name, printable(input.value))));
    } else {
      const std::string sized = std::format("{} {}", name, input.type.text("×"));
      parts.push_back(input.assumed ? say("{} (assumed)", sized) : verbatim(sized));
    }
  }
  if (!parts.empty()) return listed(std::move(parts), 6);
  return graph.unlinked ? say("not recorded") : say("no inputs");
}

std::string Analysis::sizes_text() const {
  std::vector<std::string> parts;
  parts.reserve(graph.inputs.size());
  for (const ModelInput& input : graph.inputs)
    parts.push_back(input.value.empty() ? input.type.text("×") : printable(input.value));
  return join(parts, ", ");
}

Count Analysis::batch() const {
  const std::int64_t size = batch_of(graph.inputs);
  // An axis that is left open comes as 0.
  return (graph.unlinked && graph.inputs.empty()) || size == 0 ? Count::unknown() : size;
}

std::optional<double> Analysis::frames_per_second() const {
  return samples_per_second().transform([&](double rate) { return rate * frames_per_sample; });
}

std::optional<double> Analysis::samples_per_second() const {
  if (profile() == nullptr || stale || profile()->latency.median <= 0 || !batch().known())
    return std::nullopt;
  return static_cast<double>(batch_of(graph.inputs)) * 1e6 / profile()->latency.median;
}

}  // namespace layerheat
