// Heavy layers are aligned first, and then the light layers between them. A leftover layer joins a
// row if it is a decomposed form of the other side's layer there. Otherwise it gets a row of its
// own.
#include "core/model/matching/matching.h"

#include <algorithm>
#include <map>
#include <span>

#include "core/base/name_table.h"
#include "core/model/matching/align.h"

namespace layerheat::compare {
namespace {

using RowId = Id<struct RowTag>;
using Pair = std::array<LayerId, 2>;
using Run = std::vector<LayerId>;
constexpr std::array<std::size_t, 2> both{0, 1};

/// The fields of a layer that the alignment reads, packed together for speed.
struct Key {
  std::uint64_t sort;
  std::uint64_t form;
  std::uint64_t signature;
  std::uint64_t path;
  std::uint64_t role;
  RowId owner;
};

int score(const Key& a, const Key& b) {
  if (a.sort != b.sort) return 0;
  const auto bonus = [](bool holds, int points) { return holds ? points : 0; };
  return 3 + bonus(a.form == b.form, 2) + bonus(a.signature == b.signature, 8) +
         bonus(a.path != 0 && a.path == b.path, 7) + bonus(a.role != 0 && a.role == b.role, 2) +
         bonus(a.owner && a.owner == b.owner, 3);
}

class Matcher {
 public:
  Matcher(const std::array<Side, 2>& sides, bool across_formats)
      : sides_(sides), across_formats_(across_formats) {
    for (const std::size_t side : both) row_of_[side].resize(sides[side].layers.size());
  }

  std::vector<Match> match() && {
    const std::vector<Pair> heavy = pair_up(free_between({}, ends(), true));
    rejoin_named();
    balance(heavy);
    for (const std::size_t side : both) enclose(side);
    std::vector<Pair> anchors;
    for_each_gap(heavy, [&](Pair from, Pair to) {
      anchors.append_range(pair_up(free_between(from, to, false)));
      if (to != ends()) anchors.push_back(to);
    });
    for (const std::size_t side : both) fold(side);
    for_each_gap(anchors, [&](Pair from, Pair to) { pair_leftovers(from, to); });
    if (across_formats_) rejoin_moved();
    for (const std::size_t side : both) {
      if (across_formats_) join_modules(side);
    }
    return in_order();
  }

 private:
  [[nodiscard]] const Layer& layer(std::size_t side, LayerId id) const {
    return sides_[side].layers[id];
  }
  [[nodiscard]] const Node& node(std::size_t side, LayerId id) const {
    return sides_[side].graph.nodes[layer(side, id).main];
  }
  [[nodiscard]] Pair ends() const {
    return {LayerId(row_of_[0].size()), LayerId(row_of_[1].size())};
  }

  void join(RowId row, std::size_t side, LayerId id) {
    if (const RowId old = std::exchange(row_of_[side][id], row)) std::erase(rows_[old][side], id);
    if (row) rows_[row][side].push_back(id);
  }

  void add_row(const Match& match) {
    const RowId row = rows_.add({});
    for (const std::size_t side : both) {
      for (const LayerId id : match[side]) join(row, side, id);
    }
  }

  template <class Visit>
  void for_each_gap(const std::vector<Pair>& anchors, const Visit& visit) const {
    Pair from;
    for (const Pair& to : anchors) visit(std::exchange(from, to), to);
    visit(from, ends());
  }

  [[nodiscard]] Match free_between(Pair from, Pair to, bool heavy) const {
    Match free;
    for (const std::size_t side : both) {
      for (LayerId id(from[side].value + 1); id < to[side]; ++id.value) {
        if (!row_of_[side][id] && layer(side, id).heavy == heavy) free[side].push_back(id);
      }
    }
    return free;
  }

  std::vector<Pair> pair_up(const Match& free) {
    std::array<std::vector<Key>, 2> keys;
    for (const std::size_t side : both) {
      for (const LayerId id : free[side]) {
        const Layer& each = layer(side, id);
        keys[side].push_back({each.sort, each.form, each.signature, each.path, each.role,
                              each.owner && !each.heavy ? row_of_[side][each.owner] : RowId()});
      }
    }
    std::vector<Pair> pairs;
    for (const auto& [a, b] :
         align(free[0].size(), free[1].size(),
               [&](std::size_t i, std::size_t j) { return score(keys[0][i], keys[1][j]); })) {
      pairs.push_back({free[0][a], free[1][b]});
      add_row({Run{free[0][a]}, Run{free[1][b]}});
    }
    return pairs;
  }

