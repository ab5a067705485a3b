#include "core/sources/wire/fields.h"

namespace layerheat::wire {
namespace {

enum WireType : std::uint8_t {
  varint_type = 0,
  fixed64_type = 1,
  delimited_type = 2,
  fixed32_type = 5
};

void put_varint(std::string& message, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) message.push_back(static_cast<char>((value & 0x7FU) | 0x80U));
  message.push_back(static_cast<char>(value));
}

}  // namespace

bool FieldReader::varint(std::uint64_t& value) {
  value = 0;
  std::string_view byte;
  for (unsigned shift = 0; shift < 70; shift += 7) {
    if (!take(1, byte)) return false;
    const auto bits = static_cast<unsigned char>(byte[0]);
    value |= std::uint64_t{bits & 0x7FU} << shift;
    if (bits < 0x80) return true;
  }
  stop_ = Stop::malformed;
  return false;
}

bool FieldReader::take(std::uint64_t size, std::string_view& bytes) {
  if (size > rest_.size()) {
    stop_ = Stop::cut;
    return false;
  }
  bytes = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return true;
}

bool FieldReader::next(Field& field) {
  const std::string_view start = rest_;
  std::uint64_t tag = 0;
  field = {};
  if (rest_.empty() || stop_ != Stop::end || !varint(tag)) return false;
  field.number = tag >> 3U;
  bool whole = false;
  switch (field.number == 0 ? 7 : tag & 7U) {
    case varint_type: whole = varint(field.integer); break;
    case fixed64_type: whole = take(8, field.payload); break;
    case fixed32_type: whole = take(4, field.payload); break;
    case delimited_type:
      field.delimited = true;
      whole = varint(field.integer) && take(field.integer, field.payload);
      break;
    default: stop_ = Stop::malformed;
  }
  field.whole = start.substr(0, start.size() - rest_.size());
  return whole;
}

void put_integer(std::string& message, std::uint64_t number, std::uint64_t value) {
  put_varint(message, number << 3U);
  put_varint(message, value);
}

void put_bytes(std::string& message, std::uint64_t number, std::string_view payload) {
  put_varint(message, (number << 3U) | delimited_type);
  put_varint(message, payload.size());
  message += payload;
}

void put_message(std::string& message, std::uint64_t number, const std::function<void()>& write) {
  constexpr std::size_t length_bytes = 5;  // A varint may be padded, and protobuf reads up to five.
  put_varint(message, (number << 3U) | delimited_type);
  const std::size_t start = message.append(length_bytes, '\0').size();
  write();
  std::size_t length = message.size() - start;
  for (std::size_t left = length_bytes; left > 0; --left, length >>= 7U)
    message[start - left] = static_cast<char>((length & 0x7FU) | (left > 1 ? 0x80U : 0U));
}

}  // namespace layerheat::wire
