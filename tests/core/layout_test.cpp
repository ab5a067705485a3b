#include <random>

#include "core/insight/layout/layered.h"
#include "core/insight/layout/opening.h"
#include "core/insight/layout/scene.h"
#include "core/insight/layout/together.h"
#include "core/runtimes/dot/place.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

Graph blocks(int count, bool named) {
  Net net;
  TensorId x = net.input({1, 100});
  for (int index = 0; index < count; ++index) {
    const std::string scope = named ? std::format("layers.{}/", index) : "";
    const TensorId sizes =
        net.node(scope + "Shape", {.kind = Kind::shape}, {x}, {DType::int64, Shape{2}});
    x = net.pointwise(scope + "Add", {net.pointwise(scope + "Relu", {x, sizes}), x});
  }
  return net.finish(x).graph;
}

Graph tangle(unsigned seed) {
  std::mt19937 random(seed);
  Net net;
  std::vector tensors{net.input({1, 100})};
  for (int index = 0; index < 40; ++index) {
    tensors.push_back(net.pointwise(std::format("m{}.m{}/Add", index / 13, random() % 2),
                                    {tensors.back(), tensors[random() % tensors.size()]}));
  }
  return net.finish(tensors.back()).graph;
}

Scene draw(const Outline& outline, const OpenSet& open, int* questions = nullptr,
           Direction direction = Direction::down, bool plain = false) {
  PlacementCache cache;
  return make_scene(
             outline, open, cache,
             [&](const Sketch& sketch) {
               if (questions != nullptr) ++*questions;
               return Attempt{plain ? place_in_layers(sketch) : dot::place(sketch)};
             },
             direction)
      .value();
}

bool inside(const Rect& a, const Rect& b) {
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.bottom() <= b.bottom();
}
std::vector<Point> along(std::span<const Point> curve) {
  std::vector<Point> points;
  for (std::size_t at = 0; at + 3 < curve.size(); at += 3) {
    for (const double t : {0.2, 0.5, 0.8}) {
      const std::array weights{(1 - t) * (1 - t) * (1 - t), 3 * (1 - t) * (1 - t) * t,
                               3 * (1 - t) * t * t, t * t * t};
      Point& point = points.emplace_back();
      for (std::size_t index = 0; index < 4; ++index)
        point = point +
                Point{curve[at + index].x * weights[index], curve[at + index].y * weights[index]};
    }
  }
  return points;
}

bool apart(const Rect& a, const Rect& b) {
  return a.x + a.width <= b.x || b.x + b.width <= a.x || a.bottom() <= b.y || b.bottom() <= a.y;
}

TEST(PlacementCache, AsksAgainUntilAGroupHasTimedOutTwice) {
  const Outline outline = make_outline(tangle(1));
  PlacementCache cache;
  const auto asks = [&](Attempt::End end) {
    bool asked = false;
    EXPECT_TRUE(make_scene(outline, {}, cache, [&](const Sketch& sketch) {
      asked = true;
      return Attempt{place_in_layers(sketch), end};
    }));
    return asked;
  };
  for (int scene = 0; scene < 3; ++scene) EXPECT_TRUE(asks(Attempt::End::cut_short));
  EXPECT_TRUE(asks(Attempt::End::timed_out));
  EXPECT_TRUE(asks(Attempt::End::timed_out));
  EXPECT_FALSE(asks(Attempt::End::settled));
}

TEST(Outline, FoldsShapeArithmeticIntoItsReaderAndLosesNoNode) {
  const Graph graph = blocks(3, true);
  const Outline outline = make_outline(graph);
  EXPECT_THAT(outline.items[outline.item_of[NodeId(1)]].folded, ElementsAre(NodeId(0)));
  EXPECT_EQ(outline.nodes_in(root_item).size(), graph.nodes.size());
}

