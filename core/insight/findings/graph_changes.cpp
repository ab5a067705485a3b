// The findings whose cure changes the graph. The saving of a node is its time, multiplied by the
// share of its predicted time that the change removes.
#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/insight/findings/findings.h"
#include "core/insight/findings/places.h"
#include "core/model/graph/names.h"
#include "core/predict/attention_sites.h"
#include "core/predict/changes.h"

namespace layerheat {
namespace {

class ChangeFinder {
 public:
  explicit ChangeFinder(View view)
      : view_(view),
        graph_(view->graph),
        timings_(*view.timings),
        recording_(timings_.recording),
        gpu_(predict::gpu_of(recording_)),
        is_pytorch_(graph_.framework == Framework::pytorch) {}

  std::vector<Finding> find() && {
    if (view_->decoding && view_->decoding->served) {
      add_precision();  // A server has already fused, aligned and arranged the rest.
    } else if (!is_host_bound()) {
      add_attention();
      add_precision();
      add_slow_bfloat16();
      add_channels_last();
      add_conversions();
      add_misaligned();
    }
    add_fallback();
    return std::move(found_);
  }

 private:
  /// While the GPU waits for its launches, faster kernels only make it wait longer.
  [[nodiscard]] bool is_host_bound() const {
    double brief_us = 0;
    for (const IdleTime& time : timings_.idle_times())
      brief_us += time.gap == IdleTime::Gap::brief && !time.synchronized_at ? time.latency_us : 0;
    return timings_.environment().on_gpu() && brief_us > timings_.latency.median / 4;
  }

  [[nodiscard]] double time_of(NodeId id) const {
    return timings_.nodes[id].latency.value_or(Spread{}).median;
  }
  [[nodiscard]] bool matters(double time_us) const {
    return time_us > 0 && time_us >= least_saving * timings_.latency.median;
  }
  [[nodiscard]] bool multiplies(NodeId id) const { return view_->counts.nodes[id].macs.value > 0; }

  using Forecast = IdVector<NodeId, std::vector<Term>>;

  [[nodiscard]] Forecast by_node(const Result<Recording>& predicted) const {
    Forecast terms(graph_.nodes.size());
    if (!predicted) return terms;
    for (const TimedNodes& timed : predicted->timed) terms[timed.members[0]] = timed.terms;
    return terms;
  }

  /// Requires `gpu_`. A recorded run shows for itself which nodes were fused.
  [[nodiscard]] Forecast forecast_in(Precision precision) const {
    return by_node(predict::forecast(view_, *gpu_, precision, recording_.predicted() != nullptr));
  }

  /// Returns the prediction of the graph as it is. Requires `gpu_`.
  const Forecast& unchanged() {
    if (unchanged_.empty()) unchanged_ = forecast_in(recording_.precision());
    return unchanged_;
  }

  static double sum_us(const Forecast& forecast, std::span<const NodeId> nodes) {
    double time_us = 0;
    for (const NodeId id : nodes) {
      for (const Term& term : forecast[id]) time_us += term.time_us();
    }
    return time_us;
  }

  /// Returns the saving of each node that has a time and passes the test.
  template <class Test>
  NodeTimes savings(const Forecast& changed, const Test& counts) {
    NodeTimes saved;
    for (const NodeId id : graph_.nodes.ids()) {
      if (time_of(id) <= 0 || !counts(id)) continue;
      const std::vector<NodeId>& members = timings_.timed(id)->members;
      if (const double before_us = sum_us(unchanged(), members); before_us > 0)
        saved.emplace_back(id, time_of(id) * (1 - (sum_us(changed, members) / before_us)));
    }
    return saved;
  }

  /// Returns the number of kernels that a prediction gives the nodes.
  [[nodiscard]] double kernels_of(std::span<const NodeId> nodes) const {
    double kernels = 0;
    for (const NodeId id : nodes) {
      const TimedNodes* timed = timings_.timed(id);
      for (const Term& term : timed != nullptr ? std::span(timed->terms) : std::span<const Term>())
        kernels += term.kind == KernelKind::layout_change ? 0 : term.kernels;
    }
    return kernels;
  }

