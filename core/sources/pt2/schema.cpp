#include "core/sources/pt2/schema.h"

#include <array>

#include "core/base/name_table.h"

namespace layerheat::pt2 {
namespace {

using Type = Argument::Type;
using SlotOf = std::function<std::int64_t(const std::string&)>;

/// JSON has no infinity, so the exporter spells it out.
double real_of(const Json& value) {
  return value.is_string() ? parse_real(value.get<std::string>()).value_or(0) : value.get<double>();
}

Argument single(std::string_view kind, const Json& value, const SlotOf& slot_of) {
  if (kind == "as_none") return {};
  if (kind == "as_tensor") return {Type::slot, slot_of(value.at("name"))};
  if (kind == "as_name") return {Type::slot, slot_of(value)};
  if (kind == "as_int") return {Type::integer, value};
  if (kind == "as_bool") return {Type::boolean, value.get<bool>() ? 1 : 0};
  if (kind == "as_float") return {.type = Type::real, .real = real_of(value)};
  if (kind == "as_string") return {.type = Type::text, .text = value};
  if (kind == "as_scalar_type") return {Type::dtype, static_cast<std::int64_t>(dtype_of(value))};
  if (kind == "as_layout") return {Type::layout, value};
  if (kind == "as_memory_format") return {Type::memory_format, value};
  if (kind == "as_device") return {.type = Type::device, .text = value.at("type")};
  if (one_of(kind, "as_sym_int as_sym_bool as_sym_float as_optional_tensor"))
    return argument_of(value, slot_of);
  if (kind == "as_complex")
    return {.type = Type::complex,
            .items = {single("as_float", value.at("real"), slot_of),
                      single("as_float", value.at("imag"), slot_of)}};
  if (kind == "as_string_to_argument") {
    Argument dictionary{Type::dictionary};
    for (const auto& [key, item] : value.items()) {
      dictionary.items.push_back({.type = Type::text, .text = key});
      dictionary.items.push_back(argument_of(item, slot_of));
    }
    return dictionary;
  }
  if (!value.is_array()) throw std::invalid_argument(std::string(kind));

  std::string_view item_kind = kind.substr(0, kind.size() - 1);
  if (kind == "as_nested_tensors") item_kind = "as_tensors";
  if (kind == "as_int_lists") item_kind = "as_ints";
  if (kind == "as_float_lists") item_kind = "as_floats";
  Argument list{Type::list};
  for (const Json& item : value) list.items.push_back(single(item_kind, item, slot_of));
  return list;
}

/// Splits at the commas that lie outside brackets; a sliced container is named slice(None, 2,
/// None).
std::vector<std::string> frame_fields(const std::string& frame) {
  std::vector<std::string> fields(1);
  int depth = 0;
  for (const char letter : frame) {
    depth += int{letter == '(' || letter == '['} - int{letter == ')' || letter == ']'};
    if (letter == ',' && depth == 0) {
      fields.emplace_back();
    } else {
      fields.back() += letter;
    }
  }
  return fields;
}

}  // namespace

std::pair<std::string, const Json&> union_member(const Json& choice) {
  if (!choice.is_object() || choice.empty())
    throw Json::type_error::create(302, "a union is empty", &choice);
  return {choice.begin().key(), choice.front()};
}

DType dtype_of(std::int64_t saved_number) {
  using enum DType;
  constexpr std::array first{unknown, uint8,   int8,    int16,     int32,      int64,   float16,
                             float32, float64, unknown, complex64, complex128, boolean, bfloat16};
  constexpr std::array later{uint16,          float8_e4m3fn, float8_e5m2, float8_e4m3fnuz,
                             float8_e5m2fnuz, float8_e8m0,   uint32,      uint64};
  constexpr std::size_t later_start = 28;
  const auto index = static_cast<std::size_t>(saved_number);
  if (index < first.size()) return first[index];
  return index >= later_start && index - later_start < later.size() ? later[index - later_start]
                                                                    : unknown;
}

std::int64_t size_of(const Json& size, const Symbols& symbols) {
  if (size.contains("as_int")) return Count(size.at("as_int").get<std::int64_t>()).value();
  if (size.contains("as_bool")) return size.at("as_bool").get<bool>() ? 1 : 0;
  return evaluate(size.at("as_expr").at("expr_str").get_ref<const std::string&>(), symbols).value();
}

Shape sizes_of(const Json& sizes, const Symbols& symbols) {
  Shape shape;
  for (const Json& size : sizes) shape.push_back(size_of(size, symbols));
  return shape;
}

TensorType type_of(const Json& tensor_meta, const Symbols& symbols) {
  constexpr int last_sparse_layout = 5;  // The sparse layouts have the lowest numbers.
  TensorType type{dtype_of(tensor_meta.at("dtype")), sizes_of(tensor_meta.at("sizes"), symbols)};
  const int layout = tensor_meta.value("layout", 0);
  if (layout > 0 && layout <= last_sparse_layout) type.sparse.emplace();
  return type;
}

Argument argument_of(const Json& argument, const SlotOf& slot_of) {
  const auto [kind, value] = union_member(argument);
  return single(kind, value, slot_of);
}

std::vector<ModuleFrame> module_stack(const Json& node) {
  std::vector<ModuleFrame> frames;
  if (!node.contains("metadata")) return frames;
  for (const std::string& frame : split(node.at("metadata").value("nn_module_stack", ""), ';')) {
    const auto fields = frame_fields(frame);
    if (fields.size() != 3 || fields[1].starts_with("_empty_nn_module_stack")) continue;
    auto parts = split(fields[1], '.');
    std::erase_if(parts, [](const std::string& part) { return part.starts_with("slice("); });
    frames.push_back({join(parts, "."), fields[2]});
  }
  return frames;
}

}  // namespace layerheat::pt2
