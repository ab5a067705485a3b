"""Finds the Python objects that a module and its arguments consist of, and can put them back."""

import enum
import gc
import operator
import random
import sys
import threading
import weakref
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from types import FunctionType, MemberDescriptorType, MethodType, SimpleNamespace
from typing import Any, TypeVar

import torch

CONTAINERS = (OrderedDict, defaultdict, dict, list, set, deque)
PLAIN_CONTAINERS = frozenset(CONTAINERS)
ATOMS = frozenset((int, float, bool, str, type(None)))
PLAIN_TABLES = frozenset((OrderedDict, dict, set))
# The standard library's modules whose classes hold data. Its other classes are files, threads and
# the like.
DATA_MODULES = frozenset(("abc", "argparse", "collections", "collections.abc", "typing"))
# Objects of these packages belong to the process, or hold far more than a call reads.
SHARED_PACKAGES = (
    "accelerate.utils.offload",
    "torch._dynamo",
    "torch.cuda",
    "torch.distributed",
    "torch.fx",
    "torch.utils.data",
    "unittest.mock",
)
NUMPYS = ("numpy.ndarray", "numpy.random._generator.Generator", "numpy.random.mtrand.RandomState")
LONGEST_LIST = (
    10_000  # A longer container's items are shared, unless it ends in a tensor or module.
)
# Modules and tensors do not count. Objects beyond this limit are shared, and not copied.
MOST_OBJECTS = 100_000
EMPTY = object()  # The value of a slot that has none.

Contents = list[tuple[Any, list[Any]]]  # Containers, each with the items that it had.
Answer = TypeVar("Answer")
known_classes: list[dict[type, Any]] = []


def per_class(function: Callable[[type], Answer]) -> Callable[[type], Answer]:
    """Cache a function's answer for each class, until `forget_classes` is called."""

    class Answers(dict[type, Answer]):
        def __missing__(self, kind: type) -> Answer:
            return self.setdefault(kind, function(kind))

    known_classes.append(Answers())
    return known_classes[-1].__getitem__


def forget_classes() -> None:
    """Empty the caches of `per_class`.

    A parametrized module has a class of its own, and a cached class would keep that module alive.
    """
    for answers in known_classes:
        answers.clear()


class Kind(enum.Enum):
    ATOM = enum.auto()  # A number or a text.
    SHARED = enum.auto()
    TENSOR = enum.auto()
    MODULE = enum.auto()
    OBJECT = enum.auto()  # A container, or an instance of a class written in Python.
    IMMUTABLE = enum.auto()  # A tuple, a bound method or a partial, which is made anew.
    LINK = enum.auto()  # A closure or weak reference, which is redirected but not followed.
    OPAQUE = enum.auto()  # A generator or a NumPy array, which copies itself.


# Looking a member up in its class takes as long as a call, and a search does so for each object.
ATOM, SHARED, TENSOR, MODULE, OBJECT, IMMUTABLE, LINK, OPAQUE = Kind


def is_plain_class(base: type) -> bool:
    package = str(base.__module__)
    if package.partition(".")[0] in sys.stdlib_module_names:
        return package in DATA_MODULES or base in (object, SimpleNamespace, *CONTAINERS)
    return not package.startswith(SHARED_PACKAGES)


@per_class
def base_of(kind: type) -> Any:  # noqa: ANN401 - the built-in class that allocates its instances
    return next(base for base in (*CONTAINERS, SimpleNamespace, object) if issubclass(kind, base))


@per_class
def kind_of(kind: type) -> Kind:
    if kind in ATOMS:
        return Kind.ATOM
    if issubclass(kind, torch.Tensor):
        return Kind.TENSOR
    if issubclass(kind, torch.nn.Module):
        return Kind.MODULE
    if issubclass(kind, tuple) or kind in (MethodType, partial):
        is_in_c = kind is torch.Size or hasattr(kind, "n_sequence_fields")
        return Kind.SHARED if is_in_c else Kind.IMMUTABLE
    if kind in (FunctionType, weakref.ref):
        return Kind.LINK
    if kind in (torch.Generator, random.Random) or f"{kind.__module__}.{kind.__name__}" in NUMPYS:
        return Kind.OPAQUE
    is_plain = all(map(is_plain_class, kind.__mro__)) and is_in_python(kind)
    return Kind.OBJECT if is_plain else Kind.SHARED


@per_class
def is_in_python(kind: type) -> bool:
    """Return False if a part of the class is written in C.

    A class with a finalizer gets no trial instance, since that would run the finalizer.
    """
    bases = [base for base in kind.__mro__ if base not in (object, SimpleNamespace, *CONTAINERS)]
    if hasattr(kind, "__del__"):
        return all(
            type(vars(base).get("__new__", staticmethod(id))) is staticmethod for base in bases
        )
    try:
        base_of(kind).__new__(kind)
    except TypeError:
        return False
    return True


