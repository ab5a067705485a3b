// Format 2 does not say under what conditions its times were taken, nor what its memory leaves out.
#include <algorithm>

#include "core/sources/saved/conversions.h"

namespace layerheat::saved {

format_3::File migrate(format_2::File file) {
  const bool trains = std::ranges::any_of(file.graph.nodes, [](const format_2::Node& node) {
    return std::ranges::any_of(node.attributes, [](const format_2::Attribute& each) {
      return each.name == "pass" && each.text == "backward";
    });
  });
  const bool has_encoders =
      file.format == "transformers" &&
      std::ranges::contains(file.graph.groups, "model.language_model", &format_2::Group::path);
  const bool lacks_weights =
      file.graph.truncated && file.decoding && !file.decoding->unexplained.empty();
  for (format_2::Timings& timings : file.timings) {
    if (timings.forecast) timings.forecast->weights.exact &= !has_encoders && !lacks_weights;
  }
  const std::size_t timings = file.timings.size();
  return {std::move(file), std::vector<format_3::Conditions>(timings),
          std::vector(timings, format_2::Sum{0, !trains}),
          format_3::Residents{.other_bytes = {0, !has_encoders}}, lacks_weights};
}

}  // namespace layerheat::saved
