// Format 2 of the saved analysis. The names of the members are the file's keys. Once a format is
// released, a change needs a new one.
#pragma once

#include "core/sources/saved/format_1.h"

namespace layerheat::format_2 {

using format_1::Attribute;
using format_1::Count;
using format_1::Geometry;
using format_1::Group;
using format_1::Id;
using format_1::Samples;
using format_1::Settings;
using format_1::Step;
using format_1::ValueStats;

struct Message {
  std::string form;
  std::string id;
  std::vector<Message> arguments;
  std::vector<Message> advice;
};
LH_KEYS(Message, form, id, arguments, advice)

struct Sum {
  std::int64_t value = 0;
  bool exact = false;
};
LH_KEYS(Sum, value, exact)

struct Sparse {
  Count elements;
  Count index_bytes;
};
LH_KEYS(Sparse, elements, index_bytes)

struct TensorType {
  std::string dtype;
  std::optional<std::vector<std::int64_t>> shape;
  std::optional<Sparse> sparse;
};
LH_KEYS(TensorType, dtype, shape, sparse)

struct Operation {
  std::string kind;
  std::vector<Step> steps;
  Geometry geometry;
  bool in_place = false;
  bool copies = false;
};
LH_KEYS(Operation, kind, steps, geometry, in_place, copies)

struct RequiredTensor {
  std::string name;
  TensorType type;
  std::string role;
  Id producer;
  Id owner;
  bool varies = false;
};
LH_KEYS(RequiredTensor, name, type, role, producer, owner, varies)

struct Packed {
  std::string form;
  Count bytes;
  bool exact = false;
};
LH_KEYS(Packed, form, bytes, exact)

struct Tensor : RequiredTensor {
  std::optional<Packed> packed;  ///< The key may be missing.
};
LH_OPTIONAL_KEYS(Tensor, RequiredTensor, packed)

struct RequiredNode {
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
LH_KEYS(RequiredNode, name, op, group, inputs, outputs, attributes, operation, calls,
        elements_written, bytes_written, bytes_read)

/// These keys may be missing.
struct Node : RequiredNode {
  std::string source;
  Count saved_bytes = 0;
  Id forward;
};
LH_OPTIONAL_KEYS(Node, RequiredNode, source, saved_bytes, forward)

struct Input {
  std::string name;
  TensorType type;
  std::vector<std::string> symbols;
  bool assumed = false;
  std::string value;
  Id tensor;
};
LH_KEYS(Input, name, type, symbols, assumed, value, tensor)

struct RequiredGraph {
  std::vector<Node> nodes;
  std::vector<Tensor> tensors;
  std::vector<Group> groups;
  std::vector<Input> inputs;
  std::vector<Id> outputs;
  std::vector<Message> warnings;
  std::vector<Sum> live_bytes;
  bool truncated = false;
};
LH_KEYS(RequiredGraph, nodes, tensors, groups, inputs, outputs, warnings, live_bytes, truncated)

struct Graph : RequiredGraph {
  bool unlinked = false;  ///< The key may be missing.
};
LH_OPTIONAL_KEYS(Graph, RequiredGraph, unlinked)

struct Environment {
  std::string device;
  std::string device_name;
  std::string runtime;
  int threads = 0;
  std::string driver;
  std::string host;
  Message why_cpu;
  std::optional<std::string> tf32;
};
LH_KEYS(Environment, device, device_name, runtime, threads, driver, host, why_cpu, tf32)

struct Limits {
  double flops_per_second = 0;
  double bytes_per_second = 0;
  double launch_us = 0;
  std::optional<double> kernel_us;
  std::map<std::string, double> peaks;
};
LH_KEYS(Limits, flops_per_second, bytes_per_second, launch_us, kernel_us, peaks)

struct TimedNodes {
  std::vector<Id> members;
  Samples time;
  double calls = 0;
  std::vector<std::string> kernels;
  bool fell_back = false;
  std::string ran_as;
};
LH_KEYS(TimedNodes, members, time, calls, kernels, fell_back, ran_as)

struct SweepPoint {
  std::int64_t batch = 0;
  Samples runs;
  std::optional<std::int64_t> peak_memory_bytes;
  Message problem;
};
LH_KEYS(SweepPoint, batch, runs, peak_memory_bytes, problem)

struct RequiredTimings {
  std::string source;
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
  std::vector<Message> warnings;
};
LH_KEYS(RequiredTimings, source, environment, settings, plain_runs, profiled_runs, timed, overheads,
        unattributed, peak_memory_bytes, limits, sweep, warnings)

/// The swept dimension, with its size at each point of the sweep.
struct Swept {
  std::string dimension;
  std::vector<std::int64_t> sizes;
};
LH_KEYS(Swept, dimension, sizes)

struct Lane {
  bool on_gpu = false;
  std::string name;
};
LH_KEYS(Lane, on_gpu, name)

/// A bar's start, length, lane, label and node.
using Bar = std::tuple<double, double, std::int32_t, std::int32_t, Id>;

struct Timeline {
  std::vector<Lane> lanes;
  std::vector<std::string> labels;
  std::vector<Bar> bars;
  double length_us = 0;
  double busy_before_us = 0;
};
LH_KEYS(Timeline, lanes, labels, bars, length_us, busy_before_us)

struct Origin {
  std::string file;
  std::optional<std::int64_t> step;
  std::optional<double> layers_us;
  std::optional<double> engine_us;
  std::optional<double> placed_share;
  Timeline timeline;
  std::vector<std::optional<std::string>> arithmetic;  ///< One for each of `timed`.
};
LH_KEYS(Origin, file, step, layers_us, engine_us, placed_share, timeline, arithmetic)

/// The kind of kernel, and then the figures of a `Term` in their order.
using Term = std::tuple<std::string, double, double, double, double, double, double>;

struct Working {
  std::vector<Term> terms;
  std::optional<std::string> arithmetic;
  double bytes = 0;
};
LH_KEYS(Working, terms, arithmetic, bytes)

using Interval = std::pair<double, double>;

struct Forecast {
  Interval interval;
  std::vector<Id> unknown;
  bool partial = false;
  Sum weights;
  Sum cache;
  Sum activations;
  std::optional<double> other_phase_us;
  std::vector<Working> working;                ///< One for each of `timed`.
  std::vector<std::optional<Interval>> sweep;  ///< One for each point of the sweep.
};
LH_KEYS(Forecast, interval, unknown, partial, weights, cache, activations, other_phase_us, working,
        sweep)

struct Timings : RequiredTimings {
  std::optional<Origin> origin;      ///< Holds the timeline. The key may be missing.
  std::optional<Swept> swept;        ///< The key may be missing. Then the sweep is of the batch.
  std::optional<Forecast> forecast;  ///< For predicted times. The key may be missing.
};
LH_OPTIONAL_KEYS(Timings, RequiredTimings, origin, swept, forecast)

struct CacheLayers {
  Count bytes_per_token;
  Count most_tokens;  ///< Absent if there is no window.
};
LH_KEYS(CacheLayers, bytes_per_token, most_tokens)

struct Growth {
  Count fixed;
  Count per_token;
};
LH_KEYS(Growth, fixed, per_token)

struct Decoding {
  std::int64_t batch = 0;
  std::int64_t tokens = 0;
  std::int64_t context = 0;
  std::int64_t most_positions = 0;
  Count idle_params;
  std::vector<CacheLayers> cache;
  std::vector<Growth> activations;
  std::vector<std::string> unexplained;
};
LH_KEYS(Decoding, batch, tokens, context, most_positions, idle_params, cache, activations,
        unexplained)

struct GpuMemory {
  std::string name;
  std::int64_t bytes = 0;
};
LH_KEYS(GpuMemory, name, bytes)

struct RequiredFile {
  std::string model;
  std::string format;
  int frames_per_sample = 0;
  Graph graph;
  std::optional<std::string> convention;
  std::optional<std::vector<std::pair<Id, ValueStats>>> tensor_stats;
  std::vector<Timings> timings;
};
LH_KEYS(RequiredFile, model, format, frames_per_sample, graph, convention, tensor_stats, timings)

/// These keys may be missing.
struct File : RequiredFile {
  std::optional<Decoding> decoding;
  std::optional<GpuMemory> gpu;
};
LH_OPTIONAL_KEYS(File, RequiredFile, decoding, gpu)

}  // namespace layerheat::format_2
