// What would make a training step fit its GPU, and what that costs in time.
#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/insight/findings/findings.h"
#include "core/model/costs/step_changes.h"
#include "core/predict/changes.h"

namespace layerheat {
namespace {

using Change = Finding::Type;
using Fitting = Finding::Fitting;

class FittingFinder {
 public:
  explicit FittingFinder(View view)
      : view_(view),
        graph_(view->graph),
        changes_(graph_),
        batch_(std::max<std::int64_t>(view->batch().value(), 1)),
        // The changed step is an estimate, and CUDA's context needs room too.
        room_(view.gpu->bytes - (view.gpu->bytes / 25)) {}

  std::vector<Finding> find() && {
    std::vector<Fitting> found = smallest_sets({});
    if (found.empty()) found = larger_changes();
    if (found.empty())
      return {{.type = Change::too_large,
               .evidence = say("No usual change makes the step fit, not even more GPUs."),
               .cure = say("Use a shorter or smaller input, or a larger GPU.")}};
    find_times();
    std::vector<Finding> findings;
    for (Fitting& each : found) {
      each.cost_us = cost_of(each);
      findings.push_back({.type = each.changes.back(),
                          .evidence = evidence_of(each),
                          .cure = cure_of(each),
                          .where = where_of(each),
                          .fitting = each});
    }
    std::ranges::stable_sort(findings, {}, [](const Finding& each) {
      return std::pair(each.type >= Change::lora, each.fitting->cost_us.value_or(0));
    });
    return findings;
  }

 private:
  [[nodiscard]] bool trains_most_weights() const {
    std::int64_t more = 0;
    for (const MemoryBlock& block : graph_.memory->blocks) {
      if (block.kind == Holding::gradients) more += 2 * block.bytes;
      if (block.kind == Holding::weights) more -= block.bytes;
    }
    return more > 0;
  }

  /// Returns the factor by which 4 bits shrink the layers' weights, or 1 if they are packed
  /// already.
  [[nodiscard]] double packing_factor() const {
    constexpr double packed_bits = 4.25;
    const auto is_packed = [](const Tensor& each) {
      return each.type.packed.form != Packing::none;
    };
    const Costs& total = view_->counts.total;
    if (total.param_bytes.value <= total.params.value ||
        std::ranges::any_of(graph_.tensors, is_packed))
      return 1;
    return packed_bits / 8 * static_cast<double>(total.params.value) /
           static_cast<double>(total.param_bytes.value);
  }

  /// Returns one way with more GPUs, and one that changes what is trained.
  [[nodiscard]] std::vector<Fitting> larger_changes() const {
    std::vector<Fitting> found;
    // More GPUs cost more than any other change, so the fewest are taken.
    if (const auto sets = smallest_sets({Change::sharding}); !sets.empty())
      found.push_back(std::ranges::min(sets, {}, &Fitting::gpus));
    std::vector<Change> last;
    std::vector<Fitting> sets;
    if (trains_most_weights()) sets = smallest_sets(last = {Change::lora});
    last.push_back(Change::quantized_weights);
    if (sets.empty() && packing_factor() < 1) sets = smallest_sets(last);
    found.append_range(sets | std::views::take(1));
    return found;
  }

  /// Whether PyTorch has a fused form of the step's optimizer.
  [[nodiscard]] bool can_fuse() const {
    return std::ranges::any_of(graph_.nodes, [&](const Node& node) {
      return node.pass == Pass::optimizer &&
             one_of(graph_.groups[node.group].type, "Adam AdamW SGD");
    });
  }

  /// Tries each set of the three plain changes, with `last` beside them. A set is left out if a
  /// part of it does as well.
  [[nodiscard]] std::vector<Fitting> smallest_sets(const std::vector<Change>& last) const {
    constexpr std::array plain{Change::fused_optimizer, Change::checkpointing,
                               Change::smaller_batch};
    std::vector<std::pair<unsigned, Fitting>> found;
    for (const unsigned set : {0U, 1U, 2U, 4U, 3U, 5U, 6U, 7U}) {
      std::vector<Change> changes;
      for (unsigned bit = 0; bit < plain.size(); ++bit) {
        if ((set & (1U << bit)) != 0) changes.push_back(plain.at(bit));
      }
      changes.append_range(last);
      const std::optional<Fitting> own = changes.empty() ? std::nullopt : tried(changes);
      if (own && std::ranges::none_of(found, [&](const auto& other) {
            return (other.first & set) == other.first && other.second.gpus <= own->gpus;
          }))
        found.emplace_back(set, *own);
    }
    return {std::from_range, found | std::views::values};
  }

