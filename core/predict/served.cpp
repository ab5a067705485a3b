#include "core/predict/served.h"

#include <nlohmann/json.hpp>

#include "core/base/name_table.h"
#include "core/predict/fitted.h"
#include "core/predict/server_terms.h"
#include "served_figures.h"

namespace layerheat::predict {
namespace {

/// The figures that core/predict/fit writes into served.json.
struct ServerFigures {
  using OfKinds = std::array<Efficiencies, magic_enum::enum_count<KernelKind>()>;

  static const ServerFigures& all() {
    static const ServerFigures figures(nlohmann::json::parse(served_json));
    return figures;
  }

  explicit ServerFigures(const nlohmann::json& file)
      : step_us(file["step_us"]),
        user_us(file["user_us"]),
        prompt_us(file["prompt_us"]),
        prompt_factor(file["prompt_factor"]),
        range{file["range"][0], file["range"][1]} {
    for (const auto& [key, kinds] : file["gpus"].items()) {
      for (const auto& [name, row] : kinds.items())
        by_gpu[key].at(std::to_underlying(magic_enum::enum_cast<KernelKind>(name).value())) = {
            row[0], row[1], row[2]};
    }
  }

  /// A card with no data takes the figures of the nearest one with the same kind of memory.
  [[nodiscard]] const OfKinds& of(const GpuSpec& gpu) const {
    if (one_of(gpu.like, "t4 l4 rtx3090 rtx4090 rtx5090")) return by_gpu.at("l40s");
    const auto own = by_gpu.find(gpu.like == "v100" ? "a100" : gpu.like);
    return own != by_gpu.end() ? own->second : by_gpu.at("any");
  }

  double step_us;        ///< Sampling and scheduling, for each step.
  double user_us;        ///< Sampling and scheduling, for each sequence in a step.
  double prompt_us;      ///< Sampling and scheduling, for each prompt.
  double prompt_factor;  ///< A prompt's time beside decoding, over its time alone.
  ErrorRange range;
  std::map<std::string, OfKinds> by_gpu;
};

double sum_us(std::span<const Term> terms) {
  double time_us = 0;
  for (const Term& term : terms) time_us += term.time_us();
  return time_us;
}

Term plain_time(KernelKind kind, double time_us) { return {.kind = kind, .kernel_us = time_us}; }

class Server {
 public:
  /// With `narrows`, products in float32 are predicted in 16 bits, as a finding proposes.
  Server(const Decoding& decoding, const GpuSpec& gpu, int gpus, bool narrows = false)
      : decoding_(decoding),
        served_(*decoding.served),
        gpu_(gpu),
        gpus_(gpus),
        narrows_(narrows),
        figures_(ServerFigures::all()),
        efficiencies_(figures_.of(gpu)),
        launches_(served_.kernels.size()) {
    for (const Served::Launch& launch : served_.launches)
      ++launches_[static_cast<std::size_t>(launch.kernel)];
  }

  /// Returns the work of each kernel in a pass. With requests, a step of decoding includes the
  /// prompts that other users send meanwhile.
  [[nodiscard]] std::vector<KernelWork> work_in(double batch, double tokens, double context) const {
    const ServerPass pass{gpus_, batch, tokens, context};
    // While one user gets an answer, each of the others sends one prompt.
    const double prompts = decoding_.requests && context > 0
                               ? (batch - 1) / static_cast<double>(decoding_.requests->generate)
                               : 0;
    std::vector<KernelWork> all;
    all.reserve(served_.kernels.size());
    for (const ServerKernel& kernel : served_.kernels) {
      KernelWork& work = all.emplace_back(fitted_work(kernel, pass));
      if (prompts > 0 && !work.terms.empty()) {
        const KernelWork other = fitted_work(kernel, {gpus_, 1, prompt_tokens(), 0});
        work.terms.push_back(plain_time(KernelKind::other_prompts,
                                        prompts * figures_.prompt_factor * sum_us(other.terms)));
        work.flops += prompts * other.flops;
        work.bytes += prompts * other.bytes;
      }
      if (kernel.type == ServerKernel::Type::sampling)
        work.terms.push_back(plain_time(
            KernelKind::scheduling, figures_.step_us + (batch * figures_.user_us) +
                                        ((context > 0 ? prompts : batch) * figures_.prompt_us)));
    }
    return all;
  }

