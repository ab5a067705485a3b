// docs/saved.md describes the format.
#include "core/output/saved_comparison/saved_comparison.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/base/mapped_file.h"
#include "core/base/meanwhile.h"
#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/output/saved_comparison/format_3.h"
#include "core/sources/saved/json_reader.h"
#include "core/sources/saved/json_writer.h"
#include "core/sources/saved/saved.h"

namespace layerheat {
namespace {

namespace stored = comparison_format_3;
using compare::Both;

constexpr int version = 3;
constexpr double infinite = std::numeric_limits<double>::infinity();

stored::Deviation store_deviation(const compare::Deviation& deviation) {
  // An infinite noise would be read back as unknown, so the largest finite number stands for it.
  const auto finite = [](double noise) {
    return std::min(noise, std::numeric_limits<double>::max());
  };
  return {deviation.absolute, deviation.relative, deviation.scaled,
          deviation.within,   deviation.cosine,   deviation.noise.transform(finite)};
}

compare::Deviation read_deviation(const stored::Deviation& saved) {
  if (std::ranges::any_of(std::array{saved.absolute, saved.relative, saved.scaled, saved.noise},
                          [](const auto& size) { return size.value_or(0) < 0; }) ||
      std::abs(saved.cosine.value_or(0)) > 1)
    fail(Fault::bad_file, say("an output error is out of range"));
  return {saved.absolute.value_or(infinite),
          saved.relative.value_or(infinite),
          saved.scaled.value_or(infinite),
          saved.within,
          saved.cosine,
          saved.noise};
}

stored::Outputs store_outputs(const compare::OutputDifference& outputs,
                              const std::vector<compare::Row>& rows) {
  stored::Outputs saved{.rtol = outputs.tolerance.rtol,
                        .atol = outputs.tolerance.atol,
                        .other_optimizations = outputs.other_optimizations,
                        .tolerances_given = outputs.tolerance.is_given,
                        .precision = std::string(name_of(outputs.tolerance.precision))};
  for (const compare::OutputCheck& check : outputs.outputs)
    saved.tensors.push_back({check.names[0], check.names[1],
                             check.deviation.transform(store_deviation), check.problem.id,
                             texts_of(check.problem.arguments)});
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (const auto& deviation = outputs.rows[row])
      saved.layers.push_back({rows[row].result[0].value, rows[row].result[1].value,
                              store_deviation(*deviation), row == outputs.first_diverging});
  }
  return saved;
}

compare::OutputDifference read_outputs(const stored::Outputs& saved,
                                       const compare::Comparison& comparison) {
  const auto precision = magic_enum::enum_cast<compare::Coarseness>(saved.precision);
  if (!precision) fail(Fault::bad_file, say("an output error is out of range"));
  compare::OutputDifference outputs{
      .tolerance = {saved.rtol, saved.atol, saved.tolerances_given, *precision},
      .other_optimizations = saved.other_optimizations};
  if (saved.tensors.empty()) fail(Fault::bad_file, say("it compares outputs, and names none"));
  for (const stored::Output& output : saved.tensors) {
    compare::OutputCheck& check = outputs.outputs.emplace_back();
    check.names = {printable(output.a), printable(output.b)};
    check.deviation = output.deviation.transform(read_deviation);
    if (check.deviation) continue;
    // A problem has two arguments at most. Filling many fields could take any amount of memory.
    if (std::ranges::count(output.problem, '{') > 2)
      fail(Fault::bad_file, say("an output error is out of range"));
    check.problem = with_arguments(printable(output.problem), {});
    for (const std::string& argument : output.problem_arguments)
      check.problem.arguments.push_back(verbatim(printable(argument)));
  }
  std::map<Both<TensorId>, const stored::Layer*> layers;
  for (const stored::Layer& layer : saved.layers) {
    const Both<TensorId> results{TensorId(layer.a), TensorId(layer.b)};
    if (!comparison.sides[0]->graph.tensors.holds(results[0]) ||
        !comparison.sides[1]->graph.tensors.holds(results[1]))
      fail(Fault::bad_file, say("it compares a tensor that its models do not have"));
    layers.emplace(results, &layer);
  }
  for (const compare::Row& row : comparison.rows) {
    auto& deviation = outputs.rows.emplace_back();
    const auto found = layers.find(row.result);
    if (found == layers.end()) continue;
    deviation = read_deviation(found->second->deviation);
    if (found->second->first_diverging && !outputs.first_diverging)
      outputs.first_diverging = outputs.rows.size() - 1;
  }
  return outputs;
}

stored::Side store_side(const compare::Comparison& comparison, std::size_t side) {
  const Analysis& analysis = *comparison.sides[side];
  // A path such as "." or "config.json" would name another model in another working folder.
  const bool names_model = analysis.path.string().contains(analysis.file_name());
  return {names_model ? with_tilde(analysis.path) : analysis.file_name(), to_saved(analysis),
          comparison.names[side], std::string(name_of(comparison.casts[side]))};
}

Result<Analysis> read_side(const stored::Side& side, std::string_view name) {
  Result<Analysis> analysis = from_saved(side.analysis);
  if (!analysis) return error(analysis.error().fault, about(name, analysis.error().message));
  analysis->path = printable(side.file);
  return analysis;
}

Result<compare::Comparison> read_comparison(const stored::Comparison& saved) {
  LH_TRY(a, read_side(saved.a, "A"));
  LH_TRY(b, read_side(saved.b, "B"));
  std::vector<compare::Row> rows = compare::compare_rows(a, b);
  compare::Comparison comparison =
      compare::make_comparison(std::move(a), std::move(b), std::move(rows), saved.paired,
                               {parse_dtype(saved.a.cast).value_or(DType::unknown),
                                parse_dtype(saved.b.cast).value_or(DType::unknown)});
  if (!saved.a.name.empty() && !saved.b.name.empty())
    comparison.names = {printable(saved.a.name), printable(saved.b.name)};
  if (saved.outputs) comparison.outputs = read_outputs(*saved.outputs, comparison);
  return comparison;
}

std::unexpected<Error> damaged_comparison(const Message& reason) {
  return error(Fault::bad_file, say("This saved comparison is incomplete or damaged ({}).", reason),
               say("Copy the file again, or compare the models again."));
}

}  // namespace

