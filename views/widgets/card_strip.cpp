#include "views/widgets/card_strip.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

/// One large figure, between its label and its detail.
class CardView : public QWidget {
 public:
  explicit CardView(const Card& card)
      : label_(for_window(card.label)),
        figure_(for_window(card.figure)),
        detail_(for_window(card.detail)),
        tone_(card.tone) {
    setObjectName("card");
    setAccessibleName(label_);
    setAccessibleDescription(figure_ + ", " + detail_);
    setToolTip("<p style='white-space:pre'>" +
               (label_ + ": " + figure_ + '\n' + detail_).toHtmlEscaped());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }

  /// Returns the width in which the label, and the figure in its smallest size, are whole.
  [[nodiscard]] int least_width() const {
    return (2 * padding) +
           std::max({QFontMetrics(sized(font(), smallest, true)).horizontalAdvance(figure_),
                     QFontMetrics(small()).horizontalAdvance(label_), 60}) +
           2;
  }
  /// Returns the width in which the figure has its full size, and the detail needs one line.
  [[nodiscard]] int wanted_width() const {
    return std::max(
        least_width() + 1,
        (2 * padding) +
            std::max(QFontMetrics(sized(font(), largest, true)).horizontalAdvance(figure_),
                     std::min(QFontMetrics(small()).horizontalAdvance(detail_), 240)));
  }

  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override {
    const int room = width - (2 * padding);
    return detail_top + 5 +
           QFontMetrics(small())
               .boundingRect({0, 0, room, 0}, Qt::TextWordWrap, detail_in(room))
               .height();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const Theme theme = Theme::of(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.canvas);
    painter.drawRoundedRect(rect(), 6, 6);
    const double room = width() - (2 * padding);
    painter.setFont(small());
    painter.setPen(theme.faint_ink);
    const QFontMetricsF metrics(small());
    painter.drawText(QPointF(padding, 16), metrics.elidedText(label_, Qt::ElideRight, room));
    painter.drawText(QRectF(padding, detail_top, room, height() - detail_top), Qt::TextWordWrap,
                     detail_in(room));
    int size = largest;
    while (size > smallest &&
           QFontMetricsF(sized(font(), size, true)).horizontalAdvance(figure_) > room)
      --size;
    painter.setFont(sized(font(), size, true));
    painter.setPen(std::array{theme.ink, theme.good, theme.bad}.at(std::to_underlying(tone_)));
    painter.drawText(QPointF(padding, detail_top - 4), figure_);
  }

 private:
  static constexpr int padding = 8;
  static constexpr int smallest = 12;
  static constexpr int largest = 20;
  static constexpr int detail_top = 42;

  [[nodiscard]] QFont small() const { return sized(font(), 11); }
  /// Returns the detail with each path cut to the width of a line.
  [[nodiscard]] QString detail_in(double room) const {
    QStringList words = detail_.split(' ');
    for (QString& word : words) {
      if (word.toUtf8().size() == word.size())
        word = elided_path(word, QFontMetricsF(small()), room);
    }
    return words.join(' ');
  }

  QString label_;
  QString figure_;
  QString detail_;
  Card::Tone tone_;
};

QString link_to(const QString& target, const QString& html) {
  return QString("<a href='%1' style='text-decoration:none'>%2</a>").arg(target, html);
}

QLabel* text_label(const char* name, Qt::TextFormat format) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(format);
  label->setWordWrap(true);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return label;
}

}  // namespace

CardStrip::CardStrip(QWidget* parent)
    : QWidget(parent),
      row_(new QHBoxLayout),
      headline_(text_label("headline", Qt::RichText)),
      trust_(new QLabel),
      unfold_(new QToolButton),
      notes_(text_label("notes", Qt::RichText)) {
  trust_->setObjectName("trust");
  trust_->setTextFormat(Qt::PlainText);
  unfold_->setObjectName("unfold_notes");
  unfold_->setCheckable(true);
  unfold_->setAutoRaise(true);
  unfold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  unfold_->setArrowType(Qt::RightArrow);
  unfold_->setIconSize({10, 10});
  notes_->setForegroundRole(QPalette::PlaceholderText);
  notes_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  notes_->hide();
  auto* marks = new QVBoxLayout;
  marks->setSpacing(0);
  marks->addWidget(trust_, 0, Qt::AlignRight);
  marks->addWidget(unfold_, 0, Qt::AlignRight);
  auto* words = new QHBoxLayout;
  words->setContentsMargins(4, 0, 0, 0);
  words->addWidget(headline_, 1);
  words->addLayout(marks);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 4, 6, 4);
  layout->setSpacing(4);
  row_->setSpacing(6);
  layout->addLayout(row_);
  layout->addLayout(words);
  layout->addWidget(notes_);
  layout->addWidget(findings_);
  connect(findings_, &FindingList::chosen, this, &CardStrip::wants_finding);
  connect(unfold_, &QToolButton::toggled, this, [this](bool open) {
    notes_->setVisible(open);
    unfold_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
  });
  for (const QLabel* label : {headline_, notes_})
    connect(
        label, &QLabel::linkActivated, this,
        [this](const QString& link) {
          if (link == "part") emit wants_leader();
          if (link == "profile") emit wants_profile();
          if (link == "sizes") emit wants_sizes();
        },
        Qt::QueuedConnection);
  hide();
}

