#include "views/compare/pair_view.h"

#include <QGridLayout>
#include <QLabel>

#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include "core/insight/differences/cards.h"
#include "core/insight/differences/findings.h"
#include "core/output/table/comparison_tables.h"
#include "views/graph/graph_view.h"
#include "views/style/theme.h"
#include "views/style/wording.h"
#include "views/widgets/card_row.h"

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

PairView::PairView()
    : header_(new QWidget),
      cards_(new CardRow),
      verdict_(rich_label("verdict")),
      totals_(rich_label("totals")),
      notes_(rich_label("notes")) {
  auto* details = new QWidget;
  auto* folded = new QVBoxLayout(details);
  folded->setContentsMargins(0, 0, 0, 0);
  folded->addWidget(totals_);
  folded->addWidget(notes_);
  notes_->setForegroundRole(QPalette::PlaceholderText);
  for (QLabel* label : {verdict_, totals_, notes_}) {
    label->setWordWrap(true);
    label->setContentsMargins(4, 0, 4, 0);
  }
  QToolButton* unfold = folding_button(details);
  unfold->setText(tr("Details"));
  auto* words = new QHBoxLayout;
  words->addWidget(verdict_, 1);
  words->addWidget(unfold);
  auto* above = new QVBoxLayout(header_);
  above->setContentsMargins(6, 4, 6, 2);
  above->setSpacing(4);
  above->addWidget(cards_);
  above->addLayout(words);
  above->addWidget(details);
  header_->hide();
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(0);
  grid->addWidget(header_, 0, 0, 1, 2);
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
    grid->addWidget(gaps_[side] = new QWidget, 3, static_cast<int>(side));
    auto* problem = new QLabel;
    problem->setObjectName(side == 0 ? "problem_a" : "problem_b");
    problem->setTextFormat(Qt::PlainText);
    problem->setWordWrap(true);
    problem->setAlignment(Qt::AlignCenter);
    auto* choose = new QPushButton(tr("Choose Another File…"));
    auto* gap = new QVBoxLayout(gaps_[side]);
    gap->setContentsMargins(40, 0, 40, 0);
    gap->addStretch();
    gap->addWidget(problem);
    gap->addWidget(choose, 0, Qt::AlignHCenter);
    gap->addStretch();
    gaps_[side]->hide();
    inputs_[side]->hide();
    connect(choose, &QPushButton::clicked, this, [this, side] { emit wants_file(side); });
    connect(graphs_[side], &GraphView::picked_edge, this,
            [this, side](TensorId tensor) { emit picked_edge(side, tensor); });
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

void PairView::show_missing(std::size_t side, const QString& problem) {
  header_->hide();
  graphs_[side]->hide();
  inputs_[side]->hide();
  titles_[side]->setText(side == 0 ? "<b>A</b>" : "<b>B</b>");
  gaps_[side]->findChild<QLabel*>()->setText(problem);
  gaps_[side]->show();
}

void PairView::show_comparison(const compare::Comparison& comparison) {
  const std::map<std::string_view, QString> titles{
      {"params", Heatmap::title_of(Metric::params)},
      {"param_bytes", tr("Weights")},
      {"memory_bytes", tr("Peak memory")},
      {"active_params", tr("Active params")},
      {"kv_cache_bytes", tr("KV cache")},
      {"bytes_read_per_token", tr("Read per token")},
      {"macs", Heatmap::title_of(Metric::macs)},
      {"flops", Heatmap::title_of(Metric::flops)},
      {"activations", Heatmap::title_of(Metric::activations)},
      {"latency_us", Heatmap::title_of(Metric::latency)}};
  QStringList figures;
  for (const compare::Total& total : totals_of(comparison)) {
    if (total.key.empty()) continue;
    const double change = total.within_noise ? 0 : total.ratio.number().value_or(0);
    const bool same = total.delta.number() == 0.0 && !total.within_noise;
    const QString doubt = comparison.has_prediction() ? tr("within error") : tr("within noise");
    const QString ratio =
        total.within_noise ? doubt : local_number(qt(signed_text(total.ratio, Unit::share)));
    const QString text =
        same ? local_figures(qt(total.texts[0]))
             : QString("%1 → %2 <b style='color:%3'>%4</b>")
                   .arg(local_figures(qt(total.texts[0])), local_figures(qt(total.texts[1])),
                        change == 0 ? "gray" : difference_colour(change < 0 ? -0.85 : 0.85).name(),
                        ratio);
    figures.insert(
        total.key == "latency_us" ? 0 : figures.size(),
        QString("<span style='white-space:nowrap'><span style='color:gray'>%1</span> %2</span>")
            .arg(titles.at(total.key), text));
  }
  std::vector<Message> sentences = findings(comparison);
  sentences.append_range(comparison.caveats() | std::views::drop(comparison.warnings().size()));
  QStringList lines;
  for (const Message& line : sentences) lines << for_window(line).toHtmlEscaped();
  cards_->show_cards(compare::cards(comparison));
  verdict_->setText(lines.takeFirst());
  notes_->setText(lines.join("<br>"));
  totals_->setText(figures.join(" &nbsp;&nbsp; "));
  header_->show();
  for (const std::size_t side : {0U, 1U}) {
    titles_[side]->setText(
        QString("<b>%1: %2</b>")
            .arg(side == 0 ? "A" : "B", qt(comparison.title(side)).toHtmlEscaped()));
    gaps_[side]->hide();
    graphs_[side]->show();
    inputs_[side]->show();
  }
}

void PairView::show_pair(const Pairing& pairing, const Both<std::shared_ptr<const Scene>>& scenes,
                         const ViewOptions& look, std::size_t anchor_side, ItemId anchor) {
  const auto heatmaps = pairing.heatmaps(scenes, look);
  levels_ = {pairing, scenes};
  graphs_[1 - anchor_side]->set_heatmap(heatmaps[1 - anchor_side]);
  graphs_[anchor_side]->set_heatmap(heatmaps[anchor_side], anchor);
}

void PairView::show_start() {
  // B shows where the two differ.
  leader_ = gaps_[1]->isHidden() ? 1 : 0;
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
