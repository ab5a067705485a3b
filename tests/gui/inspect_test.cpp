#include <QCheckBox>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QTableView>
#include <numeric>

#include "app/gui/operator_panel.h"
#include "app/gui/weight_panel.h"
#include "core/sources/files/numpy.h"
#include "tests/gui/window.h"
#include "views/charts/histogram.h"
#include "views/docks/match_list.h"
#include "views/graph/scene_painter.h"

namespace layerheat::test {
namespace {

class Inspect : public Window {
 protected:
  void search(const char* text) {
    find<QLineEdit>("search").setText(text);
    QTest::keyClick(&find<QLineEdit>("search"), Qt::Key_Return);
    settle();
  }

  QStringList menu_at(QPointF point) {
    auto& graph = find<GraphView>();
    QContextMenuEvent event(QContextMenuEvent::Mouse, point.toPoint(),
                            graph.mapToGlobal(point.toPoint()));
    QCoreApplication::sendEvent(&graph, &event);
    QStringList entries;
    for (const QAction* each : find<QMenu>("graph_menu").actions()) entries << each->iconText();
    return entries;
  }

  void choose_in_menu(const QString& entry) {
    auto& menu = find<QMenu>("graph_menu");
    const QList<QAction*> actions = menu.actions();
    QAction* chosen = *std::ranges::find(actions, entry, &QAction::iconText);
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(chosen).center());
    settle();
  }

