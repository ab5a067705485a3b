// Moves the selection: through matches, by cost, along tensors, and back and forth in time.
#pragma once

#include "app/gui/document.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

class Navigator : public QObject {
  Q_OBJECT

 public:
  explicit Navigator(Document& document);

  /// Empty text ends the search.
  void search(const QString& text);
  /// Goes to the match after (`step` 1) or before (-1) the selection.
  void go_to_match(int step);
  /// Returns the nodes that match, or that read or write a tensor that does.
  [[nodiscard]] const std::optional<std::vector<NodeId>>& found() const { return found_; }
  /// Returns the matching nodes, and then the matching tensors.
  [[nodiscard]] const std::vector<Selection>& matches() const { return matches_; }
  /// Returns the selection's position among the matches, from 1, or 0 if it is not a match.
  [[nodiscard]] int match_number() const;

  /// Step 0 is the costliest node; 1 and -1 go on from the selection.
  void go_by_cost(Metric metric, int step);

  void go_to_producer();
  void go_to_consumer();
  /// If the last move to a producer or a consumer had several targets, goes to another of them.
  void go_to_branch(int step);

  void go_back() { go_in_history(-1); }
  void go_forward() { go_in_history(1); }
  [[nodiscard]] bool can_go_back() const { return place_ > 0; }
  [[nodiscard]] bool can_go_forward() const { return place_ + 1 < std::ssize(history_); }

 signals:
  void found_changed();
  void history_changed();

 private:
  void note_selection();
  void go_in_history(int step);
  void follow(bool upstream);

  Document& document_;
  QString text_;
  std::optional<std::vector<NodeId>> found_;
  std::vector<Selection> matches_;
  std::vector<Selection> branches_;
  std::vector<Selection> history_;
  std::ptrdiff_t place_ = -1;
};

}  // namespace layerheat
