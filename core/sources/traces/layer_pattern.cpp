#include "core/sources/traces/layer_pattern.h"

#include <algorithm>

namespace layerheat::traces {
namespace {

bool is_product_role(KernelRole role) { return kind_of_role(role) == Kind::product; }

std::vector<std::size_t> attention_starts(std::span<const KernelRole> roles) {
  std::vector<std::size_t> starts;
  bool after_product = true;
  for (std::size_t at = 0; at < roles.size(); ++at) {
    if (roles[at] == KernelRole::attention && std::exchange(after_product, false))
      starts.push_back(at);
    after_product = after_product || is_product_role(roles[at]);
  }
  return starts;
}

/// `also` is another role that may stand for a norm.
std::vector<LayerCuts> cut_at(std::span<const KernelRole> roles, KernelRole also) {
  const auto is_norm = [&](KernelRole role) { return role == KernelRole::norm || role == also; };
  const auto next = [&](std::size_t from, const auto& wanted) {
    return static_cast<std::size_t>(std::ranges::find_if(roles.subspan(from), wanted) -
                                    roles.begin());
  };
  const auto after_norms = [&](std::size_t from) { return next(from, std::not_fn(is_norm)); };
  const std::vector<std::size_t> starts = attention_starts(roles);
  if (starts.empty()) return {};
  std::size_t begin = std::min(next(0, is_product_role), starts[0]);
  while (begin > 0 && !is_norm(roles[begin])) --begin;
  std::vector<LayerCuts> layers;
  for (const std::size_t core : starts) {
    LayerCuts layer{begin, after_norms(begin), core};
    layer.middle = next(next(core, is_product_role), is_norm);
    layer.mlp = after_norms(layer.middle);
    begin = layer.end = next(next(layer.mlp, is_product_role), is_norm);
    const bool is_last = core == starts.back();
    if (layer.attention > core || layer.mlp == roles.size() ||
        (!is_last && layer.end > starts[layers.size() + 1]))
      return {};
    layers.push_back(layer);
  }
  return layers;
}

}  // namespace

std::size_t attention_layers(std::span<const KernelRole> roles) {
  return attention_starts(roles).size();
}

std::vector<LayerCuts> transformer_layers(std::span<const KernelRole> roles) {
  // A compiler may leave a norm's name out, and a library may fuse the norm into an all-reduce.
  for (const KernelRole also : {KernelRole::norm, KernelRole::reduction, KernelRole::collective}) {
    if (std::vector<LayerCuts> layers = cut_at(roles, also); !layers.empty()) return layers;
  }
  return {};
}

Repetition find_repetition(std::span<const std::int32_t> names) {
  constexpr std::size_t fewest_times = 3;
  constexpr std::size_t longest = 512;
  for (std::size_t length = 2; length <= std::min(longest, names.size() / fewest_times); ++length) {
    Repetition best;
    for (std::size_t at = length, run = 0; at < names.size(); ++at) {
      run = names[at] == names[at - length] ? run + 1 : 0;
      if (const std::size_t times = 1 + (run / length); times > best.times)
        best = {at + 1 - (times * length), length, times};
    }
    if (best.times >= fewest_times && 2 * best.times * length > names.size()) return best;
  }
  return {};
}

}  // namespace layerheat::traces