std::string to_saved(const compare::Comparison& comparison) {
  auto b = meanwhile(comparison.rows.size(), [&] { return store_side(comparison, 1); });
  stored::File file{version, {store_side(comparison, 0), b.get(), comparison.paired}};
  if (comparison.outputs)
    file.comparison.outputs = store_outputs(*comparison.outputs, comparison.rows);
  return saved::JsonWriter::text_of(file);
}

Result<compare::Comparison> comparison_from_saved(std::string_view text) {
  try {
    saved::JsonReader reader(saved::JsonReader::Texts::exact);
    const simdjson::dom::element json = reader.parse(text);
    const int written = reader.version(json, "layerheat");
    if (written > version)
      return error(Fault::bad_file,
                   say("This comparison is in format {}, from a newer LayerHeat; this one reads up "
                       "to format {}.",
                       written, version),
                   say("Update LayerHeat."));
    if (written < version) return damaged_comparison(say("it has no version"));
    return read_comparison(reader.get<stored::File>(json).comparison);
  } catch (const Failure& failure) {
    return damaged_comparison(failure.cause().message);
  }
}

bool is_saved_comparison(const std::filesystem::path& path) {
  const auto file = MappedFile::open(path);
  if (!file) return false;
  // Another tool may have added a byte order mark, indented the text, or exchanged the two keys.
  std::string start(file->bytes().substr(0, 256));
  std::erase_if(start, [](char letter) {
    return std::string_view(
               "\xEF\xBB\xBF \t\r\n"
               "0123456789")
        .contains(letter);
  });
  return start.starts_with(R"({"layerheat":,"comparison":)") ||
         start.starts_with(R"({"comparison":{"a":{)");
}

}  // namespace layerheat
