#include "core/insight/findings/timing_tables.h"

#include <algorithm>
#include <memory>

#include <cmath>
#include "core/insight/metrics/metric.h"
#include "core/model/inputs/resize.h"

namespace layerheat {

void add_timing_columns(Table& table, const Analysis& analysis) {
  const Timings& profile = *analysis.profile();
  const auto spread = [&](const char* key, double Spread::* member) {
    table.add<NodeId>(key, "", Unit::time, [&profile, member](NodeId id) {
      // A prediction's interval is of the whole model.
      const auto& latency = profile.nodes[id].latency;
      return latency && !profile.recording.predicted() ? Cell((*latency).*member) : Cell();
    });
  };
  const auto seen = [&](const char* key, Unit unit, auto member, const Cell& otherwise) {
    table.add<NodeId>(key, "", unit, [&profile, member, otherwise](NodeId id) {
      return profile.nodes[id].latency ? Cell(profile.timed(id)->*member) : otherwise;
    });
  };
  const auto rate = [&](const char* key, Unit unit, std::optional<double> Work::* amount) {
    table.add<NodeId>(key, "", unit, [&profile, amount](NodeId id) {
      return profile.nodes[id].per_second(amount);
    });
  };
  const auto roofline = [&](const char* key, const char* title, Unit unit, auto cell) {
    table.add<NodeId>(key, title, unit, [&profile, cell](NodeId id) {
      const auto& found = profile.nodes[id].roofline;
      return found ? Cell(std::invoke(cell, *found)) : Cell();
    });
  };
  spread("latency_p5_us", &Spread::p5);
  spread("latency_p95_us", &Spread::p95);
  seen("kernels", Unit::text, &TimedNodes::kernels, std::vector<std::string>());
  seen("profiled_calls", Unit::plain, &TimedNodes::calls, {});
  seen("fell_back", Unit::text, &TimedNodes::fell_back, {});
  if (profile.fell_back_us > 0) table.columns.back().title = "On CPU";
  rate("flops_per_second", Unit::flops_rate, &Work::flops);
  rate("bytes_per_second", Unit::bytes_rate, &Work::bytes);
  roofline("bound", "Bound", Unit::text,
           [](const RooflinePoint& each) { return name_of(each.bound); });
  roofline("limit_us", "", Unit::time, &RooflinePoint::limit_us);
  roofline("efficiency", "", Unit::share, &RooflinePoint::efficiency);
  roofline("winnable_us", "", Unit::time, &RooflinePoint::winnable_us);
}

Cell time_cell(const Timings& profile, Cell time) {
  time.lower_bound = profile.recording.forecast.partial;
  return time;
}

Cell rate_cell(const Timings& profile, Cell rate) {
  rate.upper_bound = profile.recording.forecast.partial;
  return rate;
}

Cell latency_cell(const Timings& profile) { return time_cell(profile, profile.latency.median); }

std::vector<Overhead> time_parts(const Timings& profile) {
  std::vector<Overhead> parts{{"nodes", profile.nodes_us - profile.fell_back_us}};
  if (std::ranges::any_of(profile.recording.timed, &TimedNodes::fell_back))
    parts.push_back({"cpu_fallback", profile.fell_back_us});
  parts.insert(parts.end(), profile.overheads.begin(), profile.overheads.end());
  parts.push_back({"unattributed", profile.unattributed_us});
  return parts;
}

std::vector<Overhead> pass_times(const Analysis& analysis) {
  std::vector<Overhead> passes{{"forward"}, {"backward"}, {"optimizer"}};
  for (const NodeId id : analysis.graph.nodes.ids()) {
    const auto pass = std::ranges::find(passes, analysis.graph.nodes[id].pass(), &Overhead::kind);
    if (pass != passes.end())
      pass->latency_us += analysis.profile()->nodes[id].latency.value_or(Spread{}).median;
  }
  if (passes[1].latency_us + passes[2].latency_us == 0) return {};
  if (!analysis.graph.unlinked) passes.pop_back();  // A live module has no optimizer.
  return passes;
}

Message one_sample_words(const TraceOrigin& origin) {
  if (origin.layers_us)
    return origin.engine_us ? say("the engine's own GPU time") : say("the sum of the layers");
  return say("step {}", origin.step.value_or(1));
}

Table time_table(const Analysis& analysis) {
  const auto parts = std::make_shared<const std::vector<Overhead>>(time_parts(*analysis.profile()));
  double whole = 0;
  for (const Overhead& part : *parts) whole += part.latency_us;
  Table table{.rows = parts->size()};
  table.add("kind", "Part of a run", Unit::text,
            [parts](std::size_t row) { return (*parts)[row].kind; });
  table.add("latency_us", "Time", Unit::time,
            [parts](std::size_t row) { return (*parts)[row].latency_us; });
  table.add("latency_share", "Share", Unit::share, [parts, whole](std::size_t row) {
    return whole > 0 ? Cell((*parts)[row].latency_us / whole) : Cell();
  });
  table.add("", " ", Unit::text, [parts, whole](std::size_t row) {
    constexpr double full_width = 30;
    std::string bar;
    for (auto left = whole > 0 ? std::lround(full_width * (*parts)[row].latency_us / whole) : 0;
         left > 0; --left)
      bar += "█";
    return bar;
  });
  table.add("device", "", Unit::text,
            [&](std::size_t) { return analysis.profile()->environment().device_text(); });
  return table;
}

Table batch_table(const Analysis& analysis) {
  const Recording& recording = analysis.profile()->recording;
  const auto points = std::make_shared<std::vector<SweepPoint>>(recording.sweep);
  if (points->empty())
    points->push_back(
        {analysis.batch().value(),
         recording.plain_runs,
         recording.peak_memory_bytes,
         {},
         analysis.batch().value(),
         recording.predicted() ? std::optional(recording.forecast.interval) : std::nullopt});
  Table table{.rows = points->size()};
  const auto figure = [&](const char* key, const char* title, Unit unit, auto cell) {
    table.add(key, title, unit, [&analysis, points, cell, unit](std::size_t row) {
      const SweepPoint& point = (*points)[row];
      const Spread spread = point.spread();
      const double value =
          spread.median > 0 ? cell(spread, static_cast<double>(point.batch) * 1e6 / spread.median)
                            : -1;
      return (unit == Unit::time ? time_cell : rate_cell)(
          *analysis.profile(), value >= 0 ? Cell(value) : Cell::Unknown{});
    });
  };
  const auto size = [points](std::size_t row) { return Count((*points)[row].size); };
  if (recording.predicted() && analysis.gpu)
    table.add("", "GPU", Unit::text, [&](std::size_t) { return analysis.gpu->name; });
  if (!recording.swept.empty()) table.add("", recording.swept, Unit::plain, size);
  table.add("batch", "Batch", Unit::plain,
            [points](std::size_t row) { return Count((*points)[row].batch); });
  figure("latency_us", recording.predicted() ? "Predicted" : "Latency", Unit::time,
         [](const Spread& spread, double) { return spread.median; });
  figure("latency_p5_us", "p5", Unit::time, [](const Spread& spread, double) { return spread.p5; });
  figure("latency_p95_us", "p95", Unit::time,
         [](const Spread& spread, double) { return spread.p95; });
  const bool decodes =
      analysis.decoding && analysis.decoding->tokens == 1 && recording.swept != "prompt";
  figure("samples_per_second", decodes ? "Tokens/s" : "Samples/s", Unit::count,
         [](const Spread&, double rate) { return rate; });
  figure("frames_per_second", analysis.frames_per_sample > 1 ? "Frames/s" : "", Unit::count,
         [&](const Spread&, double rate) { return rate * analysis.frames_per_sample; });
  table.add("peak_memory_bytes", "Peak memory", Unit::bytes, [points](std::size_t row) {
    return Count((*points)[row].peak_memory_bytes.value_or(-1));
  });
  table.add("device", "", Unit::text,
            [&](std::size_t) { return recording.environment.device_text(); });
  table.add("dimension", "", Unit::text,
            [&](std::size_t) { return recording.swept.empty() ? Cell() : Cell(recording.swept); });
  table.add("size", "", Unit::plain, size);
  if (!recording.predicted() || !analysis.gpu) return table;
  table.add("lower_bound", "", Unit::text, [&](std::size_t) { return recording.forecast.partial; });
  table.add("fits", "Fits", Unit::text, [&analysis, points](std::size_t row) -> Cell {
    const std::optional<std::int64_t> bytes = (*points)[row].peak_memory_bytes;
    if (!bytes) return Cell::Unknown{};
    return *bytes <= analysis.gpu->bytes;
  });
  table.columns.back().spell_out_no();
  return table;
}

Table hot_spot_table(const Analysis& analysis, std::size_t most) {
  const Timings& profile = *analysis.profile();
  const auto nodes = std::make_shared<const std::vector<NodeId>>(
      costliest(analysis, Metric::winnable, analysis.graph.all_nodes(), most));
  Table table{.rows = nodes->size()};
  const auto column = [&](const char* key, const char* title, Unit unit, auto cell) {
    table.add(key, title, unit, [nodes, cell](std::size_t row) { return cell((*nodes)[row]); });
  };
  column("id", "", Unit::plain, [](NodeId id) { return std::int64_t{id.value}; });
  column("name", "Most time to win", Unit::text,
         [&](NodeId id) { return analysis.graph.nodes[id].name; });
  column("op", "Operator", Unit::text,
         [&](NodeId id) { return operator_of(analysis.graph, analysis.profile(), id); });
  column("latency_us", "Latency", Unit::time,
         [&](NodeId id) { return profile.nodes[id].latency->median; });
  column("winnable_us", "To win", Unit::time,
         [&](NodeId id) { return profile.nodes[id].roofline->winnable_us; });
  column("bound", "Bound", Unit::text,
         [&](NodeId id) { return name_of(profile.nodes[id].roofline->bound); });
  column("efficiency", "Of the limit", Unit::share,
         [&](NodeId id) { return profile.nodes[id].roofline->efficiency; });
  return table;
}

}  // namespace layerheat
