// Line icons in the palette's colour, sharp at any scale.
#pragma once

#include <QIcon>

namespace layerheat {

enum class Glyph : std::uint8_t {
  open,
  save,
  back,
  forward,
  run,
  settings,
  table,
  picture,
  search,
  flame,
  reload,
  fit,
  compare,
  swap,
  sizes,
  tune
};

QIcon icon(Glyph glyph);

/// The program's mark: three layers, from cool to hot.
QPixmap logo(int size);

}  // namespace layerheat
