#include "core/sources/onnx/source.h"

#include <onnx/shape_inference/attribute_binder.h>

#include <unordered_map>
#include <unordered_set>

#include <absl/container/flat_hash_map.h>
#include "core/base/host.h"
#include "core/base/text.h"
#include "core/model/graph/limits.h"
#include "core/sources/wire/onnx_wire.h"

namespace layerheat::onnx_import {
namespace {

using Nodes = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

constexpr int most_call_depth = 64;

/// What a node reads, including what its subgraphs read from outside themselves.
void collect_reads(const onnx::NodeProto& node, std::vector<const std::string*>& reads) {
  for (const std::string& input : node.input()) reads.push_back(&input);
  for (const auto& attribute : node.attribute()) {
    if (!attribute.has_g()) continue;
    const onnx::GraphProto& body = attribute.g();
    std::unordered_set<std::string_view> local;
    std::vector<const std::string*> inner;
    for (const auto& input : body.input()) local.insert(input.name());
    for (const auto& tensor : body.initializer()) local.insert(tensor.name());
    for (const auto& output : body.output()) inner.push_back(&output.name());
    for (const auto& each : body.node()) {
      local.insert(each.output().begin(), each.output().end());
      collect_reads(each, inner);
    }
    std::ranges::copy_if(inner, std::back_inserter(reads),
                         [&](const std::string* name) { return !local.contains(*name); });
  }
}

/// Sorts the nodes from `first` on topologically, keeping the file's order wherever it is valid.
std::vector<int> sorted_order(const Nodes& nodes, int first) {
  absl::flat_hash_map<std::string_view, int> producer;
  producer.reserve(static_cast<std::size_t>(nodes.size() - first));
  for (int index = first; index < nodes.size(); ++index) {
    for (const std::string& output : nodes[index].output()) {
      if (!output.empty()) producer.emplace(output, index);
    }
  }
  enum class State : std::uint8_t { waiting, open, placed };
  std::vector<State> states(static_cast<std::size_t>(nodes.size()), State::waiting);
  const auto state = [&](int index) -> State& { return states[static_cast<std::size_t>(index)]; };
  std::vector<int> order;
  std::vector<int> stack;
  std::vector<const std::string*> reads;
  for (int start = first; start < nodes.size(); ++start) {
    for (stack.push_back(start); !stack.empty();) {
      const int index = stack.back();
      if (state(index) != State::waiting) {
        if (std::exchange(state(index), State::placed) == State::open) order.push_back(index);
        stack.pop_back();
        continue;
      }
      state(index) = State::open;
      reads.clear();
      collect_reads(nodes[index], reads);
      for (const std::string* name : reads | std::views::reverse) {
        const auto found = producer.find(*name);
        if (found == producer.end() || state(found->second) == State::placed) continue;
        if (state(found->second) == State::open) {
          fail(Fault::bad_file,
               say("The graph has a cycle: '{}' depends on itself.", printable(*name)),
               say("No runtime can run it; export the model again."));
        }
        stack.push_back(found->second);
      }
    }
  }
  return order;
}

class Flattener {
 public:
  explicit Flattener(Source& source) : source_(source) {
    add_opsets(source.model.opset_import());
    for (const auto& function : source.model.functions()) {
      functions_.emplace(key(function.domain(), function.name(), function.overload()), &function);
      add_opsets(function.opset_import());
    }
    source_.opsets.try_emplace("", 1);
  }

  void flatten() { flatten(*source_.model.mutable_graph(), nullptr, "", 0); }

 private:
  /// An index into `Source::value_names`, or nothing for an operand that is left out.
  using Number = std::optional<std::uint32_t>;

  struct Scope {
    const Scope* outer = nullptr;
    absl::flat_hash_map<std::string_view, Number> names;
  };

  static std::string key(const std::string& domain, const std::string& name,
                         const std::string& overload) {
    return std::format("{}:{}:{}", domain, name, overload);
  }

  void add_opsets(const google::protobuf::RepeatedPtrField<onnx::OperatorSetIdProto>& opsets) {
    for (const auto& opset : opsets)
      source_.opsets.emplace(opset.domain() == "ai.onnx" ? "" : opset.domain(), opset.version());
  }

