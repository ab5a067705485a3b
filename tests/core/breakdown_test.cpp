// The rules of the breakdown, on planted cases and on random trees of modules.
#include "core/insight/breakdown/breakdown.h"

#include <random>

#include "core/insight/facts/first_screen.h"
#include "core/model/costs/rules.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

/// A chain of products, each in the module that its path names and with that many MACs.
class Chain {
 public:
  Chain& layer(const std::string& path, std::int64_t macs, TensorId weight = {}) {
    x_ = net_.node(path + "/MatMul", rules::product(1, macs),
                   {x_, weight ? weight : net_.weight({1})}, floats({1}));
    return *this;
  }
  Chain& loose(std::int64_t macs, const std::string& op = "MatMul") {
    x_ = net_.node(op, rules::product(1, macs), {x_}, floats({1}));
    return *this;
  }
  TensorId weight() { return net_.weight({1}); }
  Analysis finish(const std::map<std::string, std::string>& classes = {}) {
    Analysis analysis = net_.finish(x_);
    for (Group& group : analysis.graph.groups) {
      if (classes.contains(group.path)) group.type = classes.at(group.path);
    }
    return analysis;
  }

 private:
  Net net_;
  TensorId x_ = net_.input({1});
};

std::vector<std::string> labels_of(const Analysis& analysis) {
  const Breakdown breakdown{View(analysis)};
  std::vector<std::string> labels;
  for (const Part& part : breakdown.parts()) labels.push_back(breakdown.label_of(part).text());
  return labels;
}

TEST(Breakdown, KeepsAModuleWholeIfASmallerOneWouldOtherwiseLead) {
  const auto with_encoder = [](std::int64_t macs) {
    return labels_of(
        Chain().layer("encoder", macs).layer("decoder.up", 35).layer("decoder.head", 25).finish());
  };
  EXPECT_THAT(with_encoder(40), ElementsAre("decoder", "encoder"));
  EXPECT_THAT(with_encoder(30), ElementsAre("decoder.up", "encoder", "decoder.head"));
}

TEST(Breakdown, SumsOnlyModulesOfOneClassAndStructure) {
  const auto with_first = [](const std::string& type, const std::string& inner) {
    Chain chain;
    std::map<std::string, std::string> classes;
    for (int index = 0; index < 5; ++index) {
      const std::string path = std::format("layers.{}", index);
      chain.layer(path + ".attention", 10).layer(path + '.' + (index == 0 ? inner : "mlp"), 20);
      classes[path] = index == 0 ? type : "Block";
    }
    return labels_of(chain.finish(classes));
  };
  EXPECT_THAT(with_first("Block", "mlp"), ElementsAre("layers.*.mlp ×5", "layers.*.attention ×5"));
  EXPECT_THAT(with_first("Stem", "mlp"),
              ElementsAre("layers.[1-4].mlp ×4", "layers.[1-4].attention ×4", "layers.0"));
  // The star stands for every layer that has an mlp.
  EXPECT_THAT(with_first("Block", "experts"),
              ElementsAre("layers.*.mlp ×4", "layers.[1-4].attention ×4", "layers.0"));
}

TEST(Breakdown, AModuleThatIsCalledFiveTimesIsOnePart) {
  Chain chain;
  const TensorId weight = chain.weight();
  for (int call = 0; call < 5; ++call) chain.layer("shared", 100, weight).loose(1, "Scale");
  const std::vector<std::string> labels = labels_of(chain.layer("head", 50).finish());
  EXPECT_THAT(labels, ElementsAre("shared", "head", "5 smaller parts"));
}

TEST(Breakdown, JoinsLayersIntoRunsIfNoneStandsOut) {
  Chain chain;
  for (int index = 0; index < 24; ++index) chain.loose(10, std::format("Op{}", index));
  const std::vector<std::string> labels = labels_of(chain.finish());
  ASSERT_EQ(labels.size(), 8);
  EXPECT_EQ(labels[0], "Op0 … Op2");
  EXPECT_EQ(labels[7], "Op21 … Op23");
}

