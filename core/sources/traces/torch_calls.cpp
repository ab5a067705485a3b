#include "core/sources/traces/torch_calls.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/base/text.h"
#include "core/sources/aten/operators.h"
#include "core/sources/traces/forward_calls.h"
#include "core/sources/traces/subclasses.h"
#include "core/timing/events/call_stacks.h"
#include "core/timing/events/kernel_roles.h"

namespace layerheat::traces {
namespace {

/// What a name says of an event on the host.
enum class Meaning : std::uint8_t {
  unseen,
  scope,
  ruled,
  unruled,
  autograd,
  optimizer,
  collective
};

Meaning meaning_of(std::string_view name) {
  if (name.starts_with("Optimizer.")) return Meaning::optimizer;
  if (is_collective(name)) return Meaning::collective;
  if (name.starts_with("autograd::engine::") || name.starts_with("torch::autograd::"))
    return Meaning::autograd;
  if (name.starts_with("triton_") || name.starts_with("fused_") || name.contains("cpp_fused"))
    return Meaning::unruled;
  if (!name.contains("::") || name.contains(' ')) return Meaning::scope;
  return aten::has_rule(std::string(name)) ? Meaning::ruled : Meaning::unruled;
}

/// What holds for everything inside an event.
struct Context {
  const Event* event = nullptr;
  ModuleId module;
  Pass pass = Pass::forward;
  std::int32_t call = -1;
  const Event* backward = nullptr;  ///< The innermost of autograd's calls.
  bool ruled = false;
  bool updating = false;  ///< In an optimizer's step, which may call the model again.
};

class CallFinder {
 public:
  CallFinder(const Events& events, const std::vector<Event>& steps, const IsWhole& is_whole)
      : events_(events),
        steps_(steps),
        is_whole_(is_whole),
        meanings_(events.texts.size()),
        open_(events.tracks.size()),
        last_backward_(events.tracks.size()),
        recomputed_(events.tracks.size()),
        launch_places_(events.host.size()),
        forward_(events),
        subclasses_(is_whole ? SubclassCalls() : find_subclass_calls(events)) {}

  TorchCalls find() && {
    // Optimized TorchScript calls oneDNN by itself, between two conversions.
    calls_onednn_ = static_cast<bool>(events_.texts.find("aten::to_mkldnn"));
    found_.used_gpu = events_.used_gpu;
    has_work_.reserve(events_.device.size());
    has_kernel_.reserve(events_.device.size());
    for (const Event& work : events_.device) {
      has_work_.insert(work.link);
      if (work.type == Event::Type::kernel && !events_.texts[work.name].starts_with("Mem"))
        has_kernel_.insert(work.link);
    }
    for (const Event& event : events_.host) {
      if (event.type == Event::Type::step) continue;
      std::vector<Context>& open = open_[static_cast<std::size_t>(event.track)];
      while (!open.empty() && open.back().event != events_.caller(event)) open.pop_back();
      Context context = open.empty() ? Context() : open.back();
      context.event = &event;
      if (event.type == Event::Type::launch) {
        add_launch(context);
      } else {
        if (event.name) enter(context);
        open.push_back(context);
      }
    }
    for (const Event& work : events_.device) add_work(work);
    return std::move(found_);
  }

 private:
  TorchCall& call_at(std::int32_t index) { return found_.calls[static_cast<std::size_t>(index)]; }

  void add_lost_launch(const Context& context, bool replays) {
    const std::string_view name = events_.texts[context.event->name];
    if (!replays && !name.contains("LaunchKernel") && !name.contains("KernelLaunch")) return;
    const StepIndex step = step_of(events_, steps_, *context.event);
    if (replays) found_.lost_graphs.push_back(step);
    if (events_.device.empty()) return;
    found_.lost.push_back(step);
    if (context.call >= 0) call_at(context.call).lost_kernel = true;
    if (context.call < 0) found_.lost_nodes.push_back(step);
  }

  void add_launch(const Context& context) {
    const std::string_view name = events_.texts[context.event->name];
    found_.used_gpu = found_.used_gpu || name.contains("Launch");
    const bool replays = events_.replays_graph(*context.event);
    if (events_.launched_elsewhere.contains(context.event->link)) {
      if (context.call >= 0) call_at(context.call).ran_elsewhere = true;
    } else if (!(replays ? has_kernel_ : has_work_).contains(context.event->link)) {
      add_lost_launch(context, replays);
    }
    launch_places_[events_.index_of(*context.event)] = static_cast<std::uint32_t>(launches_.size());
    Context& launch = launches_.emplace_back(context);
    // A replayed graph holds other operators' kernels.
    if (replays) launch.call = -1;
  }

