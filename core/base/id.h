// Typed indices that cannot be mixed up, and vectors that accept only their own type of index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

namespace layerheat {

template <class Tag>
struct Id {
  std::int32_t value = -1;

  constexpr Id() = default;
  template <std::integral Integer>
  constexpr explicit Id(Integer index) : value(static_cast<std::int32_t>(index)) {}

  constexpr explicit operator bool() const { return value >= 0; }
  [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(value); }
  friend constexpr auto operator<=>(Id, Id) = default;
};

template <class Key, class T>
class IdVector : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::Base;

  Base::reference operator[](Key id) { return Base::operator[](id.index()); }
  Base::const_reference operator[](Key id) const { return Base::operator[](id.index()); }
  [[nodiscard]] bool holds(Key id) const { return id && id.index() < this->size(); }

  Key add(T item) {
    this->push_back(std::move(item));
    return Key(this->size() - 1);
  }
  [[nodiscard]] auto ids() const {
    return std::views::iota(0, static_cast<std::int32_t>(this->size())) |
           std::views::transform([](std::int32_t index) { return Key(index); });
  }
};

}  // namespace layerheat
