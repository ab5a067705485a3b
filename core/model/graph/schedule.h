// The calls of one run in their order, with the memory that each reads and makes. It tells how many
// bytes are alive at each node, also where a loop calls a node many times.
#pragma once

#include <span>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat {

/// One result of one call.
using AllocationId = Id<struct AllocationTag>;

class Schedule {
 public:
  /// A moment between two calls.
  struct Mark {
    std::int32_t call = 0;
    AllocationId allocation;
  };

  /// A result that the next call will make.
  AllocationId expect(Count bytes);
  /// Inputs that are none, as weights are, hold no memory. If the call is not `certain` to happen,
  /// its results are of unknown size.
  void call(NodeId node, const Operation& operation, std::span<const AllocationId> inputs,
            std::span<const AllocationId> outputs, bool certain);

  [[nodiscard]] Mark now() const;
  /// The rows that a loop collects, whose memory it takes at its start.
  AllocationId stack(Mark start, Count bytes);

  // For a loop whose trips one pass stands for.

  /// The state that the trip before has left, in place of the `first` one.
  AllocationId carry(AllocationId first, Count bytes);
  /// What the pass read from before its start lives until now, for the next trip.
  void end_pass(Mark start);

  /// Per node, the most that is alive in any of its calls. Each result is freed after its last
  /// reader, and `outputs` never.
  [[nodiscard]] IdVector<NodeId, Sum> live_bytes(std::size_t nodes,
                                                 std::span<const AllocationId> outputs) const;

 private:
  struct Allocation {
    Count bytes;
    std::int32_t made = -1;  ///< The call that makes it; none for a call that never came.
  };
  struct Call {
    NodeId node;
    std::size_t shared = 0;  ///< The outputs lie in the memory of this many of the first inputs.
    std::vector<AllocationId> inputs;
    std::vector<AllocationId> outputs;
  };

  IdVector<AllocationId, Allocation> allocations_;
  std::vector<Call> calls_;
};

}  // namespace layerheat
