// The files that the app itself reads and writes.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "core/sources/files/replacing.h"
#include "core/timing/analysis/view.h"

namespace layerheat {

/// Tells whether a file is still the one that was read.
struct FileStamp {
  std::filesystem::file_time_type modified;
  std::uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& path);
  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Calls `check_replaceable`, so that no model of any format is overwritten.
Result<> check_output(const std::filesystem::path& path, Output output,
                      std::span<const std::filesystem::path> inputs);
/// Writes all or nothing: a failure leaves the old file whole. Calls `check_output` first.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                    std::span<const std::filesystem::path> inputs);

/// The usual names of the files that can be opened, as in "*.onnx *.pt".
std::string model_patterns();
/// The models that come with the program, by name.
std::vector<std::filesystem::path> bundled_samples();

/// Adds a file for TensorBoard to the folder, which it makes if need be, and gives its path.
Result<std::filesystem::path> write_event_file(const std::filesystem::path& folder, View view);

/// Starts the worker that will probably read this file, so that it loads while Qt does.
void prepare_to_read(const std::filesystem::path& model);

}  // namespace layerheat
