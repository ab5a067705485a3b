"""Finds the state that a callable can reach and change: through its object, closure and globals."""

import dis
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, TypeGuard

import torch

from ._callers import NOT_THE_USERS
from ._structure import CONTAINERS, SHARED_PACKAGES, Kind, kind_of
from ._surroundings import DEEPEST, MOST_VISITS, NOT_ENTERED, known_to, parts

STATEFUL = (
    torch.nn.Module,
    torch.optim.Optimizer,
    torch.optim.lr_scheduler.LRScheduler,
    torch.amp.GradScaler,
)
LIBRARIES = (*NOT_THE_USERS, dis.__file__.removesuffix("dis.py"))  # The last is Python's own.
LONGEST_CONTAINER = 64  # A longer one is taken for data, which a step does not change.
MISSING = object()


def is_users_file(file: str | None) -> bool:
    return bool(file and not file.startswith(LIBRARIES) and "-packages/" not in file)


def is_users_function(value: object) -> TypeGuard[FunctionType]:
    return type(value) is FunctionType and is_users_file(value.__code__.co_filename)


def methods_of(kind: type) -> list[FunctionType]:
    """Return the methods of a class that the user wrote."""
    return [
        each for base in kind.__mro__ for each in vars(base).values() if is_users_function(each)
    ]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


def named_by(function: FunctionType) -> Iterator[object]:
    """Yield what a function of the user's names, also as an attribute of an imported script."""
    names = {name for code in codes_in(function.__code__) for name in code.co_names}
    own = [value for value, _ in known_to(function)]
    for value in (*own, *(function.__globals__.get(name) for name in names)):
        if type(value) is ModuleType and is_users_file(vars(value).get("__file__")):
            yield from (vars(value)[name] for name in sorted(names & vars(value).keys()))
    yield from own


def is_small_state(value: Any) -> bool:  # noqa: ANN401
    if type(value) in CONTAINERS:
        return len(value) <= LONGEST_CONTAINER
    is_users = type(value) is SimpleNamespace or bool(methods_of(type(value)))
    return is_users and kind_of(type(value)) is Kind.OBJECT


def state_around(*roots: object) -> Iterator[Any]:
    """Yield the modules, optimizers, weights and user's functions that the roots lead to.

    The small containers and objects that those functions name are yielded too.
    """
    pending = deque((root, 0, False) for root in roots)
    seen: dict[int, object] = {}
    while pending and len(seen) < MOST_VISITS:
        value, depth, is_named = pending.popleft()
        kind = type(value)
        if id(value) in seen or kind_of(kind) is Kind.ATOM:
            continue
        seen[id(value)] = value
        is_weight = isinstance(value, torch.Tensor) and value.requires_grad and not value.grad_fn
        if is_weight or issubclass(kind, STATEFUL):
            yield value
            if issubclass(kind, torch.nn.Module):
                pending += ((each, depth + 1, False) for each in methods_of(kind))
        elif is_users_function(value):
            yield value
            pending += ((each, depth, True) for each in named_by(value))
        elif (
            depth < 2 * DEEPEST
            and not issubclass(kind, NOT_ENTERED)
            and not str(kind.__module__).startswith(SHARED_PACKAGES)
        ):
            if is_named and is_small_state(value):
                yield value
            inside = (*(part for part, _ in parts(value)), *methods_of(kind))
            pending += ((each, depth + 1, False) for each in inside)


class Variables:
    """The global and closure variables that some functions assign to, with their values now."""

    def __init__(self, found: list[Any]) -> None:
        self.globals: list[tuple[dict[str, object], str, object]] = []
        self.cells: list[tuple[CellType, object]] = []
        for function in filter(is_users_function, found):
            codes = codes_in(function.__code__)
            cells = dict(
                zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
            )
            for step in (each for code in codes for each in dis.get_instructions(code)):
                if step.opname == "STORE_GLOBAL":
                    names = function.__globals__
                    self.globals.append((names, step.argval, names.get(step.argval, MISSING)))
                elif step.opname == "STORE_DEREF" and step.argval in cells:
                    with suppress(ValueError):  # The cell is empty.
                        self.cells.append((cells[step.argval], cells[step.argval].cell_contents))

    def restore(self) -> None:
        for names, name, value in self.globals:
            if value is MISSING:
                names.pop(name, None)
            else:
                names[name] = value
        for cell, value in self.cells:
            cell.cell_contents = value
