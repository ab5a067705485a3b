#include "core/base/text.h"
#include "core/insight/differences/comparison.h"
#include "core/insight/differences/findings.h"
#include "core/insight/facts/first_screen.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/findings/run_parts.h"
#include "core/output/table/comparison_tables.h"
#include "core/output/table/tables.h"
#include "core/output/text/screen.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// A block per time, each one Relu of 1,000 floats: 1,000 FLOPs and 8,000 bytes, which take 8 µs at
/// the limits. Runs are steady, but for `wobble_us` up and down in every node.
Analysis timed_blocks(const std::vector<double>& times_us, double run_us,
                      std::map<TimeKind, Samples> overheads = {}, double wobble_us = 0) {
  constexpr std::size_t runs = 20;
  Net net;
  TensorId x = net.input({1, 1000});
  Recording recording{
      .environment = {.device = "cpu"},
      .plain_runs = Samples(runs, run_us),
      .profiled_runs = Samples(runs, run_us),
      .overheads = std::move(overheads),
      .unattributed = Samples(runs),
      .limits = Limits{.flops_per_second = 1e12, .bytes_per_second = 1e9, .launch_us = 1}};
  recording.limits->peaks[Arithmetic::float32] = 1e12;
  for (int index = 0; const double time : times_us) {
    x = net.pointwise(std::format("layers.{}/Relu", index), {x});
    Samples samples(runs, time);
    for (std::size_t run = 0; run < runs; ++run)
      samples[run] += run % 2 == 0 ? wobble_us : -wobble_us;
    recording.timed.push_back({{NodeId(index++)}, samples, 1});
  }
  Analysis analysis = net.finish(x);
  analysis.timings = {summarize(analysis.graph, analysis.counts, std::move(recording))};
  return analysis;
}

TEST(Diagnosis, NamesTheBoundAndThePossibleSaving) {
  const Analysis analysis =
      timed_blocks({10, 60, 20}, 100, {{TimeKind::between_nodes, {10}}, {TimeKind::profiler, {7}}});
  const Diagnosis found = diagnose(Breakdown(View(analysis)));
  EXPECT_EQ(found.bound, Bottleneck::memory);
  EXPECT_DOUBLE_EQ(found.share, 0.9);
  EXPECT_DOUBLE_EQ(*found.saving_us, 100 - (3 * 8));
  // layers.1 can save 60 - 8 of the 76 µs.
  EXPECT_EQ(found.sentence.text(),
            "A run takes 100 µs (measured). Bound by: Memory traffic (90% of the run). "
            "Possible saving: 76.0 µs (68% of it is in layers.1).");
  const Gap gap(*analysis.first_timings());
  EXPECT_EQ(std::tuple(gap.parts_us, gap.profiler_us, gap.unexplained_us), std::tuple(107, 7, 0));
}

TEST(Diagnosis, AnIdleGpuWaitsForTheHost) {
  const Analysis analysis = timed_blocks({10, 10}, 100, {{TimeKind::idle, {150}}});
  const Diagnosis found = diagnose(Breakdown(View(analysis)));
  EXPECT_EQ(found.bound, Bottleneck::host);
  EXPECT_DOUBLE_EQ(found.share, 0.8);  // The other 70 µs of idling are the profiler's.
  EXPECT_THAT(found.sentence.text(), HasSubstr("95% of it is GPU idle time"));
}

TEST(Diagnosis, ABusyMachineTakesThePlaceOfTheBound) {
  const auto bound = [](double cpu_share, const char* device, double idle_us) {
    Analysis analysis = timed_blocks({50, 50}, 100 + idle_us, {{TimeKind::idle, {idle_us}}});
    std::get<Measured>(analysis.timings[0].recording.source).cpu_share = cpu_share;
    analysis.timings[0].recording.environment.device = device;
    return diagnose(Breakdown(View(analysis))).bound;
  };
  EXPECT_EQ(bound(0.25, "cpu", 0), Bottleneck::busy);
  EXPECT_EQ(bound(0.9, "cpu", 0), Bottleneck::memory);
  EXPECT_EQ(bound(0.25, "cuda:0", 300), Bottleneck::busy);
  EXPECT_EQ(bound(0.25, "cuda:0", 2),
            Bottleneck::memory);  // The host kept the GPU fed all the same.
}

