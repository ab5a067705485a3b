"""Records a live module into the file that the program reads."""

import json
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch

from ._callers import Callers
from ._commands import without_rule
from ._dispatching import whole_operators
from ._error import Error
from ._progress import Progress
from ._recorder import Recorder
from ._state import Snapshot, left_as_it_was
from ._step import Step, first_gradients, leaves_of
from ._timing import Settings, applied, choose_device, measure, move
from ._values import by_name, tensors_in

REPORT_OPTIONS = ("by", "sort", "top", "depth", "convention", "gpu")


def check_usable(model: torch.nn.Module, options: Collection[str], timed: bool) -> None:
    if unknown := [name for name in options if name not in REPORT_OPTIONS]:
        known = [*REPORT_OPTIONS, *(Settings.__annotations__ if timed else ())]
        raise Error(
            f"A module takes no option {unknown[0]}. Its sizes are those of its arguments, "
            f"and its options are: {', '.join(known)}."
        )
    for module in model.modules():
        lazy = isinstance(module, torch.nn.modules.lazy.LazyModuleMixin)
        if lazy and module.has_uninitialized_params():  # type: ignore[operator]
            raise Error(
                f"Its {type(module).__name__} has no weights yet, and a call would change it. "
                "Call the module once yourself first."
            )
    if timed and torch._C._autograd._profiler_enabled():
        raise Error("Another torch.profiler is running. Call layerheat.profile outside it.")


def step_of(
    model: torch.nn.Module, args: object, kwargs: Mapping[str, object], backward: bool
) -> Step:
    if isinstance(model, torch.nn.DataParallel):
        model = model.module  # Its threads could not be followed.
    return Step(model, args if type(args) is tuple else (args,), dict(kwargs), backward)


@contextmanager
def eagerly(fast_paths: bool) -> Iterator[None]:
    """Without `fast_paths`, a transformer layer calls its parts, as it does in an export."""
    with ExitStack() as undo:
        if "torch._dynamo" in sys.modules and hasattr(torch.compiler, "set_stance"):
            undo.enter_context(torch.compiler.set_stance("force_eager"))
        if not fast_paths:
            attention = torch.backends.mha
            undo.callback(attention.set_fastpath_enabled, attention.get_fastpath_enabled())
            attention.set_fastpath_enabled(False)
        undo.enter_context(torch.jit._fuser.optimized_execution(False))
        yield


def record_backward(recorder: Recorder, result: object, first_number: int) -> None:
    roots, gradients = first_gradients(result)
    for leaf in leaves_of(roots, first_number):
        recorder.snapshot.adopt(leaf)
    for gradient in gradients:
        recorder.tensors.add_stored(gradient, "gradient of the output", "constant", 0)
    recorder.in_backward = True
    # On this thread, so that the stack and autograd's numbers are those of the forward pass.
    with torch.autograd.set_multithreading_enabled(False), recorder:
        torch.autograd.backward(roots, gradients)


def record_once(step: Step, recorder: Recorder, whole: bool, hooks: bool) -> dict[str, Any]:
    """With `hooks`, it finds what is saved for the backward pass."""
    tensors = recorder.tensors
    recorder.add_weights()
    inputs = []
    for name, tensor in tensors_in(by_name(step.model, step.args, step.kwargs)):
        number, kind = tensors.add(tensor)
        inputs.append({"id": number, "name": name, "type": kind})
        if hooks:
            recorder.saving.add_input(tensor)
    first_number = torch.autograd._get_sequence_nr()  # type: ignore[attr-defined]
    with ExitStack() as forward:
        if hooks:
            forward.enter_context(recorder.saving.hooks(recorder.calls))
        if whole:
            forward.enter_context(whole_operators())
        with recorder:
            result = step.forward()
    results = [tensor for _, tensor in tensors_in(result)]
    recorder.note_unwritten(results)
    outputs = [tensors.find(tensor, 0) for tensor in results]
    if step.backward:
        recorder.saving.book_saved(results)
        record_backward(recorder, result, first_number)
        del result, results
        recorder.saving.book_freed()
    recorder.add_unused_weights()
    return {
        "modules": recorder.callers.module_list(),
        "sources": recorder.callers.source_list(),
        "types": tensors.type_list(),
        "inputs": inputs,
        "stored": tensors.stored,
        "calls": recorder.calls,
        "outputs": outputs,
        "unwritten": sorted(recorder.unwritten),
        "saves_unseen": step.backward and (recorder.saving.unseen or not hooks),
        "unseen_work": recorder.unseen_work,
        "training": recorder.training and step.model.training,
    }


