"""Rewinds a step between its runs, so that each starts from the same state.

Mostly that is the stand-in's state. It is the user's own for a module that cannot be copied, and
for tensors that the module reaches from elsewhere. The last rewind undoes the changes to those.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import torch

from ._step import Step
from ._structure import Structure, is_leaf
from ._undo import Undo
from ._values import storage_of

internals: Any = torch._C


def fingerprint(tensor: torch.Tensor) -> tuple[object, ...]:
    return storage_of(tensor), None if tensor.is_nested else tensor.shape, tensor.dtype


class TensorState:
    """Everything about a tensor but its values."""

    def __init__(self, tensor: torch.Tensor) -> None:
        self.tensor, self.data, self.fingerprint = tensor, tensor.data, fingerprint(tensor)
        self.is_leaf, self.requires_grad = is_leaf(tensor), tensor.requires_grad
        self.grad = tensor.grad if is_leaf(tensor) else None
        self.version = None if tensor.is_inference() else tensor._version
        self.hooks = dict(tensor._backward_hooks or {})

    def restore(self) -> None:
        tensor = self.tensor
        if self.version is not None and tensor._version != self.version:
            internals._autograd._unsafe_set_version_counter((tensor,), (self.version,))
        if not self.is_leaf:
            return
        if not is_leaf(tensor) and not tensor._is_view():
            tensor.detach_()  # The run wrote a result of its own into it.
        if fingerprint(tensor) != self.fingerprint:
            tensor.grad = None
            tensor.data = self.data
        if is_leaf(tensor) and tensor.requires_grad != self.requires_grad:
            tensor.requires_grad_(self.requires_grad)
        if is_leaf(tensor) and tensor.grad is not self.grad:
            tensor.grad = self.grad
        if tensor._backward_hooks:
            tensor._backward_hooks.clear()
            tensor._backward_hooks.update(self.hooks)


def rewinder_of(value: Any) -> Callable[[], object]:  # noqa: ANN401 - of Kind.OPAQUE
    """Return a function that restores an array, or a generator of PyTorch, Python or NumPy."""
    if hasattr(value, "get_state"):
        return partial(value.set_state, value.get_state())
    if hasattr(value, "getstate"):
        return partial(value.setstate, value.getstate())
    if hasattr(value, "bit_generator"):
        return partial(setattr, value.bit_generator, "state", value.bit_generator.state)
    return partial(value.__setitem__, ..., value.copy()) if value.flags.writeable else lambda: None


class Snapshot:
    """The state of a step's attributes, containers and tensors.

    A tensor's values are copied only before they are overwritten.
    """

    def __init__(self, step: Step, sources: Mapping[int, torch.UntypedStorage], undo: Undo) -> None:
        """A storage that is listed in `sources` has its first values there, and needs no copy."""
        self.sources, self.undo = sources, undo
        self.structure = Structure(step.model, step.args, step.kwargs)
        self.storages: dict[int, tuple[torch.UntypedStorage, torch.UntypedStorage]] = {}
        self.tensors: dict[int, TensorState] = {}
        self.spare: set[int] = set()  # The memory whose values need not be put back.
        # FSDP leaves the outermost module's weights whole.
        sharded: list[Any] = [m for m in self.structure.modules if hasattr(type(m), "reshard")]
        self.rewinders = [*(m.reshard for m in sharded), *map(rewinder_of, self.structure.opaque)]
        for tensor in self.structure.tensors:
            (self.keep_leaf if step.backward else self.keep)(tensor)
        self.undo.callback(self.restore)

    def keep(self, tensor: torch.Tensor) -> None:
        if id(tensor) not in self.tensors:
            self.tensors[id(tensor)] = TensorState(tensor)

    def keep_leaf(self, tensor: torch.Tensor) -> None:
        """Sets aside the gradient of a tensor that the backward pass may reach, and its hooks.

        An optimizer may step in such a hook, and its state could not be put back.
        """
        if is_leaf(tensor) and tensor.grad is not None:
            self.undo.callback(self.give_gradient, tensor, tensor.grad)
            tensor.grad = None
            self.tensors.pop(id(tensor), None)
        if hooks := tensor._post_accumulate_grad_hooks:
            self.undo.callback(hooks.update, dict(hooks))
            hooks.clear()
        self.keep(tensor)

    def give_gradient(self, tensor: torch.Tensor, gradient: torch.Tensor) -> None:
        self.tensors[id(tensor)].grad = gradient
        self.tensors[id(tensor)].restore()

    def before_writing(self, tensor: torch.Tensor) -> None:
        if hasattr(tensor, "__tensor_flatten__"):
            for name in tensor.__tensor_flatten__()[0]:
                self.before_writing(getattr(tensor, name))
        elif (
            (address := storage_of(tensor))
            and address not in self.storages
            and address not in self.spare
            and not tensor.is_meta
        ):
            self.keep(tensor)
            storage = tensor.untyped_storage()
            first = self.sources.get(address)
            self.storages[address] = storage, storage.clone() if first is None else first

    def restore(self) -> None:
        """Put the step back into the saved state. This can be called any number of times."""
        for rewind in self.rewinders:
            rewind()
        self.structure.put_back()
        for storage, copy in self.storages.values():
            if storage.nbytes() != copy.nbytes():
                storage.resize_(copy.nbytes())
            storage.copy_(copy)
        for state in self.tensors.values():
            state.restore()
