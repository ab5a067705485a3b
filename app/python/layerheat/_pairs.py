"""Records two live modules for a comparison, and times them in turns."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ._error import Error
from ._failures import failure_of
from ._live import (
    REPORT_OPTIONS,
    RUNNING_OPTIONS,
    Bench,
    check_options,
    on_bench,
    record_alone,
)
from ._load import Load
from ._progress import Progress
from ._settings import Settings
from ._subject import Order, Subject
from ._timing import plain_facts
from ._undo import turn

TURNS = 20  # As in core/insight/differences/interval.h, which cuts the runs into as many blocks.
OF_B = ("device_b", "precision_b", "threads_b")
COMPARING_OPTIONS = ("profile", "outputs", "names", "rtol", "atol", "predict", "predict_b", *OF_B)
OPTIMIZERS = ("optimizer", "optimizer_b")


@contextmanager
def running(subject: Subject) -> Iterator[None]:
    """Make a subject active. A failure is its own, and not that of a subject opened inside it."""
    try:
        with subject.active():
            yield
    except Error:
        raise
    except Exception as problem:
        if problem is turn.interruption:
            raise
        stand_in = subject.runs.stand_in
        raise failure_of(stand_in.step, stand_in.plan, problem, True) from problem


def sample_both(pair: tuple[Subject, Subject]) -> None:
    """Compare without dropout where the masks would differ: in compiled code or another layout."""
    a, b = (
        [c.get("channels_last") for c in each.recording["calls"] if "conv" in c["op"]]
        for each in pair
    )
    compiles = any(each.runs.is_compiled for each in pair)
    differs = any(each.draws for each in pair) and (compiles or a != b)
    for subject in pair:
        with running(subject):
            subject.sample_outputs(without_dropout=differs)


def time_in_turns(
    pair: tuple[Subject, Subject],
    seconds_left: Callable[[], float] = lambda: math.inf,
) -> None:
    """Time the whole runs. `seconds_left` bounds their number, and may raise to end them."""
    timers = [subject.timer() for subject in pair]
    round_seconds = 0.0
    for subject, timer in zip(pair, timers, strict=True):
        with running(subject):
            subject.before_plain_runs()
            round_seconds += timer.warm_up(subject.settings)
    settings = pair[0].settings
    runs = min(timer.planned_runs(settings, round_seconds) for timer in timers)
    if not settings.runs and seconds_left() < 2 * runs * round_seconds:
        runs = min(runs, replace(settings, time=seconds_left()).planned_runs(round_seconds))
    load, sides = Load(), [0, 1]
    seconds: tuple[list[float], list[float]] = [], []
    while left := runs - len(seconds[0]):
        seconds_left()
        timers[0].progress.show(f"Measuring in turns… {runs - left} of {runs} runs")
        for side in sides:
            with running(pair[side]):
                timers[side].run()  # After the other's turn, the caches are cold.
                seconds[side].extend(
                    timers[side].run() for _ in range(min(left, math.ceil(runs / TURNS)))
                )
        sides.reverse()  # Neither always runs first.
    share = load.cpu_share()
    for subject, own in zip(pair, seconds, strict=True):
        subject.profile |= plain_facts(own, share)


def like(order: Order, first: Subject) -> Order:
    """Return the order with the first subject's sample size, and its device if it has none."""
    settings = order.settings
    if settings and settings.device == "auto" and not first.gpus:
        settings = replace(settings, device="cpu") if first.settings.device == "auto" else settings
    return replace(order, settings=settings, values_per_layer=first.runs.values_per_layer)


def record_pair(orders: list[Order], progress: Progress) -> list[Path]:
    """Return the files of the orders, which are alike in what they ask for."""
    first = orders[0]
    if len(orders) == 1 or first.settings is None:
        return [record_alone(order, progress) for order in orders]

    def finish(a: Subject, b: Subject) -> list[Path]:
        if first.sampled:
            sample_both((a, b))
        if first.timed:
            time_in_turns((a, b))
            for subject in (a, b):
                with running(subject):
                    subject.time_layers()
        return [a.write(), b.write()]

    def open_both(bench: Bench) -> list[Path]:
        return bench.open(first, lambda a: bench.open(like(orders[1], a), lambda b: finish(a, b)))

    return on_bench(progress, True, first.timed, open_both)


def settings_for(side: str, options: Mapping[str, object]) -> Settings:
    own = {name: options.get(name) for name in RUNNING_OPTIONS}
    if side == "B":
        own |= {name[:-2]: options[name] for name in OF_B if options.get(name) is not None}
    return Settings.take_from(own)


def record_sides(
    models: Mapping[str, Callable[..., object]],
    call: tuple[object, Mapping[str, object], bool],
    options: Mapping[str, object],
    folder: Path,
    progress: Progress,
) -> dict[str, Path]:
    """Record the live sides of a comparison, by their letters. `call` ends with `backward`."""
    if len(models) == 2:
        check_options(options, (*COMPARING_OPTIONS, *OPTIMIZERS, *REPORT_OPTIONS, *RUNNING_OPTIONS))
    timed, sampled = bool(options.get("profile")), bool(options.get("outputs"))
    runs_b = timed or sampled or options.get("predict") or options.get("predict_b")
    if not runs_b and (given := [name for name in OF_B if options.get(name) is not None]):
        raise Error(f"{given[0]} says how B runs. Add profile=True or outputs=True.")
    args, kwargs, backward = call
    orders = []
    for side, model in models.items():
        (folder / side).mkdir()
        settings = settings_for(side, options) if timed or sampled else None
        orders.append(
            Order(model, args, dict(kwargs), backward, folder / side, settings, timed, sampled)
        )
        orders[-1].for_gpu = any(options.get(name) for name in ("gpu", "predict", "predict_b"))
        orders[-1].add_optimizer(
            (options.get("optimizer_b") if side == "B" else None) or options.get("optimizer")
        )
    return dict(zip(models, record_pair(orders, progress), strict=True))
