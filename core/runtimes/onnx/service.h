// An open ONNX file, as the onnx worker serves it. No libonnx type shows here.
#pragma once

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
  /// Of the weights; activations need the runtime.
  TensorStats answer(const protocol::FetchStats& request);

 private:
  struct Model;
  Model& model();

  std::unique_ptr<Model> model_;
};

}  // namespace layerheat::onnx_import
