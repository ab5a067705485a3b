// The window. It only wires the document to the views.
#pragma once

#include "app/engine/inspection.h"
#include "app/gui/base_window.h"
#include "app/gui/dock_set.h"
#include "app/gui/navigator.h"

class QStackedWidget;

namespace layerheat {

struct Finding;
class CardStrip;
class InputsEditor;
class PhaseBar;
class ToolBar;

class MainWindow : public BaseWindow {
  Q_OBJECT

 public:
  /// `model` is read while the rest of the window is made.
  explicit MainWindow(const ViewOptions& start = {}, std::optional<ModelRequest> model = {});

  void open(ModelRequest request);
  [[nodiscard]] const Document& document() const { return document_; }

 protected:
  [[nodiscard]] std::vector<GraphView*> graphs() const override;
  [[nodiscard]] std::vector<std::filesystem::path> files() const override;
  [[nodiscard]] PictureSource picture_source() override;
  void show_colours() override;
  void open_dropped(const std::vector<std::filesystem::path>& dropped, QPointF where) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  // These functions are in actions.cpp.
  void add_actions(const ViewOptions& start);
  void add_file_menu();
  void add_model_menu();
  void add_go_menu();
  void add_view_menu(const ViewOptions& start);
  /// Enables the actions that apply to the open model, and disables the others.
  void enable_actions();
  void show_graph_menu(QPoint position);

  // These functions are in exports.cpp.
  void add_exports(QMenu* file);
  void export_rows();
  void export_own_chart(Picture picture);
  void save_weight(const std::shared_ptr<const WeightReader>& reader, Values which);

  void connect_inspection();
  void connect_views();
  [[nodiscard]] InputsEditor& inputs_editor() const;
  /// Shows the graph, the toolbar and the docks, or else the start page. They take no input until
  /// there is a model.
  void show_workspace(bool wanted);
  void show_model(bool same_picture);
  void show_notes();
  /// Returns the open model's breakdown. It is made once for each metric.
  std::shared_ptr<const Breakdown> breakdown_by(Metric metric);
  void browse_trace();
  void choose_step();
  void choose_rank();
  /// Asks for a step or a rank, and reads the trace again. `usual` is the text shown for -1.
  void choose_in_trace(const QString& title, const QString& label, const QString& usual,
                       std::optional<std::int64_t> now,
                       std::optional<std::int64_t> TraceRequest::* number);
  void show_heatmap(ItemId anchor = {});
  /// Shows the finding's gap on the timeline, or else marks its layers until the next selection.
  void show_finding(const Finding& finding);
  void show_selection();
  void show_matches();
  /// Returns the open model's request with the typed inputs. If they are wrong, shows the error.
  std::optional<ModelRequest> typed_request();
  void browse();
  /// Asks for the second model, and for the first too if none is open.
  void browse_pair();
  void reload();
  /// Recounts with the phase bar's settings, once the previous count has been shown.
  void follow_phase_bar();
  void follow_gpu();
  void show_device();
  void profile();
  void tune();

  Document& document_ = static_cast<Document&>(base_document());
  Navigator navigator_{document_};
  CardStrip* cards_;
  QStackedWidget* pages_;
  GraphView* graph_;
  ToolBar* tools_ = nullptr;
  PhaseBar* phases_ = nullptr;
  bool marks_finding_ = false;
  bool phase_waits_ = false;  ///< True if the phase bar has changed since the last count began.
  std::map<Metric, std::shared_ptr<const Breakdown>> breakdowns_;
  Metric leading_ = Metric::flops;  ///< The open model's leading metric, leaving its times aside.
  DockSet docks_{*this};
  std::shared_ptr<Inspection> inspection_;
  std::optional<ModelRequest>
      pending_trace_;  ///< A dropped trace, to open alone if it does not fit.
};

}  // namespace layerheat
