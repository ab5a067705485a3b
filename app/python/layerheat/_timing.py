"""Times a stand-in: plainly for its latency, and under the profiler for its layers and memory."""

import time
from collections import Counter
from pathlib import Path
from typing import Any

import torch

from . import _cupti, _kineto, _provenance
from ._dispatching import COLLECTIVES
from ._load import Load
from ._recorder import Recorder
from ._recording import Runs
from ._settings import Settings, describe
from ._undo import Undo

CALLS_IN_A_TRACE = 5_000
CALLS_IN_ALL_TRACES = 20_000
RUNS_WITH_OTHER_RANKS = 20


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

    def plain_runs(self, settings: Settings) -> dict[str, Any]:
        for number in range(settings.warmup):
            self.progress.show(f"Warming up… {number} of {settings.warmup} runs")
            self.run()
        load = Load()
        seconds = [self.run()]
        runs = settings.planned_runs(seconds[0])
        if any(call["op"].startswith(COLLECTIVES) for call in self.recorder.calls):
            # Every rank must make the same number of runs.
            runs = settings.runs or RUNS_WITH_OTHER_RANKS
        while len(seconds) < runs:
            self.progress.show(f"Measuring… {len(seconds)} of {runs} runs")
            seconds.append(self.run())
        return {"plain_runs": [each * 1e6 for each in seconds], "cpu_share": load.cpu_share()}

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

    def peak_memory(self) -> dict[str, int]:
        """Return each device's peak bytes: those in use before a run, and the most that it adds.

        The allocator's own peak would have to be reset, and the user may be reading it.
        """

        stand_in = self.runs.stand_in
        released = [each for each in stand_in.released if not each.requires_grad]

        def work() -> None:
            with Undo() as undo:
                undo.callback(torch.autograd._enable_record_function, True)  # type: ignore[attr-defined]
                torch.autograd._enable_record_function(False)  # type: ignore[attr-defined]
                # The snapshot keeps the originals alive. The run frees these copies, as it would
                # free the user's tensors.
                stand_in.snapshot.structure.substitute({id(t): t.clone() for t in released})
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
        events = _kineto.trace(work, gpu=False, memory=True).events()
        for event in sorted(events, key=lambda each: each.start_ns()):
            if event.name() == "[memory]":
                place = f"cuda:{event.device_index()}" if event.device_index() >= 0 else "cpu"
                held[place] += event.nbytes()
                peaks[place] = max(peaks[place], held[place])
        return {str(device): peaks[str(device)] for device in self.gpus or [torch.device("cpu")]}


def measure(
    runs: Runs, recorder: Recorder, settings: Settings, devices: list[torch.device], folder: Path
) -> dict[str, object]:
    """Writes the traces, and returns the other facts. The first device is the main one."""
    gpus = [device for device in devices if device.type == "cuda"]
    timer = Timer(runs, recorder, gpus)
    facts = describe(settings, devices[0])
    facts["profiler_attached"] = bool(gpus) and not _cupti.detach()
    plain = timer.plain_runs(settings)
    with Undo() as undo:
        undo.callback(_cupti.detach)
        # On one thread, the backward pass calls its operators in the order that was recorded.
        undo.enter_context(torch.autograd.set_multithreading_enabled(False))
        with Undo() as marking:
            if runs.is_compiled and _provenance.is_supported():
                runs.progress.show("Compiling once more, to tell the kernels' layers…")
                timer.provenance.install(marking)
                timer.run()
                timer.run()  # Some code compiles again on its second call.
            facts["traces"] = timer.write_traces(len(plain["plain_runs"]), folder)
        facts |= timer.provenance.facts()
        facts["peak_memory"] = timer.peak_memory()
    return {**facts, **plain}
