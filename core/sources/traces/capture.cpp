#include "core/sources/traces/capture.h"

#include <algorithm>
#include <set>

#include "core/base/hash.h"
#include "core/base/name_table.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/sources/traces/text_stream.h"
#include "core/timing/events/kernel_roles.h"

namespace layerheat::traces {
namespace {

struct CapturedGraph {
  std::vector<const Event*> launches;
  std::vector<const Event*> calls;  ///< The launches and all events around or between them.
  std::uint64_t shapes = 0;
  bool has_names = false;  ///< Its launches name their kernels.
};

/// How the kernels of one replay pair with the launches of one captured graph.
struct Pairing {
  std::vector<std::size_t> launch_of;  ///< For each kernel. Empty if the graph is another.
  bool certain = true;
};

bool moves_memory(std::string_view name) {
  const std::string plain = lower(name);
  return plain.contains("memcpy") || plain.contains("memset");
}

std::vector<CapturedGraph> captured_graphs(const Events& capture) {
  std::vector<CapturedGraph> graphs;
  std::map<std::int32_t, CapturedGraph> open;  // By track.
  for (const Event& event : capture.host) {
    const std::string_view name = capture.texts[event.name];
    const auto own = open.find(event.track);
    if (event.type != Event::Type::launch) {
      if (own != open.end() && event.type != Event::Type::step) own->second.calls.push_back(&event);
    } else if (name.contains("BeginCapture")) {
      open[event.track] = {};
    } else if (own != open.end() && name.contains("EndCapture")) {
      if (!own->second.launches.empty()) graphs.push_back(std::move(own->second));
      open.erase(own);
    } else if (own != open.end() &&
               (moves_memory(name) || (name.contains("Launch") && name.contains("Kernel")))) {
      own->second.launches.push_back(&event);
      own->second.calls.push_back(&event);
    }
  }
  for (CapturedGraph& graph : graphs) {
    // A piecewise graph is captured inside the call of a module.
    std::vector<const Event*> around;
    for (const Event* at = capture.caller(*graph.calls[0]); at != nullptr;
         at = capture.caller(*at)) {
      if (at->type == Event::Type::module) around.push_back(at);
    }
    graph.calls.insert_range(graph.calls.begin(), around | std::views::reverse);
    Hash shapes;
    for (const Event* launch : graph.launches) {
      graph.has_names = graph.has_names || launch->details;
      if (const Event* caller = capture.caller(*launch)) shapes.add(caller->details.value);
    }
    graph.shapes = shapes.value();
  }
  return graphs;
}

class ReplayExpander {
 public:
  ReplayExpander(Events& events, const Events& capture)
      : events_(events), capture_(capture), graphs_(captured_graphs(capture)) {}

  bool expand() && {
    std::map<std::int64_t, std::vector<Event*>> work_of;
    for (Event& work : events_.device) {
      work_of[work.link].push_back(&work);
      next_link_ = std::max(next_link_, work.link + 1);
    }
    for (const Event& event : events_.host) next_link_ = std::max(next_link_, event.link + 1);
    std::vector<std::size_t> unmatched;
    for (Event& event : events_.host) {
      if (!events_.replays_graph(event) || !work_of.contains(event.link)) continue;
      if (!expand_one(event, work_of[event.link])) unmatched.push_back(work_of[event.link].size());
    }
    if (added_.empty()) refuse(unmatched);
    if (!unmatched.empty())
      events_.notes.push_back(
          say("Some replays fit no graph in the capture, and keep only their kernels' names: {}.",
              grouped(std::ssize(unmatched))));
    if (!certain_)
      events_.notes.push_back(
          say("Some replayed kernels were paired with the capture by their order alone. The totals "
              "are not certain."));
    for (const Event& event : added_) events_.add(event);
    events_.sort();
    return certain_;
  }

 private:
  [[noreturn]] void refuse(const std::vector<std::size_t>& unmatched) const {
    if (unmatched.empty())
      fail(Fault::usage, say("The trace replays no CUDA graph, so a capture does not apply."),
           say("Leave that option out."));
    if (graphs_.empty())
      fail(Fault::bad_file, say("The capture file records no capture of a CUDA graph."),
           say("Run torch.profiler, with record_shapes=True, while the graph is captured."));
    std::set<std::size_t> sizes;
    for (const CapturedGraph& graph : graphs_) sizes.insert(graph.launches.size());
    std::vector<std::string> numbers;
    numbers.reserve(sizes.size());
    for (const std::size_t size : sizes) numbers.push_back(std::to_string(size));
    fail(Fault::bad_file,
         sizes.contains(unmatched[0]) ? say("The capture is of another graph: it launches other "
                                            "kernels than the replay runs.")
                                      : say("The capture is of another graph. The replay runs {} "
                                            "kernels, and the capture launches {}.",
                                            unmatched[0], listed(numbers, 4)),
         say("Choose the capture of the same model and batch size."));
  }

  /// AMD's launches name their kernels. Streams may swap kernels, but not two of one name.
  [[nodiscard]] Pairing pair_by_name(const CapturedGraph& graph,
                                     const std::vector<Event*>& work) const {
    std::map<std::string_view, std::vector<std::size_t>> waiting;
    for (std::size_t at = graph.launches.size(); at-- > 0;) {
      const Event& launch = *graph.launches[at];
      waiting[moves_memory(capture_.texts[launch.name]) ? "" : capture_.texts[launch.details]]
          .push_back(at);
    }
    Pairing pairing;
    for (const Event* each : work) {
      const std::string_view name = events_.texts[each->name];
      std::vector<std::size_t>& alike = waiting[waiting.contains(name) ? name : ""];
      if (alike.empty() ||
          (&alike == &waiting[""] && !moves_memory(name) && !name.contains("rocclr")))
        return {};
      pairing.launch_of.push_back(alike.back());
      alike.pop_back();
    }
    return pairing;
  }

