"""Finds and names the tensors in arguments and results, however they are nested."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType, ModuleType
from typing import Any

import torch

from ._structure import slot_values

DEEPEST = 8
OPAQUE = (
    torch.Tensor,
    torch.ScriptObject,
    torch.nn.Module,
    torch.optim.Optimizer,
    type,
    ModuleType,
    FunctionType,
)


def members_of(value: object) -> Iterator[tuple[object, object]]:
    """Return the items of a container, or the attributes of an object such as a cache."""
    if isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, (tuple, list, deque)):
        yield from zip(getattr(value, "_fields", range(len(value))), value, strict=True)
    elif not isinstance(value, OPAQUE):
        yield from getattr(value, "__dict__", {}).items()
        yield from ((slot.__name__, item) for slot, item in slot_values(value).items())


def walk(value: object, repeats_tensors: bool = False) -> Iterator[tuple[str, object]]:
    """Go through the value and everything in it, each once and with a dotted name."""
    seen: set[int] = set()
    pending = [("", value, 0)]
    while pending:
        path, found, depth = pending.pop()
        if isinstance(found, (int, float, str)) or id(found) in seen:
            continue
        if not (repeats_tensors and isinstance(found, torch.Tensor)):
            seen.add(id(found))
        yield path, found
        if depth < DEEPEST:
            inside = [(f"{path}.{key}".lstrip("."), v, depth + 1) for key, v in members_of(found)]
            pending += reversed(inside)


def flat_tensors(value: object) -> list[torch.Tensor]:
    if isinstance(value, torch.Tensor):
        return [value]
    if isinstance(value, (list, tuple)):
        return [tensor for item in value for tensor in flat_tensors(item)]
    return []


def map_items(convert: Callable[[Any], object], value: Any) -> Any:  # noqa: ANN401 - like `value`
    if type(value) in (list, tuple):
        return type(value)(map(convert, value))
    return {key: convert(item) for key, item in value.items()} if type(value) is dict else value


def signature_of(value: Any) -> object:  # noqa: ANN401
    """Return all that the form of an operator's result can depend on, in a hashable argument.

    Raises `TypeError` for an argument that has more to it, such as a sparse tensor.
    """
    kind = type(value)
    if kind in (list, tuple):
        return tuple(map(signature_of, value))
    if kind in (torch.Tensor, torch.nn.Parameter):
        if value.layout == torch.strided and not (value.is_nested or value.is_quantized):
            return value.shape, value.stride(), value.dtype
    elif not issubclass(kind, (torch.Tensor, torch.ScriptObject)):
        return kind, value
    raise TypeError


def tensors_in(value: object) -> list[tuple[str, torch.Tensor]]:
    return [(name, found) for name, found in walk(value) if isinstance(found, torch.Tensor)]


def by_name(
    model: torch.nn.Module, args: tuple[object, ...], kwargs: Mapping[str, object]
) -> dict[str, object]:
    """Return the arguments under the names that `forward` gives them."""
    try:
        forward = getattr(model, "_orig_mod", model).forward
        is_callable = hasattr(type(model), "meet_module")
        parameters = inspect.signature(
            vars(model)["function"] if is_callable else forward
        ).parameters
    except (AttributeError, TypeError, ValueError):
        return {"args": args, **kwargs}
    names = [p.name for p in parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    return {**dict(zip(names, args, strict=False)), "args": args[len(names) :], **kwargs}


def storage_of(tensor: torch.Tensor) -> int:
    """Return the address of a tensor's storage, or 0 if it has none.

    All views of one memory have the same address, on the meta device too.
    """
    try:
        address: int = torch._C._storage_address(tensor)  # type: ignore[attr-defined]
    except RuntimeError:
        return 0
    return address
