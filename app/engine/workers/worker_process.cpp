#include "app/engine/workers/worker_process.h"

#include <unistd.h>

#include <csignal>
#include <cstring>

#include "app/engine/workers/allowance.h"
#include "core/base/text.h"
#include "core/runtimes/machine/memory.h"
#include "core/runtimes/protocol/frames.h"

namespace layerheat {
namespace {

constexpr std::chrono::milliseconds poll_time(20);
constexpr std::size_t most_last_words = 2000;

Message library_of(std::string_view worker) {
  if (worker == "onnx") return say("The ONNX reader");
  if (worker == "relay") return say("The worker under the launcher");
  if (worker == "ort") return verbatim("ONNX Runtime");
  if (worker == "torch") return verbatim("LibTorch");
  return verbatim(worker == "dot" ? "Graphviz" : std::format("layerheat-{}", worker));
}

/// `status` is the exit status of ssh or the launcher, or -1 after a signal.
Message lost_contact(const Site& site, int status, bool had_answered) {
  constexpr int not_found = 127;
  constexpr int ssh_failed = 255;
  const std::string host = printable(site.host);
  if (!host.empty() && had_answered)
    return say("The connection to {} was lost, or the worker there was ended.", host)
        .with(say("Check the network, and that machine's memory, and try again."));
  if (!host.empty() && status == not_found)
    return say("{} has no layerheat on the PATH that ssh gets, or in ~/.local/bin.", host)
        .with(say("Install the same release there, with ./run install ~/.local."));
  if (!host.empty() && (status == ssh_failed || site.launcher.empty()))
    return say("No worker could be reached on {}.", host)
        .with(say("Check that 'ssh {}' logs in without asking anything.", host));
  const std::string launcher = printable(site.launcher.at(0));
  if (had_answered)
    return (status < 0 ? say("The launcher {} ended while the worker ran.", launcher)
                       : say("The launcher {} ended with status {} while the worker ran.", launcher,
                             status))
        .with(say("Check the job's limits on time and memory, and try again."));
  return (status < 0 ? say("The launcher {} ended before the worker answered.", launcher)
                     : say("The launcher {} ended with status {} before the worker answered.",
                           launcher, status))
      .with(say("The launcher must run the command that follows its arguments, and forward "
                "standard input and output."));
}

/// Returns an empty path if no folder can be made. The worker then says why, once it needs one.
std::string make_scratch_folder() {
  std::error_code code;
  std::string pattern = std::filesystem::temp_directory_path(code) / "layerheat-XXXXXX";
  return !code && mkdtemp(pattern.data()) != nullptr ? pattern : "";
}

std::vector<std::string> environment_for(const std::string& worker, const Site& site,
                                         const std::string& scratch) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable)
    variables.emplace_back(*variable);
  const auto replace = [&](const std::string& key, const std::string& value) {
    std::erase_if(variables, [&](const std::string& each) { return each.starts_with(key); });
    if (!value.empty()) variables.push_back(key + value);
  };
  replace("LAYERHEAT_SCRATCH=", scratch);
  if (const auto path = library_path(worker, site)) replace("LD_LIBRARY_PATH=", *path);
  return variables;
}

}  // namespace

WorkerProcess::~WorkerProcess() {
  // ssh and launchers get a moment to take their worker along.
  if (!site_.direct()) {
    constexpr std::chrono::seconds grace(2);
    process_.close_input();
    if (job_.stop.stop_requested() || !process_.wait_for_exit(grace)) process_.terminate();
    process_.wait_for_exit(grace);
  }
  process_.kill();
  std::error_code ignored;
  if (!scratch_.empty()) std::filesystem::remove_all(scratch_, ignored);
}

Result<> WorkerProcess::start() {
  if (site_.direct()) LH_CHECK(check_installed(name_));
  started_ = true;
  const bool remote = !site_.host.empty();
  const std::vector<std::string> words =
      remote ? ssh_command(site_.host) : local_command(name_, site_);
  if (name_ == "ort" && site_.direct()) scratch_ = make_scratch_folder();
  const std::vector<std::string> environment = environment_for(name_, site_, scratch_);
  // A worker sees its parent go, but ssh and launchers would live on.
  if (const auto problem = process_.start(words, environment, !site_.direct()))
    return error(Fault::cannot_run,
                 say("{} could not be started: {}.", printable(words[0]), problem.message()),
                 site_.direct() ? say("Reinstall LayerHeat.")
                                : say("Check that it is installed, and on the PATH."));
  if (remote)
    process_.write(remote_hint() + protocol::encode(protocol::Request(protocol::StartWorker{
                                       name_, site_.wants_gpu, site_.launcher})));
  return {};
}

/// Login scripts and container tools print greetings of their own.
Result<> WorkerProcess::skip_greeting(Fault on_crash) {
  constexpr int most_bytes = 65536;
  for (int skipped = 0; skipped < most_bytes; ++skipped) {
    LH_CHECK(wait_for(protocol::magic.size(), on_crash));
    if (received_.starts_with(protocol::magic)) break;
    received_.erase(0, 1);
  }
  return {};
}

