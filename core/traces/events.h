// The events of a file in Chrome's trace format, as torch.profiler and ONNX Runtime write it.
#pragma once

#include <map>
#include <optional>

#include "core/base/message.h"
#include "core/traces/text_stream.h"
#include "core/traces/texts.h"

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
  bool backward = false;  ///< Autograd calls it for the operator with the same link.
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
  /// When, and how many bytes PyTorch then held on a GPU.
  std::vector<std::pair<std::int64_t, std::int64_t>> allocated;
  bool cut = false;
  bool damaged = false;  ///< Some were left out.
  std::vector<Message> notes;
};

/// Python's frames, other than those of modules, are left out.
Events read_events(TextStream& stream);

}  // namespace layerheat::traces
