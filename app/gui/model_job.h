// The background job that reads a model for the window, profiles it if asked, and draws it.
#pragma once

#include "app/engine/drawing.h"
#include "app/engine/files.h"
#include "app/engine/request.h"
#include "app/gui/kept_profiles.h"

namespace layerheat {

/// A profile from before the model was read again with other inputs or from a newer file.
struct EarlierProfile {
  std::shared_ptr<const Timings> timings;
  std::string sizes;
  FileStamp stamp;
};

/// A finished model, which is never changed. Jobs may share it.
struct OpenModel {
  ModelRequest request;
  FileStamp stamp;
  std::shared_ptr<const Analysis> analysis;
  std::optional<EarlierProfile> earlier;  ///< Set if the analysis has no measured times of its own.
  std::shared_ptr<const View> view;       ///< The analysis with the timings that the window shows.
  Drawing drawing;
  Keeping keeping;
  bool provisional = false;  ///< True for a preview whose shapes are still being inferred.

  /// Returns the earlier profile if it still holds for these inputs and this file, or else null.
  [[nodiscard]] const Timings* valid_earlier() const {
    return earlier && earlier->stamp == stamp && earlier->sizes == analysis->sizes_text()
               ? earlier->timings.get()
               : nullptr;
  }
};

struct ModelJob {
  ModelRequest request;
  std::optional<InputOptions>
      remembered;  ///< Input sizes to try before the request's. Dropped if they do not fit.
  std::optional<ProfilePlan> plan;
  DrawingOptions options;
  /// The open model. If the job reads the same file, the open modules and the profile are kept.
  std::optional<OpenModel> before;
  bool drops_profile = false;  ///< True to leave out the profile of `before`.

  Result<OpenModel> run(const Job& job, const std::function<void(OpenModel)>& preview) const;
};

}  // namespace layerheat
