"""Records a live module into the file that the program reads."""

import gc
import json
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from . import _kineto
from ._borrowing import Loans
from ._compiler import keep_compiler_state
from ._error import Error
from ._failures import ON_META, failure_of
from ._functions import Called, Unlisted, as_module
from ._placing import CPU, Placing
from ._progress import Progress
from ._randomness import Randomness
from ._reach import state_around
from ._recording import Runs
from ._settings import Settings, apply
from ._stand_in import Plan, StandIn
from ._step import Step
from ._structure import forget_classes
from ._timing import measure
from ._undo import Undo, in_turn, turn

REPORT_OPTIONS = ("by", "sort", "top", "depth", "convention", "gpu")
MOST_SEARCHES = 6


def check_usable(model: torch.nn.Module, options: Collection[str], timed: bool) -> None:
    if unknown := [name for name in options if name not in REPORT_OPTIONS]:
        known = [*REPORT_OPTIONS, *(Settings.__annotations__ if timed else ())]
        raise Error(
            f"On a module, this call takes no option {unknown[0]}. "
            f"Its sizes are those of its arguments, "
            f"and its options are: {', '.join(known)}."
        )
    for module in model.modules():
        lazy = isinstance(module, torch.nn.modules.lazy.LazyModuleMixin)
        if lazy and module.has_uninitialized_params():  # type: ignore[operator]
            raise Error(
                f"Its {type(module).__name__} has no weights yet, and a call would change it. "
                "Call the module once yourself first."
            )


def step_of(
    model: torch.nn.Module, args: object, kwargs: Mapping[str, object], backward: bool
) -> Step:
    if isinstance(model, torch.nn.DataParallel):
        model = model.module  # The recorder cannot follow DataParallel's threads.
    with_grad = isinstance(model, Called) and torch.is_grad_enabled()
    return Step(model, args if type(args) is tuple else (args,), dict(kwargs), backward, with_grad)


class UnusedRoots(BaseException):
    """The callable holds modules that it does not use. Its argument has their names."""


def check_roots(runs: Runs, recording: dict[str, Any]) -> None:
    model, recorder = runs.stand_in.step.model, runs.recorder
    if not isinstance(model, Called) or recorder is None:
        return
    used = {call["module"] for call in recording["calls"]}
    for call in recording["calls"]:
        for _, value in call["arguments"]:
            if isinstance(value, dict):
                used.update(recorder.tensors.owners.get(number) for number, _ in value["tensors"])
    if unused := [
        name
        for name, root in model.named_children()
        if name != "optimizer"
        and not any(recorder.callers.numbers[id(each)] in used for each in root.modules())
    ]:
        raise UnusedRoots(unused)


def count_and_time(
    runs: Runs, settings: Settings, device: torch.device, folder: Path
) -> dict[str, Any]:
    """Record the calls and time them, and return the recording with its profile.

    `device` is the one that was chosen. A module that places its own work is timed where it puts
    it.
    """
    with Undo() as undo:
        apply(settings, device, undo)
        recording = runs.record(fast_paths=True)
        check_roots(runs, recording)
        recorder, stand_in = runs.recorder, runs.stand_in
        assert recorder is not None
        if not recording["calls"] and not runs.replays_graph:
            raise Error("The module ran no PyTorch operator, so there is nothing to time.")
        if recording["on_meta"]:
            raise Error(ON_META)
        used = recorder.devices | {place for place, _ in recorder.tensors.resident.values()}
        gpus = sorted((d for d in used if d.type == "cuda"), key=lambda d: (d != device, d.index))
        if not gpus and str(settings.device).startswith("cuda"):
            raise Error('The module puts its own work on the CPU. Pass device="cpu".')
        for buffer in stand_in.step.model.buffers() if stand_in.step.model.training else ():
            stand_in.snapshot.before_writing(buffer)  # Later runs may take other branches.
        facts = measure(runs, recorder, settings, gpus or [CPU], folder)
    facts["why_cpu"] = "" if gpus or settings.device != "auto" else stand_in.plan.why_cpu
    return {**recording, "profile": {**facts, "compiled": runs.is_compiled}}


