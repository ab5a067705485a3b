#include <torch/csrc/jit/ir/ir.h>

#include "core/base/advice.h"
#include "core/base/name_table.h"
#include "core/model/inputs/generate.h"
#include "core/runtimes/machine/memory.h"
#include "core/runtimes/torch/device.h"
#include "core/runtimes/torch/models.h"
#include "core/runtimes/torch/script_file.h"
#include "core/runtimes/torch/script_importer.h"
#include "core/runtimes/torch/script_snapshot.h"
#include "core/runtimes/torch/shapes_only.h"
#include "core/runtimes/torch/tensors.h"
#include "core/sources/aten/packed_weights.h"

namespace layerheat::torch_runtime {
namespace {

namespace jit = torch::jit;

/// Whether a value reaches the indices of an embedding, perhaps through views.
bool indexes_table(const jit::Value* value, int depth = 0) {
  return depth < 6 &&
         std::ranges::any_of(
             value->uses(),
             [&](const jit::Use& use) {
               const std::string op = use.user->kind().toUnqualString();
               if (op.starts_with("embedding")) return use.offset == 1;
               const jit::Node* owner = use.user->owningBlock()->owningNode();
               if (op == "Return" && owner != nullptr && owner->kind() == c10::prim::If)
                 return indexes_table(owner->output(use.offset), depth + 1);
               return use.offset == 0 &&
                      one_of(op,
                             "view reshape flatten slice select t transpose permute "
                             "squeeze unsqueeze contiguous") &&
                      indexes_table(use.user->output(0), depth + 1);
             });
}

/// The sites, inputs and stored tensors that stay on the CPU during a run on a GPU.
struct HostSide {
  std::set<std::size_t> sites;
  std::set<std::size_t> inputs;
  std::vector<at::Tensor> stored;
};

class ScriptModel final : public Runnable {
 public:
  /// With a target, runs the model once; the file's weights must already be on that device. Without
  /// one, reads the graph from the code. With `shapes_only`, the run skips what arithmetic it can,
  /// and may fail because of that.
  ScriptModel(ScriptFile file, const InputOptions& options, const std::optional<Target>& target,
              std::optional<HostSide> host = std::nullopt, bool shapes_only = false)
      : file_(std::move(file)),
        options_(options),
        host_(std::move(host)),
        script_(file_.module, file_.method),
        registry_(file_.module, builder_),
        arguments_(file_.module.get_method(file_.method).function().getSchema(), options, hints()),
        snapshot_(file_.module, script_.constant_tensors()) {
    for (std::size_t index = 0; index < arguments_.inputs().size(); ++index)
      builder_.add_input(arguments_.inputs()[index], arguments_.is_tensor(index));
    if (script_.calls("conv2d_clamp_run conv2d_transpose_clamp_run linear_clamp_run"))
      builder_.warn(
          say("The model was optimized for mobile devices. Its times here may differ from those "
              "with XNNPACK's kernels."));
    skips_ = shapes_only && !script_.needs_values();
    ScriptImporter importer(script_, builder_, registry_);
    if (target)
      obstacle_ = arguments_.missing().empty() ? trace(importer, *target) : ask_for_inputs();
    if (obstacle_) builder_.warn(obstacle_->message);
    if (obstacle_ || !target) {
      builder_.graph().truncated = true;
      importer.outline(file_.module, arguments_);
    }
    for (const NodeId id : importer.nodes()) labels_.push_back(id.value);
    aten::count_packed_weights(builder_.graph());
    builder_.graph().metadata = file_.metadata;
  }

  /// Returns true if the shapes-only run failed, and then restores the module's state.
  bool give_up_skipping() {
    if (!skips_ || !obstacle_ || !arguments_.missing().empty()) return false;
    snapshot_.restore();
    return true;
  }

  [[nodiscard]] const Graph& graph() const override { return builder_.graph(); }
  [[nodiscard]] std::map<TensorId, at::Tensor> weights() const override {
    return registry_.stored();
  }

  [[nodiscard]] bool cpu_only() const override {
    const auto quantized = [](const ScriptGraph::Site& site) {
      return site.op.starts_with("quantized::") || site.op.starts_with("aten::quantized_") ||
             site.op.contains("mkldnn") || site.op.starts_with("prepacked::");
    };
    return std::ranges::any_of(attributes(), is_packed) ||
           std::ranges::any_of(script_.sites(), quantized);
  }

