"""Decoders as a server runs them: the split over GPUs, the memory, the rates, and real servers."""

import csv
import subprocess
import sys
from pathlib import Path

import layerheat
import pytest
from language_models import write_config
from support import PROGRAM, ROOT, ask, call, exact_totals, notes_of, refusal, stats, unwrapped

SHARED = ROOT.parent / "shared"
KNOWN = ROOT / "tests/data/decoders"
SMALL, LARGE = KNOWN / "llama3_8b", KNOWN / "llama3_70b"
H100_BYTES = 81080 * 2**20
USABLE = H100_BYTES - 2**29 - H100_BYTES // 20
REQUESTS = ("--prompt", 1000, "--generate", 201)


def predict(folder, *options, gpu="h100"):
    return ask("predict", folder, "--gpu", gpu, *options)


def per_token(folder, *options, gpu="h100"):
    return predict(folder, *options, gpu=gpu)["profile"]["time_per_token_us"]


def time_of(report, part):
    return sum(node["latency_us"] or 0 for node in report["nodes"] if part in node["op"])


@pytest.mark.parametrize("folder", [SMALL, KNOWN / "mixtral_8x7b"], ids=["dense", "mixture"])
@pytest.mark.parametrize("gpus", [(), ("--gpus", 4)])
def test_the_rates_follow_from_the_sum_over_nodes(folder, gpus):
    report = predict(folder, *REQUESTS, "--batch", 8, *gpus)
    profile = report["profile"]
    assert time_of(report, "") == pytest.approx(profile["time_per_token_us"])
    assert profile["tokens_per_second_per_user"] == pytest.approx(1e6 / time_of(report, ""))
    assert profile["decoding_tokens_per_second"] == pytest.approx(8e6 / time_of(report, ""))
    alone = predict(folder, "--prompt", 1000, "--gpus", profile["gpus"])
    assert profile["time_to_first_token_us"] == pytest.approx(time_of(alone, ""))


@pytest.mark.parametrize(("gpu", "bandwidth"), [("rtx4090", 1008), ("h100", 3350), ("b200", 8000)])
def test_one_user_waits_a_little_longer_than_the_weights_take_to_read(gpu, bandwidth):
    least_us = 2 * (8_030_261_248 - 128_256 * 4096) / bandwidth / 1000
    times = [per_token(SMALL, "--context", 512, "--weights", w, gpu=gpu) for w in ("bf16", "fp8")]
    assert least_us < times[0] < 1.15 * least_us + 2000
    assert times[0] / 2 < times[1] < 0.95 * times[0]


def test_other_users_prompts_slow_a_token():
    steady = per_token(SMALL, "--context", 1100, "--batch", 32)
    prompt_us = predict(SMALL, "--prompt", 1000)["profile"]["time_to_first_token_us"]
    added = per_token(SMALL, *REQUESTS, "--batch", 32) - steady
    assert added == pytest.approx(31 / 201 * prompt_us, rel=0.15)
    assert per_token(SMALL, *REQUESTS) == per_token(SMALL, "--context", 1100)


def test_eager_mode_is_bound_by_the_host_and_a_server_is_not():
    eager = predict(SMALL, "--context", 512, "--eager")["profile"]
    assert eager["bound"] == "host"
    assert eager["time_per_token_us"] > 5 * per_token(SMALL, "--context", 512)
    assert "Eager mode does not split" in refusal("stats", SMALL, "--eager", "--gpus", 2)


def test_several_gpus_add_all_reduces_and_no_counts():
    one, four = (stats(LARGE, "--context", 99, *more) for more in ((), ("--gpus", 4)))
    assert one["totals"] == four["totals"]
    assert [sum(n["op"] == "all_reduce" for n in each["nodes"]) for each in (one, four)] == [0, 161]
    assert "Choose one of: 1, 2, 4, 8" in refusal("stats", LARGE, "--gpus", 3)
    assert "language model" in refusal(
        "stats", ROOT / "resources/samples/resnet_mini.onnx", "--gpus", 2
    )
    linked, plain = (predict(LARGE, "--prompt", 2000, "--gpus", 4, gpu=g) for g in ("h100", "l40s"))
    assert 0 < 5 * time_of(linked, "all_reduce") < time_of(plain, "all_reduce")
    assert ("PCIe" in notes_of(linked), "PCIe" in notes_of(plain)) == (False, True)


