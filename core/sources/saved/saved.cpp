// docs/saved.md describes the format.
#include "core/sources/saved/saved.h"

#include <future>

#include "core/base/text.h"
#include "core/sources/saved/conversions.h"

namespace layerheat {
namespace {

constexpr int version = 3;
constexpr std::size_t most_depth = 64;

struct NewerFormat : std::exception {
  explicit NewerFormat(int number) : written(number) {}
  int written;
};

/// A file's text, with the graph's nodes and tensors cut out. As one tree of JSON values, they
/// would take twelve times the file's size.
struct Cut {
  std::string rest;  ///< Has a 0 for each of them.
  std::vector<std::string_view> nodes;
  std::vector<std::string_view> tensors;
};

/// Also checks the depth. The library's parser callback takes quadratic time on a list of objects.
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
      const std::size_t first = ++at;
      while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
      if (depth < list_depth) keys[depth] = text.substr(first, at - first);
    } else if (letter == '[' || letter == '{') {
      if (depth == list_depth) start = at;
      if (++depth > most_depth)
        fail(Fault::bad_file, say("it nests deeper than the limit of {} levels", most_depth));
    } else if ((letter == ']' || letter == '}') && depth > 0) {
      --depth;
      if (depth != list_depth || keys[1] != "graph" || !one_of(keys[2], "nodes tensors")) continue;
      (keys[2] == "nodes" ? cut.nodes : cut.tensors).push_back(text.substr(start, at + 1 - start));
      cut.rest.append(text.substr(copied, start - copied)) += '0';
      copied = at + 1;
    }
  }
  cut.rest += text.substr(copied);
  return cut;
}

/// Text from a file is shown in terminals, so it must hold no control characters.
void make_printable(StrictJson& json) {
  if (json.is_string()) json = printable(json.get_ref<const std::string&>());
  if (json.is_structured()) std::ranges::for_each(json, make_printable);
}

StrictJson parse(std::string_view text) {
  StrictJson json = StrictJson::parse(text);
  make_printable(json);
  return json;
}

template <class Item>
std::vector<Item> parse_each(const std::vector<std::string_view>& texts) {
  std::vector<Item> items;
  items.reserve(texts.size());
  for (const std::string_view text : texts) items.push_back(parse(text).get<Item>());
  return items;
}

/// `json` is the parsed `cut.rest`.
template <class File>
File with_lists(StrictJson json, const Cut& cut) {
  // A list that holds anything else stays, and so is refused.
  for (const auto& [key, size] :
       {std::pair{"nodes", cut.nodes.size()}, {"tensors", cut.tensors.size()}}) {
    if (StrictJson& list = json.at("graph").at(key); list.size() == size) list.clear();
  }
  File file = json.get<File>();
  auto tensors = std::async([&] { return parse_each<format_2::Tensor>(cut.tensors); });
  file.graph.nodes = parse_each<format_2::Node>(cut.nodes);
  file.graph.tensors = tensors.get();
  return file;
}

/// Each format is read by its own structs, and then goes through every later migration.
format_3::File newest_form(std::string_view text) {
  const Cut cut = cut_lists(text);
  try {
    StrictJson json = parse(cut.rest);
    const int written = json.at("layerheat").get<std::optional<int>>().value_or(0);
    if (written > version) throw NewerFormat(written);
    if (written < 1) fail(Fault::bad_file, say("it has no version"));
    if (written == 1) return saved::migrate(saved::migrate(parse(text).get<format_1::File>()));
    return written == 2 ? saved::migrate(with_lists<format_2::File>(std::move(json), cut))
                        : with_lists<format_3::File>(std::move(json), cut);
  } catch (const StrictJson::parse_error&) {
    std::ignore = StrictJson::parse(text);  // This throws the error with its place in the file.
    throw;
  }
}

std::string text_of(const StrictJson& json) {
  return json.dump(-1, ' ', false, StrictJson::error_handler_t::replace);
}

template <class Item>
std::string list_text(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) (text += text.empty() ? "" : ",") += text_of(item);
  return text;
}

std::unexpected<Error> damaged(const Message& reason) {
  return error(Fault::bad_file, say("This saved analysis is incomplete or damaged ({}).", reason),
               say("Copy the file again, or open the model and save a new analysis."));
}

}  // namespace

std::string to_saved(const Analysis& analysis, const Timings* earlier) {
  const Costs& total = analysis.counts.total;
  format_3::File file = saved::to_file(analysis, earlier);
  auto tensors = std::async([&] { return list_text(std::exchange(file.graph.tensors, {})); });
  const std::string nodes = list_text(std::exchange(file.graph.nodes, {}));
  tensors.wait();
  StrictJson json = file;
  StrictJson graph = std::move(json["graph"]);
  json.erase("graph");
  graph.erase("nodes");
  graph.erase("tensors");
  const auto known = [](const Sum& sum) {
    return sum.blank() ? StrictJson() : StrictJson(sum.value);
  };
  json["counts"] = {{"params", known(total.params)},
                    {"macs", known(total.macs)},
                    {"flops", known(total.flops)},
                    {"activations", known(total.activations)},
                    {"uncertain", analysis.counts.uncertain()}};
  // The version comes first, where earlier releases look for it.
  std::string text = std::format("{{\"layerheat\":{},{}", version, text_of(json).substr(1));
  text.pop_back();
  text.append(R"(,"graph":{"nodes":[)").append(nodes).append(R"(],"tensors":[)");
  text.append(tensors.get()).append("],").append(text_of(graph).substr(1)).append("}\n");
  return text;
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
  } catch (const StrictJson::parse_error& problem) {
    return damaged(say("it is truncated at byte {}", problem.byte));
  } catch (const StrictJson::exception& problem) {
    const std::string_view reason = problem.what();
    return damaged(verbatim(printable(trim(reason.substr(reason.find(']') + 1, 200)))));
  } catch (const Failure& failure) {
    return damaged(failure.cause().message);
  }
}

}  // namespace layerheat
