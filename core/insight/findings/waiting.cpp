// The findings on time in which no node works.
#include <algorithm>
#include <cmath>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/insight/findings/findings.h"
#include "core/insight/findings/places.h"
#include "core/insight/findings/timeline_words.h"
#include "core/timing/events/events.h"
#include "core/timing/events/kernel_roles.h"

namespace layerheat {
namespace {

using Gap = IdleTime::Gap;

/// Some idle times, summed by their places.
class Tallied {
 public:
  void add(const Message& where, NodeId node, double time_us) {
    places_.try_emplace(where.text(), where, 0).first->second.second += time_us;
    nodes_.emplace_back(node, time_us);
  }
  [[nodiscard]] double sum_us() const { return total_us(nodes_); }
  [[nodiscard]] std::string where() const {
    return places_.empty() ? "" : ranked()[0].first.text();
  }
  /// Names the largest place, with its time unless it holds nearly all.
  [[nodiscard]] Message place_words() const {
    if (places_.empty()) return {};
    const auto [where, time_us] = ranked()[0];
    if (time_us > 0.9 * sum_us()) return say("Where: {}.", where);
    const bool has_preposition =
        where.id.contains(' ') &&
        one_of(where.id.substr(0, where.id.find(' ')), "before after outside");
    return has_preposition ? say("The largest part, {}, is {}.", time_text(time_us), where)
                           : say("The largest part, {}, is in {}.", time_text(time_us), where);
  }
  [[nodiscard]] Finding finding(Finding::Type type, const Message& evidence, Message cure) const {
    return {type,           joined({evidence, place_words()}), std::move(cure), where(), sum_us(),
            by_time(nodes_)};
  }

 private:
  [[nodiscard]] std::vector<std::pair<Message, double>> ranked() const {
    std::vector<std::pair<Message, double>> all(std::from_range, places_ | std::views::values);
    std::ranges::stable_sort(all, std::greater{}, [](const auto& each) { return each.second; });
    return all;
  }

  std::map<std::string, std::pair<Message, double>> places_;
  NodeTimes nodes_;
};

class WaitingFinder {
 public:
  explicit WaitingFinder(View view)
      : view_(view),
        recording_(view.timings->recording),
        on_gpu_(view.timings->environment().on_gpu()),
        times_(view.timings->idle_times()) {}

  std::vector<Finding> find() && {
    // Where kernels are missing, their time looks like idling.
    if (recording_.imported() != nullptr && recording_.imported()->lacks_kernels)
      std::erase_if(times_,
                    [](const IdleTime& time) { return time.cause != IdleCause::data_loader; });
    add_data_loader();
    for (const IdleCause cause :
         {IdleCause::python, IdleCause::compile, IdleCause::allocator, IdleCause::launch})
      add_host_code(cause);
    add_synchronization();
    add_launch_overhead();
    add_graph_breaks();
    add_unhidden(Finding::Type::copies);
    add_unhidden(Finding::Type::communication);
    return std::move(found_);
  }

 private:
  template <class Test>
  [[nodiscard]] Tallied tally(const Test& counts) const {
    Tallied tallied;
    for (const IdleTime& time : times_) {
      if (counts(time)) tallied.add(where_of(view_, time), time.place.node, time.latency_us);
    }
    return tallied;
  }

  /// Adds a finding, with the longest gap that passes the test.
  template <class Test>
  void add(Finding finding, const Test& shows) {
    const std::vector<StepTimeline::Gap>& gaps = recording_.timeline.longest_gaps;
    if (const auto gap = std::ranges::find_if(gaps, shows, &StepTimeline::Gap::main);
        std::cmp_less(gap - gaps.begin(), notable_gaps(view_)))
      finding.gap = gap - gaps.begin();
    found_.push_back(std::move(finding));
  }

  void add_data_loader() {
    const auto counts = [](const IdleTime& time) { return time.cause == IdleCause::data_loader; };
    const Tallied waits = tally(counts);
    const std::string time = time_text(waits.sum_us());
    add(waits.finding(
            Finding::Type::data_loader,
            on_gpu_ ? say("The GPU waits {} for the data loader.", time)
                    : say("The model waits {} for the data loader.", time),
            waits.where().ends_with("(num_workers=0)")
                ? say("Give the DataLoader workers with num_workers, or make that code faster.")
                : say("Give the DataLoader more workers, or prepare the data beforehand.")),
        counts);
  }

