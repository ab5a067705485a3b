// Runs the flat program of a .pt2 archive through the dispatcher, one boxed call per node.
#include <ATen/autocast_mode.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/scalar_tensor.h>
#include <caffe2/serialize/inline_container.h>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/inputs/generate.h"
#include "core/runtimes/torch/device.h"
#include "core/runtimes/torch/models.h"
#include "core/runtimes/torch/script_file.h"
#include "core/runtimes/torch/size_arithmetic.h"
#include "core/runtimes/torch/tensors.h"
#include "core/runtimes/torch/vmap.h"
#include "core/sources/aten/host_tensors.h"

namespace layerheat::torch_runtime {
namespace {

using c10::IValue;
using Type = pt2::Argument::Type;
using Values = std::vector<IValue>;

void for_each_slot(const std::vector<pt2::Argument>& arguments,
                   const std::function<void(std::size_t)>& visit) {
  for (const pt2::Argument& argument : arguments) {
    if (argument.type == Type::slot) visit(static_cast<std::size_t>(argument.integer));
    for_each_slot(argument.items, visit);
  }
}

at::Layout layout_of(std::int64_t saved_number) {
  constexpr std::array sparse{at::kSparse, at::kSparseCsr, at::kSparseCsc, at::kSparseBsr,
                              at::kSparseBsc};
  const auto index = static_cast<std::size_t>(saved_number - 1);
  return index < sparse.size() ? sparse[index] : at::kStrided;
}

/// Returns small positive values, so that a variance has a square root and no sum overflows.
at::Tensor generated_weight(const TensorType& type) {
  const at::Tensor weight = at::empty(*type.shape, scalar_type_of(type.dtype));
  if (!is_float(type.dtype) || bits_of(type.dtype) == 8) return weight.zero_();
  const double inputs = static_cast<double>(std::max<std::int64_t>(type.span(1).value(), 1));
  return weight.uniform_(0, 1 / inputs);
}

class ExportedModel final : public Runnable {
 public:
  explicit ExportedModel(protocol::LoadProgram request)
      : graph_(std::move(request.graph)), program_(std::move(request.program)) {
    if (!program_.obstacle.empty())
      fail(Fault::cannot_run,
           joined({say("This program can be counted, but not run."), program_.obstacle}));
    load_libraries(request.options.ops_libraries);
    load_weights(request.path);
    for (const HostTensor& input : or_fail(make_inputs(graph_, request.options)))
      inputs_.push_back(to_tensor(input));
    for (const pt2::Call& call : program_.calls) steps_.push_back(plan(call));
    plan_frees();
  }

  [[nodiscard]] bool has_values() const override { return !generated_; }
  [[nodiscard]] const Graph& graph() const override { return graph_; }

  [[nodiscard]] std::map<TensorId, at::Tensor> weights() const override {
    std::map<TensorId, at::Tensor> by_id;
    for (std::size_t index = 0; index < weights_.size(); ++index)
      by_id.emplace(program_.weights[index].tensor, weights_[index]);
    return by_id;
  }

  void move_to(const Target& target) override {
    target_ = target;
    guard_.restore();
    std::vector<at::Tensor> staying;
    for (const auto& [id, weight] : weights()) {
      if (program_.host_tensors.contains(id)) staying.push_back(weight);
    }
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      if (program_.host_tensors.contains(graph_.inputs.at(index).tensor))
        staying.push_back(inputs_[index]);
    }
    move_tensors(weights_, target, staying);
    move_tensors(inputs_, target, staying);
    std::vector<at::Tensor> buffers;
    std::vector<at::Tensor> others;
    for (std::size_t index = 0; index < weights_.size(); ++index)
      (graph_.tensors[program_.weights[index].tensor].role == Role::buffer ? buffers : others)
          .push_back(weights_[index]);
    guard_ = {buffers, others};
  }

