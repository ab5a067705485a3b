// Reads zip archives: TorchScript, .pt2 and .npz files are all zips.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/result.h"

struct zip;

namespace layerheat {

class Archive {
 public:
  static Result<Archive> open(const std::filesystem::path& path);

  /// Returns the entries' names, in the order in which they are stored.
  [[nodiscard]] std::vector<std::string> names() const;
  /// The folder that PyTorch puts around all entries, with its slash; empty if there is none.
  [[nodiscard]] std::string top_folder() const;
  [[nodiscard]] bool has(const std::string& name) const;
  /// Returns an entry's uncompressed size, or 0 if there is no such entry.
  [[nodiscard]] std::uint64_t size(const std::string& name) const;
  /// An entry that expands past `limit` bytes is an error.
  [[nodiscard]] Result<std::string> read(const std::string& name, std::size_t limit) const;

 private:
  std::shared_ptr<zip> handle_;
};

}  // namespace layerheat