TEST(Diagnosis, WithNoLimitsNothingIsPromised) {
  Analysis analysis = timed_blocks({10, 10}, 20);
  Recording recording = analysis.first_timings()->recording;
  recording.limits.reset();
  analysis.timings = {summarize(analysis.graph, analysis.counts, recording)};
  const Diagnosis found = diagnose(Breakdown(View(analysis)));
  EXPECT_EQ(found.bound, Bottleneck::unknown);
  EXPECT_EQ(found.saving_us, std::nullopt);
}

TEST(Diagnosis, AShareIsOfTheFigureThatItNames) {
  const Analysis analysis = timed_blocks({50, 40}, 300, {{TimeKind::between_nodes, {10}}});
  EXPECT_EQ(diagnose(Breakdown(View(analysis))).share_words.text(), "90% of the 100 µs profiled");
}

TEST(Diagnosis, UnknownWorkIsNeverSaidToRunAtPeakSpeed) {
  const auto saving = [](double unattributed_us) {
    Analysis analysis = timed_blocks({8, 8}, 16 + unattributed_us);
    analysis.timings[0].unattributed_us = unattributed_us;
    return diagnose(Breakdown(View(analysis))).saving_us;
  };
  EXPECT_EQ(saving(0), 0);
  EXPECT_EQ(saving(50), std::nullopt);
}

TEST(Headline, NamesTheCostliestPartOrSaysThatThereIsNone) {
  const auto said = [](const std::vector<double>& times) {
    const Analysis analysis = timed_blocks(times, 100);
    return headline(Breakdown(View(analysis))).text();
  };
  EXPECT_EQ(said({10, 60, 20}),
            "layers.1 takes the most time: 60.0 µs, or 66.7% of the 90.0 µs in all layers.");
  EXPECT_THAT(said({40, 1, 40, 1}), HasSubstr("layers.0 ties for the most time"));
  EXPECT_THAT(said({10, 11, 10, 9}), HasSubstr("layers.* ×4 takes the most time"));
}

TEST(Trust, WarnsOnlyOfFiguresThatMayBeFarOff) {
  const auto trust = [](const auto& change) {
    Analysis analysis = timed_blocks({50, 50}, 100);
    change(analysis);
    const Trust found{View(analysis)};
    return std::format("{}: {}", name_of(found.level), found.mark.text());
  };
  EXPECT_EQ(trust([](Analysis&) {}), "high: Measured");
  EXPECT_EQ(trust([](Analysis& a) { a.timings[0].latency.p95 = 200; }), "medium: Measured, noisy");
  EXPECT_EQ(trust([](Analysis& a) { a.timings[0].recording.source = Measured{.cpu_share = 0.2}; }),
            "low: Measured, busy machine");
  EXPECT_EQ(trust([](Analysis& a) { a.timings[0].recording.source = Imported{}; }),
            "medium: Imported");
  EXPECT_EQ(trust([](Analysis& a) { a.timings[0].recording.source = Predicted{.partial = true}; }),
            "low: Predicted, lower bound");
  EXPECT_EQ(trust([](Analysis& a) { a.timings.clear(); }), "high: Exact");
  EXPECT_EQ(trust([](Analysis& a) {
              a.timings.clear();
              a.counts.total.flops.exact = false;
            }),
            "low: Lower bounds");
  EXPECT_EQ(trust([](Analysis& a) { a.graph.inputs[0].assumed = true; }),
            "medium: Measured, for assumed input sizes");
}

