"""Traces that torch.profiler writes here, against PyTorch's own figures and LayerHeat's own."""

import json
from collections import Counter
from pathlib import Path

import pytest
import torch
import torchvision
from support import (
    ask,
    export,
    export_onnx,
    profile,
    refusal,
    stats,
    torch_macs,
    trace,
)
from torch import nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint
from torch.utils.flop_counter import FlopCounterMode


def record(work, steps=0, path="trace.json", **options):
    options = {"record_shapes": True, "with_stack": True} | options
    if steps:
        options["schedule"] = torch.profiler.schedule(wait=0, warmup=1, active=steps, repeat=1)
    with torch.profiler.profile(**options) as profiler:
        for _ in range(steps + 1):
            work()
            profiler.step()
    profiler.export_chrome_trace(path)
    return path


def infer(model, *inputs, **options):
    with torch.no_grad():
        return record(lambda: model(*inputs), **options)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.qkv, self.out = nn.LayerNorm(32), nn.Linear(32, 96), nn.Linear(32, 32)
        self.mlp = nn.Sequential(nn.Linear(32, 64), nn.GELU(), nn.Linear(64, 32))

    def forward(self, x):
        q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, 4, 8)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(q, k, v)
        x = x + self.out(mixed.transpose(1, 2).flatten(2))
        return x + self.mlp(x)


MODELS = {
    "resnet": lambda: (torchvision.models.resnet18(), torch.randn(2, 3, 64, 64)),
    "mobilenet": lambda: (torchvision.models.mobilenet_v3_small(), torch.randn(1, 3, 64, 64)),
    "blocks": lambda: (nn.Sequential(Block(), Block(), Block()), torch.randn(2, 10, 32)),
}


def made(name):
    model, x = MODELS[name]()
    return model.eval(), x


class Waiting(nn.Module):
    """Its input waits on TorchScript's stack while the other operators run."""

    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.LayerNorm(32), nn.Linear(32, 8))

    def forward(self, x):
        y = self.layers(x)
        scores = (y @ y.transpose(1, 2) * 0.5).softmax(-1)
        mixed = functional.scaled_dot_product_attention(y, y, y)
        return x + torch.einsum("bij,bjk->bik", scores, mixed).relu().mean(-1, keepdim=True)


@pytest.mark.parametrize("warm_runs", [0, 3])
@pytest.mark.parametrize("convert", ["script", "trace"])
@pytest.mark.parametrize("name", ["waiting", "resnet", "mobilenet"])
def test_torchscripts_stack_is_not_taken_for_arguments(name, convert, warm_runs):
    model, x = (Waiting().eval(), torch.randn(2, 10, 32)) if name == "waiting" else made(name)
    script = torch.jit.script(model) if convert == "script" else torch.jit.trace(model, x)
    with torch.no_grad():
        for _ in range(warm_runs):
            script(x)
    found, expected = stats(infer(script, x))["totals"], stats(export(model, x))["totals"]
    assert (found["macs"], found["flops"]) == (expected["macs"], expected["flops"])


def test_arguments_that_fit_two_forms_are_unknown():
    @torch.jit.script
    def ratio(x, y):
        return x + y.relu() / y.exp()

    x, y = torch.ones(4, 8), torch.ones(8)
    with torch.no_grad():
        for _ in range(3):
            ratio(x, y)
    nodes = stats(infer(ratio, x, y))["nodes"]
    assert {node["op"]: node["flops"] for node in nodes} == {
        "aten::relu": 8,
        "aten::exp": 8,
        "aten::div": None,
        "aten::add": 32,
    }


@pytest.mark.parametrize("name", MODELS)
def test_counts_are_those_of_the_exported_model(name):
    model, x = made(name)
    traced, exported = stats(infer(model, x, steps=2)), stats(export(model, x))
    assert traced["totals"]["macs"] == torch_macs(model, x)
    for key in ("flops", "activations", "activation_bytes"):
        assert key not in traced["totals"]["uncertain"], traced["warnings"]
        assert traced["totals"][key] == exported["totals"][key]


def ones(*sizes):
    return torch.ones(sizes)


