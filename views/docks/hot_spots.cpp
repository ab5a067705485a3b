#include "views/docks/hot_spots.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QVBoxLayout>

#include "core/insight/findings/diagnosis.h"
#include "core/output/table/tables.h"
#include "views/charts/time_chart.h"
#include "views/docks/chart_panel.h"
#include "views/docks/rows.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr std::size_t most_hot_rows = 50;

QString link_to(const QString& target, const QString& text) {
  return QString("<a href='%1' style='text-decoration:none'>%2</a>").arg(target, text);
}

}  // namespace

HotSpots::HotSpots() : HotSpots(new QWidget, new RowView) {}

HotSpots::HotSpots(QWidget* above, RowView* rows)
    : Panel(tr("Hot Spots"), stacked(above, rows)),
      headline_(new QLabel),
      run_(new ChartView(Picture::time)),
      by_(new QComboBox),
      rows_(rows) {
  headline_->setObjectName("headline");
  headline_->setWordWrap(true);
  headline_->setTextFormat(Qt::RichText);
  headline_->setMargin(4);
  headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  run_->setFixedHeight(TimeChart::least_height);
  by_->setObjectName("by");
  by_->setAccessibleName(tr("What a row is"));
  by_->addItem(tr("By block"), std::to_underlying(By::block));
  by_->addItem(tr("By type"), std::to_underlying(By::type));
  by_->addItem(tr("By layer"), std::to_underlying(By::node));
  auto* layout = new QVBoxLayout(above);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(headline_);
  layout->addWidget(run_);
  layout->addWidget(by_, 0, Qt::AlignLeft);
  model_.setSortRole(exact_role);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  rows_->setSortingEnabled(true);
  connect(
      headline_, &QLabel::linkActivated, this,
      [this](const QString& link) {
        if (link == "profile") {
          emit wants_profile();
        } else {
          emit picked(headline_selection_);
        }
      },
      Qt::QueuedConnection);
  connect(run_, &ChartView::wants_export, this, &Panel::wants_export);
  connect(by_, &QComboBox::currentIndexChanged, this, [this] {
    fill();
    show_selection();
  });
  connect(rows_, &RowView::expanded, this,
          [this](const QModelIndex& index) { add_grandchildren(*model_.itemFromIndex(index)); });
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked(index.isValid()
                    ? selection_of(parts_.at(index.siblingAtColumn(0).data(key_role).toUInt()))
                    : Selection());
  });
}

/// Selects a part's costliest node, or else the module that is slower than its twins, or the first.
Selection HotSpots::selection_of(const Part& part) const {
  if (part.modules.empty())
    return {.node = std::ranges::max(part.nodes, {}, [&](NodeId id) {
              return Tally(view(), ranked_by(), id).number();
            })};
  const GroupId module =
      part.modules[timed() ? slowest_twin(view(), *blocks_, part.modules).value_or(SlowTwin{}).index
                           : 0];
  const std::vector<NodeId> nodes = blocks_->nodes_in({&module, 1});
  const std::vector<NodeId> hottest = costliest(view(), ranked_by(), nodes, 1);
  const Outline& outline = heatmap().outline();
  const ItemId start = outline.item_of[hottest.empty() ? nodes.back() : hottest[0]];
  ItemId found = start;
  for (ItemId at = start; at != root_item; at = outline.module_around(at)) {
    const Item& item = outline.items[at];
    if (blocks_->is_found(module)
            ? item.form == Item::Form::found &&
                  blocks_->modules()[module].path.ends_with(item.title)
            : item.form == Item::Form::named && analysis().graph.within(item.group, module))
      found = at;
  }
  return {.item = found};
}

void HotSpots::write_headline(const Part& costliest) {
  headline_selection_ = selection_of(costliest);
  QString name =
      link_to("part", "<b>" + qt(breakdown_->name_of(costliest)).toHtmlEscaped() + "</b>");
  if (costliest.count() > 1)
    name = tr("%1 (%2 of them)").arg(name, QString::number(costliest.count()));
  const QString figure = cell_text(costliest.cost.cell(), unit_of(ranked_by()));
  const QString share =
      "<b>" + cell_text(costliest.cost.number() / breakdown_->total().number(), Unit::share) +
      "</b>";
  QString text;
  if (timed()) {
    text = for_window(diagnose(view(), *blocks_).sentence).toHtmlEscaped() + "<br>" +
           tr("%1 takes longest: %2, or %3 of the nodes' time.").arg(name, figure, share);
  } else {
    text =
        (breakdown_->total().cell().lower_bound ? tr("%1 leads in %2: %3, or %4 of what is known.")
                                                : tr("%1 leads in %2: %3, or %4 of the model."))
            .arg(name, Heatmap::title_of(ranked_by()), figure, share);
  }
  if (analysis().origin.can_run() && (!view().timed_now()))
    text += ' ' + link_to("profile", tr("Profile it for the time."));
  headline_->setText(text);
}

