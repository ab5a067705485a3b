"""Numbers the tensors of one run, without keeping any alive."""

from collections.abc import Callable
from typing import Any

import torch
from torch.multiprocessing.reductions import StorageWeakRef

from ._borrowing import sparse_parts
from ._subclasses import (
    PLAIN,
    Facts,
    memory_of,
    operand_type,
    scales_beside,
    unsharded_shape,
    weight_type,
)
from ._values import storage_of

# A tensor's number, and the number of the type in which it was seen.
Pair = tuple[int, int]


def sparse_sizes(tensor: torch.Tensor) -> tuple[int, int]:
    """Return how many elements a sparse tensor stores, and the bytes of their indices."""
    values, *indices = sparse_parts(tensor)
    return values.numel(), sum(each.nbytes for each in indices)


def is_array(tensor: torch.Tensor) -> bool:
    """Return True for an activation or a weight, and False for indices or a scalar."""
    return (tensor.is_floating_point() or tensor.is_complex()) and tensor.numel() > 1


class Tensors:
    """A tensor is known by its address, and otherwise by that of its memory, as `x.data` is."""

    def __init__(self, twin_of: Callable[[torch.Tensor, int], int | None]) -> None:
        """`twin_of` gives the number of the stored tensor that an unknown one stands for."""
        self.twin_of = twin_of
        self.count = 0
        self.types: dict[tuple[Any, Facts], int] = {}
        self.stored: list[dict[str, object]] = []
        self.owners: dict[int, int] = {}  # The module of each stored tensor.
        self.by_address: dict[int, int] = {}
        # The numbers of the inputs and the stored tensors, by address.
        self.first_numbers: dict[int, int] = {}
        self.has_shards = False
        self.last_write: dict[int, int] = {}  # By the address of the memory.
        self.made: set[int] = set()  # The memory that the run has allocated.
        self.weights: set[int] = set()
        self.by_place: dict[tuple[int, int, int], int] = {}
        self.pins: list[object] = []  # Weak references keep an address from being used again.
        self.memories: dict[int, StorageWeakRef] = {}
        # The device and the bytes of each memory that was there before the run.
        self.resident: dict[int, tuple[torch.device, int]] = {}
        self.resident_numbers: dict[int, int] = {}  # The first tensor in each of those.
        self.unexplained_tensors: set[int] = (
            set()
        )  # The addresses of the arrays that no call has made.

    def type_of(self, tensor: torch.Tensor) -> int:
        key: tuple[Any, Facts]
        if tensor.is_nested:
            key = tensor.dtype, (("shape", None),)
        elif type(tensor) not in PLAIN:
            key = operand_type(tensor)
        else:
            key = tensor.dtype, (("shape", tensor.shape),)
        if tensor.layout != torch.strided and "sparse" in str(tensor.layout):
            key = key[0], (*key[1], ("sparse", sparse_sizes(tensor)))
        return self.types.setdefault(key, len(self.types))

    def type_list(self) -> list[dict[str, object]]:
        return [
            {"dtype": str(dtype).removeprefix("torch."), **dict(facts)}
            for dtype, facts in self.types
        ]

    def name(self, tensor: torch.Tensor, number: int) -> None:
        self.by_address[tensor._cdata] = number
        self.pins.append(torch._C._WeakTensorRef(tensor))  # type: ignore[attr-defined]

    def add(self, tensor: torch.Tensor, made: bool = False, written: bool = False) -> Pair:
        """Give a tensor a new number, even if it had one before an operator changed it in place."""
        number = self.count
        self.count += 1
        self.name(tensor, number)
        storage = storage_of(tensor)
        if storage and storage not in self.last_write:
            self.remember_memory(tensor, number)
            if made:
                self.made.add(storage)
        elif storage and written:
            self.last_write[storage] = number
        if not made:
            self.first_numbers[tensor._cdata] = number
            self.add_resident(tensor, number)
        return number, self.type_of(tensor)

    def remember_memory(self, tensor: torch.Tensor, number: int) -> None:
        if storage := storage_of(tensor):
            self.memories[storage] = StorageWeakRef(tensor.untyped_storage())
            self.last_write[storage] = number

    def add_resident(self, tensor: torch.Tensor, number: int) -> None:
        """Count a tensor's memory as present before the run.

        Views of one memory count once, and a slice of a larger tensor counts only its own part.
        """
        for part in memory_of(tensor):
            storage = storage_of(part)
            before = self.resident.get(storage, (part.device, 0))[1]
            most = part.untyped_storage().nbytes() if storage else part.nbytes
            self.resident[storage or part._cdata] = part.device, min(before + part.nbytes, most)
            self.resident_numbers.setdefault(storage or part._cdata, number)

    def is_alive(self, storage: int) -> bool:
        return not self.memories[storage].expired()

    def add_stored(
        self, tensor: torch.Tensor, name: str, role: str, module: int, holder: object = None
    ) -> int:
        """Add a weight or a constant, and return its number.

        Two tensors that lie in the same place are tied, and get one number.
        """
        if (number := self.by_address.get(tensor._cdata)) is not None:
            return number
        # An empty placeholder, as DeepSpeed leaves, may share its place with any other.
        storage = storage_of(tensor) if tensor.numel() else 0
        place = (storage, int(tensor.storage_offset()) if storage else 0, tensor.numel())
        if (number := self.by_place.get(place) if storage else None) is not None:
            self.name(tensor, number)
            return number
        number, kind = self.add(tensor)
        self.by_place[place] = number
        self.owners[number] = module
        self.weights.add(storage)
        if whole := weight_type(tensor, holder):
            kind = self.types.setdefault(whole, len(self.types))
            self.add_parts(tensor, number, holder)
        self.stored.append(
            {"id": number, "name": name, "role": role, "module": module, "type": kind}
        )
        return number

    def add_parts(self, weight: torch.Tensor, number: int, holder: object) -> None:
        """Give the integers and the scales inside a quantized weight that weight's number."""
        whole = unsharded_shape(weight)
        self.has_shards |= whole is not None and (
            whole != weight.shape or type(weight) not in PLAIN
        )
        for part in (*memory_of(weight), *scales_beside(weight, holder)):
            if part._cdata not in self.by_address:
                self.name(part, number)
                self.weights.add(storage_of(part))
                self.remember_memory(part, number)

    def number_of(self, tensor: torch.Tensor) -> int | None:
        number = self.by_address.get(tensor._cdata)
        return self.last_write.get(storage_of(tensor)) if number is None else number

    def find(self, tensor: torch.Tensor, module: int) -> Pair:
        """Return a tensor's number and type. A new tensor is stored, as one from outside."""
        number = self.number_of(tensor)
        if number is None and (number := self.twin_of(tensor, module)) is not None:
            self.name(tensor, number)
            self.weights.add(storage_of(tensor))
            self.remember_memory(tensor, number)
        if number is None:
            role = "param" if isinstance(tensor, torch.nn.Parameter) else "constant"
            number = self.add_stored(tensor, f"{role} {len(self.stored)}", role, module)
            if role == "constant" and is_array(tensor):
                self.unexplained_tensors.add(tensor._cdata)
        return number, self.type_of(tensor)
