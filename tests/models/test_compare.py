"""compare and check, on models whose differences are known by construction."""

import copy
import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest
import torch
import torchvision
from onnxruntime import quantization
from support import ROOT, ask, call, export, export_onnx, refusal, stats, trace, write_onnx
from test_profile import TOKENS, Encoder
from torch import nn

CASES = ROOT / "tests/data/cases"


def compare(*arguments, status=0):
    """Also asserts that every node is in one row, and that the rows add up."""
    done = call("compare", *arguments, "--format", "json")
    assert done.returncode == status, done.stderr + done.stdout[:900]
    report = json.loads(done.stdout)
    for side in "ab":
        ids = sorted(node for row in report["rows"] for node in row[side])
        assert ids == list(range(len(ids)))
    for key in ("params", "macs", "flops"):
        assert (
            sum(row["delta"][key] for row in report["rows"]) == report["b"][key] - report["a"][key]
        )
    return report


def differing(report):
    return {row["name"]: row["change"] for row in report["rows"] if row["change"] != "same"}


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm, self.head = nn.LSTM(8, 12, num_layers=3, batch_first=True), nn.Linear(12, 3)

    def forward(self, x):
        return self.head(self.lstm(x)[0])


def residual(*blocks):
    model = torchvision.models.resnet.ResNet(torchvision.models.resnet.BasicBlock, blocks, 10)
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.running_mean.normal_(0, 0.1)
    return model.eval()


def vision_transformer():
    model = torchvision.models.VisionTransformer(32, 8, 2, 2, 16, 32, num_classes=5)
    nn.init.normal_(model.heads.head.weight)
    return model


IMAGE = torch.ones(1, 3, 32, 32)
MODELS = {
    "resnet": (lambda: residual(1, 2, 1, 1), (IMAGE,)),
    "attention": (vision_transformer, (IMAGE,)),
    "encoder": (Encoder, TOKENS),
    "recurrent": (Recurrent, (torch.ones(2, 5, 8),)),
}


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("write", [trace, export])
def test_an_export_is_the_same_network(name, write):
    build, inputs = MODELS[name]
    model = build().eval()
    names = ["ids", "mask"] if name == "encoder" else ["x"]
    onnx = export_onnx(model, *inputs, input_names=names, opset_version=17)
    report = compare(write(model, *inputs), onnx, "--outputs")
    assert [row["name"] for row in report["rows"] if row["delta"]["macs"]] == []
    assert report["outputs"]["within"]
    assert report["outputs"]["first_diverging"] is None
    assert len(report["rows"][-1]["b"]) < len(stats(onnx)["nodes"])


def test_a_folded_batch_norm_shares_its_convolutions_row():
    model = residual(1, 1, 1, 1)
    rows = compare(trace(model, IMAGE), export_onnx(model, IMAGE))["rows"]
    assert {row["change"] for row in rows} == {"same", "changed"}
    assert [row["what"] for row in rows if row["change"] == "changed"] == [
        ["_convolution + batch_norm → Conv"]
    ] * 12


def test_an_inserted_block_is_added_and_nothing_else_differs():
    a, b = trace(residual(1, 1, 1, 1), IMAGE, path="a.pt"), trace(residual(1, 2, 1, 1), IMAGE)
    parts = ("", ".conv1", ".bn1", ".relu", ".conv2", ".bn2")
    assert differing(compare(a, b)) == {f"layer2.1{part}": "added" for part in parts}
    modules = {row["module"]: row for row in compare(b, a, "--by", "module")["modules"]}
    assert modules["layer2.1"]["change"] == "removed"
    assert modules["layer2"]["delta"]["macs"] == -2 * 4 * 4 * 128 * 128 * 9
    assert modules["layer3"]["change"] == "same"


def test_another_width_changes_layers_and_moves_none():
    def network(width):
        layers = [
            nn.Linear(8, width),
            nn.ReLU(),
            nn.Linear(width, 2 * width),
            nn.Linear(2 * width, 4),
        ]
        return export_onnx(nn.Sequential(*layers), torch.ones(1, 8), path=f"{width}.onnx")

    rows = compare(network(8), network(16))["rows"]
    assert [row["change"] for row in rows] == ["changed"] * 4
    assert rows[0]["what"] == ["weights 8\u00d78 → 16\u00d78", "output 1\u00d78 → 1\u00d716"]


class Calibration(quantization.CalibrationDataReader):
    def __init__(self):
        self.left = [{"x": torch.randn(1, 3, 32, 32).numpy()}]

    def get_next(self):
        return self.left.pop() if self.left else None


