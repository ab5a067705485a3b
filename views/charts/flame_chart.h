// Modules as nested bars, each as wide as its share of the metric.
#pragma once

#include "views/charts/chart.h"

namespace layerheat {

class FlameChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::FlameChart)

 public:
  /// Gives a module the whole width.
  void activate(const Spot& spot) override;
  [[nodiscard]] Spot spot_at(QPointF point) const override;

  /// Returns a null rectangle if the item has no bar.
  [[nodiscard]] QRectF rect_of(ItemId item) const;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  struct Bar {
    ItemId item;
    int level;
    QRectF rect;
  };
  /// Stacks take no row: the blocks of an open one stand beside the first.
  [[nodiscard]] std::vector<ItemId> members_of(ItemId item) const;
  void add_bars(ItemId item, int level, double left, double width);

  ItemId top_ = root_item;
  std::vector<Bar> bars_;
};

}  // namespace layerheat
