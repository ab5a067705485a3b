#include <random>

#include "core/insight/budgets/budget.h"
#include "core/insight/differences/findings.h"
#include "core/model/costs/rules.h"
#include "core/model/matching/align.h"
#include "core/output/table/comparison_tables.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

using compare::Change;

/// A node of a made-up network. `tag` says which it is, across edits; the graph's names need not.
struct Part {
  int tag = 0;
  std::string op;
  std::int64_t kernel = 0;
  std::vector<int> sources;  ///< Tags; 0 is the input.
};
using Design = std::vector<Part>;

/// Residual blocks, in which no two convolutions are alike and so no edit can be read in two ways.
Design residual_design(int blocks, std::mt19937& random) {
  Design design;
  const auto add = [&](const char* op, std::vector<int> sources) {
    const int tag = static_cast<int>(design.size()) + 1;
    design.push_back({tag, op, op[0] == 'C' ? tag : 0, std::move(sources)});
    return tag;
  };
  for (int block = 0, x = 0; block < blocks; ++block) {
    const int body = add("Conv", {add("Relu", {add("Conv", {x})})});
    x = add("Tanh", {add("Add", {body, random() % 3 == 0 ? add("Conv", {x}) : x})});
  }
  return design;
}

struct Built {
  Analysis analysis;
  std::vector<int> tags;
};

/// `shuffle` picks among the nodes that could come next.
Built build(Design design, const std::function<std::string(int)>& module,
            std::mt19937* shuffle = nullptr) {
  const TensorType type = floats({1, 2, 8, 8});
  const int last = design.back().tag;
  Net net;
  Built built;
  std::map<int, TensorId> tensors{{0, net.input(*type.shape)}};
  while (!design.empty()) {
    auto next =
        design.begin() +
        (shuffle != nullptr
             ? static_cast<std::ptrdiff_t>((*shuffle)() % std::min<std::size_t>(design.size(), 9))
             : 0);
    if (!std::ranges::all_of(next->sources, [&](int tag) { return tensors.contains(tag); }))
      continue;
    std::vector inputs(std::from_range, next->sources | std::views::transform([&](int tag) {
                                          return tensors.at(tag);
                                        }));
    const std::string name = module(next->tag) + next->op;
    if (next->kernel > 0) inputs.push_back(net.weight({2, 2, 1, next->kernel}));
    tensors[next->tag] =
        next->kernel > 0
            ? net.node(name, rules::convolution(floats({2, 2, 1, next->kernel}), type, false),
                       inputs, type)
            : net.pointwise(name, inputs);
    built.tags.push_back(next->tag);
    design.erase(next);
  }
  built.analysis = net.finish(tensors.at(last));
  return built;
}

/// Edits one node of every other block, and gives what it did to which.
std::map<int, Change> edit(Design& design, std::mt19937& random) {
  std::map<int, Change> edits;
  const auto reroute = [&](int from, int to) {
    for (Part& part : design) std::ranges::replace(part.sources, from, to);
  };
  for (auto at = std::ssize(design) - 8; at > 0;
       at -= 9 + static_cast<std::ptrdiff_t>(random() % 6)) {
    const Part part = design[static_cast<std::size_t>(at)];
    const auto choice = random() % 4;
    if (choice == 0 && part.kernel > 0) {
      design[static_cast<std::size_t>(at)].kernel += 1000;
      edits[part.tag] = Change::changed;
    } else if (choice == 1 && part.sources.size() == 1) {
      design.erase(design.begin() + at);
      reroute(part.tag, part.sources[0]);
      edits[part.tag] = Change::removed;
    } else {
      const int tag = part.tag + 5000;
      reroute(part.tag, tag);
      design.insert(design.begin() + at + 1,
                    {tag, choice == 2 ? "Conv" : "Sigmoid", choice == 2 ? tag : 0, {part.tag}});
      edits[tag] = Change::added;
    }
  }
  return edits;
}

