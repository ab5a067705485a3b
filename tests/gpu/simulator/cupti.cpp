// CUPTI's activity interface: the timeline, as the records that Kineto and LayerHeat's collector
// read. They are handed over when they are flushed.
#include <cupti.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <vector>

#include "simulator.h"

using namespace simulated;

namespace {

union alignas(ACTIVITY_RECORD_ALIGNMENT) Record {
#if CUDA_VERSION >= 13000
  CUpti_ActivityKernel10 kernel;
#else
  CUpti_ActivityKernel9 kernel;
#endif
  CUpti_ActivityAPI call;
  CUpti_ActivityMemcpy6 copy;
  CUpti_ActivityMemset4 fill;
  CUpti_ActivityExternalCorrelation external;
};

/// The same moment on our clock and on the client's.
struct Reading {
  std::int64_t ns = 0;
  std::uint64_t ticks = 0;
};

struct Buffer {
  std::uint8_t* bytes = nullptr;
  std::size_t size = 0;
};

struct Tracer {
  std::mutex mutex;
  std::atomic<bool> attached = false;
  CUpti_BuffersCallbackRequestFunc lend = nullptr;
  CUpti_BuffersCallbackCompleteFunc receive = nullptr;
  CUpti_TimestampCallbackFunc clock = nullptr;
  Reading first_reading;
  bool system_threads = false;
  std::set<CUpti_ActivityKind> kinds;
  std::map<std::pair<CUpti_ActivityKind, CUpti_CallbackId>, bool> single_calls;
  std::uint32_t correlation = 0;
  std::vector<Record> records;
  Buffer first_buffer;
  std::size_t dropped = 0;
  std::int64_t launches = 0;  ///< The launches traced since the last flush.

  [[nodiscard]] Buffer borrow() const {
    Buffer buffer;
    std::size_t most_records = 0;
    if (lend != nullptr) lend(&buffer.bytes, &buffer.size, &most_records);
    return buffer;
  }

  Record& add(CUpti_ActivityKind kind) {
    // Kineto does not flush unless a buffer of its own is out on loan.
    if (records.empty() && first_buffer.bytes == nullptr) first_buffer = borrow();
    Record& record = records.emplace_back();
    std::memset(&record, 0, sizeof record);
    record.call.kind = kind;
    return record;
  }
};

using ExternalIds = std::map<CUpti_ExternalCorrelationKind, std::vector<std::uint64_t>>;
ExternalIds& external_ids() {
  thread_local ExternalIds& ids = *new ExternalIds;
  return ids;
}

template <class Change>
CUptiResult change(Change apply) {
  auto& tracer = lasting<Tracer>();
  const std::scoped_lock lock(tracer.mutex);
  apply(tracer);
  return CUPTI_SUCCESS;
}

/// The tightest of several tries, in case the thread is interrupted.
Reading read_clocks(CUpti_TimestampCallbackFunc clock) {
  Reading best;
  std::int64_t least = INT64_MAX;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const std::int64_t before = now_ns();
    const std::uint64_t ticks = clock();
    const std::int64_t took = now_ns() - before;
    if (took < least) best = {before + ((least = took) / 2), ticks};
  }
  return best;
}

/// Puts the records on the client's clock. Work that is still running has no times.
void finish_times(Tracer& tracer, std::vector<Record>& records) {
  const Reading& first = tracer.first_reading;
  const Reading last = tracer.clock != nullptr ? read_clocks(tracer.clock) : Reading{now_ns()};
  const auto converted = [&](std::uint64_t ns) {
    if (tracer.clock == nullptr) return ns;
    const double rate =
        static_cast<double>(last.ticks - first.ticks) / static_cast<double>(last.ns - first.ns);
    const auto ago = static_cast<double>(last.ns - static_cast<std::int64_t>(ns));
    return last.ticks - static_cast<std::uint64_t>(ago * rate);
  };
  const auto finish = [&](auto& timed) {
    const bool over = static_cast<std::int64_t>(timed.end) <= last.ns;
    timed.start = over ? converted(timed.start) : 0;
    timed.end = over ? converted(timed.end) : 0;
  };
  for (Record& record : records) {
    switch (record.call.kind) {
      case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: finish(record.kernel); break;
      case CUPTI_ACTIVITY_KIND_MEMCPY: finish(record.copy); break;
      case CUPTI_ACTIVITY_KIND_MEMSET: finish(record.fill); break;
      case CUPTI_ACTIVITY_KIND_EXTERNAL_CORRELATION: break;
      default: finish(record.call);
    }
  }
}

