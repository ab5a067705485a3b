#include "core/runtimes/torch/tensor_registry.h"

#include <format>

#include "core/base/name_table.h"
#include "core/model/values/values.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

std::string inside(const std::string& path, const std::string& name) {
  return path.empty() ? name : path + "." + name;
}

void for_each_packed(const c10::IValue& value,
                     const std::function<void(const c10::IValue&)>& visit) {
  if (is_packed(value)) visit(value);
  for (const c10::IValue& item : value.isList() ? value.toListRef() : c10::ArrayRef<c10::IValue>())
    for_each_packed(item, visit);
}

}  // namespace

TensorRegistry::TensorRegistry(const torch::jit::Module& module, GraphBuilder& builder)
    : builder_(builder), frozen_(!module.hasattr("training")) {
  add_module(module, "");
  if (frozen_)
    builder_.warn(
        say("The module is frozen, so its buffers cannot be told from its parameters, and batch "
            "norms may have been folded."));
  // A traced function has no parameters either, and holds its weights as constants.
  frozen_ = frozen_ || module.type()->name()->name() == "PlaceholderModule";
}

void TensorRegistry::add_module(const torch::jit::Module& module, const std::string& path) {
  const auto type = module.type();
  const GroupId group = builder_.group(path);
  if (type->name()) builder_.set_type(group, type->name()->name());
  for (std::size_t slot = 0; slot < type->numAttributes(); ++slot) {
    const c10::IValue value = module._ivalue()->getSlot(slot);
    const std::string name = inside(path, type->getAttributeName(slot));
    if (value.isModule()) {
      add_module(value.toModule(), name);
    } else if (value.isTensor() && value.toTensor().defined() &&
               (type->is_parameter(slot) || type->is_buffer(slot))) {
      add_stored(value.toTensor(), name, type->is_parameter(slot) ? Role::param : Role::buffer,
                 group);
    } else {
      const std::string prefix =
          path.ends_with("._packed_params") ? path.substr(0, path.rfind('.')) : path;
      for_each_packed(value, [&](const c10::IValue& packed) { add_packed(packed, prefix, group); });
    }
  }
}

TensorId TensorRegistry::add_stored(const at::Tensor& tensor, const std::string& name, Role role,
                                    GroupId owner) {
  const bool has_memory = tensor.has_storage() && tensor.numel() > 0 && !tensor.is_meta();
  TensorId& id = by_memory_[{has_memory ? tensor.const_data_ptr() : tensor.unsafeGetTensorImpl(),
                             tensor.numel()}];
  if (!id) {
    id = builder_.add_stored(name, type_of(tensor), role, owner);
    stored_.emplace(id, tensor);
    const TensorType& type = builder_.graph().tensors[id].type;
    if (has_memory && tensor.is_cpu() && !tensor.is_quantized() && is_numeric(type.dtype) &&
        std::cmp_less_equal(tensor.numel(), most_literal_elements)) {
      const at::Tensor plain = tensor.contiguous();
      std::vector<long double> elements(static_cast<std::size_t>(plain.numel()));
      for (std::size_t index = 0; index < elements.size(); ++index)
        elements[index] = read_element(
            {static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()}, type.dtype, index);
      builder_.graph().literals[id] = literal_text(elements, type);
    }
  }
  bind(tensor, id);
  return id;
}

const std::vector<TensorId>& TensorRegistry::add_packed(const c10::IValue& packed,
                                                        const std::string& prefix, GroupId owner) {
  const auto [entry, is_new] =
      packed_.try_emplace(packed.internalToPointer(), packed, std::vector<TensorId>{});
  for (const at::Tensor& tensor : is_new ? unpack(packed) : std::vector<at::Tensor>{}) {
    entry->second.second.push_back(add_stored(
        tensor, inside(prefix, tensor.dim() == 1 ? "bias" : "weight"), Role::param, owner));
  }
  return entry->second.second;
}

void TensorRegistry::bind(const at::Tensor& tensor, TensorId id) {
  known_.insert_or_assign(
      tensor.unsafeGetTensorImpl(),
      Known{decltype(Known::keep)(tensor.getIntrusivePtr()), id, ++clock_, builder_.latest(id)});
  if (tensor.has_storage())
    owners_.try_emplace(tensor.storage().unsafeGetStorageImpl(),
                        tensor.storage().getWeakStorageImpl(),
                        Operand{id, builder_.graph().tensors[id].type, builder_.latest(id)});
}

Operand TensorRegistry::owner_of(const at::Tensor& tensor) const {
  const auto found =
      tensor.has_storage() ? owners_.find(tensor.storage().unsafeGetStorageImpl()) : owners_.end();
  return found != owners_.end() ? found->second.second : Operand{};
}

void TensorRegistry::note_write(const at::Tensor& tensor, TensorId id) {
  if (tensor.has_storage())
    writes_.insert_or_assign(tensor.storage().unsafeGetStorageImpl(),
                             Write{tensor.storage().getWeakStorageImpl(), id, clock_});
}

TensorId TensorRegistry::later_write(const at::Tensor& tensor) const {
  const auto write =
      tensor.has_storage() ? writes_.find(tensor.storage().unsafeGetStorageImpl()) : writes_.end();
  const auto known = known_.find(tensor.unsafeGetTensorImpl());
  return write != writes_.end() && known != known_.end() && write->second.time > known->second.time
             ? write->second.id
             : TensorId();
}

void TensorRegistry::resolve(const c10::IValue& value, const std::string& slot, GroupId group,
                             std::vector<Operand>& operands) {
  const std::string path = builder_.graph().groups[group].path;
  for_each_packed(value, [&](const c10::IValue& packed) {
    for (const TensorId id : add_packed(packed, path, group))
      operands.push_back({id, builder_.graph().tensors[id].type});
  });
  for_each_tensor(value, [&](const at::Tensor& tensor) {
    if (const auto known = known_.find(tensor.unsafeGetTensorImpl()); known != known_.end()) {
      operands.push_back({known->second.id, type_of(tensor), known->second.allocation});
      return;
    }
    const bool numbers = (tensor.is_floating_point() || tensor.is_quantized()) && tensor.dim() > 0;
    Role role = numbers && frozen_ ? Role::param : Role::constant;
    if (one_of(slot,
               "running_mean running_var scale scales zero_point zero_points qScaleAndZeros") &&
        tensor.dim() > 0)
      role = Role::buffer;
    if (slot.contains("mask") || slot == "hx") role = Role::constant;
    const std::string name = std::format("{}@{}", inside(path, slot), stored_.size());
    operands.push_back({add_stored(tensor, name, role, group), type_of(tensor)});
  });
}

DType TensorRegistry::float_type() const {
  for (const Tensor& tensor : builder_.graph().tensors) {
    if (tensor.role == Role::param && is_float(tensor.type.dtype)) return tensor.type.dtype;
  }
  return DType::float32;
}

}  // namespace layerheat::torch_runtime
