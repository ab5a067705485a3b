// `layerheat inspect`: what the window's Inspector, Weights and Operator panels show.
#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/engine/inspection.h"
#include "core/base/text.h"
#include "core/insight/facts/facts.h"

namespace layerheat::cli {
namespace {

std::string labelled(std::string_view label, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines)
    text += std::format("{:<17} {}\n", text.empty() ? printable(label) : "", printable(line));
  return text;
}

std::string facts_text(const std::vector<Fact>& all) {
  std::string text;
  for (const Fact& fact : all) text += labelled(fact.label.text(), fact.plain_lines());
  return text;
}

std::string histogram_text(const WeightSummary& summary) {
  constexpr std::array levels{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr std::size_t widest = 64;
  const std::size_t merged = (summary.histogram.size() + widest - 1) / widest;
  std::vector<std::int64_t> bins;
  for (const auto run : summary.histogram | std::views::chunk(merged))
    bins.push_back(std::ranges::fold_left(run, std::int64_t{0}, std::plus()));
  const std::int64_t most = std::ranges::max(bins);
  std::string text;
  for (const std::int64_t count : bins)
    text += levels.at(static_cast<std::size_t>(((count * 8) + most - 1) / most));
  return text;
}

/// Finds a weight by its name in the graph. NAME#N is the Nth of the stored tensors that make it
/// up.
Result<WeightReader> weight_called(Inspection& inspection, const Graph& graph,
                                   const std::string& wanted) {
  const auto mark = wanted.rfind('#');
  const auto part =
      mark != std::string::npos ? parse_integer(wanted.substr(mark + 1)) : std::nullopt;
  for (const bool whole : {true, false}) {
    for (const TensorId id : graph.tensors.ids()) {
      const Tensor& tensor = graph.tensors[id];
      if (!tensor.stored() || (!whole && !part)) continue;
      if (tensor.name == (whole ? wanted : wanted.substr(0, mark)))
        return inspection.weight(id, whole ? 0 : static_cast<std::size_t>(*part));
    }
  }
  return error(Fault::usage, for_command_line("The model has no weight '{}'.", printable(wanted)),
               for_command_line("'layerheat stats MODEL --by tensor' lists their names."));
}

Result<std::string> about_weight(Inspection& inspection, const Graph& graph,
                                 const Arguments& arguments) {
  LH_TRY(reader, weight_called(inspection, graph, arguments.weight));
  const LocatedWeight& weight = reader.weight();
  const Values which = arguments.stored_values ? Values::stored : Values::real;
  if (!weight.note.empty()) print_note(weight.note);
  if (weight.parts.size() > 1)
    print_note(for_command_line(
        "The weight is stored as {} tensors. Add #0 to #{} to its name to choose one.",
        weight.parts.size(), weight.parts.size() - 1));
  if (!arguments.output.empty()) return reader.to_npy(which);
  LH_TRY(summary, reader.summary(which));
  std::string kind = shape_text(weight.shape, "×") + ' ' + reader.stored_type();
  if (reader.is_quantized()) kind += which == Values::real ? ", as real values" : ", as stored";
  std::vector<std::string> first;
  for (std::int64_t index = 0; index < std::min<std::int64_t>(reader.elements(), 6); ++index) {
    LH_TRY(text, reader.text_at(index, which));
    first.push_back(text);
  }
  if (reader.elements() > std::ssize(first)) first.emplace_back("…");
  return labelled("Weight", {weight.name, kind}) + labelled("Values", {join(first, ", ")}) +
         facts_text(facts(summary.stats)) +
         (summary.histogram.empty() ? "" : labelled("Histogram", {histogram_text(summary)}));
}

Result<std::string> about_operator(Inspection& inspection, const Graph& graph,
                                   const std::string& name) {
  auto node = std::ranges::find(graph.nodes, name, &Node::name);
  if (node == graph.nodes.end()) node = std::ranges::find(graph.nodes, name, &Node::op);
  if (node == graph.nodes.end())
    return error(Fault::usage,
                 for_command_line("The model has no node or operator '{}'.", printable(name)),
                 for_command_line("'layerheat stats MODEL --by node' lists them."));
  LH_TRY(doc, inspection.documentation(NodeId(node - graph.nodes.begin())));
  std::string text = labelled(doc.op, {doc.source.text()}) + labelled("", split(doc.text, '\n')) +
                     labelled("Signatures", doc.signatures);
  for (const auto& [title, entries] : {std::pair{"Attribute", &doc.attributes},
                                       {"Input", &doc.inputs},
                                       {"Output", &doc.outputs},
                                       {"Type", &doc.types}}) {
    for (const OperatorDoc::Entry& entry : *entries) {
      std::vector<std::string> lines = wrapped(replace_all(entry.text, "\n", " "), 100);
      lines.insert(lines.begin(), std::format("{} ({}){}{}{}", entry.name, entry.type,
                                              entry.value.empty() ? "" : " = ", entry.value,
                                              entry.is_default ? ", by default" : ""));
      lines.append_range(entry.listing);
      text += labelled(title, lines);
    }
  }
  for (const Property& property : doc.metadata)
    text += labelled(property.label.text(), split(property.text, '\n'));
  return text;
}

}  // namespace

int inspect(const Arguments& arguments) {
  const std::filesystem::path& path = arguments.models[0];
  const ModelRequest request = arguments.model_request(path);
  Inspection inspection(request);
  const auto text =
      inspection.analysis().and_then([&](const Analysis* analysis) -> Result<std::string> {
        const Graph& graph = analysis->graph;
        if (!arguments.weight.empty()) return about_weight(inspection, graph, arguments);
        if (!arguments.node.empty()) return about_operator(inspection, graph, arguments.node);
        return labelled("Model", {analysis->file_name()}) +
               labelled("Inputs", {analysis->inputs_words().text()}) +
               facts_text(file_facts(graph));
      });
  return text ? write_output(arguments, *text) : print_error(text.error(), path);
}

}  // namespace layerheat::cli