  [[nodiscard]] bool gpu_only() const override { return gpu_only_; }
  [[nodiscard]] bool may_run_on_gpu() const {
    return !cpu_only() && arguments_.missing().empty() && file_.missing_operators.empty();
  }

  void move_to(const Target& target) override {
    if (obstacle_) throw Failure(*obstacle_);
    if (cpu_only() && target.converts(at::kFloat))
      fail(Fault::usage, say("A model with PyTorch's int8 modules can run in float32 only."),
           advice::keep_precision());
    if (target.device.is_cuda() && !host_)
      host_ = ScriptModel(file_, options_, std::nullopt).host_side();
    const HostSide host = host_.value_or(HostSide{});
    snapshot_.restore();
    move_stored(target, host);
    script_.retarget(target, host.sites);
    snapshot_ = Snapshot(file_.module, script_.constant_tensors());
    if (values_.empty()) values_ = arguments_.make_values(index_limits());
    move_inputs(values_, target);
    plain_ = script_.compile({}, false);
    timed_ = script_.compile(labels_, false);
  }

  /// Moves the module's and the constants' tensors, which every model made from the same file
  /// shares.
  void move_stored(const Target& target, const HostSide& host) {
    std::vector<at::Tensor> tensors = tensors_in(attributes());
    std::ranges::copy(script_.constant_tensors(), std::back_inserter(tensors));
    move_tensors(tensors, target, host.stored);
    for (const jit::Module& module : file_.module.modules()) {
      for (std::size_t slot = 0; slot < module.type()->numAttributes(); ++slot) {
        if (module._ivalue()->getSlot(slot).isDevice())
          module._ivalue()->setSlot(slot, target.device);
      }
    }
  }

  /// Finds what must stay on the CPU. Call it on a model that was read from its code, because in a
  /// run on the CPU a move returns its input and cannot be seen.
  [[nodiscard]] HostSide host_side() const {
    std::map<NodeId, aten::Move> moves;
    for (std::size_t site = 0; site < labels_.size(); ++site) {
      const auto& move = script_.sites()[site].move;
      if (move && labels_[site] >= 0) moves[NodeId(labels_[site])] = *move;
    }
    const std::set<TensorId> staying = aten::host_tensors(graph(), moves);
    HostSide host;
    for (std::size_t site = 0; site < labels_.size(); ++site) {
      if (labels_[site] >= 0 && !graph().nodes[NodeId(labels_[site])].outputs.empty() &&
          staying.contains(graph().nodes[NodeId(labels_[site])].outputs.at(0)))
        host.sites.insert(site);
    }
    for (std::size_t input = 0; input < graph().inputs.size(); ++input) {
      if (staying.contains(graph().inputs[input].tensor)) host.inputs.insert(input);
    }
    std::set<const void*> moving;
    for (const auto& [id, tensor] : registry_.stored()) {
      if (staying.contains(id)) host.stored.push_back(tensor);
      moving.insert(tensor.unsafeGetTensorImpl());
    }
    // A scalar that no node reads is only ever turned back into a number.
    for (const at::Tensor& constant : script_.constant_tensors()) {
      if (constant.dim() == 0 && !moving.contains(constant.unsafeGetTensorImpl()))
        host.stored.push_back(constant);
    }
    return host;
  }

  void reset() override {
    snapshot_.restore();
    stack_.clear();
    copies_.clear();
    for (const c10::IValue& value : values_) copies_.push_back(value.deepcopy());
    stack_ = arguments_.nest(copies_);
    stack_.insert(stack_.begin(), file_.module._ivalue());
  }

  void run(Probe* probe) override {
    if (probe != nullptr && probe->wants_values()) {
      script_.run(script_.compile(labels_, true), stack_, probe);
    } else {
      script_.run(probe != nullptr ? timed_ : plain_, stack_, probe);
    }
  }

 private:
  [[nodiscard]] std::vector<c10::IValue> attributes() const {
    std::vector<c10::IValue> values;
    for (const c10::IValue& value : file_.module.attributes()) values.push_back(value);
    return values;
  }

  void move_inputs(std::vector<c10::IValue>& values, const Target& target) const {
    std::vector<c10::IValue> staying;
    for (std::size_t input = 0; input < values.size(); ++input) {
      if (host_ && host_->inputs.contains(input)) staying.push_back(values[input]);
      if (values[input].isDevice()) values[input] = target.device;
    }
    move_tensors(tensors_in(values), target, tensors_in(staying));
  }