  [[nodiscard]] double time_of(const std::vector<KernelWork>& work) const {
    double time_us = 0;
    for (const auto [each, launches] : std::views::zip(work, launches_))
      time_us += launches * sum_us(each.terms);
    return time_us;
  }

  [[nodiscard]] std::vector<KernelWork> shown_work() const {
    return work_in(static_cast<double>(decoding_.batch), static_cast<double>(decoding_.tokens),
                   static_cast<double>(decoding_.context));
  }

  [[nodiscard]] Serving times() const {
    return {gpus_, time_of(work_in(1, prompt_tokens(), 0)),
            time_of(work_in(static_cast<double>(decoding_.batch), 1,
                            static_cast<double>(decoding_.phase_length())))};
  }

 private:
  [[nodiscard]] double prompt_tokens() const {
    return static_cast<double>(decoding_.prompt_length());
  }

  [[nodiscard]] KernelWork fitted_work(ServerKernel kernel, const ServerPass& pass) const {
    if (kernel.bytes < 0) return {};
    if (narrows_ && kernel.storage == Storage::bits32 &&
        kernel.type <= ServerKernel::Type::experts) {
      kernel.storage = Storage::bits16;
      kernel.bytes /= 2;
    }
    KernelWork work = work_of(kernel, gpu_, pass);
    for (Term& term : work.terms) {
      const Efficiencies& own = efficiencies_.at(std::to_underlying(term.kind));
      term.compute_efficiency = own.compute;
      term.memory_efficiency = own.memory;
      term.kernel_us = own.kernel_us;
    }
    return work;
  }