class Attempts:
    """Runs one stand-in after another, until one of them works."""

    def __init__(
        self, step: Step, settings: Settings | None, folder: Path, progress: Progress
    ) -> None:
        self.step, self.settings, self.folder, self.progress = step, settings, folder, progress
        self.loans = Loans()

    def run(self, undo: Undo) -> dict[str, Any]:
        undo.callback(self.loans.end)
        undo.callback(forget_classes)
        if self.settings:
            _kineto.reserve(undo)
            keep_compiler_state(undo)
        placing = Placing(self.step, self.settings)
        randomness = Randomness(undo)
        plan = placing.first_plan()
        if self.settings:
            undo.callback(free_memory, reserved_memory())
        try:
            while isinstance(outcome := self.attempt(plan, placing, randomness), Plan):
                plan = outcome
                gc.collect()  # The next stand-in may need the memory of this one.
                randomness.rewind()
        except BaseException as problem:
            # A notebook keeps the exception, and with its frames it would keep the stand-in.
            for each in filter(None, (problem, problem.__cause__, problem.__context__)):
                traceback.clear_frames(each.__traceback__)
            raise
        return outcome

    def stand_in(self, plan: Plan, undo: Undo) -> StandIn:
        """Build a stand-in with the garbage collector off.

        Making so many containers would set off one collection after another.
        """
        with Undo() as building:
            if gc.isenabled():
                building.callback(gc.enable)
                gc.disable()
            return StandIn(self.step, plan, undo, self.loans)

    def attempt(
        self, plan: Plan, placing: Placing, randomness: Randomness
    ) -> dict[str, Any] | Plan:
        """Returns the recording, or the plan to try next."""
        runs = None
        with Undo() as undo:
            undo.callback(torch.clear_autocast_cache)
            if isinstance(self.step.model, Called):
                # A function knows its objects by identity, through its globals and its closure.
                plan = replace(plan, keeps_objects=True, redirects=True)
                undo.callback(self.step.model.variables.restore)
            try:
                runs = Runs(self.stand_in(plan, undo), randomness, self.progress)
                if self.settings:
                    return count_and_time(runs, self.settings, placing.device, self.folder)
                recording = runs.record(fast_paths=False)
                check_roots(runs, recording)
                return recording
            except Error:
                raise
            except Exception as problem:
                if problem is turn.interruption:
                    raise
                turn.deliver_signals()
                if later := placing.next_plan(plan, runs, problem):
                    return later
                raise failure_of(self.step, plan, problem, bool(self.settings)) from problem


def reserved_memory() -> int:
    gpus = torch.cuda.device_count() if torch.cuda.is_initialized() else 0
    return sum(map(torch.cuda.memory_reserved, range(gpus)))


def free_memory(reserved_before: int) -> None:
    """Collect the stand-in, and give the GPU memory that it took back to the driver.

    A stand-in may refer to itself, and PyTorch would keep its memory from other programs.
    """
    gc.collect()
    if reserved_memory() > reserved_before:
        torch.cuda.empty_cache()


def record_callable(
    function: Callable[..., object],
    arguments: object,
    record_module: Callable[[torch.nn.Module], dict[str, Any]],
) -> dict[str, Any]:
    """Record the callable again whenever a run shows that it uses other modules than were found."""
    held, unused = list(state_around(function, arguments)), set[int]()
    searches = 0
    while True:
        # A callable that builds a new module in each call would be searched forever.
        model = as_module(function, held, unused, searches < MOST_SEARCHES)
        try:
            return {**record_module(model), "name": type(model).__name__}
        except Unlisted as unlisted:
            held, searches = [*held, unlisted.found], searches + 1
        except UnusedRoots as roots:
            unused |= {id(model._modules[name]) for name in roots.args[0]}


def record(
    path: Path,
    model: Callable[..., object],
    args: object,
    kwargs: Mapping[str, object],
    backward: bool,
    timed: bool,
    options: Mapping[str, object],
    progress: Progress,
) -> dict[str, object]:
    """Write the module's recording to `path`. Return the options that apply to the report."""
    rest = dict(options)
    settings = Settings.take_from(rest) if timed else None
    if backward and torch.is_inference_mode_enabled():
        raise Error("backward=True cannot work in torch.inference_mode. Call it outside.")

    def record_module(module: torch.nn.Module) -> dict[str, Any]:
        check_usable(module, rest, timed)
        step = step_of(module, args, kwargs, backward)
        recording = in_turn(Attempts(step, settings, path.parent, progress).run)
        return {"name": [kind for own, kind in recording["modules"] if not own][-1], **recording}

    if isinstance(model, torch.nn.Module):
        recording = record_module(model)
    else:
        recording = record_callable(model, (args, dict(kwargs)), record_module)
    text = json.dumps({"layerheat_live": 1, **recording}, ensure_ascii=False)
    path.write_bytes(text.encode(errors="replace"))
    return rest
