"""The first screen of real files: what it names, how long it is, and that all views agree."""

from collections import OrderedDict
from pathlib import Path

import layerheat
import pytest
import torch
from recordings import Kineto
from support import ROOT, call, export, export_onnx, stats, unwrapped
from torch import nn


class Recurrent(nn.Module):
    """Five calls of `shared` make 5/8 of the MACs."""

    def __init__(self):
        super().__init__()
        self.stem, self.shared = nn.Linear(8, 8, bias=False), nn.Linear(8, 8, bias=False)
        self.head = nn.Linear(8, 16, bias=False)

    def forward(self, x):
        x = self.stem(x)
        for _ in range(5):
            x = self.shared(x)
        return self.head(x)


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.qkv, self.out = nn.Linear(8, 24), nn.Linear(8, 8)

    def forward(self, x):
        q, k, v = self.qkv(x).split(8, dim=-1)
        return self.out((q @ k.mT).softmax(-1) @ v)


@pytest.mark.parametrize("form", ["live", "pt2", "onnx"])
def test_a_module_that_is_called_five_times_is_one_part(form):
    model, row = Recurrent().eval(), torch.ones(1, 8)
    if form == "live":
        report = layerheat.stats(model, row).to_dict()
    else:
        report = stats((export if form == "pt2" else export_onnx)(model, row))
    parts = [(part["name"], part["count"], part["share"]) for part in report["breakdown"]]
    assert parts == [("shared", 1, 5 / 8), ("head", 1, 2 / 8), ("stem", 1, 1 / 8)]
    assert (report["breakdown_by"], report["trust"]["level"]) == ("flops", "high")


def test_a_node_that_the_dynamo_optimizer_made_stays_in_its_module():
    model = nn.Sequential(*[Attention() for _ in range(3)]).eval()
    torch.onnx.export(model, (torch.ones(1, 4, 8),), "m.onnx", dynamo=True, verbose=False)
    splits = [node["module"] for node in stats("m.onnx")["nodes"] if node["op"] == "Split"]
    assert splits == ["0", "1", "2"]
    call("render", "m.onnx", "-o", "m.svg")
    assert " of 2)" not in Path("m.svg").read_text()


def test_the_terminal_and_print_show_one_short_screen():
    model = nn.Sequential(*[nn.Linear(8 + n, 9 + n) for n in range(200)])
    result = layerheat.stats(model, torch.ones(1, 8))
    result.save("m.layerheat")
    done = call("stats", "m.layerheat")
    for text, advice in ((done.stderr + done.stdout, "--by node"), (str(result), "to_pandas")):
        lines = text.splitlines()
        assert len(lines) <= 45
        assert max(map(len, lines)) <= 120
        assert advice in lines[-1]
        assert "No layer stands out" in text
        assert f"{result.totals['params']:,}" in text
    assert len(call("stats", "m.layerheat", "--by", "node").stdout.splitlines()) > 200
    assert len(call("stats", "m.layerheat", "--format", "csv").stdout.splitlines()) == 201


def test_a_trace_is_divided_by_time_and_marked_as_imported():
    report = stats(Kineto().step(1).write())
    first = report["breakdown"][0]
    assert (first["name"], first["share"]) == ("Linear", pytest.approx(100 / 110))
    assert (report["breakdown_by"], report["trust"]["mark"]) == ("latency", "Imported")


def test_a_model_with_unknown_flops_opens_on_its_params():
    torch.jit.script(Attention()).save("m.pt")
    report = stats("m.pt")
    assert (report["totals"]["macs"], report["trust"]["level"]) == (None, "low")
    assert report["breakdown_by"] == "params"
    assert (report["breakdown"][0]["name"], report["breakdown"][0]["share"]) == ("qkv", 3 / 4)


def test_billions_of_params_have_a_b():
    screen = call("stats", ROOT / "tests/data/decoders/llama3_8b").stdout
    assert "8.03 B" in screen
    assert "8.03 G" not in screen


def test_long_names_sweeps_and_several_gpus_keep_to_the_screen():
    names = [letter * 60 for letter in "abcd"]
    model = nn.Linear(8, 8)
    for name in names:
        model = nn.Sequential(OrderedDict({name: model}))
    path = export_onnx(model, torch.ones(1, 8), input_names=["x"], dynamic_axes={"x": {0: "batch"}})
    sizes = ",".join(map(str, range(1, 33)))
    for options in (("--gpu", "h100", "--sweep", f"batch={sizes}"), ("--gpu", "h100,a100")):
        done = call("predict", path, *options)
        lines = (done.stderr + done.stdout).splitlines()
        assert done.returncode == 0, done.stderr
        assert len(lines) <= 45
        assert max(map(len, done.stderr.splitlines())) <= 120
    assert "% of the" in unwrapped(call("stats", path).stdout)


def test_a_trace_that_lacks_kernels_is_not_trusted():
    trace = Kineto().step(1)
    assert stats(trace.write())["trust"]["level"] == "medium"
    trace.events = [each for each in trace.events if each["name"] != "relu_kernel"]
    assert stats(trace.write())["trust"]["level"] == "low"


def test_idle_time_is_a_saving_though_the_gpu_is_unknown():
    text = unwrapped(call("stats", Kineto("Some GPU").step(1).write()).stdout)
    assert "Possible saving \u2265 870 \u00b5s" in text  # 1,000 less 20, 100 and 10.
    assert "\u2265 870" not in call("stats", Kineto().step(1).write()).stdout
