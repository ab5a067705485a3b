"""The sweep, the roofline and peak memory, and that none of them carries the profiler's cost."""

import numpy as np
import pytest
from oracle import PEAK_FLOPS, RUNS, TAX_NS, total_us
from support import write_onnx


@pytest.mark.parametrize("file", ["mlp.onnx", "mlp.pt", "cube.pt2"])
def test_only_the_profiled_runs_meet_the_profiler(profile, file):
    outcome = profile(file, "--batch", "2,7", CUPTI_TAX_NS=TAX_NS)
    outcome.assert_totals()
    taxed = [line for line in outcome.log if line.get("tax_ns")]
    # The torch worker's copies of the inputs are recorded too, so this is all that it launches.
    assert len(taxed) >= RUNS * len(outcome.run)
    assert all(line["recorded"] for line in taxed)
    assert all(point["latency_us"] for point in outcome.profile["sweep"])
    assert PEAK_FLOPS / 2 <= outcome.profile["limits"]["flops_per_second"] <= PEAK_FLOPS

    latency_us = outcome.profile["latency_us"]["median"]
    assert outcome.overhead_us("idle") == pytest.approx(latency_us - total_us(outcome.run), abs=2)
    assert outcome.overhead_us("profiler") > 0


@pytest.mark.parametrize("file", ["conv.onnx", "conv.pt"])
def test_no_kernel_is_faster_than_its_limit(profile, file):
    outcome = profile(file)
    limits = outcome.profile["limits"]
    assert 0 < limits["kernel_us"] <= limits["launch_us"]
    shortest_us = min(node["latency_us"] for node in outcome.report["nodes"] if node["latency_us"])
    launched = [node for node in outcome.report["nodes"] if node["bound"] == "launch"]
    assert launched
    for node in launched:
        assert node["limit_us"] == pytest.approx(min(limits["kernel_us"], shortest_us))
        assert node["efficiency"] <= 1


@pytest.mark.parametrize(
    ("file", "options", "knobs", "label", "convolution", "product"),
    [
        ("conv.pt", [], {}, "convolutions", "tf32", "float32"),
        ("conv.pt2", ["--precision", "tf32"], {}, "all", "tf32", "tf32"),
        ("conv.pt2", ["--precision", "fp32"], {}, "none", "float32", "float32"),
        ("conv.pt", [], {"CC": "7.5"}, "none", "float32", "float32"),
        ("conv.onnx", [], {}, "all", "tf32", "tf32"),
    ],
)
def test_tf32_is_named_and_has_a_peak_of_its_own(
    profile, file, options, knobs, label, convolution, product
):
    outcome = profile(file, *options, **knobs)
    assert outcome.profile["settings"]["tf32"] == label
    found = {node["kind"]: node["arithmetic"] for node in outcome.report["nodes"] if node["macs"]}
    assert found == {"convolution": convolution, "product": product}
    assert set(outcome.profile["limits"]["peaks"]) == {"float32", convolution}


def test_an_integer_kernel_is_held_against_the_integer_peak(profile):
    text = "g (int8[512, 1024] x) => (int32[] y) { y = MatMulInteger(x, w) }"
    outcome = profile(write_onnx(text, w=np.ones((1024, 2048), np.int8)))
    node, peak = outcome.node("MatMulInteger"), outcome.profile["limits"]["peaks"]["int8"]
    assert (node["arithmetic"], node["bound"]) == ("int8", "compute")
    assert node["limit_us"] == pytest.approx(node["flops"] / peak * 1e6)


def test_peak_memory_holds_the_constants_that_the_runtime_folds(profile):
    nodes = "big = Expand(row, size) table = Sqrt(big) y = MatMul(x, table)"
    weights = {"row": np.ones((1, 2048), "f"), "size": np.array([2048, 2048])}
    outcome = profile(write_onnx(f"g (float[1, 2048] x) => (float[] y) {{ {nodes} }}", **weights))
    assert outcome.node("Sqrt")["latency_us"] is None
    assert outcome.profile["peak_memory_bytes"] == pytest.approx(4 * 2048**2, rel=0.01)


@pytest.mark.parametrize("form", ["pt", "pt2"])
def test_peak_memory_is_that_of_the_allocator(profile, form):
    """The cube, its sum, and the column that it is made of."""
    found = profile(f"cube.{form}", "--batch", 128).profile["peak_memory_bytes"]
    assert found == 4 * (128**3 + 128**2 + 128)