  [[nodiscard]] std::optional<Fitting> tried(const std::vector<Change>& changes) const {
    constexpr int most_shards = 1024;
    const auto has = [&](Change change) { return std::ranges::contains(changes, change); };
    if (has(Change::smaller_batch) && (batch_ == 1 || !leads_with_batch(graph_, batch_)))
      return std::nullopt;
    if (has(Change::fused_optimizer) && !can_fuse()) return std::nullopt;
    StepMemory memory = *graph_.memory;
    if (has(Change::fused_optimizer)) memory = changes_.fused(std::move(memory));
    if (has(Change::lora)) memory = changes_.adapted(std::move(memory));
    if (has(Change::checkpointing)) memory = changes_.checkpointed(std::move(memory));
    if (has(Change::quantized_weights))
      memory = changes_.quantized(std::move(memory), packing_factor());
    if (has(Change::smaller_batch)) memory = StepChanges::accumulating(std::move(memory));
    const int first = has(Change::sharding)
                          ? 2 * static_cast<int>(std::bit_floor(static_cast<unsigned>(memory.gpus)))
                          : memory.gpus;
    for (int gpus = first; gpus <= (has(Change::sharding) ? most_shards : first); gpus *= 2) {
      memory.gpus = gpus;
      StepMemory own = changes_.sharded(memory);
      std::int64_t batch = batch_;
      if (has(Change::smaller_batch)) {
        const double most = changes_.largest_factor(own, room_) * static_cast<double>(batch_);
        if (most < 1) continue;
        const auto passes =
            std::max(std::ceil(static_cast<double>(batch_) / std::floor(most)), 2.0);
        batch = std::llround(std::ceil(static_cast<double>(batch_) / passes));
        own = changes_.scaled(std::move(own),
                              static_cast<double>(batch) / static_cast<double>(batch_));
      }
      if (const Sum peak = peak_of(own).use.total(); peak.value <= room_)
        return Fitting{changes, peak, batch, gpus};
    }
    return std::nullopt;
  }

  /// Predicts the step on the GPU that it must fit, which need not be the one that timed it.
  void find_times() {
    const auto named =
        std::ranges::find(predict::known_gpus(), view_.gpu->name, &predict::GpuSpec::name);
    if (named != predict::known_gpus().end()) gpu_ = *named;
    if (view_.is_predicted()) gpu_ = predict::gpu_of(view_.timings->recording);
    if (!gpu_) return;
    const Result<Recording> predicted = predict::forecast(view_, *gpu_, Precision::as_saved);
    if (!predicted) return;
    step_us_ = predicted->plain_runs[0];
    host_us_ = predicted->predicted()->host_us;
    // Checkpointing stops before a layer's last product, since that keeps only its inputs.
    std::map<std::int32_t, double> skipped_us;
    for (const TimedNodes& timed : predicted->timed) {
      const NodeId id = timed.members[0];
      const Node& node = graph_.nodes[id];
      if (node.pass != Pass::forward || changes_.layer_of(id) < 0) continue;
      double& skipped = skipped_us[changes_.layer_of(id)];
      if (node.kind() == Kind::product || node.saved_bytes != 0) skipped = 0;
      if (node.kind() == Kind::product || node.saved_bytes == 0) skipped += timed.time[0];
      layers_us_ += timed.time[0];
    }
    for (const double time_us : skipped_us | std::views::values) layers_us_ -= time_us;
  }

  [[nodiscard]] double bytes_of(Holding kind) const {
    double bytes = 0;
    for (const MemoryBlock& block : graph_.memory->blocks)
      bytes += block.kind == kind ? static_cast<double>(block.bytes) : 0;
    return bytes;
  }

  [[nodiscard]] std::int64_t passes_of(const Fitting& fitting) const {
    return (batch_ + fitting.batch - 1) / fitting.batch;
  }

