"""Why a GPU idles, on traces whose answers are known in closed form, and on real runs."""

import re
import time
from collections import Counter

import layerheat
import pytest
import torch
from recordings import LINEAR, Kineto
from support import ROOT, ask, call, stats, unwrapped
from torch import nn

LOADER = "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__"


class Step(Kineto):
    """One step of 10 ms. A product's kernel starts 10 us after its operator does."""

    def __init__(self):
        super().__init__()
        self.add("user_annotation", "ProfilerStep#1", 0, 10_000)

    def product(self, at, length, kernel_at=None, thread=1):
        self.add("cpu_op", "aten::linear", at, 10, thread, **LINEAR)
        self.launch(at + 9, ("gemm", kernel_at or at + 10, length), thread=thread)
        return self

    def python(self, name, start, length):
        self.add("python_function", name, start, length)
        return self

    def report(self):
        return stats(self.write())


def causes(report):
    found = Counter()
    for entry in report["profile"]["idle"]:
        found[entry["cause"]] += entry["latency_us"]
    return pytest.approx(dict(found))


def findings(report):
    return {each["kind"]: each for each in report["findings"]}


def test_one_gap_is_cut_at_every_event():
    step = Step().product(6000, 3990)
    step.add("user_annotation", LOADER, 0, 3000)
    step.add("cpu_op", "aten::stack", 100, 500)
    step.add("user_annotation", "augment", 3000, 1000)
    step.add("cpu_op", "aten::sort", 4000, 700)
    step.add("cpu_op", "aten::empty", 4700, 150)
    step.add("cuda_runtime", "cudaMalloc", 4700, 150)
    step.add("user_annotation", "_compile.compile_inner (dynamo_timed)", 5000, 900)
    report = step.report()
    assert causes(report) == {
        "data_loader": 3000,
        "python": 1000,
        "host_operator": 700,
        "allocator": 150,
        "compile": 900,
        "unknown": 250,
        "launch": 10,
    }
    places = {each["cause"]: each["where"] for each in report["profile"]["idle"]}
    assert (places["python"], places["host_operator"]) == ("augment", "aten::sort")
    assert [(each["kind"], each["saving_us"]) for each in report["findings"]] == [
        ("data_loader", 3000),
        ("host_code", 1950),
        ("host_code", 900),
    ]
    assert "num_workers" in report["findings"][0]["text"]
    assert "compiler" in report["findings"][2]["text"]


def test_the_function_that_took_the_time_is_named_with_its_caller():
    step = Step().product(8000, 1990).python("train.py(3): main", 0, 10_000)
    step.python("/scratch/someone/project/data.py(12): load", 0, 8000)
    step.python("PIL/Image.py(20): resize", 0, 7000).python("threading.py(5): wait", 10, 6000)
    step.python("<built-in function sleep>", 20, 5000)
    for number in range(100):
        step.python(f"helpers.py({number}): tiny{number}", 7000 + 10 * number, 5)
    report = step.report()
    assert [(each["where"], each["latency_us"]) for each in report["profile"]["idle"][:2]] == [
        ("resize (PIL/Image.py:20) ← load (project/data.py:12)", 7000),
        ("load (project/data.py:12)", 1000),
    ]
    page = call("stats", "trace.json", "--format", "html").stdout
    assert "project/data.py" in page
    assert "/someone/" not in page


def test_a_label_that_begins_inside_an_operator_is_no_part_of_it():
    step = Step().product(5000, 4990)
    step.add("cpu_op", "profiler::_record_function_enter_new", 0, 20)
    step.add("user_annotation", "fetch", 10, 4990)
    assert causes(step.report()) == {"python": 4990, "launch": 20}


def test_the_causes_add_up_to_the_median_of_the_steps():
    trace = Kineto()
    for number, wait in enumerate((100, 400, 200, 900)):
        at = 1000 * number
        trace.add("user_annotation", f"ProfilerStep#{number}", at, 1000)
        trace.add("user_annotation", "wait", at, wait - 10)
        trace.add("cpu_op", "aten::linear", at + wait - 10, 10, **LINEAR)
        trace.launch(at + wait - 1, ("gemm", at + wait, 1000 - wait))
    assert causes(stats(trace.write())) == {"python": 290, "launch": 10}


def test_the_backward_pass_is_charged_to_its_own_thread():
    step = Step().product(0, 990).python("train.py(9): backward", 0, 10_000)
    step.add("cpu_op", "autograd::engine::evaluate_function: X", 1000, 500, 2)
    assert causes(step.product(1490, 8500, thread=2).report()) == {"launch": 510}


def test_gaps_in_a_queue_are_not_the_hosts_fault():
    step = Step()
    for number in range(50):
        step.product(10 * number, 160, kernel_at=40 + 200 * number)
    step.add("user_annotation", LOADER, 500, 9500)
    report = step.report()
    assert report["findings"] == []
    assert "until it starts" in report["profile"]["idle"][0]["where"]


@pytest.mark.parametrize("waits", [True, False])
def test_a_wait_for_the_gpu_is_blamed_for_what_its_lead_would_hide(waits):
    step = Step().product(0, 3990)
    if waits:
        step.add("cpu_op", "aten::item", 3000, 1000)
        step.add("cuda_runtime", "cudaStreamSynchronize", 3000, 1000)
    found = findings(step.product(6000, 3990).report())
    assert found["host_code"]["saving_us"] == 2000
    assert ("synchronization" in found) == waits
    if waits:
        assert found["synchronization"]["saving_us"] == 1000
        assert found["synchronization"]["where"] == "aten::item"


