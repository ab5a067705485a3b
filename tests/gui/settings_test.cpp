// The settings file of a release opens whole. Never write that file again.
#include <QCryptographicHash>

#include "app/gui/preferences.h"
#include "app/gui/profile_dialog.h"
#include "core/base/text.h"
#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

TEST(ReleasedSettings, OpenWhole) {
  // The model must exist, so its path and the key that is made from that are this checkout's.
  const std::filesystem::path model =
      std::filesystem::canonical("tests/data/cases/symbolic_batch.onnx");
  const QByteArray key =
      QCryptographicHash::hash(model.string(), QCryptographicHash::Sha256).toHex().left(16);
  std::string text = read_text("tests/data/released/4a36424/LayerHeat.conf");
  text = replace_all(text, "/tmp/models/symbolic_batch.onnx", model.string());
  text = replace_all(text, "057db8f4a48b9bba", key.toStdString());
  const TempFolder folder;
  const QSettings released(folder.write("released.conf", text).c_str(), QSettings::IniFormat);
  for (const QString& name : released.allKeys()) QSettings().setValue(name, released.value(name));

  EXPECT_THAT(recent_files(), ElementsAre(model));
  const ProfilePlan plan = stored_plan().value();
  EXPECT_EQ(plan.settings.warmup, 2);
  EXPECT_EQ(plan.settings.runs, 7);
  EXPECT_EQ(plan.settings.threads, 1);
  EXPECT_THAT(plan.sweep.sizes, ElementsAre(1, 2));

  MainWindow window;
  for (const char* name : {"sideways", "log_scale", "dark"})
    EXPECT_TRUE(window.findChild<QAction*>(name)->isChecked()) << name;
  for (const char* name : {"fold", "minimap"})
    EXPECT_FALSE(window.findChild<QAction*>(name)->isChecked()) << name;
  window.open({model});
  ASSERT_TRUE(QTest::qWaitFor([&] { return !window.document().busy(); }, patience_ms));
  EXPECT_EQ(window.document().model()->analysis->sizes_text(), "3×4");
  EXPECT_EQ(window.document().model()->drawing.scene->direction, Direction::right);
  EXPECT_TRUE(window.restoreState(released.value("window/docks").toByteArray()));
  QSettings().clear();
}

}  // namespace
}  // namespace layerheat::test
