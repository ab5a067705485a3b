"""One model gets the same prediction from each of its sources."""

import json
from pathlib import Path

import layerheat
import pytest
import torch
from support import ROOT, ask, export, refusal
from torch import nn

TRACES = ROOT / "tests/data/traces"


def network():
    return nn.Sequential(
        nn.Conv2d(32, 64, 3, padding=1),
        nn.BatchNorm2d(64),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(64, 64, 7, padding=3, groups=64),
        nn.ReLU(),
        nn.Conv2d(64, 32, 3),
    ).eval()


def record(model, x):
    with torch.no_grad(), torch.profiler.profile(record_shapes=True) as profiler:
        model(x)
    profiler.export_chrome_trace("trace.json")
    return "trace.json"


def predicted(*source, gpu="a100", **options):
    return layerheat.predict(*source, gpu=gpu, **options).to_dict()


def workings(report):
    return " ".join(node["working"] or "" for node in report["nodes"])


@pytest.mark.parametrize("order", [torch.contiguous_format, torch.channels_last], ids=str)
def test_a_module_its_export_and_its_trace_agree(order):
    model, x = network().to(memory_format=order), torch.zeros(8, 32, 64, 64)
    x = x.to(memory_format=order)
    files = export(model, x), record(model, x)
    for precision in (None, "fp32", "tf32", "amp", "fp16"):
        live = predicted(model, x, precision=precision)
        for path in files:
            # A trace does not tell weights, which are never in the cache, from activations.
            assert predicted(path, precision=precision)["profile"]["nodes_us"] == pytest.approx(
                live["profile"]["nodes_us"], rel=0.02
            ), (path, precision)
    last = order == torch.channels_last
    assert ("channels last" in workings(live), "change of layout" in workings(live)) == (
        last,
        not last,
    )


@pytest.mark.parametrize(("channels", "window", "groups"), [(1, 3, 1), (64, 3, 64), (64, 1, 1)])
def test_channels_last_is_seen_in_weights_that_are_contiguous_too(channels, window, groups):
    model = nn.Sequential(
        nn.Conv2d(channels, 64, window, groups=groups), nn.Conv2d(64, 64, 7, groups=64)
    )
    x = torch.zeros(2, channels, 16, 16)
    for order in (torch.contiguous_format, torch.channels_last):
        model[0].to(memory_format=order)
        last = model(x).is_contiguous(memory_format=torch.channels_last)
        assert last == (order == torch.channels_last)
        for source in [(model, x), (export(model, x),), (record(model, x),)]:
            assert ("channels last" in predicted(*source)["nodes"][-1]["working"]) == last


def test_gradients_stay_channels_last():
    model = nn.Sequential(
        *(layer for _ in range(3) for layer in (nn.Conv2d(8, 8, 3), nn.BatchNorm2d(8), nn.ReLU())),
        nn.Conv2d(8, 8, 3),
    ).to(memory_format=torch.channels_last)
    report = predicted(model, torch.zeros(2, 8, 16, 16), backward=True)
    assert "transposing" not in workings(report)


def test_a_traces_weight_is_cast_though_it_has_the_size_of_a_result():
    model, x = nn.Sequential(*(nn.Linear(64, 64) for _ in range(3))), torch.zeros(64, 64)
    report = predicted(record(model, x), precision="amp")
    assert workings(report).count("cast,") == 1 + 3 * 2  # The input, each weight and each bias.


def test_a_saved_prediction_does_not_pass_its_number_format_on():
    path = record(network(), torch.zeros(8, 32, 64, 64))
    layerheat.predict(path, gpu="t4", precision="fp16").save("t4.layerheat")
    assert predicted("t4.layerheat")["nodes"] == predicted(path)["nodes"]


def test_float32_in_a_trace_is_kept_only_if_its_gpu_had_tf32():
    trace = json.loads((TRACES / "two_steps.json").read_text())
    for event in trace["traceEvents"]:
        if event.get("name") == "aten::linear":
            event["name"] = "aten::conv2d"
            event["args"] |= {
                "Input Dims": [[1, 32, 8, 8], [32, 32, 3, 3], [], [], [], [], []],
                "Input type": ["float", "float", "", *["ScalarList"] * 3, "Scalar"],
                "Concrete Inputs": ["", "", "", "[1, 1]", "[0, 0]", "[1, 1]", "1"],
            }
    for name, tf32 in [("Tesla V100-SXM2-16GB", True), ("NVIDIA A100-SXM4-80GB", False)]:
        trace["deviceProperties"] = [{"id": 0, "name": name}]
        Path("trace.json").write_text(json.dumps(trace))
        assert ("tf32" in predicted("trace.json")["profile"]["limits"]["peaks"]) == tf32


def test_operands_of_eight_bits_are_multiplied_as_such():
    class Integers(nn.Module):
        def forward(self, a, b):
            return torch._int_mm(a, b)

    a = torch.empty(4096, 4096, dtype=torch.int8, device="meta")
    assert list(predicted(Integers(), (a, a))["profile"]["limits"]["peaks"]) == ["int8"]


def test_each_kind_of_trace_gets_its_own_advice():
    engine = TRACES / "engine.profile.json"
    assert "--layers" in refusal("predict", engine, "--gpu", "t4")
    assert "record_shapes" not in refusal("predict", TRACES / "ort.json", "--gpu", "t4")
    report = ask("predict", engine, "--layers", TRACES / "engine.layers.json", "--gpu", "t4")
    assert any("TensorRT's own kernels are faster" in note for note in report["warnings"])
