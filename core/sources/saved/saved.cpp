// docs/saved.md describes the format.
#include "core/sources/saved/saved.h"

#include "core/base/text.h"
#include "core/sources/saved/conversions.h"

namespace layerheat {
namespace {

constexpr int version = 3;
constexpr int most_depth = 64;

StrictJson parse(std::string_view text) {
  // Scan by hand, since the library's parser callback takes quadratic time on a list of objects.
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && (text[at] == '[' || text[at] == '{') && ++depth > most_depth) {
      fail(Fault::bad_file, say("it nests deeper than the limit of {} levels", most_depth));
    } else if (!quoted && (text[at] == ']' || text[at] == '}')) {
      --depth;
    }
  }
  return StrictJson::parse(text);
}

/// Text from a file is shown in terminals, so it must hold no control characters.
void make_printable(StrictJson& json) {
  if (json.is_string()) json = printable(json.get_ref<const std::string&>());
  if (json.is_structured()) std::ranges::for_each(json, make_printable);
}

/// Each format is read by its own structs, and then goes through every later migration.
format_3::File newest_form(const StrictJson& json, int written) {
  if (written < 1) fail(Fault::bad_file, say("it has no version"));
  if (written == 1) return saved::migrate(saved::migrate(json.get<format_1::File>()));
  return written == 2 ? saved::migrate(json.get<format_2::File>()) : json.get<format_3::File>();
}

std::unexpected<Error> damaged(const Message& reason) {
  return error(Fault::bad_file, say("This saved analysis is incomplete or damaged ({}).", reason),
               say("Copy the file again, or open the model and save a new analysis."));
}

}  // namespace

std::string to_saved(const Analysis& analysis, const Timings* earlier) {
  const Costs& total = analysis.counts.total;
  StrictJson json = saved::to_file(analysis, earlier);
  const auto known = [](const Sum& sum) {
    return sum.blank() ? StrictJson() : StrictJson(sum.value);
  };
  json["counts"] = {{"params", known(total.params)},
                    {"macs", known(total.macs)},
                    {"flops", known(total.flops)},
                    {"activations", known(total.activations)},
                    {"uncertain", analysis.counts.uncertain()}};
  // The version comes first, where earlier releases look for it.
  return std::format("{{\"layerheat\":{},{}\n", version,
                     json.dump(-1, ' ', false, StrictJson::error_handler_t::replace).substr(1));
}

Result<Analysis> from_saved(std::string_view text) {
  try {
    StrictJson json = parse(text);
    const int written = json.at("layerheat").get<std::optional<int>>().value_or(0);
    if (written > version)
      return error(Fault::bad_file,
                   say("This analysis is in format {}, from a newer LayerHeat; this one reads up "
                       "to format {}.",
                       written, version),
                   say("Update LayerHeat."));
    make_printable(json);
    return saved::from_file(newest_form(json, written));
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
