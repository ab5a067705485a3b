// Reading another profiler's file for a request.
#pragma once

#include "app/engine/importers/importer.h"
#include "core/sources/traces/traces.h"

namespace layerheat {

/// Takes the layer file and the step from the request. The job shows progress, and can cancel.
Result<traces::Trace> read_trace(const std::filesystem::path& path, const ImportContext& context,
                                 bool forward_only);

}  // namespace layerheat