Result<protocol::Reply> WorkerProcess::exchange(const protocol::Request& request,
                                                std::chrono::seconds allowed) {
  if (!started_) {
    LH_CHECK(start());
    // A relay answers this at once, so the wait for it is the wait for the launcher.
    if (!site_.launcher.empty()) LH_CHECK(exchange(protocol::AwaitIdle{}, allowed));
    if (queued_) job_.progress(Stage::reading, 0, 0);
  }
  const Fault on_crash = std::holds_alternative<protocol::Import>(request) ||
                                 std::holds_alternative<protocol::Preview>(request)
                             ? Fault::bad_file
                             : Fault::cannot_run;
  if (!running()) return std::unexpected(exit_reason(on_crash));

  const std::string frame = protocol::encode(request);
  process_.write(site_.launcher.empty() ? frame : to_lines(frame));
  allowed_ = allowed;
  asked_ = Clock::now();
  if (!answered_ && !site_.direct()) LH_CHECK(skip_greeting(on_crash));
  LH_TRY(header, read(protocol::header_size, on_crash));
  LH_TRY(size, protocol::payload_size(header));
  answered_ = true;
  LH_TRY(reply, read_reply(size, on_crash));
  if (const auto* refusal = std::get_if<Error>(&reply)) return std::unexpected(*refusal);
  return std::move(reply);
}

void WorkerProcess::take_output() {
  std::string output = process_.take_output();
  if (!site_.launcher.empty()) output = lines_.decode(output);
  received_ = received_.empty() ? std::move(output) : std::move(received_) + output;
  last_words_ += lines_.take_other_lines() + process_.take_errors();
  last_words_.erase(0, last_words_.size() - std::min(last_words_.size(), most_last_words));
}

Result<> WorkerProcess::wait_for(std::size_t size, Fault on_crash) {
  constexpr std::chrono::seconds prompt_start(2);
  Clock::time_point last_look = Clock::now();
  for (take_output(); !job_.stop.stop_requested() && received_.size() < size; take_output()) {
    if (!running()) return std::unexpected(exit_reason(on_crash));
    if (Clock::now() >= deadline_)
      return error(Fault::cannot_run, say("{} did not answer in time.", library_of(name_)),
                   say("Try again."));
    if (!answered_ && !site_.launcher.empty() && Clock::now() - asked_ > prompt_start &&
        !std::exchange(queued_, true))
      job_.progress(Stage::queued, 0, 0);
    process_.exchange(poll_time);
    // The checks go by the clock, so that they also apply to a worker that never stops printing.
    if (Clock::now() - last_look < poll_time) continue;
    last_look = Clock::now();
    LH_CHECK(enforce_allowance(on_crash));
  }
  if (job_.stop.stop_requested()) return error(Fault::cancelled, say("Cancelled."));
  return {};
}

Result<> WorkerProcess::enforce_allowance(Fault fault) {
  Result<> verdict;
  // Until its first answer, a worker under a launcher may be waiting in a queue.
  if ((answered_ || site_.direct()) && Clock::now() - asked_ > allowed_) {
    verdict = error(
        fault,
        say("{} took longer than the limit of {} seconds.", library_of(name_), allowed_.count()),
        say("If the model needs longer, raise LAYERHEAT_TIME_LIMIT."));
  } else if (site_.direct() && private_bytes(process_id()) > allowed_bytes()) {
    verdict = error(fault,
                    say("{} took more memory than the limit of {}.", library_of(name_),
                        bytes_text(static_cast<double>(allowed_bytes()))),
                    say("Use smaller inputs, or raise LAYERHEAT_MEMORY_LIMIT (in MiB)."));
  }
  if (!verdict) process_.kill();
  return verdict;
}

Result<std::string> WorkerProcess::read(std::size_t size, Fault on_crash) {
  LH_CHECK(wait_for(size, on_crash));
  std::string bytes = std::exchange(received_, received_.substr(size));
  bytes.resize(size);
  return bytes;
}

Result<protocol::Reply> WorkerProcess::read_reply(std::size_t size, Fault on_crash) {
  Result<std::string> piece;
  const auto next = [&] {
    if (piece)
      piece = wait_for(std::min<std::size_t>(size, 1), on_crash).and_then([&] {
        return read(std::min(size, received_.size()), on_crash);
      });
    size -= piece ? piece->size() : 0;
    return piece ? std::string_view(*piece) : std::string_view();
  };
  Result<protocol::Reply> reply = protocol::decode_reply(next);
  while (size > 0 && piece) next();  // A damaged reply must not spill into the next one.
  LH_CHECK(piece);
  return reply;
}

Error WorkerProcess::exit_reason(Fault on_crash) {
  const Message library = library_of(name_);
  const auto [signalled, code] = process_.exit();
  const auto lines = split(last_words_, '\n');
  const Message words =
      lines.empty() ? Message() : say("Its last output: {}", printable(trim(lines.back())));
  if (!site_.direct())
    return {Fault::cannot_run,
            joined({lost_contact(site_, signalled ? -1 : code, answered_), words})};
  if (signalled ? code == SIGKILL || code == SIGTERM : code == 128 + SIGTERM)
    return {Fault::cannot_run, say("{} was killed, perhaps because memory ran out.", library)
                                   .with(say("Try again, with smaller inputs if it recurs."))};
  const Message cause =
      signalled
          ? say("{} crashed ({}).", library, strsignal(code))
                .with(say("The model may be damaged: export it again, and check that it runs."))
          : say("{} stopped with status {}.", library, code)
                .with(say("If it does so on every model, reinstall LayerHeat."));
  return {signalled ? on_crash : Fault::cannot_run, joined({cause, words})};
}

}  // namespace layerheat
