"""Types and sizes from safetensors and GGUF headers, which their own libraries write."""

import json
import re
from pathlib import Path
from random import Random

import gguf
import pytest
import torch
from gguf_files import write_gguf
from language_models import FAMILIES, build, small_config, write_config, write_header
from safetensors.torch import load_file
from support import exact_totals, refusal, stats

SIZES = {"hidden_size": 256, "intermediate_size": 512, "head_dim": 64, "num_hidden_layers": 2}
PLAIN = {"tie_word_embeddings": False, "attention_bias": False, "mlp_bias": False}
LLAMA = small_config("llama", Random(0)) | SIZES | PLAIN | {"sliding_window": None}
SAME = ("params", "active_params", "macs", "kv_cache_bytes")


def stored_shapes(config):
    model = build(write_config(config))
    return {name: tuple(weight.shape) for name, weight in model.named_parameters()}


def types_of(report):
    return {each["name"]: each["dtype"] for each in report["tensors"] if each["role"] == "param"}


@pytest.mark.parametrize("family", FAMILIES)
def test_what_transformers_saves_is_explained(family):
    config = small_config(family, Random(family)) | {"first_k_dense_replace": 0}
    model = build(write_config(config | {"decoder_sparse_step": 1, "mlp_only_layers": []}), "cpu")
    model.half().save_pretrained("saved", max_shard_size="40KB")
    assert Path("saved/model.safetensors.index.json").exists()
    saved = json.loads(Path("saved/config.json").read_text())
    write_config(saved | {"dtype": "float32"}, "saved")  # The headers know better.
    report = stats("saved", "--by", "tensor", "--context", 9)
    assert report["decoder"]["unexplained_tensors"] == []
    assert not any("lack" in note for note in report["warnings"])
    assert set(types_of(report).values()) == {"float16"}
    assert report["totals"]["param_bytes"] == sum(each.nbytes for each in model.parameters())
    assert (
        stats(next(Path("saved").glob("*.safetensors")), "--context", 9)["totals"]
        == report["totals"]
    )


