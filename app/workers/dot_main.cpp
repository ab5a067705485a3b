// layerheat-dot: lays out graphs with Graphviz.
#include "core/runtimes/dot/place.h"
#include "core/runtimes/protocol/server.h"

namespace {

struct Service {
  static layerheat::Placement answer(const layerheat::protocol::Place& request) {
    return layerheat::dot::place(request.sketch);
  }
};

}  // namespace

int main() {
  Service service;
  layerheat::protocol::serve_with(service);
}
