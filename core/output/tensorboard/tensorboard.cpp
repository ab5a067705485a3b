// The numbers of the fields are those of TensorBoard's event.proto, graph.proto and
// step_stats.proto.
#include "core/output/tensorboard/tensorboard.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "core/base/text.h"
#include "core/insight/metrics/metric.h"
#include "core/model/graph/names.h"
#include "core/sources/wire/fields.h"

namespace layerheat {
namespace {

std::string nested(std::uint64_t number, std::string_view payload) {
  std::string message;
  wire::put_bytes(message, number, payload);
  return message;
}

std::string integer(std::uint64_t number, std::int64_t value) {
  std::string message;
  wire::put_integer(message, number, static_cast<std::uint64_t>(value));
  return message;
}

template <class Number>
std::string bytes_of(Number number) {
  static_assert(std::endian::native == std::endian::little);
  const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
  return {bytes.begin(), bytes.end()};
}

/// Returns the CRC-32C, rotated and offset as TFRecord requires.
std::uint32_t checksum(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
      entries[byte] = byte;
      for (int bit = 0; bit < 8; ++bit)
        entries[byte] = (entries[byte] >> 1U) ^ ((entries[byte] & 1U) * 0x82F63B78U);
    }
    return entries;
  }();
  std::uint32_t sum = ~0U;
  for (const char byte : bytes)
    sum = table[(sum ^ static_cast<unsigned char>(byte)) & 0xFFU] ^ (sum >> 8U);
  return std::rotr(~sum, 15) + 0xA282EAD8U;
}

std::string record(double wall_time, std::string_view content) {
  constexpr char wall_time_tag = 0x09;
  const std::string event = wall_time_tag + bytes_of(wall_time) + std::string(content);
  const std::string length = bytes_of(std::uint64_t{event.size()});
  return length + bytes_of(checksum(length)) + event + bytes_of(checksum(event));
}

std::string shape_message(const TensorType& type) {
  if (!type.shape) return integer(3, 1);
  std::string message;
  for (const std::int64_t size : *type.shape) message += nested(2, integer(1, size));
  return message;
}

std::string attribute(std::string_view key, std::string_view value) {
  return nested(5, nested(1, key) + nested(2, value));
}

std::string text_attribute(std::string_view key, std::string_view text) {
  return attribute(key, nested(2, text));
}

std::string count_attribute(std::string_view key, const Sum& count) {
  return count.exact ? attribute(key, integer(3, count.value)) : text_attribute(key, "unknown");
}

/// To TensorBoard, a slash opens a scope, a colon names an output, and a caret a control edge.
std::string plain_name(std::string name) {
  std::ranges::replace_if(
      name, [](char letter) { return std::string_view("/:^()").contains(letter); }, '_');
  return name.empty() ? "_" : name;
}

class EventWriter {
 public:
  explicit EventWriter(View view)
      : view_(view),
        graph_(view->graph),
        node_names_(graph_.nodes.size()),
        tensor_names_(graph_.tensors.size()) {
    for (const Group& group : graph_.groups) {
      const std::string outer = group.parent ? scopes_[group.parent] : "";
      scopes_.add(group.parent
                      ? unique(outer + plain_name(group.path.substr(group.path.rfind('.') + 1))) +
                            '/'
                      : "");
    }
  }

  std::string graph_def() {
    constexpr int producer_version = 22;
    for (const ModelInput& input : graph_.inputs) {
      if (input.tensor) add_source(input.tensor, "input/", "Placeholder");
    }
    for (const NodeId id : graph_.nodes.ids()) {
      if (is_shown(id)) add_node(id);
    }
    for (const TensorId id : graph_.outputs) {
      if (!tensor_names_[id].empty())
        nodes_ += nested(1, nested(1, unique("output/" + plain_name(graph_.tensors[id].name))) +
                                nested(2, "Identity") + nested(3, tensor_names_[id]));
    }
    return nodes_ + nested(4, integer(1, producer_version));
  }

  /// Returns a run in which the nodes' median times lie end to end.
  [[nodiscard]] std::string run_metadata() const {
    const Timings& profile = *view_.timings;
    std::string device = nested(1, device_name());
    double start = 1;  // TensorBoard reads a start of 0 as missing.
    for (const NodeId id : graph_.nodes.ids()) {
      if (!profile.nodes[id].latency) continue;
      const double time = profile.nodes[id].latency->median;
      std::string stats = nested(1, node_names_[id]) + integer(2, std::llround(start)) +
                          integer(4, std::llround(time)) + integer(5, std::llround(time));
      if (const Sum& written = view_->counts.nodes[id].activation_bytes;
          written.exact && written.value > 0)
        stats += nested(6, nested(1, "activations") + integer(2, written.value));
      device += nested(2, stats);
      start += time;
    }
    return nested(1, nested(1, device));
  }

