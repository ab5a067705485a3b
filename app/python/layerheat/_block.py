"""Records a block of code that runs once, for real, under PyTorch's profiler."""

from __future__ import annotations

import gc
import json
import threading
import warnings
from collections.abc import Callable
from types import TracebackType
from typing import Any

import torch
from torch.nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook

from . import _cupti, _kineto
from ._api import report_and_save
from ._callers import plain_path
from ._commands import scratch_folder
from ._error import Error
from ._owners import outermost, prefixes
from ._progress import Progress
from ._results import Analysis
from ._undo import Undo

LABEL = "layerheat.module "


def paths_of(called: list[torch.nn.Module]) -> dict[int, str]:
    """Return each called module's path, by its id. Its owner need not have been called itself."""
    wanted = set(map(id, called))
    held: dict[int, int] = {}  # For each module in the process: how many called ones it holds.
    owners = []
    for each in gc.get_objects():
        if issubclass(type(each), torch.nn.Module) and "_modules" in vars(each):
            held[id(each)] = sum(id(part) in wanted for part in each.modules())
            owners += [each] if held[id(each)] else []
    roots, paths = [], dict[int, str]()
    for root in sorted(outermost(owners), key=lambda each: -held[id(each)]):
        if any(id(part) in wanted for part in root.modules()):
            roots.append(root)
            wanted -= set(map(id, root.modules()))
    for prefix, root in zip(prefixes(roots), roots, strict=True):
        for path, module in root.named_modules(prefix=prefix):
            paths.setdefault(id(module), plain_path(path))
    return paths


class Recording:
    """What `layerheat.record` returns."""

    def __init__(self, steps: int, options: dict[str, object]) -> None:
        if type(steps) is not int or steps < 1:
            raise Error(f"steps takes a whole number from 1 on, not {steps!r}.")
        self._most_steps, self._options = steps, options
        self._steps, self._compiled = 0, False
        self._thread: int | None = None
        self._undo, self._step = Undo(), Undo()
        self._traces: list[Any] = []
        self._called: dict[int, tuple[str, torch.nn.Module]] = {}
        self._open: dict[tuple[int, int], list[Any]] = {}  # The labels, by thread and module.
        self._result: Analysis | None = None

    @property
    def result(self) -> Analysis:
        """The analysis of a typical step, with the medians of the times over all steps."""
        if self._result is None:
            raise Error("The recording has no result until its block has ended without an error.")
        return self._result

    def step(self) -> None:
        """End one step of the loop. Without any call, the whole block is one step."""
        if self._thread != threading.get_ident():
            raise Error("Call step() inside the block, on the thread that entered it.")
        self._step.close()
        self._steps += 1
        if self._steps < self._most_steps:
            self._begin_step()
        else:
            self._stop()

    def __enter__(self) -> Recording:
        if self._thread is not None or self._result is not None:
            raise Error("A recording can be entered only once. Call layerheat.record() again.")
        with Undo() as undo:
            _kineto.reserve(undo, for_block=True)
            undo.callback(_cupti.detach)
            self._traces = _kineto.start(undo, torch.cuda.is_available(), shapes=True)
            self._install_hooks(undo)
            self._undo = undo.pop_all()
        self._thread = threading.get_ident()
        self._begin_step()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        problem: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._stop()
        self._thread = None
        try:
            if problem is None:
                self._result = self._analyse()
        finally:
            self._called, self._traces = {}, []

    def _install_hooks(self, undo: Undo) -> None:
        """Hook all modules, except while compiled code runs: Dynamo would compile it again."""
        from torch._dynamo import eval_frame

        hooks = undo.enter_context(Undo())

        def switch(on: bool) -> None:
            hooks.close()
            if on:
                hooks.enter_context(register_module_forward_pre_hook(self._enter_module))
                hooks.enter_context(
                    register_module_forward_hook(self._leave_module, always_call=True)
                )

        def set_compiler(run: Callable[[object], object], callback: object) -> object:
            if threading.get_ident() == self._thread:
                switch(callback is None)
                self._compiled |= bool(callback)
            return run(callback)

        switch(True)
        undo.wrap(eval_frame, "_maybe_set_eval_frame", set_compiler)
        warnings.filterwarnings("ignore", "Using `torch.compile.module.` when there are global")
        ours = warnings.filters[0]
        undo.callback(lambda: ours in warnings.filters and warnings.filters.remove(ours))  # type: ignore[attr-defined]

    def _begin_step(self) -> None:
        self._step.enter_context(torch.profiler.record_function(f"ProfilerStep#{self._steps}"))

    def _stop(self) -> None:
        self._step.close()
        if not self._traces and torch.cuda.is_initialized():
            torch.cuda.synchronize()  # The profiler has no record of a kernel that has not ended.
        self._undo.close()

    def _enter_module(self, module: torch.nn.Module, *_: object) -> None:
        name, _ = self._called.setdefault(id(module), (f"{LABEL}{len(self._called)}", module))  # type: ignore[assignment]
        label = torch._C._profiler._RecordFunctionFast(name)
        self._open.setdefault((threading.get_ident(), id(module)), []).append(label)
        label.__enter__()

    def _leave_module(self, module: torch.nn.Module, *_: object) -> None:
        if labels := self._open.get((threading.get_ident(), id(module))):
            labels.pop().__exit__(None, None, None)

    def _analyse(self) -> Analysis:
        paths = paths_of([module for _, module in self._called.values()])
        facts = {
            "layerheat_live": 1,
            "name": "record()",
            "trace": "trace.json",
            "runtime": f"PyTorch {torch.__version__}",
            "compiled": self._compiled,
            "steps": self._most_steps,
            "steps_left_out": max(self._steps - self._most_steps, 0),
            "modules": {
                label: (paths.get(id(module), type(module).__name__), type(module).__name__)
                for label, module in self._called.values()
            },
        }
        with scratch_folder() as folder, Progress(None) as progress:
            self._traces[0].save(str(folder / "trace.json"))
            source = folder / "block.json"
            source.write_text(json.dumps(facts))
            files = report_and_save("stats", [source], self._options, [], folder, progress)
        return Analysis(*files, self._options)
