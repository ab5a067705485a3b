"""Runs a stand-in under the recorder, as often as it takes to see all of its calls."""

import gc
import sys
from dataclasses import dataclass
from typing import Any

import torch

from ._allocations import Allocations, existing
from ._as_on_gpu import use_gpu_kernels, use_gpu_optimizers
from ._callers import Callers
from ._commands import without_rule
from ._deferring import can_defer
from ._dispatching import whole_operators
from ._error import Error
from ._functions import Called
from ._meta import FirstStep
from ._meta_autocast import MetaAutocast
from ._pauses import Pauses
from ._progress import Progress
from ._randomness import Randomness
from ._recorder import Recorder
from ._residents import residents
from ._samples import Samples
from ._saving import Call
from ._stand_in import ReachedOriginalError, StandIn
from ._step import Step, leaves_of
from ._training import Differentiates, Training
from ._undo import Undo, interruptibly, turn
from ._values import by_name, storage_of, tensors_in


def run_eagerly(undo: Undo, fast_paths: bool) -> None:
    """Switch compilers and fusers off.

    Without `fast_paths`, a transformer layer calls its parts, as it does in an export.
    """
    if "torch._dynamo" in sys.modules and hasattr(torch.compiler, "set_stance"):
        undo.enter_context(torch.compiler.set_stance("force_eager"))
    if not fast_paths:
        attention = torch.backends.mha
        undo.callback(attention.set_fastpath_enabled, attention.get_fastpath_enabled())
        attention.set_fastpath_enabled(False)
    undo.enter_context(torch.jit._fuser.optimized_execution(False))


def record_backward(recorder: Recorder, result: object, first_number: int) -> list[torch.Tensor]:
    """Record the backward pass, and return the gradients that it leaves."""
    roots, gradients = recorder.stand_in.step.first_gradients(result)
    leaves = leaves_of(roots, first_number)
    for leaf in leaves:
        recorder.stand_in.snapshot.keep_leaf(leaf)
    for gradient in gradients:
        recorder.tensors.add_stored(gradient, "gradient of the output", "constant", 0)
    recorder.in_backward = True
    # Autograd runs on this thread, so that the stack and the sequence numbers match the forward
    # pass.
    with torch.autograd.set_multithreading_enabled(False), recorder:
        interruptibly(torch.autograd.backward, roots, gradients)
    return [leaf.grad for leaf in leaves if leaf.grad is not None]


def record_optimizer(recorder: Recorder) -> None:
    """Record a steady step of the optimizer. Its repeated calls share their nodes."""
    step, snapshot = recorder.stand_in.step, recorder.stand_in.snapshot
    optimizer, modules = step.optimizer, recorder.callers.modules
    weights = [each for group in optimizer.param_groups for each in group["params"]]
    if not optimizer.state:
        for weight in (each for each in weights if each.grad is not None):
            snapshot.before_writing(weight)
            recorder.direct.release([weight, weight.grad])
        try:
            with FirstStep(recorder.meta):
                step.optimize()
        except (AssertionError, RuntimeError, TypeError, ValueError) as problem:
            if isinstance(problem, torch.cuda.OutOfMemoryError):
                raise
            raise Error(
                f"{type(optimizer).__name__} failed: {str(problem).rstrip('.')}. Check that "
                "optimizer.step() runs after a backward pass."
            ) from problem
    recorder.optimizer, recorder.in_backward = len(modules), False
    modules.append(("optimizer", type(type(optimizer).__name__, (torch.nn.Module,), {})()))
    for state in optimizer.state.values():
        for name, tensor in tensors_in(state):
            snapshot.spare.add(storage_of(tensor))
            recorder.tensors.add_stored(tensor, name, "constant", recorder.optimizer)
    recorder.sites = recorder.sites or {}
    with recorder:
        step.optimize()


