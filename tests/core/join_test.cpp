#include "core/sources/live/join.h"

#include <random>

#include "tests/support/support.h"

namespace layerheat::test {
namespace {

using live::CallFacts;
using live::Joined;

const CallFacts product_call{.name = 1, .shapes = 1, .macs = 64};
const CallFacts norm_call{.name = 2, .shapes = 1};

/// Each side has calls that the other lacks, bunched at one end, which no band would cover.
TEST(Join, FindsEveryProductOfALongRun) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    std::mt19937 chance(seed);
    std::vector<CallFacts> counted;
    std::vector<CallFacts> traced;
    std::vector<Joined> expected;
    for (int layer = 0; layer < 4000; ++layer) {
      const CallFacts view{.name = 3 + (chance() % 3), .shapes = chance() % 4};
      for (auto more = chance() % 8; more > 0; --more)
        (layer < 2000 ? counted : traced).push_back(view);
      expected.push_back({counted.size(), traced.size()});
      const CallFacts product{.name = 1, .shapes = chance() % 2, .macs = 64};
      counted.push_back(product);
      traced.push_back(product);
    }
    std::vector<Joined> found = live::join(counted, traced, false);
    std::erase_if(found, [&](const Joined& pair) { return counted[pair.counted].macs == 0; });
    EXPECT_EQ(found, expected);
  }
}

TEST(Join, NeverGuessesWhichOfTwoEqualProductsRan) {
  const std::vector counted{product_call, product_call, norm_call, product_call};
  const std::vector traced{product_call, norm_call, product_call};
  EXPECT_EQ(live::join(counted, traced, false), (std::vector<Joined>{{2, 1}, {3, 2}}));
}

TEST(Join, ACompilerMayRenameAndReorderProducts) {
  const std::vector<CallFacts> counted{product_call, {.name = 1, .macs = 8}, product_call};
  const std::vector<CallFacts> traced{
      {.name = 9, .macs = 8}, {.name = 9, .macs = 64}, {.name = 9, .macs = 64}};
  EXPECT_EQ(live::join(counted, traced, true), (std::vector<Joined>{{0, 1}, {1, 0}, {2, 2}}));
}

}  // namespace
}  // namespace layerheat::test
