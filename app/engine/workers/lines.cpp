#include "app/engine/workers/lines.h"

#include <openssl/evp.h>

#include <algorithm>

#include "core/base/text.h"

namespace layerheat {
namespace {

constexpr std::string_view line_mark = "LHWP:";
constexpr std::size_t bytes_per_line = 720;  // Slurm breaks a line after 1,024 characters.

/// Calls OpenSSL's encoder or decoder of Base64.
std::string recoded(std::string_view from, decltype(EVP_EncodeBlock) code) {
  std::string to((2 * from.size()) + 4, '\0');
  const int size =
      code(reinterpret_cast<unsigned char*>(to.data()),
           reinterpret_cast<const unsigned char*>(from.data()), static_cast<int>(from.size()));
  to.resize(static_cast<std::size_t>(std::max(size, 0)));
  return to;
}

/// The decoder writes a zero for each = that pads the text.
std::string from_base64(std::string_view text) {
  std::string bytes = recoded(text, EVP_DecodeBlock);
  bytes.resize(bytes.size() -
               std::min(bytes.size(), static_cast<std::size_t>(std::ranges::count(text, '='))));
  return bytes;
}

}  // namespace

std::string to_lines(std::string_view bytes) {
  std::string text = "\n";  // Something else may have left its line open.
  for (std::size_t at = 0; at < bytes.size(); at += bytes_per_line)
    text.append(line_mark).append(recoded(bytes.substr(at, bytes_per_line), EVP_EncodeBlock)) +=
        '\n';
  return text;
}

std::string LineReader::decode(std::string_view piece) {
  const std::size_t whole = unfinished_.append(piece).rfind('\n') + 1;
  std::string bytes;
  for (const std::string& line : split(std::string_view(unfinished_).substr(0, whole), '\n')) {
    if (const auto at = line.find(line_mark); at != std::string::npos) {
      bytes += from_base64(trim(std::string_view(line).substr(at + line_mark.size())));
    } else if (!trim(line).empty()) {
      other_lines_ += line + '\n';
    }
  }
  unfinished_.erase(0, whole);
  return bytes;
}

}  // namespace layerheat
