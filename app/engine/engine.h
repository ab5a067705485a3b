// The only way from files to finished results, for the commands and the window alike.
#pragma once

#include "app/engine/job.h"
#include "app/engine/request.h"

namespace layerheat::engine {

Result<Analysis> analyse(const AnalysisRequest& request, const Job& job);

/// An error names the file that it is about.
Result<compare::Comparison> compare(const CompareRequest& request, const Job& job);

/// A stopped job is no error: the result has the variants that were measured until then.
Result<compare::Tuning> tune(const TuneRequest& request, const Job& job);

}  // namespace layerheat::engine
