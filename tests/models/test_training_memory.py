"""The memory of a live module's training step, against MemTracker and closed forms."""

import copy
import json
from pathlib import Path
from random import Random

import layerheat
import pytest
import torch
import torchvision
from support import ROOT, ask, call, record_trace, stats, unwrapped
from torch import nn
from torch.distributed._composable import checkpoint
from tracked_steps import OPTIMIZERS, GpuDropout, Network, random_step, tracked_peak, trained

PARTS = ("weights", "gradients", "optimizer", "activations", "temporary")
WEIGHTS = 4 * 1024 * 1024


def memory_of(model, x, optimizer="adamw", **options):
    return layerheat.stats(model, x, optimizer=optimizer, **options).to_dict()["memory"]


def layer(device="cpu"):
    return nn.Linear(1024, 1024, bias=False, device=device), torch.ones(2, 1024, device=device)


@pytest.mark.parametrize("seed", range(30))
def test_random_steps_against_memtracker(seed):
    model, tokens, name = random_step(Random(seed), GpuDropout)
    expected = tracked_peak(model, tokens, OPTIMIZERS[name](trained(model)))
    for device in ("cpu", "meta"):
        with torch.device(device):
            model, tokens, name = random_step(Random(seed))
        if device == "meta" and model.autocasts:
            continue  # There it follows CUDA's rules.
        memory = memory_of(model, tokens, OPTIMIZERS[name](trained(model)))
        assert memory["peak_bytes"] == pytest.approx(expected, rel=0.01), device
        assert sum(memory[f"{part}_bytes"] for part in PARTS) == memory["peak_bytes"]


@pytest.mark.parametrize("device", ["cpu", "meta"])
@pytest.mark.parametrize(
    ("name", "states", "temporaries"),
    [("sgd", 0, 0), ("sgd_momentum", 1, 0), ("Adam", 2, 1), ("adamw", 2, 1), ("adamw_fused", 2, 0)],
)
def test_an_optimizer_holds_what_it_does_on_a_gpu(name, states, temporaries, device):
    report = layerheat.stats(*layer(device), optimizer=name).to_dict()
    memory = report["memory"]
    sizes = [round(memory[f"{part}_bytes"] / WEIGHTS, 2) for part in PARTS]
    assert sizes == pytest.approx([1, 1, states, 0, temporaries], abs=0.011)
    assert (memory["pass"] == "optimizer") == (temporaries > 0)
    assert (report["totals"]["status"], report["warnings"]) == ("exact", [])
    own = [node for node in report["nodes"] if node["pass"] == "optimizer"]
    assert {node["module"] for node in own} == {"optimizer"}
    assert sum(node["flops"] for node in own) >= 1024 * 1024


@pytest.mark.parametrize("run", [layerheat.stats, layerheat.profile])
def test_the_users_optimizer_and_weights_stay_as_they_are(run):
    model, x = layer()
    optimizer = torch.optim.AdamW(model.parameters(), lr=1)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 1)
    optimizer.register_step_pre_hook(lambda *_: calls.append(1))
    calls = []
    for steps in range(2):
        before = copy.deepcopy((model.state_dict(), optimizer.state_dict()))
        options = {"runs": 2, "device": "cpu"} if run is layerheat.profile else {}
        report = run(model, x, optimizer=optimizer, **options).to_dict()
        assert report["memory"]["optimizer_bytes"] == pytest.approx(2 * WEIGHTS, rel=0.001)
        torch.testing.assert_close(model.state_dict(), before[0], rtol=0, atol=0)
        torch.testing.assert_close(optimizer.state_dict()["state"], before[1]["state"])
        assert (len(calls), model.weight.grad, scheduler.last_epoch) == (steps, None, 0)
        model(x).sum().backward()
        optimizer.step()
        optimizer.zero_grad()


@pytest.mark.parametrize(
    ("optimizer", "words"),
    [
        ("lion", "Use one of: adamw"),
        (torch.optim.AdamW, "takes a torch.optim.Optimizer"),
        (torch.optim.AdamW(nn.Linear(1, 1).parameters()), "none of the module's weights"),
        (torch.optim.LBFGS(nn.Linear(1, 1).parameters()), "optimizer.step"),
    ],
)
def test_a_wrong_optimizer(optimizer, words):
    with pytest.raises(layerheat.Error, match=words):
        memory_of(*layer(), optimizer)


