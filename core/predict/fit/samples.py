"""Published latencies, each with the kernels that LayerHeat finds in what was measured."""

import functools
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import layerheat
import pandas as pd
import timm
import torch
from layerheat._installation import program
from torch.nn import functional

ROWS_PER_FILE = 500
GPUS = {
    "Tesla T4": "t4",
    "T4": "t4",
    "Tesla V100-PCIE-32GB": "v100",
    "V100 16GB": "v100-16gb",
    "NVIDIA A100-PCIE-40GB": "a100-40gb",
    "NVIDIA A100 80GB PCIe": "a100",
    "NVIDIA A100-SXM4-80GB": "a100",
    "NVIDIA L4": "l4",
    "NVIDIA L40S": "l40s",
    "NVIDIA H100 80GB HBM3": "h100",
    "NVIDIA H200": "h200",
    "NVIDIA B200": "b200",
}
TRACES = {
    "h100_vit": "h100",
    "h100_qwen": "h100",
    "h100_vgg13_training": "h100",
    "mi300x_bert": "mi300x",
}
# No fit reads these. They only judge it.
UNSEEN_TRACES = {"h100_bert": "h100", "h100_owlv2": "h100", "h100_timesformer": "h100"}
NVIDIA_MODELS = {
    "resnet50v1.5": "resnet50",
    "resnext101-32x4d": "resnext101_32x4d",
    "se-resnext101-32x4d": "seresnext101_32x4d",
}


class Kernel(NamedTuple):
    """A line of `layerheat ideal`."""

    kind: str
    narrow: bool
    compute_us: float
    memory_us: float
    cached_us: float
    kernel_count: float
    launches: float
    plain_us: float


@dataclass
class Sample:
    source: str
    gpu: str
    precision: str
    family: str  # Models of one family are held out together.
    forward: bool
    latency_us: float
    kernels: list[Kernel]


