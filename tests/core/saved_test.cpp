#include "core/sources/saved/saved.h"

#include <random>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/output/text/formats.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// Never write this file again: it stands for those that users hold. It is block.onnx with round
/// timings.
std::string frozen() { return read_text("tests/data/saved/version_1.layerheat"); }

TEST(SavedFormat, VersionOneOpensWhole) {
  const Analysis analysis = from_saved(frozen()).value();
  EXPECT_EQ(analysis.origin.saved_from, "block.onnx");
  EXPECT_EQ(analysis.graph.nodes.size(), 7);
  EXPECT_EQ(analysis.counts.total.macs.value, 1200);
  EXPECT_EQ(analysis.convention->convention, Convention::thop);
  EXPECT_FALSE(analysis.values->tensors.empty());
  EXPECT_EQ(analysis.frames_per_sample, 2);

  const Timings& profile = *analysis.first_timings();
  EXPECT_EQ(profile.environment().device_text(), "cuda:1 (Made-up GPU) at box");
  EXPECT_EQ(profile.recording.precision(), Precision::tf32);
  EXPECT_EQ(profile.latency.median, 100);
  EXPECT_EQ(profile.nodes_us, 40 + 20 + 10);
  EXPECT_EQ(profile.fell_back_us, 10);
  EXPECT_EQ(profile.nodes[NodeId(1)].fused_into, NodeId(0));
  EXPECT_THAT(profile.timed(NodeId(0))->kernels, ElementsAre("conv_relu"));
  EXPECT_EQ(profile.recording.limits->launch_us, 2);
  EXPECT_EQ(profile.recording.limits->peaks.at(Arithmetic::float32),
            profile.recording.limits->flops_per_second);
  EXPECT_TRUE(profile.nodes[NodeId(0)].roofline);
  EXPECT_FALSE(profile.environment().tf32);
  EXPECT_FALSE(profile.nodes[NodeId(0)].arithmetic);
  EXPECT_EQ(profile.recording.peak_memory_bytes, 4096);
  EXPECT_EQ(profile.recording.sweep.at(1).problem.text(), "No memory.");
}

TEST(SavedFormat, WhatVersionOneLacksIsDerived) {
  const std::string text = read_text("tests/data/released/4a36424/onnx.layerheat");
  const NodeId flatten(35);
  const Analysis analysis = from_saved(text).value();
  EXPECT_EQ(analysis.timings.at(0).timed(NodeId(0))->ran_as, "Conv");
  EXPECT_FALSE(analysis.graph.nodes[flatten].operation.copies);
  const Analysis other =
      from_saved(replace_all(text, R"("op":"Flatten")", R"("op":"Transpose")")).value();
  EXPECT_TRUE(other.graph.nodes[flatten].operation.copies);
}

TEST(SavedFormat, VersionTwoOpensWhole) {
  const Analysis analysis = from_saved(read_text("tests/data/saved/version_2.layerheat")).value();
  const Timings& profile = *analysis.first_timings();
  EXPECT_EQ(profile.environment().tf32, Tf32::all);
  EXPECT_EQ(profile.nodes[NodeId(0)].arithmetic, Arithmetic::tf32);
  EXPECT_EQ(profile.recording.limits->kernel_us, 1);
  EXPECT_EQ(profile.recording.limits->peaks.at(Arithmetic::float32), 1e6);
  EXPECT_EQ(profile.recording.measured()->cpu_share, std::nullopt);
}

TEST(SavedFormat, KeepsTheConditionsOfAMeasurement) {
  Analysis analysis = from_saved(frozen()).value();
  analysis.timings[0].recording.source = Measured{.cpu_share = 0.25, .profiler_attached = true};
  const Measured read = *from_saved(to_saved(analysis)).value().timings[0].recording.measured();
  EXPECT_EQ(std::pair(read.cpu_share, read.profiler_attached),
            std::pair(std::optional(0.25), true));
}

