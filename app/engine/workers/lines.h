// Frames as lines of text. Launchers such as srun hold output back until a line ends, and may put
// a label before each line, break long ones, and mix in words of their own.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace layerheat {

/// Encodes bytes as short lines of Base64, each with a mark in front.
std::string to_lines(std::string_view bytes);

class LineReader {
 public:
  /// Takes the text in pieces of any size, and gives the bytes of the lines that are now whole.
  std::string decode(std::string_view piece);
  /// Returns the lines without the mark that have come since the last call.
  std::string take_other_lines() { return std::exchange(other_lines_, {}); }

 private:
  std::string unfinished_;
  std::string other_lines_;
};

}  // namespace layerheat
