"""The families of 2025 and 2026, from folders and from GGUF, against transformers."""

import os
from random import Random

import layerheat
import pytest
import transformers
from gguf_files import write_gguf
from language_models import build, run_pass, write_config
from recent_models import (
    DELTA_NETS,
    RECENT,
    SPARSE,
    encoder_bytes,
    kept_bytes,
    recent_config,
    visited_params,
    weight_macs,
)
from support import exact_totals, stats, torch_params

SEEDS = range(int(os.environ.get("LAYERHEAT_RANDOM_MODELS", "3")))
# The MACs of a scan or a selection depend on the algorithm, and transformers runs all of Llama 4's
# experts and pads a short convolution.
OTHER_WORK = (*DELTA_NETS, *SPARSE, "nemotron_h", "llama4_text", "lfm2", "lfm2_moe")


def params_of(report):
    return {each["name"]: each["shape"] for each in report["tensors"] if each["role"] == "param"}


def check_pass(model, report, batch, tokens, ran):
    macs, _, cache = ran
    config, totals = model.config, report["totals"]
    assert weight_macs(model, batch, tokens) == sum(
        node["macs"]
        for node in report["nodes"]
        if node["kind"] in ("product", "convolution")
        and (node["params"] or node["module"] == "lm_head")
    )
    assert totals["state_bytes"] == kept_bytes(cache, "conv_states", "recurrent_states")
    if config.model_type in SPARSE:  # transformers caches the expanded keys.
        width = config.kv_lora_rank + config.qk_rope_head_dim + config.index_head_dim
        length = config.num_hidden_layers * batch * cache.get_seq_length()
        assert totals["kv_cache_bytes"] == 2 * width * length
    else:
        assert totals["kv_cache_bytes"] == kept_bytes(cache, "keys", "values")
    if config.model_type not in OTHER_WORK:
        assert totals["macs"] == macs


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", RECENT)
def test_a_random_configuration(family, seed):
    random = Random(f"{family} {seed}")
    folder = write_config(recent_config(family, random))
    model = build(folder)
    batch, prompt, context = random.randint(1, 3), random.randint(2, 50), random.randint(5, 50)
    report = stats(folder, "--prompt", prompt, "--batch", batch, "--by", "node")
    assert report["totals"]["params"] == torch_params(model)
    assert report["totals"]["active_params"] == sum(visited_params(model).values())
    assert {node["module"] for node in report["nodes"]} <= {*dict(model.named_modules()), "sampler"}
    check_pass(model, report, batch, prompt, run_pass(model, batch, prompt))
    report = stats(folder, "--context", context, "--batch", batch, "--by", "node")
    check_pass(
        model, report, batch, 1, run_pass(model, batch, 1, run_pass(model, batch, context)[2])
    )
    assert params_of(stats(folder, "--by", "tensor")) == {
        name: list(weight.shape) for name, weight in model.named_parameters()
    }


@pytest.mark.parametrize("family", [each for each in RECENT if each != "lfm2_moe"])
def test_every_default(family):
    folder = write_config({"model_type": family})
    assert exact_totals(folder)["params"] == torch_params(build(folder))