  [[nodiscard]] std::string_view kept(std::string_view name) const {
    char* letters = google::protobuf::Arena::CreateArray<char>(source_.arena.get(), name.size());
    return {letters, name.copy(letters, name.size())};
  }

  /// Replaces a name by its number. An assignment would keep the memory of the long name.
  static void rename(std::string& name, Number number) {
    (number ? std::to_string(*number) : std::string()).swap(name);
  }

  void define(Scope& scope, std::string& name) {
    if (name.empty()) return;
    const auto number = static_cast<std::uint32_t>(source_.value_names.size());
    rename(name, scope.names[source_.value_names.emplace_back(kept(name))] = number);
  }

  static Number look_up(const Scope& scope, const std::string& name) {
    if (name.empty()) return std::nullopt;
    for (const Scope* at = &scope; at != nullptr; at = at->outer) {
      if (const auto found = at->names.find(name); found != at->names.end()) return found->second;
    }
    fail(Fault::bad_file, say("The graph is incomplete: nothing produces '{}'.", printable(name)),
         say("Export the model again."));
  }

  static std::string& name_of(auto& value) {
    if (value.name().empty())
      fail(Fault::bad_file, say("The graph is damaged: an input, output or weight has no name."),
           say("Export the model again."));
    return *value.mutable_name();
  }

  void flatten(onnx::GraphProto& graph, const Scope* outer, std::string_view caller, int depth) {
    Scope scope{outer, {}};
    source_.has_subgraphs |= outer != nullptr;
    const auto values = static_cast<std::size_t>(graph.node_size()) +
                        static_cast<std::size_t>(graph.initializer_size());
    scope.names.reserve(values);
    if (outer == nullptr) {
      source_.value_names.reserve(values + (values / 8));
      source_.origins.reserve(values);
    }
    graph.clear_value_info();  // Stale shapes would win silently.
    for (auto& tensor : *graph.mutable_initializer()) define(scope, name_of(tensor));
    for (auto& sparse : *graph.mutable_sparse_initializer())
      define(scope, name_of(*sparse.mutable_values()));
    google::protobuf::erase_if(*graph.mutable_input(), [&](const auto& input) {
      return scope.names.contains(input.name());
    });
    for (auto& input : *graph.mutable_input()) define(scope, name_of(input));
    Nodes& nodes = *google::protobuf::Arena::Create<Nodes>(source_.arena.get());
    nodes.Swap(graph.mutable_node());
    append(nodes, *graph.mutable_node(), scope, caller, depth);
    for (auto& output : *graph.mutable_output())
      rename(name_of(output), look_up(scope, output.name()));
  }

  void append(Nodes& nodes, Nodes& target, Scope& scope, std::string_view caller, int depth) {
    // Function calls count too, since nested calls can multiply without ever adding a node.
    check_node_count(nodes_seen_ += static_cast<std::size_t>(nodes.size()));
    // Most files are in order already, and sorting would look up each name once more.
    int next = 0;
    for (; next < nodes.size() && is_ready(nodes[next], scope); ++next)
      append(nodes[next], target, scope, caller, depth);
    for (const int index : sorted_order(nodes, next))
      append(nodes[index], target, scope, caller, depth);
  }

  /// Whether this very scope has defined all that the node reads.
  bool is_ready(const onnx::NodeProto& node, const Scope& scope) {
    reads_.clear();
    collect_reads(node, reads_);
    return std::ranges::all_of(reads_, [&](const std::string* name) {
      return name->empty() || scope.names.contains(*name);
    });
  }