@pytest.mark.parametrize("form", ["QDQ", "QOperator", "dynamic"])
def test_each_layer_meets_its_quantized_form(form):
    path = export_onnx(residual(1, 1, 1, 1), IMAGE, input_names=["x"])
    if form == "dynamic":
        quantization.quantize_dynamic(path, "int8.onnx")
    else:
        quantization.quantize_static(
            path, "int8.onnx", Calibration(), quantization.QuantFormat[form]
        )
    rows = compare(path, "int8.onnx")["rows"]
    assert {row["change"] for row in rows} <= {"same", "changed"}
    assert [row["delta"]["macs"] for row in rows if row["a_macs"]] == [0] * 13
    assert all("fp32 → int8" in row["what"] for row in rows if row["a_macs"])
    if (
        form == "QDQ"
    ):  # Rounding, and not the negative half that a ReLU which was left out would pass.
        rows = compare(path, "int8.onnx", "--outputs")["rows"]
        assert 0 < max(row["error"] for row in rows if row["a_macs"]) < 0.5


def test_a_quantized_layer_keeps_its_params_and_says_if_it_ran_in_float():
    model = residual(1, 1, 1, 1)
    path = export_onnx(model, IMAGE, input_names=["x"])
    quantization.quantize_static(
        path, "int8.onnx", Calibration(), activation_type=quantization.QuantType.QUInt8
    )
    modules = {
        row["module"]: row["params"] for row in stats("int8.onnx", "--by", "module")["modules"]
    }
    assert modules["layer2.0.conv1"] == model.layer2[0].conv1.weight.numel() + 128
    for level, in_float in (("none", 13), ("all", 0)):  # Integer kernels come from fusion.
        rows = compare(path, "int8.onnx", "--profile", "--runs", 5, "--optimize", level)["rows"]
        assert sum("B ran in float" in row["what"] for row in rows) == in_float
    nodes = ask("profile", "int8.onnx", "--runs", 3)["nodes"]
    assert next(node for node in nodes if node["op"] == "GlobalAveragePool")["fused_into"] is None


def test_a_fused_module_has_no_time_to_hold_against_a_budget():
    path = export_onnx(residual(1, 1, 1, 1), IMAGE)
    options = "check", path, "--max", "relu:latency_us=10s", "--runs", 5
    assert call(*options).returncode == 3
    assert call(*options, "--optimize", "none").returncode == 0


def test_an_output_of_text_neither_agrees_nor_differs():
    path = write_onnx(
        "g (float[2] x) => (float[] y, string[] s) { y = Relu(x)\n s = Cast<to=8>(x) }"
    )
    assert compare(path, path, "--outputs")["outputs"]["tensors"][1]["problem"]
    path = write_onnx("g (float[2] x) => (string[] s) { s = Cast<to=8>(x) }")
    assert "none can be compared" in refusal("compare", path, path, "--outputs", status=3)


def test_a_baseline_of_another_batch_size_decides_nothing():
    path = write_onnx("g (float[N,500] x) => (float[] y) { y = Relu(x) }")
    stats(path, "--dim", "N=8", "--save", "eight.layerheat")
    done = call("check", path, "--baseline", "eight.layerheat", "--max", "flops=+2%")
    assert done.returncode == 3
    assert "8\u00d7500, not 1\u00d7500" in done.stdout
    for limit, status in {"4,000": 0, "3,999": 1, "4kFLOPs": 0, "4,0": 2}.items():
        assert call("check", "eight.layerheat", "--max", f"flops={limit}").returncode == status


@pytest.mark.parametrize("write", [trace, export, export_onnx])
@pytest.mark.parametrize("layer", ["layer2.0.conv1", "layer3.0.downsample.0", "fc"])
def test_one_altered_weight_is_found(write, layer):
    model = residual(1, 1, 1, 1)
    altered = copy.deepcopy(model)
    # The one that matters most: a weight behind a dead ReLU changes nothing.
    weight = altered.get_submodule(layer).weight
    (slope,) = torch.autograd.grad(altered(torch.randn_like(IMAGE)).sum(), weight)
    weight.data.view(-1)[slope.abs().argmax()] += 5
    report = compare(trace(model, IMAGE, path="a.pt"), write(altered, IMAGE), "--outputs", status=1)
    assert report["outputs"]["first_diverging"]["name"] == layer


def test_errors_and_tolerances_are_as_numpy_has_them():
    a = write_onnx("g (float[4] x) => (float[] y) { y = Identity(x) }", "a.onnx")
    b = write_onnx(
        "g (float[4] x) => (float[] y) { y = Add(x, d) }", d=torch.tensor([0, 0.5, 0.25, 0])
    )
    np.save("x.npy", np.float32([1, 100, 2, 0]))
    options = a, b, "--outputs", "--data", "x.npy"
    (tensor,) = compare(*options, status=1)["outputs"]["tensors"]
    assert (tensor["max_abs_error"], tensor["max_rel_error"]) == (0.5, 0.125)
    compare(*options, "--rtol", "0.13")
    compare(*options, "--atol", "0.4")
    compare(*options, "--atol", "0.3", status=1)


