#include "app/engine/engine.h"
#include "app/engine/timing.h"

namespace layerheat {

Result<Analysis> engine::analyse(const AnalysisRequest& request, const Job& job) {
  Session session(request.model, request.profile, job);
  LH_CHECK(session.open());
  if (request.tensor_stats) LH_CHECK(session.measure_values());
  if (request.profile) LH_CHECK(profile(std::array{&session}, *request.profile, job));
  Analysis& analysis = session.analysis();
  analysis.frames_per_sample = request.frames_per_sample.value_or(analysis.frames_per_sample);
  if (request.convention) analysis.convention = count_as(*request.convention, analysis.graph);
  return std::move(analysis);
}

}  // namespace layerheat
