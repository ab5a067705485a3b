"""What other tools measure on the GPU: torch.profiler, CUDA's events, and the wall clock."""

import ctypes
import time
from statistics import median

import torch
from torch.profiler import ProfilerActivity, profile, record_function

RUNS = 20


def events_of(work):
    for _ in range(5):
        work()
    torch.cuda.synchronize()
    with profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA]) as profiler:
        for _ in range(RUNS):
            with record_function("run"):
                work()
            torch.cuda.synchronize()
    return profiler.events()


def is_transfer(name):
    return name.startswith(("Memcpy HtoD", "Memcpy DtoH"))


def medians(runs):
    """Returns the median times of lists of (name, time) that have the same names."""
    return [(each[0][0], median(us for _, us in each)) for each in zip(*runs, strict=True)]


def operator_times(model, example):
    """The name and the kernels' microseconds of each operator of the module that launches any."""

    def kernel_us(event):
        own = sum(each.duration for each in event.kernels if not is_transfer(each.name))
        return own + sum(map(kernel_us, event.cpu_children))

    events = events_of(lambda: model(example))
    runs = [each for each in events if each.name == "run" and each.device_type.name == "CPU"]
    return medians(
        [(op.name, kernel_us(op)) for op in run.cpu_children if kernel_us(op)] for run in runs
    )


def kernel_us(step):
    """The mean time of all the kernels that a step launches."""
    kernels = [e for e in events_of(step) if e.device_type.name == "CUDA" and e.name != "run"]
    return sum(e.time_range.elapsed_us() for e in kernels if not is_transfer(e.name)) / RUNS


def onnx_kernel_times(library, path, example):
    """The name and microseconds of each kernel that ONNX Runtime launches in a run, in order."""
    peer = ctypes.CDLL(library)
    peer.open_model(bytes(path))
    size, shape = ctypes.c_size_t, (ctypes.c_int64 * example.dim())(*example.shape)
    arguments = ctypes.c_void_p(example.data_ptr()), size(example.nbytes), shape, size(len(shape))
    events = events_of(lambda: peer.run_model(*arguments))
    peer.close_model()
    kernels = [
        (each.name, each.time_range.elapsed_us())
        for each in sorted(events, key=lambda each: each.time_range.start)
        if each.device_type.name == "CUDA" and each.name != "run" and not is_transfer(each.name)
    ]
    count = len(kernels) // RUNS
    return medians(kernels[start : start + count] for start in range(0, len(kernels), count))


def wall_us(work):
    times = []
    for _ in range(5 + RUNS):
        start = time.perf_counter()
        work()
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) * 1e6)
    return median(times[5:])


def best_seconds(work):
    """By CUDA's events, with the work queued behind one more of its kind."""
    times = []
    for _ in range(5):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        work()
        start.record()
        work()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) / 1000)
    return min(times)


def peak(arithmetic):
    """The best rate of a square product, in operations per second."""
    torch.backends.cuda.matmul.allow_tf32 = arithmetic == "tf32"
    rates = []
    for side in (4096, 8192):
        a = torch.randn(side, side, device="cuda")
        a = a if arithmetic == "tf32" else a.to(getattr(torch, arithmetic))
        rates.append(2 * side**3 / best_seconds(lambda a=a: a @ a))
    torch.backends.cuda.matmul.allow_tf32 = False
    return max(rates)


def bandwidth():
    source = torch.randn(1 << 26, device="cuda")
    target = torch.empty_like(source)
    return 2 * source.nbytes / best_seconds(lambda: torch.neg(source, out=target))


def shortest_kernel_us():
    return operator_times(torch.neg, torch.ones(1, device="cuda"))[0][1]
