#include "app/client/session.h"

#include <algorithm>

#include "app/client/runner.h"
#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/inputs/batch.h"
#include "core/inputs/binding.h"
#include "core/inputs/generate.h"
#include "core/profile/memory.h"
#include "core/profile/runtime_names.h"
#include "core/pt2/reader.h"
#include "core/report/saved.h"

namespace layerheat {
namespace {

Result<> check_options(Format format, const InputOptions& options) {
  if (format == Format::saved &&
      (options.sets_sizes() || !options.method.empty() || !options.ops_libraries.empty()))
    return error(Fault::usage,
                 "A saved analysis holds the counts for the inputs that it was saved with, and no "
                 "model. Leave the input options out, or open the model itself.");
  if (format != Format::onnx) return {};
  if (!options.method.empty())
    return error(Fault::usage, "An ONNX model has one graph and no methods. Leave --method out.");
  if (!options.ops_libraries.empty())
    return error(Fault::usage,
                 "--ops-library loads PyTorch operators, and this is an ONNX model. Leave it out.");
  return {};
}

std::unexpected<Error> needs_the_model(const Analysis& analysis) {
  return error(Fault::usage,
               "This is a saved analysis, which cannot be run. Open its model, {}, instead.",
               printable(analysis.saved_from->string()));
}

}  // namespace

Session::Session(ModelRequest request, Job job)
    : request_(std::move(request)), job_(std::move(job)) {}
Session::~Session() = default;

Result<> Session::open(const std::function<void(Analysis)>& preview) {
  job_.progress(Stage::reading, 0, 0);
  LH_TRY(format, identify(request_.path));
  LH_CHECK(check_options(format, request_.inputs));
  if (format == Format::saved) return open_saved();
  analysis_.path = request_.path;
  analysis_.format = format;
  LH_TRY(graph, import(preview));
  analysis_.graph = std::move(graph);
  if (request_.learn_shapes && analysis_.graph.learnable) {
    LH_TRY(learned, learn_shapes());
    analysis_.graph = std::move(learned);
  }
  if (std::string note = unused_arrays(analysis_.graph, request_.inputs); !note.empty())
    analysis_.graph.warnings.push_back(std::move(note));
  analysis_.counts = count(analysis_.graph);
  return {};
}

Result<> Session::open_saved() {
  LH_TRY(file, MappedFile::open(request_.path));
  MappedFile::will_read(file.bytes());
  LH_TRY(saved, from_saved(file.bytes()));
  analysis_ = std::move(saved);
  analysis_.path = request_.path;
  return {};
}

Result<> Session::set_batch(std::int64_t batch) {
  if (analysis_.saved_from) return needs_the_model(analysis_);
  LH_TRY(inputs, with_batch(analysis_.graph.inputs, request_.inputs, batch));
  request_.inputs = std::move(inputs);
  const bool same = batch == batch_of(analysis_.graph.inputs) &&
                    std::ranges::none_of(analysis_.graph.inputs, &ModelInput::assumed);
  return same ? Result<>() : open();
}

Result<> Session::set_inputs(InputOptions inputs) {
  if (analysis_.saved_from) return needs_the_model(analysis_);
  request_.inputs = std::move(inputs);
  return open();
}

Result<std::unique_ptr<Session>> Session::at_batch(std::int64_t batch,
                                                   const RunSettings& settings) {
  LH_TRY(inputs, with_batch(analysis_.graph.inputs, request_.inputs, batch));
  started_runner();
  auto other = std::make_unique<Session>(
      ModelRequest{request_.path, std::move(inputs), false, request_.site, settings, true}, job_);
  other->runner_ = runner_;
  LH_CHECK(other->open());
  return other;
}

Result<> Session::reload() {
  if (analysis_.format != Format::torchscript) return {};  // `runner` loads the others each time.
  LH_TRY(graph, import({}));
  if (!std::ranges::equal(graph.nodes, analysis_.graph.nodes, {}, &Node::name, &Node::name))
    return error(Fault::cannot_run,
                 "The model takes another path each time it runs, so its nodes cannot be timed "
                 "after a sweep. Leave --batch out.");
  return {};
}

Runner& Session::started_runner() {
  // Under a launcher its successor keeps the allocation.
  if (!request_.site.relay) request_.site = share_launcher(request_.site, job_);
  if (runner_ && runner_->ended())
    runner_.reset();  // A batch that was too large may have ended it.
  if (!runner_)
    runner_ = std::make_shared<Runner>(analysis_.format == Format::onnx ? "ort" : "torch", job_,
                                       request_.site);
  return *runner_;
}

Result<Graph> Session::import(const std::function<void(Analysis)>& preview) {
  if (analysis_.format == Format::pt2) {
    LH_TRY(imported, pt2::read(request_.path, request_.inputs));
    program_ = std::move(imported.program);
    return std::move(imported.graph);
  }
  if (analysis_.format == Format::onnx) {
    if (!reader_) reader_ = std::make_unique<Worker>("onnx", job_);
    return reader_->ask(protocol::Import{request_.path, request_.inputs});
  }
  Runner& worker = started_runner();
  LH_TRY(path, worker.deliver(request_.path));
  LH_TRY(inputs, worker.deliver(request_.inputs));
  job_.progress(Stage::reading, 0, 0);
  const protocol::Import request{path, std::move(inputs), request_.settings, request_.only_to_time};
  if (preview) {
    LH_TRY(graph, worker.ask(protocol::Preview{request}));
    preview({.path = request_.path,
             .format = analysis_.format,
             .graph = graph,
             .counts = count(graph)});
    job_.progress(Stage::learning, 0, 0);
  }
  return worker.ask(request);
}

Result<Graph> Session::learn_shapes() {
  job_.progress(Stage::learning, 0, 0);
  LH_TRY(worker, runner());
  LH_TRY(calls, worker->ask(protocol::Observe{}).transform_error([&](const Error& problem) {
    return explain(problem);
  }));
  if (analysis_.format == Format::onnx) return reader_->ask(protocol::Reimport{std::move(calls)});

  pt2::Sightings sightings;
  for (const protocol::SeenCall& call : calls) sightings[call.node].add(call.outputs);
  LH_TRY(imported, pt2::read(request_.path, request_.inputs, sightings));
  program_ = std::move(imported.program);
  return std::move(imported.graph);
}

Result<> Session::load_skeleton(bool expose_activations) {
  protocol::MakeSkeleton wanted{expose_activations};
  LH_TRY(skeleton, reader_->ask(wanted));
  // The files must end up in one folder: all where they are, or all in the worker's cache.
  for (const bool in_place : {true, false}) {
    for (const std::string& file : skeleton.files) {
      LH_TRY(place, runner_->deliver(file, in_place));
      if (place != file) wanted.moved[file] = place;
    }
    if (wanted.moved.empty() || wanted.moved.size() == skeleton.files.size()) break;
  }
  if (!wanted.moved.empty()) {
    LH_TRY(moved, reader_->ask(wanted));
    skeleton = std::move(moved);
  }
  LH_TRY(inputs, make_inputs(analysis_.graph, request_.inputs));
  LH_CHECK(runner_->ask(protocol::LoadSkeleton{std::move(skeleton), std::move(inputs)}));
  return {};
}

Result<Runner*> Session::runner(bool expose_activations) {
  if (analysis_.saved_from) return needs_the_model(analysis_);
  if (runs_on_this_cpu(request_.site))
    LH_CHECK(check_memory(analysis_.graph, dtype_of(request_.settings.precision),
                          analysis_.format == Format::onnx));
  Runner& worker = started_runner();
  if (analysis_.format == Format::onnx) LH_CHECK(load_skeleton(expose_activations));
  if (analysis_.format == Format::pt2) {
    LH_TRY(path, worker.deliver(request_.path));
    LH_TRY(inputs, worker.deliver(request_.inputs));
    LH_CHECK(worker.ask(protocol::LoadProgram{path, program_, analysis_.graph, std::move(inputs)}));
  }
  return &worker;
}

/// ONNX Runtime knows the nodes by their tokens only.
Error Session::explain(Error problem) const {
  std::string& message = problem.message;
  if (!message.starts_with("ONNX Runtime cannot")) return problem;
  message = with_file_names(message, analysis_.graph);
  if (std::ranges::any_of(analysis_.graph.inputs, &ModelInput::assumed))
    message =
        std::format("Some input sizes were assumed: {}. {}", analysis_.inputs_text(), message);
  return problem;
}

Result<> Session::measure_values() {
  if (analysis_.saved_from) return analysis_.values ? Result<>() : needs_the_model(analysis_);
  job_.progress(Stage::values, 0, 0);
  const Result<Worker*> worker = runner(true);
  LH_TRY(holder, analysis_.format == Format::onnx ? reader_.get() : worker);
  LH_TRY(stats, holder->ask(protocol::FetchStats{false}));
  auto activations =
      worker.and_then([](Worker* each) { return each->ask(protocol::FetchStats{true}); });
  if (activations) {
    stats.merge(*activations);
  } else if (activations.error().fault == Fault::cancelled) {
    return std::unexpected(activations.error());
  } else {
    analysis_.graph.warnings.push_back("The activations have no statistics. " +
                                       explain(activations.error()).message);
  }
  analysis_.values = ValueFindings::of(analysis_.graph, std::move(stats));
  return {};
}

}  // namespace layerheat
