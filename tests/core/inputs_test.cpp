#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // RapidCheck uses std::aligned_storage.
#include <rapidcheck.h>
#pragma GCC diagnostic pop

#include "core/base/text.h"
#include "core/model/costs/rules.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/generate.h"
#include "core/model/inputs/input_line.h"
#include "core/model/inputs/shape_text.h"
#include "core/model/values/values.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

TEST(ShapeText, EveryWayOfWritingAnImage) {
  for (const char* text :
       {"1x3x224x224", "1,3,224,224", "[1, 3, 224, 224]", "1×3×224×224", "(1, 3, 224, 224,)",
        "1 x 3 X 224 x 224", " 1 3 224 224\n", "1*3*224*224", "torch.Size([1, 3, 224, 224])",
        "torch.randn(1, 3, 224, 224)", "np.zeros(shape=(1, 3, 224, 224))",
        "torch.rand(1, 3, 224, 224, device='cuda:0', requires_grad=True)",
        "（１，３，２２４，２２４）", "\"1,\u00A03,224,224\""}) {
    const auto spec = parse_input(text);
    ASSERT_TRUE(spec) << text << ": " << message_of(spec);
    EXPECT_EQ(spec->type, (TensorType{DType::unknown, Shape{1, 3, 224, 224}})) << text;
    EXPECT_EQ(spec->name, "") << text;
  }
}

TEST(ShapeText, NamesAndTypes) {
  using enum DType;
  const std::vector<std::tuple<const char*, const char*, DType>> cases{
      {"ids=1x8:long", "ids", int64},
      {"ids:1x8:int64", "ids", int64},
      {"1x8:fp16", "", float16},
      {"1x8:HALF", "", float16},
      {"input:0=1x8", "input:0", unknown},
      {"input:0:1x8:bf16", "input:0", bfloat16},
      {"{'x': (1, 8)}", "x", unknown},
      {"x = [1, 8] torch.bool", "x", boolean},
      {"float32[1,8]", "", float32},
      {"x: torch.zeros((1, 8), dtype=torch.long)", "x", int64},
      {"torch.randint(0, 100, (1, 8))", "", int64},
      {"long=1x8", "long", unknown}};
  for (const auto& [text, name, dtype] : cases) {
    const auto spec = parse_input(text);
    ASSERT_TRUE(spec) << text << ": " << message_of(spec);
    EXPECT_EQ(spec->name, name) << text;
    EXPECT_EQ(spec->type, (TensorType{dtype, Shape{1, 8}})) << text;
  }
}

TEST(ShapeText, WhatIsNoShapeSaysWhy) {
  for (const auto& [text, words] :
       std::map<std::string, std::string>{{"", "no shape"},
                                          {"x=", "no shape"},
                                          {"1x-3", "'-3'"},
                                          {"None,3", "'None'"},
                                          {"1x2.5", "'2.5'"},
                                          {"1,,3", "missing"},
                                          {"1x3:float33", "element type"},
                                          {"9999999999x9999999999", "too large"}}) {
    EXPECT_THAT(message_of(parse_input(text)), HasSubstr(words)) << text;
  }
}

TEST(ShapeText, WrittenShapesReadBack) {
  EXPECT_TRUE(rc::check([] {
    const auto shape = *rc::gen::container<Shape>(*rc::gen::inRange<std::size_t>(0, 5),
                                                  rc::gen::inRange<std::int64_t>(0, 5000));
    const auto spec =
        parse_input(shape_text(shape, *rc::gen::element<std::string>("x", "×", ", ")));
    RC_ASSERT(spec && spec->type.shape == shape);
  }));
}

TEST(ShapeText, AnyTextGivesAShapeOrAMessage) {
  EXPECT_TRUE(rc::check([] {
    const auto parts = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "1", "x", ",", ":", "=", "(", "]", " ", "dtype=", "half", "randint", "\xC3"));
    const auto spec = parse_input(join(parts, ""));
    const bool sound = spec ? spec->type.complete() : !spec.error().message.empty();
    RC_ASSERT(sound);
  }));
}

std::vector<ModelInput> text_model() {
  return {{.name = "ids",
           .type = {DType::int64, Shape{-1, -1}},
           .symbols = {"batch", "length"},
           .tensor = TensorId(0)},
          {.name = "mask",
           .type = {DType::int64, Shape{-1, 4}},
           .symbols = {"batch", ""},
           .tensor = TensorId(1)}};
}

InputOptions options_from(const char* line) { return parse_input_line(line, text_model()).value(); }

TEST(Binding, OneInputSetsTheDimensionsOfAll) {
  const InputOptions options = options_from("3x7");
  const auto inputs = bind_inputs(text_model(), options).value().inputs;
  EXPECT_EQ(input_line(inputs), "ids=3x7:int64; mask=3x4:int64");
  EXPECT_FALSE(inputs[1].assumed);
}

TEST(Binding, WhatNobodySetIsOneAndMarked) {
  const InputOptions options = options_from("batch=5");
  const auto inputs = bind_inputs(text_model(), options).value().inputs;
  EXPECT_EQ(inputs[0].type.shape, (Shape{5, 1}));
  EXPECT_TRUE(inputs[0].assumed);
  EXPECT_FALSE(inputs[1].assumed);
}

TEST(Binding, AMisfitNamesTheInputAndWhatItExpects) {
  for (const auto& [line, words] :
       std::map<std::string, std::string>{{"mask=3x5", "'mask' expects [batch, 4]"},
                                          {"3", "'ids' expects 2 axes"},
                                          {"batch=3; 2x7", "'batch' is set to 3"},
                                          {"idz=1x1", "inputs are: ids, mask"},
                                          {"1x1; 1x4; 1", "too many"},
                                          {"1x1:half", "int64 in the file"},
                                          {"ids=1x1; ids=1x1", "twice"}}) {
    EXPECT_THAT(message_of(bind_inputs(text_model(), options_from(line.c_str()))), HasSubstr(words))
        << line;
  }
  EXPECT_THAT(message_of(bind_inputs(text_model(), {.dims = {{"size", 2}}})),
              HasSubstr("batch, length"));
}

TEST(Generate, IdsStayInsideTheirTableAndMasksAreOnes) {
  const InputOptions options = options_from("50x50");
  const auto inputs = bind_inputs(text_model(), options).value().inputs;
  const auto values = [&](std::size_t index) {
    const HostTensor tensor = make_input(inputs, index, nullptr, 3).value();
    std::set<long double> seen;
    for (std::size_t at = 0; at < tensor.bytes.size() / 8; ++at)
      seen.insert(read_element(tensor.bytes, DType::int64, at));
    return seen;
  };
  EXPECT_THAT(values(0), ElementsAre(0, 1, 2));
  EXPECT_THAT(values(1), ElementsAre(1));

  Net net;
  const TensorId ids = net.input({2, 3});
  const TensorId flat = net.node("Reshape", {.kind = Kind::view}, {ids}, floats({6}));
  EXPECT_EQ(index_limit(net.finish(net.node("Gather", {.kind = Kind::embedding},
                                            {net.weight({17, 4}), flat}, floats({6, 4})))
                            .graph,
                        ids),
            17);
}

}  // namespace
}  // namespace layerheat::test
