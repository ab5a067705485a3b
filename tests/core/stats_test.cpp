#include <cmath>

#include "core/model/costs/rules.h"
#include "core/model/values/values.h"
#include "core/sources/pt2/symbolic.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

TEST(Count, OverflowIsUnknownAndASumBecomesALowerBound) {
  const Count big = std::int64_t{1} << 62;
  EXPECT_FALSE((big * 2).known());
  EXPECT_FALSE((big + big).known());
  EXPECT_EQ(Count::unknown() * 0, 0);
  Sum sum;
  (sum += Count(5)) += Count::unknown();
  EXPECT_EQ(sum.value, 5);
  EXPECT_FALSE(sum.exact);
}

TEST(Rules, AConvolutionShowsItsNumbers) {
  const Operation conv = rules::convolution(floats({64, 3, 7, 7}), floats({1, 64, 112, 112}), true);
  EXPECT_EQ(rules::macs(conv), 64 * 112 * 112 * 3 * 49);
  EXPECT_EQ(rules::flops(conv), 64 * 112 * 112 * ((2 * 3 * 49) + 1));
  EXPECT_THAT(
      texts_of(rules::formula(conv)),
      ElementsAre("convolution: 802,816 outputs × 3 channels × 49 window = 118,013,952 MACs",
                  "bias: 802,816 additions = 802,816 FLOPs"));
}

TEST(Rules, Einsum) {
  const auto macs = [](const char* equation, const std::vector<TensorType>& operands) {
    return rules::macs(rules::einsum(equation, operands)).value();
  };
  EXPECT_EQ(macs("ij,jk", {floats({2, 3}), floats({3, 5})}), 30);
  EXPECT_EQ(macs("...ij, ...jk -> ...ik", {floats({7, 1, 2, 3}), floats({4, 3, 5})}), 28 * 30);
  EXPECT_EQ(macs("ij,jk,kl->il", {floats({2, 3}), floats({3, 5}), floats({5, 7})}), 30 + 70);
  EXPECT_EQ(macs("ij,jk->k", {floats({2, 3}), floats({3, 5})}), 15);
  EXPECT_EQ(macs("i,j->ij", {floats({2}), floats({3})}), 0);
  EXPECT_EQ(macs("ij,jk", {floats({2, 3}), {}}), -1);
}

TEST(Rules, AdaptiveWindowsMayOverlap) {
  for (std::int64_t in = 1; in < 12; ++in) {
    for (std::int64_t out = 1; out < 12; ++out) {
      std::int64_t reads = 0;
      for (std::int64_t at = 0; at < out; ++at)
        reads += ((((at + 1) * in) + out - 1) / out) - (at * in / out);
      EXPECT_EQ(rules::flops(rules::adaptive_pool(rules::Pool::average, floats({2, in}),
                                                  floats({2, out}), 1)),
                2 * reads)
          << in << " to " << out;
    }
  }
}

TEST(Counts, ASharedWeightIsChargedOnceAndAnUnusedOneToTheTotal) {
  Net net;
  const TensorId shared = net.weight({10});
  std::ignore = net.weight({3});
  const Analysis analysis = net.finish(
      net.pointwise("a.c/Mul", {net.pointwise("a.b/Mul", {net.input({10}), shared}), shared}));
  EXPECT_EQ(analysis.counts.nodes[NodeId(0)].params.value, 10);
  EXPECT_EQ(analysis.counts.nodes[NodeId(1)].params.value, 0);
  EXPECT_EQ(analysis.counts.total.params.value, 13);
  EXPECT_EQ(analysis.counts.groups[GroupId(1)].flops.value, 20);
  EXPECT_EQ(analysis.counts.nodes[NodeId(0)].intensity(), 10.0 / 120);
  EXPECT_THAT(texts_of(View(analysis).caveats()),
              ElementsAre(HasSubstr("3 params that no node reads")));
}

TEST(Counts, AnOperatorWithNoRuleLeavesParamsExact) {
  Net net;
  const Analysis analysis =
      net.finish(net.node("Mystery", {}, {net.input({4}), net.weight({4})}, {}));
  EXPECT_THAT(
      analysis.counts.uncertain(),
      ElementsAre("macs", "flops", "activations", "activation_bytes", "peak_activation_bytes"));
}

