// A runtime's worker, wherever it runs, and the files that it has been given.
#pragma once

#include <map>

#include "app/engine/workers/worker.h"

namespace layerheat {

class Runner : public Worker {
 public:
  using Worker::Worker;

  /// Returns the path at which the worker can read a file of ours. Another machine gets the file
  /// once, and keeps it under its hash. `in_place` lets a launcher's worker read ours, if it sees
  /// it.
  Result<std::string> deliver(const std::filesystem::path& file, bool in_place = true);
  /// Delivers the operator libraries, and returns the options with the worker's paths for them.
  Result<InputOptions> deliver(InputOptions options);

 private:
  Result<std::string> send(const std::filesystem::path& file);

  std::map<std::filesystem::path, std::string> sent_;
};

}  // namespace layerheat