def record_once(step: Step, recorder: Recorder, whole: bool, hooks: bool) -> dict[str, Any]:
    """Record one step. With `hooks`, also find the tensors that are saved for the backward pass."""
    tensors = recorder.tensors
    recorder.add_weights()
    inputs = []
    for name, tensor in tensors_in(by_name(step.model, step.args, step.kwargs)):
        number, kind = tensors.add(tensor)
        inputs.append({"id": number, "name": name, "type": kind})
        recorder.meta_values.add_argument(
            name, tensor, recorder.stand_in.real_values.get(id(tensor))
        )
        if hooks:
            recorder.saving.add_input(tensor)
    first_number = torch.autograd._get_sequence_nr()  # type: ignore[attr-defined]
    gradients = []
    if step.backward or step.trains:
        recorder.allocations = Allocations(recorder.calls, recorder.meta)
    with Undo() as forward:
        if isinstance(step.model, Called):
            recorder.sites = {}
            gradients = Training(step.model, recorder, forward).gradients
        for name in ("numpy", "data_ptr", "__dlpack__"):
            forward.watch(torch.Tensor, name, recorder.direct.before_exposing)
        recorder.deferring.watch_exits(forward)
        if hooks:
            forward.enter_context(recorder.saving.hooks(recorder.calls))
        if whole:
            forward.enter_context(whole_operators())
        with recorder, recorder.pauses.watching(recorder.calls) if recorder.pauses else Undo():
            result = step.forward()
    results = [tensor for _, tensor in tensors_in(result)]
    recorder.empty.check(results)
    recorder.direct.check(results)
    on_meta = any(tensor.is_meta for tensor in results)
    outputs = [tensors.find(tensor, 0) for tensor in results]
    output_memory = set(map(storage_of, results))
    if step.backward:
        recorder.saving.book_saved(results)
        gradients = record_backward(recorder, result, first_number)
        if step.optimizer:
            record_optimizer(recorder)
    followed = {"allocations": recorder.allocations.finish()} if recorder.allocations else {}
    if step.backward:
        del result, results
        recorder.saving.book_freed()
    recorder.add_unused_weights()
    lasting = residents(recorder, output_memory, gradients)
    return {
        "modules": recorder.callers.module_list(),
        "sources": recorder.callers.source_list(),
        "types": tensors.type_list(),
        "inputs": inputs,
        "stored": tensors.stored,
        "calls": recorder.calls,
        "passed": recorder.passed,
        "outputs": outputs,
        **lasting,
        **followed,
        "cleared": recorder.cleared,
        "existing": existing(tensors),
        "sharded_weights": tensors.has_shards,
        "sharded_work": recorder.sharded_work,
        "assumed": sorted(recorder.meta_values.assumed),
        "unwritten": sorted(recorder.empty.unwritten),
        "saves_unseen": (step.backward or step.trains) and (recorder.saving.unseen or not hooks),
        "on_meta": on_meta,
        "unseen_work": recorder.unseen_work,
        "training": recorder.training and step.model.training,
    }


