"""Follows each block of memory that a step allocates, until it is freed.

core/sources/live/memory.cpp reads the result.
"""

import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from ._dispatching import operator_of
from ._meta import MetaResults
from ._subclasses import PLAIN, memory_of
from ._tensors import Tensors
from ._undo import interruptibly
from ._values import flat_tensors, storage_of


@dataclass(slots=True)
class Block:
    device: str
    size: int
    first: int
    last: int | None = None


def run_below_autograd(function: Any, args: Any, kwargs: Any) -> Any:  # noqa: ANN401 - any call
    return interruptibly(function, *args, **kwargs)


def main_device(types: Iterable[str]) -> str:
    """Return the type of device that the work is on. What lies beside it is the host's."""
    return min(types, key=lambda name: (name == "cpu", name == "meta"), default="cpu")


def existing(tensors: Tensors) -> list[tuple[int, int]]:
    """Return a tensor's number and the bytes, for each memory that was there before the run."""
    device = main_device(place.type for place, _ in tensors.resident.values())
    return [
        (tensors.resident_numbers[memory], size)
        for memory, (place, size) in tensors.resident.items()
        if place.type == device
    ]


class Allocations(TorchDispatchMode):
    """As a mode, it sees the parts of an operator that the recorder takes whole."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False

    def __init__(self, calls: list[Any], meta: MetaResults) -> None:
        """`calls` are the recorder's finished calls."""
        super().__init__()  # type: ignore[no-untyped-call]
        self.calls, self.meta = calls, meta
        self.moments: list[int] = []  # The call that runs at each moment.
        self.blocks: list[Block] = []
        self.held: dict[int, tuple[Block, object]] = {}  # By address, with a weak reference.

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # noqa: ANN401
        read = flat_tensors([args, list(kwargs.values())] if kwargs else args)
        if read and read[0].is_meta and not operator_of(func).writes:
            result = self.meta.run(func, args, kwargs or {}, read, run_below_autograd)
        else:
            result = run_below_autograd(func, args, kwargs or {})
        self.note(read, flat_tensors(result))
        return result

    def note(self, read: list[torch.Tensor], results: list[torch.Tensor]) -> None:
        """Add the memory of each result, unless an operand or an earlier result has it."""
        known = set(map(storage_of, self.parts_of(read)))
        now = len(self.moments)
        is_new_call = not self.moments or self.moments[-1] != len(self.calls)
        count = len(self.blocks)
        for tensor in self.parts_of(results):
            if not (address := storage_of(tensor)):
                continue
            storage = tensor.untyped_storage()
            if address in self.held:  # An operator may enlarge the tensor that it writes to.
                block = self.held[address][0]
                block.size = max(block.size, storage.nbytes())
            elif address not in known:
                self.blocks.append(Block(tensor.device.type, storage.nbytes(), now))
                self.held[address] = self.blocks[-1], weakref.ref(storage, self.freeing(address))
        if is_new_call or len(self.blocks) > count:
            self.moments.append(len(self.calls))

    @staticmethod
    def parts_of(tensors: list[torch.Tensor]) -> list[torch.Tensor]:
        if all(type(each) in PLAIN and each.layout == torch.strided for each in tensors):
            return tensors
        return [part for each in tensors for part in memory_of(each)]

    def freeing(self, address: int) -> Callable[[object], None]:
        def free(_: object) -> None:
            block = self.held.pop(address)[0]
            block.last = max(len(self.moments) - 1, block.first)

        return free

    def finish(self) -> dict[str, object]:
        """Return the moments, and each block's bytes and its first and last moment."""
        self.held.clear()
        device, end = main_device({each.device for each in self.blocks}), len(self.moments)
        return {
            "moments": self.moments[:],
            "blocks": [
                (each.size, each.first, end if each.last is None else each.last)
                for each in self.blocks
                if each.device == device and each.size
            ],
        }
