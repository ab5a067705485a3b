// docs/saved.md describes the format. The names of members and of enumerators below are its keys
// and words, and files that users hold depend on them: a change needs a new version and a
// migration.
#include "core/report/saved.h"

#include <cmath>

#include "core/base/text.h"
#include "core/files/strict_json.h"
#include "core/graph/names.h"
#include "core/profile/arithmetic.h"
#include "core/profile/runtime_names.h"

namespace layerheat {
namespace {

constexpr int version = 2;
constexpr int most_depth = 16;

/// An enumerator as its name; `Last` is the last one.
template <auto Last>
struct ByName {
  using Enum = decltype(Last);

  static void to_json(StrictJson& json, Enum value) { json = name_of(value); }
  static void from_json(const StrictJson& json, Enum& value) {
    const auto& name = json.get_ref<const std::string&>();
    for (int number = 0; number <= std::to_underlying(Last); ++number) {
      value = static_cast<Enum>(number);
      if (name_of(value) == name) return;
    }
    throw std::invalid_argument(std::format("'{}' is no known word", name.substr(0, 40)));
  }
};

/// Unknown, or none, is null.
template <class Whole>
Whole whole_number(const StrictJson& json) {
  if (json.is_null()) return -1;
  if (!json.is_number_integer() || json.get<std::int64_t>() < 0 ||
      !std::in_range<Whole>(json.get<std::int64_t>()))
    throw std::invalid_argument("a count or an id is not a whole number");
  return json.get<Whole>();
}

}  // namespace
}  // namespace layerheat

// NOLINTBEGIN(readability-identifier-naming): the library names this template.
template <>
struct nlohmann::adl_serializer<layerheat::DType> : layerheat::ByName<layerheat::DType::int2> {};
template <>
struct nlohmann::adl_serializer<layerheat::Role> : layerheat::ByName<layerheat::Role::constant> {};
template <>
struct nlohmann::adl_serializer<layerheat::Kind> : layerheat::ByName<layerheat::Kind::control> {};
template <>
struct nlohmann::adl_serializer<layerheat::Rule> : layerheat::ByName<layerheat::Rule::comparison> {
};
template <>
struct nlohmann::adl_serializer<layerheat::Format> : layerheat::ByName<layerheat::Format::pt2> {};
template <>
struct nlohmann::adl_serializer<layerheat::Optimize> : layerheat::ByName<layerheat::Optimize::all> {
};
template <>
struct nlohmann::adl_serializer<layerheat::Precision>
    : layerheat::ByName<layerheat::Precision::as_saved> {};
template <>
struct nlohmann::adl_serializer<layerheat::Convention>
    : layerheat::ByName<layerheat::Convention::megengine> {};

template <>
struct nlohmann::adl_serializer<layerheat::Tf32> : layerheat::ByName<layerheat::Tf32::all> {};
template <>
struct nlohmann::adl_serializer<layerheat::Arithmetic>
    : layerheat::ByName<layerheat::Arithmetic::int8> {};

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(layerheat::StrictJson& target, const std::optional<T>& value) {
    target = value ? layerheat::StrictJson(*value) : layerheat::StrictJson();
  }
  static void from_json(const layerheat::StrictJson& source, std::optional<T>& value) {
    value = source.is_null() ? std::nullopt : std::optional(source.get<T>());
  }
};

template <class Tag>
struct nlohmann::adl_serializer<layerheat::Id<Tag>> {
  static void to_json(layerheat::StrictJson& target, layerheat::Id<Tag> id) {
    target = id ? layerheat::StrictJson(id.value) : layerheat::StrictJson();
  }
  static void from_json(const layerheat::StrictJson& source, layerheat::Id<Tag>& id) {
    id.value = layerheat::whole_number<std::int32_t>(source);
  }
};

template <>
struct nlohmann::adl_serializer<layerheat::Count> {
  static void to_json(layerheat::StrictJson& target, layerheat::Count count) {
    target = count.known() ? layerheat::StrictJson(count.value()) : layerheat::StrictJson();
  }
  static void from_json(const layerheat::StrictJson& source, layerheat::Count& count) {
    count = layerheat::whole_number<std::int64_t>(source);
  }
};
// NOLINTEND(readability-identifier-naming)

