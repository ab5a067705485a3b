"""Detaches CUPTI, which Kineto attaches for any trace, and which then slows every launch.

Kineto's own way, TEARDOWN_CUPTI=1, leaves a thread that waits for a later call of CUDA, and the
process cannot exit until that comes. NVIDIA also allows a direct call while the GPUs are idle.
"""

import ctypes
import os
import time

import torch

from ._kineto import LIBRARY, has_started
from ._structure import instances_of
from ._threads import OtherThreads

# PyTorch's own profiler takes it as safe to attach again from this version of CUDA on.
FIRST_CUDA_TO_DETACH = (12, 6)
SUCCESS, NOT_INITIALIZED = 0, 15
QUIET_SECONDS, TRIES = 0.005, 20


def is_safe_to_detach() -> bool:
    """Return whether CUPTI can be detached without the risk of a crash.

    Detaching has crashed beside CUDA graphs, and NCCL's threads call CUDA at any time.
    """
    version = tuple(map(int, (torch.version.cuda or "0").split(".")[:2]))
    return (
        version >= FIRST_CUDA_TO_DETACH
        and "TEARDOWN_CUPTI" not in os.environ  # The user, or PyTorch, has chosen.
        and "CUDA_INJECTION64_PATH" not in os.environ  # Nsight is using CUPTI.
        and not (torch.distributed.is_available() and torch.distributed.is_initialized())
        and not instances_of(torch.cuda.CUDAGraph)
    )


def wait_for_gpus() -> None:
    for gpu in range(torch.cuda.device_count() if torch.cuda.is_initialized() else 0):
        if torch._C._cuda_hasPrimaryContext(gpu):  # type: ignore[attr-defined]
            torch.cuda.synchronize(gpu)


def detach() -> bool:
    """Returns whether launches are now free of CUPTI's cost."""
    if not (torch.version.cuda and has_started() and torch.cuda.is_available()):
        return True
    # PyDLL keeps Python's lock during a call, so that no other thread starts a call of CUDA.
    scopes = [each for each in map(ctypes.PyDLL, (None, LIBRARY)) if hasattr(each, "cuptiFinalize")]
    for _ in range(TRIES if scopes and is_safe_to_detach() else 0):
        others = OtherThreads()
        wait_for_gpus()
        time.sleep(QUIET_SECONDS)
        if not others.have_run():
            return scopes[0].cuptiFinalize() in (SUCCESS, NOT_INITIALIZED)
    return False
