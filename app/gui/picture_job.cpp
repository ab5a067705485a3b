#include "app/gui/picture_job.h"

#include <algorithm>

#include "views/export/dot_figure.h"
#include "views/export/figure.h"
#include "views/export/slide.h"

namespace layerheat {
namespace {

/// Returns the open modules around the three costliest parts.
OpenSet around_costliest(const Heatmap& heatmap) {
  OpenSet around;
  if (!heatmap.breakdown()) return around;
  const Outline& outline = heatmap.outline();
  for (const Part* part : costliest_parts(*heatmap.breakdown())) {
    const ItemId item = heatmap.breakdown()->item_of(*part, outline);
    for (ItemId at = item ? heatmap.box_around(item) : root_item; at != root_item;)
      around.insert(at = outline.module_around(at));
  }
  around.erase(root_item);
  return around;
}

/// Returns the modules that are open in the scene: those that are `needed`, and then the costliest.
/// Each comes after the one around it.
std::vector<ItemId> open_by_cost(const Heatmap& heatmap, const OpenSet& needed) {
  const Outline& outline = heatmap.outline();
  std::map<ItemId, double> costs;
  std::vector<ItemId> open;
  for (const Scene::Box& box : heatmap.scene().boxes) {
    if (!box.open) continue;
    const auto around = costs.find(outline.module_around(box.item));
    const double own = std::abs(heatmap.figure(box.item));
    costs[box.item] = around != costs.end() ? std::min(own, around->second) : own;
    open.push_back(box.item);
  }
  std::ranges::stable_sort(open, std::greater{},
                           [&](ItemId id) { return std::pair(needed.contains(id), costs[id]); });
  return open;
}

Result<std::vector<Drawing>> drawings_for_slide(const PictureSource& source, const Job& job) {
  // In a comparison, B's heatmap shows the difference, so it decides which modules both sides open.
  const auto heatmap = source.colour(source.drawings).back();
  const OpenSet needed = around_costliest(*heatmap);
  const std::vector<ItemId> order = open_by_cost(*heatmap, needed);
  const auto with_open = [&](std::size_t count) -> Result<std::vector<Drawing>> {
    std::vector<Drawing> drawings;
    for (const auto [before, open] :
         std::views::zip(source.drawings,
                         source.open_with({std::from_range, order | std::views::take(count)}))) {
      LH_TRY(drawing, redraw(before, open, Direction::down, job));
      drawings.push_back(std::move(drawing));
    }
    return drawings;
  };
  // A slide has room for no more open modules than this.
  constexpr std::size_t most_open = 32;
  std::size_t fitting = needed.size();
  for (std::size_t too_many = std::min(order.size(), most_open) + 1; too_many > fitting + 1;) {
    const std::size_t count = (fitting + too_many) / 2;
    LH_TRY(drawings, with_open(count));
    const bool fits = std::ranges::all_of(drawings, [&](const Drawing& each) {
      return fits_slide(*each.scene, source.drawings.size());
    });
    (fits ? fitting : too_many) = count;
  }
  return with_open(fitting);
}

}  // namespace

PictureSource::PictureSource(std::shared_ptr<const View> view, Drawing drawing,
                             std::shared_ptr<const Breakdown> breakdown, bool log_scale)
    : drawings{std::move(drawing)},
      colour([shown = std::move(view), parts = std::move(breakdown),
              log_scale](const std::vector<Drawing>& all) {
        return Heatmaps{
            std::make_shared<const Heatmap>(shown, all[0].outline, all[0].scene, parts, log_scale)};
      }),
      open_with([](const OpenSet& open) { return std::vector{open}; }) {}

PictureSource::PictureSource(const DrawnPair& pair, const ViewOptions& look)
    : drawings(std::from_range, pair.drawings),
      colour([pairing = pair.pairing, look](const std::vector<Drawing>& all) {
        return Heatmaps(std::from_range, pairing->heatmaps({all[0].scene, all[1].scene}, look));
      }),
      open_with([pairing = pair.pairing](const OpenSet& open) {
        return std::vector(std::from_range, pairing->together({OpenSet(), open}));
      }),
      comparison(pair.comparison) {}

Result<Painting> make_painting(const PictureSource& source, Framing framing, const Theme& theme,
                               const Job& job) {
  if (framing != Framing::slide)
    return graph_painting(source.colour(source.drawings), theme,
                          framing == Framing::screen ? source.visible : std::vector<QRectF>());
  LH_TRY(drawings, drawings_for_slide(source, job));
  return slide_painting(source.colour(drawings), source.comparison.get(), theme);
}

Result<QByteArray> make_picture_file(const PictureSource& source, Framing framing,
                                     const Theme& theme, FigureFormat format, const Job& job) {
  if (format == FigureFormat::dot && framing == Framing::whole)
    return to_dot(source.colour(source.drawings), theme);
  LH_TRY(painting, make_painting(source, framing, theme, job));
  return write_painting(painting, format);
}

}  // namespace layerheat
