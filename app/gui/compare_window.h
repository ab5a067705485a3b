// The window that compares two models. It only wires the document to the views.
#pragma once

#include "app/gui/base_window.h"
#include "app/gui/pair_document.h"

class QComboBox;
class QLabel;

namespace layerheat {

class DeviceBox;
class DifferenceTable;
class FilterField;
class Inspector;
class PairView;
class Waterfall;

class CompareWindow : public BaseWindow {
  Q_OBJECT

 public:
  explicit CompareWindow(const ViewOptions& start = {});

  void open(CompareRequest request) { document_.open(std::move(request)); }
  [[nodiscard]] const PairDocument& document() const { return document_; }

 protected:
  [[nodiscard]] std::vector<GraphView*> graphs() const override;
  [[nodiscard]] std::vector<std::filesystem::path> files() const override;
  [[nodiscard]] PictureSource picture_source() override { return {*pair(), view_options_}; }
  void show_colours() override;
  void open_dropped(const std::vector<std::filesystem::path>& dropped, QPointF where) override;

 private:
  // In compare_actions.cpp.
  void add_actions();
  void add_tool_bar();
  /// Opens `models` with `model` on one side. A saved comparison replaces both sides.
  void replace(std::size_t side, ModelRequest model, Both<ModelRequest> models);
  /// Asks for the file that replaces one side of `models`.
  void choose(std::size_t side, const Both<ModelRequest>& models);
  void save();
  void run(bool profile);
  void recount();
  void follow_gpu();
  void choose_colours();
  void show_graph_menu(std::size_t side, QPoint position);
  void export_rows();
  void export_report();

  [[nodiscard]] const DrawnPair* pair() const { return document_.pair(); }
  void show_pair(bool same_picture, bool new_outputs);
  void show_notes();
  void enable_actions();
  void show_scenes(std::size_t anchor_side = 0, ItemId anchor = {});
  void add_docks();
  void search();
  void go_to_match(int step);
  void select(const Both<ItemId>& items, bool reveal);
  void pick_item(std::size_t side, ItemId item);
  void pick_rows(const std::vector<std::size_t>& rows, bool module);

  PairDocument& document_ = static_cast<PairDocument&>(base_document());
  ViewOptions view_options_;
  bool metric_chosen_;  ///< False while the metric follows what differs most.
  PairView* view_;
  DifferenceTable* table_;
  Waterfall* waterfall_;
  Both<Inspector*> inspectors_{};
  FilterField* search_ = nullptr;
  QLabel* matches_ = nullptr;
  std::vector<std::size_t> found_rows_;
  std::ptrdiff_t match_ = -1;
  DeviceBox* device_ = nullptr;
  QComboBox* metric_ = nullptr;
  QComboBox* scale_ = nullptr;
};

/// Shows a comparison in a new window, which deletes itself when it is closed.
CompareWindow* show_comparison(CompareRequest request);

}  // namespace layerheat
