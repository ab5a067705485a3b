// Evaluates small tensors, so that shapes which the graph computes at run time are known in
// advance.
#include <algorithm>
#include <cmath>
#include <functional>

#include "core/base/name_table.h"
#include "core/model/values/values.h"
#include "core/sources/onnx/shapes.h"

namespace layerheat::onnx_import {
namespace {

using Number = long double;
using Known = std::optional<Elements>;
constexpr Number unknown = std::numeric_limits<Number>::quiet_NaN();

/// Returns the element at `index`, whose last axes are aligned with the value's. An axis of size 1
/// broadcasts.
Number at(const Value& value, const Shape& index) {
  if (!value.elements || value.type.rank() > std::ssize(index)) return unknown;
  const Shape& shape = *value.type.shape;
  std::int64_t offset = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const std::int64_t place = shape[axis] == 1 ? 0 : index[index.size() - shape.size() + axis];
    if (place < 0 || place >= shape[axis]) return unknown;
    offset = (offset * shape[axis]) + place;
  }
  return (*value.elements)[static_cast<std::size_t>(offset)];
}

void for_each_index(const Shape& shape, const std::function<void(const Shape&)>& visit) {
  Shape index(shape.size());
  for (std::int64_t left = TensorType{{}, shape}.elements().value(); left > 0; --left) {
    visit(index);
    for (std::size_t axis = shape.size(); axis > 0; --axis) {
      if (++index[axis - 1] < shape[axis - 1]) break;
      index[axis - 1] = 0;
    }
  }
}

Elements tabulate(const Call& call, const std::function<Number(Shape)>& element) {
  Elements result;
  for_each_index(*call.out().shape, [&](const Shape& index) { result.push_back(element(index)); });
  return result;
}

Number flag(bool value) { return value ? 1 : 0; }

Known unary(const Call& call, Number (*function)(Number)) {
  return tabulate(call, [&](const Shape& index) {
    const Number value = at(call.input(0), index);
    return std::isnan(value) ? unknown : function(value);
  });
}

Known folded(const Call& call, Number (*function)(Number, Number)) {
  return tabulate(call, [&](const Shape& index) {
    Number result = at(call.input(0), index);
    for (std::size_t slot = 1; slot < call.inputs.size(); ++slot) {
      const Number next = at(call.input(slot), index);
      result = std::isnan(result) || std::isnan(next) ? unknown : function(result, next);
    }
    return result;
  });
}

Known same_elements(const Call& call) {
  return call.input(0).elements ? Known(*call.input(0).elements) : std::nullopt;
}

Known shape(const Call& call) {
  const int rank = call.in(0).rank();
  const std::int64_t given = call.integer("start");
  const std::int64_t start =
      std::clamp<std::int64_t>(given < 0 ? given + rank : given, 0, std::max(rank, 0));
  return tabulate(call, [&](const Shape& index) {
    const Count size =
        call.op == "Size" ? call.in(0).elements() : call.in(0).size(start + index.at(0));
    return size.known() ? size.value() : unknown;
  });
}

Known gathered(const Call& call) {
  if (!call.input(0).elements || !call.input(1).elements) return std::nullopt;
  const auto axis = static_cast<std::ptrdiff_t>(axis_in(call.integer("axis"), call.in(0).rank()));
  const std::int64_t size = call.in(0).size(axis).value();
  return tabulate(call, [&](Shape index) {
    const auto first = index.begin() + axis;
    const auto last = first + (call.op == "Gather" ? call.in(1).rank() : 1);
    const Number place = at(call.input(1), call.op == "Gather" ? Shape(first, last) : index);
    if (std::isnan(place) || place < -size || place >= size) return unknown;
    index.insert(index.erase(first, last),
                 static_cast<std::int64_t>(place < 0 ? place + size : place));
    return at(call.input(0), index);
  });
}

Known sliced(const Call& call) {
  const auto starts = call.list("starts", 1);
  const auto axes = call.list("axes", 3);
  const auto steps = call.list("steps", 4);
  if (!call.input(0).elements || !starts || !axes || !steps) return std::nullopt;
  return tabulate(call, [&](Shape index) {
    for (std::size_t each = 0; each < starts->size(); ++each) {
      const std::size_t axis = axis_in(
          each < axes->size() ? (*axes)[each] : static_cast<std::int64_t>(each), call.in(0).rank());
      const std::int64_t size = (*call.in(0).shape)[axis];
      const std::int64_t start = (*starts)[each] < 0 ? (*starts)[each] + size : (*starts)[each];
      index[axis] = std::clamp<std::int64_t>(start, 0, size - 1) +
                    (index[axis] * (each < steps->size() ? (*steps)[each] : 1));
    }
    return at(call.input(0), index);
  });
}

Known concat(const Call& call) {
  const std::size_t axis = axis_in(call.integer("axis"), call.out().rank());
  return tabulate(call, [&](Shape index) {
    for (std::size_t slot = 0; slot < call.inputs.size(); ++slot) {
      const Count size = call.in(slot).size(static_cast<std::int64_t>(axis));
      if (!size.known()) break;
      if (index[axis] < size.value()) return at(call.input(slot), index);
      index[axis] -= size.value();
    }
    return unknown;
  });
}

Known transposed(const Call& call) {
  const Shape permutation = call.integers("perm");
  return tabulate(call, [&](const Shape& index) {
    Shape source(index.rbegin(), index.rend());
    for (std::size_t axis = 0; axis < std::min(permutation.size(), index.size()); ++axis)
      source[axis_in(permutation[axis], call.out().rank())] = index[axis];
    return at(call.input(0), source);
  });
}

Known tile(const Call& call) {
  if (!call.input(0).elements) return std::nullopt;
  return tabulate(call, [&](Shape index) {
    for (std::size_t axis = 0; axis < index.size(); ++axis)
      index[axis] %= call.in(0).shape->at(axis);
    return at(call.input(0), index);
  });
}

Known constant_of_shape(const Call& call) {
  const auto* value = call.attribute("value");
  Number fill = 0;
  if (value != nullptr) {
    const onnx::TensorProto& tensor = value->t();
    fill = unknown;
    if (std::cmp_equal(tensor.raw_data().size() * 8, bits_of(call.out().dtype).value()))
      fill = read_element(tensor.raw_data(), call.out().dtype, 0);
    if (tensor.int64_data_size() > 0) fill = tensor.int64_data(0);
    if (tensor.float_data_size() > 0) fill = tensor.float_data(0);
    if (tensor.int32_data_size() > 0 && !is_float(call.out().dtype)) fill = tensor.int32_data(0);
  }
  return tabulate(call, [&](const Shape&) { return fill; });
}

Known where(const Call& call) {
  return tabulate(call, [&](const Shape& index) {
    const Number condition = at(call.input(0), index);
    return std::isnan(condition) ? unknown : at(call.input(condition != 0 ? 1 : 2), index);
  });
}

Known clip(const Call& call) {
  const auto bound = [&](std::size_t slot, const char* name, Number otherwise) {
    if (call.has(slot)) return call.input(slot).number().value_or(unknown);
    return call.attribute(name) != nullptr ? call.attribute(name)->f() : otherwise;
  };
  const Number low = bound(1, "min", std::numeric_limits<Number>::lowest());
  const Number high = bound(2, "max", std::numeric_limits<Number>::max());
  if (std::isnan(low) || std::isnan(high)) return std::nullopt;
  return tabulate(call, [&](const Shape& index) {
    return std::min(std::max(at(call.input(0), index), low), high);
  });
}

Known reduce(const Call& call, Number (*function)(Number, Number)) {
  const auto axes = call.list("axes", 1);
  if (!call.input(0).elements || call.input(0).elements->empty() || !axes) return std::nullopt;
  if (call.in(0).elements() == call.out().elements()) return same_elements(call);
  const Shape& sizes = *call.in(0).shape;
  std::vector<bool> reduced(sizes.size(), axes->empty());
  for (const auto axis : *axes) reduced[axis_in(axis, call.in(0).rank())] = true;
  std::vector<std::optional<Number>> totals(
      static_cast<std::size_t>(call.out().elements().value()));
  for_each_index(sizes, [&](const Shape& index) {
    std::int64_t offset = 0;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis)
      offset = reduced[axis] ? offset : (offset * sizes[axis]) + index[axis];
    auto& total = totals.at(static_cast<std::size_t>(offset));
    const Number value = at(call.input(0), index);
    if (!total || std::isnan(value)) {
      total = value;
    } else if (!std::isnan(*total)) {
      total = function(*total, value);
    }
  });
  Elements result;
  for (const auto& total : totals) result.push_back(total.value_or(unknown));
  return result;
}

