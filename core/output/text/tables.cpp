#include "core/output/text/tables.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/insight/findings/timing_tables.h"
#include "core/insight/fit/fit.h"
#include "core/insight/metrics/metric.h"
#include "core/model/costs/rules.h"
#include "core/output/text/cost_columns.h"
#include "core/output/text/sum_tables.h"

namespace layerheat {
namespace {

Cell source_of(const Analysis& analysis) { return name_of(analysis.profile()->recording.source); }

void add_source_column(Table& table, const Analysis& analysis) {
  if (analysis.profile())
    table.add("timing_source", "", Unit::text, [&](std::size_t) { return source_of(analysis); });
}

Cell listed(const std::vector<double>& sizes) { return sizes.empty() ? Cell() : sizes; }

/// People choose a GPU by these. The counts, which are the same in each row, make way for them.
void add_predicted_columns(Table& table, std::span<const Analysis> analyses) {
  const bool one_model = std::ranges::all_of(
      analyses, [&](const Analysis& each) { return each.path == analyses[0].path; });
  for (Column& each : table.columns) {
    const bool kept =
        each.key == "file" ? !one_model : each.key == "latency_us" || each.key == "timing_source";
    if (!kept) each.title.clear();
  }
  table.columns.insert(table.columns.begin() + 1,
                       Column{"", "GPU", Unit::text, [analyses](std::size_t row) {
                                return analyses[row].gpu ? Cell(analyses[row].gpu->name) : Cell();
                              }});
  const auto column = [&](const char* key, const char* title, Unit unit, auto cell) {
    table.add(key, title, unit, [analyses, cell, unit](std::size_t row) {
      const Analysis& each = analyses[row];
      if (!each.is_predicted() || !each.gpu) return Cell();
      const Cell own = std::invoke(cell, each);
      if (unit == Unit::time) return time_cell(*each.profile(), own);
      return unit == Unit::count ? rate_cell(*each.profile(), own) : own;
    });
  };
  column("latency_p5_us", "p5", Unit::time,
         [](const Analysis& each) { return each.profile()->latency.p5; });
  column("latency_p95_us", "p95", Unit::time,
         [](const Analysis& each) { return each.profile()->latency.p95; });
  column("nodes_us", "GPU alone", Unit::time,
         [](const Analysis& each) { return each.profile()->nodes_us; });
  column("lower_bound", "", Unit::text,
         [](const Analysis& each) { return each.profile()->recording.forecast.partial; });
  column("", "Samples/s", Unit::count, [](const Analysis& each) {
    return each.decoding ? std::nullopt : each.samples_per_second();
  });
  column("time_to_first_token_us", "First token", Unit::time, &Analysis::time_to_first_token_us);
  column("decoding_tokens_per_second", "Tokens/s", Unit::count,
         &Analysis::decoding_tokens_per_second);
  column("", "Memory", Unit::bytes, [](const Analysis& each) { return each.memory().total(); });
  column("fits", "Fits", Unit::text, [](const Analysis& each) {
    const std::optional<bool> fits = Fit(each).fits;
    return fits ? Cell(*fits) : Cell::Unknown{};
  });
  table.columns.back().spell_out_no();
  column("longest_context", "Longest context", Unit::plain, [](const Analysis& each) {
    const Fit fit(each);
    Cell longest = fit.longest;
    longest.upper_bound = !fit.longest_is_exact;
    return longest;
  });
}

/// One row of totals per analysis.
Table model_table(std::span<const Analysis> analyses) {
  Table table{.rows = analyses.size()};
  const auto column = [&](const char* key, std::string title, Unit unit, auto cell) {
    table.columns.push_back(
        {key, std::move(title), unit,
         [analyses, cell](std::size_t row) -> Cell { return cell(analyses[row]); }});
  };
  const auto total = [&](const char* key, const char* title, Unit unit, Sum Costs::* member) {
    column(key, title, unit, [member](const Analysis& each) { return each.counts.total.*member; });
  };
  column("file", "File", Unit::text, [](const Analysis& each) { return with_tilde(each.path); });
  column("format", "", Unit::text, [](const Analysis& each) { return each.format; });
  column("input_shapes", "Input", Unit::text, [](const Analysis& each) {
    Cell::Shapes shapes;
    for (const ModelInput& input : each.graph.inputs) shapes.push_back(input.type.shape);
    return shapes;
  });
  total("params", "Params", Unit::count, &Costs::params);
  column("buffers", "", Unit::count, [](const Analysis& each) { return each.counts.buffers; });
  total("param_bytes", "", Unit::bytes, &Costs::param_bytes);
  total("macs", "MACs", Unit::count, &Costs::macs);
  total("flops", "FLOPs", Unit::count, &Costs::flops);
  total("activations", "Activations", Unit::count, &Costs::activations);
  total("activation_bytes", "", Unit::bytes, &Costs::activation_bytes);
  column("peak_activation_bytes", "Peak activations", Unit::bytes,
         [](const Analysis& each) { return each.counts.peak_activation_bytes; });
  column("status", "", Unit::text,
         [](const Analysis& each) { return status_of(each.counts.exact()); });
  // A saved analysis may hold what the other files lack.
  const auto where = [&](auto member, const char* key, const std::string& title, Unit unit,
                         auto cell) {
    if (std::ranges::any_of(analyses, [&](const Analysis& each) {
          return static_cast<bool>(std::invoke(member, each));
        }))
      column(key, title, unit, [member, cell](const Analysis& each) {
        return std::invoke(member, each) ? Cell(cell(each)) : Cell();
      });
  };
  std::string name;
  for (const Analysis& each : analyses)
    name = each.convention ? name_of(each.convention->convention) : name;
  where(&Analysis::convention, "convention_flops", name + " FLOPs", Unit::count,
        [](const Analysis& each) { return each.convention->flops; });
  where(&Analysis::convention, "convention_params", name + " params", Unit::count,
        [](const Analysis& each) { return each.convention->params; });
  where(&Analysis::values, "nonzero_macs", "Nonzero MACs", Unit::count,
        [](const Analysis& each) { return each.values->total_nonzero_macs; });
  where(&Analysis::profile, "latency_us", "Latency", Unit::time,
        [](const Analysis& each) { return latency_cell(*each.profile()); });
  where(&Analysis::profile, "samples_per_second", "", Unit::plain,
        std::mem_fn(&Analysis::samples_per_second));
  where(&Analysis::profile, "frames_per_second", "Frames/s", Unit::count,
        std::mem_fn(&Analysis::frames_per_second));
  where(&Analysis::profile, "device", "Device", Unit::text,
        [](const Analysis& each) { return each.profile()->environment().device_text(); });
  where(&Analysis::profile, "peak_memory_bytes", "", Unit::bytes,
        [](const Analysis& each) { return each.profile()->recording.peak_memory_bytes; });
  where(&Analysis::profile, "timing_source", "Times", Unit::text, source_of);
  const auto of_decoders = [&](const char* key, const char* title, Unit unit,
                               Sum DecoderTotals::* member) {
    where(&Analysis::decoding, key, title, unit,
          [member](const Analysis& each) { return each.decoder_totals().*member; });
  };
  of_decoders("active_params", "Active params", Unit::count, &DecoderTotals::active_params);
  of_decoders("kv_cache_bytes", "Cache", Unit::bytes, &DecoderTotals::kv_cache_bytes);
  of_decoders("bytes_read_per_token", "", Unit::bytes, &DecoderTotals::bytes_read_per_token);
  if (std::ranges::any_of(analyses, &Analysis::is_predicted))
    add_predicted_columns(table, analyses);
  return table;
}

bool is_minor(const Analysis& analysis, NodeId id) {
  constexpr double notable = 0.02;  // On a GPU even a scalar takes a kernel.
  if (const Timings* profile = analysis.profile();
      profile != nullptr &&
      profile->nodes[id].latency.value_or(Spread{}).median > notable * profile->nodes_us)
    return false;
  const Kind kind = analysis.graph.nodes[id].kind();
  return kind == Kind::shape || kind == Kind::constant;
}

}  // namespace

namespace {

/// They come last, so that the released columns keep their places.
void add_last_timing_columns(Table& table, const Analysis& analysis) {
  table.add<NodeId>("arithmetic", "", Unit::text, [&](NodeId id) {
    const auto& found = analysis.profile()->nodes[id].arithmetic;
    return found ? Cell(name_of(*found)) : Cell();
  });
  const auto& timings = analysis.profile()->nodes;
  table.add<NodeId>("fused_as", "", Unit::text, [&](NodeId id) {
    return timings[id].fused_as.empty() ? Cell() : Cell(timings[id].fused_as);
  });
  table.add<NodeId>("bytes_moved", "", Unit::bytes, [&](NodeId id) {
    return timings[id].work.bytes.transform(
        [](double bytes) { return std::int64_t{std::llround(bytes)}; });
  });
  if (analysis.is_predicted())
    table.add<NodeId>("working", "", Unit::text, [&](NodeId id) {
      const TimedNodes* timed = analysis.profile()->timed(id);
      if (timed == nullptr || timed->terms.empty()) return Cell();
      return Cell(
          joined({std::from_range, timed->terms | std::views::transform(&Term::words)}, "; ")
              .text());
    });
}

}  // namespace

Table node_table(const Analysis& analysis) {
  const Graph& graph = analysis.graph;
  const Counts& counts = analysis.counts;
  Table table{.rows = graph.nodes.size()};
  table.minor = [&](std::size_t row) { return is_minor(analysis, NodeId(row)); };
  table.depth = [&](std::size_t row) {
    const std::string& path = graph.groups[graph.nodes[NodeId(row)].group].path;
    return path.empty() ? 0 : std::ranges::count(path, '.') + 1;
  };
  table.add<NodeId>("id", "", Unit::plain, [](NodeId id) { return std::int64_t{id.value}; });
  table.add<NodeId>("name", "Node", Unit::text, [&](NodeId id) { return graph.nodes[id].name; });
  table.add<NodeId>("op", "Operator", Unit::text, [&](NodeId id) { return graph.nodes[id].op; });
  table.columns.back().shown = [&](std::size_t row) {
    return operator_of(graph, analysis.profile(), NodeId(row));
  };
  table.add<NodeId>("kind", "", Unit::text,
                    [&](NodeId id) { return name_of(graph.nodes[id].kind()); });
  table.add<NodeId>("module", "", Unit::text,
                    [&](NodeId id) { return graph.groups[graph.nodes[id].group].path; });
  table.add<NodeId>("output_shapes", "Output", Unit::text, [&](NodeId id) {
    Cell::Shapes shapes;
    for (const TensorId output : graph.nodes[id].outputs)
      shapes.push_back(graph.tensors[output].type.shape);
    return shapes;
  });
  CostColumns costs(
      table, analysis, [&](std::size_t row) -> const Costs& { return counts.nodes[NodeId(row)]; },
      [&](std::size_t row) { return latency_of(analysis, NodeId(row)); });
  costs.add_main();
  table.columns.back().cell = [&](std::size_t row) {
    return analysis.profile() ? measure(analysis, Metric::latency, NodeId(row)) : Cell();
  };
  table.add<NodeId>("fused_into", "", Unit::plain, [&](NodeId id) {
    const NodeId into = analysis.profile() ? analysis.profile()->nodes[id].fused_into : NodeId();
    return into ? Cell(std::int64_t{into.value}) : Cell();
  });
  costs.add_details();

  const auto running = std::make_shared<IdVector<NodeId, Sum>>();
  for (Sum total; const Costs& each : counts.nodes) running->add(total += each.flops);
  table.add<NodeId>("flops_cumulative_share", "", Unit::share, [&, running](NodeId id) {
    return share_of((*running)[id], counts.total.flops);
  });
  table.add<NodeId>("live_bytes", "", Unit::bytes, [&](NodeId id) {
    return counts.live_bytes[id].exact ? Cell(counts.live_bytes[id]) : Cell::Unknown{};
  });
  table.add<NodeId>("receptive_field", "", Unit::text,
                    [&](NodeId id) { return listed(counts.fields[id].size); });
  table.add<NodeId>("stride", "", Unit::text,
                    [&](NodeId id) { return listed(counts.fields[id].stride); });
  table.add<NodeId>("calls", "", Unit::plain, [&](NodeId id) { return graph.nodes[id].calls; });
  table.add<NodeId>("formula", "", Unit::text, [&](NodeId id) {
    return joined(rules::formula(graph.nodes[id].operation), "; ").text();
  });
  if (analysis.profile()) add_timing_columns(table, analysis);
  if (analysis.values)
    table.add<NodeId>("nonzero_macs", "Nonzero MACs", Unit::count,
                      [&](NodeId id) { return analysis.values->nonzero_macs[id]; });
  if (analysis.convention) {
    table.add<NodeId>("convention_flops", name_of(analysis.convention->convention), Unit::count,
                      [&](NodeId id) { return analysis.convention->node_flops[id]; });
  }
  if (analysis.profile()) add_last_timing_columns(table, analysis);
  add_source_column(table, analysis);
  if (graph.unlinked || counts.trains) {
    const bool mixed =
        std::ranges::any_of(graph.nodes, [](const Node& node) { return node.pass() != "forward"; });
    table.add<NodeId>("pass", mixed ? "Pass" : "", Unit::text,
                      [&](NodeId id) { return graph.nodes[id].pass(); });
  }
  if (counts.trains) {
    table.add<NodeId>("backward_of", "", Unit::plain, [&](NodeId id) {
      const NodeId forward = graph.nodes[id].forward;
      return forward ? Cell(std::int64_t{forward.value}) : Cell();
    });
    table.add<NodeId>("saved_bytes", "", Unit::bytes,
                      [&](NodeId id) { return counts.nodes[id].saved_bytes; });
  }
  if (std::ranges::any_of(graph.nodes, [](const Node& node) { return !node.source.empty(); }))
    table.add<NodeId>("source", "", Unit::text, [&](NodeId id) {
      return graph.nodes[id].source.empty() ? Cell() : Cell(graph.nodes[id].source);
    });
  return table;
}

Table tensor_table(const Analysis& analysis) {
  const Graph& graph = analysis.graph;
  const auto& tensors = graph.tensors;
  Table table{.rows = tensors.size()};
  table.minor = [&](std::size_t row) {
    const Tensor& tensor = tensors[TensorId(row)];
    return tensor.role == Role::constant ||
           (tensor.producer && graph.nodes[tensor.producer].kind() == Kind::shape);
  };
  table.add<TensorId>("id", "", Unit::plain, [](TensorId id) { return std::int64_t{id.value}; });
  table.add<TensorId>("name", "Tensor", Unit::text, [&](TensorId id) { return tensors[id].name; });
  table.add<TensorId>("role", "Role", Unit::text,
                      [&](TensorId id) { return name_of(tensors[id].role); });
  table.add<TensorId>("producer", "", Unit::plain, [&](TensorId id) {
    return tensors[id].producer ? Cell(std::int64_t{tensors[id].producer.value}) : Cell();
  });
  table.add<TensorId>("shape", "Shape", Unit::text,
                      [&](TensorId id) { return Cell::Shapes{tensors[id].type.shape}; });
  table.add<TensorId>("dtype", "Type", Unit::text,
                      [&](TensorId id) { return tensors[id].type.dtype_text(); });
  table.add<TensorId>("bits", "", Unit::plain, [&](TensorId id) -> Cell {
    const TensorType& type = tensors[id].type;
    if (type.packed.form == Packing::none) return bits_of(type.dtype);
    if (!type.bytes().known() || type.elements().value() <= 0) return Cell::Unknown{};
    return 8.0 * static_cast<double>(type.bytes().value()) /
           static_cast<double>(type.elements().value());
  });
  table.add<TensorId>("elements", "Elements", Unit::count,
                      [&](TensorId id) { return tensors[id].type.elements(); });
  table.add<TensorId>("bytes", "Bytes", Unit::bytes, [&](TensorId id) {
    const TensorType& type = tensors[id].type;
    return type.packed.exact ? Cell(type.bytes()) : Cell(Sum{type.bytes().or_zero(), false});
  });
  table.add<TensorId>("unused", "Unused", Unit::text, [&](TensorId id) {
    return std::ranges::binary_search(analysis.counts.unused_weights, id);
  });
  if (analysis.decoding)
    table.add<TensorId>("packing", "", Unit::text, [&](TensorId id) {
      const Packing form = tensors[id].type.packed.form;
      return form == Packing::none ? Cell() : Cell(name_of(form));
    });
  if (!analysis.values) return table;
  const auto statistic = [&](const char* key, const char* title, Unit unit, bool of_finite,
                             auto member) {
    table.add<TensorId>(key, title, unit,
                        [&stats = analysis.values->tensors, of_finite, member](TensorId id) {
                          const auto found = stats.find(id);
                          if (found == stats.end()) return Cell(Cell::Unknown{});
                          return (of_finite ? found->second.finite : found->second.elements) == 0
                                     ? Cell()
                                     : Cell(std::invoke(member, found->second));
                        });
  };
  statistic("mean", "Mean", Unit::plain, true, &ValueStats::mean);
  statistic("std", "Std", Unit::plain, true, &ValueStats::deviation);
  statistic("min", "Min", Unit::plain, true, &ValueStats::min);
  statistic("max", "Max", Unit::plain, true, &ValueStats::max);
  statistic("sparsity", "Zeros", Unit::share, false, &ValueStats::sparsity);
  statistic("nan_count", "NaNs", Unit::plain, false, &ValueStats::nans);
  return table;
}

Table table_by(By by, std::span<const Analysis> analyses, bool for_people) {
  if (by == By::model) return model_table(analyses);
  const auto modules = [for_people](const Analysis& analysis) {
    return module_table(analysis, for_people);
  };
  const std::array<std::function<Table(const Analysis&)>, 9> makers{
      node_table, modules,     op_table,    tensor_table, nullptr,
      time_table, batch_table, block_table, type_table};
  const auto parts = std::make_shared<std::vector<Table>>();
  const auto places = std::make_shared<std::vector<std::pair<std::size_t, std::size_t>>>();
  for (const Analysis& analysis : analyses) {
    Table& part = parts->emplace_back(makers.at(static_cast<std::size_t>(by))(analysis));
    if (by != By::node && by != By::tensor) add_source_column(part, analysis);
    if (analyses.size() == 1) return part;
    for (std::size_t row = 0; row < part.rows; ++row) places->emplace_back(parts->size() - 1, row);
  }
  Table table{.rows = places->size()};
  table.minor = [=](std::size_t row) {
    const Table& part = (*parts)[(*places)[row].first];
    return part.minor && part.minor((*places)[row].second);
  };
  if (parts->front().depth)
    table.depth = [=](std::size_t row) {
      return (*parts)[(*places)[row].first].depth((*places)[row].second);
    };
  table.add<std::size_t>("file", "File", Unit::text, [=](std::size_t row) {
    return with_tilde(analyses[(*places)[row].first].path);
  });
  if (by != By::batch && std::ranges::all_of(analyses, [](const Analysis& each) {
        return each.is_predicted() && each.gpu;
      }))
    table.add<std::size_t>("", "GPU", Unit::text, [=](std::size_t row) {
      return analyses[(*places)[row].first].gpu->name;
    });
  // A column that only people see goes by its title.
  const auto find_like = [](const Table& in, const Column& like) -> const Column* {
    const auto found = std::ranges::find_if(in.columns, [&](const Column& each) {
      return each.key == like.key && (!like.key.empty() || each.title == like.title);
    });
    return found == in.columns.end() ? nullptr : &*found;
  };
  for (const Table& part : *parts) {
    for (const Column& column : part.columns) {
      if (find_like(table, column) != nullptr) continue;
      const auto of_all = [=, &column](std::function<Cell(std::size_t)> Column::* which) {
        return [=, &column](std::size_t row) {
          const Column* own = find_like((*parts)[(*places)[row].first], column);
          return own != nullptr ? (own->*which)((*places)[row].second) : Cell();
        };
      };
      table.add(column.key, column.title, column.unit, of_all(&Column::cell));
      if (column.shown) table.columns.back().shown = of_all(&Column::shown);
    }
  }
  return table;
}

Result<> check_sort(By by, const RowChoice& choice) {
  if (choice.sort.empty()) return {};
  Analysis full{.decoding = Decoding(),
                .convention = ConventionCounts(),
                .values = ValueFindings(),
                .timings = {Timings()}};
  full.graph.groups.add({});
  full.graph.nodes.add(
      {.group = root_group, .attributes = {{pass_attribute, "backward"}}, .source = "any"});
  full.counts = count(full.graph);
  full.timings[0].nodes.resize(1);
  full.timings[0].groups.resize(1);
  full.graph.unlinked = true;
  return check_sort(table_by(by, {&full, 1}), choice);
}

}  // namespace layerheat
