// Hands the objects in a JSON file's outer lists to a parser, one at a time. So memory does not
// grow with the file, a file that was cut off gives what it has, and one bad object spoils no
// other: torch.profiler writes quotes, backslashes and stray bytes into names as they are.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/timing/events/events.h"

namespace layerheat::traces {

/// Text that is read once, from start to end.
class TextSource {
 public:
  virtual ~TextSource() = default;
  /// Appends up to `most` bytes to `text`. Returns false at the end.
  virtual bool append_to(std::string& text, std::size_t most) = 0;
};

/// The number of bytes past the end of an item that are safe to read.
constexpr std::size_t item_padding = 64;

struct JsonItem {
  std::string key;  ///< The list's key. It is empty if the file is itself a list.
  std::string_view text;
};

/// Gets the items of a stretch of the file, on any of several threads at once. It returns the step
/// that keeps what it found. Those steps run one at a time, in the file's order, and the items stay
/// valid until then.
using ParseItems = std::function<std::function<void()>(std::span<const JsonItem> items)>;

/// Returns false if the file ends before its JSON does. `source` is read from several threads.
bool parse_items(TextSource& source, const ParseItems& parse);

using TakeItem = std::function<void(std::string_view key, std::string_view item)>;

/// Does the same for a reader that takes one item after another.
bool read_items(TextSource& source, const TakeItem& take);

/// `value` is the member's JSON as it is written. `is_argument` says that it lies in "args".
using TakeMember =
    std::function<void(std::string_view key, std::string_view value, bool is_argument)>;

/// Hands over the members of an item and of its "args", also in a worker that cannot link simdjson.
/// Returns false if the event is damaged.
bool read_members(std::string_view event, const TakeMember& take);

/// Returns the period of an event from the text of its "ts" and "dur", or nothing if either is
/// damaged.
std::optional<Period> period_of(std::string_view start_us, std::string_view duration_us);
/// Converts the text of a number of microseconds exactly. A double has too few digits for the
/// nanoseconds since 1970.
std::optional<std::int64_t> nanoseconds_of(std::string_view microseconds);

}  // namespace layerheat::traces
