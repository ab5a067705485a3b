#include "core/base/name_table.h"
#include "core/model/costs/rules.h"
#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

const Activation* activation_called(const std::string& name) {
  static const NameTable<Activation> table{
      {"silu swish", {"aten::silu", rules::silu_operations}},
      {"gelu gelu_pytorch_tanh", {"aten::gelu", rules::gelu_operations}},
      {"gelu_new gelu_fast gelu_accurate gelu_python_tanh",
       {"aten::gelu", rules::gelu_operations, 8}},
      {"gelu_python", {"aten::gelu", rules::gelu_operations, 5}},
      {"quick_gelu", {"quick_gelu", 3, 3}},
      {"clamped_swish", {"clamped_swish", 6, 6}},
      {"hardswish", {"aten::hardswish", rules::hard_swish_operations}},
      {"mish", {"aten::mish", rules::mish_operations}},
      {"relu", {"aten::relu"}},
      {"relu2", {"squared_relu", 2, 2}},
      {"relu6", {"aten::relu6"}},
      {"leaky_relu", {"aten::leaky_relu"}},
      {"sigmoid", {"aten::sigmoid"}},
      {"tanh", {"aten::tanh"}}};
  return table.find(name);
}

}  // namespace layerheat::decoders
