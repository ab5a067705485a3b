// Non-negative 64-bit counts that may be unknown, and sums that remember what they left out.
#pragma once

#include <cstdint>
#include <limits>

namespace layerheat {

/// Arithmetic on an unknown count, or past 64 bits, gives an unknown count.
class Count {
 public:
  constexpr Count() = default;
  /// A negative number means unknown, as it does in a shape.
  constexpr Count(std::int64_t value) : value_(value < 0 ? -1 : value) {}
  static constexpr Count unknown() { return -1; }

  [[nodiscard]] constexpr bool known() const { return value_ >= 0; }
  /// Returns -1 if the count is unknown.
  [[nodiscard]] constexpr std::int64_t value() const { return value_; }
  [[nodiscard]] constexpr std::int64_t or_zero() const { return known() ? value_ : 0; }

  friend constexpr Count operator+(Count a, Count b) {
    std::int64_t sum = 0;
    return a.known() && b.known() && !__builtin_add_overflow(a.value_, b.value_, &sum) ? sum : -1;
  }
  friend constexpr Count operator*(Count a, Count b) {
    if (a.value_ == 0 || b.value_ == 0) return 0;
    std::int64_t product = 0;
    return a.known() && b.known() && !__builtin_mul_overflow(a.value_, b.value_, &product) ? product
                                                                                           : -1;
  }
  friend constexpr Count operator/(Count a, Count b) {
    return a.known() && b.value_ > 0 ? a.value_ / b.value_ : -1;
  }
  constexpr Count& operator+=(Count other) { return *this = *this + other; }
  constexpr Count& operator*=(Count other) { return *this = *this * other; }
  friend constexpr bool operator==(Count, Count) = default;

 private:
  std::int64_t value_ = 0;
};

/// The sum of the known counts: a lower bound once `exact` is false.
struct Sum {
  std::int64_t value = 0;
  bool exact = true;

  constexpr Sum& operator+=(Count count) {
    const Count total = Count(value) + count.or_zero();
    exact = exact && count.known() && total.known();
    value = total.known() ? total.value() : std::numeric_limits<std::int64_t>::max();
    return *this;
  }
  constexpr Sum& operator+=(const Sum& other) {
    exact = exact && other.exact;
    return *this += Count(other.value);
  }
  /// True when nothing at all is known, so that "at least 0" would say nothing.
  [[nodiscard]] constexpr bool blank() const { return !exact && value == 0; }
};

}  // namespace layerheat
