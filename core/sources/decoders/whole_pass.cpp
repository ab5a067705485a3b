// The whole graph of a decoder, from its tokens to the logits of the last one, or to its loss.
#include "core/model/costs/rules.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

class PassWriter {
 public:
  explicit PassWriter(Pass& pass)
      : pass_(pass), decoder_(pass.decoder), family_(*decoder_.family), names_(family_.names) {}

  void write(const std::vector<ModelInput>& inputs, const std::vector<std::size_t>& layers) {
    GraphBuilder& builder = pass_.builder();
    builder.reserve(layers.size() * 32, layers.size() * 56);
    builder.set_type(root_group, std::format("{}{}", family_.prefix, family_.classes.model));
    ids_ = {builder.add_input(inputs[0]), {DType::int64, Shape{pass_.batch, pass_.tokens}}};
    builder.add_input(inputs[1], false);
    body_ = pass_.module(root_group, decoder_.body, "*Model");
    Operand table;
    Operand hidden = embedded(names_.tokens, decoder_.vocabulary, decoder_.width, table);
    if (decoder_.layer_inputs) add_layer_inputs(hidden);
    for (const Layer& layer : decoder_.layers) add_angles(layer);
    if (!names_.positions.empty()) {
      const GroupId module = pass_.module(body_, names_.positions, "Embedding");
      const Operand positions =
          pass_.weight(module, "weight", {decoder_.most_positions, decoder_.width});
      hidden = pass_.residual(body_, hidden, looked_up(module, positions, 1));
    }
    const GroupId list = pass_.module(body_, names_.layers, "ModuleList");
    const std::string layer_class = std::string("*").append(family_.classes.layer);
    for (const std::size_t index : layers)
      hidden = through_layer(pass_.module(list, std::to_string(index), layer_class), hidden,
                             decoder_.layers[index]);
    const Operand logits = logits_of(pass_.norm(body_, names_.last_norm, hidden), table);
    builder.graph().tensors[logits.id].name = "logits";
    std::vector outputs{logits};
    if (pass_.choices.served) outputs.push_back(sampled(logits));
    if (pass_.trains()) {
      outputs.push_back(loss_of(logits));
      write_training(pass_, logits, outputs.back());
    }
    builder.end(outputs);
  }

 private:
  /// transformers computes the loss in float32, with the tokens as their own labels.
  Operand loss_of(Operand scores) {
    const GroupId module = pass_.module(root_group, "loss", "CrossEntropyLoss");
    const Shape shape = *scores.type.shape;
    if (scores.type.dtype != DType::float32)
      scores = pass_.add(
          module, {"aten::to", {.kind = Kind::movement}, {scores}, shape, 1, DType::float32});
    scores = pass_.add(module, {"aten::log_softmax",
                                rules::softmax(scores.type.elements()),
                                {scores},
                                shape,
                                1,
                                DType::float32});
    const Operand loss = pass_.add(module, {"aten::nll_loss",
                                            rules::reduction(ids_.type.elements()),
                                            {scores, ids_},
                                            {},
                                            1,
                                            DType::float32});
    pass_.node_of(loss).bytes_read = ids_.type.bytes() * 2;
    return loss;
  }

  /// The node takes time, but adds nothing to the model's counts.
  Operand sampled(const Operand& logits) {
    Operand tokens = pass_.add(pass_.module(root_group, "sampler", "Sampler"),
                               {"sample_and_schedule",
                                {.kind = Kind::movement, .in_place = true},
                                {logits},
                                {pass_.batch, 1}});
    Node& node = pass_.node_of(tokens);
    node.elements_written = node.bytes_written = node.bytes_read = 0;
    pass_.kernel_of(tokens) = {.type = ServerKernel::Type::sampling};
    Tensor& tensor = pass_.builder().graph().tensors[tokens.id];
    tensor.name = "next_tokens";
    tensor.type.dtype = tokens.type.dtype = DType::int64;
    return tokens;
  }

  Operand looked_up(GroupId module, const Operand& table, std::int64_t batch) {
    const Operand rows = pass_.add(module, {"aten::embedding",
                                            {.kind = Kind::embedding},
                                            {table, ids_},
                                            {batch, pass_.tokens, table.type.shape->back()}});
    pass_.node_of(rows).bytes_read =
        (table.type.bytes() / table.type.size(0) * batch * pass_.tokens) + ids_.type.bytes();
    return rows;
  }

  /// Each GPU holds a part of the vocabulary, and has zeros for the other tokens.
  Operand embedded(std::string_view name, std::int64_t vocabulary, std::int64_t width,
                   Operand& table) {
    const GroupId module = pass_.module(body_, name, "Embedding");
    table = pass_.weight(module, "weight", {vocabulary, width}, Use::embedding);
    pass_.plan.add_weight(table.type.bytes(), any_parts);
    Operand rows = looked_up(module, table, pass_.batch);
    if (family_.scales_tokens)
      rows = pass_.fused(
          pass_.elementwise(module, "aten::mul", {rows, pass_.buffer(module, "embed_scale", {})}),
          rows);
    return pass_.all_reduced(module, rows);
  }

  void add_layer_inputs(const Operand& hidden) {
    const auto [vocabulary, width] = *decoder_.layer_inputs;
    const std::int64_t layers = std::ssize(decoder_.layers);
    Operand table;
    const Operand rows = embedded("embed_tokens_per_layer", vocabulary, layers * width, table);
    const Operand projected =
        pass_.linear(body_, "per_layer_model_projection", hidden, layers * width);
    const Operand normed =
        pass_.norm(body_, "per_layer_projection_norm",
                   viewed(projected, {pass_.batch, pass_.tokens, layers, width}));
    layer_inputs_ = pass_.elementwise(body_, "aten::add", {normed, rows}, 3, 3);
  }

