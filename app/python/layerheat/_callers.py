"""Tells from Python's stack which module, and which line of the user's, calls an operator.

Hooks would tell the module too, but they change what some modules run.
"""

import contextlib
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType

import torch

NOT_THE_USERS = (
    f"{Path(torch.__file__).parent}/",
    f"{Path(__file__).parent}/",
    contextlib.__file__,
)
ONLY_ROOT = "_only_root"  # The name of a callable's module, if it uses just one.
MODULE_CALL = torch.nn.Module._call_impl.__code__


def plain_path(path: str) -> str:
    """Return a module's path without the levels that torch.compile and a callable add."""
    return ".".join(part for part in path.split(".") if part not in ("_orig_mod", ONLY_ROOT))


class Callers:
    def __init__(
        self, model: torch.nn.Module, outermost: CodeType, unknown: Callable[[object], object]
    ) -> None:
        """The search ends at a frame of `outermost`.

        `unknown` is called with each calling module that is not part of `model`.
        """
        self.outermost, self.unknown = outermost, unknown
        self.modules = [(plain_path(path), module) for path, module in model.named_modules()]
        self.numbers = {id(module): number for number, (_, module) in enumerate(self.modules)}
        self.sources: dict[tuple[str, int], int] = {}
        self.places: dict[tuple[int, int], object] = {}

    def find(self) -> tuple[int | None, int | None]:
        """Return the numbers of the calling module and of its source line."""
        module = source = None
        frame: FrameType | None = sys._getframe(2)
        while frame and (module is None or source is None) and frame.f_code is not self.outermost:
            code = frame.f_code
            if module is None and (code is MODULE_CALL or code.co_name == "forward"):
                caller = frame.f_locals.get("self")
                module = self.numbers.get(id(caller))
                if module is None and isinstance(caller, torch.nn.Module):
                    self.unknown(caller)
            if source is None and not code.co_filename.startswith(NOT_THE_USERS):
                line = (code.co_filename, frame.f_lineno)
                source = self.sources.setdefault(line, len(self.sources))
            frame = frame.f_back
        return module, source

    def place_of(self, frame: FrameType) -> object:
        """Return the frame's expression. Python moves a hot call to another instruction."""
        code, key = frame.f_code, (id(frame.f_code), frame.f_lasti)
        if key not in self.places and hasattr(code, "co_positions"):
            self.places[key] = id(code), next(islice(code.co_positions(), frame.f_lasti // 2, None))
        return self.places.get(key, key)

    def stack(self) -> tuple[object, ...]:
        """Return the places in the code that lead to an operator, from its outermost module on.

        Each turn of a loop has the same places, and so has each call of that module.
        """
        places, length = [], 0
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code is not self.outermost:
            places.append(self.place_of(frame))
            if frame.f_code is MODULE_CALL and self.numbers.get(id(frame.f_locals["self"])):
                length = len(places)
            frame = frame.f_back
        return tuple(places[: length or None])

    def module_list(self) -> list[tuple[str, str]]:
        return [
            (path, getattr(module, "original_name", type(module).__name__))
            if isinstance(module, torch.jit.ScriptModule)
            else (path, type(module).__name__)
            for path, module in self.modules
        ]

    def source_list(self) -> list[str]:
        return [f"{file}:{line}" for file, line in self.sources]
