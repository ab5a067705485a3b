#include "app/gui/model_job.h"

#include <algorithm>
#include "app/engine/engine.h"
#include "core/model/inputs/resize.h"
#include "core/sources/decoders/open.h"

namespace layerheat {
namespace {

void keep_timings(const OpenModel& before, OpenModel& model, Analysis& analysis) {
  const Analysis& old = *before.analysis;
  const auto same = [](const Node& a, const Node& b) { return a.name == b.name && a.op == b.op; };
  const auto real = std::ranges::find(
      old.timings, false, [](const Timings& each) { return each.recording.predicted(); });
  if (real == old.timings.end() || !old.has_model() ||
      !std::ranges::equal(old.graph.nodes, analysis.graph.nodes, same) ||
      old.graph.groups.size() != analysis.graph.groups.size())
    return;
  const std::string measured = old.stale.value_or(old.sizes_text());
  const bool stale = measured != analysis.sizes_text() || before.profiled_stamp != model.stamp;
  // They wait behind a prediction, for as long as they hold.
  if (stale && analysis.is_predicted()) return;
  analysis.timings.push_back(*real);
  model.profiled_stamp = before.profiled_stamp;
  if (stale) analysis.stale = measured;
}

}  // namespace

FileStamp FileStamp::of(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path file = decoders::describing_file(path).value_or(path);
  return {last_write_time(file, ignored), file_size(file, ignored)};
}

Result<OpenModel> ModelJob::run(const Job& job,
                                const std::function<void(OpenModel)>& preview) const {
  const bool again = before && before->request.path == request.path;
  OpenModel model{.request = request, .stamp = FileStamp::of(request.path)};
  if (again && request.decoder) model.stamp = before->stamp;
  model.profiled_stamp = model.stamp;
  const Drawing* drawn = again ? &before->drawing : nullptr;
  std::optional<OpenModel> early;
  const auto show_early = [&](const Analysis& analysis) {
    const auto drawing = draw(analysis, options, job);
    if (!drawing) return;
    early = {.request = request,
             .stamp = model.stamp,
             .analysis = std::make_shared<const Analysis>(analysis),
             .drawing = *drawing,
             .provisional = true};
    drawn = &early->drawing;
    preview(*early);
  };

  Job previewing = job;
  if (!plan && !again) previewing.preview = show_early;
  const auto analyse = [&](const InputOptions& sizes) {
    InputOptions& inputs = model.request.inputs;
    std::tie(inputs.tensors, inputs.dims, inputs.values, inputs.phase) =
        std::tie(sizes.tensors, sizes.dims, sizes.values, sizes.phase);
    return engine::analyse({model.request, plan}, previewing);
  };
  Result<Analysis> result = analyse(remembered.value_or(request.inputs));
  if (!result && remembered && result.error().fault == Fault::usage)
    result = analyse(request.inputs);
  if (!result) return std::unexpected(result.error());

  Analysis& analysis = *result;
  model.request.decoder.reset();  // The next request may be for a file that has changed.
  if (again && analysis.timings.size() == (analysis.is_predicted() ? 1 : 0) && analysis.has_model())
    keep_timings(*before, model, analysis);
  // A sweep leaves the model at its first size.
  Sweep sweep = plan ? plan->sweep : Sweep();
  if (auto& prediction = model.request.prediction) sweep = std::exchange(prediction->sweep, {});
  if (!sweep.sizes.empty())
    model.request.inputs = sweep.at(sweep.sizes[0], analysis.graph.inputs, model.request.inputs)
                               .value_or(model.request.inputs);
  model.analysis = std::make_shared<const Analysis>(std::move(analysis));
  LH_TRY(drawing, draw(*model.analysis, options, job, drawn));
  model.drawing = std::move(drawing);
  return model;
}

}  // namespace layerheat
