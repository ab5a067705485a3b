// A file whose format is not known yet. Importers recognize their formats by content, not by name.
#pragma once

#include <filesystem>
#include <optional>

#include "core/base/mapped_file.h"
#include "core/sources/files/archive.h"

namespace layerheat {

struct Candidate {
  std::filesystem::path path;
  MappedFile file;
  std::optional<Archive> archive;  ///< Set if the file is a zip archive.

  static Result<Candidate> open(const std::filesystem::path& path);
  /// Whether the file is an archive that has this entry in its top folder.
  [[nodiscard]] bool has_entry(const std::string& name) const {
    return archive && archive->has(archive->top_folder() + name);
  }
};

bool is_text(std::string_view bytes);
/// Whether these are the bytes of a .layerheat file.
bool is_saved_analysis(std::string_view bytes);

}  // namespace layerheat
