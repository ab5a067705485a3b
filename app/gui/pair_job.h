// The background work of a comparison's pictures, for the window and for `render`.
#pragma once

#include "app/engine/drawing.h"
#include "app/engine/request.h"
#include "app/gui/model_job.h"
#include "views/compare/pairing.h"

namespace layerheat {

/// A comparison with its two drawings. It never changes once it is made, so jobs may share its
/// parts.
struct DrawnPair {
  CompareRequest request;
  std::shared_ptr<const compare::Comparison> comparison;
  std::shared_ptr<const Pairing> pairing;
  Both<Drawing> drawings;
  Both<FileStamp> stamps;  ///< The files' times and sizes when the window read them.
  Keeping keeping;
  /// If one file could not be opened, this has its side and the error. The comparison is then that
  /// of the other model with itself.
  std::optional<std::pair<std::size_t, Message>> missing;

  [[nodiscard]] Both<std::shared_ptr<const Scene>> scenes() const {
    return {drawings[0].scene, drawings[1].scene};
  }
  [[nodiscard]] Both<OpenSet> open() const { return {drawings[0].open, drawings[1].open}; }
};

/// Compares and draws for the window. It keeps a new profile on disk, and restores a kept one. With
/// `may_lack_one`, a file that cannot be opened is no error if the other can.
Result<DrawnPair> open_pair(const CompareRequest& request, const DrawingOptions& options,
                            const Job& job, const Both<Drawing>* before, bool may_lack_one);

/// Draws both sides. A side that has the same items as in `before` keeps its open modules.
Result<DrawnPair> draw_pair(CompareRequest request, compare::Comparison comparison,
                            const DrawingOptions& options, const Job& job,
                            const Both<Drawing>* before = nullptr);
Result<DrawnPair> redraw_pair(DrawnPair pair, const Both<OpenSet>& open, Direction direction,
                              const Job& job);

}  // namespace layerheat
