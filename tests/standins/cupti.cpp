// A stand-in for CUPTI, with the real headers' records and a made-up GPU of two streams. It hands
// over its records last first, across several buffers, from another thread.
#include "tests/standins/cupti.h"

#include <cupti_activity.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <set>
#include <thread>
#include <utility>
#include <vector>

namespace {

union alignas(ACTIVITY_RECORD_ALIGNMENT) Record {
  CUpti_ActivityKernel9 kernel;
  CUpti_ActivityAPI call;
  CUpti_ActivityMemcpy6 copy;
};

struct Device {
  CUpti_BuffersCallbackRequestFunc lend = nullptr;
  CUpti_BuffersCallbackCompleteFunc receive = nullptr;
  CUpti_TimestampCallbackFunc clock = nullptr;
  std::set<CUpti_ActivityKind> enabled;
  std::vector<Record> records;
  std::array<std::uint64_t, 2> busy_until{};
  std::uint32_t correlation = 0;
  std::size_t dropped = 0;
  bool system_threads = false;
  bool lose_times = false;
  bool refuse = false;
};

Device& device() {
  static Device instance;
  return instance;
}

/// Left to itself it has another clock than ONNX Runtime's, as CUPTI may.
std::uint64_t now() {
  if (device().clock != nullptr) return device().clock();
  return static_cast<std::uint64_t>(
      std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
}

void add(const Record& record) {
  if (device().enabled.contains(record.call.kind)) device().records.push_back(record);
}

std::uint32_t add_call(CUpti_ActivityKind kind) {
  add({.call = {.kind = kind,
                .start = now(),
                .end = now(),
                .threadId = device().system_threads ? static_cast<std::uint32_t>(gettid()) : 1,
                .correlationId = ++device().correlation}});
  return device().correlation;
}

}  // namespace

void launch_spin(std::int64_t nanoseconds, int stream) {
  // The second stream stands for a library that launches through the driver.
  const std::uint32_t correlation =
      add_call(stream == 0 ? CUPTI_ACTIVITY_KIND_RUNTIME : CUPTI_ACTIVITY_KIND_DRIVER);
  std::uint64_t& busy = device().busy_until.at(static_cast<std::size_t>(stream));
  const std::uint64_t start = std::max(busy, now());
  busy = start + static_cast<std::uint64_t>(nanoseconds);
  const bool timed = !std::exchange(device().lose_times, false);
  add({.kernel = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                  .start = timed ? start : 0,
                  .end = timed ? busy : 0,
                  .correlationId = correlation,
                  .name = "_Z4spinl"}});
}

void launch_copy() {
  const std::uint32_t correlation = add_call(CUPTI_ACTIVITY_KIND_RUNTIME);
  const std::uint64_t start = std::max(device().busy_until[0], now());
  device().busy_until[0] = start + 2000;
  add({.copy = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY,
                .copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_DTOH,
                .start = start,
                .end = start + 2000,
                .correlationId = correlation}});
}

void wait_for_gpu() {
  add_call(CUPTI_ACTIVITY_KIND_RUNTIME);
  const std::uint64_t start = now();
  const std::uint64_t end = std::max(start, std::ranges::max(device().busy_until));
  std::this_thread::sleep_for(std::chrono::nanoseconds(end - start));
}

void standin_drop(std::size_t records) { device().dropped += records; }
void standin_lose_times() { device().lose_times = true; }
void standin_refuse(bool refuse) { device().refuse = refuse; }

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name):
// NVIDIA's names.
CUptiResult cuptiGetResultString(CUptiResult /*result*/, const char** text) {
  *text = "CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED";
  return CUPTI_SUCCESS;
}

CUptiResult cuptiSetThreadIdType(CUpti_ActivityThreadIdType type) {
  device().system_threads = type == CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc clock) {
  device().clock = clock;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc lend,
                                           CUpti_BuffersCallbackCompleteFunc receive) {
  device().lend = lend;
  device().receive = receive;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
  if (device().refuse) return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  device().enabled.insert(kind);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) {
  device().enabled.erase(kind);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(std::uint32_t /*flags*/) {
  constexpr std::size_t per_buffer = 7;
  const std::jthread courier([] {
    std::vector<Record>& records = device().records;
    while (!records.empty()) {
      std::uint8_t* buffer = nullptr;
      std::size_t size = 0;
      std::size_t most = 0;
      device().lend(&buffer, &size, &most);
      std::size_t used = 0;
      for (; !records.empty() && used < std::min(size, per_buffer * sizeof(Record));
           used += sizeof(Record)) {
        std::memcpy(buffer + used, &records.back(), sizeof(Record));
        records.pop_back();
      }
      device().receive(nullptr, 0, buffer, size, used);
    }
  });
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* buffer, std::size_t used,
                                       CUpti_Activity** record) {
  std::uint8_t* next =
      *record == nullptr ? buffer : reinterpret_cast<std::uint8_t*>(*record) + sizeof(Record);
  if (next >= buffer + used) return CUPTI_ERROR_MAX_LIMIT_REACHED;
  *record = reinterpret_cast<CUpti_Activity*>(next);
  return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext /*context*/, std::uint32_t /*stream*/,
                                              std::size_t* dropped) {
  *dropped = std::exchange(device().dropped, 0);
  return CUPTI_SUCCESS;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
