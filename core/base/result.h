// Errors as values, and the one exception type that carries them out of deep parsers.
#pragma once

#include <cstdint>
#include <expected>
#include <format>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "core/base/message.h"

namespace layerheat {

/// Whose problem an error is; it decides the exit status.
enum class Fault : std::uint8_t { usage, bad_file, cannot_run, cancelled };

/// The message names the cause in full sentences, and its advice the next step.
struct Error {
  Fault fault = Fault::cannot_run;
  Message message;
  /// For a folder that only transformers can build: JSON that says how. See `refuse_model`.
  std::string recipe;
};

template <class T = void>
using Result = std::expected<T, Error>;

[[nodiscard]] inline std::unexpected<Error> error(Fault fault, const Message& cause,
                                                  Message advice = {}) {
  return std::unexpected(Error{fault, cause.with(std::move(advice))});
}

/// Thrown inside parsers and workers only; `guarded` turns it back into a value.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const Error& cause)
      : std::runtime_error(cause.message.text()), cause_(std::make_shared<const Error>(cause)) {}
  [[nodiscard]] const Error& cause() const { return *cause_; }

 private:
  std::shared_ptr<const Error> cause_;  ///< Shared, since copying an exception must not throw.
};

[[noreturn]] inline void fail(Fault fault, const Message& cause, Message advice = {}) {
  throw Failure({fault, cause.with(std::move(advice))});
}

template <class T>
T or_fail(Result<T> result) {
  if (!result) throw Failure(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Runs `work`; an exception that is no `Failure` becomes an error of the kind `otherwise`.
template <class Work>
Result<std::invoke_result_t<Work>> guarded(Fault otherwise, Work&& work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      std::forward<Work>(work)();
      return {};
    } else {
      return std::forward<Work>(work)();
    }
  } catch (const Failure& failure) {
    return std::unexpected(failure.cause());
  } catch (const std::bad_alloc&) {
    return error(Fault::cannot_run, say("Out of memory."),
                 say("Use smaller inputs, or close other programs."));
  } catch (const std::exception& other) {
    return error(otherwise, verbatim(other.what()));
  }
}

}  // namespace layerheat

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declaration.
/// Declares `name` with the value of a Result, or returns its error.
#define LH_TRY(name, ...)                                            \
  auto name##_result = (__VA_ARGS__);                                \
  if (!name##_result) return std::unexpected(name##_result.error()); \
  auto& name = *name##_result
// NOLINTEND(bugprone-macro-parentheses)

/// Returns the error of a Result, if it holds one.
#define LH_CHECK(...)                                                                          \
  do {                                                                                         \
    if (const auto checked = (__VA_ARGS__); !checked) return std::unexpected(checked.error()); \
  } while (false)
