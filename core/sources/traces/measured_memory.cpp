#include "core/sources/traces/measured_memory.h"

#include <algorithm>
#include <unordered_map>

#include "core/model/costs/step_memory.h"

namespace layerheat::traces {
namespace {

class MemoryReader {
 public:
  explicit MemoryReader(const StepCalls& step) {
    for (const auto [call, node] : std::views::zip(step.calls, step.nodes)) {
      if (node && call.step == step.shown && !call.event->on_device())
        calls_.push_back({call.event->start_ns, call.event->end_ns, node});
    }
    std::ranges::sort(calls_, {}, &TimedCall::start_ns);
  }

  [[nodiscard]] bool has_calls() const { return !calls_.empty(); }

  /// `changes` are those of one device in the step, in their order.
  StepMemory read(std::span<const Allocated> changes) && {
    // PyTorch's total for the host counts only what was allocated under the profiler.
    memory_.exact = changes[0].gpu >= 0;
    std::int64_t earlier = changes[0].total - changes[0].change;
    for (const Allocated& each : changes) {
      const NodeId node = node_at(each.time_ns);
      if (each.change > 0 || memory_.moments.empty()) memory_.moments.push_back(node);
      const std::int32_t now = memory_.end() - 1;
      if (const auto held = held_.extract(each.address)) {
        memory_.blocks[held.mapped()].last = now - (each.change > 0 ? 1 : 0);
      } else if (each.change < 0 && -each.change <= earlier) {
        memory_.blocks.push_back({-each.change, 0, now, {}, Holding::earlier});
        earlier += each.change;
      }
      if (each.change <= 0) continue;
      held_[each.address] = memory_.blocks.size();
      memory_.blocks.push_back({each.change, now, now, node});
    }
    // A later pass that allocates nothing must still be seen to outlast the one before it.
    memory_.moments.push_back(calls_.back().node);
    for (const std::size_t block : held_ | std::views::values)
      memory_.blocks[block].last = memory_.end();
    if (earlier > 0) memory_.blocks.push_back({earlier, 0, memory_.end(), {}, Holding::earlier});
    return std::move(memory_);
  }

 private:
  struct TimedCall {
    std::int64_t start_ns = 0;
    std::int64_t end_ns = 0;
    NodeId node;
  };

  [[nodiscard]] NodeId node_at(std::int64_t time_ns) const {
    const auto next = std::ranges::upper_bound(calls_, time_ns, {}, &TimedCall::start_ns);
    const bool is_inside = next != calls_.begin() && time_ns <= std::prev(next)->end_ns;
    return is_inside || next == calls_.end() ? std::prev(next)->node : next->node;
  }

  std::vector<TimedCall> calls_;
  StepMemory memory_{.measured = true};
  std::unordered_map<std::int64_t, std::size_t> held_;  ///< The blocks, by their addresses.
};

}  // namespace

std::optional<StepMemory> measured_memory(const Events& events, const StepCalls& step,
                                          const Graph& graph) {
  std::vector<Allocated> changes;
  for (const Allocated& each : events.allocated) {
    if (each.change != 0 && step_at(step.steps, each.time_ns, -1) == step.shown)
      changes.push_back(each);
  }
  MemoryReader reader(step);
  if (changes.empty() || !reader.has_calls()) return std::nullopt;
  const std::int64_t device = std::ranges::max(changes, {}, [](const Allocated& each) {
                                return std::pair(each.gpu >= 0, each.total);
                              }).gpu;
  if (device < 0 && !events.device.empty()) return std::nullopt;
  std::erase_if(changes, [&](const Allocated& each) { return each.gpu != device; });
  std::ranges::stable_sort(changes, {}, &Allocated::time_ns);
  StepMemory memory = std::move(reader).read(changes);
  memory.exact &= !events.cut && events.lost == 0;
  Sum bytes;
  for (const MemoryBlock& block : memory.blocks) bytes += block.bytes;
  if (bytes.value >= most_step_bytes) return std::nullopt;
  tell_kinds(graph, memory);
  return memory;
}

}  // namespace layerheat::traces
