#include <fstream>

#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

class Kept : public Window {
 protected:
  /// Copies the sample whose input size can be changed, and profiles it.
  double profile_a_copy() {
    std::filesystem::copy_file("resources/samples/resnet_mini.pt", path);
    open(path);
    run_profile();
    return model().view->timings->latency.median;
  }

  std::filesystem::path path = folder.path() / "model.pt";
};

TEST_F(Kept, AProfileIsThereAfterAnotherFileAndInAnotherWindow) {
  const double median = profile_a_copy();
  EXPECT_THAT(banner(), testing::Not(HasSubstr("measured earlier")));
  open(sample);
  EXPECT_FALSE(model().view->timed());
  open(path);
  ASSERT_TRUE(model().view->timed_now());
  EXPECT_DOUBLE_EQ(model().view->timings->latency.median, median);
  EXPECT_THAT(banner(), HasSubstr("measured earlier"));
  EXPECT_EQ(find<GraphView>().heatmap()->metric(), Metric::latency);

  window.close();
  const MainWindow later({}, ModelRequest{path});
  ASSERT_TRUE(QTest::qWaitFor([&] { return !later.document().busy(); }, patience_ms));
  EXPECT_DOUBLE_EQ(later.document().model()->view->timings->latency.median, median);
}

TEST_F(Kept, OtherInputsAndAChangedFileDoNotGetIt) {
  const double median = profile_a_copy();
  type_inputs("1x3x64x64");
  open(sample);
  open(path);
  EXPECT_FALSE(model().view->timed());
  type_inputs("1x3x128x128");
  ASSERT_TRUE(model().view->timed_now());
  EXPECT_DOUBLE_EQ(model().view->timings->latency.median, median);

  open(sample);
  last_write_time(path, last_write_time(path) + std::chrono::seconds(5));
  open(path);
  EXPECT_FALSE(model().view->timed());
}

TEST_F(Kept, NewExternalDataDoesNotGetIt) {
  for (const char* name : {"external_weights.onnx", "external_weights.data"})
    std::filesystem::copy("tests/data/cases/" + std::string(name), folder.path());
  const auto reopen = [&] {
    open(sample);
    open(folder.path() / "external_weights.onnx");
    return model().view->timed();
  };
  reopen();
  run_profile();
  EXPECT_TRUE(reopen());
  const std::filesystem::path data = folder.path() / "external_weights.data";
  last_write_time(data, last_write_time(data) + std::chrono::seconds(5));
  EXPECT_FALSE(reopen());
}

TEST_F(Kept, ItCanBeDiscardedAndADamagedOneIsIgnored) {
  profile_a_copy();
  find<QAction>("discard_profile").trigger();
  settle();
  EXPECT_FALSE(model().view->timed());
  EXPECT_TRUE(is_empty(kept_profiles_folder()));

  run_profile();
  resize_file(*std::filesystem::directory_iterator(kept_profiles_folder()), 200);
  open(sample);
  open(path);
  EXPECT_FALSE(model().view->timed());
  EXPECT_EQ(banner(), "");
}

TEST_F(Kept, AProfileThatCannotBeKeptSaysSo) {
  create_directories(kept_profiles_folder().parent_path());
  std::ofstream(kept_profiles_folder()) << "a file, where the folder should be";
  profile_a_copy();
  EXPECT_THAT(banner(), HasSubstr("unless you save it"));
}

}  // namespace
}  // namespace layerheat::test
