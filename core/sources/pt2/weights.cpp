#include "core/sources/pt2/weights.h"

#include <algorithm>

#include "core/base/text.h"

namespace layerheat::pt2 {

void Weights::add_place(const std::string& name, std::string entry, bool has_values,
                        const Json& place) {
  Place& known = places_[name] = {std::move(entry), has_values, place.value("use_pickle", false)};
  if (known.pickled) return;
  known.strides = sizes_of(place.at("tensor_meta").at("strides"), {});
  known.offset = size_of(place.at("tensor_meta").at("storage_offset"), {});
}

void Weights::add(const std::string& value, const std::string& name, Role role, const Json& meta) {
  GraphBuilder& builder = lowering_.builder();
  Weight weight{.type = type_of(meta, {})};
  TensorType counted = weight.type;
  const auto found = places_.find(name);
  const Place* place = found != places_.end() ? &found->second : nullptr;
  if (place == nullptr || place->pickled) {
    lowering_.program().obstacle =
        say("Its weight '{}' is pickled, or in the layout of PyTorch 2.8.", printable(name));
  } else if (place->has_values) {
    weight = {.entry = place->entry,
              .type = weight.type,
              .strides = place->strides,
              .offset = place->offset};
  } else if (weight.type.elements() != 0) {
    builder.warn(
        say("The model was exported on the meta device or with fake tensors, so the file holds no "
            "weights. Profiling uses generated weights."));
  }
  if (place != nullptr && place->pickled) {
    counted.dtype = DType::unknown;
    builder.warn(
        say("Some weights are of a subclass of Tensor, as quantized ones often are. The file does "
            "not say how many bytes they take."));
  }

  TensorId own;  // NOLINT(misc-const-correctness): it is set through `id`.
  TensorId& id = weight.entry.empty()
                     ? own
                     : by_bytes_[std::format("{}+{}:{}", weight.entry, weight.offset,
                                             weight.type.elements().value())];
  if (!id)
    id =
        builder.add_stored(name, counted, role,
                           builder.group(name.substr(0, name.contains('.') ? name.rfind('.') : 0)));
  if (own) without_bytes_.push_back(own);
  weight.tensor = id;
  weight.slot = lowering_.define(value, id, meta);
  lowering_.program().weights.push_back(std::move(weight));
}

/// The export lists a tied tensor under each of its names, and its nodes read only one of them.
void Weights::settle_ties(Graph& graph) const {
  if (without_bytes_.empty()) return;
  const auto readers = graph.consumers();
  std::map<std::pair<DType, std::optional<Shape>>, std::vector<TensorId>> alike;
  for (const TensorId id : without_bytes_) {
    const Tensor& tensor = graph.tensors[id];
    if (tensor.role != Role::constant) alike[{tensor.type.dtype, tensor.type.shape}].push_back(id);
  }
  std::vector<std::string> doubtful;
  for (auto& [type, ids] : alike) {
    const auto unread =
        std::ranges::stable_partition(ids, [&](TensorId id) { return !readers[id].empty(); });
    std::set<std::pair<GroupId, TensorId>> explained;
    for (const TensorId id : unread) {
      Tensor& tensor = graph.tensors[id];
      const auto stands_in = [&](TensorId other) {
        const auto in_owner = [&](NodeId reader) {
          return graph.within(graph.nodes[reader].group, tensor.owner);
        };
        return graph.tensors[other].role == tensor.role &&
               !graph.within(graph.tensors[other].owner, tensor.owner) &&
               std::ranges::any_of(readers[other], in_owner) &&
               explained.emplace(tensor.owner, other).second;
      };
      if (std::any_of(ids.begin(), unread.begin(), stands_in)) {
        // This is a second name for a tied weight, and is not counted.
        tensor.role = Role::constant;
      } else if (id != ids.front() && tensor.role == Role::param) {
        tensor.type.shape.reset();
        doubtful.push_back(tensor.name);
      }
    }
  }
  if (!doubtful.empty())
    graph.warnings.push_back(
        say("No node reads some weights ({}), and they may be tied to others. They are not "
            "counted, so the params are a lower bound.",
            listed(doubtful, 3))
            .with(say("For an exact count, export the model with its weights.")));
}

}  // namespace layerheat::pt2
