"""Puts off a counted run's heavy arithmetic, which mostly turns out not to be needed.

A large product on the CPU returns a blank: a tensor of the right form, whose values are not yet
computed. So does each operator that reads a blank. As soon as anything needs a blank's values, the
calls that were put off run in their order, and the rest of the run is an ordinary one. They also
run if a blank outlives the run, so no tensor that the user's code keeps lacks its values.
"""

import ctypes
import queue
import sys
import threading
import traceback
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import torch

from ._borrowing import bytes_of
from ._dispatching import Key, Operator, callers_keys, may_draw
from ._randomness import SEEDING
from ._result_forms import CONVOLUTIONS, PRODUCTS, Form, Outcome, empty, form_of, result_form
from ._undo import Undo, interruptibly
from ._values import map_items, signature_of, storage_of

internals: Any = torch._C
StorageBytes = ctypes.c_uint8 * 80  # The start of a c10::StorageImpl.
LARGE_ELEMENTS = 1 << 14  # A product of smaller operands takes less time than finding its form.
# Pending calls keep their operands, such as weights that were converted in `forward`. Beyond the
# largest, which an ordinary run holds too, they may keep this much.
MOST_HELD_BYTES = 32 << 20
HEAVY = CONVOLUTIONS | PRODUCTS
# The usual ways in which values leave this thread's operators. Any other way fails on a blank,
# and the module is then recorded again, with nothing put off.
EXITS = (
    (torch.Tensor, ("numpy", "data_ptr", "__dlpack__", "__repr__")),
    (threading.Thread, ("start",)),
    (queue.Queue, ("put",)),
    (ThreadPoolExecutor, ("submit",)),
    # A dropout that was put off must draw from the generator as it was.
    *((holder, SEEDING & vars(holder).keys()) for holder in (torch, torch.random)),
)


@dataclass
class Blank:
    """The memory of a blank and of its views. A call that was put off must not keep that alive."""

    storage: weakref.ref[Any]
    form: Form
    values: torch.Tensor | None = None


class BlankView(NamedTuple):
    blank: Blank
    form: Form
    offset: int


def guard_by_message(tensor: torch.Tensor) -> None:
    internals._set_storage_data_ptr_access_error_msg(storage_of(tensor), "It has no values yet.")


def guard_by_flag(tensor: torch.Tensor) -> None:
    """Older releases can set only the flag that forbids writing. That for reading follows it."""
    internals._set_throw_on_mutable_data_ptr(tensor)
    StorageBytes.from_address(storage_of(tensor))[place_of_writing_flag() + 1] = True


@cache
def place_of_writing_flag() -> int:
    trial = torch.ones(1, device="cpu")
    fields = StorageBytes.from_address(storage_of(trial))
    before = fields[:]
    internals._set_throw_on_mutable_data_ptr(trial)
    return max(at for at, byte in enumerate(before) if fields[at] != byte)


@cache
def working_guard() -> Callable[[torch.Tensor], None] | None:
    """Return what makes each access to a tensor's values raise, until its memory is swapped."""
    for guard in (guard_by_message, guard_by_flag):
        trial, values = (torch.ones(2, device="cpu") for _ in range(2))
        with suppress(AttributeError, RuntimeError, ValueError):
            swap = trial.untyped_storage()._swap_data_ptr_  # type: ignore[attr-defined]
            guard(trial)
            with suppress(RuntimeError):
                trial.sum()
                continue
            swap(values.untyped_storage())
            if trial.sum() == 2:
                return guard
    return None


def can_defer() -> bool:
    """False under a dispatch mode or a profiler of the user's, which may look at any operand."""
    is_watched = internals._len_torch_dispatch_stack() or internals._autograd._profiler_enabled()
    return not is_watched and working_guard() is not None


def with_values(value: object) -> Any:  # noqa: ANN401 - like `value`
    if not isinstance(value, BlankView):
        return map_items(with_values, value)
    assert value.blank.values is not None
    shape, strides, dtype = value.form
    view = torch.empty(0, dtype=dtype, device="cpu")
    return view.set_(value.blank.values.untyped_storage(), value.offset, shape, strides)


