// What an analysis came from, and so what can be done with it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace layerheat {

struct Origin {
  /// The names are those of saved files.
  enum class Type : std::uint8_t {
    model_file,     ///< A file that a runtime can load.
    configuration,  ///< A language model's settings, from which the graph was built.
    trace,          ///< A profiler's file.
    live_module     ///< A module in a Python process.
  };

  Type type = Type::model_file;
  std::string format;  ///< The format's name. Code may compare two, but must never name one.
  /// If the analysis was opened from a .layerheat file, this is the path of its original model.
  std::optional<std::filesystem::path> saved_from;
  /// True if a result of the Python package holds the analysis. `Analysis::path` is then only a
  /// name.
  bool held_by_python = false;

  /// True if the analysis is a finished result, with no source to read again.
  [[nodiscard]] bool is_stored() const { return saved_from || held_by_python; }
  /// True if there is a model to count at other sizes.
  [[nodiscard]] bool has_model() const { return !is_stored() && type <= Type::configuration; }
  [[nodiscard]] bool can_run() const { return !is_stored() && type == Type::model_file; }
  /// True if there is a trace in which another step or rank can be chosen.
  [[nodiscard]] bool has_trace() const { return !is_stored() && type == Type::trace; }
};

}  // namespace layerheat
