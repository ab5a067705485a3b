// What the window of one model writes to files.
#include <QRegularExpression>

#include "app/engine/files.h"
#include "app/engine/pages.h"
#include "app/gui/main_window.h"
#include "app/gui/tool_bar.h"
#include "core/output/perfetto/trace_events.h"
#include "core/output/table/tables.h"
#include "core/sources/saved/saved.h"
#include "views/charts/chart.h"
#include "views/docks/module_tree.h"
#include "views/graph/graph_view.h"

namespace layerheat {

void MainWindow::add_exports(QMenu* file) {
  using Writer = std::function<Result<std::string>(const OpenModel&)>;
  const auto add_export = [&](const MenuEntry& entry, const QStringList& filters,
                              const Writer& write) {
    add_model_action(file, entry, [=, this] {
      dialogs().save_as(action(entry.name).iconText(), filters, files(), [this, write] {
        return [write, model = *document_.model()](const auto&) { return write(model); };
      });
    });
  };
  add_export({"save", tr("&Save Analysis…"), QKeySequence::Save, Glyph::save},
             {tr("Saved analysis") + " (*.layerheat)"}, [](const OpenModel& model) {
               return to_saved(*model.analysis, model.valid_earlier());
             });
  add_model_action(file, {"export_csv", tr("&Export CSV…"), Qt::CTRL | Qt::Key_E, Glyph::table},
                   [this] { export_rows(); });
  add_export({"export_report", tr("Export Re&port…"), Qt::CTRL | Qt::ALT | Qt::Key_H},
             {"HTML (*.html)"},
             [](const OpenModel& model) { return html_report(model.view->for_export(), {}); });
  add_picture_export(file);
  QMenu* charts = file->addMenu(tr("Export C&hart"));
  for (int number = 0; const Picture picture :
                       {Picture::overview, Picture::flame, Picture::memory, Picture::roofline,
                        Picture::batch, Picture::time, Picture::timeline, Picture::context})
    add_model_action(
        charts,
        {std::format("export_{}", name_of(picture)).c_str(), Chart::title_of(picture) + "…",
         Qt::CTRL | Qt::ALT | Qt::Key(Qt::Key_1 + number++)},
        [this, picture] { export_own_chart(picture); });
  add_export({"export_trace", tr("Export &Trace…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T},
             {tr("Trace for Perfetto") + " (*.json)"},
             [](const OpenModel& model) { return to_trace_events(model.view->for_export()); });
  add_model_action(
      file, {"export_tensorboard", tr("Export to Tensor&Board…"), Qt::CTRL | Qt::SHIFT | Qt::Key_B},
      [this] {
        dialogs().save_in(tr("Choose TensorBoard's Log Folder"), [this] {
          return [view = document_.model()->view](const auto& folder) {
            return write_event_file(folder, view->for_export());
          };
        });
      });
}

PictureSource MainWindow::picture_source() {
  const OpenModel& model = *document_.model();
  return {model.view, model.drawing, breakdown_by(tools_->chosen_metric()),
          action("log_scale").isChecked()};
}

void MainWindow::export_rows() {
  const std::shared_ptr<const View> view = document_.model()->view;
  std::vector<RowSource> sources;
  const auto add = [&](By by, const QString& title) {
    sources.push_back({by == By::node ? QString() : qt(name_of(by)), title,
                       [view, by] { return table_by(by, view->for_export()); }});
  };
  add(By::node, tr("Nodes"));
  add(By::module, tr("Modules"));
  const Metric metric = is_timed(tools_->chosen_metric()) && !view->timed_now()
                            ? leading_metric(*view)
                            : tools_->chosen_metric();
  sources.push_back({"hot_spots", tr("Hot spots"),
                     [view, breakdown = breakdown_by(metric)] { return part_table(*breakdown); }});
  add(By::block, tr("Blocks, with repeated ones summed"));
  add(By::type, tr("Types of layer"));
  add(By::op, tr("Operators"));
  add(By::tensor, tr("Tensors and weights"));
  add(By::model, tr("Totals"));
  if (view->timed_now()) add(By::time, tr("Time split"));
  if (view->timed_now() && view->timings->recording.sweep.size() > 1)
    add(By::batch, tr("Input sizes"));
  export_csv(std::move(sources), findChild<ModuleTree*>()->is_in_sight() ? 1 : 0);
}

void MainWindow::export_own_chart(Picture picture) {
  const std::unique_ptr<Chart> trial = Chart::make(picture);
  trial->set_heatmap(graph_->shared_heatmap());
  if (trial->needs() != Chart::Needs::nothing) {
    show_error(trial->problem());
    return;
  }
  export_chart(picture, [=, this] {
    return std::bind_front(make_chart_figure, picture, graph_->shared_heatmap());
  });
}

void MainWindow::save_weight(const std::shared_ptr<const WeightReader>& reader, Values which) {
  static const QRegularExpression unfit_for_files(R"([^\w.-]+)");
  dialogs().save_as(
      tr("Save the Weight"), {"NumPy (*.npy)"}, files(),
      [=] { return [=](const auto&) { return reader->to_npy(which); }; },
      '_' + qt(reader->weight().name).replace(unfit_for_files, "_").right(100));
}

}  // namespace layerheat
