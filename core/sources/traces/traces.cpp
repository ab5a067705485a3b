#include "core/sources/traces/traces.h"

#include "core/base/advice.h"
#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/sources/traces/placing.h"
#include "core/sources/traces/torch_json.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::traces {
namespace {

bool has_key(std::string_view json, std::string_view name) {
  const std::string key = std::format("\"{}\"", name);
  for (auto at = json.find(key); at != std::string_view::npos; at = json.find(key, at + 1)) {
    if (trim(json.substr(at + key.size(), 16)).starts_with(':')) return true;
  }
  return false;
}

/// Returns the start of a text file without its byte order mark, or nothing for a binary file.
std::string_view text_in(std::string_view head) {
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
  head = trim(head);
  // LayerHeat's own export names its one track "Medians on ...".
  const bool is_ours =
      head.starts_with('{') && (head.contains("\"Medians on ") || has_key(head, "layerheat"));
  return is_ours || head.substr(0, 1024).contains('\0') ? std::string_view() : head;
}

bool is_object_with(std::string_view head, std::string_view key) {
  return text_in(head).starts_with('{') && has_key(head, key);
}

bool is_list(std::string_view head) {
  head = text_in(head);
  return head.starts_with('[') && trim(head.substr(1)).starts_with('{');
}

bool is_trtexec_profile(std::string_view head) {
  return is_list(head) &&
         (has_key(head, "averageMs") || has_key(text_in(head).substr(0, 64), "count"));
}

bool is_ort_profile(std::string_view head) {
  return is_list(head) && has_key(head, "ph") &&
         (head.contains("\"Session\"") || head.contains("_kernel_time\""));
}

bool is_torch_trace(std::string_view head) {
  return is_object_with(head, "traceEvents") || is_object_with(head, "deviceProperties") ||
         (is_list(head) && has_key(head, "ph"));
}

bool is_trtexec_layers(std::string_view head) { return is_object_with(head, "Layers"); }

bool is_trtexec_log(std::string_view head) {
  head = is_list(head) ? std::string_view() : text_in(head);
  return head.contains("TensorRT.trtexec") || head.contains("=== Profile (") ||
         head.contains("Avg.(ms)") || head.contains("Avg. Time (ms)");
}

template <TraceKind kind>
constexpr TraceFormat trtexec_row(bool (*recognises)(std::string_view)) {
  const auto read = [](const std::filesystem::path& path, const Options& options) {
    return read_trtexec(path, kind, options);
  };
  return {"trtexec", "trtexec", "TensorRT", "*.log", kind, false, recognises, read, place_tensorrt};
}

constexpr std::array trace_formats{
    trtexec_row<TraceKind::trtexec_profile>(is_trtexec_profile),
    TraceFormat{"ONNX Runtime profile", "ONNX Runtime", "ONNX Runtime", "onnxruntime_profile*",
                TraceKind::events, false, is_ort_profile, read_onnx_runtime, place_onnx_runtime},
    TraceFormat{"torch.profiler", "torch.profiler", "PyTorch", "*.json *.json.gz",
                TraceKind::events, true, is_torch_trace, read_torch, place_by_alignment},
    trtexec_row<TraceKind::trtexec_layers>(is_trtexec_layers),
    trtexec_row<TraceKind::trtexec_log>(is_trtexec_log),
};

/// Returns nothing if the file cannot be read. The cause is reported when the file is opened.
std::string head_of(const std::filesystem::path& path) {
  constexpr std::size_t head_bytes = std::size_t{256} << 10U;
  if (std::error_code ignored; !is_regular_file(path, ignored)) return {};
  return guarded(Fault::bad_file,
                 [&] {
                   std::string text;
                   TextStream(path).append_head(text, head_bytes);
                   return text;
                 })
      .value_or("");
}

Trace read_by_format(const std::filesystem::path& path, const Options& options) {
  const TraceFormat* format = format_of(path);
  if (format == nullptr)
    fail(Fault::bad_file, say("This is not a trace from {}.", profiler_names()),
         say("Choose the JSON file that one of them wrote, or trtexec's log."));
  if (format->kind == TraceKind::trtexec_layers)
    fail(Fault::bad_file, say("This is trtexec's layer file, which holds no times."),
         advice::open_profile_with_layers());
  if (options.rank > 0 && !format->has_ranks)
    fail(Fault::usage, say("A file of {} cannot hold several ranks.", format->profiler),
         say("Leave that option out."));
  if (!options.layers.empty() && format->kind == TraceKind::events)
    fail(Fault::usage,
         say("A layer file applies only to times from trtexec, and this trace is from another "
             "tool."),
         say("Leave that option out."));
  if (!options.capture.empty() && format->read != read_torch)
    fail(Fault::usage, say("A capture applies only to a trace of torch.profiler."),
         say("Leave that option out."));
  Trace imported = format->read(path, options);
  imported.format = format;
  std::string& runtime = imported.recording.environment.runtime;
  if (runtime.empty()) runtime = format->runtime;
  return imported;
}

}  // namespace

