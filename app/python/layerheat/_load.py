"""Finds how much of a core the timed runs got.

core/runtimes/protocol/load.cpp does the same for the workers.
"""

import threading
import time
from contextlib import suppress
from pathlib import Path

LEAST_LOST_SECONDS = 0.02  # A shorter wait is one interruption, and no load.
PROBE_SECONDS = 0.2
DOUBTFUL_SHARE = 0.8


def scheduler_times() -> dict[str, tuple[int, ...]]:
    """Return how many nanoseconds this thread and PyTorch's have run, and waited for a core."""
    others = {str(each.native_id) for each in threading.enumerate()} - {
        str(threading.get_native_id())
    }
    times = {}
    for task in Path("/proc/self/task").iterdir():
        with suppress(OSError):  # The thread has ended, or the kernel keeps no such figures.
            if task.name not in others:
                times[task.name] = tuple(map(int, (task / "schedstat").read_text().split()[:2]))
    return times


def share_now() -> float:
    start, used = time.perf_counter(), time.thread_time()
    while time.perf_counter() < start + PROBE_SECONDS:
        pass
    return (time.thread_time() - used) / (time.perf_counter() - start)


class Load:
    def __init__(self) -> None:
        self.times = scheduler_times()
        self.start, self.used = time.perf_counter(), time.thread_time()

    def cpu_share(self) -> float:
        """Return the CPU time that the runs got, divided by the time that they could have used."""
        wall, used = time.perf_counter() - self.start, time.thread_time() - self.used
        ran = waited = 0.0
        for thread, (now_ran, now_waited) in scheduler_times().items():
            ran += (now_ran - self.times.get(thread, (0, 0))[0]) / 1e9
            waited += (now_waited - self.times.get(thread, (0, 0))[1]) / 1e9
        share = ran / (ran + waited) if waited > LEAST_LOST_SECONDS else 1
        # The scheduler does not see a process that is stopped, nor a virtual machine's neighbours.
        # A module may also sleep, so only a thread that tries to run can tell.
        if used / wall < DOUBTFUL_SHARE and wall - used > LEAST_LOST_SECONDS:
            share = min(share, max(used / wall, share_now()))
        return share
