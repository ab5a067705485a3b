"""Write a model of transformers as a GGUF file of zeros, with the gguf package."""

import re

import gguf
import numpy as np
from recent_models import chosen_experts

ARCHITECTURES = {
    "mistral": "llama",
    "mixtral": "llama",
    "gemma3_text": "gemma3",
    "deepseek_v3": "deepseek2",
    "gpt_oss": "gpt-oss",
    "qwen3_5_text": "qwen35",
    "qwen3_5_moe_text": "qwen35moe",
    "gemma4_text": "gemma4",
    "llama4_text": "llama4",
    "nemotron_h": "nemotron_h_moe",
    "glm_moe_dsa": "glm-dsa",
    "minimax_m2": "minimax-m2",
}
STORED = "e_score|expert_bias|layer_scalar"  # The buffers that files hold.
# The converter's own changes to a name, before it looks the name up.
RENAMED = {
    "correction_bias": "correction.bias",
    "expert_bias": "expert_bias.bias",
    ".dt_bias": ".dt_proj.bias",
    "sinks": "sinks.weight",
    "layer_scalar": "layer_scalar.weight",
}


def gguf_tensors(model, architecture):
    """As llama.cpp's converter lays them out, under the names of the gguf package."""
    kind = next(key for key, name in gguf.MODEL_ARCH_NAMES.items() if name == architecture)
    names = gguf.get_tensor_name_map(kind, model.config.num_hidden_layers)
    corrections = [each for each in model.named_buffers() if re.search(STORED, each[0])]
    for name, weight in [*model.named_parameters(), *corrections]:
        key = name
        for old, new in RENAMED.items():
            key = key.replace(old, new)
        parts = {key: weight}
        if ".experts." in name:
            module = name.removesuffix("_bias") + (".bias" if name.endswith("_bias") else ".weight")
            rows = (
                weight.mT if architecture in ("gpt-oss", "llama4") and weight.dim() == 3 else weight
            )
            parts = {module: rows}
            if "gate_up" in name and architecture != "gemma4":
                halves = zip(("gate", "up"), rows.chunk(2, 1), strict=True)
                parts = {module.replace("gate_up", half): part for half, part in halves}
        elif "kv_b_proj" in name:
            heads = weight.unflatten(0, (model.config.num_attention_heads, -1))
            keys, values = heads.tensor_split([model.config.qk_nope_head_dim], 1)
            parts = {name.replace("kv_b", "k_b"): keys.mT, name.replace("kv_b", "v_b"): values}
        elif architecture == "gpt2" and ".c_" in name:
            parts = {name: weight.t()}
        elif re.search(r"(conv1d|conv\.conv)\.weight", name):
            parts = {name: weight.squeeze(1)}
        for key, part in parts.items():
            yield gguf_name(names, key, architecture), part.shape


def gguf_name(names, key, architecture):
    if architecture.startswith("nemotron"):
        is_routed = ".experts." in key
        key = key.replace("mixer", "mlp") if is_routed else re.sub(r"^model\.", "backbone.", key)
    if found := re.search(r"(\d+)\.router\.(per_expert_)?scale", key):
        return f"blk.{found[1]}.{'ffn_down_exps' if found[2] else 'ffn_gate_inp'}.scale"
    name = names.get_name(key, (".weight", ".bias"))
    assert name, key
    return name


def add_recent(writer, model):
    """The settings of layers with a state, and of layers that differ from each other."""
    config = model.config
    family = config.model_type
    if hasattr(config, "linear_num_value_heads"):
        writer.add_ssm_conv_kernel(config.linear_conv_kernel_dim)
        writer.add_ssm_state_size(config.linear_key_head_dim)
        writer.add_ssm_group_count(config.linear_num_key_heads)
        writer.add_ssm_time_step_rank(config.linear_num_value_heads)
        writer.add_ssm_inner_size(config.linear_value_head_dim * config.linear_num_value_heads)
    elif family == "nemotron_h":
        writer.add_ssm_conv_kernel(config.conv_kernel)
        writer.add_ssm_state_size(config.ssm_state_size)
        writer.add_ssm_group_count(config.n_groups)
        writer.add_ssm_time_step_rank(config.mamba_num_heads)
        writer.add_ssm_inner_size(config.mamba_head_dim * config.mamba_num_heads)
        if config.moe_latent_size:
            writer.add_moe_latent_size(config.moe_latent_size)
    elif family.startswith("lfm2"):
        writer.add_shortconv_l_cache(config.conv_L_cache)
        writer.add_leading_dense_block_count(getattr(config, "num_dense_layers", 0))
    elif family == "gemma4_text":
        writer.add_shared_kv_layers(config.num_kv_shared_layers)
        writer.add_embedding_length_per_layer_input(config.hidden_size_per_layer_input)
        writer.add_sliding_window_pattern([t == "sliding_attention" for t in config.layer_types])
    elif family == "llama4_text":
        writer.add_interleave_moe_layer_step(config.interleave_moe_layer_step)
    elif family == "glm_moe_dsa":
        writer.add_indexer_head_count(config.index_n_heads)
        writer.add_indexer_key_length(config.index_head_dim)
        writer.add_indexer_top_k(config.index_topk)
    elif family == "glm4_moe":
        writer.add_leading_dense_block_count(config.first_k_dense_replace)
        writer.add_expert_shared_count(config.n_shared_experts)


