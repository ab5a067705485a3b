#include "core/model/graph/schedule.h"

#include <algorithm>

namespace layerheat {

void Schedule::reserve(std::size_t calls, std::size_t results) {
  calls_.reserve(calls);
  allocations_.reserve(results);
}

void Schedule::add_call(NodeId node, std::span<const AllocationId> inputs,
                        std::span<const AllocationId> outputs, std::size_t shared) {
  const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  calls_.push_back({node, narrow(operands_.size()), narrow(inputs.size()), narrow(outputs.size()),
                    narrow(shared)});
  operands_.insert(operands_.end(), inputs.begin(), inputs.end());
  operands_.insert(operands_.end(), outputs.begin(), outputs.end());
}

AllocationId Schedule::expect(Count bytes) { return allocations_.add({bytes}); }

void Schedule::call(NodeId node, const Operation& operation, std::span<const AllocationId> inputs,
                    std::span<const AllocationId> outputs, bool certain) {
  const bool allocates = writes_memory(operation.kind) && !operation.in_place;
  for (const AllocationId output : outputs) {
    Allocation& allocation = allocations_[output];
    allocation.made = now().call;
    if (!certain) allocation.bytes = Count::unknown();
    if (!allocates) allocation.bytes = 0;
  }
  std::size_t shared = operation.kind == Kind::view || operation.in_place ? 1 : 0;
  if (operation.kind == Kind::control) shared = inputs.size();
  add_call(node, inputs, outputs, shared);
}

Schedule::Mark Schedule::now() const {
  return {static_cast<std::int32_t>(calls_.size()), AllocationId(allocations_.size())};
}

AllocationId Schedule::stack(Mark start, Count bytes) {
  const AllocationId rows = allocations_.add({bytes, start.call});
  add_call({}, {&rows, 1});
  return rows;
}

AllocationId Schedule::carry(AllocationId first, Count bytes) {
  const AllocationId state = allocations_.add({bytes, now().call});
  add_call({}, {&first, 1});
  return state;
}

void Schedule::end_pass(Mark start) {
  std::vector<AllocationId> older;
  for (const Call& call : calls_ | std::views::drop(start.call)) {
    if (!call.node) continue;
    std::ranges::copy_if(inputs_of(call), std::back_inserter(older),
                         [&](AllocationId input) { return input < start.allocation; });
  }
  add_call({}, older);
}

IdVector<NodeId, Sum> Schedule::live_bytes(std::size_t nodes,
                                           std::span<const AllocationId> outputs) const {
  IdVector<AllocationId, std::int32_t> last_use(allocations_.size());
  const auto extend = [&](AllocationId id, std::int32_t until) {
    if (id) last_use[id] = std::max(last_use[id], until);
  };
  for (const AllocationId output : outputs) extend(output, now().call);
  for (std::int32_t at = now().call; const Call& call : calls_ | std::views::reverse) {
    std::int32_t outputs_until = --at;
    for (const AllocationId output :
         std::span(operands_).subspan(call.start + call.inputs, call.outputs))
      outputs_until = std::max(outputs_until, last_use[output]);
    for (std::size_t slot = 0; slot < call.inputs; ++slot)
      extend(inputs_of(call)[slot], slot < call.shared ? outputs_until : at);
  }

  __extension__ using Wide = __int128;  // Keeps the running sum exact even if it exceeds 64 bits.
  struct Change {
    Wide bytes = 0;
    std::int64_t unknown = 0;
  };
  std::vector<Change> changes(calls_.size() + 2);
  for (const AllocationId id : allocations_.ids()) {
    const auto& [bytes, made] = allocations_[id];
    if (made < 0) continue;
    for (const auto& [at, sign] : {std::pair(made, 1), {std::max(made, last_use[id]) + 1, -1}}) {
      Change& change = changes[static_cast<std::size_t>(at)];
      change.bytes += Wide{sign} * bytes.or_zero();
      change.unknown += bytes.known() ? 0 : sign;
    }
  }
  IdVector<NodeId, Sum> live(nodes);
  Change held;
  for (std::size_t at = 0; at < calls_.size(); ++at) {
    held = {held.bytes + changes[at].bytes, held.unknown + changes[at].unknown};
    if (!calls_[at].node) continue;
    const Wide shown = std::min<Wide>(held.bytes, std::numeric_limits<std::int64_t>::max());
    Sum& most = live[calls_[at].node];
    most = {std::max(most.value, static_cast<std::int64_t>(shown)),
            most.exact && held.unknown == 0 && shown == held.bytes};
  }
  return live;
}

}  // namespace layerheat
