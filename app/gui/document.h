// The open model, which of its groups are open, and the one selection.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "app/gui/base_document.h"
#include "app/gui/model_job.h"
#include "views/graph/selection.h"

namespace layerheat {

class Document : public BaseDocument {
  Q_OBJECT

 public:
  Document();

  /// If the request sets no sizes, the sizes that were last set for its file are used.
  void open(ModelRequest request);
  /// Reads the open file again with the request's inputs, ignoring the remembered ones.
  void recount(ModelRequest request);
  /// Reads the file again, so that timings and graph always belong together.
  void profile(ModelRequest request, const ProfilePlan& plan);
  /// Removes the shown profile from the disk, and counts the model again.
  void discard_profile();

  void open_to(int depth) override;
  void toggle(ItemId module);
  void set_open(const OpenSet& open, ItemId anchor = {});
  /// One member of `wanted` is enough; the others are filled in. An empty one clears the selection.
  void select(const Selection& wanted);
  /// Selects, opens the modules around the selection, and brings it into view.
  void reveal(const Selection& wanted);

  /// Returns null until the first model is open.
  [[nodiscard]] const OpenModel* model() const { return model_ ? &*model_ : nullptr; }
  [[nodiscard]] const Selection& selection() const { return selection_; }

 signals:
  /// `same_picture` is true if the new model has the same items as the previous one.
  void model_changed(bool same_picture);
  void scene_changed(layerheat::ItemId anchor);
  void selection_changed();
  /// The item is in the scene, and should come into view.
  void wants_shown(layerheat::ItemId item);

  void changed_on_disk();

 protected:
  [[nodiscard]] const Drawing* drawn() const override {
    return model_ ? &model_->drawing : nullptr;
  }
  void draw_anew() override;
  void abandon_reading() override;

 private:
  void load(ModelJob job);
  void adopt(OpenModel model);
  void lay_out(const OpenSet& open, ItemId anchor, ItemId then_show);
  void watch();

  std::optional<OpenModel> model_;
  std::optional<OpenModel> behind_preview_;  ///< The model to restore if the previewed file fails.
  OpenSet wanted_open_;  ///< Differs from the drawing's open set while a layout is under way.
  Selection selection_;
  QFileSystemWatcher watcher_;
  QTimer quiet_;  ///< Waits until a file that is being written has stopped changing.
  FileStamp announced_;
};

}  // namespace layerheat