std::string named(int tag) { return std::format("net.m{}/", tag); }
std::string nameless(int /*tag*/) { return ""; }
std::string renamed(int tag) { return std::format("other.x{}/", tag * 7919 % 10007); }

TEST(Matching, ReportsRandomEditsAndNothingElse) {
  for (unsigned seed = 0; seed < 90; ++seed) {
    std::mt19937 random(seed);
    Design design = residual_design(10, random);
    const Built a = build(design, seed % 3 == 1 ? nameless : named);
    const std::map<int, Change> edits = edit(design, random);
    const Built b = build(design, std::array{named, nameless, renamed}.at(seed % 3),
                          seed % 2 == 0 ? &random : nullptr);

    std::map<int, Change> reported;
    compare::Both<std::multiset<NodeId>> listed;
    compare::Both<Costs> sums;
    for (const compare::Row& row : compare::compare_rows(a.analysis, b.analysis)) {
      std::set<int> tags;
      for (const std::size_t side : {0U, 1U}) {
        for (const NodeId id : row.nodes[side]) tags.insert((side == 0 ? a : b).tags[id.index()]);
        listed[side].insert_range(row.nodes[side]);
        sums[side] += row.costs[side];
      }
      EXPECT_EQ(tags.size(), 1) << seed;
      if (row.change != Change::same) reported[*tags.begin()] = row.change;
    }
    EXPECT_EQ(reported, edits) << seed;
    EXPECT_THAT(listed[0], testing::ElementsAreArray(a.analysis.graph.all_nodes()));
    EXPECT_THAT(listed[1], testing::ElementsAreArray(b.analysis.graph.all_nodes()));
    for (const auto member : {&Costs::params, &Costs::macs, &Costs::flops})
      EXPECT_EQ((sums[1].*member).value - (sums[0].*member).value,
                (b.analysis.counts.total.*member).value - (a.analysis.counts.total.*member).value);
  }
}

TEST(Matching, SaysWhatChanged) {
  const Built a = build({{1, "Conv", 3, {0}}, {2, "Relu", 0, {1}}}, nameless);
  const Built b = build({{1, "Conv", 5, {0}}, {2, "Gelu", 0, {1}}}, nameless);
  const auto rows = compare::compare_rows(a.analysis, b.analysis);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_THAT(texts_of(rows[0].what), ElementsAre("kernel 1×3 → 1×5"));
  EXPECT_THAT(texts_of(rows[1].what), ElementsAre("Relu → Gelu"));
}

TEST(Matching, ABandStillFindsEveryPairOfLongSequences) {
  constexpr std::size_t size = 6000;
  const auto pairs = compare::align(size, size + 300, [](std::size_t i, std::size_t j) {
    return j == i + (i < 100 ? 0 : 300) ? 1 : 0;
  });
  EXPECT_EQ(pairs.size(), size);
}

/// Whole runs that take `times` in turn, for 100 runs, with all their time in the first node.
Analysis timed(const Samples& times, const char* device = "Chip", int kernel = 3) {
  Analysis analysis = build({{1, "Conv", kernel, {0}}, {2, "Relu", 0, {1}}}, named).analysis;
  Samples runs;
  for (std::size_t run = 0; run < 100; ++run) runs.push_back(times[run / 5 % times.size()]);
  analysis.timings = {summarize(analysis.graph, analysis.counts,
                                {.environment = {"cpu", device},
                                 .plain_runs = runs,
                                 .profiled_runs = runs,
                                 .timed = {{{NodeId(0)}, runs, 1}},
                                 .overheads = {{TimeKind::layout, {times[0] / 10}}}})};
  return analysis;
}

compare::Comparison compared(const Analysis& a, const Analysis& b) {
  return compare::make_comparison(a, b, compare::compare_rows(a, b), true);
}

