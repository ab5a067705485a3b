#include "app/client/lines.h"

#include <QByteArrayList>

namespace layerheat {
namespace {

constexpr QByteArrayView mark = "LHWP:";
constexpr qsizetype bytes_per_line = 720;  // Slurm breaks a line after 1,024 characters.

}  // namespace

QByteArray to_lines(QByteArrayView bytes) {
  QByteArray text = "\n";  // Something else may have left its line open.
  for (qsizetype at = 0; at < bytes.size(); at += bytes_per_line)
    text.append(mark).append(bytes.mid(at, bytes_per_line).toByteArray().toBase64()).append('\n');
  return text;
}

QByteArray LineReader::decode(QByteArrayView piece) {
  QByteArrayList lines = unfinished_.append(piece).split('\n');
  unfinished_ = lines.takeLast();
  QByteArray bytes;
  for (const QByteArray& line : lines) {
    if (const qsizetype at = line.indexOf(mark); at >= 0) {
      bytes += QByteArray::fromBase64(line.sliced(at + mark.size()));
    } else if (!line.trimmed().isEmpty()) {
      other_lines_ += line + '\n';
    }
  }
  return bytes;
}

}  // namespace layerheat
