#include "core/model/matching/rows.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"
#include "core/model/matching/matching.h"

namespace layerheat::compare {
namespace {

std::string short_name(DType dtype) {
  return replace_all(replace_all(std::string(layerheat::name_of(dtype)), "bfloat", "bf"), "float",
                     "fp");
}

std::string sizes_text(const std::vector<double>& sizes) {
  std::vector<std::string> parts;
  parts.reserve(sizes.size());
  for (const double size : sizes) parts.push_back(std::format("{:g}", size));
  return join(parts, "×");
}

Message change_words(const Message& label, const std::string& before, const std::string& after) {
  return joined({label, verbatim(std::format("{} → {}", before, after))});
}

/// Says in words what differs in a row that has both sides.
class Describer {
 public:
  Describer(const std::array<Side, 2>& sides, const Match& match, const Both<const Layer*>& leads,
            bool across_formats, Row& row)
      : sides_(sides), match_(match), leads_(leads), across_formats_(across_formats), row_(row) {}

  void describe() {
    const bool one_to_one = match_[0].size() == 1 && match_[1].size() == 1;
    const bool same_work = row_.costs[0].flops.value == row_.costs[1].flops.value;
    if (one_to_one
            ? leads_[0]->family_key != leads_[1]->family_key && !(across_formats_ && same_work)
            : !(across_formats_ && same_work))
      describe_operators();
    if (leads_[0]->sort == leads_[1]->sort) describe_sizes();
    if (!across_formats_ || !std::ranges::contains(row_.precision, DType::unknown))
      add({}, [&](std::size_t side) { return short_name(row_.precision[side]); });
    // Different formats may give the same result different shapes.
    if (!across_formats_ || (one_to_one && result(0).elements() != result(1).elements()))
      add(say("output"), [&](std::size_t side) { return result(side).text("×"); });
    if (one_to_one && row_.what.empty() && !across_formats_) describe_attributes();
    if (row_.what.empty() && !across_formats_) describe_helpers();
    if (!row_.what.empty()) return;
    if (sides_[0].as_traced && !(row_.costs[0].flops.exact && row_.costs[1].flops.exact)) return;
    if (!sides_[0].as_traced)
      add(say("params"), [&](std::size_t side) { return grouped(row_.costs[side].params.value); });
    add(verbatim("MACs"), [&](std::size_t side) { return grouped(row_.costs[side].macs.value); });
    if (row_.what.empty())
      add(verbatim("FLOPs"),
          [&](std::size_t side) { return grouped(row_.costs[side].flops.value); });
  }

 private:
  template <class Text>
  void add(const Message& label, const Text& text) {
    if (text(0) != text(1)) row_.what.push_back(change_words(label, text(0), text(1)));
  }

  [[nodiscard]] const Node& lead(std::size_t side) const {
    return sides_[side].graph.nodes[row_.lead[side]];
  }
  [[nodiscard]] TensorType type_of(std::size_t side, TensorId id) const {
    return id ? sides_[side].graph.tensors[id].type : TensorType();
  }
  [[nodiscard]] TensorType result(std::size_t side) const {
    return type_of(side, row_.result[side]);
  }

  void describe_operators() {
    add({}, [&](std::size_t side) {
      std::vector<std::string> names;
      for (const LayerId id : match_[side])
        names.push_back(bare_operator(sides_[side].graph.nodes[sides_[side].layers[id].main].op));
      return replace_all(join_some(std::move(names), 5), ", ", " + ");
    });
  }

  void describe_sizes() {
    const std::size_t before = row_.what.size();
    const Both<TensorType> weights{type_of(0, leads_[0]->weight), type_of(1, leads_[1]->weight)};
    if (lead(0).kind() == Kind::convolution && weights[0].rank() > 2 && weights[1].rank() > 2) {
      add(say("kernel"), [&](std::size_t side) {
        return shape_text({weights[side].shape->begin() + 2, weights[side].shape->end()}, "×");
      });
      const Both<std::vector<double>> extents{lead(0).operation.geometry.extent,
                                              lead(1).operation.geometry.extent};
      if (row_.what.size() == before)
        add(say("window"), [&](std::size_t side) { return sizes_text(extents[side]); });
      add(say("channels"), [&](std::size_t side) {
        return shape_text({weights[side].shape->begin(), weights[side].shape->begin() + 2}, "×");
      });
    } else if (leads_[0]->weight && leads_[1]->weight && match_[0].size() == match_[1].size() &&
               (across_formats_ ? weights[0].elements() != weights[1].elements() &&
                                      lead(0).kind() != Kind::recurrent
                                : weights[0].shape != weights[1].shape)) {
      add(say("weights"), [&](std::size_t side) { return weights[side].text("×"); });
    }
    if (lead(0).operation.geometry.extent.empty() || lead(1).operation.geometry.extent.empty())
      return;
    if (lead(0).kind() == Kind::pool)
      add(say("window"),
          [&](std::size_t side) { return sizes_text(lead(side).operation.geometry.extent); });
    add(say("stride"),
        [&](std::size_t side) { return sizes_text(lead(side).operation.geometry.stride); });
  }

