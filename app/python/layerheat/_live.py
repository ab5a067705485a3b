"""Finds a stand-in on which a live module or callable runs, and records it."""

import gc
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import torch

from . import _kineto
from ._borrowing import Loans
from ._compiler import keep_compiler_state
from ._error import Error
from ._failures import failure_of
from ._functions import Called, Unlisted, as_module
from ._optimizers import check_optimizer
from ._placing import Placing
from ._progress import Progress
from ._randomness import Randomness
from ._reach import state_around
from ._recording import Runs
from ._settings import FLOAT_TYPES, Settings
from ._stand_in import Plan, StandIn
from ._step import Step
from ._structure import forget_classes
from ._subject import Order, Subject, UnusedRoots
from ._undo import Undo, in_turn, turn

REPORT_OPTIONS = ("by", "sort", "top", "depth", "convention", "gpu")
MOST_SEARCHES = 6
YOUNG_OBJECTS = 50_000  # A counted run of a usual model then ends before the first collection.
RUNNING_OPTIONS = tuple(Settings.__annotations__)

T = TypeVar("T")


def check_options(options: Collection[str], known: Collection[str]) -> None:
    if unknown := [name for name in options if name not in known]:
        raise Error(
            f"On a module, this call takes no option {unknown[0]}. "
            f"Its sizes are those of its arguments, "
            f"and its options are: {', '.join(known)}."
        )


def check_usable(model: torch.nn.Module) -> None:
    for module in model.modules():
        lazy = isinstance(module, torch.nn.modules.lazy.LazyModuleMixin)
        if lazy and module.has_uninitialized_params():  # type: ignore[operator]
            raise Error(
                f"Its {type(module).__name__} has no weights yet, and a call would change it. "
                "Call the module once yourself first."
            )


def step_of(model: torch.nn.Module, order: Order) -> Step:
    if isinstance(model, torch.nn.DataParallel):
        model = model.module  # The recorder cannot follow DataParallel's threads.
    with_grad = isinstance(model, Called) and torch.is_grad_enabled()
    args = order.args if type(order.args) is tuple else (order.args,)
    step = Step(model, args, dict(order.kwargs), order.backward, with_grad)
    step.optimizer, step.autocasts = order.optimizer, order.precision == "amp"
    return step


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


def build_stand_in(step: Step, plan: Plan, undo: Undo, loans: Loans) -> StandIn:
    """Build a stand-in with the garbage collector off.

    Making so many containers would set off one collection after another.
    """
    with Undo() as building:
        if gc.isenabled():
            building.callback(gc.enable)
            gc.disable()
        return StandIn(step, plan, undo, loans)


