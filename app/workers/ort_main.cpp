// layerheat-ort: runs and times ONNX models with ONNX Runtime.
#include "core/runtimes/ort/service.h"
#include "core/runtimes/protocol/server.h"

int main() {
  layerheat::ort_runtime::Service service;
  layerheat::protocol::serve_with(service);
}
