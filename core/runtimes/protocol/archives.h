// cereal's binary format, written and read in pieces. cereal's own archives call a stream for each
// number, which took a fifth of the time to open a large graph.
#pragma once

#include <cereal/cereal.hpp>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <vector>

namespace layerheat::protocol {

class PieceWriter : public cereal::OutputArchive<PieceWriter, cereal::AllowEmptyClassElision> {
 public:
  explicit PieceWriter(std::function<void(std::string_view)> sink)
      : OutputArchive(this), sink_(std::move(sink)) {}

  /// It is inlined, so that copying a number is one instruction and no call.
  [[gnu::always_inline]] void copy(const void* bytes, std::size_t count) {
    if (count > piece_.size() - used_) {
      pass_on({static_cast<const char*>(bytes), count});
    } else if (count > 0) {
      std::memcpy(&piece_[used_], bytes, count);
      used_ += count;
    }
  }
  void flush() { sink_({piece_.data(), std::exchange(used_, 0)}); }

  std::function<void()> after_nodes = [] {};  ///< Is called once a graph's nodes are written.

 private:
  [[gnu::noinline]] void pass_on(std::string_view bytes) {
    flush();
    sink_(bytes);
  }

  std::function<void(std::string_view)> sink_;
  std::vector<char> piece_ = std::vector<char>(std::size_t{1} << 16U);
  std::size_t used_ = 0;
};

class PieceReader : public cereal::InputArchive<PieceReader, cereal::AllowEmptyClassElision> {
 public:
  /// `source` returns the next piece, which stays valid until its next call. An empty one ends it.
  explicit PieceReader(std::function<std::string_view()> source)
      : InputArchive(this), source_(std::move(source)) {}

  [[gnu::always_inline]] void copy(void* bytes, std::size_t count) {
    if (count > piece_.size()) {
      copy_across_pieces(static_cast<char*>(bytes), count);
    } else if (count > 0) {
      std::memcpy(bytes, piece_.data(), count);
      piece_.remove_prefix(count);
    }
  }

 private:
  [[gnu::noinline]] void copy_across_pieces(char* bytes, std::size_t count) {
    for (std::size_t done = 0; done < count;) {
      if (piece_.empty()) piece_ = source_();
      if (piece_.empty()) throw std::length_error("it ends early");
      const std::size_t copied = piece_.copy(bytes + done, count - done);
      piece_.remove_prefix(copied);
      done += copied;
    }
  }

  std::function<std::string_view()> source_;
  std::string_view piece_;
};

template <class Archive>
concept InPieces = std::is_same_v<Archive, PieceWriter> || std::is_same_v<Archive, PieceReader>;

template <InPieces Archive, class Number>
  requires std::is_arithmetic_v<Number>
[[gnu::always_inline]] inline void serialize(Archive& archive, Number& number) {
  archive.copy(&number, sizeof number);
}

template <InPieces Archive, class Pointer>
void serialize(Archive& archive, cereal::BinaryData<Pointer>& data) {
  archive.copy(data.data, data.size);
}

template <InPieces Archive, class Value>
void serialize(Archive& archive, cereal::NameValuePair<Value>& pair) {
  archive(pair.value);
}

template <InPieces Archive, class Size>
void serialize(Archive& archive, cereal::SizeTag<Size>& tag) {
  archive(tag.size);
}

}  // namespace layerheat::protocol

CEREAL_SETUP_ARCHIVE_TRAITS(layerheat::protocol::PieceReader, layerheat::protocol::PieceWriter)