def gptq(name, rows, columns):
    return {
        f"{name}.qweight": ("I32", (columns // 8, rows)),
        f"{name}.qzeros": ("I32", (columns // 128, rows // 8)),
        f"{name}.scales": ("F16", (columns // 128, rows)),
        f"{name}.g_idx": ("I32", (columns,)),
    }


def awq(name, rows, columns):
    return {
        f"{name}.qweight": ("I32", (columns, rows // 8)),
        f"{name}.qzeros": ("I32", (columns // 128, rows // 8)),
        f"{name}.scales": ("F16", (columns // 128, rows)),
    }


def fp8(name, rows, columns):
    return {
        f"{name}.weight": ("F8_E4M3", (rows, columns)),
        f"{name}.weight_scale_inv": ("F32", (-(-rows // 128), -(-columns // 128))),
    }


def bitsandbytes(name, rows, columns):
    return {
        f"{name}.weight": ("U8", (rows * columns // 2, 1)),
        f"{name}.weight.absmax": ("F32", (rows * columns // 64,)),
        f"{name}.weight.quant_map": ("F32", (16,)),
    }


@pytest.mark.parametrize(
    ("layout", "dtype"),
    [(gptq, "int4"), (awq, "int4"), (fp8, "float8_e4m3fn"), (bitsandbytes, "int4")],
)
def test_quantized_weights(layout, dtype):
    tensors = {}
    for name, shape in stored_shapes(LLAMA).items():
        packed = name.endswith("_proj.weight")
        tensors |= (
            layout(name.removesuffix(".weight"), *shape) if packed else {name: ("F16", shape)}
        )
    plain = exact_totals("model")
    settings = {"quant_method": layout.__name__, "bits": 4, "group_size": 128}
    write_config(
        LLAMA | {"quantization_config": settings | {"load_in_4bit": layout is bitsandbytes}}
    )
    estimate = stats("model")["totals"]
    size = write_header("model/model.safetensors", tensors)
    report = stats("model", "--by", "tensor")
    assert (report["totals"]["param_bytes"], report["totals"]["status"]) == (size, "exact")
    assert all(report["totals"][key] == plain[key] for key in SAME)
    assert types_of(report)["model.layers.1.mlp.up_proj.weight"] == dtype
    assert report["decoder"]["unexplained_tensors"] == []
    assert "param_bytes" in estimate["uncertain"]
    assert 0.85 * size < estimate["param_bytes"] <= size


def test_experts_in_mxfp4():
    config = small_config("gpt_oss", Random(1))
    tensors = {}
    for name, shape in stored_shapes(config).items():
        if not re.search(r"experts\.\w+_proj$", name):
            tensors[name] = ("BF16", shape)
            continue
        experts, inputs, outputs = shape
        tensors[f"{name}_blocks"] = ("U8", (experts, outputs, inputs // 32, 16))
        tensors[f"{name}_scales"] = ("U8", (experts, outputs, inputs // 32))
    write_config(config | {"quantization_config": {"quant_method": "mxfp4"}})
    estimate = stats("model")["totals"]["param_bytes"]
    size = write_header("model/model.safetensors", tensors)
    assert exact_totals("model")["param_bytes"] == size == estimate


def test_tensors_that_the_graph_does_not_explain():
    tensors = {name: ("BF16", shape) for name, shape in stored_shapes(LLAMA).items()}
    plain = exact_totals("model")
    extra = {"model.layers.0.mlp.gain": ("F32", (256,))}
    old = {"model.layers.0.self_attn.rotary_emb.inv_freq": ("F32", (32,))}
    write_header("model/model.safetensors", tensors | extra | old)
    report = stats("model")
    assert report["decoder"]["unexplained_tensors"] == list(extra)
    assert any("1.00 KiB" in note and "mlp.gain" in note for note in report["warnings"])
    assert report["totals"] == plain
    write_config(LLAMA | {"auto_map": {"AutoModel": "own.Model"}})
    assert stats("model")["totals"]["status"] == "lower_bound"


def test_weights_that_are_missing_damaged_or_of_another_model():
    build(write_config(LLAMA), "cpu").save_pretrained("model", max_shard_size="500KB")
    expected = exact_totals("model")
    first, second, third = sorted(Path("model").glob("*.safetensors"))[:3]
    assert load_file(first)
    first.write_bytes(first.read_bytes()[:-100])
    second.write_text("version https://git-lfs.github.com/spec/v1\n")
    third.unlink()
    report = stats("model")
    assert report["totals"] == expected
    assert any(second.name in note and third.name in note for note in report["warnings"])
    assert any(first.name in note and "truncated" in note for note in report["warnings"])
    write_config(LLAMA | {"intermediate_size": 64})
    assert "does not match the stored weights" in refusal("stats", "model")
    first.write_bytes(first.read_bytes()[:20])
    assert f"{first.name}: Its header is incomplete" in refusal("stats", "model")


@pytest.mark.parametrize("family", FAMILIES)
def test_a_gguf_file_counts_as_its_folder(family):
    config = small_config(family, Random(family))
    # What GGUF has no key for.
    for key in ["layer_types", "use_sliding_window", "sliding_window_pattern", "mlp_only_layers"]:
        config.pop(key, None)
    config |= {"decoder_sparse_step": 1, "first_k_dense_replace": 1}
    config["n_layer" if family == "gpt2" else "num_hidden_layers"] = 7
    size = write_gguf(build(write_config(config)), "model.gguf")
    for phase in ("--prompt", "--context"):
        expected, totals = (exact_totals(path, phase, 50) for path in ("model", "model.gguf"))
        assert [totals[key] for key in SAME] == [expected[key] for key in SAME]
    report = stats("model.gguf", "--by", "tensor", "--prompt", 1)
    assert (report["totals"]["param_bytes"], report["warnings"]) == (size, [])
    assert types_of(report).keys() == types_of(stats("model", "--by", "tensor")).keys()


def test_every_block_type():
    model = build(write_config(LLAMA))
    for block_type, (block, _) in gguf.GGML_QUANT_SIZES.items():
        if block > 1 and block_type.name != "Q8_1":  # That one is for activations.
            size = write_gguf(model, "model.gguf", block_type)
            report = stats("model.gguf", "--by", "tensor")
            assert report["totals"]["param_bytes"] == size
            assert types_of(report)["lm_head.weight"] == block_type.name


def test_a_split_gguf_model_and_a_folder_of_them():
    model = build(write_config(LLAMA))
    Path("files").mkdir()
    size = write_gguf(model, "files/m.gguf", split_max_tensors=8)
    parts = sorted(Path("files").iterdir())
    assert len(parts) == 3
    assert [exact_totals(path)["param_bytes"] for path in ("files", *parts)] == [size] * 4
    write_gguf(model, "files/other.gguf")
    assert "several models" in refusal("stats", "files")
    parts[2].unlink()
    assert f"{parts[2].name} is missing" in refusal("stats", parts[0])


def test_a_gguf_file_that_is_cut_or_holds_more():
    model = build(write_config(LLAMA))
    size = write_gguf(model, "model.gguf")
    data = Path("model.gguf").read_bytes()
    Path("model.gguf").write_bytes(data[: -size // 2])
    report = stats("model.gguf", "--prompt", 1)
    assert (report["totals"]["param_bytes"], len(report["warnings"])) == (size, 1)
    Path("model.gguf").write_bytes(data[:500])
    assert "incomplete" in refusal("stats", "model.gguf")
    Path("model.gguf").write_bytes(data.replace(b"llama", b"mamba"))
    assert "layerheat.stats(model" in refusal("stats", "model.gguf")
    write_gguf(model, "model.gguf", extra=[("blk.0.attn_gate.weight", torch.Size([256, 256]))])
    report = stats("model.gguf")
    assert report["decoder"]["unexplained_tensors"] == ["blk.0.attn_gate.weight"]
    assert report["totals"]["status"] == "lower_bound"
