// Messages as length-prefixed frames: "LHWP", the version (4 bytes), the payload's size (8), the
// payload.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <functional>
#include "core/runtimes/protocol/messages.h"

namespace layerheat::protocol {

constexpr std::string_view magic = "LHWP";
constexpr std::size_t header_size = 16;

std::string encode(const Request& request);
std::string encode(const Reply& reply);
/// Encodes in pieces, and frees a large graph's nodes once they are sent, since the app then has
/// them.
void encode(Reply reply, const std::function<void(std::string_view)>& sink);

/// Checks a frame's header, and gives the size of the payload after it.
Result<std::size_t> payload_size(std::string_view header);
Result<Request> decode_request(std::string_view payload);

/// Returns the next piece of a payload, or an empty one at its end.
using Pieces = std::function<std::string_view()>;
/// Decodes a reply while it arrives, so that a large graph's bytes are never in memory as a whole.
Result<Reply> decode_reply(const Pieces& next);
inline Result<Reply> decode_reply(std::string_view payload) {
  return decode_reply([&] { return std::exchange(payload, {}); });
}

}  // namespace layerheat::protocol
