"""GPUs that are full, old or second, and old drivers."""

import json
import re

import pytest
import torch
from support import PROGRAM, export, export_onnx, trace, write_onnx
from torch import nn

FILES = ["mlp.onnx", "mlp.pt"]


@pytest.mark.parametrize("file", [*FILES, "mlp.pt2"])
def test_the_second_gpu_needs_nothing_of_the_first(profile, file):
    profile(file, device="cuda:1", GPUS=2, BUSY_MB=16384).assert_right(gpu=1)


@pytest.mark.parametrize("file", FILES)
def test_auto_passes_over_a_full_gpu(profile, file):
    assert profile(file, device="auto", GPUS=2, BUSY_MB=16384).profile["device"] == "cuda:1"


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(
    ("knobs", "reason"),
    [
        ({"BUSY_MB": 16384}, "has no memory left"),
        ({"CC": "3.7"}, "has no kernels for cuda:0 .*, whose compute capability is 3.7"),
        ({"DRIVER": "11.8"}, r"driver \(.*CUDA 11.8\).* Update the driver"),
    ],
)
def test_an_unusable_gpu_is_named_and_only_auto_takes_the_cpu(
    profile, simulate, file, knobs, reason
):
    refused = profile(file, status=3, **knobs).message
    assert re.search(f"{reason}.*--device cpu", refused)
    assert "--input" not in refused
    found = profile(file, device="auto", **knobs).profile
    assert found["device"] == "cpu"
    assert re.search(reason, found["why_cpu"])
    done, _ = simulate(PROGRAM, "doctor", "--format", "json", **knobs)
    assert found["why_cpu"] in [each["why_cpu"] for each in json.loads(done.stdout)["runtimes"]]


def test_two_models_that_are_compared_share_their_device(simulate, models):
    """LibTorch has kernels for older GPUs than ONNX Runtime has."""
    files = [models / file for file in FILES]
    done, _ = simulate(PROGRAM, "compare", *files, "--profile", "--runs", 5, CC="6.1")
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("--device auto chose cpu") == 2


@pytest.mark.parametrize("write", [trace, export, export_onnx])
def test_auto_takes_the_cpu_for_a_model_that_does_not_fit(profile, write):
    path = write(nn.Linear(4096, 4096).eval(), torch.randn(1, 4096))
    room = {"BUSY_MB": 16384 - 256 - 48}  # A context, and less than the weights.
    assert "ran out of memory" in profile(path, device="auto", **room).profile["why_cpu"]
    assert re.search("ran out of memory.*--device cpu", profile(path, status=3, **room).message)


@pytest.mark.parametrize("form", ["onnx", "pt", "pt2"])
def test_a_batch_that_does_not_fit_ends_no_sweep_and_takes_no_cpu(profile, form):
    outcome = profile(f"cube.{form}", "--batch", "2,3000,3", device="auto")
    outcome.assert_right()
    assert [bool(point["latency_us"]) for point in outcome.profile["sweep"]] == [True, False, True]


def test_auto_takes_the_cpu_for_a_model_with_no_gpu_kernel(profile):
    path = write_onnx("g (float[4, 8] x) => (float[] y) { y = Hardmax(x) }", opset=17)
    assert "no GPU kernel" in profile(path, device="auto").profile["why_cpu"]
    assert re.search("no GPU kernel.*--device cpu", profile(path, status=3).message)
