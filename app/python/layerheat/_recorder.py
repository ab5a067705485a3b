"""Writes down the operators that a module dispatches. core/live reads that, and has the rules."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from ._callers import Callers
from ._dispatching import (
    MetaResults,
    Operator,
    autograd_again,
    callers_keys,
    fused_attention,
    operator_of,
    run_whole,
    with_keys,
)
from ._error import Error
from ._progress import Progress
from ._saving import Call, Saving
from ._state import Snapshot
from ._tensors import Pair, Tensors, is_array
from ._values import storage_of
from ._weights import frozen_weights, weights_inside

MOST_CALLS = 1_000_000  # The limit of nodes.
WHOLE_NUMBERS = range(-(2**63), 2**63)


def flat_tensors(value: object) -> list[torch.Tensor]:
    if isinstance(value, torch.Tensor):
        return [value]
    if isinstance(value, (list, tuple)):
        return [tensor for item in value for tensor in flat_tensors(item)]
    return []


def plain_value(value: object) -> object:
    """Whole numbers as they are, and the rest as text. None for what says nothing."""
    if isinstance(value, int):
        return value if value in WHOLE_NUMBERS else str(value)
    if isinstance(value, (list, tuple)):
        if all(isinstance(item, int) for item in value):
            return [int(item) for item in value]
        return ", ".join(str(item) for item in value if isinstance(item, float)) or None
    if isinstance(value, complex):
        return f"{value.real}{value.imag:+}j"
    if isinstance(value, (float, str, torch.dtype, torch.device)):
        return str(value).removeprefix("torch.")
    return None


def has_channels_last(value: object) -> bool:
    """The rule of core/aten/call.h."""
    return (
        isinstance(value, torch.Tensor)
        and value.layout == torch.strided
        and value.dim() > 3
        and value.stride(1) == 1
        and (value.shape[2:].numel() > 1 or value.stride(-1) > 1)
    )


class Recorder(TorchDispatchMode):
    supports_higher_order_operators = True

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # Otherwise PyTorch imports its compiler, which takes seconds.

    def __init__(
        self, callers: Callers, snapshot: Snapshot, opened: Collection[str], progress: Progress
    ) -> None:
        """Of the operators that are `opened`, the parts are recorded."""
        super().__init__()  # type: ignore[no-untyped-call]
        self.callers, self.snapshot, self.opened, self.progress = (
            callers,
            snapshot,
            opened,
            progress,
        )
        self.tensors = Tensors()
        self.meta = MetaResults()
        self.calls: list[Call] = []
        self.with_parts: set[str] = set()
        self.in_backward = False
        self.training = False
        self.sequence_ends: list[int] = []  # Per call: autograd's next number after it.
        self.forward_calls: dict[object, int] = {}
        self.packed: dict[int, list[Pair]] = {}
        self.empty: dict[int, int] = {}  # Memory that no operator has filled, and its call.
        self.unwritten: set[int] = set()
        self.saving = Saving(self.tensors)
        self.left_pytorch = False  # An array has gone to NumPy, or into a list.
        self.unseen_work = False
        self.scripted = any(isinstance(m, torch.jit.ScriptModule) for _, m in callers.modules)

    def add_weights(self) -> None:
        for number, (path, module) in enumerate(self.callers.modules):
            for role, held in (("param", module._parameters), ("buffer", module._buffers)):
                for name, tensor in held.items():
                    if tensor is not None:
                        self.tensors.add_stored(tensor, f"{path}.{name}".lstrip("."), role, number)
            if isinstance(module, torch.jit.ScriptModule):
                for name, role, tensor in frozen_weights(module):
                    self.tensors.add_stored(tensor, f"{path}.{name}".lstrip("."), role, number)

    def add_unused_weights(self) -> None:
        for number, (_, module) in enumerate(self.callers.modules):
            for value in vars(module).values():
                if isinstance(value, torch.ScriptObject):
                    self.packed_weights(value, number)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # noqa: ANN401
        kwargs = kwargs or {}
        operator = operator_of(func)
        if not operator.arguments and operator.name.startswith("higher_order::"):
            return self.run_higher_order(func, operator, args, kwargs)
        if self.saving.packing or operator.is_question:
            return run_whole(func, args, kwargs)
        if operator.has_parts:
            self.with_parts.add(operator.name)
            if operator.name in self.opened:
                with with_keys(callers_keys()), self:
                    return func.decompose(*args, **kwargs)
        given = dict(zip(operator.arguments, args, strict=False), **kwargs)
        if self.in_backward and operator.name == "aten::detach":
            result = run_whole(func, args, kwargs)
            self.tensors.name(result, self.tensors.find(args[0], 0)[0])
            return result
        call, read, written = self.begin(operator, given)
        on_meta = read and read[0].is_meta
        if on_meta and not written and not torch.is_grad_enabled():
            result = self.meta.run(func, args, kwargs, read)
        elif on_meta and operator.name == "aten::scaled_dot_product_attention":
            result = run_whole(fused_attention, (func, given), {})
        else:
            result = run_whole(func, args, kwargs)
        if read and result is read[0] and not written:
            if "dropout" not in operator.name:
                return result  # A conversion that changed nothing.
            # It is a layer, and other readers of its input must not seem to read its result.
            result = run_whole(torch.ops.aten.alias.default, (result,), {})
        self.end(call, read, written, flat_tensors(result) or written)
        return result

    def run_higher_order(self, func: Any, operator: Operator, args: Any, kwargs: Any) -> Any:  # noqa: ANN401
        """Branches and loops run as Python's own would. Any other is one call."""
        if func.name() == "cond":
            with self:
                return args[1 if args[0] else 2](*args[3])
        if func.name() == "while_loop":
            condition, body, state, more = args[:4]
            with self:
                while condition(*state, *more):
                    state = body(*state, *more)
            return tuple(state)
        call, read, written = self.begin(operator, dict(zip(map(str, count()), args, strict=False)))
        with autograd_again():
            result = func(*args, **kwargs)
        self.end(call, read, written, flat_tensors(result))
        return result

    def begin(
        self, operator: Operator, given: Mapping[str, object]
    ) -> tuple[Call, list[torch.Tensor], list[torch.Tensor]]:
        """The call with its arguments, the tensors among those, and the ones that it changes."""
        module, source = self.callers.find()
        call: Call = {"op": operator.name, "module": module or 0}
        if source is not None:
            call["source"] = source
        if self.in_backward:
            self.tie_to_forward(call, module)
        # A norm updates its statistics without saying so in its schema.
        learns = given.get("training") is True or given.get("use_input_stats") is True
        self.training |= given.get("training") is True or given.get("train") is True
        arguments: list[tuple[str, object]] = []
        read: list[torch.Tensor] = []
        written: list[torch.Tensor] = []
        for name, value in given.items():
            if found := flat_tensors(value):
                pairs = [self.tensors.find(tensor, call["module"]) for tensor in found]
                arguments.append((name, {"tensors": pairs}))
                self.note_reads(call, found, pairs)
                read += found
                if name in operator.writes:
                    written += found
                if name in operator.writes or (learns and name.startswith("running_")):
                    for tensor in found:
                        if storage_of(tensor) not in self.tensors.made:
                            self.snapshot.before_writing(tensor)
            elif (plain := plain_value(value)) is not None:
                arguments.append((name, plain))
            elif pairs := self.packed_weights(value, call["module"]):
                arguments.append((name, {"tensors": pairs, "packed": True}))
        call["arguments"] = arguments
        if "conv" in operator.name and has_channels_last(given.get("weight")):
            call["channels_last"] = True
        # numpy() and tolist() end in the first, and from_numpy and tensor() in the second.
        if operator.name in ("aten::resolve_neg", "aten::lift_fresh") and is_array(read[0]):
            comes_back = operator.name == "aten::lift_fresh"
            self.unseen_work |= comes_back and self.left_pytorch
            self.left_pytorch |= not comes_back
            self.tensors.strangers.discard(read[0]._cdata)
        return call, read, written

    def note_reads(self, call: Call, tensors: list[torch.Tensor], pairs: list[Pair]) -> None:
        for tensor, (number, _) in zip(tensors, pairs, strict=True):
            # What has been written through another view of its memory comes first.
            if (write := self.tensors.last_write.get(storage_of(tensor), number)) > number:
                call.setdefault("after", []).append(write)
            # TorchScript's modules leave no frame, but their weights name them.
            if self.scripted and number in self.tensors.owners:
                caller = self.callers.modules[call["module"]][1]
                if isinstance(caller, torch.jit.ScriptModule):
                    call["module"] = self.tensors.owners[number]

    def packed_weights(self, value: object, module: int) -> list[Pair]:
        """The weight and the bias inside a quantized layer's object, or in a list of those."""
        if isinstance(value, (list, tuple)):
            return [pair for item in value for pair in self.packed_weights(item, module)]
        if not isinstance(value, torch.ScriptObject):
            return []
        if hash(value) not in self.packed:
            path = self.callers.modules[module][0]
            pairs = self.packed[hash(value)] = []
            for tensor in weights_inside(value):
                name = f"{path}.{'bias' if tensor.dim() == 1 else 'weight'}".lstrip(".")
                self.tensors.add_stored(tensor, name, "param", module)
                pairs.append(self.tensors.find(tensor, module))
        return self.packed[hash(value)]

    def end(
        self,
        call: Call,
        read: list[torch.Tensor],
        written: list[torch.Tensor],
        results: list[torch.Tensor],
    ) -> None:
        place = len(self.calls)
        if place == MOST_CALLS:
            raise Error(f"The module makes over {MOST_CALLS:,} calls. Use a shorter input.")
        if read and results:
            shared = storage_of(results[0])
            if results[0] is read[0] or (shared and shared == storage_of(read[0])):
                call["aliases"] = True
        call["outputs"] = [self.tensors.add(each, True, bool(written)) for each in results]
        self.watch_empty_memory(call, read, written, results)
        self.calls.append(call)
        self.sequence_ends.append(torch.autograd._get_sequence_nr())  # type: ignore[attr-defined]
        if not self.in_backward:
            self.forward_calls[call["module"], call.get("source")] = place
            self.forward_calls[call["module"]] = place
        if self.saving.watching:
            self.saving.after_call(call, results)
        self.progress.show(f"Recording… {place:,} operators")

    def watch_empty_memory(
        self,
        call: Call,
        read: list[torch.Tensor],
        written: list[torch.Tensor],
        results: list[torch.Tensor],
    ) -> None:
        """Whoever reads memory that no operator has filled shows that other code did."""
        name = call["op"].removeprefix("aten::")
        if self.empty:
            for tensor in written:
                self.empty.pop(storage_of(tensor), None)
            takes_shape = name.startswith("new_") or name.endswith(("_like", "_as"))
            if not takes_shape and not call.get("aliases"):
                self.note_unwritten(read)
        if name.startswith(("empty", "new_empty")) and results and results[0].numel():
            self.empty[storage_of(results[0])] = len(self.calls)

    def note_unwritten(self, tensors: list[torch.Tensor]) -> None:
        self.unwritten.update(self.empty[s] for s in map(storage_of, tensors) if s in self.empty)

    def tie_to_forward(self, call: Call, module: int | None) -> None:
        """A derivative goes by autograd's number, and a repeated forward call by its place."""
        node: Any = torch._C._current_autograd_node()
        forward = self.forward_calls.get(
            (module, call.get("source")), self.forward_calls.get(module)
        )
        if forward is None and hasattr(node, "variable"):
            forward = self.calls[-1].get("backward_of") if self.calls else None
        elif forward is None and node is not None:
            place = bisect_right(self.sequence_ends, node._sequence_nr())
            if place < len(self.calls):
                forward = self.calls[place].get("backward_of", place)
        call["backward_of"] = -1 if forward is None else forward
        if call["backward_of"] >= 0:
            like = self.calls[call["backward_of"]]
            call["module"] = like["module"] if module is None else module
            if "source" in like:
                call.setdefault("source", like["source"])