Known non_zero_places(const Call& call) {
  if (!call.input(0).elements || call.in(0).rank() < 1) return std::nullopt;
  std::vector<Shape> places;
  for_each_index(*call.in(0).shape, [&](const Shape& index) {
    if (at(call.input(0), index) != 0) places.push_back(index);
  });
  return tabulate(call, [&](const Shape& index) {
    return places.at(static_cast<std::size_t>(index[1])).at(static_cast<std::size_t>(index[0]));
  });
}

Known running_sum(const Call& call) {
  if (call.in(0).rank() != 1 || call.integer("exclusive") != 0 || call.integer("reverse") != 0)
    return std::nullopt;
  Number total = 0;
  return tabulate(call, [&](const Shape& index) { return total += at(call.input(0), index); });
}

Known scatter_into_vector(const Call& call) {
  auto result = same_elements(call);
  const auto places = call.input(1).integers();
  const auto& updates = call.input(2).elements;
  if (!result || !places || !updates || call.in(0).rank() != 1 ||
      places->size() != updates->size() || call.text("reduction", "none") != "none")
    return std::nullopt;
  for (std::size_t each = 0; each < places->size(); ++each)
    (*result)[axis_in((*places)[each], static_cast<int>(result->size()))] = (*updates)[each];
  return result;
}

