// A look-up table in which many operator names share one entry.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "core/base/text.h"

namespace layerheat {

template <class Entry>
class NameTable {
 public:
  /// Each key is a list of names, separated by spaces.
  NameTable(std::initializer_list<std::pair<std::string_view, Entry>> rows) {
    for (const auto& [names, entry] : rows) {
      for (std::string& name : split(names, ' ')) entries_.emplace(std::move(name), entry);
    }
  }

  [[nodiscard]] const Entry* find(const std::string& name) const {
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : &found->second;
  }

 private:
  std::unordered_map<std::string, Entry> entries_;
};

/// Whether `name` is one of the words in `names`.
inline bool one_of(std::string_view name, std::string_view names) {
  for (auto at = names.find(name); !name.empty() && at != std::string_view::npos;
       at = names.find(name, at + 1)) {
    const auto end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' '))
      return true;
  }
  return false;
}

}  // namespace layerheat