/// Gives the number of records for which the client lent no room.
std::size_t deliver(const Tracer& tracer, Buffer buffer, const std::vector<Record>& records) {
  std::size_t sent = 0;
  while (buffer.bytes != nullptr && buffer.size >= sizeof(Record)) {
    const std::size_t count = std::min(buffer.size / sizeof(Record), records.size() - sent);
    std::memcpy(buffer.bytes, records.data() + sent, count * sizeof(Record));
    tracer.receive(nullptr, 0, buffer.bytes, buffer.size, count * sizeof(Record));
    sent += count;
    buffer = sent < records.size() ? tracer.borrow() : Buffer{};
  }
  return records.size() - sent;
}

void add_call(Tracer& tracer, CUpti_ActivityKind kind, CUpti_CallbackId id, std::int64_t called_ns,
              std::int64_t returned_ns) {
  const auto single = tracer.single_calls.find({kind, id});
  if (single != tracer.single_calls.end() ? !single->second : !tracer.kinds.contains(kind)) return;
  // Kineto wants these before the records that they explain.
  for (const auto& [external_kind, ids] : external_ids()) {
    if (ids.empty() || !tracer.kinds.contains(CUPTI_ACTIVITY_KIND_EXTERNAL_CORRELATION)) continue;
    auto& external = tracer.add(CUPTI_ACTIVITY_KIND_EXTERNAL_CORRELATION).external;
    external.externalKind = external_kind;
    external.externalId = ids.back();
    external.correlationId = tracer.correlation;
  }
  CUpti_ActivityAPI& call = tracer.add(kind).call;
  call.cbid = id;
  call.start = static_cast<std::uint64_t>(called_ns);
  call.end = static_cast<std::uint64_t>(returned_ns);
  call.processId = static_cast<std::uint32_t>(getpid());
  call.threadId = tracer.system_threads ? static_cast<std::uint32_t>(gettid())
                                        : static_cast<std::uint32_t>(pthread_self());
  call.correlationId = tracer.correlation;
}

void add_launch(Tracer& tracer, const Scheduled& scheduled) {
  const Work& work = scheduled.work;
  const bool through_driver = work.launch == Work::Launch::driver;
  const CUpti_ActivityKind kind =
      through_driver ? CUPTI_ACTIVITY_KIND_DRIVER : CUPTI_ACTIVITY_KIND_RUNTIME;
  CUpti_CallbackId id = CUPTI_RUNTIME_TRACE_CBID_cudaMemcpyAsync_v3020;
  if (work.type == Work::Type::memset) id = CUPTI_RUNTIME_TRACE_CBID_cudaMemsetAsync_v3020;
  if (work.type == Work::Type::kernel) id = CUPTI_RUNTIME_TRACE_CBID_cudaLaunchKernel_v7000;
  if (through_driver) id = CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel;
  if (work.launch == Work::Launch::graph) id = CUPTI_RUNTIME_TRACE_CBID_cudaGraphLaunch_v10000;
  add_call(tracer, kind, id, scheduled.called_ns, scheduled.returned_ns);
}

