"""The `layerheat` command: the program, told where this environment's runtimes are."""

import os
import signal
import sys

from ._error import Error
from ._installation import environment, program


def main() -> None:
    """Replace this process with the program."""
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)  # Python ignores them, and the program would too.
    try:
        os.execve(program(), [str(program()), *sys.argv[1:]], environment())
    except (Error, OSError) as problem:
        print(f"layerheat: {problem}", file=sys.stderr)
        sys.exit(3)


if __name__ == "__main__":
    main()
