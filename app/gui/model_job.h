// The background job that reads a model for the window, profiles it if asked, and draws it.
#pragma once

#include "app/engine/drawing.h"
#include "app/engine/request.h"

namespace layerheat {

/// Tells whether a file is still the one that was read.
struct FileStamp {
  std::filesystem::file_time_type modified;
  std::uintmax_t size = 0;

  static FileStamp of(const std::filesystem::path& path);
  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Finished and never changed; jobs may share it.
struct OpenModel {
  ModelRequest request;
  FileStamp stamp;
  FileStamp profiled_stamp;
  std::shared_ptr<const Analysis> analysis;
  Drawing drawing;
  bool provisional = false;  ///< Its shapes are still on their way.
};

struct ModelJob {
  ModelRequest request;
  std::optional<InputOptions>
      remembered;  ///< Tried in place of the request's sizes, and dropped if they no longer fit.
  std::optional<ProfilePlan> plan;
  DrawingOptions options;
  /// If it is the same file, its open modules are kept, and its timings, as stale ones if need be.
  std::optional<OpenModel> before;

  Result<OpenModel> run(const Job& job, const std::function<void(OpenModel)>& preview) const;
};

}  // namespace layerheat