/// Grows a random module. Its children are numbered or named, and are of one of two classes.
void grow(Chain& chain, std::map<std::string, std::string>& classes, const std::string& path,
          int depth, std::mt19937& chance) {
  const auto below = [&](unsigned limit) { return static_cast<int>(chance() % limit); };
  const auto cost = [&] { return std::int64_t{1} << (below(4) == 0 ? 10 + below(10) : 10); };
  if (!path.empty()) classes[path] = below(4) == 0 ? "Odd" : "Usual";
  if (!path.empty() && (depth == 0 || below(3) == 0)) {
    for (int left = below(10) == 0 ? 40 : 1; left > 0; --left) chain.layer(path, cost());
    return;
  }
  const bool numbered = below(2) == 0;
  const int children = 1 + below(below(4) == 0 ? 30 : 5);
  for (int index = 0; index < children; ++index) {
    const std::string name =
        numbered ? std::to_string(index) : std::string(static_cast<std::size_t>(index) + 1, 'm');
    grow(chain, classes, path.empty() ? name : std::format("{}.{}", path, name), depth - 1, chance);
    if (path.empty() && below(8) == 0) chain.loose(cost());
  }
}

double flops_of(const Analysis& analysis, std::span<const NodeId> nodes) {
  double sum = 0;
  for (const NodeId id : nodes) sum += static_cast<double>(analysis.counts.nodes[id].flops.value);
  return sum;
}

void expect_division(const Analysis& analysis, const Breakdown& breakdown) {
  const std::vector<Part>& parts = breakdown.parts();
  ASSERT_THAT(parts.size(), testing::AllOf(testing::Ge(1U), testing::Le(12U)));
  std::vector<NodeId> listed;
  for (const Part& part : parts) {
    const std::vector<NodeId> nodes = breakdown.nodes_in(part);
    listed.append_range(nodes);
    EXPECT_EQ(part.cost.number(), flops_of(analysis, nodes));
    if (part.form == Part::Form::remainder) {
      EXPECT_EQ(&part, &parts.back());
      EXPECT_LT(part.cost.number(), parts[0].cost.number());
    } else if (&part != parts.data()) {
      EXPECT_LE(part.cost.number(), std::prev(&part)->cost.number());
    }
    for (const GroupId id : part.modules)
      EXPECT_EQ(breakdown.blocks().modules()[id].type,
                breakdown.blocks().modules()[part.modules[0]].type);
  }
  std::ranges::sort(listed);
  EXPECT_EQ(listed, analysis.graph.all_nodes());
}

TEST(Breakdown, KeepsItsRulesOnRandomTreesOfModules) {
  int with_majority = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 chance(seed);
    Chain chain;
    std::map<std::string, std::string> classes;
    grow(chain, classes, "", 1 + static_cast<int>(seed % 3), chance);
    const Analysis analysis = chain.finish(classes);
    const Graph& graph = analysis.graph;
    const Breakdown breakdown{View(analysis)};
    expect_division(analysis, breakdown);
    const std::vector<NodeId> first = breakdown.nodes_in(breakdown.parts().at(0));
    for (const GroupId id : graph.groups.ids() | std::views::drop(1)) {
      if (graph.groups[id].parent != root_group ||
          2 * analysis.counts.groups[id].flops.value <= analysis.counts.total.flops.value)
        continue;
      ++with_majority;
      for (const NodeId node : first) EXPECT_TRUE(graph.within(graph.nodes[node].group, id));
    }
  }
  EXPECT_THAT(with_majority, testing::AllOf(testing::Gt(50), testing::Lt(280)));
}

/// A file with few names: each inferred block holds one layer of a named module.
TEST(Breakdown, AnInferredBlockHasTheFigureOfItsBox) {
  Net net;
  TensorId x = net.input({1, 8});
  for (int index = 0; index < 10; ++index) {
    TensorId y = net.node(
        std::format("{}.{}/MatMul",
                    std::array{"a", "b", "c"}.at(static_cast<std::size_t>(index % 3)), index),
        rules::product(8, 100 + index), {x}, floats({1, 8}));
    for (const char* op : {"Neg", "Exp", "Log"}) y = net.pointwise(op, {y});
    x = net.pointwise("Add", {x, y});
  }
  const Analysis analysis = net.finish(x);
  const Outline outline = make_outline(analysis.graph);
  const Breakdown breakdown{View(analysis)};
  int blocks = 0;
  for (const Blocks::Module& module : breakdown.blocks().modules()) {
    if (!module.path.starts_with("block")) continue;
    const GroupId id(&module - breakdown.blocks().modules().data());
    const ItemId box = breakdown.item_of({{id}}, outline);
    EXPECT_EQ(flops_of(analysis, breakdown.blocks().nodes_in({&id, 1})),
              flops_of(analysis, outline.nodes_in(box)));
    ++blocks;
  }
  EXPECT_EQ(blocks, 10);
}