Known modulo(const Call& call) {
  if (call.integer("fmod") != 0)
    return folded(call, [](Number a, Number b) { return std::fmod(a, b); });
  return folded(call, [](Number a, Number b) { return a - (b * std::floor(a / b)); });
}

Number sum(Number a, Number b) { return a + b; }
Number product(Number a, Number b) { return a * b; }
Number least(Number a, Number b) { return std::min(a, b); }
Number greatest(Number a, Number b) { return std::max(a, b); }

using Evaluator = std::function<Known(const Call&)>;
Evaluator each(Number (*function)(Number)) { return std::bind_back(unary, function); }
Evaluator pairwise(Number (*function)(Number, Number)) { return std::bind_back(folded, function); }
Evaluator over_axes(Number (*function)(Number, Number)) { return std::bind_back(reduce, function); }

const NameTable<Evaluator>& evaluators() {
  static const NameTable<Evaluator> table{
      {"Reshape Squeeze Unsqueeze Flatten Cast CastLike", same_elements},
      {"Shape", shape},
      {"Size",
       [](const Call& call) {
         return Elements{call.in(0).elements().known() ? call.in(0).elements().value() : unknown};
       }},
      {"Gather GatherElements", gathered},
      {"Slice", sliced},
      {"Concat", concat},
      {"Transpose", transposed},
      {"Tile", tile},
      {"ConstantOfShape", constant_of_shape},
      {"Where", where},
      {"Clip", clip},
      {"NonZero", non_zero_places},
      {"CumSum", running_sum},
      {"ScatterND ScatterElements", scatter_into_vector},
      {"Mod", modulo},
      {"Range",
       [](const Call& call) {
         return tabulate(call, [&](const Shape& index) {
           return at(call.input(0), {0}) + (index[0] * at(call.input(2), {0}));
         });
       }},
      {"Expand", each([](Number a) { return a; })},
      {"Neg", each([](Number a) { return -a; })},
      {"Abs", each([](Number a) { return std::abs(a); })},
      {"Floor", each([](Number a) { return std::floor(a); })},
      {"Ceil", each([](Number a) { return std::ceil(a); })},
      {"Round", each([](Number a) { return std::nearbyint(a); })},
      {"Sqrt", each([](Number a) { return std::sqrt(a); })},
      {"Log", each([](Number a) { return std::log(a); })},
      {"Reciprocal", each([](Number a) { return 1 / a; })},
      {"Relu", each([](Number a) { return greatest(a, 0); })},
      {"Sign", each([](Number a) { return flag(a > 0) - flag(a < 0); })},
      {"Not", each([](Number a) { return flag(a == 0); })},
      {"Add Sum", pairwise(sum)},
      {"Sub", pairwise([](Number a, Number b) { return a - b; })},
      {"Mul And", pairwise(product)},
      {"Div", pairwise([](Number a, Number b) { return b == 0 ? unknown : a / b; })},
      {"Pow", pairwise([](Number a, Number b) { return std::pow(a, b); })},
      {"Min", pairwise(least)},
      {"Max Or", pairwise(greatest)},
      {"Xor", pairwise([](Number a, Number b) { return flag(a != b); })},
      {"Equal", pairwise([](Number a, Number b) { return flag(a == b); })},
      {"Less", pairwise([](Number a, Number b) { return flag(a < b); })},
      {"LessOrEqual", pairwise([](Number a, Number b) { return flag(a <= b); })},
      {"Greater", pairwise([](Number a, Number b) { return flag(a > b); })},
      {"GreaterOrEqual", pairwise([](Number a, Number b) { return flag(a >= b); })},
      {"ReduceSum", over_axes(sum)},
      {"ReduceProd", over_axes(product)},
      {"ReduceMin", over_axes(least)},
      {"ReduceMax", over_axes(greatest)},
  };
  return table;
}

