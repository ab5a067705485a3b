// The parts of the JSON that a page holds.
#pragma once

#include <unordered_map>

#include "core/insight/breakdown/breakdown.h"
#include "core/insight/metrics/metric.h"
#include "core/output/html/page.h"
#include "core/output/json/json.h"

namespace layerheat::html {

/// Stores each distinct value once, since a model's blocks repeat. `add` returns the value's index.
class Pool {
 public:
  std::size_t add(Json value) {
    const auto [found, is_new] = places_.try_emplace(
        value.dump(-1, ' ', false, Json::error_handler_t::replace), values_.size());
    if (is_new) values_.push_back(std::move(value));
    return found->second;
  }
  Json take() && { return std::move(values_); }

 private:
  Json values_ = Json::array();
  std::unordered_map<std::string, std::size_t> places_;
};

/// Returns a model's items and layouts, and its figures and parts for each breakdown's metric. The
/// first breakdown decides which modules start open.
Json graph_data(const Layout& layout, std::span<const Breakdown> breakdowns, Pool& pool);

Json findings_data(View view, const Outline& outline);
/// Returns null if the memory is not followed.
Json memory_data(View view, const Outline& outline);
/// Returns null if there is no timeline. page/timeline.js has the form of a bar.
Json timeline_data(View view, const Outline& outline, Pool& pool);

}  // namespace layerheat::html
