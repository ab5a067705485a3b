#include "app/client/files.h"

#include <QDateTime>
#include <QFile>
#include <QSaveFile>
#include <algorithm>

#include "app/client/site.h"
#include "core/base/text.h"
#include "core/files/replacing.h"
#include "core/report/tensorboard.h"

namespace layerheat {

namespace fs = std::filesystem;

Result<> write_file(const fs::path& path, std::string_view bytes,
                    std::span<const fs::path> inputs) {
  const std::string name = printable(path.string());
  std::error_code code;
  LH_CHECK(check_replaceable(
      path, is_saved_analysis(bytes) ? Output::saved_analysis : Output::other, inputs));
  const auto cannot = [&](const QFileDevice& file) {
    return error(
        Fault::cannot_run,
        "{} could not be written: {}. Check the folder, its permissions and the free space.", name,
        file.errorString().toStdString());
  };
  const auto put = [&](QFileDevice& file) {
    return file.open(QIODevice::WriteOnly) &&
           file.write(QByteArrayView(bytes).toByteArray()) == std::ssize(bytes) && file.flush();
  };
  if (fs::is_other(path, code)) {  // A pipe or a device such as /dev/stdout cannot be replaced.
    QFile stream(path);
    if (put(stream)) return {};
    return cannot(stream);
  }
  QSaveFile file(path);
  if (put(file) && file.commit()) return {};
  return cannot(file);
}

Result<fs::path> write_event_file(const fs::path& folder, const Analysis& analysis) {
  std::error_code code;
  fs::create_directories(folder, code);
  if (code)
    return error(
        Fault::cannot_run,
        "{} could not be written: {}. Check the folder, its permissions and the free space.",
        printable(folder.string()), code.message());
  // TensorBoard reads a folder's files in the order of their names, and shows the last graph.
  const qint64 now_ms = QDateTime::currentMSecsSinceEpoch();
  fs::path path =
      folder / std::format("events.out.tfevents.{}.{:03}.layerheat", now_ms / 1000, now_ms % 1000);
  LH_CHECK(write_file(path, to_event_file(analysis, static_cast<double>(now_ms) / 1000), {}));
  return path;
}

std::vector<fs::path> bundled_samples() {
  std::error_code ignored;
  std::vector<fs::path> samples(
      fs::directory_iterator(program_folder().parent_path() / "share/layerheat/samples", ignored),
      {});
  std::ranges::sort(samples);
  return samples;
}

}  // namespace layerheat