const TraceFormat* format_of(const std::filesystem::path& path) {
  const std::string head = head_of(path);
  const auto* found = std::ranges::find_if(
      trace_formats, [&](const TraceFormat& format) { return format.recognises(head); });
  return found != trace_formats.end() ? found : nullptr;
}

std::string file_patterns() {
  const std::set patterns(std::from_range,
                          trace_formats | std::views::transform(&TraceFormat::patterns));
  return join({std::from_range,
               patterns | std::views::transform([](auto each) { return std::string(each); })},
              " ");
}

Message profiler_names() {
  std::vector<std::string> names;
  for (const TraceFormat& format : trace_formats) {
    if (!std::ranges::contains(names, format.profiler)) names.emplace_back(format.profiler);
  }
  const std::string last = names.back();
  names.pop_back();
  return say("{} or {}", join(names, ", "), last);
}

TraceKind kind_of(const std::filesystem::path& path) {
  const TraceFormat* format = format_of(path);
  return format != nullptr ? format->kind : TraceKind::none;
}

bool is_metadata(const std::filesystem::path& path) {
  return path.stem().extension() == ".metadata" &&
         kind_of(path.parent_path() / path.stem().replace_extension(".json")) ==
             TraceKind::trtexec_profile;
}

bool is_gzipped_json(const std::filesystem::path& path) {
  const auto file = MappedFile::open(path);
  if (!file || !file->bytes().starts_with("\x1f\x8b")) return false;
  const std::string head(trim(head_of(path)));
  return (head.starts_with('{') || head.starts_with('[')) && !head.contains('\0') &&
         !has_key(head, "layerheat") && !has_key(head, "model_type");
}

Result<Trace> read(const std::filesystem::path& path, const Options& options) {
  return guarded(Fault::bad_file, [&] {
    if (std::error_code ignored; is_other(path, ignored))
      fail(Fault::bad_file, say("This is a pipe or a device."),
           say("Save the data to a file, and open that."));
    const TextStream can_be_opened(path);
    Trace imported = read_by_format(path, options);
    Recording& recording = imported.recording;
    // A trace with no times has no source yet.
    if (!recording.imported()) recording.source = Imported();
    recording.environment.tf32.reset();
    std::get<Imported>(recording.source).file = printable(path.filename().string());
    add_limits(recording);
    return imported;
  });
}

void add_limits(Recording& recording) {
  const Environment& device = recording.environment;
  if (!device.on_gpu() || recording.plain_runs.empty()) return;
  std::set<Arithmetic> used;
  for (const TimedNodes& timed : recording.timed) {
    if (timed.arithmetic) used.insert(*timed.arithmetic);
  }
  if (used.empty()) return;
  recording.limits = published_limits(device.device_name, used);
  if (recording.limits) return;
  const Message note =
      device.device_name.empty()
          ? say("The file does not name its GPU, so there is no roofline.")
          : say("No published peaks of {} are known, so there is no roofline.", device.device_name);
  if (std::ranges::none_of(recording.warnings,
                           [&](const Message& each) { return each.id == note.id; }))
    recording.warnings.push_back(note);
}

Message cut_off_note() {
  return say("The file is cut off, as when a job is killed. It was read as far as it goes.");
}

}  // namespace layerheat::traces
