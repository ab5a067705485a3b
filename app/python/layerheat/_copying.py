"""Copies the objects that a module and its arguments consist of.

`copy.deepcopy` does not serve: it runs the objects' own code, fails on a lock or a file, copies
data sets, and leaves closures and weak references pointing at the originals.
"""

import copy
import operator
import weakref
from collections import deque
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, MethodType
from typing import Any

import torch

from ._borrowing import Lender
from ._structure import (
    ATOMS,
    IMMUTABLE,
    LINK,
    PLAIN_TABLES,
    TENSOR,
    Structure,
    attributes_of,
    base_of,
    can_copy,
    is_constant,
    is_marker,
    kind_of,
    parts_of,
    refill,
    set_slot,
)


class Copier:
    """Copies a structure, with the tensors and arrays that a lender gives."""

    def __init__(self, structure: Structure, lender: Lender, keeps_objects: bool) -> None:
        """With `keeps_objects`, `fill` puts the copied tensors into the user's own objects."""
        self.structure, self.lender = structure, lender
        self.copies: dict[int, Any] = {}
        self.scripts: dict[Any, Any] = {}
        self.links: list[object] = []  # Holding the originals keeps their ids unique.
        objects = [*structure.modules, *structure.objects]
        self.kept = [v for v in objects if keeps_objects or is_marker(v) or not can_copy(type(v))]
        for value in self.kept:
            self.pair(value, value)
        for tensor in structure.tensors:
            self.copy_of(tensor)
        containers = [*structure.empty_tables, *(container for container, _ in structure.contents)]
        copies = self.copies
        for value in (*objects, *containers):
            if id(value) in copies:
                continue
            if type(value) in PLAIN_TABLES and not keeps_objects:
                copies[id(value)] = type(value)()
            else:
                self.kept += [value] if keeps_objects else []
                self.pair(
                    value, value if keeps_objects else base_of(type(value)).__new__(type(value))
                )
        for value in structure.opaque:
            is_array = hasattr(value, "__array_interface__")
            self.copies[id(value)] = lender.lend_array(value) if is_array else copy.deepcopy(value)

    def pair(self, value: Any, made: Any) -> None:  # noqa: ANN401
        self.copies[id(value)] = made
        if made is not value and isinstance(made, deque):
            deque.__init__(made, (), value.maxlen)
        attributes = attributes_of(value)
        if attributes is value:
            object.__setattr__(made, "__dict__", made)
        elif attributes is not None:
            self.copies[id(attributes)] = attributes_of(made)

    def fill(self) -> None:
        """Fill the copied containers and slots.

        Sets and keys come last, since an object's hash may depend on its attributes.
        """
        for value, slots in self.structure.slots:
            for slot, item in slots.items():
                set_slot(self.copies[id(value)], slot, self.copy_of(item))
        later = []
        for container, items in self.structure.contents:
            if not items:
                continue
            made = self.copies[id(container)], self.copy_all(items)
            if made[0] is container and all(map(operator.is_, made[1], items)):
                continue
            if isinstance(container, list) or type(items[0]) is str:
                refill(*made)
            else:
                later.append(made)
        for made in reversed(later):
            refill(*made)
        for module in self.structure.modules if self.structure.scripts else ():
            self.rebind_script(self.copies[id(module)])

    def copy_of(self, value: Any) -> Any:  # noqa: ANN401
        """Return the value's copy, or the value itself if nothing in it is copied."""
        if (made := self.copies.get(id(value))) is not None:
            return made
        kind = kind_of(type(value))
        if kind is TENSOR and id(value) in self.structure.found:
            self.pair(value, self.lender.lend(value, self.copy_of))
        elif kind is LINK or (kind is IMMUTABLE and not is_constant(value)):
            self.links.append(value)
            self.copies[id(value)] = value  # A function may refer to itself.
            self.copies[id(value)] = self.remade(value)
        return self.copies.get(id(value), value)

    def copy_all(self, values: list[Any]) -> list[Any]:
        """Return `copy_of` for each value. Most are atoms or known, and need no call."""
        known = self.copies
        return [
            v if type(v) in ATOMS else known[id(v)] if id(v) in known else self.copy_of(v)
            for v in values
        ]

    def copies_of(self, values: list[Any]) -> list[Any] | None:
        """Return the copies of the values, or None if none of them is copied."""
        made = self.copy_all(values)
        return None if all(map(operator.is_, made, values)) else made

    def remade(self, value: Any) -> Any:  # noqa: ANN401
        if type(value) is FunctionType:
            return self.redirected(value)
        if isinstance(value, weakref.ref):
            target = weakref.ref.__call__(value)
            return value if (copied := self.copy_of(target)) is target else weakref.ref(copied)
        if (made := self.copies_of(parts_of(value))) is None:
            return value
        if type(value) is MethodType:
            return MethodType(*made)
        if type(value) is not partial:
            return tuple.__new__(type(value), made)
        end = 1 + len(value.args)
        remade = partial(
            made[0], *made[1:end], **dict(zip(value.keywords, made[end:], strict=True))
        )
        vars(remade).update({name: self.copy_of(each) for name, each in vars(value).items()})
        return remade

    def redirected(self, function: FunctionType) -> FunctionType:
        """Return the function with copies in its closure and its defaults.

        A hook or a compiled `forward` may hold its module in either place.
        """
        cells = list(function.__closure__ or ())
        named = function.__kwdefaults__ or {}
        for place, cell in enumerate(cells):
            with suppress(ValueError):  # The cell is empty.
                if made := self.copies_of([cell.cell_contents]):
                    cells[place] = self.copies.setdefault(id(cell), CellType(*made))
        defaults = self.copies_of([function.__defaults__, *named.values()])
        if not defaults and all(map(operator.is_, cells, function.__closure__ or ())):
            return function
        positional, *rest = defaults or [function.__defaults__, *named.values()]
        remade = FunctionType(
            function.__code__, function.__globals__, function.__name__, positional, tuple(cells)
        )
        remade.__kwdefaults__ = dict(zip(named, rest, strict=True)) or None
        remade.__qualname__, remade.__module__ = function.__qualname__, function.__module__
        vars(remade).update({name: self.copy_of(each) for name, each in vars(function).items()})
        return remade

    def script_copy(self, script: Any) -> Any:  # noqa: ANN401 - a torch._C.ScriptModule
        if script not in self.scripts:
            made = self.scripts[script] = copy.copy(script)
            for name, value in self.structure.scripts.get(script, {}).items():
                made.setattr(name, self.copy_of(value))
            for name, child in torch._C.ModuleDict(script).items():
                made.setattr(name, self.script_copy(child))
        return self.scripts[script]

    def rebind_script(self, module: Any) -> None:  # noqa: ANN401
        """Point a copied scripted module, and its views, to a copy of its object in C++."""
        attributes = vars(module)
        for name, value in attributes.items():
            if type(value) is torch._C.ScriptMethod and value.owner in self.structure.scripts:
                attributes[name] = self.script_copy(value.owner)._get_method(value.name)
        if type(attributes.get("_c")) is torch._C.ScriptModule:
            script = attributes["_c"] = self.script_copy(attributes["_c"])
            attributes["_parameters"]._c = torch._C.ParameterDict(script)
            attributes["_buffers"]._c = torch._C.BufferDict(script)
            attributes["_modules"]._c = script
