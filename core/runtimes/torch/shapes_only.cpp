#include "core/runtimes/torch/shapes_only.h"

#include <ATen/EmptyTensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_strided.h>
#include <ATen/ops/from_blob.h>
#include <sys/mman.h>
#include <torch/library.h>

#include <algorithm>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"
#include "core/runtimes/machine/memory.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

using c10::IValue;
using Stack = std::vector<IValue>;

// PyTorch leaves this key free for other libraries.
constexpr c10::DispatchKey key = c10::DispatchKey::DeferredInit;
constexpr std::int64_t large_elements = 1 << 16;

/// The storages of all blanks. The weak references keep their addresses from being reused.
auto& blanks() {
  static std::unordered_map<const c10::StorageImpl*, c10::weak_intrusive_ptr<c10::StorageImpl>> all;
  return all;
}

bool is_plain(const at::Tensor& tensor) {
  return tensor.is_cpu() && tensor.layout() == at::kStrided && !tensor.is_nested() &&
         !tensor.is_quantized();
}

bool is_blank(const at::Tensor& tensor) {
  return tensor.has_storage() && blanks().contains(tensor.storage().unsafeGetStorageImpl());
}

bool is_large(const at::Tensor& tensor) {
  return is_plain(tensor) && tensor.is_floating_point() && tensor.numel() >= large_elements;
}

[[noreturn]] void need_values() { throw std::runtime_error("it needs values"); }

at::Tensor mark(const at::Tensor& tensor) {
  if (!is_plain(tensor)) need_values();
  blanks().emplace(tensor.storage().unsafeGetStorageImpl(), tensor.storage().getWeakStorageImpl());
  return tensor;
}

/// Pages that nobody writes read as zeros, and cost nothing.
at::Tensor make_blank(at::IntArrayRef sizes, at::IntArrayRef strides, at::ScalarType type) {
  const std::size_t bytes =
      at::detail::computeStorageNbytes(sizes, strides, c10::elementSize(type)) + 1;
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) need_values();
  return mark(at::from_blob(
      pages, sizes, strides, [bytes](void* start) { munmap(start, bytes); }, at::dtype(type)));
}

at::Tensor blank_like(const at::Tensor& model) {
  return make_blank(model.sizes(), model.strides(), model.scalar_type());
}

IValue with_tensors(const IValue& value,
                    const std::function<at::Tensor(const at::Tensor&)>& change) {
  if (value.isTensor()) return value.toTensor().defined() ? change(value.toTensor()) : value;
  if (!value.isList()) return value;
  const c10::impl::GenericList list(value.toList().elementType());
  for (const IValue& item : value.toListRef()) list.push_back(with_tensors(item, change));
  return list;
}

bool writes(const c10::Argument& argument) {
  return argument.alias_info() != nullptr && argument.alias_info()->isWrite();
}

/// Most operators can work out their results' shapes on the meta device, which has no values.
Stack on_meta_device(const c10::OperatorHandle& op, Stack stack) {
  for (IValue& value : stack) {
    if (value.isDevice()) value = c10::Device(at::kMeta);
    value = with_tensors(value, [](const at::Tensor& tensor) {
      return tensor.unsafeGetTensorImpl()->is_wrapped_number()
                 ? tensor
                 : at::empty_strided(tensor.sizes(), tensor.strides(),
                                     tensor.options().device(at::kMeta));
    });
  }
  op.callBoxed(stack);
  for (IValue& value : stack) value = with_tensors(value, blank_like);
  return stack;
}

/// Finds the shapes for an operator that treats all items of a batch alike, by running it on one
/// item. A convolution runs on an empty batch.
Stack on_one_item(const c10::OperatorHandle& op, Stack stack) {
  const bool convolves = op.schema().name().ends_with("convolution");
  const at::Tensor input = stack.at(0).toTensor();
  const std::int64_t batch = input.size(0);
  auto format = input.suggest_memory_format();
  if (convolves && format == at::MemoryFormat::Contiguous)
    format = stack.at(1).toTensor().suggest_memory_format();
  for (std::size_t index = 0; index < stack.size(); ++index) {
    if (!one_of(op.schema().arguments()[index].name(),
                "self input query key value src grid mask attn_mask"))
      continue;
    stack[index] = with_tensors(stack[index], [&](const at::Tensor& tensor) {
      return tensor.dim() > 1 && tensor.size(0) == batch ? tensor.narrow(0, 0, convolves ? 0 : 1)
                                                         : tensor;
    });
  }
  op.callBoxed(stack);
  for (IValue& value : stack) {
    value = with_tensors(value, [&](const at::Tensor& item) {
      if (item.dim() < 2) return blank_like(item);
      std::vector<std::int64_t> sizes = item.sizes().vec();
      std::vector<std::int64_t> strides = item.strides().vec();
      sizes[0] = batch;
      strides[0] = item.numel();
      return convolves ? blank_like(at::empty(sizes, item.options().device(at::kMeta), format))
                       : make_blank(sizes, strides, item.scalar_type());
    });
  }
  return stack;
}

