"""Tunes a live module: each variant is compared with the module as it is."""

import json
import math
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ._commands import Option, run
from ._error import Error
from ._live import RUNNING_OPTIONS, Bench, check_options, on_bench
from ._pairs import running, sample_both, time_in_turns
from ._progress import Progress
from ._settings import Settings
from ._stand_in import sharding_wrapper
from ._subject import Order, Subject
from ._undo import turn
from ._variants import SIXTEEN_BITS, Variant, Variants

USUAL_BUDGET = 600
BASELINE_PARTS = 20  # The layers of the model as it is are timed within this part of the budget.
# These are the words of core/insight/differences/tuning.cpp, which counts such rows.
OUT_OF_TIME = "Not measured: the budget of time was used up."
STOPPED = "Not measured: tuning was stopped."


class Tuner:
    def __init__(
        self, order: Order, options: Mapping[str, object], target: Path, progress: Progress
    ) -> None:
        """The tuning is saved in the folder `target`, after each variant."""
        known = [name for name in RUNNING_OPTIONS if name != "precision"]
        check_options(options, ("budget", "rtol", "atol", *known))
        rest = dict(options)
        budget = rest.pop("budget", None)
        budget = USUAL_BUDGET if budget is None else budget
        if not isinstance(budget, (int, float)) or not 0 < budget < math.inf:
            raise Error(f"budget takes a positive number of seconds, not {budget!r}.")
        for name in ("rtol", "atol"):
            value = 0 if rest.get(name) is None else rest[name]
            if not isinstance(value, (int, float)) or not 0 <= value < math.inf:
                raise Error(f"{name} takes a number of 0 or more, not {value!r}.")
        self.deadline = time.monotonic() + budget
        self.order = replace(order, settings=Settings.take_from(rest), timed=True, sampled=True)
        self.tolerances: list[Option] = list(rest.items())
        self.target, self.progress = target, progress
        self.name = ""
        self.rows: dict[Variant, dict[str, str]] = {}

    def run(self) -> None:
        import_module("torch._dynamo")  # Its state can be kept only once it exists.
        try:
            on_bench(
                self.progress,
                True,
                True,
                lambda bench: bench.open(self.order, partial(self.try_all, bench)),
            )
        except KeyboardInterrupt:
            if not self.rows:
                raise
        finally:
            self.progress.prefix = ""
        self.save()

    def save(self) -> None:
        content = {"layerheat_tuning": 3, "model": self.name, "variants": [*self.rows.values()]}
        (self.target / "tuning.json").write_text(json.dumps(content))

    def plan(self, variants: Variants, variant: Variant) -> None:
        self.rows[variant] = {
            "name": variant.name,
            "code": variants.code(variant),
            "problem": STOPPED,
            "comparison": "",
        }

    def try_all(self, bench: Bench, baseline: Subject) -> None:
        model = baseline.runs.stand_in.step.model
        if wrapper := sharding_wrapper(model):
            raise Error(
                f"The weights of {type(wrapper).__name__} are sharded, so it cannot be changed on "
                "a copy. Tune the module before it is sharded."
            )
        if not baseline.recording["outputs"]:
            raise Error(
                "It returns no tensor, so no variant's outputs could be checked. "
                "Make it return its result or its loss, as a tensor."
            )
        with baseline.active():
            own = baseline.settings
            share = max((self.deadline - time.monotonic()) / BASELINE_PARTS, 1e-3)
            baseline.time_alone(own if own.runs or own.time else replace(own, time=min(share, 2)))
            variants = Variants(baseline)
            offered = variants.offered()
        self.name, self.rows = baseline.name, {}
        for variant in offered:
            self.plan(variants, variant)
        tried = [self.try_one(bench, variants, variant) for variant in offered]
        if combined := self.combination(tried):
            self.plan(variants, combined)
            self.try_one(bench, variants, combined)

    def combination(self, tried: list[Variant]) -> Variant | None:
        """Return the changes that helped, with only the best of the precisions."""
        self.save()
        report = self.order.folder / "so_far.json"
        run("tune", [self.target], [("output", report)], self.order.folder, self.progress)
        rows: dict[str, Any] = {r["name"]: r for r in json.loads(report.read_bytes())["variants"]}
        helped = [
            each
            for each in tried
            if rows[each.name]["verdict"] == "faster" and rows[each.name]["agrees"]
        ]
        precisions = sorted(
            (v for v in helped if v.precision), key=lambda v: rows[v.name]["speedup"]
        )
        chosen = [each for each in helped if each not in precisions[:-1]]
        autocasts = any(each.autocasts for each in chosen)
        return Variant(tuple(each.name for each in chosen), autocasts) if len(chosen) > 1 else None

    def seconds_left(self) -> float:
        """Return the time that one variant may spend on its whole runs."""
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise Error(OUT_OF_TIME)
        waiting = sum(row["problem"] == STOPPED for row in self.rows.values())
        return left / (2 * (waiting + 1))

    def try_one(self, bench: Bench, variants: Variants, variant: Variant) -> Variant:
        """Fill the variant's row, and return the form of it that was measured."""
        row = self.rows[variant]
        number = list(self.rows).index(variant) + 1
        self.progress.prefix = f"{variant.name}, {number} of {len(self.rows)}: "
        # A model that fails once its weights are converted may run under autocast.
        retries = variant.precision in SIXTEEN_BITS and not variant.autocasts
        problems = []
        for form in (variant, replace(variant, autocasts=True)) if retries else (variant,):
            try:
                self.seconds_left()
                self.measure(bench, variants, form)
            except Error as problem:
                turn.deliver_signals()  # Ctrl+C ends the program too.
                problems.append(words_for(problem))
                continue
            row |= {"code": variants.code(form), "problem": "", "comparison": file_name(form)}
            return form
        row["problem"] = problems[0]
        return variant

    def measure(self, bench: Bench, variants: Variants, variant: Variant) -> None:
        baseline = variants.baseline
        folder = self.order.folder / "variant"
        folder.mkdir(exist_ok=True)
        order = replace(
            self.order,
            folder=folder,
            settings=replace(baseline.settings, device=baseline.main_device.type)
            if baseline.settings.device == "auto"
            else baseline.settings,
            values_per_layer=baseline.runs.values_per_layer,
            change=partial(variants.apply, variant),
            tf32=variant.precision == "tf32",
        )

        def finish(changed: Subject) -> list[str | Path]:
            self.progress.show("Running it once…")
            sample_both((baseline, changed))
            time_in_turns((baseline, changed), self.seconds_left)
            with running(changed):
                changed.time_layers()
            return [baseline.write(), changed.write()]

        options: list[Option] = [
            *self.tolerances,
            *((flag, True) for flag in ("profile", "outputs", "took_turns")),
            ("names", ("baseline", variant.name)),
            ("top", 1),
            ("save", self.target / file_name(variant)),
        ]
        run("compare", bench.open(order, finish), options, folder, self.progress)


def file_name(variant: Variant) -> str:
    return f"{variant.name}.layerheat"


def words_for(problem: Error) -> str:
    """Return why a variant failed. The advice for a failing model does not apply to a variant."""
    cause = problem.__cause__
    if cause is None:
        return str(problem)
    first_line = str(cause).strip().partition("\n")[0][:300]
    return f"It failed: {type(cause).__name__}: {first_line}"
