#include <QCheckBox>
#include <QClipboard>
#include <QRegularExpression>

#include "app/gui/picture_dialog.h"
#include "tests/gui/window.h"
#include "views/export/columns.h"

namespace layerheat::test {
namespace {

using Export = Window;
using testing::AllOf;
using testing::Not;

TEST_F(Export, CsvCanHaveSemicolonsAndDecimalCommas) {
  open(sample);
  find<QAction>("export_csv").trigger();
  save_csv(folder.path() / "commas.csv");
  find<QAction>("export_csv").trigger();
  find<QCheckBox>("csv_semicolons").click();
  save_csv(folder.path() / "semicolons.csv");
  const std::string text = read_text(folder.path() / "semicolons.csv");
  EXPECT_TRUE(text.starts_with("\xEF\xBB\xBFid;name;"));
  const std::string share =
      parse_csv(read_text(folder.path() / "commas.csv")).at(0).at("flops_share");
  ASSERT_TRUE(share.starts_with("0."));
  EXPECT_THAT(text, HasSubstr(";0," + share.substr(2) + ';'));
}

TEST_F(Export, CsvLeavesOutConstantsUnlessAskedAndOffersTheRowsOfEveryView) {
  open("tests/data/cases/loop_three_trips.onnx");
  const auto is_constant = [](const auto& row) {
    return row.at("kind") == "constant" || row.at("kind") == "shape";
  };
  find<QAction>("export_csv").trigger();
  save_csv(folder.path() / "few.csv");
  EXPECT_TRUE(std::ranges::none_of(parse_csv(read_text(folder.path() / "few.csv")), is_constant));
  find<QAction>("export_csv").trigger();
  find<QCheckBox>("csv_constants").click();
  save_csv(folder.path() / "all.csv");
  const auto all = parse_csv(read_text(folder.path() / "all.csv"));
  EXPECT_EQ(all.size(), model().analysis->graph.nodes.size());
  EXPECT_TRUE(std::ranges::any_of(all, is_constant));

  for (const char* rows : {"Hot spots", "Operators"}) {
    find<QAction>("export_csv").trigger();
    EXPECT_EQ(find<QComboBox>("csv_rows").findText("Time split"), -1);
    find<QComboBox>("csv_rows").setCurrentText(rows);
    const std::filesystem::path path = folder.path() / (std::string(rows) + ".csv");
    save_csv(path);
    std::int64_t macs = 0;
    for (const auto& row : parse_csv(read_text(path))) macs += std::stoll(row.at("macs"));
    EXPECT_EQ(macs, model().analysis->counts.total.macs.value) << rows;
  }
}

TEST_F(Export, CsvGivesTimesThreeDigitsAndCountsAll) {
  open(sample);
  run_profile();
  find<QAction>("export_csv").trigger();
  save_csv(folder.path() / "timed.csv");
  const auto first = parse_csv(read_text(folder.path() / "timed.csv")).at(0);
  const double exact = model().view->timings->nodes[NodeId(0)].latency->median;
  EXPECT_NEAR(std::stod(first.at("latency_us")), exact, 0.005 * exact);
  EXPECT_LE(qt(first.at("latency_us")).remove('.').remove(QRegularExpression("^0+|0+$")).size(), 3);
  EXPECT_EQ(first.at("macs"), std::to_string(16 * 64 * 64 * 3 * 25));
}

TEST_F(Export, ThePictureIsASlideWithWholeNamesAndTheThreeLargestCosts) {
  open(sample);
  find<QAction>("open_all").trigger();
  settle();
  find<QAction>("export_figure").trigger();
  wait_for(find<PictureDialog>().jobs());
  const QSizeF preview = find<QLabel>("preview").pixmap().size();
  EXPECT_NEAR(preview.width() / preview.height(), 16.0 / 9, 0.01);
  save_picture(folder.path() / "slide.svg", "slide");
  const std::string svg = read_text(folder.path() / "slide.svg");
  EXPECT_THAT(svg, HasSubstr(R"(viewBox="0 0 960 540")"));
  EXPECT_THAT(svg, Not(HasSubstr("…")));
  EXPECT_THAT(svg, Not(HasSubstr("costliest stretch")));
  for (const char* text : {">GlobalAveragePool<", ">34.5%<", ">30.5%<", ">stage3<", ">scores<"})
    EXPECT_THAT(svg, HasSubstr(text));
}

TEST_F(Export, ThePictureCanBeWhatIsOnScreenAndCanBeCopied) {
  open(sample);
  find<QAction>("open_all").trigger();
  settle();
  window.findChild<GraphView*>()->look_at({model().drawing.scene->width / 2, 0}, 1);
  for (const char* framing : {"screen", "whole"}) {
    find<QAction>("export_figure").trigger();
    save_picture(folder.path() / (std::string(framing) + ".svg"), framing);
  }
  EXPECT_THAT(read_text(folder.path() / "screen.svg"),
              AllOf(HasSubstr(">stem<"), Not(HasSubstr(">scores<"))));
  EXPECT_THAT(read_text(folder.path() / "whole.svg"), HasSubstr(">scores<"));

  find<QAction>("export_figure").trigger();
  press("copy_picture");
  ASSERT_TRUE(
      QTest::qWaitFor([] { return !QGuiApplication::clipboard()->image().isNull(); }, patience_ms));
  EXPECT_EQ(QGuiApplication::clipboard()->image().size(), QSize(1920, 1080));
}

TEST_F(Export, ColumnsCutNoBoxAndLoseNoneOrElseHoldTheFocus) {
  open(sample);
  find<QAction>("open_all").trigger();
  settle();
  const Scene& scene = *model().drawing.scene;
  const Columns all = in_columns(scene, {4000, 300});
  ASSERT_TRUE(all.whole);
  for (const Scene::Box& box : scene.boxes) {
    const QRectF rect(box.rect.x, box.rect.y, box.rect.width, box.rect.height);
    EXPECT_TRUE(box.open || std::ranges::any_of(all.pieces, [&](const QRectF& piece) {
                  return piece.contains(rect);
                }));
  }
  const double focus = 0.8 * scene.height;
  const Columns some = in_columns(scene, {500, 300}, focus);
  EXPECT_FALSE(some.whole);
  EXPECT_LE(some.width(), 500);
  EXPECT_TRUE(some.pieces.front().top() <= focus && focus <= some.pieces.back().bottom());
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
  EXPECT_FALSE(find<QAction>("export_trace").isEnabled());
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
