#include "core/sources/traces/subclasses.h"

#include <ranges>

namespace layerheat::traces {

SubclassCalls find_subclass_calls(const Events& events) {
  const TextId subclass = events.texts.find("PythonSubclass");
  const TextId mode = events.texts.find("PythonDispatchMode");
  SubclassCalls found;
  if (!subclass) return found;
  struct Open {
    const Event* event;
    bool has_mode = false;  ///< A dispatch mode has seen it.
  };
  std::vector<std::vector<Open>> tracks(events.tracks.size());
  for (const Event& event : events.host) {
    if (event.type != Event::Type::operator_call) continue;
    std::vector<Open>& open = tracks[static_cast<std::size_t>(event.track)];
    while (!open.empty() && open.back().event->end_ns <= event.start_ns) open.pop_back();
    if (event.name == subclass) {
      for (const Open& outer : open | std::views::reverse) {
        if (!found.wrappers.insert(outer.event).second) break;
      }
    }
    if (event.name == mode && !open.empty()) {
      open.back().has_mode = true;
      // A mode of the user's would have seen the operator around the subclass's code too.
      const std::size_t depth = open.size();
      if (depth > 2 && open[depth - 2].event->name == subclass && !open[depth - 3].has_mode)
        found.fakes.insert(open.back().event);
    }
    open.push_back({&event});
  }
  return found;
}

}  // namespace layerheat::traces
