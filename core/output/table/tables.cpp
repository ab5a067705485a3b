#include "core/output/table/tables.h"

#include <algorithm>
#include <memory>

#include "core/base/shareable_path.h"
#include "core/output/table/columns.h"
#include "core/output/table/table_parts.h"

namespace layerheat {
namespace {

Table table_of_one(By by, View view, bool for_people) {
  switch (by) {
    case By::node: return node_table(view);
    case By::tensor: return tensor_table(view);
    case By::time: return time_table(view);
    case By::batch: return batch_table(view);
    default: return sum_table(by, view, for_people);
  }
}

Table headings_by(By by) {
  switch (by) {
    case By::node: return node_headings();
    case By::tensor: return tensor_headings();
    case By::model: return model_headings();
    case By::time: return time_headings();
    case By::batch: return batch_headings();
    default: return sum_headings(by);
  }
}

}  // namespace

Table table_by(By by, std::span<const View> views, bool for_people) {
  if (by == By::model) return model_table(views);
  if (views.size() == 1) return table_of_one(by, views[0], for_people);
  const auto parts = std::make_shared<std::vector<Table>>();
  const auto places = std::make_shared<std::vector<std::pair<std::size_t, std::size_t>>>();
  for (const View view : views) {
    const Table& part = parts->emplace_back(table_of_one(by, view, for_people));
    for (std::size_t row = 0; row < part.rows; ++row) places->emplace_back(parts->size() - 1, row);
  }
  Table table{.rows = places->size()};
  table.minor = [=](std::size_t row) {
    const Table& part = (*parts)[(*places)[row].first];
    return part.minor && part.minor((*places)[row].second);
  };
  if (parts->front().depth)
    table.depth = [=](std::size_t row) {
      return (*parts)[(*places)[row].first].depth((*places)[row].second);
    };
  table.add<std::size_t>("file", "File", Unit::text, [=](std::size_t row) {
    return with_tilde(views[(*places)[row].first]->path);
  });
  if (by != By::batch && std::ranges::all_of(views, predicts_for_gpu))
    table.add<std::size_t>("", "GPU", Unit::text,
                           [=](std::size_t row) { return views[(*places)[row].first].gpu->name; });
  // A column that only people see has no key, so it is matched by its title.
  const auto find_like = [](const Table& in, const Column& like) -> const Column* {
    const auto found = std::ranges::find_if(in.columns, [&](const Column& each) {
      return each.key == like.key && (!like.key.empty() || each.title == like.title);
    });
    return found == in.columns.end() ? nullptr : &*found;
  };
  for (const Table& part : *parts) {
    for (const Column& column : part.columns) {
      if (find_like(table, column) != nullptr) continue;
      const auto of_all = [=, &column](std::function<Cell(std::size_t)> Column::* which) {
        return [=, &column](std::size_t row) {
          const Column* own = find_like((*parts)[(*places)[row].first], column);
          return own != nullptr ? (own->*which)((*places)[row].second) : Cell();
        };
      };
      table.add(column.key, column.title, column.unit, of_all(&Column::cell));
      if (column.shown) table.columns.back().shown = of_all(&Column::shown);
    }
  }
  return table;
}

Table part_table(const Breakdown& breakdown) {
  const auto part = [&breakdown](std::size_t row) -> const Part& { return breakdown.parts()[row]; };
  Table table{.rows = breakdown.parts().size()};
  table.add("name", "", Unit::text,
            [=, &breakdown](std::size_t row) { return breakdown.name_of(part(row)); });
  table.add("type", "", Unit::text,
            [=, &breakdown](std::size_t row) { return breakdown.type_of(part(row)); });
  table.add("count", "", Unit::plain,
            [=](std::size_t row) { return static_cast<std::int64_t>(part(row).count()); });
  for (const Metric metric : all_metrics) {
    if (is_timed(metric) && !breakdown.view().timed_now()) continue;
    table.add(std::string(row_of(metric).key), "", unit_of(metric),
              [=, &breakdown](std::size_t row) {
                return measure(breakdown.view(), metric, breakdown.nodes_in(part(row)));
              });
  }
  table.add(is_timed(breakdown.metric()) ? "latency_share"
                                         : std::format("{}_share", name_of(breakdown.metric())),
            "", Unit::share, [=, &breakdown](std::size_t row) {
              return part(row).cost.unknown() ? Cell(Cell::Unknown{})
                                              : Cell(breakdown.share_of(part(row)));
            });
  if (breakdown.view().timed_now())
    table.add("timing_source", "", Unit::text, [&breakdown](std::size_t) {
      return breakdown.view().timings->recording.source_name();
    });
  return table;
}

Result<> check_sort(By by, const RowChoice& choice) { return check_sort(headings_by(by), choice); }

}  // namespace layerheat