def profiled_us(profile):
    overheads = sum(each["latency_us"] for each in profile["overheads"])
    return profile["nodes_us"] + profile["unattributed_us"] + overheads


def test_timings_add_up_and_saved_analyses_compare():
    a, b = ROOT / "resources/samples/resnet_mini.onnx", ROOT / "resources/samples/resnet_mini.pt"
    ask("profile", a, "--runs", 6, "--save", "a.layerheat")
    # The mean difference of two turns is that of their medians, as with a saved analysis always.
    for first, runs in ((a, 2), (a, 6), ("a.layerheat", 6)):
        report = compare(first, b, "--profile", "--runs", runs, "--input", "1x3x128x128")
        latency = report["latency"]
        medians = [latency[side]["latency_us"]["median"] for side in "ab"]
        # The overhead `measurement` closes the sum by definition, so it is left out on both sides.
        parts = sum(row["delta"]["latency_us"] for row in report["rows"])
        parts += sum(
            each["latency_us"] for each in latency["overheads"] if each["kind"] != "measurement"
        )
        assert parts == pytest.approx(profiled_us(latency["b"]) - profiled_us(latency["a"]))
        if runs == 2 or first != a:
            assert latency["delta_us"] == pytest.approx(medians[1] - medians[0])
        if first != a:
            # The margin of saved timings, as the manual gives it.
            spreads = [latency[side]["latency_us"] for side in "ab"]
            least = math.hypot(*(max((s["p95"] - s["p5"]) / 2, s["median"] / 20) for s in spreads))
            low, high = latency["interval_us"]
            assert (high - low) / 2 >= least * (1 - 1e-9)
    assert "saved analysis" in refusal("compare", "a.layerheat", b, "--outputs")


def test_the_second_models_inputs_can_differ_and_every_export_has_the_figures():
    model = CASES / "symbolic_batch.onnx"
    options = model, model, "--dim", "N=2", "--dim-b", "N=5"
    assert compare(*options)["rows"][0]["delta"]["macs"] == 3 * 4 * 3
    for name in ("out.csv", "out.md"):
        assert call("compare", *options, "-o", name).returncode == 0
    assert next(csv.DictReader(Path("out.csv").read_text().splitlines()))["delta_macs"] == "36"
    assert "| MACs | 24 | 60 | +36 | +150.0% |" in Path("out.md").read_text()
    assert call("render", *options, "--metric", "macs", "-o", "out.svg").returncode == 0
    assert ">+36</text>" in Path("out.svg").read_text()
    assert "same input" in refusal("compare", *options, "--outputs")


@pytest.mark.parametrize(
    ("model", "options", "status"),
    [
        ("block.onnx", "--max macs=1.2k", 0),
        ("block.onnx", "--max macs=1199", 1),
        ("block.onnx", "--max param_bytes=0.53KiB --max latency_us=9s", 0),
        ("block.onnx", "--max latency_us=0.01", 1),
        ("block.pt", "--baseline block.onnx --max flops=+0%", 0),
        ("block.pt", "--baseline block.onnx --max flops=-1", 1),
        ("block.pt", "--baseline symbolic_batch.onnx --max macs=+9899%", 1),
        ("block.pt", "--baseline symbolic_batch.onnx --max macs=+9900%", 0),
        ("unknown_operator.onnx", "--max flops=1T", 3),
        ("unknown_operator.onnx", "--max flops=1T --max macs=1", 1),
        ("block.onnx", "--baseline unknown_operator.onnx --max flops=+1%", 3),
        ("../../../resources/samples/resnet_mini.pt", "--max classifier:macs=640", 0),
        ("../../../resources/samples/resnet_mini.pt", "--max classifier:macs=639", 1),
        ("block.onnx", "--max nowhere:macs=1", 2),
        ("block.onnx", "--max macs=+5%", 2),
        ("block.onnx", "--max macs=5ms", 2),
        ("block.onnx", "--max speed=1", 2),
        ("block.onnx", "", 2),
    ],
)
def test_budgets(model, options, status, monkeypatch):
    monkeypatch.chdir(CASES)
    done = call("check", model, *options.split(), "--format", "json")
    assert done.returncode == status, done.stderr
    outcomes = {0: "within", 1: "over", 3: "undecidable"}
    assert status == 2 or json.loads(done.stdout)["outcome"] == outcomes[status]


def test_a_bad_baseline_of_the_same_name_is_named_by_its_path():
    Path("base").mkdir()
    Path("base/block.onnx").touch()
    words = refusal(
        "check", CASES / "block.onnx", "--baseline", "base/block.onnx", "--max", "macs=+1%"
    )
    assert "base/block.onnx: The file is empty" in words
