// The bytes of live activations, node by node in the order of execution.
#pragma once

#include "views/charts/chart.h"
#include "views/charts/plot.h"

namespace layerheat {

class MemoryChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::MemoryChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  [[nodiscard]] double bytes_at(NodeId node) const {
    return static_cast<double>(analysis().counts.live_bytes[node].value);
  }
  /// Returns the node with the most live bytes among those in one column of pixels.
  [[nodiscard]] NodeId node_at(double x) const;

  std::vector<NodeId> steps_;  ///< The nodes that are drawn in the graph.
  Plot plot_;
};

}  // namespace layerheat
