#include "core/report/saved.h"

#include <random>

#include "core/base/text.h"
#include "core/report/formats.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// Never write this file again: it stands for those that users hold. It is block.onnx with round
/// timings.
std::string frozen() { return read_text("tests/data/saved/version_1.layerheat"); }

TEST(SavedFormat, VersionOneOpensWhole) {
  const Analysis analysis = from_saved(frozen()).value();
  EXPECT_EQ(analysis.saved_from, "block.onnx");
  EXPECT_EQ(analysis.graph.nodes.size(), 7);
  EXPECT_EQ(analysis.counts.total.macs.value, 1200);
  EXPECT_EQ(analysis.convention->convention, Convention::thop);
  EXPECT_FALSE(analysis.values->tensors.empty());
  EXPECT_EQ(analysis.frames_per_sample, 2);

  const Profile& profile = *analysis.profile;
  EXPECT_EQ(profile.environment().device_text(), "cuda:1 (Made-up GPU) at box");
  EXPECT_EQ(profile.recording.settings.precision, Precision::tf32);
  EXPECT_EQ(profile.latency.median, 100);
  EXPECT_EQ(profile.nodes_us, 40 + 20 + 10);
  EXPECT_EQ(profile.fell_back_us, 10);
  EXPECT_EQ(profile.nodes[NodeId(1)].fused_into, NodeId(0));
  EXPECT_THAT(profile.timed(NodeId(0))->kernels, ElementsAre("conv_relu"));
  EXPECT_EQ(profile.recording.limits->launch_us, 2);
  EXPECT_EQ(profile.recording.limits->peaks.at(Arithmetic::float32),
            profile.recording.limits->flops_per_second);
  EXPECT_TRUE(profile.nodes[NodeId(0)].standing);
  EXPECT_FALSE(profile.environment().tf32);
  EXPECT_FALSE(profile.nodes[NodeId(0)].arithmetic);
  EXPECT_EQ(profile.recording.peak_memory_bytes, 4096);
  EXPECT_EQ(profile.recording.sweep.at(1).problem, "No memory.");
}

TEST(SavedFormat, VersionTwoOpensWhole) {
  const Analysis analysis = from_saved(read_text("tests/data/saved/version_2.layerheat")).value();
  const Profile& profile = *analysis.profile;
  EXPECT_EQ(profile.environment().tf32, Tf32::all);
  EXPECT_EQ(profile.nodes[NodeId(0)].arithmetic, Arithmetic::tf32);
  EXPECT_EQ(profile.recording.limits->kernel_us, 1);
  EXPECT_EQ(profile.recording.limits->peaks.at(Arithmetic::float32), 1e6);
}

TEST(SavedFormat, ANewerOrCutFileIsCalledWhatItIs) {
  EXPECT_THAT(message_of(from_saved(replace_all(frozen(), "\"layerheat\": 1", "\"layerheat\": 3"))),
              HasSubstr("newer LayerHeat"));
  EXPECT_THAT(message_of(from_saved(frozen().substr(0, 900))), HasSubstr("incomplete or damaged"));
  EXPECT_THAT(message_of(from_saved(std::string(100'000, '['))), HasSubstr("limit of 16"));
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
    EXPECT_TRUE(
        analysis ? write_report({&*analysis, 1}, By::module, OutputFormat::json).contains("totals")
                 : analysis.error().fault == Fault::bad_file);
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace layerheat::test
