// What the suites share. They run in the project's root.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/model/graph/builder.h"
#include "core/timing/analysis/view.h"

namespace layerheat::test {

using testing::ElementsAre;
using testing::HasSubstr;

inline TensorType floats(Shape shape) { return {DType::float32, std::move(shape)}; }

/// Returns the message of a result that should be an error.
template <class T>
std::string message_of(const Result<T>& result) {
  return result ? "no error" : result.error().message.text();
}

std::string read_text(const std::filesystem::path& path);
using CsvRow = std::map<std::string, std::string>;
/// A reader of RFC 4180 that shares nothing with the product's writer.
std::vector<CsvRow> parse_csv(const std::string& text);

class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes an executable file, so that it can stand in for a worker.
  [[nodiscard]] std::filesystem::path write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// Builds a graph of one-output nodes.
class Net {
 public:
  TensorId input(Shape shape);
  TensorId weight(Shape shape);
  /// `name` is MODULE/OP or OP.
  TensorId node(const std::string& name, const Operation& operation,
                const std::vector<TensorId>& inputs, const TensorType& output);
  /// Adds a node that does one operation per element of its first input.
  TensorId pointwise(const std::string& name, const std::vector<TensorId>& inputs);
  Analysis finish(TensorId output);

 private:
  GraphBuilder builder_;
};

}  // namespace layerheat::test
