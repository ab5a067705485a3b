"""Holds `layerheat profile` of model files against its peers. It needs the workers to be built."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial

import peers
import torch
from networks import NETWORKS, network
from stages import BUILD, REAL, RECORDS, Stage, judge, near

DTYPES = {"fp16": torch.float16, "bf16": torch.bfloat16}


def call(file, *options, verb="profile", **variables):
    command = [BUILD / "tree/bin/layerheat", verb, file, *options, "--format", "json"]
    environment = os.environ | {"LAYERHEAT_CACHE": str(BUILD / "cache")} | variables
    return subprocess.run(
        list(map(str, command)),
        cwd=BUILD / "models",
        capture_output=True,
        text=True,
        env=environment,
    )


def profile(file, *options, device="cuda", runs=peers.RUNS, **variables):
    done = call(file, "--device", device, "--runs", runs, *options, **variables)
    assert done.returncode == 0, done.stderr
    name = re.sub(r"\W+", "_", " ".join([file, device, *map(str, options[:4])])).split("_save")[0]
    (RECORDS / f"{name}.json").write_text(done.stdout)
    return json.loads(done.stdout)


def overhead_us(report, *kinds):
    return sum(row["latency_us"] for row in report["profile"]["overheads"] if row["kind"] in kinds)


def profile_network(file, *options):
    """The smallest network's raw records are kept, for tests that replay them."""
    name = file.split(".")[0]
    options = ("--batch", NETWORKS[name][1][0], *options)
    if name != "stage":
        return profile(file, *options)
    records, saved = RECORDS / f"{file}.jsonl", RECORDS / f"{file}.layerheat"
    records.unlink(missing_ok=True)
    return profile(file, *options, "--save", saved, runs=5, LAYERHEAT_RECORDS=str(records))


def torch_times(file, precision=None):
    report = profile_network(file, *(("--precision", precision) if precision else ()))
    model, example = network(file.split(".")[0])
    torch.backends.cudnn.allow_tf32 = precision != "fp32"
    place = {"device": "cuda", "dtype": DTYPES.get(precision, torch.float32)}
    theirs = peers.operator_times(model.to(**place), example.to(**place))
    torch.backends.cudnn.allow_tf32 = True
    nodes = [node for node in report["nodes"] if node["latency_us"]]
    assert all(node["kernels"] for node in nodes)
    pairs = [(n["name"], n["latency_us"], us) for n, (_, us) in zip(nodes, theirs, strict=True)]
    totals = report["profile"]["nodes_us"], sum(us for _, us in theirs)
    return judge(file + (f".{precision}" if precision else ""), report, totals, pairs)


def onnx_times(file):
    """The peer knows no nodes, so each node is given the kernels in a row that have its names."""
    report = profile_network(file)
    example = network(file.split(".")[0])[1].to(torch.float16 if "fp16" in file else torch.float32)
    kernels = peers.onnx_kernel_times(BUILD / "libort_peer.so", BUILD / "models" / file, example)
    names = [re.sub(r"^(Mem\w+( DtoD)?) .*", r"\1", name) for name, _ in kernels]
    left = [node for node in report["nodes"] if node["latency_us"] and not node["fell_back"]]
    pairs, first = [], 0
    while first < len(kernels):
        choices = [
            (node, end, sum(us for _, us in kernels[first:end]))
            for node in left
            for end in range(first + 1, min(first + len(node["kernels"]) + 2, len(kernels)) + 1)
            if set(names[first:end]) == set(node["kernels"])
        ]
        if not choices:  # A conversion that the runtime added.
            first += 1
            continue
        node, first, us = min(choices, key=lambda each: abs(each[0]["latency_us"] / each[2] - 1))
        pairs.append((node["name"], node["latency_us"], us))
        left.remove(node)
    assert not left, f"the peer ran no {left[0]['kernels']}, which {left[0]['name']} has"
    dense = [node for node in report["nodes"] if node["macs"] and node["fused_into"] is None]
    assert all(node["latency_us"] for node in dense)
    ours = report["profile"]["nodes_us"] - report["profile"]["cpu_fallback_us"]
    ours += overhead_us(report, "layout", "cast")
    return judge(file, report, (ours, sum(us for _, us in kernels)), pairs)


def sweep():
    """It comes first: the peer's own launches are slower once its profiler has run."""
    model, example = (each.cuda() for each in network("resnet50"))
    theirs = peers.wall_us(lambda: model(example))
    texts = []
    for file in ("resnet50.pt", "resnet50.pt2"):
        points = profile(file, "--batch", "1,8,32")["profile"]["sweep"]
        texts.append(near(points[2]["latency_us"], theirs, 0.05, f"{file} at 32:"))
    points = profile("resnet50.onnx", "--batch", "1,32")["profile"]["sweep"]
    alone = profile("resnet50.onnx", "--batch", "32")["profile"]["latency_us"]["median"]
    return "; ".join([*texts, near(points[1]["latency_us"], alone, 0.05, "ONNX at 32:")])


def limits(file, *options):
    found = profile(file, *options, runs=3)["profile"]["limits"]
    texts = [near(rate, peers.peak(name), 0.1, name) for name, rate in found["peaks"].items()]
    if REAL:
        texts.append(near(found["bytes_per_second"], peers.bandwidth(), 0.15, "bytes/s"))
    # Kernels in a queue have a gap between them, which a profiler leaves out.
    texts.append(near(found["kernel_us"], peers.shortest_kernel_us(), 1, "kernel"))
    return "; ".join([*texts, f"launch {found['launch_us']:.2f} us"])


