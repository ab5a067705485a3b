#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/model/costs/rules.h"

namespace layerheat::rules {
namespace {

/// Maps each label to its size. A letter's label is its character code, and the axes of an ellipsis
/// are -1, -2, … from its end.
using Axes = std::map<int, Count>;

Count size_of(const Axes& axes) {
  Count size = 1;
  for (const auto& [label, length] : axes) size *= length;
  return size;
}

std::optional<Axes> label_axes(const std::string& term, const TensorType& type) {
  const int hidden = type.rank() - static_cast<int>(term.size()) + (term.contains('.') ? 1 : 0);
  if (type.rank() < 0 || hidden < 0 || (hidden > 0 && !term.contains('.'))) return std::nullopt;
  Axes axes;
  int axis = 0;
  for (const char letter : term) {
    if (letter == '.') {
      for (int rest = hidden; rest > 0; --rest) axes[-rest] = type.size(axis++);
    } else {
      axes[static_cast<unsigned char>(letter)] = type.size(axis++);
    }
  }
  // Axes of size 1 broadcast.
  std::erase_if(axes, [](const auto& entry) { return entry.second == 1; });
  return axes;
}

}  // namespace

Operation einsum(std::string_view equation, std::span<const TensorType> operands) {
  const std::string text = replace_all(replace_all(std::string(equation), " ", ""), "...", ".");
  const auto arrow = text.find("->");
  const std::string left = text.substr(0, arrow);
  std::vector<Axes> terms;
  for (std::size_t start = 0; start <= left.size() && terms.size() < operands.size();) {
    const auto end = std::min(left.find(',', start), left.size());
    const auto axes = label_axes(left.substr(start, end - start), operands[terms.size()]);
    if (!axes) break;
    terms.push_back(*axes);
    start = end + 1;
  }
  if (terms.empty() || terms.size() != operands.size())
    return product(Count::unknown(), Count::unknown());

  const auto in_result = [&](int label) {
    const char letter = label < 0 ? '.' : static_cast<char>(label);
    if (arrow != std::string::npos) return text.find(letter, arrow + 2) != std::string::npos;
    return label < 0 || std::ranges::count(left, letter) == 1;
  };
  const auto needed_from = [&](std::size_t first, int label) {
    return in_result(label) ||
           std::any_of(terms.begin() + static_cast<std::ptrdiff_t>(first), terms.end(),
                       [&](const Axes& term) { return term.contains(label); });
  };
  Operation operation{.kind = terms.size() == 1 ? Kind::movement : Kind::elementwise};
  const auto sum_away = [&](Axes& axes, const auto& keep) {
    const Count before = size_of(axes);
    if (std::erase_if(axes, [&](const auto& entry) { return !keep(entry.first); }) == 0) return;
    operation.then(reduction(before));
    if (operation.kind != Kind::product) operation.kind = Kind::reduction;
  };

  Axes held = terms[0];
  sum_away(held, [&](int label) { return needed_from(1, label); });
  for (std::size_t next = 1; next < terms.size(); ++next) {
    Axes other = terms[next];
    sum_away(other,
             [&](int label) { return held.contains(label) || needed_from(next + 1, label); });
    held.merge(other);
    Axes inner = held;
    std::erase_if(inner, [&](const auto& entry) { return needed_from(next + 1, entry.first); });
    std::erase_if(held, [&](const auto& entry) { return inner.contains(entry.first); });
    if (inner.empty()) {
      operation.then(elementwise(size_of(held)));
    } else {
      operation.then(product(size_of(held), size_of(inner))).kind = Kind::product;
    }
  }
  return operation;
}

}  // namespace layerheat::rules
