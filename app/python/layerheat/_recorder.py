"""Writes down the operators that a module dispatches. core/sources/live reads that."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from ._allocations import Allocations
from ._callers import Callers
from ._deferring import Deferring
from ._dispatching import (
    COLLECTIVES,
    Operator,
    autograd_again,
    callers_keys,
    may_draw,
    operator_of,
    run_whole,
    with_keys,
)
from ._error import Error
from ._meta import MetaResults
from ._meta_values import MetaValues
from ._pauses import Pauses
from ._progress import Progress
from ._randomness import Randomness
from ._samples import Samples
from ._saving import Call, Saving
from ._stand_in import StandIn
from ._subclasses import flat_parameter, local_shard
from ._tensors import Pair, Tensors, is_array
from ._unseen import DirectWrites, EmptyMemory
from ._values import flat_tensors, storage_of
from ._weights import frozen_weights, weights_inside

MOST_CALLS = 1_000_000  # The limit of nodes.
# The arguments that say where each packed sequence starts, or where each expert's rows end.
BOUNDARIES = ("cum_seq_", "cu_seq", "offs")
ONLY_CPU = {torch.device("cpu")}
# A recurrent layer asks for the addresses of its flattened weights, only to compare them.
UNWATCHED = (*COLLECTIVES, "aten::_cudnn_rnn_flatten_weight")
# The questions that look at values.
ASSERTIONS = ("aten::_assert_async", "aten::_nested_tensor_from_mask_")
WHOLE_NUMBERS = range(-(2**63), 2**63)
ASKS_FOR_VALUES = re.compile(r"(?i)\bmeta\b|data.(in)?dependent|without output_size")


def plain_value(value: object) -> object:
    """Return an argument for JSON: whole numbers as they are, other plain values as text.

    Return None for any other argument.
    """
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
    """Return whether a tensor has its channels last, by the rule of core/sources/aten/call.h."""
    return (
        isinstance(value, torch.Tensor)
        and value.layout == torch.strided
        and value.dim() > 3
        and value.stride(1) == 1
        and (value.shape[2:].numel() > 1 or value.stride(-1) > 1)
    )


def is_loss_value(function: Any, tensor: torch.Tensor) -> bool:  # noqa: ANN401 - an overload
    """A training step ends by asking for its loss, on which no size depends."""
    asks = operator_of(function).name in ("aten::item", "aten::_local_scalar_dense")
    return asks and tensor.is_floating_point()


class Recorder(TorchDispatchMode):
    supports_higher_order_operators = True

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # Otherwise PyTorch imports its compiler, which takes seconds.

    def __init__(
        self,
        callers: Callers,
        stand_in: StandIn,
        randomness: Randomness,
        opened: Collection[str],
        progress: Progress,
        defers: bool,
    ) -> None:
        """An operator that is in `opened` is recorded as its parts.

        With `defers`, heavy arithmetic is put off for as long as nothing needs its results.
        """
        super().__init__()  # type: ignore[no-untyped-call]
        self.callers, self.stand_in, self.randomness = callers, stand_in, randomness
        self.opened, self.progress = opened, progress
        self.tensors = Tensors(self.twin_of)
        self.meta = MetaResults()
        self.meta_values = MetaValues()
        self.calls: list[Call] = []
        self.with_parts: set[str] = set()
        self.in_backward = self.has_differentiated = False
        self.cleared: dict[str, int] | None = None  # Where a callable first calls zero_grad.
        self.optimizer: int | None = None  # While an optimizer steps: the module of its calls.
        # For a callable: the number of each place that calls operators. Its calls share a node.
        self.sites: dict[object, int] | None = None
        self.derivatives: Counter[object] = Counter()
        self.training = False
        self.draws = False  # An operator has drawn random numbers.
        self.pauses: Pauses | None = None
        self.samples: Samples | None = None
        self.allocations: Allocations | None = None
        # For each call, the sequence number of autograd's next node.
        self.sequence_ends: list[int] = []
        self.forward_calls: dict[object, int] = {}
        self.packed: dict[int, list[Pair]] = {}
        self.slots: dict[tuple[int, str], int] = {}  # The stored tensor of each module and name.
        self.passed: list[Call] = []  # Calls that a profiler sees, but that are no nodes.
        self.failures: dict[int, Call] = {}  # The latest call that raised, by its exception's id.
        self.devices: set[torch.device] = set()  # The devices that operators have computed on.
        self.empty = EmptyMemory()
        self.direct = DirectWrites(stand_in.borrowed_memory(), stand_in.clones_lazily)
        self.deferring = Deferring(defers, self.tensors.made, self.direct.watch)
        self.saving = Saving(self.tensors)
        self.left_pytorch = False  # An array has gone to NumPy, or into a list.
        self.unseen_work = False
        self.sharded_work = False  # An operator has worked on one rank's part of a tensor.
        self.scripted = any(isinstance(m, torch.jit.ScriptModule) for _, m in callers.modules)

    def close(self) -> None:
        self.deferring.close()
        self.direct.close()
        self.allocations = None
        # These reference cycles would keep the stand-in's memory until a full collection.
        del self.tensors.twin_of, self.callers.unknown

    def add_weights(self) -> None:
        for number, (path, module) in enumerate(self.callers.modules):
            if (flat := flat_parameter(module)) is not None:
                stored = self.tensors.add_stored(
                    flat, f"{path}._flat_param".lstrip("."), "param", number
                )
                for part in flat._params or ():  # With use_orig_params, modules hold its parts.
                    self.tensors.name(part, stored)
            for role, held in (("param", module._parameters), ("buffer", module._buffers)):
                for name, tensor in held.items():
                    if tensor is not None:
                        self.slots[number, name] = self.tensors.add_stored(
                            tensor, f"{path}.{name}".lstrip("."), role, number, module
                        )
            if isinstance(module, torch.jit.ScriptModule):
                for name, role, tensor in frozen_weights(module):
                    self.tensors.add_stored(tensor, f"{path}.{name}".lstrip("."), role, number)

    def twin_of(self, tensor: torch.Tensor, caller: int) -> int | None:
        """Return the number of the stored tensor that an unknown tensor stands for, if any.

        The unknown tensor may be the user's own weight, or a weight that a hook has just loaded.
        """
        if (copy := self.stand_in.copy_for(tensor)) is not None:
            return self.tensors.by_address.get(copy._cdata)
        may_be_loaded = self.stand_in.has_placeholders and not tensor.is_meta and is_array(tensor)
        if not isinstance(tensor, torch.nn.Parameter) and not may_be_loaded:
            return None
        for number in (caller, *range(len(self.callers.modules))):
            module = self.callers.modules[number][1]
            for name, held in (*module._parameters.items(), *module._buffers.items()):
                if held is tensor:
                    return self.slots.get((number, name))
        return None

    def add_unused_weights(self) -> None:
        for number, (_, module) in enumerate(self.callers.modules):
            for value in vars(module).values():
                if isinstance(value, torch.ScriptObject):
                    self.packed_weights(value, number)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # noqa: ANN401
        if self.pauses is None:
            return self.dispatch(func, args, kwargs or {})
        self.pauses.end(len(self.calls))
        try:
            return self.dispatch(func, args, kwargs or {})
        finally:
            self.pauses.begin()

    def dispatch(self, func: Any, args: Any, kwargs: Any) -> Any:  # noqa: ANN401
        operator = operator_of(func)
        if not operator.arguments and operator.name.startswith("higher_order::"):
            self.deferring.catch_up()
            return self.run_higher_order(func, operator, args, kwargs)
        if self.saving.packing or operator.is_question:
            if operator.name.startswith(ASSERTIONS):
                self.deferring.before_reading(flat_tensors(args))
            if operator.name == "aten::record_stream":  # The allocator ignores a lazy clone's.
                self.direct.release(args[:1])
            return run_whole(func, args, kwargs)
        if operator.has_parts:
            self.with_parts.add(operator.name)
            if operator.name in self.opened:
                with with_keys(callers_keys()), self:
                    return func.decompose(*args, **kwargs)
        given = operator.given(args, kwargs)
        if self.in_backward and operator.name == "aten::detach":
            result = run_whole(func, args, kwargs)
            self.tensors.name(result, self.tensors.find(args[0], 0)[0])
            return result
        call, read, written, updated = self.begin(operator, given)
        if operator.draws and may_draw(given):
            self.draws = True
            self.randomness.before_torch_draws(
                read[0].device if read else given.get("device"), "num_layers" in given
            )
        try:
            result = None
            if self.deferring.active:
                result = self.deferring.defer((func, args, kwargs), operator, read, updated)
            if result is None:
                result = self.run(func, args, kwargs, read, written)
        except Exception as problem:
            # Checkpointing ends its second forward pass in this way.
            self.failures = {id(problem): call}
            self.passed.append({**call, "before": len(self.calls)})
            raise
        if read and result is read[0] and not written:
            if "dropout" not in operator.name:
                self.passed.append({**call, "before": len(self.calls)})
                return result  # A conversion that changed nothing.
            # Dropout is a layer, so other readers of its input must not seem to read its result.
            result = run_whole(torch.ops.aten.alias.default, (result,), {})
        results = flat_tensors(result) or written
        if results and results[0].is_meta:
            self.meta_values.after_call((func, args, kwargs), operator, read, written, results)
        self.end(call, read, written, results)
        return result

    def run(
        self,
        func: Any,  # noqa: ANN401 - an overload
        args: Any,  # noqa: ANN401
        kwargs: Any,  # noqa: ANN401
        read: list[torch.Tensor],
        written: list[torch.Tensor],
    ) -> Any:  # noqa: ANN401
        is_meta = bool(read) and read[0].is_meta
        if is_meta and self.has_differentiated and is_loss_value(func, read[0]):
            return 1.0
        try:
            # Looking inside an operator also makes it quicker on the meta device.
            if (
                self.allocations
                and not self.in_backward
                and self.optimizer is None
                and (operator_of(func).has_parts or (is_meta and torch.is_grad_enabled()))
            ):
                with self.allocations:
                    return run_whole(func, args, kwargs)
            if is_meta and not torch.is_grad_enabled():
                if self.optimizer is not None:
                    return self.meta.run_in_optimizer(func, args, kwargs, read)
                if not written:
                    return self.meta.run(func, args, kwargs, read)
            return run_whole(func, args, kwargs)
        except (RuntimeError, NotImplementedError) as problem:
            if not ASKS_FOR_VALUES.search(str(problem)) or not self.meta_values.can_answer(read):
                raise
            return self.meta_values.answer((func, args, kwargs), read)

    def run_higher_order(self, func: Any, operator: Operator, args: Any, kwargs: Any) -> Any:  # noqa: ANN401
        """Run `cond` and `while_loop` as Python would. Record any other operator as one call."""
        if func.name() == "cond":
            with self:
                return args[1 if args[0] else 2](*args[3])
        if func.name() == "while_loop":
            condition, body, state, more = args[:4]
            with self:
                while condition(*state, *more):
                    state = body(*state, *more)
            return tuple(state)
        given = dict(zip(map(str, count()), args, strict=False))
        call, read, written, _ = self.begin(operator, given)
        with autograd_again():
            result = func(*args, **kwargs)
        self.end(call, read, written, flat_tensors(result))
        return result

    def begin(
        self, operator: Operator, given: Mapping[str, object]
    ) -> tuple[Call, list[torch.Tensor], list[torch.Tensor], list[torch.Tensor]]:
        """Start a call's record, and return it with three lists of tensors.

        Those are what the call reads, what its schema says that it writes, and all that it changes.
        """
        module, source = self.callers.find()
        call: Call = {"op": operator.name, "module": module or 0}
        if source is not None:
            call["source"] = source
        if self.in_backward:
            self.tie_to_forward(call, module)
        elif self.optimizer is not None and not module:
            call |= {"module": self.optimizer, "optimizer": True}
        # A norm updates its statistics without saying so in its schema.
        learns = given.get("training") is True or given.get("use_input_stats") is True
        self.training |= given.get("training") is True or given.get("train") is True
        arguments: list[tuple[str, object]] = []
        read: list[torch.Tensor] = []
        written: list[torch.Tensor] = []
        updated: list[torch.Tensor] = []
        for name, value in given.items():
            if found := flat_tensors(value):
                pairs = [self.tensors.find(tensor, call["module"]) for tensor in found]
                arguments.append((name, {"tensors": pairs}))
                self.note_reads(call, found, pairs)
                read += found
                self.direct.check(found)
                if name.startswith(BOUNDARIES) and "offset" not in name and not found[0].is_meta:
                    self.deferring.before_reading(found)
                    arguments.append((f"{name}_values", found[0].tolist()))
                if name in operator.writes:
                    written += found
                if name in operator.writes or (learns and name.startswith("running_")):
                    updated += found
                    for tensor in found:
                        if storage_of(tensor) not in self.tensors.made:
                            self.stand_in.snapshot.before_writing(tensor)
                    self.direct.release(found)
                elif operator.name.startswith(COLLECTIVES):
                    self.direct.release(found)
            elif (plain := plain_value(value)) is not None:
                arguments.append((name, plain))
            elif pairs := self.packed_weights(value, call["module"]):
                arguments.append((name, {"tensors": pairs, "packed": True}))
        call["arguments"] = arguments
        if "conv" in operator.name and has_channels_last(given.get("weight")):
            call["channels_last"] = True
        # numpy() and tolist() call resolve_neg. from_numpy and tensor() call lift_fresh.
        if operator.name in ("aten::resolve_neg", "aten::lift_fresh") and is_array(read[0]):
            comes_back = operator.name == "aten::lift_fresh"
            self.unseen_work |= comes_back and self.left_pytorch
            self.left_pytorch |= not comes_back
            self.tensors.unexplained_tensors.discard(read[0]._cdata)
        return call, read, written, updated

    def note_reads(self, call: Call, tensors: list[torch.Tensor], pairs: list[Pair]) -> None:
        for tensor, (number, _) in zip(tensors, pairs, strict=True):
            self.sharded_work |= local_shard(tensor) is not None
            # The call must come after any write through another view of the same memory.
            if (write := self.tensors.last_write.get(storage_of(tensor), number)) > number:
                call.setdefault("after", []).append(write)
            # TorchScript's modules leave no frame, but their weights name them.
            if self.scripted and number in self.tensors.owners:
                caller = self.callers.modules[call["module"]][1]
                if isinstance(caller, torch.jit.ScriptModule):
                    call["module"] = self.tensors.owners[number]

    def packed_weights(self, value: object, module: int) -> list[Pair]:
        """Return the weight and bias in a quantized layer's object, or in a list of objects."""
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
        if self.allocations:
            self.allocations.note(read, results)
        if read and results:
            shared = storage_of(results[0])
            if results[0] is read[0] or (shared and shared == storage_of(read[0])):
                call["aliases"] = True
        call["outputs"] = [self.tensors.add(each, True, bool(written)) for each in results]
        self.empty.after_call(place, call, read, written, results)
        self.direct.forgive(read)
        for tensor in () if call["op"].startswith(UNWATCHED) else results:
            memory = storage_of(tensor)
            if memory in self.tensors.made and memory not in self.deferring.blanks:
                self.direct.watch(tensor)
        devices = {tensor.device for tensor in (*read, *results)}
        if devices == ONLY_CPU:
            call["on_cpu"] = True
        if not call.get("aliases"):
            self.devices.update(tensor.device for tensor in results)
        if self.sites is not None:
            call["site"] = self.sites.setdefault(self.site_of(call), len(self.sites))
        if self.samples and not self.in_backward and self.optimizer is None:
            self.samples.after_call(place, call, results)
        self.calls.append(call)
        self.sequence_ends.append(torch.autograd._get_sequence_nr())  # type: ignore[attr-defined]
        if not self.in_backward:
            self.forward_calls[call["module"], call.get("source")] = place
            self.forward_calls[call["module"]] = place
        if self.saving.watching:
            self.saving.after_call(call, results)
        self.progress.show(f"Recording… {place:,} operators")

    def site_of(self, call: Call) -> object:
        """Return what repeated calls have in common. A derivative follows its forward call."""
        like = call["op"], call["module"], len(call["outputs"]), call.get("aliases")
        if (forward := call.get("backward_of", -1)) < 0:
            return like, self.in_backward, self.callers.stack()
        self.derivatives[forward, like] += 1
        return like, self.calls[forward]["site"], self.derivatives[forward, like]

    def tie_to_forward(self, call: Call, module: int | None) -> None:
        """Link a call in the backward pass to its forward call.

        A derivative is found by autograd's sequence number. A forward call that checkpointing
        repeats is found by its module and source line.
        """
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
