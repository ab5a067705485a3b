#include "core/runtimes/cupti/collector.h"

#include <cupti_activity.h>
#include <cupti_version.h>
#include <cxxabi.h>
#include <dlfcn.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace layerheat::cupti {
namespace {

// A record's layout goes with the library's major version, so only the headers' own is loaded.
constexpr int major_version = CUDA_VERSION / 1000;
#if CUDA_VERSION >= 13000
using KernelRecord = CUpti_ActivityKernel10;
#else
using KernelRecord = CUpti_ActivityKernel9;
#endif
#if CUDA_VERSION >= 12080
using CopyRecord = CUpti_ActivityMemcpy6;
#else
using CopyRecord = CUpti_ActivityMemcpy5;
#endif

constexpr std::size_t buffer_bytes = std::size_t{4} << 20U;
// cuBLAS and cuDNN launch through the driver, and the rest through the runtime.
constexpr std::array kinds{CUPTI_ACTIVITY_KIND_RUNTIME, CUPTI_ACTIVITY_KIND_DRIVER,
                           CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                           CUPTI_ACTIVITY_KIND_MEMSET};

struct Api {
  decltype(&cuptiGetResultString) result_string = nullptr;
  decltype(&cuptiSetThreadIdType) set_thread_id_type = nullptr;
  decltype(&cuptiActivityRegisterTimestampCallback) register_clock = nullptr;
  decltype(&cuptiActivityRegisterCallbacks) register_callbacks = nullptr;
  decltype(&cuptiActivityEnable) enable = nullptr;
  decltype(&cuptiActivityDisable) disable = nullptr;
  decltype(&cuptiActivityFlushAll) flush_all = nullptr;
  decltype(&cuptiActivityGetNextRecord) next_record = nullptr;
  decltype(&cuptiActivityGetNumDroppedRecords) dropped_records = nullptr;
};

Result<Api> open_library() {
  const char* chosen = std::getenv("LAYERHEAT_CUPTI");
  const std::string name =
      chosen != nullptr ? chosen : std::format("libcupti.so.{}", major_version);
  void* library = dlopen(name.c_str(), RTLD_NOW);
  if (library == nullptr)
    return error(Fault::cannot_run,
                 say("CUPTI, which times the kernels, cannot be loaded ({}).", dlerror()),
                 say("Set LAYERHEAT_CUPTI to the path of a libcupti.so.{}.", major_version));
  Api api;
  std::string missing;
  const auto find = [&]<class Function>(Function& function, const char* symbol) {
    function = reinterpret_cast<Function>(dlsym(library, symbol));
    if (function == nullptr) missing = symbol;
  };
  find(api.result_string, "cuptiGetResultString");
  find(api.set_thread_id_type, "cuptiSetThreadIdType");
  find(api.register_clock, "cuptiActivityRegisterTimestampCallback");
  find(api.register_callbacks, "cuptiActivityRegisterCallbacks");
  find(api.enable, "cuptiActivityEnable");
  find(api.disable, "cuptiActivityDisable");
  find(api.flush_all, "cuptiActivityFlushAll");
  find(api.next_record, "cuptiActivityGetNextRecord");
  find(api.dropped_records, "cuptiActivityGetNumDroppedRecords");
  if (!missing.empty())
    return error(Fault::cannot_run, say("{} is not CUPTI: it has no {}.", name, missing),
                 say("Set LAYERHEAT_CUPTI to the path of a libcupti.so.{}.", major_version));
  return api;
}

const Result<Api>& api() {
  static const Result<Api> instance = open_library();
  return instance;
}

Result<> succeeded(CUptiResult status) {
  if (status == CUPTI_SUCCESS) return {};
  const char* text = nullptr;
  api()->result_string(status, &text);
  return error(Fault::cannot_run,
               say("CUPTI, which times the kernels, refuses to record ({}).",
                   text != nullptr ? text : "an unknown error"),
               say("Close other profilers, and check with 'layerheat doctor' that the driver "
                   "supports CUDA {}.",
                   major_version));
}

/// What CUPTI has handed over during one collection.
struct Received {
  struct Work {
    Event::Type type;
    std::int64_t correlation;
    std::string_view name;
    Period period;
    std::int64_t gpu;
    std::int64_t stream;
  };
  std::vector<Work> work;
  std::vector<std::array<std::int64_t, 3>> launches;  ///< Correlation, thread and time.
  std::int64_t dropped_records = 0;
};

/// CUPTI hands over its buffers on a thread of its own, with no place for a pointer of ours.
class Inbox {
 public:
  static Inbox& instance() {
    static Inbox inbox;
    return inbox;
  }

  static void CUPTIAPI lend(std::uint8_t** buffer, std::size_t* size, std::size_t* most_records) {
    // NOLINTNEXTLINE(cppcoreguidelines-no-malloc): with no buffer, CUPTI counts records as dropped.
    *buffer = static_cast<std::uint8_t*>(std::malloc(buffer_bytes));
    *size = *buffer != nullptr ? buffer_bytes : 0;
    *most_records = 0;
  }

