#include "core/output/text/screen.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/insight/facts/facts.h"
#include "core/insight/facts/first_screen.h"
#include "core/insight/findings/findings.h"
#include "core/output/table/tables.h"
#include "core/output/text/text.h"

namespace layerheat {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t label_width = 14;

/// Returns at most `most` lines, which all begin under the end of `label`.
Lines hanging(const std::string& label, std::string_view text, std::size_t most) {
  const std::size_t indent = display_width(label);
  Lines lines = wrapped(text, screen_width - indent - 1);
  if (lines.size() > most) {
    lines.resize(most);
    lines.back() += "…";
  }
  for (bool first = true; std::string& line : lines)
    line.insert(0, std::exchange(first, false) ? label : std::string(indent, ' '));
  return lines;
}

std::string padded(std::string text, std::size_t width) {
  return text.append(width - std::min(width, display_width(text)), ' ');
}

Lines card_lines(const std::vector<Card>& all) {
  constexpr std::size_t widest_label = 24;
  constexpr std::size_t widest_figure = 24;
  std::size_t labels = label_width - 2;
  std::size_t figures = 0;
  for (const Card& card : all) {
    labels = std::clamp(display_width(card.label.text()), labels, widest_label);
    figures = std::clamp(display_width(card.figure.text()), figures, widest_figure);
  }
  Lines lines;
  for (const Card& card : all) {
    const std::string line = std::format(
        "{}  {}  {}", padded(cut_in_middle(card.label.printable_text(), labels), labels),
        padded(card.figure.text(), figures),
        cut_in_middle(card.detail.printable_text(), screen_width - labels - figures - 4));
    lines.emplace_back(trim(line));
  }
  return lines;
}

Lines part_lines(const Breakdown& breakdown) {
  constexpr double longest_bar = 20;
  constexpr std::size_t figures_width = 54;  // Of the columns after the type, with the bar.
  constexpr std::size_t widest_type = 20;
  const View view = breakdown.view();
  const std::vector<Part>& parts = breakdown.parts();
  if (parts.empty()) return {};
  Table table{.rows = parts.size()};
  table.add("", "Part", Unit::text,
            [&](std::size_t row) { return breakdown.label_of(parts[row]).text(); });
  std::vector<std::string> types;
  std::size_t type_width = std::size("Type");
  for (const Part& part : parts) {
    types.push_back(cut_in_middle(printable(breakdown.type_of(part)), widest_type));
    type_width = std::max(type_width, display_width(types.back()));
  }
  table.add("", "Type", Unit::text, [&](std::size_t row) { return types[row]; });
  for (const Metric metric : {Metric::params, Metric::flops, Metric::latency}) {
    const bool is_known = metric == breakdown.metric() ||
                          (!is_timed(metric) && count_of(view->counts.total, metric).value > 0);
    if (!is_known || (metric == Metric::params && view.timed_now())) continue;
    table.add("", row_of(metric).title.text(), unit_of(metric), [&, metric](std::size_t row) {
      return measure(view, metric, breakdown.nodes_in(parts[row]));
    });
  }
  table.add("", "Share", Unit::share, [&](std::size_t row) {
    return parts[row].cost.unknown() ? Cell(Cell::Unknown{}) : Cell(breakdown.share_of(parts[row]));
  });
  table.add("", " ", Unit::text, [&](std::size_t row) {
    std::string bar;
    for (auto left = std::lround(longest_bar * breakdown.share_of(parts[row])); left > 0; --left)
      bar += "█";
    return bar;
  });
  Lines lines = split(to_text(table, screen_width - figures_width - type_width - 2), '\n');
  lines.erase(lines.begin() + 1);  // The bars stand in for the rule under the headings.
  return lines;
}

/// Returns the sweep's table and an empty line. If the rows do not fit, the middle ones go.
Lines sweep_lines(View view, std::size_t room) {
  constexpr std::size_t fewest =
      6;  // The heading, its rule, two rows, a remark and the empty line.
  Lines lines = split(to_text(table_by(By::batch, view)), '\n');
  lines.emplace_back();
  if (lines.size() <= room) return lines;
  const std::string remark = "… --by batch prints every size of the sweep.";
  if (room < fewest) return {remark};
  const auto first = lines.begin() + static_cast<std::ptrdiff_t>(room / 2);
  lines.insert(lines.erase(first, first + static_cast<std::ptrdiff_t>(lines.size() - room + 1)),
               remark);
  return lines;
}

/// Returns the findings and an empty line. If they do not fit, the smallest go.
Lines finding_lines(View view, std::size_t room) {
  constexpr std::size_t label = 17;
  constexpr std::size_t most_in_one = 4;
  Lines lines;
  for (const Finding& finding : findings_of(view)) {
    const std::size_t left = room - std::min(room, lines.size() + 1);
    const Lines own =
        hanging(padded(finding.label().text(), label), finding.words().printable_text(),
                std::clamp<std::size_t>(left, 1, most_in_one));
    if (left == 0 || (!lines.empty() && own.back().ends_with("…") && left < most_in_one)) break;
    lines.append_range(own);
  }
  if (!lines.empty()) lines.emplace_back();
  return lines;
}

/// If the facts do not fit, the counts go first, from the top: the cards repeat most of them.
Lines fact_lines(std::span<const Fact> all, std::size_t room) {
  std::vector<Lines> kept;
  std::size_t needed = 0;
  for (const Fact& fact : all) {
    const std::string text = printable(join(fact.plain_lines(), ", "));
    // A fact with no news takes a line from one that has some.
    if (fact.topic == Fact::Topic::method || text == "0" || text == "unknown") continue;
    needed += kept.emplace_back(hanging(padded(fact.label.text(), label_width), text, 3)).size();
  }
  while (needed > room) {
    const auto dropped = kept.begin() + (kept.size() > 1 ? 1 : 0);  // The inputs stay longest.
    needed -= dropped->size();
    kept.erase(dropped);
  }
  return {std::from_range, kept | std::views::join};
}

}  // namespace

