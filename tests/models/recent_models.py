"""Random configurations of the families of 2025 and 2026, and what transformers makes of them."""

import torch
import transformers
from torch.utils._pytree import tree_leaves

DELTA_NETS = ("qwen3_next", "qwen3_5_text", "qwen3_5_moe_text")
SPARSE = ("deepseek_v32", "glm_moe_dsa")
RECENT = (*DELTA_NETS, *SPARSE, "gemma4_text", "llama4_text", "nemotron_h", "lfm2", "lfm2_moe")
RECENT += ("glm4_moe", "minimax_m2")


def recent_config(family, random):
    def size(step, most=3):
        return step * random.randint(1, most)

    def flags(names):
        return {name: random.random() < 0.5 for name in names.split()}

    def mixed(*kinds):
        """Each kind is there, and the last one stands last."""
        rest = [*kinds[:-1], *random.choices(kinds, k=layers - len(kinds))]
        return [*random.sample(rest, len(rest)), kinds[-1]]

    layers, experts = random.randint(4, 7), random.choice([4, 8])
    config = {
        "model_type": family,
        "dtype": "bfloat16",
        "pad_token_id": None,
        "vocab_size": size(64),
        "hidden_size": size(32),
        "intermediate_size": size(32, 6),
        "num_hidden_layers": layers,
        "num_attention_heads": 4,
        "num_key_value_heads": random.choice([1, 2, 4]),
        "head_dim": size(16),
        "max_position_embeddings": 256,
        **flags("tie_word_embeddings attention_bias"),
    }
    mixture = {"num_experts_per_tok": random.randint(1, 2), "moe_intermediate_size": size(32)}
    grouped = mixture | {"n_routed_experts": experts, "n_group": 2, "topk_group": 1}
    grouped |= {"n_shared_experts": size(1, 2), "first_k_dense_replace": random.randint(0, 3)}
    if family in DELTA_NETS:
        key_heads = size(1, 2)
        config |= {
            "layer_types": mixed("linear_attention", "full_attention"),
            "linear_conv_kernel_dim": random.randint(2, 4),
            "linear_key_head_dim": size(8),
            "linear_value_head_dim": size(8),
            "linear_num_key_heads": key_heads,
            "linear_num_value_heads": size(key_heads, 2),
        }
        if family != "qwen3_5_text":
            config |= mixture | {"num_experts": experts}
            config["shared_expert_intermediate_size"] = size(32)
    elif family in SPARSE:
        del config["head_dim"]
        config |= grouped | {
            "num_key_value_heads": 4,
            "q_lora_rank": size(32),
            "kv_lora_rank": size(32),
            "qk_nope_head_dim": size(16),
            "qk_rope_head_dim": size(8, 2),
            "v_head_dim": size(8),
            "index_topk": random.randint(4, 40),
            "index_head_dim": size(16),
            "index_n_heads": size(2),
        }
    elif family == "gemma4_text":
        config |= flags("attention_k_eq_v use_double_wide_mlp enable_moe_block") | {
            "layer_types": (["sliding_attention", "full_attention"] * layers)[-layers:],
            "sliding_window": random.randint(2, 40),
            "global_head_dim": size(32),
            "num_global_key_value_heads": size(1, 2),
            "num_kv_shared_layers": random.randint(0, 2),
            "hidden_size_per_layer_input": random.choice([0, 32]),
            "vocab_size_per_layer_input": config["vocab_size"],
            "num_experts": experts,
            "top_k_experts": 2,
            "moe_intermediate_size": size(32),
        }
    elif family == "llama4_text":
        config |= flags("use_qk_norm") | {
            "intermediate_size_mlp": size(32),
            "num_local_experts": experts,
            "num_experts_per_tok": 1,
            "interleave_moe_layer_step": size(1, 2),
            "attention_chunk_size": random.randint(2, 40),
        }
    elif family == "nemotron_h":
        del config["num_hidden_layers"]
        config |= (
            grouped
            | flags("use_conv_bias use_bias")
            | {
                "hybrid_override_pattern": "".join(mixed(*"ME-*")),
                "mamba_num_heads": size(4, 2),
                "mamba_head_dim": size(8),
                "ssm_state_size": size(8),
                "n_groups": size(1, 2),
                "conv_kernel": random.randint(2, 4),
                "moe_shared_expert_intermediate_size": size(32),
                "moe_latent_size": random.choice([None, 32]),
                "tie_word_embeddings": False,
            }
        )
    elif family.startswith("lfm2"):
        del config["head_dim"]
        config |= flags("conv_bias block_auto_adjust_ff_dim") | {
            "layer_types": mixed("conv", "full_attention"),
            "conv_L_cache": random.randint(2, 4),
            "block_multiple_of": 32,
        }
        if family == "lfm2_moe":
            config |= mixture | flags("use_expert_bias")
            config |= {"num_experts": experts, "num_dense_layers": random.randint(0, 3)}
    elif family == "glm4_moe":
        config |= grouped | flags("use_qk_norm")
    else:
        config |= {"num_local_experts": experts, "num_experts_per_tok": 2}
    return config


def chosen_experts(config):
    return getattr(config, "num_experts_per_tok", None) or getattr(config, "top_k_experts", None)


def visited_params(model):
    """The elements of each param that one token meets."""
    return {
        name: weight[0].numel() * chosen_experts(model.config)
        if ".experts." in name
        else weight.numel()
        for name, weight in model.named_parameters()
    }


def weight_macs(model, batch, tokens):
    """Every matrix and filter meets each new token once. The head meets only the last."""
    shapes = dict(model.named_parameters())
    inside = sum(
        count
        for name, count in visited_params(model).items()
        if shapes[name].dim() > 1 and not any(word in name for word in ("embed", "bias", "lm_head"))
    )
    return batch * (tokens * inside + model.lm_head.weight.numel())


def kept_bytes(cache, *kinds):
    kept = tree_leaves([getattr(layer, kind, None) for layer in cache.layers for kind in kinds])
    return sum(tensor.nbytes for tensor in kept if torch.is_tensor(tensor))


def encoder_bytes(folder):
    """The bytes of a multimodal model's params outside its text decoder, in bfloat16."""
    config = transformers.AutoConfig.from_pretrained(folder)
    with torch.device("meta"):
        model = transformers.AutoModelForImageTextToText.from_config(config)
    return 2 * sum(
        weight.numel()
        for name, weight in model.named_parameters()
        if "language_model" not in name and not name.startswith("lm_head")
    )
