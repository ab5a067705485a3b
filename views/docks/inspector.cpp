#include "views/docks/inspector.h"

#include <QScrollBar>
#include <QTextBrowser>
#include <ranges>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QString faint(const QString& html, const QColor& ink) {
  return QString("<span style='color:%1'>%2</span>").arg(ink.name(), html);
}

/// A link's address is n12 for a node, and t34 for a tensor.
QString html_of(const Phrase& phrase, const QColor& faint_ink) {
  const QString text = for_window(phrase.words).toHtmlEscaped();
  if (!phrase.node && !phrase.tensor)
    return phrase.style == Phrase::Style::plain ? text : faint(text, faint_ink);
  return QString("<a href='%1%2' style='text-decoration:none'>%3</a>")
      .arg(phrase.node ? "n" : "t",
           QString::number(phrase.node ? phrase.node.value : phrase.tensor.value), text);
}

Selection target_of(const QString& link) {
  const int id = link.sliced(1).toInt();
  return link.startsWith('n') ? Selection{.node = NodeId(id)} : Selection{.tensor = TensorId(id)};
}

QString html_of(const QString& title, const QString& subtitle, std::span<const Fact> rows,
                const QColor& faint_ink) {
  constexpr std::size_t most_lines = 40;
  QString html = QString(
                     "<p style='margin-bottom:4px'><big><b>%1</b></big>&nbsp;&nbsp; %2</p><table "
                     "cellspacing='0' cellpadding='2'>")
                     .arg(title.toHtmlEscaped(), faint(subtitle.toHtmlEscaped(), faint_ink));
  for (const Fact& fact : rows) {
    QStringList lines;
    for (const Line& line : fact.lines | std::views::take(most_lines)) {
      QStringList phrases;
      for (const Phrase& phrase : line) phrases << html_of(phrase, faint_ink);
      lines << phrases.join("&nbsp; ");
    }
    if (fact.lines.size() > most_lines)
      lines << Inspector::tr("and %1 more").arg(fact.lines.size() - most_lines);
    if (!lines.isEmpty())
      html +=
          QString("<tr><td style='white-space:nowrap; padding-right:14px'>%1</td><td>%2</td></tr>")
              .arg(faint(for_window(fact.label).toHtmlEscaped(), faint_ink), lines.join("<br>"));
  }
  return html + "</table>";
}

}  // namespace

Inspector::Inspector() : Inspector(new QTextBrowser) {}

Inspector::Inspector(QTextBrowser* text) : Panel(tr("Inspector"), text), text_(text) {
  text_->setOpenLinks(false);
  text_->setAcceptDrops(false);
  text_->setFrameShape(QFrame::NoFrame);
  text_->document()->setDocumentMargin(10);
  // Queued, since picking replaces the document that is handling the click.
  connect(
      text_, &QTextBrowser::anchorClicked, this,
      [this](const QUrl& link) { emit picked(target_of(link.toString())); }, Qt::QueuedConnection);
}

void Inspector::refresh(bool /*new_model*/) {}

void Inspector::show_selection() {
  const auto [item, node, tensor] = selection();
  const QColor ink = Theme::of(palette()).faint_ink;
  const auto under_first = [&](std::string_view title, std::span<const Fact> all) {
    return html_of(qt(title), for_window(all[0].lines[0].back().words), all.subspan(1), ink);
  };
  QString html;
  if (tensor) {
    html = under_first(analysis().graph.tensors[tensor].name, facts(view(), tensor));
  } else if (node) {
    html = under_first(analysis().graph.nodes[node].name, about_node(node));
  } else if (item) {
    html = html_of(heatmap().name_of(item), heatmap().subtitle_of(item), about_module(item), ink);
  } else {
    html = under_first(analysis().file_name(), about_model());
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
