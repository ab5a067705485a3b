// Format 1 of the saved analysis. Users hold such files, so nothing here may ever change. The names
// of the members are the file's keys.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/sources/saved/keys.h"

namespace layerheat::format_1 {

using Count = std::optional<std::int64_t>;  ///< Absent if it is unknown.
using Id = std::optional<std::int32_t>;     ///< An index into a list, if present.
using Samples = std::vector<double>;        ///< Microseconds per run.

struct TensorType {
  std::string dtype;
  std::optional<std::vector<std::int64_t>> shape;
};
LH_KEYS(TensorType, dtype, shape)

struct Step {
  std::string rule;
  std::vector<Count> factors;
  Count times;
};
LH_KEYS(Step, rule, factors, times)

struct Geometry {
  std::vector<double> extent;
  std::vector<double> stride;
  std::vector<std::int64_t> permutation;
};
LH_KEYS(Geometry, extent, stride, permutation)

struct Operation {
  std::string kind;
  std::vector<Step> steps;
  Geometry geometry;
  bool in_place = false;
};
LH_KEYS(Operation, kind, steps, geometry, in_place)

struct Tensor {
  std::string name;
  TensorType type;
  std::string role;
  Id producer;
  Id owner;
  bool varies = false;
};
LH_KEYS(Tensor, name, type, role, producer, owner, varies)

struct Attribute {
  std::string name;
  std::string text;
};
LH_KEYS(Attribute, name, text)

struct Node {
  std::string name;
  std::string op;
  Id group;
  std::vector<Id> inputs;
  std::vector<Id> outputs;
  std::vector<Attribute> attributes;
  Operation operation;
  Count calls;
  Count elements_written;
  Count bytes_written;
  Count bytes_read;
};
LH_KEYS(Node, name, op, group, inputs, outputs, attributes, operation, calls, elements_written,
        bytes_written, bytes_read)

struct Group {
  std::string path;
  std::string type;
  Id parent;
};
LH_KEYS(Group, path, type, parent)

struct Input {
  std::string name;
  TensorType type;
  std::vector<std::string> symbols;
  bool assumed = false;
  std::string value;
  Id tensor;
};
LH_KEYS(Input, name, type, symbols, assumed, value, tensor)

struct Graph {
  std::vector<Node> nodes;
  std::vector<Tensor> tensors;
  std::vector<Group> groups;
  std::vector<Input> inputs;
  std::vector<Id> outputs;
  std::vector<std::string> warnings;
  bool truncated = false;
};
LH_KEYS(Graph, nodes, tensors, groups, inputs, outputs, warnings, truncated)

struct ValueStats {
  std::int64_t elements = 0;
  std::int64_t zeros = 0;
  std::int64_t nans = 0;
  std::int64_t finite = 0;
  double mean = 0;
  double squares = 0;
  double min = 0;
  double max = 0;
};
LH_KEYS(ValueStats, elements, zeros, nans, finite, mean, squares, min, max)

struct Settings {
  int warmup = 0;
  std::optional<int> runs;
  std::optional<double> seconds;
  int threads = 0;
  std::string optimize;
  std::string precision;
  bool cudnn_benchmark = false;
  bool deterministic = false;
};
LH_KEYS(Settings, warmup, runs, seconds, threads, optimize, precision, cudnn_benchmark,
        deterministic)

struct Environment {
  std::string device;
  std::string device_name;
  std::string runtime;
  int threads = 0;
  std::string driver;
  std::string host;
  std::string why_cpu;
};
LH_KEYS(Environment, device, device_name, runtime, threads, driver, host, why_cpu)

struct Limits {
  double flops_per_second = 0;
  double bytes_per_second = 0;
  double launch_us = 0;
};
LH_KEYS(Limits, flops_per_second, bytes_per_second, launch_us)

struct TimedNodes {
  std::vector<Id> members;
  Samples time;
  double calls = 0;
  std::vector<std::string> kernels;
  bool fell_back = false;
};
LH_KEYS(TimedNodes, members, time, calls, kernels, fell_back)

struct SweepPoint {
  std::int64_t batch = 0;
  Samples runs;
  std::optional<std::int64_t> peak_memory_bytes;
  std::string problem;
};
LH_KEYS(SweepPoint, batch, runs, peak_memory_bytes, problem)

struct Recording {
  Environment environment;
  Settings settings;
  Samples plain_runs;
  Samples profiled_runs;
  std::vector<TimedNodes> timed;
  std::map<std::string, Samples> overheads;
  Samples unattributed;
  std::optional<std::int64_t> peak_memory_bytes;
  std::optional<Limits> limits;
  std::vector<SweepPoint> sweep;
  std::vector<std::string> warnings;
};
LH_KEYS(Recording, environment, settings, plain_runs, profiled_runs, timed, overheads, unattributed,
        peak_memory_bytes, limits, sweep, warnings)

struct File {
  std::string model;
  std::string format;
  int frames_per_sample = 0;
  Graph graph;
  std::optional<std::string> convention;
  std::optional<std::vector<std::pair<Id, ValueStats>>> tensor_stats;
  std::optional<Recording> recording;
};
LH_KEYS(File, model, format, frames_per_sample, graph, convention, tensor_stats, recording)

}  // namespace layerheat::format_1
