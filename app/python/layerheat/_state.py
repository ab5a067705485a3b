"""Puts a module and its arguments back as they were."""

import random
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch

from ._values import OPAQUE, storage_of, walk

CONTAINERS = (dict, list, set, deque)


def fingerprint(tensor: torch.Tensor) -> tuple[object, ...]:
    return storage_of(tensor), None if tensor.is_nested else tensor.shape, tensor.dtype


class Snapshot:
    """Attributes, containers and tensors. Values are copied only before they are overwritten."""

    def __init__(
        self, model: torch.nn.Module, arguments: object, earlier: "Snapshot | None" = None
    ) -> None:
        """It shares its copies of values with an `earlier` one."""
        self.containers: list[tuple[Any, Any]] = []
        self.generators: list[tuple[torch.Generator, torch.Tensor]] = []
        self.storages: dict[int, tuple[torch.UntypedStorage, torch.UntypedStorage]] = (
            earlier.storages if earlier else {}
        )
        self.found: dict[int, torch.Tensor] = {}
        for module in model.modules():
            self.keep(vars(module))
            for value in vars(module).values():
                self.keep(value)
            self.found.update((id(t), t) for t in module._parameters.values() if t is not None)
            self.found.update((id(t), t) for t in module._buffers.values() if t is not None)
        for _, value in walk(arguments):
            self.keep(value)
            if not isinstance(value, OPAQUE):
                self.keep(getattr(value, "__dict__", None))
        self.tensors = [
            (tensor, tensor.data, fingerprint(tensor), tensor.grad, tensor.requires_grad)
            for tensor in self.found.values()
            if tensor.is_leaf
        ]

    def keep(self, value: object) -> None:
        if isinstance(value, CONTAINERS):
            copy = dict(value) if isinstance(value, dict) else list(value)
            self.containers.append((value, copy))
        elif isinstance(value, torch.Tensor):
            self.found[id(value)] = value
        elif type(value) is torch.Generator:
            self.generators.append((value, value.get_state()))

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
        for tensor, *_ in self.tensors:
            tensor.grad = None

    def restore(self) -> None:
        """It can be called again and again."""
        for container, copy in self.containers:
            if container or copy:
                refill(container, copy)
        for storage, copy in self.storages.values():
            if storage.nbytes() != copy.nbytes():
                storage.resize_(copy.nbytes())
            storage.copy_(copy)
        for generator, state in self.generators:
            generator.set_state(state)
        for tensor, data, before, gradient, requires_grad in self.tensors:
            if fingerprint(tensor) != before:
                tensor.grad = None
                tensor.data = data
            if tensor.is_leaf and tensor.requires_grad != requires_grad:
                tensor.requires_grad_(requires_grad)
            if tensor.is_leaf and tensor.grad is not gradient:
                tensor.grad = gradient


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
    """With the random states of PyTorch, Python and NumPy."""
    snapshot = Snapshot(model, arguments)
    gpus = range(torch.cuda.device_count()) if torch.cuda.is_initialized() else ()
    with ExitStack() as undo:
        undo.enter_context(torch.random.fork_rng(devices=gpus))
        undo.callback(random.setstate, random.getstate())
        if numpy_random := sys.modules.get("numpy.random"):
            undo.callback(numpy_random.set_state, numpy_random.get_state())
        undo.callback(torch.clear_autocast_cache)
        undo.callback(snapshot.restore)
        for tensor, *_ in snapshot.tensors:
            # An optimizer may step in such a hook, and its state could not be put back.
            if hooks := tensor._post_accumulate_grad_hooks:
                undo.callback(hooks.update, dict(hooks))
                hooks.clear()
        yield snapshot
