// layerheat-onnx: reads ONNX files with libonnx.
#include <malloc.h>

#include "core/runtimes/onnx/service.h"
#include "core/runtimes/protocol/server.h"

int main() {
  // A large graph is millions of small blocks; merging freed ones late, in bulk, took a tenth of
  // the time.
  mallopt(M_MXFAST, 0);
  mallopt(M_TOP_PAD, 16 << 20);
  layerheat::onnx_import::Service service;
  layerheat::protocol::serve_with(service);
}