TEST(Liveness, AViewKeepsItsSourceAndInPlaceAddsNothing) {
  Net net;
  const TensorId first = net.pointwise("Neg", {net.input({100})});
  const TensorId view = net.node("Reshape", {.kind = Kind::view}, {first}, floats({100}));
  Operation in_place = rules::elementwise(100);
  in_place.in_place = true;
  const TensorId second =
      net.node("relu_", in_place, {net.pointwise("Exp", {first})}, floats({100}));
  const Analysis analysis = net.finish(
      net.node("Sum", rules::reduction(100), {net.pointwise("Add", {view, second})}, floats({1})));
  std::vector<std::int64_t> live;
  for (const Sum& bytes : analysis.counts.live_bytes) live.push_back(bytes.value);
  EXPECT_THAT(live, ElementsAre(400, 400, 800, 800, 1200, 404));
  EXPECT_EQ(analysis.counts.peak_activation_bytes.value, 1200);
  EXPECT_EQ(analysis.counts.total.activations.value, 401);
}

TEST(ReceptiveField, SurvivesChannelsLastAndEndsAtAFlatten) {
  Net net;
  const auto conv = [&](TensorId x, std::int64_t size) {
    const TensorType output = floats({1, 2, size, size});
    return net.node("Conv",
                    rules::convolution(floats({2, 2, 3, 3}), output, false, {.stride = {2}}), {x},
                    output);
  };
  const TensorId last = net.node("Transpose", rules::transposition({0, 2, 3, 1}),
                                 {conv(net.input({1, 2, 15, 15}), 7)}, floats({1, 7, 7, 2}));
  const TensorId mixed =
      net.node("MatMul", rules::product(98, 2), {last, net.weight({2, 2})}, floats({1, 7, 7, 2}));
  const TensorId first =
      net.node("Transpose", rules::transposition({0, 3, 1, 2}), {mixed}, floats({1, 2, 7, 7}));
  const auto fields =
      net.finish(net.node("Flatten", {.kind = Kind::view}, {conv(first, 3)}, floats({1, 18})))
          .counts.fields;
  EXPECT_THAT(fields[NodeId(4)].size, ElementsAre(7, 7));
  EXPECT_THAT(fields[NodeId(4)].stride, ElementsAre(4, 4));
  EXPECT_TRUE(fields[NodeId(5)].size.empty());
}

TEST(Values, NarrowTypesHaveTheLimitsOfTheirSpecifications) {
  EXPECT_EQ(read_element("\xFF\x7B", DType::float16, 0), 65504);
  EXPECT_EQ(read_element("\x7E", DType::float8_e4m3fn, 0), 448);
  EXPECT_EQ(read_element("\x7F", DType::float8_e4m3fnuz, 0), 240);
  EXPECT_EQ(read_element("\xFB", DType::float8_e5m2, 0), -57344);
  EXPECT_TRUE(std::isnan(read_element("\x80", DType::float8_e5m2fnuz, 0)));
  EXPECT_EQ(read_element("\xF1", DType::float4_e2m1, 1), -6);
  EXPECT_EQ(read_element("\x87", DType::int4, 0), 7);
  EXPECT_EQ(read_element("\x87", DType::int4, 1), -8);
}

TEST(Values, EveryHalfIsWrittenAsItWasRead) {
  for (const DType dtype : {DType::float16, DType::bfloat16}) {
    for (int code = 0; code < 0x10000; ++code) {
      const std::string bytes{static_cast<char>(code % 256), static_cast<char>(code / 256)};
      const long double value = read_element(bytes, dtype, 0);
      std::string written;
      ASSERT_TRUE(std::isnan(value) || (append_element(written, dtype, value) && written == bytes))
          << code;
    }
  }
}

TEST(Symbolic, EvaluatesSympyText) {
  const char* size =
      "Add(FloorDiv(Add(Symbol('s0', positive=True, integer=True), Integer(-3)), Integer(2)), "
      "Integer(1))";
  EXPECT_EQ(pt2::evaluate(size, {{"s0", 12}}), 5);
  EXPECT_FALSE(pt2::evaluate(size, {}).known());
  EXPECT_FALSE(pt2::evaluate("Mystery(Integer(1))", {}).known());
  EXPECT_FALSE(pt2::evaluate(std::string(100000, '('), {}).known());
  EXPECT_THAT(pt2::symbols_in(size), ElementsAre("s0"));
}

}  // namespace
}  // namespace layerheat::test
