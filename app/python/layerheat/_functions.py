"""Makes a module of any callable, so that it is copied, recorded and timed as modules are."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from ._callers import MODULE_CALL, ONLY_ROOT
from ._owners import outermost, prefixes
from ._reach import Variables

Optimizer = torch.optim.Optimizer


class Unlisted(BaseException):
    """The callable has reached a module or an optimizer that the search did not find.

    It is no `Exception`, so that the user's code does not catch it.
    """

    def __init__(self, found: object) -> None:
        super().__init__()
        self.found = found


class Called(torch.nn.Module):
    """Its children are the modules that the callable uses, and one empty module for optimizers."""

    variables: Variables  # An attribute of the class, so that no copy is made of it.

    def __init__(
        self, function: Callable[..., object], held: list[Any], unused: set[int], searches: bool
    ) -> None:
        """The modules whose ids are in `unused` are kept safe, but are not counted."""
        super().__init__()
        self.function, self.held, self.searches = function, held, searches
        roots = outermost(each for each in held if isinstance(each, torch.nn.Module))
        roots = [each for each in roots if id(each) not in unused]
        for prefix, root in zip(prefixes(roots), roots, strict=True):
            self._modules[prefix or ONLY_ROOT] = root
        if optimizers := [each for each in held if isinstance(each, Optimizer)]:
            self.optimizer = type(type(optimizers[0]).__name__, (torch.nn.Module,), {})()
        self.training = any(root.training for root in roots)

    def forward(self, *args: object, **kwargs: object) -> object:
        return self.function(*args, **kwargs)

    def meet(self, stateful: object, *_: object) -> None:
        """Raise `Unlisted` for an optimizer, a scheduler or a scaler that is not held."""
        if self.searches and not any(stateful is each for each in self.held):
            raise Unlisted(stateful)

    def meet_module(self, module: torch.nn.Module, *_: object) -> None:
        """Raise `Unlisted` with the outermost unknown module, if `module` has weights."""
        if not self.searches or next(module.parameters(), None) is None:
            return
        known = set(map(id, self.modules()))
        frame: Any = sys._getframe(1)
        while frame and frame.f_locals.get("self") is not self:
            if frame.f_code is MODULE_CALL and id(frame.f_locals["self"]) not in known:
                module = frame.f_locals["self"]
            frame = frame.f_back
        if id(module) not in known:
            raise Unlisted(module)


def name_of(function: object) -> str:
    while isinstance(function, partial):
        function = function.func
    name = getattr(function, "__name__", type(function).__name__)
    owner = getattr(function, "__self__", None)
    return f"{type(owner).__name__}.{name}" if isinstance(owner, torch.nn.Module) else name


def as_module(
    function: Callable[..., object], held: list[Any], unused: set[int], searches: bool
) -> Called:
    """Return a `Called` whose class has the callable's name, as messages and reports show it."""
    kind: type[Called] = type(name_of(function), (Called,), {"variables": Variables(held)})
    return kind(function, held, unused, searches)
