#include "core/sources/traces/torch_operators.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/name_table.h"
#include "core/model/graph/limits.h"
#include "core/model/graph/names.h"
#include "core/sources/aten/operators.h"
#include "core/sources/aten/recorded.h"
#include "core/sources/trace_json/json_values.h"
#include "core/sources/traces/recomputing.h"
#include "core/sources/traces/script_stack.h"

namespace layerheat::traces {
namespace {

/// The profiler names types as C++ does.
std::optional<DType> element_type(const std::string& name) {
  static const std::map<std::string, DType> names{{"float", DType::float32},
                                                  {"double", DType::float64},
                                                  {"int", DType::int32},
                                                  {"long int", DType::int64},
                                                  {"long", DType::int64},
                                                  {"long long", DType::int64},
                                                  {"__int64", DType::int64},
                                                  {"short int", DType::int16},
                                                  {"short", DType::int16},
                                                  {"signed char", DType::int8},
                                                  {"unsigned char", DType::uint8},
                                                  {"bool", DType::boolean},
                                                  {"c10::complex<float>", DType::complex64},
                                                  {"c10::complex<double>", DType::complex128},
                                                  {"c10::qint8", DType::int8},
                                                  {"c10::quint8", DType::uint8}};
  if (const auto found = names.find(name); found != names.end()) return found->second;
  if (!name.contains("c10::")) return std::nullopt;
  return parse_dtype(lower(name.substr(name.rfind(':') + 1))).value_or(DType::unknown);
}

/// Parses a value such as "3", "True" or "[1, 1]". Any other text is only kept to be shown.
void read_value(const std::string& text, aten::Argument& argument) {
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  for (const std::string& part : split(is_list ? text.substr(1, text.size() - 2) : text, ',')) {
    const std::string_view word = trim(part);
    const auto number = word == "True" || word == "False"
                            ? std::optional<std::int64_t>(word == "True")
                            : parse_integer(word);
    if (!number) {
      argument = {.text = text};
      return;
    }
    argument.integers.push_back(*number);
  }
}

bool is_dense(Kind kind) { return kind >= Kind::convolution && kind <= Kind::recurrent; }

}  // namespace

const Describer::Arguments& Describer::arguments_of(const Event& event) {
  const auto [found, is_new] = arguments_.try_emplace(event.details.value);
  Arguments& arguments = found->second;
  if (!is_new) return arguments;
  const Json details = parse_json(events_.texts[event.details]);
  const Json& sizes = member(details, details.contains("Input Dims") ? "Input Dims" : "Input dims");
  for (std::size_t index = 0; sizes.is_array() && index < sizes.size(); ++index) {
    aten::Argument& argument = arguments.list.emplace_back();
    const std::string type = text_of(element(member(details, "Input type"), index));
    const std::string value = text_of(element(member(details, "Concrete Inputs"), index));
    const Json& own = sizes[index];
    if (type == "TensorList" || element(own, 0).is_array()) {
      // A long list has no shapes.
      for (const Json& each : own) argument.tensors.push_back({DType::unknown, shape_of(each)});
      if (own.empty()) argument.tensors.emplace_back();
    } else if (const auto dtype = element_type(type); dtype || !own.empty()) {
      argument.tensors.push_back({dtype.value_or(DType::unknown), shape_of(own)});
      const auto strides = shape_of(element(member(details, "Input Strides"), index));
      if (strides && !own.empty()) arguments.has_strides[index] = !strides->empty();
      arguments.channels_last |= strides && aten::has_channels_last(argument.tensors[0], *strides);
    } else if (!value.empty()) {
      read_value(value, argument);
    } else if (!type.empty()) {
      arguments.lacks_values = arguments.lacks_values || !details.contains("Concrete Inputs");
      argument.text = "?";
    }
  }
  return arguments;
}

std::vector<const Event*> Describer::inside(const Event& event) const {
  std::vector<const Event*> inner;
  const Event* const end = events_.host.data() + events_.host.size();
  for (const Event* each = &event + 1; each != end && each->start_ns <= event.end_ns; ++each) {
    if (each->track == event.track && each->end_ns <= event.end_ns &&
        each->type == Event::Type::operator_call)
      inner.push_back(each);
  }
  return inner;
}

/// Whether an operand of `a` is at least twice that of `b`.
bool Describer::is_larger(const Event& a, const Event& b) {
  const auto tensors = [&](const Event& each) {
    return arguments_of(each).list | std::views::transform(&aten::Argument::tensors) |
           std::views::join;
  };
  return std::ranges::any_of(std::views::zip(tensors(a), tensors(b)), [](const auto& pair) {
    const auto& [batch, sample] = pair;
    return sample.elements().value() > 0 &&
           batch.elements().value() / 2 >= sample.elements().value();
  });
}

/// Under vmap an operator is recorded with the shapes of one sample. It then calls itself as it
/// was called, and further in once more for the whole batch.
bool Describer::is_mapped(const Event& event, const std::vector<const Event*>& inner) {
  bool repeats = false;
  bool grows = false;
  std::map<TextId, const Event*> latest{{event.name, &event}};
  for (const Event* each : inner) {
    const Event* outer = std::exchange(latest[each->name], each);
    if (outer == nullptr || outer->end_ns <= each->start_ns) continue;
    repeats = repeats || outer->details == each->details;
    grows = grows || (outer->details != each->details && is_larger(*each, *outer));
  }
  return repeats && grows;
}

/// A sparse tensor is recorded with its whole shape, and no strides. If the trace has no strides at
/// all, a sparse operand is recognised by the calls that fetch its indices and values.
void Describer::mark_sparse(const Event& event, const std::vector<const Event*>& inner,
                            aten::Call& call) {
  const std::map<std::size_t, bool> has_strides = arguments_of(event).has_strides;
  // oneDNN's own tensors have no strides either.
  const bool may_be_opaque = events_.texts.find("aten::to_mkldnn") || call.op.contains("mkldnn");
  for (const auto& [place, strided] : has_strides) {
    if (strided || may_be_opaque || place >= call.arguments.size()) continue;
    for (TensorType& type : call.arguments[place].tensors) type.sparse.emplace();
  }
  for (const Event* each : inner) {
    if (!one_of(events_.texts[each->name],
                "aten::_nnz aten::values aten::_values aten::_indices aten::sparse_dim "
                "aten::crow_indices "
                "aten::col_indices aten::ccol_indices aten::row_indices"))
      continue;
    const auto shape = aten::Call{.arguments = arguments_of(*each).list}.in().shape;
    for (std::size_t place = 0; aten::Argument& argument : call.arguments) {
      if (has_strides.contains(place++)) continue;
      for (TensorType& type : argument.tensors) {
        if (type.shape == shape) type.sparse.emplace();
      }
    }
  }
}

/// Older versions do not mark a subclass's code. There, the only sign of a product of sharded
/// tensors is that it calls itself with a shard.
bool Describer::is_sharded(const Event& event, const std::vector<const Event*>& inner) {
  std::map<TextId, const Event*> outermost{{event.name, &event}};
  return std::ranges::any_of(inner, [&](const Event* each) {
    const Event& outer = *outermost.try_emplace(each->name, each).first->second;
    return outer.details != each->details && outer.end_ns >= each->end_ns &&
           is_dense(aten::translate({.op = std::string(events_.texts[each->name])}).kind) &&
           is_larger(outer, *each);
  });
}

/// Fills in, from the operators inside a call, what the call's own arguments do not tell.
void Describer::look_inside(const std::vector<const Event*>& inner, Described& outer) {
  aten::Call& call = outer.call;
  const auto find = [&](std::string_view names) {
    return std::ranges::find_if(
        inner, [&](const Event* each) { return one_of(events_.texts[each->name], names); });
  };
  const auto first_tensor = [&](const Event* event) {
    return aten::Call{.arguments = arguments_of(*event).list}.in();
  };
  const std::string name = bare_operator(call.op);
  if (one_of(name,
             "to type_as contiguous reshape reshape_as flatten dropout resolve_conj resolve_neg")) {
    call.copies =
        find("aten::copy_ aten::clone aten::native_dropout aten::bernoulli_") != inner.end();
    call.aliases = !call.copies;
  }
  // These operators make a tensor, and then fill it.
  if (const auto fill = find("aten::copy_ aten::fill_ aten::zero_ aten::normal_ aten::uniform_");
      fill != inner.end() && (name.ends_with("_like") || name.starts_with("new_") ||
                              one_of(name, "to _to_copy type_as zeros ones full rand randn")))
    call.outputs = {first_tensor(*fill)};
  if (const auto resize = find("aten::resize_"); name == "arange" && resize != inner.end()) {
    const std::vector<aten::Argument>& own = arguments_of(**resize).list;
    if (own.size() > 1 && own[1].integers.size() == 1)
      call.outputs = {{first_tensor(*resize).dtype, own[1].integers}};
  }
  if (name == "cudnn_convolution_backward" && call.arguments.size() > 3 &&
      call["output_mask"].integers.empty()) {
    std::erase_if(call.arguments,
                  [](const aten::Argument& each) { return each.name == "output_mask"; });
    call.arguments.push_back(
        {.name = "output_mask",
         .integers = {find("aten::cudnn_convolution_backward_input") != inner.end() ? 1 : 0,
                      find("aten::cudnn_convolution_backward_weight") != inner.end() ? 1 : 0}});
    call.outputs = aten::outputs_of(call);
    outer.lacks_values = false;
  }
  // Under autocast, an operator calls itself again with converted operands.
  if (const auto again = find(call.op); again != inner.end() && is_float(outer.dtype) &&
                                        !call.outputs.empty() &&
                                        is_float(first_tensor(*again).dtype) && name != "to")
    outer.dtype = call.outputs[0].dtype = first_tensor(*again).dtype;
}

/// einsum's equation and a padding of "same" are not recorded, but what they lead to is.
void Describer::sum_parts(const std::vector<const Event*>& inner, Described& outer, int depth) {
  Operation sum{.kind = outer.operation.kind};
  std::optional<Described> main;
  std::int64_t until = -1;
  for (const Event* event : inner) {
    if (event->end_ns <= until) continue;
    until = event->end_ns;
    Described part = describe({.event = event}, depth + 1);
    if (part.operation.kind == Kind::unknown || !rules::flops(part.operation).known()) return;
    sum.then(part.operation);
    if (part.operation.kind == sum.kind) main = std::move(part);
  }
  if (!main) return;
  sum.geometry = main->operation.geometry;
  outer.operation = std::move(sum);
  outer.dtype = main->dtype;
  if (!outer.call.out().complete() &&
      (main->operation.kind != Kind::product || main->call.op == outer.call.op))
    outer.call.outputs = main->call.outputs;
}

/// A TorchScript function has arguments, unlike an annotation. It has no sequence number, unlike an
/// autograd Function.
bool Describer::is_script_function(const Event& event) {
  const std::string_view name = events_.texts[event.name];
  return event.type == Event::Type::operator_call && event.link < 0 && !name.contains("::") &&
         !one_of(name, "PythonSubclass PythonDispatchMode") &&
         (!name.contains(' ') || name.starts_with('<')) && !arguments_of(event).list.empty();
}

Described Describer::describe(const TorchCall& recorded, int depth) {
  constexpr int deepest = 6;
  const Event& event = *recorded.event;
  const Event* const gradient = recorded.gradient;
  const std::string_view op = events_.texts[event.name];
  const Arguments& arguments = arguments_of(event);
  const Event* const caller = depth == 0 ? events_.caller(event) : nullptr;
  const bool scripted = caller != nullptr && is_script_function(*caller);
  Described found{aten::recorded_call(
      printable(op), scripted ? own_arguments(op, arguments.list) : arguments.list)};
  aten::Call& call = found.call;
  found.lacks_values = arguments.lacks_values && aten::reads_values(call.op);
  if (!aten::has_rule(call.op)) return found;
  const std::vector<const Event*> inner = inside(event);
  if (call.arguments.empty()) call.arguments = {{.tensors = {TensorType()}}};
  if (is_mapped(event, inner)) {
    for (aten::Argument& argument : call.arguments) {
      for (TensorType& type : argument.tensors) type.shape.reset();
    }
    call.outputs = aten::outputs_of(call);
    found.operation = aten::translate(call);
    return found;
  }
  const Kind kind = aten::translate({.op = call.op}).kind;
  if (is_dense(kind) && is_sharded(event, inner)) {
    found.operation = aten::translate({.op = call.op});
    return found;
  }
  if (!scripted) mark_sparse(event, inner, call);
  call.outputs = aten::outputs_of(call);
  if (!is_dense(kind) && call.in().sparse && call.out().shape == call.in().shape)
    call.outputs[0].sparse.emplace();
  call.channels_last = kind == Kind::convolution && arguments.channels_last;
  const bool slides = kind == Kind::convolution || kind == Kind::pool;
  if (gradient != nullptr && slides && !call.out().complete() && !call.op.ends_with("1d"))
    call.outputs = {aten::Call{.arguments = arguments_of(*gradient).list}.in()};
  found.dtype =
      is_dense(kind) || call.out().dtype == DType::unknown || call.out().dtype == DType::boolean
          ? call.in().dtype
          : call.out().dtype;
  look_inside(inner, found);
  found.operation = aten::translate(call);
  // Without its flags, the arithmetic beside the products is not known.
  if (found.lacks_values && kind != Kind::convolution && writes_memory(found.operation.kind))
    found.operation.then(rules::elementwise(Count::unknown()));
  if (found.lacks_values) found.operation.geometry = {};
  if (!rules::flops(found.operation).known() && !arguments.list.empty() && depth < deepest &&
      (is_dense(kind) || kind == Kind::resample))
    sum_parts(inner, found, depth);
  const Computed computed =
      recorded.recomputed ? did_compute(events_, recorded, inner) : Computed::yes;
  if (computed == Computed::no) found.operation = {.kind = Kind::control};
  if (computed == Computed::unknown) {
    call.outputs = {TensorType()};
    for (CostStep& step : found.operation.steps) step.times = Count::unknown();
  }
  return found;
}

Described Describer::describe(const TorchCall& call) { return describe(call, 0); }

}  // namespace layerheat::traces
