"""Tells the true shape and size of weights that are quantized, or sharded over ranks."""

import math
from collections.abc import Iterator
from typing import Any

import torch

from ._borrowing import is_sparse, is_wrapper, sparse_parts
from ._values import storage_of, tensors_in

PLAIN = (torch.Tensor, torch.nn.Parameter)
Facts = tuple[tuple[str, Any], ...]  # The keys of a type in the recording, beside its `dtype`.


def memory_of(tensor: torch.Tensor) -> Iterator[torch.Tensor]:
    """Yield the plain tensors that hold a tensor's memory, such as quantized integers."""
    if not is_wrapper(tensor):
        yield from sparse_parts(tensor) if is_sparse(tensor) else [tensor]
    if hasattr(tensor, "__tensor_flatten__"):
        for name in tensor.__tensor_flatten__()[0]:
            if isinstance(inner := getattr(tensor, name), torch.Tensor):
                yield from memory_of(inner)
    elif type(tensor) not in PLAIN or hasattr(tensor, "quant_state") or hasattr(tensor, "SCB"):
        for _, inner in tensors_in(vars(tensor)):
            yield from memory_of(inner) if inner is not tensor else ()


def local_shard(tensor: Any) -> torch.Tensor | None:  # noqa: ANN401 - any tensor
    """Return this rank's part of a DTensor, or None if the tensor is whole or no DTensor."""
    if type(tensor) in PLAIN or not hasattr(tensor, "placements"):
        return None
    shard: torch.Tensor = tensor._local_tensor
    return shard if shard.shape != tensor.shape else None


def unsharded_shape(tensor: Any) -> tuple[int, ...] | None:  # noqa: ANN401 - any tensor
    """Return the whole shape of a weight that DTensor, FSDP or DeepSpeed shards, or else None."""
    if local_shard(tensor) is not None:
        return tuple(tensor.shape)
    marks = vars(tensor)
    shape = marks.get("ds_shape", marks.get("_orig_size"))
    if "_numels" in marks:
        shape = (sum(marks["_numels"]),)  # FSDP's flat parameter, without its padding.
    return None if shape is None else tuple(shape)


def flat_parameter(module: torch.nn.Module) -> Any:  # noqa: ANN401 - a FlatParameter, or None
    """Return the one tensor in which FSDP's wrapper keeps all of its weights."""
    return getattr(vars(module).get("_handle"), "flat_param", None)


def packed_type(
    tensor: torch.Tensor, shape: tuple[int, ...], *more: torch.Tensor
) -> tuple[object, Facts]:
    """Return the nearest element type and the facts of a packed tensor, judged by its memory."""
    parts = {
        (storage_of(part) or id(part), part.nbytes): part for part in (*memory_of(tensor), *more)
    }
    size = sum(part.nbytes for part in parts.values())
    if not parts or size == math.prod(shape) * tensor.element_size():
        return tensor.dtype, (("shape", shape),)
    values = max(parts.values(), key=lambda part: part.nbytes)
    bits = 8 * values.nbytes // max(math.prod(shape), 1)
    narrow = "uint2" if bits < 3 else "uint4" if bits < 5 else "uint8"
    is_packed = values.numel() < math.prod(shape) and bits <= 8
    return narrow if is_packed else values.dtype, (("shape", shape), ("bytes", size))


def operand_type(tensor: torch.Tensor) -> tuple[object, Facts]:
    """Return the type in which an operator works on a subclass of Tensor."""
    if (shard := local_shard(tensor)) is not None:
        # The profiler records the whole shape.
        return tensor.dtype, (("shape", shard.shape), ("recorded", tensor.shape))
    if hasattr(tensor, "__tensor_flatten__"):
        return packed_type(tensor, tensor.shape)
    return tensor.dtype, (("shape", tensor.shape),)


def scales_beside(tensor: torch.Tensor, holder: object) -> list[torch.Tensor]:
    """Return a weight's scales if its layer holds them.

    At its first call, an 8-bit layer of bitsandbytes takes the scales out of its weight.
    """
    scales = (
        getattr(getattr(holder, "state", None), "SCB", None) if hasattr(tensor, "SCB") else None
    )
    return [scales] if isinstance(scales, torch.Tensor) else []


def weight_type(tensor: torch.Tensor, holder: object) -> tuple[object, Facts] | None:
    """Return the type of the whole weight that a sharded or packed tensor stands for, or None."""
    if type(tensor) in PLAIN and not vars(tensor):
        return None
    if (shape := unsharded_shape(tensor)) is not None:
        return tensor.dtype, (("shape", shape),)
    if hasattr(tensor, "SCB"):
        return packed_type(tensor, tensor.shape, *scales_beside(tensor, holder))
    # bitsandbytes packs two or more weights into each element.
    if (shape := getattr(getattr(tensor, "quant_state", None), "shape", None)) is not None:
        return packed_type(tensor, tuple(shape))
    return (
        packed_type(tensor, tensor.shape) if is_wrapper(tensor) and not tensor.is_nested else None
    )
