// tests/data/decoder.onnx has six layers of width 16, whose MLP of width 64 has eight times the
// MACs of a projection, and a cache.
#include "tests/gui/window.h"
#include "views/docks/hot_spots.h"
#include "views/docks/inputs_editor.h"
#include "views/docks/module_tree.h"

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
    EXPECT_TRUE(QTest::qWaitFor([&] { return find<GraphView>().width() >= size.width() * 2 / 5; }));
    settle();
    EXPECT_EQ(window.size(), size);
    EXPECT_THAT(find<QLabel>("headline").text().toStdString(), HasSubstr("<b>layers.*.mlp</b>"));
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
  // The scale ends at the costliest layer, and not at the module around it.
  EXPECT_EQ(heatmap().share_of(6 * one_mlp / 2), 1);
  EXPECT_EQ(heatmap().share_of(6 * one_mlp / 4), 0.5);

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
  EXPECT_THAT(inspected(), HasSubstr("In all 6 blocks"));
}

TEST_F(FirstScreen, InputsAreEditedByDimensionOrByGroup) {
  EXPECT_EQ(find<QLineEdit>("inputs").text(), "batch=1; seq=1; past=1");
  EXPECT_EQ(cell(2, 0) + ' ' + cell(2, 2), "past assumed");
  EXPECT_EQ(cell(4, 0), "past.*.key  ×6");

  edit(2, "9");
  EXPECT_EQ(cell(2, 2), "set by you");
  EXPECT_EQ(model().analysis->graph.inputs.back().type.text(), "1x9x16");

  edit(4, "1x5x16");
  EXPECT_EQ(cell(2, 1) + ' ' + cell(2, 2), "5 from other sizes");

  edit(1, "many");
  EXPECT_THAT(banner(), HasSubstr("'many' is not a size"));
  edit(0, "1x");
  edit(1, "3");
  EXPECT_EQ(model().analysis->sizes_text().substr(0, 18), "1×3×16, 1×5×16");
}

TEST_F(FirstScreen, ChartsAreExportedOrSayWhatTheyLack) {
  find<QAction>("export_overview").trigger();
  choose_file(folder.path() / "overview.svg");
  EXPECT_THAT(read_text(folder.path() / "overview.svg"), HasSubstr("Costliest: layers.*.mlp ×6"));
  find<QAction>("export_roofline").trigger();
  EXPECT_THAT(banner(), HasSubstr("has not been profiled"));
}

}  // namespace
}  // namespace layerheat::test
