// Lists a struct's members as the keys of its JSON, for json_reader.h and json_writer.h.
#pragma once

#include <concepts>
#include <tuple>

// The preprocessor has no loop. Each scan of the text expands one more key.
#define LH_PARENTHESES ()
#define LH_SCAN(...) LH_SCAN_4(LH_SCAN_4(LH_SCAN_4(LH_SCAN_4(LH_SCAN_4(__VA_ARGS__)))))
#define LH_SCAN_4(...) LH_SCAN_1(LH_SCAN_1(LH_SCAN_1(LH_SCAN_1(__VA_ARGS__))))
#define LH_SCAN_1(...) __VA_ARGS__
#define LH_NEXT_KEY() LH_KEY
#define LH_KEY(name, ...)            \
  visit(#name, self.name, required); \
  __VA_OPT__(LH_NEXT_KEY LH_PARENTHESES(__VA_ARGS__))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and statements.
#define LH_VISITOR(Type, first, are_required, ...)  \
  template <class Self, class Visit>                \
    requires std::same_as<const Self, const Type>   \
  void visit_keys(Self& self, const Visit& visit) { \
    first;                                          \
    constexpr bool required = are_required;         \
    LH_SCAN(LH_KEY(__VA_ARGS__))                    \
  }
#define LH_VISIT_BASE(Base) \
  visit_keys(static_cast<std::conditional_t<std::is_const_v<Self>, const Base, Base>&>(self), visit)
// NOLINTEND(bugprone-macro-parentheses)

/// Defines `visit_keys`, which calls `visit(key, member, required)` for each member.
#define LH_KEYS(Type, ...) LH_VISITOR(Type, , true, __VA_ARGS__)
/// Does the same for a struct that adds keys to those of its base.
#define LH_MORE_KEYS(Type, Base, ...) LH_VISITOR(Type, LH_VISIT_BASE(Base), true, __VA_ARGS__)
/// A file may lack these keys, and their members then keep their defaults.
#define LH_OPTIONAL_KEYS(Type, Base, ...) LH_VISITOR(Type, LH_VISIT_BASE(Base), false, __VA_ARGS__)

namespace layerheat::saved {

template <class T>
concept HasKeys = requires(T& value) { visit_keys(value, [](auto&&...) {}); };

template <class T>
concept IsOptional = requires(T value) { value.has_value(); };

template <class T>
concept IsMap = requires { typename T::mapped_type; };

template <class T>
concept IsTuple = requires { typename std::tuple_size<T>::type; };

}  // namespace layerheat::saved
