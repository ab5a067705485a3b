"""Sends the program a request, and reads its replies. app/cli/python_request.h has the form."""

from __future__ import annotations

import json
import numbers
import os
import selectors
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ._error import Error
from ._installation import environment, program
from ._progress import Progress

Option = tuple[str, object]

has_rule: dict[str, bool] = {}


class Reply(NamedTuple):
    """One line of the program's answer."""

    kind: str  # "progress", "note" or "error".
    text: str
    subject: str = ""  # The file that a note or an error is about.
    recipe: str = ""  # How transformers builds a folder that the program has refused.

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix="layerheat-") as folder:
            yield Path(folder)
    except OSError as problem:
        if problem.errno is None:  # Such as the TimeoutError of the user's own time limit.
            raise
        if isinstance(problem.__context__, KeyboardInterrupt):
            raise problem.__context__ from None  # An interrupted rmtree may close a folder twice.
        raise Error(
            f"{problem}. Check the folder, its permissions and the free space."
        ) from problem


def options_of(keywords: Mapping[str, object]) -> list[Option]:
    """Return the user's keywords as options. The package itself chooses where results go."""
    for name in keywords.keys() & {"format", "output", "save", "help"}:
        raise Error(f"There is no option {name}. Call save or print on the result.")
    return list(keywords.items())


def for_json(value: object) -> object:
    """Convert a value to JSON's types. A float becomes text, since JSON has no NaN."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, Mapping):
        return {str(key): for_json(item) for key, item in value.items()}
    if isinstance(value, (tuple, list, range)):
        return [for_json(item) for item in value]
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def follow(process: subprocess.Popen[bytes], progress: Progress) -> list[Reply]:
    """Return the program's notes and errors once it ends, and show its progress meanwhile."""
    assert process.stdout is not None
    replies: list[Reply] = []
    unfinished, latest = b"", "Working…"
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        while True:
            if selector.select(timeout=0.25):
                if not (more := os.read(process.stdout.fileno(), 65536)):
                    return replies
                *lines, unfinished = (unfinished + more).split(b"\n")
                # A library or a script that wraps the program may print lines of its own.
                for reply in (Reply(**json.loads(x)) for x in lines if x.startswith(b'{"kind":')):
                    if reply.kind == "progress":
                        latest = reply.text
                    else:
                        replies.append(reply)
            progress.show(latest)


class Program:
    """One run of the program, with `folder` for its scratch files. It ends with its `with` block.

    The program starts at once, and loads while its request is being made.
    """

    def __init__(self, folder: Path, waits_long: bool = False) -> None:
        """With `waits_long`, a Ctrl+C that the user's code handles meanwhile does not end it."""
        self.folder, self.log = folder, folder / "stderr"
        with self.log.open("wb") as stderr:
            try:
                self.process = subprocess.Popen(
                    [program(), "request"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=stderr,
                    env=environment(),
                    start_new_session=waits_long,
                )
            except (OSError, ValueError) as problem:
                raise Error(f"The program could not be started: {problem}.") from problem

    def __enter__(self) -> Program:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process as process:
            process.terminate()  # It finishes a file that it has begun. Its workers end with it.
            with suppress(subprocess.TimeoutExpired):
                process.wait(timeout=10)
            process.kill()
            process.wait()

    def send(self, command: str, models: Sequence[str | Path], options: Iterable[Option]) -> None:
        request = for_json({"command": command, "models": models, "options": list(options)})
        try:
            as_bytes = os.fsencode(json.dumps(request, ensure_ascii=False))
        except ValueError as problem:
            raise Error(f"The program could not be started: {problem}.") from problem
        assert self.process.stdin is not None
        with suppress(BrokenPipeError), self.process.stdin as pipe:  # `finish` reports a crash.
            pipe.write(as_bytes.decode("latin-1").encode() + b"\n")

    def finish(self, progress: Progress) -> list[Reply]:
        """Wait for the end, and return the notes. Outputs that differ are no failure."""
        replies = follow(self.process, progress)
        status = self.process.wait()
        if status in (0, 1):
            return replies
        # The name of a scratch file would mean nothing to the user.
        errors = [
            reply.text if self.folder.name in Path(reply.subject).parts else str(reply)
            for reply in replies
            if reply.kind == "error"
        ]
        crash = f"The program ended with status {status}. {self.log.read_text(errors='replace')}"
        failure = Error(" ".join(errors) or crash.strip())
        failure._recipe = "".join(reply.recipe for reply in replies)
        raise failure


def run(
    command: str,
    models: Sequence[str | Path],
    options: Iterable[Option],
    folder: Path,
    progress: Progress,
) -> list[Reply]:
    """Run one command with `folder` for its scratch files, and return its notes."""
    with Program(folder) as started:
        started.send(command, models, options)
        return started.finish(progress)


def without_rule(operators: set[str]) -> set[str]:
    """Return the operators that have no cost rule. The program is asked once for each operator."""
    if new := operators - has_rule.keys():
        with scratch_folder() as folder:
            options: list[Option] = [("operators", list(new)), ("output", folder / "missing")]
            run("without-rule", [], options, folder, Progress(False))
            missing = (folder / "missing").read_text("utf-8").split()
        has_rule.update((name, name not in missing) for name in new)
    return {name for name in operators if not has_rule[name]}
