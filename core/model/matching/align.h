// Aligns two sequences so that their pairs score highest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace layerheat::compare {

/// Returns pairs of indices that increase on both sides. `score(i, j)` is 0 for items that cannot
/// pair. Ties go to unbroken runs, and then to early pairs. The result is optimal for up to about
/// 5,000 items a side. For more, the search keeps to a band around the diagonal, so that its time
/// grows linearly.
template <class Score>
std::vector<std::pair<std::size_t, std::size_t>> align(std::size_t a_size, std::size_t b_size,
                                                       const Score& score) {
  enum Move : std::uint8_t { pair, skip_a, skip_b };
  constexpr std::size_t most_cells = 24'000'000;
  if (a_size == 0 || b_size == 0) return {};
  const std::size_t width =
      std::min(b_size, std::max(most_cells / a_size, (2 * b_size / a_size) + 128));
  const auto first_of = [&](std::size_t i) {
    return std::min(std::max(i * b_size / a_size, width / 2) - (width / 2), b_size - width);
  };

  // best[j] is the score of aligning what is left from (i, j) on.
  std::vector<Move> moves(a_size * width);
  std::vector<std::int64_t> best(b_size + 1);
  for (std::size_t i = a_size; i-- > 0;) {
    const std::size_t first = first_of(i);
    const std::size_t first_below = first_of(i + 1);
    for (std::size_t j = first_below; j-- > first;) best[j] = best[first_below];
    std::int64_t diagonal = best[first + width];
    for (std::size_t j = first + width; j-- > first;) {
      const std::int64_t own = score(i, j);
      const bool continues = i + 1 < a_size && j + 1 >= first_below &&
                             j + 1 < first_below + width &&
                             moves[((i + 1) * width) + j + 1 - first_below] == pair;
      const std::int64_t paired = own > 0 ? diagonal + (4 * own) + (continues ? 1 : 0) : -1;
      const std::int64_t right = j + 1 < first + width ? best[j + 1] : -1;
      diagonal = best[j];
      const Move skip = diagonal >= right ? skip_a : skip_b;
      best[j] = std::max({paired, diagonal, right});
      moves[(i * width) + j - first] = best[j] == paired ? pair : skip;
    }
  }

  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t i = 0, j = 0; i < a_size && (j = std::max(j, first_of(i))) < b_size;) {
    const Move move = j < first_of(i) + width ? moves[(i * width) + j - first_of(i)] : skip_a;
    if (move == pair) pairs.emplace_back(i, j);
    i += move == skip_b ? 0 : 1;
    j += move == skip_a ? 0 : 1;
  }
  return pairs;
}

}  // namespace layerheat::compare
