// What the torch worker serves. No LibTorch type shows here.
#pragma once

#include <memory>

#include "core/runtimes/protocol/messages.h"

namespace layerheat::torch_runtime {

class Service {
 public:
  Service();
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service();

  Graph answer(const protocol::Preview& request);
  Graph answer(const protocol::Import& request);
  protocol::Done answer(protocol::LoadProgram& request);
  std::vector<protocol::ObservedCall> answer(const protocol::Observe& request);
  TensorStats answer(const protocol::FetchStats& request);
  SampledTensors answer(const protocol::FetchValues& request);
  Environment answer(const protocol::Prepare& request);
  Samples answer(const protocol::Run& request);
  protocol::Done answer(const protocol::Record& request);
  protocol::Measurements answer(const protocol::Collect& request);
  std::optional<std::int64_t> answer(const protocol::MeasureMemory& request);
  Limits answer(const protocol::Calibrate& request);
  double answer(const protocol::MeasurePeak& request);
  LocatedWeight answer(const protocol::LocateWeight& request);
  static OperatorDoc answer(const protocol::DescribeOperator& request);
  static MachineReport answer(const protocol::DescribeMachine& request);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace layerheat::torch_runtime
