// What is said about a model and about a node. The terminal, the page and the inspector all show
// these lists.
#pragma once

#include "core/insight/metrics/metric.h"

namespace layerheat {

/// A piece of a line. Pieces are joined by spaces.
struct Phrase {
  enum class Style : std::uint8_t {
    plain,
    literal,  ///< Text from the file, in which the window leaves the numbers as they are.
    aside,    ///< Less important. It is faint in the window, and in parentheses in plain text.
    detail,   ///< Only the inspector has room for it.
    value,    ///< A detail that is literal too. Reports leave it out, since it may be a weight.
    share     ///< A detail that gives a figure's share of the model.
  };

  Message words;
  Style style = Style::plain;
  NodeId node;      ///< If set, the inspector links the words to this node.
  TensorId tensor;  ///< If set, the inspector links the words to this tensor.
};

using Line = std::vector<Phrase>;

struct Fact {
  enum class Topic : std::uint8_t {
    other,
    timing,
    method,  ///< How the times were taken. The first screen of a terminal leaves these facts out.
    metric
  };

  Message label;
  std::vector<Line> lines;
  Topic topic = Topic::other;

  /// Returns the lines in English, without their details.
  [[nodiscard]] std::vector<std::string> plain_lines() const;
};

/// The first fact names the model, and its last phrase says what kind of file it is.
std::vector<Fact> facts(View view);
/// The first fact names the node's operator.
std::vector<Fact> facts(View view, NodeId id);
/// Returns the sums over some nodes, such as those of a module.
std::vector<Fact> facts(View view, std::span<const NodeId> nodes);
std::vector<Fact> facts(View view, TensorId id);
std::vector<Fact> facts(const ValueStats& stats);
std::vector<Fact> facts(const std::vector<Property>& properties);
/// Returns the model's outputs, and what its file says about itself.
std::vector<Fact> file_facts(const Graph& graph);

/// Returns a figure of the metric, with its share of the model's.
Line with_share(View view, Metric metric, const Cell& figure, Unit unit);
/// Returns the node's name as a link, with the node's figure.
Line node_with_share(View view, Metric metric, NodeId id);

}  // namespace layerheat
