// The onnx worker's service for one open file. This header exposes no libonnx type.
#pragma once

#include <filesystem>
#include <memory>

#include "core/runtimes/protocol/messages.h"

namespace layerheat::onnx_import {

class Service {
 public:
  Service();
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service();

  Graph answer(const protocol::Import& request);
  Graph answer(const protocol::Reimport& request);
  protocol::Skeleton answer(const protocol::MakeSkeleton& request);
  /// Returns the weights' statistics. Statistics of activations need the runtime.
  TensorStats answer(const protocol::FetchStats& request);
  LocatedWeight answer(const protocol::LocateWeight& request);
  OperatorDoc answer(const protocol::DescribeOperator& request);

 private:
  struct Model;
  Model& model();

  std::optional<protocol::Import> imported_;
  std::filesystem::file_time_type modified_;
  /// Most models are only counted. So this is freed before the app gets the graph, and is built
  /// again for a later request.
  std::unique_ptr<Model> model_;
};

}  // namespace layerheat::onnx_import
