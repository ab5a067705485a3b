"""Tensors that read the user's memory, and get their own as soon as anything could write to it.

PyTorch has such copy-on-write storages. But `torch._lazy_clone` turns its source into one too, so
that the user's next write could move the user's weight, and it refuses memory that is mapped from
a file, shared, or NumPy's. So an empty storage is cloned here, and the clone is then pointed at
the user's memory.
"""

import ctypes
import enum
import gc
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import torch
from torch._subclasses import FakeTensor

from ._values import storage_of

ALIGNMENT = 512  # Kernels are chosen by the alignment of their operands.
LARGEST_ARRAY_BYTES = 1 << 20  # NumPy has no copy-on-write, so a larger array is lent read-only.
SPARE_OWNERS = 256
TRIAL_BYTES = 77  # No other field of a storage has this value.
Fields = ctypes.c_size_t * 8  # The start of a c10::StorageImpl.
internals: Any = torch._C


class Memory(enum.Enum):
    """Where a stand-in's tensors have their values."""

    BORROWED = enum.auto()
    COPIED = enum.auto()  # For code that fails on a lazy clone.
    SHARED = enum.auto()  # Writes go into the user's memory, and those that are seen are undone.


def bytes_of(storage: torch.UntypedStorage) -> torch.Tensor:
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


@cache
def anchor_on(device: torch.device) -> torch.Tensor:
    """Return an empty tensor whose clones are never the last owner, and so copy before a write.

    A copy that runs out of memory gives up one share of ownership too many, and PyTorch aborts the
    process if that count ever falls below zero. So spare clones are kept, even past Python's exit.
    """
    anchor = torch.empty(0, dtype=torch.uint8, device=device)
    spares = [torch._lazy_clone(anchor) for _ in range(SPARE_OWNERS)]
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(spares))
    return anchor


def pointed_at(source: torch.UntypedStorage, places: tuple[int, int]) -> torch.UntypedStorage:
    """Return a lazy clone of `source`. `places` has the indices of its address and size fields."""
    clone: Any = torch._lazy_clone(anchor_on(source.device)).untyped_storage()
    fields = Fields.from_address(clone._cdata)
    fields[places[0]], fields[places[1]] = source.data_ptr(), source.nbytes()
    clone.keeps_alive = source
    return clone  # type: ignore[no-any-return]


@cache
def places_of_fields() -> tuple[int, int] | None:
    """Return the indices of a storage's address and size fields, or None if borrowing fails."""
    source = torch.ones(TRIAL_BYTES, dtype=torch.uint8, device="cpu")
    try:
        trial = torch._lazy_clone(source.clone())
        fields = Fields.from_address(trial.untyped_storage()._cdata)[:]
        places = fields.index(internals._data_address(trial)), fields.index(TRIAL_BYTES)
        clone = bytes_of(pointed_at(source.untyped_storage(), places))
        return places if torch.equal(clone.add_(1), source + 1) else None
    except (AttributeError, RuntimeError, ValueError):
        return None


def is_dense(tensor: torch.Tensor) -> bool:
    """True if a storage, an offset, sizes and strides say all about the tensor's values."""
    return (
        tensor.layout == torch.strided
        and not (tensor.is_meta or tensor.is_nested or tensor.is_quantized)
        and not (tensor.is_conj() or tensor.is_neg() or is_wrapper(tensor))
        and storage_of(tensor) != 0
    )


def is_wrapper(tensor: torch.Tensor) -> bool:
    """True for a subclass that has no memory, and runs its operators on tensors inside it."""
    dispatches = type(tensor).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__
    return dispatches and not (storage_of(tensor) and internals._data_address(tensor))


def is_sparse(tensor: torch.Tensor) -> bool:
    return (
        tensor.layout != torch.strided and "sparse" in str(tensor.layout) and not is_wrapper(tensor)
    )


def sparse_parts(tensor: torch.Tensor) -> list[torch.Tensor]:
    """Return a sparse tensor's values, and then its indices."""
    if tensor.layout == torch.sparse_coo:
        return [tensor._values(), tensor._indices()]
    if tensor.layout in (torch.sparse_csr, torch.sparse_bsr):
        return [tensor.values(), tensor.crow_indices(), tensor.col_indices()]
    return [tensor.values(), tensor.ccol_indices(), tensor.row_indices()]


def span_of(tensor: torch.Tensor) -> tuple[int, int]:
    """Return the first byte of a dense tensor in its storage, and the byte after its last."""
    first = int(tensor.storage_offset())
    length = tensor.numel()
    if length and not tensor.is_contiguous():
        sizes = zip(tensor.shape, tensor.stride(), strict=True)
        length = 1 + sum((size - 1) * stride for size, stride in sizes)
    return first * tensor.element_size(), (first + length) * tensor.element_size()


class Loans(list[weakref.ref[torch.UntypedStorage]]):
    def end(self) -> None:
        """Copies what a hook has kept of the borrowed memory, since the user may free that."""
        if any(loan() is not None for loan in self):
            gc.collect()
        for loan in self:
            if (storage := loan()) is not None:
                with suppress(RuntimeError):  # There is no room for the copy.
                    storage.data_ptr()


