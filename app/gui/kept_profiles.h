// Keeps every measured profile on disk, so that it is there when its file is opened again with the
// same inputs. These functions may be called from any thread.
#pragma once

#include <QDateTime>

#include "app/engine/request.h"

namespace layerheat {

/// The folder in the user's state directory. It holds the most recently used profiles.
std::filesystem::path kept_profiles_folder();

/// Returns a name that stands for the file as it is now, and for the inputs of `analysis`.
/// `files` are the model's side files, as `external_data_of` gives them.
std::string profile_key(const ModelRequest& request, const Analysis& analysis,
                        std::vector<std::filesystem::path> files);

/// Returns an invalid time if nothing is kept under this key.
QDateTime measured_at(const std::string& key);
void discard_profile(const std::string& key);

/// Gives an analysis that has no timings the kept ones. Returns when they were measured, or
/// nothing.
std::optional<QDateTime> restore_profile(const std::string& key, Analysis& analysis);
std::optional<QDateTime> restore_profile(const std::string& key, compare::Comparison& comparison);

/// What the window says about a profile beside its figures.
struct Keeping {
  std::string key;                    ///< Empty unless the shown profile is kept.
  std::optional<QDateTime> restored;  ///< When a profile from the disk was measured.
  Message problem;                    ///< Why a new profile could not be kept.

  /// Writes a profile. `measured` is its time, unless it is new.
  static Keeping of(const std::string& key, std::string_view saved, const QDateTime& measured = {});
  /// Returns an empty text if there is nothing to say.
  [[nodiscard]] QString note() const;
};

}  // namespace layerheat