  /// Compiling, allocating and stalled launches have cures of their own. All other pauses count as
  /// `python`.
  void add_host_code(IdleCause family) {
    const auto counts = [&](const IdleTime& time) {
      const bool has_own_cure = time.cause == IdleCause::compile ||
                                time.cause == IdleCause::allocator || time.gap == Gap::stall;
      return time.is_long() && time.cause != IdleCause::data_loader &&
             (has_own_cure ? time.cause : IdleCause::python) == family;
    };
    // A runtime that runs a file runs no code of the user's.
    if (view_->graph.framework != Framework::pytorch || !recording_.from_trace()) return;
    const Tallied waits = tally(counts);
    const std::string time = time_text(waits.sum_us());
    Message evidence = on_gpu_ ? say("The GPU waits {} while the CPU runs other code.", time)
                               : say("{} is spent in code outside PyTorch's operators.", time);
    Message cure = say("Make that code faster, or run it ahead in another thread or process.");
    if (family == IdleCause::compile) {
      evidence = say("The compiler runs for {} inside the step.", time);
      cure = say("Warm up before measuring. If it compiles again and again, pass dynamic=True.");
    } else if (family == IdleCause::allocator) {
      evidence = say("The GPU waits {} while memory is allocated or freed.", time);
      cure = say("Warm up, keep the sizes the same from step to step, and avoid empty_cache().");
    } else if (family == IdleCause::launch) {
      evidence = say("The GPU waits {} for operators that take long to start their kernels.", time);
      cure =
          say("That is usual for a first call, or for new sizes. Warm up, and keep the sizes the "
              "same.");
    } else if (recording_.imported() != nullptr &&
               std::ranges::none_of(recording_.timeline.spans, std::identity{},
                                    &StepTimeline::Span::is_python)) {
      cure = joined({cure, say("Record with with_stack=True to see the function.")});
    }
    add(waits.finding(Finding::Type::host_code, evidence, cure), counts);
  }

  void add_synchronization() {
    Tallied waits;
    for (const IdleTime& time : times_) {
      const auto& [name, node] = time.synchronized_at;
      if (!time.synchronized_at) continue;
      const bool has_line = node && !view_->graph.nodes[node].source.empty();
      waits.add(verbatim(has_line ? name + " ← " + where_of(view_->graph, node) : name), node,
                time.latency_us);
    }
    add(waits.finding(
            Finding::Type::synchronization,
            say("The CPU stops to wait for the GPU, which then runs out of work for {}.",
                time_text(waits.sum_us())),
            say("Keep values on the GPU: move .item(), .cpu() and branches on tensors out "
                "of the step, and copy with non_blocking=True.")),
        [](const IdleTime& time) { return time.cause != IdleCause::data_loader; });
  }

  [[nodiscard]] Tallied launch_gaps() const {
    return tally(
        [](const IdleTime& time) { return time.gap == Gap::brief && !time.synchronized_at; });
  }

  [[nodiscard]] Message launch_cure() const {
    if (view_->graph.framework != Framework::pytorch && recording_.predicted() == nullptr)
      return say("Set the provider's option enable_cuda_graph, or use a larger batch.");
    return say(
        "Replay the step as a CUDA graph, as torch.compile(mode=\"reduce-overhead\") and "
        "servers outside their eager mode do, or use a larger batch.");
  }

  void add_launch_overhead() {
    constexpr std::size_t fewest_launches = 8;
    // Calling an operator always costs something. A compiler removes only a part of that on a CPU.
    constexpr double least_share_on_cpu = 0.2;
    const Tallied gaps = launch_gaps();
    double calls = 0;
    for (const TimedNodes& timed : recording_.timed) calls += timed.calls;
    if (recording_.idling.replays_graph || calls < fewest_launches) return;
    const std::string time = time_text(gaps.sum_us());
    Finding finding{.type = Finding::Type::launch_overhead,
                    .evidence = say("The GPU waits {} in short gaps, because the CPU launches "
                                    "kernels more slowly than they run.",
                                    time),
                    .cure = launch_cure(),
                    .where = gaps.where(),
                    .saving_us = gaps.sum_us()};
    if (recording_.imported() != nullptr)
      finding.evidence = joined({finding.evidence, say("The profiler lengthens these gaps.")});
    if (!on_gpu_) {
      const Measured* run = recording_.measured();
      if (run == nullptr || !run->in_python || run->compiled ||
          gaps.sum_us() < least_share_on_cpu * view_.timings->latency.median)
        return;
      finding.evidence =
          say("Python takes {} between {} small operators.", time, grouped(std::llround(calls)));
      finding.cure = say("Compile the model with torch.compile, or use a larger batch.");
    }
    add(std::move(finding), [](const IdleTime& each) { return each.gap == Gap::brief; });
  }

