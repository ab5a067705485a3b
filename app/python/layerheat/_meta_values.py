"""Answers a module on the meta device that asks for the values of its masks and positions.

Those follow from its arguments, and from numbers that the code itself gives, as in `arange`. The
calls that make them are noted, and are run on the CPU only if the module asks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch

from ._dispatching import Operator
from ._values import flat_tensors, map_items, storage_of

MOST_ELEMENTS = 1 << 26
CPU = torch.device("cpu")
ORDINARY_TOKEN = 7  # Special tokens have the first few numbers, or the last.


@dataclass(frozen=True)
class Placeholder:
    """Stands for a meta tensor in a noted call, which must not keep the tensor alive."""

    address: int
    shape: torch.Size
    dtype: torch.dtype


def usual_values(name: str, tensor: torch.Tensor) -> Callable[[], torch.Tensor] | None:
    """Return a function that makes an argument's usual values, or None for an unknown name.

    The values describe whole sequences of text with no padding.
    """
    shape, dtype = tensor.shape, tensor.dtype
    if name.endswith(("position_ids", "cache_position")) and tensor.dim():
        return lambda: torch.arange(shape[-1], dtype=dtype, device=CPU).expand(shape).clone()
    if name.endswith(("token_type_ids", "key_padding_mask")):
        return partial(torch.zeros, shape, dtype=dtype, device=CPU)
    if name.endswith("input_ids"):
        return partial(torch.full, shape, ORDINARY_TOKEN, dtype=dtype, device=CPU)
    if name.endswith("attention_mask") and tensor.dim() == 2:
        return partial(torch.ones, shape, dtype=dtype, device=CPU)
    return None


class MetaValues:
    def __init__(self) -> None:
        # By address, the tensors whose values can be worked out, with the arguments they rest on.
        self.known: dict[int, frozenset[str]] = {}
        self.spoiled: set[int] = set()  # The memory into which unknown values were written.
        self.pending: list[tuple[Callable[[], object], list[int]]] = []
        self.tokens: dict[int, str] = {}  # By address: the names of the arguments that hold tokens.
        self.values: dict[int, torch.Tensor] = {}
        self.assumed: set[str] = set()  # The arguments whose usual values an answer has used.

    def add_argument(
        self, name: str, tensor: torch.Tensor, real: torch.Tensor | None = None
    ) -> None:
        """Note how to make an argument's values. `real` is the user's tensor, if it has values."""
        if real is not None:
            self.known[tensor._cdata] = frozenset()
            self.pending.append((real.detach().cpu().clone, [tensor._cdata]))
        elif tensor.is_meta and (make := usual_values(name, tensor)):
            self.known[tensor._cdata] = frozenset([name])
            self.pending.append((make, [tensor._cdata]))
            if name.endswith("input_ids"):
                self.tokens[tensor._cdata] = name

    def is_known(self, tensor: torch.Tensor) -> bool:
        return tensor.is_cpu or (
            tensor._cdata in self.known and storage_of(tensor) not in self.spoiled
        )

    def sources_of(self, tensors: list[torch.Tensor]) -> frozenset[str]:
        return frozenset().union(*(self.known.get(tensor._cdata, ()) for tensor in tensors))

    def after_call(
        self,
        call: tuple[Any, Any, Any],
        operator: Operator,
        read: list[torch.Tensor],
        written: list[torch.Tensor],
        results: list[torch.Tensor],
    ) -> None:
        """Note a call on the meta device, so that it can be repeated on the CPU.

        `call` has the function and its arguments.
        """
        name = operator.name.removeprefix("aten::")
        # A list of indices has no values here, but every token is taken to be the same.
        if name == "index" and read[0]._cdata in self.tokens:
            self.add_argument(self.tokens[read[0]._cdata], results[0])
            return
        if name.endswith("_like") or name.startswith("new_"):
            read = []
        elif name.endswith("_as"):
            read = read[:1]
        if (
            all(map(self.is_known, read))
            and not (operator.draws or "empty" in name)
            and all(type(t) is torch.Tensor and t.numel() <= MOST_ELEMENTS for t in results)
        ):
            self.known.update((tensor._cdata, self.sources_of(read)) for tensor in results)
            function, *arguments = call
            run = partial(self.run, function, *map(self.noted, arguments))
            self.pending.append((run, [tensor._cdata for tensor in results]))
        else:
            self.spoiled.update(map(storage_of, written))

    def noted(self, value: object) -> Any:  # noqa: ANN401 - like `value`
        if isinstance(value, torch.Tensor):
            is_meta = value.is_meta
            return Placeholder(value._cdata, value.shape, value.dtype) if is_meta else value.clone()
        if isinstance(value, torch.device):
            return CPU
        return map_items(self.noted, value)

    def real(self, value: object) -> Any:  # noqa: ANN401 - like `value`
        if not isinstance(value, Placeholder):
            return map_items(self.real, value)
        if value.address in self.values:
            return self.values[value.address]
        return torch.empty((), dtype=value.dtype, device=CPU).expand(value.shape)

    def run(self, function: Any, args: Any, kwargs: Any) -> object:  # noqa: ANN401 - any call
        return function(*self.real(args), **self.real(kwargs))

    def can_answer(self, read: list[torch.Tensor]) -> bool:
        """Return whether a call on these tensors can be answered from known values.

        Assumed tokens serve only for a yes or no, such as whether one of them is padding.
        """
        if any(name.endswith("input_ids") for name in self.sources_of(read)):
            return (
                len(read) == read[0].numel() == 1
                and read[0].dtype == torch.bool
                and self.is_known(read[0])
            )
        return any(tensor.is_meta and self.is_known(tensor) for tensor in read)

    def answer(self, call: tuple[Any, Any, Any], read: list[torch.Tensor]) -> Any:  # noqa: ANN401
        """Makes a call that needs values, with all the values that are known in their places."""
        for run, addresses in self.pending:
            self.values.update(zip(addresses, flat_tensors(run()), strict=False))
        self.pending.clear()

        def filled(value: object) -> object:
            if isinstance(value, torch.Tensor) and value.is_meta and self.is_known(value):
                return self.values[value._cdata]
            return map_items(filled, value)

        function, args, kwargs = call
        result = function(*map(filled, args), **{key: filled(v) for key, v in kwargs.items()})
        self.assumed |= self.sources_of(read)
        to_host = function.__name__.startswith(("cpu", "to.", "_to_copy", "copy_"))
        return result if to_host else on_meta(result)


def on_meta(value: object) -> object:
    return value.to("meta") if isinstance(value, torch.Tensor) else map_items(on_meta, value)
