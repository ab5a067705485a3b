// The commands that show what predictions rest on.
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/mapped_file.h"
#include "core/output/json/json.h"
#include "core/output/text/text.h"
#include "core/predict/fitted.h"
#include "core/predict/ideal.h"
#include "core/predict/server_terms.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::cli {
namespace {

using predict::GpuSpec;

/// Names the best evidence that the predictions for a GPU's products or convolutions rest on.
std::string measured_on(const GpuSpec& gpu, bool narrow) {
  const auto kernels = predict::Fitted::of(gpu).kernels.at(narrow ? 1 : 0);
  const auto best = std::min(kernels.at(std::to_underlying(KernelKind::product)).evidence,
                             kernels.at(std::to_underlying(KernelKind::convolution)).evidence);
  return std::string(name_of(best));
}

Table gpu_table() {
  Table table{.rows = predict::known_gpus().size()};
  const auto column = [&](const char* key, const char* title, Unit unit, auto cell) {
    table.add(key, title, unit,
              [cell](std::size_t row) { return cell(predict::known_gpus()[row]); });
  };
  column("gpu", "GPU", Unit::text, [](const GpuSpec& gpu) { return gpu.key; });
  column("name", "Name", Unit::text, [](const GpuSpec& gpu) { return gpu.name; });
  column("memory_bytes", "Memory", Unit::bytes,
         [](const GpuSpec& gpu) { return gpu.memory_bytes; });
  column("bytes_per_second", "Bandwidth", Unit::bytes_rate,
         [](const GpuSpec& gpu) { return gpu.limits.bytes_per_second; });
  column("fp32_flops_per_second", "fp32", Unit::flops_rate,
         [](const GpuSpec& gpu) { return gpu.peak(Arithmetic::float32); });
  column("fp16_flops_per_second", "fp16", Unit::flops_rate,
         [](const GpuSpec& gpu) { return gpu.peak(Arithmetic::float16); });
  column("fp32_data", "Data for fp32", Unit::text,
         [](const GpuSpec& gpu) { return measured_on(gpu, false); });
  column("fp16_data", "Data for 16 bits", Unit::text,
         [](const GpuSpec& gpu) { return measured_on(gpu, true); });
  const auto source = [&](const char* key, auto figure) {
    table.add(key, "", Unit::text,
              [figure](std::size_t row) { return std::string(catalogue()[row].sources.*figure); });
  };
  source("memory_source", &CardSources::memory);
  source("chip_source", &CardSources::chip);
  source("peaks_source", &CardSources::peaks);
  return table;
}

}  // namespace

int list_gpus(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  const Table table = gpu_table();
  switch (*format) {
    case OutputFormat::json:
      return write_output(arguments,
                          json_text({{"schema", json_schema}, {"gpus", json_of(table)}}));
    case OutputFormat::csv: return write_output(arguments, to_csv(table));
    case OutputFormat::markdown: return write_output(arguments, to_markdown(table));
    default: return write_output(arguments, to_text(table));
  }
}

int list_ideal_times(const Arguments& arguments) {
  if (arguments.predicted.empty()) {
    const Result<std::string> table =
        MappedFile::open(arguments.models.at(0)).and_then([](const MappedFile& file) {
          return predict::ideal_server_table(file.bytes());
        });
    return table ? write_output(arguments, *table) : print_error(table.error());
  }
  const auto analysis = engine::analyse({{arguments.models.at(0)}}, console_job());
  if (!analysis) return print_error(analysis.error(), arguments.models[0]);
  return write_output(arguments, predict::ideal_table(*analysis, arguments.predicted.at(0),
                                                      arguments.plan.settings.precision));
}

}  // namespace layerheat::cli
