#include "core/output/table/tuning_table.h"

#include <cmath>

namespace layerheat::compare {
namespace {

Message result_words(const Variant& variant) {
  if (!variant.comparison) return say("no result");
  if (!variant.comparison->outputs->within()) return say("outputs differ");
  return std::array{say("faster"), say("slower"), say("within noise")}.at(
      std::to_underlying(variant.verdict()));
}

std::string speedup_text(const Variant& variant) {
  const auto [value, interval] = variant.speedup();
  return std::format("{:.2f}×", value) +
         (interval ? std::format(" ({:.2f} to {:.2f})", (*interval)[0], (*interval)[1]) : "");
}

}  // namespace

Table tuning_table(const Tuning& tuning) {
  Table table{.rows = tuning.variants.size()};
  const auto always = [&](const char* key, const Message& title, auto cell) {
    table.add(key, title.text(), Unit::text,
              [&tuning, cell](std::size_t row) -> Cell { return cell(tuning.variants[row]); });
  };
  const auto measured = [&](const char* key, const Message& title, Unit unit, auto cell) {
    table.add(key, title.text(), unit, [&tuning, cell](std::size_t row) {
      return tuning.variants[row].comparison ? Cell(cell(tuning.variants[row])) : Cell();
    });
  };
  const auto bound = [](std::size_t end) {
    return [end](const Variant& each) {
      return each.speedup().interval.transform([&](const Both<double>& ends) { return ends[end]; });
    };
  };
  always("name", say("Variant"), [](const Variant& each) { return each.name; });
  measured("latency_us", say("Latency"), Unit::time,
           [](const Variant& each) { return each.comparison->timings(1).latency.median; });
  measured("baseline_us", say("As it is"), Unit::time,
           [](const Variant& each) { return each.comparison->timings(0).latency.median; });
  measured("speedup", {}, Unit::plain, [](const Variant& each) { return each.speedup().value; });
  measured("speedup_low", {}, Unit::plain, bound(0));
  measured("speedup_high", {}, Unit::plain, bound(1));
  measured("", say("Speed-up"), Unit::plain, speedup_text);
  measured("verdict", {}, Unit::text, [](const Variant& each) { return name_of(each.verdict()); });
  measured("agrees", {}, Unit::text,
           [](const Variant& each) { return each.comparison->outputs->within(); });
  always("", say("Result"), result_words);
  measured("cosine", say("Cosine"), Unit::cosine,
           [](const Variant& each) { return each.worst_output().cosine; });
  measured("snr_db", say("Signal-to-noise"), Unit::decibels,
           [](const Variant& each) { return each.worst_output().snr_db(); });
  measured("peak_memory_bytes", say("Peak memory"), Unit::bytes, [](const Variant& each) {
    return each.comparison->timings(1).recording.peak_memory_bytes;
  });
  always("code", {}, [](const Variant& each) { return each.code; });
  always("problem", {},
         [](const Variant& each) { return each.comparison ? Cell() : Cell(each.problem); });
  return table;
}

}  // namespace layerheat::compare
