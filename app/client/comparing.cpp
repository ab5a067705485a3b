#include "app/client/comparing.h"

#include <algorithm>

#include "app/client/runner.h"
#include "core/base/text.h"
#include "core/inputs/binding.h"
#include "core/inputs/generate.h"

namespace layerheat {
namespace {

using compare::Both;

template <class T>
Result<T> about(const Session& session, Result<T> result) {
  if (!result)
    result.error().message = std::format(
        "{}: {}", printable(session.request().path.filename().string()), result.error().message);
  return result;
}

std::vector<ModelInput> tensor_inputs(const Graph& graph) {
  return {std::from_range, graph.inputs | std::views::filter([](const ModelInput& input) {
                             return input.tensor && input.value.empty();
                           })};
}

/// What the user gave for each of `inputs`, or null.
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

/// Generated values depend on an input's name and on the table that it indexes, so the two could
/// otherwise get different ones.
Result<> share_inputs(const Both<Session*>& sessions) {
  const Both<const Graph*> graphs{&sessions[0]->analysis().graph, &sessions[1]->analysis().graph};
  Both<std::vector<ModelInput>> inputs{tensor_inputs(*graphs[0]), tensor_inputs(*graphs[1])};
  if (std::ranges::is_permutation(inputs[0], inputs[1], {}, &ModelInput::name, &ModelInput::name))
    std::ranges::sort(inputs[1], {}, [&](const ModelInput& input) {
      return std::ranges::find(inputs[0], input.name, &ModelInput::name);
    });
  const auto shape = [](const ModelInput& input) { return input.type.shape; };
  if (!std::ranges::equal(inputs[0], inputs[1], {}, shape, shape)) {
    return error(Fault::usage,
                 "The two models cannot take the same input: A has {}, and B has {}. Give both the "
                 "same shapes.",
                 sessions[0]->analysis().inputs_text(), sessions[1]->analysis().inputs_text());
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
    LH_CHECK(about(*sessions[side], sessions[side]->set_inputs(std::move(options[side]))));
  return {};
}

Result<SampledTensors> fetch(Session& session, RunSettings settings, std::vector<TensorId> tensors,
                             bool of_layers, std::int64_t most_values) {
  settings.warmup = 0;
  if (of_layers) settings.optimize = Optimize::none;
  std::ranges::sort(tensors);
  LH_CHECK(check_precision(session.analysis(), settings.precision));
  LH_TRY(runner, session.runner(of_layers));
  return runner->ask(protocol::Prepare{settings})
      .and_then([&](const Environment&) {
        return runner->ask(protocol::FetchValues{std::move(tensors), most_values});
      })
      .transform_error([&](const Error& problem) { return session.explain(problem); });
}

Result<compare::OutputDifference> compare_values(const Both<Session*>& sessions,
                                                 const std::vector<compare::Row>& rows,
                                                 const CompareRequest& request) {
  constexpr std::int64_t values_in_all = 16'000'000;
  const std::int64_t each =
      std::max<std::int64_t>(values_in_all / std::max<std::int64_t>(std::ssize(rows), 1), 4096);
  Both<SampledTensors> outputs;
  Both<SampledTensors> layers;
  for (const std::size_t side : {0U, 1U}) {
    Session& session = *sessions[side];
    const RunSettings& settings = request.plan.settings;
    LH_TRY(ends, about(session, fetch(session, settings, session.analysis().graph.outputs, false,
                                      std::numeric_limits<std::int64_t>::max())));
    LH_TRY(results,
           about(session,
                 fetch(session, settings,
                       {std::from_range, rows | std::views::transform([&](const compare::Row& row) {
                                           return row.result[side];
                                         })},
                       true, each)));
    outputs[side] = std::move(ends);
    layers[side] = std::move(results);
  }
  return compare::compare_outputs(rows,
                                  {&sessions[0]->analysis().graph, &sessions[1]->analysis().graph},
                                  outputs, layers, *request.outputs);
}

}  // namespace

ModelRequest beside_another(ModelRequest request) {
  if (identify(request.path) == Format::saved) request.inputs = {};
  return request;
}

Result<compare::Comparison> compare_models(const CompareRequest& request, const Job& job) {
  const Site site = share_launcher(request.plan.place({}).site, job);
  const auto placed = [&](ModelRequest model) {
    if (request.profile || request.outputs) {
      model = request.plan.place(model);
      model.site = site;
    }
    return beside_another(model);
  };
  Session a(placed(request.models[0]), job);
  Session b(placed(request.models[1]), job);
  const Both<Session*> sessions{&a, &b};
  for (Session* session : sessions) LH_CHECK(about(*session, open_for(request.plan, *session)));
  if (request.outputs) LH_CHECK(share_inputs(sessions));

  std::vector<compare::Row> rows = compare::compare_rows(a.analysis(), b.analysis());
  std::optional<compare::OutputDifference> outputs;
  if (request.outputs) {
    job.progress(Stage::values, 0, 0);
    LH_TRY(found, compare_values(sessions, rows, request));
    if (found.within() && std::ranges::none_of(found.outputs, [](const auto& each) {
          return each.deviation.has_value();
        }))
      return error(Fault::cannot_run,
                   "No output is a tensor of numbers, so none can be compared. Export the models "
                   "with their scores as outputs.");
    outputs = std::move(found);
  }
  if (request.profile) LH_CHECK(profile(sessions, request.plan, job));
  const bool paired = !a.analysis().saved_from && !b.analysis().saved_from;
  compare::Comparison comparison = compare::make_comparison(
      std::move(a.analysis()), std::move(b.analysis()), std::move(rows), paired);
  comparison.outputs = std::move(outputs);
  return comparison;
}

}  // namespace layerheat