  /// A class's instances are numbered over the whole trace, so a name identifies one module. The
  /// backward pass calls a checkpointed module again with nothing around it, so a module with no
  /// parent stays where it was first called.
  ModuleId module_named(TextId name, ModuleId parent, std::string_view type, Module::Role role) {
    if (const auto known = modules_.find({name, parent}); known != modules_.end())
      return known->second;
    if (const auto first = first_modules_.find(name); first != first_modules_.end() && !parent)
      return first->second;
    const ModuleId id = found_.modules.add({std::string(type), parent, role});
    first_modules_.emplace(name, id);
    return modules_[{name, parent}] = id;
  }

  void enter_module(Context& context) {
    const std::string_view type = module_class(events_, context.event->name);
    const bool again = context.pass == Pass::backward;
    context.module = module_named(context.event->name, again ? ModuleId() : context.module, type,
                                  Module::Role::layer);
    if (const auto known = events_.module_names.find(context.event->name);
        known != events_.module_names.end())
      std::tie(found_.modules[context.module].path, found_.modules[context.module].type) =
          known->second;
  }

  /// The event's name is as in Optimizer.step#Adam.step.
  void enter_optimizer(Context& context) {
    const std::string_view name = events_.texts[context.event->name];
    const std::string_view method = name.substr(name.find('#') + 1);
    context.module =
        module_named({}, {}, method.substr(0, method.find('.')), Module::Role::optimizer);
    context.pass = Pass::optimizer;
    context.updating = name.starts_with("Optimizer.step");
  }

  /// A gradient is accumulated straight after it is computed, and has no sequence number.
  void enter_backward(Context& context) {
    const Event& event = *context.event;
    ModuleId& last = last_backward_[static_cast<std::size_t>(event.track)];
    if (event.link >= 0) {
      const Context* forward = forward_.find(event);
      last = forward != nullptr ? forward->module : ModuleId();
      if (forward != nullptr && forward->call >= 0 && event.details)
        call_at(forward->call).gradient = &event;
    }
    context.backward = &event;
    context.module = last;
    context.pass = Pass::backward;
  }

  /// DDP sends a whole bucket from the hook of whichever gradient fills it, so no layer owns it.
  ModuleId communication() {
    if (!communication_)
      communication_ = found_.modules.add({"Collectives", {}, Module::Role::communication});
    return communication_;
  }

  /// Marks the operators that checkpointing computes again. Inside a backward call, only those have
  /// a sequence number. The derivative's own operators come after them, and have none.
  void follow_recomputing(const Context& context) {
    auto& [call, backward] = recomputed_[static_cast<std::size_t>(context.event->track)];
    if (call >= 0 && context.event->link < 0 && backward == context.backward)
      call_at(call).ends_recomputing = true;
    call = context.event->link >= 0 && context.backward != nullptr ? context.call : -1;
    backward = context.backward;
    call_at(context.call).recomputed = call >= 0;
  }

  void enter_operator(Context& context, bool ruled) {
    const Event& event = *context.event;
    const std::int32_t parent =
        std::exchange(context.call, static_cast<std::int32_t>(found_.calls.size()));
    context.ruled = ruled;
    found_.calls.push_back({&event, nullptr, event.start_ns, step_of(events_, steps_, event),
                            context.module, context.pass, ruled});
    found_.calls.back().parent = parent;
    follow_recomputing(context);
  }

  Meaning meaning_for(const Event& event) {
    Meaning& meaning = meanings_[event.name];
    if (meaning == Meaning::unseen) {
      const std::string_view name = events_.texts[event.name];
      meaning = meaning_of(name);
      if (events_.device.empty() &&
          (is_compiled_region(name) || (calls_onednn_ && name == "forward"))) {
        meaning = Meaning::unruled;
        (name == "forward" ? found_.hides_products : found_.compiled) = true;
      }
      // These operators prove that a GPU was used. cudnn_is_acceptable is not among them, because a
      // recurrent layer calls it on the CPU too.
      for (const char* only_on_gpu :
           {"aten::cudnn_conv", "aten::cudnn_batch", "aten::_cudnn_rnn", "aten::miopen_",
            "aten::_flash_attention", "aten::_efficient_attention", "triton_"})
        found_.used_gpu = found_.used_gpu || name.starts_with(only_on_gpu);
    }
    return meaning;
  }

