// A comparison in a few sentences.
#pragma once

#include "core/insight/differences/comparison.h"

namespace layerheat::compare {

/// The first sentence is the verdict on the latency, or else on the outputs, or else on the counts.
std::vector<Message> findings(const Comparison& comparison);

}  // namespace layerheat::compare
