// The dialogs that both windows open. None of them blocks.
#pragma once

#include <QCoreApplication>
#include <QMainWindow>
#include <filesystem>
#include <functional>

#include "core/base/result.h"

class QMimeData;

namespace layerheat {

class BaseDocument;

std::vector<std::filesystem::path> dropped_files(const QMimeData& data);

class Dialogs {
  Q_DECLARE_TR_FUNCTIONS(Dialogs)

 public:
  using Path = std::filesystem::path;
  /// Makes a file's content. The function runs on another thread, so it must own what it reads.
  using Content = std::function<Result<std::string>(const Path&)>;

  /// The document runs the exports.
  Dialogs(QMainWindow& window, BaseDocument& document) : window_(window), document_(document) {}

  void choose_model(const QString& title, const std::function<void(const Path&)>& chosen) const;
  /// Asks for a name, starting from the inputs', and writes the content that `take` then
  /// gives. Each filter ends in its one pattern, as in "CSV (*.csv)".
  void save_as(const QString& title, const QStringList& filters, const std::vector<Path>& inputs,
               const std::function<Content()>& take, const QString& ending = {}) const;
  /// Puts a file in a folder, on another thread, and gives its path.
  using Writer = std::function<Result<Path>(const Path& folder)>;
  void save_in(const QString& title, const std::function<Writer()>& take) const;
  [[nodiscard]] static QStringList picture_filters();

  /// Shows every action of the window's menus, with its keys.
  void list_keys() const;
  /// Opens the manual at a page, such as docs/glossary.md.
  void show_manual(const QString& page) const;
  void about() const;

 private:
  QMainWindow& window_;
  BaseDocument& document_;
};

}  // namespace layerheat
