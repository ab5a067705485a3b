"""Makes a CPU and the meta device allocate what a GPU would, for a step that is only counted."""

import importlib
import threading
from collections.abc import Callable
from typing import Any

import torch

from ._undo import Undo

aten: Any = torch.ops.aten


def fused_attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    **more: Any,  # noqa: ANN401 - scale and enable_gqa
) -> Any:  # noqa: ANN401 - a tensor
    """The unfused path keeps all scores for the backward pass."""
    fuses = query.dim() == 4 and query.shape[0] == key.shape[0] and not query.is_nested
    fuses = fuses and not (attn_mask is not None and attn_mask.requires_grad)
    is_even = fuses and query.shape[3] == value.shape[-1] and query.stride(3) == 1
    if not is_even and not (fuses and query.is_meta and query.shape[1] == key.shape[1]):
        plain = aten.scaled_dot_product_attention.default
        return plain.decompose(query, key, value, attn_mask, dropout_p, is_causal, **more)
    mask = None if attn_mask is None else attn_mask.to(query.dtype)
    if mask is not None and mask.dim() not in (2, 4):
        mask = mask[(None,) * (4 - mask.dim())]
    if mask is not None and attn_mask is not None and attn_mask.dtype == torch.bool:
        mask = mask if mask.is_meta else mask.log_()
    if not is_even:
        efficient = aten._scaled_dot_product_efficient_attention
        return efficient(query, key, value, mask, True, is_causal=is_causal)[0]
    fused = aten._scaled_dot_product_flash_attention_for_cpu
    return fused(query, key, value, is_causal=is_causal, attn_mask=mask, scale=more.get("scale"))[0]


def fused_dropout(tensor: torch.Tensor, rate: float, train: bool) -> Any:  # noqa: ANN401 - a tensor
    """A GPU keeps a mask of one byte for each element, and a CPU one of the input's type."""
    if train and 0 < rate < 1 and tensor.numel() and not tensor.is_nested:
        return torch.native_dropout(tensor, rate, train)[0]
    return aten.dropout.default.decompose(tensor, rate, train)


def use_gpu_kernels(undo: Undo, device: str) -> None:
    """Register a GPU's attention and dropout for the device, which is "Meta" or "CPU".

    They also serve the calls that a dispatch mode does not see whole, such as those that
    checkpointing repeats. Other threads keep PyTorch's own.
    """
    library = torch.library.Library("aten", "IMPL")
    undo.callback(library._destroy)
    thread = threading.get_ident()

    def register(name: str, kernel: Callable[..., object]) -> None:
        def run(*args: object, **kwargs: object) -> object:
            own = (
                kernel if threading.get_ident() == thread else getattr(aten, name).default.decompose
            )
            return own(*args, **kwargs)

        library.impl(name, run, f"Autograd{device}")

    register("scaled_dot_product_attention", fused_attention)
    register("dropout", fused_dropout)


def use_gpu_optimizers(undo: Undo) -> None:
    """On a GPU, an optimizer works on all weights at once unless it is told otherwise."""
    thread = threading.get_ident()

    def with_more(devices: Callable[[], list[str]]) -> list[str]:
        return [*devices(), "cpu", "meta"] if threading.get_ident() == thread else devices()

    module = importlib.import_module("torch.optim.optimizer")
    for form in ("foreach", "fused"):
        undo.wrap(module, f"_get_{form}_kernels_supported_devices", with_more)
