"""Makes the meta device quick, and makes it run attention as a GPU does."""

from typing import Any

import torch

from ._dispatching import run_whole
from ._undo import Undo
from ._values import storage_of


def fused_attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    **more: object,
) -> Any:  # noqa: ANN401 - a tensor
    fuses = query.dim() == 4 and (query.shape[0], query.shape[3]) == (key.shape[0], value.shape[-1])
    if not fuses or (attn_mask is not None and attn_mask.requires_grad):
        plain = torch.ops.aten.scaled_dot_product_attention.default
        return plain.decompose(query, key, value, attn_mask, dropout_p, is_causal, **more)
    mask = None if attn_mask is None else attn_mask.to(query.dtype)
    fused = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu
    return fused(query, key, value, is_causal=is_causal, attn_mask=mask)[0]


def fuse_attention(undo: Undo) -> None:
    """Register a fused attention kernel for the meta device.

    The unfused path keeps all scores for the backward pass. The kernel also serves the calls that a
    dispatch mode does not see whole, such as the calls that checkpointing repeats.
    """
    library = torch.library.Library("aten", "IMPL")
    undo.callback(library._destroy)
    library.impl("scaled_dot_product_attention", fused_attention, "AutogradMeta")


class MetaResults:
    """Remembers results' shapes on the meta device, where PyTorch works most out in Python."""

    def __init__(self) -> None:
        self.known: dict[object, tuple[torch.Size, tuple[int, ...], torch.dtype]] = {}

    def key_of(self, value: object) -> object:
        if type(value) in (torch.Tensor, torch.nn.Parameter):
            assert isinstance(value, torch.Tensor)
            if not value.is_meta or value.layout != torch.strided:
                raise TypeError
            return value.shape, value.stride(), value.dtype
        if isinstance(value, (list, tuple)):
            return tuple(map(self.key_of, value))
        if isinstance(value, (torch.Tensor, torch.ScriptObject)):
            raise TypeError
        return type(value), value

    def run(self, function: Any, args: Any, kwargs: Any, read: list[torch.Tensor]) -> Any:  # noqa: ANN401
        try:
            key = function, self.key_of(args), self.key_of(tuple(kwargs.items()))
            known = self.known.get(key)
        except TypeError:
            return run_whole(function, args, kwargs)
        if known:
            return torch.empty_strided(known[0], known[1], dtype=known[2], device="meta")
        result = run_whole(function, args, kwargs)
        if (
            type(result) is torch.Tensor
            and result.is_meta
            and result.layout == torch.strided
            and storage_of(result) not in map(storage_of, read)
        ):
            self.known[key] = result.shape, result.stride(), result.dtype
        return result
