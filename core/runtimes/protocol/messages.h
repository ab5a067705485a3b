// What the app asks of its workers, and what they answer. One request gets exactly one reply.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/graph/operator_doc.h"
#include "core/model/graph/sketch.h"
#include "core/model/inputs/options.h"
#include "core/model/values/located_weight.h"
#include "core/model/values/sampled.h"
#include "core/model/values/tensor_stats.h"
#include "core/runtimes/machine/devices.h"
#include "core/sources/aten/program.h"
#include "core/sources/wire/onnx_wire.h"
#include "core/timing/events/times.h"
#include "core/timing/roofline/limits.h"

namespace layerheat::protocol {

/// Raise it with any change to these messages, or to a type that they hold.
constexpr std::uint32_t version = 14;

struct Done {};

/// An ONNX model without its weights, under plain names, as ONNX Runtime is to get it.
struct Skeleton {
  std::string model;
  std::string folder;                    ///< Where its external data lies.
  std::vector<std::string> input_names;  ///< In the order of the graph's inputs.
  std::vector<std::string> files;        ///< The paths of the files that hold its weights.
  /// The events that a run's loops add to a recording, at least and at most.
  std::int64_t least_repeats = 0;
  std::int64_t most_repeats = 0;
  std::vector<std::string> idle_passes;
};

/// The types that one call of one node wrote, in a real run.
struct ObservedCall {
  NodeId node;
  std::vector<TensorType> outputs;
};

struct Measurements {
  Times times;
  std::vector<NodeOutline> executed;  ///< From ONNX Runtime: unit N is executed[N].
};

/// To the onnx and torch workers. They keep the model for later requests.
struct Import {
  using Reply = Graph;
  std::string path;
  InputOptions options;
  /// TorchScript runs once for its shapes: on the GPU, if these settings lead to one.
  RunSettings settings{.device = {DeviceChoice::Type::cpu}};
  /// That run may take their precision too, because nothing will be counted from the graph.
  bool only_to_time = false;
};

/// To the torch worker: the graph as the code reads, with no run and so no shapes. An `Import` of
/// the same file must follow, and does not load it again.
struct Preview {
  using Reply = Graph;
  Import import;
};

/// To the onnx worker: import again, with the calls of a run in the order in which they ended.
struct Reimport {
  using Reply = Graph;
  std::vector<ObservedCall> calls;
};

/// To the onnx worker.
struct MakeSkeleton {
  using Reply = Skeleton;
  bool expose_activations = false;  ///< Makes every activation of the main graph an output.
  /// For a runtime on another machine: the path there of each of the skeleton's files.
  std::map<std::string, std::string> moved;
};

/// To the ort worker.
struct LoadSkeleton {
  using Reply = Done;
  Skeleton skeleton;
  std::vector<HostTensor> inputs;
};

/// To the torch worker.
struct LoadProgram {
  using Reply = Done;
  std::string path;
  pt2::Program program;
  Graph graph;
  InputOptions options;
};

/// To a runtime worker that has a model: one run with no optimization, to see the shapes.
struct Observe {
  using Reply = std::vector<ObservedCall>;
};

/// To the onnx and torch workers, after `Import`.
struct LocateWeight {
  using Reply = LocatedWeight;
  TensorId tensor;
};

/// To the onnx and torch workers. Without `node`, the worker needs no model.
struct DescribeOperator {
  using Reply = OperatorDoc;
  std::string op;
  NodeId node;
};

/// Fetches statistics of the weights, or of the activations of one run.
struct FetchStats {
  using Reply = TensorStats;
  bool activations = false;
};

/// Fetches the values of some tensors in one run, on the device that `Prepare` chose. ONNX Runtime
/// can give only the skeleton's outputs.
struct FetchValues {
  using Reply = SampledTensors;
  std::vector<TensorId> tensors;  ///< Sorted.
  std::int64_t most_values = 0;   ///< For each tensor.
};

/// To any worker: answers once its threads have stopped spinning, so that another can be timed.
struct AwaitIdle {
  using Reply = Done;
};

/// To any worker: the share of the CPU that this many of its threads get at this moment.
struct ProbeLoad {
  using Reply = double;
  int threads = 1;
};

/// Readies the model on its device and warms it up.
struct Prepare {
  using Reply = Environment;
  RunSettings settings;
  bool for_profile = false;  ///< `Record` will follow.
};

/// Times whole runs, with no profiler attached.
struct Run {
  using Reply = Samples;
  int runs = 1;
};

/// Asks for the CPU time that the runs since `Prepare` got, divided by the CPU time that they could
/// have used.
struct AskCpuShare {
  using Reply = double;
};

/// Runs under the profiler, which keeps its records until `Collect`.
struct Record {
  using Reply = Done;
  int runs = 1;
};

struct Collect {
  using Reply = Measurements;
};

/// The most memory that the model holds on its device during a run, with its weights and inputs;
/// absent if the runtime does not tell. It starts no profiler on a GPU.
struct MeasureMemory {
  using Reply = std::optional<std::int64_t>;
};

/// Measures the device that `Prepare` chose: all limits but the peaks.
struct Calibrate {
  using Reply = Limits;
  Arithmetic usual = Arithmetic::float32;
};

/// The most operations per second on that device.
struct MeasurePeak {
  using Reply = double;
  Arithmetic arithmetic = Arithmetic::float32;
};

/// To a runtime worker.
struct DescribeMachine {
  using Reply = MachineReport;
  DeviceChoice device;
};

/// To any worker: where it has a file of the app's. An empty path says that it has none.
struct Find {
  using Reply = std::string;
  std::string hash;  ///< SHA-256 in hex, for the worker's cache. If it is empty, `path` is tried.
  std::string path;
  std::int64_t size = 0;
  std::int64_t modified = 0;  ///< In seconds; with `size`, it tells that `path` is the same file.
};

/// To any worker: the next part of a file for its cache. The last part gets the file's path.
struct Send {
  using Reply = std::string;
  std::string hash;
  std::int64_t offset = 0;
  std::string bytes;
  bool last = false;
};

/// To `layerheat worker`, at the far end of ssh, which then becomes that worker, or the
/// launcher of a relay. It has no reply.
struct StartWorker {
  using Reply = Done;
  std::string worker;
  bool wants_gpu = false;
  std::vector<std::string> launcher;
};

/// To the relay that a launcher has started: a request for one of its workers, whose reply it
/// gives.
struct Forward {
  using Reply = Done;
  std::int32_t channel = 0;  ///< A new one starts a worker.
  std::string worker;
  std::string frame;  ///< Empty to end that worker.
  std::int64_t allowed_seconds = 0;
};

/// From the relay, in place of a reply: that worker is gone.
struct Ended {
  Error reason;
};

/// To the dot worker.
struct Place {
  using Reply = Placement;
  Sketch sketch;
};

using Request =
    std::variant<Import, Preview, Reimport, MakeSkeleton, LoadSkeleton, LoadProgram, Observe,
                 FetchStats, FetchValues, AwaitIdle, ProbeLoad, Prepare, Run, Record, Collect,
                 MeasureMemory, Calibrate, MeasurePeak, DescribeMachine, Find, Send, StartWorker,
                 Forward, Place, AskCpuShare, LocateWeight, DescribeOperator>;
using Reply =
    std::variant<Error, Ended, Done, Graph, Skeleton, std::vector<ObservedCall>, TensorStats,
                 SampledTensors, Environment, Samples, Measurements, std::optional<std::int64_t>,
                 Limits, double, MachineReport, std::string, Placement, LocatedWeight, OperatorDoc>;

}  // namespace layerheat::protocol
