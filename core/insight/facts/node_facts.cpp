#include "core/insight/facts/facts.h"

#include <algorithm>
#include <ranges>

#include "core/insight/facts/fact_list.h"
#include "core/model/costs/rules.h"
#include "core/timing/events/kernel_names.h"

namespace layerheat {
namespace {

Phrase link_to(const Graph& graph, NodeId id, Phrase::Style style = Phrase::Style::plain) {
  return {verbatim(graph.nodes[id].name), style, id};
}

/// Returns a tensor's shape and type. An input also says where it comes from.
Line tensor_line(const Graph& graph, TensorId id, bool is_input) {
  const Tensor& tensor = graph.tensors[id];
  Line line{{.words = verbatim(tensor.type.text("×")), .tensor = id},
            aside(verbatim(tensor.type.dtype_text()))};
  if (const auto literal = graph.literals.find(id); literal != graph.literals.end())
    line.push_back({verbatim("= " + literal->second), Phrase::Style::value});
  // Only its own name tells one of a node's several results from the others.
  if (tensor.producer && graph.nodes[tensor.producer].outputs.size() > 1 && !tensor.name.empty())
    line.push_back({verbatim(tensor.name), Phrase::Style::detail, {}, id});
  else if (is_input)
    line.push_back(tensor.producer && !tensor.stored()
                       ? link_to(graph, tensor.producer, Phrase::Style::detail)
                       : Phrase{verbatim(tensor.name), Phrase::Style::detail, {}, id});
  return line;
}

void add_latency(FactList& list, View view, const Cell& time) {
  Line line = with_share(view, Metric::latency, time, Unit::time);
  line.push_back(aside(source_or_stale(view)));
  line.push_back(detail(say("on {}", view.timings->environment().device_words())));
  list.add_line(say("Latency"), std::move(line));
}

void add_sums(FactList& list, View view, std::span<const NodeId> nodes) {
  list.topic = Fact::Topic::metric;
  for (const Metric metric :
       {Metric::params, Metric::macs, Metric::flops, Metric::activations, Metric::held})
    list.add_line(row_of(metric).title,
                  with_share(view, metric, measure(view, metric, nodes),
                             metric == Metric::held ? Unit::bytes : Unit::plain));
  list.topic = Fact::Topic::other;
}

Line why_no_time(View view, const NodeTiming& own) {
  if (own.unknown) return {{say("unknown, because its cost is unknown")}};
  if (own.fused_into)
    return {{say("fused by the runtime, and timed with")}, link_to(view->graph, own.fused_into)};
  return {{view.timings->recording.from_trace()
               ? say("the trace has no time for it")
               : say("not run: the runtime removed it, or computed it in advance")}};
}

void add_node_timing(FactList& list, View view, NodeId id) {
  const NodeTiming& own = view.timings->nodes[id];
  const bool in_engine = view.timings->recording.engine() != nullptr;
  if (!own.latency) {
    list.add_line(say("Latency"), why_no_time(view, own));
    return;
  }
  add_latency(list, view, own.latency->median);
  if (view.stale != nullptr) return;
  const TimedNodes& timed = *view.timings->timed(id);
  if (timed.time.size() > 1)
    list.add(say("Spread"), say("90% of the runs took {} to {}", time_text(own.latency->p5),
                                time_text(own.latency->p95)));
  list.add_each(say("Estimate"), timed.terms, &Term::words);
  if (timed.fell_back) list.add(say("Device"), say("the runtime left it on the CPU"));
  if (view->graph.nodes[id].operation.copies && own.work.bytes)
    list.add(say("Copying"), say("reads and writes {}", bytes_text(*own.work.bytes)));
  if (!view.is_predicted())
    list.add(say("Achieved"),
             joined({verbatim(readable(own.per_second(&Work::flops), Unit::flops_rate)),
                     verbatim(readable(own.per_second(&Work::bytes), Unit::bytes_rate))},
                    ", "));
  if (own.arithmetic && (view->counts.nodes[id].macs.value > 0 || in_engine))
    list.add(say("Arithmetic"), verbatim(name_of(*own.arithmetic)));
  if (const auto& point = own.roofline)
    list.add(say("Bound by"),
             say("{}; efficiency {}, possible saving {}", term_words(name_of(point->bound)),
                 readable(point->efficiency, Unit::share), time_text(point->winnable_us)));
  list.add(say("Ran as"), verbatim(own.fused_as));
  std::vector<NodeId> others = timed.members;
  std::erase(others, id);
  list.add_each(say("Fused with"), others,
                [&](NodeId other) { return Line{link_to(view->graph, other)}; });
  list.add_each(in_engine ? say("Tactic") : say("Kernels"), timed.kernels,
                [&](const std::string& name) {
                  return verbatim(in_engine ? name : short_kernel_name(name));
                });
}

Message hint_words(const KernelHints& hints) {
  std::vector<Message> parts;
  if (hints.causal) parts.push_back(say("causal"));
  if (hints.window > 0) parts.push_back(say("a window of {}", grouped(hints.window)));
  if (hints.channels_last) parts.push_back(say("channels last"));
  if (hints.kernels > 1) parts.push_back(say("{} kernels in eager mode", hints.kernels));
  return parts.empty() ? Message() : joined(std::move(parts), ", ");
}

void add_operands(FactList& list, const Graph& graph, const Node& node) {
  std::vector<Line> inputs;
  std::vector<Line> weights;
  for (const TensorId id : node.inputs)
    (graph.tensors[id].stored() ? weights : inputs).push_back(tensor_line(graph, id, true));
  list.add_lines(say("Inputs"), std::move(inputs));
  list.add_lines(say("Weights"), std::move(weights));
  list.add_each(say("Outputs"), node.outputs,
                [&](TensorId id) { return tensor_line(graph, id, false); });
}

}  // namespace

Line with_share(View view, Metric metric, const Cell& figure, Unit unit) {
  Line line{{figure_words(figure, unit)}};
  if (figure.number().value_or(0) <= 0) return line;
  const double whole = is_timed(metric)
                           ? view.timings->nodes_us
                           : static_cast<double>(count_of(view->counts.total, metric).value);
  if (whole > 0)
    line.push_back(
        {verbatim(readable(*figure.number() / whole, Unit::share)), Phrase::Style::share});
  return line;
}

Line node_with_share(View view, Metric metric, NodeId id) {
  Line line = with_share(view, metric, measure(view, metric, id), unit_of(metric));
  line.insert(line.begin(), link_to(view->graph, id));
  return line;
}

std::vector<Fact> facts(View view, NodeId id) {
  const Graph& graph = view->graph;
  const Node& node = graph.nodes[id];
  const Costs& costs = view->counts.nodes[id];
  FactList list;
  list.add(say("Operator"), say("{} ({})", node.op, term_words(name_of(node.kind()))));
  Line attributes;
  for (const Attribute& each : node.attributes) {
    // ONNX gives the type as a number.
    const bool is_type = node.op == "Cast" && each.name == "to" && !node.outputs.empty();
    const std::string text = is_type ? graph.tensors[node.outputs[0]].type.dtype_text() : each.text;
    attributes.push_back(
        {verbatim(each.name + " = " + text + (&each != &node.attributes.back() ? ";" : "")),
         Phrase::Style::literal});
  }
  if (!attributes.empty()) list.add_line(say("Attributes"), std::move(attributes));
  if (view.timed()) add_node_timing(list, view, id);
  add_operands(list, graph, node);
  add_sums(list, view, {&id, 1});
  list.add_each(say("Formula"), rules::formula(node.operation), std::identity());
  for (const CompilerEvent& event : view.timings ? view.timings->recording.compiler_events()
                                                 : std::span<const CompilerEvent>()) {
    if (event.node == id) list.add(event.title(), verbatim(event.source + ": " + event.reason));
  }
  if (node.pass != Pass::forward) list.add(say("Pass"), term_words(name_of(node.pass)));
  if (node.forward)
    list.add_line(say("Backward work of"), {link_to(graph, node.forward, Phrase::Style::detail)});
  if (node.saved_bytes != 0)
    list.add(say("Saved for backward"), figure_words(node.saved_bytes, Unit::bytes));
  if (node.calls != 1) list.add(say("Calls"), figure_words(node.calls, Unit::plain));
  if (const auto intensity = costs.intensity())
    list.add(say("Memory"),
             say("reads {}, writes {}; {} FLOPs per byte", readable(costs.bytes_read, Unit::bytes),
                 readable(costs.activation_bytes, Unit::bytes), number_words(si_text(*intensity))));
  if (const ReceptiveField& field = view->counts.fields[id]; !field.size.empty())
    list.add(say("Receptive field"), say("{}, at a stride of {}", readable(field.size, Unit::text),
                                         readable(field.stride, Unit::text)));
  if (const Group& module = graph.groups[node.group]; !module.path.empty())
    list.add_line(say("Module"), {detail(verbatim(module.path)), detail(verbatim(module.type))});
  list.add(say("Source line"), verbatim(node.source));
  list.add(say("Kernel hints"), hint_words(node.operation.hints));
  return std::move(list.all);
}

std::vector<Fact> facts(View view, std::span<const NodeId> nodes) {
  FactList list;
  if (const Cell time = measure(view, Metric::latency, nodes); time.number())
    add_latency(list, view, time);
  add_sums(list, view, nodes);
  return std::move(list.all);
}

std::vector<Fact> file_facts(const Graph& graph) {
  FactList list;
  const auto terminal = [&](TensorId id) {
    Line line = tensor_line(graph, id, false);
    line.insert(line.begin(), {.words = verbatim(graph.tensors[id].name), .tensor = id});
    line[1].tensor = {};
    return line;
  };
  if (!graph.unlinked) list.add_each(say("Outputs"), graph.outputs, terminal);
  list.all.append_range(facts(graph.metadata));
  return std::move(list.all);
}

std::vector<Fact> facts(const std::vector<Property>& properties) {
  FactList list;
  for (const Property& property : properties)
    list.add_each(property.label, split(property.text, '\n'), [](const std::string& text) {
      return Line{{verbatim(text), Phrase::Style::literal}};
    });
  return std::move(list.all);
}

std::vector<Fact> facts(const ValueStats& stats) {
  FactList list;
  const auto number = [](double value) { return number_words(std::format("{:.6g}", value)); };
  if (stats.finite > 0) {
    list.add(say("Range"), say("{} to {}", number(stats.min), number(stats.max)));
    list.add(say("Mean"), number(stats.mean));
    list.add(say("Deviation"), number(stats.deviation()));
  }
  if (stats.elements > 0) list.add(say("Zeros"), verbatim(readable(stats.sparsity(), Unit::share)));
  if (stats.nans > 0) list.add(verbatim("NaN"), verbatim(grouped(stats.nans)));
  if (const std::int64_t others = stats.elements - stats.finite - stats.nans; others > 0)
    list.add(say("Infinite"), verbatim(grouped(others)));
  return std::move(list.all);
}

std::vector<Fact> facts(View view, TensorId id) {
  const Graph& graph = view->graph;
  const Tensor& tensor = graph.tensors[id];
  FactList list;
  list.add(say("Role"), term_words(name_of(tensor.role)));
  list.add(say("Shape"), verbatim(tensor.type.text("×")));
  list.add(say("Type"), verbatim(tensor.type.dtype_text()));
  if (graph.literals.contains(id))
    list.add_line(say("Value"), {{verbatim(graph.literals.at(id)), Phrase::Style::value}});
  list.add(say("Size"), figure_words(tensor.type.bytes(), Unit::bytes));
  if (tensor.producer) list.add_line(say("Written by"), {link_to(graph, tensor.producer)});
  std::vector<Line> readers;
  for (const NodeId node : graph.nodes.ids()) {
    if (std::ranges::contains(graph.nodes[node].inputs, id))
      readers.push_back({link_to(graph, node)});
  }
  list.add_lines(say("Read by"), std::move(readers));
  return std::move(list.all);
}

}  // namespace layerheat