TEST(Latency, AVerdictNeedsAClearIntervalAndTwoPercent) {
  using compare::Verdict;
  const auto verdict = [](const Samples& a, const Samples& b) {
    return compared(timed(a), timed(b)).latency->verdict;
  };
  EXPECT_EQ(verdict({100, 101}, {110, 110}), Verdict::slower);
  EXPECT_EQ(verdict({100, 101}, {90, 90}), Verdict::faster);
  EXPECT_EQ(verdict({100}, {101.9}), Verdict::within_noise);
  EXPECT_EQ(verdict({100}, {80, 130}), Verdict::within_noise);
  EXPECT_EQ(verdict({100, 200}, {105, 210}),
            Verdict::slower);  // Taking turns cancels what both meet.
}

/// Steady runs leave each side 5%: the margin is the root of 5² + 5.35², or of 5² + 5.4².
TEST(Latency, ProfilesFromDifferentTimesMustDifferByMoreThanTheyMayDrift) {
  using compare::Verdict;
  const auto verdict = [](const Samples& first, const Samples& second) {
    const Analysis a = timed(first);
    const Analysis b = timed(second, "Chip", 5);
    return compare::make_comparison(a, b, compare::compare_rows(a, b), false).latency->verdict;
  };
  EXPECT_EQ(verdict({100}, {107}), Verdict::within_noise);
  EXPECT_EQ(verdict({100}, {108}), Verdict::slower);
  EXPECT_EQ(verdict({100, 100, 100, 100, 100, 100, 100, 100, 100, 160}, {125}),
            Verdict::within_noise);
}

TEST(Latency, OneModelTimedTwiceInOneWayDiffersByNoiseAlone) {
  const Analysis a = timed({100});
  Analysis b = timed({190});
  const auto unpaired = [&] {
    return compare::make_comparison(a, b, compare::compare_rows(a, b), false);
  };
  EXPECT_EQ(unpaired().latency->verdict, compare::Verdict::within_noise);
  EXPECT_EQ(unpaired().latency->delta.value, 90);
  EXPECT_THAT(texts_of(unpaired().caveats()), ElementsAre(HasSubstr("treated as machine noise")));
  std::get<Measured>(b.timings[0].recording.source).settings.deterministic = true;
  EXPECT_EQ(unpaired().latency->verdict, compare::Verdict::slower);
}

TEST(Outputs, SwappingTheSidesTurnsTheShapesInAProblem) {
  compare::Comparison comparison = compared(timed({100}), timed({100}));
  comparison.outputs = {
      .outputs = {{.names = {"y", "y"}, .problem = say("output {} → {}", "2", "3")}}};
  comparison.outputs->rows.resize(comparison.rows.size());
  EXPECT_EQ(swapped(comparison).outputs->outputs.at(0).problem.text(), "output 3 → 2");
}

/// Of 1 to 10, Winsorizing two at each end leaves squares of 42.5; six are kept, and t is 4.032.
TEST(Latency, TheIntervalIsTukeyAndMcLaughlins) {
  EXPECT_NEAR(compare::median_of({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}).margin.value(),
              4.032 * std::sqrt(42.5 / 30), 1e-9);
  EXPECT_FALSE(compare::median_of({1, 2, 3, 4}).margin);
}

/// The turns differ by 10, 10, 13, 112 and 10; the medians are 100 and 212.
TEST(Latency, TurnsAreComparedWithEachOtherAndOtherRunsByTheirMedians) {
  const Samples a{100, 100, 200, 100, 202};
  const Samples b{110, 110, 213, 212, 212};
  EXPECT_DOUBLE_EQ(compare::difference_of(a, b, true).value, (10 + 10 + 13) / 3.0);
  EXPECT_DOUBLE_EQ(compare::difference_of(a, b, false).value, 212 - 100);
}

