#include "core/model/values/located_weight.h"

#include <algorithm>

namespace layerheat {

Error no_stored_values() {
  return {Fault::usage, say("The file holds no values for this tensor.")
                            .with(say("Open a model that was saved with its weights."))};
}

Error cut_short() {
  return {Fault::bad_file, say("The file ends before this weight does.")
                               .with(say("Reload the model, or download it again."))};
}

Error changed_since_opened() {
  return {Fault::bad_file,
          say("The file has changed since it was opened.").with(say("Reload it."))};
}

Message unknown_scale() {
  return say("Its scale is not stored in a form that is known, so these are the stored numbers.");
}

Shape places_along(std::int64_t size, const std::function<std::int64_t(std::int64_t)>& place) {
  Shape places(static_cast<std::size_t>(size));
  for (std::int64_t position = 0; std::int64_t& each : places) each = place(position++);
  return places;
}

std::vector<Shape> places_in_blocks(const Shape& weight, const Shape& own, const Shape& blocks) {
  std::vector<Shape> places(weight.size());
  std::int64_t stride = 1;
  for (std::size_t axis = weight.size(); axis-- > 0; stride *= own[axis]) {
    const std::int64_t block = std::max<std::int64_t>(blocks[axis], 1);
    if (own[axis] != 1)
      places[axis] =
          places_along(weight[axis], [&](std::int64_t at) { return at / block * stride; });
  }
  return places;
}

}  // namespace layerheat
