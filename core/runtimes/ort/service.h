// What the ort worker serves. No ONNX Runtime type shows here.
#pragma once

#include <memory>

#include "core/runtimes/protocol/messages.h"

namespace layerheat::ort_runtime {

class Service {
 public:
  Service();
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service();

  protocol::Done answer(protocol::LoadSkeleton& request);
  std::vector<protocol::ObservedCall> answer(const protocol::Observe& request);
  /// Gives the statistics of the skeleton's outputs.
  TensorStats answer(const protocol::FetchStats& request);
  SampledTensors answer(const protocol::FetchValues& request);
  Environment answer(const protocol::Prepare& request);
  Samples answer(const protocol::Run& request);
  protocol::Done answer(const protocol::Record& request);
  protocol::Measurements answer(const protocol::Collect& request);
  std::optional<std::int64_t> answer(const protocol::MeasureMemory& request);
  Limits answer(const protocol::Calibrate& request);
  double answer(const protocol::MeasurePeak& request);
  MachineReport answer(const protocol::DescribeMachine& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace layerheat::ort_runtime
