#include "app/gui/model_job.h"

#include <algorithm>
#include <future>

#include "app/engine/engine.h"
#include "app/engine/workers/worker.h"
#include "core/model/inputs/resize.h"
#include "core/sources/saved/saved.h"

namespace layerheat {
namespace {

bool is_real(const Timings& timings) { return timings.recording.predicted() == nullptr; }

/// Returns the measured or imported times of `before`, if they are for the same nodes as `now` has.
std::optional<EarlierProfile> earlier_profile(const OpenModel& before, const Analysis& now) {
  const Analysis& old = *before.analysis;
  const auto same = [](const Node& a, const Node& b) { return a.name == b.name && a.op == b.op; };
  if (std::ranges::any_of(now.timings, is_real) || !old.origin.has_model() ||
      !now.origin.has_model() || !std::ranges::equal(old.graph.nodes, now.graph.nodes, same) ||
      old.graph.groups.size() != now.graph.groups.size())
    return std::nullopt;
  const auto real = std::ranges::find_if(old.timings, is_real);
  if (real == old.timings.end()) return before.earlier;
  return EarlierProfile{{before.analysis, &*real}, old.sizes_text(), before.stamp};
}

Keeping keep_or_restore(const std::string& key, Analysis& analysis, bool measured) {
  if (measured) return Keeping::of(key, to_saved(analysis));
  const auto restored = analysis.timings.empty() ? restore_profile(key, analysis) : std::nullopt;
  return restored ? Keeping{key, restored} : Keeping();
}

/// Shows the analysis's own timings, such as a prediction, and otherwise the earlier profile.
std::shared_ptr<const View> view_of(const OpenModel& model) {
  if (!model.earlier || !model.analysis->timings.empty()) return shared_view(model.analysis);
  return shared_view(model.analysis, model.earlier->timings,
                     model.valid_earlier() ? std::nullopt : std::optional(model.earlier->sizes));
}

}  // namespace

Result<OpenModel> ModelJob::run(const Job& job,
                                const std::function<void(OpenModel)>& preview) const {
  const bool again = before && before->request.path == request.path;
  OpenModel model{.request = request, .stamp = FileStamp::of(request.path)};
  if (again && request.decoder) model.stamp = before->stamp;
  const Drawing* drawn = again ? &before->drawing : nullptr;
  std::optional<OpenModel> early;
  const auto show_early = [&](const Analysis& analysis) {
    const auto drawing = draw(View(analysis), options, job);
    if (!drawing) return;
    early = {.request = request,
             .stamp = model.stamp,
             .analysis = std::make_shared<const Analysis>(analysis),
             .drawing = *drawing,
             .provisional = true};
    early->view = shared_view(early->analysis);
    drawn = &early->drawing;
    preview(*early);
  };

  Job previewing = job;
  if (!plan && !again) previewing.preview = show_early;
  // Unless sizes are swept, the graph that is read last is the one to draw.
  std::optional<Outline> outline;
  if (!plan && !request.prediction && !again)
    previewing.beside_counting = [&](const Graph& graph) {
      start_ahead("dot");
      outline = make_outline(graph, options.fold);
    };
  const auto analyse = [&](const InputOptions& sizes) {
    InputOptions& inputs = model.request.inputs;
    std::tie(inputs.tensors, inputs.dims, inputs.values, inputs.phase) =
        std::tie(sizes.tensors, sizes.dims, sizes.values, sizes.phase);
    return engine::analyse({model.request, plan}, previewing);
  };
  auto side_files = std::async([&] { return external_data_of(request.path); });
  Result<Analysis> result = analyse(remembered.value_or(request.inputs));
  if (!result && remembered && result.error().fault == Fault::usage)
    result = analyse(request.inputs);
  if (!result) return std::unexpected(result.error());

  Analysis& analysis = *result;
  model.request.decoder.reset();  // The next request may be for a file that has changed.
  // The file may have been replaced while it was measured.
  if (analysis.origin.can_run() && FileStamp::of(request.path) == model.stamp)
    model.keeping = keep_or_restore(profile_key(model.request, analysis, side_files.get()),
                                    analysis, plan.has_value());
  if (again && !drops_profile) model.earlier = earlier_profile(*before, analysis);
  // A sweep leaves the model at its first size.
  Sweep sweep = plan ? plan->sweep : Sweep();
  if (auto& prediction = model.request.prediction) sweep = std::exchange(prediction->sweep, {});
  if (!sweep.sizes.empty())
    model.request.inputs = sweep.at(sweep.sizes[0], analysis.graph.inputs, model.request.inputs)
                               .value_or(model.request.inputs);
  model.analysis = std::make_shared<const Analysis>(std::move(analysis));
  model.view = view_of(model);
  DrawingOptions wanted = options;
  wanted.new_costs =
      early || plan || (again && model.view->timed_now() && !before->view->timed_now());
  if (model.keeping.restored) outline.reset();  // A kept profile may bring its own graph.
  LH_TRY(drawing, draw(*model.view, wanted, job, drawn, std::move(outline)));
  model.drawing = std::move(drawing);
  return model;
}

}  // namespace layerheat
