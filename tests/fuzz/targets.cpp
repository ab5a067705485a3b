#include "tests/fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>
#include <zip.h>

#include <fstream>

#include "core/insight/budgets/budget.h"
#include "core/insight/layout/outline.h"
#include "core/model/inputs/input_line.h"
#include "core/model/inputs/shape_text.h"
#include "core/output/perfetto/trace_events.h"
#include "core/output/tensorboard/tensorboard.h"
#include "core/output/text/formats.h"
#include "core/predict/predict.h"
#include "core/sources/decoders/open.h"
#include "core/sources/files/numpy.h"
#include "core/sources/pt2/reader.h"
#include "core/sources/saved/saved.h"
#include "core/sources/traces/placing.h"
#include "core/sources/wire/onnx_wire.h"

namespace layerheat::test {
namespace {

void report(const Analysis& analysis) {
  const View view(analysis);
  for (const By by : {By::node, By::module, By::op, By::tensor})
    write_report({&view, 1}, by, OutputFormat::table);
  write_report({&view, 1}, By::node, OutputFormat::json);
  to_event_file(view, 0);
  std::ignore = to_trace_events(view);
  std::ignore = view.caveats();
  make_outline(analysis.graph);
  if (auto recording = predict::forecast(analysis, predict::known_gpus()[0], Precision::amp)) {
    if (!recording->fits(analysis.graph)) std::abort();
    summarize(analysis.graph, analysis.counts, std::move(*recording));
  }
  write_comparison(
      compare::make_comparison(analysis, analysis, compare::compare_rows(analysis, analysis), true),
      By::node, OutputFormat::table);
}

/// A file in memory.
class ShortLivedFile {
 public:
  explicit ShortLivedFile(std::string_view bytes) {
    if (write(file_, bytes.data(), bytes.size()) != std::ssize(bytes)) std::abort();
  }
  ShortLivedFile(const ShortLivedFile&) = delete;
  ShortLivedFile& operator=(const ShortLivedFile&) = delete;
  ~ShortLivedFile() { close(file_); }

  [[nodiscard]] std::string path() const { return std::format("/proc/self/fd/{}", file_); }

 private:
  int file_ = memfd_create("input", 0);
};

bool feed_wire(std::string_view bytes) {
  wire::resemblance(bytes);
  std::ignore = wire::outline_nodes(bytes);
  std::ignore = wire::side_files(bytes);
  return wire::without_weights(bytes, "model.onnx").has_value();
}

/// The bytes are the program's JSON: in an archive, the checksum would refuse every mutation.
bool feed_pt2(std::string_view bytes) {
  zip_source_t* store = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(store);
  zip_t* archive = zip_open_from_source(store, ZIP_TRUNCATE, nullptr);
  zip_file_add(archive, "model/models/model.json",
               zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  zip_set_file_compression(archive, 0, ZIP_CM_STORE, 0);
  zip_close(archive);
  std::string zipped(bytes.size() + 1024, '\0');
  zip_source_open(store);
  zipped.resize(static_cast<std::size_t>(zip_source_read(store, zipped.data(), zipped.size())));
  zip_source_close(store);
  zip_source_free(store);

  const auto imported = pt2::read(ShortLivedFile(zipped).path(), {});
  if (imported) report({.graph = imported->graph, .counts = count(imported->graph)});
  return imported.has_value();
}

bool feed_saved(std::string_view bytes) {
  const auto analysis = from_saved(bytes);
  if (analysis) report(*analysis);
  return analysis.has_value();
}

bool feed_trace(std::string_view bytes, std::string_view layers = {}) {
  const ShortLivedFile file(bytes);
  const ShortLivedFile layer_file(layers);
  const auto trace = traces::read(file.path(), {.layers = layers.empty() ? "" : layer_file.path()});
  if (!trace) return false;
  Analysis analysis{.graph = trace->graph, .counts = count(trace->graph)};
  const bool timed = !trace->recording.plain_runs.empty();
  if (!analysis.graph.consistent() || (timed && !trace->recording.fits(analysis.graph)))
    std::abort();
  if (timed) analysis.timings = {summarize(analysis.graph, analysis.counts, trace->recording)};
  report(analysis);
  const auto placed = traces::place(*trace, analysis.graph, analysis.counts);
  if (placed && !placed->fits(analysis.graph)) std::abort();
  return true;
}

bool feed_decoder(const std::shared_ptr<const decoders::Decoder>& decoder) {
  auto analysis = decoders::build(decoder, {.phase = {.context = 3}});
  if (!analysis) return false;
  if (!analysis->graph.consistent()) std::abort();
  analysis->counts = count(analysis->graph);
  analysis->gpu = {"any", 1 << 30};
  if (analysis->graph.nodes.size() < 200) report(*analysis);
  return true;
}

/// The bytes are a header, without its length, for the weights of a small tied mixture and for its
/// adapter.
bool feed_safetensors(std::string_view bytes) {
  const std::uint64_t length = bytes.size();
  const ShortLivedFile file(std::string(reinterpret_cast<const char*>(&length), sizeof length)
                                .append(bytes)
                                .append(1024, '\0'));
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / std::format("layerheat-fuzz-{}", getpid());
  create_directory(folder);
  std::ofstream(folder / "config.json") << R"({"model_type": "mixtral", "hidden_size": 8,
    "vocab_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 8,
    "num_experts": 2, "tie_word_embeddings": true})";
  for (const char* name : {"model.safetensors", "adapter_model.safetensors", "adapter_config.json"})
    create_symlink(file.path(), folder / name);
  const auto decoder = decoders::open(folder);
  remove_all(folder);
  return decoder.transform(feed_decoder).value_or(false);
}

bool feed_shape(std::string_view bytes) {
  std::ignore = parse_dim(bytes);
  std::ignore = parse_numbers(bytes);
  std::ignore = compare::parse_budget(bytes);
  std::ignore = predict::parse_gpu(bytes);
  std::ignore =
      parse_input_line(bytes, {{.name = "x", .symbols = {"n"}}, {.name = "sr", .value = "1"}});
  return parse_input(bytes).has_value();
}

}  // namespace

bool feed(std::string_view target, std::string_view bytes) {
  if (target == "wire") return feed_wire(bytes);
  if (target == "pt2") return feed_pt2(bytes);
  if (target == "npy") return parse_npy(bytes).has_value();
  if (target == "saved") return feed_saved(bytes);
  if (target == "trace") return feed_trace(bytes);
  if (target == "layers")
    return feed_trace(R"([{"name": "a", "averageMs": 1}, {"name": "b", "averageMs": 2}])", bytes);
  if (target == "config" || target == "gguf")
    return decoders::parse(bytes).transform(feed_decoder).value_or(false);
  if (target == "safetensors") return feed_safetensors(bytes);
  if (target == "shape") return feed_shape(bytes);
  throw std::invalid_argument("no such target");
}

}  // namespace layerheat::test
