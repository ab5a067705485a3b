// Moving around in the graph, and finding things in it.
#include "tests/gui/window.h"
#include "views/graph/minimap.h"

namespace layerheat::test {
namespace {

constexpr const char* block = "tests/data/cases/block.onnx";

TEST_F(Window, AModuleStaysUnderThePointerAsItOpensAndCloses) {
  open(sample);
  auto& graph = find<GraphView>();
  find<QAction>("close_all").trigger();
  settle();
  const ItemId module = item("stage1");
  const QRectF closed = graph.rect_of(module);
  const QPointF chevron = closed.topLeft() + QPointF(9, 9);
  click(graph, chevron);
  EXPECT_GT(graph.rect_of(module).height(), 2 * closed.height());
  click(graph, chevron);
  EXPECT_EQ(graph.rect_of(module).toRect(), closed.toRect());

  type(Qt::Key_Return);
  const QPoint far_corner = graph.rect_of(module).bottomRight().toPoint() - QPoint(5, 5);
  QTest::mouseDClick(&graph, Qt::LeftButton, {}, far_corner);
  settle();
  EXPECT_EQ(graph.rect_of(module).size(), closed.size());
  EXPECT_TRUE(graph.rect_of(module).contains(far_corner));
}

TEST_F(Window, DraggingPansAndTheWheelZoomsAroundThePointer) {
  open(sample);
  auto& graph = find<GraphView>();
  const QPointF before = graph.rect_of(item("image")).center();
  QTest::mousePress(&graph, Qt::LeftButton, {}, {10, 10});
  QTest::mouseMove(&graph, {40, 60});
  QTest::mouseRelease(&graph, Qt::LeftButton, {}, {40, 60});
  const QPointF after = graph.rect_of(item("image")).center();
  EXPECT_EQ((after - before).toPoint(), QPoint(30, 50));

  const double zoom = graph.zoom();
  QWheelEvent wheel(after, {}, {}, {0, 120}, Qt::NoButton, Qt::ControlModifier, Qt::NoScrollPhase,
                    false);
  QCoreApplication::sendEvent(&graph, &wheel);
  EXPECT_GT(graph.zoom(), zoom);
  EXPECT_LT((graph.rect_of(item("image")).center() - after).manhattanLength(), 0.01);
}

TEST_F(Window, TheMinimapAndTheKeysReachTheEnd) {
  open(sample);
  type(Qt::CTRL | Qt::Key_U);
  auto& graph = find<GraphView>();
  const auto at_end = [&] { return QRectF(graph.rect()).contains(graph.rect_of(item("Gemm"))); };
  EXPECT_FALSE(at_end());
  auto& minimap = find<Minimap>();
  click(minimap, {20, std::min(minimap.height() - 8.0, model().drawing.scene->height / 5)});
  EXPECT_TRUE(at_end());
  type(Qt::Key_Home);
  EXPECT_FALSE(at_end());
  type(Qt::Key_End);
  EXPECT_TRUE(at_end());
  type(Qt::CTRL | Qt::Key_M);
  EXPECT_FALSE(minimap.isVisible());
}

TEST_F(Window, TheGraphCanRunToTheRight) {
  open(sample);
  auto& graph = find<GraphView>();
  const auto step = [&] {
    return graph.rect_of(item("Gemm")).center() - graph.rect_of(item("image")).center();
  };
  EXPECT_GT(step().y(), 9 * std::abs(step().x()));
  type(Qt::CTRL | Qt::Key_T);
  EXPECT_GT(step().x(), 9 * std::abs(step().y()));
  EXPECT_GT(graph.rect_of(item("Gemm")).width(), graph.rect_of(item("Gemm")).height());
}

TEST_F(Window, ShapeArithmeticUnfoldsWithASwitch) {
  open("tests/data/cases/constant_weights.onnx");
  const auto drawn = [&] { return model().drawing.outline->items[root_item].operators; };
  const auto all = std::ssize(model().analysis->graph.nodes);
  EXPECT_LT(drawn(), all);
  type(Qt::CTRL | Qt::Key_B);
  EXPECT_EQ(drawn(), all);
}

TEST_F(Window, SearchFindsNamesOperatorsShapesAndExpressions) {
  open(sample);
  const auto search = [&](const char* text) {
    type(Qt::CTRL | Qt::Key_F);
    find<QLineEdit>("search").clear();
    QTest::keyClicks(QApplication::focusWidget(), text);
    type(Qt::Key_Return);
    return find<QLabel>("matches").text().toStdString();
  };
  EXPECT_EQ(search("gemm"), "1 of 1");
  EXPECT_EQ(search("[1, 64, 1, 1]"), "1 of 1");
  EXPECT_THAT(selected(), HasSubstr("GlobalAveragePool"));
  EXPECT_EQ(search("conv1/("), "0 found");
  EXPECT_EQ(search("stage[23].0/conv1/Conv$"), "1 of 2");
  type(Qt::Key_F3);
  EXPECT_EQ(selected(), "/stage3/stage3.0/conv1/Conv");
  EXPECT_TRUE(selection_in_view());
  type(Qt::SHIFT | Qt::Key_F3);
  EXPECT_EQ(selected(), "/stage2/stage2.0/conv1/Conv");
  type(Qt::Key_Escape);
  EXPECT_EQ(find<QLabel>("matches").text(), "");
}

/// FLOPs: Conv 2,368, BatchNormalization 128, Gemm 99. Params: Conv 76, Gemm 51.
TEST_F(Window, TheHottestNodeAndTheNextFollowTheMetric) {
  open(block);
  press("hottest_button");
  EXPECT_EQ(selected(), "Conv");
  type(Qt::CTRL | Qt::Key_J);
  EXPECT_EQ(selected(), "BatchNormalization");
  type(Qt::CTRL | Qt::Key_K);
  type(Qt::CTRL | Qt::Key_1);
  type(Qt::CTRL | Qt::Key_J);
  EXPECT_EQ(selected(), "Gemm");
}

/// The Add reads the ReLU and the convolution.
TEST_F(Window, TensorsAreFollowedBothWaysAndStepsAreUndone) {
  open(block);
  click(find<GraphView>(), find<GraphView>().rect_of(item("Add")).center());
  type(Qt::CTRL | Qt::Key_Up);
  EXPECT_EQ(selected(), "Relu");
  type(Qt::CTRL | Qt::Key_Right);
  EXPECT_EQ(selected(), "Conv");
  type(Qt::CTRL | Qt::Key_Up);
  EXPECT_EQ(selected(), "x");
  EXPECT_THAT(inspected(), HasSubstr("Read by\nConv"));
  type(Qt::CTRL | Qt::Key_Down);
  EXPECT_EQ(selected(), "Conv");

  type(Qt::ALT | Qt::Key_Left);
  press("back_button");
  press("back_button");
  EXPECT_EQ(selected(), "Relu");
  type(Qt::ALT | Qt::Key_Right);
  EXPECT_EQ(selected(), "Conv");
}

TEST_F(Window, TheInspectorLinksATensorToItsReaders) {
  open(block);
  press("hottest_button");
  auto* text = find<Inspector>().findChild<QTextBrowser*>();
  ASSERT_TRUE(text->find("Outputs", QTextDocument::FindCaseSensitively) && text->find("×4×"));
  click(*text->viewport(), text->cursorRect().center());
  settle();
  EXPECT_THAT(inspected(), HasSubstr("Written by\nConv\nRead by\nBatchNormalization\nAdd"));
}

}  // namespace
}  // namespace layerheat::test