bool works_by_item(const c10::OperatorHandle& op, const std::vector<at::Tensor>& tensors) {
  return (op.hasTag(at::Tag::pointwise) && tensors.size() == 1) ||
         one_of(
             bare_operator(op.schema().name()),
             "convolution _convolution native_batch_norm native_layer_norm max_pool3d_with_indices "
             "_adaptive_avg_pool2d _adaptive_avg_pool3d hardswish hardtanh _prelu_kernel "
             "grid_sampler_2d grid_sampler_3d reflection_pad2d _native_multi_head_attention "
             "_transformer_encoder_layer_fwd _scaled_dot_product_flash_attention_for_cpu");
}

/// Returns the operator's results, if they can be found without arithmetic.
std::optional<Stack> skip(const c10::OperatorHandle& op, const Stack& arguments,
                          const std::vector<at::Tensor>& tensors) {
  const c10::FunctionSchema& schema = op.schema();
  if (!std::ranges::all_of(tensors, is_plain)) return std::nullopt;
  const bool in_place = std::ranges::any_of(schema.arguments(), writes);
  if (in_place && (!schema.name().ends_with('_') || op.hasTag(at::Tag::inplace_view) ||
                   schema.returns().size() != 1 || !arguments[0].isTensor()))
    return std::nullopt;
  try {
    if (!in_place && works_by_item(op, tensors)) return on_one_item(op, arguments);
    Stack results = on_meta_device(op, arguments);
    if (!in_place) return results;
  } catch (const c10::Error&) {
    if (!in_place || tensors.size() > 1) return std::nullopt;
  }
  return Stack{mark(arguments[0].toTensor())};
}

bool gives_tensors(const c10::FunctionSchema& schema) {
  return !schema.returns().empty() &&
         std::ranges::all_of(schema.returns(), [](const c10::Argument& result) {
           return result.type()->annotation_str().contains("Tensor");
         });
}

void intercept(const c10::OperatorHandle& op, c10::DispatchKeySet keys, Stack* stack) {
  const c10::FunctionSchema& schema = op.schema();
  const auto first = static_cast<std::ptrdiff_t>(stack->size() - schema.arguments().size());
  const Stack arguments(stack->begin() + first, stack->end());
  const std::vector<at::Tensor> tensors = tensors_in(arguments);
  const bool has_blank = std::ranges::any_of(tensors, is_blank);
  const auto run = [&] {
    op.redispatchBoxed(keys & c10::DispatchKeySet(c10::DispatchKeySet::FULL_AFTER, key), stack);
    for (const at::Tensor& result :
         tensors_in(c10::ArrayRef(*stack).slice(static_cast<std::size_t>(first)))) {
      const auto is_source = [&](const at::Tensor& input) {
        return input.has_storage() && result.has_storage() && input.is_alias_of(result);
      };
      if (has_blank && (schema.is_mutable() || std::ranges::none_of(tensors, is_source)))
        mark(result);
    }
  };
  const bool own = schema.name().starts_with("aten::");
  if (own && op.hasKernelForDispatchKey(c10::DispatchKey::CompositeImplicitAutograd) &&
      !op.hasKernelForDispatchKey(c10::DispatchKey::CPU)) {
    run();  // The operators that it calls are intercepted here in turn.
    return;
  }

  const c10::impl::ExcludeDispatchKeyGuard inside_kernel(key);
  const bool view = !schema.is_mutable() && !schema.arguments().empty() &&
                    schema.arguments()[0].alias_info() != nullptr;
  if (!view && own && gives_tensors(schema) &&
      (has_blank || std::ranges::any_of(tensors, is_large))) {
    if (auto results = skip(op, arguments, tensors)) {
      stack->erase(stack->begin() + first, stack->end());
      std::ranges::move(*results, std::back_inserter(*stack));
      return;
    }
  }
  // Other operators run on the blanks' zeros, provided that those cannot decide a size or a branch.
  const auto decides = [](const at::Tensor& tensor) {
    return is_blank(tensor) &&
           (!tensor.is_floating_point() || std::cmp_greater(tensor.nbytes(), allowed_bytes() / 4));
  };
  if (!view && has_blank &&
      (!own || !gives_tensors(schema) || op.hasTag(at::Tag::dynamic_output_shape) ||
       op.hasTag(at::Tag::data_dependent_output) || std::ranges::any_of(tensors, decides)))
    need_values();
  run();
}

}  // namespace

ShapesOnly::ShapesOnly() : active_(key) {
  static const torch::Library fallback = [] {
    torch::Library library(torch::Library::IMPL, "_", key, __FILE__, __LINE__);
    library.fallback(torch::CppFunction::makeFromBoxedFunction<intercept>());
    return library;
  }();
}

ShapesOnly::~ShapesOnly() { blanks().clear(); }

at::Tensor ShapesOnly::blank_input(const TensorType& type) {
  if (!is_float(type.dtype) || type.elements().value() < large_elements) return {};
  const c10::impl::ExcludeDispatchKeyGuard plainly(key);
  return blank_like(
      at::empty(*type.shape, at::dtype(scalar_type_of(type.dtype)).device(at::kMeta)));
}

}  // namespace layerheat::torch_runtime
