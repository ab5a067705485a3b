"""How an operator is seen and then run, in PyTorch's dispatcher.

A dispatch mode lies below autograd, where `linear` has already become `t` and `addmm`. With
autograd switched off around the module, and on again around each operator, the mode sees operators
whole, as an export does, and gradients still flow.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch

from ._undo import interruptibly

dispatcher: Any = torch._C
Key = dispatcher.DispatchKey
AUTOGRAD = (
    dispatcher.DispatchKeySet(Key.AutogradFunctionality)
    .add(Key.AutogradOther)
    .add(Key.AutogradNestedTensor)
    .add(Key.ADInplaceOrView)
)
# Collective operators go on writing to their tensors after they have returned.
COLLECTIVES = ("c10d::", "_c10d_functional::", "symm_mem::")
# Operators that ask or check something, and compute nothing.
QUESTIONS = re.compile(
    r"(profiler|prim)::|aten::(_assert|sym_|_has_|_use_|is_(?!nonzero)|cudnn_is_|result_type"
    r"|can_cast|promote_types|_nnz|(sparse_|dense_)?dim$|size$|stride$|numel$|record_stream"
    r"|q_(scale|zero_point|per_channel_axis)|qscheme|_fused_sdp_choice|_nested_tensor_from_mask_)"
)


@dataclass(frozen=True)
class Operator:
    name: str
    arguments: tuple[str, ...]
    writes: frozenset[str] = frozenset()
    is_question: bool = False
    has_parts: bool = False
    draws: bool = False  # True if the operator may draw random numbers.

    def given(self, args: Any, kwargs: Any) -> dict[str, Any]:  # noqa: ANN401 - any call
        """Return a call's arguments by their names."""
        return dict(zip(self.arguments, args, strict=False), **kwargs)


@cache
def operator_of(function: Any) -> Operator:  # noqa: ANN401 - an overload, or an operator of higher order
    if isinstance(function, torch._ops.HigherOrderOperator):
        return Operator(f"higher_order::{function.name()}", ())
    schema = function._schema
    writes = {
        each.name for each in schema.arguments if each.alias_info and each.alias_info.is_write
    }
    return Operator(
        schema.name,
        tuple(each.name for each in schema.arguments),
        frozenset(writes),
        bool(QUESTIONS.match(schema.name)),
        dispatcher._dispatch_has_kernel(function.name())
        and function.has_kernel_for_dispatch_key(Key.CompositeImplicitAutograd),
        torch.Tag.nondeterministic_seeded in function.tags,
    )


@contextmanager
def whole_operators() -> Iterator[None]:
    with dispatcher._ExcludeDispatchKeyGuard(AUTOGRAD):
        yield


def callers_keys() -> Any:  # noqa: ANN401 - a DispatchKeySet
    """Return the keys that were switched off when the operator was called. Needs an active mode."""
    with dispatcher._RestorePythonTLSSnapshot():
        return dispatcher._dispatch_tls_local_exclude_set()


def with_keys(excluded: Any) -> Any:  # noqa: ANN401 - a DispatchKeySet, and a guard
    return dispatcher._ForceDispatchKeyGuard(dispatcher._dispatch_tls_local_include_set(), excluded)


def autograd_again() -> Any:  # noqa: ANN401 - a guard
    """Switch autograd on for an operator of higher order, which PyTorch dispatches in Python."""
    return with_keys(dispatcher._dispatch_tls_local_exclude_set() - AUTOGRAD)


def run_whole(function: Any, args: Any, kwargs: Any) -> Any:  # noqa: ANN401 - any call
    """Run an operator, from inside a mode, as it would have run without `whole_operators`."""
    excluded = callers_keys()
    if not excluded.has(Key.ADInplaceOrView):
        return interruptibly(function, *args, **kwargs)
    inference = torch.is_inference_mode_enabled()
    with with_keys(excluded.remove(Key.ADInplaceOrView) if inference else excluded - AUTOGRAD):
        return interruptibly(function, *args, **kwargs)


def may_draw(given: Mapping[str, object]) -> bool:
    """False where the arguments switch an operator's dropout off."""
    rates = (given.get(name) for name in ("dropout_p", "dropout", "p"))
    is_attention = "query" in given and "dropout_p" not in given  # The rate is left at 0.
    return (
        not is_attention
        and given.get("train") is not False
        and not any(type(r) is float and r == 0 for r in rates)
    )
