#include "app/engine/workers/site.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/folders.h"
#include "core/base/text.h"

namespace layerheat {

namespace fs = std::filesystem;

Result<std::string> parse_host(std::string_view text) {
  text = trim(text);
  const auto plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("._-@:/[]%+").contains(letter);
  };
  if (text.empty() || text.starts_with('-') || text.contains("@-") || text.contains("/-") ||
      !std::ranges::all_of(text, plain))
    return error(Fault::usage, say("'{}' is not the name of a host.", printable(text)),
                 say("Write it as box, user@box or ssh://user@box:2222, and put other "
                     "options in your ssh configuration."));
  return std::string(text);
}

Result<std::vector<std::string>> parse_launcher(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (letter == '\\' && quote != '\'' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (letter == quote) {
      quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0 || words.empty() || words[0].empty())
    return error(Fault::usage,
                 say("The launcher '{}' {}.", printable(text),
                     quote != 0 ? say("has a quote that is not closed") : say("names no program")),
                 say("Write it as 'srun --gpus=1'."));
  return words;
}

fs::path program_folder() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path();
}

namespace {

/// Returns a worker's file name. A wheel has a torch worker for each of some versions of PyTorch,
/// and a second ort worker for CUDA 13. The wheel's command sets variables that say which of them
/// fit.
std::string worker_file(const std::string& worker) {
  const char* variant = nullptr;
  if (worker == "torch") variant = std::getenv("LAYERHEAT_TORCH_WORKER");
  if (worker == "ort") variant = std::getenv("LAYERHEAT_ORT_WORKER");
  return "layerheat-" + worker + (variant != nullptr ? std::string("-") + variant : "");
}

}  // namespace

Result<> check_installed(const std::string& worker) {
  std::error_code ignored;
  if (worker != "torch" || wheel_command() == nullptr ||
      fs::exists(local_command(worker, {})[0], ignored))
    return {};
  constexpr std::string_view stem = "layerheat-torch-";
  std::vector<std::string> versions;
  for (const auto& entry : fs::directory_iterator(program_folder(), ignored)) {
    if (const std::string name = entry.path().filename(); name.starts_with(stem))
      versions.push_back(name.substr(stem.size()));
  }
  std::ranges::sort(versions);
  const char* found = std::getenv("LAYERHEAT_TORCH_WORKER");
  if (found == nullptr)
    return error(
        Fault::cannot_run,
        say("Reading TorchScript and running .pt2 need PyTorch, which is not installed."),
        say("Install torch with pip, in one of these versions: {}.", join(versions, ", ")));
  return error(Fault::cannot_run,
               say("LayerHeat reads TorchScript, runs .pt2 and measures limits with PyTorch {}, "
                   "and {} is installed.",
                   join(versions, ", "), printable(found)),
               say("Install one of those, or pass the module itself to layerheat.stats or profile, "
                   "which accept other versions too."));
}

std::vector<std::string> local_command(const std::string& worker, const Site& site) {
  const std::string name = worker_file(site.launcher.empty() ? worker : "torch");
  fs::path program = program_folder() / name;
  std::error_code ignored;
  // Whether a GPU is there is for the worker to say: a cluster's login node has none.
  const char* prefix = std::getenv("LAYERHEAT_CUDA_PREFIX");
  const fs::path cuda =
      (prefix != nullptr ? fs::absolute(prefix, ignored) : program_folder().parent_path()) /
      "libexec/layerheat/cuda" / name;
  if (site.wants_gpu && fs::exists(cuda, ignored)) program = cuda;
  if (const char* folder = std::getenv("LAYERHEAT_WORKERS"))
    program = fs::absolute(fs::path(folder) / name);
  if (site.launcher.empty()) return {program};
  std::vector<std::string> command = site.launcher;
  command.insert(command.end(),
                 {program_folder() / "layerheat", "worker", "--relay", program.parent_path()});
  return command;
}

std::optional<std::string> library_path(const std::string& worker, const Site& site) {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value != nullptr ? value : "");
  };
  const std::string folders = variable("LAYERHEAT_RUNTIME_LIBRARIES");
  if (folders.empty() || !site.direct() || (worker != "torch" && worker != "ort"))
    return std::nullopt;
  // The loader would take an empty entry for the current folder.
  const std::string own = variable("LD_LIBRARY_PATH");
  return own.empty() ? folders : folders + ':' + own;
}

bool runs_on_this_cpu(const Site& site) {
  // A wheel's workers serve every device.
  if (std::error_code ignored; wheel_command() != nullptr)
    return site.direct() && (!site.wants_gpu || !(fs::exists("/dev/nvidiactl", ignored) ||
                                                  fs::exists("/dev/dxg", ignored)));
  return site.direct() && (!site.wants_gpu ||
                           local_command("torch", site)[0] == program_folder() / "layerheat-torch");
}

std::vector<std::string> ssh_command(const std::string& host) {
  // The script is in single quotes and has none inside, so that every kind of login shell hands it
  // to sh unchanged.
  constexpr const char* far_end =
      R"(sh -c 'IFS= read -r hint; for each in layerheat "$HOME/.local/bin/layerheat" "$hint"; )"
      R"(do command -v "$each" >/dev/null && exec "$each" worker; done; exit 127')";
  std::vector<std::string> command{"ssh", "-T",
                                   "-o",  "RemoteCommand=none",
                                   "-o",  "ConnectTimeout=30",
                                   "-o",  "ServerAliveInterval=15"};
  // With nobody to answer it, a question for a password would look like a hang.
  if (isatty(STDERR_FILENO) != 1 && std::getenv("SSH_ASKPASS") == nullptr)
    command.insert(command.end(), {"-o", "BatchMode=yes"});
  command.insert(command.end(), {"--", host, far_end});
  return command;
}

std::string remote_hint() {
  const fs::path program =
      wheel_command() != nullptr ? wheel_command() : program_folder() / "layerheat";
  return replace_all(program, "\n", " ") + '\n';
}

}  // namespace layerheat
