// The files of torch.profiler, trtexec and ONNX Runtime. They come with timings, and cannot be run.
#include "app/engine/importers/trace.h"

#include "app/engine/importers/table.h"

namespace layerheat {
namespace {

class TraceImporter : public Importer {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    const InputOptions& inputs = context.request.inputs;
    if (inputs.sets_sizes() || !inputs.method.empty() || !inputs.ops_libraries.empty())
      return error(Fault::usage,
                   say("A trace does not contain its model, so its input sizes cannot be changed."),
                   say("Leave the input options out, or open the model itself."));
    if (!context.request.trace.timings.empty())
      return error(Fault::usage,
                   say("This file is a trace. Another trace can only be added to a model."),
                   say("Compare the two, or open a model."));
    LH_TRY(trace, read_trace(context.request.path, context, false));
    Analysis analysis{.origin = {Origin::Type::trace, std::string(trace.format->name)},
                      .graph = std::move(trace.graph)};
    analysis.counts = count(analysis.graph);
    if (!trace.recording.plain_runs.empty())
      analysis.timings.push_back(
          summarize(analysis.graph, analysis.counts, std::move(trace.recording)));
    return analysis;
  }
};

bool is_trace(const Candidate& candidate) {
  return !candidate.archive && traces::format_of(candidate.path) != nullptr;
}

}  // namespace

Result<traces::Trace> read_trace(const std::filesystem::path& path, const ImportContext& context,
                                 bool forward_only) {
  const auto progress = [&job = context.job](std::int64_t done, std::int64_t total) {
    constexpr std::int64_t mebibyte = 1 << 20U;
    if (job.stop.stop_requested()) fail(Fault::cancelled, say("Cancelled."));
    job.progress(Stage::reading, static_cast<int>(done / mebibyte),
                 static_cast<int>(total / mebibyte));
  };
  return traces::read(path, {context.request.trace.layers, context.request.trace.step, forward_only,
                             progress, context.request.trace.rank, context.request.trace.capture});
}

Format trace_format() {
  static const std::string patterns = traces::file_patterns();
  return {"trace", patterns, is_trace, make_importer<TraceImporter>};
}

}  // namespace layerheat
