#include "views/compare/pair_view.h"

#include <QGridLayout>
#include <QLabel>

#include "core/compare/tables.h"
#include "views/graph_view.h"
#include "views/theme.h"
#include "views/wording.h"

namespace layerheat {
namespace {

QLabel* rich_label(const char* name) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::RichText);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  label->setContentsMargins(10, 4, 10, 4);
  return label;
}

}  // namespace

PairView::PairView() : totals_(rich_label("totals")) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(0);
  totals_->setWordWrap(true);
  grid->addWidget(totals_, 0, 0, 1, 2);
  for (const std::size_t side : {0U, 1U}) {
    grid->addWidget(titles_[side] = rich_label(side == 0 ? "title_a" : "title_b"), 1,
                    static_cast<int>(side));
    grid->addWidget(graphs_[side] = new GraphView, 2, static_cast<int>(side));
    grid->setColumnStretch(static_cast<int>(side), 1);
    graphs_[side]->setAccessibleName(side == 0 ? tr("Graph of A") : tr("Graph of B"));
    connect(graphs_[side], &GraphView::moved, this, [this, side] { follow(side); });
    connect(graphs_[side], &GraphView::picked, this,
            [this, side](ItemId item) { emit picked(side, item); });
    connect(graphs_[side], &GraphView::toggled, this,
            [this, side](ItemId module) { emit toggled(side, module); });
  }
  grid->setRowStretch(2, 1);
}

void PairView::follow(std::size_t side) {
  const GraphView& leader = *graphs_[side];
  GraphView& follower = *graphs_[1 - side];
  if (follower.heatmap() == nullptr) return;
  const Scene& from = leader.heatmap()->scene();
  const Scene& to = follower.heatmap()->scene();
  const QPointF centre = leader.centre();
  follower.look_at(
      from.direction == Direction::down
          ? QPointF(centre.x() + ((to.width - from.width) / 2), levels_.across(side, centre.y()))
          : QPointF(levels_.across(side, centre.x()), centre.y() + ((to.height - from.height) / 2)),
      leader.zoom());
}

void PairView::write_totals(const compare::Comparison& comparison) {
  const std::map<std::string_view, QString> titles{
      {"params", Heatmap::title_of(Metric::params)},
      {"param_bytes", tr("Weights")},
      {"macs", Heatmap::title_of(Metric::macs)},
      {"flops", Heatmap::title_of(Metric::flops)},
      {"activations", Heatmap::title_of(Metric::activations)},
      {"latency_us", Heatmap::title_of(Metric::latency)}};
  QString heads;
  QString figures;
  for (const compare::Total& total : totals_of(comparison)) {
    const double change = total.ratio.number().value_or(0);
    heads += QString("<td>%1 <b style='color:%2'>%3</b></td>")
                 .arg(titles.at(total.key),
                      change == 0 ? "gray" : difference_colour(change < 0 ? -0.85 : 0.85).name(),
                      qt(signed_text(total.ratio, Unit::share)));
    figures +=
        QString("<td><b>%1</b> → <b>%2</b></td>")
            .arg(cell_text(total.cells[0], total.unit), cell_text(total.cells[1], total.unit));
  }
  QStringList lines;
  for (const Message& line : findings(comparison)) lines << for_window(line).toHtmlEscaped();
  totals_->setText(
      QString("<table width='100%'><tr>%1</tr><tr>%2</tr></table><p style='margin-top:3px'>%3</p>")
          .arg(heads, figures, lines.join(' ')));
  for (const std::size_t side : {0U, 1U}) {
    const Analysis& analysis = *comparison.sides[side];
    titles_[side]->setText(QString("<b>%1: %2</b> &nbsp; %3")
                               .arg(side == 0 ? "A" : "B", qt(analysis.file_name()).toHtmlEscaped(),
                                    for_window(analysis.inputs_words()).toHtmlEscaped()));
  }
}

void PairView::show_pair(const Pairing& pairing, const Both<std::shared_ptr<const Scene>>& scenes,
                         const ViewOptions& look, std::size_t anchor_side, ItemId anchor) {
  const auto heatmaps = pairing.heatmaps(scenes, look);
  write_totals(pairing.comparison());
  levels_ = {pairing, scenes};
  graphs_[1 - anchor_side]->set_heatmap(heatmaps[1 - anchor_side]);
  graphs_[anchor_side]->set_heatmap(heatmaps[anchor_side], anchor);
}

void PairView::show_start() {
  for (GraphView* graph : graphs_) graph->show_start();
  // A screen of equal layers says nothing, so go to the first that differs by much.
  double most = 0;
  for (const GraphView* graph : graphs_) {
    for (const Scene::Box& box : graph->heatmap()->scene().boxes) {
      if (!box.open) most = std::max(most, std::abs(graph->heatmap()->figure(box.item)));
    }
  }
  for (GraphView* graph : graphs_) {
    const Heatmap& heatmap = *graph->heatmap();
    auto large = heatmap.scene().boxes | std::views::filter([&](const Scene::Box& box) {
                   return !box.open && std::abs(heatmap.figure(box.item)) > most / 2;
                 });
    if (large.empty()) continue;
    graph->reveal(std::ranges::min_element(large, {}, [&](const Scene::Box& box) {
                    return heatmap.scene().direction == Direction::down ? box.rect.y : box.rect.x;
                  })->item);
    return;
  }
}

void PairView::select(const Both<ItemId>& items, bool reveal) {
  for (const std::size_t side : {0U, 1U}) graphs_[side]->set_selection({.item = items[side]});
  for (const std::size_t side : {0U, 1U}) {
    // The second must not pull the first away again.
    const QSignalBlocker quiet(side == 1 && items[0] ? graphs_[side] : nullptr);
    if (reveal) graphs_[side]->reveal(items[side]);
  }
}

}  // namespace layerheat
