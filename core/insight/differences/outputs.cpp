#include "core/insight/differences/outputs.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace layerheat::compare {
namespace {

/// The problem of an output that is a label or a map on both sides. It counts as no difference.
Message not_numbers() { return say("it is not a numeric tensor"); }

void add_noise_and_cosine(auto& pairs, Deviation& result) {
  Both<double> squares{};
  double product = 0;
  double distance = 0;
  for (const auto [x, y] : pairs) {
    if (!std::isfinite(x) || !std::isfinite(y)) continue;
    squares = {squares[0] + (x * x), squares[1] + (y * y)};
    product += x * y;
    distance += (x - y) * (x - y);
  }
  if (squares[0] > 0) result.noise = std::sqrt(distance / squares[0]);
  if (squares[0] > 0 && squares[1] > 0)
    result.cosine = std::clamp(product / std::sqrt(squares[0]) / std::sqrt(squares[1]), -1.0, 1.0);
}

Deviation deviation_of(const SampledTensor& a, const SampledTensor& b, const Tolerance& tolerance) {
  // Masked scores hold one very negative number, beside which any error would look small.
  constexpr double highest_mask = -9000;
  double mask = highest_mask;
  for (const double x : a.values) mask = std::isfinite(x) ? std::min(mask, x) : mask;
  auto pairs = std::views::zip(a.values, b.values) | std::views::filter([&](const auto& pair) {
                 const auto [x, y] = pair;
                 return x != mask || !(std::abs(y - x) <= -mask / 100);
               });
  double largest = a.largest;
  if (is_float(a.type.dtype) && std::ranges::count(a.values, mask) > 1) {
    largest = 0;
    for (const auto [x, y] : pairs) largest = std::max(largest, std::isfinite(x) ? std::abs(x) : 0);
  } else {
    mask = std::numeric_limits<double>::quiet_NaN();
  }
  const double atol = tolerance.atol.value_or(1e-5 * largest);
  Deviation result;
  for (const auto [x, y] : pairs) {
    if (x == y || (std::isnan(x) && std::isnan(y))) continue;
    const bool finite = std::isfinite(x) && std::isfinite(y);
    const double gap = finite ? std::abs(x - y) : std::numeric_limits<double>::infinity();
    result.absolute = std::max(result.absolute, gap);
    if (!finite || std::abs(x) > atol)
      result.relative = std::max(result.relative, finite ? gap / std::abs(x) : gap);
    result.within = result.within && finite && gap <= atol + (tolerance.rtol * std::abs(x));
  }
  // A NaN on one side leaves these figures unknown, or the other elements would look fine.
  if (std::isfinite(result.absolute)) add_noise_and_cosine(pairs, result);
  result.scaled = largest > 0 ? result.absolute / largest : result.absolute;
  if (const auto least_db = tolerance.least_snr_db();
      least_db && result.noise && is_float(a.type.dtype)) {
    // The norm would hide a few elements that are far off.
    constexpr double most_in_one_element = 4;
    const double most_noise = std::pow(10.0, -*least_db / 20);
    result.within |=
        *result.noise <= most_noise && result.scaled <= most_in_one_element * most_noise;
  }
  return result;
}

Shape squeezed(const TensorType& type) {
  Shape shape = type.shape.value_or(Shape{});
  std::erase(shape, 1);
  return shape;
}

std::optional<Deviation> layer_deviation(const SampledTensor& a, const SampledTensor& b,
                                         const Tolerance& tolerance) {
  const Shape first = squeezed(a.type);
  const Shape second = squeezed(b.type);
  const bool same_rows =
      first == second || (!first.empty() && !second.empty() && first.back() == second.back());
  if (a.type.elements() != b.type.elements() || !same_rows ||
      is_float(a.type.dtype) != is_float(b.type.dtype))
    return std::nullopt;
  const Deviation deviation = deviation_of(a, b, tolerance);
  // Formats may order a result's elements differently. Then the elements are far apart, but their
  // sums are equal, and the results cannot be compared.
  double distance = 0;
  double size = 0;
  for (const auto [x, y] : std::views::zip(a.values, b.values)) {
    distance += (x - y) * (x - y);
    size += x * x;
  }
  constexpr double rounding = 1e-5;
  const auto count = static_cast<double>(a.type.elements().value());
  const bool same_sums = std::abs(a.squares - b.squares) <= rounding * a.squares &&
                         std::abs(a.sum - b.sum) <= rounding * std::sqrt(a.squares * count);
  return same_sums && distance > 0.01 * size ? std::nullopt : std::optional(deviation);
}

/// Pairs the outputs by name if both models use the same names, and otherwise by position.
std::vector<Both<const SampledOutput*>> paired_outputs(const Both<SampledOutputs>& outputs) {
  const auto& [a, b] = outputs;
  std::vector<Both<const SampledOutput*>> by_place(std::max(a.size(), b.size()));
  std::vector<Both<const SampledOutput*>> by_name;
  for (std::size_t place = 0; place < by_place.size(); ++place) {
    if (place < b.size()) by_place[place][1] = &b[place];
    if (place >= a.size()) continue;
    const SampledOutput* own = by_place[place][0] = &a[place];
    const auto other = std::ranges::find(b, own->name, &SampledOutput::name);
    if (own->is_named && other != b.end() && other->is_named) by_name.push_back({own, &*other});
  }
  return by_name.size() == by_place.size() ? by_name : by_place;
}

/// A true divergence shows in a layer that multiplies, or at the outputs. In between, equivalent
/// steps may differ harmlessly, as a mask of -inf does from a mask of -10,000.
std::optional<std::size_t> first_diverging(const std::vector<Row>& rows,
                                           const OutputDifference& found) {
  std::optional<std::size_t> since;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto& deviation = found.rows[row];
    const bool heavy = rows[row].costs[0].macs.value > 0;
    if (!deviation || (deviation->within && !heavy)) continue;
    if (!deviation->within && !since) since = row;
    if (deviation->within && since && rows[*since].costs[0].params.value == 0) since.reset();
    if (heavy && !deviation->within) return since;
  }
  return found.within() ? std::nullopt : since;
}

}  // namespace

