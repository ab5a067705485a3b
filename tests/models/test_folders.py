"""Folders and GGUF files as people really have them, against what transformers loads."""

import json
import math
import shutil
import textwrap
from functools import reduce
from pathlib import Path
from random import Random

import gguf_files
import pytest
import torch
import transformers
from gguf_files import write_gguf
from language_models import build, small_config, write_config, write_header
from safetensors.torch import load_file, save_file
from support import exact_totals, notes_of, refusal, stats

SIZES = {"vocab_size": 96, "hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2}
SIZES |= {"num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 16, "pad_token_id": 0}
LLAMA = SIZES | {"model_type": "llama", "dtype": "bfloat16"}
TABLE, HEAD = "model.embed_tokens.weight", "lm_head.weight"


def saved_llama(**more):
    model = build(write_config(LLAMA | more), "cpu")
    model.save_pretrained("model")
    return model


def change_weights(change, path="model/model.safetensors"):
    weights = {name: each.clone() for name, each in load_file(path).items()}
    change(weights)
    save_file(weights, path, {"format": "pt"})


def last_differs(weights):
    weights[HEAD] = weights[TABLE].clone()
    weights[HEAD][-1, -1] += 1


@pytest.mark.parametrize(
    "change",
    [
        last_differs,
        lambda weights: weights.update({HEAD: weights[TABLE].clone()}),
        lambda weights: weights.update({HEAD: weights.pop(TABLE)}),
    ],
)
def test_the_stored_weights_decide_a_tie(change):
    saved_llama(tie_word_embeddings=True)
    change_weights(change)
    loaded = transformers.AutoModelForCausalLM.from_pretrained("model")
    assert exact_totals("model")["params"] == loaded.num_parameters()
    assert "lack" not in notes_of(stats("model"))


def test_a_tie_is_open_where_the_values_break_off():
    saved_llama(tie_word_embeddings=True)
    change_weights(last_differs)
    data = Path("model/model.safetensors").read_bytes()
    Path("model/model.safetensors").write_bytes(data[: 8 + int.from_bytes(data[:8], "little")])
    assert "params" in stats("model")["totals"]["uncertain"]


def test_a_tie_is_open_where_a_head_is_stored_but_cannot_be_compared():
    def is_open():
        return "params" in stats("model")["totals"]["uncertain"]

    saved_llama(tie_word_embeddings=True)
    change_weights(lambda weights: weights.update({HEAD: weights[TABLE].float()}))
    assert is_open()
    Path("model/model.safetensors").unlink()
    index = Path("model/model.safetensors.index.json")
    index.write_text(json.dumps({"weight_map": {HEAD: "a.safetensors"}}))
    assert is_open()
    index.unlink()
    write_config(LLAMA | {"tie_word_embeddings": True, "vocab_size": 4096})
    weights = build("model", "cpu").state_dict()
    torch.save(weights, "model/pytorch_model.bin")
    assert not is_open()
    torch.save(weights | {HEAD: weights[HEAD] + 1}, "model/pytorch_model.bin")
    assert is_open()


def test_encoders_that_a_folder_only_hints_at():
    assert stats(write_config(LLAMA), "--gpu", "t4")["fit"]["fits"]
    write_config(LLAMA | {"mm_vision_tower": "clip"})
    assert stats("model", "--gpu", "t4")["fit"]["fits"] is None
    write_gguf(build(write_config(LLAMA)), "model.gguf")
    alone = stats("model.gguf", "--gpu", "t4")["fit"]["needed_bytes"]
    Path("mmproj-f16.gguf").write_bytes(bytes(5000))
    assert stats("model.gguf", "--gpu", "t4")["fit"]["needed_bytes"] == alone + 5000


def test_mistrals_own_layout_is_read_when_it_is_named():
    model = saved_llama()
    own = {"model.": "", "embed_tokens": "tok_embeddings", "lm_head": "output", "_proj": ""}
    own |= {"self_attn.": "attention.w", "input_layernorm": "attention_norm"}
    own |= {"post_attention_layernorm": "ffn_norm", "mlp.": "feed_forward."}
    own |= {".gate": ".w1", ".down": ".w2", ".up": ".w3"}
    tensors = {}
    for name, weight in model.named_parameters():
        tensors[reduce(lambda text, pair: text.replace(*pair), own.items(), name)] = (
            "F32",
            weight.shape,
        )
    size = write_header("model/consolidated.safetensors", tensors)
    report = stats("model/consolidated.safetensors", "--prompt", 1, "--cache", "bf16")
    assert (report["totals"]["param_bytes"], report["warnings"]) == (size, [])


@pytest.mark.parametrize("inner", [False, True])
@pytest.mark.parametrize("outer", [False, True, None])
@pytest.mark.parametrize(
    "kind", ["gemma3", "llava", "llava_next", "mistral3", "qwen2_5_vl", "qwen3_vl", "qwen3_vl_moe"]
)
def test_the_head_of_a_multimodal_model(kind, outer, inner):
    experts = {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 32}
    text = SIZES | experts | {"tie_word_embeddings": inner}
    if kind == "qwen2_5_vl":
        text["model_type"] = "qwen2_5_vl_text"
    config = {"model_type": kind, "text_config": text}
    write_config(config | ({} if outer is None else {"tie_word_embeddings": outer}))
    model = build("model", loader=transformers.AutoModelForImageTextToText)
    params = sum(
        each.numel()
        for name, each in model.named_parameters()
        if "language_model" in name or name == HEAD
    )
    totals = stats("model")["totals"]
    if "params" in totals["uncertain"]:
        assert outer is None
        assert totals["params"] <= params
    else:
        assert totals["params"] == params


def write_adapter(**more):
    stem = "base_model.model.model.layers.1.mlp.up_proj"
    matrices = {
        f"{stem}.lora_A.weight": torch.ones(8, 64),
        f"{stem}.lora_B.weight": torch.ones(128, 8),
    }
    save_file(matrices | more, "model/adapter_model.safetensors")


def test_an_adapter_beside_the_weights_is_counted_with_them():
    saved_llama()
    plain = exact_totals("model", "--prompt", 5)
    Path("model/adapter_config.json").write_text('{"peft_type": "LORA"}')
    assert {"params", "macs"} <= set(stats("model")["totals"]["uncertain"])
    write_adapter()
    adapted = exact_totals("model", "--prompt", 5)
    added = [adapted[key] - plain[key] for key in ("params", "param_bytes", "macs")]
    assert added == [8 * 192, 4 * 8 * 192, 5 * 8 * 192]
    write_adapter(**{"base_model.model.lm_head.weight": torch.ones(96, 64)})
    assert "params" in stats("model")["totals"]["uncertain"]
    write_adapter(
        **{"base_model.model.model.layers.0.mlp.up_proj.lora_A.weight": torch.ones(8, 32)}
    )
    assert "adapter does not fit" in refusal("stats", "model")


def test_the_file_that_is_named_is_the_one_that_is_read():
    model = build(write_config(LLAMA), "cpu").float()
    model.save_pretrained("model")
    model.half().save_pretrained("model", variant="fp16", max_shard_size="100KB")
    size = 2 * model.num_parameters()
    halves = list(Path("model").glob("*fp16*"))
    assert len(halves) > 2
    assert {exact_totals(each)["param_bytes"] for each in halves} == {size}
    assert exact_totals("model/model.safetensors")["param_bytes"] == 2 * size
    save_file({"state.0.exp_avg": torch.ones(4)}, "model/optimizer.safetensors")
    assert "holds no layer" in refusal("stats", "model/optimizer.safetensors")


def bitsandbytes_in_floats(name, rows, columns):
    return {f"{name}": ("BF16", (rows * columns // 4, 1)), f"{name}.absmax": ("F32", (rows,))}


def modelopt_nvfp4(name, rows, columns):
    scales = {f"{name}_scale": ("F8_E4M3", (rows, columns // 16)), f"{name}_scale_2": ("F32", ())}
    return {
        name: ("U8", (rows, columns // 2)),
        name.replace("weight", "k_scale"): ("F32", ()),
        **scales,
    }


@pytest.mark.parametrize(
    ("layout", "dtype"), [(bitsandbytes_in_floats, "int4"), (modelopt_nvfp4, "NVFP4")]
)
def test_four_bit_layouts(layout, dtype):
    model, tensors = build(write_config(LLAMA)), {}
    for name, each in model.named_parameters():
        tensors |= layout(name, *each.shape) if "_proj" in name else {name: ("BF16", each.shape)}
    size = write_header("model/model.safetensors", tensors)
    report = stats("model", "--by", "tensor")
    assert (report["totals"]["params"], report["totals"]["param_bytes"]) == (
        model.num_parameters(),
        size,
    )
    assert {each["dtype"] for each in report["tensors"] if "_proj.weight" in each["name"]} == {
        dtype
    }


def test_a_configuration_as_python_and_people_write_it():
    expected = exact_totals(write_config(LLAMA))
    text = json.dumps(LLAMA | {"limit": [-math.inf, math.inf, math.nan]})
    Path("model/config.json").write_text(f"\ufeff// Edited.\n{text}")
    assert exact_totals("model") == expected
    write_config(LLAMA | {"hidden_size": math.inf})
    assert "hidden_size" in refusal("stats", "model")
    Path("model/config.json").write_text(text.replace(", ", "\n", 1))
    assert "not valid JSON, at line 2" in refusal("stats", "model")


def test_revisions_in_the_hubs_cache():
    expected = exact_totals(write_config(LLAMA))
    repository = Path("models--me--tiny")
    shutil.copytree("model", repository / "snapshots/aaaa")
    assert exact_totals(repository) == expected
    write_config(LLAMA | {"num_hidden_layers": 1}, repository / "snapshots/bbbb")
    assert "aaaa, bbbb" in refusal("stats", repository)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("aaaa")
    assert exact_totals(repository) == expected


SMALL = {
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
}
REFUSED = {
    "Olmo2ForCausalLM": SMALL,
    "LlamaForSequenceClassification": SMALL,
    "BertForMaskedLM": SMALL | {"max_position_embeddings": 128},
    "T5ForConditionalGeneration": {"num_layers": 1},
    "WhisperForConditionalGeneration": {"encoder_layers": 1, "decoder_layers": 1},
    "BartForCausalLM": {"encoder_layers": 1, "decoder_layers": 1},
    "ASTForAudioClassification": SMALL,
    "Gemma3ForSequenceClassification": {"text_config": SIZES, "vision_config": SMALL},
    "ViTForImageClassification": SMALL,
    "CLIPModel": {"text_config": SMALL, "vision_config": SMALL},
}


@pytest.mark.parametrize("name", REFUSED)
def test_the_python_of_a_refusal_runs_and_counts_the_named_class(name):
    kind = getattr(transformers, name)
    config = kind.config_class(architectures=[name], **REFUSED[name])
    config.save_pretrained('a "model"')
    text = refusal("stats", 'a "model"')
    printed = []
    exec(textwrap.dedent(text[text.index("\n") :]), {"print": printed.append})
    with torch.device("meta"):
        assert printed[0].totals["params"] == kind(config).num_parameters()


def with_tensors(monkeypatch, change):
    """`change` takes the names and shapes that llama.cpp's converter usually writes."""
    usual = gguf_files.gguf_tensors
    monkeypatch.setattr(gguf_files, "gguf_tensors", lambda *a: change(dict(usual(*a))).items())


def fused(tensors):
    for name in [name for name in tensors if ".attn_q." in name]:
        parts = [tensors.pop(name.replace("_q.", f"_{each}.")) for each in "qkv"]
        tensors[name.replace("_q.", "_qkv.")] = (sum(each[0] for each in parts), *parts[0][1:])
    return tensors


@pytest.mark.parametrize("family", ["llama", "qwen2", "qwen3", "gemma2"])
def test_a_gguf_file_with_one_matrix_for_queries_keys_and_values(family, monkeypatch):
    model = build(write_config(LLAMA | {"model_type": family}))
    with_tensors(monkeypatch, fused)
    size = write_gguf(model, "model.gguf")
    totals, expected = exact_totals("model.gguf"), exact_totals("model")
    assert (totals["param_bytes"], totals["params"], totals["macs"]) == (
        size,
        model.num_parameters(),
        expected["macs"],
    )


def test_scales_and_encoders_in_a_gguf_file():
    model = build(write_config(LLAMA))
    scales = [(f"blk.0.ffn_up.{name}", (1,)) for name in ("scale", "input_scale")]
    size = write_gguf(model, "plain.gguf", gguf_files.gguf.GGMLQuantizationType.NVFP4, scales)
    plain = stats("plain.gguf", "--gpu", "t4")
    assert (plain["totals"]["param_bytes"], plain["totals"]["status"]) == (size, "exact")
    encoder = [
        ("v.blk.0.attn_qkv.weight", (100,)),
        ("v.blk.0.attn_q.bias", (10,)),
        ("mm.0.weight", (50,)),
    ]
    write_gguf(model, "ollama.gguf", gguf_files.gguf.GGMLQuantizationType.NVFP4, scales + encoder)
    whole = stats("ollama.gguf", "--gpu", "t4")
    assert whole["totals"] == plain["totals"]
    assert whole["fit"]["needed_bytes"] - plain["fit"]["needed_bytes"] == 4 * 160
    write_gguf(model, "more.gguf", extra=[("blk.2.attn_gate.weight", (64, 64))])
    more = stats("more.gguf", "--gpu", "t4")
    assert ("params" in more["totals"]["uncertain"], more["fit"]["fits"]) == (True, None)


def test_an_expansion_that_is_stored_whole_and_in_halves_counts_once():
    model = build(
        write_config(small_config("deepseek_v3", Random(0)) | {"first_k_dense_replace": 0})
    )
    whole = [
        (f"blk.{number}.attn_kv_b.weight", layer.self_attn.kv_b_proj.weight.shape)
        for number, layer in enumerate(model.model.layers)
    ]
    write_gguf(model, "model.gguf", extra=whole)
    assert exact_totals("model.gguf")["params"] == model.num_parameters()