class Deferring:
    def __init__(self, active: bool, made: set[int], watch: Callable[[torch.Tensor], None]) -> None:
        """`made` has the memory that the run allocates. `watch` gets each blank that is filled."""
        self.active, self.made, self.watch = active, made, watch
        self.has_deferred = self.holds_too_much = False
        self.blanks: dict[int, Blank] = {}  # By the address of the storage, as are the sets.
        self.to_read: set[int] = set()  # Memory from before the run that a pending call reads.
        self.to_write: set[int] = set()  # The statistics that a pending norm updates.
        self.held: dict[int, int] = {}  # The bytes of other memory that pending calls keep.
        self.pending: deque[tuple[Any, Any, Any, Blank | None]] = deque()
        self.forms: dict[object, Form | Outcome] = {}

    def watch_exits(self, undo: Undo) -> None:
        for holder, names in EXITS if self.active else ():
            for name in names:
                undo.watch(holder, name, self.catch_up)

    def defer(
        self,
        call: tuple[Any, Any, Any],
        operator: Operator,
        read: list[torch.Tensor],
        updated: list[torch.Tensor],
    ) -> torch.Tensor | None:
        """Return a blank for a call's result, or None once the call is ready to run as usual.

        `updated` has the tensors that the call changes, a norm's statistics among them.
        """
        if self.holds_too_much:
            self.catch_up()
            return None
        name = operator.name.removeprefix("aten::").removesuffix("_")
        memories = [storage_of(tensor) for tensor in read]
        if name.endswith("_like") or name.startswith("new_"):
            memories = []
        waits = any(each in self.blanks or each in self.to_write for each in memories)
        if waits or (name in HEAVY and max(map(torch.numel, read)) >= LARGE_ELEMENTS):
            outcome = self.outcome_of(call, operator, name, read)
            if outcome is Outcome.VIEW:
                return None
            if outcome is Outcome.IN_PLACE and memories[0] in self.blanks:
                self.add(call, None)
                return read[0]
            if isinstance(outcome, Form):
                self.to_write.update(map(storage_of, updated))
                return self.add_blank(call, outcome)
        reorders_draws = operator.draws and self.pending and may_draw(operator.given(*call[1:]))
        if waits or reorders_draws or not self.to_read.isdisjoint(map(storage_of, updated)):
            self.catch_up()
        return None

    def before_reading(self, tensors: list[torch.Tensor]) -> None:
        if any(storage_of(tensor) in self.blanks for tensor in tensors):
            self.catch_up()

    def outcome_of(
        self, call: tuple[Any, Any, Any], operator: Operator, name: str, read: list[torch.Tensor]
    ) -> Form | Outcome:
        function, args, kwargs = call
        if (
            torch.is_grad_enabled()
            or not callers_keys().has(Key.AutocastCPU)
            or torch.autograd.forward_ad._current_level >= 0
            or not operator.name.startswith("aten::")
            or not operator.writes <= set(operator.arguments[:1])
            or not all(tensor.is_cpu and not tensor.is_conj() for tensor in read)
        ):
            return Outcome.UNKNOWN
        try:
            key = function, signature_of((args, *kwargs.items()))
        except TypeError:
            return Outcome.UNKNOWN
        if key not in self.forms:
            # A miniature's dropout must not use up the module's random numbers.
            state = torch.default_generator.get_state() if operator.draws else None
            self.forms[key] = result_form(function, name, operator.given(args, kwargs))
            if state is not None:
                torch.default_generator.set_state(state)
        return self.forms[key]

    def add_blank(self, call: tuple[Any, Any, Any], form: Form) -> torch.Tensor:
        result = empty(form)  # Pages that are never touched take no memory.
        guard = working_guard()
        assert guard is not None
        guard(result)
        blank = Blank(weakref.ref(result.untyped_storage()), form)
        self.add(call, blank)
        self.blanks[storage_of(result)] = blank
        return result

    def add(self, call: tuple[Any, Any, Any], made: Blank | None) -> None:
        function, args, kwargs = call
        self.has_deferred = True
        self.pending.append((function, self.noted(args), self.noted(kwargs), made))

    def noted(self, value: object) -> Any:  # noqa: ANN401 - like `value`
        """Return an argument in a form that neither a later write nor `x.data = y` changes."""
        if not isinstance(value, torch.Tensor):
            return map_items(self.noted, value)
        memory = storage_of(value)
        if blank := self.blanks.get(memory):
            return BlankView(blank, form_of(value), int(value.storage_offset()))
        is_foreign = not value.untyped_storage().resizable()  # NumPy may write to it unseen.
        if memory in self.to_write or not (is_foreign or memory in self.made):
            self.to_read.add(memory)
            return value.data
        if memory not in self.held:
            self.held[memory] = value.nbytes if is_foreign else value.untyped_storage().nbytes()
            sizes = self.held.values()
            self.holds_too_much = sum(sizes) > MOST_HELD_BYTES + max(sizes)
        with suppress(RuntimeError):  # The memory belongs to another library.
            return value.clone() if is_foreign else torch._lazy_clone(value)
        return value.clone()

    def catch_up(self, *_: object, call: Callable[..., Any] = interruptibly) -> None:
        """Run the calls that were put off, and fill the blanks that are still in use."""
        self.active = False
        self.forget_unused()
        with internals._DisableTorchDispatch(), internals._DisableAutocast(), torch.no_grad():
            while self.pending:
                self.run(call, *self.pending[0])
                self.pending.popleft()
            self.fill()

    def forget_unused(self) -> None:
        """A blank that only pending calls know frees its values after its last reader."""
        self.blanks = {at: each for at, each in self.blanks.items() if each.storage() is not None}

    def run(self, call: Any, function: Any, args: Any, kwargs: Any, made: Blank | None) -> None:  # noqa: ANN401
        result = call(function, *with_values(args), **with_values(kwargs))
        if made is not None:
            is_like = result.stride() == tuple(made.form.strides)
            made.values = result if is_like else empty(made.form).copy_(result)

    def fill(self) -> None:
        for blank in self.blanks.values():
            if blank.values is None:  # An ordinary run would have failed before it made this.
                blank.values = empty(blank.form)
                blank.values.fill_(torch.nan if blank.values.is_floating_point() else 0)
            if (memory := blank.storage()) is not None:
                memory._swap_data_ptr_(blank.values.untyped_storage())
                self.watch(bytes_of(memory))
        self.blanks.clear()

    def finish(self, call: Callable[..., Any] = interruptibly) -> None:
        """Give the blanks that outlive the run their values."""
        self.forget_unused()
        if self.blanks:
            self.catch_up(call=call)
        self.pending.clear()

    def close(self) -> None:
        """Finish a run in any case, also one that has failed or was interrupted."""
        if self.blanks and (problem := sys.exc_info()[1]):
            traceback.clear_frames(problem.__traceback__)  # Their tensors need no values.
        try:
            self.finish(lambda function, /, *args, **named: function(*args, **named))
        except (RuntimeError, IndexError):
            self.pending.clear()
            self.fill()
