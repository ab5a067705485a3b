"""Tells from Python's stack which module, and which line of the user's, calls an operator.

Hooks would tell the module too, but they change what some modules run.
"""

import contextlib
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType

import torch

NOT_THE_USERS = (
    f"{Path(torch.__file__).parent}/",
    f"{Path(__file__).parent}/",
    contextlib.__file__,
)
MODULE_CALL = torch.nn.Module._call_impl.__code__


def plain_path(path: str) -> str:
    """Return a module's path without the level that torch.compile adds."""
    return ".".join(part for part in path.split(".") if part != "_orig_mod")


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

    def module_list(self) -> list[tuple[str, str]]:
        return [
            (path, getattr(module, "original_name", type(module).__name__))
            if isinstance(module, torch.jit.ScriptModule)
            else (path, type(module).__name__)
            for path, module in self.modules
        ]

    def source_list(self) -> list[str]:
        return [f"{file}:{line}" for file, line in self.sources]
