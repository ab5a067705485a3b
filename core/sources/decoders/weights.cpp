#include "core/sources/decoders/weights.h"

#include <algorithm>
#include <cmath>

#include "core/base/advice.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::decoders {
namespace {

constexpr std::int64_t weights_per_scale = 128;

/// 8-bit types have a 16-bit scale per row. int4 has a 16-bit scale and a 4-bit zero point per
/// group, as in AWQ.
TensorType quantized(const Shape& shape, std::int64_t inputs, DType dtype) {
  TensorType type{dtype, shape};
  const Count rows = type.span(0) / inputs;
  const Count groups = rows * ((inputs + weights_per_scale - 1) / weights_per_scale);
  type.packed = {type.bytes() + (dtype == DType::int4 ? (groups * 5 + 1) / 2 : rows * 2),
                 Packing::scaled};
  return type;
}

DType nearest_type(Packing packing, double bits) {
  if (packing == Packing::mxfp4 || packing == Packing::nvfp4) return DType::float4_e2m1;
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
  // bitsandbytes may pack its weights into one column of floats, so that they can be sharded.
  const bool in_words = (is_integer(type.dtype) || stored.first.size(-1) == 1) &&
                        stored.first.packed.form == Packing::none &&
                        stored.packing != Packing::none && stored.elements != elements;
  // Some folders hold their stacked experts transposed.
  const bool whole =
      stored.parts == 1 && !decoder_.checkpoint.any_layout && !in_words && shape.size() < 3;
  if (in_words ? bits != std::floor(bits) || bits < 1 || bits > 8
               : stored.elements != elements || (whole && stored.first.shape != shape))
    fail(
        Fault::bad_file,
        say("The configuration does not match the stored weights: {} should be {}, but {} is {}{}.",
            name, shape_text(shape), printable(stored.names[0]), stored.first.text(),
            stored.parts > 1 ? say(", one of {} parts", stored.parts) : Message()),
        say("Use the configuration and weights of the same model. To count an edited "
            "configuration, save it as a JSON file with another name."));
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
  const auto& [packing, bits, includes_head, includes_embedding] = *decoder_.quantization;
  if (use == Use::other || (use == Use::head && !includes_head) ||
      (use == Use::embedding && !includes_embedding) ||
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
  const StoredWeight* stored = checkpoint.weights.empty() ? nullptr : checkpoint.find(key_of(name));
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
  plain_bytes_ += TensorType{decoder_.dtype, shape}.bytes();
  if (asked_ && bits_of(*asked_).value() >= 16) return {*asked_, shape};
  if (asked_ && (use == Use::projection || use == Use::experts))
    return quantized(shape, std::max<std::int64_t>(inputs, 1), *asked_);
  return type ? *type : as_configured(shape, use);
}

std::string Weights::key_of(const std::string& name) const {
  return name.starts_with(decoder_.body) ? name.substr(decoder_.body.size() + 1) : name;
}

std::optional<TensorType> Weights::adapter_matrix(const std::string& name) {
  const StoredWeight* stored = decoder_.adapter.find(key_of(name));
  if (stored == nullptr || stored->first.rank() != 2) return std::nullopt;
  used_.insert(stored);
  const bool converted = asked_ && bits_of(*asked_).value() >= 16;
  return converted ? TensorType{*asked_, stored->first.shape} : stored->first;
}

std::vector<const StoredWeight*> Weights::unused(const Checkpoint& checkpoint) const {
  std::vector<const StoredWeight*> found;
  for (const auto& [name, weight] : checkpoint.weights) {
    const bool is_tied_copy = decoder_.tied && name == "lm_head.weight";
    // The values that belong to these scales are in a missing file.
    const bool only_scales = weight.parts == 0 && !checkpoint.complete;
    if (!used_.contains(&weight) && !is_tied_copy && !only_scales) found.push_back(&weight);
  }
  return found;
}

/// Whether a weight belongs to an encoder. Ollama keeps encoders in the decoder's GGUF file, with
/// the prefixes below.
bool Weights::belongs_to_encoder(const StoredWeight& weight) const {
  const std::string& name = weight.names[0];
  if (name.starts_with("v.") || name.starts_with("mm.") || name.starts_with("a.")) return true;
  return decoder_.multimodal && !name.contains("language_model.") &&
         !name.starts_with("model.layers.") && !name.starts_with("blk.");
}

Sum Weights::other_bytes() const {
  Sum bytes;
  bool has_encoder = false;
  for (const StoredWeight* weight : unused(decoder_.checkpoint)) {
    if (!belongs_to_encoder(*weight)) continue;
    const std::string& name = weight->names[0];
    has_encoder |= !name.contains("projector") && !name.starts_with("mm.");
    const bool converted =
        asked_ && bits_of(*asked_).value() >= 16 && weight->packing == Packing::none;
    bytes += converted ? weight->elements * (bits_of(*asked_) / 8) : weight->bytes;
  }
  bytes.exact &= !decoder_.multimodal || (has_encoder && decoder_.checkpoint.complete);
  return bytes += decoder_.duplicate_bytes + decoder_.projector_bytes;
}

bool Weights::is_tie_uncertain() const {
  // torch.save writes tied weights once, so a file that is large enough for both may be untied.
  const Count head = TensorType{decoder_.dtype, Shape{decoder_.vocabulary, decoder_.width}}.bytes();
  const std::int64_t more = decoder_.pickled_bytes.or_zero() - plain_bytes_.or_zero();
  return decoder_.tie_is_uncertain ||
         (decoder_.tied && more > head.or_zero() / 2 && more < 2 * head.or_zero());
}

bool Weights::lacks_work() const {
  // DeepSeek stores an extra layer, which drafts a second token.
  const auto drafts = [&](const std::string& name) {
    return decoder_.latent &&
           (name.starts_with(std::format("blk.{}.", decoder_.layers.size())) ||
            name.starts_with(std::format("model.layers.{}.", decoder_.layers.size())));
  };
  const auto would_be_used = [&](const StoredWeight* weight) {
    return !belongs_to_encoder(*weight) && !drafts(weight->names[0]);
  };
  // transformers ignores unexplained tensors, but a model's own code may use them.
  return decoder_.lacks_adapter || !unused(decoder_.adapter).empty() ||
         (decoder_.has_own_code && std::ranges::any_of(unused(decoder_.checkpoint), would_be_used));
}

std::vector<std::string> Weights::unexplained() const {
  std::vector<std::string> names;
  for (const Checkpoint* each : {&decoder_.checkpoint, &decoder_.adapter}) {
    for (const StoredWeight* weight : unused(*each))
      std::ranges::transform(weight->names, std::back_inserter(names), printable);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<Message> Weights::notes() const {
  std::vector<Message> notes;
  Sum encoder_bytes{decoder_.projector_bytes.or_zero()};
  Sum bytes;
  std::vector<std::string> names;
  for (const Checkpoint* each : {&decoder_.checkpoint, &decoder_.adapter}) {
    for (const StoredWeight* weight : unused(*each)) {
      const bool encodes = each == &decoder_.checkpoint && belongs_to_encoder(*weight);
      (encodes ? encoder_bytes : bytes) += weight->bytes;
      if (!encodes) std::ranges::transform(weight->names, std::back_inserter(names), printable);
    }
  }
  std::ranges::sort(names);
  if (encoder_bytes.value > 0) {
    notes.push_back(
        say("This model is multimodal. Only its text decoder is counted, but its "
            "memory includes the encoders' {}.",
            bytes_text(static_cast<double>(encoder_bytes.value))));
  } else if (decoder_.multimodal) {
    notes.push_back(
        say("This model is multimodal. Only its text decoder is counted, without the parts for "
            "images or sound."));
  }
  if (!names.empty())
    notes.push_back(say("{} of stored tensors belong to no known layer, and are not counted: {}.",
                        bytes_text(static_cast<double>(bytes.value)), listed(names, 3)));
  if (is_tie_uncertain()) {
    notes.push_back(
        say("Only the weights can tell whether the head is tied to the embedding. It "
            "is counted as tied, so the params are a lower bound."));
  } else if (decoder_.tied && decoder_.checkpoint.find("lm_head.weight") != nullptr) {
    notes.push_back(say("lm_head.weight is stored, but is tied to the embedding. It counts once."));
  }
  if (!not_stored_.empty())
    notes.push_back(say("The files lack some weights, which are counted all the same: {}.",
                        listed(not_stored_, 3)));
  if (any_estimated_)
    notes.push_back(
        say("The model is quantized, and its weight files are missing. The size of its weights and "
            "the bytes read are lower bounds."));
  if (decoder_.names_no_type && !asked_)
    notes.push_back(say("The configuration names no type, so its weights are counted as {}.",
                        name_of(decoder_.dtype))
                        .with(by_place(for_command_line("Choose another type with {}.",
                                                        option_name("--weights")),
                                       say("Choose another type under Weights."))));
  if (asked_ && bits_of(*asked_).value() < 16)
    notes.push_back(
        say("The layers' matrices are counted as {}, with their scales. Embeddings, the head, "
            "routers and norms keep their types, as quantizers leave them.",
            name_of(*asked_)));
  return notes;
}

}  // namespace layerheat::decoders
