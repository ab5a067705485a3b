// What the Python package has recorded of a live module.
#include "core/sources/live/live.h"

#include "app/engine/importers/importer.h"
#include "app/engine/importers/table.h"
#include "app/engine/known_limits.h"

namespace layerheat {
namespace {

/// Measures the CPU's limits. A GPU needs no such run, since its limits are published.
Result<> add_cpu_limits(Recording& recording, const Graph& graph, const Job& job) {
  Worker worker("torch", job);
  LH_CHECK(worker.ask(protocol::Prepare{
      {.device = {DeviceChoice::Type::cpu}, .threads = recording.environment.threads}}));
  return add_limits(recording, graph, worker, false);
}

class LiveImporter : public Importer {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    LH_TRY(file, MappedFile::open(context.request.path));
    LH_TRY(analysis, live::read(file.bytes(), context.request.path.parent_path()));
    if (analysis.first_timings() == nullptr || analysis.first_timings()->environment().on_gpu())
      return std::move(analysis);
    Recording recording = analysis.first_timings()->recording;
    if (const Result<> found = add_cpu_limits(recording, analysis.graph, context.job); !found)
      recording.warnings.push_back(
          joined({say("The CPU's peak speed could not be measured, so nodes are not marked as "
                      "compute-bound or memory-bound."),
                  found.error().message}));
    analysis.timings = {summarize(analysis.graph, analysis.counts, std::move(recording))};
    return std::move(analysis);
  }
};

bool is_live(const Candidate& candidate) { return live::is_recording(candidate.file.bytes()); }

}  // namespace

Format live_format() { return {live::format_name, "", is_live, make_importer<LiveImporter>}; }

}  // namespace layerheat
