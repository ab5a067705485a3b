#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/runtimes/table.h"
#include "app/engine/workers/lines.h"
#include "core/base/text.h"
#include "core/runtimes/protocol/frames.h"
#include "core/runtimes/protocol/server.h"

namespace layerheat::cli {
namespace {

Error replace_this_process(const protocol::Request& request) {
  const auto* wanted = std::get_if<protocol::StartWorker>(&request);
  if (wanted == nullptr || (wanted->worker != "relay" && !is_runtime_worker(wanted->worker)))
    return {Fault::cannot_run,
            say("The request names no worker.")
                .with(say("Use the same release of LayerHeat on both machines."))};
  if (const Result<> there = check_installed(wanted->worker); !there) return there.error();
  const Site site{.launcher = wanted->launcher, .wants_gpu = wanted->wants_gpu};
  std::vector<std::string> words = local_command(wanted->worker, site);
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  setenv("LAYERHEAT_PATIENCE", "600", 0);
  if (const auto path = library_path(wanted->worker, site))
    setenv("LD_LIBRARY_PATH", path->c_str(), 1);
  execvp(pointers[0], pointers.data());
  return {Fault::cannot_run,
          say("{} could not be started on the other machine: {}.", printable(words[0]),
              std::strerror(errno))
              .with(say("Check that it is installed there, and on the PATH that ssh gets."))};
}

}  // namespace

int start_worker() {
  if (isatty(STDIN_FILENO) == 1)
    return print_error(
        {Fault::usage, for_command_line("'layerheat worker' is what --host starts on "
                                        "another machine. See 'layerheat --help'.")});
  const auto request = protocol::read_request(STDIN_FILENO);
  const Error problem = request ? replace_this_process(*request) : request.error();
  // The other side reads lines if it named a launcher, which a request of another version hides.
  protocol::write_reply(STDOUT_FILENO, problem);
  std::cout << to_lines(protocol::encode(protocol::Reply(problem))) << std::flush;
  return 3;
}

}  // namespace layerheat::cli
