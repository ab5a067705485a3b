#include "core/sources/onnx/schemas.h"

#include <absl/container/flat_hash_map.h>
#include <onnx/defs/operator_sets.h>

#include <array>
#include <memory>
#include <ranges>

namespace layerheat::onnx_import {
namespace {

struct SchemaVersion {
  std::string_view op;
  int since;
  onnx::OpSchema (*build)();
};

#define LH_SCHEMA(domain, since, op) \
  {#op, since, onnx::GetOpSchema<onnx::ONNX_OPERATOR_SET_SCHEMA_CLASS_NAME(domain, since, op)>},
/// The build copies the list from libonnx's header, where the opsets are in ascending order.
constexpr auto schema_versions = std::to_array<SchemaVersion>({
#include "onnx_schemas.h"
});
#undef LH_SCHEMA

std::unique_ptr<onnx::OpSchema> build_schema(std::string_view op, int opset) {
  for (const SchemaVersion& version : schema_versions | std::views::reverse) {
    if (version.since > opset || version.op != op) continue;
    auto schema = std::make_unique<onnx::OpSchema>(version.build());
    schema->Finalize();
    return schema;
  }
  return nullptr;
}

}  // namespace

const onnx::OpSchema* find_schema(const std::string& op, int opset, const std::string& domain) {
  if (domain.starts_with("ai.onnx")) return onnx::OpSchemaRegistry::Schema(op, opset, domain);
  if (!domain.empty()) return nullptr;
  static absl::flat_hash_map<std::pair<std::string, int>, std::unique_ptr<onnx::OpSchema>> built;
  const auto [entry, is_new] = built.try_emplace({op, opset});
  if (is_new) entry->second = build_schema(op, opset);
  return entry->second.get();
}

}  // namespace layerheat::onnx_import
