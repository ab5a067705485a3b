// What the readers of other profilers' files put into the one model of events.
#include <fstream>

#include "core/base/text.h"
#include "core/sources/ort_profile/profile_file.h"
#include "core/sources/traces/ranks.h"
#include "core/sources/traces/torch_json.h"
#include "tests/support/support.h"

namespace layerheat::test {
namespace {

std::filesystem::path file_with(const TempFolder& folder, std::string_view text) {
  const std::filesystem::path path = folder.path() / "trace.json";
  std::ofstream(path) << text;
  return path;
}

/// Process 40 works on GPU 2, and process 41 on GPU 3.
Events two_ranks() {
  const TempFolder folder;
  traces::TextStream stream(file_with(folder, R"json({"traceEvents": [
{"ph": "X", "cat": "user_annotation", "name": "load", "pid": 40, "tid": 5, "ts": 10, "dur": 30},
{"ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": 40, "tid": 5, "ts": 12, "dur": 9},
{"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 40, "tid": 5, "ts": 13, "dur": 2, "args": {"correlation": 1}},
{"ph": "X", "cat": "python_function", "name": "my (old)/train.py(17): main", "pid": 40, "tid": 5, "ts": 8, "dur": 50.5, "args": {"Python id": 1}},
{"args": {}, "cat": "python_function", "dur": 1, "name": "<built-in method item of Tensor object at 0x7f00>", "ph": "X", "pid": 40, "tid": 5, "ts": 30},
{"ph": "X", "cat": "kernel", "name": "gemm", "pid": 2, "tid": 7, "ts": 20, "dur": 5, "args": {"correlation": 1}},
{"ph": "X", "cat": "gpu_user_annotation", "name": "load", "pid": 2, "tid": 7, "ts": 20, "dur": 5},
{"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", "pid": 41, "tid": 6, "ts": 14, "dur": 2, "args": {"correlation": 2}},
{"ph": "X", "cat": "python_function", "name": "other.py(3): work", "pid": 41, "tid": 6, "ts": 8, "dur": 50},
{"ph": "X", "cat": "kernel", "name": "fill", "pid": 3, "tid": 7, "ts": 21, "dur": 5, "args": {"correlation": 2}},
{"ph": "X", "cat": "gpu_user_annotation", "name": "other", "pid": 3, "tid": 7, "ts": 21, "dur": 5}
]})json"));
  return traces::read_torch_events(stream);
}

TEST(Events, KnowTheirProcessDeviceAndCaller) {
  Events events = two_ranks();
  events.link();
  const Event& kernel = events.device.at(0);
  EXPECT_EQ(events.processes.at(kernel.process), "40");
  EXPECT_EQ(events.track_of(kernel).device, "2");
  EXPECT_EQ(events.track_of(kernel).thread, "7");
  EXPECT_EQ(events.processes.at(events.device.at(1).process), "41");
  std::vector<std::string_view> callers;
  for (const Event* at = events.caller(kernel); at != nullptr; at = events.caller(*at))
    callers.push_back(events.texts[at->name]);
  EXPECT_THAT(callers, ElementsAre("cudaLaunchKernel", "aten::mm", "load"));
  EXPECT_EQ(events.host.at(0).type, Event::Type::annotation);
  EXPECT_EQ(sizeof(Event), 40);
}

/// As from Nsight Systems: two NVTX ranges with a launch in each, and no operators.
TEST(Events, OfAnyProfilerBecomeAGraphWithTimes) {
  Events events;
  const std::int32_t thread = events.track("1", "", "1");
  const std::int32_t stream = events.track("", "0", "7");
  const auto add = [&](Event::Type type, std::string_view name, std::int64_t start_us,
                       std::int64_t end_us, std::int64_t link = -1) {
    events.add({.start_ns = 1000 * start_us,
                .end_ns = 1000 * end_us,
                .link = link,
                .name = events.texts.add(name),
                .track = type == Event::Type::kernel ? stream : thread,
                .type = type});
  };
  add(Event::Type::module, "text_encoder", 0, 10);
  add(Event::Type::launch, "cudaLaunchKernel", 2, 4, 1);
  add(Event::Type::kernel, "gemm", 5, 35, 1);
  add(Event::Type::module, "head", 10, 20);
  add(Event::Type::launch, "cudaLaunchKernel", 12, 14, 2);
  add(Event::Type::kernel, "softmax", 35, 42, 2);
  events.sort();
  const traces::Trace trace =
      traces::import_events(std::move(events), {}, {.operators = verbatim("Add --trace=nvtx.")});
  std::map<std::string, double> times;
  for (const TimedNodes& timed : trace.recording.timed)
    times[trace.graph.groups[trace.graph.nodes[timed.members[0]].group].path] = timed.time.at(0);
  EXPECT_EQ(times, (std::map<std::string, double>{{"text_encoder", 30}, {"head", 7}}));
  const std::string notes = join(texts_of(trace.graph.warnings), " ");
  EXPECT_THAT(notes, testing::HasSubstr("Add --trace=nvtx."));
  EXPECT_THAT(notes, testing::Not(testing::HasSubstr("ProfilerActivity")));
}

TEST(Events, KeepThePythonCallsAndLabelsOfTheChosenRank) {
  Events events = two_ranks();
  EXPECT_EQ(events.python_calls.size(), 3);
  EXPECT_EQ(events.device_labels.size(), 2);
  traces::keep_one_rank(events, 0);
  ASSERT_EQ(events.python_calls.size(), 2);
  const PythonCall& call = events.python_calls[0];
  EXPECT_EQ(Period(call.start_ns, call.end_ns), Period(8000, 58'500));
  EXPECT_EQ(call.track, events.host.at(0).track);
  const PythonFunction function = python_function(events.texts[call.name]);
  EXPECT_EQ(std::tie(function.file, function.line, function.name),
            std::tuple("my (old)/train.py", 17, "main"));
  const PythonFunction built_in = python_function(events.texts[events.python_calls[1].name]);
  EXPECT_EQ(built_in.name, "built-in method item of Tensor object");
  EXPECT_FALSE(built_in.line);
  ASSERT_EQ(events.device_labels.size(), 1);
  EXPECT_EQ(events.texts[events.device_labels[0].name], "load");
  EXPECT_EQ(events.device_labels[0].track, events.device.at(0).track);
}

TEST(Events, OnnxRuntimesArgumentsMayComeInAnyOrder) {
  const TempFolder folder;
  const Events events = ort_profile::read_own_events(file_with(folder, R"json([
{"cat" : "Node","pid" :9,"tid" :4,"dur" :5,"ts" :10,"ph" : "X","name" :"a\"}b_kernel_time","args" : {"stats" : {"name": "x", "ts": [1]},"op_name" : "Relu","output_type_shape" : [{"float":[1,3]}],"provider" : "CPU"}},
{"args": {"provider": "CPU", "name": "y", "output_type_shape": [{"float":[1,3]}], "op_name": "Relu"}, "cat": "Node", "dur": 2, "name": "c_kernel_time", "pid": 9, "tid": 4, "ts": 15},
{"cat" : "Session","pid" :9,"tid" :4,"dur" :9,"ts" :9,"ph" : "X","name" :"model_run","args" : {}}
])json"));
  ASSERT_EQ(events.host.size(), 3);
  EXPECT_EQ(events.texts[events.host[0].name], "a\"}b");
  EXPECT_EQ(Period(events.host[0].start_ns, events.host[0].end_ns), Period(10'000, 15'000));
  EXPECT_EQ(events.texts[events.host[1].name], "c");
  EXPECT_EQ(events.host[0].details, events.host[1].details);
  EXPECT_EQ(ort_profile::details_of(events, events.host[1]).outputs.at(0).shape, (Shape{1, 3}));
  EXPECT_EQ(events.host[2].type, Event::Type::step);
  EXPECT_THAT(events.processes, ElementsAre("9"));
  const auto cut = file_with(folder, R"([{"cat" : "Node","pid" :9,)");
  EXPECT_THAT(message_of(guarded(Fault::cannot_run, [&] { ort_profile::read_own_events(cut); })),
              HasSubstr("could not be read"));
}

}  // namespace
}  // namespace layerheat::test
