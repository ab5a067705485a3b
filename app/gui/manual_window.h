// The manual's pages, which are built into the program, with their list and a search.
#pragma once

#include <QDialog>
#include <QUrl>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace layerheat {

class ManualWindow : public QDialog {
  Q_OBJECT

 public:
  explicit ManualWindow(QWidget* parent);

  /// `page` is a path from the project's root, and may end in a heading's anchor.
  void show_page(const QString& page);

 private:
  void follow(const QUrl& link);
  void dress_page();
  void search();

  QLineEdit* search_;
  QListWidget* pages_;
  QTextBrowser* text_;
  QUrl shown_;
};

}  // namespace layerheat
