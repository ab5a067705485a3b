// The request loop of a worker process.
#pragma once

#include <filesystem>
#include <functional>

#include "core/runtimes/protocol/load.h"
#include "core/runtimes/protocol/store.h"

namespace layerheat::protocol {

/// Encodes and decodes the frames' bytes for their transport. `decode` gets them in pieces of any
/// size.
struct Coding {
  std::function<std::string(std::string_view)> encode;
  std::function<std::string(std::string_view)> decode;
};

/// Answers requests from standard input until it closes. Whatever the libraries print goes to
/// standard error. When the other side is gone the process ends at once, even during a request.
/// An exception from `answer` becomes an error reply. A network connection can break without
/// closing. So if LAYERHEAT_PATIENCE is set, the process also ends once it has heard nothing from
/// the other side for that many seconds.
[[noreturn]] void serve(const std::function<Reply(Request&)>& answer,
                        const Coding* coding = nullptr);

/// Serves with the `answer` overloads of `service`.
template <class Service>
[[noreturn]] void serve_with(Service& service) {
  LoadMeter load;
  serve([&](Request& request) {
    return std::visit(
        [&]<class Asked>(Asked& message) -> Reply {
          if constexpr (std::is_same_v<Asked, Prepare>) load = {};
          if constexpr (std::is_same_v<Asked, Run> && requires { service.answer(message); }) {
            return load.during([&] { return service.answer(message); });
          } else if constexpr (requires { service.answer(message); }) {
            return typename Asked::Reply(service.answer(message));
          } else if constexpr (std::is_same_v<Asked, AwaitIdle>) {
            return await_idle();
          } else if constexpr (std::is_same_v<Asked, ProbeLoad>) {
            return free_share(std::max(message.threads, 1));
          } else if constexpr (std::is_same_v<Asked, AskCpuShare>) {
            return load.cpu_share();
          } else if constexpr (std::is_same_v<Asked, Find>) {
            return find_file(message);
          } else if constexpr (std::is_same_v<Asked, Send>) {
            return store_file(message);
          } else {
            fail(Fault::cannot_run, say("This worker does not take that request."),
                 say("Reinstall LayerHeat."));
          }
        },
        request);
  });
}

/// Reads one request and not a byte more. The process ends if the input has ended.
Result<Request> read_request(int descriptor);
void write_reply(int descriptor, Reply reply);

void remove_at_exit(std::filesystem::path path);

/// A private temporary folder, removed when the worker ends. The app makes it and names it in
/// LAYERHEAT_SCRATCH where it can, so that whichever of the two survives the other removes it.
const std::filesystem::path& scratch_folder();

}  // namespace layerheat::protocol
