"""Compiles the user's compiled code once more, so that each kernel says which operators it serves.

The user's own version stays as it is, and is the one whose latency is measured. From PyTorch 2.13
on, the second version lies in a region of Dynamo's cache that only this package uses.
"""

import copy
import operator
import re
import sys
from collections.abc import Callable
from typing import Any

import torch

from ._callers import NOT_THE_USERS
from ._undo import Undo
from ._values import flat_tensors

# Inductor writes this comment before the statement that calls a kernel.
HANDLE = re.compile(r"\s*# \[Provenance debug handles\] (\S+):(\d+)$")
STACK_LINE = re.compile(r'File "([^"]+)", line (\d+)')
MULTIPLIES = re.compile(r"mm|matmul|linear|conv|attention|_tem_|gemm|rnn|lstm|encoder_layer")
# A cached graph has no provenance, and neither a CUDA graph nor C++ code would run the marks.
INDUCTOR_SETTINGS = {
    "fx_graph_cache": False,
    "fx_graph_remote_cache": False,
    "trace.provenance_tracking_level": 1,
    "triton.cudagraphs": False,
    "cpp_wrapper": False,
}
OPERATOR_NAMES = {
    operator.truediv: "div",
    operator.itruediv: "div",
    operator.iadd: "add",
    operator.isub: "sub",
    operator.imul: "mul",
    operator.getitem: "slice",
}


def users_line(frames: list[tuple[str, Any]]) -> str:
    """Return FILE:LINE of the innermost frame that is not PyTorch's, or an empty text."""
    lines = [f"{file}:{line}" for file, line in frames if not file.startswith(NOT_THE_USERS)]
    return lines[-1] if lines else ""


def site_of(node: torch.fx.Node) -> list[str]:
    """Return the operator, the module's class and own name, and the source line of a node."""
    target = node.target
    name = OPERATOR_NAMES.get(target) or getattr(target, "__name__", str(target))  # type: ignore[arg-type]
    path, kind = [("", ""), *node.meta.get("nn_module_stack", {}).values()][-1]
    return [
        str(name).partition(".")[0],
        getattr(kind, "__name__", kind),
        ["", *re.findall(r"\w+", path)][-1],
        users_line(STACK_LINE.findall(node.meta.get("stack_trace") or "")),
    ]


def is_supported() -> bool:
    return torch.__version__ >= "2.10"


def keep_versions_apart(frames: Any, undo: Undo) -> None:  # noqa: ANN401 - Dynamo's eval_frame
    """Keep our versions of a function from using up the user's."""
    if not hasattr(frames, "set_eval_frame_isolate_recompiles_id"):
        # Afterwards, `keep_compiler_state` clears a function that has many versions.
        config = sys.modules["torch._dynamo.config"]
        undo.enter_context(config.patch(recompile_limit=2 * config.recompile_limit + 1))
        return
    region = next(frames._next_isolate_recompiles_id)
    set_region = frames.set_eval_frame_isolate_recompiles_id
    undo.callback(set_region, frames.get_eval_frame_isolate_recompiles_id())
    undo.set(frames, "set_eval_frame_isolate_recompiles_id", lambda _: set_region(region))