def test_a_function_that_steps_its_own_optimizer():
    model, x = layer()
    optimizer = torch.optim.AdamW(model.parameters())

    def step():
        optimizer.zero_grad()
        model(x).sum().backward()
        optimizer.step()

    for _ in range(2):  # With no state yet, and with one.
        report = layerheat.stats(step, gpu="t4").to_dict()
        assert report["memory"]["peak_bytes"] == pytest.approx(5 * WEIGHTS, rel=0.01)
        assert report["memory"]["optimizer_bytes"] == pytest.approx(2 * WEIGHTS, rel=0.01)
        assert report["fit"]["fits"] is True
        step()


@pytest.mark.parametrize("checkpoints", [False, True])
def test_autocast_on_the_meta_device_follows_cuda(checkpoints):
    class Cast(nn.Sequential):
        def forward(self, x):
            with torch.autocast("cuda", torch.bfloat16):
                run = super().forward
                return (
                    torch.utils.checkpoint.checkpoint(run, x, use_reentrant=False)
                    if checkpoints
                    else run(x)
                )

    with torch.device("meta"):
        model = Cast(nn.Linear(64, 256), nn.LayerNorm(256), nn.Linear(256, 32), nn.Softmax(-1))
        report = layerheat.stats(model, torch.ones(1000, 64), backward=True).to_dict()
    written = {
        node["op"]: node["bytes_written"] // node["activations"]
        for node in report["nodes"]
        if node["activations"] and node["op"] != "aten::to"
    }
    ops = ("linear", "mm", "layer_norm", "softmax")
    assert [written[f"aten::{op}"] for op in ops] == [2, 2, 4, 4]
    assert not torch.is_autocast_enabled("cpu")
    assert torch.ones(2, 2, device="meta").softmax(0).dtype == torch.float32


def test_a_prediction_with_an_optimizer_is_recorded_in_its_precision():
    with torch.device("meta"):
        model, x = nn.Sequential(nn.Linear(1024, 1024), nn.GELU()), torch.ones(2**16, 1024)
    plain, mixed, half = (
        layerheat.predict(model, x, gpu="a100", optimizer="adamw", precision=each).to_dict()
        for each in ("fp32", "amp", "bf16")
    )
    assert [each["memory"]["weights_bytes"] / 1025 / 1024 for each in (plain, mixed, half)] == [
        4,
        4,
        2,
    ]
    assert half["memory"]["peak_bytes"] == pytest.approx(
        plain["memory"]["peak_bytes"] / 2, rel=0.01
    )
    assert mixed["profile"]["nodes_us"] < plain["profile"]["nodes_us"] / 2
    for each in (plain, mixed, half):
        assert each["fit"]["needed_bytes"] == each["memory"]["peak_bytes"]
        assert min(each["profile"]["passes_us"].values()) > 0


def fitted(model, batch, gibibytes, optimizer="adamw"):
    Path("gpu.json").write_text(json.dumps({"name": "G", "like": "a100", "memory_gib": gibibytes}))
    tokens = torch.zeros(batch, 1024, dtype=torch.long, device="meta")
    return layerheat.predict(model, tokens, gpu="gpu.json", optimizer=optimizer).to_dict()


def large(width=1024, autocasts=False):
    with torch.device("meta"):
        model = Network(Random(1), width, 8, 1000)
    model.autocasts = autocasts
    return model


@pytest.mark.parametrize("autocasts", [False, True])
@pytest.mark.parametrize("batch", [1, 3, 64])
def test_the_largest_batch_is_the_last_that_fits(batch, autocasts):
    """At a batch of 1, an activation has the shape of a weight."""
    model = large(autocasts=autocasts)
    most = fitted(model, batch, 6)["fit"]["largest_batch"]
    assert [fitted(model, most + more, 6)["fit"]["fits"] for more in (0, 1)] == [True, False]


