"""Finds the shape, strides and type of an operator's result, without the operator's arithmetic.

The meta device does not serve: its strides are not always the CPU's, and they decide whether a
later `reshape` copies. Its first use also imports the compiler, which takes seconds. So the CPU's
own kernel runs, on a miniature of the call. Equal sizes stay equal there, and each operand keeps
the order of its axes in memory. So the kernel makes the same checks and the same choices.
"""

import enum
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import torch

from ._dispatching import operator_of, run_whole
from ._values import flat_tensors, map_items, storage_of

internals: Any = torch._C
Given = Mapping[str, Any]  # A call's arguments, by name.


class Form(NamedTuple):
    shape: Sequence[int]
    strides: Sequence[int]
    dtype: torch.dtype


class Outcome(enum.Enum):
    UNKNOWN = enum.auto()
    VIEW = enum.auto()  # The operator reads no values, and returns its operand or views of it.
    IN_PLACE = enum.auto()


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CONVOLUTIONS = names("conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d")
PRODUCTS = names("linear matmul mm bmm addmm baddbmm einsum scaled_dot_product_attention")
VIEWS = names(
    "view view_as unflatten t transpose permute numpy_T mT movedim moveaxis swapaxes swapdims "
    "expand expand_as broadcast_to squeeze unsqueeze select slice narrow split split_with_sizes "
    "chunk unbind unfold as_strided diagonal detach alias view_as_complex view_as_real"
)
RESHAPES = names("reshape reshape_as flatten")
LOOK_UPS = names("index index_select gather")
# No argument of these operators depends on a size. The same holds for those tagged as pointwise.
ANY_SIZE = (PRODUCTS | LOOK_UPS) | names(
    "to type_as contiguous clone copy dropout feature_dropout batch_norm instance_norm softmax "
    "log_softmax mean sum amax amin var std norm linalg_vector_norm cumsum argmax flip tril "
    "triu where masked_fill rsub relu6 hardtanh hardswish hardsigmoid leaky_relu prelu elu mish "
    "softplus gelu silu fill zero"
)
WINDOWS = ("max_pool", "avg_pool", "adaptive_avg_pool", "upsample_")


def strides_like(form: Form, shape: Sequence[int]) -> list[int]:
    """Return strides for `shape` that have the order, the gaps and the zeros of those in `form`."""
    strides = [0] * len(shape)
    reach = new_reach = 1
    for axis in sorted(range(len(shape)), key=lambda a: (form.strides[a], form.shape[a] > 1)):
        if 0 < form.strides[axis] < reach and form.shape[axis] > 1:
            raise ValueError("The axes overlap in memory.")
        if form.strides[axis]:
            strides[axis] = new_reach if form.strides[axis] == reach else 2 * new_reach
            if form.shape[axis] > 1:
                reach = form.strides[axis] * form.shape[axis]
                new_reach = strides[axis] * shape[axis]
    return strides


def form_of(tensor: torch.Tensor) -> Form:
    return Form(tensor.shape, tensor.stride(), tensor.dtype)


def empty(form: Form) -> torch.Tensor:
    return torch.empty_strided(form.shape, form.strides, dtype=form.dtype, device="cpu")


def trailing_axes(name: str, given: Given) -> int:
    """Return how many of the last axes the operator's arguments refer to."""
    if name in ("layer_norm", "rms_norm"):
        return len(given["normalized_shape"])
    if name in ("pad", "constant_pad_nd"):
        return len(given["pad"]) // 2
    if name in ("pixel_shuffle", "pixel_unshuffle"):
        return 3
    return int(name[-2]) if name.startswith(WINDOWS) and name[-2].isdigit() else 0


def fixed_sizes(function: Any, name: str, given: Given) -> Iterable[int] | None:  # noqa: ANN401
    """Return the sizes that a miniature must keep, or None if the operator has no miniature."""
    operands = flat_tensors(list(given.values()))
    if axes := trailing_axes(name, given):
        return operands[0].shape[-axes:]
    if name in ("cat", "concat", "concatenate"):
        axis = given.get("dim", given.get("axis", 0))
        lengths = [each.shape[axis] for each in operands if each.shape != (0,)]
        return *lengths, sum(lengths)
    if name == "roll":
        return [operands[0].shape[axis] for axis in given["dims"]]
    if name == "stack":
        return (len(operands),)
    if name == "group_norm":
        return operands[0].shape[1:2]
    if given.get("enable_gqa"):
        return [each.shape[-3] for each in operands[:3]]
    if name in LOOK_UPS and any(each.dtype != torch.int64 for each in operands[1:]):
        return None  # The values of a mask decide the result's size.
    return () if name in ANY_SIZE or torch.Tag.pointwise in function.tags else None