 private:
  /// Constants and shape arithmetic would bury the rest, so they show only if they cost something.
  [[nodiscard]] bool is_shown(NodeId id) const {
    const Kind kind = graph_.nodes[id].kind();
    const Costs& costs = view_->counts.nodes[id];
    return (kind != Kind::constant && kind != Kind::shape) || costs.params.value > 0 ||
           costs.flops.value > 0 || (view_.timings != nullptr && view_.timings->nodes[id].latency);
  }

  [[nodiscard]] std::string device_name() const {
    const Environment& environment = view_.timings->environment();
    if (!environment.on_gpu()) return "/device:CPU:0";
    const auto colon = environment.device.find(':');
    return "/device:GPU:" +
           (colon == std::string::npos ? "0" : environment.device.substr(colon + 1));
  }

  std::string unique(const std::string& wanted) {
    std::string name = wanted;
    while (!taken_.insert(name).second) name = std::format("{}_{}", wanted, ++repeats_[wanted]);
    return name;
  }

  [[nodiscard]] std::string shapes_attribute(std::span<const TensorId> tensors) const {
    std::string shapes;
    for (const TensorId id : tensors) shapes += nested(7, shape_message(graph_.tensors[id].type));
    return attribute("_output_shapes", nested(1, shapes));
  }

  void add_source(TensorId id, const std::string& scope, std::string_view op) {
    const Tensor& tensor = graph_.tensors[id];
    tensor_names_[id] =
        unique(scope + plain_name(tensor.stored() ? tensor.name.substr(tensor.name.rfind('.') + 1)
                                                  : tensor.name));
    nodes_ += nested(1, nested(1, tensor_names_[id]) + nested(2, op) + shapes_attribute({&id, 1}) +
                            text_attribute("name", tensor.name) +
                            text_attribute("shape", tensor.type.text()) +
                            text_attribute("type", name_of(tensor.type.dtype)));
  }

  void add_node(NodeId id) {
    const Node& node = graph_.nodes[id];
    const std::string& scope = scopes_[node.group];
    const std::string& name = node_names_[id] = unique(scope + plain_name(bare_operator(node.op)));
    std::string message = nested(1, name) + nested(2, node.op);
    for (const TensorId input : node.inputs) {
      if (tensor_names_[input].empty() && graph_.tensors[input].role == Role::param)
        add_source(input, scope, "Const");
      if (!tensor_names_[input].empty()) message += nested(3, tensor_names_[input]);
    }
    std::vector<std::string> shapes;
    for (const TensorId output : node.outputs) {
      tensor_names_[output] = shapes.empty() ? name : std::format("{}:{}", name, shapes.size());
      shapes.push_back(graph_.tensors[output].type.text());
    }
    const Costs& costs = view_->counts.nodes[id];
    message += shapes_attribute(node.outputs) + text_attribute("name", node.name) +
               text_attribute("shapes", join(shapes, " ")) +
               count_attribute("params", costs.params) + count_attribute("macs", costs.macs) +
               count_attribute("flops", costs.flops) +
               count_attribute("activations", costs.activations);
    if (view_.timings)
      message +=
          nested(4, device_name()) +
          text_attribute("latency", readable(measure(view_, Metric::latency, id), Unit::time)) +
          text_attribute("latency_source", view_.timings->recording.source_name());
    nodes_ += nested(1, message);
  }

  View view_;
  const Graph& graph_;
  IdVector<GroupId, std::string> scopes_;
  IdVector<NodeId, std::string> node_names_;
  /// The name by which a node's inputs refer to each tensor. Empty if the tensor is not shown.
  IdVector<TensorId, std::string> tensor_names_;
  std::unordered_set<std::string> taken_{"input", "output"};
  std::map<std::string, int> repeats_;
  std::string nodes_;
};

}  // namespace

std::string to_event_file(View view, double wall_time) {
  EventWriter writer(view);
  std::string file = record(wall_time, nested(3, "brain.Event:2"));
  file += record(wall_time, nested(4, writer.graph_def()));
  if (view.timings)
    file += record(wall_time, nested(8, nested(1, view.timings->device_and_source().text()) +
                                            nested(2, writer.run_metadata())));
  return file;
}

}  // namespace layerheat