  void add(Finding::Type type, const NodeTimes& saved, const Message& evidence, Message cure,
           double fewer_kernels = 0) {
    double saving_us = total_us(saved);
    if (!matters(saving_us)) return;
    // A predicted run cannot be shorter than the host's launches.
    if (const Predicted* own = recording_.predicted()) {
      const double kept =
          fewer_kernels > 0 ? 1 - (fewer_kernels / kernels_of(graph_.all_nodes())) : 1;
      saving_us =
          std::min(saving_us + timings_.idle_us(), timings_.latency.median - (kept * own->host_us));
    }
    const std::string where = where_of(graph_, saved);
    found_.push_back({type, joined({evidence, say("The largest part is in {}.", where)}),
                      std::move(cure), where, saving_us, by_time(saved)});
  }

  /// Returns the fused kernel's time over the predicted time of the site's `nodes`.
  double fused_share(const AttentionSite& site, const std::vector<NodeId>& nodes, bool trains) {
    constexpr double with_backward = 3.5;  // The backward kernel makes five products, and this two.
    const Arithmetic arithmetic =
        timings_.nodes[site.scores].arithmetic.value_or(Arithmetic::float32);
    const double fused_us = predict::fused_attention_us(view_, site, dtype_of(arithmetic), *gpu_);
    const double own_us = sum_us(unchanged(), nodes);
    return own_us > 0 ? fused_us * (trains ? with_backward : 1) / own_us : 1;
  }

  void add_attention() {
    // Smaller scores stay in a CPU's cache, where the fused kernel is no faster.
    constexpr std::int64_t least_bytes_on_cpu = std::int64_t{4} << 20;
    const std::vector<AttentionSite> sites = attention_sites(graph_);
    if (sites.empty() || graph_.framework == Framework::tensorrt) return;
    std::map<NodeId, std::vector<NodeId>> backward;
    for (const NodeId id : graph_.nodes.ids()) {
      if (graph_.nodes[id].forward) backward[graph_.nodes[id].forward].push_back(id);
    }
    NodeTimes saved;
    std::int64_t most_bytes = 0;
    double fewer_kernels = 0;
    for (const AttentionSite& site : sites) {
      const std::int64_t bytes =
          graph_.tensors[graph_.nodes[site.softmax].inputs[0]].type.bytes().or_zero();
      const std::int32_t kernel = timings_.nodes[site.softmax].timed;
      if (kernel < 0 || site.quantized || kernel == timings_.nodes[site.scores].timed ||
          kernel == timings_.nodes[site.values].timed ||
          (!timings_.environment().on_gpu() && bytes < least_bytes_on_cpu))
        continue;
      std::vector<NodeId> nodes = site.between;
      if (gpu_) nodes.append_range(std::array{site.scores, site.values});
      const std::size_t forward = nodes.size();
      for (std::size_t at = 0; at < forward; ++at) nodes.append_range(backward[nodes[at]]);
      double time_us = 0;
      for (const NodeId id : nodes) time_us += time_of(id);
      // With no model of the device, the fused kernel is taken to cost what the two products do.
      const double share = gpu_ ? fused_share(site, nodes, nodes.size() > forward) : 0;
      if (share >= 1) continue;
      saved.emplace_back(site.softmax, time_us * (1 - share));
      fused_away_.insert(nodes.begin(), nodes.end());
      fewer_kernels += kernels_of(nodes) - (nodes.size() > forward ? 2 : 1);
      most_bytes = std::max(most_bytes, bytes);
    }
    if (!matters(total_us(saved))) fused_away_.clear();
    add(Finding::Type::unfused_attention, saved,
        say("Attention writes up to {} of scores to memory and reads them again.",
            bytes_text(static_cast<double>(most_bytes))),
        is_pytorch_ ? say("Call scaled_dot_product_attention. In transformers, set "
                          "attn_implementation=\"sdpa\".")
                    : say("Export attention as one operator, with opset 23, or fuse it with ONNX "
                          "Runtime's transformer optimizer."),
        fewer_kernels);
  }

  [[nodiscard]] bool is_float32(NodeId id) const {
    if (const auto arithmetic = timings_.nodes[id].arithmetic)
      return dtype_of(*arithmetic) == DType::float32;
    // A worker leaves out the format where TF32 may have been used.
    const Node& node = graph_.nodes[id];
    return !recording_.from_trace() && dtype_of(recording_.precision()) == DType::unknown &&
           !node.outputs.empty() && graph_.tensors[node.outputs[0]].type.dtype == DType::float32;
  }

