// Frames as lines of text. Launchers such as srun hold output back until a line ends, and may put
// a label before each line, break long ones, and mix in words of their own.
#pragma once

#include <QByteArray>
#include <utility>

namespace layerheat {

/// Short lines of a mark and Base64.
QByteArray to_lines(QByteArrayView bytes);

class LineReader {
 public:
  /// Takes the text in pieces of any size, and gives the bytes of the lines that are now whole.
  QByteArray decode(QByteArrayView piece);
  /// The lines without the mark, since the last call.
  QByteArray take_other_lines() { return std::exchange(other_lines_, {}); }

 private:
  QByteArray unfinished_;
  QByteArray other_lines_;
};

}  // namespace layerheat
