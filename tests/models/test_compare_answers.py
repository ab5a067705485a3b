"""What a comparison says first: its cards, its leading figure, and the place that it names."""

import json
import re
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from onnx import helper, numpy_helper
from support import ask, call, export
from torch import nn


def screen(*arguments):
    return call("compare", *arguments).stdout


def stack(wide=(), path="a.pt2"):
    layers = [
        nn.Sequential(nn.Linear(8, width), nn.Linear(width, 8))
        for width in (64 if index in wide else 8 for index in range(8))
    ]
    model = nn.Sequential()
    model.add_module("layers", nn.Sequential(*layers))
    model.add_module("tail", nn.Sequential(*(nn.ReLU() for _ in range(8))))
    return export(model, torch.ones(1, 8), path=path)


@pytest.mark.parametrize(
    ("wide", "place"), [([5], "layers.5"), ([2, 6], "layers.2, layers.6"), (range(8), "layers")]
)
def test_the_very_module_that_differs_is_named(wide, place):
    summary = ask("compare", stack(), stack(wide, "b.pt2"))["summary"][0]
    assert summary.endswith(f"Most of the difference in FLOPs is in {place}.")


def product(path, dtype):
    weights = [numpy_helper.from_array(np.ones((256, 256), dtype), "w")]
    nodes = [helper.make_node("MatMul", ["x", "w"], ["y"])]
    if dtype == np.int8:
        weights.append(numpy_helper.from_array(np.array(1, np.float32), "s"))
        nodes = [
            helper.make_node("DequantizeLinear", ["w", "s"], ["real"]),
            helper.make_node("MatMul", ["x", "real"], ["y"]),
        ]
    ends = [[helper.make_tensor_value_info(name, 1, [64, 256])] for name in "xy"]
    graph = helper.make_graph(nodes, "net", *ends, weights)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path
    )
    return path


def first_metric(*models):
    call("compare", *models, "-o", "page.html")
    return re.search(r'"metrics":\[\{"title":"(\w+)"', Path("page.html").read_text())[1]


def test_an_int8_model_leads_with_its_weights_and_a_wider_one_with_its_flops():
    models = product("a.onnx", np.float32), product("b.onnx", np.int8)
    assert first_metric(*models) == "Weights"
    assert first_metric(stack(), stack([5], "b.pt2")) == "FLOPs"
    text = screen(*models)
    assert text.startswith("Compared with A, B has 75.0% less weight memory")
    assert re.search(
        r"Speed of B +Not timed.*\nSize of B +4.0\u00d7 smaller +weights: 256 KiB → 64", text
    )
    assert re.search(r"Accuracy of B +Not compared", text)
    assert re.search(r"Size of B +4.0\u00d7 larger", screen(*reversed(models)))
    assert re.search(r"Size of B +The same", screen(models[0], models[0]))
    assert ask("compare", *models)["rows"][0]["delta"]["param_bytes"] == -3 * 256 * 256


def test_the_card_of_accuracy_follows_the_outputs():
    a, b = product("a.onnx", np.float32), product("b.onnx", np.int8)
    assert re.search(r"Accuracy of B +Outputs agree", screen(a, b, "--outputs"))
    differing = screen(stack(), stack(path="b.pt2"), "--outputs", "--names", "old,new")
    assert re.search(r"Accuracy of new +Outputs differ .*diverges at layers.0.0", differing)


def engine(name, layers):
    rows = [{"name": each, "timeMs": 50 * time, "averageMs": time} for each, time in layers.items()]
    Path(name).write_text(json.dumps([{"count": 50}, *rows]))
    return name


def test_the_card_of_speed_and_the_steps_between_two_engines():
    a = engine("a.json", {"conv": 1.0, "pool": 1.0})
    text = screen(a, engine("b.json", {"conv": 4.0, "pool": 1.0}))
    assert re.search(r"Speed of B +2.5\u00d7 as slow +2.00 ms → 5.00 ms, imported", text)
    assert re.search(r"conv +\+3.00 ms\ntotal +\+3.00 ms\nband of noise", text)
    assert "measurement" not in text
    assert re.search(r"25% less time", screen(a, engine("c.json", {"conv": 0.5, "pool": 1.0})))
    assert "No clear difference" in screen(a, engine("d.json", {"conv": 1.01, "pool": 1.0}))


def test_engines_whose_layers_do_not_match_get_no_causes():
    a = engine("a.json", {"conv": 1.0, "pool": 1.0})
    alike = ask("compare", a, engine("b.json", {"conv": 4.0, "pool": 1.0}))
    assert any(row["cause"] for row in alike["rows"])
    assert not any("do not match" in note for note in alike["warnings"])
    other = ask("compare", a, engine("c.json", {f"myelin{each}": 2.0 for each in range(7)}))
    assert not any(row["cause"] for row in other["rows"])
    assert any("do not match" in note for note in other["warnings"])


def test_the_terminal_lists_ten_layers_unless_more_are_asked_for():
    models = stack(), stack(range(8), "b.pt2")
    assert "(10 of 16 rows.)" in screen(*models)
    assert screen(*models, "--top", 100).count(" changed ") == 16
