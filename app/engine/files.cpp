#include "app/engine/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "app/engine/held_signals.h"
#include "app/engine/importers/table.h"
#include "app/engine/workers/worker.h"
#include "core/base/text.h"
#include "core/output/tensorboard/tensorboard.h"
#include "core/sources/decoders/open.h"
#include "core/sources/files/candidate.h"
#include "core/sources/files/replacing.h"
#include "core/sources/traces/traces.h"

namespace layerheat {

namespace fs = std::filesystem;

namespace {

std::unexpected<Error> not_written(const fs::path& path, const std::string& reason) {
  return error(Fault::cannot_run,
               say("{} could not be written: {}.", printable(path.string()), reason),
               say("Check the folder, its permissions and the free space."));
}

/// Writes the bytes and closes the file. Returns 0, or the errno of the first failure.
int write_all(int file, std::string_view bytes, bool to_disk) {
  int problem = file < 0 ? errno : 0;
  while (problem == 0 && !bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(write(file, bytes.data(), bytes.size()));
    if (count < 0) problem = errno;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  if (problem == 0 && to_disk && fsync(file) != 0 && errno != EINVAL) problem = errno;
  if (file >= 0 && close(file) != 0 && problem == 0) problem = errno;
  return problem;
}

/// Writes a new file beside `path`, and renames it. A symbolic link stays, and so do the old file's
/// permissions. Returns 0 or an errno.
int replace_file(fs::path path, std::string_view bytes) {
  constexpr int most_links = 40;
  std::error_code code;
  for (int links = 0; links < most_links && is_symlink(path, code); ++links)
    path = path.parent_path() / read_symlink(path, code);
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && access(path.c_str(), W_OK) != 0) return errno;
  const fs::path part =
      path.parent_path() / std::format(".layerheat-{}-{}", getpid(),
                                       std::chrono::system_clock::now().time_since_epoch().count());
  const HeldSignals held;
  const int file = open(part.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  if (file >= 0 && exists) fchmod(file, old.st_mode);
  int problem = write_all(file, bytes, exists);  // A power cut must not lose the old file.
  if (problem == 0 && rename(part.c_str(), path.c_str()) != 0) problem = errno;
  if (problem != 0 && file >= 0) unlink(part.c_str());
  return problem;
}

}  // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path file = decoders::describing_file(path).value_or(path);
  return {last_write_time(file, ignored), file_size(file, ignored)};
}

Result<> check_output(const fs::path& path, Output output, std::span<const fs::path> inputs) {
  return check_replaceable(path, output, inputs, [](const Candidate& candidate) {
    return decoders::is_part_of_folder(candidate.path) || traces::is_metadata(candidate.path) ||
           std::ranges::any_of(formats(),
                               [&](const Format& format) { return format.recognises(candidate); });
  });
}

Result<> write_file(const fs::path& path, std::string_view bytes,
                    std::span<const fs::path> inputs) {
  LH_CHECK(check_output(path, is_saved_analysis(bytes) ? Output::saved_analysis : Output::other,
                        inputs));
  std::error_code code;
  // A pipe or a device such as /dev/stdout cannot be replaced.
  const int problem = fs::is_other(path, code)
                          ? write_all(open(path.c_str(), O_WRONLY | O_CLOEXEC), bytes, false)
                          : replace_file(path, bytes);
  if (problem != 0) return not_written(path, std::strerror(problem));
  return {};
}

Result<fs::path> write_event_file(const fs::path& folder, View view) {
  std::error_code code;
  fs::create_directories(folder, code);
  if (code) return not_written(folder, code.message());
  // TensorBoard reads a folder's files in the order of their names, and shows the last graph.
  const std::int64_t now_ms =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  fs::path path =
      folder / std::format("events.out.tfevents.{}.{:03}.layerheat", now_ms / 1000, now_ms % 1000);
  LH_CHECK(write_file(path, to_event_file(view, static_cast<double>(now_ms) / 1000), {}));
  return path;
}

void prepare_to_read(const fs::path& model) {
  if (model.extension() == ".onnx") start_ahead("onnx");
}

std::string model_patterns() {
  std::vector<std::string> patterns;
  for (const Format& format : formats()) patterns.append_range(split(format.patterns, ' '));
  return join(patterns, " ");
}

std::vector<fs::path> bundled_samples() {
  std::error_code ignored;
  std::vector<fs::path> samples(
      fs::directory_iterator(program_folder().parent_path() / "share/layerheat/samples", ignored),
      {});
  std::ranges::sort(samples);
  return samples;
}

}  // namespace layerheat
