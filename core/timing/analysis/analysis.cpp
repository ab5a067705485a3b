#include "core/timing/analysis/analysis.h"

#include "core/base/text.h"
#include "core/model/inputs/dimensions.h"
#include "core/model/inputs/resize.h"

namespace layerheat {

ValueFindings ValueFindings::of(const Graph& graph, TensorStats tensors) {
  ValueFindings findings{.tensors = std::move(tensors)};
  findings.nonzero_macs = layerheat::nonzero_macs(graph, findings.tensors);
  for (const Count macs : findings.nonzero_macs) findings.total_nonzero_macs += macs;
  return findings;
}

std::string model_name(const std::filesystem::path& path) {
  // The path may come from a saved file, so the name must not depend on what is on this disk.
  std::error_code ignored;
  std::filesystem::path model = absolute(path, ignored).lexically_normal();
  if (model.filename() == "config.json" || !model.has_filename()) model = model.parent_path();
  // The hub's cache has models--ORGANIZATION--NAME/snapshots/REVISION.
  const std::string cached = model.parent_path().parent_path().filename();
  const bool in_cache =
      model.parent_path().filename() == "snapshots" && cached.starts_with("models--");
  const std::string name = in_cache ? cached : model.filename().string();
  return printable(name.starts_with("models--") ? name.substr(name.rfind("--") + 2) : name);
}

std::string Analysis::file_name() const { return model_name(path); }

bool Analysis::is_converted_by(Precision precision) const {
  const DType wanted = dtype_of(precision);
  if (wanted == DType::unknown) return precision == Precision::amp;
  return graph.unlinked || std::ranges::any_of(graph.tensors, [&](const Tensor& tensor) {
           return tensor.role == Role::param && is_float(tensor.type.dtype) &&
                  tensor.type.dtype != wanted;
         });
}

MemoryUse Analysis::counted_memory() const {
  // What a CPU measured of inference says less about a GPU than the counts do.
  if (counts.step_peak && (counts.trains || graph.unlinked)) return counts.step_peak->use;
  return completed(counts.memory, [&](TensorId id) { return graph.tensors[id].type.bytes(); });
}

MemoryUse Analysis::completed(MemoryUse use, const TensorBytes& bytes_of) const {
  if (decoding && decoding->served) return memory_at(*decoding, counts, load_of(*decoding));
  // An exported decoder's inputs are its cache.
  if (decoding) {
    use.cache = memory_at(*decoding, counts, load_of(*decoding)).cache;
  } else {
    use.activations += input_bytes(graph, bytes_of);
  }
  return use;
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
  // A dynamic axis is recorded as 0.
  return (graph.unlinked && graph.inputs.empty()) || size == 0 ? Count::unknown() : size;
}

}  // namespace layerheat
