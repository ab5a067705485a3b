// The first screen of a model in a terminal: the cards, the headline, the breakdown and the totals.
#pragma once

#include "core/timing/analysis/view.h"

namespace layerheat {

/// The size of the screen, with the notes before it.
constexpr std::size_t screen_lines = 45;
constexpr std::size_t screen_width = 120;

/// Breaks the notes into lines that leave room for "note: ". If they are too many for the screen, a
/// last note counts those that were left out. Each result is one note.
std::vector<std::string> folded_notes(const std::vector<Message>& notes, Place place);

/// Takes the lines that the `folded` notes leave.
std::string first_screen_text(View view, const std::vector<std::string>& folded, Place place);

}  // namespace layerheat
