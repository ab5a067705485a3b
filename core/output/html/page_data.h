// The parts of the JSON that a page holds.
#pragma once

#include <unordered_map>

#include "core/insight/metrics/metric.h"
#include "core/output/html/page.h"
#include "core/output/text/json.h"

namespace layerheat::html {

/// Holds each value once, since a model's blocks repeat. Others refer to it by its place.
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

/// The items and rooms of one model, with `metrics` for each. Those that hold the first start open.
Json graph_data(const Analysis& analysis, const Layout& layout, std::span<const Metric> metrics,
                Pool& pool);

/// What a click on a node shows: the places of pairs of a label and its lines.
Json node_facts(const Analysis& analysis, NodeId id, Pool& pool);

}  // namespace layerheat::html
