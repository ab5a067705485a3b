#include "core/runtimes/torch/kineto.h"

#include <ATen/record_function.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <sys/syscall.h>
#include <torch/csrc/autograd/profiler_kineto.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "core/runtimes/torch/device.h"

namespace layerheat::torch_runtime {
namespace {

namespace profiler = torch::autograd::profiler;

// Only this scope is recorded, so operators inside a node cost nothing, and kernels link to its
// ids.
constexpr at::RecordScope scope = at::RecordScope::LITE_INTERPRETER;
constexpr std::int64_t whole_run = std::numeric_limits<std::int32_t>::max();
// The inputs are copied between runs, and those copies are no part of a run.
constexpr std::int64_t between_runs = whole_run - 1;

void open(std::optional<at::RecordFunction>& record, std::int64_t handle) {
  record.emplace(scope);
  if (!record->isActive()) return;
  record->setDebugHandle(handle);
  record->before("node");
}

class Recorder final : public Probe {
 public:
  [[nodiscard]] bool wants_values() const override { return false; }
  void enter(std::int32_t node, c10::ArrayRef<c10::IValue> /*inputs*/) override {
    open(record_, node);
  }
  void leave(std::int32_t /*node*/, c10::ArrayRef<c10::IValue> /*outputs*/) override {
    record_.reset();
  }

 private:
  std::optional<at::RecordFunction> record_;
};

/// Kineto has already joined each kernel to the record that launched it. To pass that on to the
/// attribution, each record gets a launch at its start.
Records to_records(const std::vector<profiler::KinetoEvent>& events, const Graph& graph,
                   bool on_gpu) {
  Records records{.on_gpu = on_gpu};
  const std::int64_t thread = syscall(SYS_gettid);
  for (const profiler::KinetoEvent& event : events) {
    const Period period(event.startNs(), event.startNs() + event.durationNs());
    if (event.deviceType() == c10::DeviceType::CUDA) {
      const std::string name = event.name();
      if (name == "node") continue;  // Our own record, drawn again on the GPU's timeline.
      records.add_work(work_type(name), static_cast<std::int64_t>(event.linkedCorrelationId()),
                       name, period, event.deviceIndex(), event.deviceResourceId());
    } else if (event.scope() == static_cast<std::uint8_t>(scope) && event.name() == "node") {
      const std::int64_t handle = event.debugHandle();
      if (handle == whole_run) records.add_run(thread, period);
      if (const NodeId node(handle); graph.nodes.holds(node))
        records.add_call(node.value, graph.nodes[node].op, thread, period);
      // What no node launched is given a thread on which no node is open.
      if (on_gpu)
        records.add_launch(static_cast<std::int64_t>(event.correlationId()),
                           handle >= between_runs ? -1 : thread,
                           handle == between_runs ? 0 : period.first);
    }
  }
  return records;
}

/// Gives the profiler's events, and switches it off whatever `work` does.
std::unique_ptr<profiler::ProfilerResult> recorded(bool with_kernels, bool with_memory,
                                                   const std::function<void()>& work) {
  const profiler::ProfilerConfig config(profiler::ProfilerState::KINETO, false, with_memory);
  std::set<profiler::ActivityType> activities{profiler::ActivityType::CPU};
  if (with_kernels) activities.insert(profiler::ActivityType::CUDA);
  profiler::prepareProfiler(config, activities);
  profiler::enableProfiler(config, activities, {scope});
  try {
    work();
  } catch (...) {
    profiler::disableProfiler();
    throw;
  }
  return profiler::disableProfiler();
}

}  // namespace

Records record_runs(Runnable& model, c10::Device device, int runs) {
  // Kineto drops, without a word, a kernel that seems to lie outside the recording, and the GPU's
  // clock is only roughly the host's.
  const std::chrono::milliseconds margin(device.is_cuda() ? 2 : 0);
  const auto result = recorded(device.is_cuda(), false, [&] {
    std::this_thread::sleep_for(margin);
    for (int run = 0; run < runs; ++run) {
      std::optional<at::RecordFunction> record;
      open(record, between_runs);
      model.reset();
      synchronize(device);
      Recorder recorder;
      open(record, whole_run);
      model.run(&recorder);
      synchronize(device);
    }
    std::this_thread::sleep_for(margin);
  });
  return to_records(result->events(), model.graph(), device.is_cuda());
}

std::int64_t run_bytes(Runnable& model, c10::Device device) {
  model.reset();
  if (device.is_cuda()) {  // Kineto would attach CUPTI, even to record the host alone.
    c10::DeviceAllocator& allocator = *c10::getDeviceAllocator(device.type());
    const auto allocated = [&] {
      return allocator.getDeviceStats(device.index()).allocated_bytes.at(0);  // All pools.
    };
    allocator.resetPeakStats(device.index());
    const std::int64_t before = allocated().current;
    model.run(nullptr);
    synchronize(device);
    return allocated().peak - before;
  }
  const auto result = recorded(false, true, [&] { model.run(nullptr); });
  std::multimap<std::uint64_t, std::int64_t> changes;
  for (const profiler::KinetoEvent& event : result->events()) {
    if (event.name() == "[memory]" && event.deviceType() == device.type())
      changes.emplace(event.startNs(), event.nBytes());
  }
  std::int64_t held = 0;
  std::int64_t most = 0;
  for (const auto& [time, bytes] : changes) most = std::max(most, held += bytes);
  return most;
}

}  // namespace layerheat::torch_runtime
