// The splitting of a trace's JSON into items, on several threads.
#include "core/sources/trace_json/json_items.h"

#include <random>

#include "core/sources/trace_json/value_ends.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

class TextInMemory : public traces::TextSource {
 public:
  explicit TextInMemory(std::string text) : text_(std::move(text)) {}

  bool append_to(std::string& text, std::size_t most) override {
    const std::string piece = text_.substr(read_, most);
    read_ += piece.size();
    text += piece;
    return !piece.empty();
  }

 private:
  std::string text_;
  std::size_t read_ = 0;
};

constexpr int numbered_items = 100'000;

std::string numbered_item(int number) { return std::format(R"({{"n": {}, "s": "}}"}})", number); }

TextInMemory numbered_list() {
  std::string text = R"({"items": [)";
  for (int number = 0; number < numbered_items; ++number) text += numbered_item(number) + ",\n";
  return TextInMemory(text + "{}]}");
}

TEST(JsonItems, ArriveWholeAndInTheFilesOrder) {
  TextInMemory source = numbered_list();
  int sound = 0;
  EXPECT_TRUE(traces::read_items(source, [&](std::string_view key, std::string_view item) {
    sound += key == "items" && item == numbered_item(sound) ? 1 : 0;
  }));
  EXPECT_EQ(sound, numbered_items);
}

TEST(JsonItems, AFailureOnAnyThreadEndsTheReading) {
  for (int last = 0; last < numbered_items; last += 11'000) {
    TextInMemory source = numbered_list();
    int taken = 0;
    const auto take = [&](std::string_view /*key*/, std::string_view /*item*/) {
      if (taken++ == last) fail(Fault::bad_file, verbatim("Enough."));
    };
    EXPECT_EQ(
        message_of(guarded(Fault::bad_file, [&] { return traces::read_items(source, take); })),
        "Enough.");
    EXPECT_EQ(taken, last + 1);
  }
}

TEST(JsonItems, AKeyMayHoldAnEscapedQuote) {
  const std::string event = R"({"args": {"a\"b": [1, "]"]}, "ts": 2.5})";
  const std::string padded = event + std::string(traces::item_padding, ' ');
  std::vector<std::string> values;
  EXPECT_TRUE(traces::read_members(
      std::string_view(padded).substr(0, event.size()),
      [&](auto /*key*/, auto value, bool /*is_argument*/) { values.emplace_back(value); }));
  EXPECT_THAT(values, ::testing::ElementsAre(R"([1, "]"])", "2.5"));
}

TEST(JsonItems, TheQuickSearchFindsTheSameEndsInDamagedText) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  constexpr std::string_view marks = "{{}}[]\"\"\"\",,\\\n";
  for (int trial = 0; trial < 5000; ++trial) {
    std::string bytes(1 + (random() % 200) + traces::item_padding, 'a');
    for (char& byte : bytes) byte = random() % 6 == 0 ? marks[random() % marks.size()] : byte;
    const std::string_view text(bytes.data(), bytes.size() - traces::item_padding);
    bytes[0] = '{';
    ASSERT_EQ(traces::end_of_nested(text, 0), traces::end_byte_by_byte(text, 0)) << text;
    bytes[0] = '"';
    ASSERT_EQ(traces::end_of_string(text, 0), traces::end_byte_by_byte(text, 0)) << text;
  }
}

}  // namespace
}  // namespace layerheat::test