@pytest.mark.parametrize("family", RECENT)
def test_what_transformers_saves_is_explained(family):
    model = build(write_config(recent_config(family, Random(family))), "cpu")
    model.save_pretrained("saved")
    report = stats("saved", "--context", 9)
    assert (report["decoder"]["unexplained_tensors"], report["warnings"]) == ([], [])
    assert report["totals"]["param_bytes"] == sum(each.nbytes for each in model.parameters())
    assert report["totals"]["macs"] == exact_totals("model", "--context", 9)["macs"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("family", [each for each in RECENT if each != "deepseek_v32"])
def test_a_gguf_file_counts_as_its_folder(family, seed):
    config = recent_config(family, Random(f"{family} {seed}"))
    if family == "llama4_text":  # GGUF has no keys for these.
        config |= {"attention_chunk_size": 8192, "use_qk_norm": True}
    config["tie_word_embeddings"] |= family == "lfm2_moe"
    size = write_gguf(build(write_config(config)), "model.gguf")
    same = ("params", "active_params", "macs", "kv_cache_bytes", "state_bytes")
    for phase in ("--prompt", "--context"):
        expected, totals = (exact_totals(path, phase, 50) for path in ("model", "model.gguf"))
        assert [totals[key] for key in same] == [expected[key] for key in same]
    report = stats("model.gguf", "--by", "tensor", "--prompt", 1)
    assert (report["totals"]["param_bytes"], report["warnings"]) == (size, [])
    assert params_of(report).keys() == params_of(stats("model", "--by", "tensor")).keys()


@pytest.mark.parametrize(
    "config",
    [
        {"model_type": "gemma3"},
        {"model_type": "gemma4", "vision_config": {}},
        {"model_type": "llava"},
        {"model_type": "mistral3"},
        {"model_type": "llama4"},
        {"model_type": "qwen2_vl"},
        {"model_type": "qwen2_5_vl"},
        {"model_type": "qwen3_vl"},
        {"model_type": "qwen3_vl_moe", "vision_config": {"depth": 9, "hidden_size": 768}},
        {"model_type": "qwen3_5"},
        {"model_type": "qwen3_5_moe", "vision_config": {"out_hidden_size": 2048}},
    ],
    ids=lambda config: config["model_type"],
)
def test_an_image_encoder_takes_memory(config):
    transformers.AutoConfig.for_model(**config, dtype="bfloat16").save_pretrained("model")
    report = stats("model", "--gpu", "b200", "--context", 1, "--eager")
    kinds = ("param_bytes", "kv_cache_bytes", "state_bytes", "peak_activation_bytes")
    rest = report["fit"]["needed_bytes"] - sum(report["totals"][kind] for kind in kinds)
    assert rest == pytest.approx(encoder_bytes("model"), abs=8192)  # Buffers take memory too.
    assert report["fit"]["fits"] is not None


@pytest.mark.parametrize(
    "config",
    [
        {"model_type": "gemma4", "text_config": {}, "audio_config": {"hidden_size": 64}},
        {"model_type": "llava", "text_config": {}, "vision_config": {"model_type": "other"}},
    ],
)
def test_an_encoder_of_unknown_size_leaves_the_fit_open(config):
    assert stats(write_config(config), "--gpu", "b200")["fit"]["fits"] is None


def test_kimi_is_deepseek_under_another_name():
    config = {"model_type": "deepseek_v3", "num_hidden_layers": 5, "n_routed_experts": 384}
    expected = exact_totals(write_config(config))
    assert exact_totals(write_config(config | {"model_type": "kimi_k2"})) == expected


OLMO = {"model_type": "olmo2", "num_hidden_layers": 2, "dtype": "bfloat16"}


@pytest.mark.parametrize(
    "config", [OLMO, OLMO | {"model_type": "olmoe"}, OLMO | {"model_type": "falcon"}]
)
def test_python_has_transformers_build_an_unknown_family(config):
    folder = write_config(config)
    model = build(folder)
    prompt = layerheat.stats(folder, prompt="1k", batch=2)
    assert prompt.totals["params"] == torch_params(model)
    macs, _, cache = run_pass(model, 2, 1024)
    assert prompt.totals["macs"] == pytest.approx(macs, rel=1e-6)
    step = layerheat.predict(folder, context=1024, batch=2, gpu="h100")
    assert step.totals["macs"] == pytest.approx(run_pass(model, 2, 1, cache)[0], rel=1e-6)
    assert any("not as a server runs it" in note for note in step.to_dict()["warnings"])


def test_python_builds_a_model_that_is_no_decoder():
    transformers.ViTConfig(architectures=["ViTForImageClassification"]).save_pretrained("model")
    assert layerheat.stats("model").totals["params"] == 85_800_194
    with pytest.raises(layerheat.Error, match="takes no tokens"):
        layerheat.stats("model", prompt=5)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({}, {"gpus": 2}, "gpus does not apply"),
        ({"quantization_config": {"quant_method": "awq"}}, {}, "cannot be counted"),
        ({"quantization": {"bits": 4}}, {}, "cannot be counted"),
        ({"architectures": ["OwnForCausalLM"]}, {}, "cannot be counted"),
        ({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}, {}, "cannot be counted"),
    ],
)
def test_python_never_runs_a_folders_code_or_guesses(change, options, cause):
    folder = write_config(OLMO | change)
    (folder / "own.py").write_text("open('ran', 'w')")
    with pytest.raises(layerheat.Error, match=cause):
        layerheat.stats(folder, **options)
    assert not (folder.parent / "ran").exists()
