#include "core/base/advice.h"
#include "core/runtimes/protocol/frames.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

TEST(Message, AdviceNamesAFlagOrAControl) {
  const Message message = say("No GPU can be used.").with(advice::use_cpu());
  EXPECT_EQ(message.text(), "No GPU can be used. To measure here, use --device cpu.");
  EXPECT_EQ(message.text(Place::window),
            "No GPU can be used. To measure here, choose CPU under Device.");
}

TEST(Message, WordsAreTranslatedAndNamesAreNot) {
  const std::map<std::string, std::string> words{{"{} is {}", "{1} ist {0}"},
                                                 {"unknown", "unbekannt"}};
  const auto translate = [&](const std::string& id) { return words.at(id); };
  EXPECT_EQ(say("{} is {}", "unknown", say("unknown")).text(Place::window, translate),
            "unbekannt ist unknown");
}

TEST(Message, BracesInANameOrInADamagedIdStayText) {
  EXPECT_EQ(say("{} and {}", "{1}{}", 2).text(), "{1}{} and 2");
  EXPECT_EQ(with_arguments("{:999} {7} {0} {} {} {", {verbatim("a")}).text(),
            "{:999} {7} a a {} {");
}

TEST(Message, AListEndsInHowManyMoreThereAre) {
  const std::vector<std::string> names{"a", "b", "c"};
  EXPECT_EQ(listed(names, 3).text(), "a, b, c");
  EXPECT_EQ(listed(names, 2).text(), "a, b and 1 more");
}

TEST(Message, ComesBackFromAWorkerAsTheSameValue) {
  const Message sent =
      about("a.onnx", say("'{}' is not a size.", "x").with(advice::write_dimension("n")));
  const std::string frame = protocol::encode(protocol::Reply(Error{Fault::usage, sent}));
  EXPECT_EQ(
      std::get<Error>(protocol::decode_reply(frame.substr(protocol::header_size)).value()).message,
      sent);
}

}  // namespace
}  // namespace layerheat::test