TEST(Cards, SayWhetherItFitsInGreenOrRed) {
  Analysis analysis = timed_blocks({50, 50}, 100);
  EXPECT_EQ(cards(Breakdown(View(analysis))).size(), 3);
  const auto tone_on = [&](std::int64_t bytes) {
    analysis.gpu = GpuMemory{"Small", bytes};
    return cards(Breakdown(View(analysis))).at(3).tone;
  };
  EXPECT_EQ(tone_on(1 << 20), Card::Tone::good);
  EXPECT_EQ(tone_on(1000), Card::Tone::bad);
}

TEST(Heat, LeavesOutATimeThatIsMostlyNoise) {
  const auto heat = [](double wobble_us) {
    const Analysis analysis = timed_blocks({100}, 100, {}, wobble_us);
    return Tally(View(analysis), Metric::latency, NodeId(0)).heat();
  };
  EXPECT_EQ(heat(30), 100);
  EXPECT_EQ(heat(90), 10);
}

TEST(Screen, KeepsItsSizeWhateverTheNamesAndNotes) {
  std::vector<double> times(40, 1);
  for (std::size_t index = 0; index < 11; ++index)
    times[index] = 10 + (3.0 * static_cast<double>(index));
  Analysis analysis = timed_blocks(times, 400);
  analysis.path = std::string(200, 'f') + ".onnx";
  analysis.gpu = GpuMemory{std::string(90, 'g'), 1000};
  analysis.timings[0].recording.environment.device_name = std::string(300, 'd');
  const std::vector<std::string> notes =
      folded_notes(std::vector(30, verbatim(std::string(300, 'n'))), Place::command_line);
  EXPECT_THAT(notes.back(), HasSubstr("27 more notes"));
  std::string text;
  for (const std::string& note : notes) text += "note: " + note + '\n';
  text += first_screen_text(View(analysis), notes, Place::command_line);
  EXPECT_LE(std::ranges::count(text, '\n'), 45);
  for (const std::string& line : split(text, '\n')) EXPECT_LE(display_width(line), 120) << line;
}

TEST(Text, APathIsCutInItsMiddle) {
  EXPECT_EQ(cut_in_middle("encoder.layer.3.attention", 25), "encoder.layer.3.attention");
  EXPECT_EQ(cut_in_middle("encoder.layer.3.attention", 14), "enco…attention");
  EXPECT_EQ(cut_in_middle("transformer.blocks.12 ×3", 15), "tr…blocks.12 ×3");
  EXPECT_EQ(cut_in_middle("abcdefghij", 5), "ab…ij");
  EXPECT_THAT(wrapped("one two three fourteenth", 7),
              ElementsAre("one two", "three", "fourtee", "nth"));
}

TEST(Blocks, MarkTheOneThatIsMuchSlowerThanItsTwins) {
  const auto marked = [](const std::vector<double>& times) {
    const Analysis analysis = timed_blocks(times, 100);
    const Table table = table_by(By::block, View(analysis));
    return readable(table.find("slow_twin")->cell(1), Unit::text) +
           readable(table.find("slow_twin_ratio")->cell(1), Unit::plain);
  };
  EXPECT_EQ(marked({10, 11, 30, 9, 10}),
            "layers.2"
            "3");
  EXPECT_EQ(marked({10, 11, 14, 9, 10}), "");
  EXPECT_EQ(marked({10, 30}), "");
}

TEST(Comparison, ARowIsADifferenceOnlyBeyondItsOwnNoise) {
  const auto noise = [](double run_us, double wobble_us) {
    const Analysis a = timed_blocks({1000, 1000, 1000}, 3000);
    const Analysis b = timed_blocks({1004, 1100, 2000}, run_us, {}, wobble_us);
    const compare::Comparison comparison =
        compare::make_comparison(a, b, compare::compare_rows(a, b), true);
    return std::vector(
        std::from_range,
        comparison.latency->rows | std::views::transform(&compare::RowLatency::within_noise));
  };
  EXPECT_THAT(noise(4104, 0), ElementsAre(true, false, false));
  EXPECT_THAT(noise(4104, 300), ElementsAre(true, true, false));
  EXPECT_THAT(noise(3000, 0), ElementsAre(true, true, false));
}

}  // namespace
}  // namespace layerheat::test
