// Small string helpers, and numbers written for people. None depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layerheat {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
/// Splits at each separator, and drops empty parts.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// Joins the first `most` parts, and adds "and N more" for the rest.
std::string join_some(std::vector<std::string> parts, std::size_t most);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
/// Returns valid UTF-8 with no control characters, so that a name from a file is safe in a
/// terminal.
std::string printable(std::string_view text);
/// Counts code points, which is close enough to columns in a terminal.
std::size_t display_width(std::string_view text);

/// Shortens a path to at most `width` code points. The cut is in the middle, and spares the last
/// name unless that alone is too long.
std::string cut_in_middle(std::string_view path, std::size_t width);
/// Breaks a text at spaces into lines of at most `width` code points. A longer word is broken too.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

/// The parsers return nothing unless the whole text is a number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

std::string grouped(std::int64_t value);     ///< 4,089,184,256
std::string si_text(double value);           ///< 4.09 G
std::string bytes_text(double bytes);        ///< 97.5 MiB
std::string time_text(double microseconds);  ///< 1.25 ms
/// "1 node", "2 nodes".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace layerheat
