"""Finds and replaces the tensors in arguments and results, however they are nested."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

import torch

DEEPEST = 8
OPAQUE = (torch.Tensor, torch.ScriptObject, torch.nn.Module, type, ModuleType, FunctionType)
PLAIN = (dict, list, tuple, deque)
# What every module has, and no user's value.
MODULE_OWN = frozenset(vars(torch.nn.Module())) - {"_buffers"}


def slots_of(value: object) -> dict[str, object]:
    if isinstance(value, OPAQUE) or not hasattr(value, "__slots__"):
        return {}
    members = inspect.getmembers(type(value), lambda each: type(each) is MemberDescriptorType)
    return {name: getattr(value, name) for name, _ in members if hasattr(value, name)}


def members_of(value: object) -> Iterator[tuple[object, object]]:
    """The items of a container, or the attributes of an object such as a cache."""
    if isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, (tuple, list, deque)):
        yield from zip(getattr(value, "_fields", range(len(value))), value, strict=True)
    elif not isinstance(value, OPAQUE):
        yield from getattr(value, "__dict__", {}).items()
        yield from slots_of(value).items()


def walk(value: object, objects: bool = True) -> Iterator[tuple[str, object]]:
    """The value and everything in it, each once and with a dotted name.

    Without `objects`, it enters Python's own containers alone.
    """
    seen: set[int] = set()
    pending = [("", value, 0)]
    while pending:
        path, found, depth = pending.pop()
        if isinstance(found, (int, float, str)) or id(found) in seen:
            continue
        seen.add(id(found))
        yield path, found
        if depth < DEEPEST and (objects or isinstance(found, PLAIN)):
            inside = [(f"{path}.{key}".lstrip("."), v, depth + 1) for key, v in members_of(found)]
            pending += reversed(inside)


def tensors_in(value: object) -> list[tuple[str, torch.Tensor]]:
    return [(name, found) for name, found in walk(value) if isinstance(found, torch.Tensor)]


def held_by(module: torch.nn.Module) -> dict[str, object]:
    """Its buffers, and those attributes that may hold tensors. Parameters are left out."""
    return {
        name: value
        for name, value in vars(module).items()
        if name not in MODULE_OWN and isinstance(value, (torch.Tensor, *PLAIN))
    }


class Replacer:
    """Swaps tensors where they are held, which a `Snapshot` must undo. Tuples are made anew."""

    def __init__(self, change: Callable[[torch.Tensor], torch.Tensor]) -> None:
        self.change = change
        self.done: dict[int, tuple[object, object]] = {}

    def in_module(self, module: torch.nn.Module) -> None:
        for name, value in held_by(module).items():
            vars(module)[name] = self.in_value(value, objects=False)

    def in_value(self, value: Any, objects: bool = True, depth: int = 0) -> Any:  # noqa: ANN401
        if id(value) in self.done:
            return self.done[id(value)][1]
        if isinstance(value, torch.Tensor):
            return self.done.setdefault(id(value), (value, self.change(value)))[1]
        if depth == DEEPEST or not (objects or isinstance(value, PLAIN)):
            return value
        self.done[id(value)] = value, value
        before = dict(members_of(value))
        after = {key: self.in_value(item, objects, depth + 1) for key, item in before.items()}
        for key in (key for key in after if after[key] is not before[key]):
            if isinstance(value, tuple):
                made = getattr(value, "_make", type(value))(after.values())
                self.done[id(value)] = value, made
                return made
            if isinstance(value, (Mapping, *PLAIN)):
                value[key] = after[key]  # type: ignore[index]
            else:
                object.__setattr__(value, str(key), after[key])
        return value


def by_name(
    model: torch.nn.Module, args: tuple[object, ...], kwargs: Mapping[str, object]
) -> dict[str, object]:
    """The arguments, under the names that `forward` gives them."""
    try:
        parameters = inspect.signature(getattr(model, "_orig_mod", model).forward).parameters
    except (AttributeError, TypeError, ValueError):
        return {"args": args, **kwargs}
    names = [p.name for p in parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    return {**dict(zip(names, args, strict=False)), "args": args[len(names) :], **kwargs}


def storage_of(tensor: torch.Tensor) -> int:
    """The same for all views of one memory, on the meta device too. 0 if it has none."""
    try:
        address: int = torch._C._storage_address(tensor)  # type: ignore[attr-defined]
    except RuntimeError:
        return 0
    return address