bool add_work(Tracer& tracer, const Scheduled& scheduled) {
  const Work& work = scheduled.work;
  CUpti_ActivityKind kind = CUPTI_ACTIVITY_KIND_MEMCPY;
  if (work.type == Work::Type::kernel) kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
  if (work.type == Work::Type::memset) kind = CUPTI_ACTIVITY_KIND_MEMSET;
  if (!tracer.kinds.contains(kind)) return false;
  Record& record = tracer.add(kind);
  const auto place = [&](auto& timed) {
    timed.start = static_cast<std::uint64_t>(scheduled.start_ns);
    timed.end = static_cast<std::uint64_t>(scheduled.end_ns);
    timed.deviceId = static_cast<std::uint32_t>(scheduled.device);
    timed.contextId = timed.deviceId + 1;
    timed.streamId = scheduled.stream;
    timed.correlationId = tracer.correlation;
  };
  if (work.type == Work::Type::kernel) {
    place(record.kernel);
    record.kernel.name = work.name;
    // Kineto divides by these, for the occupancy.
    record.kernel.gridX = record.kernel.gridY = record.kernel.gridZ = 1;
    record.kernel.blockX = record.kernel.blockY = record.kernel.blockZ = 1;
    record.kernel.registersPerThread = 32;
  } else if (work.type == Work::Type::memset) {
    place(record.fill);
    record.fill.bytes = static_cast<std::uint64_t>(work.bytes);
    record.fill.memoryKind = CUPTI_ACTIVITY_MEMORY_KIND_DEVICE;
  } else {
    CUpti_ActivityMemcpy6& copy = record.copy;
    place(copy);
    copy.bytes = static_cast<std::uint64_t>(work.bytes);
    copy.copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_DTOD;
    copy.srcKind = copy.dstKind = CUPTI_ACTIVITY_MEMORY_KIND_DEVICE;
    if (work.type == Work::Type::to_device) {
      copy.copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_HTOD;
      copy.srcKind = CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
    } else if (work.type == Work::Type::to_host) {
      copy.copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_DTOH;
      copy.dstKind = CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
    }
  }
  return true;
}

void set_attached(bool attached, const char* caller) {
  if (lasting<Tracer>().attached.exchange(attached) != attached)
    log(attached ? "attach" : "detach", current_device(), caller);
}

}  // namespace

bool simulated::cupti_attached() { return lasting<Tracer>().attached; }

bool simulated::record(const Scheduled& scheduled) {
  auto& tracer = lasting<Tracer>();
  const std::scoped_lock lock(tracer.mutex);
  if (tracer.kinds.empty() || ++tracer.launches > knobs().most_records) return false;
  if (scheduled.work.launch != Work::Launch::rest_of_graph) {
    ++tracer.correlation;
    add_launch(tracer, scheduled);
  }
  const bool lost = knobs().lose_every > 0 && tracer.launches % knobs().lose_every == 0;
  return !lost && add_work(tracer, scheduled);
}

void simulated::record_stream_wait(std::int64_t called_ns) {
  auto& tracer = lasting<Tracer>();
  const std::scoped_lock lock(tracer.mutex);
  if (tracer.kinds.empty()) return;
  ++tracer.correlation;
  add_call(tracer, CUPTI_ACTIVITY_KIND_RUNTIME,
           CUPTI_RUNTIME_TRACE_CBID_cudaStreamSynchronize_v3020, called_ns, now_ns());
}

CUptiResult cuptiGetVersion(uint32_t* version) {
  return answer<CUptiResult>(version, CUPTI_API_VERSION);
}
CUptiResult cuptiGetResultString(CUptiResult result, const char** text) {
  return answer<CUptiResult>(text, result == CUPTI_SUCCESS ? "CUPTI_SUCCESS" : "CUPTI_ERROR");
}