TEST(Outline, AModuleCalledTwiceIsTwoBoxes) {
  Net net;
  TensorId x = net.input({1, 100});
  for (const char* name : {"a/Neg", "a/Exp", "Relu", "a/Neg", "a/Exp"})
    x = net.pointwise(name, {x});
  EXPECT_EQ(make_outline(net.finish(x).graph).open_to(1).size(), 2);
}

TEST(Outline, AModuleThatTheExporterInterleavedIsOneBox) {
  Net net;
  const TensorId x = net.input({1, 100});
  const TensorId a = net.pointwise("a/Neg", {x});
  const TensorId b = net.pointwise("b/Neg", {x});
  const TensorId c = net.pointwise("a/Exp", {a});
  const TensorId d = net.pointwise("b/Exp", {b});
  const Outline outline = make_outline(net.finish(net.pointwise("a/Add", {c, d})).graph);
  std::vector<std::pair<std::string, int>> boxes;
  for (const ItemId id : outline.open_to(1))
    boxes.emplace_back(outline.items[id].title, outline.items[id].operators);
  EXPECT_THAT(boxes, ElementsAre(std::pair("b", 2), std::pair("a", 3)));
}

TEST(KeepTogether, KeepsEveryEdgeForwardAndSplitsOnlyWhatLiesOnACycle) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const bool acyclic = seed % 2 == 0;
    Places units(20);
    for (std::size_t& unit : units) unit = random() % 5;
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (int tries = 0; tries < 30; ++tries) {
      const std::size_t from = random() % 20;
      const std::size_t to = random() % 20;
      if (from < to && (!acyclic || units[from] <= units[to])) edges.emplace_back(from, to);
    }
    const std::vector<Places> pieces = keep_together(units, edges);
    const Places order(std::from_range, pieces | std::views::join);
    EXPECT_TRUE(std::ranges::is_permutation(order, std::views::iota(0UL, 20UL))) << seed;
    for (const auto& [from, to] : edges)
      EXPECT_LT(std::ranges::find(order, from), std::ranges::find(order, to)) << seed;
    if (acyclic) {
      EXPECT_EQ(pieces.size(), std::set(units.begin(), units.end()).size()) << seed;
    }
  }
}

TEST(Outline, GathersWhatCostsNothing) {
  Net net;
  TensorId x = net.input({1, 100});
  TensorId mask = net.input({1, 100});
  for (int index = 0; index < 4; ++index) {
    mask = net.node("Reshape", {.kind = Kind::view}, {mask}, {DType::float32, Shape{1, 100}});
    x = net.pointwise("Relu", {x});
  }
  const Graph graph = net.finish(net.pointwise("Add", {x, mask})).graph;
  const Outline outline = make_outline(graph);
  const auto box = std::ranges::find(outline.items, Item::Form::light, &Item::form);
  ASSERT_NE(box, outline.items.end());
  EXPECT_EQ(box->operators, 4);
  EXPECT_EQ(draw(outline, {}).boxes.size(), 3 + 1 + 5);
  EXPECT_TRUE(make_outline(graph, false).open_to(9).empty());
}

TEST(Outline, StacksOnlyBlocksWithTheSameOperators) {
  const auto stacks = [](std::initializer_list<const char*> activations) {
    Net net;
    TensorId x = net.input({1, 100});
    for (int index = 0; const char* op : activations) {
      x = net.node(std::format("layers.{}/MatMul", index), {.kind = Kind::product}, {x},
                   {DType::float32, Shape{1, 100}});
      x = net.pointwise(std::format("layers.{}/{}", index++, op), {x});
    }
    return make_outline(net.finish(x).graph).stacks.size();
  };
  EXPECT_EQ(stacks({"Relu", "Relu", "Relu"}), 1);
  EXPECT_EQ(stacks({"Relu", "Softmax", "Relu"}), 0);
}

