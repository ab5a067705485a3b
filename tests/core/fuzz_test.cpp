// Replays what the fuzzer has found. Under the sanitize preset, it shows what hurts nothing at
// once.
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

TEST(Fuzz, EachTargetTellsGoodFromBad) {
  EXPECT_TRUE(feed("wire", read_text("tests/data/cases/block.onnx")));
  EXPECT_TRUE(feed("saved", read_text("tests/data/saved/version_1.layerheat")));
  EXPECT_TRUE(feed("shape", "1x3"));
  EXPECT_TRUE(feed("trace", read_text("tests/data/traces/two_steps.json")));
  EXPECT_TRUE(feed("config", read_text("tests/data/decoders/smollm2_135m/config.json")));
  EXPECT_TRUE(feed("safetensors", "{}"));
  for (const char* target :
       {"wire", "pt2", "npy", "saved", "trace", "layers", "shape", "config", "safetensors"})
    EXPECT_FALSE(feed(target, "{nonsense")) << target;
}

TEST(Fuzz, NoFindCrashesOrThrowsAgain) {
  int finds = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/data/fuzz")) {
    if (!entry.is_regular_file()) continue;
    EXPECT_NO_THROW(feed(entry.path().parent_path().filename().string(), read_text(entry.path())))
        << entry.path();
    ++finds;
  }
  EXPECT_GT(finds, 0);
}

}  // namespace
}  // namespace layerheat::test