namespace layerheat {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by argument-dependent look-up.
#define LH_SAVED NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE
LH_SAVED(Sum, value, exact)
LH_SAVED(Sparse, elements, index_bytes)
LH_SAVED(TensorType, dtype, shape, sparse)
LH_SAVED(Step, rule, factors, times)
LH_SAVED(Geometry, extent, stride, permutation)
LH_SAVED(Operation, kind, steps, geometry, in_place, copies)
LH_SAVED(Tensor, name, type, role, producer, owner, varies)
LH_SAVED(Attribute, name, text)
LH_SAVED(Node, name, op, group, inputs, outputs, attributes, operation, calls, elements_written,
         bytes_written, bytes_read)
LH_SAVED(Group, path, type, parent)
LH_SAVED(ModelInput, name, type, symbols, assumed, value, tensor)
LH_SAVED(Graph, nodes, tensors, groups, inputs, outputs, warnings, live_bytes, truncated)
LH_SAVED(ValueStats, elements, zeros, nans, finite, mean, squares, min, max)
LH_SAVED(RunSettings, warmup, runs, seconds, threads, optimize, precision, cudnn_benchmark,
         deterministic)
LH_SAVED(Environment, device, device_name, runtime, threads, driver, host, why_cpu, tf32)
LH_SAVED(Limits, flops_per_second, bytes_per_second, launch_us, kernel_us, peaks)
LH_SAVED(TimedNodes, members, time, calls, kernels, fell_back, ran_as)
LH_SAVED(SweepPoint, batch, runs, peak_memory_bytes, problem)
LH_SAVED(Recording, environment, settings, plain_runs, profiled_runs, timed, overheads,
         unattributed, peak_memory_bytes, limits, sweep, warnings)
// NOLINTEND(misc-use-internal-linkage)

namespace {

/// JSON has no infinity, which is the range of a tensor with no finite element.
TensorStats finite(TensorStats stats) {
  constexpr double most = std::numeric_limits<double>::max();
  for (auto& [id, each] : stats) {
    for (double* value : {&each.mean, &each.squares, &each.min, &each.max})
      *value = std::isnan(*value) ? most : std::clamp(*value, -most, most);
  }
  return stats;
}

StrictJson parse(std::string_view text) {
  // The library's own way to watch a parse is quadratic in the length of a list of objects.
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && (text[at] == '[' || text[at] == '{') && ++depth > most_depth) {
      throw std::invalid_argument(
          std::format("it nests deeper than the limit of {} levels", most_depth));
    } else if (!quoted && (text[at] == ']' || text[at] == '}')) {
      --depth;
    }
  }
  return StrictJson::parse(text);
}

/// Text from a file is shown in terminals.
void make_printable(StrictJson& json) {
  if (json.is_string()) json = printable(json.get_ref<const std::string&>());
  if (json.is_structured()) std::ranges::for_each(json, make_printable);
}

void migrate_graph_from_1(StrictJson& graph) {
  graph["live_bytes"] = StrictJson::array();
  for (const char* list : {"tensors", "inputs"}) {
    for (StrictJson& each : graph.at(list)) each.at("type")["sparse"] = nullptr;
  }
  for (StrictJson& node : graph.at("nodes"))
    node.at("operation")["copies"] = copies_in_onnx(node.at("op").get<std::string>()) &&
                                     node.at("operation").at("kind") == "view";
}

/// Version 1 has one peak, for the model's floating-point type, and does not say whether a GPU
/// used TF32.
void migrate_from_1(StrictJson& json) {
  migrate_graph_from_1(json.at("graph"));
  StrictJson& recording = json.at("recording");
  if (recording.is_null()) return;
  // On the CPU, the kernels that it lists are the runtime's operators.
  for (StrictJson& group : recording.at("timed"))
    group["ran_as"] =
        recording.at("environment").at("device") == "cpu" ? main_operator(group.at("kernels")) : "";
  StrictJson& environment = recording.at("environment");
  environment["tf32"] = environment.at("device") == "cpu" ? StrictJson(Tf32::none) : StrictJson();
  StrictJson& limits = recording.at("limits");
  if (limits.is_null()) return;
  const Graph weights{.tensors = json.at("graph").at("tensors")};
  const ArithmeticFinder finder(weights, recording.at("settings").at("precision"), Tf32::none);
  limits["kernel_us"] = nullptr;
  limits["peaks"] = std::map<Arithmetic, double>{{finder.usual(), limits.at("flops_per_second")}};
}

