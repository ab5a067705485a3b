"""The options of a live profile, and PyTorch's global settings that they stand for."""

from dataclasses import dataclass, fields
from functools import partial
from typing import Any

import torch

from ._error import Error
from ._undo import Undo

USUAL_RUNS, FEWEST_RUNS, MOST_RUNS = 100, 5, 1_000_000
USUAL_SECONDS = 20
internals: Any = torch._C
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


def apply(settings: Settings, device: torch.device, undo: Undo) -> None:
    """Change PyTorch's settings until `undo` ends. An option that is not set changes nothing."""
    if settings.threads:
        undo.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(settings.threads)
    if settings.cudnn_benchmark is not None:
        undo.callback(internals._set_cudnn_benchmark, torch.backends.cudnn.benchmark)
        internals._set_cudnn_benchmark(bool(settings.cudnn_benchmark))
    if settings.precision in ("fp32", "tf32"):
        backend = "cuda" if device.type == "cuda" else "mkldnn"
        set_float32(backend, "tf32" if settings.precision == "tf32" else "ieee", undo)
    if settings.deterministic is not None:
        # The public function would also overwrite a setting of the compiler's.
        undo.callback(
            internals._set_deterministic_algorithms,
            torch.are_deterministic_algorithms_enabled(),
            warn_only=torch.is_deterministic_algorithms_warn_only_enabled(),
        )
        internals._set_deterministic_algorithms(bool(settings.deterministic))


def float32_as(backend: str, operators: str) -> str:
    """Return the arithmetic in which those operators multiply float32: ieee, tf32 or bf16."""
    precision: str = internals._get_fp32_precision_getter(backend, operators)
    return "ieee" if precision == "none" else precision


def set_float32(backend: str, wanted: str, undo: Undo) -> None:
    """Sets `fp32_precision`. Setting `allow_tf32` would leave it changed for good.

    A level that inherits its value cannot be told from one that holds it. So they are set from the
    top: a level that then still differs holds its own value, which can be put back.
    """
    levels = [(backend, operators) for operators in ("matmul", "conv", "rnn")]
    differs = any(float32_as(*level) != wanted for level in levels)
    for level in (("generic", "all"), (backend, "all"), *levels) if differs else ():
        if (before := internals._get_fp32_precision_getter(*level)) != wanted:
            undo.callback(partial(internals._set_fp32_precision_setter, *level, before))
            internals._set_fp32_precision_setter(*level, wanted)
    if backend == "cuda":
        # Reading the older flags raises while they disagree with this. And `cudnn.flags` would
        # write back what it has read, for good.
        for library in ("cublas", "cudnn"):
            undo.set(internals, f"_get_{library}_allow_tf32", lambda: wanted == "tf32")
        older = vars(type(torch.backends.cudnn))["allow_tf32"]
        undo.set(older, "getter", lambda: wanted == "tf32")
        undo.set(
            internals,
            "_get_float32_matmul_precision",
            lambda: "high" if wanted == "tf32" else "highest",
        )
        for setter in ("_set_cudnn_allow_tf32", "_set_fp32_precision_setter"):
            undo.set(internals, setter, lambda *_: None)


def tf32_on(device: torch.device) -> str:
    if device.type == "cpu" or torch.cuda.get_device_capability(device) < (8, 0):
        return "none"
    if float32_as("cuda", "matmul") == "tf32":
        return "all"
    return "convolutions" if float32_as("cuda", "conv") == "tf32" else "none"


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
        properties = torch.cuda.get_device_properties(device)
        facts |= {
            "device_name": properties.name,
            "multiprocessors": properties.multi_processor_count,
        }
    return facts
