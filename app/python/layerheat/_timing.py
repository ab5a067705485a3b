"""Times a step: plainly for its latency, and under torch.profiler for its layers."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import torch

from ._error import Error
from ._progress import Progress
from ._state import Snapshot
from ._step import Step
from ._values import storage_of, tensors_in

USUAL_RUNS, FEWEST_RUNS, MOST_RUNS = 100, 5, 1_000_000
USUAL_SECONDS = 20
CALLS_IN_A_TRACE = 20_000
FLOAT_TYPES = {
    "fp32": torch.float32,
    "tf32": torch.float32,
    "fp16": torch.float16,
    "bf16": torch.bfloat16,
}


@dataclass
class Settings:
    """The options of `layerheat profile` that apply to a module."""

    device: Any = "auto"
    warmup: int = 5
    runs: int | None = None
    time: float | None = None
    threads: int | None = None
    precision: str | None = None
    cudnn_benchmark: bool | None = None
    deterministic: bool | None = None

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Settings":
        given = {each.name: options.pop(each.name, None) for each in fields(cls)}
        return cls(**{name: v for name, v in given.items() if v not in (None, "auto")})

    def __post_init__(self) -> None:
        for name, least, most in (
            ("warmup", 0, MOST_RUNS),
            ("runs", 1, MOST_RUNS),
            ("threads", 1, 1024),
        ):
            value = getattr(self, name)
            if value is not None and (type(value) is not int or not least <= value <= most):
                raise Error(f"{name} takes a whole number from {least} to {most:,}, not {value!r}.")
        if self.time is not None and not (
            isinstance(self.time, (int, float)) and 0 < self.time < 1e6
        ):
            raise Error(f"time takes a positive number of seconds, not {self.time!r}.")
        if self.runs and self.time:
            raise Error("runs and time both say how long to measure. Give one of them.")
        if self.precision not in (None, *FLOAT_TYPES):
            raise Error(f"precision cannot be {self.precision!r}. Use fp32, tf32, fp16 or bf16.")

    def planned_runs(self, seconds_each: float) -> int:
        fitting = int((self.time or USUAL_SECONDS) / (2 * max(seconds_each, 1e-6)))
        return self.runs or max(FEWEST_RUNS, min(fitting, 100_000 if self.time else USUAL_RUNS))


def why_no_gpu() -> str:
    if torch.version.cuda is None and torch.version.hip is None:
        return f"PyTorch {torch.__version__} was built without CUDA."
    return (
        "" if torch.cuda.is_available() else "PyTorch finds no GPU, or no driver that it can use."
    )


def choose_device(settings: Settings, own: set[torch.device]) -> torch.device:
    """`own` has the devices of the module's weights, or with none those of its arguments."""
    if any(each.type == "meta" for each in own):
        raise Error(
            "The module is on the meta device, where nothing runs. Call layerheat.stats, or give "
            "it memory with to_empty(device=...) and initialize its weights."
        )
    gpus = sorted((each for each in own if each.type == "cuda"), key=str)
    wanted = str(settings.device)
    if wanted == "auto":
        wanted = "cpu" if why_no_gpu() else "cuda"
    kind, colon, index = wanted.partition(":")
    if kind not in ("cpu", "cuda") or (colon and not index.isdecimal()):
        raise Error(f"device cannot be {wanted!r}. Use auto, cpu, cuda or cuda:N.")
    if kind == "cpu":
        if settings.precision == "tf32":
            raise Error('TF32 exists on GPUs only, and this run is on the CPU. Pass "fp32".')
        return torch.device("cpu")
    if why_no_gpu():
        raise Error(f'No GPU can be used. {why_no_gpu()} Pass device="cpu".')
    if index and int(index) >= torch.cuda.device_count():
        raise Error(f"There is no {wanted}: the GPUs are 0 to {torch.cuda.device_count() - 1}.")
    torch.cuda.init()
    if index:
        return torch.device(wanted)
    return gpus[0] if gpus else torch.device("cuda", torch.cuda.current_device())


def move(step: Step, device: torch.device, settings: Settings, own: set[torch.device]) -> None:
    """A module that is spread over several devices stays as it is, unless one was named."""
    stays = own == {device} or (device in own and str(settings.device) in ("auto", "cuda"))
    dtype = FLOAT_TYPES.get(settings.precision or "")

    on_gpu = any(tensor.is_cuda for _, tensor in tensors_in((step.args, step.kwargs)))

    def converted(tensor: torch.Tensor, place: torch.device) -> torch.Tensor:
        return tensor.to(place, dtype if dtype and tensor.is_floating_point() else tensor.dtype)

    def moved(tensor: torch.Tensor) -> torch.Tensor:
        # An argument on the CPU beside weights on the GPU may be meant so, as lengths are.
        keeps = stays and (tensor.is_cuda or on_gpu or device.type == "cpu")
        result = converted(tensor, tensor.device if keeps else device)
        return tensor if result is tensor else result.detach().requires_grad_(tensor.requires_grad)

    if not stays or dtype:
        # Module.to would make complex weights real.
        step.model._apply(lambda tensor: converted(tensor, tensor.device if stays else device))
    step.replace_tensors(moved, modules=not stays or dtype is not None)