  [[nodiscard]] std::optional<double> cost_of(const Fitting& fitting) const {
    constexpr double pcie_bytes_per_second = 16e9;
    constexpr double network_bytes_per_second = 50e9;
    if (step_us_ <= 0) return std::nullopt;
    const auto has = [&](Change change) { return std::ranges::contains(fitting.changes, change); };
    const auto passes = static_cast<double>(passes_of(fitting));
    const double weights = bytes_of(Holding::weights);
    const double gradients = has(Change::lora) ? 0 : bytes_of(Holding::gradients);
    double cost_us = has(Change::checkpointing) ? layers_us_ : 0;
    // Each further pass reads the weights twice, and writes gradients and adds them up.
    cost_us +=
        (passes - 1) * 1e6 * ((2 * weights) + (4 * gradients)) / gpu_->limits.bytes_per_second;
    // Both passes unpack the weights, and read them again.
    if (has(Change::quantized_weights))
      cost_us += passes * 4e6 * weights / gpu_->limits.bytes_per_second;
    if (passes > 1) cost_us = std::max(cost_us, (passes * host_us_) - step_us_);
    if (!has(Change::sharding)) return cost_us;
    double link =
        gpu_->link_bytes_per_second > 0 ? gpu_->link_bytes_per_second : pcie_bytes_per_second;
    if (fitting.gpus > gpus_in_a_machine) link = std::min(link, network_bytes_per_second);
    return cost_us +
           (passes * 1e6 * ((2 * weights) + gradients) * (1 - (1.0 / fitting.gpus)) / link);
  }

  [[nodiscard]] Message evidence_of(const Fitting& fitting) const {
    std::vector<Message> parts;
    for (const Change change : fitting.changes) {
      if (change == Change::fused_optimizer) parts.push_back(say("a fused optimizer"));
      if (change == Change::checkpointing) parts.push_back(say("checkpointed layers"));
      if (change == Change::smaller_batch)
        parts.push_back(say("{} passes at a batch of {}", passes_of(fitting), fitting.batch));
      if (change == Change::sharding)
        parts.push_back(say("{} GPUs that share the weights", fitting.gpus));
      if (change == Change::lora) parts.push_back(say("LoRA"));
      if (change == Change::quantized_weights) parts.push_back(say("frozen weights in 4 bits"));
    }
    const Message last = parts.back();
    parts.pop_back();
    const Message all = parts.empty() ? last : say("{} and {}", joined(parts, ", "), last);
    Message fits = fitting.peak_bytes.exact ? say("The step fits with {}.", all)
                                            : say("The step may fit with {}.", all);
    if (!fitting.cost_us) return fits;
    if (*fitting.cost_us < step_us_ / 200) return joined({fits, say("That takes no longer.")});
    const std::string cost = time_text(*fitting.cost_us);
    const std::string step = time_text(step_us_);
    return joined({fits, fitting.changes.back() == Change::sharding
                             ? say("That adds up to {} to a step of {} (predicted), and each GPU "
                                   "takes a batch of its own.",
                                   cost, step)
                             : say("That adds about {} to a step of {} (predicted).", cost, step)});
  }

  [[nodiscard]] Message cure_of(const Fitting& fitting) const {
    std::vector<Message> parts;
    for (const Change change : fitting.changes) {
      if (change == Change::fused_optimizer) parts.push_back(say("Give the optimizer fused=True."));
      if (change == Change::checkpointing)
        parts.push_back(
            say("Call gradient_checkpointing_enable(), or torch.utils.checkpoint on each layer."));
      if (change == Change::smaller_batch)
        parts.push_back(say("Accumulate the passes' gradients."));
      if (change == Change::sharding)
        parts.push_back(say("Apply FSDP's fully_shard to each layer."));
      if (change == Change::lora) parts.push_back(say("Freeze the weights, and train adapters."));
      if (change == Change::quantized_weights)
        parts.push_back(say("Load the model quantized, as for QLoRA."));
    }
    if (!where_of(fitting).empty()) parts.push_back(say("The layers are {}.", where_of(fitting)));
    return joined(std::move(parts));
  }

  [[nodiscard]] std::string where_of(const Fitting& fitting) const {
    const auto is_by_layer = [](Change each) {
      return each == Change::checkpointing || each == Change::sharding;
    };
    return std::ranges::any_of(fitting.changes, is_by_layer)
               ? listed(changes_.layer_names(), 4).text()
               : "";
  }

  View view_;
  const Graph& graph_;
  StepChanges changes_;
  std::int64_t batch_;
  std::int64_t room_;
  std::optional<predict::GpuSpec> gpu_;
  double step_us_ = 0;
  double host_us_ = 0;
  double layers_us_ = 0;  ///< What checkpointing would compute again.
};

}  // namespace

std::vector<Finding> fitting_findings(View view) {
  if (view.gpu == nullptr || view.step_peak() == nullptr || !view->counts.trains ||
      view->graph.unlinked || view.memory().total().value <= view.gpu->bytes)
    return {};
  return FittingFinder(view).find();
}

}  // namespace layerheat
