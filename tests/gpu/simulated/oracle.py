"""What the simulator's log says that a report must hold."""

import re
from dataclasses import dataclass
from functools import cached_property

RUNS = 5
PEAK_FLOPS = 4e12  # As in the simulator's timeline.cpp.
TAX_NS = 1_000_000

# A kernel whose name holds the first pattern belongs to an operator that holds the second.
KERNEL_OPERATORS = {
    "softmax": "softmax|attention",
    "tanh": "tanh",
    "relu|clamp": "relu|clip",
    "gelu": "gelu|erf",
    "layer_?norm": "layer_?norm|ReduceMean",
    "batch_norm": "batch_?norm",
    "pool": "pool",
}


@dataclass(frozen=True)
class Work:
    """A kernel, copy or fill in the log."""

    name: str
    us: float
    macs: int
    size: int

    @property
    def is_transfer(self):
        return self.name in ("HtoD", "DtoH")


def total_us(work):
    return sum(each.us for each in work)


@dataclass
class Outcome:
    """What one command gave, and what the simulator saw of it."""

    report: dict
    message: str
    log: list

    @property
    def profile(self):
        return self.report["profile"]

    def node(self, operator):
        return next(each for each in self.report["nodes"] if each["op"] == operator)

    @cached_property
    def run(self):
        """The last profiled run. The torch worker copies the inputs, and then synchronizes the
        device, before a run starts."""
        lines = [line for line in self.log if line.get("recorded")]
        work = [
            Work(each["name"], each["ns"] / 1000, each["macs"], each["bytes"]) for each in lines
        ]
        assert work
        assert work == work[: len(work) // RUNS] * RUNS
        first = lines[-len(work) // RUNS]["at_ns"]
        if self.profile["runtime"].startswith("LibTorch"):
            waits = [line["at_ns"] for line in self.log if line["name"] == "cudaDeviceSynchronize"]
            first = next(at for at in waits if at > first)
        return [each for each, line in zip(work, lines, strict=True) if line["at_ns"] >= first]

    def overhead_us(self, *kinds):
        return sum(row["latency_us"] for row in self.profile["overheads"] if row["kind"] in kinds)

    def agrees(self, reported_us, true_us):
        """Kineto's times pass through the processor's cycle counter, whose rate it estimates."""
        share = 0 if self.profile["runtime"].startswith("ONNX") else 0.005
        return abs(reported_us - true_us) <= 0.1 + share * true_us

    def assert_right(self, gpu=0):
        assert self.profile["device"] == f"cuda:{gpu}"
        assert {line["device"] for line in self.log if line["event"] == "context"} == {gpu}
        self.assert_totals()
        self.assert_nodes()

    def assert_totals(self):
        profile = self.profile
        transfers_us = total_us([each for each in self.run if each.is_transfer])
        kernels_us = profile["nodes_us"] - profile["cpu_fallback_us"]
        kernels_us += self.overhead_us("layout", "cast")
        assert self.agrees(kernels_us, total_us(self.run) - transfers_us)
        assert self.agrees(self.overhead_us("copy"), transfers_us)
        assert profile["unattributed_us"] == 0
        assert profile["latency_us"]["p5"] >= total_us(self.run)

    def take(self, free, wanted_us, fits):
        """Remove the first launches in a row that take that long, and that `fits` accepts."""
        for first in free:
            held, at = [], first
            while at in free and total_us(held) < wanted_us:
                held.append(free[at])
                at += 1
                if self.agrees(wanted_us, total_us(held)) and fits(held):
                    return [free.pop(each) for each in range(first, at)]
        return None

    def assert_nodes(self):
        """Each node's time is that of launches in a row, and these are the kind that it needs."""
        nodes = self.report["nodes"]
        free = dict(enumerate(each for each in self.run if not each.is_transfer))
        for node in nodes:
            if node["fell_back"] or node["fused_into"] is not None:
                continue
            group = [node, *(each for each in nodes if each["fused_into"] == node["id"])]
            if not node["latency_us"]:
                assert not any(each["macs"] for each in group), f"{node['name']} has no time"
                continue
            held = self.take(free, node["latency_us"], lambda held, group=group: fits(group, held))
            assert held, f"no launches give {node['name']} its {node['latency_us']:.1f} us"
        assert [each for each in free.values() if not fits([], [each])] == []


def fits(group, held):
    """Whether those launches can be the work of these nodes."""
    macs = sum(each["macs"] or 0 for each in group)
    launched = sum(each.macs for each in held)
    operators = " ".join(each["op"] for each in group)
    # The simulator knows the MACs of cuBLAS's and cuDNN's kernels only.
    own_kernels = any(re.search("fmha|flash|depthwise|rnn", each.name, re.I) for each in held)
    if launched != macs and not (macs and own_kernels):
        return False
    return all(
        re.search(operator, operators, re.I)
        for kernel, operator in KERNEL_OPERATORS.items()
        if any(re.search(kernel, each.name, re.I) for each in held)
    )
