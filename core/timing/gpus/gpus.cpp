#include "core/timing/gpus/gpus.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/base/enum_names.h"
#include "core/base/mapped_file.h"
#include "core/base/name_table.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::predict {
namespace {

constexpr double mebibyte = 1 << 20;

/// Cards that are mostly installed without a bridge count as having no link.
double link_of(std::string_view key) {
  static const NameTable<double> gigabytes{
      {"v100-16gb v100-sxm", 150}, {"a800 h800", 200},
      {"a100 a100-40gb", 300},     {"h20 h100 h200 gh200 gh200-144gb", 450},
      {"mi300x mi325x", 448},      {"b200 gb200", 900}};
  const double* found = gigabytes.find(std::string(key));
  return found != nullptr ? *found * 1e9 : 0;
}

GpuSpec spec_of(const Card& card) {
  const std::set formats(std::from_range, magic_enum::enum_values<Arithmetic>());
  return {.key = std::string(card.key),
          .name = std::string(card.name),
          .driver_name = split(card.driver_names, ',')[0],
          .memory_bytes = std::int64_t{card.memory_mib} << 20,
          .cache_bytes = card.cache_mib * mebibyte,
          .multiprocessors = card.multiprocessors,
          .like = std::string(card.like),
          .was_measured = card.key == card.like || one_of(card.key, "v100-16gb a100-40gb"),
          .limits = card.limits(formats).value(),
          .floats_per_integer = one_of(card.like, "t4 v100 a100") ? 1 : 2,
          .link_bytes_per_second = link_of(card.key)};
}

const GpuSpec* listed_as(std::string_view name) {
  const std::string plain = plain_gpu_name(name);
  const Card* card = card_of_driver(name);
  const auto found = std::ranges::find_if(known_gpus(), [&](const GpuSpec& each) {
    return plain == plain_gpu_name(each.key) || plain == plain_gpu_name(each.name) ||
           "rtx" + plain == plain_gpu_name(each.key) || (card != nullptr && card->key == each.key);
  });
  return found == known_gpus().end() ? nullptr : &*found;
}

Message choose_listed_gpu() {
  return by_place(
      for_command_line(
          "Choose a GPU from 'layerheat predict --list', such as a100, h100 or rtx4090."),
      say("Choose a GPU under Device."));
}

struct Figure {
  std::string_view key;
  std::string_view unit;
  double least;
  double most;
};

/// The valid ranges are narrow enough to catch a figure that was given in the wrong unit.
constexpr std::array figures{
    Figure{"memory_gib", "GiB", 0.25, 2000},        Figure{"bandwidth_gb_s", "GB/s", 10, 100'000},
    Figure{"fp32_tflops", "TFLOP/s", 0.01, 2000},   Figure{"tf32_tflops", "TFLOP/s", 0.01, 20'000},
    Figure{"fp16_tflops", "TFLOP/s", 0.01, 20'000}, Figure{"int8_tops", "TOP/s", 0.01, 50'000},
    Figure{"fp8_tflops", "TFLOP/s", 0.01, 50'000},  Figure{"cache_mib", "MiB", 0.1, 1000},
    Figure{"multiprocessors", "SMs", 1, 1000},      Figure{"host_us", "µs", 0.1, 10'000},
    Figure{"fp4_tflops", "TFLOP/s", 0.01, 100'000}, Figure{"link_gb_s", "GB/s", 0, 10'000}};

void check_keys(const nlohmann::json& file) {
  std::vector<std::string> keys{"name", "like"};
  for (const Figure& figure : figures) keys.emplace_back(figure.key);
  const Message advice = say("Its keys are: {}.", join(keys, ", "));
  if (!file.is_object())
    fail(Fault::bad_file, say("This file is not a JSON object that describes a GPU."), advice);
  for (const auto& [key, value] : file.items()) {
    if (!std::ranges::contains(keys, key))
      fail(Fault::bad_file, say("A GPU description has no key '{}'.", printable(key)), advice);
    const auto* figure = std::ranges::find(figures, key, &Figure::key);
    if (figure == figures.end()) {
      if (!value.is_string())
        fail(Fault::bad_file, say("The GPU's {} must be text.", key), say("Put it in quotes."));
    } else if (!value.is_number() || value < figure->least || value > figure->most) {
      fail(Fault::bad_file,
           say("The GPU's {} must be a number from {} to {}.", key,
               std::format("{}", figure->least), grouped(std::llround(figure->most))),
           say("Give it in {}, without quotes.", std::string(figure->unit)));
    }
  }
}

GpuSpec described_gpu(const nlohmann::json& file) {
  check_keys(file);
  GpuSpec gpu{.cache_bytes = 4 * mebibyte, .multiprocessors = 80};
  if (file.contains("like")) {
    const GpuSpec* relative = listed_as(file["like"].get<std::string>());
    if (relative == nullptr)
      fail(Fault::bad_file,
           say("There is no GPU '{}'.", printable(file["like"].get<std::string>())),
           choose_listed_gpu());
    gpu = *relative;
  }
  for (const char* key : {"name", "memory_gib", "bandwidth_gb_s", "fp32_tflops", "fp16_tflops"}) {
    if (!file.contains(key) && (gpu.key.empty() || key == std::string_view("name")))
      fail(Fault::bad_file, say("The GPU's {} is missing.", key),
           say("Add it to the file. With 'like', only the name is needed."));
  }
  gpu.key.clear();
  gpu.description = file.dump();
  gpu.was_measured = false;
  gpu.driver_name = gpu.name = printable(file["name"].get<std::string>());
  gpu.memory_bytes = std::llround(
      file.value("memory_gib", static_cast<double>(gpu.memory_bytes) / 0x1p30) * 0x1p30);
  gpu.limits.bytes_per_second =
      file.value("bandwidth_gb_s", gpu.limits.bytes_per_second / 1e9) * 1e9;
  gpu.cache_bytes = file.value("cache_mib", gpu.cache_bytes / mebibyte) * mebibyte;
  gpu.multiprocessors = static_cast<int>(
      std::ceil(file.value("multiprocessors", static_cast<double>(gpu.multiprocessors))));
  gpu.link_bytes_per_second = file.value("link_gb_s", gpu.link_bytes_per_second / 1e9) * 1e9;
  if (file.contains("host_us")) gpu.host_us = file["host_us"].get<double>();
  // Scale all tensor-core peaks of the `like` card by the same factor as the fp16 peak.
  if (file.contains("like") && file.contains("fp16_tflops")) {
    const double factor = file["fp16_tflops"].get<double>() * 1e12 / gpu.peak(Arithmetic::float16);
    for (auto& [arithmetic, peak] : gpu.limits.peaks)
      peak *= arithmetic >= Arithmetic::tf32 ? factor : 1;
  }
  for (const auto& [key, arithmetic] : {std::pair{"fp32_tflops", Arithmetic::float32},
                                        {"tf32_tflops", Arithmetic::tf32},
                                        {"fp16_tflops", Arithmetic::float16},
                                        {"fp16_tflops", Arithmetic::bfloat16},
                                        {"int8_tops", Arithmetic::int8},
                                        {"fp8_tflops", Arithmetic::float8},
                                        {"fp4_tflops", Arithmetic::float4}}) {
    if (file.contains(key)) gpu.limits.peaks[arithmetic] = file[key].get<double>() * 1e12;
  }
  gpu.limits.flops_per_second = std::ranges::max(gpu.limits.peaks | std::views::values);
  return gpu;
}

}  // namespace

double GpuSpec::peak(Arithmetic arithmetic) const {
  constexpr double float64_slowing = 32;
  if (const auto own = limits.peaks.find(arithmetic); own != limits.peaks.end()) return own->second;
  if (arithmetic == Arithmetic::float64) return peak(Arithmetic::float32) / float64_slowing;
  return peak(arithmetic >= Arithmetic::int8 ? Arithmetic::float16 : Arithmetic::float32);
}

std::span<const GpuSpec> known_gpus() {
  static const std::vector gpus(std::from_range, catalogue() | std::views::transform(spec_of));
  return gpus;
}

Result<GpuSpec> parse_gpu(std::string_view text) {
  constexpr std::size_t most_bytes = 65'536;
  return guarded(Fault::bad_file, [&] {
    try {
      return described_gpu(nlohmann::json::parse(text.substr(0, most_bytes), nullptr, true, true));
    } catch (const nlohmann::json::parse_error& problem) {
      fail(Fault::bad_file, say("This is not valid JSON in UTF-8, at byte {}.", problem.byte),
           say("Correct it there. If it is in UTF-16, as PowerShell writes it, save it as UTF-8."));
    }
  });
}

Result<GpuSpec> gpu_called(const std::string& name) {
  if (const GpuSpec* found = listed_as(name)) return *found;
  if (!name.contains('.') && !name.contains('/'))
    return error(Fault::usage, say("There is no GPU '{}'.", printable(name)),
                 choose_listed_gpu().with(say("Or describe it in a JSON file.")));
  return MappedFile::open(name)
      .and_then([](const MappedFile& file) { return parse_gpu(file.bytes()); })
      .transform([&](GpuSpec gpu) {
        gpu.file = name;
        return gpu;
      })
      .transform_error(
          [&](const Error& problem) { return Error{problem.fault, about(name, problem.message)}; });
}

}  // namespace layerheat::predict
