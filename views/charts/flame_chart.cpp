#include "views/charts/flame_chart.h"

#include <cmath>
#include "views/style/wording.h"

namespace layerheat {

void FlameChart::refresh(bool new_model) {
  bars_.clear();
  if (new_model || heatmap().value(top_).number() <= 0) top_ = root_item;
  lacks_figures();
}

std::vector<ItemId> FlameChart::members_of(ItemId item) const {
  std::vector<ItemId> members;
  for (const ItemId member : heatmap().outline().members_of(item)) {
    if (heatmap().outline().items[member].form != Item::Form::stack) {
      members.push_back(member);
    } else if (!heatmap().is_closed_stack(member)) {
      members.append_range(members_of(member));
    }
  }
  return members;
}

void FlameChart::add_bars(ItemId item, int level, double left, double width) {
  bars_.push_back({item, level, {left, 0, width, 0}});
  const double scale = width / heatmap().value(item).number();
  double drawn_until = left;
  for (const ItemId member : members_of(item)) {
    const double own = heatmap().value(member).number() * scale;
    // Draw at most one very thin bar per pixel, to show that something is there.
    if (own >= 1 || (own > 0 && left >= drawn_until)) {
      add_bars(member, level + 1, left, own);
      drawn_until = left + std::max(own, 2.0);
    }
    left += own;
  }
}

void FlameChart::draw(QPainter& painter, const Theme& theme) {
  constexpr double margin = 8;
  const Outline& outline = heatmap().outline();
  const QFontMetricsF metrics(painter.font());
  const double whole = width() - (2 * margin);
  bars_.clear();
  int level = 0;
  for (ItemId at = top_; at != root_item; ++level)
    bars_.insert(bars_.begin(), {at = outline.module_around(at), 0, {margin, 0, whole, 0}});
  for (int index = 0; Bar& bar : bars_) bar.level = index++;
  add_bars(top_, level, margin, whole);

  const double top = metrics.height() + 12;
  const double row =
      std::min(on_screen() ? 28.0 : 90.0,
               (height() - top - margin) / (std::ranges::max(bars_, {}, &Bar::level).level + 1));
  painter.setPen(theme.faint_ink);
  painter.drawText(
      QRectF(margin, 0, whole, top), Qt::AlignVCenter,
      metrics.elidedText((on_screen() ? tr("Width shows %1. Double-click a bar to zoom in.")
                                      : tr("Width shows %1."))
                             .arg(Heatmap::title_of(heatmap().metric())),
                         Qt::ElideRight, whole));

  for (Bar& bar : bars_) {
    bar.rect = {bar.rect.x(), top + (bar.level * row), std::max(bar.rect.width() - 1, 1.0),
                row - 1};
    const Item& item = outline.items[bar.item];
    // A bar has the colour of its box in the graph. The modules around the boxes have none.
    const QColor heat = heatmap().colour(bar.item, theme.is_dark);
    const QColor fill = heat.isValid() && !heatmap().exceeds_scale(bar.item) ? heat : theme.frame;
    painter.fillRect(bar.rect, fill);
    if (bar.rect.width() < 2.5 * metrics.height() || row < metrics.height()) continue;
    QString name =
        bar.item == root_item ? heatmap().name_of(bar.item) : heatmap().title_of(bar.item);
    if (item.node && !item.subtitle.empty()) name = heatmap().subtitle_of(bar.item);
    if (heatmap().copies(bar.item) > 1) name += QString(" ×%1").arg(heatmap().copies(bar.item));
    const QString shared = name + "  " + heatmap().share_text(bar.item);
    const QString both = shared + "  " + heatmap().label(bar.item);
    const QRectF inside = bar.rect.adjusted(4, 0, -3, 0);
    painter.setPen(ink_on(fill));
    const auto fits = [&](const QString& text) {
      return metrics.horizontalAdvance(text) <= inside.width();
    };
    const QString brief =
        fits(shared)
            ? shared
            : metrics.elidedText(name, item.node ? Qt::ElideRight : Qt::ElideLeft, inside.width());
    if (const QString figure = heatmap().share_text(bar.item);
        !fits(shared) && row > 2.2 * metrics.height()) {
      painter.drawText(inside, Qt::AlignVCenter, brief + '\n' + figure);
    } else {
      painter.drawText(inside, Qt::AlignVCenter, fits(both) ? both : brief);
    }
  }
  if (const QRectF marked = rect_of(selection().item); !marked.isNull()) {
    painter.setPen(QPen(theme.accent, 2));
    painter.drawRect(marked);
  }
}

QRectF FlameChart::rect_of(ItemId item) const {
  const auto found = std::ranges::find(bars_, item, &Bar::item);
  return found == bars_.end() ? QRectF() : found->rect;
}

Chart::Spot FlameChart::spot_at(QPointF point) const {
  const auto found = std::ranges::find_if(
      bars_, [&](const Bar& bar) { return bar.rect.adjusted(0, 0, 1, 1).contains(point); });
  if (found == bars_.end()) return {};
  const double share = heatmap().value(found->item).number() / heatmap().value(root_item).number();
  return {{.item = found->item == root_item ? ItemId() : found->item},
          QString("%1\n%2 (%3)")
              .arg(heatmap().name_of(found->item), heatmap().label(found->item),
                   cell_text(share, Unit::share))};
}

void FlameChart::activate(const Spot& spot) {
  const ItemId item = spot.selection.item;
  top_ = item ? item : root_item;
  if (heatmap().outline().items[top_].node) top_ = heatmap().outline().module_around(top_);
}

}  // namespace layerheat
