#include "core/sources/decoders/weights.h"

#include <fnmatch.h>

#include <algorithm>
#include <cmath>

#include "core/base/advice.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::decoders {
namespace {

constexpr std::int64_t weights_per_scale = 128;

/// 8-bit types have a 16-bit scale per row. int4 has a 16-bit scale and a 4-bit zero point per
/// group, as in AWQ. fp4 has an 8-bit scale per 16 weights, or in MXFP4 per 32.
TensorType quantized(const Shape& shape, std::int64_t inputs, DType dtype, bool is_mxfp4) {
  TensorType type{dtype, shape};
  const Count rows = type.span(0) / inputs;
  if (dtype == DType::float4_e2m1) {
    const std::int64_t group = is_mxfp4 ? 32 : 16;
    type.packed = {type.bytes() + (rows * ((inputs + group - 1) / group)),
                   is_mxfp4 ? Packing::mxfp4 : Packing::nvfp4};
    return type;
  }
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

Weights::Weights(const Decoder& decoder, const Choices& choices)
    : decoder_(decoder),
      asked_(choices.weights),
      float_type_(choices.float_type),
      only_experts_(choices.served && decoder.experts.count > 0 && asked_ &&
                    bits_of(*asked_) == 4) {
  if (!float_type_ && asked_ && bits_of(*asked_).value() >= 16) float_type_ = asked_;
}

TensorType Weights::converted(TensorType type) const {
  if (float_type_ && type.packed.form == Packing::none) type.dtype = *float_type_;
  return type;
}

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

TensorType Weights::as_configured(const std::string& name, const Shape& shape, Use use) {
  TensorType type{decoder_.dtype, shape};
  if (!decoder_.quantization) return type;
  const Quantization& settings = *decoder_.quantization;
  const Packing packing = settings.packing;
  const std::optional<double> bits = settings.least_bits;
  const std::string module = name.substr(0, name.rfind('.'));
  const auto skips = [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), module.c_str(), 0) == 0;
  };
  if (use == Use::other || (use == Use::head && !settings.includes_head) ||
      (use == Use::embedding && !settings.includes_embedding) ||
      (packing == Packing::mxfp4 && use != Use::experts) ||
      std::ranges::any_of(settings.skipped, skips))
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
      checkpoint.weights.empty() ? nullptr : checkpoint.find(checkpoint_key(decoder_, name));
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
  if (asked_ && bits_of(*asked_).value() >= 16) return {*float_type_, shape};
  if (only_experts_ && use == Use::projection) return converted({decoder_.dtype, shape});
  if (asked_ && (use == Use::projection || use == Use::experts))
    return quantized(shape, std::max<std::int64_t>(inputs, 1), *asked_,
                     decoder_.quantization && decoder_.quantization->packing == Packing::mxfp4);
  return converted(type ? *type : as_configured(name, shape, use));
}

std::string checkpoint_key(const Decoder& decoder, const std::string& name) {
  if (name.starts_with(decoder.head)) return "lm_head" + name.substr(decoder.head.size());
  std::string key = name.substr(std::min(decoder.body.size() + 1, name.size()));
  if (key.ends_with(".experts.up_proj")) key.insert(key.rfind('.') + 1, "gate_");
  return key;
}