  void describe_attributes() {
    for (const Attribute& attribute : lead(0).attributes) {
      const auto other = std::ranges::find(lead(1).attributes, attribute.name, &Attribute::name);
      if (other != lead(1).attributes.end())
        add(verbatim(attribute.name),
            [&](std::size_t side) { return side == 0 ? attribute.text : other->text; });
    }
  }

  /// Transpositions, casts and quantization cost time, though little or no arithmetic.
  void describe_helpers() {
    std::map<std::string, int> more;
    for (const std::size_t side : {0U, 1U}) {
      const Graph& graph = sides_[side].graph;
      for (const NodeId id : row_.nodes[side]) {
        const Node& node = graph.nodes[id];
        if (id != row_.lead[side] && !node.outputs.empty() && graph.tensors[node.outputs[0]].varies)
          more[bare_operator(node.op)] += side == 0 ? -1 : 1;
      }
    }
    for (const auto& [op, count] : more) {
      if (count != 0) row_.what.push_back(verbatim(std::format("{} {:+}", op, count)));
    }
  }

  const std::array<Side, 2>& sides_;
  const Match& match_;
  const Both<const Layer*>& leads_;
  bool across_formats_;
  Row& row_;
};

/// Fills one side of a row, and returns the layer that does most of that side's work.
const Layer* fill(Row& row, std::size_t side, const Side& own, const std::vector<LayerId>& layers) {
  for (const LayerId id : layers) row.nodes[side].append_range(own.layers[id].nodes);
  std::ranges::sort(row.nodes[side]);
  for (const NodeId id : row.nodes[side]) row.costs[side] += own.counts.nodes[id];
  if (layers.empty()) return nullptr;
  const Layer& lead = own.layers[std::ranges::max(layers, {}, [&](LayerId id) {
    const Layer& each = own.layers[id];
    return std::tuple(each.heavy, each.macs, own.counts.nodes[each.main].flops.value);
  })];
  row.lead[side] = lead.main;
  row.result[side] = own.layers[layers.back()].result;
  const TensorId typical = lead.weight ? lead.weight : row.result[side];
  row.precision[side] = typical ? own.graph.tensors[typical].type.dtype : DType::unknown;
  return &lead;
}

}  // namespace

std::vector<Row> compare_graphs(const Graph& a, const Counts& a_counts, const Graph& b,
                                const Counts& b_counts, bool across_formats) {
  const bool as_traced = a.unlinked || b.unlinked;
  const std::array<Side, 2> sides{{{a, a_counts, as_traced}, {b, b_counts, as_traced}}};
  std::vector<Row> rows;
  for (const Match& match : match_layers(sides, across_formats)) {
    Row& row = rows.emplace_back();
    const Both<const Layer*> leads{fill(row, 0, sides[0], match[0]),
                                   fill(row, 1, sides[1], match[1])};
    if (leads[0] == nullptr || leads[1] == nullptr) {
      row.change = leads[0] == nullptr ? Change::added : Change::removed;
      continue;
    }
    Describer(sides, match, leads, across_formats, row).describe();
    if (!row.what.empty()) row.change = Change::changed;
  }

  Row unused{.change = Change::changed};
  for (const std::size_t side : {0U, 1U}) {
    for (const TensorId id : sides[side].counts.unused_weights)
      unused.costs[side].params += sides[side].graph.tensors[id].type.elements();
  }
  unused.what = {change_words(say("params"), grouped(unused.costs[0].params.value),
                              grouped(unused.costs[1].params.value))};
  if (!as_traced && unused.costs[0].params.value != unused.costs[1].params.value)
    rows.push_back(std::move(unused));
  return rows;
}

void set_layouts(std::vector<Row>& rows, const Both<const Graph*>& graphs, Both<bool> converted) {
  // Only PyTorch's graphs say which layout they have.
  if (graphs[0]->framework != Framework::pytorch || graphs[1]->framework != Framework::pytorch)
    return;
  for (Row& row : rows) {
    if (!row.lead[0] || !row.lead[1]) continue;
    Both<bool> last{};
    for (const std::size_t side : {0U, 1U}) {
      const Node& node = graphs[side]->nodes[row.lead[side]];
      last[side] = node.kind() == Kind::convolution &&
                   (converted[side] || node.operation.hints.channels_last);
    }
    if (last[0] == last[1] ||
        graphs[0]->nodes[row.lead[0]].kind() != graphs[1]->nodes[row.lead[1]].kind())
      continue;
    row.other_layout = true;
    row.change = Change::changed;
    row.what.push_back(last[1] ? say("channels first → channels last")
                               : say("channels last → channels first"));
  }
}

void convert_rows(std::vector<Row>& rows, Both<DType> casts) {
  for (Row& row : rows) {
    const auto text = [&] {
      return change_words({}, short_name(row.precision[0]), short_name(row.precision[1]));
    };
    const Both<DType> before = row.precision;
    const Message text_before = text();
    for (auto [type, cast] : std::views::zip(row.precision, casts)) {
      if (cast != DType::unknown && is_float(type) && type != DType::float64) type = cast;
    }
    if (row.precision == before || !row.lead[0] || !row.lead[1]) continue;
    std::erase(row.what, text_before);
    if (row.precision[0] != row.precision[1]) row.what.push_back(text());
    row.change = row.what.empty() ? Change::same : Change::changed;
  }
}

}  // namespace layerheat::compare