class Bench:
    """The process, while one call of this package has it. One subject can open inside another."""

    def __init__(self, undo: Undo, progress: Progress, runs: bool, timed: bool) -> None:
        self.progress = progress
        undo.callback(forget_classes)
        if timed:
            _kineto.reserve(undo)
        if runs:
            keep_compiler_state(undo)
        self.undo = undo
        self.randomness: Randomness | None = None

    def open(self, order: Order, work: Callable[[Subject], T]) -> T:
        """Count the model, and return what `work` makes of it.

        A callable is recorded again whenever a run shows that it uses other modules than were
        found.
        """
        if order.optimizer is not None:
            check_optimizer(order.optimizer)
        if order.backward and torch.is_inference_mode_enabled():
            raise Error("backward=True cannot work in torch.inference_mode. Call it outside.")
        if isinstance(order.model, torch.nn.Module):
            return self.open_module(order.model, order, work)
        held, unused = list(state_around(order.model, (order.args, order.kwargs))), set[int]()
        searches = 0
        while True:
            # A callable that builds a new module in each call would be searched forever.
            model = as_module(order.model, held, unused, searches < MOST_SEARCHES)
            try:
                return self.open_module(model, order, work)
            except Unlisted as unlisted:
                held, searches = [*held, unlisted.found], searches + 1
            except UnusedRoots as roots:
                unused |= {id(model._modules[name]) for name in roots.args[0]}

    def open_module(self, model: torch.nn.Module, order: Order, work: Callable[[Subject], T]) -> T:
        """Run one stand-in after another, until one of them works."""
        check_usable(model)
        placing = Placing(step_of(model, order), order.settings)
        # Choosing a GPU starts CUDA, which only then has generators.
        self.randomness = self.randomness or Randomness(self.undo)
        plan, loans = placing.first_plan(), Loans()
        if order.precision:
            plan = replace(plan, dtype=FLOAT_TYPES.get(order.precision))
        with Undo() as undo:
            undo.callback(loans.end)
            if order.settings:
                undo.callback(free_memory, reserved_memory())
            try:
                while isinstance(outcome := self.attempt(order, plan, placing, loans, work), Plan):
                    plan = outcome
                    gc.collect()  # The next stand-in may need the memory of this one.
            except BaseException as problem:
                # A notebook keeps the exception, and with its frames it would keep the stand-in.
                for each in filter(None, (problem, problem.__cause__, problem.__context__)):
                    traceback.clear_frames(each.__traceback__)
                raise
        return outcome

    def attempt(
        self, order: Order, plan: Plan, placing: Placing, loans: Loans, work: Callable[[Subject], T]
    ) -> T | Plan:
        """Return the result of `work`, or the plan to try next."""
        assert self.randomness is not None
        self.randomness.rewind()
        step, runs, plan = placing.step, None, replace(plan, change=order.change)
        with Undo() as undo:
            undo.callback(torch.clear_autocast_cache)
            if order.settings is None and 0 < gc.get_threshold()[0] < YOUNG_OBJECTS:
                undo.callback(gc.set_threshold, *gc.get_threshold())
                gc.set_threshold(YOUNG_OBJECTS)
            if isinstance(step.model, Called):
                # A function knows its objects by identity, through its globals and its closure.
                plan = replace(plan, keeps_objects=True, redirects=True)
                undo.callback(step.model.variables.restore)
            try:
                runs = Runs(build_stand_in(step, plan, undo, loans), self.randomness, self.progress)
                subject = Subject(order, runs, placing.device)
                if order.settings is None:
                    subject.count()
                else:
                    with subject.active():
                        subject.count()
                return work(subject)
            except Error:
                raise
            except Exception as problem:
                if problem is turn.interruption:
                    raise
                turn.deliver_signals()
                if later := placing.next_plan(plan, runs, problem):
                    return later
                raise failure_of(step, plan, problem, bool(order.settings)) from problem


def on_bench(progress: Progress, runs: bool, timed: bool, work: Callable[[Bench], T]) -> T:
    """With `runs`, the work runs compiled code as it is. With `timed`, it uses the profiler."""
    result: T = in_turn(lambda undo: work(Bench(undo, progress, runs, timed)))
    return result


def record_alone(
    order: Order, progress: Progress, report: Callable[[Path], None] = lambda _: None
) -> Path:
    """Count one model, time or sample it if the order says so, and return its file.

    `report` gets the file of a count while the stand-in is still being taken down. It gets any
    other file afterwards, since the program may then measure the processor.
    """

    def finish(subject: Subject) -> Path:
        if not order.settings:
            report(file := subject.write())
            return file
        with subject.active():
            if order.sampled:
                subject.sample_outputs(without_dropout=False)
            if order.timed:
                subject.time_alone()
        return subject.write()

    file = on_bench(
        progress, bool(order.settings), order.timed, lambda bench: bench.open(order, finish)
    )
    if order.settings:
        report(file)
    return file


def take_settings(order: Order, options: Mapping[str, object]) -> dict[str, object]:
    """Put the running options into the order, and return those that apply to the report."""
    check_options(
        options, (*REPORT_OPTIONS, *(RUNNING_OPTIONS if order.timed else ()), "optimizer")
    )
    rest = dict(options)
    order.settings = Settings.take_from(rest) if order.timed else None
    return rest
