// The events of a file in Chrome's trace format, as torch.profiler and ONNX Runtime write it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_set>

#include "core/base/message.h"
#include "core/sources/traces/text_stream.h"
#include "core/sources/traces/texts.h"

namespace layerheat::traces {

/// A trace has millions, so it is small.
struct Event {
  enum class Type : std::uint8_t {
    step,
    module,
    annotation,
    operator_call,
    launch,
    kernel,    ///< Or a fill, or a copy within the GPU.
    transfer,  ///< Between host and GPU.
  };

  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
  /// Of a launch and its work, their correlation. Of an operator, autograd's sequence number. Of a
  /// step, its number. -1 if there is none.
  std::int64_t link = -1;
  TextId name;
  /// Of an operator: JSON with its shapes and types. Of ONNX Runtime's kernel: its node's event.
  TextId details;
  std::int32_t track = 0;  ///< Its thread or stream.
  Type type = Type::operator_call;
  /// If autograd calls it: the profiler's number for the thread of the operator with the same link.
  std::uint8_t forward_thread = 0;
  /// Its place in `Events::processes`. A kernel has that of the host's event before it in the file.
  std::uint16_t process = 0;

  [[nodiscard]] bool is_backward() const { return forward_thread != 0; }
};

/// How many bytes PyTorch held on a GPU at one moment.
struct Allocated {
  std::int64_t time_ns = 0;
  std::int64_t bytes = 0;
  std::int64_t gpu = 0;
  std::uint16_t process = 0;
};

struct Track {
  std::string process;  ///< Of a stream, the number of its GPU.
  std::string thread;
};

struct Events {
  /// In the order of their starts, each before those inside it.
  std::vector<Event> host;
  std::vector<Event> device;
  Texts texts;
  std::vector<Track> tracks;
  std::map<std::string, std::string> gpu_names;  ///< By number.
  std::vector<Allocated> allocated;
  /// By the track, link and forward thread of a backward call: the track of its forward operator.
  std::map<std::tuple<std::int32_t, std::int64_t, std::uint8_t>, std::int32_t> forward_tracks;
  std::vector<std::string> processes;
  bool processes_in_turn = true;  ///< The file lists all of one process before the next.
  /// The links of launches whose work ran on a GPU that was left out.
  std::unordered_set<std::int64_t> launched_elsewhere;
  std::string device_type = "cuda";  ///< As PyTorch calls the devices.
  bool used_gpu = false;             ///< Events say so that are no kernels with times.
  /// For each file that has kernels: from its first event to the start of its last kernel.
  std::vector<std::pair<std::int64_t, std::int64_t>> collected;
  bool cut = false;
  bool damaged = false;  ///< Some were left out.
  std::vector<Message> notes;
};

/// Python's frames, other than those of modules, are left out.
Events read_events(TextStream& stream);
/// The traces that one process wrote one after another, as one.
Events read_events(std::span<const std::filesystem::path> files);

}  // namespace layerheat::traces
