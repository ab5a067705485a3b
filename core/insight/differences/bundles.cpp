#include "core/insight/differences/bundles.h"

#include <algorithm>
#include <map>

#include <cmath>
#include "core/insight/breakdown/blocks.h"
#include "core/model/graph/names.h"

namespace layerheat::compare {
namespace {

class Bundler {
 public:
  explicit Bundler(const Comparison& comparison) : comparison_(comparison) {}

  void add(RowGroup bundle, std::size_t row) {
    const auto [place, is_new] = places_.try_emplace(bundle.name.id, bundles_.size());
    if (is_new) bundles_.push_back(std::move(bundle));
    std::vector<std::size_t>& rows = bundles_[place->second].rows;
    if (rows.empty() || rows.back() != row) rows.push_back(row);
  }

  /// `place(row, side, lead)` adds a row. It gets B's lead node, unless only A's is in a module.
  template <class Place>
  std::vector<RowGroup> collect(const Place& place) {
    for (std::size_t row = 0; row < comparison_.rows.size(); ++row) {
      const Both<NodeId>& lead = comparison_.rows[row].lead;
      const auto rank = [&](std::size_t side) {
        return lead[side]
                   ? 1 + std::min(comparison_.sides[side]->graph.nodes[lead[side]].group.value, 1)
                   : 0;
      };
      const std::size_t side = rank(1) >= rank(0) ? 1 : 0;
      if (lead[side]) {
        place(row, side, lead[side]);
      } else {
        add({comparison_.name_of(row)}, row);
      }
    }
    return std::move(bundles_);
  }

 private:
  const Comparison& comparison_;
  std::vector<RowGroup> bundles_;
  std::map<std::string, std::size_t> places_;
};

std::vector<RowGroup> by_module(const Comparison& comparison) {
  Bundler bundler(comparison);
  return bundler.collect([&](std::size_t row, std::size_t side, NodeId lead) {
    const Graph& graph = comparison.sides[side]->graph;
    const std::string& path = graph.groups[graph.nodes[lead].group].path;
    std::int64_t depth = 0;
    for (auto dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1))
      bundler.add({verbatim(path.substr(0, dot)), {}, ++depth}, row);
    bundler.add({path.empty() ? say("(no module)") : verbatim(path), {}, depth + 1}, row);
  });
}

std::vector<RowGroup> by_block(const Comparison& comparison) {
  const Both<Blocks> blocks{Blocks(*comparison.sides[0]), Blocks(*comparison.sides[1])};
  // One layer is named layers.0 and two are named layers.*, so the longer list gives the name.
  std::map<std::string_view, RowGroup> by_path;
  for (const Blocks& own : blocks) {
    for (const std::vector<GroupId>& members : own.members()) {
      const RowGroup block{.name = verbatim(own.name_of(members)), .count = std::ssize(members)};
      for (const GroupId id : members) {
        RowGroup& known = by_path.try_emplace(own.modules()[id].path, block).first->second;
        if (known.count < block.count) known = block;
      }
    }
  }
  Bundler bundler(comparison);
  return bundler.collect([&](std::size_t row, std::size_t side, NodeId lead) {
    const auto& modules = blocks[side].modules();
    std::vector<GroupId> around;
    for (GroupId id = blocks[side].module_of(lead); id != root_group; id = modules[id].parent)
      around.push_back(id);
    if (around.empty()) bundler.add({say("(no module)"), {}, 1}, row);
    for (std::int64_t depth = 0; const GroupId id : around | std::views::reverse) {
      RowGroup block = by_path.at(modules[id].path);
      block.depth = ++depth;
      bundler.add(std::move(block), row);
    }
  });
}

std::vector<RowGroup> by_type(const Comparison& comparison) {
  Both<IdVector<NodeId, std::vector<std::string>>> types;
  std::map<std::string, std::int64_t> counts;
  for (const auto [side, own] : std::views::zip(comparison.sides, types)) {
    own.resize(side->graph.nodes.size());
    for (const LayerType& type : layer_types(*side, Blocks(*side))) {
      counts[type.name] = std::max(counts[type.name], type.count);
      for (const NodeId id : type.nodes) own[id].push_back(type.name);
    }
  }
  Bundler bundler(comparison);
  return bundler.collect([&](std::size_t row, std::size_t side, NodeId lead) {
    if (types[side][lead].empty()) bundler.add({say("(no module)")}, row);
    for (const std::string& name : types[side][lead])
      bundler.add({.name = verbatim(name), .count = counts[name]}, row);
  });
}

}  // namespace

