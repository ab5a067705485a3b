#include "app/gui/dropping.h"

#include <algorithm>

#include "core/sources/traces/capture.h"
#include "core/sources/traces/traces.h"

namespace layerheat {
namespace {

using traces::TraceKind;
using Paths = std::vector<std::filesystem::path>;

/// Returns the layer file whose name starts most like the trace's. Returns an empty path unless the
/// trace is trtexec's.
std::filesystem::path layers_for(const std::filesystem::path& trace, const Paths& layer_files) {
  const TraceKind kind = traces::kind_of(trace);
  if (layer_files.empty() || (kind != TraceKind::trtexec_profile && kind != TraceKind::trtexec_log))
    return {};
  return std::ranges::max(layer_files, {}, [&](const std::filesystem::path& each) {
    return std::ranges::mismatch(each.native(), trace.native()).in1 - each.native().begin();
  });
}

/// Returns the trace of events that is open, by itself or on a model, or else an empty path.
std::filesystem::path trace_in(const ModelRequest* open) {
  if (open == nullptr) return {};
  const std::filesystem::path& path =
      open->trace.timings.empty() ? open->path : open->trace.timings;
  return traces::kind_of(path) == TraceKind::events ? path : std::filesystem::path();
}

std::vector<ModelRequest> with_capture(Paths files, const std::filesystem::path& capture,
                                       const ModelRequest* open) {
  std::erase(files, capture);
  std::vector<ModelRequest> requests =
      files.empty() && open != nullptr ? std::vector{*open} : requests_for(files, open);
  for (ModelRequest& request : requests) request.trace.capture = capture;
  return requests;
}

}  // namespace

std::vector<ModelRequest> requests_for(const Paths& files, const ModelRequest* open) {
  std::vector<ModelRequest> models;
  Paths timed;
  Paths layer_files;
  std::error_code ignored;
  for (const std::filesystem::path& path : files) {
    const TraceKind kind = traces::kind_of(path);
    if (kind == TraceKind::none) {
      models.push_back({path});
    } else {
      (kind == TraceKind::trtexec_layers ? layer_files : timed).push_back(path);
    }
  }
  const std::filesystem::path open_trace = trace_in(open);
  if (timed.size() > (open_trace.empty() ? 1U : 0U)) {
    if (const auto capture = std::ranges::find_if(timed, traces::is_capture);
        capture != timed.end())
      return with_capture(files, *capture, open);
  }
  // A language model's folder takes the trace that is open by itself.
  if (timed.empty() && models.size() == 1 && open != nullptr && open_trace == open->path &&
      is_directory(models[0].path, ignored)) {
    models[0].trace = open->trace;
    models[0].trace.timings = open_trace;
    return models;
  }
  if (models.empty() && timed.empty()) {
    ModelRequest request = open != nullptr ? *open : ModelRequest();
    request.trace.layers = layers_for(
        request.trace.timings.empty() ? request.path : request.trace.timings, layer_files);
    return {request.trace.layers.empty() ? ModelRequest{layer_files[0]} : request};
  }
  if (models.empty() && timed.size() == 1 && open != nullptr &&
      traces::kind_of(open->path) == TraceKind::none)
    models.push_back(*open);
  if (models.size() > 1 || timed.empty()) return models;
  std::vector<ModelRequest> requests;
  for (const std::filesystem::path& trace : timed) {
    ModelRequest& request = requests.emplace_back(models.empty() ? ModelRequest{trace} : models[0]);
    request.prediction.reset();
    request.trace = {models.empty() ? "" : trace, layers_for(trace, layer_files)};
  }
  return requests;
}

}  // namespace layerheat
