#include "core/model/costs/decoding.h"

#include <algorithm>
#include <cmath>

namespace layerheat {
namespace {

/// A server takes a prompt in pieces of at most this many tokens.
constexpr double tokens_in_a_piece = 8192;

Count divided(Count bytes, std::int64_t parts, int gpus) {
  const std::int64_t ways = std::min<std::int64_t>(parts, gpus);
  return (bytes + (ways - 1)) / ways;
}

Sum cache_bytes(const Decoding& decoding, Load load, bool of_states) {
  const std::int64_t tokens = decoding.length() - decoding.phase_length() + load.length;
  Sum bytes;
  for (const CacheLayers& layers : decoding.cache) {
    if (layers.is_state == of_states)
      bytes += divided(layers.bytes_per_token, layers.parts, load.gpus) *
               std::min(tokens, layers.most_tokens) * load.batch;
  }
  return bytes;
}

Sum activation_bytes(const Decoding& decoding, Load load) {
  const double more = static_cast<double>(load.batch) / static_cast<double>(decoding.batch);
  auto length = static_cast<double>(load.length);
  if (decoding.served && decoding.is_prompt())
    length = std::min(length, tokens_in_a_piece / static_cast<double>(load.batch));
  Sum most{0, !decoding.activations.empty()};
  for (const auto& [fixed, per_token] : decoding.activations) {
    const double bytes = more * (static_cast<double>(fixed.value()) +
                                 (static_cast<double>(per_token.value()) * length));
    most.exact &= fixed.known() && per_token.known() && bytes < 0x1p62;
    most.value = std::max<std::int64_t>(most.value, std::llround(std::min(bytes, 0x1p62)));
  }
  return most;
}

bool fits_beside_runtime(const Decoding& decoding, const Counts& counts, Load load,
                         std::int64_t gpu_bytes) {
  return memory_at(decoding, counts, load).total().value <=
         gpu_bytes - runtime_bytes(decoding, gpu_bytes);
}

}  // namespace

std::vector<Growth> upper_lines(std::vector<Growth> lines) {
  std::ranges::sort(lines, std::greater{}, [](const Growth& line) {
    return std::pair(line.per_token.value(), line.fixed.value());
  });
  std::vector<Growth> upper;
  for (const Growth& line : lines) {
    if (upper.empty() || line.fixed.value() > upper.back().fixed.value()) upper.push_back(line);
  }
  return upper;
}

bool Decoding::valid() const {
  const auto within = [](std::int64_t size, std::int64_t least) {
    return size >= least && size <= std::numeric_limits<std::int32_t>::max();
  };
  return within(batch, 1) && within(tokens, 1) && within(context, 0) && within(most_positions, 0) &&
         std::ranges::all_of(cache, [](const CacheLayers& each) { return each.parts > 0; }) &&
         (!requests || (within(requests->prompt, 1) && within(requests->generate, 1)));
}

DecoderTotals totals_of(const Decoding& decoding, const Counts& counts) {
  const Load whole{decoding.phase_length(), decoding.batch};
  DecoderTotals totals{counts.total.params, cache_bytes(decoding, whole, false),
                       cache_bytes(decoding, whole, true), counts.total.bytes_read};
  totals.active_params.value -= decoding.idle_params.or_zero();
  if (!decoding.idle_params.known()) totals.active_params = {0, false};
  totals.bytes_read_per_token.value /= decoding.batch * decoding.tokens;
  totals.bytes_read_per_token.exact &= counts.total.macs.exact;
  return totals;
}

Load load_of(const Decoding& decoding) {
  return {decoding.phase_length(), decoding.batch, decoding.gpus()};
}

MemoryUse memory_at(const Decoding& decoding, const Counts& counts, Load load) {
  MemoryUse use{counts.memory.weights, cache_bytes(decoding, load, false),
                activation_bytes(decoding, load)};
  use.cache += cache_bytes(decoding, load, true);
  if (decoding.requests) {
    // The users' answers are half written on average, but one of them is about to end.
    const std::int64_t rest = (decoding.requests->generate - 1) / 2;
    use.cache += Count(cache_bytes(decoding, {load.length + rest, 1, load.gpus}, false).value -
                       cache_bytes(decoding, {load.length, 1, load.gpus}, false).value);
    const Count prompt = decoding.requests->prompt_bytes;
    use.activations = {std::max(use.activations.value, prompt.or_zero()),
                       use.activations.exact && prompt.known()};
  }
  if (!decoding.served) return use;
  for (const auto& [parts, bytes] : decoding.served->split_bytes)
    use.weights.value -=
        std::min(bytes - divided(bytes, parts, load.gpus).or_zero(), use.weights.value);
  return use;
}

std::int64_t runtime_bytes(const Decoding& decoding, std::int64_t gpu_bytes) {
  // docs/gpus.md says what this stands for.
  const std::int64_t context_bytes = std::min(std::int64_t{512} << 20, gpu_bytes / 8);
  return decoding.served ? context_bytes + (gpu_bytes / 20) : 0;
}

std::int64_t most_within(const Decoding& decoding, const Counts& counts, Load load,
                         std::int64_t Load::* size, std::int64_t most, std::int64_t gpu_bytes) {
  const auto values = std::views::iota(1, static_cast<int>(most) + 1);
  return std::ranges::partition_point(values,
                                      [&](std::int64_t value) {
                                        load.*size = value;
                                        return fits_beside_runtime(decoding, counts, load,
                                                                   gpu_bytes);
                                      }) -
         values.begin();
}

std::optional<int> gpus_needed(const Decoding& decoding, const Counts& counts,
                               std::int64_t gpu_bytes) {
  for (const int gpus : decoding.served->gpu_counts) {
    if (fits_beside_runtime(decoding, counts, {decoding.phase_length(), decoding.batch, gpus},
                            gpu_bytes))
      return gpus;
  }
  return std::nullopt;
}

Capacity::Capacity(const Decoding& decoding, const Counts& counts, std::int64_t gpu_bytes)
    : gpus_needed(layerheat::gpus_needed(decoding, counts, gpu_bytes)),
      gpus(
          decoding.served->gpus.value_or(gpus_needed.value_or(decoding.served->gpu_counts.back()))),
      most_users(most_within(decoding, counts, {decoding.phase_length(), 1, gpus}, &Load::batch,
                             largest_batch, gpu_bytes)) {}

}  // namespace layerheat
