// Walks and writes the fields of a protobuf message, with no schema and no copy. It stands in for
// protobuf's coded streams, which stop at 2 GB and which the runtime workers cannot link.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace layerheat::wire {

struct Field {
  std::uint64_t number = 0;
  bool delimited = false;
  std::uint64_t integer = 0;  ///< The value of a varint field.
  std::string_view payload;   ///< The content of a length-delimited field.
  std::string_view whole;     ///< The field's bytes, including its tag and length.
};

class FieldReader {
 public:
  enum class Stop : std::uint8_t { end, cut, malformed };

  explicit FieldReader(std::string_view message) : rest_(message) {}

  /// Returns false if no further whole field follows; `stop` then says why.
  bool next(Field& field);
  [[nodiscard]] Stop stop() const { return stop_; }

 private:
  bool varint(std::uint64_t& value);
  bool take(std::uint64_t size, std::string_view& bytes);

  std::string_view rest_;
  Stop stop_ = Stop::end;
};

void put_integer(std::string& message, std::uint64_t number, std::uint64_t value);
void put_bytes(std::string& message, std::uint64_t number, std::string_view payload);
/// Adds a field whose payload `write` appends to `message`, so that it need not be copied.
void put_message(std::string& message, std::uint64_t number, const std::function<void()>& write);

}  // namespace layerheat::wire