def fitting(report):
    return {tuple(each["changes"]): each for each in report["findings"] if "changes" in each}


def test_activations_that_do_not_fit():
    model = large()
    report = fitted(model, 32, 6)
    found = fitting(report)
    assert found.keys() == {("checkpointing",), ("smaller_batch",)}
    assert not fitting(fitted(model, found["smaller_batch",]["batch"], 6))
    model.checkpoints = True
    cured, finding = fitted(model, 32, 6), found["checkpointing",]
    assert (cured["fit"]["fits"], fitting(cured)) == (True, {})
    assert finding["peak_bytes"] == pytest.approx(cured["memory"]["peak_bytes"], rel=0.05)
    longer = cured["profile"]["latency_us"]["median"] - report["profile"]["latency_us"]["median"]
    assert finding["cost_us"] == pytest.approx(longer, rel=0.1)
    assert fitting(fitted(model, 128, 6)).keys() == {("smaller_batch",)}


def test_accumulated_gradients_stay():
    model = large(2048)
    finding = fitting(fitted(model, 32, 12))["smaller_batch",]
    optimizer = torch.optim.AdamW(model.parameters())

    def step():
        for _ in range(2):
            model(torch.zeros(finding["batch"], 1024, dtype=torch.long, device="meta")).backward()
        optimizer.step()

    real = layerheat.stats(step).to_dict()["memory"]["peak_bytes"]
    assert finding["peak_bytes"] == pytest.approx(real, rel=0.02)


def test_an_optimizer_that_does_not_fit():
    model = large(4096)
    for each in model.layers:
        each.attends = True  # A weight that is not used has no gradient.
    gibibytes = sum(each.nbytes for each in model.parameters()) / 2**30
    (finding,) = fitting(fitted(model, 1, 4.5 * gibibytes)).values()
    cured = fitted(model, 1, 4.5 * gibibytes, "adamw_fused")
    assert (finding["kind"], finding["cost_us"], fitting(cured)) == ("fused_optimizer", 0, {})
    assert finding["peak_bytes"] == pytest.approx(cured["memory"]["peak_bytes"], rel=0.01)
    kinds = [each["kind"] for each in fitted(model, 1, 2 * gibibytes)["findings"]]
    assert kinds == ["sharding", "lora"]


def test_checkpointing_a_convolutional_network():
    with torch.device("meta"):
        model, images = torchvision.models.resnet50(), torch.zeros(256, 3, 224, 224)
    report = layerheat.stats(model, images, optimizer="adamw", gpu="t4").to_dict()
    finding = fitting(report)["checkpointing",]
    assert finding["where"] == "layer1.*, layer2.*, layer3.*, layer4.*"
    for block in model.modules():
        if isinstance(block, torchvision.models.resnet.Bottleneck):
            checkpoint(block)
    assert finding["peak_bytes"] == pytest.approx(memory_of(model, images)["peak_bytes"], rel=0.02)


def test_only_an_optimizer_that_can_be_fused_is_told_so():
    with torch.device("meta"):
        model, x = nn.Sequential(*(nn.Linear(8192, 8192) for _ in range(12))), torch.ones(1, 8192)
    kinds = [
        layerheat.stats(model, x, optimizer=each, gpu="t4").to_dict()["findings"][0]["kind"]
        for each in (
            torch.optim.Adam(model.parameters(), capturable=True),
            torch.optim.RAdam(model.parameters()),
        )
    ]
    assert kinds == ["fused_optimizer", "sharding"]


def test_learned_queries_grow_with_the_batch():
    class Queries(nn.Sequential):
        def forward(self, x):
            return super().forward(self[0].weight.expand(len(x), -1, -1)).sum() + x.sum()

    with torch.device("meta"):
        model = Queries(nn.Linear(1024, 1024), nn.GELU(), nn.Linear(1024, 1024))
    most = fitted(model, 2, 6)["fit"]["largest_batch"]
    assert [fitted(model, size, 6)["fit"]["fits"] for size in (most, most + 9)] == [True, False]


