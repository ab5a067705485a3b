"""Finds the memory that a forward pass keeps for the backward pass, and the calls that keep it."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from ._tensors import Tensors
from ._values import storage_of

Call = dict[str, Any]
autograd: Any = torch._C._autograd


class Saving:
    def __init__(self, tensors: Tensors) -> None:
        self.tensors = tensors
        self.watching = False
        self.packing = False  # The operator that runs now is ours.
        # True if other hooks took some saved tensors, and may have packed them in any way.
        self.unseen = False
        self.input_bytes: dict[int, int] = {}  # An input may be a slice of a whole data set.
        self.fresh: list[torch.Tensor] = []
        self.saved: list[tuple[weakref.ref[torch.Tensor], Call]] = []
        self.made: dict[int, tuple[int, Call]] = {}  # By address: the bytes, and their maker.

    def add_input(self, tensor: torch.Tensor) -> None:
        if address := storage_of(tensor):
            self.input_bytes[address] = self.input_bytes.get(address, 0) + tensor.nbytes

    def pack(self, tensor: torch.Tensor) -> torch.Tensor:
        self.packing = True
        self.fresh.append(tensor.detach())
        self.packing = False
        return self.fresh[-1]

    @contextmanager
    def hooks(self, calls: list[Call]) -> Iterator[None]:
        self.watching = True
        with torch.autograd.graph.saved_tensors_hooks(self.pack, lambda tensor: tensor):
            yield
        if calls:
            self.after_call(calls[-1], [])
        self.watching = False

    def after_call(self, call: Call, results: list[torch.Tensor]) -> None:
        """Note the tensors that a call has saved for the backward pass.

        A tensor that an operator made only for its derivative, such as a mask, is one more result.
        """
        if (hooks := autograd._top_saved_tensors_default_hooks(True)) and hooks[0] != self.pack:
            self.unseen |= getattr(hooks[0], "__module__", "") != "torch.utils.checkpoint"
        for tensor in results:
            if (address := storage_of(tensor)) in self.tensors.made:
                self.made.setdefault(address, (tensor.untyped_storage().nbytes(), call))
        for tensor in self.fresh:
            address = storage_of(tensor)
            if not address or address in self.tensors.weights:
                continue
            self.saved.append((weakref.ref(tensor), call))
            if address not in self.tensors.last_write and tensor.untyped_storage().nbytes():
                call["outputs"].append(self.tensors.add(tensor, made=True))
        self.fresh.clear()

    def book_saved(self, results: list[torch.Tensor]) -> None:
        """Charge each saved tensor to its call, between the two passes.

        By then, a branch that leads to no output has let go of its tensors.
        """
        booked = set()
        for reference, call in self.saved:
            if (tensor := reference()) is not None and storage_of(tensor) not in booked:
                booked.add(storage_of(tensor))
                size = tensor.untyped_storage().nbytes()
                charge(call, min(size, self.input_bytes.get(storage_of(tensor), size)))
        booked.update(map(storage_of, results))
        self.made = {
            address: entry
            for address, entry in self.made.items()
            if address not in booked and self.tensors.is_alive(address)
        }

    def book_freed(self) -> None:
        """Charge other memory that was freed with the graph, such as a checkpoint's cache."""
        for address, (size, call) in self.made.items():
            if not self.tensors.is_alive(address):
                charge(call, size)

    def forget(self) -> None:
        """Begin anew, for a callable that may run another forward pass."""
        self.fresh, self.saved, self.made = [], [], {}


def charge(call: Call, size: int) -> None:
    call["saved_bytes"] = call.get("saved_bytes", 0) + size
