#include "core/runtimes/protocol/store.h"

#include <sys/stat.h>

#include <chrono>
#include <cstring>
#include <fstream>
#include <random>

#include "core/base/folders.h"
#include "core/base/text.h"
#include "core/runtimes/protocol/server.h"

namespace layerheat::protocol {
namespace {

namespace fs = std::filesystem;

fs::path place_of(const std::string& hash) {
  if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos)
    fail(Fault::cannot_run, say("'{}' is not the hash of a file.", printable(hash)),
         say("Reinstall LayerHeat."));
  const fs::path folder = cache_folder() / "models";
  std::error_code code;
  if (fs::create_directories(folder, code)) fs::permissions(folder, fs::perms::owner_all, code);
  const fs::path real = fs::canonical(folder, code);  // ONNX Runtime follows no links.
  if (code)
    fail(Fault::cannot_run,
         say("The worker cannot make the folder {} for the model: {}.", printable(folder.string()),
             code.message()),
         say("Set LAYERHEAT_CACHE there to a folder that it can write to."));
  return real / hash;
}

void remove_stale(const fs::path& folder) {
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code code;
  for (const auto& entry : fs::directory_iterator(folder, code)) {
    if (entry.last_write_time(code) < oldest && !code) fs::remove(entry, code);
  }
}

}  // namespace

std::string find_file(const Find& request) {
  const fs::path path = request.hash.empty() ? fs::path(request.path) : place_of(request.hash);
  struct stat status{};
  const bool whole = stat(path.c_str(), &status) == 0 && status.st_size == request.size;
  if (request.hash.empty()) return whole && status.st_mtime == request.modified ? request.path : "";
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  remove_stale(path.parent_path());
  return whole ? path.string() : "";
}

std::string store_file(const Send& request) {
  // Workers on several machines may share the folder, so a process id would not be unique.
  static const std::string suffix = std::format(".{:08x}.part", std::random_device()());
  const fs::path path = place_of(request.hash);
  const fs::path part = path.string() + suffix;
  if (request.offset == 0) remove_at_exit(part);
  std::ofstream file(part,
                     std::ios::binary | (request.offset == 0 ? std::ios::trunc : std::ios::app));
  file << request.bytes;
  file.close();
  if (!file)
    fail(Fault::cannot_run,
         say("The worker cannot store the model in {}: {}.", printable(path.parent_path().string()),
             std::strerror(errno)),
         say("Free some space there, or set LAYERHEAT_CACHE there to another folder."));
  if (!request.last) return "";
  fs::rename(part, path);
  return path;
}

}  // namespace layerheat::protocol