TEST(Opening, OpensTheFirstOfAStackUnlessAnotherHoldsTheCost) {
  Net net;
  TensorId x = net.input({1, 100});
  for (int index = 0; index < 5; ++index) {
    for (const char* name : {"a/Neg", "a/Exp", "b/Neg", "b/Log"})
      x = net.pointwise(std::format("layers.{}.{}", index, name), {x});
  }
  const Outline outline = make_outline(net.finish(x).graph);
  const auto opened = [&](NodeId heavy) {
    IdVector<ItemId, double> costs(outline.items.size());
    for (const NodeId id : outline.item_of.ids()) {
      for (ItemId at = outline.item_of[id]; at; at = outline.items[at].parent)
        costs[at] += id == heavy ? 1000 : 1;
    }
    std::vector<std::string> titles;
    for (const ItemId id : modules_to_open(outline, costs)) {
      if (outline.items[id].depth < 2 && 6 * costs[id] > costs[root_item])
        titles.push_back(outline.items[id].title);
    }
    return titles;
  };
  EXPECT_THAT(opened({}), ElementsAre("layers", "layers.0"));
  EXPECT_THAT(opened(NodeId(13)), ElementsAre("layers", "layers.1 … 4", "layers.3"));
}

/// Three inputs pass two borders, each to a node of its own, so no edge need cross another.
TEST(Scene, EdgesKeepTheirOrderThroughNestedBorders) {
  std::array order{0U, 1U, 2U};
  do {
    Net net;
    const std::array inputs{net.input({1, 100}), net.input({2, 100}), net.input({3, 100})};
    std::vector<TensorId> inner;
    inner.reserve(order.size());
    for (const unsigned index : order)
      inner.push_back(net.pointwise("outer.inner/Neg", {inputs.at(index)}));
    const Outline outline = make_outline(
        net.finish(net.pointwise("outer/Relu", {net.pointwise("outer.inner/Sum", inner)})).graph);
    const Scene scene = draw(outline, outline.open_to(9));
    std::map<double, std::map<double, TensorId>> levels;
    for (const Scene::Edge& edge : scene.edges) {
      const Point start = scene.curve(edge)[0];
      if (std::ranges::contains(inputs, edge.tensor))
        levels[std::round(start.y / 8)][start.x] = edge.tensor;
    }
    std::set<std::vector<TensorId>> orders;
    for (const auto& level : levels | std::views::values) {
      if (level.size() == 3) orders.emplace(std::from_range, level | std::views::values);
    }
    EXPECT_GE(levels.size(), 4);
    EXPECT_EQ(orders.size(), 1);
  } while (std::ranges::next_permutation(order).found);
}

TEST(Outline, ATensorThatGoesEverywhereKeepsItsNearestEdges) {
  Net net;
  const TensorId mask = net.input({1, 100});
  TensorId x = net.input({1, 100});
  for (int index = 0; index < 20; ++index) x = net.pointwise("Add", {x, mask});
  const Outline outline = make_outline(net.finish(x).graph);
  EXPECT_EQ(std::ranges::count(outline.links, mask, &Link::tensor), 2);
  EXPECT_THAT(outline.items[outline.item_of[NodeId(19)]].badges, ElementsAre(mask));
}

TEST(Outline, MarksTheModulesThatRepeat) {
  Net net;
  TensorId x = net.input({1, 100});
  for (const char* name :
       {"a1/Neg", "a1/Exp", "a2/Neg", "a2/Log", "a3/Neg", "a3/Exp", "b/Neg", "b/Exp"})
    x = net.pointwise(name, {x});
  const Outline outline = make_outline(net.finish(x).graph);
  std::vector<int> twins;
  for (const ItemId id : outline.open_to(1)) twins.push_back(outline.items[id].twins);
  EXPECT_THAT(twins, ElementsAre(2, 1, 2, 1));
}

