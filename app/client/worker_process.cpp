#include "app/client/worker_process.h"

#include <sys/prctl.h>

#include <QDir>
#include <csignal>
#include <cstring>

#include "app/client/allowance.h"
#include "core/base/text.h"
#include "core/profile/memory.h"
#include "core/protocol/frames.h"

namespace layerheat {
namespace {

constexpr int poll_ms = 20;
constexpr qsizetype most_last_words = 2000;

std::string_view library_of(std::string_view worker) {
  if (worker == "onnx") return "The ONNX reader";
  if (worker == "relay") return "The worker under the launcher";
  if (worker == "ort") return "ONNX Runtime";
  return worker == "torch" ? "LibTorch" : "Graphviz";
}

/// `status` is that of ssh or the launcher, or -1 after a signal.
std::string lost_contact(const Site& site, int status, bool had_answered) {
  constexpr int not_found = 127;
  constexpr int ssh_failed = 255;
  const std::string host = printable(site.host);
  if (!host.empty() && had_answered)
    return std::format(
        "The connection to {} was lost, or the worker there was ended. Check the network, and that "
        "machine's memory, and try again.",
        host);
  if (!host.empty() && status == not_found)
    return std::format(
        "{} has no layerheat on the PATH that ssh gets, or in ~/.local/bin. Install the same "
        "release there, with ./run install ~/.local.",
        host);
  if (!host.empty() && (status == ssh_failed || site.launcher.empty()))
    return std::format(
        "No worker could be reached on {0}. Check that 'ssh {0}' logs in without asking anything.",
        host);
  return std::format(
      "The launcher {} ended{}{}", printable(site.launcher.at(0)),
      status < 0 ? "" : std::format(" with status {}", status),
      had_answered
          ? " while the worker ran. Check the job's limits on time and memory, and try again."
          : " before the worker answered. It must run the program after its own words, and pass on "
            "standard input and output.");
}

}  // namespace

WorkerProcess::~WorkerProcess() {
  if (!running()) return;
  // ssh and launchers get a moment to take their worker along.
  if (!site_.direct()) {
    constexpr int grace_ms = 2000;
    process_.closeWriteChannel();
    if (!job_.stop.stop_requested() && process_.waitForFinished(grace_ms)) return;
    process_.terminate();
    if (process_.waitForFinished(grace_ms)) return;
  }
  process_.kill();
  process_.waitForFinished();
}

Result<> WorkerProcess::start() {
  const bool remote = !site_.host.empty();
  QStringList words;
  for (const std::string& word : remote ? ssh_command(site_.host) : local_command(name_, site_))
    words << QFile::decodeName(word.c_str());
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.remove("LAYERHEAT_SCRATCH");
  if (name_ == "ort" && site_.direct() &&
      scratch_.emplace(QDir::temp().filePath("layerheat-XXXXXX")).isValid())
    environment.insert("LAYERHEAT_SCRATCH", scratch_->path());
  process_.setProcessEnvironment(environment);
  // A worker sees its parent go, but ssh and launchers would live on.
  if (!site_.direct()) process_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
  process_.start(words[0], words.mid(1));
  if (!process_.waitForStarted()) {
    const char* advice =
        site_.direct() ? "Reinstall LayerHeat" : "Check that it is installed, and on the PATH";
    return error(Fault::cannot_run, "{} could not be started: {}. {}.",
                 printable(words[0].toStdString()), process_.errorString().toStdString(), advice);
  }
  if (remote)
    process_.write(QByteArray::fromStdString(remote_hint() +
                                             protocol::encode(protocol::Request(protocol::Become{
                                                 name_, site_.wants_gpu, site_.launcher}))));
  return {};
}

/// Login scripts and container tools print greetings of their own.
Result<> WorkerProcess::skip_greeting(Fault on_crash) {
  constexpr int most_bytes = 65536;
  const QByteArrayView magic(protocol::magic);
  for (int skipped = 0; skipped < most_bytes; ++skipped) {
    LH_CHECK(wait_for(protocol::magic.size(), on_crash));
    if (received_.startsWith(magic)) break;
    received_.remove(0, 1);
  }
  return {};
}

Result<protocol::Reply> WorkerProcess::exchange(const protocol::Request& request,
                                                std::chrono::seconds allowed) {
  if (process_.program().isEmpty()) {
    LH_CHECK(start());
    // A relay answers this at once, so the wait for it is the wait for the launcher.
    if (!site_.launcher.empty()) LH_CHECK(exchange(protocol::Rest{}, allowed));
    if (queued_) job_.progress(Stage::reading, 0, 0);
  }
  const Fault on_crash = std::holds_alternative<protocol::Import>(request) ||
                                 std::holds_alternative<protocol::Preview>(request)
                             ? Fault::bad_file
                             : Fault::cannot_run;
  if (!running()) return std::unexpected(exit_reason(on_crash));

  const std::string frame = protocol::encode(request);
  process_.write(site_.launcher.empty() ? QByteArray::fromStdString(frame) : to_lines(frame));
  allowed_ = allowed;
  asked_.start();
  if (!answered_ && !site_.direct()) LH_CHECK(skip_greeting(on_crash));
  LH_TRY(header, read(protocol::header_size, on_crash));
  LH_TRY(size, protocol::payload_size(header));
  answered_ = true;
  LH_TRY(payload, read(size, on_crash));
  LH_TRY(reply, protocol::decode_reply(std::move(payload)));
  if (const auto* refusal = std::get_if<Error>(&reply)) return std::unexpected(*refusal);
  return std::move(reply);
}

void WorkerProcess::take_output() {
  const QByteArray output = process_.readAllStandardOutput();
  received_ += site_.launcher.empty() ? output : lines_.decode(output);
  last_words_ = (last_words_ + lines_.take_other_lines() + process_.readAllStandardError())
                    .right(most_last_words);
}

Result<> WorkerProcess::wait_for(std::size_t size, Fault on_crash) {
  constexpr std::chrono::seconds prompt_start(2);
  for (take_output(); !job_.stop.stop_requested() && std::cmp_less(received_.size(), size);
       take_output()) {
    if (!running()) return std::unexpected(exit_reason(on_crash));
    if (deadline_.hasExpired())
      return error(Fault::cannot_run, "{} did not answer in time. Try again.", library_of(name_));
    if (!answered_ && !site_.launcher.empty() && asked_.durationElapsed() > prompt_start &&
        !std::exchange(queued_, true))
      job_.progress(Stage::queued, 0, 0);
    if (!process_.waitForReadyRead(poll_ms)) LH_CHECK(enforce_allowance(on_crash));
  }
  if (job_.stop.stop_requested()) return error(Fault::cancelled, "Cancelled.");
  return {};
}

Result<> WorkerProcess::enforce_allowance(Fault fault) {
  Result<> verdict;
  // Until its first answer, a worker under a launcher may be waiting in a queue.
  if ((answered_ || site_.direct()) && asked_.durationElapsed() > allowed_) {
    verdict = error(fault,
                    "{} took longer than the limit of {} seconds. If the model is just that slow, "
                    "set LAYERHEAT_TIME_LIMIT to more.",
                    library_of(name_), allowed_.count());
  } else if (site_.direct() && private_bytes(process_id()) > allowed_bytes()) {
    verdict = error(fault,
                    "{} took more memory than the limit of {}. Use smaller inputs, or set "
                    "LAYERHEAT_MEMORY_LIMIT to more MiB.",
                    library_of(name_), bytes_text(static_cast<double>(allowed_bytes())));
  }
  if (!verdict) {
    process_.kill();
    process_.waitForFinished();
  }
  return verdict;
}

Result<std::string> WorkerProcess::read(std::size_t size, Fault on_crash) {
  LH_CHECK(wait_for(size, on_crash));
  std::string bytes(received_.constData(), size);
  received_ = received_.sliced(std::ssize(bytes));
  return bytes;
}

Error WorkerProcess::exit_reason(Fault on_crash) {
  const std::string_view library = library_of(name_);
  const int code = process_.exitCode();  // After a crash, the signal.
  const bool signalled = process_.exitStatus() == QProcess::CrashExit;
  const auto lines = split(last_words_.toStdString(), '\n');
  const std::string words =
      lines.empty() ? "" : std::format(" Its last words: {}", printable(trim(lines.back())));
  if (!site_.direct())
    return {Fault::cannot_run, lost_contact(site_, signalled ? -1 : code, answered_) + words};
  if (signalled ? code == SIGKILL || code == SIGTERM : code == 128 + SIGTERM) {
    return {Fault::cannot_run, std::format("{} was killed, perhaps because memory ran out. Try "
                                           "again, with smaller inputs if it recurs.",
                                           library)};
  }
  if (!signalled)
    return {Fault::cannot_run,
            std::format(
                "{} stopped with status {}. If it does so on every model, reinstall LayerHeat.{}",
                library, code, words)};
  return {
      on_crash,
      std::format(
          "{} crashed ({}). The model may be damaged: export it again, and check that it runs.{}",
          library, strsignal(code), words)};
}

}  // namespace layerheat
