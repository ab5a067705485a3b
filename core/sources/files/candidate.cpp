#include "core/sources/files/candidate.h"

#include <algorithm>

#include "core/base/text.h"

namespace layerheat {

using namespace std::string_view_literals;

Result<Candidate> Candidate::open(const std::filesystem::path& path) {
  LH_TRY(file, MappedFile::open(path));
  if (!file.bytes().starts_with("PK\x03\x04") && !file.bytes().starts_with("PK\x05\x06"))
    return Candidate{path, std::move(file)};
  LH_TRY(archive, Archive::open(path));
  return Candidate{path, std::move(file), std::move(archive)};
}

bool is_text(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](char byte) {
    return static_cast<unsigned char>(byte) >= 0x20 || "\t\r\n"sv.contains(byte);
  });
}

bool is_saved_analysis(std::string_view bytes) {
  constexpr std::string_view key = "\"layerheat\"";
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (!trim(bytes.substr(0, 1024)).starts_with('{')) return false;
  // Another tool may have put the keys in any order.
  for (auto at = bytes.find(key); at != std::string_view::npos; at = bytes.find(key, at + 1)) {
    if (trim(bytes.substr(at + key.size(), 64)).starts_with(':')) return true;
  }
  return false;
}

}  // namespace layerheat