  void reset() override {
    leave_vmap();
    guard_.restore();
    slots_.assign(static_cast<std::size_t>(program_.slot_count), IValue());
    for (std::size_t index = 0; index < weights_.size(); ++index)
      slots_.at(static_cast<std::size_t>(program_.weights[index].slot)) = weights_[index];
    copies_.clear();
    for (std::size_t index = 0; index < program_.input_slots.size(); ++index)
      slots_.at(static_cast<std::size_t>(program_.input_slots[index])) =
          copies_.emplace_back(inputs_.at(index).clone());
  }

  void run(Probe* probe) override {
    const at::NoGradGuard no_gradients;
    Values stack;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      const pt2::Call& call = program_.calls[index];
      const PlannedCall& step = steps_[index];
      Probe* told = call.node ? probe : nullptr;
      stack.clear();
      if (told != nullptr && told->wants_values() && step.op) push_arguments(step, stack);
      if (told != nullptr) told->enter(call.node.value, stack);
      stack.clear();
      if (step.op) {
        call_operator(call, step, stack);
      } else {
        for (const pt2::Argument& argument : call.arguments)
          stack.push_back(value_of(argument, nullptr));
        index += static_cast<std::size_t>(call_built_in(call, stack));
      }
      for (std::size_t result = 0; result < std::min(call.results.size(), stack.size()); ++result)
        store(call.results[result], stack[result]);
      for (const std::size_t slot : step.frees) slots_[slot] = IValue();
      if (told != nullptr && !told->wants_values()) stack.clear();
      if (told != nullptr) told->leave(call.node.value, stack);
    }
  }

 private:
  struct PlannedCall {
    std::optional<c10::OperatorHandle> op;
    std::vector<const pt2::Argument*> arguments;  ///< In the schema's order; null for a default.
    std::optional<int> host_argument;
    bool on_host = false;
    std::vector<std::size_t> frees;
  };

  void load_weights(const std::string& path) {
    caffe2::serialize::PyTorchStreamReader reader(path);
    std::map<std::string, c10::Storage> storages;
    for (const pt2::Weight& weight : program_.weights) {
      if (weight.entry.empty()) {
        weights_.push_back(generated_weight(weight.type));
        generated_ = generated_ || weights_.back().numel() > 0;
        continue;
      }
      c10::Storage& storage = storages[weight.entry];
      if (!storage) {
        auto [data, size] = reader.getRecord(weight.entry);
        storage = c10::Storage(c10::Storage::use_byte_size_t(), size, std::move(data));
      }
      weights_.push_back(at::empty({0}, scalar_type_of(weight.type.dtype))
                             .set_(storage, weight.offset, *weight.type.shape, weight.strides));
    }
  }