class Provenance:
    def __init__(self) -> None:
        self.graphs: list[dict[str, list[Any]]] = []
        self.order: list[int] = []  # The graphs that the latest run has called.
        self.turn = 0  # The place in `order` of the graph that runs now, forward or backward.
        self.kernels = 0
        self.uses_cuda_graphs = False  # The user's version does, though ours does not.
        self.events: dict[tuple[bool, str], str] = {}
        self.callbacks: list[tuple[Any, Any]] = []  # Each backend of the user's, with our callback.

    def facts(self) -> dict[str, object]:
        return {
            "provenance": {"graphs": self.graphs, "order": self.order},
            "uses_cuda_graphs": self.uses_cuda_graphs,
            "compiler_events": [
                {"recompiled": recompiled, "source": source, "reason": reason}
                for (recompiled, source), reason in self.events.items()
            ],
        }

    def install(self, undo: Undo) -> None:
        """Make compiled functions run our versions, until `undo` ends."""
        from torch._dynamo import convert_frame, eval_frame, symbolic_convert
        from torch._functorch import config
        from torch._inductor.graph import GraphLowering

        frames: Any = eval_frame
        keep_versions_apart(frames, undo)
        choose = frames._callback_from_stance
        undo.set(frames, "_callback_from_stance", lambda callback: self.ours(choose(callback)))
        undo.enter_context(config.patch(enable_autograd_cache=False))
        undo.wrap(GraphLowering, "_compile_to_module_lines", self.load_marked)
        undo.wrap(symbolic_convert.InstructionTranslatorBase, "log_graph_break", self.note_break)
        undo.wrap(convert_frame, "get_and_maybe_log_recompilation_reasons", self.note_recompiling)

    def ours(self, callback: Any) -> Any:  # noqa: ANN401 - Dynamo's
        """Return the callback that compiles as the user's does, but with marks."""
        frames: Any = sys.modules["torch._dynamo.eval_frame"]
        if not callback or any(callback is made for _, made in self.callbacks):
            return callback
        backend = callback
        while hasattr(backend, "_torchdynamo_orig_backend"):
            backend = backend._torchdynamo_orig_backend
        for known, made in self.callbacks:
            if known == backend:
                return made
        settings = copy.copy(backend)
        if isinstance(backend, torch._TorchCompileInductorWrapper):
            by_default = sys.modules["torch._inductor.config"].triton.cudagraphs
            self.uses_cuda_graphs |= bool(backend.config.get("triton.cudagraphs", by_default))
            settings.config = backend.config | INDUCTOR_SETTINGS
        made = frames._create_wrapped_callback(
            lambda graph, inputs: self.compile(settings, graph, inputs)
        )
        self.callbacks.append((backend, made))
        return made

    def compile(
        self, backend: Callable[..., Any], graph: torch.fx.GraphModule, inputs: list[object]
    ) -> Callable[..., object]:
        number, sites = len(self.graphs), list[list[str]]()
        for node in graph.graph.nodes:
            if node.op.startswith("call_") and flat_tensors(node.meta.get("example_value")):
                # PyTorch hands this entry on to all that it derives from the node, backward too.
                node.meta["custom"] = {
                    **node.meta.get("custom", {}),
                    "layerheat": (number, len(sites)),
                }
                sites.append(site_of(node))
        self.graphs.append({"nodes": sites, "kernels": []})
        compiled = backend(graph, inputs)

        def run(*arguments: object) -> object:
            turn = self.turn = len(self.order)
            self.order.append(number)
            results = compiled(*arguments)
            for function in {each.grad_fn for each in flat_tensors(results)}:
                if function is not None and function.name().startswith("CompiledFunction"):
                    function.register_prehook(lambda _: setattr(self, "turn", turn))
            return results

        return run

    def mark(self, kernel: int) -> Any:  # noqa: ANN401 - a context manager
        return torch._C._profiler._RecordFunctionFast(f"layerheat::kernel_{self.turn}_{kernel}")

    def load_marked(self, load: Callable[..., Any], lowering: Any, code: Any) -> Any:  # noqa: ANN401
        """Load Inductor's generated module, with each call of a kernel inside a mark."""
        origins = sys.modules[
            "torch._inductor.debug"
        ]._inductor_triton_kernel_to_post_grad_node_info
        tags = {
            node.name: node.meta.get("custom", {}).get("layerheat") for node in lowering.graph.nodes
        }
        lines, name, found = code.value.split("\n"), "", []
        for place, line in enumerate(lines):
            if handle := HANDLE.match(line):
                name = handle[1]
                found = sorted(
                    {
                        tag
                        for each in origins.get(f"{name}:{handle[2]}", ())
                        if (tag := tags.get(each))
                    }
                )
            elif found and (f"{name}(" in line or f"{name}.run(" in line) and line[-1] != ":":
                statement = line.lstrip()
                lines[place] = (
                    f"{line.removesuffix(statement)}with _mark({self.kernels}): {statement}"
                )
                self.add_kernel(name, found, lowering.is_backward)
                found = []
        code.value = "\n".join(lines)
        module = load(lowering, code)
        module._mark = self.mark
        return module

    def add_kernel(self, name: str, origins: list[tuple[int, int]], backward: bool) -> None:
        # A generated kernel is named after its neighbours too, so only a template's name counts.
        is_loop = "_fused" in name and not re.search("_tem_|_template|gemm", name)
        self.graphs[origins[0][0]]["kernels"].append(
            {
                "id": self.kernels,
                "nodes": [node for _, node in origins],
                "backward": backward,
                "multiplies": not is_loop and bool(MULTIPLIES.search(name)),
            }
        )
        self.kernels += 1

    def note_break(self, log: Callable[..., None], *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        problem = kwargs.get("exc", args[-1])
        stack = (
            getattr(problem, "real_stack", None)
            or kwargs.get("user_stack")
            or torch._guards.TracingContext.extract_stack()
        )
        if source := users_line([(frame.filename, frame.lineno) for frame in stack]):
            words = problem.msg if hasattr(problem, "msg") else kwargs.get("reason", problem)
            reason = str(words).strip().partition("\n")[0]
            self.events.setdefault((False, source), reason)
        log(*args, **kwargs)

    def note_recompiling(
        self,
        explain: Callable[..., list[str]],
        *args: Any,  # noqa: ANN401
        **kwargs: object,
    ) -> list[str]:
        reasons, code = explain(*args, **kwargs), args[1].f_code
        if own := [each for each in reasons if "BACKEND_MATCH" not in each]:
            reason = re.sub(r"^[\d/]+: |\s+#.*", "", own[0].partition("\n")[0])
            self.events.setdefault((True, f"{code.co_filename}:{code.co_firstlineno}"), reason)
        return reasons
