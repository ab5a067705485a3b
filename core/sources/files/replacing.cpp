#include "core/sources/files/replacing.h"

#include <algorithm>
#include <array>

#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/sources/files/candidate.h"
#include "core/sources/wire/onnx_wire.h"

namespace layerheat {
namespace {

namespace fs = std::filesystem;

/// Whether `path` is `input`, or holds its weights.
bool belongs_to(const fs::path& path, const fs::path& input) {
  std::error_code code;
  const auto is_path = [&](const fs::path& each) { return fs::equivalent(path, each, code); };
  return fs::exists(path, code) &&
         (is_path(input) || std::ranges::any_of(external_data_of(input), is_path));
}

/// Whether the bytes are a picture, or a table that a spreadsheet saved again as UTF-16.
bool is_binary_output(std::string_view bytes) {
  return std::ranges::any_of(std::array{"\x89PNG", "%PDF", "\xFF\xFE", "\xFE\xFF"},
                             [&](const char* start) { return bytes.starts_with(start); });
}

/// Whether the bytes are a recording from torch.profiler, ONNX Runtime, a browser or trtexec. A
/// trace that LayerHeat exported is excluded by the name of its one track.
bool is_recording(std::string_view bytes) {
  std::string head(bytes.substr(0, std::size_t{1} << 20U));
  std::erase_if(head, [](char letter) { return std::string_view(" \t\r\n").contains(letter); });
  return !head.contains(R"("name":"Medianson)") &&
         std::ranges::any_of(std::array{R"("traceEvents":)", R"("ph":")", R"("averageMs":)"},
                             [&](const char* key) { return head.contains(key); });
}

}  // namespace

std::vector<fs::path> external_data_of(const fs::path& model) {
  const auto file = MappedFile::open(model);
  if (!file || wire::resemblance(file->bytes()) != wire::Resemblance::model) return {};
  std::vector<fs::path> places;
  std::error_code code;
  for (const std::string& location : wire::side_files(file->bytes()).value_or({}))
    places.insert(places.end(), {model.parent_path() / location,
                                 fs::canonical(model, code).parent_path() / location});
  return places;
}

Result<> check_replaceable(const fs::path& path, Output output, std::span<const fs::path> inputs,
                           bool (*is_model)(const Candidate&)) {
  const std::string name = printable(path.string());
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return belongs_to(path, input); }))
    return error(Fault::usage, say("{} is an input, and will not be overwritten.", name),
                 say("Choose another name."));
  std::error_code code;
  if (!fs::is_regular_file(path, code) || fs::file_size(path, code) == 0) return {};
  LH_TRY(file, MappedFile::open(path));
  if (is_saved_analysis(file.bytes())) {
    if (output == Output::saved_analysis) return {};
    return error(Fault::usage, say("{} is a saved analysis, and will not be overwritten.", name),
                 say("Choose another name."));
  }
  if (is_recording(file.bytes()))
    return error(Fault::usage,
                 say("{} is a trace that a profiler recorded, and will not be overwritten.", name),
                 say("Choose another name."));
  if (Candidate::open(path).transform(is_model).value_or(false) ||
      Candidate::open(fs::canonical(path, code)).transform(is_model).value_or(false) ||
      (!is_text(file.bytes().substr(0, 4096)) && !is_binary_output(file.bytes())))
    return error(
        Fault::usage,
        say("{} holds a model, weights or other binary data, and will not be overwritten.", name),
        say("Choose another name."));
  return {};
}

}  // namespace layerheat