void HotSpots::refresh(bool new_model) {
  if (std::exchange(filled_by_, heatmap().metric()) == heatmap().metric() && !new_model &&
      model_.rowCount() > 0)
    return;
  breakdown_.reset();
  model_.clear();
  if (new_model) blocks_.emplace(analysis(), heatmap().outline());
  if (timed() && lacks_profile()) return;
  breakdown_.emplace(view(), *blocks_, ranked_by());
  if (breakdown_->total().number() <= 0) {
    show_hint(breakdown_->total().unknown()
                  ? tr("This figure is unknown until the inputs' shapes are known.")
                  : tr("No layer has any of this figure. Choose another under Colour by."));
    return;
  }
  run_->setVisible(timed());
  if (timed()) run_->set_heatmap(shared_heatmap());
  fill();
}

void HotSpots::add_row(QStandardItem& parent, Part part, const QString& name, const QString& type,
                       std::int64_t count) {
  const double whole = breakdown_->total().number();
  const QString full =
      part.modules.empty() && count == 1 ? qt(analysis().graph.nodes[part.nodes[0]].name) : name;
  QList<QStandardItem*> row{
      text_item(count > 1 ? QString("%1  ×%2").arg(name).arg(count) : name, full),
      figure_item(part.cost.unknown() ? Cell::Unknown{} : Cell(part.cost.number() / whole),
                  Unit::share, 1),
      figure_item(part.cost.cell(), unit_of(ranked_by()), 0)};
  row[0]->setData(static_cast<uint>(parts_.size()), key_role);
  if (timed()) {
    const std::vector<NodeId> nodes = breakdown_->nodes_in(part);
    std::array<double, 3> by_bound{};
    for (const NodeId id : nodes) {
      const NodeTiming& timing = view().timings->nodes[id];
      if (timing.roofline)
        by_bound.at(std::to_underlying(timing.roofline->bound)) += timing.latency->median;
    }
    const auto* const most = std::ranges::max_element(by_bound);
    row << figure_item(measure(view(), Metric::winnable, nodes), Unit::time, 0)
        << text_item(*most > 0 ? term(name_of(static_cast<Bound>(most - by_bound.begin()))) : "?");
    if (const auto slow = slowest_twin(view(), *blocks_, part.modules)) {
      row[0]->setText("⚠ " + row[0]->text());
      row[0]->setToolTip(
          tr("%1 takes %2 times as long as its twins")
              .arg(qt(blocks_->modules()[part.modules[slow->index]].path).toHtmlEscaped(),
                   QString::number(slow->ratio, 'f', 1)));
    }
  }
  parts_.push_back(std::move(part));
  parent.appendRow(row << text_item(type));
}

void HotSpots::add_parts(QStandardItem& parent, std::vector<Part> parts, bool may_gather) {
  const QVariant key = parent.data(key_role);
  const QString around =
      key.isValid() && may_gather ? qt(breakdown_->name_of(parts_[key.toUInt()])) : QString();
  // Tiny parts would bury the few that matter, so they go under one last row.
  const auto is_small = [&](const Part& part) {
    return !part.cost.unknown() && part.cost.number() < breakdown_->total().number() / 500;
  };
  const auto small_parts = std::ranges::stable_partition(parts, std::not_fn(is_small));
  const bool gathers = may_gather && small_parts.size() > 2 && small_parts.size() < parts.size();
  const std::size_t own =
      std::min(most_hot_rows, gathers ? parts.size() - small_parts.size() : parts.size());
  for (Part& part : parts | std::views::take(own)) {
    QString name = qt(breakdown_->name_of(part));
    const bool inside =
        !around.isEmpty() && (name.startsWith(around + '.') || name.startsWith(around + '/'));
    if (inside) name.remove(0, around.size() + 1);
    if (inside && !name.isEmpty() && (name[0] == '*' || name[0].isDigit()))
      name.prepend(around.section('.', -1) + '.');
    const QString type = qt(breakdown_->type_of(part));
    const auto count = static_cast<std::int64_t>(part.count());
    add_row(parent, std::move(part), name, type, count);
  }
  if (own == parts.size()) return;
  std::vector others(std::from_range, parts | std::views::drop(own) | std::views::as_rvalue);
  Part rest;
  for (const Part& part : others) {
    rest.nodes.append_range(breakdown_->nodes_in(part));
    rest.cost += part.cost;
  }
  add_row(parent, std::move(rest), tr("%1 smaller parts").arg(others.size()), {}, 0);
  others.resize(std::min(others.size(), most_hot_rows));
  add_parts(*parent.child(parent.rowCount() - 1), std::move(others), false);
}