  const Decoding& decoding_;
  const Served& served_;
  const GpuSpec& gpu_;
  int gpus_;
  bool narrows_;
  const ServerFigures& figures_;
  const ServerFigures::OfKinds& efficiencies_;
  std::vector<double> launches_;  ///< How often each kernel runs in a pass.
};

MemoryUse memory_on(const Analysis& analysis, int gpus) {
  Load load = load_of(*analysis.decoding);
  load.gpus = gpus;
  return memory_at(*analysis.decoding, analysis.counts, load);
}

bool lacks_memory(const Analysis& analysis, const GpuSpec& gpu, int gpus) {
  return memory_on(analysis, gpus).total().value >
         gpu.memory_bytes - runtime_bytes(*analysis.decoding, gpu.memory_bytes);
}

/// Returns the format of 16 bits that the server computes in. Both formats are equally fast.
Arithmetic half_of(const Analysis& analysis, const GpuSpec& gpu, Precision precision) {
  const auto is_bf16 = [](const Tensor& each) { return each.type.dtype == DType::bfloat16; };
  const bool wants_bf16 = precision == Precision::as_saved
                              ? std::ranges::any_of(analysis.graph.tensors, is_bf16)
                              : precision == Precision::bf16;
  return wants_bf16 && gpu.limits.peaks.contains(Arithmetic::bfloat16) ? Arithmetic::bfloat16
                                                                       : Arithmetic::float16;
}

void add_server_notes(const Analysis& analysis, const GpuSpec& gpu, int gpus,
                      Recording& recording) {
  std::vector<Message>& notes = recording.warnings;
  const Predicted& own = *recording.predicted();
  if (own.partial)
    notes.push_back(
        say("Work of unknown cost is left out, so the predicted latency is a lower bound."));
  if (own.lacks_memory) {
    notes.push_back(say(
        "The model does not fit, so no rate is given. The layers' times assume enough memory."));
  } else if (gpus != analysis.decoding->gpus()) {
    notes.push_back(
        say("Where the model does not fit one GPU, it is predicted on as many as it needs."));
  }
  if (gpus > gpus_in_a_machine) {
    notes.push_back(
        say("More than {} GPUs are taken to be joined by a network of 400 Gbit/s each. "
            "Servers mostly split such a model in other ways too.",
            gpus_in_a_machine));
  } else if (gpus > 1 && gpu.link_bytes_per_second == 0) {
    notes.push_back(say("GPUs without NVLink are taken to be joined by PCIe alone."));
  }
}

}  // namespace

int gpus_to_serve(const Analysis& analysis, const GpuSpec& gpu) {
  const Decoding& decoding = *analysis.decoding;
  if (decoding.served->gpus) return *decoding.served->gpus;
  return gpus_needed(decoding, analysis.counts, gpu.memory_bytes).value_or(1);
}

std::optional<Serving> serving_times(const Analysis& analysis, const GpuSpec& gpu, int gpus) {
  const auto is_unknown = [](const ServerKernel& kernel) { return kernel.bytes < 0; };
  if (lacks_memory(analysis, gpu, gpus) || analysis.graph.truncated ||
      std::ranges::any_of(analysis.decoding->served->kernels, is_unknown))
    return std::nullopt;
  return Server(*analysis.decoding, gpu, gpus).times();
}

Result<Recording> forecast_served(const Analysis& analysis, const GpuSpec& gpu,
                                  Precision precision) {
  const int gpus = gpus_to_serve(analysis, gpu);
  const Served& served = *analysis.decoding->served;
  const Server server(*analysis.decoding, gpu, gpus, bits_of(dtype_of(precision)) == 16);
  std::vector<KernelWork> work = server.shown_work();
  for (KernelWork& each : work) {
    if (each.arithmetic == Arithmetic::float16) each.arithmetic = half_of(analysis, gpu, precision);
  }
  const double total_us = server.time_of(work);
  if (!(total_us > 0))
    return error(Fault::usage, say("No node has a known cost, so no time can be predicted."),
                 say("Open the language model's folder."));
  Predicted forecast{.precision = precision,
                     .memory = analysis.counted_memory(),
                     .gpu_description = gpu.description,
                     .lacks_memory = lacks_memory(analysis, gpu, gpus),
                     .serving = server.times()};
  Recording recording{.environment = {.device = "cuda",
                                      .device_name = gpu.driver_name,
                                      .runtime = "an inference server"},
                      .plain_runs = {total_us},
                      .profiled_runs = {total_us},
                      .unattributed = {0},
                      .limits = Limits{.bytes_per_second = gpu.limits.bytes_per_second}};
  recording.overheads[TimeKind::idle] = {0};  // A CUDA graph leaves no gaps between its kernels.
  recording.timed.reserve(served.launches.size());
  double unmeasured_us = 0;
  for (const auto& [number, nodes] : served.launches) {
    const auto at = static_cast<std::size_t>(number);
    const KernelWork& own = work[at];
    const double time_us = sum_us(own.terms);
    if (served.kernels[at].bytes < 0) {
      forecast.unknown.append_range(nodes);
    } else if (nodes.empty()) {
      recording.unattributed[0] += time_us;
    } else if (!own.terms.empty()) {
      recording.timed.push_back({.members = nodes,
                                 .time = {time_us},
                                 .calls = 1,
                                 .arithmetic = own.arithmetic,
                                 .terms = own.terms,
                                 .bytes = own.bytes,
                                 .flops = own.flops});
    }
    if (own.arithmetic)
      recording.limits->peaks.try_emplace(*own.arithmetic, gpu.peak(*own.arithmetic));
    unmeasured_us += own.is_measured_format ? 0 : time_us;
  }
  recording.limits->flops_per_second =
      std::ranges::max(recording.limits->peaks | std::views::values);
  std::ranges::sort(forecast.unknown);
  forecast.partial = !forecast.unknown.empty() || analysis.graph.truncated;
  const bool is_like_the_data = one_of(gpu.key, "h100 h200 b200") && gpus <= gpus_in_a_machine &&
                                unmeasured_us < total_us / 10;
  const ErrorRange range =
      is_like_the_data ? ServerFigures::all().range : Fitted::of(gpu).errors.back();
  forecast.interval = {total_us * range.low, total_us * range.high};
  if (const Sum memory = memory_on(analysis, gpus).total(); memory.exact)
    recording.peak_memory_bytes = memory.value;
  recording.source = std::move(forecast);
  add_server_notes(analysis, gpu, gpus, recording);
  if (!is_like_the_data)
    recording.warnings.push_back(
        say("The predicted range is wider, since no server was measured with "
            "such GPUs and such weights."));
  return recording;
}

}  // namespace layerheat::predict
