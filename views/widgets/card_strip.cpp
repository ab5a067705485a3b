#include "views/widgets/card_strip.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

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
      cards_(new CardRow),
      headline_(text_label("headline", Qt::RichText)),
      trust_(new QLabel),
      notes_(text_label("notes", Qt::RichText)),
      unfold_(folding_button(notes_)) {
  trust_->setObjectName("trust");
  trust_->setTextFormat(Qt::PlainText);
  notes_->setForegroundRole(QPalette::PlaceholderText);
  notes_->setTextInteractionFlags(Qt::TextBrowserInteraction);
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
  layout->addWidget(cards_);
  layout->addLayout(words);
  layout->addWidget(notes_);
  layout->addWidget(findings_);
  connect(findings_, &FindingList::chosen, this, &CardStrip::wants_finding);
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
  cards_->show_cards(cards(breakdown));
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

void CardStrip::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) paint_texts();
}

}  // namespace layerheat
