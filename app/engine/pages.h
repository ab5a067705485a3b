// An analysis or a comparison as one HTML file.
#pragma once

#include <string>

#include "app/engine/job.h"
#include "core/insight/differences/comparison.h"

namespace layerheat {

Result<std::string> html_report(View view, const Job& job);
Result<std::string> html_report(const compare::Comparison& comparison, const Job& job);

}  // namespace layerheat
