"""The efficiencies, and how they are fitted.

core/timing/timings/forecast.cpp has the same formula.
"""

import collections
from collections.abc import Sequence

import torch
from samples import Sample

# If a GPU has no data for a kind of kernel, it takes its figures for the rest of the kind's group.
GROUPS = {
    "convolutions": "convolution pointwise_convolution first_convolution grouped_convolution",
    "products": "product thin_product unaligned_product batched_product",
    "attention": "attention masked_attention",
    "others": "depthwise_convolution wide_depthwise_convolution channels_last_depthwise "
    "layout_change batch_norm layer_norm group_norm "
    "softmax long_softmax reduction max_pool average_pool elementwise strided_elementwise cast "
    "strided_copy transposing_copy concatenation gather resampling",
}
KINDS = " ".join(GROUPS.values()).split()
# The data has hardly any kernels of these kinds, so each takes the figures of another kind.
BORROWED = {"decoding_attention": "thin_product"}
GROUP_OF = torch.tensor([n for n, names in enumerate(GROUPS.values()) for _ in names.split()])
FITTED = ["t4", "v100", "a100", "l4", "l40s", "h100", "h200", "b200"]
FITTED += ["rtx3090", "rtx4090", "rtx5090"]
CORNER = 3  # The power that rounds the corner of the roofline.
# A sample's weight, by source. A whole model says more than one operator does.
WEIGHTS = {"timm": 1.0, "nvidia": 1.0, "neusight": 0.15, "aiconfigurator": 0.15, "trace": 0.15}


def fitted_as(gpu: str) -> int:
    """Return the GPU's index in FITTED, or one past the last if it is not fitted."""
    key = gpu.partition("-")[0]
    return FITTED.index(key) if key in FITTED else len(FITTED)


def place_of(kind: str) -> int:
    return KINDS.index(BORROWED.get(kind, kind))


def is_fitted(sample: Sample) -> bool:
    """Leave out backward passes and unfitted GPUs, for which one trace is too little data."""
    return sample.forward and fitted_as(sample.gpu) < len(FITTED)


def weights_of(samples: Sequence[Sample]) -> list[float]:
    """Return each sample's weight. Identical layers of a trace together weigh at most 1."""
    keys = [
        (each.family, *(kernel[:-2] for kernel in each.kernels))
        if each.source == "trace"
        else place
        for place, each in enumerate(samples)
    ]
    twins = collections.Counter(keys)
    return [
        min(WEIGHTS[each.source], 1 / twins[key]) * is_fitted(each)
        for each, key in zip(samples, keys, strict=True)
    ]