  void add_precision() {
    if (!gpu_ || gpu_->peak(Arithmetic::float16) < 2 * gpu_->peak(Arithmetic::float32) ||
        recording_.precision() == Precision::tf32)
      return;
    double all_us = 0;
    double float32_us = 0;
    for (const NodeId id : graph_.nodes.ids()) {
      if (!multiplies(id) || time_of(id) <= 0 || timings_.timed(id)->fell_back) continue;
      // PyTorch uses TF32 for products only if the user has chosen that.
      if (is_pytorch_ && graph_.nodes[id].kind() == Kind::product &&
          timings_.nodes[id].arithmetic == Arithmetic::tf32)
        return;
      all_us += time_of(id);
      float32_us += is_float32(id) ? time_of(id) : 0;
    }
    if (!matters(float32_us)) return;
    const bool has_bf16 = is_pytorch_ && gpu_->limits.peaks.contains(Arithmetic::bfloat16);
    const Precision faster = has_bf16 ? Precision::bf16 : Precision::fp16;
    const bool is_whole_model = float32_us > all_us / 2;
    const NodeTimes saved = savings(forecast_in(faster), [&](NodeId id) {
      return multiplies(id) ? is_float32(id) : is_whole_model;
    });
    add(Finding::Type::precision, saved,
        joined(
            {say("Layers that multiply in {} take {}, and this GPU is faster in {}.",
                 timings_.used_tf32() ? say("float32 or TF32") : verbatim("float32"),
                 time_text(float32_us), name_of(faster)),
             total_us(saved) > float32_us ? say("The other layers would gain too.") : Message()}),
        say("Run the model in {}, and check its outputs.", name_of(faster)));
  }

  void add_slow_bfloat16() {
    const auto is_slow = [&](NodeId id) {
      return multiplies(id) && timings_.nodes[id].arithmetic == Arithmetic::bfloat16;
    };
    if (!gpu_ || gpu_->peak(Arithmetic::float16) < 2 * gpu_->peak(Arithmetic::bfloat16) ||
        std::ranges::none_of(graph_.nodes.ids(), is_slow))
      return;
    add(Finding::Type::precision, savings(forecast_in(Precision::fp16), is_slow),
        say("Products run in bf16, in which this GPU is much slower than in fp16."),
        say("Run the model in {}, and check its outputs.", "fp16"));
  }

  /// Returns the time of each convolution's kernels that change the layout, as the timeline shows.
  [[nodiscard]] NodeTimes seen_layout_changes() const {
    const StepTimeline& timeline = recording_.timeline;
    std::vector<bool> changes_layout;
    changes_layout.reserve(timeline.labels.size());
    for (const std::string& label : timeline.labels)
      changes_layout.push_back(label.contains("nchwToNhwc") || label.contains("nhwcToNchw") ||
                               label.contains("batched_transpose"));
    NodeTimes seen;
    for (const StepTimeline::Bar& bar : timeline.bars) {
      if (bar.node && changes_layout[static_cast<std::size_t>(bar.label)])
        seen.emplace_back(bar.node, bar.length_us);
    }
    return seen;
  }

  void add_channels_last() {
    NodeTimes changes = seen_layout_changes();
    for (const TimedNodes& timed : recording_.timed) {
      for (const Term& term : timed.terms) {
        if (term.kind == KernelKind::layout_change)
          changes.emplace_back(timed.members[0], term.time_us());
      }
    }
    const auto rank_of = [&](NodeId id) {
      const Node& node = graph_.nodes[id];
      return node.inputs.empty() ? 0 : graph_.tensors[node.inputs[0]].type.rank();
    };
    // PyTorch has no such layout for one spatial axis.
    std::erase_if(changes, [&](const auto& each) { return rank_of(each.first) == 3; });
    const double changes_us = total_us(changes);
    if (!matters(changes_us) || graph_.framework == Framework::tensorrt) return;
    const char* format = rank_of(by_time(changes)[0]) == 5 ? "channels_last_3d" : "channels_last";
    if (gpu_ && recording_.predicted() != nullptr)
      changes =
          savings(by_node(predict::forecast_channels_last(view_, *gpu_, recording_.precision())),
                  [&](NodeId id) { return rank_of(id) != 3 || !multiplies(id); });
    add(Finding::Type::layout, changes,
        say("Convolutions spend {} on changing their tensors to channels last and back.",
            time_text(changes_us)),
        is_pytorch_ || recording_.predicted() != nullptr
            ? say("Convert the model with to(memory_format=torch.{}).", format)
            : say("Set the provider's option prefer_nhwc."));
  }

