#include "core/sources/traces/text_stream.h"

#include <zlib-ng.h>

#include <cstring>

#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::traces {

TextStream::TextStream(const std::filesystem::path& path, Progress progress)
    : file_(zng_gzopen(path.c_str(), "rbe"), zng_gzclose), progress_(std::move(progress)) {
  if (!file_)
    fail(Fault::bad_file, say("The file cannot be read: {}.", std::strerror(errno)),
         say("Check its name and its permissions."));
  std::error_code ignored;
  size_ = static_cast<std::int64_t>(file_size(path, ignored));
}

bool TextStream::append_to(std::string& text, std::size_t most) {
  constexpr std::int64_t always_allowed = std::int64_t{64} << 20U;
  if (std::max(size_, unpacked_) > most_trace_bytes)
    fail(Fault::bad_file,
         say("The trace is larger than the limit of {}.", bytes_text(most_trace_bytes)),
         say("Record fewer steps."));
  const std::int64_t packed = zng_gzoffset(file_.get());
  if (unpacked_ > always_allowed && packed >= 0 && unpacked_ > most_expansion * packed)
    fail(Fault::bad_file,
         say("The file unpacks to more than the limit of {} times its size.", most_expansion),
         say("If it is a trace, unpack it with gunzip, and open that."));
  if (progress_) progress_(packed, size_);
  return append_head(text, most);
}

bool TextStream::append_head(std::string& text, std::size_t most) {
  const std::size_t before = text.size();
  text.resize_and_overwrite(before + most, [&](char* bytes, std::size_t) {
    const int count = zng_gzread(file_.get(), bytes + before, static_cast<std::uint32_t>(most));
    return before + static_cast<std::size_t>(std::max(count, 0));
  });
  unpacked_ += static_cast<std::int64_t>(text.size() - before);
  return text.size() > before;
}

}  // namespace layerheat::traces
