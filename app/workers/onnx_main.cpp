// layerheat-onnx: reads ONNX files with libonnx.
#include "core/runtimes/onnx/service.h"
#include "core/runtimes/protocol/server.h"

int main() {
  layerheat::onnx_import::Service service;
  layerheat::protocol::serve_with(service);
}