@pytest.mark.parametrize("gpus", [2, 8, 16])
def test_each_gpu_holds_its_share_and_at_least_one_cached_head(gpus):
    def needed(users):
        options = "--context", 4095, "--batch", users, "--gpus", gpus
        return stats(LARGE, "--gpu", "h100", *options)["fit"]

    cache = 80 * 2 * 128 * max(8 // gpus, 1) * 2 * 4096
    keys_and_values, norms = 80 * 2 * 1024 * 8192, 161 * 8192
    shared = 70_553_706_496 - keys_and_values - norms
    weights = 2 * (shared / gpus + keys_and_values / min(gpus, 8) + norms)
    assert needed(1)["needed_bytes"] == pytest.approx(weights + cache, abs=2**20)
    most = needed(1)["max_users"]
    assert most == pytest.approx((USABLE - weights) / cache, rel=0.005, abs=1)
    assert (needed(most)["fits"], needed(most + 1)["fits"]) == (True, False)


@pytest.mark.parametrize(("gibibytes", "context_mib"), [(2, 256), (4, 512), (40, 512)])
def test_a_small_gpu_has_a_small_context(gibibytes, context_mib):
    Path("gpu.json").write_text(f'{{"name": "Mine", "like": "l4", "memory_gib": {gibibytes}}}')
    fit = stats(SMALL, "--gpu", "gpu.json", "--context", 9)["fit"]
    assert fit["runtime_bytes"] == context_mib * 2**20 + gibibytes * 2**30 // 20


def test_a_model_is_predicted_on_as_many_gpus_as_it_needs():
    report = predict(LARGE, "--context", 512)
    assert (report["fit"]["fits"], report["fit"]["gpus_needed"]) == (False, 2)
    assert report["profile"] == predict(LARGE, "--context", 512, "--gpus", 2)["profile"]
    assert "Needs 2 GPUs" in unwrapped(call("predict", LARGE, "--gpu", "h100").stdout)
    assert "as many as it needs" in notes_of(report)
    report = predict(SMALL, "--context", 512)
    assert (report["fit"]["gpus_needed"], "as many as it needs" in notes_of(report)) == (1, False)


@pytest.mark.parametrize("options", [("--gpus", 1), ("--eager",), ("--batch", 100_000)])
def test_a_setting_that_does_not_fit_has_no_rate(options):
    options = "--context", "8k", *options
    profile = predict(LARGE, *options)["profile"]
    rates = [value for key, value in profile.items() if "per_second" in key or "token" in key]
    assert len(rates) > 5
    assert set(rates) == {None}
    assert "tokens/s" not in call("predict", LARGE, "--gpu", "h100", *options).stdout


def test_a_long_answer_must_fit_to_its_end():
    room = (USABLE - 2 * 8_030_261_248) // (32 * 2 * 1024 * 2)
    fits = [
        stats(SMALL, "--gpu", "h100", "--prompt", 10, "--generate", room + more)["fit"]["fits"]
        for more in (-100, 100)
    ]
    assert fits == [True, False]


def test_a_request_needs_the_memory_of_its_prompt():
    longest = stats(SMALL, "--gpu", "rtx4090", "--prompt", 9)["fit"]["longest_context"]
    options = SMALL, "--gpu", "rtx4090", "--generate", 20, "--prompt"
    fits = [stats(*options, longest + more)["fit"]["fits"] for more in (-30, 1)]
    assert fits == [True, False]


def test_notes_on_requests():
    assert "Assuming prompts of 512" in notes_of(stats(SMALL, "--generate", 9))
    assert notes_of(stats(SMALL, "--prompt", 32_000, "--generate", 768)) == ""
    assert "ends at 32,769" in notes_of(stats(SMALL, "--prompt", 32_000, "--generate", 769))


def test_an_eager_first_token_is_for_the_prompt():
    alone, answered = (
        predict(SMALL, "--eager", "--prompt", 100, *more)["profile"]["time_to_first_token_us"]
        for more in ((), ("--generate", "8k"))
    )
    assert answered == alone


def test_each_size_of_a_sweep_is_predicted_as_it_is_alone():
    alone = [predict(SMALL, *REQUESTS, "--batch", users)["profile"] for users in (900, 16)]
    sweep = predict(SMALL, *REQUESTS, "--batch", "900,16", "--save", "a.layerheat")["profile"]
    assert [(row["gpus"], row["latency_us"]) for row in sweep["sweep"]] == [
        (gpus, pytest.approx(each["time_per_token_us"]))
        for gpus, each in zip((2, 1), alone, strict=True)
    ]
    assert stats("a.layerheat")["profile"]["sweep"] == sweep["sweep"]
    rows = predict(SMALL, *REQUESTS, "--batch", "16,900", "--gpus", 1)["profile"]["sweep"]
    assert [bool(row["samples_per_second"]) for row in rows] == [True, False]


def test_a_comparison_names_unequal_gpus_and_a_side_that_does_not_fit():
    def compared(*options):
        command = "compare", LARGE, "--weights-b", "fp8", "--context", 99, "--predict", "h100"
        causes = {row["cause"] for row in ask(*command, *options)["rows"]}
        assert not causes & {"slower_than_predicted", "faster_than_predicted"}
        text = unwrapped(call(*command, *options, "--top", 1).stdout)
        return "A has 2, and B has 1" in text, "A does not fit" in text

    assert compared() == (True, False)
    assert compared("--gpus", 2) == (False, False)
    assert compared("--gpus", 1) == (False, True)


def test_a_budget_is_not_kept_by_a_setting_that_does_not_fit():
    command = "check", LARGE, "--context", 99, "--predict", "h100", "--max", "latency_us=9s"
    assert "2 \u00d7 NVIDIA H100" in call(*command).stdout
    assert [call(*command, "--gpus", gpus).returncode for gpus in (1, 2)] == [3, 0]


def test_unknown_memory_makes_the_number_of_gpus_a_lower_bound():
    config = {"model_type": "llama", "dtype": "bfloat16"}
    quantized = config | {"quantization_config": {"quant_method": "fp8"}}
    tables = [
        call("predict", write_config(each), "--gpu", "t4,h100").stdout
        for each in (config, quantized)
    ]
    assert ["\u2265" in table for table in tables] == [False, True]


def test_a_saved_model_cannot_change_its_types_or_its_way():
    stats(SMALL, "--save", "a.layerheat")
    assert "folder" in refusal("predict", "a.layerheat", "--gpu", "l4", "--precision", "fp32")
    assert call("predict", "a.layerheat", "--gpu", "l4", "--eager").returncode == 2


def test_the_first_card_is_the_pass_that_is_shown():
    def first(*options):
        return call("predict", SMALL, "--gpu", "h100", *options).stdout.splitlines()[2][:14].strip()

    assert first("--context", 99) == "Time per token"
    assert first("--prompt", 99) == "First token"
    assert first("--prompt", 99, "--batch", 4) == "All prompts"


def test_a_sliding_window_saves_time():
    config = {"model_type": "mistral", "dtype": "bfloat16", "num_hidden_layers": 2}
    for phase, saving in (("--context", 8), ("--prompt", 4)):
        full, sliding = (
            time_of(
                predict(write_config(config | {"sliding_window": w}), phase, "32k", "--batch", 4),
                "attention",
            )
            for w in (None, 1024)
        )
        assert full > saving * sliding


def test_latent_attention_is_not_expanded():
    folder = write_config({"model_type": "deepseek_v3", "num_hidden_layers": 1})

    def per_cached_token(*options):
        short, long = (exact_totals(folder, "--context", n, *options) for n in (100, 101))
        return [long[key] - short[key] for key in ("macs", "kv_cache_bytes")]

    assert per_cached_token() == [128 * (576 + 512), 2 * 576]
    assert per_cached_token("--eager") == [128 * (192 + 128) + 512 * 128 * 256, 2 * 576]


def test_sparse_attention_scores_every_token_and_reads_the_chosen():
    folder = write_config({"model_type": "deepseek_v32", "num_hidden_layers": 1})
    first, second = (exact_totals(folder, "--context", n)["macs"] for n in (5000, 5001))
    assert second - first == pytest.approx(64 * 128, abs=64)


def test_a_state_does_not_grow():
    folder = write_config({"model_type": "qwen3_next", "dtype": "bfloat16", "num_hidden_layers": 4})
    state = 3 * (32 * 128 * 128 * 4 + (2 * 16 + 32) * 128 * 4 * 2)
    for context in (10, 100_000):
        assert exact_totals(folder, "--context", context, "--batch", 2)["state_bytes"] == 2 * state


def test_fp4_has_a_scale_for_16_weights_and_is_fast_only_on_blackwell():
    matrices = 32 * 4096 * (2 * 4096 + 2 * 1024 + 3 * 14336)
    totals = exact_totals(SMALL, "--weights", "fp4", "--cache", "fp4", "--context", 99)
    assert totals["param_bytes"] == 2 * (8_030_261_248 - matrices) + matrices * 9 // 16
    assert totals["kv_cache_bytes"] == 32 * 1024 * 100

    def speed_up(gpu):
        wide, narrow = (
            predict(SMALL, "--prompt", "8k", "--weights", w, gpu=gpu) for w in ("bf16", "fp4")
        )
        return time_of(wide, "linear") / time_of(narrow, "linear")

    assert speed_up("h100") < 1.05 < 2 < speed_up("b200")


def test_a_saved_analysis_and_python_give_the_same_answers():
    options = *REQUESTS, "--batch", 4
    expected = predict(LARGE, *options, "--save", "a.layerheat")
    assert [stats("a.layerheat")[key] for key in ("fit", "profile")] == [
        expected["fit"],
        expected["profile"],
    ]
    assert per_token("a.layerheat", gpu="b200") == pytest.approx(
        per_token(LARGE, *options, gpu="b200")
    )
    result = layerheat.predict(LARGE, gpu="h100", prompt=1000, generate=201, batch=4)
    assert result.to_dict()["profile"] == expected["profile"]


def test_all_gpus_are_one_table_with_few_notes():
    done = call("predict", LARGE, "--gpu", "all", *REQUESTS, "--format", "csv")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert len(rows) == len(call("predict", "--list", "--format", "csv").stdout.splitlines()) - 1
    assert all(int(row["max_users"]) > 0 and float(row["time_per_token_us"]) > 0 for row in rows)
    assert done.stderr.count("note:") < 8


@pytest.mark.skipif(not SHARED.exists(), reason="The servers' real recordings are not here")
def test_a_servers_trace_is_compared_with_its_prediction():
    options = (
        "--timings",
        SHARED / "replays/sglang_decode.json.gz",
        "--batch",
        32,
        "--context",
        1024,
    )
    report = ask("compare", SHARED / "replays/qwen3_8b", *options, "--predict", "mi300x")
    predicted, real = (report["latency"][side]["latency_us"] for side in "ab")
    assert {row["cause"] for row in report["rows"]} == {None, "slower_than_predicted"}
    assert predicted["p5"] < real["median"] < predicted["p95"]
    assert {row["change"] for row in report["rows"]} == {"same"}


@pytest.mark.skipif(not SHARED.exists(), reason="The times of real servers are not here")
def test_real_servers():
    """Every seventh row is enough to find a fault, and takes a seventh of the time."""
    head, *rows = (SHARED / "serving/measured.csv").read_text().splitlines()
    Path("some.csv").write_text("\n".join([head, *rows[::7]]))
    command = [sys.executable, "-B", SHARED / "serving/check", "some.csv"]
    done = subprocess.run(command, env={"LAYERHEAT": str(PROGRAM)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_what_bounds_a_server():
    def bound(folder, *options):
        return predict(folder, *options)["profile"]["bound"]

    tiny = write_config({"model_type": "gpt2", "dtype": "bfloat16", "n_layer": 1})
    assert bound(tiny, "--context", 9) == "host"
    assert bound(SMALL, "--context", 512) == "memory"
    assert bound(SMALL, "--prompt", "4k") == "compute"
    sparse = write_config({"model_type": "deepseek_v32", "dtype": "bfloat16"})
    assert bound(sparse, "--context", "128k", "--batch", 8, "--weights", "fp8") == "memory"
    assert predict(LARGE, "--prompt", "4k", "--gpus", 8, gpu="l40s")["profile"]["bound"] == (
        "communication"
    )


@pytest.mark.parametrize(("gpu", "half"), [("h100", "bfloat16"), ("v100", "float16")])
def test_a_server_computes_in_a_format_that_its_gpu_has(gpu, half):
    assert predict(SMALL, gpu=gpu)["profile"]["limits"]["peaks"].keys() == {"float32", half}
