"""One call of a module, with its backward pass if that is wanted."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch

from ._error import Error
from ._values import tensors_in


@dataclass
class Step:
    model: torch.nn.Module
    args: tuple[object, ...]
    kwargs: dict[str, object]
    backward: bool
    with_grad: bool = False  # Its forward pass differentiates something itself.

    def forward(self) -> object:
        torch.clear_autocast_cache()  # Each step converts its own weights.
        with torch.set_grad_enabled(self.backward or self.with_grad):
            return self.model(*self.args, **self.kwargs)

    def run(self) -> None:
        result = self.forward()
        if self.backward:
            torch.autograd.backward(*first_gradients(result))


def first_gradients(result: object) -> tuple[list[torch.Tensor], list[torch.Tensor]]:
    """Where the backward pass starts: at the loss if there is one, or else at every output."""
    loss = result.get("loss") if isinstance(result, Mapping) else getattr(result, "loss", None)
    found = [loss] if isinstance(loss, torch.Tensor) else [t for _, t in tensors_in(result)]
    roots = [tensor for tensor in found if tensor.grad_fn is not None]
    if not roots:
        raise Error(
            "backward=True has nothing to do: no output needs a gradient. "
            "Unfreeze some parameters, and return tensors that depend on them."
        )
    return roots, [torch.ones_like(root) for root in roots]
