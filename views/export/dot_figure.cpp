#include "views/export/dot_figure.h"

#include <QTextStream>
#include <set>

#include "views/export/figure.h"
#include "views/graph/scene_painter.h"

namespace layerheat {
namespace {

QString label(QStringList lines) {
  lines.removeAll("");
  for (QString& line : lines) line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
  return "label=\"" + lines.join("\\n") + '"';
}

class DotWriter {
 public:
  DotWriter(QTextStream& out, const Heatmap& heatmap, const Theme& theme, int number)
      : out_(out),
        heatmap_(heatmap),
        outline_(heatmap.outline()),
        theme_(theme),
        prefix_(QString("m%1_").arg(number)) {}

  void write() {
    out_ << "subgraph cluster_" << prefix_ << " {\ncolor=none "
         << label({heatmap_.name_of(root_item), caption_of(heatmap_)}) << '\n';
    write_legend();
    write_members(root_item);
    const Graph& graph = heatmap_.analysis().graph;
    std::set<std::tuple<ItemId, ItemId, TensorId>> written;
    for (const Link& link : outline_.links) {
      const ItemId from = shown(link.from);
      const ItemId to = shown(link.to);
      if (from != to && written.emplace(from, to, link.tensor).second)
        out_ << prefix_ << from.value << " -> " << prefix_ << to.value << " ["
             << (graph.unlinked ? "style=dotted dir=none"
                                : label({qt(graph.tensors[link.tensor].type.text("×"))}))
             << "]\n";
    }
    out_ << "}\n";
  }

 private:
  [[nodiscard]] ItemId shown(ItemId id) const {
    while (heatmap_.scene().find(id) == nullptr) id = outline_.items[id].parent;
    return id;
  }

  static QString fill(const QColor& colour) {
    return QString(R"( fillcolor="%1" fontcolor="%2")").arg(colour.name(), ink_on(colour).name());
  }

  void write_legend() {
    out_ << "subgraph cluster_" << prefix_ << "legend {\n" << label({heatmap_.title()}) << '\n';
    for (int step = 0; step <= 4; ++step)
      out_ << prefix_ << "step" << step << " [height=0.2 " << label({heatmap_.text_at(step / 4.0)})
           << fill(heatmap_.colour_at(step / 4.0, theme_.is_dark)) << "]\n";
    for (int step = 0; step < 4; ++step)
      out_ << prefix_ << "step" << step << " -> " << prefix_ << "step" << step + 1
           << " [style=invis]\n";
    out_ << "}\n";
  }

  void write_members(ItemId module) {
    for (const ItemId id : outline_.members_of(module)) {
      if (heatmap_.scene().find(id)->open) {
        out_ << "subgraph cluster_" << prefix_ << id.value << " {\nstyle=rounded color=\""
             << theme_.frame.name() << "\" "
             << label({heatmap_.title_of(id) + "  " + heatmap_.label(id)}) << '\n';
        write_members(id);
        out_ << "}\n";
      } else {
        const QColor heat = heatmap_.colour(id, theme_.is_dark);
        out_ << prefix_ << id.value << " ["
             << label({heatmap_.title_of(id), heatmap_.subtitle_of(id), heatmap_.label(id)})
             << fill(heat.isValid() ? heat : theme_.plain_fill)
             << (heatmap_.unknown(id) ? R"( style="filled,rounded,dashed")" : "")
             << (heatmap_.mark(id) == Mark::none ? ""
                                                 : QString(R"( penwidth=2.5 color="%1")")
                                                       .arg(colour_of(heatmap_.mark(id)).name()))
             << "]\n";
      }
    }
  }

  QTextStream& out_;
  const Heatmap& heatmap_;
  const Outline& outline_;
  const Theme& theme_;
  QString prefix_;
};

}  // namespace

QByteArray to_dot(const Heatmaps& heatmaps, const Theme& theme) {
  QByteArray text;
  QTextStream out(&text);
  out << QString(
             "digraph model {\ngraph [rankdir=%1 labelloc=t fontname=sans bgcolor=\"%2\" "
             "fontcolor=\"%3\"]\n"
             "node [shape=box style=\"filled,rounded\" fontname=sans fontsize=11 color=\"%4\"]\n"
             "edge [fontname=sans fontsize=8 color=\"%5\" fontcolor=\"%6\"]\n")
             .arg(heatmaps[0]->scene().direction == Direction::down ? "TB" : "LR",
                  theme.canvas.name(), theme.ink.name(), theme.frame.name(), theme.edge.name(),
                  theme.faint_ink.name());
  for (int number = 0; const auto& each : heatmaps) DotWriter(out, *each, theme, number++).write();
  out << "}\n";
  out.flush();
  return text;
}

}  // namespace layerheat
