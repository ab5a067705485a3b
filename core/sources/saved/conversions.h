// Conversions from each saved format to the next, and between the newest format and an analysis.
#pragma once

#include <ranges>

#include "core/sources/saved/format_3.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat::saved {

format_2::File migrate(const format_1::File& file);
format_3::File migrate(format_2::File file);

format_3::File to_file(const Analysis& analysis, const Timings* earlier);
/// Throws a `Failure` if the file contradicts itself. The message is a clause, not a sentence.
Analysis from_file(const format_3::File& file);

/// Converts each item of a list, or the content of an optional, with the overloads of `Convert`.
template <class Convert>
struct EachWith {
  template <class Item>
  static auto each(const std::vector<Item>& items) {
    return std::ranges::to<std::vector>(
        items | std::views::transform([](const Item& item) { return Convert::one(item); }));
  }
  template <class Item>
  static auto each(const std::optional<Item>& item) {
    return item.transform([](const Item& content) { return Convert::one(content); });
  }

 private:
  friend Convert;
  EachWith() = default;
};

}  // namespace layerheat::saved