TEST(SavedFormat, KeepsSeveralTimingsWithTheirSourcesAndMessagesAsValues) {
  Analysis analysis = from_saved(frozen()).value();
  analysis.graph.warnings = {say("Which branch runs is not known.").with(advice::give_value("n"))};
  Recording other = analysis.timings[0].recording;
  other.source = Predicted();
  other.plain_runs = {7};
  analysis.timings.push_back(summarize(analysis.graph, analysis.counts, other));

  const Analysis again = from_saved(to_saved(analysis)).value();
  ASSERT_EQ(again.timings.size(), 2);
  EXPECT_TRUE(again.timings[0].recording.measured());
  EXPECT_EQ(again.timings[0].latency.median, 100);
  EXPECT_TRUE(again.timings[1].recording.predicted());
  EXPECT_EQ(again.timings[1].latency.median, 7);
  EXPECT_EQ(again.graph.warnings, analysis.graph.warnings);
  EXPECT_EQ(to_saved(again), to_saved(analysis));
}

template <class Enum>
void expect_words(const char* released) {
  std::vector<std::string> words;
  for (const Enum value : magic_enum::enum_values<Enum>()) words.emplace_back(name_of(value));
  EXPECT_THAT(words, testing::IsSupersetOf(split(released, ' ')));
}

/// The names of these enumerators are the words of format 1.
TEST(SavedFormat, NoReleasedWordIsRenamed) {
  expect_words<Role>("activation input param buffer constant");
  expect_words<Kind>(
      "unknown convolution product attention recurrent norm pool elementwise reduction resample "
      "transform selection embedding movement view shape constant control");
  expect_words<Rule>(
      "convolution transposed_convolution product attention_scores attention_values recurrent bias "
      "gates elementwise softmax batch_norm layer_norm rms_norm max_pool average_pool "
      "adaptive_average_pool reduction interpolation fourier comparison");
  expect_words<DType>(
      "unknown float32 uint8 int8 uint16 int16 int32 int64 string bool float16 float64 uint32 "
      "uint64 complex64 complex128 bfloat16");
  expect_words<Convention>("thop fvcore megengine");
  expect_words<Optimize>("none basic extended all");
  expect_words<Precision>("fp32 tf32 fp16 bf16 as_saved");
}

TEST(SavedFormat, ANewerOrCutFileIsCalledWhatItIs) {
  EXPECT_THAT(message_of(from_saved(replace_all(frozen(), "\"layerheat\": 1", "\"layerheat\": 4"))),
              HasSubstr("newer LayerHeat"));
  EXPECT_THAT(message_of(from_saved(frozen().substr(0, 900))), HasSubstr("incomplete or damaged"));
  EXPECT_THAT(message_of(from_saved(std::string(100'000, '['))), HasSubstr("limit of 64"));
}

TEST(SavedFormat, AMissingKeyIsNamed) {
  EXPECT_THAT(message_of(from_saved(replace_all(frozen(), "\"bytes_read\"", "\"other\""))),
              HasSubstr("lacks the key 'bytes_read'"));
}

TEST(SavedFormat, AFileNameOfStrayBytesIsSavedAsText) {
  Analysis analysis = from_saved(frozen()).value();
  analysis.origin.saved_from.reset();
  analysis.path = "caf\xE9 \"1\".onnx";
  EXPECT_EQ(from_saved(to_saved(analysis)).value().origin.saved_from, "caf\uFFFD \"1\".onnx");
}

TEST(SavedFormat, AnAlteredNumberGivesAnErrorOrAReport) {
  const std::string text = frozen();
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  constexpr std::array others{"-1", "0", "3", "99", "null", "1e300", "9223372036854775807", "[]"};
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const auto start = text.find_first_of("0123456789", random() % (text.size() / 100 * 99));
    const auto length = text.find_first_not_of("0123456789.", start) - start;
    const auto analysis =
        from_saved(std::string(text).replace(start, length, others.at(random() % others.size())));
    refused += analysis ? 0 : 1;
    EXPECT_TRUE(analysis ? write_report(std::array{View(*analysis)}, By::module, OutputFormat::json)
                               .contains("totals")
                         : analysis.error().fault == Fault::bad_file);
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace layerheat::test
