// What the window shows before a model is open.
#pragma once

#include <QWidget>
#include <filesystem>
#include <vector>

class QVBoxLayout;

namespace layerheat {

class StartPage : public QWidget {
  Q_OBJECT

 public:
  StartPage(const std::vector<std::filesystem::path>& samples,
            const std::vector<std::filesystem::path>& recent, QWidget* parent = nullptr);

 signals:
  void browse();
  void browse_pair();
  void pair_chosen(const std::filesystem::path& a, const std::filesystem::path& b);
  void chosen(const std::filesystem::path& model);

 private:
  void add_files(QVBoxLayout* layout, const QString& heading,
                 const std::vector<std::filesystem::path>& files,
                 const std::function<QString(const std::filesystem::path&)>& describe);
};

}  // namespace layerheat
