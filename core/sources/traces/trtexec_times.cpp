#include "core/sources/traces/trtexec_times.h"

#include <fstream>
#include <regex>

#include "core/base/result.h"
#include "core/sources/trace_json/json_items.h"
#include "core/sources/trace_json/json_values.h"

namespace layerheat::traces {
namespace {

std::optional<double> from_ms(std::optional<double> milliseconds) {
  constexpr double longest = 1e9;
  if (!(milliseconds >= 0.0) || *milliseconds > longest) return std::nullopt;
  return *milliseconds * 1000;
}

std::optional<double> from_ms(const Json& value) {
  return value.is_number() ? from_ms(std::optional(value.get<double>())) : std::nullopt;
}

/// `sizes` is as in 1x3x224x224.
void add_input(std::string_view name, std::string_view sizes, TrtexecTimes& times) {
  Shape shape;
  for (const std::string& size : split(sizes, 'x'))
    shape.push_back(parse_integer(size).value_or(-1));
  std::erase_if(times.inputs, [&](const ModelInput& input) { return input.name == name; });
  if (TensorType type{.shape = shape};
      !shape.empty() && type.complete() && type.rank() <= most_rank)
    times.inputs.push_back({printable(name), std::move(type)});
}

void add_assigned_input(std::string_view text, TrtexecTimes& times) {
  if (const auto mark = text.rfind('='); mark != std::string_view::npos)
    add_input(text.substr(0, mark), text.substr(mark + 1), times);
}

void add_metadata(std::filesystem::path path, TrtexecTimes& times) {
  if (path.extension() == ".gz") path.replace_extension();
  std::ifstream file(path.replace_extension(".metadata.json"));
  const Json metadata = Json::parse(file, nullptr, false);
  constexpr std::size_t median = 3;  // After the least, the most and the mean.
  times.engine_us =
      from_ms(element(member(member(metadata, "performance_summary"), "GPU Compute Time"), median));
  times.device_name =
      printable(text_of(member(member(metadata, "device_information"), "Selected Device")));
  add_assigned_input(
      text_of(member(member(metadata, "inference_options"), "Input inference shape")), times);
}

/// What lies between `before` and `after`, or the line's end; empty without `before`.
std::string_view part_of(std::string_view line, std::string_view before,
                         std::string_view after = "\n") {
  const auto start = line.find(before);
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start + before.size());
  return trim(line.substr(0, line.find(after)));
}

[[noreturn]] void refuse_layer(std::size_t number) {
  fail(Fault::bad_file, say("Layer {} of the profile has no name, or no valid time.", number),
       say("Export it again with trtexec --exportProfile."));
}

class LogReader {
 public:
  void add_line(std::string_view line) {
    static const std::regex colour("\x1B\\[[0-9;]{0,16}[mK]");
    std::string plain;
    if (line.contains('\x1B')) line = plain = std::regex_replace(std::string(line), colour, "");
    if (line.contains("&&&& RUNNING")) begin_run();
    const auto level = line.find("[I]");
    const bool is_other_level =
        level == std::string_view::npos && (line.contains("] [W]") || line.contains("] [V]"));
    if (is_other_level) return;
    line = trim(level == std::string_view::npos ? line : line.substr(level + 3));
    if (line.contains("Layer") && (line.contains("Avg.(ms)") || line.contains("Avg. Time (ms)"))) {
      times_.layers.clear();
      times_.cut = true;
      ++tables_;
      name_first_ = line.starts_with("Layer");
      has_median_ = line.contains("Median");
    } else if (times_.cut) {
      add_row(line);
    } else {
      add_fact(line);
    }
  }

  /// Returns the times of the last run that has a table.
  TrtexecTimes times() && {
    begin_run();
    last_.tables = tables_;
    return std::move(last_);
  }

 private:
  void begin_run() {
    if (!times_.layers.empty()) last_ = std::move(times_);
    times_ = {};
  }

