"""Tells whether the user's other threads have run, and so may have changed something."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress


def cpu_times(threads: Iterable[int]) -> dict[int, int]:
    times = {}
    for thread in threads:
        with suppress(OSError):  # The thread has ended.
            times[thread] = time.clock_gettime_ns((~thread << 3) | 6)  # Linux's id for that clock.
    return times


class OtherThreads:
    """The threads that exist now. Those that the module or its compiler starts later work for ours.

    So do autograd's, which Python lists as dummies.
    """

    def __init__(self) -> None:
        ours = threading.current_thread()
        threads = [t for t in threading.enumerate() if not isinstance(t, threading._DummyThread)]
        self.times = cpu_times(t.native_id for t in threads if t is not ours and t.native_id)

    def exist(self) -> bool:
        return bool(self.times)

    def have_run(self) -> bool:
        return cpu_times(self.times) != self.times
