"""Words the failure of a module's own code: what failed, where, and what to do."""

import re
import traceback
from collections.abc import Mapping

import torch

from ._callers import NOT_THE_USERS
from ._error import Error
from ._stand_in import Plan
from ._step import Step
from ._values import tensors_in

ON_META = (
    "The module is on the meta device, where nothing runs. Call layerheat.stats or "
    "layerheat.predict, or build it on a real device."
)


def place_of(problem: Exception) -> str:
    """Return " at FILE:LINE" for the innermost line that is not PyTorch's or this package's."""
    frames = traceback.walk_tb(problem.__traceback__)
    lines = [(frame.f_code.co_filename, line) for frame, line in frames]
    own = [f" at {file}:{line}" for file, line in lines if not file.startswith(NOT_THE_USERS)]
    return own[-1] if own else ""


def advice_for(step: Step, plan: Plan, problem: Exception, timed: bool) -> str:
    arguments = [tensor for _, tensor in tensors_in((step.args, step.kwargs))]
    tensors = (*step.model.parameters(), *step.model.buffers(), *arguments)
    if isinstance(problem, torch.cuda.OutOfMemoryError):
        return "Use a smaller batch, or a lower precision."
    if any(tensor.is_meta for tensor in tensors) and (
        re.search(r"(?i)\bmeta\b", str(problem))
        or (any(tensor.is_meta for tensor in arguments) and isinstance(problem, ValueError))
    ):
        if timed:
            return ON_META
        return (
            "Tensors on the meta device have no values to branch on. Pass the arguments that "
            "decide a branch as CPU tensors, or build the module on a real device."
        )
    if "Creating a new Tensor subclass" in str(problem):
        return "PyTorch cannot make it while operators are recorded. Make it before the call."
    if not arguments:
        return (
            "None of its arguments is a tensor. Pass tensors such as torch.randn(1, 3, 224, 224), "
            "not shapes or arrays."
        )
    if (
        isinstance(problem, AttributeError)
        and len(step.args) == 1
        and isinstance(step.args[0], Mapping)
    ):
        return "If the items of its argument are named arguments, pass that as kwargs=."
    if plan.weights_to and plan.weights_to.type == "cuda":
        return f'It was moved to {plan.weights_to}. If it runs on the CPU only, pass device="cpu".'
    if plan.dtype:
        return (
            f"It was converted to {plan.dtype}. If it cannot run in that type, leave out precision."
        )
    return (
        "Check that model(*args, **kwargs) runs; several arguments go in one tuple, "
        "and named ones in kwargs={...}."
    )


def failure_of(step: Step, plan: Plan, problem: Exception, timed: bool) -> Error:
    # An operator that a device lacks is reported with a page of all the devices that have it.
    words = str(problem).strip().partition(" This could be because the operator")[0].rstrip(".")
    return Error(
        f"{type(step.model).__name__} failed{place_of(problem)}: {type(problem).__name__}: "
        f"{words}. {advice_for(step, plan, problem, timed)}"
    )
