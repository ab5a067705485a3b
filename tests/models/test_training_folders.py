"""A training step from a language model's folder, against its live module and real GPUs."""

import subprocess
import sys
from pathlib import Path
from random import Random

import layerheat
import pytest
import torch
from language_models import build, write_config
from support import PROGRAM, ROOT, ask, call, in_new_python, notes_of, refusal, stats, unwrapped
from tracked_steps import Lora

SHARED = ROOT.parent / "shared"
LLAMA = ROOT / "tests/data/decoders/llama3_8b"
LLAMA_PARAMS = 8_030_261_248
FAMILIES = (
    "llama mistral qwen2 qwen3 gemma2 gemma3_text phi3 mixtral qwen3_moe deepseek_v3 glm4_moe lfm2"
)


def config_of(family, random):
    width = random.choice([512, 1024])
    config = {
        "model_type": family,
        "dtype": "bfloat16",
        "pad_token_id": None,
        "hidden_size": width,
        "intermediate_size": width * random.choice([2, 4]),
        "num_hidden_layers": random.randint(4, 6),
        "num_attention_heads": width // 64,
        "num_key_value_heads": random.choice([2, width // 64]),
        "vocab_size": random.choice([8000, 40000]),
        "tie_word_embeddings": random.random() < 0.5,
        "moe_intermediate_size": 256,
        "num_experts_per_tok": 2,
        "n_group": 1,
        "topk_group": 1,
    } | dict.fromkeys(("num_experts", "num_local_experts", "n_routed_experts"), 8)
    if family == "deepseek_v3":
        return config | {"num_key_value_heads": width // 64}
    return config | {"head_dim": 64} | ({"sliding_window": 512} if "gemma" in family else {})


def live_module(folder, tuning, checkpointing):
    model = build(folder).train().requires_grad_(tuning == "full")
    for name, layer in list(model.named_modules()) if tuning == "lora" else ():
        if type(layer) is torch.nn.Linear and (".self_attn." in name or ".conv." in name):
            with torch.device("meta"):
                model.set_submodule(name, Lora(layer))
    if checkpointing:
        model.gradient_checkpointing_enable({"use_reentrant": False})
    return model


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("family", FAMILIES.split())
def test_a_folder_equals_its_live_module(family, seed):
    random = Random(f"{family} {seed}")
    folder, tuning = write_config(config_of(family, random)), ("full", "lora")[seed]
    batch, length, checkpointing = random.choice([1, 8]), 1024, random.random() < 0.5
    options = {"optimizer": random.choice(["adamw", "adam_fused", "sgd_momentum"]), "gpu": "a100"}
    tokens = torch.zeros(batch, length, dtype=torch.long, device="meta")
    inputs = {"input_ids": tokens, "labels": tokens, "use_cache": False}
    live = layerheat.predict(live_module(folder, tuning, checkpointing), (), inputs, **options)
    options |= {"train": tuning, "checkpointing": checkpointing, "batch": batch}
    ours, live = layerheat.predict(folder, prompt=length, **options).to_dict(), live.to_dict()
    assert ours["totals"]["params"] == live["totals"]["params"]
    assert ours["totals"]["macs"] == pytest.approx(live["totals"]["macs"], rel=0.001)
    # A fused optimizer also counts each weight's steps on the GPU.
    assert 0 <= live["memory"]["optimizer_bytes"] - ours["memory"]["optimizer_bytes"] < 400
    assert ours["memory"]["peak_bytes"] == pytest.approx(live["memory"]["peak_bytes"], rel=0.02)
    assert ours["profile"]["nodes_us"] == pytest.approx(live["profile"]["nodes_us"], rel=0.2)


def step(*options, folder=LLAMA):
    return stats(folder, "--prompt", "4k", "--gpu", "h100", *options)


def test_published_peaks_of_an_a100():
    """They are fms-acceleration's, for Mistral-7B at a batch of 4, with checkpointing."""
    folder = write_config({"model_type": "mistral", "dtype": "bfloat16", "sliding_window": None})
    for tuning, published in (("full", 72_434_837_504), ("lora", 26_704_571_904)):
        memory = step("--batch", 4, "--train", tuning, "--checkpointing", folder=folder)["memory"]
        assert memory["peak_bytes"] == pytest.approx(published, rel=0.02)


def test_the_first_screen_names_the_optimizer():
    asked = ["stats", ROOT / "tests/data/decoders/llama3_8b", "--train", "full"]
    assert "at a batch of 1, with AdamW\n" in call(*asked).stdout
    assert "at a batch of 1, with SGD\n" in call(*asked, "--optimizer", "sgd").stdout


def test_lora_on_quantized_weights():
    plain, packed = (
        step("--train", "lora", "--lora-rank", 8, "--checkpointing", *more)
        for more in ((), ("--weights", "int4"))
    )
    adapters = 32 * 8 * (2 * (4096 + 4096) + 2 * (4096 + 1024))
    assert packed["totals"]["params"] == LLAMA_PARAMS + adapters
    assert packed["memory"]["optimizer_bytes"] == 8 * adapters
    saved = plain["totals"]["param_bytes"] - packed["totals"]["param_bytes"]
    assert plain["memory"]["peak_bytes"] - packed["memory"]["peak_bytes"] == saved > 0


@pytest.mark.parametrize("checkpointing", [False, True])
@pytest.mark.parametrize("tokens", [128, 4096])
def test_several_gpus_against_fsdp(tokens, checkpointing):
    config = config_of("llama", Random(3)) | {"num_hidden_layers": 8, "vocab_size": 4000}
    options = ["--prompt", tokens, "--train", "full", "--gpus", 4] + [
        "--checkpointing"
    ] * checkpointing
    ours = stats(write_config(config), *options)["memory"]["peak_bytes"]
    code = f"""
        import sys
        sys.path.append({str(ROOT / "tests/models")!r})
        from tracked_steps import sharded_peak
        result = sharded_peak("model", {tokens}, {checkpointing})
    """
    assert ours == pytest.approx(in_new_python(code), rel=0.02)


def test_each_finding_names_a_step_that_fits():
    flags = {
        "checkpointing": ["--checkpointing"],
        "fused_optimizer": ["--optimizer", "adamw_fused"],
        "quantized_weights": ["--weights", "int4"],
    }
    seen = set()
    for gpu, batch in (("h100", 2), ("a100-40gb", 2), ("t4", 1)):
        common = LLAMA, "--prompt", "4k", "--gpu", gpu
        report = stats(*common, "--batch", batch, "--train", "full")
        assert report["fit"]["fits"] is False
        for finding in report["findings"]:
            seen.add(finding["kind"])
            changed = [flag for each in finding["changes"] for flag in flags.get(each, ())]
            changed += ["--train", "lora" if "lora" in finding["changes"] else "full"]
            changed += ["--batch", finding["batch"], "--gpus", finding["gpus"]]
            cured = stats(*common, *changed)
            assert (cured["fit"]["fits"], cured["findings"]) == (True, [])
            # A folder's step does not accumulate gradients.
            least = 0 if "smaller_batch" in finding["changes"] else 0.9
            assert least < cured["memory"]["peak_bytes"] / finding["peak_bytes"] < 1.05
    assert seen >= {"checkpointing", "sharding", "lora", "quantized_weights"}


def test_a_finding_on_lora_allows_for_the_adapters():
    options = LLAMA, "--prompt", 2400, "--gpu", "a100-40gb", "--train"
    finding = stats(*options, "full")["findings"][-1]
    assert finding["changes"] == ["lora"]
    assert 1 <= finding["peak_bytes"] / stats(*options, "lora")["memory"]["peak_bytes"] < 1.03


def test_where_nothing_helps_or_nothing_is_sure():
    (finding,) = stats(LLAMA, "--prompt", "32k", "--train", "lora", "--gpu", "t4")["findings"]
    assert (finding["kind"], finding["saving_us"]) == ("too_large", None)
    folder = write_config({"model_type": "qwen3_5_text", "dtype": "bfloat16"})
    findings = stats(folder, "--prompt", "8k", "--batch", 2, "--train", "lora", "--gpu", "h100")[
        "findings"
    ]
    assert {"may fit" in each["text"] for each in findings} == {True}


def test_the_type_of_the_weights_is_that_of_the_whole_step():
    config = config_of("llama", Random(0))
    converted = step("--train", "full", "--weights", "fp32", folder=write_config(config))["memory"]
    wide = step("--train", "full", folder=write_config(config | {"dtype": "float32"}))["memory"]
    assert converted == wide


def test_the_largest_batch():
    options = "--train", "lora", "--checkpointing", "--batch"
    most = step(*options, 1)["fit"]["largest_batch"]
    assert [step(*options, most + more)["fit"]["fits"] for more in (0, 1)] == [True, False]


@pytest.mark.parametrize(("room", "is_tight"), [(1.03, True), (1.06, False)])
def test_a_tight_fit_is_said_to_be_so(room, is_tight):
    gibibytes = room * step("--train", "full")["memory"]["peak_bytes"] / 2**30
    Path("gpu.json").write_text(f'{{"name": "G", "like": "h100", "memory_gib": {gibibytes}}}')
    text = call("stats", LLAMA, "--prompt", "4k", "--train", "full", "--gpu", "gpu.json").stdout
    assert ("It fits" in text, "can be too little" in unwrapped(text)) == (True, is_tight)
    assert ("Barely fits" in text) == is_tight


@pytest.mark.parametrize(
    "family", ["qwen3_next", "nemotron_h", "deepseek_v32", "gpt_oss", "llama4_text"]
)
def test_a_family_whose_kernels_decide_is_never_said_to_fit(family):
    folder = write_config({"model_type": family, "dtype": "bfloat16"})
    report = stats(folder, "--prompt", 8, "--train", "lora", "--gpus", 64, "--gpu", "b200")
    assert (report["memory"]["exact"], report["fit"]["fits"]) == (False, None)
    assert "installed kernels" in notes_of(report)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--checkpointing"], "--train full"),
        (["--train", "full", "--context", 9], "has no cache"),
        (["--train", "full", "--generate", 9], "has no cache"),
        (["--train", "full", "--lora-rank", 4], "has no rank"),
        (["--train", "full", "--weights", "int4"], "cannot be trained"),
        (["--train", "full", "--optimizer", "lion"], "adamw"),
        (["--train", "full", "--prompt", 2**24, "--batch", 10**6], "smaller sizes"),
    ],
)
def test_wrong_options(options, words):
    assert words in refusal("stats", LLAMA, *options)


def test_only_a_folder_is_trained():
    assert "optimizer=" in refusal(
        "stats", ROOT / "resources/samples/resnet_mini.onnx", "--train", "full"
    )
    assert "--weights" in refusal(
        "predict", LLAMA, "--train", "full", "--gpu", "l4", "--precision", "amp"
    )


def test_a_prediction_has_the_rate_of_training_and_none_of_serving():
    options = "predict", LLAMA, "--prompt", "1k", "--train", "lora", "--gpu", "h100"
    profile = ask(*options, "--save", "a.layerheat")["profile"]
    assert profile["tokens_per_second"] == pytest.approx(1024e6 / profile["latency_us"]["median"])
    assert (profile["time_to_first_token_us"], profile["time_per_token_us"]) == (None, None)
    assert [profile["lower_bound"], ask(*options, "--gpus", 2)["profile"]["lower_bound"]] == [
        False,
        True,
    ]
    assert all(
        stats("a.layerheat")[key] == ask(*options)[key] for key in ("memory", "fit", "profile")
    )


def test_a_comparison_of_two_ways_to_train():
    report = ask("compare", LLAMA, "--prompt", "4k", "--train", "lora", "--checkpointing-b")
    assert report["b_memory"] == step("--train", "lora", "--checkpointing")["memory"]
    change = report["b_memory"]["peak_bytes"] - report["a_memory"]["peak_bytes"]
    assert sum(row["delta"]["held_bytes"] for row in report["rows"]) == change < 0


@pytest.mark.skipif(not SHARED.exists(), reason="The steps of real GPUs are not here")
def test_real_steps():
    """Every third row is enough to find a fault."""
    head, *rows = (SHARED / "training/expected.csv").read_text().splitlines()
    Path("some.csv").write_text("\n".join([head, *rows[2::3]]))
    command = [sys.executable, "-B", SHARED / "training/check", "some.csv", SHARED / "training"]
    variables = {"LAYERHEAT": str(PROGRAM), "PYTHONPATH": str(ROOT / "app/python")}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