@pytest.mark.parametrize("kind", [nn.LSTM, nn.TransformerEncoderLayer])
@pytest.mark.parametrize("batch_first", [False, True])
def test_a_sequence_is_not_taken_for_the_batch(kind, batch_first):
    with torch.device("meta"):
        model, x = kind(16, 4, batch_first=batch_first), torch.ones(12, 5, 16)
    fit = layerheat.stats(model, x, optimizer="sgd", gpu="t4").to_dict()["fit"]
    assert (fit["largest_batch"] is not None) == batch_first


@pytest.mark.parametrize(("when", "held"), [("first", 0), ("later", 1), ("zeros", 1), ("last", 0)])
def test_the_gradients_of_the_step_before_are_held_until_they_are_cleared(when, held):
    model, x = layer("meta")
    optimizer = torch.optim.SGD(model.parameters())

    def step():
        if when in ("first", "zeros"):
            optimizer.zero_grad(set_to_none=when == "first")
        loss = model(x).sum() + torch.ones(2**24, device="meta").sum()
        if when == "later":
            optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if when == "last":
            optimizer.zero_grad()
        return loss.item()

    memory = layerheat.stats(step).to_dict()["memory"]
    assert (memory["pass"], memory["gradients_bytes"]) == ("forward", held * WEIGHTS)


@pytest.mark.parametrize("shape", [(8,), (8, 8), (4, 8, 8), (2, 1, 8, 8)])
def test_a_mask_of_any_rank(shape):
    class Masked(nn.Linear):
        def forward(self, x):
            mask = torch.ones(shape, dtype=torch.bool)
            return nn.functional.scaled_dot_product_attention(super().forward(x), x, x, mask)

    assert memory_of(Masked(16, 16), torch.ones(2, 4, 8, 16))["exact"]


def test_a_decorator_switches_autocast_off():
    class Wide(nn.Linear):
        @torch.autocast("cuda", enabled=False)
        def forward(self, x):
            return super().forward(x)

    model, x = Wide(64, 64, device="meta"), torch.ones(999, 64, device="meta")
    nodes = layerheat.predict(model, x, gpu="t4", optimizer="sgd", precision="amp").to_dict()[
        "nodes"
    ]
    assert nodes[0]["bytes_written"] == 4 * 999 * 64


def test_what_each_module_holds_at_the_peak():
    model = nn.Sequential(nn.Linear(64, 512), nn.ReLU(), nn.Linear(512, 1))
    result = layerheat.stats(model, torch.ones(4096, 64), optimizer="sgd")
    held = result.to_pandas("module").set_index("module").held_bytes
    rows = 4 * 4096 * 512  # The ReLU holds its result and a gradient, and the last layer one more.
    assert (held["1"], held["2"]) == (2 * rows, pytest.approx(rows, rel=0.01))
    assert result.to_pandas().held_bytes.sum() == result.to_dict()["memory"]["peak_bytes"]


def test_a_file_holds_its_weights_and_its_live_results():
    report = stats(ROOT / "resources/samples/resnet_mini.onnx")
    assert "memory" not in report
    totals = report["totals"]
    held = sum(node["held_bytes"] for node in report["nodes"])
    assert held == totals["param_bytes"] + totals["peak_activation_bytes"]


def test_a_profile_measures_what_was_counted():
    model, x = Network(Random(2), 128, dropout=nn.Identity), torch.zeros(8, 128, dtype=torch.long)
    optimizer = torch.optim.AdamW(model.parameters(), foreach=True)
    counted = layerheat.stats(model, x, optimizer=optimizer)
    measured = layerheat.profile(model, x, optimizer=optimizer, device="cpu", runs=2)
    ours, theirs = (each.to_dict()["memory"] for each in (counted, measured))
    assert (ours["source"], theirs["source"]) == ("counted", "measured")
    assert theirs["peak_bytes"] == measured.to_dict()["profile"]["peak_memory_bytes"]
    for key in ("peak_bytes", "weights_bytes", "optimizer_bytes", "activations_bytes"):
        assert theirs[key] == pytest.approx(ours[key], rel=0.05)
    ours, theirs = (each.to_pandas("module").set_index("module") for each in (counted, measured))
    assert theirs.held_bytes["layers.0"] == pytest.approx(ours.held_bytes["layers.0"], rel=0.02)
    assert min(measured.to_dict()["profile"]["passes_us"].values()) > 0


