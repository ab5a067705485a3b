// Helps to write a list of facts.
#pragma once

#include "core/base/text.h"
#include "core/insight/facts/facts.h"

namespace layerheat {

inline Phrase aside(Message words) { return {std::move(words), Phrase::Style::aside}; }
inline Phrase detail(Message words) { return {std::move(words), Phrase::Style::detail}; }

/// Returns "unknown" for a cell with no figure.
inline Message figure_words(const Cell& cell, Unit unit) {
  return cell.number() ? verbatim(readable(cell, unit)) : say("unknown");
}

/// Says what the latency is: a median with its spread, one step, or the middle of an interval.
Message basis_words(const Timings& timings);

/// Says how a time was obtained, or that it is stale.
inline Message source_or_stale(View view) {
  return view.stale != nullptr ? say("out of date, measured for {}", *view.stale)
                               : view.timings->recording.source_words();
}

struct FactList {
  std::vector<Fact> all;
  Fact::Topic topic = Fact::Topic::other;  ///< The topic of the facts that are added next.

  // A fact with nothing to say is left out.
  void add_lines(Message label, std::vector<Line> lines) {
    if (!lines.empty()) all.push_back({std::move(label), std::move(lines), topic});
  }
  void add_line(Message label, Line line) {
    all.emplace_back(std::move(label), std::vector<Line>(), topic).lines.push_back(std::move(line));
  }
  void add(Message label, Message words) {
    if (!words.empty()) add_line(std::move(label), {{std::move(words)}});
  }
  /// Adds a line for each item. `words_of` returns an item's `Message`, or its `Line`.
  void add_each(Message label, const auto& items, const auto& words_of) {
    std::vector<Line> lines;
    for (const auto& item : items) {
      if constexpr (std::is_same_v<decltype(std::invoke(words_of, item)), Line>) {
        lines.push_back(std::invoke(words_of, item));
      } else {
        lines.push_back({{std::invoke(words_of, item)}});
      }
    }
    add_lines(std::move(label), std::move(lines));
  }
};

}  // namespace layerheat
