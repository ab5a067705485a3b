"""Follows a callable into the backward pass and the optimizer's step that it runs itself."""

import threading
from collections.abc import Callable

import torch
from torch.optim.optimizer import (
    register_optimizer_step_post_hook,
    register_optimizer_step_pre_hook,
)

from ._dispatching import autograd_again
from ._functions import Called
from ._recorder import Recorder
from ._step import leaves_of
from ._undo import Undo
from ._values import flat_tensors


class Differentiates(BaseException):
    """The callable has a backward pass, so it must run again while saved tensors are watched."""


class Training:
    def __init__(self, model: Called, recorder: Recorder, undo: Undo) -> None:
        self.model, self.recorder = model, recorder
        self.thread = threading.get_ident()
        self.first_number = torch.autograd._get_sequence_nr()  # type: ignore[attr-defined]
        self.gradients: list[torch.Tensor] = []
        undo.wrap(torch.autograd, "backward", self.differentiate)
        undo.wrap(torch.autograd, "grad", self.differentiate)
        undo.watch(torch.optim.lr_scheduler.LRScheduler, "step", model.meet)
        undo.watch(torch.amp.GradScaler, "scale", model.meet)
        undo.watch(torch.optim.Optimizer, "zero_grad", model.meet)
        undo.watch(torch.nn.Module, "zero_grad", model.meet_module)
        undo.wrap(torch.optim.Optimizer, "zero_grad", self.clear)
        undo.wrap(torch.nn.Module, "zero_grad", self.clear)
        undo.enter_context(register_optimizer_step_pre_hook(self.before_step))
        undo.enter_context(register_optimizer_step_post_hook(self.after_step))

    def clear(self, run: Callable[..., None], holder: object, set_to_none: bool = True) -> None:
        if threading.get_ident() == self.thread and self.recorder.cleared is None:
            self.recorder.cleared = {"before": len(self.recorder.calls), "frees": bool(set_to_none)}
        run(holder, set_to_none)

    def before_step(self, optimizer: object, *_: object) -> None:
        if threading.get_ident() == self.thread:
            self.model.meet(optimizer)
            holder = getattr(self.model, "optimizer", self.model)
            self.recorder.optimizer = self.recorder.callers.numbers[id(holder)]

    def after_step(self, *_: object) -> None:
        if threading.get_ident() == self.thread:
            self.recorder.optimizer = None

    def differentiate(self, run: Callable[..., object], *args: object, **kwargs: object) -> object:
        """Run `torch.autograd.backward` or `grad` as the step's backward pass."""
        recorder, saving = self.recorder, self.recorder.saving
        # Reentrant checkpointing starts a backward pass inside another.
        if threading.get_ident() != self.thread or recorder.in_backward:
            return run(*args, **kwargs)
        if not recorder.stand_in.step.trains:
            raise Differentiates
        outputs = args[0] if args else kwargs.get("tensors", kwargs.get("outputs"))
        roots = [each for each in flat_tensors(outputs) if each.grad_fn is not None]
        leaves = leaves_of(roots, self.first_number)
        for leaf in leaves:
            recorder.stand_in.snapshot.keep(leaf)
        with Undo() as undo:
            if saving.watching and recorder.calls:
                saving.after_call(recorder.calls[-1], [])
            saving.book_saved(roots)
            undo.set(saving, "watching", False)
            undo.set(recorder, "in_backward", True)
            undo.set(recorder.callers, "outermost", Training.differentiate.__code__)
            with torch.autograd.set_multithreading_enabled(False), autograd_again():
                result = run(*args, **kwargs)
        recorder.has_differentiated = True
        saving.book_freed()
        saving.forget()
        self.gradients += [leaf.grad for leaf in leaves if leaf.grad is not None]
        return result