  /// A row has the total, the mean, perhaps the median, and the percentage. These figures stand
  /// before or after the name.
  void add_row(std::string_view line) {
    std::vector<double> numbers;
    while (numbers.size() < (has_median_ ? 4U : 3U)) {
      const auto gap = name_first_ ? line.find_last_of(" \t") : line.find_first_of(" \t");
      if (gap == std::string_view::npos) return;
      const auto number = parse_real(name_first_ ? line.substr(gap + 1) : line.substr(0, gap));
      if (!number) return;
      numbers.insert(name_first_ ? numbers.begin() : numbers.end(), *number);
      line = trim(name_first_ ? line.substr(0, gap) : line.substr(gap));
    }
    times_.cut = line != "Total" && (!line.starts_with("Total") || numbers.back() != 100);
    // The oldest layout rounds the mean to 10 µs.
    const double mean =
        iterations_ > 0 ? numbers[0] / static_cast<double>(iterations_) : numbers[1];
    const auto time = from_ms(std::optional(has_median_ ? numbers[2] : mean));
    check_node_count(times_.layers.size());
    if (!times_.cut) return;
    if (!time) refuse_layer(times_.layers.size() + 1);
    times_.layers.push_back({std::string(line), *time});
  }

  void add_fact(std::string_view line) {
    if (line.contains("=== Profile ("))
      iterations_ = parse_integer(part_of(line, "(", " ")).value_or(0);
    if (line.starts_with("Selected Device:")) times_.device_name = printable(part_of(line, ":"));
    if (line.starts_with("TensorRT version:")) times_.version = printable(part_of(line, ":"));
    if (line.starts_with("GPU Compute Time: min"))
      times_.engine_us = from_ms(parse_real(part_of(line, "median =", "ms")));
    // TensorRT 7 has a line for each figure.
    if (in_compute_section_ && line.starts_with("median:"))
      times_.engine_us = from_ms(parse_real(part_of(line, ":", "ms")));
    in_compute_section_ =
        line == "GPU Compute" || (in_compute_section_ && !line.starts_with("median:"));
    if (line.starts_with("Input inference shape:")) add_assigned_input(part_of(line, ":"), times_);
    if (line.contains("nput binding for "))
      add_input(part_of(line, "binding for ", " with dimensions"),
                part_of(line, "with dimensions ", " "), times_);
  }

  TrtexecTimes times_;  ///< These count as `cut` until the table's last row is read.
  TrtexecTimes last_;
  std::int64_t tables_ = 0;
  std::int64_t iterations_ = 0;
  bool name_first_ = false;
  bool has_median_ = false;
  bool in_compute_section_ = false;
};

}  // namespace

TrtexecTimes read_trtexec_profile(const std::filesystem::path& path) {
  TrtexecTimes times;
  TextStream stream(path);
  times.cut = !read_items(stream, [&](std::string_view, std::string_view item) {
    const Json layer = parse_json(item);
    if (layer.contains("count")) return;
    const auto time = from_ms(member(layer, layer.contains("medianMs") ? "medianMs" : "averageMs"));
    if (!time || !member(layer, "name").is_string()) refuse_layer(times.layers.size() + 1);
    check_node_count(times.layers.size());
    times.layers.push_back({text_of(layer["name"]), *time});
  });
  add_metadata(path, times);
  return times;
}

TrtexecTimes read_trtexec_log(const std::filesystem::path& path) {
  constexpr std::size_t longest_line = std::size_t{1} << 20U;
  LogReader reader;
  TextStream stream(path);
  std::string text;
  while (stream.append_to(text, longest_line)) {
    std::size_t whole = text.rfind('\n') + 1;
    if (text.size() - whole > longest_line) whole = text.size();
    for (const auto line : std::string_view(text).substr(0, whole) | std::views::split('\n'))
      reader.add_line(std::string_view(line));
    text.erase(0, whole);
  }
  // Any other row with no line's end may have lost a part of its name.
  if (text.contains("Total")) reader.add_line(text);
  return std::move(reader).times();
}

}  // namespace layerheat::traces