TEST(Breakdown, TheNodesOfRepeatedCallsAreSummed) {
  Chain chain;
  for (int layer = 0; layer < 3; ++layer) {
    const TensorId weight = chain.weight();
    for (int call = 0; call < 5; ++call) chain.layer(std::format("layers.{}", layer), 10, weight);
    chain.layer(std::format("layers.{}", layer), 1);
  }
  const Analysis analysis = chain.finish();
  const Breakdown breakdown{View(analysis)};
  ASSERT_THAT(labels_of(analysis), ElementsAre("layers.* ×3"));
  EXPECT_EQ(breakdown.parts_of(breakdown.parts_of(breakdown.parts()[0])[0])[0].count(), 5U);
}

TEST(Breakdown, UnequalStagesAreNotSummedAheadOfALargerOne) {
  Chain chain;
  for (const auto& [stage, layers, macs] :
       {std::tuple{0, 1, 1000}, {1, 2, 4000}, {2, 2, 6000}, {3, 3, 5000}, {4, 1, 2000}}) {
    for (int layer = 0; layer < layers; ++layer)
      chain.layer(std::format("{}.{}", stage, layer), macs);
  }
  EXPECT_THAT(labels_of(chain.finish()),
              ElementsAre("module 3", "module 2", "module 1", "module 4", "module 0"));
}

TEST(Breakdown, ALayerThatStandsOutAmongManyLeads) {
  const auto with_one = [](std::int64_t macs) {
    Chain chain;
    for (std::size_t index = 1; index <= 100; ++index)
      chain.layer(index == 40 ? "large" : std::string(index, 'm'), index == 40 ? macs : 10);
    const Analysis analysis = chain.finish();
    return headline(Breakdown(View(analysis))).text();
  };
  EXPECT_THAT(with_one(150), testing::StartsWith("large takes the most FLOPs"));
  EXPECT_EQ(with_one(30), "No layer stands out: the costliest, large, has 2.9% of the FLOPs.");
}

TEST(Breakdown, AModuleThatALoopCallsKeepsItsName) {
  Net net;
  TensorId x = net.input({1, 8});
  const TensorId weight = net.weight({8});
  for (int turn = 0; turn < 12; ++turn) {
    TensorId y = net.node("net.cell/MatMul", rules::product(8, 100), {x, weight}, floats({1, 8}));
    for (const char* op : {"net/Neg", "net/Exp", "net/Log"}) y = net.pointwise(op, {y});
    x = net.pointwise("net/Add", {x, y});
  }
  EXPECT_EQ(labels_of(net.finish(x))[0], "net.cell");
}

TEST(FirstView, LeavesAPartClosedThoughThereIsRoom) {
  Chain chain;
  for (const char* stage : {"a", "b", "c", "d", "e"})
    chain.layer(std::format("{}.one", stage), 10).layer(std::format("{}.two", stage), 12);
  const Analysis analysis = chain.finish();
  EXPECT_THAT(first_view(Breakdown(View(analysis)), make_outline(analysis.graph)),
              testing::IsEmpty());
}

TEST(FirstView, ShowsEachPartAndOpensAModuleWithMostOfTheCost) {
  const auto opened = [](std::int64_t head_macs) {
    Chain chain;
    for (int index = 0; index < 80; ++index)
      chain.layer(std::format("body.{}", std::string(static_cast<std::size_t>(index) + 1, 'm')), 1);
    for (int index = 0; index < 20; ++index)
      chain.layer(std::format("head.{}", std::string(static_cast<std::size_t>(index) + 1, 'm')),
                  head_macs);
    const Analysis analysis = chain.layer("tail", 20).finish();
    const Outline outline = make_outline(analysis.graph);
    std::vector<std::string> titles;
    for (const ItemId id : first_view(Breakdown(View(analysis)), outline))
      titles.push_back(outline.items[id].title);
    return titles;
  };
  EXPECT_THAT(opened(1), ElementsAre("body"));
  EXPECT_THAT(opened(4), testing::IsEmpty());
  EXPECT_THAT(opened(9), ElementsAre("head"));
}

}  // namespace
}  // namespace layerheat::test
