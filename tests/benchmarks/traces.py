"""How fast a trace of 1 GB opens, beside HolisticTraceAnalysis.

The cases are steps, one_step and gzipped.
"""

import gzip
import importlib.util
import itertools
import json
import shutil
import subprocess
import sys
import time

import torch
import torchvision
from harness import PROGRAM, Report, measure

PEER = """import sys
from hta.trace_analysis import TraceAnalysis
TraceAnalysis(trace_files={0: sys.argv[1]}, trace_dir=".")"""


def recorded_step(folder):
    """A training step of ResNet-50 on the CPU, with a launch and a kernel under each operator that
    has none inside it, as on a GPU."""
    model = torchvision.models.resnet50()
    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    with torch.profiler.profile(record_shapes=True, with_stack=True) as profiler:
        model(torch.randn(2, 3, 64, 64)).sum().backward()
        optimizer.step()
    profiler.export_chrome_trace(str(folder / "step.json"))
    events = json.loads((folder / "step.json").read_text())["traceEvents"]
    events = [each for each in events if each.get("cat") in ("cpu_op", "python_function")]
    operators = sorted((each for each in events if each["cat"] == "cpu_op"), key=lambda e: e["ts"])
    for one, following in itertools.pairwise(operators):
        if following["ts"] < one["ts"] + one["dur"] or "as_strided" in one["name"]:
            continue
        link = {"correlation": len(events)}
        name = f"void at::native::kernel<4, {one['name']}<float>, std::array<char*, 3ul> >(int)"
        sizes = {"device": 0, "stream": 7, "grid": [128, 1, 1], "block": [256, 1, 1]}
        launch = {"cat": "cuda_runtime", "name": "cudaLaunchKernel", "dur": 0.1, "args": link}
        kernel = {"cat": "kernel", "name": name, "pid": 0, "tid": 7, "args": link | sizes}
        events += [one | launch, one | kernel]
    return events


def trace_file(folder, marked, megabytes=1000):
    path = folder / f"trace_{'steps' if marked else 'one_step'}_{megabytes}.json"
    if path.exists():
        return path
    events = recorded_step(folder)
    start = min(each["ts"] for each in events)
    length = max(each["ts"] + each["dur"] for each in events) - start + 1
    if marked:
        events.append(events[0] | {"cat": "user_annotation", "ts": start, "dur": length - 0.5})
    with path.with_suffix(".part").open("w") as file:
        file.write('{"schemaVersion": 1, "distributedInfo": {"rank": 0}, "traceEvents": [')
        step, separator = 0, "\n  "
        while file.tell() < megabytes * 10**6:
            for event in events:
                own = event | {"ts": round(event["ts"] + step * length, 3)}
                if event["cat"] == "user_annotation":
                    own |= {"name": f"ProfilerStep#{step}", "args": {}}
                if "correlation" in event["args"]:
                    link = event["args"]["correlation"] + step * len(events)
                    own["args"] = event["args"] | {"correlation": link}
                file.write(separator + json.dumps(own))
                separator = ",\n  "
            step += 1
        file.write("\n]}\n")
    return path.with_suffix(".part").rename(path)


def check(report, path):
    command = [PROGRAM, "stats", path, "--by", "block"]
    ours = measure(command, repeats=3)
    report.check_against_earlier(path.name, command, repeats=5)
    report.check(f"{path.name}: s", ours.seconds, most=10)
    report.check(f"{path.name}: MB", ours.megabytes, most=1000)
    return ours


def seconds_of_peer(path, deadline):
    """A lower bound, if it has to be stopped."""
    start = time.perf_counter()
    try:
        subprocess.run(
            [sys.executable, "-c", PEER, path], capture_output=True, check=True, timeout=deadline
        )
    except subprocess.TimeoutExpired:
        print(f"     HolisticTraceAnalysis was stopped after {deadline:.0f} s", flush=True)
    return time.perf_counter() - start


def steps(report):
    path = trace_file(report.folder, marked=True)
    ours, theirs = check(report, path), None
    if importlib.util.find_spec("hta"):
        theirs = seconds_of_peer(path, deadline=20 * ours.seconds)
    report.check_against(path.name, "HolisticTraceAnalysis", theirs, ours.seconds, 10)


def one_step(report):
    check(report, trace_file(report.folder, marked=False))


def gzipped(report):
    plain = trace_file(report.folder, marked=True)
    path = plain.with_suffix(".json.gz")
    if not path.exists():
        with plain.open("rb") as source, gzip.open(path, "wb", 6) as target:
            shutil.copyfileobj(source, target)
    check(report, path)


if __name__ == "__main__":
    Report(__doc__).run(steps, one_step, gzipped)