  /// Pairs the heavy layers that have the same name and shapes, since branches may come in another
  /// order.
  void rejoin_named() {
    std::map<std::pair<std::uint64_t, std::uint64_t>, Match> named;
    for (const std::size_t side : both) {
      for (const LayerId id : sides_[side].layers.ids()) {
        if (layer(side, id).heavy && layer(side, id).path != 0)
          named[{layer(side, id).path, layer(side, id).signature}][side].push_back(id);
      }
    }
    for (const Match& match : named | std::views::values) {
      if (match[0].size() != 1 || match[1].size() != 1) continue;
      const auto well_paired = [&](std::size_t side) {
        const RowId row = row_of_[side][match[side][0]];
        return row && layer(1 - side, rows_[row][1 - side].at(0)).signature ==
                          layer(side, match[side][0]).signature;
      };
      if (well_paired(0) || well_paired(1)) continue;
      for (const std::size_t side : both) {
        if (const RowId row = row_of_[side][match[side][0]]) {
          for (const std::size_t each : both) join({}, each, rows_[row][each].at(0));
        }
      }
      add_row(match);
    }
  }

  /// Returns the heavy layers that have no partner with equal MACs, in the order of the alignment.
  [[nodiscard]] std::vector<Match> unbalanced(const std::vector<Pair>& heavy) const {
    std::vector<Match> steps;
    for_each_gap(heavy, [&](Pair from, Pair to) {
      const Match free = free_between(from, to, true);
      for (std::size_t at = 0; at < std::max(free[0].size(), free[1].size()); ++at) {
        for (const std::size_t side : both) {
          if (at < free[side].size() && layer(side, free[side][at]).macs > 0)
            steps.emplace_back()[side] = {free[side][at]};
        }
      }
      const bool still_paired =
          to != ends() && row_of_[0][to[0]] && row_of_[0][to[0]] == row_of_[1][to[1]];
      if (still_paired && layer(0, to[0]).macs != layer(1, to[1]).macs)
        steps.push_back({Run{to[0]}, Run{to[1]}});
    });
    return steps;
  }

  /// Matches a fused layer, such as attention or a stack of recurrent layers, with the parts whose
  /// MACs add up to its own.
  void balance(const std::vector<Pair>& heavy) {
    constexpr std::size_t most_steps = 16;
    const std::vector<Match> steps = unbalanced(heavy);
    for (std::size_t first = 0; first < steps.size(); ++first) {
      Match merged;
      std::array<Count, 2> macs;
      for (std::size_t last = first; last < std::min(steps.size(), first + most_steps); ++last) {
        for (const std::size_t side : both) {
          merged[side].append_range(steps[last][side]);
          for (const LayerId id : steps[last][side]) macs[side] += layer(side, id).macs;
        }
        if (macs[0] != macs[1] || !is_fusion(merged)) continue;
        add_row(merged);
        first = last;
        break;
      }
    }
  }

  [[nodiscard]] bool is_fusion(const Match& match) const {
    const std::size_t whole = match[0].size() == 1 ? 0 : 1;
    if (match[whole].size() != 1 || match[1 - whole].empty()) return false;
    const Kind kind = node(whole, match[whole][0]).kind();
    if (kind == Kind::attention || kind == Kind::recurrent) return true;
    // A product that was split, or one that became a convolution.
    const auto weights = [&](std::size_t side) {
      Count total;
      for (const LayerId id : match[side])
        total += layer(side, id).weight
                     ? sides_[side].graph.tensors[layer(side, id).weight].type.elements()
                     : 0;
      return total;
    };
    const auto beside_first = [&](LayerId id) {
      return layer(1 - whole, id).sources == layer(1 - whole, match[1 - whole][0]).sources;
    };
    return weights(0) == weights(1) && std::ranges::all_of(match[1 - whole], beside_first) &&
           (match[1 - whole].size() > 1 ||
            layer(0, match[0][0]).sort != layer(1, match[1][0]).sort);
  }

  /// Adds the layers between a fused layer's parts to its row, such as the softmax in attention.
  void enclose(std::size_t side) {
    for (const RowId row : rows_.ids()) {
      if (rows_[row][side].size() < 2) continue;
      const auto [first, last] = std::ranges::minmax(rows_[row][side]);
      const auto inside = [&](LayerId id) { return row_of_[side][id] == row; };
      const bool attention = node(1 - side, rows_[row][1 - side][0]).kind() == Kind::attention;
      // Attention also scales its queries and keys, which happens before its first product.
      constexpr int reach = 4;
      for (LayerId id = last; id.value >= std::max(first.value - (attention ? reach : 0), 0);
           --id.value) {
        const Layer& each = layer(side, id);
        if (row_of_[side][id] || each.heavy || each.readers.empty() ||
            !std::ranges::all_of(each.readers, inside))
          continue;
        const bool scales =
            attention &&
            (each.family == OperatorFamily::multiply || each.family == OperatorFamily::divide) &&
            each.sources.size() <= 1;
        if (scales || (id > first && each.owner && inside(each.owner))) join(row, side, id);
      }
    }
  }

