// tests/data/decoder.onnx has six layers of width 16, whose MLP of width 64 has eight times the
// MACs of a projection, and a cache.
#include <QScrollBar>

#include "tests/gui/window.h"
#include "views/docks/hot_spots.h"
#include "views/docks/inputs_editor.h"
#include "views/docks/module_tree.h"
#include "views/style/theme.h"

namespace layerheat::test {
namespace {

class FirstScreen : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open("tests/data/decoder.onnx");
  }

  const Heatmap& heatmap() { return *find<GraphView>().heatmap(); }
  bool in_view(ItemId id) {
    return QRectF(find<GraphView>().rect()).contains(find<GraphView>().rect_of(id));
  }

  void edit(int row, const char* text) {
    auto& rows = *panel<InputsEditor>().findChild<RowView*>();
    click(*rows.viewport(), rows.visualRect(rows.model()->index(row, 0)).center());
    QTest::keyClicks(QApplication::focusWidget(), text);
    type(Qt::Key_Return);
    settle();
  }
  std::string cell(int row, int column) {
    return panel<InputsEditor>()
        .findChild<RowView*>()
        ->model()
        ->index(row, column)
        .data()
        .toString()
        .toStdString();
  }
};

TEST_F(FirstScreen, NamesTheCostliestPartAndShowsItAtAnySize) {
  for (const QSize size : {QSize(1400, 860), QSize(800, 600)}) {
    window.resize(size);
    EXPECT_TRUE(QTest::qWaitFor([&] { return find<GraphView>().width() >= size.width() / 2; }));
    settle();
    EXPECT_EQ(window.size(), size);
    EXPECT_THAT(find<QLabel>("headline").text().toStdString(), HasSubstr("<b>layers.*.mlp ×6</b>"));
    EXPECT_TRUE(in_view(item("mlp")));
    EXPECT_GE(find<GraphView>().zoom(), 0.7);
    EXPECT_TRUE(find<QLineEdit>("search").isVisible());
  }
}

TEST_F(FirstScreen, TheFirstBlockStandsForAllUntilTheStackOpens) {
  choose_metric(Metric::macs);
  constexpr double one_mlp = 2 * 16 * 64;
  EXPECT_EQ(heatmap().figure(item("mlp")), 6 * one_mlp);
  const ItemId stack = item("layers.1 … 5");
  EXPECT_EQ(heatmap().label(stack), "");
  // The costliest part ends the scale although it is open, so the attention beside it is paler.
  EXPECT_EQ(heatmap().share_of(6 * one_mlp), 1);
  EXPECT_EQ(heatmap().share_of(6 * one_mlp / 4), 0.25);

  emit find<GraphView>().toggled(stack);
  settle();
  EXPECT_EQ(heatmap().figure(item("mlp")), one_mlp);
  EXPECT_EQ(heatmap().figure(stack), 5 * heatmap().figure(item("layers.0")));
}

TEST_F(FirstScreen, TheTreeSumsRepeatedBlocksUnlessAskedNotTo) {
  const auto text = [&] {
    return panel<ModuleTree>().findChild<RowView*>()->rows_as_text().toStdString();
  };
  EXPECT_THAT(text(), testing::ContainsRegex("mlp  ×6\t[^\t]*\t12288\t12288\t"));
  EXPECT_THAT(text(), testing::Not(HasSubstr("layers.3")));
  find<QAbstractButton>("summed").click();
  EXPECT_THAT(text(), HasSubstr("layers.3"));
}

TEST_F(FirstScreen, AHotSpotLeadsToItsModule) {
  auto& rows = *panel<HotSpots>().findChild<RowView*>();
  click(*rows.viewport(), rows.visualRect(rows.model()->index(0, 1)).center());
  EXPECT_EQ(selected(), "mlp");
  // The row, the box and the inspector give one share, and the row has the box's colour.
  const QString share = rows.model()->index(0, 1).data().toString();
  EXPECT_THAT(inspected(), HasSubstr("All 6 blocks"));
  EXPECT_THAT(inspected(), HasSubstr(share.toStdString()));
  EXPECT_EQ(std::ranges::count(inspected(), '%'), 1);
  EXPECT_NEAR(heatmap().share_text(item("mlp")).chopped(1).toDouble(), share.chopped(1).toDouble(),
              0.5);
  EXPECT_EQ(rows.model()->index(0, 1).data(colour_role), heatmap().colour(item("mlp"), false));
}