def can_copy(kind: type) -> bool:
    """Return False for a class that is written in C, or has a finalizer.

    The finalizer of a copy would close what the original still uses.
    """
    return not hasattr(kind, "__del__") and is_in_python(kind)


def is_marker(value: object) -> bool:
    """Return True for an object with no attributes or slots, which code may know by identity."""
    return base_of(type(value)) is object and not attributes_of(value) and not slots_of(type(value))


@per_class
def slots_of(kind: type) -> list[Any]:
    """Return the descriptors of the attributes that lie outside an instance's dictionary."""
    classes = [base for base in kind.__mro__ if "__slots__" in vars(base) or base is defaultdict]
    return [
        each
        for base in classes
        for each in vars(base).values()
        if type(each) is MemberDescriptorType
    ]


def slot_values(value: object) -> dict[Any, object]:
    values = dict.fromkeys(slots_of(type(value)), EMPTY)
    for slot in values:
        with suppress(AttributeError):
            values[slot] = slot.__get__(value)
    return values


def set_slot(value: object, slot: Any, item: object) -> None:  # noqa: ANN401 - a descriptor
    if item is not EMPTY:
        slot.__set__(value, item)
        return
    with suppress(AttributeError):
        slot.__delete__(value)


def attributes_of(value: object) -> dict[str, Any] | None:
    if type(value) in PLAIN_CONTAINERS:
        return None
    try:
        attributes: dict[str, Any] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return None
    return attributes


def items_of(container: Any) -> list[Any]:  # noqa: ANN401 - one of CONTAINERS
    """List a container's items, without running any code of a subclass.

    A dictionary gives each key and then its value.
    """
    base = base_of(type(container))
    if issubclass(base, dict):
        return list(chain.from_iterable(base.items(container)))
    return list(base.__iter__(container))


