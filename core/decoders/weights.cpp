#include "core/decoders/weights.h"

#include <algorithm>
#include <cmath>

#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::decoders {
namespace {

constexpr std::int64_t weights_per_scale = 128;

/// 8-bit types have a 16-bit scale per row. int4 has one, and a 4-bit zero, per group, as in AWQ.
TensorType quantized(const Shape& shape, std::int64_t inputs, DType dtype) {
  TensorType type{dtype, shape};
  const Count rows = type.span(0) / inputs;
  const Count groups = rows * ((inputs + weights_per_scale - 1) / weights_per_scale);
  type.packed = {type.bytes() + (dtype == DType::int4 ? (groups * 5 + 1) / 2 : rows * 2),
                 Packing::scaled};
  return type;
}

DType nearest_type(Packing packing, double bits) {
  if (packing == Packing::mxfp4) return DType::float4_e2m1;
  if (packing == Packing::fp8) return DType::float8_e4m3fn;
  if (bits < 3) return DType::int2;
  return bits < 5 ? DType::int4 : DType::int8;
}

}  // namespace

TensorType Weights::as_stored(const std::string& name, const Shape& shape,
                              const StoredWeight& stored) const {
  TensorType type{stored.first.dtype, shape};
  const Count elements = type.span(0);
  const double bits = 8.0 * static_cast<double>(stored.value_bytes.value()) /
                      static_cast<double>(std::max<std::int64_t>(elements.value(), 1));
  const bool in_words = is_integer(type.dtype) && stored.first.packed.form == Packing::none &&
                        stored.packing != Packing::none && stored.elements != elements;
  const bool whole = stored.parts == 1 && !decoder_.checkpoint.any_layout && !in_words;
  if (in_words ? bits != std::floor(bits) || bits < 1 || bits > 8
               : stored.elements != elements || (whole && stored.first.shape != shape))
    fail(Fault::bad_file,
         say("The settings do not describe the stored weights: {} should be {}, but {} is {}{}.",
             name, shape_text(shape), printable(stored.names[0]), stored.first.text(),
             stored.parts > 1 ? say(", one of {} parts", stored.parts) : Message()),
         say("Take both from one model. To count edited settings, save them as a JSON file of "
             "another name."));
  Packing packing = stored.packing;
  if (packing == Packing::none) return type;
  const std::optional<Quantization>& configured = decoder_.quantization;
  if (packing == Packing::gptq && configured && configured->packing == Packing::awq)
    packing = Packing::awq;
  if (packing == Packing::other && !in_words && type.dtype != DType::unknown)
    packing = Packing::scaled;
  if (in_words) type.dtype = nearest_type(packing, bits);
  type.packed = {stored.bytes, packing};
  return type;
}

TensorType Weights::as_configured(const Shape& shape, Use use) {
  TensorType type{decoder_.dtype, shape};
  if (!decoder_.quantization) return type;
  const auto& [packing, bits, of_head] = *decoder_.quantization;
  if (use == Use::other || (use == Use::head && !of_head) ||
      (packing == Packing::mxfp4 && use != Use::experts))
    return type;
  any_estimated_ = true;
  const double bytes = static_cast<double>(type.span(0).value()) * bits.value_or(0) / 8;
  type.dtype = bits ? nearest_type(packing, *bits) : DType::unknown;
  type.packed = {bits ? Count(static_cast<std::int64_t>(bytes)) : Count::unknown(), packing, false};
  return type;
}

TensorType Weights::type_of(const std::string& name, const Shape& shape, Use use,
                            std::int64_t inputs) {
  const Checkpoint& checkpoint = decoder_.checkpoint;
  const StoredWeight* stored =
      checkpoint.weights.empty()
          ? nullptr
          : checkpoint.find(name.starts_with(decoder_.body) ? name.substr(decoder_.body.size() + 1)
                                                            : name);
  const Count elements = TensorType{{}, shape}.span(0);
  if (stored != nullptr) used_.insert(stored);
  // A missing file may have held some of the experts.
  if (stored != nullptr && !checkpoint.complete && use == Use::experts &&
      stored->elements != elements)
    stored = nullptr;
  if (stored == nullptr && elements != 0 && checkpoint.complete && !checkpoint.weights.empty())
    not_stored_.push_back(name);
  std::optional<TensorType> type;
  if (stored != nullptr) type = as_stored(name, shape, *stored);
  if (asked_ && bits_of(*asked_).value() >= 16) return {*asked_, shape};
  if (asked_ && (use == Use::projection || use == Use::experts))
    return quantized(shape, std::max<std::int64_t>(inputs, 1), *asked_);
  return type ? *type : as_configured(shape, use);
}

bool Weights::is_tied_copy(const std::string& name) const {
  return decoder_.tied && name == "lm_head.weight";
}

std::vector<std::string> Weights::unexplained() const {
  std::vector<std::string> names;
  for (const auto& [name, weight] : decoder_.checkpoint.weights) {
    if (used_.contains(&weight) || is_tied_copy(name)) continue;
    // Its values are in a file that is missing.
    if (weight.parts == 0 && !decoder_.checkpoint.complete) continue;
    std::ranges::transform(weight.names, std::back_inserter(names), printable);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<Message> Weights::notes() const {
  std::vector<Message> notes;
  if (const std::vector<std::string> names = unexplained(); !names.empty()) {
    Sum bytes;
    for (const auto& [name, weight] : decoder_.checkpoint.weights) {
      if (!used_.contains(&weight) && !is_tied_copy(name)) bytes += weight.bytes;
    }
    notes.push_back(
        say("The graph does not explain {} of stored tensors, which are not counted: {}.",
            bytes_text(static_cast<double>(bytes.value)), listed(names, 3)));
  }
  if (decoder_.tied && decoder_.checkpoint.find("lm_head.weight") != nullptr)
    notes.push_back(say("lm_head.weight is stored, but is tied to the embedding. It counts once."));
  if (!not_stored_.empty())
    notes.push_back(say("The files lack some weights, which are counted all the same: {}.",
                        listed(not_stored_, 3)));
  if (any_estimated_)
    notes.push_back(
        say("The model is quantized, and the headers of its weights are not there. The bytes that "
            "they take, and that are read, are lower bounds."));
  if (decoder_.names_no_type && !asked_)
    notes.push_back(say("The configuration names no type, so its weights are counted as {}.",
                        name_of(decoder_.dtype))
                        .with(by_place(for_command_line("Choose another with --weights."),
                                       say("Choose another under Weights."))));
  if (asked_ && bits_of(*asked_).value() < 16)
    notes.push_back(
        say("The layers' matrices are counted as {}, with their scales. Embeddings, the head, "
            "routers and norms keep their types, as quantizers leave them.",
            name_of(*asked_)));
  return notes;
}

}  // namespace layerheat::decoders
