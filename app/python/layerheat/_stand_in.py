"""Builds what is run in place of the user's module: a copy of its structure and of its arguments.

The copy borrows the memory of the user's tensors, until a conversion, a move or a write gives it
memory of its own.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

import torch
from torch.nn.parallel import DataParallel, DistributedDataParallel
from torch.nn.utils.rnn import PackedSequence

from ._borrowing import Lender, Loans, Memory, is_dense, is_wrapper
from ._copying import Copier
from ._optimizers import optimizer_for
from ._state import Snapshot
from ._step import Step
from ._structure import Structure, attributes_of, is_leaf, per_class
from ._surroundings import Surroundings
from ._threads import OtherThreads
from ._undo import Undo, turn
from ._values import storage_of

internals: Any = torch._C
# The wrappers of these packages gather and free weights through objects that are tied to the user's
# tensors.
SHARDING_PACKAGES = ("torch.distributed.fsdp", "deepspeed", "fairscale")


@dataclass(frozen=True)
class Plan:
    """How to build a stand-in."""

    weights_to: torch.device | None = None
    arguments_to: torch.device | None = None
    dtype: torch.dtype | None = None
    on_cpu: frozenset[int] = frozenset()  # The ids of the user's tensors that must not move.
    # Puts the stand-in's tensors into the user's objects, for code that knows those by identity.
    keeps_objects: bool = False
    # Also puts the stand-in's tensors into the global variables that hold the user's.
    redirects: bool = False
    memory: Memory = Memory.BORROWED
    why_cpu: str = ""
    # Gets the copy of the module, and returns the module to run in its place.
    change: Callable[[torch.nn.Module], torch.nn.Module] | None = None


class ReachedOriginalError(Exception):
    """The module's code went to the user's own objects, as through a global variable."""


@per_class
def is_sharding(kind: type) -> bool:
    return any(str(base.__module__).startswith(SHARDING_PACKAGES) for base in kind.__mro__)


def sharding_wrapper(model: torch.nn.Module) -> torch.nn.Module | None:
    """Return a module that cannot be copied because its weights are sharded, if there is one."""
    composable = sys.modules.get("torch.distributed._composable_state")
    with_state = getattr(composable, "_module_state_mapping", ())
    return next((m for m in model.modules() if m in with_state or is_sharding(type(m))), None)


def bypass(wrapper: torch.nn.Module) -> None:
    """Make a parallel wrapper call its inner module directly.

    The wrapper's threads cannot be followed, and its reducer is the user's.
    """
    inner: Any = wrapper.module
    vars(wrapper)["forward"] = wraps(inner.forward)(lambda *args, **named: inner(*args, **named))


def place_of(tensor: torch.Tensor) -> object:
    if not is_dense(tensor):
        return id(tensor)
    return storage_of(tensor), tensor.storage_offset(), tensor.stride(), tensor.shape, tensor.dtype


def replace_values(tensor: torch.Tensor, converted: torch.Tensor) -> None:
    """Give a tensor new values and keep its identity, so that all of its holders see them."""
    if not is_wrapper(tensor) and not converted.is_meta:
        tensor.data = converted
        return
    attributes = dict(vars(tensor))
    torch.utils.swap_tensors(tensor, converted.detach().requires_grad_(tensor.requires_grad))
    vars(tensor).update(attributes | vars(tensor))


class StandIn:
    def __init__(self, original: Step, plan: Plan, undo: Undo, loans: Loans) -> None:
        self.plan, self.undo = plan, undo
        self.reached_original = self.read_users_tensor = self.keeps_values = False
        # The tensors that a run replaces, such as a cache that grows.
        self.released: list[torch.Tensor] = []
        # The user's tensor for each argument that was moved to the meta device, by the id of the
        # moved one.
        self.real_values: dict[int, torch.Tensor] = {}
        call = original.args, original.kwargs
        is_sharded = sharding_wrapper(original.model) is not None
        # A sharding wrapper resizes its storages, which a lazy clone does not survive.
        self.clones_lazily = plan.memory is not Memory.COPIED and not is_sharded
        arguments = Structure(call)
        self.users = arguments if is_sharded else Structure(original.model, call)
        self.surroundings = Surroundings(self.users)
        self.keeps_objects = plan.keeps_objects or self.surroundings.know_the_objects
        self.others = OtherThreads()
        # The copies are no inference tensors, so that they can be written to and differentiated.
        with torch.inference_mode(False), torch.no_grad():
            with torch._C.DisableTorchFunctionSubclass():
                self.lender = Lender(self.users.tensors, plan.memory, loans)
                self.copier = Copier(self.users, self.lender, self.keeps_objects)
            undo.callback(self.users.put_back, self.copier.kept)
            self.copier.fill()
            if plan.weights_to or plan.arguments_to or plan.dtype:
                self.convert(arguments)
        copy_of = self.copier.copy_of
        for module in map(copy_of, self.users.modules):
            if isinstance(module, (DataParallel, DistributedDataParallel)):
                bypass(module)
        self.has_placeholders = any(tensor.is_meta for tensor in self.users.tensors)
        args, kwargs = copy_of(call)
        model = copy_of(original.model)
        if plan.change:
            with torch.inference_mode(False):
                model = plan.change(model)
        self.step = Step(model, args, kwargs, original.backward, original.with_grad)
        self.step.autocasts = original.autocasts
        if original.optimizer:
            self.step.optimizer = optimizer_for(original.optimizer, model, copy_of)
        if original.backward:
            self.mark_results(arguments)
        else:
            self.copy_gradients()
        if plan.redirects:
            self.surroundings.redirect(copy_of, undo)
        undo.callback(self.undo_own_changes)
        undo.callback(self.surroundings.drop_results)
        self.snapshot = Snapshot(self.step, self.lender.sources, undo)

    def mark_results(self, arguments: Structure) -> None:
        for tensor in (each for each in arguments.tensors if not is_leaf(each)):
            leaf = torch.empty(0, requires_grad=True, device="cpu")
            self.step.results.append((self.copier.copy_of(tensor).requires_grad_(False), leaf))

    def copy_gradients(self) -> None:
        """Copy the user's gradients, since a forward pass may read them."""
        for tensor in self.users.tensors:
            if is_leaf(tensor) and tensor.grad is not None:
                with suppress(RuntimeError):  # The tensor was converted, and its gradient was not.
                    self.copier.copy_of(tensor).grad = self.copier.copy_of(tensor.grad)

    def convert(self, arguments: Structure) -> None:
        """Converts and moves the copies. A subclass of Tensor sees to the tensors inside it."""
        plan, users = self.plan, self.users
        packed = [each for each in users.found.values() if type(each) is PackedSequence]
        on_cpu = plan.on_cpu | {id(each.batch_sizes) for each in packed}
        tables = (vars(self.copier.copy_of(module)).get("_parameters") for module in users.modules)
        weights = {
            id(each) for table in tables if isinstance(table, dict) for each in table.values()
        }
        converted: dict[object, torch.Tensor] = {}
        for original in users.tensors:
            turn.deliver_signals()
            tensor = self.copier.copy_of(original)
            is_part = users.is_inside(original, (torch.Tensor, torch.optim.Optimizer))
            if is_part and id(tensor) not in weights:
                continue
            device = plan.arguments_to if id(original) in arguments.found else plan.weights_to
            if not device or id(original) in on_cpu or tensor.is_meta:
                device = tensor.device
            dtype = plan.dtype if plan.dtype and tensor.is_floating_point() else tensor.dtype
            if (device, dtype) == (tensor.device, tensor.dtype):
                continue
            # Two tensors in the same place are tied, and stay so.
            key = place_of(original), device
            if key not in converted:
                converted[key] = tensor.to(device=device, dtype=dtype)
            replace_values(tensor, converted[key])
            if tensor.is_meta and not original.is_meta:
                self.real_values[id(tensor)] = original
        for module in map(self.copier.copy_of, users.modules):
            if isinstance(module, torch.nn.RNNBase):
                module.flatten_parameters()  # cuDNN wants the weights in one block.

    def rewind(self) -> None:
        self.snapshot.restore()
        self.surroundings.drop_results()

    def step_aside(self) -> None:
        """Give the user's objects their own tensors back, so that another stand-in can use them."""
        self.rewind()
        self.surroundings.swap(to_copies=False)
        self.users.put_back(self.copier.kept)

    def step_in(self) -> None:
        self.surroundings.swap(to_copies=True)
        self.snapshot.restore()

    def borrowed_memory(self) -> dict[int, torch.UntypedStorage]:
        """Return the user's memory for each storage that still reads it, by storage address."""
        sources = self.lender.sources
        return {
            address: sources[address]
            for tensor in self.snapshot.structure.tensors
            if (address := storage_of(tensor)) in sources and internals._is_cow_tensor(tensor)
        }

    def has_copied_unwritten_weights(self) -> bool:
        kept = self.borrowed_memory().keys() | self.snapshot.storages.keys()
        weights = map(storage_of, self.step.model.parameters())
        return any(address in self.lender.sources and address not in kept for address in weights)

    def copy_for(self, value: object) -> Any:  # noqa: ANN401 - like `value`
        """Returns the copy of a module or tensor of the user's, and None for any other.

        The recorder asks when it meets one that is not the stand-in's. If the user's own is in
        use, this raises `ReachedOriginalError`, unless the stand-in keeps the user's objects.
        """
        made = self.copier.copies.get(id(value))
        is_users = isinstance(value, torch.Tensor) and storage_of(value) in self.lender.spans
        if (is_users or (made is not None and made is not value)) and not self.keeps_objects:
            self.reached_original = True
            raise ReachedOriginalError
        self.read_users_tensor |= is_users
        return made

    def has_changed_original(self) -> bool:
        """Return whether the module has changed the user's objects.

        A change is known to be the module's only if no other thread has run.
        """
        if self.keeps_objects or self.others.have_run():
            return False
        kept = {id(each) for value in self.copier.kept for each in (value, attributes_of(value))}
        return any(id(container) not in kept for container, _ in self.users.changes())

    def undo_own_changes(self) -> None:
        if self.reached_original or self.has_changed_original():
            self.users.put_back()

    def keep_users_values(self) -> None:
        """Keep the values of the user's GPU tensors on the host, to put them back afterwards.

        A CUDA graph knows the user's tensors by their addresses, and may write to any of them.
        """
        if not self.keeps_values:
            self.keeps_values = True
            for source in self.lender.users_memory:
                if source.device.type == "cuda":
                    self.undo.callback(source.copy_, source.cpu())
