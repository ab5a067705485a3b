"""Write traces whose right answers are known in closed form.

Run as a script, it renews tests/data/traces.
"""

import json
from pathlib import Path

STEP_US = 1000
LINEAR = {
    "Input Dims": [[8, 64], [32, 64], [32]],
    "Input type": ["c10::Half"] * 3,
    "Concrete Inputs": [""] * 3,
}
RELU = {"Input Dims": [[8, 32]], "Input type": ["c10::Half"], "Concrete Inputs": [""]}


class Kineto:
    """Events as torch.profiler writes them on a GPU."""

    def __init__(self, gpu="NVIDIA H100 80GB HBM3"):
        self.gpu, self.events, self.launches = gpu, [], 0

    def add(self, category, name, start, length, thread=1, **arguments):
        event = {"ph": "X", "cat": category, "name": name, "pid": 9, "tid": thread}
        self.events.append(event | {"ts": start, "dur": length, "args": arguments})

    def work(self, name, start, length, stream=7, category="kernel"):
        self.add(category, name, start, length, stream, correlation=self.launches)
        self.events[-1]["pid"] = 0

    def launch(self, at, *work, name="cudaLaunchKernel", thread=1):
        self.launches += 1
        self.add("cuda_runtime", name, at, 1, thread, correlation=self.launches)
        for each in work:
            self.work(*each)

    def step(self, number, gemm_us=100):
        """A copy of 20 us, a linear layer, and a ReLU of 10 us, in a step of 1,000."""
        at = number * STEP_US
        self.add("user_annotation", f"ProfilerStep#{number}", at, STEP_US)
        self.add("cpu_op", "aten::to", at + 10, 20)
        copy = ("Memcpy HtoD (Pageable -> Device)", at + 20, 20, 7, "gpu_memcpy")
        self.launch(at + 15, copy, name="cudaMemcpyAsync")
        self.add("python_function", "nn.Module: Net_0", at + 90, 400)
        self.add("python_function", "nn.Module: Linear_0", at + 95, 100)
        self.add("cpu_op", "aten::linear", at + 100, 80, **LINEAR)
        self.add("cpu_op", "aten::addmm", at + 110, 60)
        self.launch(at + 120, ("void blas::gemm<half, 8>(float*)", at + 300, gemm_us))
        self.add("cpu_op", "aten::relu", at + 200, 50, **RELU)
        self.launch(at + 210, ("relu_kernel", at + 700, 10))
        return self

    def write(self, path="trace.json"):
        header = {"schemaVersion": 1, "deviceProperties": [{"id": 0, "name": self.gpu}]}
        lines = ",\n".join(map(json.dumps, self.events))
        Path(path).write_text(f'{json.dumps(header)[:-1]}, "traceEvents": [\n{lines}\n]}}\n')
        return path


def tensor(name, sizes, form="Channel major FP16 format where channel % 8 == 0"):
    return [{"Name": name, "Dimensions": sizes, "Format/Datatype": form}]


REFORMAT = "Reformatting CopyNode for Input Tensor 0 to conv + relu"
LAYER_MS = {REFORMAT: 0.004, "conv + relu": 0.03, "pool": 0.006}
LAYERS = [
    {
        "Name": REFORMAT,
        "LayerType": "Reformat",
        "Inputs": tensor("x", [2, 3, 8, 8], "Row major linear FP32"),
        "Outputs": tensor("x as half", [2, 3, 8, 8]),
    },
    {
        "Name": "conv + relu",
        "LayerType": "CaskConvolution",
        "ParameterType": "Convolution",
        "Inputs": tensor("x as half", [2, 3, 8, 8]),
        "Outputs": tensor("r", [2, 4, 6, 6]),
        "Kernel": [3, 3],
        "Stride": [1, 1],
        "Groups": 1,
        "Weights": {"Type": "Half", "Count": 108},
        "Activation": "RELU",
        "TacticName": "sm80_xmma_fprop",
    },
    {
        "Name": "pool",
        "ParameterType": "Pooling",
        "Inputs": tensor("r", [2, 4, 6, 6]),
        "Outputs": tensor("y", [2, 4, 3, 3]),
        "PoolingType": "MAX",
        "WindowSize": [2, 2],
        "Stride": [2, 2],
    },
]


def write_json(path, content):
    Path(path).write_text(json.dumps(content, indent=1) + "\n")
    return path


def trtexec_profile(path="engine.profile.json", times=LAYER_MS):
    rows = [{"name": name, "averageMs": 2 * ms, "medianMs": ms} for name, ms in times.items()]
    return write_json(path, [{"count": 1000}, *rows])


def trtexec_log(version, path="engine.log"):
    """The table has had three layouts."""
    header, row = {
        7: ("Layer   Time (ms)   Avg. Time (ms)   Time %", "{0:>70} {1:.2f} {2:.2f} 9.9"),
        8: (
            "Layer   Time (ms)   Avg. Time (ms)   Median Time (ms)   Time %",
            "{0:>70} {1:.2f} 1.0000 {2:.4f} 9.9",
        ),
        10: (
            "Time(ms)     Avg.(ms)   Median(ms)   Time(%)   Layer",
            "{1:.2f}   1.0000   {2:.4f}   9.9   {0}",
        ),
    }[version]
    whole = ["GPU Compute Time: min = 0.03 ms, max = 0.05 ms, mean = 0.04 ms, median = 0.035 ms"]
    lines = [
        "Selected Device: NVIDIA A100-SXM4-40GB",
        *(["GPU Compute", "min: 0.03 ms", "median: 0.035 ms"] if version == 7 else whole),
        "=== Profile (1000 iterations ) ===",
        header,
        *(row.format(name, 1000 * ms, ms) for name, ms in (LAYER_MS | {"Total": 0.04}).items()),
    ]
    text = "".join(f"[01/02/2026-03:04:05] [I] {line}\n" for line in lines)
    Path(path).write_text("&&&& RUNNING TensorRT.trtexec\n" + text)
    return path


def ort_on_cuda(path="ort.json", kernels=True):
    """Launches take 5 us, and the kernels of conv, relu and pool 40, 7 and 9."""

    def event(category, name, start, length, **arguments):
        fields = {"cat": category, "pid": 1, "tid": 1, "dur": length, "ts": start}
        return fields | {"ph": "X", "name": name, "args": arguments}

    events = []
    nodes = [("conv", "Conv", 40), ("relu", "Relu", 7), ("pool", "MaxPool", 9)]
    for place, (name, op, length) in enumerate(nodes):
        own = f"{name}_kernel_time"
        provider = "CUDAExecutionProvider"
        events.append(event("Node", own, 10 + 10 * place, 5, op_name=op, provider=provider))
        if kernels:
            events.append(event("Kernel", f"{op}Kernel", 50 + 50 * place, length, parent_name=own))
    return write_json(path, [*events, event("Session", "model_run", 0, 200)])


if __name__ == "__main__":
    folder = Path("tests/data/traces")
    folder.mkdir(exist_ok=True)
    Kineto().step(3).step(4, 200).write(folder / "two_steps.json")
    trtexec_profile(folder / "engine.profile.json")
    trtexec_log(10, folder / "engine.log")
    write_json(folder / "engine.layers.json", {"Layers": LAYERS})
    ort_on_cuda(folder / "ort.json")