void CardStrip::show_model(const Breakdown& breakdown, bool provisional) {
  constexpr std::size_t most_notes = 8;  // The inspector has them all.
  const View view = breakdown.view();
  qDeleteAll(findChildren<QWidget*>("card", Qt::FindDirectChildrenOnly));
  for (const Card& card : cards(breakdown)) {
    auto* shown = new CardView(card);
    row_->addWidget(shown);
    shown->show();
  }
  share_width();
  findings_->show_findings(view);
  const Trust trust(view);
  level_ = trust.level;
  trust_->setText(for_window(trust.mark));
  trust_->setToolTip("<p>" + for_window(trust.reason).toHtmlEscaped());
  trust_->setVisible(!provisional);
  const std::vector<Message> notes = provisional ? std::vector<Message>() : view.caveats();
  QStringList lines;
  for (const Message& note : notes | std::views::take(most_notes))
    lines << for_window(note).toHtmlEscaped();
  if (notes.size() > most_notes) lines << tr("The inspector lists the other notes.");
  if (view->origin.has_model() && !view->decoding && !lines.isEmpty() &&
      std::ranges::any_of(view->graph.inputs, &ModelInput::assumed))
    lines[0] += ' ' + link_to("sizes", tr("Set Sizes"));
  notes_->setText(lines.join("<br>"));
  unfold_->setText(notes.size() == 1 ? tr("1 note") : tr("%1 notes").arg(notes.size()));
  unfold_->setVisible(!notes.empty());
  if (notes.empty()) unfold_->setChecked(false);
  paint_texts();
  show();
}

void CardStrip::show_headline(const Breakdown& breakdown) {
  // The name goes into the translated sentence as a link, in the place of a private character.
  const QString place(QChar(0xE000));
  const View view = breakdown.view();
  QString text;
  if (!breakdown.parts().empty() && (view.timed_now() || !is_timed(breakdown.metric()))) {
    const QString name = elided_path(for_window(breakdown.label_of(breakdown.parts()[0])),
                                     QFontMetricsF(font()), 300);
    text = for_window(headline(breakdown, verbatim(place.toStdString())))
               .toHtmlEscaped()
               .replace(place, link_to("part", "<b>" + name.toHtmlEscaped() + "</b>"));
  }
  if (view->origin.can_run() && !view.timed_now())
    text += ' ' + link_to("profile", tr("Measure its time"));
  headline_->setText(text);
}

/// A label keeps the colour that its links had when its text was set.
void CardStrip::paint_texts() {
  for (QLabel* label : {headline_, notes_}) {
    const QString text = label->text();
    label->clear();
    label->setText(text);
  }
  const Theme theme = Theme::of(palette());
  const QColor ink =
      std::array{theme.good, theme.faint_ink, theme.warning}.at(std::to_underlying(level_));
  trust_->setStyleSheet(
      QString("#trust { color: %1; border: 1px solid %1; border-radius: 8px; padding: 0 4px }")
          .arg(ink.name()));
}

/// Each card gets its least width, and a share of the rest by how much more it would like.
void CardStrip::share_width() {
  const auto card = [this](int at) { return static_cast<CardView*>(row_->itemAt(at)->widget()); };
  int spare = width() - (6 * (row_->count() + 1));
  int wishes = 0;
  for (int at = 0; at < row_->count(); ++at) {
    spare -= card(at)->least_width();
    wishes += card(at)->wanted_width() - card(at)->least_width();
  }
  const int beyond = std::max(spare - wishes, 0);
  for (int at = 0; at < row_->count(); ++at) {
    const int wish = card(at)->wanted_width() - card(at)->least_width();
    row_->setStretch(at, card(at)->least_width() + (std::clamp(spare, 0, wishes) * wish / wishes) +
                             (beyond / row_->count()));
  }
}

void CardStrip::resizeEvent(QResizeEvent* /*event*/) { share_width(); }

void CardStrip::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) paint_texts();
}

}  // namespace layerheat
