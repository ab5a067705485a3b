#include "core/sources/wire/onnx_wire.h"

#include <algorithm>
#include <array>
#include <optional>

#include "core/sources/wire/fields.h"

namespace layerheat::wire {
namespace {

enum class Proto : std::uint8_t { model, function, graph, node, attribute, sparse_tensor, tensor };

struct Nesting {
  Proto outer;
  std::uint64_t field;
  Proto inner;
};

/// The fields of onnx.proto through which a tensor can be reached.
constexpr std::array<Nesting, 14> nestings{{
    {Proto::model, 7, Proto::graph},
    {Proto::model, 25, Proto::function},
    {Proto::function, 7, Proto::node},
    {Proto::function, 11, Proto::attribute},
    {Proto::graph, 1, Proto::node},
    {Proto::graph, 5, Proto::tensor},
    {Proto::graph, 15, Proto::sparse_tensor},
    {Proto::node, 5, Proto::attribute},
    {Proto::attribute, 5, Proto::tensor},
    {Proto::attribute, 6, Proto::graph},
    {Proto::attribute, 10, Proto::tensor},
    {Proto::attribute, 11, Proto::graph},
    {Proto::attribute, 22, Proto::sparse_tensor},
    {Proto::sparse_tensor, 1, Proto::tensor},
}};

enum TensorField : std::uint8_t {
  dims = 1,
  data_type = 2,
  float_data = 4,
  raw_data = 9,
  double_data = 10,
  external_data = 13,
  data_location = 14
};

constexpr int most_depth = 96;  // Protobuf itself parses 100 levels, and a subgraph takes three.
constexpr std::size_t most_inline_bytes = 4096;
// Integer tensors stay inline up to a larger size, since shapes may be computed from them.
constexpr std::size_t most_inline_index_bytes = 65536;

std::optional<Proto> nested(Proto outer, const Field& field) {
  const auto* const found = std::ranges::find_if(nestings, [&](const Nesting& each) {
    return each.outer == outer && each.field == field.number;
  });
  return field.delimited && found != nestings.end() ? std::optional(found->inner) : std::nullopt;
}

template <class Visit>
void for_each_field(std::string_view message, int depth, const Visit& visit) {
  if (depth > most_depth)
    fail(Fault::bad_file,
         say("Its subgraphs nest deeper than the limit of {} levels.", most_depth / 3));
  FieldReader reader(message);
  for (Field field; reader.next(field);) visit(field);
  if (reader.stop() != FieldReader::Stop::end) throw Failure(incomplete_file());
}

class Stripper {
 public:
  Stripper(std::string_view file, std::string_view own_name, std::function<void()> passed)
      : file_(file), own_name_(own_name), passed_(std::move(passed)) {}

  void strip(std::string_view message, Proto kind, int depth, std::string& result) const {
    for_each_field(message, depth, [&](const Field& field) {
      const auto inner =
          field.payload.size() > most_inline_bytes ? nested(kind, field) : std::nullopt;
      if (!inner) {
        result += field.whole;
      } else if (inner == Proto::tensor) {
        put_bytes(result, field.number, strip_tensor(field.payload));
      } else {
        put_message(result, field.number, [&] { strip(field.payload, *inner, depth + 1, result); });
      }
    });
  }

 private:
  [[nodiscard]] std::string strip_tensor(std::string_view message) const {
    std::string result;
    std::vector<std::string_view> payloads;
    bool indices = false;
    for_each_field(message, 0, [&](const Field& field) {
      if (field.number == data_type)
        indices = field.integer == 6 || field.integer == 7 || field.integer == 9;
      // Packed floats and doubles have the same bytes as raw data.
      if (field.delimited &&
          (field.number == raw_data || field.number == float_data || field.number == double_data)) {
        payloads.push_back(field.payload);
      } else if (field.number != data_location) {
        result += field.whole;
      }
    });
    if (payloads.size() != 1 ||
        payloads[0].size() <= (indices ? most_inline_index_bytes : most_inline_bytes))
      return std::string(message);
    const auto put_entry = [&](std::string_view key, std::string_view value) {
      std::string entry;
      put_bytes(entry, 1, key);
      put_bytes(entry, 2, value);
      put_bytes(result, external_data, entry);
    };
    put_entry("location", own_name_);
    put_entry("offset", std::to_string(payloads[0].data() - file_.data()));
    put_entry("length", std::to_string(payloads[0].size()));
    put_integer(result, data_location, 1);
    passed_();
    return result;
  }