CALLS = [
    (functional.conv1d, ones(2, 4, 19), ones(6, 2, 3), None, 2, 1, 2, 2),
    (functional.conv2d, ones(3, 9, 12), ones(5, 3, 3, 2), ones(5), (2, 3), (1, 0)),
    (functional.conv2d, ones(1, 3, 9, 9), ones(5, 3, 3, 3), None, 1, "same"),
    (functional.conv3d, ones(1, 2, 5, 6, 7), ones(4, 2, 1, 3, 3), None, 2),
    (functional.conv_transpose2d, ones(2, 4, 5, 5), ones(4, 3, 3, 3), None, 2, 1, 1, 2),
    (functional.max_pool2d, ones(1, 2, 10, 11), 3, 2, 1, 1, True),
    (functional.max_pool2d, ones(1, 2, 5, 5), 2, 2, 1, 1, True),
    (functional.avg_pool1d, ones(1, 2, 11), 3),
    (functional.adaptive_avg_pool2d, ones(1, 2, 11, 9), (3, 4)),
    (lambda x: functional.interpolate(x, scale_factor=1.5, mode="bilinear"), ones(1, 2, 6, 6)),
    (torch.matmul, ones(3, 1, 4, 5), ones(2, 5, 6)),
    (torch.matmul, ones(5), ones(2, 5, 6)),
    (torch.matmul, ones(4, 5), ones(5)),
    (torch.baddbmm, ones(1), ones(2, 4, 5), ones(2, 5, 6)),
    (functional.embedding, ones(2, 3).long(), ones(9, 7)),
    (functional.pad, ones(2, 3, 4), (1, 2, 0, -1)),
    (lambda x, y: torch.cat([x, y], -1), ones(2, 3), ones(2, 5)),
    (lambda x: torch.stack([x, x, x], -2), ones(2, 4)),
    (lambda x: x.sum(), ones(2, 3)),
    (lambda x: x.mean((0, -1), keepdim=True), ones(2, 3, 4)),
    (lambda x: x.var(1), ones(2, 3, 4)),
    (lambda x: x.topk(2, 1)[0], ones(2, 5, 4)),
    (lambda x: x.repeat(2, 1, 3), ones(2, 5)),
    (torch.max, ones(3, 1), ones(4)),
    (torch.where, ones(3, 1) > 0, ones(4), ones(1)),
    (functional.glu, ones(3, 8)),
    (torch.outer, ones(3), ones(8)),
    (torch.index_select, ones(3, 8), 1, ones(5).long()),
    (functional.cross_entropy, ones(3, 8), ones(3).long()),
    (lambda x: x.var(unbiased=False), ones(2, 3, 4)),
    (lambda x, out: torch.add(x, x, out=out), ones(4, 1), ones(0)),
    (lambda x: x.softmax(-1, dtype=torch.float32), ones(4, 5).bfloat16()),
    (lambda x: x.sum(-1, dtype=torch.float64), ones(4, 5)),
    (lambda x: x.sum(1), ones(4, 5).bool()),
    (lambda x: x.cumsum(1), ones(4, 5).int()),
    (lambda x: x / 255, ones(4, 5).byte()),
    (lambda x: x.sqrt(), ones(4, 5).long()),
    (lambda x: x.to(torch.float16), ones(3, 8)),
]


def test_the_shapes_of_results_are_pytorchs():
    results = []
    nodes = stats(record(lambda: results.extend(each[0](*each[1:]) for each in CALLS)))["nodes"]
    assert [each["output_shapes"][0] for each in nodes] == [list(each.shape) for each in results]
    for node, result in list(zip(nodes, results, strict=True))[-9:]:
        assert node["bytes_written"] == result.nbytes
    # PyTorch's counter has no rule for a matrix times a vector.
    assert sum(each["macs"] for each in nodes) == 20 + sum(torch_macs(*each) for each in CALLS)


def test_composite_operators():
    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True).eval()
    recurrent = nn.LSTM(16, 8, 2, bidirectional=True)

    def model(x):
        return torch.einsum("bij,bkj->bik", layer(x), recurrent(x)[0])

    x = torch.randn(2, 5, 16)
    assert stats(infer(model, x))["totals"]["macs"] == torch_macs(model, x)


def test_operands_that_are_broadcast():
    keys = ones(3, 8, 7, 4)
    attention = infer(functional.scaled_dot_product_attention, ones(1, 8, 5, 4), keys, keys)
    assert stats(attention)["totals"]["macs"] == 2 * 3 * 8 * 5 * 7 * 4
    assert stats(infer(functional.linear, ones(5, 16), ones(16)))["totals"]["macs"] == 5 * 16


