"""`tune` of a file on the simulated GPU. Its kernels compute nothing, so no output is judged."""

import json

import pytest
from support import PROGRAM


def variants(simulate, path, **knobs):
    options = "--device", "cuda", "--runs", 5, "--format", "json"
    done, log = simulate(PROGRAM, "tune", path, *options, **knobs)
    assert done.returncode == 0, done.stderr
    assert {line["name"] for line in log if line["event"] == "unsupported"} == set()
    report = json.loads(done.stdout)
    assert report["baseline"]["device"] == "cuda:0"
    return {each["name"]: each for each in report["variants"] if "+" not in each["name"]}


@pytest.mark.parametrize(
    ("model", "names"),
    [
        ("conv.pt2", {"tf32", "bf16", "fp16", "channels_last", "cudnn_benchmark"}),
        ("mlp.pt", {"tf32", "bf16", "fp16"}),
        ("conv.onnx", {"optimize_extended", "optimize_basic", "optimize_none"}),
    ],
)
def test_each_variant_of_the_gpu_is_measured(simulate, models, model, names):
    found = variants(simulate, models / model)
    assert {name: each["problem"] for name, each in found.items()} == dict.fromkeys(names)
