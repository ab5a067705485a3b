"""The efficiencies, and how they are fitted.

core/timing/timings/forecast.cpp has the same formula.
"""

import collections
from collections.abc import Sequence

import torch
from samples import Sample

# A GPU that has no data for a pattern takes what it showed for the others of its group.
GROUPS = {
    "convolutions": "convolution pointwise_convolution first_convolution grouped_convolution",
    "products": "product thin_product unaligned_product batched_product",
    "attention": "attention masked_attention",
    "others": "depthwise_convolution wide_depthwise_convolution channels_last_depthwise "
    "layout_change batch_norm layer_norm group_norm "
    "softmax reduction max_pool average_pool elementwise strided_elementwise cast strided_copy "
    "transposing_copy concatenation gather resampling",
}
PATTERNS = " ".join(GROUPS.values()).split()
# The data has next to nothing of these, so each takes the figures of another.
BORROWED = {"decoding_attention": "thin_product"}
GROUP_OF = torch.tensor([n for n, names in enumerate(GROUPS.values()) for _ in names.split()])
FITTED = ["t4", "v100", "a100", "l4", "l40s", "h100", "h200", "b200"]
FITTED += ["rtx3090", "rtx4090", "rtx5090"]
CORNER = 3  # The power that rounds the corner of the roofline.
# Per sample. A whole model says more than one operator does.
WEIGHTS = {"timm": 1.0, "nvidia": 1.0, "neusight": 0.15, "aiconfigurator": 0.15, "trace": 0.15}


def fitted_as(gpu: str) -> int:
    """One past the last for a GPU that is not fitted."""
    key = gpu.partition("-")[0]
    return FITTED.index(key) if key in FITTED else len(FITTED)


def place_of(pattern: str) -> int:
    return PATTERNS.index(BORROWED.get(pattern, pattern))


def is_fitted(sample: Sample) -> bool:
    """One trace is too little for a GPU, or for the backward pass."""
    return sample.forward and fitted_as(sample.gpu) < len(FITTED)


def weights_of(samples: Sequence[Sample]) -> list[float]:
    """The equal layers of a trace say one thing, so they share one weight."""
    keys = [
        (each.family, *(task[:-2] for task in each.tasks)) if each.source == "trace" else place
        for place, each in enumerate(samples)
    ]
    twins = collections.Counter(keys)
    return [
        WEIGHTS[each.source] * is_fitted(each) / twins[key]
        for each, key in zip(samples, keys, strict=True)
    ]


