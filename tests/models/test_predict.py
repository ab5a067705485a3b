"""Predicted times: their form, their closed forms, and their way through every command."""

import json
import math
from pathlib import Path

import layerheat
import pytest
import torch
from support import ROOT, ask, call, export, refusal, stats, unwrapped, write_onnx
from torch import nn

SAMPLE = ROOT / "resources/samples/resnet_mini.onnx"
TRACE = ROOT / "tests/data/traces/two_steps.json"
LLAMA = ROOT / "tests/data/decoders/llama3_8b"
FITTED = json.loads((ROOT / "core/predict/fitted.json").read_text())
NAMED = [
    "t4",
    "v100",
    "a100",
    "l4",
    "l40s",
    "h100",
    "h200",
    "b200",
    "rtx3090",
    "rtx4090",
    "rtx5090",
]


def predict(path, gpu="h100", *options):
    return ask("predict", path, "--gpu", gpu, *options)


def on_meta(build, *shapes, gpu="rtx4090", **options):
    with torch.device("meta"):
        inputs = tuple(torch.empty(shape) for shape in shapes)
        return layerheat.predict(build().eval(), inputs, gpu=gpu, **options).to_dict()


def width_of(report):
    times = report["profile"]["latency_us"]
    return times["p95"] / times["p5"]


def patterns_of(report):
    """Returns the kinds of kernel of each node that launches any."""
    workings = [node["working"] for node in report["nodes"] if node["working"]]
    return [[term.split(", ")[0] for term in working.split("; ")] for working in workings]


def test_a_product_follows_the_documented_formula():
    report = on_meta(
        lambda: nn.Linear(4096, 8192, bias=False), (16384, 4096), gpu="h100", precision="bf16"
    )
    compute, memory, kernel_us, _ = FITTED["h100"]["narrow"]["product"]
    compute_us = 2 * 16384 * 4096 * 8192 / 989.5e6 / compute
    memory_us = 2 * (16384 * 4096 + 4096 * 8192 + 16384 * 8192) / 3.35e6 / memory
    expected = math.cbrt(compute_us**3 + memory_us**3) + kernel_us
    assert report["profile"]["latency_us"]["median"] == pytest.approx(expected)
    assert (report["nodes"][0]["bound"], report["nodes"][0]["arithmetic"]) == (
        "compute",
        "bfloat16",
    )


def test_at_batch_one_the_host_rules():
    report = on_meta(lambda: nn.Sequential(*[nn.ReLU()] * 50), (1, 100))
    profile = report["profile"]
    assert profile["latency_us"]["median"] == pytest.approx(50 * FITTED["ranges"]["host_us"][1])
    assert (profile["bound"], profile["overheads"][0]["kind"]) == ("host", "idle")
    assert any("CUDA graphs" in note for note in report["warnings"])


class Swapped(nn.Module):
    def forward(self, x):
        return x.transpose(1, 2)


def test_the_kernels_follow_autocast_and_the_layout():
    def block():
        return nn.Sequential(
            nn.Linear(64, 64), nn.LayerNorm(64), Swapped(), nn.Linear(256, 64, bias=False)
        )

    assert patterns_of(on_meta(block, (8, 256, 64), precision="fp16")) == [
        ["product"],
        ["norm"],
        ["transposing copy", "product"],
    ]
    assert patterns_of(on_meta(block, (8, 256, 64), precision="amp")) == [
        ["cast", "cast", "cast", "product"],
        ["cast", "norm"],
        ["cast", "transposing copy", "cast", "product"],
    ]

    def convolutions():
        return nn.Sequential(
            *(
                nn.Conv2d(64, 64, size, groups=groups, bias=False)
                for size, groups in [(1, 1), (3, 1), (3, 4), (3, 64), (7, 64)]
            )
        )

    assert patterns_of(on_meta(convolutions, (8, 64, 56, 56), precision="fp16")) == [
        ["1\u00d71 convolution"],
        ["convolution", "change of layout"],
        ["grouped convolution", "change of layout"],
        ["depthwise convolution"],
        ["depthwise convolution larger than 3\u00d73"],
    ]


