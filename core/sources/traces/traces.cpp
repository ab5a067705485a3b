#include "core/sources/traces/traces.h"

#include "core/base/advice.h"
#include "core/base/mapped_file.h"
#include "core/base/text.h"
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

TraceKind kind_of_text(std::string_view head) {
  using enum TraceKind;
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
  head = trim(head);
  if (head.substr(0, 1024).contains('\0')) return none;
  if (head.starts_with('{')) {
    // LayerHeat's own export names its one track so.
    if (head.contains("\"Medians on ") || has_key(head, "layerheat")) return none;
    if (has_key(head, "traceEvents") || has_key(head, "deviceProperties")) return torch;
    if (has_key(head, "Layers")) return trtexec_layers;
  } else if (head.starts_with('[') && trim(head.substr(1)).starts_with('{')) {
    if (has_key(head, "averageMs") || has_key(head.substr(0, 64), "count")) return trtexec_profile;
    if (!has_key(head, "ph")) return none;
    return head.contains("\"Session\"") || head.contains("_kernel_time\"") ? onnx_runtime : torch;
  }
  return head.contains("TensorRT.trtexec") || head.contains("=== Profile (") ||
                 head.contains("Avg.(ms)") || head.contains("Avg. Time (ms)")
             ? trtexec_log
             : none;
}

/// Empty if it cannot be read. The cause is reported when the file is opened.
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

Imported read_kind(const std::filesystem::path& path, TraceKind kind, const Options& options) {
  if (kind == TraceKind::none)
    fail(Fault::bad_file, say("This is no trace of torch.profiler, trtexec or ONNX Runtime."),
         say("Choose the JSON file that one of them wrote, or trtexec's log."));
  if (kind == TraceKind::trtexec_layers)
    fail(Fault::bad_file, say("This is trtexec's layer file, which holds no times."),
         advice::open_profile_with_layers());
  if (options.rank > 0 && kind != TraceKind::torch)
    fail(Fault::usage, say("Only a trace of torch.profiler can hold several ranks."),
         say("Leave it out."));
  if (kind == TraceKind::trtexec_profile || kind == TraceKind::trtexec_log)
    return read_trtexec(path, kind, options);
  if (!options.layers.empty())
    fail(Fault::usage, say("A layer file goes with trtexec's times, and these are not."),
         say("Leave it out."));
  TextStream stream(path, options.progress);
  return kind == TraceKind::torch ? read_torch(stream, options)
                                  : read_onnx_runtime(stream, options);
}

}  // namespace

TraceKind kind_of(const std::filesystem::path& path) { return kind_of_text(head_of(path)); }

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

Result<Imported> read(const std::filesystem::path& path, const Options& options) {
  return guarded(Fault::bad_file, [&] {
    if (std::error_code ignored; is_other(path, ignored))
      fail(Fault::bad_file, say("This is a pipe or a device."),
           say("Save the data to a file, and open that."));
    const TextStream can_be_opened(path);
    const TraceKind kind = kind_of(path);
    Imported imported = read_kind(path, kind, options);
    imported.kind = kind;
    Recording& recording = imported.recording;
    recording.source = Source::imported;
    recording.environment.tf32.reset();
    recording.origin.file = printable(path.filename().string());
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
  recording.warnings.push_back(
      device.device_name.empty()
          ? say("The file does not name its GPU, so there is no roofline.")
          : say("No published peaks of {} are known, so there is no roofline.",
                device.device_name));
}

Message cut_off_note() {
  return say("The file is cut off, as when a job is killed. It was read as far as it goes.");
}

}  // namespace layerheat::traces
