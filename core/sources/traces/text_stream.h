// A file, plain or gzipped, read once from start to end in little memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "core/sources/trace_json/json_items.h"

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace layerheat::traces {

constexpr std::int64_t most_trace_bytes = std::int64_t{16} << 30U;
/// Real traces unpack to 10 to 35 times their size.
constexpr std::int64_t most_expansion = 250;

/// Hears how many of the file's bytes have been read. It may throw, to stop the reading.
using Progress = std::function<void(std::int64_t done, std::int64_t total)>;

/// Throws a `Failure` past either limit.
class TextStream : public TextSource {
 public:
  explicit TextStream(const std::filesystem::path& path, Progress progress = {});

  /// The text ends early where gzip's data is damaged.
  bool append_to(std::string& text, std::size_t most) override;
  /// Appends as `append_to` does, but checks no limit and reports no progress.
  bool append_head(std::string& text, std::size_t most);

 private:
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  Progress progress_;
  std::int64_t size_ = 0;
  std::int64_t unpacked_ = 0;
};

}  // namespace layerheat::traces
