"""Makes the meta device quick."""

from collections.abc import Callable
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from ._dispatching import operator_of, run_whole
from ._values import flat_tensors, signature_of, storage_of


class MetaResults:
    """Remembers results' shapes on the meta device, where PyTorch works most out in Python."""

    def __init__(self) -> None:
        self.known: dict[object, tuple[torch.Size, tuple[int, ...], torch.dtype]] = {}

    def run(
        self,
        function: Any,  # noqa: ANN401
        args: Any,  # noqa: ANN401
        kwargs: Any,  # noqa: ANN401
        read: list[torch.Tensor],
        call: Callable[[Any, Any, Any], Any] = run_whole,
    ) -> Any:  # noqa: ANN401
        if not all(tensor.is_meta for tensor in read):
            return call(function, args, kwargs)
        try:
            key = function, signature_of((args, *kwargs.items()))
            known = self.known.get(key)
        except TypeError:
            return call(function, args, kwargs)
        if known:
            return torch.empty_strided(known[0], known[1], dtype=known[2], device="meta")
        result = call(function, args, kwargs)
        if (
            type(result) is torch.Tensor
            and result.is_meta
            and result.layout == torch.strided
            and storage_of(result) not in map(storage_of, read)
        ):
            self.known[key] = result.shape, result.stride(), result.dtype
        return result

    def run_in_optimizer(
        self,
        function: Any,  # noqa: ANN401
        args: Any,  # noqa: ANN401
        kwargs: Any,  # noqa: ANN401
        read: list[torch.Tensor],
    ) -> Any:  # noqa: ANN401
        """No size depends on the values that an optimizer writes or asks for."""
        operator = operator_of(function)
        if operator.name in ("aten::item", "aten::_local_scalar_dense"):
            return 1.0 if read[0].is_floating_point() else 1
        if not operator.writes:
            return self.run(function, args, kwargs, read)
        if operator.name.startswith(("aten::_foreach_", "aten::_fused_")):
            return None
        return run_whole(function, args, kwargs)


class FirstStep(TorchDispatchMode):
    """Runs the step in which an optimizer makes its state, and which is not counted."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False

    def __init__(self, meta: MetaResults) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.meta = meta

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # noqa: ANN401
        read = flat_tensors(args)
        if read and read[0].is_meta:
            return self.meta.run_in_optimizer(func, args, kwargs or {}, read)
        return run_whole(func, args, kwargs or {})
