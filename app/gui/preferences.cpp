#include "app/gui/preferences.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>
#include <algorithm>

#include "app/engine/files.h"
#include "core/base/text.h"
#include "core/model/inputs/shape_text.h"
#include "views/style/theme.h"

namespace layerheat {
namespace {

constexpr QLatin1StringView recent_key("recent/files");
constexpr qsizetype most_files = 10;
constexpr std::array phase_lines{
    std::pair{"prompt", &PhaseOptions::prompt}, std::pair{"context", &PhaseOptions::context},
    std::pair{"batch", &PhaseOptions::batch}, std::pair{"generate", &PhaseOptions::generate}};

QString inputs_key(const std::filesystem::path& path) {
  return "inputs/" + QCryptographicHash::hash(QFileInfo(path).canonicalFilePath().toUtf8(),
                                              QCryptographicHash::Sha256)
                         .toHex()
                         .left(16);
}

/// Each line has a word for the kind of setting, and then the value as the command line takes it.
QStringList as_lines(const InputOptions& inputs) {
  QStringList lines;
  for (const InputSpec& spec : inputs.tensors) {
    const std::string type = spec.type.dtype == DType::unknown || spec.bytes
                                 ? ""
                                 : std::format(":{}", name_of(spec.type.dtype));
    lines << qt(std::format("input {}{}{}{}", spec.name, spec.name.empty() ? "" : "=",
                            spec.type.text(), type));
  }
  for (const auto& [name, size] : inputs.dims) lines << qt(std::format("dim {}={}", name, size));
  for (const auto& [name, value] : inputs.values)
    lines << qt(std::format("value {}={}", name, value));
  for (const auto& [word, member] : phase_lines) {
    if (const auto size = inputs.phase.*member) lines << QString("%1 %2").arg(word).arg(*size);
  }
  return lines;
}

}  // namespace

std::vector<std::filesystem::path> recent_files() {
  std::vector<std::filesystem::path> files;
  for (const QString& name : QSettings().value(recent_key).toStringList()) {
    if (const QFileInfo file(name); file.exists()) files.push_back(file.filesystemFilePath());
  }
  return files;
}

void remember(const ModelRequest& request) {
  QSettings settings;
  if (const QStringList lines = as_lines(request.inputs); lines.isEmpty()) {
    settings.remove(inputs_key(request.path));
  } else {
    settings.setValue(inputs_key(request.path), lines);
  }
  if (std::ranges::contains(bundled_samples(), request.path)) return;
  const QString name = QFileInfo(request.path).absoluteFilePath();
  QStringList names = settings.value(recent_key).toStringList();
  names.removeAll(name);
  names.prepend(name);
  settings.setValue(recent_key, names.mid(0, most_files));
}

InputOptions remembered_inputs(const std::filesystem::path& path) {
  InputOptions inputs;
  for (const QString& line : QSettings().value(inputs_key(path)).toStringList()) {
    const std::string text = line.section(' ', 1).toStdString();
    if (const auto spec = parse_input(text); spec && line.startsWith("input "))
      inputs.tensors.push_back(*spec);
    if (const auto dim = parse_dim(text); dim && line.startsWith("dim ")) inputs.dims.insert(*dim);
    if (const auto value = parse_assignment(text, ""); value && line.startsWith("value "))
      inputs.values.insert(*value);
    for (const auto& [word, member] : phase_lines) {
      const auto size = parse_integer(text);
      if (line.section(' ', 0, 0) == word && size >= 0 && size <= longest_context)
        inputs.phase.*member = size;
    }
  }
  return inputs;
}

}  // namespace layerheat