def memory(file):
    found = profile(file, "--batch", 16, runs=3)["profile"]["peak_memory_bytes"] / (64 << 20)
    # ONNX Runtime's arena hands out blocks of up to twice the size that was asked for.
    assert 4 <= found <= (1 + 3 * 2 if file.endswith("onnx") else 4.01), f"{found} times the input"
    return f"{found:.3f} times the input"


def no_memory(file):
    """The model makes a cube whose side is its batch."""
    done = call(file, "--device", "cuda", "--batch", 100_000)
    assert done.returncode == 3, done.stderr
    assert re.search(r"cuda:0 .* ran out of memory.*--device cpu", done.stderr), done.stderr
    points = profile(file, "--batch", "2,100000,3", runs=3)["profile"]["sweep"]
    assert [point["latency_us"] is not None for point in points] == [True, False, True]
    return "exit 3 alone, and a gap in a sweep"


def full_gpu():
    torch.cuda.empty_cache()
    held = torch.empty(torch.cuda.mem_get_info()[0] - (64 << 20), dtype=torch.uint8, device="cuda")
    busy = {} if REAL else {"SIMULATED_BUSY_MB": "16384"}  # Its processes share no memory.
    reasons = [
        profile(file, device="auto", **busy)["profile"]["why_cpu"]
        for file in ("mlp.pt", "mlp.onnx")
    ]
    del held
    torch.cuda.empty_cache()
    assert all("memory" in (reason or "") for reason in reasons), reasons
    return reasons[0]


def runs_on_gpu(file, on_cpu="", *options):
    """`on_cpu` lists the operators that must be timed there."""
    report = profile(file, *options, runs=5)
    found = report["profile"]
    assert found["device"] == "cuda:0"
    assert found["nodes_us"] > found["cpu_fallback_us"]
    assert found["unattributed_us"] == 0
    fallen = {node["op"] for node in report["nodes"] if node["fell_back"]}
    assert fallen == set(on_cpu.split()), fallen
    assert all(n["latency_us"] or n["fused_into"] is not None for n in report["nodes"] if n["macs"])
    if file.startswith("lstm"):
        kernels = [name for node in report["nodes"] for name in node["kernels"]]
        assert not any(name.startswith("Memcpy") or "direct_copy" in name for name in kernels), (
            kernels
        )
    return f"{found['nodes_us']:.1f} us, {found['cpu_fallback_us']:.1f} of them on the CPU"


def tune(file, *names):
    done = call(file, "--device", "cuda", "--runs", 20, verb="tune")
    assert done.returncode == 0, done.stderr
    (RECORDS / f"tune.{file}.json").write_text(done.stdout)
    report = json.loads(done.stdout)
    variants = {each["name"]: each for each in report["variants"]}
    assert [variants[name]["problem"] for name in names] == [None] * len(names), variants
    assert all(variants[name]["agrees"] for name in names) or not REAL, variants
    return report["summary"]


def timed_checks():
    yield "sweep", sweep
    torch_variants = ("tf32", "bf16", "fp16", "channels_last", "cudnn_benchmark")
    yield "tune stage.pt", partial(tune, "stage.pt", *torch_variants)
    yield "tune stage.onnx", partial(tune, "stage.onnx", "optimize_basic", "optimize_none")
    yield "limits mlp.pt", partial(limits, "mlp.pt")
    yield "limits conv.pt2", partial(limits, "conv.pt2")
    yield "limits conv.pt fp16", partial(limits, "conv.pt", "--precision", "fp16")
    yield "limits conv.onnx", partial(limits, "conv.onnx")
    for case in (
        "resnet50.pt",
        "resnet50.pt fp32",
        "resnet50.pt2",
        "resnet50.pt2 fp16",
        "encoder.pt bf16",
        "encoder.pt2",
        "stage.pt",
        *(["waits.pt"] if REAL else []),
    ):
        yield f"times {case}", partial(torch_times, *case.split())
    for file in ("resnet50.onnx", "encoder.onnx", "stage.onnx", "stage.fp16.onnx"):
        yield f"times {file}", partial(onnx_times, file)


def untimed_checks():
    for suffix in ("pt", "pt2", "onnx"):
        yield f"memory wide.{suffix}", partial(memory, f"wide.{suffix}")
        yield f"no memory cube.{suffix}", partial(no_memory, f"cube.{suffix}")
    for case in (
        *(
            [f"scalar_{kind}.{form}"]
            for kind in ("input", "parameter", "buffer")
            for form in ("pt", "pt2")
        ),
        ["packed.pt"],
        ["packed_lstm.pt", "aten::sort"],
        ["host_tail.pt", "aten::mm", "--input", "64x32"],
        ["host_tail.pt2", "aten::mm"],
        ["lstm.pt"],
        ["lstm.pt2"],
        ["cuda_only.pt", "", "--input", "2x3x16x16", "--batch", "2,4"],
        ["string_output.onnx", "Cast"],
        ["zipmap_output.onnx", "ZipMap"],
        ["sequence_output.onnx", "SplitToSequence"],
        ["fallback.onnx", "Hardmax"],
        ["fallback_skip.onnx", "Hardmax"],
    ):
        yield f"case {case[0]}", partial(runs_on_gpu, *case)


def main():
    shutil.rmtree(BUILD / "cache", ignore_errors=True)
    stage = Stage("files")
    stage.run(timed_checks())
    stage.run(untimed_checks(), threads=max(1, len(os.sched_getaffinity(0)) // 2))
    stage.run([("full GPU", full_gpu)])
    return stage.finish()


if __name__ == "__main__":
    sys.exit(main())
