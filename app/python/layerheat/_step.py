"""One call of a module, with its backward pass if that is wanted."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

import torch

from ._error import Error
from ._undo import interruptibly
from ._values import tensors_in


class AsResult(torch.autograd.Function):
    """Makes a tensor the result of earlier work, which unlike a leaf may be changed in place."""

    @staticmethod
    def forward(context: Any, tensor: torch.Tensor, _leaf: torch.Tensor) -> torch.Tensor:  # noqa: ANN401
        context.mark_dirty(tensor)
        context.set_materialize_grads(False)
        return tensor

    @staticmethod
    def backward(_context: object, _gradient: object) -> tuple[None, None]:
        return None, None


@dataclass
class Step:
    model: torch.nn.Module
    args: tuple[object, ...]
    kwargs: dict[str, object]
    backward: bool
    with_grad: bool = False  # True if the forward pass differentiates something itself.
    trains: bool = False  # True for a callable that runs a backward pass itself.
    optimizer: Any = None  # It steps after the backward pass. The user may give its name.
    autocasts: bool = False  # The forward pass runs under autocast to float16.
    gradients: list[torch.Tensor] = field(default_factory=list)
    # The copies of arguments that belong to a graph of the user's, each with a leaf to hang from.
    results: list[tuple[torch.Tensor, torch.Tensor]] = field(default_factory=list)

    def forward(self) -> object:
        torch.clear_autocast_cache()  # Each step converts its own weights.
        with torch.set_grad_enabled(self.backward or self.with_grad), self.region():
            for tensor, leaf in self.results:
                AsResult.apply(tensor, leaf)  # type: ignore[no-untyped-call]
            return interruptibly(self.model, *self.args, **self.kwargs)

    def region(self) -> AbstractContextManager[object]:
        if not self.autocasts:
            return nullcontext()
        return torch.autocast(next(self.model.parameters()).device.type, torch.float16)

    def optimize(self) -> None:
        # An optimizer counts its steps on the host, also where the user has set another default.
        with torch.device("cpu") if torch.get_default_device().type != "cpu" else nullcontext():
            interruptibly(self.optimizer.step)

    def run(self) -> None:
        result = self.forward()
        if self.backward:
            interruptibly(torch.autograd.backward, *self.first_gradients(result))
        if self.optimizer:
            self.optimize()

    def first_gradients(self, result: object) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
        """Return the roots of the backward pass, and a gradient for each.

        The gradients are kept for later runs, since making them is not part of the step's work.
        """
        roots = roots_of(result)
        forms = [
            [(t.shape, t.dtype) for t in each if not t.is_nested]
            for each in (roots, self.gradients)
        ]
        if forms[0] != forms[1] or len(forms[0]) != len(roots):
            self.gradients = [torch.ones_like(root) for root in roots]
        return roots, self.gradients


def roots_of(result: object) -> list[torch.Tensor]:
    """Return where the backward pass starts: the loss if there is one, or else every output."""
    loss = result.get("loss") if isinstance(result, Mapping) else getattr(result, "loss", None)
    found = [loss] if isinstance(loss, torch.Tensor) else [t for _, t in tensors_in(result)]
    roots = [tensor for tensor in found if tensor.grad_fn is not None]
    if not roots:
        raise Error(
            "backward=True has nothing to do: no output needs a gradient. "
            "Unfreeze some parameters, and return tensors that depend on them. For a function that "
            "runs its own backward pass, leave out backward and optimizer."
        )
    return roots


def leaves_of(roots: list[torch.Tensor], first_number: int) -> list[torch.Tensor]:
    """Return every tensor that would get a gradient.

    The step's own autograd nodes have sequence numbers from `first_number` on.
    """
    leaves = []
    pending: list[Any] = [root.grad_fn for root in roots]
    seen = set(pending)
    while pending:
        node = pending.pop()
        if node.name() == "torch::autograd::AccumulateGrad":
            leaves.append(node.variable)
        elif node._sequence_nr() < first_number:
            raise Error(
                "The module reads a result of earlier work, and its backward pass would free that "
                "work's autograd graph. Detach the tensor, or pass it as an argument."
            )
        more = {after for after, _ in node.next_functions if after is not None} - seen
        seen |= more
        pending += more
    return leaves