TEST(Latency, RowsAndOverheadsAddUpAndAnotherDeviceIsFlagged) {
  const compare::Comparison comparison = compared(timed({100}), timed({150}, "Other"));
  std::map<std::string, double> steps;
  for (const compare::WaterfallStep& step : waterfall(comparison, 3))
    steps[step.name] = step.delta_us;
  EXPECT_EQ(steps, (std::map<std::string, double>{{"net.m1", 50}, {"layout", 5}}));
  const auto [low, high] = noise_band(comparison);
  EXPECT_TRUE(low <= 50 && high >= 55);
  EXPECT_THAT(texts_of(comparison.caveats()), ElementsAre(HasSubstr("different devices")));
}

TEST(Latency, EachCauseFollowsFromItsEvidence) {
  using compare::Cause;
  Analysis a = timed({100});
  const auto cause = [&](Analysis b, std::vector<TimedNodes> nodes, std::size_t row = 0) {
    Recording recording = a.timings[0].recording;
    recording.timed = std::move(nodes);
    recording.source = b.timings.empty() ? Measured() : b.timings[0].recording.source;
    b.timings = {summarize(b.graph, b.counts, recording)};
    return compared(a, b).latency->rows.at(row).cause;
  };
  const TimedNodes slower{{NodeId(0)}, {200}, 1};
  EXPECT_EQ(cause(a, {slower}), Cause::unexplained);
  EXPECT_EQ(cause(a, {{{NodeId(0)}, {200}, 1, {"winograd"}}}), Cause::another_kernel);
  EXPECT_EQ(cause(a, {{{NodeId(0)}, {200}, 1, {}, true}}), Cause::cpu_fallback);
  EXPECT_EQ(cause(build({{1, "Conv", 9, {0}}, {2, "Relu", 0, {1}}}, named).analysis, {slower}),
            Cause::more_work);
  Analysis half = a;
  std::get<Measured>(half.timings[0].recording.source).settings.precision = Precision::fp16;
  EXPECT_EQ(cause(half, {slower}), Cause::another_precision);
  a.timings[0].recording.timed[0].members.emplace_back(1);
  a.timings = {summarize(a.graph, a.counts, a.timings[0].recording)};
  EXPECT_EQ(cause(a, {{{NodeId(0)}, {100}, 1}, {{NodeId(1)}, {50}, 1}}, 1), Cause::lost_fusion);
}

TEST(Budget, TimingsAreDecidedByTheirIntervalAndDevice) {
  using compare::Outcome;
  const auto outcome = [](const char* text, const Analysis& model, const Analysis& baseline = {}) {
    return compare::judge(compare::parse_budget(text).value(), model, &baseline, false)
        .value()
        .outcome;
  };
  EXPECT_EQ(outcome("latency_us=0.12ms", timed({100, 101})), Outcome::within);
  EXPECT_EQ(outcome("latency_us=90", timed({100, 101})), Outcome::over);
  EXPECT_EQ(outcome("latency_us=110", timed({70, 130})), Outcome::undecidable);
  EXPECT_EQ(outcome("latency_us=+5%", timed({104}), timed({100})), Outcome::within);
  EXPECT_EQ(outcome("net.m1:latency_us=+5%", timed({106}), timed({100})), Outcome::over);
  EXPECT_EQ(outcome("latency_us=+5%", timed({50}), timed({100}, "Other")), Outcome::undecidable);
  const auto busy = [](Analysis analysis) {
    std::get<Measured>(analysis.timings[0].recording.source).cpu_share = 0.25;
    return analysis;
  };
  EXPECT_EQ(outcome("latency_us=90", busy(timed({100}))), Outcome::undecidable);
  EXPECT_EQ(outcome("latency_us=9", busy(timed({100}))), Outcome::over);
  EXPECT_EQ(outcome("latency_us=110", busy(timed({100}))), Outcome::within);
  EXPECT_EQ(outcome("latency_us=+5%", timed({50}), busy(timed({100}))), Outcome::undecidable);
}

}  // namespace
}  // namespace layerheat::test
