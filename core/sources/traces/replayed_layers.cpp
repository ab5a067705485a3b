#include "core/sources/traces/replayed_layers.h"

#include <algorithm>
#include <set>

#include "core/sources/traces/layer_pattern.h"

namespace layerheat::traces {
namespace {

class LayerMaker {
 public:
  explicit LayerMaker(TorchCalls& found) : found_(found) {}

  /// Puts the calls into a layer, or into one of its parts. Collectives stay apart.
  void fill(std::span<const std::size_t> calls, std::size_t layer, const std::string& part = {}) {
    for (const std::size_t index : calls) {
      ModuleId& module = found_.calls[index].module;
      if (!module || found_.modules[module].role == Module::Role::layer)
        module = module_of(layer, part);
    }
  }
  [[nodiscard]] bool made_any() const { return !made_.empty(); }

 private:
  ModuleId module_of(std::size_t layer, const std::string& part) {
    if (const auto known = made_.find({layer, part}); known != made_.end()) return known->second;
    const ModuleId parent = part.empty() ? ModuleId() : module_of(layer, {});
    return made_[{layer, part}] = found_.modules.add({part.empty() ? "Layer" : part, parent});
  }

  TorchCalls& found_;
  std::map<std::pair<std::size_t, std::string>, ModuleId> made_;
};

}  // namespace

std::vector<KernelRole> roles_of_calls(const Events& events, const TorchCalls& found) {
  std::unordered_map<std::int32_t, KernelRole> by_name;
  std::vector<KernelRole> roles(found.calls.size());
  std::map<std::pair<std::int32_t, KernelRole>, std::int64_t> times_ns;
  for (const auto& [event, step, call] : found.work) {
    if (call < 0 || event->type != Event::Type::kernel) continue;
    const auto [known, is_new] = by_name.try_emplace(event->name.value);
    if (is_new) known->second = kernel_role(events.texts[event->name]);
    KernelRole& leader = roles[static_cast<std::size_t>(call)];
    // Most calls have a cost rule or are a single kernel, and need no account of their times.
    const TorchCall& own = found.calls[static_cast<std::size_t>(call)];
    if (own.has_rule || own.event == event) {
      if (leader == KernelRole::unknown || kind_of_role(known->second) == Kind::product ||
          known->second == KernelRole::attention)
        leader = known->second;
      continue;
    }
    const std::int64_t time_ns = times_ns[{call, known->second}] += event->end_ns - event->start_ns;
    if (time_ns >= times_ns[{call, leader}]) leader = known->second;
  }
  return roles;
}

bool add_replayed_layers(const Events& events, std::span<const KernelRole> roles,
                         const std::vector<std::vector<std::size_t>>& steps, TorchCalls& found) {
  const auto is_replayed = [&](std::size_t index) {
    const Event& event = *found.calls[index].event;
    const Event* launch = event.on_device() ? events.caller(event) : &event;
    return launch != nullptr &&
           (events.replays_graph(*launch) || events.track_of(*launch).is_capture);
  };
  LayerMaker maker(found);
  for (const std::span<const std::size_t> calls : steps) {
    if (2 * std::ranges::count_if(calls, is_replayed) < std::ssize(calls)) continue;
    // A compiled model has modules only around all of its layers.
    constexpr std::size_t most_wrappers = 4;
    std::set<ModuleId> modules;
    for (const std::size_t index : calls) {
      if (is_replayed(index) && kind_of_role(roles[index]) == Kind::product)
        modules.insert(found.calls[index].module);
    }
    if (modules.size() > most_wrappers || std::ranges::any_of(modules, [&](ModuleId id) {
          return id && found.modules[id].type.contains("Linear");
        }))
      continue;
    const auto between = [&](std::size_t from, std::size_t to) {
      return calls.subspan(from, to - from);
    };
    const std::vector<LayerCuts> layers = transformer_layers(std::vector(
        std::from_range,
        calls | std::views::transform([&](std::size_t index) { return roles[index]; })));
    if (layers.size() > 1) {
      for (std::size_t number = 0; const LayerCuts& layer : layers) {
        maker.fill(between(layer.begin, layer.end), number);
        maker.fill(between(layer.attention, layer.middle), number, "Attention");
        maker.fill(between(layer.mlp, layer.end), number++, "MLP");
      }
      continue;
    }
    if (!modules.empty() && *modules.rbegin()) continue;
    const auto [first, length, times] = find_repetition(
        std::vector(std::from_range, calls | std::views::transform([&](std::size_t index) {
                                       return found.calls[index].event->name.value;
                                     })));
    for (std::size_t number = 0; number < times; ++number)
      maker.fill(calls.subspan(first + (number * length), length), number);
  }
  return maker.made_any();
}

}  // namespace layerheat::traces
