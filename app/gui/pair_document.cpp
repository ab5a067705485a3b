#include "app/gui/pair_document.h"

#include <algorithm>

namespace layerheat {

void PairDocument::open(CompareRequest request) {
  wanted_files_ = {.models = request.models, .saved = request.saved};
  const Both<FileStamp> stamps{FileStamp::of(request.models[0].path),
                               FileStamp::of(request.models[1].path)};
  if (!pair_ || pair_->stamps != stamps) request.earlier.reset();
  start_reading<DrawnPair>(
      "",
      [asked = std::move(request), wanted = options(), may_lack_one = !pair_ || pair_->missing,
       before =
           pair_.transform([](const DrawnPair& pair) { return pair.drawings; })](const Job& job) {
        return open_pair(asked, wanted, job, before && !may_lack_one ? &*before : nullptr,
                         may_lack_one);
      },
      [this](DrawnPair pair) { adopt(std::move(pair)); });
}

void PairDocument::swap_sides() {
  start_reading<DrawnPair>(
      "",
      [before = *pair_, wanted = options()](const Job& job) {
        CompareRequest request = before.request;
        std::ranges::reverse(request.models);
        request.timed = {};
        const Both<Drawing> drawings{before.drawings[1], before.drawings[0]};
        Result<DrawnPair> pair =
            draw_pair(std::move(request), swapped(*before.comparison), wanted, job, &drawings);
        if (pair) pair->stamps = {before.stamps[1], before.stamps[0]};
        if (pair) pair->keeping = before.keeping;
        return pair;
      },
      [this](DrawnPair pair) { adopt(std::move(pair)); });
}

void PairDocument::adopt(DrawnPair pair) {
  const bool same_picture = pair_ && std::ranges::equal(pair_->drawings, pair.drawings, {},
                                                        &Drawing::placements, &Drawing::placements);
  const bool new_outputs = pair.comparison->outputs && (!pair_ || !pair_->comparison->outputs);
  drawing().cancel();
  wanted_files_ = {.models = pair.request.models, .saved = pair.request.saved};
  pair_ = std::move(pair);
  emit pair_changed(same_picture, new_outputs);
}

void PairDocument::draw_anew() {
  start_drawing<DrawnPair>(
      [before = *pair_, wanted = options()](const Job& job) {
        return draw_pair(before.request, *before.comparison, wanted, job, &before.drawings);
      },
      [this](DrawnPair pair) {
        std::tie(pair.stamps, pair.keeping, pair.missing) =
            std::tie(pair_->stamps, pair_->keeping, pair_->missing);
        pair_ = std::move(pair);
        emit scenes_changed(0, {});
      });
}

void PairDocument::lay_out(const Both<OpenSet>& open, const std::function<void()>& then) {
  start_drawing<DrawnPair>(
      [before = *pair_, open, direction = options().direction](const Job& job) {
        return redraw_pair(before, open, direction, job);
      },
      [this, then](DrawnPair pair) {
        pair_ = std::move(pair);
        then();
      });
}

void PairDocument::toggle(std::size_t side, ItemId module) {
  Both<OpenSet> open = pair_->open();
  const ItemId other = pair_->pairing->counterpart(side, module);
  if (open[side].erase(module) > 0) {
    open[1 - side].erase(other);
  } else {
    open[side].insert(module);
    if (other && pair_->drawings[1 - side].outline->items[other].type == Item::Type::module)
      open[1 - side].insert(other);
  }
  lay_out(open, [=, this] { emit scenes_changed(side, module); });
}

void PairDocument::open_to(int depth) {
  lay_out({pair_->drawings[0].outline->open_to(depth), pair_->drawings[1].outline->open_to(depth)},
          [this] { emit scenes_changed(0, {}); });
}

void PairDocument::reveal(const Both<ItemId>& items) {
  Both<OpenSet> open = pair_->open();
  for (const std::size_t side : {0U, 1U}) {
    const Outline& outline = *pair_->drawings[side].outline;
    for (ItemId at = items[side]; at && (at = outline.module_around(at)) != root_item;)
      open[side].insert(at);
  }
  lay_out(pair_->pairing->together(open), [=, this] { emit wants_shown(items); });
}

}  // namespace layerheat
