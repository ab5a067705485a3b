"""Uses PyTorch's profiler, Kineto, in the user's process.

Kineto is one per process, and crashes if it is started twice.
"""

import ctypes
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch.autograd import profiler as autograd_profiler

from ._error import Error
from ._structure import instances_of
from ._undo import Undo, turn

LIBRARY = str(Path(torch.__file__).parent / "lib/libtorch_cpu.so")  # This library holds Kineto.
SILENT = 6  # Above the level at which Kineto prints each start and stop.


def is_under_way(profiler: Any) -> bool:  # noqa: ANN401 - of torch.profiler or torch.autograd
    """Return whether a profiler is running or warming up.

    In the warm-up steps of a schedule, Kineto is prepared, though PyTorch says that it is off.
    """
    if isinstance(profiler, autograd_profiler.profile):
        started, ended = (
            getattr(profiler, f"profiling_{each}_time_ns", 0) for each in ("start", "end")
        )
        return bool(getattr(profiler, "entered", False) and ended <= started)
    # With acc_events, a later cycle prepares the same object again. One that was stopped while it
    # warmed up has an empty trace.
    if getattr(profiler, "current_action", None) != torch.profiler.ProfilerAction.WARMUP:
        return False
    results = profiler.acc_events and profiler.profiler and profiler.profiler.kineto_results
    return bool(
        results
        and any(each.name().startswith(("aten::", "ProfilerStep")) for each in results.events())
    )


def reserve(undo: Undo, for_block: bool = False) -> None:
    """Refuses if the user's profiler is under way, and makes one that starts meanwhile wait.

    A block may last for hours, so a profiler that starts during one is refused instead.
    """
    prepare: Callable[..., None] = autograd_profiler._prepare_profiler  # type: ignore[attr-defined]

    def prepare_later(*args: object, **kwargs: object) -> None:
        if for_block:
            raise Error("layerheat.record is running. Start torch.profiler outside its block.")
        if turn.thread == threading.get_ident():
            raise Error("The module starts its own torch.profiler. Switch that off for this call.")
        with turn.lock:
            prepare(*args, **kwargs)

    undo.set(autograd_profiler, "_prepare_profiler", prepare_later)
    profilers = instances_of(autograd_profiler.profile, torch.profiler.profile)
    if torch._C._autograd._profiler_enabled() or any(map(is_under_way, profilers)):
        raise Error(
            "Another torch.profiler is running or warming up. Stop it, or call "
            f"layerheat.{'record' if for_block else 'profile'} outside it."
        )


@cache
def log_level() -> ctypes.c_int:
    """Return Kineto's variable for its log level.

    Kineto reads KINETO_LOG_LEVEL only once, so setting that would silence the user's profilers too.
    """
    with suppress(OSError, ValueError):
        library = ctypes.CDLL(LIBRARY)
        return ctypes.c_int.in_dll(library, "_ZN9libkineto6Logger14severityLevel_E")
    return ctypes.c_int(SILENT)


def has_started() -> bool:
    """True once anybody has profiled in this process. Kineto's start raises its level from 0."""
    return log_level().value != 0 or os.environ.get("KINETO_LOG_LEVEL") == "0"


def start(undo: Undo, gpu: bool, shapes: bool = False, memory: bool = False) -> list[Any]:
    """Starts the profiler. When `undo` ends it stops, and its result goes into the returned list.

    `torch.profiler.profile` would import the compiler for this, and may set variables for good.
    """
    options: dict[str, Any] = {"use_device": "cuda" if gpu else None, "use_kineto": True}
    profiler = autograd_profiler.profile(record_shapes=shapes, profile_memory=memory, **options)
    config, kinds = profiler.config(), profiler.kineto_activities
    results: list[Any] = []
    if os.environ.get("TEARDOWN_CUPTI") == "1":  # Kineto would detach during our next trace.
        undo.set_variable("TEARDOWN_CUPTI", "0")
    torch._C._autograd._prepare_profiler(config, kinds)
    undo.callback(setattr, log_level(), "value", log_level().value)
    if "KINETO_LOG_LEVEL" not in os.environ:
        log_level().value = SILENT
    torch._C._autograd._enable_profiler(config, kinds)
    undo.callback(lambda: results.append(torch._C._autograd._disable_profiler()))
    # Compiled code writes its events only while this says that a profiler runs.
    undo.set(autograd_profiler, "_is_profiler_enabled", True)
    return results


def trace(work: Callable[[], object], gpu: bool, shapes: bool = False, memory: bool = False) -> Any:  # noqa: ANN401
    """Does the work under the profiler, and returns the profiler's result."""
    with Undo() as undo:
        results = start(undo, gpu, shapes, memory)
        work()
    return results[0]