// Kineto subscribes to callbacks, and does without them. None is ever made.
CUptiResult cuptiSubscribe(CUpti_SubscriberHandle* subscriber, CUpti_CallbackFunc, void*) {
  return answer<CUptiResult>(subscriber,
                             reinterpret_cast<CUpti_SubscriberHandle>(&lasting<Tracer>()));
}
CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle) { return CUPTI_SUCCESS; }
CUptiResult cuptiEnableDomain(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiEnableCallback(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain,
                                CUpti_CallbackId) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiActivitySetAttribute(CUpti_ActivityAttribute, size_t*, void*) {
  return CUPTI_SUCCESS;
}

CUptiResult cuptiSetThreadIdType(CUpti_ActivityThreadIdType type) {
  return change([&](Tracer& tracer) {
    tracer.system_threads = type == CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM;
  });
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc lend,
                                           CUpti_BuffersCallbackCompleteFunc receive) {
  return change([&](Tracer& tracer) {
    tracer.lend = lend;
    tracer.receive = receive;
  });
}

CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc clock) {
  return change([&](Tracer& tracer) {
    if (std::exchange(tracer.clock, clock) != clock) tracer.first_reading = read_clocks(clock);
  });
}

/// From here on every launch pays the tax, whatever is disabled again, until cuptiFinalize.
CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
  set_attached(true, __func__);
  return change([&](Tracer& tracer) { tracer.kinds.insert(kind); });
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) {
  return change([&](Tracer& tracer) {
    tracer.kinds.erase(kind);
    std::erase_if(tracer.single_calls, [&](const auto& call) { return call.first.first == kind; });
  });
}

CUptiResult cuptiActivityEnableRuntimeApi(CUpti_CallbackId id, uint8_t enable) {
  return change([&](Tracer& tracer) {
    tracer.single_calls[{CUPTI_ACTIVITY_KIND_RUNTIME, id}] = enable != 0;
  });
}

CUptiResult cuptiActivityEnableDriverApi(CUpti_CallbackId id, uint8_t enable) {
  return change(
      [&](Tracer& tracer) { tracer.single_calls[{CUPTI_ACTIVITY_KIND_DRIVER, id}] = enable != 0; });
}

CUptiResult cuptiFinalize() {
  set_attached(false, __func__);
  return change([](Tracer& tracer) {
    tracer.kinds.clear();
    tracer.single_calls.clear();
    tracer.records.clear();
  });
}

CUptiResult cuptiActivityPushExternalCorrelationId(CUpti_ExternalCorrelationKind kind,
                                                   uint64_t id) {
  external_ids()[kind].push_back(id);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityPopExternalCorrelationId(CUpti_ExternalCorrelationKind kind,
                                                  uint64_t* last) {
  std::vector<std::uint64_t>& ids = external_ids()[kind];
  if (ids.empty()) return CUPTI_ERROR_QUEUE_EMPTY;
  answer<CUptiResult>(last, ids.back());
  ids.pop_back();
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(uint32_t) {
  std::vector<Record> records;
  Buffer buffer;
  change([&](Tracer& tracer) {
    buffer = std::exchange(tracer.first_buffer, {});
    tracer.launches = 0;
    records.swap(tracer.records);
    finish_times(tracer, records);
  });
  // With no lock held, since the client calls back in; and on another thread, as the real one does.
  std::size_t dropped = 0;
  std::thread([&] { dropped = deliver(lasting<Tracer>(), buffer, records); }).join();
  return change([&](Tracer& tracer) { tracer.dropped += dropped; });
}

CUptiResult cuptiActivityGetNextRecord(uint8_t* buffer, size_t used, CUpti_Activity** record) {
  std::uint8_t* next =
      *record != nullptr ? reinterpret_cast<std::uint8_t*>(*record) + sizeof(Record) : buffer;
  if (next >= buffer + used) return CUPTI_ERROR_MAX_LIMIT_REACHED;
  return answer<CUptiResult>(record, reinterpret_cast<CUpti_Activity*>(next));
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, uint32_t, size_t* dropped) {
  return change([&](Tracer& tracer) { *dropped = std::exchange(tracer.dropped, 0); });
}
