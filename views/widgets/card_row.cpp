#include "views/widgets/card_row.h"

#include <QHBoxLayout>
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
    painter.setBrush(theme.plain_fill);
    painter.drawRoundedRect(rect(), 8, 8);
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
  static constexpr int padding = 10;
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

}  // namespace

CardRow::CardRow() : row_(new QHBoxLayout(this)) {
  row_->setContentsMargins(0, 0, 0, 0);
  row_->setSpacing(6);
}

void CardRow::show_cards(const std::vector<Card>& cards) {
  qDeleteAll(findChildren<QWidget*>("card"));
  for (const Card& card : cards) {
    auto* shown = new CardView(card);
    row_->addWidget(shown);
    shown->show();
  }
  share_width();
}

/// Each card gets its least width, and a share of the rest by how much more it would like.
void CardRow::share_width() {
  const auto card = [this](int at) { return static_cast<CardView*>(row_->itemAt(at)->widget()); };
  int spare = width() - (6 * (row_->count() - 1));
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

void CardRow::resizeEvent(QResizeEvent* /*event*/) { share_width(); }

QToolButton* folding_button(QWidget* folded) {
  auto* button = new QToolButton;
  button->setObjectName("unfold_notes");
  button->setCheckable(true);
  button->setAutoRaise(true);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setArrowType(Qt::RightArrow);
  button->setIconSize({10, 10});
  folded->hide();
  QObject::connect(button, &QToolButton::toggled, folded, [button, folded](bool open) {
    folded->setVisible(open);
    button->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
  });
  return button;
}

}  // namespace layerheat