  /// Adds a layer to its source's row if the other side has absorbed it: a batch norm folded into
  /// the weights, or an activation fused or quantized away.
  void fold(std::size_t side) {
    for (const LayerId id : sides_[side].layers.ids()) {
      const Layer& each = layer(side, id);
      if (row_of_[side][id] || each.sources.size() != 1 ||
          layer(side, each.sources[0]).readers.size() != 1)
        continue;
      const RowId row = row_of_[side][each.sources[0]];
      if (!row || rows_[row][1 - side].empty()) continue;
      const LayerId partner = rows_[row][1 - side][0];
      const Layer& other = layer(1 - side, partner);
      const Node& other_node = node(1 - side, partner);
      const bool has_bias =
          other.last != other.main ||
          std::ranges::contains(other_node.operation.steps, Rule::bias, &CostStep::rule);
      const bool takes_activation = (other.quantized && !layer(side, each.sources[0]).quantized) ||
                                    other_node.op.contains("Fused") ||
                                    other_node.op.ends_with("_relu");
      if (each.family == OperatorFamily::batch_norm
              ? other.heavy && has_bias
              : takes_activation &&
                    std::ranges::contains(
                        std::array{OperatorFamily::relu, OperatorFamily::relu6,
                                   OperatorFamily::clip, OperatorFamily::leaky_relu},
                        each.family))
        join(row, side, id);
    }
  }

  /// Pairs the light layers that are left at the same position on both sides, such as GELU and its
  /// five steps, or two different activations.
  void pair_leftovers(Pair from, Pair to) {
    const Match heavy = free_between(from, to, true);
    if (!heavy[0].empty() || !heavy[1].empty()) return;
    const Match free = free_between(from, to, false);
    std::map<std::uint64_t, Match> by_module;
    for (const std::size_t side : both) {
      for (const LayerId id : free[side]) by_module[layer(side, id).path][side].push_back(id);
    }
    const auto add_if_one = [&](const Match& match) {
      if (match[0].empty() || match[1].empty() ||
          (!across_formats_ && match[0].size() > 1 && match[1].size() > 1))
        return;
      if (across_formats_ || (is_chain(0, match[0]) && is_chain(1, match[1]))) add_row(match);
    };
    for (const auto& [path, match] : by_module) {
      if (path != 0) add_if_one(match);
    }
    add_if_one(free_between(from, to, false));
  }

  [[nodiscard]] bool is_chain(std::size_t side, const Run& run) const {
    const auto inside = [&](LayerId id) { return std::ranges::binary_search(run, id); };
    return std::ranges::all_of(run | std::views::take(run.size() - 1), [&](LayerId id) {
      return std::ranges::any_of(layer(side, id).readers, inside);
    });
  }

  /// Pairs leftover layers by module and operator. A fused layer's input, such as attention's mask,
  /// is computed earlier than it is among the unfused parts.
  void rejoin_moved() {
    std::map<std::pair<std::uint64_t, std::uint64_t>, Match> alike;
    const Match free = free_between({}, ends(), false);
    for (const std::size_t side : both) {
      for (const LayerId id : free[side])
        alike[{layer(side, id).path, layer(side, id).sort}][side].push_back(id);
    }
    for (const auto& [key, match] : alike) {
      if (key.first != 0 && match[0].size() == 1 && match[1].size() == 1) add_row(match);
    }
  }

  /// An exporter may split one operator into several. Each leftover joins the row of a neighbour in
  /// the same module.
  void join_modules(std::size_t side) {
    const auto try_neighbours = [&](LayerId id, const Run& neighbours) {
      const Layer& each = layer(side, id);
      if (row_of_[side][id] || each.heavy || each.path == 0) return;
      for (const LayerId neighbour : neighbours) {
        if (!row_of_[side][id] && layer(side, neighbour).path == each.path)
          join(row_of_[side][neighbour], side, id);
      }
    };
    for (const LayerId id : sides_[side].layers.ids() | std::views::reverse)
      try_neighbours(id, layer(side, id).readers);
    for (const LayerId id : sides_[side].layers.ids()) try_neighbours(id, layer(side, id).sources);
  }

  /// Returns the rows in A's order. Layers that only B has are inserted at their position in B.
  std::vector<Match> in_order() {
    std::vector<Match> ordered;
    IdVector<RowId, bool> written(rows_.size());
    LayerId next_b(0);
    const auto write_added_before = [&](LayerId end) {
      for (; next_b < end; ++next_b.value) {
        if (!row_of_[1][next_b]) ordered.emplace_back()[1] = {next_b};
      }
    };
    for (const LayerId id : sides_[0].layers.ids()) {
      const RowId row = row_of_[0][id];
      if (!row) ordered.emplace_back()[0] = {id};
      if (!row || written[row]) continue;
      written[row] = true;
      std::ranges::for_each(rows_[row], std::ranges::sort);
      write_added_before(rows_[row][1][0]);
      ordered.push_back(rows_[row]);
    }
    write_added_before(ends()[1]);
    return ordered;
  }

  const std::array<Side, 2>& sides_;
  bool across_formats_;
  IdVector<RowId, Match> rows_;
  std::array<IdVector<LayerId, RowId>, 2> row_of_;
};

}  // namespace

std::vector<Match> match_layers(const std::array<Side, 2>& sides, bool across_formats) {
  return Matcher(sides, across_formats).match();
}

}  // namespace layerheat::compare