def test_shapes_that_are_not_the_real_ones_give_no_counts():
    for layer, x in ((nn.Linear(16, 8), ones(32, 16)), (nn.Conv2d(3, 4, 3), ones(10, 1, 3, 8, 8))):
        assert stats(infer(torch.vmap(layer), x))["totals"]["macs"] is None
    encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(16, 2, 32, batch_first=True), 2)
    padding = torch.arange(6).expand(2, 6) > 3
    nested = stats(infer(encoder.eval(), ones(2, 6, 16), None, padding))["totals"]
    assert "macs" in nested["uncertain"]
    assert (nested["macs"] or 0) <= 2 * 12 * 16 * (4 * 16 + 2 * 32 + 2 * 6)


def test_compiled_code_on_a_cpu_has_its_time_and_no_cost():
    model, x = nn.Sequential(nn.Conv2d(3, 4, 3), nn.GELU()).eval(), ones(1, 3, 8, 8)
    optimized = torch.jit.optimize_for_inference(torch.jit.script(model))
    for each in (torch.compile(model, backend="aot_eager"), optimized):
        report = stats(infer(each, x, steps=2))
        assert {"macs", "flops"} <= set(report["totals"]["uncertain"])
        assert any(node["flops"] is None and node["latency_us"] for node in report["nodes"])


@pytest.mark.parametrize("with_stack", [False, True])
def test_a_closure_is_no_work_of_the_optimizer(with_stack):
    model = nn.Sequential(nn.Linear(8, 4), nn.Tanh())
    optimizer, x = torch.optim.Adam(model.parameters()), ones(2, 8)

    def work():
        optimizer.zero_grad()
        optimizer.step(lambda: model(x).sum().backward())

    report = stats(record(work, steps=3, with_stack=with_stack))
    passes = {node["op"]: node["pass"] for node in report["nodes"]}
    wanted = {"aten::linear": "forward", "aten::mm": "backward", "aten::addcdiv_": "optimizer"}
    assert {op: passes[op] for op in wanted} == wanted
    assert "steps differ" not in " ".join(report["warnings"])  # Only the step's size does.


def test_autocast_is_the_type_that_ran():
    with torch.autocast("cpu", torch.bfloat16):
        path = infer(nn.Linear(8, 4), torch.ones(2, 8))
    (node,) = stats(path)["nodes"]
    assert (node["arithmetic"], node["bytes_written"]) == ("bfloat16", 2 * 4 * 2)


def test_times_are_the_profilers_own():
    model, x = made("resnet")
    with torch.no_grad(), torch.profiler.profile() as profiler:
        model(x)
    profiler.export_chrome_trace("trace.json")
    theirs, ours = Counter(), Counter()
    for event in profiler.events():
        if event.cpu_parent is None and event.name.startswith("aten::"):
            theirs[event.name] += event.cpu_time_total
    report = stats("trace.json")
    for node in report["nodes"]:
        ours[node["op"]] += node["latency_us"]
    assert ours == pytest.approx(theirs, abs=0.1)
    assert {node["macs"] for node in report["nodes"] if node["kind"] == "convolution"} == {None}
    for option in ("record_shapes=True", "with_stack=True"):
        assert option in " ".join(report["warnings"])


class Trained(nn.Module):
    def __init__(self, again):
        super().__init__()
        self.conv, self.head, self.again = nn.Conv2d(3, 4, 3), nn.Linear(6, 5), again

    def forward(self, x):
        y = self.conv(x)
        return checkpoint(self.head, y, use_reentrant=True) if self.again else self.head(y)


@pytest.mark.parametrize("again", [False, True])
def test_backward_work_lies_in_its_module(again):
    model, x = Trained(again), torch.randn(2, 3, 8, 8)
    optimizer = torch.optim.SGD(model.parameters(), 0.1)

    def step():
        optimizer.zero_grad()
        model(x).sum().backward()
        optimizer.step()

    report = stats(record(step, steps=3))
    with FlopCounterMode(display=False) as counter:
        step()
    assert report["totals"]["macs"] == counter.get_total_flops() // 2
    macs = Counter()
    for node in report["nodes"]:
        macs[node["module"], node["pass"]] += node["macs"] or 0
    conv, head = 2 * 4 * 36 * 27, 2 * 4 * 6 * 6 * 5
    assert +macs == {
        ("Trained.Conv2d", "forward"): conv,
        ("Trained.Conv2d", "backward"): conv,
        ("Trained.Linear", "forward"): head,
        ("Trained.Linear", "backward"): (3 if again else 2) * head,
    }
    assert ("optimizer", "optimizer") in macs
    assert min(report["profile"]["passes_us"].values()) > 0


