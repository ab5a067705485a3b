"""Write a model of transformers as a GGUF file of zeros, with the gguf package."""

import gguf
import numpy as np

ARCHITECTURES = {
    "mistral": "llama",
    "mixtral": "llama",
    "gemma3_text": "gemma3",
    "deepseek_v3": "deepseek2",
    "gpt_oss": "gpt-oss",
}


def gguf_tensors(model, architecture):
    """As llama.cpp's converter lays them out, under the names of the gguf package."""
    kind = next(key for key, name in gguf.MODEL_ARCH_NAMES.items() if name == architecture)
    names = gguf.get_tensor_name_map(kind, model.config.num_hidden_layers)
    corrections = [each for each in model.named_buffers() if "e_score" in each[0]]
    for name, weight in [*model.named_parameters(), *corrections]:
        parts = {name.replace("correction_bias", "correction.bias"): weight}
        if ".experts." in name:
            module = name.removesuffix("_bias") + (".bias" if name.endswith("_bias") else ".weight")
            rows = weight.mT if architecture == "gpt-oss" and weight.dim() == 3 else weight
            parts = {module: rows}
            if "gate_up" in name:
                halves = zip(("gate", "up"), rows.chunk(2, 1), strict=True)
                parts = {module.replace("gate_up", half): part for half, part in halves}
        elif "kv_b_proj" in name:
            heads = weight.unflatten(0, (model.config.num_attention_heads, -1))
            keys, values = heads.tensor_split([model.config.qk_nope_head_dim], 1)
            parts = {name.replace("kv_b", "k_b"): keys.mT, name.replace("kv_b", "v_b"): values}
        elif architecture == "gpt2" and ".c_" in name:
            parts = {name: weight.t()}
        elif name.endswith("sinks"):
            parts = {f"{name}.weight": weight}
        for key, part in parts.items():
            yield names.get_name(key, (".weight", ".bias")), part.shape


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
    elif family == "deepseek_v3":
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
        writer.add_feed_forward_length(config.intermediate_size)
        writer.add_head_count_kv(config.num_key_value_heads)
        writer.add_key_length(config.head_dim)
        writer.add_value_length(config.head_dim)
    if getattr(config, "sliding_window", None):
        writer.add_sliding_window(config.sliding_window)
    if hasattr(config, "num_experts_per_tok"):
        writer.add_expert_count(model.model.layers[-1].mlp.experts.num_experts)
        writer.add_expert_used_count(config.num_experts_per_tok)
    size = 0
    for name, shape in [*gguf_tensors(model, architecture), *extra]:
        block, block_bytes = gguf.GGML_QUANT_SIZES[block_type]
        if len(shape) > 1 and shape[-1] % block == 0:
            data = np.zeros((*shape[:-1], shape[-1] // block * block_bytes), np.uint8)
            writer.add_tensor(name, data, raw_dtype=block_type)
        else:
            writer.add_tensor(name, data := np.zeros(shape, np.float32))
        size += 0 if "exp_probs" in name else data.nbytes
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return size