  /// Returns the nearest node before or after this one that has a time of its own, or a null id.
  [[nodiscard]] NodeId timed_neighbour(NodeId from, int step) const {
    const auto& nodes = view_.timings->nodes;
    for (NodeId id(from.value + step); id && nodes.holds(id); id.value += step) {
      if (nodes[id].timed >= 0 && writes_memory(view_->graph.nodes[id].kind()))
        return nodes[id].fused_into ? nodes[id].fused_into : id;
    }
    return {};
  }

  /// A break parts two kernels that would have been one pass over memory. Returns the shorter
  /// one's time.
  [[nodiscard]] double lost_fusion_us(NodeId near) const {
    const auto streaming_us = [&](NodeId id) {
      return id && view_->counts.nodes[id].macs.value == 0
                 ? view_.timings->nodes[id].latency.value_or(Spread{}).median
                 : 0;
    };
    const NodeId own = timed_neighbour(NodeId(near.value - 1), 1);
    double most_us = 0;
    for (const int step : {-1, 1}) {
      if (const NodeId other = timed_neighbour(near, step); other != own)
        most_us = std::max(most_us, std::min(streaming_us(own), streaming_us(other)));
    }
    return most_us;
  }

  void add_graph_breaks() {
    const Graph& graph = view_->graph;
    Tallied breaks;
    std::map<std::string, std::string> reasons;
    std::vector<std::pair<std::string, NodeId>> sites;
    for (const CompilerEvent& event : recording_.compiler_events()) {
      if (event.recompiled) continue;
      reasons[event.source] = event.reason;
      sites.emplace_back(event.source, event.node);
      if (!event.node || graph.nodes[event.node].source.empty()) continue;
      // A line in a repeated block breaks the graph in each block.
      const Node& near = graph.nodes[event.node];
      for (const NodeId id : graph.nodes.ids()) {
        const Node& node = graph.nodes[id];
        if (id != event.node && node.source == near.source && node.op == near.op &&
            node.pass == near.pass)
          sites.emplace_back(event.source, id);
      }
    }
    // The host enters compiled code once, and once more after each break.
    const double entry_us = launch_gaps().sum_us() / static_cast<double>(sites.size() + 1);
    for (const auto& [source, node] : sites)
      breaks.add(verbatim(source), node, entry_us + (node ? lost_fusion_us(node) : 0));
    found_.push_back(breaks.finding(
        Finding::Type::graph_break,
        say("Graph breaks cost about {} in Python and in lost fusion.", time_text(breaks.sum_us())),
        say("Move that line out of the compiled code, or rewrite it. PyTorch's reason: {}",
            reasons[breaks.where()])));
  }

  /// Adds the time in which the GPU only transfers, or only communicates.
  void add_unhidden(Finding::Type type) {
    const StepTimeline& timeline = recording_.timeline;
    const bool of_copies = type == Finding::Type::copies;
    std::vector<bool> is_named_so;
    is_named_so.reserve(timeline.labels.size());
    for (const std::string& label : timeline.labels)
      is_named_so.push_back(of_copies ? work_type(label) == Event::Type::transfer
                                      : is_collective_kernel(label));
    const auto counts = [&](const StepTimeline::Bar& bar) {
      if (!is_named_so[static_cast<std::size_t>(bar.label)]) return false;
      const TimedNodes* timed = bar.node ? view_.timings->timed(bar.node) : nullptr;
      return of_copies || (timed != nullptr && timed->communicates());
    };
    Tallied unhidden;
    for (const auto& [bar, time_us] : unhidden_bars(timeline, counts))
      unhidden.add(verbatim(launcher_of(view_, *bar)), bar->node, time_us);
    const std::string time = time_text(unhidden.sum_us());
    found_.push_back(
        type == Finding::Type::copies
            ? unhidden.finding(
                  type,
                  say("Copies between the CPU and the GPU take {}, while the GPU computes nothing.",
                      time),
                  say("Keep the tensors on the GPU, or copy ahead from pinned memory on another "
                      "stream."))
            : unhidden.finding(type,
                               say("Collectives take {}, while the GPU computes nothing.", time),
                               say("Overlap them with computing, or use fewer GPUs. They also last "
                                   "until the slowest rank arrives, so compare the ranks.")));
  }

  View view_;
  const Recording& recording_;
  bool on_gpu_;
  std::vector<IdleTime> times_;
  std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> waiting_findings(View view) { return WaitingFinder(view).find(); }

}  // namespace layerheat
