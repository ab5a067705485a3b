"""Gives the meta device CUDA's autocast. PyTorch has none there."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from ._undo import Undo

dispatcher: Any = torch._C
aten: Any = torch.ops.aten
Operator = Callable[..., object]
# No tensor has this key, so it is free for our kernels. The CPU's state says whether they convert,
# since checkpointing restores that state on any device.
KEY = dispatcher.DispatchKey.AutocastIPU
# PyTorch's manual lists what CUDA converts, under "CUDA Op-Specific Behavior".
NARROW = """addbmm addmm addmv addr baddbmm bmm conv1d conv2d conv3d conv_transpose1d
conv_transpose2d.input conv_transpose3d.input convolution einsum linear matmul mm mv prelu
scaled_dot_product_attention"""
WIDE = """binary_cross_entropy_with_logits cosine_similarity cross_entropy_loss cumsum exp expm1
group_norm huber_loss kl_div l1_loss layer_norm log log1p mse_loss nll_loss_nd pow.Tensor_Scalar
pow.Tensor_Tensor reciprocal rsqrt smooth_l1_loss softplus upsample_bilinear2d upsample_nearest2d"""
# These take the result's type, and read the narrow tensor as it is.
WIDE_RESULT = "log_softmax.int softmax.int sum sum.dim_IntList"


class MetaAutocast:
    def __init__(self, undo: Undo) -> None:
        self.thread = threading.get_ident()
        self.weights: dict[int, torch.Tensor] = {}  # A weight is converted once in a region.
        others, ours = torch.library.Library("_", "IMPL"), torch.library.Library("aten", "IMPL")
        undo.callback(others._destroy)
        undo.callback(ours._destroy)
        others.fallback(torch.library.fallthrough_kernel, KEY.name)
        self.library: Any = ours
        keys = dispatcher.DispatchKeySet(KEY)
        included = dispatcher._dispatch_tls_local_include_set() | keys
        excluded = dispatcher._dispatch_tls_local_exclude_set() - keys
        undo.enter_context(dispatcher._ForceDispatchKeyGuard(included, excluded))
        undo.wrap(torch.autocast, "__init__", self.make_region)
        undo.wrap(torch.autocast, "__enter__", self.in_region)
        undo.wrap(torch.autocast, "__exit__", self.in_region)
        undo.watch(torch, "clear_autocast_cache", self.weights.clear)

    def add_kernels(self) -> None:
        for names, how in (
            (NARROW, self.narrow),
            (WIDE, self.wide),
            (WIDE_RESULT, self.wide_result),
        ):
            for name in names.split():
                packet, _, overload = name.partition(".")
                operator = getattr(getattr(aten, packet), overload or "default")
                self.library.impl(name, partial(self.run, operator, how), KEY.name)
        self.library = None

    def make_region(
        self,
        make: Callable[..., None],
        region: object,
        device_type: str,
        dtype: torch.dtype | None = None,
        *args: object,
        **kwargs: object,
    ) -> None:
        if threading.get_ident() == self.thread and device_type in ("cuda", "meta"):
            device_type, dtype = "cpu", dtype or torch.float16
        make(region, device_type, dtype, *args, **kwargs)

    def in_region(self, run: Operator, region: Any, *args: object) -> object:  # noqa: ANN401
        """A decorator's region was made before this call, and so still names CUDA."""
        with Undo() as undo:
            if threading.get_ident() == self.thread:
                if region.device == "cuda":
                    undo.set(region, "device", "cpu")
                if self.library and region._enabled:
                    self.add_kernels()  # They slow each call, so other models get none.
            return run(region, *args)

    def run(
        self, operator: Operator, how: Callable[..., object], *args: object, **kwargs: object
    ) -> object:
        with dispatcher._ExcludeDispatchKeyGuard(dispatcher.DispatchKeySet(KEY)):
            if torch.is_autocast_enabled("cpu"):
                return how(operator, args, kwargs)
            return operator(*args, **kwargs)

    def converted(self, value: Any, dtype: torch.dtype) -> Any:  # noqa: ANN401 - any argument
        if isinstance(value, (list, tuple)):
            return [self.converted(item, dtype) for item in value]
        if not is_eligible(value) or value.dtype == dtype:
            return value
        if not (value.dtype == torch.float32 and value.requires_grad and value.is_leaf):
            return value.to(dtype)
        if value._cdata not in self.weights:
            self.weights[value._cdata] = value.to(dtype)
        return self.weights[value._cdata]

    def narrow(self, operator: Any, args: Any, kwargs: Any) -> object:  # noqa: ANN401
        return operator(*self.converted(args, torch.get_autocast_dtype("cpu")), **kwargs)

    def wide(self, operator: Any, args: Any, kwargs: Any) -> object:  # noqa: ANN401
        return operator(*self.converted(args, torch.float32), **kwargs)

    def wide_result(self, operator: Any, args: Any, kwargs: Any) -> object:  # noqa: ANN401
        has_type = kwargs.get("dtype") or any(isinstance(each, torch.dtype) for each in args)
        if has_type or not is_eligible(args[0]):
            return operator(*args, **kwargs)
        return operator(*args, **{**kwargs, "dtype": torch.float32})


def is_eligible(value: object) -> bool:
    return (
        isinstance(value, torch.Tensor)
        and value.is_meta
        and value.is_floating_point()
        and value.dtype != torch.float64
    )
