// Makes the picture of one graph or of two, for the window and for `render`.
#pragma once

#include "app/gui/pair_job.h"
#include "views/export/painting.h"
#include "views/style/theme.h"

namespace layerheat {

enum class Framing : std::uint8_t { slide, screen, whole };

/// All that a picture needs. It owns what it points to, so that a job can take it.
struct PictureSource {
  std::vector<Drawing> drawings;
  /// Colours drawings of the same outlines, in which other modules may be open.
  std::function<Heatmaps(const std::vector<Drawing>&)> colour;
  /// Returns what is open in each drawing, given what is open in the last.
  std::function<std::vector<OpenSet>(const OpenSet&)> open_with;
  std::shared_ptr<const compare::Comparison> comparison;  ///< Null for one model.
  std::vector<QRectF> visible;  ///< The part of each scene that is on screen.

  PictureSource(std::shared_ptr<const View> view, Drawing drawing,
                std::shared_ptr<const Breakdown> breakdown, bool log_scale);
  PictureSource(const DrawnPair& pair, const ViewOptions& look);
};

/// For a slide, it closes the cheapest of the open modules until the graph can be read.
Result<Painting> make_painting(const PictureSource& source, Framing framing, const Theme& theme,
                               const Job& job);
Result<QByteArray> make_picture_file(const PictureSource& source, Framing framing,
                                     const Theme& theme, FigureFormat format, const Job& job = {});

}  // namespace layerheat