def record_calls(step: Step, snapshot: Snapshot, progress: Progress) -> dict[str, Any]:
    """Runs it again to see the parts of an operator that has no rule, and to tell a tensor from
    outside the module, which is the same in each run, from a result of unseen work."""
    opened: set[str] = set()
    whole, hooks = True, step.backward
    before: Recorder | None = None  # It keeps its tensors' addresses from being used again.
    while True:
        recorder = Recorder(Callers(step.model, record_once.__code__), snapshot, opened, progress)
        try:
            recording = record_once(step, recorder, whole, hooks)
        except (RuntimeError, AssertionError) as problem:
            if hooks and "saved tensor hooks" in str(problem):
                hooks = False  # torch.func allows none.
            elif not whole or isinstance(problem, torch.cuda.OutOfMemoryError):
                raise
            # It may differentiate in its forward pass, which takes autograd as it always is.
            whole, step.with_grad = False, True
        else:
            more = without_rule(recorder.with_parts - opened)
            strangers = recorder.tensors.strangers
            if not more and (before or not strangers):
                recording["unseen_work"] |= bool(before and strangers - before.tensors.strangers)
                return recording
            opened |= more
            before = recorder
        snapshot.restore()


def is_compiled(model: torch.nn.Module) -> bool:
    return any(
        "_orig_mod" in module._modules or module._compiled_call_impl for module in model.modules()
    )


def count_and_time(
    step: Step, settings: Settings, trace: Path, progress: Progress
) -> dict[str, Any]:
    weights = [*step.model.parameters(), *step.model.buffers()]
    own = {t.device for t in weights or [t for _, t in tensors_in((step.args, step.kwargs))]}
    device = choose_device(settings, own)
    with left_as_it_was(step.model, (step.args, step.kwargs)) as original, applied(settings):
        original.clear_gradients()
        step.detach()
        move(step, device, settings, own)
        moved = Snapshot(step.model, (step.args, step.kwargs), original)
        with eagerly(fast_paths=True):
            recording = record_calls(step, moved, progress)
        if not recording["calls"]:
            raise Error("The module ran no operator of PyTorch, so there is nothing to time.")
        for buffer in step.model.buffers() if step.model.training else ():
            moved.before_writing(buffer)  # Later runs may take other branches.
        facts = measure(step, moved, settings, device, len(recording["calls"]), trace, progress)
    return {**recording, "profile": {**facts, "compiled": is_compiled(step.model)}}


def count(step: Step, progress: Progress) -> dict[str, Any]:
    with left_as_it_was(step.model, (step.args, step.kwargs)) as snapshot, eagerly(False):
        if not step.backward:
            return record_calls(step, snapshot, progress)
        snapshot.clear_gradients()
        step.detach()
        return record_calls(
            step, Snapshot(step.model, (step.args, step.kwargs), snapshot), progress
        )


def failure_of(step: Step, problem: Exception, timed: bool) -> Error:
    advice = (
        "Check that model(*args, **kwargs) runs; several arguments go in one tuple, "
        "and named ones in kwargs={...}."
    )
    if isinstance(problem, torch.cuda.OutOfMemoryError):
        advice = "Use a smaller batch, or a lower precision."
    elif re.search(r"\bmeta\b", str(problem), re.IGNORECASE):
        advice = (
            "On the meta device a module has no values to branch on, and its arguments must be on "
            "that device too."
        )
    elif "Creating a new Tensor subclass" in str(problem):
        advice = "PyTorch cannot make it while operators are recorded. Make it before the call."
    elif not tensors_in((step.args, step.kwargs)):
        advice = (
            "None of its arguments is a tensor. Pass tensors such as torch.randn(1, 3, 224, 224), "
            "not shapes or arrays."
        )
    elif timed and "device" in str(problem):
        advice = 'Move the module and its arguments to the GPU yourself, or pass device="cpu".'
    words = str(problem).strip().rstrip(".")
    return Error(f"{type(step.model).__name__} failed: {type(problem).__name__}: {words}. {advice}")


def record(
    path: Path,
    model: torch.nn.Module,
    args: object,
    kwargs: Mapping[str, object],
    backward: bool,
    timed: bool,
    options: Mapping[str, object],
    progress: Progress,
) -> dict[str, object]:
    """Returns those options that are the report's."""
    rest = dict(options)
    settings = Settings.take_from(rest) if timed else None
    check_usable(model, rest, timed)
    if backward and torch.is_inference_mode_enabled():
        raise Error("backward=True cannot work in torch.inference_mode. Call it outside.")
    step = step_of(model, args, kwargs, backward)
    try:
        if settings:
            recording = count_and_time(step, settings, path.with_name("trace.json"), progress)
        else:
            recording = count(step, progress)
    except Error:
        raise
    except Exception as problem:
        raise failure_of(step, problem, timed) from problem
    name = [kind for module, kind in recording["modules"] if not module][-1]
    text = json.dumps({"layerheat_live": 1, "name": name, **recording}, ensure_ascii=False)
    path.write_bytes(text.encode(errors="replace"))
    return rest