def shrunk(small: Mapping[int, int], value: object) -> Any:  # noqa: ANN401 - like `value`
    """Return an argument with zeros for its tensors, whose sizes are replaced as `small` says."""
    if not isinstance(value, torch.Tensor):
        return map_items(partial(shrunk, small), value)
    shape = [small[size] for size in value.shape]
    made: Any = empty(Form(shape, strides_like(form_of(value), shape), value.dtype))
    made.untyped_storage().fill_(0)
    return made


def by_miniature(function: Any, name: str, given: Given) -> Form | Outcome:  # noqa: ANN401
    if (fixed := fixed_sizes(function, name, given)) is None:
        return Outcome.UNKNOWN
    operands = flat_tensors(list(given.values()))
    small = {size: size for size in (0, 1, *fixed)}
    others = sorted({size for each in operands for size in each.shape} - small.keys())
    spare = (size for size in count(2) if size not in small.values())
    small.update(zip(others, spare, strict=False))

    miniature = shrunk(small, given)
    result = run_whole(function, (), miniature)
    first = flat_tensors(list(miniature.values()))[0]
    if type(result) is not torch.Tensor or not result.is_cpu:
        return Outcome.UNKNOWN
    if storage_of(result) == storage_of(first):
        return Outcome.IN_PLACE if operator_of(function).writes else Outcome.VIEW
    if not result.nbytes or result.nbytes != result.untyped_storage().nbytes():
        return Outcome.UNKNOWN
    true = {little: size for size, little in small.items()}
    leading = result.dim() - trailing_axes(name, given)
    shape = [*(true[size] for size in result.shape[:leading]), *result.shape[leading:]]
    return Form(shape, strides_like(form_of(result), shape), result.dtype)


def of_convolution(function: Any, name: str, given: Given) -> Form | Outcome:  # noqa: ANN401
    """A batch of no items gives the shape. PyTorch tells the layout that its kernel would use."""
    image, weight = given["input"], given["weight"]
    types = {each.dtype for each in flat_tensors(list(given.values()))}
    if image.dim() != weight.dim() or types != {image.dtype} or not image.is_floating_point():
        return Outcome.UNKNOWN
    no_items = image.new_empty((0, *image.shape[1:]))
    shape = len(image), *run_whole(function, (), {**given, "input": no_items}).shape[1:]
    layout = torch.contiguous_format
    if image.dim() > 3:
        padding = given.get("padding", [0])
        backend = internals._select_conv_backend(
            image,
            weight,
            given.get("bias"),
            given.get("stride", [1]),
            [0] if isinstance(padding, str) else padding,
            given.get("dilation", [1]),
            "transpose" in name,
            given.get("output_padding", [0]),
            given.get("groups", 1),
        )
        layout = internals._conv_determine_backend_memory_format(image, weight, backend)
    elif weight.stride() != (weight.shape[1:].numel(), weight.shape[2], 1):
        return Outcome.UNKNOWN
    return form_of(torch.empty(shape, dtype=image.dtype, device="cpu", memory_format=layout))


def of_reshape(function: Any, _name: str, given: Given) -> Form | Outcome:  # noqa: ANN401
    tensor = given["self"]
    contiguous = torch.empty(tensor.shape, dtype=tensor.dtype, device="cpu")
    copy = run_whole(function, (), {**given, "self": contiguous})
    try:
        tensor.view(copy.shape)
    except RuntimeError:
        return form_of(copy)
    return Outcome.VIEW


def result_form(function: Any, name: str, given: Given) -> Form | Outcome:  # noqa: ANN401
    """`name` is the operator's, without its namespace and the underscore of working in place.

    The outcome of a call that fails is unknown, so that the true call gives the error.
    """
    operands = flat_tensors(list(given.values()))
    if name in VIEWS:
        takes_shape = len(operands) == 1 or name.endswith("_as")
        return Outcome.VIEW if takes_shape else Outcome.UNKNOWN
    method: Callable[[Any, str, Given], Form | Outcome] = by_miniature
    if name in CONVOLUTIONS | RESHAPES:
        method = of_reshape if name in RESHAPES else of_convolution
    try:
        return method(function, name, given)
    except (RuntimeError, LookupError, TypeError, ValueError):
        return Outcome.UNKNOWN
