"""Decides where a stand-in's tensors go, and what to try next if it does not run there."""

import re
from dataclasses import replace

import torch

from ._borrowing import Memory
from ._error import Error
from ._recorder import Recorder
from ._recording import Runs
from ._saving import Call
from ._settings import FLOAT_TYPES, Settings
from ._stand_in import Plan, StandIn, sharding_wrapper
from ._step import Step
from ._values import tensors_in

CPU, META = torch.device("cpu"), torch.device("meta")
# PyTorch cannot resize a lazy clone's storage, nor copy one inside a parallel loop.
# NumPy refuses to write to a borrowed array.
BORROWING_FAILED = re.compile(r"COW\.cpp|Materializing a storage|is read-only")


def why_no_gpu() -> str:
    if torch.version.cuda is None and torch.version.hip is None:
        return f"PyTorch {torch.__version__} was built without CUDA."
    return (
        "" if torch.cuda.is_available() else "PyTorch finds no GPU, or no driver that it can use."
    )


def devices_of(step: Step) -> set[torch.device]:
    """Return the devices of the module's weights, or of its arguments if it has no weights."""
    weights = [*step.model.parameters(), *step.model.buffers()]
    return {t.device for t in weights or [t for _, t in tensors_in((step.args, step.kwargs))]}


def gpus_among(devices: set[torch.device]) -> list[torch.device]:
    return sorted((each for each in devices if each.type == "cuda"), key=lambda gpu: gpu.index)


def choose_device(settings: Settings, own: set[torch.device]) -> torch.device:
    gpus = gpus_among(own)
    wanted = str(settings.device)
    if wanted == "auto":
        wanted = "cpu" if why_no_gpu() else "cuda"
    kind, colon, index = wanted.partition(":")
    if kind not in ("cpu", "cuda") or (colon and not index.isdecimal()):
        raise Error(f"device cannot be {wanted!r}. Use auto, cpu, cuda or cuda:N.")
    if kind == "cpu":
        if settings.precision == "tf32":
            raise Error('TF32 exists on GPUs only, and this run is on the CPU. Pass "fp32".')
        return CPU
    if why_no_gpu():
        raise Error(f'No GPU can be used. {why_no_gpu()} Pass device="cpu".')
    if index and int(index) >= torch.cuda.device_count():
        raise Error(f"There is no {wanted}: the GPUs are 0 to {torch.cuda.device_count() - 1}.")
    torch.cuda.init()
    if index:
        return torch.device(wanted)
    return gpus[0] if gpus else torch.device("cuda", torch.cuda.current_device())


