#include "tests/support/support.h"

#include <fstream>
#include <sstream>

#include "core/model/costs/rules.h"

namespace layerheat::test {

namespace fs = std::filesystem;

std::string read_text(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<CsvRow> parse_csv(const std::string& text) {
  std::vector<std::vector<std::string>> lines{{""}};
  bool quoted = false;
  char before = 0;
  for (const char letter : text) {
    if (letter == '"') {
      quoted = !quoted;
      if (quoted && before == '"') lines.back().back() += letter;
    } else if (!quoted && letter == ',') {
      lines.back().emplace_back();
    } else if (!quoted && letter == '\n') {
      lines.push_back({""});
    } else if (quoted || letter != '\r') {
      lines.back().back() += letter;
    }
    before = letter;
  }
  std::vector<CsvRow> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    EXPECT_EQ(lines[line].size(), lines[0].size());
    rows.emplace_back(std::from_range, std::views::zip(lines[0], lines[line]));
  }
  return rows;
}

TempFolder::TempFolder() {
  std::string pattern = fs::temp_directory_path() / "layerheat_test_XXXXXX";
  path_ = mkdtemp(pattern.data());
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const std::string& name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  fs::permissions(path_ / name, fs::perms::owner_all);
  return path_ / name;
}

TensorId Net::input(Shape shape) {
  return builder_.add_input({.name = "x", .type = floats(std::move(shape))});
}
TensorId Net::weight(Shape shape) {
  return builder_.add_stored("w", floats(std::move(shape)), Role::param);
}

TensorId Net::node(const std::string& name, const Operation& operation,
                   const std::vector<TensorId>& inputs, const TensorType& output) {
  const auto slash = name.find('/');
  const NodeId id =
      builder_.add_node(name, name.substr(slash + 1),
                        builder_.group(slash == std::string::npos ? "" : name.substr(0, slash)));
  std::vector<Operand> operands;
  operands.reserve(inputs.size());
  for (const TensorId each : inputs)
    operands.push_back({each, builder_.graph().tensors[each].type});
  const TensorId result = builder_.output(id, 0, output);
  builder_.record(id, operation, operands, {&output, 1});
  return result;
}

TensorId Net::pointwise(const std::string& name, const std::vector<TensorId>& inputs) {
  const TensorType type = builder_.graph().tensors[inputs[0]].type;
  return node(name, rules::elementwise(type.elements()), inputs, type);
}

Analysis Net::finish(TensorId output) {
  builder_.graph().outputs = {output};
  return {.path = "net.onnx", .graph = builder_.graph(), .counts = count(builder_.graph())};
}

}  // namespace layerheat::test
