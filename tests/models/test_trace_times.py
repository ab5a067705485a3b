"""Times in traces that are written by hand, and what becomes of damaged ones."""

import csv
import gzip
import io
import json
import re
from pathlib import Path

import pytest
from recordings import LINEAR, Kineto
from support import ROOT, ask, call, refusal, stats

SHARED = ROOT.parent / "shared/traces"


def times(report):
    return {node["name"]: node["latency_us"] for node in report["nodes"]}


def overheads(report):
    return {row["kind"]: row["latency_us"] for row in report["profile"]["overheads"]}


def notes(report):
    return " ".join(report["warnings"])


def three_steps():
    return Kineto().step(3, 100).step(4, 300).step(5, 120)


def test_steps_are_samples():
    report = stats(three_steps().write())
    assert times(report) == {"Linear/linear": 120, "relu": 10}
    assert overheads(report) == {"copy": 20, "idle": 1000 - 20 - 120 - 10}
    profile, linear = report["profile"], report["nodes"][0]
    assert (profile["source"], profile["latency_us"]["median"]) == ("imported", 1000)
    assert (linear["kind"], linear["macs"]) == ("product", 8 * 32 * 64)
    assert linear["kernels"] == ["void blas::gemm<half, 8>(float*)"]
    assert times(stats("trace.json", "--step", 4))["Linear/linear"] == 300
    assert "Choose one of: 3, 4, 5" in refusal("stats", "trace.json", "--step", 0)


def test_a_long_gap_is_not_blamed_on_launches():
    loading = Kineto().step(3)
    loading.events[0]["dur"] = 50_000  # The host goes on for long after its last launch.
    text = call("stats", loading.write(), "--by", "node").stdout
    assert "idle" in text
    assert "CUDA graph" not in text


def test_what_a_trace_does_not_record_is_unknown():
    report = stats(three_steps().write())
    assert (report["totals"]["params"], report["totals"]["peak_activation_bytes"]) == (None, None)
    assert {node["params"] for node in report["nodes"]} == {None}
    assert report["profile"]["samples_per_second"] is None
    assert report["profile"]["settings"]["warmup"] is None
    assert call("check", "trace.json", "--max", "params=1G").returncode == 3
    call("render", "trace.json", "-o", "graph.dot")
    edges = [each for each in Path("graph.dot").read_text().splitlines() if "->" in each]
    assert {bool(re.search("invis|dotted dir=none", each)) for each in edges} == {True}


def test_the_roofline_is_the_published_one():
    limits = stats(three_steps().write())["profile"]["limits"]
    assert (limits["source"], limits["bytes_per_second"]) == ("published", 3.35e12)
    assert limits["peaks"] == {"float16": 989.5e12}
    for name in ("NVIDIA GeForce RTX 4090 Laptop GPU", "NVIDIA T400", "NVIDIA L20"):
        report = stats(Kineto(name).step(1).write())
        assert report["profile"]["limits"] is None
        assert f"No published peaks of {name}" in notes(report)


def test_work_belongs_to_the_step_that_launched_it():
    trace = Kineto()
    trace.work("queued_before", 900, 50)
    trace.step(1, gemm_us=1500)
    report = stats(trace.write())
    assert times(report)["Linear/linear"] == 1500
    assert report["profile"]["latency_us"]["median"] == 300 + 1500
    assert "before the recording began is left out: 50.0 µs" in notes(report)


def test_streams_graphs_and_communication():
    trace = Kineto()
    trace.add("cpu_op", "c10d::allreduce_", 0, 20)
    trace.add("cpu_op", "record_param_comms", 2, 10)
    trace.launch(5, ("ncclDevKernel_AllReduce(args)", 100, 400, 20))
    trace.add("cpu_op", "aten::linear", 30, 20, **LINEAR)
    trace.launch(35, ("gemm", 200, 100))
    trace.add("cpu_op", "vllm::forward", 60, 20)
    trace.launch(65, ("first", 500, 30), ("second", 530, 70), name="cudaGraphLaunch")
    report = stats(trace.write())
    assert times(report) == {
        "communication/allreduce_": 400,
        "linear": 100,
        "first": 30,
        "second": 70,
    }
    assert [node["flops"] for node in report["nodes"][2:]] == [None, None]
    assert overheads(report) == {"overlap": -100, "idle": 100}
    assert report["profile"]["bound"] == "communication"


