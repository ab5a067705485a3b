// The colours of the graph, and the scale that turns a figure into one.
#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QString>
#include <string_view>

namespace layerheat {

struct Theme {
  QColor canvas;
  QColor ink;
  QColor faint_ink;
  QColor edge;
  QColor frame;
  QColor module_fill;  ///< Translucent, so that nested modules get darker.
  QColor plain_fill;   ///< The fill of a box with no figure, or with zero.
  QColor accent;
  QColor fused;
  QColor good;
  QColor bad;
  QColor warning;
  bool is_dark = false;

  static Theme light();
  static Theme dark();
  /// Returns the light or the dark theme, to match the palette.
  static Theme of(const QPalette& palette);
};

enum class Scheme : std::uint8_t { system, light, dark };
/// Gives the whole application that look; `system` goes on following the desktop.
void use_scheme(Scheme scheme);

/// Returns the font with a size in pixels, which scales with the picture.
QFont sized(QFont font, int pixels, bool bold = false);

/// The scale runs from pale yellow at 0 to deep violet at 1. Lightness falls evenly, so the order
/// survives colour blindness and grey print. On a dark canvas the scale is reversed, so that hot
/// boxes still stand out most.
QColor heat_colour(double share, bool on_dark = false);
/// The scale runs from blue at -1 through grey to orange at 1, equally light on both sides.
QColor difference_colour(double share, bool on_dark = false);
/// Returns black or white, whichever reads better on `fill`.
QColor ink_on(const QColor& fill);

inline QString qt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }

}  // namespace layerheat