  void append(onnx::NodeProto& node, Nodes& target, Scope& scope, std::string_view caller,
              int depth) {
    if (node.domain() == "ai.onnx") node.clear_domain();
    for (std::string& input : *node.mutable_input()) rename(input, look_up(scope, input));
    const auto function =
        functions_.empty() ? functions_.end()
                           : functions_.find(key(node.domain(), node.op_type(), node.overload()));
    if (function != functions_.end()) {
      inline_call(node, *function->second, target, scope, caller, depth);
      return;
    }
    for (auto& attribute : *node.mutable_attribute()) {
      if (attribute.has_g()) flatten(*attribute.mutable_g(), &scope, caller, depth);
    }
    for (std::string& output : *node.mutable_output()) define(scope, output);
    // PyTorch names an output after its node, so the two names can share their letters.
    const std::string_view output = source_.value_names.empty() ? "" : source_.value_names.back();
    source_.origins.push_back(
        {output.starts_with(node.name()) ? output.substr(0, node.name().size()) : kept(node.name()),
         caller});
    rename(*node.mutable_name(), source_.origins.size() - 1);
    if (target.GetArena() != nullptr && node.GetArena() == target.GetArena()) {
      // The arena owns the node, so it may be in two lists.
      target.UnsafeArenaAddAllocated(&node);
    } else {
      target.Add(std::move(node));
    }
  }

  void inline_call(const onnx::NodeProto& call, onnx::FunctionProto function, Nodes& target,
                   Scope& scope, std::string_view caller, int depth) {
    if (depth >= most_call_depth) {
      fail(Fault::bad_file,
           say("The function '{}' is part of a cycle of calls, or nests deeper than the limit of "
               "{}.",
               printable(function.name()), most_call_depth),
           say("Export the model again."));
    }
    onnx::internal::AttributeMap attributes;
    for (const auto& attribute : call.attribute()) attributes.emplace(attribute.name(), &attribute);
    for (const auto& attribute : function.attribute_proto())
      attributes.emplace(attribute.name(), &attribute);
    onnx::internal::AttributeBinder binder(attributes);
    for (auto& node : *function.mutable_node()) {
      binder.VisitNode(&node);
      if (call.metadata_props_size() > 0) *node.mutable_metadata_props() = call.metadata_props();
    }
    Scope inner;
    for (int slot = 0; slot < function.input_size(); ++slot) {
      const bool given = slot < call.input_size() && !call.input(slot).empty();
      inner.names[function.input(slot)] = given ? Number(index_of(call.input(slot))) : Number();
    }
    const std::string& name = call.name().empty() ? function.name() : call.name();
    append(*function.mutable_node(), target, inner,
           kept(caller.empty() ? name : std::format("{}/{}", caller, name)), depth + 1);
    for (int slot = 0; slot < std::min(call.output_size(), function.output_size()); ++slot) {
      const Number result = look_up(inner, function.output(slot));
      if (call.output(slot).empty() || !result) continue;
      const std::string_view outer_name = kept(call.output(slot));
      scope.names[outer_name] = result;
      if (std::ranges::count(call.input(), std::to_string(*result)) == 0)
        source_.value_names[*result] = outer_name;
    }
  }

  Source& source_;
  std::unordered_map<std::string, const onnx::FunctionProto*> functions_;
  std::size_t nodes_seen_ = 0;
  std::vector<const std::string*> reads_;
};

}  // namespace

Source load_source(const std::filesystem::path& path) {
  Source source;
  const MappedFile file = or_fail(MappedFile::open(path));
  source.path = std::filesystem::absolute(path);
  source.real_path = std::filesystem::canonical(path);
  // Unmap regularly, since reading a weight's header may make the kernel map megabytes around it.
  const auto unmap = [&, weights = 0] mutable {
    if (++weights % 8 == 0) MappedFile::done_with(file.bytes());
  };
  const auto parse = [&](const std::string& skeleton) {
    MappedFile::done_with(file.bytes());
    return source.model.ParseFromString(skeleton) && source.model.has_graph();
  };
  if (!parse(or_fail(
          wire::without_weights(file.bytes(), source.real_path.filename().string(), unmap))))
    throw Failure(wire::incomplete_file());
  Flattener(source).flatten();
  source.model.clear_functions();
  // The long names took as much as the rest.
  if (source.origins.size() > 10'000) give_back_memory();
  if (source.origins.empty())
    fail(Fault::bad_file, say("The model's graph is empty: it has no operators."),
         say("Export it again."));
  return source;
}

}  // namespace layerheat::onnx_import
