#include "views/style/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <array>

#include "views/style/theme.h"

namespace layerheat {
namespace {

/// SVG paths on a square of 20, in the order of `Glyph`.
constexpr std::array outlines{
    "M2.5 16V4h5l1.5 2h6.5v3M2.5 16l2.5-7h13l-2.5 7z",
    "M10 3v9M6.5 8.5L10 12l3.5-3.5M3.5 12.5v4h13v-4",
    "M12 4.5L6.5 10l5.5 5.5",
    "M8 4.5l5.5 5.5L8 15.5",
    "M6 4l10 6-10 6z",
    "M3 6h14M3 14h14M7.5 3.5v5M12.5 11.5v5",
    "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
    "M3 4h14v12H3zM3 14l4.5-5 3.5 4 2-2 4 4",
    "M13 13l4 4M14 9A5 5 0 1 1 4 9a5 5 0 0 1 10 0",
    "M10 2.5c0 4 5 5.5 5 10a5 5 0 0 1-10 0c0-2 1-3.3 2-4.3.3 1.3 1 2 1.5 2.3C8.5 7.5 8 5 10 2.5z",
    "M16 10a6 6 0 1 1-2-4.5M14.5 2.5V6H11",
    "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
    "M3 4h5.5v12H3zM11.5 7H17v9h-5.5z",
    "M4 7h12l-3-3M16 13H4l3 3",
    "M3 5h3M9 5h8M3 10h3M9 10h8M3 15h3M9 15h8",
    "M4.5 16a7.5 7.5 0 1 1 11 0M10 11.5l3.5-4.5",
};

class GlyphEngine final : public QIconEngine {
 public:
  explicit GlyphEngine(Glyph glyph) : glyph_(glyph) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    const QColor colour = QGuiApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
    QSvgRenderer(
        QString("<svg viewBox='0 0 20 20'><path d='%1' fill='none' stroke='%2' stroke-width='1.4' "
                "stroke-linecap='round' stroke-linejoin='round'/></svg>")
            .arg(outlines.at(static_cast<std::size_t>(glyph_)), colour.name())
            .toUtf8())
        .render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

  [[nodiscard]] QIconEngine* clone() const override { return new GlyphEngine(glyph_); }

 private:
  Glyph glyph_;
};

}  // namespace

QIcon icon(Glyph glyph) { return QIcon(new GlyphEngine(glyph)); }

QPixmap logo(int size) {
  QPixmap picture(size * 2, size * 2);
  picture.setDevicePixelRatio(2);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.scale(size / 16.0, size / 16.0);
  for (const int layer : {0, 1, 2}) {
    painter.setBrush(heat_colour(0.25 + (0.33 * layer)));
    painter.drawRoundedRect(QRectF(4 - (1.5 * layer), 1.5 + (4.6 * layer), 8 + (3 * layer), 3.7),
                            1.2, 1.2);
  }
  return picture;
}

}  // namespace layerheat
