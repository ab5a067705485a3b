#include "core/model/costs/decoding.h"

#include <algorithm>

namespace layerheat {
namespace {

Sum cache_bytes(const Decoding& decoding, std::int64_t tokens) {
  Sum bytes;
  for (const CacheLayers& layers : decoding.cache)
    bytes += layers.bytes_per_token * std::min(tokens, layers.most_tokens) * decoding.batch;
  return bytes;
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
  return within(batch, 1) && within(tokens, 1) && within(context, 0) && within(most_positions, 0);
}

DecoderTotals totals_of(const Decoding& decoding, const Counts& counts) {
  DecoderTotals totals{counts.total.params, cache_bytes(decoding, decoding.length()),
                       counts.total.bytes_read};
  totals.active_params.value -= decoding.idle_params.or_zero();
  if (!decoding.idle_params.known()) totals.active_params = {0, false};
  totals.bytes_read_per_token.value /= decoding.batch * decoding.tokens;
  totals.bytes_read_per_token.exact &= counts.total.macs.exact;
  return totals;
}

MemoryUse memory_at(const Decoding& decoding, const Counts& counts, std::int64_t length) {
  MemoryUse use{counts.memory.weights,
                cache_bytes(decoding, decoding.length() - decoding.phase_length() + length),
                {0, !decoding.activations.empty()}};
  for (const Growth& line : decoding.activations) {
    const Count bytes = line.fixed + (line.per_token * length);
    use.activations = {std::max(use.activations.value, bytes.value()),
                       use.activations.exact && bytes.known()};
  }
  return use;
}

std::int64_t longest_within(const Decoding& decoding, const Counts& counts, std::int64_t bytes) {
  const auto lengths = std::views::iota(1, static_cast<int>(longest_context) + 1);
  return std::ranges::partition_point(lengths,
                                      [&](std::int64_t length) {
                                        return memory_at(decoding, counts, length).total().value <=
                                               bytes;
                                      }) -
         lengths.begin();
}

}  // namespace layerheat
