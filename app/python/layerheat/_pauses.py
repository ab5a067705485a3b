"""Finds the long pauses between a module's operators, and the functions in which they pass."""

import sys
from collections import Counter
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from time import perf_counter
from types import CodeType, FrameType

from ._callers import MODULE_CALL
from ._reach import LIBRARIES, is_users_file
from ._undo import interruptibly

SHORTEST_SECONDS = 0.0005
SECONDS_BETWEEN_SAMPLES = 0.0001

Line = tuple[CodeType, int]


def name_of(line: Line) -> str:
    """Return a function's name as PyTorch's profiler writes it."""
    return f"{line[0].co_filename}({line[1]}): {line[0].co_name}"


class Pauses:
    def __init__(self, with_functions: bool, outer_modules: int) -> None:
        """`outer_modules` is 1 for a callable, whose own module is none of the user's."""
        self.with_functions = with_functions and sys.getprofile() is None
        self.outer_modules = outer_modules
        self.found: list[dict[str, object]] = []
        self.seconds = 0.0
        self.active = False
        self.since = self.sampled = 0.0
        self.stacks: Counter[tuple[Line, ...]] = Counter()  # In microseconds.

    @contextmanager
    def watching(self, calls: Sized) -> Iterator[None]:
        """Watch a forward pass, whose recorder adds to `calls`."""
        self.active = True
        self.begin()
        try:
            yield
        finally:
            self.end(len(calls))
            self.active = False

    def begin(self) -> None:
        """Start a pause, at the end of an operator."""
        if self.active:
            self.since = self.sampled = perf_counter()
            if self.with_functions:
                self.stacks.clear()
                sys.setprofile(self.sample)

    def end(self, calls: int) -> None:
        """End a pause, after that many calls were recorded."""
        if not self.active:
            return
        if self.with_functions:
            sys.setprofile(None)
        seconds = perf_counter() - self.since
        if seconds >= SHORTEST_SECONDS:
            self.seconds += seconds
            self.found.append({"before": calls, "us": seconds * 1e6, **self.place()})
        self.since += seconds

    def sample(self, frame: FrameType, event: str, _: object) -> None:
        """Charge the time since the last sample to the stack that has just run."""
        seconds = perf_counter() - self.sampled
        if seconds < SECONDS_BETWEEN_SAMPLES:
            return
        lines = []
        at = frame.f_back if event == "call" else frame
        while at and at.f_code is not interruptibly.__code__:
            lines.append((at.f_code, at.f_lineno or at.f_code.co_firstlineno))
            at = at.f_back
        self.stacks[tuple(lines)] += round(seconds * 1e6)
        self.sampled = perf_counter()

    def place(self) -> dict[str, object]:
        """Return the user's innermost function that holds most of the pause.

        A library's function that holds most of it comes before that.
        """
        inside: Counter[object] = Counter()
        for stack, weight in self.stacks.items():
            inside.update(dict.fromkeys((*stack, *(code for code, _ in stack)), weight))
        half = self.stacks.total() / 2
        stack = self.stacks.most_common(1)[0][0] if self.stacks else ()
        holding = [
            (code, line if inside[code, line] >= half else code.co_firstlineno)
            for code, line in stack
            if inside[code] >= half and not code.co_filename.startswith((*LIBRARIES, "<frozen"))
        ]
        users = [each for each in holding if is_users_file(each[0].co_filename)]
        modules = sum(code is MODULE_CALL for code, _ in stack)
        return {
            "functions": [name_of(each) for each in dict.fromkeys(holding[:1] + users[:1])],
            "in_module": modules > self.outer_modules or not stack,
        }