def test_launch_times_are_never_shown():
    trace = three_steps()
    trace.events = [each for each in trace.events if each["pid"] != 0]
    report = stats(trace.write())
    assert "profile" not in report
    assert report["totals"]["macs"] == 8 * 32 * 64
    assert "ProfilerActivity.CUDA" in notes(report)


def test_the_form_of_2021():
    trace = three_steps()
    old = {"kernel": "Kernel", "gpu_memcpy": "Memcpy", "cuda_runtime": "Runtime"}
    trace.events = [
        each | {"cat": old.get(each["cat"], "Operator"), "tid": f"stream {each['tid']}"}
        for each in reversed(trace.events)
        if each["cat"] != "python_function"
    ]
    report = stats(trace.write())
    assert times(report) == {"linear": 120, "relu": 10}
    assert "with_stack=True" in notes(report)


def python_frame(name):
    event = b'{"ph": "X", "cat": "python_function", "name": "%s", "ts": 1, "dur": 1},\n' % name
    return lambda data: data.replace(b'"traceEvents": [\n', b'"traceEvents": [\n' + event)


SAVED_AS = {
    "gzip": gzip.compress,
    "two gzip members": lambda data: gzip.compress(data[:999]) + gzip.compress(data[999:]),
    "a mark and CRLF": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "sorted keys": lambda data: json.dumps(json.loads(data), sort_keys=True, indent=2).encode(),
    "one line": lambda data: json.dumps(json.loads(data), separators=(",", ":")).encode(),
    "a bare list": lambda data: json.dumps(json.loads(data)["traceEvents"]).encode(),
    "backslashes": python_frame(rb"torch\cuda\__init__.py(219): _lazy_init"),
    "a stray quote": python_frame(b'a " b.py(1): run'),
    "a dictionary": python_frame(b'{"device": "cpu"}(12): run'),
    "stray bytes": python_frame(b"config.py(0): \xff\x01"),
    "infinity": lambda data: data.replace(b'"correlation"', b'"GB/s": inf, "correlation"'),
    "no value": lambda data: re.sub(rb'("correlation": \d+)', rb'\1, "Group": , "a": 1', data),
    "since 1970": lambda data: re.sub(rb'"ts": (\d+)', rb'"ts": 162321238847\1.125', data),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_it_is_really_saved(form):
    clean = stats(three_steps().write())
    Path("other").write_bytes(SAVED_AS[form](Path("trace.json").read_bytes()))
    report = stats("other")
    assert (times(report), overheads(report)) == (times(clean), overheads(clean))
    assert "Damaged" not in notes(report)


def test_a_damaged_kernel_is_reported():
    path = Path(three_steps().write())
    path.write_text(path.read_text().replace('"dur": 300', '"dur": nan'))
    report = stats(path)
    assert "Damaged events were left out" in notes(report)
    assert "macs" in report["totals"]["uncertain"]


def test_a_kernel_that_the_profiler_lost_keeps_its_node():
    trace = Kineto().step(1)
    whole = stats(trace.write())
    trace.events.pop()
    report = stats(trace.write())
    assert times(report) == {"Linear/linear": 100, "relu": None}
    assert report["totals"] == whole["totals"]
    assert "no kernel in the trace" in notes(report)


def test_a_budget_is_decided_on_one_step_unless_it_is_close():
    path = Kineto().step(1).write()
    limits = {1100: 0, 900: 1, 1020: 3}
    assert {
        us: call("check", path, "--max", f"latency_us={us}").returncode for us in limits
    } == limits


@pytest.mark.parametrize("packed", [False, True])
def test_a_cut_file_opens_as_far_as_it_goes(packed):
    data = Path(three_steps().write()).read_bytes()
    end = data.index(b"relu_kernel", data.index(b"ProfilerStep#5"))
    Path("cut").write_bytes(gzip.compress(data, 0)[: end + 15] if packed else data[:end])
    report = stats("cut")
    assert times(report) == {"Linear/linear": 200, "relu": 10}
    assert "cut off" in notes(report)
    assert "macs" in report["totals"]["uncertain"]
    for length in range(0, len(data), 211):
        Path("cut").write_bytes(data[:length])
        assert call("stats", "cut").returncode in (0, 2)


def test_limits():
    with gzip.open("bomb.json.gz", "wb") as file:
        file.write(b'{"traceEvents": [')
        for _ in range(100):
            file.write(b" " * 2**20)
    assert "250 times its size" in refusal("stats", "bomb.json.gz")
    with Path("large.json").open("wb") as file:
        file.write(b'{"traceEvents": [' + b" " * 2000)
        file.truncate(17 * 2**30)
    assert "larger than the limit of 16" in refusal("stats", "large.json")
    Path("entry.json").write_text('{"traceEvents": [{"name": "' + "x" * 2**26)
    assert "One entry" in refusal("stats", "entry.json")


def test_saving_budgets_and_exports():
    report = stats(three_steps().write(), "--save", "a.layerheat")
    saved = stats("a.layerheat")
    assert [saved[key] == report[key] for key in ("nodes", "profile", "totals")] == [True] * 3
    for source in ("trace.json", "a.layerheat"):
        for chart in ("graph", "timeline", "roofline", "flame", "time", "overview"):
            assert call("render", source, "--chart", chart, "-o", "a.svg").returncode == 0
            assert "imported" in Path("a.svg").read_text()
    statuses = [
        call("check", "trace.json", "--max", f"Linear:latency_us={most}").returncode
        for most in (1000, 10)
    ]
    assert statuses == [0, 1]
    for by in ("node", "module", "block", "type", "op", "time", "batch", "model"):
        text = call("stats", "trace.json", "--by", by, "--format", "csv").stdout
        assert {row["timing_source"] for row in csv.DictReader(io.StringIO(text))} == {"imported"}
    assert "will not be overwritten" in refusal("stats", "a.layerheat", "-o", "trace.json")
    assert "cannot be run" in refusal("compare", "trace.json", "trace.json", "--outputs")


def test_two_traces_compare_with_causes():
    slow = Kineto("AMD Instinct MI300X").step(1, gemm_us=2000)
    slow.events[-4]["name"] = "Cijk_Alik_Bljk"
    report = ask("compare", Kineto().step(1).write("a.json"), slow.write("b.json"))
    assert report["latency"]["verdict"] == "slower"
    row = report["rows"][0]
    assert (row["delta"]["latency_us"], row["cause"]) == (1900, "another_kernel")
    steps = ask("compare", three_steps().write(), "--step", 3, "--step-b", 4)
    assert steps["rows"][0]["delta"]["latency_us"] == 200


def test_names_stay_text():
    trace = Kineto()
    trace.launch(0, ("=cmd|\x1b[31m", 10, 5))
    trace.launch(1, ("<b>&</b>", 20, 5))
    done = call("stats", trace.write(), "--format", "csv")
    assert "\x1b" not in done.stdout + done.stderr
    cells = [cell for row in csv.reader(io.StringIO(done.stdout)) for cell in row]
    assert [cell for cell in cells if cell.startswith("=")] == []


@pytest.mark.skipif(not SHARED.exists(), reason=f"other people's recordings, in {SHARED}")
def test_real_recordings(monkeypatch):
    monkeypatch.chdir(SHARED)
    for row in csv.DictReader(Path("expected.csv").read_text().splitlines()):
        report = stats(row["file"], *row["arguments"].split())
        inserted = sum(overheads(report).get(kind, 0) for kind in ("layout", "cast", "copy"))
        launched = report["profile"]["nodes_us"] + inserted
        assert launched == pytest.approx(float(row["launched_us"]), rel=0.005), row
        assert not row["macs"] or report["totals"]["macs"] == int(row["macs"])
    # Three times the forward pass, less the first layer's input gradient, at a batch of 32.
    training = stats("torch/v100_resnet50_training_2021.json.gz")
    assert training["totals"]["macs"] == 32 * (3 * 4_089_184_256 - 118_013_952)
