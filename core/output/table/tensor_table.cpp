#include "core/output/table/table_parts.h"

#include "core/base/enum_names.h"
#include "core/output/table/columns.h"

namespace layerheat {
namespace {

struct TensorRow {
  View view;
  TensorId id;

  [[nodiscard]] const Tensor& tensor() const { return view->graph.tensors[id]; }
  [[nodiscard]] const TensorType& type() const { return tensor().type; }
  [[nodiscard]] bool minor() const {
    return tensor().role == Role::constant ||
           (tensor().producer && view->graph.nodes[tensor().producer].kind() == Kind::shape);
  }
  [[nodiscard]] Cell bits() const {
    if (type().packed.form == Packing::none) return bits_of(type().dtype);
    if (!type().bytes().known() || type().elements().value() <= 0) return Cell::Unknown{};
    return 8.0 * static_cast<double>(type().bytes().value()) /
           static_cast<double>(type().elements().value());
  }
};

/// The cell is blank if the statistic is taken `over` no elements.
auto statistic(auto member, std::int64_t ValueStats::* over = &ValueStats::finite) {
  return [member, over](const TensorRow& row) {
    const TensorStats& stats = row.view->values->tensors;
    const auto found = stats.find(row.id);
    if (found == stats.end()) return Cell(Cell::Unknown{});
    return found->second.*over == 0 ? Cell() : Cell(std::invoke(member, found->second));
  };
}

Columns<TensorRow> tensor_columns() {
  using Row = const TensorRow&;
  return {
      {"id", "", Unit::plain, [](Row row) { return id_cell(row.id); }},
      {"name", "Tensor", Unit::text, [](Row row) { return row.tensor().name; }},
      {"role", "Role", Unit::text, [](Row row) { return name_of(row.tensor().role); }},
      {"producer", "", Unit::plain, [](Row row) { return id_cell(row.tensor().producer); }},
      {"shape", "Shape", Unit::text, [](Row row) { return Cell::Shapes{row.type().shape}; }},
      {"dtype", "Type", Unit::text, [](Row row) { return row.type().dtype_text(); }},
      {"bits", "", Unit::plain, &TensorRow::bits},
      {"elements", "Elements", Unit::count, [](Row row) { return row.type().elements(); }},
      {"bytes", "Bytes", Unit::bytes,
       [](Row row) {
         const Count bytes = row.type().bytes();
         return row.type().packed.exact ? Cell(bytes) : Cell(Sum{bytes.or_zero(), false});
       }},
      {"unused", "Unused", Unit::text,
       [](Row row) { return std::ranges::binary_search(row.view->counts.unused_weights, row.id); }},
      {"packing", "", Unit::text,
       [](Row row) {
         const Packing form = row.type().packed.form;
         return form == Packing::none ? Cell() : Cell(name_of(form));
       },
       has_decoding},
      {"mean", "Mean", Unit::plain, statistic(&ValueStats::mean), has_values},
      {"std", "Std", Unit::plain, statistic(&ValueStats::deviation), has_values},
      {"min", "Min", Unit::plain, statistic(&ValueStats::min), has_values},
      {"max", "Max", Unit::plain, statistic(&ValueStats::max), has_values},
      {"sparsity", "Zeros", Unit::share, statistic(&ValueStats::sparsity, &ValueStats::elements),
       has_values},
      {"nan_count", "NaNs", Unit::plain, statistic(&ValueStats::nans, &ValueStats::elements),
       has_values}};
}

}  // namespace

Table tensor_headings() { return headings(tensor_columns()); }

Table tensor_table(View view) {
  std::vector<TensorRow> rows;
  for (const TensorId id : view->graph.tensors.ids()) rows.push_back({view, id});
  return filled(tensor_columns(), {&view, 1}, std::move(rows));
}

}  // namespace layerheat
