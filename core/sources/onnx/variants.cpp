#include "core/sources/onnx/variants.h"

#include "core/base/name_table.h"
#include "core/model/costs/rules.h"

namespace layerheat::onnx_import {

bool is_qonnx(const std::string& domain) {
  return one_of(domain, "qonnx.custom_op.general finn.custom_op.general onnx.brevitas");
}

bool is_qonnx_quantizer(const std::string& op) {
  return one_of(op, "Quant IntQuant FloatQuant BipolarQuant Trunc");
}

const Variant* variant_of(const std::string& op) {
  static const NameTable<Variant> table{
      {"ConvInteger", {"Conv", {0, 1}}},
      {"QLinearConv", {"Conv", {0, 3, 8}}},
      {"FusedConv", {"Conv", {0, 1, 2}, 1}},
      {"NhwcConv", {"Conv", {0, 1, 2}}},
      {"QLinearConvTranspose", {"ConvTranspose", {0, 3, 8}}},
      {"MatMulInteger MatMulInteger16 FusedMatMul TransposeMatMul", {"MatMul", {0, 1}}},
      {"FusedMatMulActivation", {"MatMul", {0, 1}, 1}},
      {"QLinearMatMul", {"MatMul", {0, 3}}},
      {"MatMulIntegerToFloat", {"MatMul", {0, 1, 6}}},
      {"DynamicQuantizeMatMul", {"MatMul", {0, 1, 4}}},
      {"GemmFastGelu", {"MatMul", {0, 1, 2}, rules::gelu_operations}},
      {"FusedGemm", {"Gemm", {0, 1, 2}, 1}},
      {"GemmFloat8", {"Gemm", {0, 1, 2}}},
      {"QGemm", {"Gemm", {0, 3, 6}}},
      {"DynamicQuantizeLSTM", {"LSTM", {0, 1, 2, 3, 4, 5, 6, 7}}},
      {"QLinearAdd", {"Add", {0, 3}}},
      {"QLinearMul", {"Mul", {0, 3}}},
      {"QLinearWhere", {"Where", {0, 1, 4}}},
      {"QLinearSigmoid", {"Sigmoid", {0}}},
      {"QLinearLeakyRelu", {"LeakyRelu", {0}}},
      {"QLinearSoftmax", {"Softmax", {0}}},
      {"QLinearAveragePool", {"AveragePool", {0}}},
      {"NhwcMaxPool", {"MaxPool", {0}}},
      {"QLinearGlobalAveragePool", {"GlobalAveragePool", {0}}},
      {"QLinearReduceMean", {"ReduceMean", {0}}},
  };
  return table.find(op);
}

Call as_standard(const Call& call, const Variant& variant) {
  Call standard = call;
  standard.op = variant.standard;
  standard.inputs.clear();
  for (const int slot : variant.slots) {
    const auto index = static_cast<std::size_t>(slot);
    standard.inputs.push_back(call.has(index) ? call.inputs[index] : nullptr);
  }
  while (!standard.inputs.empty() && standard.inputs.back() == nullptr) standard.inputs.pop_back();
  return standard;
}

}  // namespace layerheat::onnx_import
