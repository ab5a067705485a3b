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

  void reserve(std::size_t calls, std::size_t results);
  /// Adds a result that the next call will make.
  AllocationId expect(Count bytes);
  /// Adds a call. An unset input, such as a weight, holds no memory. If the call is not `certain`
  /// to happen, the sizes of its results are unknown.
  void call(NodeId node, const Operation& operation, std::span<const AllocationId> inputs,
            std::span<const AllocationId> outputs, bool certain);

  [[nodiscard]] Mark now() const;
  /// Adds the tensor in which a loop collects its rows. It is allocated at the loop's start.
  AllocationId stack(Mark start, Count bytes);

  // The next two are for a loop of which one recorded pass stands for all iterations.

  /// Adds a loop's state as the previous iteration left it, and returns its allocation. It takes
  /// the place of `first`, the state with which the loop began.
  AllocationId carry(AllocationId first, Count bytes);
  /// Ends the pass that began at `start`. Every older result that the pass read stays alive until
  /// now, because the next iteration reads it again.
  void end_pass(Mark start);

  /// Returns each node's peak of live bytes over its calls. A result is freed after its last
  /// reader, but `outputs` are never freed.
  [[nodiscard]] IdVector<NodeId, Sum> live_bytes(std::size_t nodes,
                                                 std::span<const AllocationId> outputs) const;

 private:
  struct Allocation {
    Count bytes;
    std::int32_t made = -1;  ///< The call that makes it, or -1 if that call never came.
  };
  struct Call {
    NodeId node;
    /// Its inputs lie in `operands_` from `start` on, and its outputs follow them.
    std::uint32_t start = 0;
    std::uint32_t inputs = 0;
    std::uint32_t outputs = 0;
    std::uint32_t shared = 0;  ///< The outputs share the memory of the first `shared` inputs.
  };

  void add_call(NodeId node, std::span<const AllocationId> inputs,
                std::span<const AllocationId> outputs = {}, std::size_t shared = 0);
  [[nodiscard]] std::span<const AllocationId> inputs_of(const Call& call) const {
    return std::span(operands_).subspan(call.start, call.inputs);
  }

  IdVector<AllocationId, Allocation> allocations_;
  std::vector<AllocationId> operands_;
  std::vector<Call> calls_;
};

}  // namespace layerheat
