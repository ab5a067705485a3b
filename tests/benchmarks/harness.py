"""What the benchmarks share: their arguments, and a line per target."""

import argparse
import math
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LAYERHEAT", ROOT / "build/bin/layerheat"))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@dataclass
class Measured:
    seconds: float
    megabytes: float
    lines: list[str]


def resident_megabytes(process):
    """Returns the memory of a process and its children together."""
    try:
        children = [
            each
            for task in Path(f"/proc/{process}/task").iterdir()
            for each in (task / "children").read_text().split()
        ]
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        program = Path(f"/proc/{process}/exe").readlink()
        # A child that has not yet started its own program still shares its parent's memory.
        children = [each for each in children if Path(f"/proc/{each}/exe").readlink() != program]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(resident_megabytes, children))


def timed(command, until=None):
    """The time of one run to its end, or to the line `until`; and its lines."""
    start, lines, seen = time.perf_counter(), [], None
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        for line in process.stdout:
            lines.append(line.strip())
            seen = time.perf_counter() if lines[-1] == until else seen
    assert process.returncode == 0, command
    return (seen or time.perf_counter()) - start, lines


def measure(command, repeats=5, until=None):
    """The median time of `timed`; and the peak memory in one more run."""
    megabytes = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            megabytes = max(megabytes, resident_megabytes(process.pid))
            time.sleep(0.002)
    times, lines = zip(*(timed(command, until) for _ in range(repeats)), strict=True)
    return Measured(statistics.median(times), megabytes, lines[-1])


def in_turns(*commands, repeats=7, until=None):
    """Each command's median time. They take turns, since a shared machine changes its speed."""
    rounds = [[timed(command, until)[0] for command in commands] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


class Report:
    def __init__(self, description):
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("names", nargs="*", help="the cases to run (default: all)")
        parser.add_argument("--models", type=Path, default=ROOT / "build/models")
        parser.add_argument(
            "--earlier", type=Path, help="the bin folder of a build to compare with"
        )
        options = parser.parse_args()
        self.earlier = options.earlier
        self.names, self.folder, self.misses = options.names, options.models, 0

    def chosen(self, *names):
        return [name for name in names if name in self.names or not self.names]

    def check(self, label, value, least=-math.inf, most=math.inf):
        met = least <= value <= most
        target = " and ".join(
            [f">= {least:g}"] * (least > -math.inf) + [f"<= {most:g}"] * (most < math.inf)
        )
        print(f"{'ok  ' if met else 'MISS'} {label:<66} {value:>9.3f}  ({target})", flush=True)
        self.misses += not met

    def check_against(self, label, peer, theirs, ours, least):
        if theirs is None:
            print(f"skip {label}: {peer} is not installed; ours is {ours:.3f} s", flush=True)
        else:
            self.check(f"{label}: {peer} {theirs:.2f} s / ours {ours:.3f} s", theirs / ours, least)

    def check_against_earlier(self, label, command, **options):
        """Times the same program of the build that --earlier names. Ours must be twice as fast."""
        if self.earlier:
            earlier = [self.earlier / command[0].name, *command[1:]]
            self.check_against(
                label, "the earlier build", *in_turns(earlier, command, **options), 2
            )

    def run(self, *cases):
        """Call those of the functions that were chosen by name, and end."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for case in cases:
            if self.chosen(case.__name__):
                case(self)
        self.finish()

    def finish(self):
        sys.exit(1 if self.misses else 0)
