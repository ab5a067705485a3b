#include "views/widgets/finding_list.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include "core/insight/metrics/cell.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

/// Asks for the height of its text, and scrolls where the window has less room.
class ScrollingText : public QScrollArea {
 public:
  explicit ScrollingText(QLabel* text) {
    setWidget(text);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override {
    return widget()->heightForWidth(width);
  }
  [[nodiscard]] QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }
};

}  // namespace

FindingList::FindingList(QWidget* parent)
    : QWidget(parent), text_(new QLabel), unfold_(new QToolButton) {
  text_->setObjectName("findings");
  text_->setTextFormat(Qt::RichText);
  text_->setWordWrap(true);
  text_->setAlignment(Qt::AlignTop);
  text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  text_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  unfold_->setObjectName("unfold_findings");
  unfold_->setCheckable(true);
  unfold_->setAutoRaise(true);
  unfold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  unfold_->setIconSize({10, 10});
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(4, 0, 0, 0);
  layout->addWidget(new ScrollingText(text_), 1);
  layout->addWidget(unfold_, 0, Qt::AlignTop);
  connect(unfold_, &QToolButton::toggled, this, &FindingList::write_text);
  connect(
      text_, &QLabel::linkActivated, this,
      [this](const QString& link) {
        if (link.toULongLong() < findings_.size()) emit chosen(findings_[link.toULongLong()]);
      },
      Qt::QueuedConnection);
  hide();
}

void FindingList::show_findings(View view) {
  findings_ = findings_of(view);
  unfold_->setText(findings_.size() == 2 ? tr("1 more finding")
                                         : tr("%1 more findings").arg(std::ssize(findings_) - 1));
  unfold_->setVisible(findings_.size() > 1);
  write_text();
  setVisible(!findings_.empty());
}

void FindingList::write_text() {
  const QString faint = Theme::of(palette()).faint_ink.name();
  QString rows;
  for (int number = 0; const Finding& finding :
                       findings_ | std::views::take(unfold_->isChecked() ? findings_.size() : 1)) {
    QString saving = "<b>" + for_window(finding.label()).toHtmlEscaped() + "</b>";
    if (finding.gap || !finding.nodes.empty())
      saving = QString("<a href='%1' style='text-decoration:none'>%2</a>").arg(number).arg(saving);
    rows += QString(
                "<tr><td style='white-space:pre; padding-right:8px'>%1</td><td>%2 <span "
                "style='color:%3'>%4</span></td></tr>")
                .arg(saving, for_window(finding.evidence).toHtmlEscaped(), faint,
                     for_window(finding.cure).toHtmlEscaped());
    ++number;
  }
  unfold_->setArrowType(unfold_->isChecked() ? Qt::DownArrow : Qt::RightArrow);
  text_->clear();  // A label keeps the colour that its links had when its text was set.
  text_->setText("<table cellspacing=1>" + rows + "</table>");
  layout()->itemAt(0)->widget()->updateGeometry();
}

void FindingList::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) write_text();
}

}  // namespace layerheat
