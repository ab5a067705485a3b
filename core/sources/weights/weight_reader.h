// Reads any stretch of a weight's values, and no more of the file than that stretch needs.
#pragma once

#include <filesystem>
#include <stop_token>

#include "core/base/result.h"
#include "core/model/values/located_weight.h"
#include "core/model/values/tensor_stats.h"

namespace layerheat {

/// For a weight that is not quantized, both are the same.
enum class Values : std::uint8_t { real, stored };

struct WeightSummary {
  ValueStats stats;
  /// Bins of equal width from `low` to `high`, which hold the finite values. Integers of a range up
  /// to 256 get a bin each.
  std::vector<std::int64_t> histogram;
  double low = 0;
  double high = 0;
};

/// Its functions may be called from several threads at once.
class WeightReader {
 public:
  static Result<WeightReader> open(LocatedWeight weight);

  [[nodiscard]] const LocatedWeight& weight() const { return weight_; }
  [[nodiscard]] std::int64_t elements() const { return elements_; }
  /// True if the real values differ from the stored ones.
  [[nodiscard]] bool is_quantized() const {
    return weight_.scale || weight_.blocks != Packing::none;
  }
  /// Returns a name such as int8 or Q4_K.
  [[nodiscard]] std::string stored_type() const;

  /// Returns one element with the fewest digits that tell it from its neighbours in its type.
  [[nodiscard]] Result<std::string> text_at(std::int64_t index, Values which) const;
  [[nodiscard]] Result<WeightSummary> summary(Values which, const std::stop_token& stop = {}) const;
  /// Returns a .npy file. A type that NumPy lacks is widened to int8, uint8 or float32.
  [[nodiscard]] Result<std::string> to_npy(Values which) const;

 private:
  [[nodiscard]] std::filesystem::file_time_type last_written() const;
  // These five throw a `Failure`.
  void check_unchanged() const;
  [[nodiscard]] std::vector<double> read(std::int64_t first, std::int64_t count,
                                         Values which) const;
  [[nodiscard]] std::vector<double> read_blocks(std::int64_t first, std::int64_t count,
                                                Values which) const;
  [[nodiscard]] std::vector<double> read_array(const StoredArray& array, std::int64_t first,
                                               std::int64_t count) const;
  /// Returns the elements of a type of whole bytes, as the file has them.
  [[nodiscard]] std::string read_exactly(std::int64_t first, std::int64_t count) const;

  void for_each_place(const StoredArray& array, std::int64_t first, std::int64_t count,
                      const auto& visit) const;
  [[nodiscard]] DType numpy_type(Values which) const;

  LocatedWeight weight_;
  std::int64_t elements_ = 0;
  std::filesystem::file_time_type written_;
};

/// Returns `size` bytes of the array, from its byte `start` on. Throws a `Failure`. The file is not
/// mapped, since a program that overwrites it would then crash the reader.
std::string bytes_of(const StoredArray& array, std::int64_t start, std::int64_t size);

}  // namespace layerheat
