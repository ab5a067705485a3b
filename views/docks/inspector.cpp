#include "views/docks/inspector.h"

#include <QMetaMethod>
#include <QScrollBar>
#include <QTextBrowser>
#include <ranges>

#include "views/docks/fact_html.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

Selection target_of(const QString& link) {
  const int id = link.sliced(1).toInt();
  return link.startsWith('n') ? Selection{.node = NodeId(id)} : Selection{.tensor = TensorId(id)};
}

}  // namespace

Inspector::Inspector() : Inspector(new_text_view()) {}

Inspector::Inspector(QTextBrowser* text) : Panel(tr("Inspector"), text), text_(text) {
  // Queued, since picking replaces the document that is handling the click.
  connect(
      text_, &QTextBrowser::anchorClicked, this,
      [this](const QUrl& link) {
        if (link.toString() == "operator") {
          emit wants_documentation();
        } else {
          emit picked(target_of(link.toString()));
        }
      },
      Qt::QueuedConnection);
}

void Inspector::refresh(bool /*new_model*/) {}

void Inspector::show_selection() {
  const auto [item, node, tensor] = selection();
  const QColor ink = Theme::of(palette()).faint_ink;
  const auto under_first = [&](std::string_view title, std::span<const Fact> all,
                               const QString& more = {}) {
    return heading_html(qt(title), for_window(all[0].lines[0].back().words), ink, more) +
           facts_html(all.subspan(1), ink);
  };
  QString html;
  if (tensor) {
    html = under_first(analysis().graph.tensors[tensor].name, facts(view(), tensor));
  } else if (node) {
    html = under_first(
        analysis().graph.nodes[node].name, about_node(node),
        isSignalConnected(QMetaMethod::fromSignal(&Inspector::wants_documentation))
            ? "<a href='operator' style='text-decoration:none'>" + tr("Documentation") + "</a>"
            : QString());
  } else if (item) {
    html = heading_html(heatmap().name_of(item), heatmap().subtitle_of(item), ink) +
           facts_html(about_module(item), ink);
  } else {
    html = under_first(analysis().file_name(), about_model());
    if (const std::vector<Fact> own = file_facts(analysis().graph); !own.empty())
      html += "<p style='margin-top:10px; margin-bottom:2px'><b>" + tr("In the file") + "</b></p>" +
              facts_html(own, ink);
  }
  if (std::exchange(html_, html) != html) text_->setHtml(html);
}

std::vector<Fact> Inspector::about_model() const {
  std::vector<Fact> all = facts(view());
  // The dock is short, and whoever has profiled wants the times first.
  std::ranges::stable_partition(all | std::views::drop(1), [](const Fact& fact) {
    return fact.topic == Fact::Topic::timing || fact.topic == Fact::Topic::method;
  });
  Fact& notes = all.emplace_back(say("Notes"));
  for (const Message& note : view().caveats()) notes.lines.push_back({{note}});
  return all;
}

/// Adds the figure that the item's box shows, if that is a sum over repeated blocks.
void Inspector::add_copies(std::vector<Fact>& all, ItemId item) const {
  const Heatmap& shown = heatmap();
  if (shown.copies(item) < 2 || shown.is_closed_stack(item) || shown.stale()) return;
  const Metric metric = shown.metric();
  Line line = with_share(view(), metric, shown.value(item).cell(), unit_of(metric));
  line.insert(line.begin(), {row_of(metric).title});
  // The box and Hot Spots give the share of all blocks, so no other share stands beside it.
  for (Fact& fact : all) {
    for (Line& own : fact.lines)
      std::erase_if(own, [](const Phrase& each) { return each.style == Phrase::Style::share; });
  }
  const bool has_title = static_cast<bool>(shown.outline().items[item].node);
  all.insert(all.begin() + (has_title ? 1 : 0), {say("All {} blocks", shown.copies(item)), {line}});
}

std::vector<Fact> Inspector::about_node(NodeId node) const {
  std::vector<Fact> all = facts(view(), node);
  const ItemId item = heatmap().outline().item_of[node];
  add_copies(all, item);
  // The node's box holds its backward work too.
  Fact& backward = all.emplace_back(say("Backward"));
  for (const NodeId other : heatmap().outline().items[item].folded) {
    if (const Node& work = analysis().graph.nodes[other];
        work.forward == node && writes_memory(work.kind()))
      backward.lines.push_back(
          node_with_share(view(), view().timed() ? Metric::latency : Metric::flops, other));
  }
  return all;
}

std::vector<Fact> Inspector::about_module(ItemId module) const {
  constexpr std::size_t most_listed = 5;
  const std::vector<NodeId> nodes = selected_nodes();
  const Item& item = heatmap().outline().items[module];
  std::vector<Fact> all = facts(view(), nodes);
  if (item.form == Item::Form::found)
    all.push_back({say("Name"), {{{say("made up: the file does not name this block")}}}});
  if (item.twins > 1 && item.form != Item::Form::stack)
    all.push_back({say("Repeats"), {{{say("one of {} identical blocks", item.twins)}}}});
  Fact& costly = all.emplace_back(say("Costliest"));
  for (const NodeId id : costliest(view(), heatmap().metric(), nodes, most_listed))
    costly.lines.push_back(node_with_share(view(), heatmap().metric(), id));
  add_copies(all, module);
  return all;
}

}  // namespace layerheat
