#include "app/engine/workers/worker.h"

#include <sys/stat.h>

#include <QProcess>
#include <csignal>
#include <fstream>
#include <thread>

#include "app/engine/drawing.h"
#include "app/engine/engine.h"
#include "core/base/text.h"
#include "core/runtimes/protocol/frames.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

constexpr const char* block = "tests/data/cases/block.onnx";

/// Puts a shell script in the place of the onnx worker.
class FakeWorker : public testing::Test {
 protected:
  void TearDown() override { qunsetenv("LAYERHEAT_WORKERS"); }

  Error open_with(const std::string& script, const Job& job = {}) {
    qputenv("LAYERHEAT_WORKERS",
            folder.write("layerheat-onnx", "#!/bin/sh\n" + script).parent_path().c_str());
    return engine::analyse({{block}}, job).error_or(Error{});
  }

  TempFolder folder;
};

TEST_F(FakeWorker, ACrashOnAFileIsAMessage) {
  const Error problem = open_with("echo 'bad axis' >&2; kill -SEGV $$");
  EXPECT_EQ(problem.fault, Fault::bad_file);
  EXPECT_THAT(problem.message.text(), testing::AllOf(HasSubstr("crashed"), HasSubstr("bad axis")));
}

TEST_F(FakeWorker, OneThatWasStartedAheadServesTheNextJobOnly) {
  const auto early = folder.write("layerheat-onnx", "#!/bin/sh\necho 'started ahead' >&2; exit 9");
  const TempFolder later;
  qputenv("LAYERHEAT_WORKERS", early.parent_path().c_str());
  start_ahead("onnx");
  const auto late = later.write("layerheat-onnx", "#!/bin/sh\necho 'started for the job' >&2");
  qputenv("LAYERHEAT_WORKERS", late.parent_path().c_str());
  EXPECT_THAT(message_of(engine::analyse({{block}}, {})), HasSubstr("started ahead"));
  EXPECT_THAT(message_of(engine::analyse({{block}}, {})), HasSubstr("started for the job"));
}

TEST_F(FakeWorker, ForeignOutputIsAMessage) {
  EXPECT_THAT(open_with("echo 'Welcome to this machine!'; cat").message.text(),
              HasSubstr("Welcome"));
}

/// The same frame, as the next version of the protocol would start it.
std::string of_next_version(std::string frame) {
  ++frame.at(protocol::magic.size());
  return frame;
}

TEST_F(FakeWorker, OneOfAnotherProtocolVersionIsRefused) {
  const auto reply =
      folder.write("reply", of_next_version(protocol::encode(protocol::Reply(protocol::Done{}))));
  const Error problem = open_with(std::format("cat {}; exec sleep 1000", reply.string()));
  EXPECT_EQ(problem.fault, Fault::cannot_run);
  EXPECT_THAT(
      problem.message.text(),
      HasSubstr(std::format(
          "speaks version {} of LayerHeat's protocol, and this one {}. Use the same release",
          protocol::version + 1, protocol::version)));
}

TEST(Worker, SaysThatItsFileHasChangedSinceTheImport) {
  const TempFolder folder;
  const std::filesystem::path path = folder.write("block.onnx", read_text(block));
  Worker reader("onnx", {});
  ASSERT_TRUE(reader.ask(protocol::Import{path}));
  last_write_time(path, last_write_time(path) + std::chrono::seconds(1));
  EXPECT_THAT(message_of(reader.ask(protocol::MakeSkeleton{})), HasSubstr("has changed"));
}

TEST(Worker, RefusesARequestOfAnotherProtocolVersion) {
  QProcess worker;
  worker.start((program_folder() / "layerheat-onnx").c_str());
  worker.write(QByteArray::fromStdString(
      of_next_version(protocol::encode(protocol::Request(protocol::Import{block})))));
  ASSERT_TRUE(worker.waitForReadyRead(-1));
  worker.closeWriteChannel();
  worker.waitForFinished(-1);
  const auto reply = protocol::decode_reply(
      worker.readAllStandardOutput().toStdString().substr(protocol::header_size));
  EXPECT_THAT(std::get<Error>(reply.value()).message.text(), HasSubstr("Use the same release"));
}