@contextmanager
def applied(settings: Settings) -> Iterator[None]:
    """What is not set stays as the user has it."""
    with ExitStack() as undo:

        def switch(holder: object, name: str, value: object) -> None:
            undo.callback(setattr, holder, name, getattr(holder, name))
            setattr(holder, name, value)

        if settings.threads:
            undo.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(settings.threads)
        if settings.cudnn_benchmark is not None:
            switch(torch.backends.cudnn, "benchmark", bool(settings.cudnn_benchmark))
        if settings.precision in ("fp32", "tf32") and torch.cuda.is_initialized():
            switch(torch.backends.cudnn, "allow_tf32", settings.precision == "tf32")
            switch(torch.backends.cuda.matmul, "allow_tf32", settings.precision == "tf32")
        if settings.deterministic is not None:
            undo.callback(
                torch.use_deterministic_algorithms,
                torch.are_deterministic_algorithms_enabled(),
                warn_only=torch.is_deterministic_algorithms_warn_only_enabled(),
            )
            torch.use_deterministic_algorithms(bool(settings.deterministic))
        yield


def tf32_on(device: torch.device) -> str:
    if device.type == "cpu" or torch.cuda.get_device_capability(device) < (8, 0):
        return "none"
    try:
        if torch.backends.cuda.matmul.allow_tf32:
            return "all"
        return "convolutions" if torch.backends.cudnn.allow_tf32 else "none"
    except RuntimeError:  # It was set through fp32_precision. The kernels' names still tell.
        return "unknown"


def describe(settings: Settings, device: torch.device) -> dict[str, object]:
    facts = {
        "device": str(device),
        "runtime": f"PyTorch {torch.__version__}",
        "threads": torch.get_num_threads(),
        "warmup": settings.warmup,
        "precision": settings.precision or "as_saved",
        "tf32": tf32_on(device),
        "cudnn_benchmark": torch.backends.cudnn.benchmark,
        "deterministic": torch.are_deterministic_algorithms_enabled(),
    }
    if device.type == "cuda":
        facts["device_name"] = torch.cuda.get_device_name(device)
    elif settings.device == "auto":
        facts["why_cpu"] = why_no_gpu()
    return facts


def write_trace(run: Callable[[str], float], steps: int, on_gpu: bool, path: Path) -> None:
    os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # Or it prints each start and stop.
    kinds = torch.profiler.ProfilerActivity
    activities = [kinds.CPU, kinds.CUDA] if on_gpu else [kinds.CPU]
    with torch.profiler.profile(activities=activities, record_shapes=True) as profiler:
        run("")  # The profiler's first run is slow, so it is in no step.
        for number in range(steps):
            run(f"ProfilerStep#{number}")
    profiler.export_chrome_trace(str(path))


def measure(
    step: Step,
    snapshot: Snapshot,
    settings: Settings,
    device: torch.device,
    calls: int,
    trace: Path,
    progress: Progress,
) -> dict[str, object]:
    """The profile's facts. Each run starts from the state in `snapshot`."""
    on_gpu = device.type == "cuda"
    held = [state.tensor for state in snapshot.tensors.values()]
    gpus = {device, *(t.device for t in held if t.is_cuda)} if on_gpu else set()

    def wait() -> None:
        for gpu in gpus:
            torch.cuda.synchronize(gpu)

    def run(label: str = "") -> float:
        snapshot.restore()
        wait()
        with torch.profiler.record_function(label) if label else ExitStack():
            start = time.perf_counter()
            step.run()
            wait()
            seconds = time.perf_counter() - start
        if label:
            progress.show(f"Measuring the layers… {label.partition('#')[2]} runs")
        return seconds

    facts = describe(settings, device)
    for number in range(settings.warmup):
        progress.show(f"Warming up… {number} of {settings.warmup} runs")
        run()
    if on_gpu:
        snapshot.restore()
        own = {storage_of(t): t for t in held if t.device == device}
        resident = sum(t.untyped_storage().nbytes() for address, t in own.items() if address)
        others = torch.cuda.memory_allocated(device) - resident
        torch.cuda.reset_peak_memory_stats(device)
    seconds = [run()]
    runs = settings.planned_runs(seconds[0])
    while len(seconds) < runs:
        progress.show(f"Measuring… {len(seconds)} of {runs} runs")
        seconds.append(run())
    if on_gpu:
        facts["peak_memory_bytes"] = torch.cuda.max_memory_allocated(device) - others
    write_trace(run, min(runs, max(3, CALLS_IN_A_TRACE // max(calls, 1))), on_gpu, trace)
    return {**facts, "plain_runs": [each * 1e6 for each in seconds]}