class Batch:
    """Samples as tensors. Equal tasks of one sample are one row."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        rows = [
            (index, fitted_as(sample.gpu), narrow, place_of(pattern), count, *figures)
            for index, sample in enumerate(samples)
            for (pattern, narrow, *figures), count in collections.Counter(
                task[:-2] for task in sample.tasks
            ).items()
        ]
        columns = torch.tensor(rows, dtype=torch.float64).T.contiguous()
        self.sample, gpu, narrow, pattern = columns[:4].long()
        self.slot = (gpu * 2 + narrow) * len(PATTERNS) + pattern
        self.count, self.compute, self.memory, self.cached, self.kernels = columns[4:]
        self.gpu = torch.tensor([fitted_as(each.gpu) for each in samples])
        self.launches = torch.tensor([sum(t.launches for t in each.tasks) for each in samples])
        self.latency = torch.tensor([each.latency_us for each in samples])
        self.weight = torch.tensor(weights_of(samples))
        self.first_pattern = torch.tensor([place_of(s.tasks[0].pattern) for s in samples])
        # NeuSight times one launch with its kernel. aiconfigurator times vLLM's whole attention.
        self.in_vllm = torch.tensor(
            [s.source == "aiconfigurator" and s.tasks[0].pattern == "attention" for s in samples]
        )
        self.one_launch = torch.tensor([each.source == "neusight" for each in samples])
        self.has_host = torch.tensor([each.source in ("timm", "nvidia") for each in samples])

    def summed(self, times: torch.Tensor, size: int) -> torch.Tensor:
        return torch.zeros(size, dtype=torch.float64).index_add(0, self.sample, times * self.count)


class Roofline(torch.nn.Module):
    """The logit of an efficiency is a sum: of its pattern, its width, its GPU, and all three."""

    def __init__(self) -> None:
        super().__init__()

        def zeros(*shape: int) -> torch.nn.Parameter:
            return torch.nn.Parameter(torch.zeros(shape, dtype=torch.float64))

        gpus, patterns = len(FITTED), len(PATTERNS)
        self.of_pattern, self.of_width = zeros(patterns, 2), zeros(2, patterns, 2)
        self.of_gpu, self.of_group = zeros(gpus, 1, 1, 2), zeros(gpus, 2, len(GROUPS), 2)
        self.own = zeros(gpus, 2, patterns, 2)
        # These are per GPU, and the last is common to all.
        self.cache, self.launch = zeros(gpus + 1), zeros(gpus + 1)
        self.host = zeros(gpus)
        # What a measurement holds beside its kernel.
        self.wrapper, self.vllm = zeros(patterns), zeros(gpus + 1)
        self.kernel, self.own_kernel = zeros(2, patterns), zeros(gpus, 2, len(GROUPS))

    def efficiencies(self) -> torch.Tensor:
        """By GPU, width, pattern, and compute or memory. The last GPU is one with no data."""
        start = torch.tensor([[0.2 if group == 3 else 0.7, 0.7] for group in GROUP_OF.tolist()])
        of_gpus = self.of_gpu + self.of_group[:, :, GROUP_OF] + self.own
        return (start.logit() + self.of_pattern + self.of_width + with_zero(of_gpus)).sigmoid()

    @staticmethod
    def per_gpu(figure: torch.Tensor, usual: float) -> torch.Tensor:
        """With one more at the end, for a GPU that has no data."""
        return usual * (with_zero(figure[:-1]) + figure[-1]).exp()

    def kernel_us(self) -> torch.Tensor:
        """By GPU, width and pattern."""
        return 2 * (self.kernel + with_zero(self.own_kernel)[:, :, GROUP_OF]).exp()

    def cache_speedup(self) -> torch.Tensor:
        return 1 + self.per_gpu(self.cache, 1)

    def launch_us(self) -> torch.Tensor:
        return self.per_gpu(self.launch, 20)

    def hosts_us(self) -> torch.Tensor:
        """Of the machines that measured each GPU. The last is the usual one."""
        return self.launch_us() * with_zero(self.host).exp()

    def forward(self, batch: Batch, *, own_hosts: bool = False) -> torch.Tensor:
        """A host is no part of a GPU, so only the fit tells the measured ones apart."""
        compute, memory = self.efficiencies().reciprocal().reshape(-1, 2).T
        speedup = self.cache_speedup().repeat_interleave(2 * len(PATTERNS))
        moving = batch.memory * memory[batch.slot] + batch.cached * (memory / speedup)[batch.slot]
        cubes = (batch.compute * compute[batch.slot]).pow(CORNER) + (moving + 1e-9).pow(CORNER)
        fixed = batch.kernels * self.kernel_us().flatten()[batch.slot]
        on_gpu = batch.summed(cubes.pow(1 / CORNER) + fixed, len(batch.gpu))
        on_host = batch.launches * self.hosts_us()[batch.gpu if own_hosts else -1] * batch.has_host
        launch = self.launch_us()[batch.gpu] * self.wrapper.exp()[batch.first_pattern]
        beside = batch.one_launch * launch + batch.in_vllm * self.per_gpu(self.vllm, 5)[batch.gpu]
        return torch.maximum(on_gpu, on_host) + beside

    def penalty(self) -> torch.Tensor:
        """It keeps each part small, so that what no data shows stays as it is elsewhere."""
        spreads = {"of_pattern": 1.5, "of_width": 0.4, "of_gpu": 0.2, "of_group": 0.4, "own": 0.4}
        spreads |= {"kernel": 0.3, "own_kernel": 0.2, "cache": 0.3, "launch": 0.5, "host": 1.0}
        spreads |= {"wrapper": 0.5, "vllm": 1.0}
        parts = [(getattr(self, name) / size).square().sum() for name, size in spreads.items()]
        return torch.stack(parts).sum()


def with_zero(values: torch.Tensor) -> torch.Tensor:
    return torch.cat([values, torch.zeros_like(values[:1])])


def fit(samples: Sequence[Sample]) -> Roofline:
    """Least absolute error of the logarithm, so that a few odd rows do not pull."""
    model, batch = Roofline(), Batch(samples)
    optimizer = torch.optim.LBFGS(
        model.parameters(), max_iter=250, history_size=30, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        errors = (model(batch, own_hosts=True) / batch.latency).log()
        rounded = torch.hypot(errors, torch.tensor(0.03))
        total: torch.Tensor = (batch.weight * rounded).sum() + 0.05 * model.penalty()
        total.backward()
        return total

    optimizer.step(loss)
    return model.requires_grad_(False)
