#include "views/compare/pair_view.h"

#include <QGridLayout>
#include <QLabel>

#include <QLineEdit>
#include <QRegularExpression>
#include "core/insight/differences/findings.h"
#include "core/output/table/comparison_tables.h"
#include "views/graph/graph_view.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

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

PairView::PairView() : verdict_(rich_label("verdict")), totals_(rich_label("totals")) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(0);
  totals_->setWordWrap(true);
  verdict_->setWordWrap(true);
  totals_->setContentsMargins(10, 0, 10, 2);
  grid->addWidget(verdict_, 0, 0, 1, 2);
  grid->addWidget(totals_, 1, 0, 1, 2);
  for (const std::size_t side : {0U, 1U}) {
    auto* line = new QHBoxLayout;
    line->setContentsMargins(0, 2, 6, 2);
    line->addWidget(titles_[side] = rich_label(side == 0 ? "title_a" : "title_b"), 1);
    line->addWidget(inputs_[side] = new QLineEdit, 1);
    inputs_[side]->setObjectName(side == 0 ? "inputs_a" : "inputs_b");
    inputs_[side]->setAccessibleName(side == 0 ? tr("Inputs of A") : tr("Inputs of B"));
    inputs_[side]->setToolTip(
        tr("The shape of each input, separated by semicolons. Press Enter to count again."));
    inputs_[side]->setMaxLength(std::numeric_limits<int>::max());
    grid->addLayout(line, 2, static_cast<int>(side));
    grid->addWidget(graphs_[side] = new GraphView, 3, static_cast<int>(side));
    grid->setColumnStretch(static_cast<int>(side), 1);
    graphs_[side]->setAccessibleName(side == 0 ? tr("Graph of A") : tr("Graph of B"));
    connect(graphs_[side], &GraphView::moved, this, [this, side] {
      leader_.reset();
      follow(side);
    });
    connect(graphs_[side], &GraphView::picked, this,
            [this, side](ItemId item) { emit picked(side, item); });
    connect(graphs_[side], &GraphView::toggled, this,
            [this, side](ItemId module) { emit toggled(side, module); });
  }
  grid->setRowStretch(3, 1);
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
      {"active_params", tr("Active params")},
      {"kv_cache_bytes", tr("KV cache")},
      {"bytes_read_per_token", tr("Read per token")},
      {"macs", Heatmap::title_of(Metric::macs)},
      {"flops", Heatmap::title_of(Metric::flops)},
      {"activations", Heatmap::title_of(Metric::activations)},
      {"latency_us", Heatmap::title_of(Metric::latency)}};
  QStringList figures;
  for (const compare::Total& total : totals_of(comparison)) {
    const double change = total.within_noise ? 0 : total.ratio.number().value_or(0);
    const bool same = total.delta.number() == 0.0 && !total.within_noise;
    const QString doubt = comparison.has_prediction() ? tr("within error") : tr("within noise");
    const QString ratio = total.within_noise ? doubt : qt(signed_text(total.ratio, Unit::share));
    const QString text =
        same ? qt(total.texts[0])
             : QString("%1 → %2 <b style='color:%3'>%4</b>")
                   .arg(qt(total.texts[0]), qt(total.texts[1]),
                        change == 0 ? "gray" : difference_colour(change < 0 ? -0.85 : 0.85).name(),
                        ratio);
    figures.insert(
        total.key == "latency_us" ? 0 : figures.size(),
        QString("<span style='white-space:nowrap'><span style='color:gray'>%1</span> %2</span>")
            .arg(titles.at(total.key), text));
  }
  QStringList lines;
  for (const Message& line : findings(comparison)) lines << for_window(line).toHtmlEscaped();
  const qsizetype first_end = lines[0].indexOf(QRegularExpression(R"((?<=\.) |(?<=。)|$)"));
  lines[0] = "<b>" + lines[0].insert(first_end, "</b>");
  verdict_->setText(lines.join(' '));
  totals_->setText(figures.join(" &nbsp;&nbsp; "));
  for (const std::size_t side : {0U, 1U})
    titles_[side]->setText(
        QString("<b>%1: %2</b>")
            .arg(side == 0 ? "A" : "B", qt(comparison.title(side)).toHtmlEscaped()));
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
  const auto largest = [&](std::size_t side) {
    const Heatmap& heatmap = *graphs_[side]->heatmap();
    double most = 0;
    for (const Scene::Box& box : heatmap.scene().boxes)
      most = std::max(most, box.open ? 0 : std::abs(heatmap.figure(box.item)));
    return most;
  };
  leader_ = largest(1) > largest(0) ? 1 : 0;
  graphs_[*leader_]->show_start();
  follow(*leader_);
}

void PairView::resizeEvent(QResizeEvent* /*event*/) {
  if (leader_) show_start();
}

void PairView::select(const Both<ItemId>& items, bool reveal) {
  for (const std::size_t side : {0U, 1U}) graphs_[side]->set_selection({.item = items[side]});
  for (const std::size_t side : {0U, 1U}) {
    // The graphs scroll together, so revealing B's item must not move A's out of view.
    const QSignalBlocker quiet(side == 1 && items[0] ? graphs_[side] : nullptr);
    if (reveal) graphs_[side]->reveal(items[side]);
  }
}

}  // namespace layerheat
