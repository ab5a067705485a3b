// A read-only view of a file of any size; only the pages that are touched are read.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/base/result.h"

namespace layerheat {

class MappedFile {
 public:
  static Result<MappedFile> open(const std::filesystem::path& path);

  [[nodiscard]] std::string_view bytes() const { return {data_.get(), size_}; }
  /// Hints to the kernel: read ahead in a part that will be read in order, and drop its pages
  /// afterwards.
  static void will_read(std::string_view part);
  static void done_with(std::string_view part);

 private:
  std::shared_ptr<char> data_;
  std::size_t size_ = 0;
};

}  // namespace layerheat
