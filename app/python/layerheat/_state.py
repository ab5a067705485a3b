"""Puts a module and its arguments back as they were."""

import random
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any

import torch

from ._values import OPAQUE, held_by, slots_of, storage_of, walk

CONTAINERS = (dict, list, set, deque)
internals: Any = torch._C


def fingerprint(tensor: torch.Tensor) -> tuple[object, ...]:
    return storage_of(tensor), None if tensor.is_nested else tensor.shape, tensor.dtype


class TensorState:
    """All of a tensor but its values."""

    def __init__(self, tensor: torch.Tensor) -> None:
        self.tensor, self.data, self.fingerprint = tensor, tensor.data, fingerprint(tensor)
        self.is_leaf, self.requires_grad = tensor.is_leaf, tensor.requires_grad
        self.grad = tensor.grad if tensor.is_leaf else None
        self.version = None if tensor.is_inference() else tensor._version
        self.hooks = dict(tensor._backward_hooks or {})

    def restore(self) -> None:
        tensor = self.tensor
        if self.version is not None and tensor._version != self.version:
            internals._autograd._unsafe_set_version_counter((tensor,), (self.version,))
        if not self.is_leaf:
            return
        if not tensor.is_leaf and not tensor._is_view():
            tensor.detach_()  # The run wrote a result of its own into it.
        if fingerprint(tensor) != self.fingerprint:
            tensor.grad = None
            tensor.data = self.data
        if tensor.is_leaf and tensor.requires_grad != self.requires_grad:
            tensor.requires_grad_(self.requires_grad)
        if tensor.is_leaf and tensor.grad is not self.grad:
            tensor.grad = self.grad
        if tensor._backward_hooks:
            refill(tensor._backward_hooks, self.hooks)


def random_states() -> list[Callable[[], object]]:
    """Each puts one back: PyTorch's, Python's and NumPy's."""
    undo: list[Callable[[], object]] = [
        partial(torch.set_rng_state, torch.get_rng_state()),
        partial(random.setstate, random.getstate()),
    ]
    if torch.cuda.is_initialized():
        undo.append(partial(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all()))
    if numpy_random := sys.modules.get("numpy.random"):
        undo.append(partial(numpy_random.set_state, numpy_random.get_state()))
    return undo


class Snapshot:
    """Attributes, containers, tensors and random states.

    Values are copied only before they are overwritten.
    """

    def __init__(
        self, model: torch.nn.Module, arguments: object, earlier: "Snapshot | None" = None
    ) -> None:
        """It shares its copies of values with an `earlier` one."""
        self.earlier = earlier
        self.containers: list[tuple[Any, Any]] = []
        self.storages: dict[int, tuple[torch.UntypedStorage, torch.UntypedStorage]] = (
            earlier.storages if earlier else {}
        )
        self.tensors: dict[int, TensorState] = {}
        self.undo = random_states()
        for module in model.modules():
            self.keep_module(module)
        for _, value in walk(arguments):
            self.keep(value)
            if not isinstance(value, OPAQUE):
                self.keep(getattr(value, "__dict__", None))
            for name, item in slots_of(value).items():
                self.undo.append(partial(object.__setattr__, value, name, item))

    def keep_module(self, module: Any) -> None:  # noqa: ANN401 - scripted and sharded ones have more
        self.keep(vars(module))
        for value in (*vars(module).values(), *module._parameters.values()):
            self.keep(value)
        for held in held_by(module).values():
            for _, value in islice(walk(held, objects=False), 1, None):
                self.keep(value)
        if isinstance(module, torch.jit.ScriptModule):
            for name, value in internals._jit_debug_module_iterators(module._c)["named_attributes"]:
                if isinstance(value, (int, float, str, list, dict, torch.Tensor, type(None))):
                    self.undo.append(partial(module._c.setattr, name, value))
                    self.keep(value)
        if hasattr(type(module), "reshard"):  # FSDP leaves the outermost module's weights whole.
            self.undo.append(module.reshard)

    def keep(self, value: object) -> None:
        if isinstance(value, CONTAINERS):
            copy = dict(value) if isinstance(value, dict) else list(value)
            self.containers.append((value, copy))
        elif isinstance(value, torch.Tensor):
            if id(value) not in self.tensors:
                self.tensors[id(value)] = TensorState(value)
        elif type(value) is torch.Generator:
            self.undo.append(partial(value.set_state, value.get_state()))

    def adopt(self, leaf: torch.Tensor) -> None:
        """One from outside the module, which the backward pass is about to give a gradient."""
        if self.earlier and id(leaf) not in self.tensors:
            self.earlier.keep(leaf)
            leaf.grad = None
        self.keep(leaf)

    def before_writing(self, tensor: torch.Tensor) -> None:
        if hasattr(tensor, "__tensor_flatten__"):
            for name in tensor.__tensor_flatten__()[0]:
                self.before_writing(getattr(tensor, name))
        elif (
            (address := storage_of(tensor)) and address not in self.storages and not tensor.is_meta
        ):
            storage = tensor.untyped_storage()
            self.storages[address] = storage, storage.clone()

    def clear_gradients(self) -> None:
        for state in self.tensors.values():
            if state.is_leaf:
                state.tensor.grad = None

    def restore(self) -> None:
        """It can be called again and again."""
        for undo in self.undo:
            undo()
        for container, copy in self.containers:
            if container or copy:
                refill(container, copy)
        for storage, copy in self.storages.values():
            if storage.nbytes() != copy.nbytes():
                storage.resize_(copy.nbytes())
            storage.copy_(copy)
        for state in self.tensors.values():
            state.restore()


def refill(container: Any, copy: Any) -> None:  # noqa: ANN401 - any of CONTAINERS
    """Leaves one alone that has not changed, since some forbid it."""
    if isinstance(container, dict):
        if len(container) == len(copy) and all(
            key in copy and copy[key] is value for key, value in container.items()
        ):
            return
    elif len(container) == len(copy) and all(a is b for a, b in zip(container, copy, strict=True)):
        return
    container.clear()
    (container.extend if isinstance(container, (list, deque)) else container.update)(copy)


@contextmanager
def left_as_it_was(model: torch.nn.Module, arguments: object) -> Iterator[Snapshot]:
    snapshot = Snapshot(model, arguments)
    with ExitStack() as undo:
        undo.callback(torch.clear_autocast_cache)
        undo.callback(snapshot.restore)
        for state in snapshot.tensors.values():
            # An optimizer may step in such a hook, and its state could not be put back.
            if hooks := state.tensor._post_accumulate_grad_hooks:
                undo.callback(hooks.update, dict(hooks))
                hooks.clear()
        yield snapshot
