// docs/saved.md describes the format.
#include "core/output/saved_comparison/saved_tuning.h"

#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/output/saved_comparison/format_3.h"
#include "core/output/saved_comparison/saved_comparison.h"
#include "core/sources/saved/json_reader.h"
#include "core/sources/saved/json_writer.h"

namespace layerheat {
namespace {

constexpr int tuning_version = 3;

std::unexpected<Error> damaged_tuning(const Message& reason) {
  return error(Fault::bad_file, say("This saved tuning is incomplete or damaged ({}).", reason),
               say("Copy the folder again, or tune the model again."));
}

Result<compare::Variant> read_variant(const comparison_format_3::Variant& saved,
                                      const std::filesystem::path& folder) {
  compare::Variant variant{printable(saved.name), saved.code, nullptr,
                           verbatim(printable(saved.problem))};
  if (saved.comparison.empty()) return variant;
  Result<compare::Comparison> comparison =
      MappedFile::open(folder / std::filesystem::path(saved.comparison).filename())
          .and_then([](const MappedFile& file) { return comparison_from_saved(file.bytes()); });
  if (!comparison)
    return error(comparison.error().fault, about(saved.comparison, comparison.error().message));
  if (!comparison->latency || !comparison->outputs)
    return damaged_tuning(say("{} has no timings, or no outputs", printable(saved.comparison)));
  variant.comparison = std::make_shared<const compare::Comparison>(std::move(*comparison));
  return variant;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> to_saved(const compare::Tuning& tuning) {
  std::vector<std::pair<std::string, std::string>> files;
  comparison_format_3::Tuning list{tuning_version, tuning.model};
  for (const compare::Variant& each : tuning.variants) {
    if (each.comparison)
      files.emplace_back(replace_all(each.name, "/", "_") + ".layerheat",
                         to_saved(*each.comparison));
    list.variants.push_back(
        {each.name, each.code, each.problem.text(), each.comparison ? files.back().first : ""});
  }
  files.emplace_back(tuning_list_name, saved::JsonWriter::text_of(list));
  return files;
}

Result<compare::Tuning> tuning_from_saved(const std::filesystem::path& folder) {
  LH_TRY(file, MappedFile::open(folder / tuning_list_name));
  try {
    saved::JsonReader reader(saved::JsonReader::Texts::exact);
    const simdjson::dom::element json = reader.parse(file.bytes());
    if (reader.version(json, "layerheat_tuning") > tuning_version)
      return error(Fault::bad_file, say("This tuning is from a newer LayerHeat."),
                   say("Update LayerHeat."));
    const auto list = reader.get<comparison_format_3::Tuning>(json);
    compare::Tuning tuning{printable(list.model)};
    for (const comparison_format_3::Variant& saved : list.variants) {
      LH_TRY(variant, read_variant(saved, folder));
      tuning.variants.push_back(std::move(variant));
    }
    return tuning;
  } catch (const Failure& failure) {
    return damaged_tuning(failure.cause().message);
  }
}

}  // namespace layerheat
