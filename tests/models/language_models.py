"""Random configurations of every family, and what transformers itself makes of them."""

import json
import struct
from pathlib import Path

import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode

MIXTURES = ("mixtral", "qwen2_moe", "qwen3_moe", "deepseek_v3", "gpt_oss")
FAMILIES = ("gpt2", "llama", "mistral", "qwen2", "qwen3", "gemma", "gemma2", "gemma3_text", "phi3")
FAMILIES += MIXTURES


def small_config(family, random):
    """Every key is there, also those that this family does not read."""
    layers, cached = random.randint(1, 5), random.choice([1, 2, 4])
    experts = random.choice([4, 8])
    kinds = ["sliding_attention", "full_attention"]
    config = {
        "model_type": family,
        "dtype": "bfloat16",
        "pad_token_id": None,
        "vocab_size": 32 * random.randint(2, 9),
        "hidden_size": 32 * random.randint(1, 4),
        "intermediate_size": 32 * random.randint(1, 6),
        "num_hidden_layers": layers,
        "num_attention_heads": 4,
        "num_key_value_heads": cached,
        "head_dim": 8 * random.randint(1, 4),
        "max_position_embeddings": 256,
        "hidden_act": random.choice(["silu", "gelu_new", "relu"]),
        "sliding_window": random.randint(2, 40),
        "max_window_layers": random.randint(0, layers),
        "sliding_window_pattern": random.randint(2, 4),
    }
    flags = "tie_word_embeddings attention_bias mlp_bias qkv_bias use_sliding_window norm_topk_prob"
    config |= {key: random.random() < 0.5 for key in flags.split()}
    if family in ("qwen2", "qwen3", "gemma2", "gemma3_text", "gpt_oss") and random.random() < 0.4:
        config |= {"layer_types": random.choices(kinds, k=layers), "use_sliding_window": True}
    if family == "phi3":
        config["partial_rotary_factor"] = random.choice([0.5, 1.0])
    if family == "gpt2":
        names = {"n_embd": "hidden_size", "n_layer": "num_hidden_layers"}
        names |= {"n_head": "num_attention_heads", "n_inner": "intermediate_size"}
        config |= {new: config.pop(old) for new, old in names.items()}
        del config["sliding_window"], config["num_key_value_heads"], config["head_dim"]
    if family in MIXTURES:
        key = {"qwen2_moe": "num_experts", "deepseek_v3": "n_routed_experts"}.get(
            family, random.choice(["num_experts", "num_local_experts"])
        )
        config |= {
            key: experts,
            "num_experts_per_tok": random.randint(1, 2),
            "moe_intermediate_size": 32 * random.randint(1, 3),
            "shared_expert_intermediate_size": 32 * random.randint(1, 3),
            "decoder_sparse_step": random.randint(1, 2),
            "mlp_only_layers": random.sample(range(layers), random.randint(0, 1)),
        }
    if family == "deepseek_v3":
        del config["sliding_window"], config["head_dim"]
        config |= {
            "num_key_value_heads": 4,
            "q_lora_rank": random.choice([None, 32, 64]),
            "kv_lora_rank": 32 * random.randint(1, 2),
            "qk_nope_head_dim": 32 * random.randint(1, 2),
            "qk_rope_head_dim": 8 * random.randint(1, 2),
            "v_head_dim": 8 * random.randint(1, 3),
            "n_shared_experts": random.randint(1, 2),
            "first_k_dense_replace": random.randint(0, layers),
            "n_group": 2,
            "topk_group": 1,
        }
    return config


def with_absent_keys(config, random):
    """Keys that must agree with each other go together, or stay."""
    together = [
        ["hidden_size", "num_attention_heads", "num_key_value_heads", "n_embd", "n_head"],
        ["num_experts", "num_local_experts", "n_routed_experts", "num_experts_per_tok"],
        ["layer_types", "use_sliding_window"],
    ]
    kept = ["model_type", "pad_token_id", "num_hidden_layers", "n_layer", "n_group", "topk_group"]
    alone = [[key] for key in config if key not in kept and not any(key in t for t in together)]
    absent = {key for keys in together + alone if random.random() < 0.3 for key in keys}
    return {key: value for key, value in config.items() if key not in absent}


def write_config(config, folder="model"):
    Path(folder).mkdir(exist_ok=True)
    (Path(folder) / "config.json").write_text(json.dumps(config))
    return Path(folder)


def build(folder, device="meta", loader=transformers.AutoModelForCausalLM):
    config = transformers.AutoConfig.from_pretrained(folder)
    with torch.device(device):
        return loader.from_config(config, dtype=torch.bfloat16).eval()


def grouped_flops(rows, weights, *_, **__):
    """PyTorch's counter has no rule for the experts' product."""
    return 2 * rows[0] * weights[1] * weights[2]


@torch.no_grad()
def run_pass(model, batch, tokens, cache=None):
    """Give the MACs, those of each module, and the cache afterwards."""
    ids = torch.zeros(batch, tokens, dtype=torch.long, device="meta")
    rules = {torch.ops.aten._grouped_mm: grouped_flops}
    with FlopCounterMode(display=False, custom_mapping=rules) as counter:
        result = model(ids, past_key_values=cache, use_cache=True, logits_to_keep=1)
    macs = {
        name.partition(".")[2]: sum(counts.values()) // 2
        for name, counts in counter.get_flop_counts().items()
    }
    # The rotary angles are an outer product, which adds nothing up.
    angles = sum(count for name, count in macs.items() if name.endswith("rotary_emb"))
    return counter.get_total_flops() // 2 - angles, macs, result.past_key_values


def cache_bytes(cache):
    return sum(layer.keys.nbytes + layer.values.nbytes for layer in cache.layers)


def active_params(model):
    chosen = getattr(model.config, "num_experts_per_tok", 0)
    return sum(
        weight[0].numel() * chosen if ".experts." in name else weight.numel()
        for name, weight in model.named_parameters()
    )


def write_header(path, tensors):
    """A safetensors file of any size that takes no room, from names to (type, shape)."""
    widths = {"I32": 4, "F32": 4, "U32": 4, "F16": 2, "BF16": 2, "F8_E4M3": 1, "U8": 1, "I8": 1}
    header, end = {}, 0
    for name, (dtype, shape) in tensors.items():
        start, end = end, end + widths[dtype] * torch.Size(shape).numel()
        header[name] = {"dtype": dtype, "shape": list(shape), "data_offsets": [start, end]}
    text = json.dumps(header).encode()
    with Path(path).open("wb") as file:
        file.write(struct.pack("<Q", len(text)) + text)
        file.truncate(8 + len(text) + end)
    return end
