"""Holds `layerheat.profile` of live modules against its peers. It needs no worker."""

import sys
from functools import partial

import layerheat
import peers
import torch
from live_cases import CASES
from networks import network
from stages import REAL, RECORDS, TOLERANCE, Stage, judge, near


def profile(label, case, runs=peers.RUNS):
    """The module must end where it began."""
    weights = list(case["model"].parameters())
    before = [(each.device, each.data_ptr(), each.grad) for each in weights]
    analysis = layerheat.profile(**case, runs=runs)
    analysis.save(RECORDS / f"{label}.layerheat")
    report = analysis.to_dict()
    timing = report["profile"]
    assert (timing["device"], timing["source"]) == ("cuda:0", "measured"), timing["why_cpu"]
    assert [(each.device, each.data_ptr(), each.grad) for each in weights] == before
    assert all(node["kernels"] for node in report["nodes"] if node["macs"]), report["warnings"]
    assert report["totals"]["status"] == "exact", report["warnings"]
    return report


def launches_stay_fast():
    """It comes before any peer's profiler. CUPTI must be gone after a profile, and come back."""
    model, x = torch.nn.Sequential(*(torch.nn.Tanh() for _ in range(500))), torch.ones(8).cuda()
    before = peers.wall_us(lambda: model(x))
    reports = [profile(f"launches.{n}", {"model": model, "args": x})["profile"] for n in (1, 2)]
    assert not any(each["profiler_attached"] for each in reports)
    ratios = [
        peers.wall_us(lambda: model(x)) / before,
        *(r["latency_us"]["median"] / before for r in reports),
    ]
    text = "afterwards, and in two profiles: " + ", ".join(f"{each:.2f}" for each in ratios)
    assert max(ratios) < 1.15 or not REAL, text
    kernels = near(*(each["nodes_us"] for each in reports), 0.1, "kernels")
    return f"{text} times the time before; {kernels}"


def first_example():
    model, example = network("resnet50")
    return profile("first", {"model": model, "args": example[:8]}, "auto")["profile"]["summary"]


def each_node(name):
    model, example = network(name)
    report = profile(name, {"model": model, "args": example})
    theirs = peers.operator_times(model.cuda(), example.cuda())
    nodes = [node for node in report["nodes"] if node["latency_us"]]
    pairs = [(n["name"], n["latency_us"], us) for n, (_, us) in zip(nodes, theirs, strict=True)]
    return judge(name, report, (report["profile"]["nodes_us"], sum(us for _, us in theirs)), pairs)


def step_of(case):
    model, args, kwargs = case["model"], case["args"], case.get("kwargs", {})

    def step():
        with torch.set_grad_enabled(case.get("backward", False)):
            result = model(*args if isinstance(args, tuple) else (args,), **kwargs)
            if case.get("backward"):
                root = getattr(result, "loss", result)
                root.backward(torch.empty_like(root))
        model.zero_grad()
        if cache := kwargs.get("past_key_values"):
            for layer, (keys, values) in zip(cache.layers, first_cache, strict=True):
                layer.keys, layer.values = keys, values

    first_cache = [
        (each.keys, each.values) for each in getattr(kwargs.get("past_key_values"), "layers", ())
    ]
    return step


def all_kernels(name):
    """The module is on the GPU already, so that its stand-in borrows the weights there."""
    with torch.device("cuda"):
        case = CASES[name]()
    timing = profile(f"case.{name}", case)["profile"]
    assert timing["placed_share"] > 0.99, timing["placed_share"]
    ours = timing["nodes_us"] - timing["cpu_fallback_us"]
    return near(ours, peers.kernel_us(step_of(case)), 2.5 * TOLERANCE, "kernels")


def memory():
    """The weights and the input, and the most that PyTorch's allocator adds in a step."""
    with torch.device("cuda"):
        case = CASES["training"]()
    ours = profile("memory", case, runs=3)["profile"]["peak_memory_bytes"]
    held = sum(t.nbytes for t in (*case["model"].state_dict().values(), case["args"]))
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    step_of(case)()
    return near(ours, held + torch.cuda.max_memory_allocated() - before, TOLERANCE, "bytes")


def compiled(backward):
    """Inductor's Triton kernels and external calls must land on the modules."""
    with torch.device("cuda"):
        layers = [torch.nn.Linear(256, 1024), torch.nn.GELU(), torch.nn.LayerNorm(1024)]
        model, x = torch.nn.Sequential(*layers, torch.nn.Linear(1024, 256)), torch.ones(512, 256)
    case = {"model": torch.compile(model), "args": x, "backward": backward}
    report = profile(f"compiled.{backward}", case, runs=5)
    assert report["profile"]["placed_share"] >= 0.9, report["warnings"]
    fused = [node for node in report["nodes"] if any("triton" in k for k in node["kernels"])]
    assert "2" in {node["module"] for node in fused}, fused
    return f"{report['profile']['placed_share']:.1%} placed, {len(fused)} groups of Triton's"


def training_loop():
    """A training step as a callable, and the same step in a recorded block."""
    with torch.device("cuda"):
        model = torch.nn.Sequential(torch.nn.Linear(256, 512), torch.nn.Linear(512, 64))
        x = torch.ones(128, 256)
    optimizer = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)

    def step():
        optimizer.zero_grad()
        model(x).sum().backward()
        optimizer.step()

    with layerheat.record() as recording:
        for _ in range(4):
            step()
            recording.step()
    for name, result in (("block", recording.result), ("step", layerheat.profile(step, runs=5))):
        result.save(RECORDS / f"loop.{name}.layerheat")
        report = result.to_dict()
        assert report["totals"]["macs"] == 128 * (2 * 256 * 512 + 3 * 512 * 64)
        assert report["profile"]["device"].startswith("cuda")
        assert min(report["profile"]["passes_us"].values()) > 0
        assert {node["module"] for node in report["nodes"] if node["macs"]} == {"0", "1"}
    return "both have all three passes"


def checks():
    yield "live launches", launches_stay_fast
    yield "live first example", first_example
    for name in ("resnet50", "encoder"):
        yield f"live nodes {name}", partial(each_node, name)
    for name in ("bert", "llama", "lstm", "training", "lstm_training", "checkpointed_training"):
        yield f"live kernels {name}", partial(all_kernels, name)
    if torch.cuda.device_count() > 1:
        yield "live kernels two_gpus", partial(all_kernels, "two_gpus")
    yield "live memory", memory
    yield "live compiled forward", partial(compiled, False)
    yield "live compiled backward", partial(compiled, True)
    yield "live training loop", training_loop


if __name__ == "__main__":
    stage = Stage("live")
    stage.run(checks())
    sys.exit(stage.finish())
