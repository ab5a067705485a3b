#include "core/predict/server_terms.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace layerheat::predict {
namespace {

using Type = ServerKernel::Type;

double whole_tiles(double size, double tile) { return std::ceil(size / tile) * tile; }

class WorkFinder {
 public:
  WorkFinder(const ServerKernel& kernel, const GpuSpec& gpu, const ServerPass& pass)
      : kernel_(kernel),
        gpu_(gpu),
        pass_(pass),
        rows_(pass.batch * (kernel.once_per_sequence ? 1 : pass.tokens)),
        share_(share_of(kernel.parts, pass.gpus)),
        kv_share_(share_of(kernel.kv_parts, pass.gpus)),
        inputs_(static_cast<double>(kernel.inputs)),
        outputs_(static_cast<double>(kernel.outputs)),
        count_(static_cast<double>(kernel.count)) {}

  KernelWork find() && {
    work_.arithmetic = Arithmetic::float16;
    switch (kernel_.type) {
      case Type::pointwise:
        work_.arithmetic = Arithmetic::float32;
        add(KernelKind::pointwise, 0, rows_ * kernel_.bytes * share_);
        break;
      case Type::product: add_product(); break;
      case Type::experts: add_experts(); break;
      case Type::attention:
      case Type::latent_attention:
      case Type::index_scores:
        pass_.context > 0 ? add_cached_attention() : add_prompt_attention();
        break;
      case Type::delta_rule:
      case Type::mamba_scan: add_scan(); break;
      case Type::all_reduce: add_all_reduce(); break;
      case Type::sampling: work_.arithmetic.reset(); break;  // Only whole servers tell its time.
    }
    return std::move(work_);
  }

 private:
  /// `padding` is the factor by which whole tiles add to the operations.
  void add(KernelKind kind, double flops, double bytes, double kernels = 1, double padding = 1) {
    work_.terms.push_back({.kind = kind,
                           .compute_us = 1e6 * flops * padding / gpu_.peak(*work_.arithmetic),
                           .memory_us = 1e6 * bytes / gpu_.limits.bytes_per_second,
                           .kernels = kernels});
    work_.flops += flops;
    work_.bytes += bytes;
  }

  /// Chooses the format of a product. Returns its bits, or 0 if the weights are unpacked first, as
  /// they are where the GPU lacks their format.
  int choose_format() {
    using enum Arithmetic;
    const Arithmetic own = std::array{float16, float32, float8, int8, float4, float16}.at(
        std::to_underlying(kernel_.storage));
    const bool unpacks = kernel_.storage == Storage::packed || !gpu_.limits.peaks.contains(own);
    work_.arithmetic = unpacks ? float16 : own;
    work_.is_measured_format =
        unpacks ? kernel_.type == Type::experts : own != float32 && own != int8;
    if (unpacks) return 0;
    if (own == float4) return 4;
    return own >= int8 ? 8 : 16;
  }

  void add_product() {
    // With few tiles, one block of threads walks the whole depth. This much of it takes as long as
    // starting the kernel.
    constexpr double depth_of_a_start = 9000;
    using enum KernelKind;
    const int bits = choose_format();
    const double depth = inputs_ * (kernel_.splits_inputs ? share_ : 1);
    const double columns = (outputs_ * (kernel_.splits_inputs ? 1 : share_)) +
                           (static_cast<double>(kernel_.kv_outputs) * kv_share_);
    const bool is_narrow = bits == 8 || bits == 4;
    KernelKind kind = product16;
    if (is_narrow) kind = bits == 8 ? product8 : product4;
    add(kind, 2 * rows_ * columns * depth,
        (columns * depth * kernel_.bytes) + (2 * rows_ * (columns + depth)),
        1 + (depth / depth_of_a_start), whole_tiles(rows_, rows_ <= 64 ? 16 : 64) / rows_);
    if (is_narrow) add(bits == 8 ? quantizing8 : quantizing4, 0, 3 * rows_ * depth);
  }

  void add_experts() {
    constexpr double rows_of_padding = 32;
    using enum KernelKind;
    const int bits = choose_format();
    const auto chosen = static_cast<double>(kernel_.chosen);
    const double rows = rows_ * chosen;
    // Routers favour some experts, so fewer are reached than if each token chose at random.
    const double reached = std::max(count_ * rows / (count_ + rows), chosen);
    const double weights = inputs_ * outputs_ * share_;
    add(
        std::map<int, KernelKind>{
            {16, experts16}, {8, experts8}, {4, experts4}, {0, packed_experts}}[bits],
        2 * rows * weights, reached * weights * kernel_.bytes, 1,
        1 + (reached * rows_of_padding / rows));
    add(expert_rows, 0, rows * ((8 * inputs_) + (2 * outputs_ * share_)), 0);
  }

  [[nodiscard]] double seen_of(double keys) const {
    return kernel_.chosen > 0 ? std::min(keys, static_cast<double>(kernel_.chosen)) : keys;
  }
  [[nodiscard]] double kv_heads() const {
    return kernel_.type == Type::attention ? static_cast<double>(kernel_.kv_parts) * kv_share_
                                           : count_ * share_;
  }