TEST_F(FakeWorker, OneThatNeverStopsPrintingIsHeldToTheTimeLimit) {
  qputenv("LAYERHEAT_TIME_LIMIT", "1");
  EXPECT_THAT(open_with("exec yes >&2").message.text(), HasSubstr("longer than the limit"));
  qunsetenv("LAYERHEAT_TIME_LIMIT");
}

TEST(Engine, TellsAFormatByContentNotByName) {
  const TempFolder folder;
  const auto format_of = [&](const char* name, const char* source) {
    return engine::analyse({{folder.write(name, read_text(source))}}, {}).value().origin.format;
  };
  EXPECT_EQ(format_of("model.pt", block), "ONNX");
  EXPECT_EQ(format_of("model.onnx", "tests/data/cases/block.pt"), "TorchScript");
}

TEST_F(FakeWorker, AMissingWorkerIsAMessage) {
  qputenv("LAYERHEAT_WORKERS", folder.path().c_str());
  EXPECT_THAT(message_of(engine::analyse({{block}}, {})), HasSubstr("could not be started"));
}

TEST_F(FakeWorker, CancelKillsAHungWorker) {
  const auto pipe = folder.path() / "pid";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  std::stop_source stop;
  pid_t pid = 0;
  std::jthread user([&] {
    std::ifstream(pipe) >> pid;
    stop.request_stop();
  });
  EXPECT_EQ(open_with(std::format("echo $$ > {}; exec sleep 1000", pipe.string()),
                      {.stop = stop.get_token()})
                .fault,
            Fault::cancelled);
  user.join();
  EXPECT_EQ(kill(pid, 0), -1);
}

TEST_F(FakeWorker, AGraphIsDrawnEvenIfGraphvizHangs) {
  Net net;
  const Analysis analysis = net.finish(net.pointwise("Relu", {net.input({1, 100})}));
  qputenv("LAYERHEAT_WORKERS",
          folder.write("layerheat-dot", "#!/bin/sh\nexec sleep 1000").parent_path().c_str());
  const Drawing hurried = draw(View(analysis), {}, {}).value();
  EXPECT_EQ(hurried.scene->boxes.size(), 3);

  // The next layout asks Graphviz again. A crash is final, so the one after it does not.
  const auto calls = folder.path() / "calls";
  std::ignore = folder.write(
      "layerheat-dot", std::format("#!/bin/sh\nprintf x >> {}; kill -SEGV $$", calls.string()));
  for (int again = 0; again < 2; ++again) {
    ASSERT_TRUE(redraw(hurried, hurried.open, Direction::down, {}));
    EXPECT_EQ(read_text(calls), "x");
  }
}

TEST(Worker, ServesOneRequestAfterAnotherAndSurvivesAnError) {
  Worker worker("onnx", {});
  EXPECT_THAT(message_of(worker.ask(protocol::MakeSkeleton{})), HasSubstr("No model"));
  const pid_t pid = worker.process_id();
  EXPECT_EQ(worker.ask(protocol::Import{block}).value().nodes.size(), 7);
  EXPECT_THAT(message_of(worker.ask(protocol::Run{})), HasSubstr("does not take"));
  EXPECT_EQ(worker.ask(protocol::MakeSkeleton{}).value().input_names.size(), 1);
  EXPECT_EQ(worker.process_id(), pid);
}

TEST(Worker, KilledBetweenRequestsIsAMessage) {
  Worker worker("onnx", {});
  ASSERT_TRUE(worker.ask(protocol::Import{block}));
  kill(worker.process_id(), SIGKILL);
  EXPECT_THAT(message_of(worker.ask(protocol::MakeSkeleton{})), HasSubstr("was killed"));
}

TEST(Worker, LeavesInTheMiddleOfARequestWhenItsReaderIsGone) {
  const TempFolder folder;
  const std::string requests =
      protocol::encode(protocol::Request(protocol::Import{"resources/samples/resnet_mini.pt"})) +
      protocol::encode(
          protocol::Request(protocol::Prepare{{.warmup = std::numeric_limits<int>::max()}}));
  QProcess shell;  // `head` ends at the first reply, as a parent would that is killed.
  shell.start("sh",
              {"-c", R"("$0" < "$1" | head -c 4)", (program_folder() / "layerheat-torch").c_str(),
               folder.write("requests", requests).c_str()});
  EXPECT_TRUE(shell.waitForFinished(-1));
  EXPECT_EQ(shell.readAllStandardOutput().toStdString(), "LHWP");
}

}  // namespace
}  // namespace layerheat::test
