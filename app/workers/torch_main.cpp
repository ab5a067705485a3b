// layerheat-torch: loads TorchScript, and runs and times it and .pt2 programs, with LibTorch.
#include <cstdlib>

#include "core/runtimes/protocol/server.h"
#include "core/runtimes/torch/service.h"

int main() {
  setenv("KINETO_LOG_LEVEL", "6", 0);
  setenv("KMP_BLOCKTIME", "20", 0);  // OpenMP's threads would spin for 200 ms after each run.
  layerheat::torch_runtime::Service service;
  layerheat::protocol::serve_with(service);
}