@pytest.mark.parametrize(
    "path", [SAMPLE, SAMPLE.with_suffix(".pt"), TRACE, LLAMA], ids=lambda path: path.name
)
def test_every_source_gets_times_that_add_up(path):
    report = predict(path)
    profile = report["profile"]
    assert report["totals"] == stats(path)["totals"]
    assert {profile["source"], *(node["timing_source"] for node in report["nodes"])} == {
        "predicted"
    }
    assert profile["nodes_us"] == pytest.approx(
        sum(node["latency_us"] or 0 for node in report["nodes"])
    )
    times = profile["latency_us"]
    assert times["median"] == pytest.approx(
        profile["nodes_us"] + profile["overheads"][0]["latency_us"]
    )
    assert 0 < times["p5"] < times["median"] < times["p95"]
    assert all(
        node["efficiency"] <= 1
        for node in report["nodes"]
        if node["efficiency"] and node["kind"] != "attention"
    )


def test_several_gpus_and_batches_give_a_table():
    with torch.device("meta"):
        model, images = nn.Sequential(nn.Conv2d(64, 64, 3), nn.ReLU()), torch.empty(2, 64, 512, 512)
    path = export(model, images, dynamic_shapes=[{0: torch.export.Dim.DYNAMIC}])
    assert set(NAMED) <= {gpu["gpu"] for gpu in ask("predict", "--list")["gpus"]}
    models = predict(path, ",".join(NAMED), "--batch", "8,256", "--precision", "fp16")["models"]
    times = dict(
        zip(NAMED, (each["profile"]["latency_us"]["median"] for each in models), strict=True)
    )
    assert times["b200"] < times["h100"] < times["a100"] < times["v100"] < times["t4"]
    assert times["rtx5090"] < times["rtx4090"] < times["rtx3090"]
    small, large = models[0]["profile"]["sweep"]
    assert (small["fits"], large["fits"]) == (True, False)
    assert large["peak_memory_bytes"] == 2 * (256 * 64 * (512**2 + 2 * 510**2) + 64 * 64 * 9 + 64)
    assert large["latency_us"] == pytest.approx(32 * small["latency_us"], rel=0.02)
    alone = predict(path, "t4", "--batch", 256, "--precision", "fp16")["profile"]["latency_us"]
    assert [large[f"latency{end}_us"] for end in ("", "_p5", "_p95")] == list(alone.values())
    lines = call("predict", path, "--gpu", "T4, RTX 4090", "--batch", "1,8").stdout.splitlines()
    assert all(word in lines[0] for word in ("GPU", "Predicted", "Samples/s", "Fits"))
    assert len(lines) == 2 + 4


def test_an_eager_decoder_gets_both_phases():
    prompt = predict(LLAMA, "a100", "--eager", "--prompt", 2048, "--batch", 4)["profile"]
    step = predict(LLAMA, "a100", "--eager", "--context", 2048, "--batch", 4)["profile"]
    for each in (prompt, step):
        assert each["time_to_first_token_us"] == prompt["latency_us"]["median"]
        assert each["decoding_tokens_per_second"] == pytest.approx(
            4e6 / step["latency_us"]["median"]
        )
    weights_us = 2 * 7.5e9 / 2039e3
    assert weights_us < step["nodes_us"] < 3 * weights_us
    small = predict(LLAMA, "a100", "--eager", "--context", 2048, "--weights", "int4")
    assert small["profile"]["nodes_us"] < step["nodes_us"]
    assert any("does not fit" in note for note in predict(LLAMA, "t4", "--eager")["warnings"])


@pytest.mark.parametrize("way", [["--eager"], ["--gpus", 1]], ids=["eager", "served"])
@pytest.mark.parametrize("gpu", NAMED)
def test_a_long_context_costs_about_the_reading_of_its_cache(gpu, way):
    short, long = (
        predict(LLAMA, gpu, *way, "--context", tokens, "--batch", 8) for tokens in (8, 8200)
    )
    more_bytes = 8 * 8192 * 32 * 2 * 8 * 128 * 2
    listed = {each["gpu"]: each for each in ask("predict", "--list")["gpus"]}
    least_us = 1e6 * more_bytes / listed[gpu]["bytes_per_second"]
    assert least_us < long["profile"]["nodes_us"] - short["profile"]["nodes_us"] < 3 * least_us


def test_one_host_serves_every_gpu():
    models = predict(SAMPLE, ",".join(NAMED))["models"]
    assert len({each["profile"]["latency_us"]["median"] for each in models}) == 1