  void add_prompt_attention() {
    constexpr double tile = 128;
    const double heads = count_ * share_;
    const double width = inputs_ + outputs_;
    // Only the tiles on and under the diagonal, and inside the window, are computed.
    const auto pairs = [](double length, double window, double step) {
      return (length * window) - (window * (window - step) / 2);
    };
    const double exact = pairs(pass_.tokens, seen_of(pass_.tokens), 1);
    const double length = whole_tiles(pass_.tokens, tile);
    add(KernelKind::prompt_attention, 2 * pass_.batch * heads * exact * width, 0, 1,
        pairs(length, std::min(seen_of(length) + tile, length), tile) / exact);
    add(KernelKind::prompt_heads, 0, 2 * rows_ * (heads + kv_heads()) * width, 0);
  }

  void add_cached_attention() {
    using enum KernelKind;
    const bool is_grouped = kernel_.type == Type::attention;
    const double heads = count_ * share_;
    const double cached_heads = is_grouped ? kv_heads() : 1;
    const double keys = pass_.batch * seen_of(pass_.context + pass_.tokens - 1);
    // A latent vector serves as both the key and the value.
    const bool is_latent = kernel_.type == Type::latent_attention;
    const double width = is_latent ? static_cast<double>(kernel_.kv_outputs) : inputs_ + outputs_;
    const double uses = is_latent ? 2 : 1;
    KernelKind kind = is_latent ? latent_attention : token_selection;
    if (is_grouped) kind = kernel_.storage == Storage::fp8 ? cached_attention8 : cached_attention16;
    // The queries that read one cached head fill the rows of a tile.
    const double queries = std::max(pass_.tokens * heads / cached_heads, 1.0);
    add(kind, 2 * keys * pass_.tokens * heads * width * uses,
        ((keys * cached_heads * kernel_.bytes) + (2 * rows_ * heads * uses)) * width, 1,
        whole_tiles(queries, is_grouped ? 16 : 64) / queries);
  }

  void add_scan() {
    const double heads = count_ * share_;
    const double state = heads * inputs_ * outputs_;
    add(pass_.context > 0 ? KernelKind::scan_step : KernelKind::prompt_scan,
        (kernel_.type == Type::delta_rule ? 6 : 4) * rows_ * state,
        (2 * pass_.batch * state * kernel_.bytes) + (6 * rows_ * heads * outputs_));
  }

  void add_all_reduce() {
    // All GPUs of a machine share this much of PCIe.
    constexpr double pcie_bytes_per_second = 64e9;
    // Nothing measured backs these two: each GPU has a port of 400 Gbit/s, and crossing the network
    // takes as long as five starts of the kernel.
    constexpr double network_bytes_per_second = 50e9;
    constexpr double network_starts = 5;
    work_.arithmetic.reset();
    if (pass_.gpus == 1) return;
    const double near = std::min(pass_.gpus, gpus_in_a_machine);
    const bool has_link = gpu_.link_bytes_per_second > 0;
    const double bytes = rows_ * kernel_.bytes;
    Term term{.kind = has_link ? KernelKind::all_reduce : KernelKind::pcie_all_reduce,
              .memory_us = 2e6 * bytes * (near - 1) / near /
                           (has_link ? gpu_.link_bytes_per_second : pcie_bytes_per_second / near),
              .kernels = has_link ? 1 + (std::log2(near / 2) / 5) : near / 2};
    if (const double machines = pass_.gpus / near; machines > 1) {
      term.memory_us += 2e6 * bytes / near * (machines - 1) / machines / network_bytes_per_second;
      term.kernels += network_starts;
    }
    work_.terms.push_back(term);
  }

  const ServerKernel& kernel_;
  const GpuSpec& gpu_;
  const ServerPass& pass_;
  double rows_;
  double share_;
  double kv_share_;
  double inputs_;
  double outputs_;
  double count_;
  KernelWork work_;
};

ServerKernel kernel_in(const nlohmann::json& saved) {
  const auto size = [&](const char* key, std::int64_t usual = 0) {
    return saved.value(key, usual);
  };
  return {magic_enum::enum_cast<Type>(saved.at("type").get<std::string>()).value(),
          magic_enum::enum_cast<Storage>(saved.value("storage", "bits16")).value(),
          size("parts", 1),
          size("kv_parts", 1),
          size("inputs"),
          size("outputs"),
          size("kv_outputs"),
          size("count"),
          size("chosen"),
          saved.at("bytes"),
          saved.value("splits_inputs", false),
          saved.value("once_per_sequence", false)};
}

}  // namespace

KernelWork work_of(const ServerKernel& kernel, const GpuSpec& gpu, const ServerPass& pass) {
  return WorkFinder(kernel, gpu, pass).find();
}

Result<std::string> ideal_server_table(std::string_view requests) {
  return guarded(Fault::bad_file, [&] {
    std::string text;
    for (int number = 0; const std::string& line : split(trim(requests), '\n')) {
      const auto request = nlohmann::json::parse(line);
      const GpuSpec gpu = or_fail(gpu_called(request.at(0)));
      const ServerPass pass{request.at(1), request.at(2), request.at(3), request.at(4)};
      for (const Term& term : work_of(kernel_in(request.at(5)), gpu, pass).terms)
        text += std::format("{},{},{:.6g},{:.6g},{:.6g}\n", number, name_of(term.kind),
                            term.compute_us, term.memory_us, term.kernels);
      ++number;
    }
    return text;
  });
}

}  // namespace layerheat::predict
