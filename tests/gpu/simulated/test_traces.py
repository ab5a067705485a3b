"""The runtimes' own traces of the simulated GPU, against LayerHeat's profile of the same model."""

import pytest
from support import ROOT, refusal, stats

RECORDER = ROOT / "build/simulator/record_trace"


def record(simulate, path):
    done, _ = simulate(RECORDER, path, "trace.json", *stats(path)["inputs"][0]["shape"])
    assert done.returncode == 0, done.stderr
    return "trace.json"


@pytest.mark.parametrize("model", ["conv", "mlp", "attention"])
def test_an_import_agrees_with_our_own_profile(simulate, profile, models, model):
    path = models / f"{model}.pt"
    own = profile(path)
    alone, laid = stats(record(simulate, path)), stats(path, "--timings", "trace.json")
    assert alone["totals"]["macs"] == own.report["totals"]["macs"]
    assert laid["profile"]["placed_share"] == 1
    for report in (alone, laid):
        assert report["profile"]["device_name"] == own.profile["device_name"]
        assert own.agrees(report["profile"]["nodes_us"], own.profile["nodes_us"])
    # A copy that only rearranges a layer's result is timed with that layer.
    for node, measured in zip(laid["nodes"], own.report["nodes"], strict=True):
        if node["latency_us"] and node["kernels"] == measured["kernels"]:
            assert own.agrees(node["latency_us"], measured["latency_us"])
        elif node["flops"]:
            assert set(node["kernels"]) > set(measured["kernels"]) != set()


def test_onnx_runtime_has_only_launch_times(simulate, models):
    path = models / "conv.onnx"
    message = refusal("stats", path, "--timings", record(simulate, path))
    assert "CUDAExecutionProvider took to launch" in message
