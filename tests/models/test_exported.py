"""Programs from torch.export."""

import importlib
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from support import exact_totals, export, profile, refusal, rewrite, stats, torch_macs, torch_params
from torch import nn
from torch._export.serde.schema import Argument, ComplexValue, TensorArgument
from torch._export.serde.serialize import _dataclass_to_dict
from torch.export import Dim


class Pooling(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(2, 4, 3, stride=2)
        self.head = nn.Linear(2, 3)

    def forward(self, x):
        with torch.autocast("cpu"):
            y = self.conv(x)
        with torch.no_grad():
            return self.head(y.float().reshape(x.shape[0] * 2, -1, 2) + 1)


def dynamic():
    sizes = {0: Dim("batch", max=16), 2: 2 * Dim("half", min=4, max=64) + 1}
    model = Pooling()
    return model, export(model, torch.randn(2, 2, 11), dynamic_shapes=(sizes,))


@pytest.mark.parametrize("shape", [(2, 2, 11), (1, 2, 9), (7, 2, 101)])
def test_dynamic_sizes(shape):
    model, path = dynamic()
    options = [] if shape == (2, 2, 11) else ["--input", shape]
    assert exact_totals(path, *options)["macs"] == torch_macs(model, torch.randn(shape))
    assert profile(path, *options)["profile"]["nodes_us"] > 0


@pytest.mark.parametrize("shape", ["17x2x11", "2x2x12", "2x3x11", "2x2"])
def test_sizes_that_the_export_rules_out(shape):
    assert "Input 'x'" in refusal("stats", dynamic()[1], "--input", shape)


class DataDependent(nn.Module):
    def forward(self, x):
        y = torch.cond(x.sum() > 0, lambda t: t @ t, lambda t: t.sin(), (x,))
        return y[y[:, 0] > 0] @ x


@pytest.mark.parametrize(("value", "macs"), [(1, 27 + 27), (-4, 27), (-1, 0)])
def test_one_run_settles_branches_and_shapes(value, macs):
    path = export(DataDependent(), torch.randn(3, 3))
    assert stats(path)["totals"]["status"] == "lower_bound"
    np.save("x.npy", np.full((3, 3), value, np.float32))
    assert exact_totals(path, "--data", "x.npy", "--learn-shapes")["macs"] == macs


class Sized(nn.Module):
    def forward(self, x, copies):
        y = torch.cond(x.shape[0] > 4, lambda t: t @ t.t() @ t, lambda t: t.sin(), (x,))
        return y.repeat(copies, 1) @ x.T


@pytest.mark.parametrize(("rows", "macs"), [(3, 15 * 2 * 3), (6, 2 * 72 + 30 * 2 * 6)])
def test_sizes_and_integer_arguments_decide_without_a_run(rows, macs):
    sizes = ({0: Dim.DYNAMIC}, Dim.DYNAMIC)
    path = export(Sized(), torch.randn(8, 2), 3, dynamic_shapes=sizes)
    options = ["--input", f"{rows}x2", "--value", "copies=5"]
    assert exact_totals(path, *options)["macs"] == macs
    assert profile(path, *options)["profile"]["nodes_us"] > 0


class Quantized(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("weight", torch.ones(4, 3, dtype=torch.int8))

    def forward(self, x):
        dequantize = torch.ops.quantized_decomposed.dequantize_per_tensor
        return nn.functional.linear(x, dequantize(self.weight, 0.1, 0, -128, 127, torch.int8))


def test_quantized_weights_are_params():
    importlib.import_module("torch.ao.quantization.fx._decomposed")
    totals = exact_totals(export(Quantized(), torch.randn(2, 3)))
    assert (totals["params"], totals["buffers"], totals["macs"]) == (12, 0, 24)


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(10, 4)
        self.head = nn.Linear(4, 10, bias=False)
        self.head.weight = self.embed.weight
        self.spare = nn.Linear(2, 2)

    def forward(self, ids):
        return self.head(self.embed(ids))


def test_tied_weights_count_once_and_unused_ones_are_listed():
    report = stats(export(Tied(), torch.zeros(1, 3, dtype=torch.long)))
    assert report["totals"]["params"] == torch_params(Tied()) == 46
    assert report["unused_weights"] == ["spare.weight", "spare.bias"]


def test_decomposed_programs_count_the_same():
    model, x = nn.TransformerEncoderLayer(8, 2, 16).eval(), torch.randn(5, 2, 8)
    torch.export.save(torch.export.export(model, (x,)).run_decompositions(), "core.pt2")
    assert exact_totals("core.pt2")["macs"] == torch_macs(model, x)
    assert profile("core.pt2")["profile"]["nodes_us"] > 0


def test_counting_needs_no_worker(monkeypatch, tmp_path):
    monkeypatch.setenv("LAYERHEAT_WORKERS", str(tmp_path))
    assert exact_totals(export(nn.Linear(3, 2), torch.randn(4, 3)))["macs"] == 24


class Turned(nn.Module):
    def forward(self, x):
        return (x * (1 + 2j)).abs()


def test_a_complex_number_is_an_argument():
    report = profile(export(Turned(), torch.randn(3)))
    assert all(node["latency_us"] is not None for node in report["nodes"])


OPERATORS = """
#include <ATen/core/Tensor.h>
#include <torch/library.h>
at::Tensor pick(const at::Tensor& x, std::vector<std::vector<double>> rows,
                c10::Dict<std::string, at::Tensor> named, const at::Scalar& turn) {
  TORCH_CHECK(rows == (std::vector<std::vector<double>>{{0.5, 2}, {3}}));
  TORCH_CHECK(named.size() == 1 && named.at("same").is_same(x));
  TORCH_CHECK(turn.toComplexDouble() == c10::complex<double>(1, -2));
  return x.clone();
}
TORCH_LIBRARY(nested, library) {
  library.def("pick(Tensor self, float[][] rows, Dict(str, Tensor) named, Scalar turn) -> Tensor",
              pick);
}
"""


def test_nested_arguments_reach_their_operator_whole():
    """The operator checks them. They are put into the file as PyTorch's schema has them."""
    build = Path(os.environ["LAYERHEAT_ENV"])
    compiler = [build / "bin/g++", "-std=c++20", "-shared", "-fPIC", "-xc++", "-", "-o", "ops.so"]
    subprocess.run(compiler, input=OPERATORS, text=True, check=True)
    added = {
        "rows": Argument.create(as_float_lists=[[0.5, 2.0], [3.0]]),
        "named": Argument.create(
            as_string_to_argument={"same": Argument.create(as_tensor=TensorArgument("input"))}
        ),
        "turn": Argument.create(as_complex=ComplexValue(1.0, -2.0)),
    }

    def change(data):
        model = json.loads(data)
        node = model["graph_module"]["graph"]["nodes"][0]
        node["target"] = "torch.ops.nested.pick.default"
        node["inputs"] += [{"name": k, "arg": _dataclass_to_dict(v)} for k, v in added.items()]
        return json.dumps(model)

    path = rewrite(export(nn.Tanh(), torch.ones(3)), "models/model.json", change)
    assert profile(path, "--ops-library", "ops.so")["nodes"][0]["latency_us"] > 0
