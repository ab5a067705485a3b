"""Searches what a module's code reaches beside `self`: closures, global variables, shared objects.

Those may lead back to the user's objects. A copy would then behave differently without failing:
`layer in FROZEN` is false for it, and a hook's handle removes the user's hook. They may also hold
the lists and dictionaries in which hooks collect activations.
"""

import dis
import gc
import logging
import queue
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import torch

from ._callers import NOT_THE_USERS
from ._structure import (
    CONTAINERS,
    LONGEST_LIST,
    SHARED_PACKAGES,
    Contents,
    Kind,
    Structure,
    attributes_of,
    changed,
    is_marker,
    items_of,
    kind_of,
    parts_of,
    refill,
)
from ._threads import OtherThreads
from ._undo import Undo
from ._values import tensors_in

DEEPEST, MOST_VISITS = 5, 20_000
BETWEEN_THREADS = (threading.Thread, threading.Condition, queue.SimpleQueue)
NOT_ENTERED = (
    type,
    ModuleType,
    FrameType,
    CodeType,
    threading.Thread,
    logging.Logger,
    torch.Tensor,
)


def globals_read_by(code: CodeType, names: dict[str, Any]) -> Iterator[str]:
    """Yield the names of the global variables that the code reads.

    Most of `co_names` are attributes, which may have a global's name, so the bytecode decides.
    """
    if any(not isinstance(names.get(name, type), (type, ModuleType)) for name in code.co_names):
        loads = (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
        yield from (name for name in loads if name in names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from globals_read_by(inner, names)


def known_to(function: FunctionType) -> Iterator[tuple[object, bool]]:
    """Yield each object that a function holds, and whether its copy could hold a copy instead."""
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell is empty.
            yield cell.cell_contents, True
    for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
        yield default, True
    if is_users(function):
        yield from (
            (function.__globals__[name], False)
            for name in globals_read_by(function.__code__, function.__globals__)
        )


def is_users(function: FunctionType) -> bool:
    """Return whether a function is the user's. A library's globals hold none of their objects."""
    file = function.__code__.co_filename
    return not file.startswith(NOT_THE_USERS) and "-packages/" not in file


def methods_of(structure: Structure) -> list[FunctionType]:
    classes = {
        base for each in (*structure.modules, *structure.objects) for base in type(each).__mro__
    }
    found = (each for base in classes for each in vars(base).values())
    return [
        each
        for each in found
        if type(each) is FunctionType and not each.__code__.co_filename.startswith(NOT_THE_USERS)
    ]


class Surroundings:
    def __init__(self, structure: Structure) -> None:
        self.structure = structure
        # True if the surroundings lead to an object that the stand-in would copy.
        self.know_the_objects = False
        self.reach_a_thread = False
        self.contents: Contents = []
        # Each has a function that puts a value in its place, the user's value and the stand-in's.
        self.swaps: list[tuple[Callable[[Any], object], object, object]] = []
        self.functions: list[FunctionType] = []
        self.collectors: set[int] = set()  # The ids of the containers that the runs put tensors in.
        self.others = OtherThreads()
        # Each entry is a value, its distance, and whether the copier redirects references to it.
        pending = deque((each, 0, True) for each in structure.shared.values())
        pending += ((each, 0, False) for each in methods_of(structure))
        seen: dict[tuple[int, bool], object] = {}
        while pending and len(seen) < MOST_VISITS:
            value, depth, redirected = pending.popleft()
            if (id(value), redirected) not in seen:
                seen[id(value), redirected] = value
                if self.visit(value, redirected) and depth < DEEPEST:
                    pending += ((v, depth + 1, redirected and direct) for v, direct in parts(value))

    def visit(self, value: Any, redirected: bool) -> bool:  # noqa: ANN401
        """Returns whether the search goes on into the value."""
        kind, found = type(value), self.structure.found
        self.reach_a_thread |= issubclass(kind, BETWEEN_THREADS)
        # The integer is an object's id.
        if kind in weakref.ProxyTypes or (kind is int and value in found):
            self.know_the_objects = True
            return False
        if id(value) in found and kind_of(kind) in (Kind.MODULE, Kind.OBJECT):
            self.know_the_objects |= not redirected and not is_marker(value)
            return False
        if issubclass(kind, NOT_ENTERED) or str(kind.__module__).startswith(SHARED_PACKAGES):
            return False
        if kind is FunctionType and is_users(value):
            self.functions.append(value)
        if kind in CONTAINERS and len(value) <= LONGEST_LIST:
            self.contents.append((value, items_of(value)))
        return kind_of(kind) is not Kind.ATOM

    def redirect(self, copy_of: Callable[[Any], Any], undo: Undo) -> None:
        """Swaps the user's tensors for their copies, in the containers and the global variables."""
        for container, items in self.contents:
            if any(
                issubclass(type(each), torch.Tensor) and copy_of(each) is not each for each in items
            ):
                before = list(items)
                items[:] = [copy_of(v) if isinstance(v, torch.Tensor) else v for v in items]
                self.swaps.append((partial(refill, container), before, items))
        for function in self.functions:
            names = function.__globals__
            for name in globals_read_by(function.__code__, names):
                own = names[name]
                if isinstance(own, torch.Tensor) and copy_of(own) is not own:
                    self.swaps.append((partial(names.__setitem__, name), own, copy_of(own)))
        undo.callback(self.swap, to_copies=False)
        self.swap(to_copies=True)

    def swap(self, to_copies: bool) -> None:
        for put, users, copied in self.swaps:
            put(copied if to_copies else users)

    def drop_results(self) -> None:
        """Takes out the tensors that a run has left there, and puts back those that it replaced.

        A change is known to be the run's only if no other thread has run meanwhile.
        """
        alone = not self.others.have_run()
        for container, items in changed(self.contents):
            before = set(map(id, items))
            if alone and tensors_in(
                [each for each in items_of(container) if id(each) not in before]
            ):
                self.collectors.add(id(container))
            if id(container) in self.collectors:
                refill(container, items)
            else:
                items[:] = items_of(container)
        self.others = self.others if alone else OtherThreads()


def parts(value: Any) -> Iterator[tuple[object, bool]]:  # noqa: ANN401
    if type(value) is FunctionType:
        yield from known_to(value)
    elif issubclass(type(value), weakref.ref):
        yield weakref.ref.__call__(value), type(value) is weakref.ref
    else:
        if kind_of(type(value)) is Kind.OBJECT and (attributes := attributes_of(value)) is not None:
            yield attributes, False
        is_remade = kind_of(type(value)) is Kind.IMMUTABLE
        inside = parts_of(value) if is_remade else gc.get_referents(value)
        yield from ((each, is_remade) for each in inside[:MOST_VISITS])
