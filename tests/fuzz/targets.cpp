#include "tests/fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zip.h>

#include "core/compare/budget.h"
#include "core/compare/tables.h"
#include "core/files/numpy.h"
#include "core/inputs/input_line.h"
#include "core/inputs/shape_text.h"
#include "core/layout/outline.h"
#include "core/pt2/reader.h"
#include "core/report/tensorboard.h"
#include "core/report/trace.h"
#include "core/saved/saved.h"
#include "core/wire/onnx_wire.h"

namespace layerheat::test {
namespace {

void report(const Analysis& analysis) {
  for (const By by : {By::node, By::module, By::op, By::tensor})
    write_report({&analysis, 1}, by, OutputFormat::table);
  write_report({&analysis, 1}, By::node, OutputFormat::json);
  to_event_file(analysis, 0);
  std::ignore = to_trace_events(analysis);
  std::ignore = analysis.caveats();
  make_outline(analysis.graph);
  write_comparison(
      compare::make_comparison(analysis, analysis, compare::compare_rows(analysis, analysis), true),
      By::node, OutputFormat::table);
}

bool feed_wire(std::string_view bytes) {
  wire::resemblance(bytes);
  std::ignore = wire::outline_nodes(bytes);
  std::ignore = wire::side_files(bytes);
  return wire::without_weights(bytes, "model.onnx").has_value();
}

/// The bytes are the program's JSON: in an archive, the checksum would refuse every mutation.
bool feed_pt2(std::string_view bytes) {
  zip_source_t* store = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(store);
  zip_t* archive = zip_open_from_source(store, ZIP_TRUNCATE, nullptr);
  zip_file_add(archive, "model/models/model.json",
               zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  zip_set_file_compression(archive, 0, ZIP_CM_STORE, 0);
  zip_close(archive);
  std::string zipped(bytes.size() + 1024, '\0');
  zip_source_open(store);
  zipped.resize(static_cast<std::size_t>(zip_source_read(store, zipped.data(), zipped.size())));
  zip_source_close(store);
  zip_source_free(store);

  const int file = memfd_create("pt2", 0);
  if (write(file, zipped.data(), zipped.size()) != std::ssize(zipped)) std::abort();
  const auto imported = pt2::read(std::format("/proc/self/fd/{}", file), {});
  close(file);
  if (imported)
    report({.format = "pt2", .graph = imported->graph, .counts = count(imported->graph)});
  return imported.has_value();
}

bool feed_saved(std::string_view bytes) {
  const auto analysis = from_saved(bytes);
  if (analysis) report(*analysis);
  return analysis.has_value();
}

bool feed_shape(std::string_view bytes) {
  std::ignore = parse_dim(bytes);
  std::ignore = parse_numbers(bytes);
  std::ignore = compare::parse_budget(bytes);
  std::ignore =
      parse_input_line(bytes, {{.name = "x", .symbols = {"n"}}, {.name = "sr", .value = "1"}});
  return parse_input(bytes).has_value();
}

}  // namespace

bool feed(std::string_view target, std::string_view bytes) {
  if (target == "wire") return feed_wire(bytes);
  if (target == "pt2") return feed_pt2(bytes);
  if (target == "npy") return parse_npy(bytes).has_value();
  if (target == "saved") return feed_saved(bytes);
  if (target == "shape") return feed_shape(bytes);
  throw std::invalid_argument("no such target");
}

}  // namespace layerheat::test
