#include "app/engine/session.h"

#include <algorithm>

#include "app/engine/importers/table.h"
#include "app/engine/importers/trace.h"
#include "app/engine/prediction.h"
#include "core/base/advice.h"
#include "core/base/meanwhile.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/phases.h"
#include "core/model/inputs/resize.h"
#include "core/sources/decoders/open.h"
#include "core/sources/files/other_files.h"
#include "core/sources/traces/placing.h"

namespace layerheat {
namespace {

std::unexpected<Error> cannot_be_run(const Origin& origin) {
  if (origin.saved_from)
    return error(Fault::usage, say("This is a saved analysis, which cannot be run."),
                 say("Open its model, {}, instead.", printable(origin.saved_from->string())));
  if (origin.held_by_python)
    return error(
        Fault::usage, say("This is a finished analysis, which cannot be run."),
        by_place(for_command_line("Give paths, or compare two results of layerheat.profile."),
                 say("Call layerheat.profile in Python instead.")));
  if (origin.type == Origin::Type::configuration)
    return error(Fault::usage,
                 say("This model is counted from its configuration, and cannot be run."),
                 say("Profile it in Python, with layerheat.profile, or export it to ONNX.")
                     .with(advice::predict_instead()));
  if (origin.type == Origin::Type::trace)
    return error(Fault::usage, say("This is a trace, which cannot be run."),
                 say("Open the model that was traced."));
  return error(Fault::usage, say("No runtime can run a model in the format {}.", origin.format),
               say("Export the original model to ONNX or .pt2."));
}

std::unexpected<Error> cannot_be_resized(const Origin& origin) {
  return error(
      Fault::usage,
      origin.has_trace()
          ? say("A trace does not contain its model, so its input sizes cannot be changed.")
          : say("A saved analysis does not contain its model, so its inputs cannot be changed."),
      say("Leave the input options out, or open the model itself."));
}

}  // namespace

Session::Session(ModelRequest request, const std::optional<ProfilePlan>& plan, Job job)
    : context_{std::move(request), std::move(job),
               [this]() -> Runner& { return started_runner(); }} {
  if (const auto& prediction = context_.request.prediction) sweep_ = prediction->sweep;
  context_.request.inputs.float_type = served_float_type(context_.request);
  if (!plan) return;
  context_.settings = plan->settings;
  site_ = plan->site_for_device();
  sweep_ = plan->sweep;
  will_run_ = true;
}

Result<> Session::open() {
  LH_CHECK(choose_importer());
  LH_CHECK(read());
  LH_CHECK(bind());
  if (needs_all_reduces(analysis_, request())) {
    context_.request.inputs.has_all_reduces = true;
    LH_CHECK(read());
    LH_CHECK(bind());
  }
  return request().prediction ? add_predictions(*this) : Result<>();
}

Result<> Session::bind() {
  if (const auto batch = request().inputs.phase.batch; batch && analysis_.batch() != *batch) {
    LH_TRY(resized, with_batch(analysis_.graph.inputs, request().inputs, *batch));
    LH_CHECK(set_inputs(std::move(resized)));
  }
  const TraceRequest& trace = request().trace;
  if (!trace.timings.empty()) return apply_trace();
  if (!analysis_.origin.has_trace() && (trace.step || trace.rank || !trace.layers.empty()))
    return error(Fault::usage,
                 say("This file is not a trace, so a step, rank or layer file does not apply."),
                 advice::name_the_trace());
  if (!analysis_.origin.has_trace() && !trace.capture.empty())
    return error(Fault::usage, say("A capture applies only to a trace of torch.profiler."),
                 advice::name_the_trace());
  return sweep_.sizes.empty() ? Result<>() : set_first_size();
}

Result<> Session::choose_importer() {
  LH_TRY(candidate, decoders::describing_file(request().path).and_then(Candidate::open));
  for (const Format& format : formats()) {
    if (!format.recognises(candidate)) continue;
    format_ = format.name;
    importer_ = format.make_importer();
    runnable_ = dynamic_cast<RunnableImporter*>(importer_.get());
    return {};
  }
  if (traces::is_gzipped_json(candidate.path))
    return error(Fault::bad_file,
                 say("This is gzipped JSON, but not a trace from {}.", traces::profiler_names()),
                 say("Choose the JSON file that one of them wrote, or trtexec's log."));
  return error(Fault::bad_file, describe_other_file(candidate));
}

Result<> Session::read() {
  context_.job.progress(Stage::reading, 0, 0);
  LH_TRY(analysis, importer_->read(context_));
  context_.job.preview = {};
  analysis_ = std::move(analysis);
  if (const auto& gpu = request().gpu) analysis_.gpu = {gpu->name, gpu->memory_bytes};
  Origin& origin = analysis_.origin;
  if (!origin.held_by_python) analysis_.path = request().path;
  if (origin.format.empty()) origin.format = format_;
  if (!origin.has_model()) return {};
  if (!analysis_.decoder && (request().inputs.weights || request().inputs.cache))
    return error(Fault::usage,
                 say("The type of the weights or cache can be changed only for a language model's "
                     "folder or a GGUF file."),
                 say("Leave that option out."));
  if (!analysis_.decoder && request().inputs.training != TrainingOptions())
    return error(Fault::usage,
                 say("Only a language model's folder or a GGUF file can be counted in training."),
                 say("In Python, pass the module with optimizer=\"adamw\"."));
  if (!analysis_.decoder && (request().inputs.gpus || request().inputs.phase.generate))
    return error(Fault::usage,
                 say("Several GPUs and generated tokens apply only to a language model's folder or "
                     "a GGUF file."),
                 say("Leave that option out."));
  if (analysis_.graph.needs_a_run &&
      (request().learn_shapes || (will_run_ && !context_.only_to_time))) {
    // Unless it was asked for, this may fail silently: the run that follows reports any error.
    const Result<> learned = learn_shapes();
    if (!learned && (request().learn_shapes || learned.error().fault == Fault::cancelled))
      return learned;
  }
  if (Message note = unused_arrays(analysis_.graph, request().inputs); !note.empty())
    analysis_.graph.warnings.push_back(std::move(note));
  if (!analysis_.decoder) analysis_.decoding = decoding_of(analysis_.graph);
  auto beside = meanwhile(analysis_.graph.nodes.size(), [this] {
    if (context_.job.beside_counting) context_.job.beside_counting(analysis_.graph);
  });
  analysis_.counts = count(analysis_.graph);
  beside.get();
  return {};
}

Result<> Session::apply_trace() {
  const std::filesystem::path& path = request().trace.timings;
  const auto naming_trace = [&](Error problem) {
    problem.message = about(path.filename().string(), problem.message);
    return problem;
  };
  LH_TRY(trace, read_trace(path, context_, true).transform_error(naming_trace));
  // Sizes that the user did not set are taken from the trace, if it has them.
  InputOptions sized = request().inputs;
  for (const ModelInput& input : trace.graph.inputs) {
    const auto own = std::ranges::find(analysis_.graph.inputs, input.name, &ModelInput::name);
    if (own != analysis_.graph.inputs.end() && own->assumed && input.type.complete())
      sized.tensors.push_back({input.name, {.shape = input.type.shape}});
  }
  if (!request().inputs.sets_sizes() && sized.sets_sizes() && runnable_ != nullptr) {
    const InputOptions given = request().inputs;
    if (!set_inputs(std::move(sized))) LH_CHECK(set_inputs(given));
  }
  LH_TRY(recording,
         traces::place(std::move(trace), analysis_.graph, analysis_.counts, analysis_.generates())
             .transform_error(naming_trace));
  analysis_.timings.insert(analysis_.timings.begin(),
                           summarize(analysis_.graph, analysis_.counts, std::move(recording)));
  return {};
}

Result<> Session::set_first_size() {
  if (will_run_) LH_CHECK(runtime());
  if (!analysis_.origin.has_model()) return cannot_be_resized(analysis_.origin);
  const std::vector<ModelInput>& inputs = analysis_.graph.inputs;
  const std::int64_t first = sweep_.sizes[0];
  LH_TRY(options, sweep_.at(first, inputs, request().inputs));
  context_.request.inputs = std::move(options);
  if (!sweep_.dimension.empty() || first != batch_of(inputs) ||
      std::ranges::any_of(inputs, &ModelInput::assumed))
    LH_CHECK(read());
  for (const std::int64_t size : sweep_.sizes) LH_CHECK(sweep_.at(size, inputs, request().inputs));
  return {};
}

Result<> Session::set_inputs(InputOptions inputs) {
  if (!analysis_.origin.has_model()) return cannot_be_resized(analysis_.origin);
  context_.request.inputs = std::move(inputs);
  return read();
}

Result<Analysis> Session::counted_with(const InputOptions& inputs) {
  Analysis own = std::move(analysis_);
  InputOptions own_inputs = std::exchange(context_.request.inputs, inputs);
  const Result<> counted = read();
  context_.request.inputs = std::move(own_inputs);
  std::swap(own, analysis_);
  LH_CHECK(counted);
  return own;
}

Result<const Runtime*> Session::runtime() const {
  if (runnable_ == nullptr) return cannot_be_run(analysis_.origin);
  return &runnable_->runtime();
}

Result<std::unique_ptr<Session>> Session::at_size(std::int64_t size, const RunSettings& settings) {
  LH_TRY(inputs, sweep_.at(size, analysis_.graph.inputs, request().inputs));
  started_runner();
  auto other = std::make_unique<Session>(ModelRequest{request().path, std::move(inputs)},
                                         ProfilePlan{settings}, context_.job);
  other->context_.only_to_time = true;
  other->site_ = site_;
  other->runner_ = runner_;
  LH_CHECK(other->open());
  return other;
}

Result<> Session::restore() { return runnable_->restore(context_, analysis_.graph); }

Runner& Session::started_runner() {
  // Share the launcher, so that a restarted worker keeps the job's allocation.
  if (!site_.relay) site_ = share_launcher(site_, context_.job);
  // A batch that was too large may have killed the worker.
  if (!runner_ || runner_->ended())
    runner_ = std::make_shared<Runner>(runnable_->runtime().worker_name(), context_.job, site_);
  return *runner_;
}

Result<> Session::learn_shapes() {
  context_.job.progress(Stage::learning, 0, 0);
  LH_TRY(worker, runner());
  LH_TRY(calls, worker->ask(protocol::Observe{}).transform_error([&](const Error& problem) {
    return explain(problem);
  }));
  LH_TRY(graph, runnable_->reread(context_, std::move(calls)));
  analysis_.graph = std::move(graph);
  return {};
}

Result<Runner*> Session::runner(bool expose_activations) {
  LH_TRY(own, runtime());
  if (context_.settings.device.type != DeviceChoice::Type::cuda && runs_on_this_cpu(site_))
    LH_CHECK(own->check_memory(analysis_.graph, context_.settings.precision));
  LH_CHECK(runnable_->load(context_, analysis_.graph, expose_activations));
  return &started_runner();
}

Result<Environment> Session::prepare(RunSettings settings, bool expose_activations) {
  settings.warmup = 0;
  LH_TRY(own, runtime());
  LH_CHECK(own->check_settings(analysis_.graph, settings));
  LH_TRY(worker, runner(expose_activations));
  return worker->ask(protocol::Prepare{settings}).transform_error([&](const Error& problem) {
    return explain(problem);
  });
}

Result<SampledTensors> Session::fetch(protocol::FetchValues request) {
  return runner_->ask(std::move(request)).transform_error([&](const Error& problem) {
    return explain(problem);
  });
}

Error Session::explain(Error problem) const {
  return runnable_->runtime().explain(std::move(problem), analysis_);
}

Result<> Session::measure_values() {
  if (analysis_.values) return {};
  LH_CHECK(runtime());
  context_.job.progress(Stage::values, 0, 0);
  const Result<Worker*> worker = runner(true);
  LH_TRY(holder, runnable_->weights_worker() != nullptr ? runnable_->weights_worker() : worker);
  LH_TRY(stats, holder->ask(protocol::FetchStats{false}));
  auto activations =
      worker.and_then([](Worker* each) { return each->ask(protocol::FetchStats{true}); });
  if (activations) {
    stats.merge(*activations);
  } else if (activations.error().fault == Fault::cancelled) {
    return std::unexpected(activations.error());
  } else {
    analysis_.graph.warnings.push_back(
        joined({say("The activations have no statistics."), explain(activations.error()).message}));
  }
  analysis_.values = ValueFindings::of(analysis_.graph, std::move(stats));
  return {};
}

}  // namespace layerheat