class Placing:
    """Chooses the plans for one call. With no settings, the module is counted where it is."""

    def __init__(self, step: Step, settings: Settings | None) -> None:
        self.step, self.settings = step, settings
        self.own = devices_of(step)
        self.device = (
            choose_device(settings, self.own) if settings else (gpus_among(self.own) or [CPU])[0]
        )

    def first_plan(self) -> Plan:
        """Return the plan to try first.

        A module that is spread over devices, offloaded or sharded stays where it is.
        """
        if not self.settings:
            return Plan()
        wanted, dtype = str(self.settings.device), FLOAT_TYPES.get(self.settings.precision or "")
        why_cpu = why_no_gpu() if wanted == "auto" else ""
        is_there = self.own == {self.device} or (
            self.device in self.own and wanted in ("auto", "cuda")
        )
        if wrapper := sharding_wrapper(self.step.model):
            floats = {p.dtype for p in self.step.model.parameters() if p.is_floating_point()}
            if (dtype and floats - {dtype}) or not (is_there or wanted == "auto"):
                raise Error(
                    f"The weights of {type(wrapper).__name__} are sharded, so they cannot be "
                    "converted or moved. Leave out precision and device, or profile the module "
                    "before it is sharded."
                )
            return Plan(why_cpu=why_cpu or "Its sharded weights cannot be moved.")
        if is_there:
            return Plan(dtype=dtype, why_cpu=why_cpu)
        if META in self.own:
            return Plan(dtype=dtype, why_cpu=why_cpu or "Its hooks load its weights there.")
        return Plan(self.device, self.device, dtype, why_cpu=why_cpu)

    def next_plan(self, plan: Plan, runs: Runs | None, problem: Exception) -> Plan | None:
        """Return the plan to try next, or None if the module is at fault or no plan is left."""
        text, no_memory = str(problem), isinstance(problem, torch.cuda.OutOfMemoryError)
        if (
            runs
            and not runs.stand_in.keeps_objects
            and (runs.stand_in.reached_original or is_lookup(problem))
        ):
            return replace(plan, keeps_objects=True)
        converts = plan.dtype or plan.weights_to
        if runs and converts and runs.stand_in.read_users_tensor and not plan.redirects:
            return replace(plan, redirects=True)
        failed = runs.failed if runs else None
        if runs and plan.memory is Memory.BORROWED:
            if BORROWING_FAILED.search(text):
                return replace(plan, memory=Memory.COPIED)
            # A kernel from outside PyTorch asks for a writable pointer even to what it only reads.
            in_pytorch = failed and failed[1]["op"].startswith("aten::")
            may_be_copies = not in_pytorch or runs.stand_in.has_copied_unwritten_weights()
            if no_memory and may_be_copies and not converts:
                return replace(plan, memory=Memory.SHARED)
        wants_cpu = plan.arguments_to and self.device != CPU and "cpu" in text.lower()
        if (
            runs
            and failed
            and wants_cpu
            and (more := integer_sources(runs.stand_in, *failed) - plan.on_cpu)
        ):
            return replace(plan, on_cpu=plan.on_cpu | more)
        arguments = {tensor.device for _, tensor in tensors_in((self.step.args, self.step.kwargs))}
        if (
            not self.settings
            and self.own == {META}
            and not plan.arguments_to
            and arguments - {META}
        ):
            return replace(plan, arguments_to=META)
        may_move = self.settings or self.device != CPU
        if (
            may_move
            and not plan.arguments_to
            and arguments - {self.device}
            and re.search("device|cuda", text)
        ):
            return replace(plan, arguments_to=self.device)
        if not self.settings:
            return None
        may_stay = self.settings.device == "auto" and self.settings.precision != "tf32"
        if plan.weights_to and self.device != CPU and may_stay and self.own <= {CPU}:
            self.device = CPU
            reason = (
                "does not fit the GPU"
                if no_memory
                else f"fails on the GPU ({first_sentence(problem)})"
            )
            return Plan(dtype=plan.dtype, why_cpu=f"The module {reason}.")
        return None


def first_sentence(problem: Exception) -> str:
    return re.split(r"\. |\n", f"{type(problem).__name__}: {problem}")[0].rstrip(".")[:200]


def is_lookup(problem: Exception) -> bool:
    """Return whether the failure is a lookup that did not find a copied module.

    A hook that looks its module up in a dictionary or a list does not find a copy there.
    """
    return isinstance(problem, KeyError) or (
        isinstance(problem, ValueError) and "not in list" in str(problem)
    )


def integer_sources(stand_in: StandIn, recorder: Recorder, failed: Call) -> frozenset[int]:
    """The ids of the user's integer tensors from which the failed call's integers were computed.

    PyTorch wants some, such as the lengths of a packed sequence, on the CPU.
    """
    makers = {number: call for call in recorder.calls for number, _ in call["outputs"]}
    types = list(recorder.tensors.types)
    sources: set[int] = set()
    pending = [failed]
    while pending:
        values = [value for _, value in pending.pop()["arguments"] if isinstance(value, dict)]
        for number, kind in (pair for value in values for pair in value["tensors"]):
            if number not in sources and not getattr(types[kind][0], "is_floating_point", False):
                sources.add(number)
                pending += [makers[number]] if number in makers else []
    numbers = recorder.tensors.by_address
    return frozenset(
        id(tensor)
        for tensor in stand_in.users.tensors
        if tensor.is_cpu and numbers.get(stand_in.copier.copy_of(tensor)._cdata) in sources
    )