def ideal_lines(path: Path, *options: str) -> list[str]:
    command = [str(program()), "ideal", str(path), *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def kernel_in(line: str) -> Kernel:
    _, kind, narrow, *figures = line.split(",")
    return Kernel(kind, narrow == "1", *map(float, figures))


def kernels_of(path: Path, gpu: str, precision: str) -> list[Kernel] | None:
    """Return a model's kernels, or None if the cost of a node is unknown."""
    lines = ideal_lines(path, "--gpu", gpu, "--precision", precision)
    return None if "unknown" in lines else list(map(kernel_in, lines))


@functools.lru_cache(maxsize=1)
def timm_model(name: str, size: int) -> torch.nn.Module:
    def create() -> torch.nn.Module:
        model: torch.nn.Module
        try:
            model = timm.create_model(name, img_size=size)
        except TypeError:  # Convolutional models take any size.
            model = timm.create_model(name)
        return model

    try:
        with torch.device("meta"):
            return create().eval()
    except (RuntimeError, NotImplementedError):  # It reads a tensor while it is built.
        return create().eval().to("meta")


def recorded(path: Path, record: Callable[[], layerheat.Analysis]) -> Path:
    if not path.exists():
        record().save(path)
    return path


def image_model(work: Path, name: str, size: int, batch: int) -> Path:
    images = torch.empty(batch, 3, size, size, device="meta")
    return recorded(
        work / f"{name}-{size}-{batch}.layerheat",
        lambda: layerheat.stats(timm_model(name, size), images, progress=False),
    )


def timm_samples(data: Path, work: Path) -> Iterator[Sample]:
    """A family is a source file of timm, so ResNet, ResNeXt and SE-ResNet are one."""
    rows: list[Any] = list(pd.read_csv(data / "models/timm.csv").itertuples())
    for row in sorted(rows, key=lambda row: (row.model, row.size)):
        if not timm.is_model(row.model):
            continue
        kernels = kernels_of(image_model(work, row.model, row.size, row.batch), row.gpu, "amp")
        family = timm.model_entrypoint(row.model).__module__
        if kernels:
            yield Sample("timm", row.gpu, "amp", family, True, 1e3 * row.latency_ms, kernels)


def nvidia_samples(data: Path, work: Path) -> Iterator[Sample]:
    rows: list[Any] = list(pd.read_csv(data / "models/nvidia_convnets.csv").itertuples())
    for row in rows:
        gpu = GPUS[row.gpu]
        path = image_model(work, NVIDIA_MODELS[row.model], 224, row.batch)
        if kernels := kernels_of(path, gpu, row.precision):
            yield Sample("nvidia", gpu, row.precision, row.model, True, 1e3 * row.avg_ms, kernels)


def call_operator(row: Any) -> None:  # noqa: ANN401 - a row of any of the tables
    """Launch the one kernel that a row of an operator's table is about."""
    name = getattr(row, "OPName", None)

    def tensor(*shape: int) -> torch.Tensor:
        return torch.empty(shape, device="meta", dtype=torch.float32 if name else torch.bfloat16)

    if hasattr(row, "gemm_dtype"):
        functional.linear(tensor(row.m, row.k), tensor(row.n, row.k))
    elif name is None:
        queries = tensor(row.batch_size, row.num_heads, row.isl, row.head_dim)
        keys = tensor(row.batch_size, row.num_key_value_heads, row.isl + row.step, row.head_dim)
        functional.scaled_dot_product_attention(
            queries, keys, torch.empty_like(keys), is_causal=row.step == 0, enable_gqa=True
        )
    elif name == "linear":
        functional.linear(tensor(row.B * row.M, row.N), tensor(row.K, row.N), tensor(row.K))
    elif name == "bmm":
        torch.bmm(tensor(row.B, row.M, row.N), tensor(row.B, row.N, row.K))
    elif name == "conv":
        images = tensor(row.B, row.Input_Channel, row.Input_Size, row.Input_Size)
        weight = tensor(row.Output_Channel, row.Input_Channel, row.Kernel_Szie, row.Kernel_Szie)
        functional.conv2d(images, weight, None, row.Stride, row.Padding)
    elif name == "ln":
        functional.layer_norm(tensor(row.B, row.H), [row.H], tensor(row.H), tensor(row.H))
    elif name == "softmax":
        tensor(row.B, row.H).softmax(-1)
    elif name in ("add", "mul", "div", "pow"):
        getattr(torch, name)(tensor(row.B, row.H), tensor(row.B, row.H))
    elif name.endswith("u") and name[:-1] in ("add", "mul", "div", "pow"):
        getattr(torch, name[:-1])(tensor(row.B, row.H), 0.3)
    else:
        getattr(functional, name)(tensor(row.B, row.H))


class Operators(torch.nn.Module):
    def __init__(self, rows: list[Any]) -> None:
        super().__init__()
        self.rows = rows

    def forward(self, unused: torch.Tensor) -> torch.Tensor:
        for row in self.rows:
            call_operator(row)
        return unused


def operator_samples(data: Path, work: Path) -> Iterator[Sample]:
    for file in sorted(data.glob("operators/*.csv.gz")):
        source, stem = file.name.split("_")[0], file.name.split(".")[0]
        table = pd.read_csv(file).rename(columns={"Device": "device", "Latency": "latency"})
        if "window_size" in table:
            table = table[table.window_size.fillna(0) == 0]
        precision = "fp32" if source == "neusight" else "bf16"
        for device in sorted(set(table.device) & set(GPUS)):
            shuffled = table[table.device == device].sample(frac=1, random_state=0)
            rows: list[Any] = list(shuffled.head(ROWS_PER_FILE).itertuples())
            record = functools.partial(
                layerheat.stats, Operators(rows), torch.empty(1, device="meta"), progress=False
            )
            path = recorded(work / f"{stem}-{GPUS[device]}.layerheat", record)
            kernels = kernels_of(path, GPUS[device], precision) or []
            for row, kernel in zip(rows, kernels, strict=True):
                name = f"{stem} {row.Index}"
                yield Sample(
                    source, GPUS[device], precision, name, True, 1e3 * row.latency, [kernel]
                )


def trace_samples(traces: Path, gpus: dict[str, str]) -> Iterator[Sample]:
    """Each node is a sample, and each trace a family."""
    for name, gpu in gpus.items():
        path = traces / f"{name}.json.gz"
        kernels: dict[int, list[Kernel]] = {}
        for line in ideal_lines(path, "--gpu", gpu):
            if line != "unknown":
                kernels.setdefault(int(line.partition(",")[0]), []).append(kernel_in(line))
        nodes: Any = layerheat.stats(path, progress=False).to_dict()["nodes"]
        for node in nodes:
            if node["latency_us"] and node["id"] in kernels:
                time_us, own = node["latency_us"], kernels[node["id"]]
                yield Sample("trace", gpu, "its own", name, node["pass"] == "forward", time_us, own)


def all_samples(data: Path, traces: Path, work: Path) -> list[Sample]:
    readers = timm_samples, nvidia_samples, operator_samples
    tables = [sample for read in readers for sample in read(data, work)]
    return [*tables, *trace_samples(traces, TRACES)]