/// Each layer has two residual halves, and reads a mask and a cache of its own.
TEST(Outline, FindsTheLayersOfAGraphWithNoNames) {
  Net net;
  TensorId x = net.input({1, 100});
  const TensorId mask = net.input({1, 100});
  for (int layer = 0; layer < 12; ++layer) {
    for (const char* op : {"Softmax", "Gelu"}) {
      const TensorId inner =
          net.pointwise("Mul", {net.pointwise(op, {x, mask}), net.input({1, 100})});
      x = net.pointwise("Add", {net.pointwise("Neg", {inner}), x});
    }
  }
  const Outline outline = make_outline(net.finish(x).graph);
  OpenSet found = outline.open_to(9);
  ASSERT_EQ(found.erase(outline.stacks.at(0).rest), 1);
  ASSERT_EQ(found.size(), 12);
  for (const ItemId id : found)
    EXPECT_EQ(std::pair(outline.items[id].operators, outline.items[id].twins), std::pair(8, 12));
}

TEST(Scene, AnIrregularGraphIsCutIntoSmallSketchesAndLosesNoInput) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  Net net;
  std::vector tensors{net.input({1, 100})};
  for (int index = 0; index < 3000; ++index)
    tensors.push_back(net.pointwise(
        "Add", {tensors.back(), tensors[random() % (tensors.size() - (index > 0 ? 1 : 0))]}));
  const Outline outline = make_outline(net.finish(tensors.back()).graph);
  std::size_t inputs = outline.links.size();
  for (const Item& item : outline.items) inputs += item.badges.size();
  EXPECT_EQ(inputs, 2 * 3000);  // The first node reads its input twice, and the output has a link.
  for (const auto& wires : outline.wires) EXPECT_LT(wires.size(), 500);
  EXPECT_EQ(
      std::ranges::count(draw(outline, outline.open_to(9), nullptr, Direction::down, true).boxes,
                         false, &Scene::Box::open),
      3002);
}

TEST(Scene, IdenticalBlocksAreLaidOutOnce) {
  const Outline outline = make_outline(blocks(50, true));
  int questions = 0;
  EXPECT_EQ(draw(outline, outline.open_to(9), &questions).boxes.size(), 2 + 2 + (50 * 3));
  EXPECT_EQ(questions, 4);  // The model, the list, the stack and a block.
}

TEST(Scene, ALongNamelessGraphIsCutIntoRepeatingPieces) {
  const Outline outline = make_outline(blocks(2000, false));
  int questions = 0;
  EXPECT_EQ(draw(outline, {}, &questions).boxes.size(), 2 + 4000);
  EXPECT_LT(questions, 10);
}

TEST(Scene, BoxesNestOrStayApartAndEdgesAreUnbrokenAndPassNoBox) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const Outline outline = make_outline(tangle(seed));
    const Scene scene = draw(outline, outline.open_to(static_cast<int>(seed % 3)), nullptr,
                             static_cast<Direction>(seed % 2), seed >= 12);
    for (std::size_t later = 0; later < scene.boxes.size(); ++later) {
      const Scene::Box& box = scene.boxes[later];
      const Scene::Box* parent = scene.find(outline.items[box.item].parent);
      EXPECT_TRUE(inside(box.rect, parent != nullptr
                                       ? parent->rect
                                       : Rect{-1, -1, scene.width + 2, scene.height + 2}))
          << seed;
      for (const Scene::Box& other : std::span(scene.boxes).first(later))
        EXPECT_TRUE(apart(box.rect, other.rect) || (other.open && inside(box.rect, other.rect)))
            << seed;
    }
    for (const Scene::Edge& edge : scene.edges) {
      const auto continues = [&](const Scene::Edge& next) {
        return next.tensor == edge.tensor &&
               std::hypot(scene.curve(next)[0].x - scene.curve(edge).back().x,
                          scene.curve(next)[0].y - scene.curve(edge).back().y) < 0.01;
      };
      EXPECT_TRUE(edge.ends || std::ranges::any_of(scene.edges, continues)) << seed;
      for (const Point point : along(scene.curve(edge))) {
        const Scene::Box* box = scene.at(point);
        EXPECT_TRUE(box == nullptr || box->open ||
                    !inside({point.x - 2, point.y - 2, 4, 4}, box->rect))
            << seed;
      }
    }
  }
}

}  // namespace
}  // namespace layerheat::test