void HotSpots::add_grandchildren(QStandardItem& parent) {
  for (int row = 0; row < parent.rowCount(); ++row) {
    QStandardItem& child = *parent.child(row);
    if (!child.hasChildren())
      add_parts(child, breakdown_->parts_of(parts_[child.data(key_role).toUInt()]));
  }
}

/// With timings, lists the nodes with the largest possible saving as well as the slowest.
void HotSpots::add_layers() {
  const std::vector<NodeId> all = analysis().graph.all_nodes();
  std::vector<NodeId> nodes = costliest(view(), ranked_by(), all, most_hot_rows);
  for (const NodeId id :
       timed() ? costliest(view(), Metric::winnable, all, most_hot_rows) : std::vector<NodeId>()) {
    if (!std::ranges::contains(nodes, id)) nodes.push_back(id);
  }
  for (const NodeId id : nodes)
    add_row(*model_.invisibleRootItem(), {{}, {id}, Tally(view(), ranked_by(), id)},
            layer_name(analysis().graph, id), operator_name(view(), id), 1);
}

void HotSpots::fill() {
  const auto by = static_cast<By>(by_->currentData().toInt());
  QStringList titles{by == By::type ? tr("Type") : tr("Part"), tr("Share"),
                     Heatmap::title_of(ranked_by())};
  if (timed()) titles << Heatmap::title_of(Metric::winnable) << tr("Bound by");
  model_.clear();
  parts_.clear();
  model_.setHorizontalHeaderLabels(titles << tr("Type"));
  QStandardItem& root = *model_.invisibleRootItem();
  std::vector<Part> main = breakdown_->main_parts();
  write_headline(main.at(0));
  if (by == By::node) add_layers();
  if (by == By::block) add_parts(root, std::move(main));
  if (by == By::block) add_grandchildren(root);
  for (LayerType& type :
       by == By::type ? layer_types(analysis(), *blocks_) : std::vector<LayerType>()) {
    Part part{.nodes = std::move(type.nodes)};
    for (const NodeId id : part.nodes) part.cost += Tally(view(), ranked_by(), id);
    if (part.cost.number() > 0) add_row(root, std::move(part), qt(type.name), {}, type.count);
  }
  for (int column = 1; column < titles.size() - 1; ++column)
    model_.setHeaderData(column, Qt::Horizontal, Qt::DescendingOrder, Qt::InitialSortOrderRole);
  rows_->setRootIsDecorated(by == By::block);
  rows_->setColumnHidden(static_cast<int>(titles.size()) - 1, by == By::type);
  rows_->sortByColumn(heatmap().metric() == Metric::winnable ? 3 : 1, Qt::DescendingOrder);
  if (by == By::block) rows_->expand(model_.index(0, 0));
  rows_->fit_columns();
  rows_->set_width(1, fontMetrics().averageCharWidth() * 12);
}

QModelIndex HotSpots::row_holding(const QModelIndex& parent,
                                  const std::vector<NodeId>& nodes) const {
  for (int row = 0; row < model_.rowCount(parent); ++row) {
    const QModelIndex index = model_.index(row, 0, parent);
    const Part& part = parts_[index.data(key_role).toUInt()];
    const auto holds = [&](NodeId id) {
      GroupId module = blocks_->module_of(id);
      while (module && !std::ranges::contains(part.modules, module))
        module = blocks_->modules()[module].parent;
      return module || std::ranges::contains(part.nodes, id);
    };
    if (!std::ranges::all_of(nodes, holds)) continue;
    const QModelIndex inner = rows_->isExpanded(index) ? row_holding(index, nodes) : QModelIndex();
    return inner.isValid() ? inner : index;
  }
  return {};
}

void HotSpots::show_selection() {
  // A label keeps the colour that its links had when its text was set.
  const QString headline = headline_->text();
  headline_->clear();
  headline_->setText(headline);
  std::vector<NodeId> costly = selected_nodes();
  std::erase_if(costly, [&](NodeId id) { return Tally(view(), ranked_by(), id).number() <= 0; });
  const QModelIndex row =
      costly.empty() ? QModelIndex() : row_holding({}, {costly.front(), costly.back()});
  rows_->mark(row.isValid() ? QItemSelection(row, row) : QItemSelection());
}

}  // namespace layerheat
