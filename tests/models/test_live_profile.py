"""layerheat.profile on live modules, on the CPU."""

import json
import subprocess
import time

import layerheat
import pytest
import torch
from layerheat._commands import Program
from modules import Calling, convolutions, decoder, image, tokens
from support import PROGRAM, call, stats
from torch import nn


def profile(model, *arguments, **options):
    return layerheat.profile(model, *arguments, device="cpu", runs=3, warmup=1, **options)


def test_each_node_has_the_time_that_the_trace_gives_its_operator(monkeypatch):
    traces = []
    send = Program.send

    def keeping_the_trace(program, *request):
        if (trace := program.folder / "trace0.json").exists():
            traces.append(json.loads(trace.read_text()))
        send(program, *request)

    monkeypatch.setattr(Program, "send", keeping_the_trace)
    report = profile(convolutions().eval(), image()).to_dict()
    events = sorted(
        (e for e in traces[0]["traceEvents"] if e["name"] == "aten::conv2d"), key=lambda e: e["ts"]
    )
    for index, node in enumerate(n for n in report["nodes"] if n["op"] == "aten::conv2d"):
        times = sorted(
            event["dur"] for event in events[2 + index :: 2]
        )  # The first run is in no step.
        assert node["latency_us"] == pytest.approx(times[1], abs=0.002)
        assert node["bound"] in ("compute", "memory", "launch")
    timing = report["profile"]
    assert (timing["source"], timing["device"], timing["trace"]) == ("measured", "cpu", None)
    assert (timing["settings"]["runs"], timing["limits"]["source"]) == (3, "measured")
    assert timing["unattributed_us"] == 0
    assert sum(node["latency_us"] or 0 for node in report["nodes"]) == pytest.approx(
        timing["nodes_us"]
    )


@pytest.mark.parametrize("case", ["convolutions", "decoder", "recurrent"])
def test_all_arithmetic_of_both_passes_is_timed_under_its_module(case):
    model, arguments = {
        "convolutions": lambda: (convolutions(), image()),
        "decoder": lambda: (decoder(), tokens()),
        "recurrent": lambda: (nn.Sequential(nn.Embedding(96, 8), nn.LSTM(8, 8)), tokens()),
    }[case]()
    report = profile(model, arguments, backward=True, by="module").to_dict()
    assert [n["name"] for n in report["nodes"] if n["macs"] and not n["latency_us"]] == []
    assert list(report["profile"]["passes_us"]) == ["forward", "backward"]
    for row in (each for each in report["modules"] if each["macs"] and each["backward_macs"]):
        assert 0 < row["backward_latency_us"] < row["latency_us"]


def test_autocasts_conversions_are_timed_with_their_operator():
    with torch.autocast("cpu", torch.bfloat16):
        nodes = profile(nn.Linear(8, 8), torch.ones(2, 8)).to_dict()["nodes"]
    assert [node["fused_into"] for node in nodes] == [3, 3, 3, None]
    assert nodes[3]["arithmetic"] == "bfloat16"


def test_a_compiled_module_runs_compiled():
    runs = []

    def backend(graph, _):
        return lambda *inputs: runs.append(1) or graph(*inputs)

    report = profile(torch.compile(convolutions().eval(), backend=backend), image()).to_dict()
    # To warm up, plain, to compile with marks, traced, and for the memory.
    assert len(runs) == 1 + 3 + 2 + (1 + 3) + 1
    assert [node["module"] for node in report["nodes"] if node["macs"] and node["latency_us"]] == [
        "0",
        "3",
        "6",
    ]


def test_a_precision_holds_for_the_runs_alone():
    seen = []
    model = Calling(lambda m, x: seen.append(x.dtype) or m.layer(x), layer=nn.Linear(4, 4))
    weight = model.layer.weight.detach().clone()
    report = profile(model, torch.ones(2, 4), precision="bf16").to_dict()
    assert set(seen) == {torch.bfloat16}
    assert report["totals"]["param_bytes"] == 2 * 20
    assert model.layer.weight.dtype == torch.float32
    assert torch.equal(model.layer.weight, weight)


def test_every_view_takes_a_live_profile():
    analysis = profile(convolutions(), image(), backward=True)
    analysis.save("step.layerheat")
    saved, live = stats("step.layerheat"), analysis.to_dict()
    assert [saved[key] for key in ("totals", "nodes", "profile")] == [
        live[key] for key in ("totals", "nodes", "profile")
    ]
    for chart in ("graph", "overview", "flame", "memory", "roofline", "time", "timeline"):
        analysis.save(f"{chart}.svg", chart=chart)
    done = subprocess.run([PROGRAM, "check", "step.layerheat", "--max", "latency_us=1e9"])
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"device": "tpu"}, "Use auto, cpu, cuda"),
        ({"device": "cuda"}, "built without CUDA"),
        ({"runs": 0}, "whole number from 1"),
        ({"runs": 2, "time": 1}, "Give one of them"),
        ({"precision": "int3"}, "fp32, tf32"),
        ({"host": "box"}, "takes no option host"),
    ],
)
def test_a_wrong_option_is_refused_before_the_module_runs(options, words):
    with pytest.raises(layerheat.Error, match=words):
        layerheat.profile(Calling(lambda *_: pytest.fail("it ran")), torch.ones(1), **options)


def test_the_meta_device_cannot_be_timed():
    with pytest.raises(layerheat.Error, match="meta device"):
        layerheat.profile(nn.Linear(2, 2, device="meta"), torch.ones(2))


def test_the_same_operators_may_run_at_another_speed():
    def slowly(graph, _):
        return lambda *inputs: (time.sleep(0.05), graph(*inputs))[1]

    model, x = nn.Sequential(nn.Linear(8, 8), nn.GELU()), torch.ones(8)
    sides = [
        layerheat.profile(each, x, device="cpu", runs=9)
        for each in (model, torch.compile(model, backend=slowly))
    ]
    report = layerheat.compare(*sides).to_dict()
    assert "treated as machine noise" not in " ".join(report["warnings"])
    # A compiled module's fused work has no time of its own, which is not a time of 0.
    assert sorted(row["b_latency_us"] is None for row in report["rows"]) == [False, True]
    sides[1].save("compiled.layerheat")
    assert "no time" in call("stats", "compiled.layerheat", "--by", "node").stdout


def test_what_cannot_be_timed_says_so():
    with pytest.raises(layerheat.Error, match="ran no PyTorch operator"):
        profile(nn.Identity(), image())
    with pytest.raises(layerheat.Error, match="no option device"):
        layerheat.stats(nn.ReLU(), image(), device="cpu")