  std::string_view file_;
  std::string_view own_name_;
  std::function<void()> passed_;
};

void outline(std::string_view message, Proto kind, int depth, std::vector<NodeOutline>& nodes) {
  NodeOutline node;
  for_each_field(message, depth, [&](const Field& field) {
    const auto inner = nested(kind, field);
    if (inner && *inner != Proto::tensor && *inner != Proto::function)
      outline(field.payload, *inner, depth + 1, nodes);
    if (kind != Proto::node) return;
    if (field.number == 1) node.inputs.emplace_back(field.payload);
    if (field.number == 2) node.outputs.emplace_back(field.payload);
    if (field.number == 3) node.name = field.payload;
    if (field.number == 4) node.op = field.payload;
    if (field.number == 7) node.domain = field.payload;
  });
  if (kind == Proto::node) nodes.push_back(std::move(node));
}

void find_stored(std::string_view message, Proto kind, int depth,
                 std::vector<StoredOutline>& found) {
  StoredOutline tensor;
  for_each_field(message, depth, [&](const Field& field) {
    if (const auto inner = nested(kind, field))
      find_stored(field.payload, *inner, depth + 1, found);
    if (field.number == dims) tensor.sizes.push_back(static_cast<std::int64_t>(field.integer));
    if (field.number == data_type) tensor.data_type = static_cast<std::int64_t>(field.integer);
  });
  if (kind == Proto::tensor) found.push_back(std::move(tensor));
}

void find_locations(std::string_view message, Proto kind, int depth, std::set<std::string>& found) {
  for_each_field(message, depth, [&](const Field& field) {
    if (const auto inner = nested(kind, field))
      find_locations(field.payload, *inner, depth + 1, found);
    if (kind != Proto::tensor || field.number != external_data) return;
    std::array<std::string_view, 2> entry;
    for_each_field(field.payload, 0,
                   [&](const Field& part) { entry[part.number == 1 ? 0 : 1] = part.payload; });
    if (entry[0] == "location") found.emplace(entry[1]);
  });
}

}  // namespace

Resemblance resemblance(std::string_view file) {
  FieldReader reader(file);
  bool version = false;
  bool graph = false;
  bool opset = false;
  std::uint64_t ir_version = 0;
  for (Field field; reader.next(field);) {
    if ((field.number == 1 || field.number == 5) == field.delimited && field.number <= 8)
      return Resemblance::none;
    if (field.number == 1) ir_version = field.integer;
    version = version || (field.number == 1 && field.integer < 64);
    graph = graph || field.number == 7;
    opset = opset || field.number == 8;
  }
  const bool whole = reader.stop() == FieldReader::Stop::end;
  if (whole && graph && (opset || (version && ir_version < 3))) return Resemblance::model;
  // A TensorFlow SavedModel also starts with a version, but its second field is the whole graph.
  const bool saved_model = whole && !graph && file.size() > 256;
  return version && !saved_model ? Resemblance::cut_model : Resemblance::none;
}

Error incomplete_file() {
  return {Fault::bad_file,
          say("The file is incomplete or damaged: it starts as an ONNX model, but ends too early.")
              .with(say("Download or export it again."))};
}

Result<std::string> without_weights(std::string_view file, std::string_view own_name,
                                    const std::function<void()>& passed) {
  return guarded(Fault::bad_file, [&] {
    std::string result;
    result.reserve(std::min(file.size(), std::size_t{64} << 20U));  // Unused pages cost nothing.
    Stripper(file, own_name, passed).strip(file, Proto::model, 0, result);
    return result;
  });
}

Result<std::set<std::string>> side_files(std::string_view file) {
  return guarded(Fault::bad_file, [&] {
    std::set<std::string> found;
    find_locations(file, Proto::model, 0, found);
    return found;
  });
}

Result<std::vector<NodeOutline>> outline_nodes(std::string_view file) {
  return guarded(Fault::bad_file, [&] {
    std::vector<NodeOutline> nodes;
    outline(file, Proto::model, 0, nodes);
    return nodes;
  });
}

Result<std::vector<StoredOutline>> outline_stored(std::string_view file) {
  return guarded(Fault::bad_file, [&] {
    std::vector<StoredOutline> found;
    find_stored(file, Proto::model, 0, found);
    return found;
  });
}

}  // namespace layerheat::wire
