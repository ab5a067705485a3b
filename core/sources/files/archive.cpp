#include "core/sources/files/archive.h"

#include <zip.h>

#include <array>

#include "core/base/text.h"

namespace layerheat {

Result<Archive> Archive::open(const std::filesystem::path& path) {
  int code = 0;
  zip_t* handle = zip_open(path.c_str(), ZIP_RDONLY, &code);
  if (handle == nullptr) {
    return error(Fault::bad_file,
                 say("The file is incomplete or damaged: it starts as a zip archive, but its index "
                     "cannot be read."),
                 say("Download or save it again."));
  }
  Archive archive;
  archive.handle_ = {handle, zip_discard};
  // A model's data barely compresses, so an archive that expands far more is a zip bomb.
  constexpr double most_growth = 100;
  constexpr double always_allowed = 0x1p30;
  double expanded = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(handle, 0); ++index) {
    zip_stat_t entry{};
    if (zip_stat_index(handle, static_cast<zip_uint64_t>(index), 0, &entry) == 0)
      expanded += static_cast<double>(entry.size);
  }
  std::error_code ignored;
  if (expanded > always_allowed &&
      expanded > most_growth * static_cast<double>(file_size(path, ignored)))
    return error(Fault::bad_file,
                 say("The archive expands to {}, past the limit of {} and {} times its own size.",
                     bytes_text(expanded), bytes_text(always_allowed), most_growth),
                 say("Save it without compression."));
  return archive;
}

std::vector<std::string> Archive::names() const {
  std::vector<std::string> result;
  for (zip_int64_t index = 0; index < zip_get_num_entries(handle_.get(), 0); ++index) {
    if (const char* name = zip_get_name(handle_.get(), static_cast<zip_uint64_t>(index), 0))
      result.emplace_back(name);
  }
  return result;
}

std::string Archive::top_folder() const {
  const char* first = zip_get_name(handle_.get(), 0, 0);
  const std::string name = first == nullptr ? "" : first;
  return name.substr(0, name.find('/') + 1);
}

bool Archive::has(const std::string& name) const {
  return zip_name_locate(handle_.get(), name.c_str(), 0) >= 0;
}

std::uint64_t Archive::size(const std::string& name) const {
  zip_stat_t entry{};
  return zip_stat(handle_.get(), name.c_str(), 0, &entry) == 0 ? entry.size : 0;
}

Result<std::string> Archive::read(const std::string& name, std::size_t limit) const {
  const auto damaged = [&] {
    return error(Fault::bad_file,
                 say("The archive is incomplete or damaged: its entry '{}' cannot be read.",
                     printable(name)),
                 say("Download or save it again."));
  };
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(handle_.get(), name.c_str(), 0), zip_fclose);
  if (!file) return damaged();
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (true) {
    const zip_int64_t got = zip_fread(file.get(), block.data(), block.size());
    if (got < 0) return damaged();
    if (got == 0) return bytes;
    bytes.append(block.data(), static_cast<std::size_t>(got));
    if (bytes.size() > limit) {
      return error(Fault::bad_file, say("The archive's entry '{}' expands past the limit of {}.",
                                        printable(name), bytes_text(static_cast<double>(limit))));
    }
  }
}

}  // namespace layerheat
