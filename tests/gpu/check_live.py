"""Holds `layerheat.profile` of live modules against its peers. It needs no worker."""

import sys
import time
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


@torch.enable_grad()
def counted_memory():
    """What is counted with no GPU, and what is measured, against the allocator's own peak."""

    def build(device):
        with torch.device(device):
            layers = [torch.nn.Linear(1024, 4096), torch.nn.GELU(), torch.nn.Dropout()]
            return torch.nn.Sequential(*layers, torch.nn.Linear(4096, 8)), torch.ones(4096, 1024)

    counted = layerheat.stats(*build("meta"), optimizer="adamw").to_dict()["memory"]
    model, x = build("cuda")
    measured = profile("counted_memory", {"model": model, "args": x, "optimizer": "adamw"}, 3)[
        "memory"
    ]
    optimizer = torch.optim.AdamW(model.parameters())
    for _ in range(2):
        optimizer.zero_grad()
        torch.cuda.reset_peak_memory_stats()
        before = torch.cuda.memory_allocated()
        result = model(x)
        result.backward(torch.ones_like(result))
        optimizer.step()
        del result
    held = x.nbytes + 3 * sum(each.nbytes for each in model.parameters())
    real = held + torch.cuda.max_memory_allocated() - before
    assert (measured["source"], measured["pass"]) == ("measured", counted["pass"])
    return "; ".join(
        near(each["peak_bytes"], real, 0.03, each["source"]) for each in (counted, measured)
    )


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


@torch.enable_grad()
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


def slow_sample(index):
    time.sleep(0.02)
    return torch.full((64, 256), float(index))


class SlowData(torch.utils.data.Dataset):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return slow_sample(index)


def found_in(label, step):
    """A profile on a busy machine has no findings, so it is taken again."""
    for _ in range(10):
        analysis = layerheat.profile(step, runs=5)
        if analysis.to_dict()["profile"]["bound"] != "busy":
            break
    analysis.save(RECORDS / f"findings.{label}.layerheat")
    return {each["kind"]: each for each in analysis.to_dict()["findings"]}


def loader_is_blamed():
    model, loader = torch.nn.Linear(256, 256).cuda(), torch.utils.data.DataLoader(SlowData())
    batches = [each.cuda() for each in loader]
    found = found_in("loader", lambda: [model(each.cuda()) for each in loader])
    assert "slow_sample" in found["data_loader"]["where"], found
    assert "data_loader" not in found_in("loaded", lambda: [model(each) for each in batches])
    return found["data_loader"]["text"]


def item_is_blamed():
    """Each product takes milliseconds, so a host that does not wait for it is far ahead."""
    with torch.device("cuda"):
        model, x = torch.nn.Linear(4096, 4096), torch.ones(2048 if REAL else 512, 4096)

    def step(waits):
        for _ in range(4):
            total = model(x).sum()
            if waits:
                total.item()
            time.sleep(0.0005)
        return total

    found = found_in("item", partial(step, True))
    assert "aten::item" in found["synchronization"]["where"], found
    assert "synchronization" not in found_in("no_item", partial(step, False))
    return found["synchronization"]["text"]


def launches_are_blamed():
    model, x = torch.nn.Sequential(*(torch.nn.Tanh() for _ in range(200))), torch.ones(8).cuda()
    for layer in () if REAL else model:  # The simulator's shortest kernel outlasts its launch.
        layer.register_forward_pre_hook(lambda *_: time.sleep(0.0001))
    found = found_in("launches", lambda: model(x))
    assert "launch_overhead" in found, found
    return found["launch_overhead"]["text"]


def tune():
    """The simulator computes nothing, so there only the rows are checked."""
    with torch.device("cuda"):
        blocks = [(torch.nn.Conv2d(64, 64, 3, padding=1), torch.nn.GELU()) for _ in range(4)]
        model = torch.nn.Sequential(*(each for block in blocks for each in block)).eval()
        x = torch.randn(32 if REAL else 1, 64, 56, 56)
    tuning = layerheat.tune(model, x, runs=40 if REAL else 5, budget=240)
    tuning.save(RECORDS / "tune.json")
    variants = {each.name: each for each in tuning.variants}
    offered = ("tf32", "bf16", "fp16", "channels_last", "cuda_graphs", "compile")
    assert not [(name, variants[name].problem) for name in offered if variants[name].problem]
    assert all(each.dtype == torch.float32 and each.is_contiguous() for each in model.parameters())
    if not REAL:
        return ", ".join(variants)
    assert all(variants[name].agrees for name in offered), tuning
    before, names = peers.wall_us(lambda: model(x)), {"model": model}
    exec(tuning.best.code, names)
    speedup = before / peers.wall_us(lambda: names["model"](x))
    torch.set_float32_matmul_precision("highest")
    return f"{tuning.best.name}: {near(speedup, tuning.best.speedup, 0.15, 'speed-up')}"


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
    yield "live counted memory", counted_memory
    yield "live compiled forward", partial(compiled, False)
    yield "live compiled backward", partial(compiled, True)
    yield "live training loop", training_loop
    yield "live findings loader", loader_is_blamed
    yield "live findings item", item_is_blamed
    yield "live findings launches", launches_are_blamed
    yield "live tune", tune


if __name__ == "__main__":
    stage = Stage("live")
    stage.run(checks())
    sys.exit(stage.finish())
