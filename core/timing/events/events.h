// What a profiler recorded: spans on the host's threads, and work on the GPUs' streams. Our own
// workers and the readers of other profilers' files all fill this one model.
#pragma once

#include <map>
#include <optional>
#include <unordered_set>

#include "core/base/message.h"
#include "core/timing/events/texts.h"

namespace layerheat {

/// A span of time on one track. A trace has millions, so it is small.
struct Event {
  enum class Type : std::uint8_t {
    step,        ///< One run of the model, or one step of training.
    module,      ///< A call of a module, named by its class and an optional number: Linear_0.
    annotation,  ///< A label of the user's, as from record_function.
    operator_call,
    launch,    ///< A call into the GPU's runtime or driver.
    kernel,    ///< A kernel, a fill, or a copy within the GPU.
    transfer,  ///< A copy between host and GPU.
  };

  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
  /// The meaning depends on the type of the event. -1 means that there is none.
  /// - A launch and its GPU work: the correlation id that they share.
  /// - A step: its number.
  /// - A PyTorch operator: autograd's sequence number.
  /// - A call that one of our workers recorded: its unit.
  std::int64_t link = -1;
  TextId name;
  /// An operator has JSON with its shapes and types here. ONNX Runtime's kernels name their node,
  /// and AMD's launches their kernel.
  TextId details;
  std::int32_t track = 0;  ///< An index into `Events::tracks`.
  Type type = Type::operator_call;
  /// In a call by autograd: the profiler's number for the thread of the forward operator.
  std::uint8_t forward_thread = 0;
  std::uint16_t process = 0;  ///< An index into `Events::processes`.

  [[nodiscard]] bool is_backward() const { return forward_thread != 0; }
  [[nodiscard]] bool on_device() const { return type >= Type::kernel; }
};

/// Tells a transfer from a kernel, by the name that profilers give to work on a GPU.
Event::Type work_type(std::string_view name);

/// A thread of the host, or a stream of a GPU.
struct Track {
  std::string process;  ///< Empty for a stream: a file may number several processes' streams alike.
  std::string device;   ///< The GPU's number. Empty for a thread.
  std::string thread;   ///< The id of the thread or stream.
  /// True for the calls that a replayed graph got from its capture. They never ran in this trace.
  bool is_capture = false;
};

/// A call of a Python function. A trace has several for each operator, so it is smaller still.
struct PythonCall {
  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
  TextId name;  ///< As in "train.py(12): main". `python_function` takes it apart.
  std::int32_t track = 0;
};

struct PythonFunction {
  std::string_view name;
  std::string_view file;  ///< Empty for a built-in function.
  std::optional<std::int64_t> line;
};

PythonFunction python_function(std::string_view call_name);

/// The framework has allocated or freed a block of memory.
struct Allocated {
  std::int64_t time_ns = 0;
  std::int64_t total = 0;   ///< The bytes that it then held on that device.
  std::int64_t change = 0;  ///< The block's bytes, which are negative if it was freed.
  std::int64_t address = 0;
  std::int64_t gpu = 0;  ///< -1 for the host's memory.
  std::uint16_t process = 0;
};

/// A start and an end, in nanoseconds.
using Period = std::pair<std::int64_t, std::int64_t>;

inline double in_us(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }
/// The length of the periods' union.
double covered_us(std::vector<Period> periods);

/// A source adds events in any order. Whoever analyses them calls `sort`, and then `link`.
struct Events {
  std::vector<Event> host;
  std::vector<Event> device;
  std::vector<Event> device_labels;     ///< The user's labels, as they lie on the GPU's streams.
  std::deque<PythonCall> python_calls;  ///< These stay in the order in which they were added.
  std::vector<Allocated> allocated;
  Texts texts;
  std::vector<Track> tracks;
  Texts track_keys;     ///< The index by which `track` finds a known track.
  TextId latest_track;  ///< The result of the latest call of `track`.
  std::vector<std::string> processes;
  std::map<std::string, std::string> gpu_names;  ///< By the GPU's number.
  /// The paths and classes of modules, by their events' names, if the recording knows the paths.
  std::map<TextId, std::pair<std::string, std::string>> module_names;
  std::string device_type = "cuda";  ///< As PyTorch calls the devices.

  /// For each event in `host` and in `device`: the index in `host` of its `caller`, or -1.
  std::vector<std::int32_t> host_callers;
  std::vector<std::int32_t> device_callers;

  /// The track of a forward operator, by the track, link and forward thread of its backward call.
  std::map<std::tuple<std::int32_t, std::int64_t, std::uint8_t>, std::int32_t> forward_tracks;
  /// The links of launches whose work ran on a GPU that was left out.
  std::unordered_set<std::int64_t> launched_elsewhere;
  /// For each file that has kernels: from its first event to the start of its last kernel.
  std::vector<Period> collected;
  std::vector<Message> notes;
  std::int64_t lost = 0;  ///< How many records were dropped, or too damaged to read.
  bool cut = false;       ///< The file ends early.
  /// False if the reader had to guess which process the work on a GPU belongs to.
  bool knows_owners = true;
  bool used_gpu = false;      ///< The file shows that a GPU was used, even if it has no kernels.
  bool has_launches = false;  ///< `link` sets this.
  /// True if the GPU was idle when the recording began. Work that has no launch then cannot stem
  /// from before the recording, so it belongs to the step in which it ran.
  bool began_idle = false;

  /// Returns the index of this track, and adds the track if it is new.
  std::int32_t track(std::string_view process, std::string_view gpu, std::string_view thread);
  [[nodiscard]] const Track& track_of(const Event& event) const {
    return tracks[static_cast<std::size_t>(event.track)];
  }
  /// Adds the event to `host` or `device`. Throws a `Failure` past the limit of events.
  void add(const Event& event);

  /// Orders the events by their starts, each before those inside it.
  void sort();
  /// Finds each event's caller. No event may be added or removed afterwards.
  void link();
  /// The position of an event in `host` or `device`.
  [[nodiscard]] std::size_t index_of(const Event& event) const {
    return static_cast<std::size_t>(&event - (event.on_device() ? device : host).data());
  }
  /// For work on a GPU, its launch. For a host event, the innermost event around it on its thread,
  /// other than a step or a launch. Null if there is none.
  [[nodiscard]] const Event* caller(const Event& event) const {
    const std::int32_t at = (event.on_device() ? device_callers : host_callers)[index_of(event)];
    return at < 0 ? nullptr : &host[static_cast<std::size_t>(at)];
  }
  /// Whether the launch replays a recorded graph, whose kernels are not its caller's own.
  [[nodiscard]] bool replays_graph(const Event& launch) const {
    return launch.type == Event::Type::launch && texts[launch.name].contains("GraphLaunch");
  }
};

}  // namespace layerheat