def add_unlike_layers(writer, model):
    """A layer without attention has 0 heads, and one without a network a width of 0."""
    config, layers = model.config, model.model.layers
    if config.model_type == "gemma4_text":
        own = [config.per_layer_config[index] for index in range(len(layers))]
        writer.add_head_count_kv([each.num_key_value_heads for each in own])
        writer.add_feed_forward_length([layer.mlp.up_proj.out_features for layer in layers])
        writer.add_key_length(own[-1].head_dim)
        writer.add_value_length(own[-1].head_dim)
        writer.add_key_length_swa(own[-2].head_dim)
        return
    types = config.layer_types
    writer.add_head_count_kv([config.num_key_value_heads * (t == "full_attention") for t in types])
    if config.model_type == "nemotron_h":
        writer.add_feed_forward_length(
            [config.intermediate_size * (t in ("mlp", "moe")) for t in types]
        )
        writer.add_key_length(config.head_dim)
    else:
        dense = getattr(layers[0].feed_forward, "w1", None)
        writer.add_feed_forward_length(dense.out_features if dense else config.intermediate_size)


def write_gguf(model, path, block_type=gguf.GGMLQuantizationType.Q8_0, extra=(), **options):
    """Give the bytes of its params."""
    config = model.config
    family = config.model_type
    architecture = ARCHITECTURES.get(family, family.replace("_", ""))
    writer = gguf.GGUFWriter(path, architecture, **options)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_token_list([str(token) for token in range(config.vocab_size)])
    if family == "gpt2":
        writer.add_feed_forward_length(config.n_inner)
    elif family.startswith(("gemma4", "nemotron", "lfm2")):
        add_unlike_layers(writer, model)
    elif hasattr(config, "kv_lora_rank"):
        writer.add_feed_forward_length(config.intermediate_size)
        writer.add_head_count_kv(1)
        writer.add_key_length(config.kv_lora_rank + config.qk_rope_head_dim)
        writer.add_value_length(config.kv_lora_rank)
        writer.add_key_length_mla(config.qk_head_dim)
        writer.add_value_length_mla(config.v_head_dim)
        writer.add_rope_dimension_count(config.qk_rope_head_dim)
        writer.add_q_lora_rank(config.q_lora_rank or 0)
        writer.add_kv_lora_rank(config.kv_lora_rank)
        writer.add_leading_dense_block_count(config.first_k_dense_replace)
        writer.add_expert_shared_count(config.n_shared_experts)
    else:
        sizes = ("intermediate_size_mlp", "intermediate_size", "moe_intermediate_size")
        writer.add_feed_forward_length(
            next(getattr(config, k) for k in sizes if hasattr(config, k))
        )
        writer.add_head_count_kv(config.num_key_value_heads)
        writer.add_key_length(config.head_dim)
        writer.add_value_length(config.head_dim)
    if getattr(config, "sliding_window", None):
        writer.add_sliding_window(config.sliding_window)
    if experts := [each for name, each in model.named_parameters() if ".experts." in name]:
        writer.add_expert_count(len(experts[0]))
        writer.add_expert_used_count(chosen_experts(config))
    add_recent(writer, model)
    size = 0
    for name, shape in [*gguf_tensors(model, architecture), *extra]:
        block, block_bytes = gguf.GGML_QUANT_SIZES[block_type]
        if len(shape) > 1 and shape[-1] % block == 0:
            data = np.zeros((*shape[:-1], shape[-1] // block * block_bytes), np.uint8)
            writer.add_tensor(name, data, raw_dtype=block_type)
        else:
            writer.add_tensor(name, data := np.zeros(shape, np.float32))
        size += 0 if re.search("exp_probs|layer_output_scale", name) else data.nbytes
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return size
