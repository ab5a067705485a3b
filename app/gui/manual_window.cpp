#include "app/gui/manual_window.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QImage>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "views/style/theme.h"

namespace layerheat {
namespace {

constexpr QLatin1StringView manual_root("qrc:/manual/");
constexpr int text_width = 820;

/// Returns an empty text if the manual has no such page.
QString text_of_page(const QUrl& page) {
  QFile file(':' + page.path());
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Returns a heading's anchor, as the pages' links have it.
QString anchor_of(const QString& heading) {
  static const QRegularExpression punctuation(R"([^\w\- ])");
  return heading.toLower().remove(punctuation).replace(' ', '-');
}

}  // namespace

ManualWindow::ManualWindow(QWidget* parent)
    : QDialog(parent), search_(new QLineEdit), pages_(new QListWidget), text_(new QTextBrowser) {
  setWindowTitle(tr("LayerHeat's Manual"));
  search_->setObjectName("manual_search");
  search_->setPlaceholderText(tr("Search the manual"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  pages_->setAccessibleName(tr("Pages"));
  pages_->setFrameShape(QFrame::NoFrame);
  pages_->setSpacing(2);
  pages_->setFixedWidth(240);
  pages_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  text_->setAccessibleName(windowTitle());
  text_->setFrameShape(QFrame::NoFrame);
  text_->setOpenLinks(false);
  text_->document()->setDocumentMargin(20);
  // The README's tables have the pages in their order.
  static const QRegularExpression link(R"([|\x{b7}] \[([^\]]+)\]\(([^)]+)\))");
  for (const QRegularExpressionMatch& found :
       link.globalMatch(text_of_page(QUrl(manual_root + "README.md"))))
    (new QListWidgetItem(found.captured(1), pages_))
        ->setData(Qt::UserRole, QUrl(manual_root + found.captured(2)));
  auto* left = new QVBoxLayout;
  left->addWidget(search_);
  left->addWidget(pages_);
  auto* layout = new QHBoxLayout(this);
  layout->addLayout(left);
  layout->addWidget(text_, 1);
  resize(QSize(text_width + 340, 800).boundedTo(parent->size()));

  connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item != nullptr) follow(item->data(Qt::UserRole).toUrl());
  });
  connect(text_, &QTextBrowser::anchorClicked, this, &ManualWindow::follow, Qt::QueuedConnection);
  connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    if (text_->find(search_->text())) return;
    for (int step = 1; step <= pages_->count(); ++step) {
      QListWidgetItem* next = pages_->item((pages_->currentRow() + step) % pages_->count());
      if (next->isHidden()) continue;
      follow(next->data(Qt::UserRole).toUrl());
      return;
    }
  });
}

void ManualWindow::show_page(const QString& page) {
  search_->clear();
  follow(QUrl(manual_root + page));
}

void ManualWindow::follow(const QUrl& link) {
  const QUrl target = shown_.resolved(link);
  if (target.scheme() == "https") QDesktopServices::openUrl(target);
  const QString markdown =
      target.scheme() == "qrc" && target.path().endsWith(".md") ? text_of_page(target) : QString();
  if (markdown.isEmpty()) return;
  shown_ = target.adjusted(QUrl::RemoveFragment);
  text_->document()->setBaseUrl(shown_);
  text_->setMarkdown(markdown);
  dress_page();
  const QSignalBlocker quiet(pages_);
  for (int row = 0; row < pages_->count(); ++row) {
    if (pages_->item(row)->data(Qt::UserRole) == shown_) pages_->setCurrentRow(row);
  }
  text_->moveCursor(QTextCursor::Start);
  if (target.hasFragment()) {
    text_->scrollToAnchor(target.fragment());
  } else if (!search_->text().isEmpty()) {
    text_->find(search_->text());
  }
}

/// Qt's Markdown gives headings no anchors, pictures their full size, and tables heavy borders.
void ManualWindow::dress_page() {
  const Theme theme = Theme::of(palette());
  QTextDocument* page = text_->document();
  std::vector<std::pair<QTextCursor, QTextCharFormat>> changes;
  for (QTextBlock block = page->begin(); block.isValid(); block = block.next()) {
    QTextBlockFormat spacing = block.blockFormat();
    if (spacing.headingLevel() > 0) spacing.setTopMargin(18);
    if (spacing.hasProperty(QTextFormat::BlockCodeFence)) spacing.setBackground(theme.plain_fill);
    spacing.setNonBreakableLines(false);
    QTextCursor(block).setBlockFormat(spacing);
    for (auto at = block.begin(); !at.atEnd(); ++at) {
      QTextCursor cursor(page);
      cursor.setPosition(at.fragment().position());
      cursor.setPosition(at.fragment().position() + at.fragment().length(),
                         QTextCursor::KeepAnchor);
      if (QTextImageFormat image = at.fragment().charFormat().toImageFormat(); image.isValid()) {
        const QImage picture(':' + shown_.resolved(image.name()).path());
        QImage fitted = picture.scaledToWidth(static_cast<int>(text_width * devicePixelRatio()),
                                              Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(devicePixelRatio());
        image.setName("fitted:" + image.name());
        page->addResource(QTextDocument::ImageResource, QUrl(image.name()), fitted);
        changes.emplace_back(cursor, image);
      } else if (spacing.headingLevel() > 0 && at == block.begin()) {
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchor_of(block.text())});
        changes.emplace_back(cursor, anchor);
      }
    }
  }
  for (auto& [cursor, format] : changes) cursor.mergeCharFormat(format);
  for (QTextFrame* frame : page->rootFrame()->childFrames()) {
    auto* table = qobject_cast<QTextTable*>(frame);
    if (table == nullptr) continue;
    QTextTableFormat format = table->format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderBrush(theme.frame);
    format.setCellPadding(5);
    table->setFormat(format);
  }
}

void ManualWindow::search() {
  for (int row = 0; row < pages_->count(); ++row) {
    QListWidgetItem* item = pages_->item(row);
    item->setHidden(!text_of_page(item->data(Qt::UserRole).toUrl())
                         .contains(search_->text(), Qt::CaseInsensitive));
  }
  text_->moveCursor(QTextCursor::Start);
  text_->find(search_->text());
}

}  // namespace layerheat
