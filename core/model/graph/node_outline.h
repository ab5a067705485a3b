// A node by its names alone, as a file stores it or a runtime executes it.
#pragma once

#include <string>
#include <vector>

namespace layerheat {

struct NodeOutline {
  std::string name;
  std::string op;
  std::string domain;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

}  // namespace layerheat
