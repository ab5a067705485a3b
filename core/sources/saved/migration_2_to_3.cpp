// Format 2 holds as text what format 3 holds by type: a format's name stands for the origin, and
// attributes stand for a node's pass and hints. It does not say what its memory leaves out.
#include <algorithm>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/sources/saved/conversions.h"

namespace layerheat::saved {
namespace {

format_3::Origin origin_of_format(const std::string& format) {
  if (format == "ONNX") return {"model_file", "onnx"};
  if (format == "ONNX Runtime profile") return {"trace", "onnx"};
  if (format == "trtexec") return {"trace", "tensorrt"};
  if (format == "torch.profiler") return {"trace", "pytorch"};
  if (format == "live module") return {"live_module", "pytorch"};
  return {one_of(format, "transformers GGUF") ? "configuration" : "model_file", "pytorch"};
}

/// Removes the attributes that LayerHeat had added itself. The operator's own arguments stay.
format_3::NodeDetails take_details(std::vector<format_2::Attribute>& attributes) {
  format_3::NodeDetails details;
  for (const auto& [name, text] : attributes) {
    const bool set = one_of(text, "true 1");
    if (name == "pass" && one_of(text, "backward optimizer")) details.pass = text;
    if (one_of(name, "is_causal causal")) details.causal = details.causal || set;
    if (name == "channels_last") details.channels_last = set;
    if (name == "batch_first") details.batch_first = set;
    if (name == "sliding_window") details.window = parse_integer(text).value_or(0);
    if (name == "eager_kernels")
      details.kernels = static_cast<std::int32_t>(parse_integer(text).value_or(1));
  }
  std::erase_if(attributes, [&](const format_2::Attribute& each) {
    return each.name == "eager_kernels" || (each.name == "pass" && each.text == details.pass) ||
           (each.name == "channels_last" && each.text == "true");
  });
  return details;
}

}  // namespace

format_3::File migrate(format_2::File file) {
  format_3::File next{std::move(file)};
  next.origin = origin_of_format(next.format);
  for (std::int32_t id = 0; format_2::Node& node : next.graph.nodes) {
    if (const auto details = take_details(node.attributes); details != format_3::NodeDetails())
      next.node_details.emplace_back(details).node = id;
    ++id;
  }
  const bool trains =
      std::ranges::contains(next.node_details, "backward", &format_3::NodeDetails::pass);
  const bool has_encoders =
      next.format == "transformers" &&
      std::ranges::contains(next.graph.groups, "model.language_model", &format_2::Group::path);
  next.residents.other_bytes.exact = !has_encoders;
  next.lacks_weights = next.graph.truncated && next.decoding && !next.decoding->unexplained.empty();
  for (format_2::Timings& timings : next.timings) {
    if (timings.forecast) timings.forecast->weights.exact &= !has_encoders && !next.lacks_weights;
    next.timing_details.push_back(
        {.in_python = timings.source == "measured" && timings.origin,
         .optimized = timings.environment.runtime.starts_with("ONNX Runtime"),
         .gradient_bytes = {0, !trains}});
  }
  return next;
}

}  // namespace layerheat::saved