  static void CUPTIAPI receive(CUcontext /*context*/, std::uint32_t /*stream*/,
                               std::uint8_t* buffer, std::size_t /*size*/, std::size_t used) {
    Inbox& inbox = instance();
    const std::scoped_lock lock(inbox.mutex_);
    CUpti_Activity* record = nullptr;
    CUptiResult status = CUPTI_ERROR_MAX_LIMIT_REACHED;
    while (used > 0 && (status = api()->next_record(buffer, used, &record)) == CUPTI_SUCCESS)
      inbox.add(*record);
    if (status != CUPTI_ERROR_MAX_LIMIT_REACHED) ++inbox.seen_.dropped_records;
    std::free(buffer);
  }

  Received take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(seen_, {});
  }

 private:
  template <class Record>
  void add_work(const Record& record, Event::Type type, std::string_view name) {
    if (record.start == 0 || record.end < record.start) {  // CUPTI had no room to time it.
      ++seen_.dropped_records;
      return;
    }
    seen_.work.push_back({type, record.correlationId, name, Period(record.start, record.end),
                          record.deviceId, record.streamId});
  }

  const std::string& readable(const char* mangled) {
    const auto [entry, is_new] = names_.try_emplace(mangled != nullptr ? mangled : "kernel");
    if (is_new) {
      const std::unique_ptr<char, void (*)(void*)> name(
          abi::__cxa_demangle(entry->first.c_str(), nullptr, nullptr, nullptr), std::free);
      entry->second = name && entry->first.starts_with("_Z") ? name.get() : entry->first;
    }
    return entry->second;
  }

  void add(const CUpti_Activity& record) {
    if (record.kind == CUPTI_ACTIVITY_KIND_RUNTIME || record.kind == CUPTI_ACTIVITY_KIND_DRIVER) {
      const auto& call = reinterpret_cast<const CUpti_ActivityAPI&>(record);
      seen_.launches.push_back(
          {call.correlationId, call.threadId, static_cast<std::int64_t>(call.start)});
    } else if (record.kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
      const auto& kernel = reinterpret_cast<const KernelRecord&>(record);
      add_work(kernel, Event::Type::kernel, readable(kernel.name));
    } else if (record.kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
      // A copy within the GPU is how some operators do their work.
      const auto& copy = reinterpret_cast<const CopyRecord&>(record);
      const bool within = copy.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOD;
      add_work(copy, within ? Event::Type::kernel : Event::Type::transfer,
               within ? "Memcpy DtoD" : "Memcpy");
    } else if (record.kind == CUPTI_ACTIVITY_KIND_MEMSET) {
      add_work(reinterpret_cast<const CUpti_ActivityMemset4&>(record), Event::Type::kernel,
               "Memset");
    }
  }

  std::mutex mutex_;
  Received seen_;
  std::unordered_map<std::string, std::string> names_;
};

/// The clock of ONNX Runtime's profiler. Under WSL, CUPTI would use CLOCK_MONOTONIC_RAW instead.
std::uint64_t CUPTIAPI wall_clock_ns() {
  return static_cast<std::uint64_t>(
      std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count());
}

Result<> start() {
  LH_CHECK(succeeded(api()->register_clock(wall_clock_ns)));
  LH_CHECK(succeeded(api()->set_thread_id_type(CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM)));
  LH_CHECK(succeeded(api()->register_callbacks(Inbox::lend, Inbox::receive)));
  for (const CUpti_ActivityKind kind : kinds) LH_CHECK(succeeded(api()->enable(kind)));
  return {};
}

Result<> stop() {
  for (const CUpti_ActivityKind kind : kinds) api()->disable(kind);
  return succeeded(api()->flush_all(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
}

}  // namespace

Result<> load() {
  LH_CHECK(api());
  return {};
}

Result<> collect(Records& records, const std::function<void()>& work) {
  LH_CHECK(load());
  Result<> outcome = start();
  if (outcome) outcome = guarded(Fault::cannot_run, work);
  const Result<> stopped = stop();
  const Received seen = Inbox::instance().take();
  LH_CHECK(outcome);
  LH_CHECK(stopped);

  std::size_t dropped = 0;
  LH_CHECK(succeeded(api()->dropped_records(nullptr, 0, &dropped)));
  records.events.lost += seen.dropped_records + static_cast<std::int64_t>(dropped);
  std::unordered_set<std::int64_t> launching;  // Most calls into CUDA launch nothing.
  for (const auto& [type, correlation, name, period, gpu, stream] : seen.work) {
    launching.insert(correlation);
    records.add_work(type, correlation, name, period, gpu, stream);
  }
  for (const auto& [correlation, thread, time_ns] : seen.launches) {
    if (launching.contains(correlation)) records.add_launch(correlation, thread, time_ns);
  }
  return {};
}

}  // namespace layerheat::cupti
