"""The one place where a call's changes to the user's process are undone.

Only one call at a time records a module. While it does, a signal such as Ctrl+C takes effect only
inside `interruptibly`, so that it can break off neither a change nor its undoing.
"""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from types import FrameType
from typing import Any

from ._error import Error

PACKAGE = f"{Path(__file__).parent}/"
HELD_SIGNALS = (signal.SIGTERM, signal.SIGALRM, signal.SIGINT)

Handler = Callable[[int, FrameType | None], object]


class Undo(ExitStack):
    """Undoes changes in the reverse of their order. If one step fails, the others still run."""

    def set(self, holder: object, name: str, value: object) -> None:
        """Sets an attribute, which a class may so far have inherited."""
        if name in vars(holder):
            self.callback(setattr, holder, name, vars(holder)[name])
        else:
            self.callback(delattr, holder, name)
        setattr(holder, name, value)

    def set_variable(self, name: str, value: str) -> None:
        if name in os.environ:
            self.callback(os.environ.__setitem__, name, os.environ[name])
        else:
            self.callback(os.environ.pop, name, None)
        os.environ[name] = value

    def wrap(self, holder: object, name: str, wrapper: Callable[..., object]) -> None:
        """Calls `wrapper` in place of that function, with the function before its arguments."""
        function = getattr(holder, name)
        self.set(holder, name, lambda *args, **kwargs: wrapper(function, *args, **kwargs))

    def watch(self, holder: object, name: str, notice: Callable[..., object]) -> None:
        """Whenever this thread calls that function, `notice` first gets the same arguments."""
        function, threads = getattr(holder, name), {threading.get_ident()}
        self.callback(threads.clear)  # An import meanwhile may keep the watched function.

        def watched(*args: object, **kwargs: object) -> object:
            if threading.get_ident() in threads:
                notice(*args)
            return function(*args, **kwargs)

        self.set(holder, name, watched)


class Turn:
    """The right to record a module, and the signals that wait meanwhile."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.thread: int | None = None
        self.handlers: dict[int, Handler] = {}
        self.waiting: list[int] = []
        # The exception that a signal handler has raised.
        self.interruption: BaseException | None = None

    def handle(self, number: int, frame: FrameType | None) -> None:
        try:
            self.handlers[number](number, frame)
        except BaseException as problem:
            self.interruption = problem if self.thread else None
            raise

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        if self.thread is None or is_interruptible(frame):
            self.handle(number, frame)
        elif number not in self.waiting:
            self.waiting.append(number)

    def deliver_signals(self) -> None:
        """Run the handlers of the signals that have waited.

        An earlier Ctrl+C is raised again, since a finalizer drops it and TorchScript rewords it.
        """
        while self.waiting and threading.current_thread() is threading.main_thread():
            self.handle(self.waiting.pop(), None)
        if self.interruption and not isinstance(self.interruption, Exception):
            raise self.interruption

    def hold_signals(self) -> None:
        """Make signals wait. Only the main thread needs this, since Python runs handlers there."""
        for number in HELD_SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if callable(handler := signal.getsignal(number)) and handler != self.on_signal:
                self.handlers[number] = handler
                signal.signal(number, self.on_signal)

    def release_signals(self) -> None:
        for number in HELD_SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == self.on_signal:
                signal.signal(number, self.handlers[number])


turn = Turn()
os.register_at_fork(after_in_child=turn.__init__)  # type: ignore[misc]


def interruptibly(function: Callable[..., Any], /, *args: object, **kwargs: object) -> Any:  # noqa: ANN401
    """Calls code that is not this package's, and lets signals break it off."""
    if turn.waiting or turn.interruption:
        turn.deliver_signals()
    return function(*args, **kwargs)


def is_interruptible(frame: FrameType | None) -> bool:
    """True below `interruptibly`, except where a context manager is half entered or half left."""
    while frame and not frame.f_code.co_filename.startswith(PACKAGE):
        if frame.f_code.co_name in ("__enter__", "__exit__"):
            return False
        frame = frame.f_back
    return frame is not None and frame.f_code is interruptibly.__code__


def in_turn(work: Callable[[Undo], Any]) -> Any:  # noqa: ANN401 - the result of `work`
    """Waits for other threads' calls to end, does the work, and undoes what it has listed."""
    if turn.thread == threading.get_ident():
        raise Error("The module calls layerheat while it is being recorded. Remove that call.")
    with turn.lock:
        try:
            turn.thread = threading.get_ident()
            turn.hold_signals()
            with Undo() as undo:
                return work(undo)
        finally:
            try:
                turn.release_signals()
                turn.deliver_signals()
            finally:
                turn.thread, turn.interruption, turn.waiting = None, None, []
