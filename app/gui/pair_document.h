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
  /// Returns the files that were last asked for, whether or not they opened.
  [[nodiscard]] const CompareRequest& wanted_files() const { return wanted_files_; }

  /// Opens or closes a module, and its counterpart on the other side.
  void toggle(std::size_t side, ItemId module);
  void open_to(int depth) override;
  /// Opens the modules around the items, and brings the items into view.
  void reveal(const Both<ItemId>& items);

  /// Returns null before the first comparison.
  [[nodiscard]] const DrawnPair* pair() const { return pair_ ? &*pair_ : nullptr; }

 signals:
  /// `same_picture` is true if the new pair has the same items as the pair before it.
  void pair_changed(bool same_picture, bool new_outputs);
  /// The anchor keeps its place on the screen; with none, the view starts anew.
  void scenes_changed(std::size_t anchor_side, layerheat::ItemId anchor);
  /// The scenes have changed so that they hold these items.
  void wants_shown(const layerheat::Both<layerheat::ItemId>& items);

 protected:
  [[nodiscard]] const Drawing* drawn() const override {
    return pair_ ? pair_->drawings.data() : nullptr;
  }
  void draw_anew() override;

 private:
  void adopt(DrawnPair pair);
  void lay_out(const Both<OpenSet>& open, const std::function<void()>& then);

  CompareRequest wanted_files_;
  std::optional<DrawnPair> pair_;
};

}  // namespace layerheat