class Lender:
    """Makes tensors with the user's values. Tensors that shared a storage share one again."""

    def __init__(self, tensors: Iterable[torch.Tensor], memory: Memory, loans: Loans) -> None:
        self.memory, self.loans = memory, loans
        self.users_memory: list[torch.UntypedStorage] = []
        self.spans: dict[int, tuple[int, int]] = {}  # By the address of the user's storage.
        self.lent: dict[int, tuple[torch.UntypedStorage, int]] = {}  # The loan, and its start.
        self.sources: dict[int, torch.UntypedStorage] = {}  # By the address of the loan.
        self.dense: set[int] = set()  # The ids of the dense ones among `tensors`.
        for tensor in tensors:
            if is_dense(tensor):
                self.dense.add(id(tensor))
                self.add_span(tensor)
            elif is_sparse(tensor):
                for part in filter(is_dense, sparse_parts(tensor)):
                    self.add_span(part)

    def add_span(self, tensor: torch.Tensor) -> None:
        address, (start, end) = storage_of(tensor), span_of(tensor)
        first, last = self.spans.get(address, (start, end))
        self.spans[address] = min(first, start), max(last, end)

    def lend(self, tensor: Any, copy_of: Callable[[Any], Any]) -> torch.Tensor:  # noqa: ANN401 - any subclass
        """Return a new leaf of the same class with no hooks, so that no gradient reaches the user.

        `copy_of` gives the copies of the tensors inside a wrapper.
        """
        kind = type(tensor)
        made: torch.Tensor
        if isinstance(tensor, FakeTensor):
            made = tensor.detach()
        elif hasattr(tensor, "__tensor_flatten__"):
            names, context = tensor.__tensor_flatten__()
            inner = {name: copy_of(getattr(tensor, name)) for name in names}
            made = kind.__tensor_unflatten__(inner, context, tensor.shape, tensor.stride())
        elif is_wrapper(tensor):
            form = {"dtype": tensor.dtype, "layout": tensor.layout, "device": tensor.device}
            made = torch.Tensor._make_wrapper_subclass(kind, tensor.shape, tensor.stride(), **form)
        else:
            with internals._DisableTorchDispatch():
                made = self.lend_values(tensor)
                if type(made) is not kind:
                    made = torch.Tensor._make_subclass(kind, made)
        if tensor.requires_grad:
            made.requires_grad = True
        return made

    def lend_values(self, tensor: torch.Tensor) -> torch.Tensor:
        if id(tensor) in self.dense:
            return self.lend_dense(tensor)
        if tensor.is_meta:
            return tensor.data
        if is_sparse(tensor):
            values, *indices = map(self.lend_values, sparse_parts(tensor))
            form: dict[str, Any] = {
                "size": tensor.shape,
                "device": tensor.device,
                "check_invariants": False,
            }
            if tensor.layout == torch.sparse_coo:
                return torch.sparse_coo_tensor(
                    indices[0], values, is_coalesced=tensor.is_coalesced(), **form
                )
            return torch.sparse_compressed_tensor(
                indices[0], indices[1], values, layout=tensor.layout, **form
            )
        return self.lend_dense(tensor) if is_dense(tensor) else tensor.detach().clone()

    def lend_dense(self, tensor: torch.Tensor) -> torch.Tensor:
        address, whole = storage_of(tensor), tensor.untyped_storage()
        if not tensor.numel() or self.spans[address][1] > whole.nbytes():
            return tensor.new_empty_strided(tensor.shape, tensor.stride())
        if address not in self.lent:
            self.lent[address] = self.lend_storage(whole, *self.spans[address])
        storage, start = self.lent[address]
        offset = tensor.storage_offset() - start // tensor.element_size()
        empty = torch.empty(0, dtype=tensor.dtype, device=tensor.device)
        # TorchLens wraps the methods that work in place, and asks for a writable pointer there.
        internals.TensorBase.set_(empty, storage, offset, tensor.shape, tensor.stride())
        return empty

    def lend_array(self, array: Any) -> Any:  # noqa: ANN401 - NumPy's
        """Return a NumPy array's copy. If the array shares a tensor's memory, the copies do too."""
        address = array.__array_interface__["data"][0]
        for (storage, _), source in zip(self.lent.values(), self.users_memory, strict=True):
            offset = address - source.data_ptr()
            if source.device.type == "cpu" and 0 <= offset < source.nbytes():
                with suppress(ValueError):  # The array reaches beyond the tensor.
                    memory = bytes_of(storage).numpy()
                    return type(array)(array.shape, array.dtype, memory, offset, array.strides)
        if array.nbytes <= LARGEST_ARRAY_BYTES or self.memory is Memory.COPIED:
            return array.copy("K")
        view = array.view()
        view.flags.writeable = False
        return view

    def lend_storage(
        self, whole: torch.UntypedStorage, start: int, end: int
    ) -> tuple[torch.UntypedStorage, int]:
        """Return a storage for a range of bytes, and the offset in `whole` at which it starts.

        A batch may be a slice of a whole data set, which a write to the batch must not copy.
        """
        if 2 * (end - start) >= whole.nbytes():
            start, end = 0, whole.nbytes()
        start -= start % ALIGNMENT
        source = whole[start:end]
        self.users_memory.append(source)
        if self.memory is Memory.SHARED:
            return source, start
        borrows = self.memory is Memory.BORROWED and whole.device.type in ("cpu", "cuda")
        if not borrows or not (places := places_of_fields()):
            return source.clone(), start
        loan = pointed_at(source, places)
        self.sources[loan._cdata] = source
        self.loans.append(weakref.ref(loan))
        return loan, start