  void enter(Context& context) {
    const Event& event = *context.event;
    const Meaning meaning = event.type == Event::Type::module ? Meaning::scope : meaning_for(event);
    const bool one_operator =
        meaning == Meaning::ruled || meaning == Meaning::unruled || meaning == Meaning::collective;
    // The optimizer's own work makes no gradients, so this is the closure of step(closure).
    if (context.updating && context.pass == Pass::optimizer && !context.ruled &&
        (event.type == Event::Type::module || event.link >= 0))
      context = {.event = &event, .call = context.call};
    context.ruled = context.ruled || subclasses_.fakes.contains(&event);
    if (context.ruled || (one_operator && subclasses_.wrappers.contains(&event))) {
      // The backward pass knows the operators inside it by their own numbers.
    } else if (event.type == Event::Type::module) {
      enter_module(context);
    } else if (meaning == Meaning::optimizer) {
      enter_optimizer(context);
    } else if (event.type == Event::Type::annotation) {
      return;
    } else if (meaning == Meaning::collective && !is_whole_) {
      context.module = communication();
      enter_operator(context, true);
    } else if (one_operator) {
      enter_operator(context,
                     is_whole_ ? is_whole_(event.name, context.pass) : meaning == Meaning::ruled);
    } else if (event.is_backward() || meaning == Meaning::autograd) {
      enter_backward(context);
    } else if (event.link >= 0) {
      // A custom Function saves its tensors after it has computed.
      recomputed_[static_cast<std::size_t>(event.track)].call = -1;
    }
    if (event.link >= 0 && !event.is_backward()) forward_.add(event, context);
  }

  bool communicates(const Event& work) {
    const auto [found, is_new] = communicates_.try_emplace(work.name.value);
    if (is_new) found->second = is_collective_kernel(events_.texts[work.name]);
    return found->second && work.type == Event::Type::kernel;
  }

  void add_work(const Event& work) {
    const double time_us = in_us(work.end_ns - work.start_ns);
    const Event* caller = events_.caller(work);
    if (caller == nullptr && events_.has_launches) {
      found_.earlier_us += time_us;
      found_.work.push_back({&work});
      return;
    }
    const Context launch =
        caller == nullptr ? Context{&work} : launches_[launch_places_[events_.index_of(*caller)]];
    const StepIndex step = step_of(events_, steps_, work);
    if (step < 0) found_.outside_us += time_us;
    std::int32_t call = launch.call;
    ModuleId module = launch.module;
    if (!is_whole_ && communicates(work) && module != communication()) {
      module = communication();
      call = -1;
    }
    if (call < 0 && work.type == Event::Type::kernel) {
      call = static_cast<std::int32_t>(found_.calls.size());
      found_.calls.push_back({&work, nullptr, launch.event->start_ns, step, module, launch.pass});
    }
    if (work.type == Event::Type::kernel) call_at(call).has_kernel = true;
    found_.work.push_back({&work, step, call});
  }

  const Events& events_;
  const std::vector<Event>& steps_;
  const IsWhole& is_whole_;
  TorchCalls found_;
  IdVector<TextId, Meaning> meanings_;
  bool calls_onednn_ = false;
  std::unordered_set<std::int64_t> has_work_;    ///< The links of the launches that have work.
  std::unordered_set<std::int64_t> has_kernel_;  ///< The links whose work is not only copies.
  std::vector<std::vector<Context>> open_;
  std::vector<ModuleId> last_backward_;
  struct Recomputed {
    std::int32_t call = -1;
    const Event* backward = nullptr;
  };
  std::vector<Recomputed> recomputed_;  ///< Per track: the latest call, if it was computed again.
  std::deque<Context> launches_;        ///< In the order of `Events::host`.
  std::vector<std::uint32_t>
      launch_places_;  ///< For each launch in `Events::host`: its place there.
  ForwardCalls<Context> forward_;
  const SubclassCalls subclasses_;
  std::unordered_map<std::int32_t, bool> communicates_;
  ModuleId communication_;
  std::map<std::pair<TextId, ModuleId>, ModuleId> modules_;
  std::map<TextId, ModuleId> first_modules_;
};

}  // namespace

bool is_compiled_region(std::string_view name) {
  return name.starts_with("Torch-Compiled Region") || name == "CompiledFunctionBackward";
}

bool is_collective(std::string_view op) {
  return op.starts_with("c10d::") || op.starts_with("_c10d_functional::") ||
         op.starts_with("c10d_functional::") || op.starts_with("symm_mem::");
}

TorchCalls find_calls(const Events& events, const std::vector<Event>& steps,
                      const IsWhole& is_whole) {
  return CallFinder(events, steps, is_whole).find();
}

}  // namespace layerheat::traces
