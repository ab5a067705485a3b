#include "app/engine/engine.h"

#include <algorithm>

#include "app/engine/timing.h"
#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/generate.h"
#include "core/output/saved_comparison/saved_comparison.h"

namespace layerheat {
namespace {

using compare::Both;

/// Puts a side's file name before an error. Uses the whole path if the two files have one name, as
/// a model and its baseline often do.
template <class T>
Result<T> naming_file(const Both<Session*>& sessions, std::size_t side, Result<T> result) {
  const std::filesystem::path& path = sessions[side]->request().path;
  const bool one_name = model_name(path) == model_name(sessions[1 - side]->request().path);
  if (!result)
    result.error().message =
        about(one_name ? path.string() : model_name(path), result.error().message);
  return result;
}

std::vector<ModelInput> tensor_inputs(const Graph& graph) {
  return {std::from_range, graph.inputs | std::views::filter([](const ModelInput& input) {
                             return input.tensor && input.value.empty();
                           })};
}

/// Returns the shape or data that the user gave for each of `inputs`, or null where there is none.
Result<std::vector<const InputSpec*>> given_for(const std::vector<ModelInput>& inputs,
                                                const InputOptions& options) {
  InputOptions tensors_only{.tensors = options.tensors};
  const std::vector<std::string> names(std::from_range,
                                       inputs | std::views::transform(&ModelInput::name));
  for (InputSpec& spec : tensors_only.tensors) {
    if (!std::ranges::contains(names, spec.name) && !spec.optional) spec.name.clear();
  }
  LH_TRY(specs, match_specs(names, tensors_only));
  for (const InputSpec*& spec : specs)
    spec = spec != nullptr
               ? &options.tensors[static_cast<std::size_t>(spec - tensors_only.tensors.data())]
               : nullptr;
  return specs;
}

/// Gives both models the same input values. Generated values depend on an input's name and on the
/// table that it indexes, so the models could otherwise get different ones.
Result<> share_inputs(const Both<Session*>& sessions) {
  const Both<const Graph*> graphs{&sessions[0]->analysis().graph, &sessions[1]->analysis().graph};
  Both<std::vector<ModelInput>> inputs{tensor_inputs(*graphs[0]), tensor_inputs(*graphs[1])};
  if (std::ranges::is_permutation(inputs[0], inputs[1], {}, &ModelInput::name, &ModelInput::name))
    std::ranges::sort(inputs[1], {}, [&](const ModelInput& input) {
      return std::ranges::find(inputs[0], input.name, &ModelInput::name);
    });
  const auto shape = [](const ModelInput& input) { return input.type.shape; };
  if (!std::ranges::equal(inputs[0], inputs[1], {}, shape, shape)) {
    return error(
        Fault::usage,
        say("The two models cannot take the same input: A has {}, and B has {}.",
            sessions[0]->analysis().inputs_words(), sessions[1]->analysis().inputs_words()),
        say("Give both the same shapes."));
  }

  Both<InputOptions> options{sessions[0]->request().inputs, sessions[1]->request().inputs};
  LH_TRY(given, given_for(inputs[0], sessions[0]->request().inputs));
  LH_TRY(given_b, given_for(inputs[1], sessions[1]->request().inputs));
  std::vector<ModelInput> merged = inputs[0];
  for (auto [own, other] : std::views::zip(merged, inputs[1])) {
    if (own.name != other.name) own.name += " / " + other.name;
  }
  for (InputOptions& each : options) each.tensors.clear();
  for (std::size_t index = 0; index < merged.size(); ++index) {
    Both<std::int64_t> limits{index_limit(*graphs[0], inputs[0][index].tensor),
                              index_limit(*graphs[1], inputs[1][index].tensor)};
    std::ranges::sort(limits);
    LH_TRY(values,
           make_input(merged, index, given[index],
                      is_integer(merged[index].type.dtype) ? limits[limits[0] == 0 ? 1 : 0] : 0));
    const bool own_data = given_b[index] != nullptr && given_b[index]->bytes;
    options[0].tensors.push_back({inputs[0][index].name, values.type, values.bytes});
    options[1].tensors.push_back(
        own_data ? InputSpec{inputs[1][index].name, given_b[index]->type, given_b[index]->bytes}
                 : InputSpec{inputs[1][index].name, values.type, values.bytes});
  }
  for (const std::size_t side : {0U, 1U})
    LH_CHECK(naming_file(sessions, side, sessions[side]->set_inputs(std::move(options[side]))));
  return {};
}

/// What one side computed.
struct SideValues {
  SampledOutputs outputs;
  SampledTensors layers;
  compare::Coarseness precision = compare::Coarseness::fp32;
};

Result<SideValues> run_for_values(Session& session, const std::vector<TensorId>& layers,
                                  SampleSizes most) {
  const Graph& graph = session.analysis().graph;
  SideValues found;
  for (const bool of_layers : {false, true}) {
    RunSettings settings = session.settings();
    if (of_layers) settings.optimize = Optimize::none;
    std::vector<TensorId> tensors = of_layers ? layers : graph.outputs;
    std::ranges::sort(tensors);
    LH_TRY(device, session.prepare(settings, of_layers));
    LH_TRY(values, session.fetch({std::move(tensors), of_layers ? most.layer : most.output}));
    found.precision = compare::coarseness_of(graph, settings.precision, device.tf32);
    if (of_layers) {
      found.layers = std::move(values);
      continue;
    }
    // Only an ONNX file names its outputs.
    for (const TensorId id : graph.outputs)
      found.outputs.push_back({graph.tensors[id].name,
                               values.contains(id) ? std::optional(values[id]) : std::nullopt,
                               graph.framework == Framework::onnx});
  }
  return found;
}

Result<compare::OutputDifference> compare_values(const Both<Session*>& sessions,
                                                 const std::vector<compare::Row>& rows,
                                                 compare::Tolerance tolerance) {
  constexpr std::int64_t values_in_all = 16'000'000;
  SampleSizes most{.layer = std::max<std::int64_t>(
                       values_in_all / std::max<std::int64_t>(std::ssize(rows), 1), 4096)};
  bool compiled = false;
  for (Session* session : sessions) {
    if (const auto& recorded = session->analysis().recorded_values) {
      most = recorded->sizes;
      compiled |= recorded->compiled;
    }
  }
  Both<SampledOutputs> outputs;
  Both<SampledTensors> layers;
  for (const std::size_t side : {0U, 1U}) {
    Analysis& analysis = sessions[side]->analysis();
    SideValues own;
    if (const auto recorded = std::exchange(analysis.recorded_values, nullptr)) {
      own = {std::move(recorded->outputs), std::move(recorded->layers),
             compare::coarseness_of(analysis.graph, Precision::as_saved, recorded->tf32)};
    } else {
      const auto result_of = [&](const compare::Row& row) { return row.result[side]; };
      LH_TRY(fetched,
             naming_file(
                 sessions, side,
                 run_for_values(*sessions[side],
                                {std::from_range, rows | std::views::transform(result_of)}, most)));
      own = std::move(fetched);
    }
    outputs[side] = std::move(own.outputs);
    layers[side] = std::move(own.layers);
    tolerance.precision = std::max(tolerance.precision, own.precision);
  }
  compare::OutputDifference found = compare::compare_outputs(rows, outputs, layers, tolerance);
  if (found.within() && std::ranges::none_of(found.outputs, [](const auto& each) {
        return each.deviation.has_value();
      }))
    return error(Fault::cannot_run,
                 say("No output is a tensor of numbers, so none can be compared."),
                 say("Make the models return their scores, or their loss."));
  found.other_optimizations =
      compiled || sessions[0]->settings().optimize != sessions[1]->settings().optimize;
  return found;
}

void keep_timings(const compare::Comparison& earlier, const Both<Session*>& sessions) {
  for (const auto [old, session] : std::views::zip(earlier.sides, sessions)) {
    Analysis& now = session->analysis();
    if (!old->timings.empty() && !View(*old).is_predicted() && now.timings.empty() &&
        old->sizes_text() == now.sizes_text() &&
        std::ranges::equal(old->graph.nodes, now.graph.nodes, {}, &Node::name, &Node::name))
      now.timings = {summarize(now.graph, now.counts, old->timings[0].recording)};
  }
}

/// Nothing can be run, so the file must already hold what the request asks for.
Result<compare::Comparison> open_saved_comparison(const CompareRequest& request) {
  const Message compare_anew = say("Compare the two models themselves.");
  const ModelRequest& asked = request.models[0];
  if (asked.inputs.sets_sizes() || !asked.inputs.method.empty() || asked.gpu ||
      !asked.trace.timings.empty() || asked.trace.step || asked.trace.rank)
    return error(Fault::usage,
                 say("A saved comparison does not contain its models, so its inputs, trace and GPU "
                     "cannot be changed."),
                 compare_anew);
  LH_TRY(file, MappedFile::open(request.saved));
  MappedFile::will_read(file.bytes());
  LH_TRY(comparison, comparison_from_saved(file.bytes()));
  if (!request.names[0].empty()) comparison.names = request.names;
  if (request.timed[0] && !comparison.latency)
    return error(Fault::usage, say("This comparison was saved without timings."), compare_anew);
  if (!request.outputs) return std::move(comparison);
  if (!comparison.outputs)
    return error(Fault::usage, say("This comparison was saved without outputs."), compare_anew);
  const compare::Tolerance& used = comparison.outputs->tolerance;
  if (request.outputs->is_given && (used.least_snr_db() || used.rtol != request.outputs->rtol ||
                                    used.atol != request.outputs->atol))
    return error(Fault::usage, say("This comparison was saved with other tolerances."),
                 compare_anew);
  return std::move(comparison);
}

}  // namespace

Result<compare::Comparison> engine::compare(const CompareRequest& request, const Job& job) {
  if (request.finished) return *request.finished;
  if (!request.saved.empty()) {
    job.progress(Stage::reading, 0, 0);
    return open_saved_comparison(request).transform_error([&](const Error& problem) {
      return Error{problem.fault, about(request.saved.filename().string(), problem.message)};
    });
  }
  Both<ProfilePlan> plans{request.plan_of(0), request.plan_of(1)};
  plans[0].site = plans[1].site =
      share_launcher(plans[plans[1].site_for_device().wants_gpu ? 1 : 0].site_for_device(), job);
  const bool runs = request.timed[0] || request.timed[1] || request.outputs;
  const auto session_of = [&](std::size_t side) {
    return Session(with_options_that_apply(request.models[side]),
                   runs ? std::optional(plans[side]) : std::nullopt, job);
  };
  Session a = session_of(0);
  Session b = session_of(1);
  const Both<Session*> sessions{&a, &b};
  for (const std::size_t side : {0U, 1U})
    LH_CHECK(naming_file(sessions, side, sessions[side]->open()));
  // A live module has run already, and a file beside it was given the same arguments.
  if (request.outputs && !a.analysis().recorded_values && !b.analysis().recorded_values) {
    // Reading again with the shared inputs leaves the sizes, and so a trace's times, as they are.
    const Both<std::vector<Timings>> imported{a.analysis().timings, b.analysis().timings};
    for (const std::size_t side : {0U, 1U})
      LH_CHECK(naming_file(sessions, side, sessions[side]->runtime()));
    LH_CHECK(share_inputs(sessions));
    for (const std::size_t side : {0U, 1U}) sessions[side]->analysis().timings = imported[side];
  }

  std::vector<compare::Row> rows = compare::compare_rows(a.analysis(), b.analysis());
  std::optional<compare::OutputDifference> outputs;
  if (request.outputs) {
    job.progress(Stage::values, 0, 0);
    LH_TRY(found, compare_values(sessions, rows, *request.outputs));
    outputs = std::move(found);
  }
  std::vector<Session*> timed;
  for (const std::size_t side : {0U, 1U}) {
    if (request.timed[side]) timed.push_back(sessions[side]);
  }
  LH_CHECK(profile(timed, plans[0], job));
  if (timed.empty() && request.earlier) keep_timings(*request.earlier, sessions);
  const bool paired = request.took_turns || std::ranges::all_of(sessions, [](Session* each) {
                        return each->analysis().origin.has_model() &&
                               each->request().trace.timings.empty() && !each->request().prediction;
                      });
  Both<DType> casts{};
  for (const std::size_t side : {0U, 1U}) {
    if (request.outputs && sessions[side]->analysis().origin.has_model())
      casts[side] = dtype_of(sessions[side]->settings().precision);
  }
  compare::Comparison comparison = compare::make_comparison(
      std::move(a.analysis()), std::move(b.analysis()), std::move(rows), paired, casts);
  comparison.outputs = std::move(outputs);
  comparison.names = request.names;
  return comparison;
}

}  // namespace layerheat