  [[nodiscard]] ScriptArguments::Hints hints() const {
    DType usual = registry_.float_type();
    for (const at::Tensor& constant :
         registry_.stored().empty() ? script_.constant_tensors() : std::vector<at::Tensor>{}) {
      if (constant.dim() >= 2 && constant.is_floating_point()) usual = type_of(constant).dtype;
    }
    ScriptArguments::Hints hints{.example = file_.example};
    for (const jit::Value* input : script_.graph().inputs().slice(1))
      hints.dtypes.push_back(indexes_table(input) ? DType::int64 : usual);
    return hints;
  }

  [[nodiscard]] Error ask_for_inputs() const {
    return {Fault::usage,
            say("The file does not record its inputs, so shapes and costs are unknown.")
                .with(advice::give_missing_inputs(arguments_.missing()))};
  }

  /// Runs the model once, and returns the reason if it cannot run.
  std::optional<Error> trace(ScriptImporter& importer, const Target& target) {
    std::optional<ShapesOnly> skipping;
    if (skips_) skipping.emplace();
    auto values = arguments_.make_values({}, skips_);
    if (target.device.is_cuda()) {
      script_.retarget(target, host_->sites);
      move_inputs(values, target);
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (values[index].isTensor())
        registry_.bind(values[index].toTensor(), graph().inputs[index].tensor);
    }
    const auto problem = importer.trace(file_.module, arguments_.nest(values));
    if (problem && skips_) return Error{Fault::cannot_run, *problem};
    synchronize(target.device);
    if (problem && target.device.is_cuda()) throw std::runtime_error(problem->text());
    gpu_only_ = problem && problem->text().contains("from the 'CPU' backend");
    if (gpu_only_) {
      return Error{Fault::cannot_run,
                   say("The operator {} has no kernel for the CPU, so shapes after it are unknown.",
                       importer.failed_op())
                       .with(say("Profile the model on a GPU."))};
    }
    if (problem && file_.missing_operators.contains(importer.failed_op())) {
      return Error{
          Fault::cannot_run,
          say("No library provides the custom operator {}, so shapes after it are unknown.",
              importer.failed_op())
              .with(advice::name_library_for_shapes())};
    }
    if (problem && (!options_.tensors.empty() || !options_.values.empty()))
      fail(Fault::usage, *problem, say("Check the inputs' sizes and types."));
    if (problem)
      return Error{Fault::cannot_run,
                   joined({say("The model does not run on generated inputs."), *problem})
                       .with(advice::give_data())};
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::int64_t> index_limits() const {
    std::vector<std::int64_t> limits;
    for (const ModelInput& input : graph().inputs)
      limits.push_back(is_integer(input.type.dtype) ? index_limit(graph(), input.tensor) : 0);
    return limits;
  }

  ScriptFile file_;
  InputOptions options_;
  std::optional<HostSide> host_;
  ScriptGraph script_;
  GraphBuilder builder_;
  TensorRegistry registry_;
  ScriptArguments arguments_;
  Snapshot snapshot_;
  std::optional<Error> obstacle_;
  bool gpu_only_ = false;
  bool skips_ = false;
  std::vector<std::int32_t> labels_;
  std::vector<c10::IValue> values_;
  /// Copies of the inputs, kept alive during a run as a caller's arguments would be.
  std::vector<c10::IValue> copies_;
  jit::Code plain_;
  jit::Code timed_;
  jit::Stack stack_;
};

}  // namespace

std::unique_ptr<Runnable> open_script(const ScriptFile& file, const InputOptions& options,
                                      const Target& target) {
  std::optional<HostSide> host;
  if (target.device.is_cuda()) {
    ScriptModel outline(file, options, std::nullopt);
    if (!outline.may_run_on_gpu()) return nullptr;
    outline.move_stored(target, host.emplace(outline.host_side()));
  } else {
    auto quick = std::make_unique<ScriptModel>(file, options, target, std::nullopt, true);
    if (!quick->give_up_skipping()) return quick;
    // Checks the nodes that the failed run reached.
    or_fail(check_memory(quick->graph(), DType::unknown, false));
  }
  return std::make_unique<ScriptModel>(file, options, target, std::move(host));
}

Graph preview_script(const ScriptFile& file, const InputOptions& options) {
  return ScriptModel(file, options, std::nullopt).graph();
}

}  // namespace layerheat::torch_runtime
