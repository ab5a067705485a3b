#include "app/gui/dialogs.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QTextBrowser>
#include <QVBoxLayout>

#include "app/engine/files.h"
#include "app/gui/base_document.h"
#include "app/gui/manual_window.h"
#include "core/sources/decoders/open.h"
#include "views/style/theme.h"

namespace layerheat {
namespace {

std::filesystem::path to_path(const QString& name) { return QFileInfo(name).filesystemFilePath(); }

/// Its Open button takes a folder that holds a model, and enters any other folder.
class ModelDialog : public QFileDialog {
 public:
  using QFileDialog::QFileDialog;

 protected:
  void accept() override {
    const QStringList files = selectedFiles();
    const QFileInfo chosen(files.value(files.size() - 1));
    if (!chosen.isDir() || !decoders::describing_file(chosen.filesystemFilePath())) {
      QFileDialog::accept();
      return;
    }
    emit fileSelected(chosen.filePath());
    done(Accepted);
  }
};

QString suffix_in(const QString& filter) { return filter.section('.', -1).chopped(1); }

QString key_row(const QString& what, const QString& keys) {
  return QString("<tr><td style='padding-right:24px'>%1</td><td><b>%2</b></td></tr>")
      .arg(what.toHtmlEscaped(), keys.toHtmlEscaped());
}

QString heading_row(const QString& title) {
  return QString("<tr><td colspan='2' style='padding-top:10px'><h3>%1</h3></td></tr>").arg(title);
}

QString key_rows(const QMenu& menu, const QString& prefix) {
  QString rows;
  for (const QAction* action : menu.actions()) {
    if (const auto* inner = action->menu<QMenu*>())
      rows += key_rows(*inner, action->iconText() + ": ");
    if (!action->shortcut().isEmpty())
      rows += key_row(prefix + action->iconText(),
                      action->shortcut().toString(QKeySequence::NativeText));
  }
  return rows;
}

}  // namespace

std::vector<std::filesystem::path> dropped_files(const QMimeData& data) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) files.push_back(to_path(url.toLocalFile()));
  }
  return files;
}

void Dialogs::choose_model(const QString& title,
                           const std::function<void(const Path&)>& chosen) const {
  auto* dialog = new ModelDialog(&window_, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  // A desktop's own dialog takes either files or folders.
  dialog->setOption(QFileDialog::DontUseNativeDialog);
  dialog->setNameFilters(
      {tr("Models and traces") + " (" + qt(model_patterns()) + ")", tr("All files") + " (*)"});
  QObject::connect(dialog, &QFileDialog::fileSelected, &window_,
                   [chosen](const QString& name) { chosen(to_path(name)); });
  dialog->open();
}

void Dialogs::save_as(const QString& title, const QStringList& filters,
                      const std::vector<Path>& inputs, const std::function<Content()>& take,
                      const QString& ending) const {
  auto* dialog = new QFileDialog(&window_, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  dialog->setDefaultSuffix(suffix_in(filters[0]));
  QStringList stems;
  for (const Path& input : inputs)
    stems << qt(model_name(input) == input.filename() && input.has_extension() &&
                        !QFileInfo(input).isDir()
                    ? input.stem().string()
                    : model_name(input));
  dialog->selectFile(stems.join("_vs_") + ending + '.' + dialog->defaultSuffix());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
    dialog->setDefaultSuffix(suffix_in(filter));
  });
  QObject::connect(
      dialog, &QFileDialog::fileSelected, &window_, [this, inputs, take](const QString& name) {
        document_.write([inputs, content = take(), path = to_path(name)]() -> Result<Path> {
          LH_TRY(bytes, content(path));
          LH_CHECK(write_file(path, bytes, inputs));
          return path;
        });
      });
  dialog->open();
}

void Dialogs::save_in(const QString& title, const std::function<Writer()>& take) const {
  auto* dialog = new QFileDialog(&window_, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  QObject::connect(dialog, &QFileDialog::fileSelected, &window_, [this, take](const QString& name) {
    document_.write([write = take(), folder = to_path(name)] { return write(folder); });
  });
  dialog->open();
}

QStringList Dialogs::picture_filters() {
  return {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)", "Graphviz (*.dot)"};
}

void Dialogs::list_keys() const {
  QString rows;
  for (const QAction* action : window_.menuBar()->actions())
    rows += heading_row(action->iconText()) + key_rows(*action->menu<QMenu*>(), {});
  rows += heading_row(tr("In the graph")) +
          key_row(tr("Move"), tr("Arrows, Page Up, Page Down, Home, End; drag, or the wheel")) +
          key_row(tr("Zoom"), tr("Ctrl and the wheel")) +
          key_row(tr("Open or close a module"), tr("Enter; double-click")) +
          key_row(tr("What can be done with a node"), tr("Right click; the Menu key")) +
          key_row(tr("Clear the selection, or cancel a job"), tr("Esc"));
  rows += heading_row(tr("In a list")) +
          key_row(tr("Copy the rows"),
                  QKeySequence(QKeySequence::Copy).toString(QKeySequence::NativeText));

  auto* dialog = new QDialog(&window_);
  dialog->setObjectName("keys");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(tr("Keys"));
  auto* text = new QTextBrowser;
  text->setAccessibleName(tr("Keys"));
  text->setHtml("<table cellpadding='2'>" + rows + "</table>");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  auto* layout = new QVBoxLayout(dialog);
  layout->addWidget(text);
  layout->addWidget(buttons);
  dialog->resize(620, window_.height() * 9 / 10);
  dialog->show();
}

void Dialogs::show_manual(const QString& page) const {
  auto* manual = window_.findChild<ManualWindow*>();
  if (manual == nullptr) manual = new ManualWindow(&window_);
  manual->show_page(page);
  manual->show();
  manual->raise();
  manual->activateWindow();
}

void Dialogs::about() const {
  auto* box =
      new QMessageBox(QMessageBox::NoIcon, tr("About LayerHeat"),
                      tr("LayerHeat %1\n\nCounts, draws and times the layers of ONNX, TorchScript "
                         "and .pt2 models.\n\nThe German and Chinese texts are model-translated.")
                          .arg(QApplication::applicationVersion()),
                      QMessageBox::Close, &window_);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setIconPixmap(window_.windowIcon().pixmap(64));
  box->open();
}

}  // namespace layerheat