  /// Frees each slot after its last use. If that use is inside a loop, the slot lives until the
  /// loop ends.
  void plan_frees() {
    std::vector<std::size_t> first_use(static_cast<std::size_t>(program_.slot_count));
    std::vector<std::size_t> last_use(first_use.size());
    std::vector<bool> seen(first_use.size());
    for (const pt2::Weight& weight : program_.weights)
      seen.at(static_cast<std::size_t>(weight.slot)) = true;
    for (const std::int64_t slot : program_.input_slots)
      seen.at(static_cast<std::size_t>(slot)) = true;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      const pt2::Call& call = program_.calls[index];
      const auto note = [&](std::size_t slot) {
        last_use.at(slot) = index;
        if (!seen[slot]) first_use[slot] = index + 1;
        seen[slot] = true;
      };
      for_each_slot(call.arguments, note);
      for_each_slot(call.results, note);
      if (call.op != pt2::skip_call || call.arguments.at(2).integer >= 0) continue;
      const std::size_t start = index + 1 + static_cast<std::size_t>(call.arguments[2].integer);
      for (std::size_t slot = 0; slot < last_use.size(); ++slot) {
        if (first_use[slot] <= start && last_use[slot] >= start) last_use[slot] = index + 1;
      }
    }
    for (std::size_t slot = 0; slot < last_use.size() && !steps_.empty(); ++slot)
      steps_.at(last_use[slot]).frees.push_back(slot);
  }

  /// Throws for a built-in operator that this LibTorch lacks, or that has fewer arguments than the
  /// file passes.
  [[noreturn]] void refuse_as_too_new(const Message& lacking) const {
    throw Failure({Fault::cannot_run, too_new(lacking, program_.torch_version)});
  }

  [[nodiscard]] PlannedCall plan(const pt2::Call& call) const {
    PlannedCall step;
    if (!call.op.contains("::")) return step;
    step.op = c10::Dispatcher::singleton().findSchema({call.op, call.overload});
    if (!step.op && call.op.starts_with("aten::"))
      refuse_as_too_new(
          say("the operator {}", call.overload.empty() ? call.op : call.op + "." + call.overload));
    if (!step.op)
      fail(Fault::cannot_run, say("No library provides the operator {}.", printable(call.op)),
           advice::name_library_if_custom());
    for (const c10::Argument& wanted : step.op->schema().arguments()) {
      const auto given = static_cast<std::size_t>(std::ranges::find(call.names, wanted.name()) -
                                                  call.names.begin());
      step.arguments.push_back(given < call.arguments.size() ? &call.arguments[given] : nullptr);
    }
    const c10::FunctionSchema& schema = step.op->schema();
    for (const std::string& name : call.names) {
      if (!schema.argumentIndexWithName(name))
        refuse_as_too_new(say("the argument '{}' of {}", name, call.op));
    }
    step.host_argument = schema.argumentIndexWithName(aten::host_argument(call.op));
    if (!call.node) return step;
    const std::vector<TensorId>& outputs = graph_.nodes[call.node].outputs;
    step.on_host = !outputs.empty() && program_.host_tensors.contains(outputs[0]);
    return step;
  }

  void push_arguments(const PlannedCall& step, Values& stack) const {
    const auto& wanted = step.op->schema().arguments();
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      stack.push_back(step.arguments[index] != nullptr
                          ? value_of(*step.arguments[index], wanted[index].type())
                          : wanted[index].default_value().value_or(IValue()));
      if (step.on_host && stack.back().isDevice()) stack.back() = c10::Device(at::kCPU);
      if (step.host_argument == index) stack.back() = stack.back().toTensor().cpu();
    }
  }

  void call_operator(const pt2::Call& call, const PlannedCall& step, Values& stack) const {
    push_arguments(step, stack);
    try {
      step.op->callBoxed(stack);
    } catch (const c10::Error& problem) {
      if (!call.node || tells_of_device(problem.what_without_backtrace())) throw;
      fail(Fault::cannot_run,
           say("The node '{}' failed: {}.", graph_.nodes[call.node].name, reason_of(problem)),
           advice::give_data_if_needed());
    }
  }

  /// Runs one of our own control calls, and returns the number of calls to skip.
  std::int64_t call_built_in(const pt2::Call& call, Values& stack) {
    const c10::DeviceType type = target_.device.type();
    if (call.op == pt2::skip_call) {
      const bool condition =
          stack.at(0).isTensor() ? stack[0].toTensor().is_nonzero() : stack[0].toScalar().toBool();
      return condition == stack.at(1).toBool() ? 0 : stack.at(2).toInt();
    }
    if (call.op == pt2::autocast_call) {
      autocasts_.emplace_back(at::autocast::is_autocast_enabled(type),
                              at::autocast::get_autocast_dtype(type));
      at::autocast::set_autocast_enabled(type, stack.at(0).toBool());
      if (stack.at(1).isInt()) at::autocast::set_autocast_dtype(type, stack[1].toScalarType());
    } else if (call.op == pt2::end_autocast_call && !autocasts_.empty()) {
      at::autocast::set_autocast_enabled(type, autocasts_.back().first);
      at::autocast::set_autocast_dtype(type, autocasts_.back().second);
      autocasts_.pop_back();
    } else if (call.op == pt2::append_call) {
      const auto rows = stack.at(0).isNone() ? c10::List<at::Tensor>() : stack[0].toTensorList();
      rows.push_back(stack.at(1).toTensor());
      stack = {rows};
    } else if (call.op.starts_with(pt2::vmap_prefix)) {
      stack = {vmap_step(call.op.substr(pt2::vmap_prefix.size()), stack)};
    } else if (call.op != pt2::move_call) {
      stack = {compute(call.op, stack)};
    }
    return 0;
  }

  [[nodiscard]] IValue plain_value(const pt2::Argument& argument,
                                   const c10::TypePtr& wanted) const {
    constexpr std::array formats{c10::MemoryFormat::Preserve, c10::MemoryFormat::Contiguous,
                                 c10::MemoryFormat::ChannelsLast, c10::MemoryFormat::ChannelsLast3d,
                                 c10::MemoryFormat::Preserve};
    switch (argument.type) {
      case Type::none: return {};
      case Type::slot: return slots_.at(static_cast<std::size_t>(argument.integer));
      case Type::integer: return argument.integer;
      case Type::real: return target_.in_range(argument.real);
      case Type::boolean: return argument.integer != 0;
      case Type::text: return argument.text;
      case Type::dtype:
        return target_.type_for(scalar_type_of(static_cast<DType>(argument.integer)));
      case Type::layout: return layout_of(argument.integer);
      case Type::memory_format: return formats.at(static_cast<std::size_t>(argument.integer));
      case Type::device: return target_.device;
      case Type::complex:
        return c10::complex<double>(argument.items.at(0).real, argument.items.at(1).real);
      case Type::dictionary: return dictionary_of(argument, wanted);
      case Type::list: break;
    }
    const c10::TypePtr item_type = wanted && wanted->kind() == c10::TypeKind::ListType
                                       ? wanted->containedType(0)
                                       : c10::AnyType::get();
    const c10::impl::GenericList list(item_type);
    for (const pt2::Argument& item : argument.items) list.push_back(value_of(item, item_type));
    return list;
  }

  [[nodiscard]] IValue dictionary_of(const pt2::Argument& argument,
                                     const c10::TypePtr& wanted) const {
    const c10::TypePtr item_type = wanted && wanted->kind() == c10::TypeKind::DictType
                                       ? wanted->containedType(1)
                                       : c10::AnyType::get();
    const c10::impl::GenericDict dictionary(c10::StringType::get(), item_type);
    for (std::size_t key = 0; key + 1 < argument.items.size(); key += 2)
      dictionary.insert(argument.items[key].text, value_of(argument.items[key + 1], item_type));
    return dictionary;
  }

  /// Python converts a number where the schema wants a tensor or a float; a boxed call does not.
  [[nodiscard]] IValue value_of(const pt2::Argument& argument, c10::TypePtr wanted) const {
    if (wanted && wanted->kind() == c10::TypeKind::OptionalType) wanted = wanted->containedType(0);
    IValue value = plain_value(argument, wanted);
    if (!wanted || !value.isScalar()) return value;
    if (wanted->kind() == c10::TypeKind::FloatType) return value.toScalar().toDouble();
    if (wanted->kind() != c10::TypeKind::TensorType) return value;
    at::Tensor wrapped = at::scalar_tensor(value.toScalar(), value.toScalar().type());
    wrapped.unsafeGetTensorImpl()->set_wrapped_number(true);
    return wrapped;
  }

  void store(const pt2::Argument& target, const IValue& value) {
    if (target.type == Type::slot) slots_.at(static_cast<std::size_t>(target.integer)) = value;
    for (std::size_t index = 0; index < target.items.size() && value.isList(); ++index)
      store(target.items[index], value.toListRef().at(index));
  }

  Graph graph_;
  pt2::Program program_;
  bool generated_ = false;
  Target target_;
  WriteGuard guard_;
  std::vector<at::Tensor> weights_;
  std::vector<at::Tensor> inputs_;
  /// Copies of the inputs, kept alive during a run as a caller's arguments would be.
  std::vector<at::Tensor> copies_;
  std::vector<PlannedCall> steps_;
  Values slots_;
  std::vector<std::pair<bool, at::ScalarType>> autocasts_;
};

}  // namespace

std::unique_ptr<Runnable> open_exported(protocol::LoadProgram request) {
  return std::make_unique<ExportedModel>(std::move(request));
}

}  // namespace layerheat::torch_runtime