def test_repeated_blocks_roll_up():
    blocks = stats(infer(*made("blocks")), "--by", "block")["blocks"]
    mlp = next(each for each in blocks if each["module"] == "Block_*.Sequential")
    assert (mlp["count"], mlp["macs"]) == (3, 3 * 2 * 20 * 32 * 64)


@pytest.mark.parametrize("write", [export, trace, export_onnx])
@pytest.mark.parametrize("name", MODELS)
def test_a_trace_on_its_model(name, write):
    model, x = made(name)
    path = infer(model, x)
    alone, laid = stats(path), stats(write(model, x), "--timings", path)
    assert laid["profile"]["placed_share"] > 0.9
    assert laid["totals"]["status"] == "exact"
    kept = laid["profile"]["nodes_us"] + laid["profile"]["unattributed_us"]
    assert kept == pytest.approx(alone["profile"]["nodes_us"])
    # Each layer has at least the time of the operator that has its place in the order.
    weighted = [each for each in laid["nodes"] if each["macs"] and each["params"]]
    own = [each for each in alone["nodes"] if each["op"] in ("aten::conv2d", "aten::linear")]
    assert [each["macs"] for each in weighted] == [each["macs"] for each in own]
    assert all(a["latency_us"] >= b["latency_us"] for a, b in zip(weighted, own, strict=True))
    if write is export and name == "resnet":
        assert [each["latency_us"] for each in weighted] == [each["latency_us"] for each in own]


def test_an_import_agrees_with_our_own_profile():
    model, x = made("resnet")
    path = export(model, x)
    measured, imported = profile(path), stats(path, "--timings", infer(model, x, steps=3))

    def timed(report):
        return [each["name"] for each in report["nodes"] if each["flops"] and each["latency_us"]]

    assert timed(imported) == timed(measured)
    assert imported["profile"].keys() == measured["profile"].keys()
    both = ask("compare", path, path, "--timings", "trace.json", "--profile", "--runs", 3)
    assert {(row["a_timing_source"], row["b_timing_source"]) for row in both["rows"]} == {
        ("imported", "measured")
    }


def test_a_trace_of_another_model_is_refused():
    model, x = made("resnet")
    path, deeper = infer(model, x), torchvision.models.resnet34()
    message = refusal("stats", export(deeper, x), "--timings", path)
    assert "another model. The trace has 21 convolution, matmul or attention layers" in message
    assert "layers, and the model has 37" in message
    message = refusal("stats", export(model, x[:1]), "--timings", path)
    assert "other input sizes" in message
    assert f"{torch_macs(model, x):,}" in message
    bare = infer(model, x, record_shapes=False)
    assert "another model" in refusal("stats", export(deeper, x), "--timings", bare)
    assert stats(export(model, x), "--timings", bare)["profile"]["placed_share"] > 0.9
    assert "is not a trace" in refusal("stats", "model.pt2", "--timings", "model.pt2")
    assert "is not a trace" in refusal("stats", "model.pt2", "--step", 1)


def test_a_long_step_is_folded():
    event = {"ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": 1, "tid": 1, "dur": 2}
    event["args"] = {"Input Dims": [[2, 3], [3, 4]], "Input type": ["float", "float"]}
    events = [event | {"ts": 5 * index} for index in range(100_001)]
    Path("long.json").write_text(json.dumps({"traceEvents": events}))
    (node,) = stats("long.json")["nodes"]
    assert (node["calls"], node["macs"]) == (100_001, 100_001 * 24)
    assert node["latency_us"] == 200_002


@pytest.mark.parametrize("bounds", [(7,), (2, 9), (0, 1, 0.25)])
def test_a_range_has_the_size_that_pytorch_gives_it(bounds):
    (node,) = stats(record(lambda: torch.arange(*bounds)))["nodes"]
    made = torch.arange(*bounds)
    assert node["output_shapes"] == [list(made.shape)]
    assert (node["bytes_read"], node["bytes_written"]) == (0, made.nbytes)
