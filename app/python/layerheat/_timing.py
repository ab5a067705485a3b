"""Times a stand-in: plainly for its latency, and under the profiler for its layers and memory."""

import math
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import torch

from . import _cupti, _kineto, _provenance
from ._dispatching import COLLECTIVES
from ._load import Load
from ._recorder import Recorder
from ._recording import Runs
from ._settings import Settings
from ._undo import Undo

CALLS_IN_A_TRACE = 5_000
CALLS_IN_ALL_TRACES = 20_000
RUNS_WITH_OTHER_RANKS = 20
LEAST_PAUSED_US, LEAST_PAUSED_SHARE = 1000, 0.02


def plain_facts(seconds: list[float], cpu_share: float) -> dict[str, Any]:
    return {"plain_runs": [each * 1e6 for each in seconds], "cpu_share": cpu_share}


class Timer:
    def __init__(self, runs: Runs, recorder: Recorder, gpus: list[torch.device]) -> None:
        self.runs, self.recorder, self.gpus = runs, recorder, gpus
        self.step, self.progress = runs.stand_in.step, runs.progress
        self.provenance = _provenance.Provenance()

    def wait(self) -> None:
        for gpu in self.gpus:
            torch.cuda.synchronize(gpu)

    def run(self, label: str = "") -> float:
        """Run the step once, and return the seconds that it took. A label marks it in the trace."""
        self.runs.rewind()
        self.provenance.order.clear()
        self.wait()
        with Undo() as undo:
            if label:
                undo.enter_context(torch.profiler.record_function(label))
            start = time.perf_counter()
            self.step.run()
            self.wait()
            return time.perf_counter() - start

    def warm_up(self, settings: Settings) -> float:
        """Return the seconds of the first run after the warm-up."""
        for number in range(settings.warmup):
            self.progress.show(f"Warming up… {number} of {settings.warmup} runs")
            self.run()
        return self.run()

    def planned_runs(self, settings: Settings, seconds_each: float) -> int:
        if any(call["op"].startswith(COLLECTIVES) for call in self.recorder.calls):
            # Every rank must make the same number of runs.
            return settings.runs or RUNS_WITH_OTHER_RANKS
        return settings.planned_runs(seconds_each)

    def plain_runs(self, settings: Settings) -> dict[str, Any]:
        seconds = [self.warm_up(settings)]
        load = Load()
        runs = self.planned_runs(settings, seconds[0])
        while len(seconds) < runs:
            self.progress.show(f"Measuring… {len(seconds)} of {runs} runs")
            seconds.append(self.run())
        return plain_facts(seconds, load.cpu_share())

    def pauses(self, run_us: float) -> list[dict[str, object]]:
        """Return the counted run's pauses. If they matter, record again for their functions."""
        seen = self.recorder.pauses
        if not seen or seen.seconds * 1e6 < max(LEAST_PAUSED_US, LEAST_PAUSED_SHARE * run_us):
            return seen.found if seen else []
        self.progress.show("Looking for the code between the operators…")
        runs = replace(self.runs, names_pauses=True, values_per_layer=0)
        runs.rewind()
        runs.record(fast_paths=True)
        return runs.recorder.pauses.found if runs.recorder and runs.recorder.pauses else []

    def layer_facts(self, plain_runs_us: list[float], folder: Path) -> dict[str, object]:
        """Write the traces of the layers' times, and return what goes with them."""
        has_collectives = any(call["op"].startswith(COLLECTIVES) for call in self.recorder.calls)
        # One rank alone must not run once more.
        facts: dict[str, object] = {
            "pauses": self.pauses(math.inf if has_collectives else median(plain_runs_us))
        }
        with Undo() as undo:
            undo.callback(_cupti.detach)
            # On one thread, the backward pass calls its operators in the order that was recorded.
            undo.enter_context(torch.autograd.set_multithreading_enabled(False))
            with Undo() as marking:
                if self.runs.is_compiled and _provenance.is_supported():
                    self.progress.show("Compiling once more, to tell the kernels' layers…")
                    self.provenance.install(marking)
                    self.run()
                    self.run()  # Some code compiles again on its second call.
                facts["traces"] = self.write_traces(len(plain_runs_us), folder)
                facts |= self.provenance.facts()
                peaks = self.peak_memory(folder / "memory.json")
            return {**facts, "peak_memory": peaks, "memory_trace": "memory.json"}

    def write_trace(self, steps: range, warms_up: bool, path: Path) -> None:
        def launch_on_each_gpu() -> None:
            for gpu in self.gpus:
                torch.ones(1, device=gpu)
            self.wait()

        def work() -> None:
            # The profiler's first calls are slow, so they are in no step.
            torch.ones(1, device="cpu")
            launch_on_each_gpu()
            if warms_up:
                self.run()
            for number in steps:
                self.progress.show(f"Measuring the layers… {number} runs")
                self.run(f"ProfilerStep#{number}")
            launch_on_each_gpu()  # This launch shows that the profiler had not stopped collecting.

        _kineto.trace(work, bool(self.gpus), shapes=True).save(str(path))

    def write_traces(self, most_steps: int, folder: Path) -> list[str]:
        """Write the profiled runs as several short traces, and return their names.

        The profiler takes some 20 KB for each call, until its trace is written.
        """
        calls = max(len(self.recorder.calls), 1)
        steps = range(min(most_steps, max(3, CALLS_IN_ALL_TRACES // calls)))
        at_once = max(1, CALLS_IN_A_TRACE // calls - 1)
        names = []
        for first in steps[::at_once]:
            names.append(f"trace{first}.json")
            self.write_trace(
                steps[first : first + at_once], 2 * calls <= CALLS_IN_A_TRACE, folder / names[-1]
            )
        return names

    def peak_memory(self, path: Path) -> dict[str, int]:
        """Return each device's peak bytes: those in use before a run, and the most that it adds.

        The run's trace is written to `path`. The allocator's own peak would have to be reset, and
        the user may be reading it.
        """

        stand_in = self.runs.stand_in
        released = [each for each in stand_in.released if not each.requires_grad]

        def work() -> None:
            # The snapshot keeps the originals alive. The run frees these copies, as it would free
            # the user's tensors.
            stand_in.snapshot.structure.substitute({id(t): t.clone() for t in released})
            with torch.profiler.record_function("ProfilerStep#0"):
                self.step.run()
            free_results()
            self.wait()

        def free_results() -> None:
            """Free a run's results, so that they are freed under the profiler that saw them made.

            The CPU's allocator warns if it sees memory freed that it has not seen allocated.
            """
            stand_in.rewind()
            torch.clear_autocast_cache()

        self.runs.rewind()
        free_results()
        held: Counter[str] = Counter()
        for device, size in self.recorder.tensors.resident.values():
            held[str(device)] += size
        for tensor in released:
            held[str(tensor.device)] -= tensor.nbytes
        peaks = Counter(held)
        trace = _kineto.trace(work, gpu=False, shapes=True, memory=True)
        events = [each for each in trace.events() if each.name() == "[memory]"]
        for event in sorted(events, key=lambda each: each.start_ns()):
            place = f"cuda:{event.device_index()}" if event.device_index() >= 0 else "cpu"
            held[place] += event.nbytes()
            peaks[place] = max(peaks[place], held[place])
        trace.save(str(path))
        return {str(device): peaks[str(device)] for device in self.gpus or [torch.device("cpu")]}