/// Rounds as the runtime would, since a size is often the floor of a float product.
Number as_stored(Number value, DType dtype) {
  if (std::isnan(value)) return value;
  if (dtype == DType::float32) return static_cast<float>(value);
  std::string bytes;
  if (!append_element(bytes, dtype, value)) return unknown;
  const Number stored = read_element(bytes, dtype, 0);
  return is_integer(dtype) && stored != std::trunc(value) ? unknown : stored;
}

void split_values(Call& call) {
  if (!call.input(0).elements) return;
  const std::size_t axis = axis_in(call.integer("axis"), call.in(0).rank());
  std::int64_t start = 0;
  for (Value& part : call.outputs) {
    if (!part.type.complete() || part.type.rank() != call.in(0).rank()) return;
    Elements elements;
    for_each_index(*part.type.shape, [&](Shape index) {
      index[axis] += start;
      elements.push_back(at(call.input(0), index));
    });
    part.elements = std::make_shared<const Elements>(std::move(elements));
    start += (*part.type.shape)[axis];
  }
}

}  // namespace

void evaluate(Call& call) {
  const Count count = call.out().elements();
  if (!call.out().complete() || !count.known() || count.value() > most_known_elements ||
      !is_numeric(call.out().dtype))
    return;
  const bool from_shape = call.op == "Shape" || call.op == "Size";
  if (!from_shape && std::ranges::none_of(call.inputs, [](const Value* input) {
        return input != nullptr && input->elements;
      }))
    return;
  if (call.op == "Split") split_values(call);
  const Evaluator* evaluator = evaluators().find(call.op);
  Known elements = evaluator != nullptr ? (*evaluator)(call) : std::nullopt;
  if (!elements || std::ssize(*elements) != count.value()) return;
  for (Number& element : *elements) element = as_stored(element, call.out().dtype);
  if (!elements->empty() &&
      std::ranges::all_of(*elements, [](Number element) { return std::isnan(element); }))
    return;
  call.outputs[0].elements = std::make_shared<const Elements>(std::move(*elements));
}

}  // namespace layerheat::onnx_import
