// The look of the window's frame, which is that of the HTML report: flat, with round corners.
#pragma once

namespace layerheat {

/// Call it before the first widget is made. The colours come from the palette.
void use_flat_style();

}  // namespace layerheat
