#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/runtimes/table.h"
#include "app/engine/workers/worker.h"
#include "core/base/text.h"
#include "core/output/json/json.h"

namespace layerheat::cli {
namespace {

struct Finding {
  std::string_view formats;
  Result<MachineReport> survey;
};

/// Tries the two workers that always run on this machine.
Result<> check_helpers() {
  LH_CHECK(Worker("onnx", {}).ask(protocol::Find{}));
  LH_CHECK(Worker("dot", {}).ask(protocol::Place{{.boxes = {{10, 10}}}}));
  return {};
}

std::string as_text(const std::vector<Finding>& findings, const Result<>& helpers) {
  std::string text;
  const auto line = [&](std::string_view label, std::string_view value) {
    text += std::format("{:<20}{}\n", label, printable(value));
  };
  line("LayerHeat", std::format("{}, with Qt {}", LAYERHEAT_VERSION, LAYERHEAT_QT_VERSION));
  line("Reading, drawing", helpers ? "ready" : helpers.error().message.text());
  if (const auto first = std::ranges::find_if(
          findings, [](const Finding& each) { return each.survey.has_value(); });
      first != findings.end()) {
    const MachineReport& survey = *first->survey;
    line("Machine", survey.machine);
    line("cpu", std::format("{}, {}", survey.cpu, counted(survey.cores, "core")));
    line("NVIDIA driver", survey.driver ? survey.driver->version : "none that works");
    for (int index = 0; const Gpu& gpu : survey.driver.value_or(CudaDriver{}).devices)
      line(std::format("cuda:{}", index++),
           std::format("{}, {}, compute capability {}", gpu.name,
                       bytes_text(static_cast<double>(gpu.memory_bytes)), gpu.capability));
  }
  for (const auto& [formats, survey] : findings) {
    text += '\n';
    line(formats, survey ? std::format("{}, built {} CUDA", survey->runtime,
                                       survey->built_with_cuda ? "with" : "without")
                         : survey.error().message.text());
    if (survey)
      line("  --device auto", survey->obstacle.empty()
                                  ? std::format("uses cuda:{}", survey->gpu)
                                  : "uses the CPU. " + survey->obstacle.text());
  }
  return text;
}

std::string as_json(const std::vector<Finding>& findings, const Result<>& helpers) {
  Json report{{"schema", json_schema},
              {"version", LAYERHEAT_VERSION},
              {"error", helpers ? Json() : Json(helpers.error().message.text())},
              {"runtimes", Json::array()}};
  for (const auto& [formats, survey] : findings) {
    Json& entry = report["runtimes"].emplace_back(Json{
        {"formats", formats}, {"error", survey ? Json() : Json(survey.error().message.text())}});
    if (!survey) continue;
    Json gpus = Json::array();
    for (const Gpu& gpu : survey->driver.value_or(CudaDriver{}).devices)
      gpus.push_back(
          {{"name", gpu.name}, {"memory_bytes", gpu.memory_bytes}, {"capability", gpu.capability}});
    entry.update({{"runtime", survey->runtime},
                  {"built_with_cuda", survey->built_with_cuda},
                  {"machine", survey->machine},
                  {"cpu", survey->cpu},
                  {"cores", survey->cores},
                  {"driver", survey->driver ? Json(survey->driver->version) : Json()},
                  {"gpus", gpus},
                  {"why_cpu", survey->obstacle.empty() ? Json() : Json(survey->obstacle.text())}});
  }
  return json_text(report);
}

}  // namespace

int doctor(const Arguments& arguments) {
  const Site site = share_launcher(arguments.plan.site_for_device(), console_job());
  std::vector<Finding> findings;
  for (const Runtime* runtime : runtimes())
    findings.push_back({runtime->formats(),
                        Worker(runtime->worker_name(), {}, site).ask(protocol::DescribeMachine{})});
  const Result<> helpers = check_helpers();
  const int status =
      write_output(arguments, arguments.format == OutputFormat::json ? as_json(findings, helpers)
                                                                     : as_text(findings, helpers));
  const bool whole = helpers && std::ranges::all_of(findings, [](const Finding& each) {
                       return each.survey.has_value();
                     });
  return whole ? status : 3;
}

}  // namespace layerheat::cli
