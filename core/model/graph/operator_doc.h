// What a framework's schema says about an operator, with what one node gives it.
#pragma once

#include "core/model/graph/graph.h"

namespace layerheat {

struct OperatorDoc {
  /// An attribute, an input, an output or a type variable.
  struct Entry {
    std::string name;
    std::string type;
    std::string value;        ///< What the node has here: a tensor's name, or an attribute's value.
    std::string text;         ///< Markdown.
    bool is_default = false;  ///< True if the node leaves the attribute at the schema's `value`.
    std::vector<std::string> listing;  ///< The nodes of a subgraph, whether or not it runs.
  };

  std::string op;
  Message source;    ///< The domain and version of the schema, or why there is none.
  std::string text;  ///< Markdown.
  std::vector<Entry> attributes;
  std::vector<Entry> inputs;
  std::vector<Entry> outputs;
  std::vector<Entry> types;
  std::vector<std::string> signatures;  ///< PyTorch's overloads.
  std::vector<Property> metadata;       ///< The node's own.
};

}  // namespace layerheat
