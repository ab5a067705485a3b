// One large figure at the top of a window, a page or a slide.
#pragma once

#include "core/base/message.h"

namespace layerheat {

struct Card {
  enum class Tone : std::uint8_t { plain, good, bad };

  Message label;
  Message figure;
  Message detail;
  Tone tone = Tone::plain;
};

}  // namespace layerheat