def test_a_benchmarks_wait_between_steps_is_no_finding():
    step = Step().product(0, 8990)
    step.add("cuda_runtime", "cudaDeviceSynchronize", 20, 9500)
    report = step.report()
    assert causes(report) == {"synchronize": 520, "unknown": 480, "launch": 10}
    assert "synchronization" not in findings(report)


@pytest.mark.parametrize(
    ("kernel_us", "replays", "advised"), [(20, False, True), (99, False, False), (20, True, False)]
)
def test_cuda_graphs_are_advised_for_short_gaps_only(kernel_us, replays, advised):
    step = Step()
    step.python("nn.Module: Net_0", 0, 10_000)
    for number in range(99):
        step.product(100 * number, kernel_us)
    if replays:
        step.launch(9950, ("tail", 9960, 10), name="cudaGraphLaunch")
    assert list(findings(step.report())) == ["launch_overhead"] * advised


def test_an_operator_that_stalls_is_not_called_the_users_code():
    step = Step()
    step.add("cpu_op", "aten::linear", 0, 5000, **LINEAR)
    step.launch(4999, ("gemm", 5000, 5000))
    (finding,) = step.report()["findings"]
    assert (finding["where"], finding["saving_us"]) == ("aten::linear", 5000)
    assert "Warm up" in finding["text"]


@pytest.mark.parametrize("hidden_us", [0, 1500, 2000])
@pytest.mark.parametrize(
    ("kind", "name", "category"),
    [
        ("copies", "Memcpy HtoD (Pageable -> Device)", "gpu_memcpy"),
        ("communication", "ncclDevKernel_AllReduce_Sum_f32_RING_LL", "kernel"),
    ],
)
def test_only_what_no_computing_hides_can_be_saved(kind, name, category, hidden_us):
    step = Step().product(0, 7990 + hidden_us)
    step.add("cpu_op", "aten::to" if kind == "copies" else "c10d::allreduce_", 20, 10)
    step.launch(25, (name, 8000, 2000, 9, category))
    found = {kind: each["saving_us"] for kind, each in findings(step.report()).items()}
    assert found == ({kind: 2000 - hidden_us} if hidden_us < 2000 else {})


def test_causes_are_saved_and_lead_the_first_screen():
    step = Step().product(6000, 3990)
    step.add("user_annotation", "<b>fetch</b>", 0, 6000)
    report = ask("stats", step.write(), "--save", "a.layerheat")
    again = stats("a.layerheat")
    assert again["profile"]["idle"] == report["profile"]["idle"]
    assert again["findings"] == report["findings"]
    screen = unwrapped(call("stats", "a.layerheat").stdout)
    assert screen.index("Save 6.00 ms The GPU waits 6.00 ms") < screen.index("takes the most")


def test_a_file_without_causes_has_unknown_ones():
    profile = stats(ROOT / "tests/data/saved/version_2.layerheat")["profile"]
    (idle,) = (each["latency_us"] for each in profile["overheads"] if each["kind"] == "idle")
    assert causes({"profile": profile}) == {"unknown": idle}


def slow_preparation(x):
    time.sleep(0.02)
    return x


class Sleeps(nn.Module):
    def forward(self, x):
        return slow_preparation(x) + 1


class SlowData(torch.utils.data.Dataset):
    def __len__(self):
        return 1

    def __getitem__(self, _):
        return slow_preparation(torch.ones(64))


@pytest.mark.parametrize(
    ("form", "cause", "kind"),
    [
        ("module", "launch", "host_code"),
        ("before", "python", "host_code"),
        ("after", "python", "host_code"),
        ("loader", "data_loader", "data_loader"),
    ],
)
def test_a_live_pause_is_named_by_its_function_and_line(form, cause, kind):
    model, loader = nn.Linear(64, 64), torch.utils.data.DataLoader(SlowData())
    work = {
        "module": nn.Sequential(model, Sleeps()),
        "before": lambda x: model(slow_preparation(x)),
        "after": lambda x: slow_preparation(model(x)),
        "loader": lambda _: [model(batch) for batch in loader],
    }[form]
    report = layerheat.profile(work, torch.ones(8, 64), runs=5, warmup=1).to_dict()
    first = report["profile"]["idle"][0]
    line = slow_preparation.__code__.co_firstlineno + 1
    assert first["cause"] == cause
    assert first["where"].startswith("slow_preparation (")
    assert f"test_idle.py:{line})" in first["where"]
    if report["profile"]["bound"] != "busy":
        assert report["profile"]["bound"] == "host"
        assert (report["findings"][0]["kind"], report["findings"][0]["where"]) == (
            kind,
            first["where"],
        )


@pytest.mark.parametrize(
    ("loads", "dtype", "words"),
    [
        (True, "float", "by two of the changes below"),
        (False, "float", "by the first change below"),
        (True, "c10::Half", "of it is in"),
    ],
)
def test_the_possible_saving_is_no_less_than_what_the_findings_offer(loads, dtype, words):
    """In float32 the product needs 4.1 ms at the peak, so only another type saves most of 6 ms."""
    step = Step()
    shapes = {"Input Dims": [[8192, 4096], [4096, 4096], [4096]], "Input type": [dtype] * 3}
    at = 4000 if loads else 0
    step.add("user_annotation", LOADER, 0, at)
    step.add("cpu_op", "aten::linear", at, 10, **LINEAR | shapes)
    step.launch(at + 9, ("sgemm" if dtype == "float" else "gemm", at + 10, 9990 - at))
    offered_ms = sum(each["saving_us"] for each in step.report()["findings"]) / 1000
    card = re.search(r"Possible saving +([\d.]+) ms +(.*)", call("stats", "trace.json").stdout)
    assert words in card[2]
    if dtype == "float" and loads:
        assert float(card[1]) == pytest.approx(offered_ms, abs=0.01)
    assert offered_ms - 0.01 <= float(card[1]) < 10