@dataclass
class Runs:
    """The runs of one stand-in, each from the same state."""

    stand_in: StandIn
    randomness: Randomness
    progress: Progress
    recorder: Recorder | None = None  # The recorder of the latest counted run.
    failed: tuple[Recorder, Call] | None = None  # The latest operator that ended a run.
    as_on_gpu: bool = False  # A CPU allocates as a GPU does. The meta device always does.
    replays_graph: bool = False
    is_compiled: bool = False
    # Whether later recordings note their pauses, and whether with the functions.
    watches_pauses: bool = False
    names_pauses: bool = False
    values_per_layer: int = 0  # If it is not 0, later recordings sample their results.

    def rewind(self) -> None:
        self.stand_in.rewind()
        if isinstance(self.stand_in.step.model, Called):
            self.stand_in.step.model.variables.restore()
        self.randomness.rewind()

    def before_replay(self, _: object) -> None:
        self.replays_graph = True
        self.stand_in.keep_users_values()

    def before_compiled_call(self, callback: object) -> None:
        self.is_compiled |= bool(callback)

    def meet(self, module: Any) -> None:  # noqa: ANN401
        """Called with each module that runs, and is not a part of the stand-in."""
        if self.stand_in.copy_for(module) is None and isinstance(self.stand_in.step.model, Called):
            self.stand_in.step.model.meet_module(module)

    def record(self, fast_paths: bool) -> dict[str, Any]:
        with Undo() as undo:
            run_eagerly(undo, fast_paths)
            # The records would set off full collections, each of which walks the whole process.
            undo.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(*gc.get_threshold()[:2], 1 << 30)
            if frames := sys.modules.get("torch._dynamo.eval_frame"):
                undo.watch(frames, "_callback_from_stance", self.before_compiled_call)
            self.randomness.watch_draws(undo)
            step = self.stand_in.step
            # Hooks may load the weights of a module that is timed.
            is_meta = self.stand_in.has_placeholders and not fast_paths
            if self.stand_in.has_placeholders:
                use_gpu_kernels(undo, "Meta")
            if is_meta:
                MetaAutocast(undo)
            elif self.as_on_gpu and (step.backward or isinstance(step.model, Called)):
                use_gpu_kernels(undo, "CPU")
            if is_meta or self.as_on_gpu:
                use_gpu_optimizers(undo)
            if torch.cuda.is_initialized():
                undo.watch(torch.cuda.CUDAGraph, "replay", self.before_replay)
            recording = self.record_until_complete(only_counts=not fast_paths)
        return {**recording, "replays_graph": self.replays_graph}

    def record_until_complete(self, only_counts: bool) -> dict[str, Any]:
        """Record the step, and repeat it until the recording is complete.

        A repeat shows the parts of an operator that has no rule. It also tells a tensor from
        outside the module, which is the same in each run, from a result of work that no operator
        did. If a run fails that has put off its arithmetic, an ordinary run follows.
        """
        stand_in, step = self.stand_in, self.stand_in.step
        opened: set[str] = set()
        whole, hooks, writes_directly = True, step.backward, False
        defers = only_counts and stand_in.clones_lazily and not step.backward and can_defer()
        defers &= not stand_in.surroundings.reach_a_thread  # It would fail on a blank.
        # Holding the last recorder keeps its tensors' addresses from being used again.
        before: Recorder | None = None
        while True:
            callers = Callers(step.model, record_once.__code__, self.meet)
            defers &= not step.trains
            recorder = Recorder(callers, stand_in, self.randomness, opened, self.progress, defers)
            self.recorder = recorder
            if self.watches_pauses:
                recorder.pauses = Pauses(self.names_pauses, isinstance(step.model, Called))
            if self.values_per_layer:
                recorder.samples = Samples(self.values_per_layer)
            try:
                recording = record_once(step, recorder, whole, hooks)
                recorder.deferring.finish()
            except Differentiates:
                step.trains = step.with_grad = hooks = True
            except Exception as problem:
                if call := recorder.failures.get(id(problem)):
                    self.failed = recorder, call
                is_ours = isinstance(problem, (Error, ReachedOriginalError))
                if recorder.deferring.has_deferred and not (is_ours or turn.interruption):
                    defers = False  # A kernel that is no operator fails on a blank.
                elif not isinstance(problem, (RuntimeError, AssertionError)):
                    raise
                else:
                    if hooks and "saved tensor hooks" in str(problem):
                        hooks = False  # torch.func allows no such hooks.
                    elif not whole or isinstance(problem, torch.cuda.OutOfMemoryError):
                        raise
                    # The module may differentiate in its forward pass, which needs autograd
                    # switched on.
                    whole, step.with_grad, defers = False, True, False
            else:
                # The module's code may have caught ReachedOriginalError, or changed the user's
                # objects without running an operator.
                stand_in.reached_original |= stand_in.has_changed_original()
                if stand_in.reached_original:
                    raise ReachedOriginalError
                writes_directly |= recorder.direct.found
                more = without_rule(recorder.with_parts - opened)
                unexplained = recorder.tensors.unexplained_tensors
                if not more and (before or not unexplained):
                    recording["unseen_work"] |= bool(
                        before and unexplained - before.tensors.unexplained_tensors
                    )
                    return {**recording, "writes_directly": writes_directly}
                opened |= more
                before = recorder
            finally:
                recorder.close()
            self.rewind()
