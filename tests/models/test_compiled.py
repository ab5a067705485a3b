"""Inductor's kernels land on the user's modules, and the user's compiled code stays as it was."""

import inspect
from pathlib import Path

import layerheat
import pytest
import torch
from support import call, stats
from torch import nn

QUICK = {"device": "cpu", "runs": 5, "warmup": 1}


class Slow(nn.Module):
    def forward(self, x):
        for _ in range(6):
            x = torch.lgamma(x.abs() + 1).sin()
        return x


class Block(nn.Module):
    def __init__(self, slow):
        super().__init__()
        self.linear, self.act = nn.Linear(64, 64), Slow() if slow else nn.ReLU()

    def forward(self, x):
        return self.act(self.linear(x))


class Gate(nn.Module):
    def forward(self, x):
        return x * 2 if x.sum() > 0 else x * 3


@pytest.fixture(autouse=True)
def fresh_compiler():
    torch.compiler.reset()


def timed_with(report, module):
    """The modules of the nodes that hold the times of that module's nodes."""
    nodes = report["nodes"]
    own = [node for node in nodes if node["module"] == module and node["flops"]]
    leads = [node if node["fused_into"] is None else nodes[node["fused_into"]] for node in own]
    assert all(lead["latency_us"] for lead in leads)
    return {lead["module"] for lead in leads}


@pytest.mark.parametrize("backward", [False, True])
def test_both_passes_land_on_their_modules(backward):
    model, x = nn.Sequential(Block(False), Block(True), Block(False)), torch.ones(512, 64)
    report = layerheat.profile(torch.compile(model), x, backward=backward, **QUICK).to_dict()
    assert report["profile"]["placed_share"] >= 0.9
    assert timed_with(report, "1.act") == {"1.act"}
    products = [node for node in report["nodes"] if node["macs"]]
    assert len(products) == (8 if backward else 3)
    assert all(node["latency_us"] for node in products)
    slow = [node for node in report["nodes"] if node["module"] == "1.act"]
    assert sum(node["fused_into"] is not None for node in slow) >= 20
    assert (report["graph_breaks"], report["recompilations"]) == ([], [])


def test_blocks_that_share_their_compiled_code_keep_their_own_times():
    class Sized(Block):
        def forward(self, x, rows):
            return super().forward(x[:1].expand(rows, -1).clone())

    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.blocks = nn.ModuleList(Sized(True) for _ in range(3))

        def forward(self, x):
            for block, rows in zip(self.blocks, (16, 2048, 16), strict=True):
                x = block(x, rows)
            return x

    model = Net()
    for block in model.blocks:
        block.compile(dynamic=False)
    report = layerheat.profile(model, torch.ones(1, 64), **QUICK).to_dict()
    for name in (f"blocks.{n}.{part}" for n in range(3) for part in ("linear", "act")):
        assert timed_with(report, name) == {name}
    (again,) = report["recompilations"]
    assert again["source"].endswith(f":{inspect.getsourcelines(Sized.forward)[1]}")
    assert "size mismatch" in again["reason"]


def test_a_graph_break_has_its_line_in_every_view():
    result = layerheat.profile(torch.compile(Gate()), torch.ones(64), **QUICK)
    result.save("gate.layerheat")
    report = stats("gate.layerheat")
    (found,) = report["graph_breaks"]
    line = f"test_compiled.py:{inspect.getsourcelines(Gate.forward)[1] + 1}"
    assert found["source"].endswith(line)
    assert "Data-dependent" in found["reason"]
    assert report["nodes"][found["node_id"]]["source"].endswith(line)
    assert "Graph breaks" in str(result)
    call("render", "gate.layerheat", "-o", "gate.svg")
    assert "Graph break" in Path("gate.svg").read_text()


def test_the_users_compiled_code_and_settings_stay():
    fast, x = torch.compile(Block(False).eval()), torch.ones(512, 64)
    with torch.no_grad():
        fast(x)
    settings = torch._inductor.config.get_config_copy(), torch._functorch.config.get_config_copy()
    for _ in range(6):
        assert layerheat.profile(fast, x, **QUICK).to_dict()["profile"]["placed_share"] >= 0.9
    assert settings[0] == torch._inductor.config.get_config_copy()
    assert settings[1] == torch._functorch.config.get_config_copy()
    stance = torch.compiler.set_stance("fail_on_recompile")
    with torch.no_grad(), stance, torch.profiler.profile() as profiler:
        fast(x)
    assert not any("layerheat" in event.name for event in profiler.events())


def test_eager_against_compiled_is_compared_layer_by_layer():
    model, x = Block(True).eval(), torch.ones(512, 64)
    sides = [layerheat.profile(each, x, **QUICK) for each in (model, torch.compile(model))]
    rows = layerheat.compare(*sides, by="module").to_dict()["modules"]
    both = {row["module"] for row in rows if row["a_latency_us"] and row["b_latency_us"]}
    assert both >= {"linear", "act"}