  /// Whether the node only gives a tensor another type, or another order in memory.
  [[nodiscard]] static bool only_converts(const Node& node) {
    return (node.kind() == Kind::movement || node.operation.copies || node.kind() == Kind::view) &&
           one_of(lower(normalized_operator(node.op)),
                  "to _to_copy type_as cast contiguous reshape flatten transpose");
  }

  void add_conversions() {
    NodeTimes saved;
    for (const TimedNodes& timed : recording_.timed) {
      const NodeId id = timed.members[0];
      const Node& node = graph_.nodes[id];
      const bool copies = node.kind() != Kind::view || node.operation.copies;
      if (timed.members.size() == 1 && copies && only_converts(node) && !timed.fell_back &&
          !fused_away_.contains(id) && time_of(id) > 0)
        saved.emplace_back(id, time_of(id));
    }
    add(Finding::Type::layout, saved,
        say("Casts and changes of layout take {}, and compute nothing.",
            time_text(total_us(saved))),
        is_pytorch_ ? say("Keep one type and one layout from layer to layer, or let torch.compile "
                          "fuse these steps.")
                    : say("Keep one type and one layout from layer to layer."),
        kernels_of(by_time(saved)));
  }

  /// Tensor cores need the inner size and the columns of a 16-bit product to be multiples of 8.
  [[nodiscard]] std::int64_t odd_size_of(NodeId id) const {
    const Node& node = graph_.nodes[id];
    if (node.kind() != Kind::product || node.outputs.empty() || node.operation.steps.empty() ||
        node.operation.steps[0].factors.size() < 2 ||
        timings_.nodes[id].arithmetic.value_or(Arithmetic::float32) <= Arithmetic::tf32)
      return 0;
    for (const Count size :
         {graph_.tensors[node.outputs[0]].type.size(-1), node.operation.steps[0].factors[1]}) {
      if (size.or_zero() % 8 != 0) return size.value();
    }
    return 0;
  }

  void add_misaligned() {
    NodeTimes saved;
    for (const NodeId id : graph_.nodes.ids()) {
      if (gpu_ && time_of(id) > 0 && odd_size_of(id) > 0 && !fused_away_.contains(id))
        saved.emplace_back(id, time_of(id));
    }
    if (!matters(total_us(saved))) return;
    for (auto& [id, time_us] : saved) {
      const double own_us = sum_us(unchanged(), std::array{id});
      const double padded_us = predict::aligned_us(unchanged()[id], *gpu_);
      // The library may have found a good kernel after all.
      time_us =
          own_us > 0
              ? std::max(std::min(time_us * (1 - (padded_us / own_us)), time_us - padded_us), 0.0)
              : 0;
    }
    const std::int64_t size = odd_size_of(by_time(saved)[0]);
    add(Finding::Type::misaligned, saved,
        say("A product has the size {}, which is no multiple of 8, so it cannot use the fast "
            "tensor core kernels.",
            size),
        say("Pad that size to {}.", (size + 7) / 8 * 8));
  }

  void add_fallback() {
    NodeTimes saved;
    std::set<std::string> operators;
    for (const NodeId id : graph_.nodes.ids()) {
      // A runtime does arithmetic on sizes on the CPU on purpose.
      if (time_of(id) <= 0 || !timings_.timed(id)->fell_back ||
          !writes_memory(graph_.nodes[id].kind()))
        continue;
      saved.emplace_back(id, time_of(id));
      operators.insert(shown_operator(graph_.nodes[id].op));
    }
    const double on_cpu_us = total_us(saved);
    if (!matters(on_cpu_us)) return;
    for (auto& [id, time_us] : saved) time_us -= gpu_ ? sum_us(unchanged(), std::array{id}) : 0;
    add(Finding::Type::cpu_fallback, saved,
        say("Operators that run on the CPU take {}: {}.", time_text(on_cpu_us),
            listed(std::vector(std::from_range, operators), 3)),
        is_pytorch_ ? say("Keep their tensors on the GPU.")
                    : say("Replace them with operators, types or an opset that the GPU's provider "
                          "supports."));
  }

  View view_;
  const Graph& graph_;
  const Timings& timings_;
  const Recording& recording_;
  std::optional<predict::GpuSpec> gpu_;
  bool is_pytorch_;
  Forecast unchanged_;
  std::set<NodeId> fused_away_;  ///< The nodes that the finding on attention already replaces.
  std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> graph_findings(View view) { return ChangeFinder(view).find(); }

}  // namespace layerheat
