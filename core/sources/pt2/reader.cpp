// Reads the archive's signature: its inputs and its list of weights. lowering.cpp reads the nodes.
#include "core/sources/pt2/reader.h"

#include "core/base/python_stack.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/sources/aten/packed_weights.h"
#include "core/sources/files/archive.h"
#include "core/sources/pt2/lowering.h"
#include "core/sources/pt2/weights.h"

namespace layerheat::pt2 {
namespace {

constexpr std::size_t most_json_bytes = std::size_t{1} << 30U;
constexpr int most_json_depth = 256;

Json read_json(const Archive& archive, const std::string& name) {
  const std::string text = or_fail(archive.read(archive.top_folder() + name, most_json_bytes));
  // Stack traces are most of the text, so each is cut to two lines: the place in the user's code,
  // and the innermost statement.
  bool is_stack = false;
  return Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > most_json_depth)
      fail(Fault::bad_file,
           say("Its JSON nests deeper than the limit of {} levels.", most_json_depth));
    const bool is_key = event == Json::parse_event_t::key;
    if (std::exchange(is_stack, is_key && parsed == "stack_trace") && parsed.is_string()) {
      const std::string_view stack = trim(parsed.get_ref<const std::string&>());
      parsed = users_line(stack) + '\n' + std::string(stack.substr(stack.rfind('\n') + 1));
    }
    return !is_key || parsed != "from_node";
  });
}

std::string choose_model(const Archive& archive, const std::string& method) {
  const std::string prefix = archive.top_folder() + "models/";
  std::vector<std::string> models;
  for (const std::string& name : archive.names()) {
    if (name.starts_with(prefix) && name.ends_with(".json"))
      models.push_back(name.substr(prefix.size(), name.size() - prefix.size() - 5));
  }
  if (models.empty())
    fail(Fault::bad_file, say("This .pt2 file holds compiled code from AOTInductor, but no graph."),
         say("Save the exported program with torch.export.save."));
  if (method.empty() || (method == "forward" && models.size() == 1))
    return std::ranges::count(models, "model") > 0 ? "model" : models[0];
  if (std::ranges::count(models, method) == 0)
    fail(Fault::usage, say("The file has no program '{}'. It has: {}.", printable(method),
                           printable(join(models, ", "))));
  return method;
}

std::vector<Property> metadata_of(const Archive& archive, const std::string& name,
                                  const Json& model) {
  const Json schema = model.value("schema_version", Json::object());
  std::vector<Property> all{
      {say("Format"),
       std::format("torch.export {}.{}", schema.value("major", 0), schema.value("minor", 0))},
      {say("Producer"), "pytorch " + model.value("torch_version", "")},
      {say("Graph's name"), name}};
  const Json versions = model.value("opset_version", Json::object());
  std::vector<std::string> lines;
  for (const auto& [domain, version] : versions.items())
    lines.push_back(domain + ' ' + version.dump());
  all.push_back({say("Opsets"), join(lines, ", ")});
  lines.clear();
  const Json ranges = model.value("range_constraints", Json::object());
  for (const auto& [symbol, range] : ranges.items()) {
    const Json most = range.value("max_val", Json());
    lines.push_back(std::format("{}: {} … {}", symbol, range.value("min_val", Json()).dump(),
                                most.is_null() ? "∞" : most.dump()));
  }
  if (!lines.empty()) all.push_back({say("Dynamic sizes"), join(lines, "\n")});
  for (const std::string& entry : archive.names()) {
    if (!entry.starts_with(archive.top_folder() + "extra/")) continue;
    all.push_back({verbatim(entry.substr(archive.top_folder().size())),
                   archive.read(entry, most_property_bytes)
                       .value_or(bytes_text(static_cast<double>(archive.size(entry))))});
  }
  return all;
}