class Batch:
    """Samples as tensors. Equal kernels of one sample are one row."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        rows = [
            (index, fitted_as(sample.gpu), narrow, place_of(kind), count, *figures)
            for index, sample in enumerate(samples)
            for (kind, narrow, *figures), count in collections.Counter(
                kernel[:-2] for kernel in sample.kernels
            ).items()
        ]
        columns = torch.tensor(rows, dtype=torch.float64).T.contiguous()
        self.sample, gpu, narrow, kind = columns[:4].long()
        self.slot = (gpu * 2 + narrow) * len(KINDS) + kind
        self.count, self.compute, self.memory, self.cached, self.kernels = columns[4:]
        self.gpu = torch.tensor([fitted_as(each.gpu) for each in samples])
        self.launches = torch.tensor([sum(t.launches for t in each.kernels) for each in samples])
        self.latency = torch.tensor([each.latency_us for each in samples])
        self.weight = torch.tensor(weights_of(samples))
        self.first_kind = torch.tensor([place_of(s.kernels[0].kind) for s in samples])
        # NeuSight times one launch with its kernel. aiconfigurator times vLLM's whole attention.
        self.in_vllm = torch.tensor(
            [s.source == "aiconfigurator" and s.kernels[0].kind == "attention" for s in samples]
        )
        self.in_graph = torch.tensor([each.source == "aiconfigurator" for each in samples])
        self.one_launch = torch.tensor([each.source == "neusight" for each in samples])
        self.has_host = torch.tensor([each.source in ("timm", "nvidia") for each in samples])

    def summed(self, times: torch.Tensor, size: int) -> torch.Tensor:
        return torch.zeros(size, dtype=torch.float64).index_add(0, self.sample, times * self.count)


class Roofline(torch.nn.Module):
    """An efficiency's logit is a sum of terms for its kind, width and GPU, and for all three."""

    def __init__(self) -> None:
        super().__init__()

        def zeros(*shape: int) -> torch.nn.Parameter:
            return torch.nn.Parameter(torch.zeros(shape, dtype=torch.float64))

        gpus, kinds = len(FITTED), len(KINDS)
        self.of_kind, self.of_width = zeros(kinds, 2), zeros(2, kinds, 2)
        self.of_gpu, self.of_group = zeros(gpus, 1, 1, 2), zeros(gpus, 2, len(GROUPS), 2)
        self.own = zeros(gpus, 2, kinds, 2)
        # These two have an entry per GPU, and a last entry that is common to all GPUs.
        self.cache, self.launch = zeros(gpus + 1), zeros(gpus + 1)
        self.host = zeros(gpus)
        # The overhead that a measurement includes besides its kernel.
        self.wrapper, self.vllm = zeros(kinds), zeros(gpus + 1)
        # A kernel that a CUDA graph repeats starts in a share of the time that it needs in a model.
        self.replayed = zeros(len(GROUPS))
        # vLLM has newer kernels for attention than PyTorch.
        self.newer = zeros(gpus + 1)
        self.kernel, self.own_kernel = zeros(2, kinds), zeros(gpus, 2, len(GROUPS))

    def efficiencies(self) -> torch.Tensor:
        """Return efficiencies by GPU, width, kind, and compute or memory.

        The last GPU stands for one with no data.
        """
        start = torch.tensor([[0.2 if group == 3 else 0.7, 0.7] for group in GROUP_OF.tolist()])
        of_gpus = self.of_gpu + self.of_group[:, :, GROUP_OF] + self.own
        return (start.logit() + self.of_kind + self.of_width + with_zero(of_gpus)).sigmoid()

    @staticmethod
    def per_gpu(figure: torch.Tensor, usual: float) -> torch.Tensor:
        """Return the figure for each GPU, and a last one for a GPU that has no data."""
        return usual * (with_zero(figure[:-1]) + figure[-1]).exp()

    def kernel_us(self) -> torch.Tensor:
        """Return the fixed time per kernel, by GPU, width and kind."""
        return 2 * (self.kernel + with_zero(self.own_kernel)[:, :, GROUP_OF]).exp()

    def cache_speedup(self) -> torch.Tensor:
        return 1 + self.per_gpu(self.cache, 1)

    def launch_us(self) -> torch.Tensor:
        return self.per_gpu(self.launch, 20)

    def hosts_us(self) -> torch.Tensor:
        """Return the launch time of the host that measured each GPU, and last the usual one."""
        return self.launch_us() * with_zero(self.host).exp()

    def forward(self, batch: Batch, *, own_hosts: bool = False) -> torch.Tensor:
        """Predict the latencies. Only the fit sets `own_hosts`, to allow for each GPU's host."""
        compute, memory = self.efficiencies().reciprocal().reshape(-1, 2).T
        speedup = self.cache_speedup().repeat_interleave(2 * len(KINDS))
        moving = batch.memory * memory[batch.slot] + batch.cached * (memory / speedup)[batch.slot]
        cubes = (batch.compute * compute[batch.slot]).pow(CORNER) + (moving + 1e-9).pow(CORNER)
        fixed = batch.kernels * self.kernel_us().flatten()[batch.slot]
        share = self.replayed.sigmoid()[GROUP_OF[batch.first_kind]]
        fixed = fixed * torch.where(batch.in_graph, share, 1)[batch.sample]
        on_gpu = batch.summed(cubes.pow(1 / CORNER) + fixed, len(batch.gpu))
        on_gpu = on_gpu * torch.where(batch.in_vllm, self.per_gpu(self.newer, 1)[batch.gpu], 1)
        on_host = batch.launches * self.hosts_us()[batch.gpu if own_hosts else -1] * batch.has_host
        launch = self.launch_us()[batch.gpu] * self.wrapper.exp()[batch.first_kind]
        beside = batch.one_launch * launch + batch.in_vllm * self.per_gpu(self.vllm, 5)[batch.gpu]
        return torch.maximum(on_gpu, on_host) + beside

    def penalty(self) -> torch.Tensor:
        """Keep each term small, so that a figure without data stays near the common one."""
        spreads = {"of_kind": 1.5, "of_width": 0.4, "of_gpu": 0.2, "of_group": 0.4, "own": 0.4}
        spreads |= {"kernel": 0.3, "own_kernel": 0.2, "cache": 0.3, "launch": 0.5, "host": 1.0}
        spreads |= {"wrapper": 0.5, "vllm": 1.0, "replayed": 1.0, "newer": 0.3}
        parts = [(getattr(self, name) / size).square().sum() for name, size in spreads.items()]
        return torch.stack(parts).sum()


def with_zero(values: torch.Tensor) -> torch.Tensor:
    return torch.cat([values, torch.zeros_like(values[:1])])


def fit(samples: Sequence[Sample]) -> Roofline:
    """Minimize the absolute error of the logarithm, so that outliers have little effect."""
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
