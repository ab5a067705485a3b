#include "core/insight/layout/together.h"

#include <set>

namespace layerheat {
namespace {

/// Consecutive places of one unit. A run is never split.
struct Run {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t waiting = 0;  ///< The number of edges from runs that are not in a piece yet.
  Places readers;
  bool done = false;
};

struct Unit {
  Places runs;
  std::size_t next = 0;  ///< The index of the first run that is not in a piece yet.
  /// The number of edges from other units' runs that are not in a piece yet.
  std::size_t waiting = 0;
};

class Sorter {
 public:
  Sorter(const Places& unit_of, const std::vector<std::pair<std::size_t, std::size_t>>& edges)
      : unit_of_(unit_of), units_(unit_of.size()) {
    Places run_of;
    for (std::size_t place = 0; place < unit_of.size(); ++place) {
      if (place == 0 || unit_of[place] != unit_of[place - 1]) {
        units_[unit_of[place]].runs.push_back(runs_.size());
        runs_.push_back({place});
      }
      runs_.back().end = place + 1;
      run_of.push_back(runs_.size() - 1);
    }
    for (const auto& [from, to] : edges) {
      if (run_of[from] == run_of[to]) continue;
      runs_[run_of[from]].readers.push_back(run_of[to]);
      ++runs_[run_of[to]].waiting;
      if (unit_of[from] != unit_of[to]) ++units_[unit_of[to]].waiting;
    }
    for (const Unit& unit : units_) {
      if (!unit.runs.empty() && unit.waiting == 0) ready_.insert(unit.runs[0]);
    }
  }

  std::vector<Places> sort() {
    std::vector<Places> pieces;
    std::size_t horizon = 0;
    std::size_t seen = 0;
    for (std::size_t earliest = 0; earliest < runs_.size();) {
      if (runs_[earliest].done) {
        ++earliest;
        continue;
      }
      // If the earliest unit must wait, a ready unit that is interleaved with it goes first.
      for (horizon = std::max(horizon, earliest); seen <= horizon; ++seen)
        horizon = std::max(horizon, unit_at(seen).runs.back());
      const bool yields = !ready_.empty() && *ready_.begin() <= horizon;
      pieces.push_back(take(unit_at(yields ? *ready_.begin() : earliest)));
    }
    return pieces;
  }

 private:
  Unit& unit_at(std::size_t run) { return units_[unit_of_[runs_[run].first]]; }

  /// Makes a piece of the unit's next runs, up to the first run that must wait.
  Places take(Unit& unit) {
    Places piece;
    ready_.erase(unit.runs[unit.next]);
    for (; unit.next < unit.runs.size() && runs_[unit.runs[unit.next]].waiting == 0; ++unit.next) {
      Run& run = runs_[unit.runs[unit.next]];
      run.done = true;
      for (std::size_t place = run.first; place < run.end; ++place) piece.push_back(place);
      for (const std::size_t reader : run.readers) {
        --runs_[reader].waiting;
        Unit& other = unit_at(reader);
        if (&other != &unit && --other.waiting == 0) ready_.insert(other.runs[other.next]);
      }
    }
    return piece;
  }

  const Places& unit_of_;
  std::vector<Run> runs_;
  std::vector<Unit> units_;
  std::set<std::size_t> ready_;  ///< The next runs of the units that wait for nothing.
};

}  // namespace

std::vector<Places> keep_together(const Places& unit_of,
                                  const std::vector<std::pair<std::size_t, std::size_t>>& edges) {
  return Sorter(unit_of, edges).sort();
}

}  // namespace layerheat