def test_a_folder_gets_the_attention_of_its_module():
    Path("config.json").write_text('{"model_type": "gpt2", "dtype": "bfloat16", "n_layer": 1}')
    nodes = predict("config.json", "h100", "--eager", "--prompt", 1024)["nodes"]
    (working,) = [node["working"] for node in nodes if node["kind"] == "attention"]
    assert [term.split(", ")[0] for term in working.split("; ")] == ["attention"]


def test_no_layer_beats_the_limits_of_its_gpu():
    listed = next(each for each in ask("predict", "--list")["gpus"] if each["gpu"] == "rtx4090")
    report = on_meta(lambda: nn.LSTM(4096, 4096), (512, 1, 4096), precision="fp16")
    state_bytes = 512 * 2 * 4 * 4096**2  # They exceed the cache, and each position reads them.
    assert report["profile"]["nodes_us"] > 1e6 * state_bytes / listed["bytes_per_second"]
    report = on_meta(lambda: nn.Conv2d(512, 1024, 2, 2), (64, 512, 64, 64), precision="fp32")
    least_us = 2e6 * report["totals"]["macs"] / listed["fp32_flops_per_second"]
    assert report["profile"]["nodes_us"] > least_us


def test_what_a_prediction_assumes_is_said():
    notes = " ".join(
        predict(LLAMA, "h100", "--eager", "--context", "8k", "--batch", 64)["warnings"]
    )
    assert "written in place" in notes
    assert "only with chunked prefill" in notes
    assert any("fuses attention" in note for note in predict(SAMPLE)["warnings"])
    sweep = predict(LLAMA, "h100", "--sweep", "context=1k,2k")["profile"]["sweep"]
    assert [point["size"] for point in sweep] == [1024, 2048]


def test_outside_the_data_the_interval_is_wider_and_says_why():
    def large(**options):
        return on_meta(lambda: nn.Linear(4096, 4096), (65536, 4096), **options)

    usual, operators, nothing = (
        large(gpu=gpu, precision="amp") for gpu in ("rtx4090", "b200", "mi300x")
    )
    assert width_of(usual) < width_of(operators) < width_of(nothing)
    assert not any("wider" in note for note in usual["warnings"])
    assert any("only single operators" in note for note in operators["warnings"])
    for report in (nothing, large(precision="tf32"), large(precision="fp32")):
        assert any("not measured on" in note for note in report["warnings"])
        assert width_of(report) > width_of(operators)
    assert any("no TF32" in note for note in large(gpu="v100", precision="tf32")["warnings"])


def test_a_node_of_unknown_cost_has_no_time():
    path = write_onnx(
        "g (float[4096,4096] x) => (float[4096,4096] z) { y = Relu(x)  z = local.Mystery(y) }"
    )
    report = predict(path)
    assert [node["latency_us"] is None for node in report["nodes"]] == [False, True]
    assert report["profile"]["lower_bound"]
    assert "Time per run \u2265" in unwrapped(call("predict", path, "--gpu", "h100").stdout)
    assert call("check", path, "--predict", "h100", "--max", "latency=1s").returncode == 3
    row = call("predict", path, "--gpu", "h100,t4").stdout.splitlines()[-1]
    assert row.count("\u2265 ") >= 4
    assert row.count("\u2264 ") == 1
    compared = ask("compare", path, "--predict", "t4", "--predict-b", "b200")
    assert compared["latency"]["verdict"] == "within_noise"
    assert compared["summary"][0].startswith("Which is faster is unknown")
    assert compared["rows"][-1]["a_latency_us"] is None
    path = write_onnx("g (float[4] x) => (float[4] z) { z = local.Mystery(x) }")
    assert "No node has a known cost" in refusal("predict", path, "--gpu", "h100")