def test_a_profile_of_inference_has_its_memory_too():
    model = nn.Sequential(nn.Linear(64, 512), nn.ReLU(), nn.Linear(512, 1))
    report = layerheat.profile(model, torch.ones(4096, 64), device="cpu", runs=2).to_dict()
    held = {node["module"]: node["held_bytes"] for node in report["nodes"]}
    assert (held["1"], held["2"]) == (4 * 4096 * 512, 4 * 513)
    assert report["memory"]["peak_bytes"] == sum(held.values())


def traced_step(**options):
    model = nn.Sequential(nn.Linear(64, 512), nn.ReLU(), nn.Linear(512, 1))
    x = torch.ones(4096, 64)
    return record_trace(lambda: model(x).sum().backward(), with_stack=True, **options)


def test_a_trace_with_memory():
    assert "memory" not in stats(traced_step())
    report = stats(traced_step(profile_memory=True), "--gpu", "t4", "--by", "module")
    memory, rows = report["memory"], 4 * 4096 * 512
    assert memory["peak_bytes"] == pytest.approx(3 * rows, rel=0.01)
    assert (memory["pass"], memory["activations_bytes"] // rows) == ("backward", 1)
    assert (memory["weights_bytes"], memory["exact"], report["fit"]["fits"]) == (None, False, None)
    held = {row["module"]: row["held_bytes"] for row in report["modules"]}
    assert held["ReLU"] == 2 * rows


def test_a_trace_of_a_gpu_knows_what_was_held_before():
    trace = json.loads(Path(traced_step(profile_memory=True)).read_text())
    for event in (each for each in trace["traceEvents"] if each["name"] == "[memory]"):
        event["args"] |= {"Device Type": 1, "Device Id": 0}
        event["args"]["Total Allocated"] += 15 * 2**30
    totals = [e["args"]["Total Allocated"] for e in trace["traceEvents"] if e["name"] == "[memory]"]
    Path("trace.json").write_text(json.dumps(trace))
    small, large = (stats("trace.json", "--gpu", gpu) for gpu in ("t4", "l4"))
    assert small["memory"]["peak_bytes"] == max(totals)
    assert small["memory"]["earlier_bytes"] >= 15 * 2**30
    assert (small["fit"]["fits"], large["fit"]["fits"]) == (False, True)
    text = Path("trace.json").read_text()
    Path("cut.json").write_text(text[: text.rindex('"[memory]"')])
    assert stats("cut.json", "--gpu", "l4")["fit"]["fits"] is None


def test_saving_comparing_and_checking():
    model, x = layer("meta")
    reports = {
        name: layerheat.stats(model, x, optimizer=name, gpu="t4") for name in ("adamw", "sgd")
    }
    for name, result in reports.items():
        result.save(f"{name}.layerheat")
        saved = stats(f"{name}.layerheat")
        assert all(saved[key] == result.to_dict()[key] for key in ("memory", "fit", "nodes"))
    live = layerheat.compare(model, None, x, optimizer="adamw", optimizer_b="sgd")
    for report in (ask("compare", "adamw.layerheat", "sgd.layerheat"), live.to_dict()):
        assert [report[f"{side}_memory"]["optimizer_bytes"] for side in "ab"] == [2 * WEIGHTS, 0]
    assert "Peak memory 20.0 MiB 8.0" in unwrapped(str(live))
    limits = (
        "optimizer_bytes=8MiB",
        "optimizer_bytes=7MiB",
        "memory_bytes=19MiB",
        "optimizer:held_bytes=12MiB",
    )
    codes = [call("check", "adamw.layerheat", "--max", each).returncode for each in limits]
    assert codes == [0, 1, 1, 0]
    onnx = ROOT / "resources/samples/resnet_mini.onnx"
    assert call("check", onnx, "--max", "optimizer_bytes=1G").returncode == 3
