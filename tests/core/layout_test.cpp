#include <random>

#include "core/dot/place.h"
#include "core/layout/layered.h"
#include "core/layout/scene.h"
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
  for (const char* name : {"a/Neg", "a/Exp", "b/Neg", "b/Log", "c/Neg", "c/Exp"})
    x = net.pointwise(name, {x});
  const Outline outline = make_outline(net.finish(x).graph);
  std::vector<int> twins;
  for (const ItemId id : outline.open_to(1)) twins.push_back(outline.items[id].twins);
  EXPECT_THAT(twins, ElementsAre(2, 1, 2));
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
  ASSERT_EQ(outline.open_to(9).size(), 12);
  for (const ItemId id : outline.open_to(9))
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
  EXPECT_EQ(draw(outline, outline.open_to(9), &questions).boxes.size(), 2 + 1 + (50 * 3));
  EXPECT_EQ(questions, 3);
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