  /// NVIDIA's launches have no names. The order is confirmed if the kernels that multiply are those
  /// of the operators that multiply.
  Pairing pair_by_order(const CapturedGraph& graph, const std::vector<Event*>& work) {
    Pairing pairing;
    std::size_t products = 0;
    std::size_t conflicts = 0;
    for (const auto [launch, kernel] : std::views::zip(graph.launches, work)) {
      pairing.launch_of.push_back(pairing.launch_of.size());
      const Event* caller = capture_.caller(*launch);
      if (caller == nullptr ||
          !one_of(capture_.texts[caller->name],
                  "aten::mm aten::addmm aten::bmm aten::_scaled_mm") ||
          moves_memory(capture_.texts[launch->name]))
        continue;
      const auto [role, is_new] = roles_.try_emplace(kernel->name.value);
      if (is_new) role->second = kernel_role(events_.texts[kernel->name]);
      ++products;
      if (kind_of_role(role->second) == Kind::product) continue;
      pairing.certain = false;
      conflicts += role->second != KernelRole::unknown ? 1 : 0;
    }
    pairing.certain = pairing.certain && products > 0;
    return 2 * conflicts > products ? Pairing() : pairing;
  }

  bool expand_one(Event& replay, const std::vector<Event*>& work) {
    const CapturedGraph* chosen = nullptr;
    Pairing pairing;
    // The pieces of a piecewise graph look alike, and are replayed in the order of their capture.
    for (std::size_t turn = 0, first = next_graph_; turn < graphs_.size(); ++turn) {
      const std::size_t index = (first + turn) % graphs_.size();
      const CapturedGraph& graph = graphs_[index];
      // Where names confirm the pairs, a few launches may have left no kernel.
      const std::size_t spare = graph.has_names ? graph.launches.size() / 200 : 0;
      if (graph.launches.size() < work.size() || graph.launches.size() > work.size() + spare ||
          (chosen != nullptr && graph.shapes == chosen->shapes))
        continue;
      Pairing own = graph.has_names ? pair_by_name(graph, work) : pair_by_order(graph, work);
      if (own.launch_of.empty()) continue;
      if (chosen != nullptr)
        fail(Fault::bad_file,
             say("Several graphs in the capture fit the replay, and they have different shapes."),
             say("Record the capture of one batch size only."));
      chosen = &graph;
      pairing = std::move(own);
      next_graph_ = index + 1;
    }
    if (chosen == nullptr) return false;
    certain_ = certain_ && pairing.certain;
    for (const auto [kernel, launch] : std::views::zip(work, pairing.launch_of))
      kernel->link = next_link_ + static_cast<std::int64_t>(launch);
    add_calls(*chosen, replay);
    replay.type = Event::Type::annotation;  // It no longer owns the kernels.
    replay.link = -1;
    return true;
  }

  /// Copies the captured calls to the moment of the replay. They took no time then, so each gets
  /// only the nanoseconds that keep them nested, on a track of their own.
  void add_calls(const CapturedGraph& graph, const Event& replay) {
    const std::int32_t track =
        events_.track(std::string(events_.track_of(replay).process), "", "capture");
    events_.tracks[static_cast<std::size_t>(track)].is_capture = true;
    clock_ns_ = std::max(clock_ns_, replay.start_ns);
    std::vector<std::pair<std::int64_t, std::size_t>> open;  // The old ends, and the copies.
    const auto close_before = [&](std::int64_t time_ns) {
      for (; !open.empty() && open.back().first <= time_ns; open.pop_back())
        added_[open.back().second].end_ns = ++clock_ns_;
    };
    for (const Event* call : graph.calls) {
      const bool is_launch = call->type == Event::Type::launch;
      close_before(call->start_ns - (is_launch ? 1 : 0));
      open.emplace_back(is_launch ? call->start_ns - 1 : call->end_ns, added_.size());
      added_.push_back({.start_ns = ++clock_ns_,
                        .link = is_launch ? next_link_++ : -1,
                        .name = events_.texts.add(capture_.texts[call->name]),
                        .details = events_.texts.add(capture_.texts[call->details]),
                        .track = track,
                        .type = call->type,
                        .process = replay.process});
    }
    close_before(std::numeric_limits<std::int64_t>::max());
  }

  Events& events_;
  const Events& capture_;
  const std::vector<CapturedGraph> graphs_;
  std::unordered_map<std::int32_t, KernelRole> roles_;
  std::vector<Event> added_;
  std::size_t next_graph_ = 0;
  std::int64_t next_link_ = 0;
  std::int64_t clock_ns_ = 0;
  bool certain_ = true;
};

}  // namespace

bool expand_replays(Events& events, Events capture) {
  capture.link();
  return ReplayExpander(events, capture).expand();
}

bool is_capture(const std::filesystem::path& path) {
  constexpr std::size_t piece_bytes = std::size_t{4} << 20U;
  constexpr int most_pieces = 64;
  constexpr std::size_t overlap = 32;
  return guarded(Fault::bad_file,
                 [&] {
                   TextStream stream(path);
                   bool captures = false;
                   std::string text;
                   for (int piece = 0; piece < most_pieces && stream.append_head(text, piece_bytes);
                        ++piece) {
                     if (text.contains("GraphLaunch")) return false;
                     captures = captures || text.contains("BeginCapture");
                     text.erase(0, text.size() - std::min(text.size(), overlap));
                   }
                   return captures;
                 })
      .value_or(false);
}

}  // namespace layerheat::traces
