// Recognizes the files that people open by mistake.
#pragma once

#include "core/sources/files/candidate.h"

namespace layerheat {

/// For a file that no importer accepts, says what it is and what to do.
Message describe_other_file(const Candidate& candidate);

}  // namespace layerheat
