"""Decoders from their configurations, against transformers on the meta device."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import transformers
from language_models import (
    FAMILIES,
    active_params,
    build,
    cache_bytes,
    run_pass,
    small_config,
    with_absent_keys,
    write_config,
)
from support import PROGRAM, ROOT, ask, call, exact_totals, refusal, stats, torch_params

KNOWN = ROOT / "tests/data/decoders"
LLAMA = KNOWN / "llama3_8b"
SEEDS = range(int(os.environ.get("LAYERHEAT_RANDOM_MODELS", "4")))
TINY = small_config("llama", Random(0)) | {"sliding_window": None}


def check_against(model, folder, batch, prompt, context):
    macs, by_module, cache = run_pass(model, batch, prompt)
    report = stats(folder, "--prompt", prompt, "--batch", batch, "--by", "module")
    totals = report["totals"]
    assert (totals["macs"], totals["kv_cache_bytes"]) == (macs, cache_bytes(cache))
    assert totals["params"] == torch_params(model)
    assert totals["active_params"] == active_params(model)
    assert totals["buffers"] == sum(buffer.numel() for buffer in model.buffers())
    modules = {row["module"]: row["macs"] for row in report["modules"]}
    assert set(modules) <= {*dict(model.named_modules()), "sampler"}
    for name, count in by_module.items():
        if name.count(".") > 1 or name == "lm_head":
            assert modules[name] == count or name.endswith("rotary_emb"), name

    macs, _, cache = run_pass(model, batch, 1, run_pass(model, batch, context)[2])
    totals = exact_totals(folder, "--context", context, "--batch", batch, "--eager")
    assert (totals["macs"], totals["kv_cache_bytes"]) == (macs, cache_bytes(cache))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_random_configuration(family, seed):
    random = Random(f"{family} {seed}")
    config = small_config(family, random)
    folder = write_config(with_absent_keys(config, random) if seed % 2 else config)
    model = build(folder)
    check_against(model, folder, random.randint(1, 3), random.randint(1, 50), random.randint(1, 50))
    tensors = stats(folder, "--by", "tensor")["tensors"]
    assert {each["name"]: each["shape"] for each in tensors if each["role"] == "param"} == {
        name: list(weight.shape) for name, weight in model.named_parameters()
    }


@pytest.mark.parametrize("family", FAMILIES)
def test_every_default(family):
    folder = write_config({"model_type": family})
    model = build(folder)
    macs, _, cache = run_pass(model, 1, 1000 if family == "gpt2" else 5000)
    totals = exact_totals(folder, "--prompt", 1000 if family == "gpt2" else 5000)
    assert (totals["params"], totals["macs"]) == (torch_params(model), macs)
    assert totals["kv_cache_bytes"] == cache_bytes(cache)
    assert stats(folder)["decoder"]["max_positions"] == model.config.max_position_embeddings


@pytest.mark.parametrize("row", csv.DictReader((KNOWN / "expected.csv").read_text().splitlines()))
def test_published_sizes(row):
    step = exact_totals(KNOWN / row["folder"] / "config.json", "--context", "2k")
    step["decode_macs"] = step["macs"]
    step["prompt_macs"] = exact_totals(KNOWN / row["folder"], "--prompt", 512)["macs"]
    assert all(step[key] == int(value) for key, value in row.items() if key != "folder")


@pytest.mark.parametrize(
    "config",
    [
        {"model_type": "gemma3", "text_config": {"num_hidden_layers": 7}},
        {"model_type": "llava", "text_config": {"num_hidden_layers": 2}},
        {"model_type": "qwen2_5_vl", "num_hidden_layers": 2, "vision_config": {"depth": 1}},
        {"model_type": "qwen3_vl", "text_config": {"num_hidden_layers": 2}},
    ],
    ids=lambda config: config["model_type"],
)
def test_of_a_multimodal_model_the_text_decoder_is_counted(config):
    folder = write_config(config)
    model = build(folder, loader=transformers.AutoModelForImageTextToText)
    report = stats(folder, "--by", "tensor")
    assert {t["name"]: t["shape"] for t in report["tensors"] if t["role"] == "param"} == {
        name: list(weight.shape)
        for name, weight in model.named_parameters()
        if name.startswith(("model.language_model", "lm_head"))
    }
    assert any("Only its text decoder" in note for note in report["warnings"])


def test_a_step_reads_the_active_weights_and_the_cache():
    totals = exact_totals(KNOWN / "mixtral_8x7b", "--context", 8191)
    least = 2 * (totals["active_params"] - 32000 * 4096) + 2 * 32 * 1024 * 8192 * 2
    assert least < totals["bytes_read_per_token"] < least * 1.002
    # 64 tokens can reach all experts, and share them.
    totals = exact_totals(KNOWN / "mixtral_8x7b", "--context", 1, "--batch", 64)
    least = 2 * (totals["params"] - 32000 * 4096) / 64
    assert least < totals["bytes_read_per_token"] < least * 1.02


def test_what_quantization_would_save():
    matrices = 32 * 4096 * (2 * 4096 + 2 * 1024 + 3 * 14336)
    rows = 32 * (3 * 4096 + 2 * 1024 + 2 * 14336)
    rest = 2 * (8_030_261_248 - matrices)
    for name, expected in {
        "fp32": 4 * 8_030_261_248,
        "fp8": rest + matrices + 2 * rows,
        "int8": rest + matrices + 2 * rows,
        "int4": rest + matrices // 2 + matrices // 128 * 5 // 2,
    }.items():
        totals = exact_totals(LLAMA, "--weights", name, "--cache", "fp8", "--context", 99)
        assert (totals["params"], totals["param_bytes"]) == (8_030_261_248, expected)
        assert totals["kv_cache_bytes"] == 2 * 32 * 1024 * 100
    report = ask("compare", LLAMA, "--weights-b", "int4", "--context", 99)
    assert report["b"]["param_bytes"] == expected
    assert {row["change"] for row in report["rows"]} == {"same", "changed"}


@pytest.mark.parametrize("phase", ["--prompt", "--context"])
@pytest.mark.parametrize("family", ["llama", "deepseek_v3", "qwen2_moe"])
def test_the_longest_context_is_the_last_that_fits(family, phase):
    folder = write_config({"model_type": family, "dtype": "bfloat16", "num_hidden_layers": 4})
    options = [folder, "--gpu", "h100", "--batch", 3, phase]
    longest = stats(*options, 7)["fit"]["longest_context"]
    fitting, too_long = (stats(*options, longest + more)["fit"] for more in (0, 1))
    usable = 81080 * 2**20 * 19 // 20 - 2**29  # A server keeps the rest for itself.
    assert fitting["needed_bytes"] <= usable < too_long["needed_bytes"]
    assert (fitting["fits"], too_long["fits"]) == (True, False)


def test_70_billion_params_fit_an_h100_only_when_quantized():
    options = [KNOWN / "llama3_70b", "--gpu", "H100", "--context", 4096]
    assert "does not fit" in call("stats", *options).stdout
    assert stats(*options)["fit"]["longest_context"] == 0
    assert stats(*options, "--weights", "int4")["fit"]["fits"]


def test_budgets_take_the_new_totals():
    def outcome(budget):
        return call("check", KNOWN / "mixtral_8x7b", "--context", 2048, "--max", budget).returncode

    assert (outcome("active_params=12879925248"), outcome("active_params=12879925247")) == (0, 1)
    assert (outcome("kv_cache_bytes=257MiB"), outcome("kv_cache_bytes=256MiB")) == (0, 1)
    assert (outcome("bytes_read_per_token=26GB"), outcome("bytes_read_per_token=25GB")) == (0, 1)
    assert (outcome("memory_bytes=94GB"), outcome("memory_bytes=93GB")) == (0, 1)
    other = ROOT / "resources/samples/resnet_mini.onnx"
    assert "not a decoder" in refusal("check", other, "--max", "kv_cache_bytes=1G")


def test_every_export_works_and_a_saved_analysis_is_whole():
    options = [KNOWN / "mixtral_8x7b", "--context", 100, "--weights", "int4", "--gpu", "l40s"]
    report = stats(*options, "--save", "m.layerheat", "--by", "tensor")
    again = stats("m.layerheat", "--by", "tensor")
    for key in ("totals", "decoder", "fit", "nodes", "tensors", "warnings"):
        assert again[key] == report[key]
    assert call("stats", *options, "-o", "m.html").returncode == 0
    assert "Active params" in Path("m.html").read_text()
    assert call("render", "m.layerheat", "--chart", "context", "-o", "m.svg").returncode == 0
    assert "longest context that fits" in Path("m.svg").read_text()
    assert call("render", *options, "-o", "m.svg").returncode == 0
    assert "experts" in Path("m.svg").read_text()
    assert "cannot be run" in refusal("profile", LLAMA)


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"model_type": "olmo", "num_hidden_layers": 1}, '"olmo"'),
        ({"model_type": "t5", "num_layers": 1, "is_encoder_decoder": True}, '"t5"'),
        (TINY | {"hidden_act": "prelu"}, "hidden_act"),
        (
            TINY | {"architectures": ["LlamaForSequenceClassification"]},
            "not a causal language model",
        ),
    ],
)
def test_a_refusal_has_lines_of_python_that_work(config, cause):
    message, *lines = refusal("stats", write_config(config, 'it\'s a "folder"')).splitlines()
    assert cause in message
    environment = os.environ | {"PYTHONPATH": str(ROOT / "app/python"), "LAYERHEAT": str(PROGRAM)}
    done = subprocess.run(
        [sys.executable, "-B", "-c", "\n".join(lines)],
        capture_output=True,
        text=True,
        env=environment,
    )
    assert "MACs" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"add_cross_attention": True}, "add_cross_attention"),
        ({"per_layer_config": {"0": {"intermediate_size": 8}}}, "per_layer_config"),
        ({"num_hidden_layers": 1, "layer_types": ["linear_attention"]}, "linear_attention"),
        ({"architectures": ["OwnForCausalLM"], "auto_map": {"AutoModel": "a.B"}}, "never runs"),
        ({"num_hidden_layers": 10**9}, "limit of 2,048"),
        ({"hidden_size": 10**30}, "limit of 16,777,216"),
        ({"hidden_size": 2**24, "intermediate_size": 2**24, "num_hidden_layers": 2048}, "limit"),
        ({"hidden_size": -1}, "hidden_size"),
        ({"hidden_size": 64.5}, "hidden_size"),
        ({"vocab_size": "many"}, "vocab_size"),
        ({"num_key_value_heads": 3}, "divisor"),
        ({"tie_word_embeddings": "no"}, "true or false"),
        ({"model_type": None}, "no model_type"),
    ],
)
def test_what_cannot_be_counted_is_refused(change, cause):
    assert cause in refusal("stats", write_config(TINY | change))


def test_a_folders_code_is_not_run():
    folder = write_config(TINY | {"auto_map": {"AutoConfig": "own.Config"}})
    (folder / "own.py").write_text("open('ran', 'w')")
    assert any("was not run" in note for note in stats(folder)["warnings"])
    assert not Path("ran").exists()


def test_a_configuration_as_people_save_it():
    folder = write_config(TINY)
    expected = stats(folder)["totals"]
    text = json.dumps(TINY | {"hidden_size": float(TINY["hidden_size"])}, indent=1)
    edited = "\ufeff// mine\n" + text
    Path("edited.json").write_bytes(edited.replace("\n", "\r\n").encode())
    assert stats("edited.json")["totals"] == stats(f"{folder}/")["totals"] == expected
    (folder / "config.json").write_text(text[:-9])
    assert "not valid JSON" in refusal("stats", folder)


def test_options_that_do_not_fit():
    assert "excludes" in refusal("stats", LLAMA, "--prompt", 1, "--context", 1)
    assert "Give that size once" in refusal("stats", LLAMA, "--prompt", 5, "--dim", "tokens=7")
    assert "1,024 positions" in refusal(
        "stats", write_config({"model_type": "gpt2"}), "--context", 1024
    )
    assert any(
        "maximum context of 32,768" in note for note in stats(LLAMA, "--prompt", "64k")["warnings"]
    )
    for name in ("resnet_mini.onnx", "resnet_mini.pt"):
        sample = ROOT / "resources/samples" / name
        assert "language model" in refusal("stats", sample, "--prompt", 5)
        assert "language model" in refusal("stats", sample, "--weights", "int4")
    before = (write_config(TINY) / "config.json").read_text()
    assert "overwritten" in refusal("stats", "model", "-o", "model/config.json")
    assert Path("model/config.json").read_text() == before


def test_a_name_on_a_hub_is_told_from_a_mistyped_path():
    for name in ("meta-llama/Llama-3.1-8B", "openai/gpt2"):
        assert "download its config.json" in refusal("stats", name)
    assert "download" not in refusal("stats", "modls/net.onnx")
