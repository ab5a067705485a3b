#include "core/insight/metrics/cell.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"

namespace layerheat {

std::optional<double> Cell::number() const {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  return std::nullopt;
}

namespace {

std::string number_text(const Cell& cell, double number, Unit unit) {
  std::string prefix = cell.lower_bound ? "≥ " : "";
  if (cell.upper_bound) prefix = "≤ ";
  if (unit == Unit::count) return prefix + si_text(number);
  if (unit == Unit::params) return prefix + replace_all(si_text(number), "G", "B");
  if (unit == Unit::bytes) return prefix + bytes_text(number);
  if (unit == Unit::time) return prefix + time_text(number);
  if (unit == Unit::flops_rate || unit == Unit::bytes_rate)
    return std::format("{}{}{}/s", si_text(number), si_text(number).contains(' ') ? "" : " ",
                       unit == Unit::flops_rate ? "FLOP" : "B");
  if (unit == Unit::decibels) return std::isinf(number) ? "∞" : std::format("{:.1f} dB", number);
  if (unit == Unit::cosine) return std::format("{:.5f}", number);
  if (unit == Unit::share) return std::format("{:.1f}%", number * 100);
  const auto* integer = std::get_if<std::int64_t>(&cell.value);
  return prefix + (integer != nullptr ? grouped(*integer) : std::format("{:.4g}", number));
}

}  // namespace

Message term_words(std::string_view name) {
  return with_arguments(replace_all(std::string(name), "_", " "), {});
}

Message shape_words(const Cell::Shapes& shapes) {
  std::vector<Message> parts;
  for (const auto& shape : shapes) parts.push_back(verbatim(TensorType{{}, shape}.text("×")));
  return listed(std::move(parts), 2);
}

std::string readable(const Cell& cell, Unit unit) {
  if (const auto number = cell.number()) return number_text(cell, *number, unit);
  std::vector<std::string> parts;
  if (const auto* shapes = std::get_if<Cell::Shapes>(&cell.value))
    return shape_words(*shapes).text();
  if (const auto* sizes = std::get_if<std::vector<double>>(&cell.value)) {
    for (const double size : *sizes) parts.push_back(std::format("{:g}", size));
    return join(parts, "×");
  }
  if (const auto* ids = std::get_if<Cell::Ids>(&cell.value)) {
    for (const std::int32_t id : *ids) parts.push_back(std::to_string(id));
    return join(parts, " ");
  }
  if (const auto* texts = std::get_if<std::vector<std::string>>(&cell.value))
    return printable(join(*texts, "; "));
  if (const auto* text = std::get_if<std::string>(&cell.value)) return printable(*text);
  if (cell.words) return cell.words->text();
  if (const auto* flag = std::get_if<bool>(&cell.value)) return *flag ? "yes" : "";
  const auto* blank = std::get_if<Cell::Blank>(&cell.value);
  return std::string(blank != nullptr ? blank->reason : "?");
}

std::string signed_text(const Cell& cell, Unit unit) {
  const double number = cell.number().value_or(0);
  if (number == 0) return readable(cell, unit);
  const auto* integer = std::get_if<std::int64_t>(&cell.value);
  return (number > 0 ? "+" : "−") +
         readable(integer != nullptr ? Cell(std::abs(*integer)) : Cell(std::abs(number)), unit);
}

}  // namespace layerheat