  QPointF centre_of(const char* title) { return find<GraphView>().rect_of(item(title)).center(); }
};

TEST_F(Inspect, TheModelShowsItsMetadataAndANodeItsAttributesFirst) {
  open(sample);
  EXPECT_THAT(inspected(), testing::ContainsRegex("Producer\npytorch.*Opsets\nai.onnx 17"));
  EXPECT_THAT(inspected(), HasSubstr("scores: float32 1×10"));
  search("/stem/stem.0/Conv$");
  EXPECT_EQ(find<GraphView>().heatmap()->title_of(window.document().selection().item),
            "Conv 5×5 /2");
  const std::string text = inspected();
  EXPECT_LT(text.find("kernel_shape"), text.find("Params"));
  EXPECT_LT(text.find("16×3×5×5"), text.find("Params"));
}

TEST_F(Inspect, ASmallConstantShowsItsValueInTheWindowButNotInTheReport) {
  open("tests/data/cases/dequantized_weight.onnx");
  search("^DequantizeLinear$");
  ASSERT_TRUE(window.document().selection().node);
  EXPECT_THAT(inspected(), HasSubstr("= 0.1"));
  for (const Fact& fact : facts(*model().view, window.document().selection().node))
    EXPECT_THAT(fact.plain_lines(), testing::Each(testing::Not(HasSubstr("= 0.1"))));
}

TEST_F(Inspect, AFileThatWasWrittenAgainGivesNoValues) {
  const std::filesystem::path path = folder.path() / "model.onnx";
  std::filesystem::copy_file(sample, path);
  open(path);
  const auto& tensors = model().analysis->graph.tensors;
  // A small weight would be in memory, and stay valid.
  const auto size = [](const Tensor& each) {
    return each.stored() ? each.type.bytes().value() : 0;
  };
  const TensorId id(std::ranges::max_element(tensors, {}, size) - tensors.begin());
  Inspection inspection(model().request, model().analysis);
  const Result<WeightReader> reader = inspection.weight(id);
  ASSERT_TRUE(reader && reader->text_at(0, Values::real));
  last_write_time(path, last_write_time(path) + std::chrono::seconds(5));
  EXPECT_THAT(reader->text_at(0, Values::real).error().message.text(), HasSubstr("has changed"));
  EXPECT_THAT(inspection.weight(id).error().message.text(), HasSubstr("has changed"));
}

TEST_F(Inspect, AWeightIsReadOnlyWhenItIsLookedAtAndCanBeCopiedAndSaved) {
  open(sample);
  auto& weights = find<WeightPanel>();
  const QAbstractItemModel& values = *weights.findChild<QTableView*>()->model();
  const QAbstractItemModelTester tester(weights.findChild<QTableView*>()->model(),
                                        QAbstractItemModelTester::FailureReportingMode::Warning);
  click(find<GraphView>(), centre_of("Gemm"));
  EXPECT_FALSE(weights.jobs().busy());
  EXPECT_EQ(values.rowCount(), 0);

  menu_at(centre_of("Gemm"));
  choose_in_menu("Show the Weights");
  wait_for(weights.jobs());
  EXPECT_EQ(find<QComboBox>("weight").currentText(), "classifier.weight");
  EXPECT_EQ(QSize(values.columnCount(), values.rowCount()), QSize(64, 10));
  const WeightSummary& summary = find<Histogram>().summary();
  EXPECT_EQ(std::reduce(summary.histogram.begin(), summary.histogram.end()), 640);
  // PyTorch draws a linear layer's weights from ±1/√inputs.
  EXPECT_NEAR(summary.stats.min, -0.125, 0.005);
  EXPECT_NEAR(summary.stats.max, 0.125, 0.005);
  EXPECT_TRUE(find<QCheckBox>("as_stored").isHidden());

  press("save_weight");
  choose_file(folder.path() / "weight.npy");
  const InputSpec saved = parse_npy(read_text(folder.path() / "weight.npy")).value();
  EXPECT_EQ(saved.type.shape, (Shape{10, 64}));
  auto& table = *weights.findChild<QTableView*>();
  table.setCurrentIndex(values.index(2, 3));
  table.actions()[0]->trigger();
  float expected = 0;
  std::memcpy(&expected, &saved.bytes->at(((2 * 64) + 3) * sizeof expected), sizeof expected);
  EXPECT_EQ(QGuiApplication::clipboard()->text().toFloat(), expected);
}

TEST_F(Inspect, AFileThatIsCutWhileItsWeightIsShownGivesNoValuesAndNoCrash) {
  const std::filesystem::path path = folder.path() / "model.onnx";
  std::filesystem::copy_file(sample, path);
  open(path);
  search("/stage3/stage3.1/conv2/Conv$");
  wait_for(panel<WeightPanel>().jobs());
  const QAbstractItemModel& values = *find<WeightPanel>().findChild<QTableView*>()->model();
  EXPECT_NE(values.index(5, 5).data(), "?");
  resize_file(path, 10);
  EXPECT_EQ(values.index(5, 5).data(), "?");
}

TEST_F(Inspect, TheDocumentationFollowsTheSelectionInBothFrameworks) {
  const auto text = [this] {
    wait_for(panel<OperatorPanel>().jobs());
    return find<OperatorPanel>().findChild<QTextBrowser*>()->toPlainText().toStdString();
  };
  open(sample);
  search("^Gemm$");
  EXPECT_THAT(text(), testing::AllOf(HasSubstr("General Matrix multiplication"),
                                     HasSubstr("B = classifier.weight"),
                                     HasSubstr("transA = 0 (default)")));
  open("resources/samples/transformer_mini.pt2");
  search("^gelu$");
  EXPECT_THAT(text(), HasSubstr("aten::gelu(Tensor self"));
}

TEST_F(Inspect, SearchListsNodesAndWeightsAndAClickShowsTheValues) {
  open(sample);
  auto& found = find<MatchList>();
  EXPECT_FALSE(found.isVisible());
  search("classifier");
  ASSERT_TRUE(found.is_in_sight());
  auto& rows = *found.findChild<RowView*>();
  QStringList names;
  for (int row = 0; row < rows.model()->rowCount(); ++row)
    names << rows.model()->index(row, 0).data().toString();
  EXPECT_EQ(names.join(' '), "/classifier/Gemm classifier.weight classifier.bias");
  found.findChild<QCheckBox*>()->click();
  EXPECT_EQ(rows.model()->index(0, 0).data(), "classifier.weight");
  found.findChild<QCheckBox*>()->click();
  rows.setFocus();
  click(*rows.viewport(), rows.visualRect(rows.model()->index(2, 0)).center());
  EXPECT_EQ(selected(), "classifier.bias");
  EXPECT_EQ(window.document().selection().item, item("Gemm"));
  EXPECT_TRUE(find<WeightPanel>().is_in_sight());
  search("");
  EXPECT_FALSE(found.isVisible());
}

TEST_F(Inspect, AnEdgeCanBeHoveredAndClickedAndTheSpaceBesideItCannot) {
  open(sample);
  auto& graph = find<GraphView>();
  const QPointF on_edge = (centre_of("stage1") + centre_of("stage2")) / 2;
  QTest::mouseMove(&graph, on_edge.toPoint());
  EXPECT_EQ(graph.cursor().shape(), Qt::PointingHandCursor);
  click(graph, on_edge);
  EXPECT_THAT(selected(), testing::StartsWith("/stage1/stage1.1/"));
  EXPECT_THAT(inspected(), testing::AllOf(HasSubstr("1×16×64×64"), HasSubstr("Read by")));
  click(graph, on_edge - QPointF(40, 0));
  EXPECT_EQ(selected(), "");
}

TEST_F(Inspect, TheMenuOffersOnlyWhatAppliesToTheItem) {
  open(sample);
  EXPECT_THAT(menu_at(centre_of("GlobalAveragePool")),
              testing::AllOf(testing::Contains("Documentation"),
                             testing::Not(testing::Contains("Show the Weights"))));
  choose_in_menu("Copy the Name");
  EXPECT_EQ(QGuiApplication::clipboard()->text(), "/pool/GlobalAveragePool");
  EXPECT_THAT(menu_at(centre_of("stage2")), testing::Not(testing::Contains("Documentation")));
  choose_in_menu("Open");
  EXPECT_TRUE(model().drawing.open.contains(item("stage2")));
}

TEST_F(Inspect, ControlsThatDoNotApplyToATraceAreOffAndComeBack) {
  const auto enabled = [this] {
    QStringList names;
    for (const char* name : {"profile", "tune", "inputs_table", "params", "producer",
                             "export_timeline", "export_batch"}) {
      if (find<QAction>(name).isEnabled()) names << name;
    }
    return names.join(' ').toStdString();
  };
  open("resources/samples/training_step.json.gz");
  EXPECT_EQ(enabled(), "export_timeline");
  EXPECT_TRUE(find<WeightPanel>().parentWidget()->isHidden());
  open(sample);
  EXPECT_EQ(enabled(), "profile tune inputs_table params producer");
  EXPECT_FALSE(find<WeightPanel>().parentWidget()->isHidden());
  open("resources/samples/llama3_8b");
  EXPECT_TRUE(find<WeightPanel>().parentWidget()->isHidden());
}

}  // namespace
}  // namespace layerheat::test