class SignatureReader {
 public:
  SignatureReader(const Archive& archive, const std::string& name, const Json& model,
                  Lowering& lowering, Weights& weights)
      : model_(model),
        graph_(model.at("graph_module").at("graph")),
        lowering_(lowering),
        weights_(weights) {
    for (const char* kind : {"weights", "constants"}) {
      const std::string entry = std::format("data/{0}/{1}_{0}_config.json", kind, name);
      if (!archive.has(archive.top_folder() + entry)) continue;
      const Json config = read_json(archive, entry);
      for (const auto& [tensor, place] : config.at("config").items()) {
        const std::string path =
            std::format("data/{}/{}", kind, place.at("path_name").get<std::string>());
        // A missing entry means a damaged file, which a run will report. An empty entry has no
        // values.
        const std::string whole = archive.top_folder() + path;
        weights.add_place(tensor, path, !archive.has(whole) || archive.size(whole) > 0, place);
      }
    }
  }

  void read(InputOptions options) {
    std::vector<ModelInput> numbers;
    std::vector<std::string> input_names;
    for (const Json& spec : model_.at("graph_module").at("signature").at("input_specs")) {
      const auto [kind, entry] = union_member(spec);
      if (kind == "parameter" || kind == "buffer" || kind == "tensor_constant") {
        const Role role = kind == "parameter" ? Role::param : Role::buffer;
        const std::string value = entry.at("arg").at("name");
        weights_.add(value, entry.at(kind + "_name"),
                     kind == "tensor_constant" ? Role::constant : role, meta(value));
      } else if (kind == "user_input" && entry.at("arg").contains("as_tensor")) {
        input_names.push_back(entry.at("arg").at("as_tensor").at("name"));
      } else if (kind == "user_input" && entry.at("arg").contains("as_sym_int")) {
        numbers.push_back(add_number(entry.at("arg").at("as_sym_int").at("as_name"), options));
      } else if (kind == "constant_input" && options.values.contains(entry.at("name"))) {
        fail(Fault::usage,
             say("The argument '{}' was fixed when the model was exported.",
                 printable(entry.at("name").get<std::string>())),
             say("Export it again with the value you want."));
      } else if (kind != "constant_input") {
        lowering_.program().obstacle = say("It takes an argument that is not a tensor.");
      }
    }
    add_inputs(input_names, options);
    for (ModelInput& number : numbers) lowering_.builder().add_input(std::move(number), false);
  }

 private:
  [[nodiscard]] const Json& meta(const std::string& value) const {
    return graph_.at("tensor_values").at(value);
  }

  /// Adds an integer argument. Its value is taken out of `options`, or else comes from the export's
  /// example.
  ModelInput add_number(const std::string& name, InputOptions& options) {
    const Json& size = graph_.at("sym_int_values").at(name).at("as_expr");
    const auto given = options.values.extract(name);
    const auto number =
        given ? parse_integer(given.mapped()) : size.at("hint").at("as_int").get<std::int64_t>();
    if (!number)
      fail(Fault::usage, say("The argument '{}' needs a whole number, not '{}'.", printable(name),
                             printable(given.mapped())));
    for (const std::string& symbol : symbols_in(size.at("expr_str").get<std::string>()))
      lowering_.symbols()[symbol] = *number;
    lowering_.define_number(name, *number);
    return {.name = name, .type = {DType::int64, Shape{}}, .value = std::to_string(*number)};
  }

