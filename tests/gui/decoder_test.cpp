// Language models in the window: dropping a folder, the phase bar, and the chart of memory.
#include <QDockWidget>
#include <QFileDialog>
#include <QSlider>
#include <QSpinBox>

#include "app/gui/gpu_table.h"
#include "app/gui/phase_bar.h"
#include "tests/gui/window.h"
#include "views/docks/rows.h"

namespace layerheat::test {
namespace {

constexpr const char* llama = "tests/data/decoders/llama3_8b";
constexpr std::int64_t cached_per_token = 2LL * 32 * 1024 * 2;

class DecoderWindow : public Window {
 protected:
  /// A move that came while the window was counting starts another count.
  void settle_fully() {
    do {
      settle();
    } while (window.document().busy());
  }

  void choose(const char* box, const QString& text) {
    auto& list = find<QComboBox>(box);
    list.setCurrentIndex(list.findText(text, Qt::MatchStartsWith));
    emit list.activated(list.currentIndex());
    settle_fully();
  }

  template <class Part>
  Part& part_of(const char* control) {
    return *find<QWidget>(control).findChild<Part*>();
  }
  [[nodiscard]] const Decoding& pass() const { return *model().analysis->decoding; }
  [[nodiscard]] std::int64_t cache() const {
    return model().analysis->decoder_totals().kv_cache_bytes.value;
  }
};

TEST_F(DecoderWindow, ADroppedFolderGetsItsControlsAndOtherModelsDoNot) {
  drop({llama}, window);
  EXPECT_THAT(window.windowTitle().toStdString(), testing::StartsWith("llama3_8b"));
  EXPECT_TRUE(find<PhaseBar>().isVisible());
  EXPECT_TRUE(find<QDockWidget>("context").isVisible());
  EXPECT_EQ(find<ChartPanel>("context").hint(), "");
  EXPECT_TRUE(find<GpuTable>().is_in_sight());
  emit find<GraphView>().picked({});
  settle();
  EXPECT_FALSE(find<GpuTable>().is_in_sight());
  EXPECT_THAT(inspected(), testing::Not(testing::HasSubstr("H100")));
  EXPECT_FALSE(model().analysis->gpu);
  choose("device", "H100 SXM");
  EXPECT_THAT(inspected(), testing::HasSubstr("It fits the 79.2 GiB of the H100"));
  choose("device", "T4");
  EXPECT_THAT(inspected(), testing::HasSubstr("It does not fit the 14.6 GiB of the T4"));
  choose("weights", "int4");
  EXPECT_THAT(inspected(), testing::HasSubstr("It fits the 14.6 GiB of the T4"));

  open(sample);
  EXPECT_FALSE(find<PhaseBar>().isVisible());
  EXPECT_FALSE(find<QDockWidget>("context").isVisible());
  EXPECT_EQ(find<QComboBox>("device").currentText(), "Auto");
}

TEST_F(DecoderWindow, SlidersCountAgainInTheSamePicture) {
  open(llama);
  type(Qt::CTRL | Qt::Key_H);
  const std::string chosen = selected();
  const auto placements = model().drawing.placements;
  press("decoding");
  settle_fully();
  EXPECT_EQ(pass().context, 512);
  // These come faster than they are counted, and the last must stand.
  for (int step = 0; step < 3; ++step) QTest::keyClick(&part_of<QSlider>("tokens"), Qt::Key_PageUp);
  QTest::keyClick(&part_of<QSlider>("batch_size"), Qt::Key_Right);
  settle_fully();
  EXPECT_EQ(cache(), cached_per_token * 2 * 4097);
  choose("cache", "fp8");
  EXPECT_EQ(cache(), 4097 * cached_per_token);
  EXPECT_EQ(model().drawing.placements, placements);
  EXPECT_EQ(selected(), chosen);
  EXPECT_EQ(&find<GraphView>().heatmap()->analysis(), model().analysis.get());

  type_inputs("input_ids=3x1; cached_tokens=99");
  EXPECT_EQ(part_of<QSpinBox>("tokens").value(), 99);
  EXPECT_EQ(part_of<QSpinBox>("batch_size").value(), 3);
  press("prompt");
  settle_fully();
  open(sample);
  open(llama);
  EXPECT_EQ(cache(), cached_per_token * 3 * 99);
}

TEST_F(DecoderWindow, TheTableOfGpusFollowsTheControls) {
  open("tests/data/decoders/llama3_70b");
  auto& rows = *find<GpuTable>().findChild<RowView*>();
  const auto cell = [&](const char* gpu, int column) {
    const QAbstractItemModel& table = *rows.model();
    return table.match(table.index(0, 0), Qt::DisplayRole, gpu, 1, Qt::MatchExactly)
        .at(0)
        .siblingAtColumn(column);
  };
  const auto figure = [&](const char* gpu, int column) {
    return cell(gpu, column).data(exact_role).toDouble();
  };
  const char* h100 = "H100 SXM 80 GB";
  ASSERT_TRUE(rows.isVisible());
  // The weights take 131.4 GiB, and in fp8 a little over half of that.
  EXPECT_EQ(figure(h100, 1), 2);
  EXPECT_EQ(figure("B200", 1), 1);
  choose("weights", "fp8");
  EXPECT_EQ(figure(h100, 1), 1);
  EXPECT_GT(figure("B200", 5), 1.5 * figure(h100, 5));

  press("requests");
  settle_fully();
  EXPECT_TRUE(find<QWidget>("answer").isVisible());
  part_of<QSpinBox>("batch_size").setValue(400);
  settle_fully();
  EXPECT_EQ(pass().requests->generate, 256);
  EXPECT_EQ(figure(h100, 1), 2);
  EXPECT_DOUBLE_EQ(figure(h100, 6), 400 * figure(h100, 5));

  const double rate = figure(h100, 6);
  rows.scrollTo(cell(h100, 0));
  click(*rows.viewport(), rows.visualRect(cell(h100, 0)).center());
  settle_fully();
  EXPECT_DOUBLE_EQ(model().view->decoding_tokens_per_second().value(), rate);
  EXPECT_TRUE(std::ranges::contains(model().analysis->graph.nodes, "all_reduce", &Node::op));

  choose("gpu_count", "1");
  EXPECT_EQ(cell(h100, 2).data(), "no");
  EXPECT_EQ(cell(h100, 6).data(), "");
  EXPECT_FALSE(model().view->decoding_tokens_per_second());
  choose("gpu_count", "1, eager");
  EXPECT_FALSE(find<QDockWidget>("gpus").isVisible());
}

TEST_F(DecoderWindow, TrainingShowsItsMemoryAndWhatWouldMakeItFit) {
  constexpr std::int64_t weights = 2 * 8'030'261'248;
  open(llama);
  choose("device", "L40S");
  press("training");
  settle_fully();
  EXPECT_EQ(model().view->memory().optimizer.value, 2 * weights);
  EXPECT_TRUE(find<ChartPanel>("memory").is_in_sight());
  EXPECT_EQ(find<ChartPanel>("memory").hint(), "");
  EXPECT_FALSE(find<QDockWidget>("gpus").isVisible());
  EXPECT_TRUE(find<QLabel>("findings").text().contains("The step fits with"));
  choose("gpu_count", "8");
  EXPECT_EQ(model().view->memory().optimizer.value, 2 * weights / 8);
  choose("gpu_count", "1");
  choose("tuning", "LoRA, checkpointed");
  EXPECT_LT(model().view->memory().total().value, weights * 11 / 10);
  EXPECT_FALSE(find<QLabel>("findings").text().contains("The step fits with"));
  choose_metric(Metric::held);
  EXPECT_EQ(find<GraphView>().heatmap()->metric(), Metric::held);

  press("prompt");
  settle_fully();
  EXPECT_FALSE(model().analysis->counts.trains);
  EXPECT_FALSE(find<QWidget>("tuning").isVisible());
}

TEST_F(DecoderWindow, FileOpenTakesAModelsFolderAndEntersAnother) {
  press("open_button");
  choose_file("tests/data/decoders");
  EXPECT_EQ(find<QFileDialog>().directory().dirName(), "decoders");
  EXPECT_EQ(window.document().model(), nullptr);
  choose_file(llama);
  EXPECT_EQ(banner(), "");
  EXPECT_THAT(window.windowTitle().toStdString(), testing::StartsWith("llama3_8b"));
}

TEST_F(DecoderWindow, ARefusedSizeLeavesTheControlsAsTheModelIs) {
  open(folder.write("config.json", R"({"model_type": "gpt2"})"));
  part_of<QSpinBox>("tokens").setValue(5000);
  settle_fully();
  EXPECT_THAT(banner(), testing::HasSubstr("1,024 positions"));
  EXPECT_EQ(part_of<QSpinBox>("tokens").value(), 512);
  open(folder.write("other.json", R"({"model_type": "olmo"})"));
  EXPECT_THAT(banner(), testing::HasSubstr("\nimport layerheat, torch, transformers\n"));
}

}  // namespace
}  // namespace layerheat::test
