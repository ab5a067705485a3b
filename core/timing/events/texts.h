// The strings that events refer to. Each is stored once, and an event holds only its id.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/id.h"

namespace layerheat {

using TextId = Id<struct TextTag>;

/// The empty string is not stored: it has the null id.
class Texts {
 public:
  Texts() = default;
  Texts(Texts&&) noexcept = default;
  Texts& operator=(Texts&&) noexcept = default;

  TextId add(std::string_view text) {
    if (text.empty()) return {};
    if (const auto found = ids_.find(text); found != ids_.end()) return found->second;
    const TextId id(texts_.size());
    return ids_[texts_.emplace_back(text)] = id;
  }

  /// Returns the null id if the text was never added.
  [[nodiscard]] TextId find(std::string_view text) const {
    const auto found = ids_.find(text);
    return found != ids_.end() ? found->second : TextId();
  }

  std::string_view operator[](TextId id) const {
    return id ? texts_[id.index()] : std::string_view();
  }

  [[nodiscard]] std::size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, TextId> ids_;
};

}  // namespace layerheat
