// Reading another profiler's file for a request.
#pragma once

#include "app/engine/importers/importer.h"
#include "core/sources/traces/traces.h"

namespace layerheat {

/// With the request's layer file and step, and with the job's progress and its way to stop.
Result<traces::Imported> read_trace(const std::filesystem::path& path, const ImportContext& context,
                                    bool forward_only);

}  // namespace layerheat