Analysis read_analysis(const StrictJson& json) {
  const auto require = [](bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(what);
  };
  Analysis analysis{.format = json.at("format"),
                    .saved_from = json.at("model").get<std::string>(),
                    .graph = json.at("graph"),
                    .frames_per_sample = whole_number<int>(json.at("frames_per_sample"))};
  const Graph& graph = analysis.graph;
  require(graph.consistent() && analysis.frames_per_sample > 0, "its graph contradicts itself");
  analysis.counts = count(graph);
  if (const auto convention = json.at("convention").get<std::optional<Convention>>())
    analysis.convention = count_as(*convention, graph);
  if (auto stats = json.at("tensor_stats").get<std::optional<TensorStats>>()) {
    const auto fits = [&](const auto& entry) {
      return graph.tensors.holds(entry.first) && entry.second.zeros >= 0 &&
             entry.second.zeros <= entry.second.elements;
    };
    require(std::ranges::all_of(*stats, fits), "its statistics do not fit its graph");
    analysis.values = ValueFindings::of(graph, std::move(*stats));
  }
  if (auto recording = json.at("recording").get<std::optional<Recording>>()) {
    require(recording->fits(graph), "its timings do not fit its graph");
    analysis.profile = summarize(graph, analysis.counts, std::move(*recording));
  }
  return analysis;
}

}  // namespace

std::string to_saved(const Analysis& analysis) {
  const Costs& total = analysis.counts.total;
  const StrictJson json{
      {"model", analysis.saved_from.value_or(analysis.path).string()},
      {"format", analysis.format},
      {"frames_per_sample", analysis.frames_per_sample},
      {"counts",
       {{"params", total.params.value},
        {"macs", total.macs.value},
        {"flops", total.flops.value},
        {"activations", total.activations.value},
        {"uncertain", analysis.counts.uncertain()}}},
      {"graph", analysis.graph},
      {"convention", analysis.convention.transform(
                         [](const ConventionCounts& counts) { return counts.convention; })},
      {"tensor_stats", analysis.values.transform(
                           [](const ValueFindings& values) { return finite(values.tensors); })},
      {"recording",
       analysis.profile.transform([](const Profile& profile) { return profile.recording; })}};
  // The version comes first, where earlier releases look for it.
  return std::format("{{\"layerheat\":{},{}\n", version,
                     json.dump(-1, ' ', false, StrictJson::error_handler_t::replace).substr(1));
}

Result<Analysis> from_saved(std::string_view text) {
  return guarded(Fault::bad_file, [&] {
    const auto damaged = [](std::string_view reason) {
      return Failure(
          {Fault::bad_file, std::format("This saved analysis is incomplete or damaged ({}). Copy "
                                        "it again, or save it anew from its model.",
                                        printable(reason.substr(0, 200)))});
    };
    try {
      StrictJson json = parse(text);
      const int written = whole_number<int>(json.at("layerheat"));
      if (written > version)
        fail(Fault::bad_file,
             "This analysis is in format {}, from a newer LayerHeat; this one reads up to format "
             "{}. Update LayerHeat.",
             written, version);
      if (written < 1) throw std::invalid_argument("it has no version");
      make_printable(json);
      if (written == 1) migrate_from_1(json);
      return read_analysis(json);
    } catch (const StrictJson::parse_error& problem) {
      throw damaged(std::format("its text breaks off at byte {}", problem.byte));
    } catch (const StrictJson::exception& problem) {
      const std::string_view reason = problem.what();
      throw damaged(trim(reason.substr(reason.find(']') + 1)));
    } catch (const std::invalid_argument& problem) {
      throw damaged(problem.what());
    }
  });
}

}  // namespace layerheat