  /// Gemma has other rotary frequencies in its sliding layers than in the rest.
  [[nodiscard]] bool has_second_angles(const Layer& layer) const {
    return family_.sliding == Sliding::most && layer.slides;
  }

  void add_angles(const Layer& layer) {
    constexpr int kernels = 9;
    Angles& own = angles_.at(has_second_angles(layer) ? 1 : 0);
    if (names_.rotary.empty() || !own.empty()) return;
    std::string prefix;
    if (family_.sliding == Sliding::most)
      prefix = layer.slides ? "sliding_attention_" : "full_attention_";
    const GroupId module = pass_.module(body_, names_.rotary, "*RotaryEmbedding");
    const Shape pairs{(layer.rotary_width + 1) / 2};
    const Operand frequencies = pass_.buffer(module, prefix + "inv_freq", pairs);
    pass_.buffer(module, prefix + "original_inv_freq", pairs);
    const Operand angles = pass_.add(module, {"rotary_angles",
                                              rules::elementwise(Count(pass_.tokens) * pairs[0]),
                                              {frequencies, ids_},
                                              {1, pass_.tokens, layer.rotary_width},
                                              kernels});
    own = {pass_.elementwise(module, "aten::cos", {angles}),
           pass_.elementwise(module, "aten::sin", {angles})};
    for (const Operand& each : {angles, own[0], own[1]}) pass_.plan.drop(pass_.producer_of(each));
  }

  Operand mixed(GroupId module, const Operand& input, const Layer& layer) {
    const Angles& angles = angles_.at(has_second_angles(layer) ? 1 : 0);
    if (layer.mixer == Mixer::attention) return attention(pass_, module, input, angles, layer);
    return layer.mixer <= Mixer::sparse_attention
               ? latent_attention(pass_, module, input, angles, layer)
               : recurrent_mixer(pass_, module, input, layer.mixer);
  }

  Operand with_layer_input(GroupId module, const Operand& hidden) {
    const std::int64_t width = decoder_.layer_inputs->width;
    const Operand own = pass_.add(
        module, {"aten::select", {.kind = Kind::view}, {layer_inputs_}, with_width(hidden, width)});
    const Operand gate =
        activated(pass_, module, pass_.linear(module, "per_layer_input_gate", hidden, width));
    const Operand change = pass_.linear(
        module, "per_layer_projection",
        pass_.fused(pass_.elementwise(module, "aten::mul", {gate, own}), gate), decoder_.width);
    return pass_.residual(module, hidden, pass_.norm(module, "post_per_layer_input_norm", change));
  }

  Operand through_layer(GroupId module, Operand hidden, const Layer& layer) {
    const auto add = [&](const Operand& change, std::string_view norm) {
      hidden =
          pass_.residual(module, hidden, norm.empty() ? change : pass_.norm(module, norm, change));
    };
    if (layer.mixer != Mixer::none)
      add(mixed(module, pass_.norm(module, names_.before_attention, hidden), layer),
          names_.after_attention);
    if (layer.feed_forward != FeedForward::none)
      add(feed_forward(pass_, module, hidden, layer), names_.after_feed_forward);
    if (decoder_.layer_inputs) hidden = with_layer_input(module, hidden);
    if (names_.layer_scale.empty()) return hidden;
    const Operand scale =
        pass_.weight(module, names_.layer_scale, {1}, Use::other, 1, Role::buffer);
    return pass_.fused(pass_.elementwise(module, "aten::mul", {hidden, scale}), hidden);
  }

  Operand logits_of(const Operand& hidden, const Operand& table) {
    const std::int64_t width = decoder_.width;
    pass_.on_last_token = !pass_.trains();
    const Operand last =
        pass_.trains()
            ? hidden
            : pass_.add(root_group,
                        {"aten::slice", {.kind = Kind::view}, {hidden}, {pass_.batch, 1, width}});
    Operand logits;
    if (decoder_.tied) {
      logits = pass_.add(pass_.module(root_group, decoder_.head, "Linear"),
                         {"aten::linear",
                          rules::product(last.type.span(0, -1) * decoder_.vocabulary, width),
                          {last, table},
                          with_width(last, decoder_.vocabulary)});
      pass_.multiplies(logits, table,
                       {.type = ServerKernel::Type::product,
                        .parts = any_parts,
                        .inputs = width,
                        .outputs = decoder_.vocabulary});
    } else {
      logits = pass_.linear(root_group, decoder_.head, last, decoder_.vocabulary,
                            {.parts = any_parts, .use = Use::head});
    }
    return decoder_.caps_logits ? pass_.elementwise(root_group, "soft_cap", {logits}, 3, 3)
                                : logits;
  }

  Pass& pass_;
  const Decoder& decoder_;
  const Family& family_;
  const Names& names_;
  GroupId body_;
  Operand ids_;
  Operand layer_inputs_;
  std::array<Angles, 2> angles_;
};

}  // namespace

void write_pass(Pass& pass, const std::vector<ModelInput>& inputs,
                const std::vector<std::size_t>& layers) {
  PassWriter(pass).write(inputs, layers);
}

}  // namespace layerheat::decoders