def refill(container: Any, items: list[Any]) -> None:  # noqa: ANN401 - one of CONTAINERS
    """Replace a container's items.

    A dictionary that has kept its keys is not emptied, since another thread may be reading it.
    """
    base = base_of(type(container))
    if base is dict and not dict.__len__(container):
        dict.update(container, zip(items[::2], items[1::2], strict=True))
        return
    if not issubclass(base, dict) or not all(map(operator.is_, base.keys(container), items[::2])):
        base.clear(container)
    if issubclass(base, dict):
        for key in list(base.keys(container))[len(items) // 2 :]:
            base.__delitem__(container, key)
        for key, value in zip(items[::2], items[1::2], strict=True):
            base.__setitem__(container, key, value)
    else:
        (base.update if base is set else base.extend)(container, items)


def changed(contents: Contents) -> Iterator[tuple[Any, list[Any]]]:
    """Yield each container that no longer holds its listed items, with those items."""
    for container, items in contents:
        now = items_of(container)
        if len(now) != len(items) or not all(map(operator.is_, now, items)):
            yield container, items


def is_constant(value: object) -> bool:
    """Return True for a tuple of numbers and texts, such as a kernel's size."""
    return type(value) is tuple and ATOMS.issuperset(map(type, value))


def parts_of(value: Any) -> list[Any]:  # noqa: ANN401 - of Kind.IMMUTABLE
    if type(value) is MethodType:
        return [value.__func__, value.__self__]
    if type(value) is partial:
        return [value.func, *value.args, *value.keywords.values()]
    return list(tuple.__iter__(value))


def script_attributes(module: Any) -> dict[str, Any]:  # noqa: ANN401 - a torch._C.ScriptModule
    """Return the attributes that TorchScript keeps in C++ and may change.

    Lists and dictionaries come as copies.
    """
    found = torch._C._jit_debug_module_iterators(module)["named_attributes"]  # type: ignore[attr-defined]
    kinds = (int, float, str, list, tuple, dict, torch.Tensor, type(None))
    return {name: value for name, value in found if isinstance(value, kinds)}


def is_leaf(tensor: torch.Tensor) -> bool:
    """Return `tensor.is_leaf`, or False where reading it raises.

    It raises for a view whose base has changed since, and FSDP leaves such views.
    """
    try:
        return tensor.is_leaf
    except RuntimeError:
        return False


class Structure:
    """The objects that can be reached from some roots, nearest first, with what each holds now."""

    def __init__(self, *roots: object) -> None:
        # The objects by their ids. Holding them keeps the ids unique.
        self.found: dict[int, Any] = {}
        self.shared: dict[int, Any] = {}  # The objects that the search has not entered.
        self.modules: list[torch.nn.Module] = []
        self.objects: list[Any] = []
        self.tensors: list[torch.Tensor] = []
        self.opaque: list[Any] = []
        self.contents: Contents = []
        # Each module has a dozen tables with nothing in them, which are quicker to handle apart.
        self.empty_tables: list[Any] = []
        self.slots: list[tuple[object, dict[Any, object]]] = []
        self.scripts: dict[Any, dict[str, Any]] = {}
        self.holders: dict[int, object] = {}  # By id: the object in which each was first found.
        self.pending: deque[Any] = deque()
        self.add(roots, None)
        while self.pending:
            self.enter(self.pending.popleft())

    def add(self, values: Iterable[Any], holder: object) -> None:
        found = self.found
        for value in values:
            if type(value) in ATOMS or id(value) in found:
                continue
            if type(value) in PLAIN_TABLES and not value:
                found[id(value)] = value
                self.empty_tables.append(value)
            elif type(value) not in PLAIN_TABLES and self.is_shared(value):
                self.shared[id(value)] = value
            elif not is_constant(value):
                found[id(value)] = value
                self.holders[id(value)] = holder
                self.pending.append(value)

    def is_shared(self, value: object) -> bool:
        """Return whether the stand-in must use this object itself, and no copy.

        An object that a thread serves must stay the one that the thread knows.
        """
        kind = kind_of(type(value))
        if kind is not OBJECT or type(value) in PLAIN_CONTAINERS:
            return kind is SHARED or kind is LINK
        served = (threading.Thread, threading.Condition)
        attributes = (attributes_of(value) or {}).values()
        return len(self.objects) > MOST_OBJECTS or any(type(each) in served for each in attributes)

    def enter(self, value: Any) -> None:  # noqa: ANN401
        if type(value) in PLAIN_TABLES:
            self.enter_container(value, value)
            return
        kind = kind_of(type(value))
        if kind is IMMUTABLE:
            self.add(parts_of(value), value)
            return
        if kind is OPAQUE:
            self.opaque.append(value)
            return
        if base_of(type(value)) in PLAIN_CONTAINERS:
            self.enter_container(value, value)
            if type(value) in PLAIN_CONTAINERS and type(value) is not defaultdict:
                return
        if (attributes := attributes_of(value)) is not None and attributes is not value:
            self.found[id(attributes)] = attributes
            self.enter_container(attributes, value)
        if slots_of(type(value)):
            self.slots.append((value, slots := slot_values(value)))
            self.add(slots.values(), value)
        if kind is TENSOR:
            self.tensors.append(value)
            if is_leaf(value) and value.grad is not None:
                self.add([value.grad], value)
        elif kind is OBJECT:
            self.objects.append(value)
        else:
            self.modules.append(value)
            if type(script := vars(value).get("_c")) is torch._C.ScriptModule:
                self.scripts[script] = script_attributes(script)
                self.add(self.scripts[script].values(), value)

    def enter_container(self, container: Any, holder: object) -> None:  # noqa: ANN401
        if type(container) in PLAIN_TABLES and not container:
            self.empty_tables.append(container)
            return
        items = items_of(container)
        self.contents.append((container, items))
        if len(items) <= LONGEST_LIST or isinstance(items[-1], (torch.Tensor, torch.nn.Module)):
            self.add(items, holder)

    def changes(self) -> Contents:
        """Return each container that holds other items than it was found with, and those items."""
        return [
            *changed(self.contents),
            *((table, []) for table in filter(None, self.empty_tables)),
        ]

    def is_inside(self, value: object, kinds: tuple[type, ...]) -> bool:
        holder = self.holders.get(id(value))
        while holder is not None and not issubclass(type(holder), kinds):
            holder = self.holders.get(id(holder))
        return holder is not None

    def dropped_tensors(self, *roots: object) -> list[torch.Tensor]:
        """Return the tensors that the roots held, and no longer reach."""
        if not self.changes() and not self.slots:
            return []
        now = Structure(*roots)
        return [each for each in self.tensors if id(each) not in now.found]

    def substitute(self, replacements: dict[int, object]) -> None:
        """Puts other objects into the containers, in place of those with the listed ids."""
        for container, items in self.contents:
            if any(id(item) in replacements for item in items):
                refill(container, [replacements.get(id(item), item) for item in items])

    def put_back(self, only: list[Any] | None = None) -> None:
        """Gives every object, or `only` some, the attributes and items that it was found with."""
        chosen = {id(each) for value in only or () for each in (value, attributes_of(value))}
        for container, items in self.changes() if only is None or only else ():
            if only is None or id(container) in chosen:
                refill(container, items)
        for value, slots in self.slots:
            for slot, item in slots.items() if only is None or id(value) in chosen else ():
                set_slot(value, slot, item)
        for script, attributes in self.scripts.items() if only is None else ():
            for name, value in attributes.items():
                script.setattr(name, value)


def instances_of(*classes: type) -> list[Any]:
    """Return all instances of the classes. The garbage collector lists them as referrers."""
    kinds = (*classes, *(derived for kind in classes for derived in kind.__subclasses__()))
    return [each for each in gc.get_referrers(*kinds) if type(each) in kinds]
