// What is read first about a comparison. The window, the report and the slide all show this.
#pragma once

#include "core/insight/differences/comparison.h"
#include "core/insight/metrics/card.h"

namespace layerheat::compare {

/// Returns three cards, which say how B's speed, size and accuracy differ from A's.
std::vector<Card> cards(const Comparison& comparison);

}  // namespace layerheat::compare
