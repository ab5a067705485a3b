// Where a runtime's worker runs: here or on another machine, directly or under a launcher.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace layerheat {

class WorkerProcess;

struct Site {
  std::string host;                   ///< As ssh takes it; empty for this machine.
  std::vector<std::string> launcher;  ///< The words that go before the worker, on that machine.
  bool wants_gpu = false;  ///< Takes the worker of the CUDA environment, if there is one.
  /// The relay that the launcher has started, if several workers are to share it: see
  /// `share_launcher`.
  std::shared_ptr<WorkerProcess> relay;

  [[nodiscard]] bool direct() const { return host.empty() && launcher.empty(); }
};

/// Checks a host name. Refuses any text that ssh, or a ProxyCommand in its configuration, could
/// interpret as something other than a name.
Result<std::string> parse_host(std::string_view text);
/// Splits at spaces, as a shell does with quotes and backslashes. Nothing is expanded.
Result<std::vector<std::string>> parse_launcher(std::string_view text);

/// Returns the folder of the running program.
std::filesystem::path program_folder();

/// Returns whether a model would run on this machine's CPU, whatever GPU there is.
bool runs_on_this_cpu(const Site& site);

/// Returns the command that starts a worker on this machine, or under a launcher the relay that
/// starts workers. LAYERHEAT_WORKERS names a folder to take all of them from.
std::vector<std::string> local_command(const std::string& worker, const Site& site);

/// Returns the LD_LIBRARY_PATH for a runtime's worker: the folders in LAYERHEAT_RUNTIME_LIBRARIES,
/// then the user's own. Returns nothing if the process should keep ours. Only a runtime's worker
/// may get those folders: beside conda's PyTorch they hold an OpenSSL that breaks the system's ssh.
std::optional<std::string> library_path(const std::string& worker, const Site& site);

/// Returns an error if `worker` is the torch worker of a wheel, and either PyTorch is not installed
/// or the wheel has no worker for the installed version.
Result<> check_installed(const std::string& worker);

/// Returns the ssh command that starts `layerheat worker` on the host. The remote shell always gets
/// the same script. That script reads one line, `remote_hint`, from standard input, and leaves the
/// rest of the input to the worker.
std::vector<std::string> ssh_command(const std::string& host);
/// Returns a line with the path that the other machine tries if no layerheat is on its PATH.
std::string remote_hint();

}  // namespace layerheat
