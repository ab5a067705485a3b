#include "core/profile/runtime_names.h"

#include <unordered_map>

#include "core/base/text.h"

namespace layerheat {

std::vector<wire::NodeOutline> with_first_names(std::vector<wire::NodeOutline> executed) {
  constexpr const char* cast_prefix = "InsertedPrecisionFreeCast_";
  std::unordered_map<std::string, std::string> first_names;
  for (wire::NodeOutline& node : executed) {
    const bool copies =
        node.op.starts_with("Memcpy") && !node.inputs.empty() && !node.outputs.empty();
    // It is the GPU's side that gets the new name.
    if (copies && node.op == "MemcpyToHost") first_names[node.inputs[0]] = node.outputs[0];
    if (copies && node.op == "MemcpyFromHost") first_names[node.outputs[0]] = node.inputs[0];
    if (copies || (node.op == "Cast" && node.name.starts_with(cast_prefix))) node = {.op = node.op};
  }
  for (wire::NodeOutline& node : executed) {
    node.name = replace_all(node.name, cast_prefix, "");
    for (auto* names : {&node.inputs, &node.outputs}) {
      for (std::string& name : *names) {
        if (const auto found = first_names.find(name); found != first_names.end())
          name = found->second;
        name = replace_all(name, cast_prefix, "");
      }
    }
  }
  return executed;
}

}  // namespace layerheat