TEST_F(FirstScreen, APartOfSeveralBoxesHasTheColourOfTheHottest) {
  find<QAction>("open_all").trigger();
  settle();
  choose_metric(Metric::macs);
  const Breakdown& breakdown = *heatmap().breakdown();
  Part projections;
  for (const NodeId id : breakdown.nodes_in(breakdown.parts()[1])) {
    if (model().analysis->counts.nodes[id].macs.value != 256) continue;
    projections.nodes.push_back(id);
    projections.cost += Tally(heatmap().view(), Metric::macs, id);
  }
  ASSERT_GT(projections.nodes.size(), 4U);  // Their sum is past the end of the scale.
  EXPECT_EQ(heatmap().colour(projections, false), heatmap().colour_at(0.25, false));
}

TEST_F(FirstScreen, NothingScrollsSidewaysInASmallWindow) {
  QSettings().setValue("profile/runs", 5);
  run_profile();
  window.resize(1024, 700);
  EXPECT_TRUE(QTest::qWaitFor([&] { return find<GraphView>().width() >= 600; }));
  EXPECT_FALSE(panel<HotSpots>().findChild<RowView*>()->horizontalScrollBar()->isVisible());
  EXPECT_LE(find<QLabel>("totals").sizeHint().width(), find<QLabel>("totals").width());
}

TEST_F(FirstScreen, TheScaleSpansTheBoxesThatAreShown) {
  choose_metric(Metric::macs);
  find<QAction>("open_all").trigger();
  settle();
  EXPECT_EQ(heatmap().share_of(16 * 64), 1);
  EXPECT_EQ(heatmap().share_of(16 * 16), 0.25);
}

TEST(Colours, HotIsRedInBothThemes) {
  for (const bool dark : {false, true}) {
    const QColor hot = heat_colour(1, dark);
    EXPECT_GT(hot.red(), 3 * std::max(hot.green(), hot.blue()));
    EXPECT_GT(hot.hsvSaturation(), heat_colour(0, dark).hsvSaturation());
  }
}

TEST_F(FirstScreen, NotesAreFoldedAndOnlyAWarningGetsABanner) {
  EXPECT_EQ(banner(), "");
  EXPECT_EQ(cards(), "Params, FLOPs, Memory");
  EXPECT_EQ(find<QLabel>("trust").text(), "Exact, for assumed input sizes");
  EXPECT_EQ(find<QAbstractButton>("unfold_notes").text(), "1 note");
  EXPECT_FALSE(find<QLabel>("notes").isVisible());
  press("unfold_notes");
  EXPECT_TRUE(find<QLabel>("notes").isVisible());
  EXPECT_THAT(notes(), HasSubstr("Assuming batch = 1"));
}

TEST_F(FirstScreen, AProfileBringsTimeCardsAndGoesToTheHottestPart) {
  QSettings().setValue("profile/runs", 5);
  find<GraphView>().zoom_by(4);
  find<GraphView>().setFocus();
  type(Qt::Key_End);
  run_profile();
  EXPECT_EQ(cards(), "Time per run, Bound by, Possible saving");
  EXPECT_EQ(heatmap().metric(), Metric::latency);
  EXPECT_TRUE(
      QRectF(find<GraphView>().rect()).intersects(find<GraphView>().rect_of(heatmap().leader())));
  // The timeline of a run on the CPU stays closed, and is there for whoever opens it.
  EXPECT_FALSE(find<ChartPanel>("timeline").isVisible());
  EXPECT_EQ(panel<ChartPanel>("timeline").hint(), "");
}

TEST_F(FirstScreen, InputsAreEditedByDimensionOrByGroup) {
  EXPECT_EQ(find<QLineEdit>("inputs").text(), "batch=1; seq=1; past=1");
  EXPECT_EQ(cell(2, 0) + ' ' + cell(2, 2), "past assumed");
  EXPECT_EQ(cell(4, 0), "past.*.key  ×6");

  edit(2, "9");
  EXPECT_EQ(cell(2, 2), "set by you");
  EXPECT_EQ(model().analysis->graph.inputs.back().type.text(), "1x9x16");

  edit(4, "1x5x16");
  EXPECT_EQ(cell(2, 1) + ' ' + cell(2, 2), "5 derived from other sizes");

  edit(1, "many");
  EXPECT_THAT(banner(), HasSubstr("'many' is not a size"));
  edit(0, "1x");
  edit(1, "3");
  EXPECT_EQ(model().analysis->sizes_text().substr(0, 18), "1×3×16, 1×5×16");
}

TEST_F(FirstScreen, ChartsAreExportedIfTheyHaveTheirFigures) {
  find<QAction>("export_overview").trigger();
  choose_file(folder.path() / "overview.svg");
  EXPECT_THAT(read_text(folder.path() / "overview.svg"),
              HasSubstr("layers.*.mlp ×6 takes the most FLOPs"));
  EXPECT_THAT(read_text(folder.path() / "overview.svg"),
              HasSubstr("[Exact, for assumed input sizes]"));
  EXPECT_FALSE(find<QAction>("export_roofline").isEnabled());
}

}  // namespace
}  // namespace layerheat::test