std::optional<TensorType> Weights::adapter_matrix(const std::string& name) {
  const StoredWeight* stored = decoder_.adapter.find(checkpoint_key(decoder_, name));
  if (stored == nullptr || stored->first.rank() != 2) return std::nullopt;
  used_.insert(stored);
  return converted(stored->first);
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

/// Whether no program runs this weight by default. Such are those of a layer that drafts further
/// tokens, and the projections of a layer that shares another's keys.
bool Weights::is_spare(const StoredWeight& weight) const {
  const std::vector<std::string> parts = split(weight.names[0], '.');
  if (parts[0] == "mtp" || weight.names[0].starts_with("model.mtp.")) return true;
  const auto list = std::ranges::find_if(
      parts, [](const std::string& each) { return each == "blk" || each == "layers"; });
  const std::int64_t layer = parts.end() - list > 2 ? parse_integer(list[1]).value_or(-1) : -1;
  if (layer < 0 || belongs_to_encoder(weight)) return false;
  if (layer >= std::ssize(decoder_.layers))
    return decoder_.experts.count > 0 || decoder_.latent ||
           decoder_.family->recurrent != Mixer::none;
  return decoder_.layers[static_cast<std::size_t>(layer)].shares &&
         (list[2] == "self_attn" || list[2] == "indexer" || list[2].starts_with("attn_"));
}

/// Whether a weight belongs to an encoder. Ollama keeps encoders in the decoder's GGUF file, with
/// the prefixes below.
bool Weights::belongs_to_encoder(const StoredWeight& weight) const {
  const std::string& name = weight.names[0];
  if (name.starts_with("v.") || name.starts_with("mm.") || name.starts_with("a.")) return true;
  return decoder_.multimodal && !name.contains("language_model.") &&
         !name.starts_with("model.layers.") && !name.starts_with("blk.") && !name.contains("mtp.");
}

Sum Weights::encoder_bytes() const {
  Sum bytes;
  bool has_encoder = false;
  for (const StoredWeight* weight : unused(decoder_.checkpoint)) {
    if (!belongs_to_encoder(*weight)) continue;
    const std::string& name = weight->names[0];
    has_encoder |= !name.contains("projector") && !name.starts_with("mm.");
    bytes += float_type_ && weight->packing == Packing::none
                 ? weight->elements * (bits_of(*float_type_) / 8)
                 : weight->bytes;
  }
  if (decoder_.multimodal && !(has_encoder && decoder_.checkpoint.complete)) {
    const Count configured =
        decoder_.encoder_params * (bits_of(float_type_.value_or(decoder_.dtype)) / 8);
    bytes = {configured.known() ? configured.value() : bytes.value, configured.known()};
  }
  return bytes += decoder_.projector_bytes;
}

Sum Weights::other_bytes() const { return encoder_bytes() += decoder_.duplicate_bytes; }

bool Weights::is_tie_uncertain() const {
  // torch.save writes tied weights once, so a file that is large enough for both may be untied.
  const Count head = TensorType{decoder_.dtype, Shape{decoder_.vocabulary, decoder_.width}}.bytes();
  const std::int64_t more = decoder_.pickled_bytes.or_zero() - plain_bytes_.or_zero();
  return decoder_.tie_is_uncertain ||
         (decoder_.tied && more > head.or_zero() / 2 && more < 2 * head.or_zero());
}

bool Weights::lacks_work() const {
  const auto would_be_used = [&](const StoredWeight* weight) {
    return !belongs_to_encoder(*weight) && !is_spare(*weight);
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
  Sum bytes;
  std::vector<std::string> names;
  for (const Checkpoint* each : {&decoder_.checkpoint, &decoder_.adapter}) {
    for (const StoredWeight* weight : unused(*each)) {
      if (each == &decoder_.checkpoint && belongs_to_encoder(*weight)) continue;
      bytes += weight->bytes;
      std::ranges::transform(weight->names, std::back_inserter(names), printable);
    }
  }
  std::ranges::sort(names);
  if (const std::int64_t encoders = encoder_bytes().value; encoders > 0) {
    notes.push_back(
        say("This model is multimodal. Only its text decoder is counted, but its "
            "memory includes the encoders' {}.",
            bytes_text(static_cast<double>(encoders))));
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
  if (decoder_.names_no_type && !asked_ && !float_type_ && !decoder_.quantization)
    notes.push_back(say("The configuration names no type, so its weights are counted as {}.",
                        name_of(decoder_.dtype))
                        .with(by_place(for_command_line("Choose another type with {}.",
                                                        option_name("--weights")),
                                       say("Choose another type under Weights."))));
  if (only_experts_)
    notes.push_back(
        say("The routed experts are counted as {}, with their scales. All else has 16 "
            "bits, as in published mixtures.",
            name_of(*asked_)));
  if (asked_ && bits_of(*asked_).value() < 16 && !only_experts_)
    notes.push_back(
        say("The layers' matrices are counted as {}, with their scales. Embeddings, the head, "
            "routers and norms keep their types, as quantizers leave them.",
            name_of(*asked_)));
  return notes;
}

}  // namespace layerheat::decoders
