"""One line that says what long work is doing."""

import sys
import time

QUIET_SECONDS = 2.0
SECONDS_BETWEEN = 0.2


class Progress:
    """Shows nothing for the first seconds, and wipes its line at the end."""

    def __init__(self, wanted: bool | None) -> None:
        """If `wanted` is None, progress is shown in a terminal or a notebook, and not in a log."""
        in_notebook = "ipykernel" in sys.modules
        watched = in_notebook or (sys.stderr is not None and sys.stderr.isatty())
        # A notebook paints standard error red, and would keep the wiped line as a red bar.
        self.stream = sys.stdout if in_notebook else sys.stderr
        self.wanted = watched if wanted is None else wanted
        self.due = time.monotonic() + QUIET_SECONDS
        self.width = 0
        self.prefix = ""  # Says which of several pieces of work is under way.

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=self.stream, flush=True)

    def show(self, text: str) -> None:
        if not self.wanted or time.monotonic() < self.due:
            return
        self.due = time.monotonic() + SECONDS_BETWEEN
        line = f"layerheat: {self.prefix}{text}".ljust(self.width)
        self.width = len(line)
        print("\r" + line, end="", file=self.stream, flush=True)
