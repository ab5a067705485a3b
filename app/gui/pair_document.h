// Two models that are compared, and which of their groups are open.
#pragma once

#include "app/gui/base_document.h"
#include "app/gui/pair_job.h"

namespace layerheat {

class PairDocument : public BaseDocument {
  Q_OBJECT

 public:
  void open(CompareRequest request);
  void swap_sides();
  /// The last that were asked for, whether or not they opened.
  [[nodiscard]] const Both<ModelRequest>& wanted_models() const { return wanted_models_; }

  /// With its counterpart.
  void toggle(std::size_t side, ItemId module);
  void open_to(int depth) override;
  /// Opens the modules around the items, and brings those into view.
  void reveal(const Both<ItemId>& items);

  /// Null before the first comparison.
  [[nodiscard]] const DrawnPair* pair() const { return pair_ ? &*pair_ : nullptr; }

 signals:
  /// `same_picture` says that the items are those of the pair before.
  void pair_changed(bool same_picture, bool new_outputs);
  /// The anchor keeps its place on the screen; with none, the view starts anew.
  void scenes_changed(std::size_t anchor_side, layerheat::ItemId anchor);
  /// The scenes have changed to hold these.
  void wants_shown(const layerheat::Both<layerheat::ItemId>& items);

 protected:
  [[nodiscard]] const Drawing* drawn() const override {
    return pair_ ? pair_->drawings.data() : nullptr;
  }
  void draw_anew() override;

 private:
  void adopt(DrawnPair pair);
  void lay_out(const Both<OpenSet>& open, const std::function<void()>& then);

  Both<ModelRequest> wanted_models_;
  std::optional<DrawnPair> pair_;
};

}  // namespace layerheat