std::optional<double> Tolerance::least_snr_db() const {
  if (is_given || precision == Coarseness::fp32) return std::nullopt;
  // docs/comparing.md has the figures of sound and of broken models that these lie between.
  return std::array{0.0, 40.0, 40.0, 24.0, 14.0, 14.0, 8.0}.at(std::to_underlying(precision));
}

std::optional<double> Deviation::snr_db() const {
  return noise.transform([](double ratio) { return -20 * std::log10(ratio); });
}

std::optional<Deviation> OutputDifference::noisiest() const {
  std::optional<Deviation> found;
  for (const OutputCheck& check : outputs) {
    const Deviation own = check.deviation.value_or(Deviation{});
    if (own.cosine && own.noise > found.value_or(Deviation{.noise = 0.0}).noise) found = own;
  }
  return found;
}

bool OutputDifference::within() const {
  return std::ranges::all_of(outputs, [](const OutputCheck& each) {
    return each.deviation ? each.deviation->within : each.problem == not_numbers();
  });
}

OutputDifference compare_outputs(const std::vector<Row>& rows, const Both<SampledOutputs>& outputs,
                                 const Both<SampledTensors>& layers, const Tolerance& tolerance) {
  OutputDifference result{.tolerance = tolerance};
  for (const auto [a, b] : paired_outputs(outputs)) {
    OutputCheck& check = result.outputs.emplace_back();
    check.names = {a != nullptr ? a->name : "", b != nullptr ? b->name : ""};
    if (a == nullptr || b == nullptr) {
      check.problem = say("only {} has it", a != nullptr ? "A" : "B");
    } else if (!a->tensor || !b->tensor) {
      check.problem =
          a->tensor || b->tensor ? say("it is a numeric tensor in only one model") : not_numbers();
    } else if (const TensorType& first = a->tensor->type, &second = b->tensor->type;
               squeezed(first) != squeezed(second)) {
      check.problem = say("output {} → {}", first.text("×"), second.text("×"));
    } else if (a->tensor->values.empty()) {
      check.problem = not_numbers();
    } else {
      check.deviation = deviation_of(*a->tensor, *b->tensor, tolerance);
    }
  }
  for (const Row& row : rows) {
    const auto a = layers[0].find(row.result[0]);
    const auto b = layers[1].find(row.result[1]);
    result.rows.push_back(a != layers[0].end() && b != layers[1].end()
                              ? layer_deviation(a->second, b->second, tolerance)
                              : std::nullopt);
  }
  result.first_diverging = first_diverging(rows, result);
  return result;
}

}  // namespace layerheat::compare
