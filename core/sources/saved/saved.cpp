// docs/saved.md describes the format.
#include "core/sources/saved/saved.h"

#include "core/base/meanwhile.h"
#include "core/base/name_table.h"
#include "core/sources/saved/conversions.h"
#include "core/sources/saved/json_reader.h"
#include "core/sources/saved/json_writer.h"

namespace layerheat {
namespace {

using saved::JsonReader;

constexpr int version = 3;

struct NewerFormat : std::exception {
  explicit NewerFormat(int number) : written(number) {}
  int written;
};

/// A file's text, with the graph's nodes and tensors cut out. Parsed as a whole, they would
/// take four times the file's size.
struct Cut {
  std::string rest;  ///< Has empty lists in their place.
  std::vector<std::string_view> nodes;
  std::vector<std::string_view> tensors;
};

std::size_t closing_quote(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

Cut cut_lists(std::string_view text) {
  constexpr std::size_t list_depth = 3;  // As in {"graph": {"nodes": [.
  Cut cut;
  std::array<std::string_view, list_depth> keys;
  std::size_t depth = 0;
  std::size_t copied = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      const std::size_t first = at + 1;
      at = closing_quote(text, first);
      if (depth < list_depth) keys[depth] = text.substr(first, at - first);
    } else if (letter == '[' || letter == '{') {
      if (depth == list_depth) start = at;
      if (++depth > JsonReader::most_depth)
        fail(Fault::bad_file,
             say("it nests deeper than the limit of {} levels", JsonReader::most_depth));
    } else if ((letter == ']' || letter == '}') && depth > 0) {
      --depth;
      if (depth != list_depth || keys[1] != "graph" || !one_of(keys[2], "nodes tensors")) continue;
      auto& items = keys[2] == "nodes" ? cut.nodes : cut.tensors;
      // Anything but a comma between two of them stays, and so is refused.
      const std::string_view before = text.substr(copied, start - copied);
      if (items.empty() || trim(before) != ",") cut.rest += before;
      items.push_back(text.substr(start, at + 1 - start));
      copied = at + 1;
    }
  }
  cut.rest += text.substr(copied);
  return cut;
}

template <class Item>
std::vector<Item> parse_each(const std::vector<std::string_view>& texts) {
  JsonReader reader(JsonReader::Texts::printable);
  std::vector<Item> items;
  items.reserve(texts.size());
  for (const std::string_view text : texts) items.push_back(reader.get<Item>(reader.parse(text)));
  return items;
}

template <class File>
File with_lists(File file, const Cut& cut) {
  auto& graph = file.graph;
  auto tensors = meanwhile(cut.tensors.size(), [&] {
    return parse_each<typename decltype(graph.tensors)::value_type>(cut.tensors);
  });
  graph.nodes = parse_each<typename decltype(graph.nodes)::value_type>(cut.nodes);
  graph.tensors = tensors.get();
  return file;
}

/// Each format is read by its own structs, and then goes through every later migration.
format_3::File newest_form(std::string_view text) {
  const Cut cut = cut_lists(text);
  JsonReader reader(JsonReader::Texts::printable);
  const simdjson::dom::element json = reader.parse(cut.rest);
  const int written = reader.version(json, "layerheat");
  if (written > version) throw NewerFormat(written);
  if (written < 1) fail(Fault::bad_file, say("it has no version"));
  if (written == 1)
    return saved::migrate(saved::migrate(with_lists(reader.get<format_1::File>(json), cut)));
  return written == 2 ? saved::migrate(with_lists(reader.get<format_2::File>(json), cut))
                      : with_lists(reader.get<format_3::File>(json), cut);
}

/// The totals are for other programs, and are never read back.
struct SavedTotals {
  format_2::Count params;
  format_2::Count macs;
  format_2::Count flops;
  format_2::Count activations;
  std::vector<std::string> uncertain;
};
LH_KEYS(SavedTotals, params, macs, flops, activations, uncertain)

struct SavedHead {
  int layerheat = version;  ///< It comes first, where earlier releases look for it.
  SavedTotals counts;
};
LH_KEYS(SavedHead, layerheat, counts)

std::unexpected<Error> damaged(const Message& reason) {
  return error(Fault::bad_file, say("This saved analysis is incomplete or damaged ({}).", reason),
               say("Copy the file again, or open the model and save a new analysis."));
}

}  // namespace

std::string to_saved(const Analysis& analysis, const Timings* earlier) {
  const Costs& total = analysis.counts.total;
  const auto known = [](const Sum& sum) {
    return sum.blank() ? format_2::Count() : format_2::Count(sum.value);
  };
  return saved::JsonWriter::text_of(
      SavedHead{.counts = {known(total.params), known(total.macs), known(total.flops),
                           known(total.activations), analysis.counts.uncertain()}},
      saved::to_file(analysis, earlier));
}

Result<Analysis> from_saved(std::string_view text) {
  try {
    return saved::from_file(newest_form(text));
  } catch (const NewerFormat& newer) {
    return error(Fault::bad_file,
                 say("This analysis is in format {}, from a newer LayerHeat; this one reads up "
                     "to format {}.",
                     newer.written, version),
                 say("Update LayerHeat."));
  } catch (const Failure& failure) {
    return damaged(failure.cause().message);
  }
}

}  // namespace layerheat