std::vector<std::string> folded_notes(const std::vector<Message>& notes, Place place) {
  constexpr std::size_t most_lines = 10;
  constexpr std::size_t most_in_one = 5;
  const std::string indent(std::size("note: ") - 1, ' ');
  std::vector<std::string> folded;
  for (std::size_t used = 0; const Message& note : notes) {
    const Lines lines = hanging(indent, printable(note.text(place)), most_in_one);
    used += lines.size();
    if (used + (folded.size() + 1 < notes.size() ? 1 : 0) > most_lines) {
      folded.push_back(std::format(
          "{} left out. {}", counted(std::ssize(notes) - std::ssize(folded), "more note"),
          place == Place::python ? "to_dict()[\"warnings\"] has all." : "--by node prints all."));
      break;
    }
    folded.emplace_back(trim(join(lines, "\n")));
  }
  return folded;
}

std::string first_screen_text(View view, const std::vector<std::string>& folded, Place place) {
  const Breakdown breakdown(view);
  const std::vector<Fact> all = facts(view);
  const Trust trust(view);
  Lines lines = hanging("", printable(all[0].plain_lines()[0]), 1);
  lines.emplace_back();
  lines.append_range(card_lines(cards(breakdown)));
  lines.append_range(
      hanging("", std::format("[{}] {}", trust.mark.text(), trust.reason.text()), 2));
  lines.emplace_back();
  const auto findings_at = std::ssize(lines);
  if (!breakdown.parts().empty()) {
    constexpr std::size_t widest_name = 70;
    const std::string name = breakdown.label_of(breakdown.parts()[0]).printable_text();
    lines.append_range(hanging(
        "", headline(breakdown, verbatim(cut_in_middle(name, widest_name))).printable_text(), 2));
    lines.emplace_back();
    lines.append_range(part_lines(breakdown));
    lines.emplace_back();
  }
  std::size_t used = 2;
  for (const std::string& note : folded)
    used += 1 + static_cast<std::size_t>(std::ranges::count(note, '\n'));
  if (view.timed() && view.timings->recording.sweep.size() > 1)
    lines.append_range(
        sweep_lines(view, screen_lines - std::min(used + lines.size(), screen_lines)));
  lines.insert_range(
      lines.begin() + findings_at,
      finding_lines(view, screen_lines - std::min(used + lines.size(), screen_lines)));
  used += lines.size();
  lines.append_range(
      fact_lines(std::span(all).subspan(1), screen_lines - std::min(used, screen_lines)));
  if (!lines.back().empty()) lines.emplace_back();
  lines.emplace_back(place == Place::python
                         ? R"(For every row, call to_pandas(), or pass by="node" or by="module".)"
                         : "For every row, add --by node or --by module, or -o FILE.csv.");
  return join(lines, "\n") + '\n';
}

}  // namespace layerheat
