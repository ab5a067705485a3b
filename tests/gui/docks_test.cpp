#include <QClipboard>
#include <QDockWidget>
#include <QHeaderView>

#include "tests/gui/window.h"
#include "views/charts/flame_chart.h"
#include "views/charts/roofline_chart.h"
#include "views/docks/hot_spots.h"
#include "views/docks/module_tree.h"
#include "views/docks/node_table.h"

namespace layerheat::test {
namespace {

class Docks : public Window {
 protected:
  template <class Kind>
  RowView& rows() {
    return *panel<Kind>().template findChild<RowView*>();
  }

  ChartView& chart(const char* name) { return *panel<ChartPanel>(name).findChild<ChartView*>(); }

  void click_row(RowView& view, int row) {
    click(*view.viewport(), view.visualRect(view.model()->index(row, 1)).center());
  }

  template <class Kind>
  void filter(const char* text) {
    auto* field = panel<Kind>().template findChild<FilterField*>();
    field->setFocus();
    QTest::keyClicks(field, text);
    type(Qt::Key_Return);
  }

  std::string copied(RowView& view) {
    view.setFocus();
    type(QKeySequence::Copy);
    return QGuiApplication::clipboard()->text().toStdString();
  }
};

TEST_F(Docks, OneSelectionDrivesThemAll) {
  open(sample);
  find<QComboBox>("by").setCurrentText("By layer");
  auto& graph = find<GraphView>();
  graph.zoom_to_fit();
  click(graph, graph.rect_of(item("Gemm")).center());
  EXPECT_THAT(inspected(), HasSubstr("10 outputs × 64 inner = 640 MACs"));
  EXPECT_EQ(rows<ModuleTree>().selectionModel()->selectedRows(0).value(0).data(), "classifier");
  EXPECT_EQ(rows<HotSpots>().selectionModel()->selectedRows(0).value(0).data(), "classifier");

  RowView& table = rows<NodeTable>();
  click(*table.header()->viewport(),
        QPointF(table.columnViewportPosition(NodeModel::column_of("params")) + 20, 5));
  EXPECT_EQ(table.selectionModel()->selectedRows(1).value(0).data(), "classifier");
  click_row(table, 0);
  EXPECT_EQ(selected(), "/stage3/stage3.0/conv2/Conv");
  EXPECT_TRUE(selection_in_view());
  EXPECT_EQ(rows<ModuleTree>().selectionModel()->selectedRows(0).value(0).data(), "conv2");
  type(Qt::Key_Escape);
  EXPECT_EQ(selected(), "");
}

TEST_F(Docks, TheHotSpotsNameTheCostliestLayerAtOnce) {
  open("tests/data/cases/block.onnx");
  ASSERT_TRUE(find<QLabel>("headline").isVisible());
  EXPECT_THAT(find<QLabel>("headline").text().toStdString(),
              testing::AllOf(HasSubstr("<b>Conv</b>"), HasSubstr("85.0%")));
  click_row(rows<HotSpots>(), 1);
  EXPECT_EQ(selected(), "BatchNormalization");

  run_profile();
  EXPECT_THAT(find<QLabel>("headline").text().toStdString(), HasSubstr("the most time"));
  choose_metric(Metric::winnable);
  find<QComboBox>("by").setCurrentText("By layer");
  const QAbstractItemModel& ranked = *rows<HotSpots>().model();
  EXPECT_EQ(ranked.headerData(2, Qt::Horizontal), "Possible saving");
  for (int row = 1; row < ranked.rowCount(); ++row)
    EXPECT_GE(ranked.index(row - 1, 2).data(exact_role).toDouble(),
              ranked.index(row, 2).data(exact_role).toDouble());
}

TEST_F(Docks, ListsAreFilteredAndCopiedWithExactFigures) {
  open(sample);
  filter<NodeTable>("^gemm");
  EXPECT_THAT(copied(rows<NodeTable>()),
              testing::EndsWith("\tclassifier\tGemm\t650\t640\t1290\t10\t1×10\n"));
  filter<ModuleTree>("stage3.1/conv2");
  const std::string tree = copied(rows<ModuleTree>());
  EXPECT_THAT(tree, HasSubstr(std::format("conv2\tConv 3×3\t{}\t{}\t", (64 * 64 * 9) + 64,
                                          16 * 16 * 64 * 64 * 9)));
  EXPECT_THAT(tree, testing::Not(HasSubstr("stage2")));
}

TEST_F(Docks, AFlameBarIsAsWideAsItsShare) {
  open("tests/data/cases/block.onnx");
  ChartView& view = chart("flame");
  const auto& flame = dynamic_cast<const FlameChart&>(view.chart());
  view.grab();
  EXPECT_NEAR(flame.rect_of(item("Conv")).width() / flame.rect_of(root_item).width(), 2368.0 / 2787,
              0.005);
  click(view, flame.rect_of(item("Gemm")).center());
  EXPECT_EQ(selected(), "Gemm");

  open(sample);
  view.grab();
  QTest::mouseDClick(&view, Qt::LeftButton, {}, flame.rect_of(item("stage1.0")).center().toPoint());
  view.grab();
  EXPECT_EQ(flame.rect_of(item("stage1.0")).width(), flame.rect_of(root_item).width());
}

TEST_F(Docks, AClickInTheMemoryChartPicksTheNodeOfThatTime) {
  open("tests/data/cases/block.onnx");
  ChartView& view = chart("memory");
  view.grab();
  click(view, QPointF(view.width() - 30, view.height() / 2.0));
  EXPECT_EQ(selected(), "Gemm");
}

TEST_F(Docks, EmptyChartsSayWhatToDoAndDoIt) {
  open("tests/data/cases/symbolic_batch.onnx");
  auto& roofline = panel<ChartPanel>("roofline");
  EXPECT_THAT(roofline.hint().toStdString(), HasSubstr("not been profiled"));
  QTest::mouseClick(roofline.findChild<QPushButton*>(), Qt::LeftButton);
  settle();
  EXPECT_EQ(roofline.hint(), "");
  roofline.grab();
  click(chart("roofline"),
        dynamic_cast<const RooflineChart&>(chart("roofline").chart()).point_of(NodeId(0)));
  EXPECT_EQ(window.document().selection().node, NodeId(0));

  auto& batches = panel<ChartPanel>("batch");
  EXPECT_THAT(batches.hint().toStdString(), HasSubstr("batch sizes"));
  QTest::mouseClick(batches.findChild<QPushButton*>(), Qt::LeftButton);
  QTest::keyClicks(&find<QLineEdit>("batches"), "1,4,16");
  press("save_and_profile");
  settle();
  EXPECT_EQ(batches.hint(), "");
  EXPECT_FALSE(batches.grab().toImage().allGray());
}

TEST_F(Docks, TheirLayoutIsRememberedAndCanBeReset) {
  open(sample);
  find<QDockWidget>("inspector").close();
  window.addDockWidget(Qt::LeftDockWidgetArea, &find<QDockWidget>("modules"));
  window.close();

  MainWindow next;
  next.show();
  next.open({sample});
  ASSERT_TRUE(QTest::qWaitFor([&] { return !next.document().busy(); }, patience_ms));
  EXPECT_FALSE(next.findChild<QDockWidget*>("inspector")->isVisible());
  EXPECT_EQ(next.dockWidgetArea(next.findChild<QDockWidget*>("modules")), Qt::LeftDockWidgetArea);
  next.findChild<QAction*>("reset_docks")->trigger();
  EXPECT_TRUE(next.findChild<QDockWidget*>("inspector")->isVisible());
  EXPECT_EQ(next.dockWidgetArea(next.findChild<QDockWidget*>("modules")), Qt::RightDockWidgetArea);
}

}  // namespace
}  // namespace layerheat::test
