#include <QListWidget>
#include <QScrollBar>

#include "app/gui/manual_window.h"
#include "tests/gui/window.h"

namespace layerheat::test {
namespace {

using Help = Window;

TEST_F(Help, TheManualHasEveryPageAndFollowsItsLinks) {
  find<QAction>("glossary").trigger();
  const auto& manual = find<ManualWindow>();
  auto& text = *manual.findChild<QTextBrowser*>();
  auto& pages = *manual.findChild<QListWidget*>();
  EXPECT_TRUE(text.toPlainText().startsWith("Glossary"));
  QStringList listed;
  for (int row = 0; row < pages.count(); ++row) {
    pages.setCurrentRow(row);
    listed << pages.currentItem()->data(Qt::UserRole).toUrl().fileName();
    EXPECT_GT(text.toPlainText().size(), 300) << listed.back().toStdString();
  }
  for (const QString& page : QDir("docs").entryList({"*.md"}))
    EXPECT_TRUE(listed.contains(page)) << page.toStdString();

  find<QAction>("manual").trigger();
  emit text.anchorClicked(QUrl("window.md#settings"));
  settle();
  EXPECT_TRUE(text.toPlainText().startsWith("The window"));
  EXPECT_GT(text.verticalScrollBar()->value(), text.verticalScrollBar()->maximum() / 2);

  QTest::keyClicks(manual.findChild<QLineEdit*>("manual_search"), "sliding window");
  EXPECT_TRUE(pages.item(0)->isHidden());
  QTest::keyClick(manual.findChild<QLineEdit*>("manual_search"), Qt::Key_Return);
  EXPECT_EQ(text.textCursor().selectedText().toLower(), "sliding window");
}

TEST_F(Help, TheStartPageHasASampleOfEachKind) {
  for (const auto& [name, type] : {std::pair{"resnet_mini.onnx", Origin::Type::model_file},
                                   {"transformer_mini.pt2", Origin::Type::model_file},
                                   {"training_step.json.gz", Origin::Type::trace},
                                   {"llama3_8b", Origin::Type::configuration}}) {
    const MainWindow fresh;
    fresh.findChild<QPushButton*>(name)->click();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !fresh.document().busy(); }, patience_ms));
    ASSERT_NE(fresh.document().model(), nullptr) << name;
    EXPECT_EQ(fresh.document().model()->analysis->origin.type, type);
  }
}

}  // namespace
}  // namespace layerheat::test