std::string operator_of(const Comparison& comparison, const Row& row) {
  const std::size_t side = row.lead[1] ? 1 : 0;
  if (!row.lead[side]) return "";
  return shown_operator(comparison.sides[side]->graph.nodes[row.lead[side]].op);
}

Change change_of(const Comparison& comparison, const RowGroup& bundle) {
  const Change first = comparison.rows[bundle.rows[0]].change;
  return std::ranges::all_of(bundle.rows,
                             [&](std::size_t row) { return comparison.rows[row].change == first; })
             ? first
             : Change::changed;
}

bool within_noise(const Comparison& comparison, const RowGroup& bundle) {
  return comparison.latency && std::ranges::all_of(bundle.rows, [&](std::size_t row) {
           return comparison.latency->rows[row].within_noise;
         });
}

std::optional<Deviation> worst_deviation(const Comparison& comparison, const RowGroup& bundle) {
  if (!comparison.outputs) return std::nullopt;
  return comparison.outputs->rows[std::ranges::max(bundle.rows, {}, [&](std::size_t row) {
    return comparison.outputs->rows[row].transform(
        [](const Deviation& each) { return std::pair(std::isinf(each.absolute), each.noise); });
  })];
}

std::vector<RowGroup> bundles_by(By by, const Comparison& comparison) {
  if (by == By::module) return by_module(comparison);
  if (by == By::block) return by_block(comparison);
  if (by == By::type) return by_type(comparison);
  if (by == By::op) {
    Bundler bundler(comparison);
    return bundler.collect([&](std::size_t row, std::size_t /*side*/, NodeId /*lead*/) {
      bundler.add({verbatim(operator_of(comparison, comparison.rows[row]))}, row);
    });
  }
  std::vector<RowGroup> bundles;
  for (const Row& row : comparison.rows) {
    const std::size_t side = row.lead[1] ? 1 : 0;
    const Graph& graph = comparison.sides[side]->graph;
    const std::string& path =
        graph.groups[row.lead[side] ? graph.nodes[row.lead[side]].group : root_group].path;
    bundles.push_back({comparison.name_of(bundles.size()),
                       {bundles.size()},
                       path.empty() ? 0 : std::ranges::count(path, '.') + 1});
  }
  return bundles;
}

std::vector<RowGroup> ranked(std::vector<RowGroup> bundles, const Comparison& comparison,
                             Metric metric) {
  std::vector<std::pair<std::array<double, 2>, RowGroup>> sized;
  for (RowGroup& bundle : bundles) {
    std::array<double, 2> size{};
    bool diverges = false;
    for (const std::size_t row : bundle.rows) {
      size = {size[0] + comparison.delta(row, metric),
              size[1] + comparison.delta(row, Metric::params)};
      diverges = diverges || (comparison.outputs &&
                              !comparison.outputs->rows[row].value_or(Deviation{}).within);
    }
    if (size[0] != 0 || diverges || change_of(comparison, bundle) != Change::same)
      sized.emplace_back(std::array{std::abs(size[0]), std::abs(size[1])}, std::move(bundle));
  }
  std::ranges::stable_sort(sized, std::greater{}, [](const auto& entry) { return entry.first; });
  return {std::from_range, sized | std::views::values | std::views::as_rvalue};
}

std::vector<RowGroup> ranked_by_noise(std::vector<RowGroup> bundles, const Comparison& comparison) {
  const auto noise = [&](const RowGroup& bundle) {
    const Deviation worst = worst_deviation(comparison, bundle).value_or(Deviation{});
    return std::isinf(worst.absolute) ? worst.absolute : worst.noise.value_or(-1);
  };
  std::erase_if(bundles, [&](const RowGroup& bundle) { return noise(bundle) < 0; });
  std::ranges::stable_sort(bundles, std::greater{}, noise);
  return bundles;
}

}  // namespace layerheat::compare
