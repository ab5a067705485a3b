#include "app/gui/kept_profiles.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLocale>
#include <QStandardPaths>
#include <algorithm>

#include "app/engine/files.h"
#include "core/base/mapped_file.h"
#include "core/model/inputs/input_line.h"
#include "core/output/saved_comparison/saved_comparison.h"
#include "core/sources/saved/saved.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

std::filesystem::path kept_file(const std::string& key) {
  return kept_profiles_folder() / (key + ".layerheat");
}

/// Returns the kept file as `read` makes it, and notes that it was used.
template <class T>
std::optional<T> read_kept(const std::string& key, Result<T> (*read)(std::string_view)) {
  auto found = MappedFile::open(kept_file(key)).and_then([&](const MappedFile& file) {
    return read(file.bytes());
  });
  if (!found) return std::nullopt;
  if (QFile file(kept_file(key)); file.open(QIODevice::ReadOnly))
    file.setFileTime(QDateTime::currentDateTime(), QFile::FileAccessTime);
  return std::move(*found);
}

/// Returns `fresh` with the timings of `kept`, or nothing if they are for other nodes.
std::optional<Analysis> with_timings_of(const Analysis& kept, Analysis fresh) {
  if (kept.timings.empty()) return std::nullopt;
  if (fresh.graph.needs_a_run) {  // The profile's run has shown the shapes.
    auto metadata = std::move(fresh.graph.metadata);
    fresh.graph = kept.graph;
    fresh.graph.metadata = std::move(metadata);
    fresh.counts = kept.counts;
  }
  const auto same = [](const Node& a, const Node& b) { return a.name == b.name && a.op == b.op; };
  if (!std::ranges::equal(kept.graph.nodes, fresh.graph.nodes, same)) return std::nullopt;
  fresh.timings = {summarize(fresh.graph, fresh.counts, kept.timings[0].recording)};
  return fresh;
}

}  // namespace

std::filesystem::path kept_profiles_folder() {
  return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericStateLocation))
             .filesystemPath() /
         "layerheat/profiles";
}

std::string profile_key(const ModelRequest& request, const Analysis& analysis,
                        std::vector<std::filesystem::path> files) {
  QCryptographicHash hash(QCryptographicHash::Sha256);
  files.push_back(request.path);
  files.append_range(request.inputs.ops_libraries);
  for (const std::filesystem::path& path : files) {
    const QFileInfo file(path);
    hash.addData(std::format("{}\n{} {}\n", file.filesystemCanonicalFilePath().string(),
                             file.size(), file.lastModified().toMSecsSinceEpoch()));
  }
  hash.addData(request.inputs.method + '\n');
  for (const ModelInput& input : analysis.graph.inputs)
    hash.addData(input.name + '=' + input_text(input) + '\n');
  for (const InputSpec& spec : request.inputs.tensors) {
    if (spec.bytes) hash.addData(*spec.bytes);
  }
  return hash.result().toHex().left(24).toStdString();
}

Keeping Keeping::of(const std::string& key, std::string_view saved, const QDateTime& measured) {
  constexpr qsizetype most_kept = 200;
  const QDir folder(kept_profiles_folder());
  std::ignore = folder.mkpath(".", QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
  if (const Result<> written = write_file(kept_file(key), saved, {}); !written)
    return {.problem = written.error().message};
  if (QFile file(kept_file(key)); measured.isValid() && file.open(QIODevice::ReadOnly))
    file.setFileTime(measured, QFile::FileModificationTime);
  QFileInfoList files = folder.entryInfoList({"*.layerheat"}, QDir::Files);
  std::ranges::sort(files, std::greater{}, [](const QFileInfo& each) {
    return std::max(each.lastRead(), each.lastModified());
  });
  for (const QFileInfo& old : files.mid(most_kept)) QFile::remove(old.filePath());
  return {key};
}

QString Keeping::note() const {
  if (restored)
    return QCoreApplication::translate("Keeping", "These times were measured earlier, on %1.")
        .arg(QLocale().toString(*restored, QLocale::ShortFormat));
  if (problem.empty()) return {};
  return QCoreApplication::translate(
             "Keeping", "This profile will be gone when the file is closed, unless you save it. %1")
      .arg(for_window(problem));
}

QDateTime measured_at(const std::string& key) { return QFileInfo(kept_file(key)).lastModified(); }

void discard_profile(const std::string& key) { QFile::remove(kept_file(key)); }

std::optional<QDateTime> restore_profile(const std::string& key, Analysis& analysis) {
  const std::optional<Analysis> kept = read_kept(key, from_saved);
  std::optional<Analysis> timed = kept ? with_timings_of(*kept, analysis) : std::nullopt;
  if (!timed) return std::nullopt;
  analysis = std::move(*timed);
  return measured_at(key);
}

std::optional<QDateTime> restore_profile(const std::string& key, compare::Comparison& comparison) {
  const std::optional<compare::Comparison> kept = read_kept(key, comparison_from_saved);
  if (!kept) return std::nullopt;
  auto a = with_timings_of(*kept->sides[0], *comparison.sides[0]);
  auto b = with_timings_of(*kept->sides[1], *comparison.sides[1]);
  if (!a || !b) return std::nullopt;
  std::vector<compare::Row> rows = compare::compare_rows(*a, *b);
  const bool same_rows =
      std::ranges::equal(rows, kept->rows, {}, &compare::Row::nodes, &compare::Row::nodes);
  comparison = compare::make_comparison(std::move(*a), std::move(*b), std::move(rows), kept->paired,
                                        kept->casts);
  if (same_rows) comparison.outputs = kept->outputs;
  return measured_at(key);
}

}  // namespace layerheat