def test_a_gpu_that_a_user_describes():
    def described(**figures):
        Path("gpu.json").write_text(json.dumps({"name": "Mine"} | figures), encoding="utf-8-sig")
        return "gpu.json"

    listed, twin = (
        predict(LLAMA, gpu, "--prompt", 8192) for gpu in ("h100", described(like="h100"))
    )
    assert twin["profile"]["nodes_us"] == listed["profile"]["nodes_us"]
    assert width_of(twin) > width_of(listed)
    figures = {
        "memory_gib": 12,
        "bandwidth_gb_s": 500,
        "fp32_tflops": 20,
        "fp16_tflops": 80,
        "host_us": 900,
    }
    own = predict(SAMPLE, described(**figures))
    assert (own["profile"]["device_name"], own["fit"]["gpu_bytes"]) == ("Mine", 12 * 2**30)
    assert own["profile"]["latency_us"]["median"] > 900 * 20
    predict(SAMPLE, described(**figures | {"fp16_tflops": 0.02, "bandwidth_gb_s": 14.4}))
    for wrong, cause in [
        ({"memory_gib": 12}, "bandwidth_gb_s is missing"),
        (figures | {"memory": 1}, "no key 'memory'"),
        (figures | {"fp32_tflops": 0}, "must be a number"),
        (figures | {"bandwidth_gb_s": 4.0}, "Give it in GB/s"),
        (figures | {"memory_gib": 24576}, "Give it in GiB"),
        (figures | {"fp32_tflops": 38700}, "Give it in TFLOP/s"),
        (figures | {"memory_gib": "24"}, "without quotes"),
        ({"like": 100}, "must be text"),
        ({"like": "h9"}, "no GPU 'h9'"),
    ]:
        assert cause in refusal("predict", SAMPLE, "--gpu", described(**wrong))
    Path("gpu.json").write_text('{"name": "Mine",}')
    assert "at byte 17" in refusal("predict", SAMPLE, "--gpu", "gpu.json")
    Path("gpu.json").write_text('{"name": "Mine", "like": "t4"}', encoding="utf-16")
    assert "UTF-16" in refusal("predict", SAMPLE, "--gpu", "gpu.json")
    for command, option in [("predict", "--gpu"), ("stats", "--gpu"), ("compare", "--predict-b")]:
        refusal(command, SAMPLE, option, described(**figures), "-o", "gpu.json")
        assert "Mine" in Path("gpu.json").read_text()[:20]
    assert "rtx4090" in refusal("predict", SAMPLE, "--gpu", "h9")
    assert "--list" in refusal("predict", SAMPLE)
    assert "only be predicted" in refusal("profile", SAMPLE, "--precision", "amp")


def test_every_export_says_that_it_is_predicted():
    options = [LLAMA, "--gpu", "l40s", "--batch", "1,2"]
    report = ask("predict", *options, "--save", "p.layerheat", "--trace", "perfetto.json")
    again = stats("p.layerheat")
    assert (again["profile"], again["nodes"], again["fit"]) == (
        report["profile"],
        report["nodes"],
        report["fit"],
    )
    for name in ("r.csv", "r.md", "r.html", "r.txt"):
        assert call("predict", *options, "-o", name).returncode == 0
    for chart in ("graph", "overview", "roofline", "time", "batch"):
        assert call("render", "p.layerheat", "--chart", chart, "-o", f"{chart}.svg").returncode == 0
    assert call("render", SAMPLE, "--predict", "t4", "-o", "direct.svg").returncode == 0
    for path in Path().iterdir():
        assert "predicted" in path.read_text(), path


def test_check_takes_a_prediction_only_when_asked():
    time = predict(SAMPLE, "t4", "--save", "p.layerheat")["profile"]["latency_us"]["median"]
    assert "only on request" in refusal("check", "p.layerheat", "--max", "latency=1s")
    for factor, status in [(1.01, 0), (0.99, 1)]:
        done = call("check", SAMPLE, "--predict", "t4", "--max", f"latency={factor * time}")
        assert (done.returncode, "predicted" in done.stdout) == (status, True)


def test_a_comparison_names_the_layer_that_is_slower_than_predicted():
    trace = json.loads(TRACE.read_text())
    for event in trace["traceEvents"]:
        if event.get("cat") == "kernel" and "gemm" in event["name"]:
            event["dur"] = 1
    Path("trace.json").write_text(json.dumps(trace))
    report = ask("compare", "trace.json", "--predict", "h100")
    assert [report["latency"][side]["source"] for side in "ab"] == ["predicted", "imported"]
    assert any(line.startswith("Slower than predicted: relu (") for line in report["summary"])
    assert report["summary"][0].endswith("Most of that is the GPU's idle time.")
    report = ask("compare", LLAMA, "--prompt", 4096, "--predict", "a100", "--predict-b", "h100")
    assert report["latency"]["verdict"] == "faster"
    assert "prediction" in report["summary"][0]
    # If both were too slow by the share that the slower one may be, the difference would shrink.
    slower, delta = report["latency"]["a"]["latency_us"], report["latency"]["delta_us"]
    assert report["latency"]["interval_us"][1] >= delta * slower["p5"] / slower["median"]
    # The faster GPU idles more. Each of the three products in mlp is under half of the rest.
    report = ask("compare", LLAMA, "--context", 2048, "--predict", "t4", "--predict-b", "h100")
    assert report["summary"][0].endswith("Most of that is in model.layers.*.mlp.")
    report = ask("compare", SAMPLE, "--predict", "t4", "--profile", "--runs", 2, "--device", "cpu")
    assert [report["latency"][side]["source"] for side in "ab"] == ["predicted", "measured"]


