"""A module that has been counted, and whose stand-in is ready to be timed or sampled."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch

from . import _cupti
from ._error import Error
from ._failures import ON_META
from ._functions import Called
from ._recording import Runs
from ._samples import values_per_layer
from ._settings import Settings, apply, describe, set_float32, tf32_on
from ._timing import Timer
from ._undo import Undo


@dataclass
class Order:
    """What is to be recorded, and how."""

    model: Callable[..., object]
    args: object
    kwargs: dict[str, object]
    backward: bool
    folder: Path
    settings: Settings | None = None  # With none, the module is only counted, and where it is.
    timed: bool = False
    sampled: bool = False
    values_per_layer: int = 0  # If it is 0, the number follows from the module's size.
    change: Callable[[torch.nn.Module], torch.nn.Module] | None = None
    tf32: bool = False  # Lets float32 multiply in TF32, and converts nothing.
    optimizer: object = None  # An optimizer of the user's, or the name of one.
    precision: str | None = None  # What a step that is only counted is converted to.
    for_gpu: bool = False  # A step that is only counted allocates as on a GPU.
    from_folder: bool = False  # The user gave a folder, from which transformers built the module.

    def add_optimizer(self, optimizer: object) -> None:
        if optimizer is not None:
            self.optimizer, self.backward, self.for_gpu = optimizer, True, True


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


@dataclass
class Subject:
    order: Order
    runs: Runs
    device: torch.device  # The one that was chosen, until `count` finds where the module computes.
    recording: dict[str, Any] = field(default_factory=dict)
    gpus: list[torch.device] = field(default_factory=list)
    profile: dict[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return self.order.settings or Settings()

    @contextmanager
    def active(self) -> Iterator[None]:
        """Give this subject the process: PyTorch's settings, and the user's objects."""
        with Undo() as undo:
            undo.callback(self.runs.stand_in.step_aside)
            undo.callback(self.runs.rewind)
            self.runs.stand_in.step_in()
            apply(self.settings, self.device, undo)
            if self.order.tf32:
                set_float32("cuda", "tf32", undo)
            yield

    def timer(self) -> Timer:
        assert self.runs.recorder is not None
        return Timer(self.runs, self.runs.recorder, self.gpus)

    def count(self) -> None:
        """Record the calls. The subject must be active, as for the other methods that run it."""
        order, runs = self.order, self.runs
        runs.watches_pauses, runs.values_per_layer = order.timed, order.values_per_layer
        runs.as_on_gpu = order.for_gpu and order.settings is None
        self.recording = runs.record(fast_paths=order.settings is not None)
        check_roots(runs, self.recording)
        if order.settings is None:
            return
        if not self.recording["calls"] and not runs.replays_graph:
            raise Error("The module ran no PyTorch operator, so there is nothing to time.")
        if self.recording["on_meta"]:
            raise Error(ON_META)
        if order.sampled and not runs.values_per_layer:
            runs.values_per_layer = values_per_layer(len(self.recording["calls"]))
            runs.rewind()
            self.recording = runs.record(fast_paths=True)
        self.find_devices()
        model = runs.stand_in.step.model
        for buffer in model.buffers() if model.training else ():
            runs.stand_in.snapshot.before_writing(buffer)  # Later runs may take other branches.

    def find_devices(self) -> None:
        """A module that places its own work is timed where it puts it."""
        recorder, settings = self.runs.recorder, self.settings
        assert recorder is not None
        used = recorder.devices | {place for place, _ in recorder.tensors.resident.values()}
        self.gpus = sorted(
            (d for d in used if d.type == "cuda"), key=lambda d: (d != self.device, d.index)
        )
        if not self.gpus and str(settings.device).startswith("cuda"):
            raise Error('The module puts its own work on the CPU. Pass device="cpu".')

    @property
    def main_device(self) -> torch.device:
        return self.gpus[0] if self.gpus else torch.device("cpu")

    def before_plain_runs(self) -> None:
        on_purpose = self.gpus or self.settings.device != "auto"
        self.profile |= {
            **describe(self.settings, self.main_device),
            "profiler_attached": bool(self.gpus) and not _cupti.detach(),
            "why_cpu": "" if on_purpose else self.runs.stand_in.plan.why_cpu,
            "compiled": self.runs.is_compiled,
        }

    def time_layers(self) -> None:
        """Time the layers, once the whole runs have been."""
        self.profile |= self.timer().layer_facts(self.profile["plain_runs"], self.order.folder)

    def time_alone(self, settings: Settings | None = None) -> None:
        self.before_plain_runs()
        self.profile |= self.timer().plain_runs(settings or self.settings)
        self.time_layers()

    @property
    def draws(self) -> bool:
        return bool(self.runs.recorder and self.runs.recorder.draws)

    def sample_outputs(self, without_dropout: bool) -> None:
        """Take the outputs from a real run, since the counted one is never compiled."""
        recorder, step = self.runs.recorder, self.runs.stand_in.step
        assert recorder is not None
        assert recorder.samples is not None
        self.runs.rewind()
        if without_dropout:
            step.model.eval()
        recorder.samples.take_outputs(step.forward())
        self.recording["values"] = {
            **recorder.samples.write(self.order.folder / "values"),
            "tf32": tf32_on(self.main_device),
            "compiled": self.runs.is_compiled,
        }

    @property
    def name(self) -> str:
        model = self.runs.stand_in.step.model
        roots: list[str] = [kind for own, kind in self.recording["modules"] if not own]
        return type(model).__name__ if isinstance(model, Called) else roots[-1]

    def write(self) -> Path:
        """Write the file that the program reads."""
        content = {"layerheat_live": 1, "name": self.name, **self.recording}
        content["from_folder"] = self.order.from_folder
        if self.profile:
            content["profile"] = self.profile
        path = self.order.folder / "module.json"
        text = json.dumps(content, ensure_ascii=False, check_circular=False)
        path.write_bytes(text.encode(errors="replace"))
        return path
