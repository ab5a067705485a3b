"""Notices work that no operator does: that of NumPy, or of a kernel that is launched directly."""

import weakref
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import torch

from ._borrowing import bytes_of
from ._dispatching import COLLECTIVES
from ._saving import Call
from ._subclasses import PLAIN
from ._values import storage_of

internals: Any = torch._C
PIECE_BYTES = 1 << 24


def are_equal(a: torch.UntypedStorage, b: torch.UntypedStorage) -> bool:
    """Compare two storages piece by piece on the host, so that a full GPU needs no spare room."""
    pieces = zip(bytes_of(a).split(PIECE_BYTES), bytes_of(b).split(PIECE_BYTES), strict=False)
    return all(torch.equal(one.cpu(), other.cpu()) for one, other in pieces)


class EmptyMemory:
    """Finds reads of memory that no operator has filled, which other code must have written."""

    def __init__(self) -> None:
        self.empty: dict[int, int] = {}  # By the address of the memory: the call that made it.
        self.unwritten: set[int] = set()

    def after_call(
        self,
        place: int,
        call: Call,
        read: list[torch.Tensor],
        written: list[torch.Tensor],
        results: list[torch.Tensor],
    ) -> None:
        name = call["op"].removeprefix("aten::")
        if self.empty:
            for tensor in read if name.startswith(COLLECTIVES) else written:
                self.empty.pop(storage_of(tensor), None)
            takes_shape = name.startswith("new_") or name.endswith(("_like", "_as"))
            if not takes_shape and not call.get("aliases"):
                # With a factor of 0, `addmm` and its like ignore their first operand.
                ignores = len(read) > 2 and dict(call["arguments"]).get("beta") in (0, "0.0")
                self.check(read[1:] if ignores else read)
        if name.startswith(("empty", "new_empty")) and results and results[0].numel():
            self.empty[storage_of(results[0])] = place

    def check(self, tensors: list[torch.Tensor]) -> None:
        self.unwritten.update(self.empty[s] for s in map(storage_of, tensors) if s in self.empty)


class DirectWrites:
    """Finds memory that other code may have changed between two operators.

    Each result is marked as copy-on-write, with no other owner. That costs nothing, and the mark
    goes as soon as anybody asks for a writable pointer. NumPy asks for one even to read, so on the
    CPU the values are kept at that moment, and compared later.
    """

    def __init__(self, sources: Mapping[int, torch.UntypedStorage], watches: bool) -> None:
        """`sources` has the first values of the memory that the stand-in has borrowed."""
        self.watches = watches
        # This set and the following members hold the addresses of storages.
        self.marked = set(sources)
        self.values = dict(sources)  # The values that the operators have left in each storage.
        self.exposed: set[int] = set()  # The storages to which other code holds a pointer.
        self.made: dict[int, weakref.ref[torch.UntypedStorage]] = {}
        self.found = False

    def before_exposing(self, tensor: torch.Tensor) -> None:
        address = storage_of(tensor)
        if address in self.marked and address in self.made and tensor.is_cpu:
            self.marked.remove(address)
            self.exposed.add(address)
            with internals._DisableTorchDispatch():
                self.values[address] = tensor.untyped_storage().clone()

    def check(self, tensors: list[torch.Tensor]) -> None:
        """Look for direct writes to an operator's operands, or to the module's results."""
        for tensor in tensors:
            address = storage_of(tensor)
            if address in self.marked and not internals._is_cow_tensor(tensor):
                self.marked.remove(address)
                self.exposed.add(address)
                self.found |= address not in self.values
            if address in self.exposed and address in self.values and not self.found:
                now, before = tensor.untyped_storage(), self.values[address]
                self.found = not are_equal(now, before)

    def release(self, tensors: list[torch.Tensor]) -> None:
        """Stop watching the tensors, because an operator is about to write to them."""
        for tensor in tensors:
            address = storage_of(tensor)
            self.values.pop(address, None)
            if address in self.marked:
                self.marked.remove(address)
                tensor.untyped_storage().data_ptr()

    def forgive(self, read: list[torch.Tensor]) -> None:
        """Mark an operator's operands again, since it may have asked for writable pointers."""
        for tensor in read:
            address = storage_of(tensor)
            if address in self.marked and not internals._is_cow_tensor(tensor):
                self.release([tensor])
                if address in self.made:
                    self.watch(tensor)

    def watch(self, tensor: torch.Tensor) -> None:
        """Start watching a tensor, whose memory the run must have allocated."""
        address = storage_of(tensor)
        if (
            not self.watches
            or address in self.marked
            or type(tensor) not in PLAIN
            or tensor.is_meta
        ):
            return
        storage = tensor.untyped_storage()
        if address in self.exposed:
            if address not in self.values:
                self.values[address] = storage.clone()
            return
        with suppress(RuntimeError):  # The memory belongs to another library.
            torch._lazy_clone(tensor)
            self.marked.add(address)
            self.made[address] = weakref.ref(storage, lambda _: self.values.pop(address, None))

    def close(self) -> None:
        """Remove the marks from memory that outlives the run, such as what a hook keeps."""
        made, self.made, self.values = self.made, {}, {}
        for reference in made.values():
            if (storage := reference()) is not None:
                # The storage was resized, and the run has already failed for that reason.
                with suppress(RuntimeError):
                    storage.data_ptr()
