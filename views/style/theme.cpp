#include "views/style/theme.h"

#include <QApplication>
#include <QStyleHints>
#include <QToolTip>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace layerheat {
namespace {

float encode(double linear) {
  linear = std::clamp(linear, 0.0, 1.0);
  return static_cast<float>(linear <= 0.0031308 ? 12.92 * linear
                                                : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055);
}

/// Converts from Oklab's polar form, with the hue in degrees, to sRGB.
QColor from_oklch(double lightness, double chroma, double hue) {
  const double a = chroma * std::cos(hue * std::numbers::pi / 180);
  const double b = chroma * std::sin(hue * std::numbers::pi / 180);
  const double l = std::pow(lightness + (0.3963377774 * a) + (0.2158037573 * b), 3);
  const double m = std::pow(lightness - (0.1055613458 * a) - (0.0638541728 * b), 3);
  const double s = std::pow(lightness - (0.0894841775 * a) - (1.2914855480 * b), 3);
  return QColor::fromRgbF(encode((4.0767416621 * l) - (3.3077115913 * m) + (0.2309699292 * s)),
                          encode((-1.2684380046 * l) + (2.6097574011 * m) - (0.3413193965 * s)),
                          encode((-0.0041960863 * l) - (0.7034186147 * m) + (1.7076147010 * s)));
}

}  // namespace

void use_scheme(Scheme scheme) {
  static QMetaObject::Connection following;
  // If the desktop names no scheme, the palette at the program's start decides.
  static const bool began_dark = QApplication::palette().color(QPalette::Base).lightness() < 128;
  QStyleHints* hints = QGuiApplication::styleHints();
  QObject::disconnect(following);
  if (scheme == Scheme::system)
    following = QObject::connect(
        hints, &QStyleHints::colorSchemeChanged, hints, [] { use_scheme(Scheme::system); },
        Qt::QueuedConnection);
  const bool system_dark = hints->colorScheme() == Qt::ColorScheme::Unknown
                               ? began_dark
                               : hints->colorScheme() == Qt::ColorScheme::Dark;
  const bool dark = scheme == Scheme::system ? system_dark : scheme == Scheme::dark;

  const Theme theme = dark ? Theme::dark() : Theme::light();
  QPalette palette(QColor(dark ? 0x343a45 : 0xf4f5f7), theme.canvas);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.ink);
    palette.setColor(QPalette::Disabled, role, theme.edge);
  }
  palette.setColor(QPalette::Base, theme.canvas);
  palette.setColor(QPalette::AlternateBase, theme.plain_fill);
  palette.setColor(QPalette::ToolTipBase, theme.plain_fill);
  palette.setColor(QPalette::PlaceholderText, theme.faint_ink);
  palette.setColor(QPalette::Link, theme.accent);
  palette.setColor(QPalette::Accent, theme.accent);
  palette.setColor(QPalette::Mid, theme.frame);
  palette.setColor(QPalette::Highlight, QColor(dark ? 0x2c5896 : 0x2f78e0));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
}

QFont sized(QFont font, int pixels, bool bold) {
  font.setPixelSize(pixels);
  font.setBold(bold);
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

Theme Theme::light() {
  return {.canvas = Qt::white,
          .ink = {0x1f2430},
          .faint_ink = {0x667085},
          .edge = {0x8a93a3},
          .frame = {0xc3c9d4},
          .module_fill = {60, 80, 120, 10},
          .plain_fill = {0xf5f6f9},
          .accent = {0x1769e0},
          .fused = {0x0e8f83},
          .good = {0x12894a},
          .bad = {0xd12f2f},
          .warning = {0x9a6700}};
}

Theme Theme::of(const QPalette& palette) {
  return palette.color(QPalette::Base).lightness() >= 128 ? light() : dark();
}

Theme Theme::dark() {
  return {.canvas = {0x1b1e24},
          .ink = {0xe6e9ef},
          .faint_ink = {0x9aa3b2},
          .edge = {0x7b8494},
          .frame = {0x474e5b},
          .module_fill = {170, 190, 230, 12},
          .plain_fill = {0x2b3039},
          .accent = {0x62a4ff},
          .fused = {0x3cc7b8},
          .good = {0x4fd08a},
          .bad = {0xff7b72},
          .warning = {0xf0b429},
          .is_dark = true};
}

QColor heat_colour(double share, bool on_dark) {
  static const auto colours = [] {
    std::array<std::array<QRgb, 256>, 2> steps{};
    for (std::size_t step = 0; step < steps[0].size(); ++step) {
      const double at = static_cast<double>(step) / 255;
      // Both themes run from the canvas's own lightness, through orange, to a full red.
      const double chroma = 0.03 + (0.18 * std::sin(at * std::numbers::pi / 2));
      steps[0][step] =
          from_oklch(std::lerp(0.975, 0.52, at), chroma, std::lerp(100.0, 27.0, std::sqrt(at)))
              .rgb();
      steps[1][step] =
          from_oklch(std::lerp(0.33, 0.63, at), chroma, std::lerp(85.0, 27.0, at)).rgb();
    }
    return steps;
  }();
  return colours[on_dark ? 1 : 0]
                [share > 0 ? static_cast<std::size_t>(std::lround(std::min(share, 1.0) * 255)) : 0];
}

QColor difference_colour(double share, bool on_dark) {
  const double size = std::min(std::abs(share), 1.0);
  return from_oklch(on_dark ? std::lerp(0.34, 0.74, size) : std::lerp(0.95, 0.52, size),
                    0.015 + (0.15 * std::sqrt(size)), share < 0 ? 250 : 45);
}

QColor ink_on(const QColor& fill) {
  return qGray(fill.rgb()) > 140 ? QColor(0x1f2430) : QColor(Qt::white);
}

}  // namespace layerheat
