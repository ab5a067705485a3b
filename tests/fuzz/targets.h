// Each parser of ours as a function of bytes, for the fuzzer and for the test that replays its
// finds.
#pragma once

#include <string_view>

namespace layerheat::test {

/// `target` is wire, pt2, npy, saved, trace, layers or shape. Gives whether the parser accepted the
/// bytes; what it accepts goes on through the reports, so that a value which only hurts later shows
/// too.
bool feed(std::string_view target, std::string_view bytes);

}  // namespace layerheat::test
