#include "core/runtimes/protocol/frames.h"
#include "core/sources/files/numpy.h"
#include "core/sources/files/other_files.h"
#include "core/sources/wire/fields.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

using namespace std::string_literals;

std::string described(const std::filesystem::path& path) {
  const auto candidate = Candidate::open(path);
  return candidate ? describe_other_file(*candidate).text() : message_of(candidate);
}

TEST(Identify, CallsOtherFilesWhatTheyAre) {
  const TempFolder folder;
  const std::map<std::string, std::string> files{
      {"\x10\0\0\0\0\0\0\0{\"w\":{\"dtype\"}}"s, "safetensors"},
      {"\x08\x01\0\0\0\0\0\0{\"w\":{\"dtype\"}}"s, "safetensors"},
      {"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9", "old format"},
      {"\xEF\xBB\xBF\r\n<!DOCTYPE HTML>", "HTML"},
      {"{\"layers\": 3}", "JSON"},
      {"404: Not Found", "text file"},
      {"\x1f\x8b\x08", "gzip"}};
  for (const auto& [bytes, words] : files)
    EXPECT_THAT(described(folder.write("model.onnx", bytes)), HasSubstr(words));
  EXPECT_THAT(described(folder.path()), HasSubstr("folder"));
  EXPECT_THAT(described(folder.path() / "none"), HasSubstr("No such file"));
}

TEST(Identify, AModelCutAnywhereIsIncomplete) {
  const TempFolder folder;
  for (const char* name : {"tests/data/cases/block.onnx", "tests/data/cases/einsum.pt"}) {
    const std::string whole = read_text(name);
    for (std::size_t size = 4; size < whole.size(); ++size)
      ASSERT_THAT(described(folder.write("cut", whole.substr(0, size))), HasSubstr("incomplete"))
          << name << size;
  }
}

TEST(Wire, ALargePayloadBecomesAPointerIntoTheFile) {
  const std::string weights(100000, 'W');
  std::string message = weights;
  for (const std::uint64_t field : {9U, 5U, 5U, 1U, 7U})
    wire::put_bytes(message, field, std::exchange(message, ""));  // A Constant's raw data.
  const std::string skeleton = wire::without_weights(message, "self.onnx").value();
  EXPECT_LT(skeleton.size(), 100);
  EXPECT_THAT(skeleton, HasSubstr("self.onnx"));
  EXPECT_THAT(skeleton, HasSubstr("offset\x12\x02" + std::to_string(message.find(weights))));
}

TEST(Wire, EndlessNestingIsRefused) {
  std::string message(5000, '\0');
  for (int level = 0; level < 200; ++level) {
    for (const std::uint64_t field : {6U, 5U, 1U})
      wire::put_bytes(message, field, std::exchange(message, ""));
  }
  wire::put_bytes(message, 7, std::exchange(message, ""));
  EXPECT_THAT(message_of(wire::without_weights(message, "")), HasSubstr("limit"));
}

TEST(Numpy, ReadsAnArrayAndRefusesEveryCutOfIt) {
  const std::string header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }\n";
  const std::string file =
      "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + "abcd";
  EXPECT_EQ(parse_npy(file).value().type, (TensorType{DType::int16, Shape{2}}));
  EXPECT_EQ(parse_npy(file).value().bytes, "abcd");
  for (std::size_t size = 0; size < file.size(); ++size)
    EXPECT_FALSE(parse_npy(file.substr(0, size))) << size;
}

TEST(Frames, CarryBinaryData) {
  const std::string bytes = "\0\xFF\n\r"s;
  const std::string frame = protocol::encode(
      protocol::Request(protocol::LoadSkeleton{.inputs = {{"x", floats({1}), bytes}}}));
  EXPECT_EQ(protocol::payload_size(frame), frame.size() - protocol::header_size);
  const auto request = protocol::decode_request(frame.substr(protocol::header_size)).value();
  EXPECT_EQ(std::get<protocol::LoadSkeleton>(request).inputs.at(0).bytes, bytes);
  EXPECT_THAT(message_of(protocol::decode_request(frame.substr(protocol::header_size, 20))),
              HasSubstr("damaged"));
}

TEST(Frames, RefuseAnotherVersionAndAGraphThatPointsOutside) {
  Net net;
  Graph graph = net.finish(net.pointwise("Neg", {net.input({100})})).graph;
  graph.nodes[NodeId(0)].inputs = {TensorId(99)};
  std::string frame = protocol::encode(protocol::Reply(graph));
  EXPECT_THAT(message_of(protocol::decode_reply(frame.substr(protocol::header_size))),
              HasSubstr("contradicts"));
  frame[4] = 99;
  EXPECT_THAT(message_of(protocol::payload_size(frame)), HasSubstr("version 99"));
}

}  // namespace
}  // namespace layerheat::test