  /// An input size such as 2*s0 + 1 is named by its whole expression; `solve` then finds the
  /// symbol's value.
  void add_inputs(const std::vector<std::string>& names, const InputOptions& options) {
    std::vector<ModelInput> declared;
    std::vector<Shape> examples;
    std::vector<std::tuple<std::size_t, std::size_t, std::string>> open_sizes;
    for (const std::string& name : names) {
      ModelInput& input =
          declared.emplace_back(ModelInput{.name = name, .type = type_of(meta(name), {})});
      Shape& example = examples.emplace_back();
      for (const Json& size : meta(name).at("sizes")) {
        example.push_back(-1);
        std::string& symbol = input.symbols.emplace_back();
        if (!size.contains("as_expr")) continue;
        const std::string expression = size.at("as_expr").at("expr_str");
        const auto inside = symbols_in(expression);
        if (inside.empty()) continue;
        symbol = expression.starts_with("Symbol(")
                     ? inside[0]
                     : std::format("{}.{}", name, input.symbols.size() - 1);
        if (const Json& hint = size.at("as_expr").at("hint"); hint.contains("as_int"))
          example.back() = hint.at("as_int");
        open_sizes.emplace_back(declared.size() - 1, input.symbols.size() - 1, expression);
      }
    }
    Binding binding = or_fail(bind_inputs(std::move(declared), options, examples));
    std::ranges::stable_partition(
        open_sizes, [](const auto& each) { return std::get<2>(each).starts_with("Symbol("); });
    for (const auto& [index, axis, expression] : open_sizes) {
      std::int64_t& size = (*binding.inputs[index].type.shape)[axis];
      const Count implied = evaluate(expression, lowering_.symbols());
      if (implied.known() && binding.specs[index] == nullptr) size = implied.value();
      solve(expression, size, binding.inputs[index]);
    }
    for (const ModelInput& input : binding.inputs) {
      lowering_.program().input_slots.push_back(
          lowering_.define(input.name, lowering_.builder().add_input(input), meta(input.name)));
    }
  }

  void solve(const std::string& expression, std::int64_t size, const ModelInput& input) {
    Symbols& symbols = lowering_.symbols();
    const std::string symbol = symbols_in(expression)[0];
    // A size grows with its symbol, so a binary search finds the symbol's value.
    if (!symbols.contains(symbol)) {
      symbols[symbol] = *std::ranges::partition_point(
          std::views::iota(std::int64_t{0}, std::max<std::int64_t>(size, 0)),
          [&](std::int64_t guess) {
            symbols[symbol] = guess;
            return evaluate(expression, symbols).value() < size;
          });
    }
    const Json range =
        model_.value("range_constraints", Json::object()).value(symbol, Json::object());
    const auto bound = [&](const char* key, std::int64_t otherwise) {
      return range.contains(key) && range.at(key).is_number_integer()
                 ? range.at(key).get<std::int64_t>()
                 : otherwise;
    };
    // PyTorch writes a lower bound of 2 for any dynamic size, but does not enforce it.
    const std::int64_t least = bound("min_val", 0) > 2 ? bound("min_val", 0) : 0;
    const std::int64_t most = bound("max_val", std::numeric_limits<std::int64_t>::max());
    if (evaluate(expression, symbols) != size || symbols[symbol] < least ||
        symbols[symbol] > most) {
      fail(Fault::usage,
           say("Input '{}' cannot be {}: the export ties that size to {}, which it allows from {} "
               "to {}.",
               printable(input.name), input.type.text(), printable(symbol), least,
               bound("max_val", -1) < 0 ? say("any size") : as_argument(most)),
           say("Choose other sizes, or export again."));
    }
  }

  const Json& model_;
  const Json& graph_;
  Lowering& lowering_;
  Weights& weights_;
};

}  // namespace

void ObservedShape::add(const std::vector<TensorType>& seen) {
  if (calls++ == 0) outputs = seen;
  for (auto [common, type] : std::views::zip(outputs, seen)) common = common_type(common, type);
}

Result<Model> read(const std::filesystem::path& path, const InputOptions& options,
                   const ObservedShapes& observed) {
  LH_TRY(archive, Archive::open(path));
  return guarded(Fault::bad_file, [&] {
    try {
      const std::string name = choose_model(archive, options.method);
      const Json model = read_json(archive, std::format("models/{}.json", name));
      Lowering lowering(observed);
      lowering.program().torch_version = printable(model.value("torch_version", ""));
      Weights weights(lowering);
      SignatureReader(archive, name, model, lowering, weights).read(options);
      Model imported = std::move(lowering).finish(model.at("graph_module").at("graph"));
      aten::count_packed_weights(imported.graph);
      weights.settle_ties(imported.graph);
      imported.graph.metadata = metadata_of(archive, name, model);
      return imported;
    } catch (const Json::exception& problem) {
      fail(Fault::bad_file,
           say("The program inside is damaged, or in a layout that is not known ({}).",
               printable(problem.what())),
           say("Export it again with PyTorch 2.9 or newer."));
    }
  });
}

}  // namespace layerheat::pt2
