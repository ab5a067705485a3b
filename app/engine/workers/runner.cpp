#include "app/engine/workers/runner.h"

#include <openssl/evp.h>
#include <sys/stat.h>

#include <cstring>
#include <fstream>

#include "core/base/text.h"

namespace layerheat {
namespace {

constexpr std::streamsize part_bytes = std::streamsize{4} << 20U;

/// Hands each part of a file, with its offset, to `take`. Returns the file's SHA-256.
Result<std::string> read_parts(
    const std::filesystem::path& path, const Job& job,
    const std::function<Result<>(std::int64_t, const std::string&)>& take) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    return error(Fault::bad_file,
                 say("{} could not be read: {}.", printable(path.string()), std::strerror(errno)),
                 say("Check its name and permissions."));
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(),
                                                                     EVP_MD_CTX_free);
  EVP_DigestInit(hash.get(), EVP_sha256());
  std::string part(part_bytes, '\0');
  for (std::int64_t offset = 0; file.read(part.data(), part_bytes).gcount() > 0;
       offset += part_bytes) {
    if (job.stop.stop_requested()) return error(Fault::cancelled, say("Cancelled."));
    part.resize(static_cast<std::size_t>(file.gcount()));
    EVP_DigestUpdate(hash.get(), part.data(), part.size());
    LH_CHECK(take(offset, part));
  }
  if (file.bad())
    return error(Fault::bad_file,
                 say("{} could not be read: {}.", printable(path.string()), std::strerror(errno)),
                 say("Check the disk."));
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal(hash.get(), digest.data(), nullptr);
  std::string text;
  for (const unsigned char byte : digest) text += std::format("{:02x}", byte);
  return text;
}

}  // namespace

Result<std::string> Runner::deliver(const std::filesystem::path& file, bool in_place) {
  if (site().direct()) return file.string();
  struct stat status{};
  if (in_place && site().host.empty() && stat(file.c_str(), &status) == 0) {
    LH_TRY(same, ask(protocol::Find{"", absolute(file), status.st_size, status.st_mtime}));
    if (!same.empty()) return same;
  }
  if (sent_.contains(file)) return sent_.at(file);
  LH_TRY(place, send(file));
  return sent_[file] = place;
}

Result<InputOptions> Runner::deliver(InputOptions options) {
  for (std::string& library : options.ops_libraries) {
    LH_TRY(place, deliver(library));
    library = place;
  }
  return options;
}

Result<std::string> Runner::send(const std::filesystem::path& file) {
  const std::string name = printable(file.string());
  std::error_code ignored;
  const auto size = static_cast<std::int64_t>(file_size(file, ignored));
  job().progress(Stage::sending, 0, 0);
  LH_TRY(hash,
         read_parts(file, job(), [](std::int64_t, const std::string&) { return Result<>(); }));
  LH_TRY(known, ask(protocol::Find{.hash = hash, .size = size}));
  if (!known.empty()) return known;

  LH_TRY(hash_of_sent,
         read_parts(file, job(), [&](std::int64_t offset, const std::string& part) -> Result<> {
           job().progress(Stage::sending, static_cast<int>(offset >> 20U),
                          static_cast<int>(size >> 20U));
           LH_CHECK(ask(protocol::Send{hash, offset, part}));
           return {};
         }));
  if (hash_of_sent != hash)
    return error(Fault::cannot_run, say("{} changed while it was sent.", name), say("Try again."));
  return ask(protocol::Send{.hash = hash, .offset = size, .last = true});
}

}  // namespace layerheat