def test_a_traces_cat_takes_the_type_of_the_node_before():
    class Joining(nn.Module):
        def forward(self, x):
            y = x.relu()
            return torch.cat([y, y], 1)

    x = torch.zeros(2048, 4096, dtype=torch.float16)
    with torch.profiler.profile(record_shapes=True) as profiler:
        Joining()(x)
    profiler.export_chrome_trace("trace.json")
    traced, live = predict("trace.json"), layerheat.predict(Joining(), x, gpu="h100").to_dict()
    assert not traced["profile"]["lower_bound"]
    assert traced["profile"]["nodes_us"] == pytest.approx(live["profile"]["nodes_us"])
    assert any("no types for cat" in note for note in traced["warnings"])
    notes = call("compare", "trace.json", "--predict", "h100").stderr.splitlines()
    assert len(notes) == len(set(notes)) > 1


def test_a_relatives_other_peaks_are_scaled():
    Path("gpu.json").write_text('{"name": "Half", "like": "h100", "fp16_tflops": 494.75}')
    whole, half = (
        predict(SAMPLE, gpu)["profile"]["limits"]["peaks"] for gpu in ("h100", "gpu.json")
    )
    assert half == pytest.approx({"tf32": whole["tf32"] / 2, "float32": whole["float32"]})


def test_each_of_several_headlines_names_its_gpu():
    lines = call("predict", SAMPLE, "--gpu", "l4,t4", "--by", "node").stdout.splitlines()
    assert [line.split(":")[0] for line in lines[:2]] == [
        f"{SAMPLE.name} on {gpu}" for gpu in ("L4", "T4")
    ]


def test_a_prediction_says_which_types_it_is_for():
    def text(*options):
        done = call("predict", LLAMA, "--gpu", "h100", "--top", 1, *options)
        return unwrapped(done.stdout + done.stderr)

    assert "file's precision" not in text("--weights", "int4")
    converted = "counted as bfloat16, but the precision converts them: times and memory are for "
    assert converted + "float32" in text("--weights", "bf16", "--precision", "fp32")
    for weights, precision in [("bf16", "bf16"), ("int4", "fp16"), ("fp32", "amp")]:
        assert "precision converts" not in text("--weights", weights, "--precision", precision)


def test_a_module_is_held_against_the_memory_of_a_gpu():
    with torch.device("meta"):
        model, x = nn.Linear(2**16, 2**16, bias=False), torch.empty(1, 2**16)
    for gpu, fits in [("t4", False), ("l4", True)]:
        fit = layerheat.stats(model, x, gpu=gpu).to_dict()["fit"]
        assert (fit["needed_bytes"], fit["fits"]) == (4 * (2**32 + 2 * 2**16), fits)


def test_python_predicts_for_one_gpu_at_a_time():
    for gpu in ("t4,h100", ["t4", "h100"], None, ""):
        with pytest.raises(layerheat.Error, match="Call predict once for each"):
            layerheat.predict(SAMPLE, gpu=gpu)


def test_two_predictions_are_drawn_at_one_batch_size():
    options = [LLAMA, "--predict", "l4", "--predict-b", "h100", "--chart", "waterfall"]
    for name, size in [("a.svg", ["--batch", 4]), ("b.svg", ["--dim", "batch=4"])]:
        assert call("render", *options, *size, "-o", name).returncode == 0
    assert Path("a.svg").read_text() == Path("b.svg").read_text()
    assert "take a single model" in refusal("render", *options, "--batch", "1,4", "-o", "c.svg")


def test_a_note_says_that_autocast_converts_the_weights():
    for rows, noted in [(1, True), (2**16, False)]:
        report = on_meta(lambda: nn.Linear(4096, 4096), (rows, 4096), precision="amp")
        assert any("converts the weights" in note for note in report["warnings"]) == noted
