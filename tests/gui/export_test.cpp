#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

using Export = Window;

TEST_F(Export, CsvCanHaveSemicolonsAndDecimalCommas) {
  open(sample);
  find<QAction>("export_csv").trigger();
  choose_file(folder.path() / "commas.csv");
  find<QAction>("export_csv").trigger();
  find<QFileDialog>().selectNameFilter(find<QFileDialog>().nameFilters().at(1));
  choose_file(folder.path() / "semicolons.csv");
  const std::string text = read_text(folder.path() / "semicolons.csv");
  EXPECT_TRUE(text.starts_with("\xEF\xBB\xBFid;name;"));
  const std::string share =
      parse_csv(read_text(folder.path() / "commas.csv")).at(0).at("flops_share");
  ASSERT_TRUE(share.starts_with("0."));
  EXPECT_THAT(text, HasSubstr(";0," + share.substr(2) + ';'));
}

TEST_F(Export, TheReportIsOnePageWithTheModelsLayers) {
  open(sample);
  find<QAction>("export_report").trigger();
  choose_file(folder.path() / "report.html");
  const std::string text = read_text(folder.path() / "report.html");
  EXPECT_TRUE(text.starts_with("<!doctype html>"));
  EXPECT_THAT(text, HasSubstr(R"("name":"stage1")"));
}

TEST_F(Export, ATraceNeedsAProfileAndTensorBoardGetsAFileInItsFolder) {
  open(sample);
  find<QAction>("export_trace").trigger();
  choose_file(folder.path() / "trace.json");
  EXPECT_THAT(banner(), HasSubstr("Profile the model first"));
  EXPECT_TRUE(is_empty(folder.path()));

  run_profile();
  find<QAction>("export_tensorboard").trigger();
  choose_file(folder.path());
  const std::filesystem::path written = *std::filesystem::directory_iterator(folder.path());
  EXPECT_TRUE(written.filename().string().starts_with("events.out.tfevents."));
  EXPECT_THAT(read_text(written), HasSubstr("/device:CPU:0"));
  find<QAction>("export_trace").trigger();
  choose_file(folder.path() / "trace.json");
  EXPECT_THAT(read_text(folder.path() / "trace.json"), HasSubstr("traceEvents"));
}

}  // namespace
}  // namespace layerheat::test
