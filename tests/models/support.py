"""Runs the program, and asks the independent tools for the right answers."""

import json
import os
import subprocess
import sys
import textwrap
import time
import zipfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("LAYERHEAT", ROOT / "build/bin/layerheat")


def call(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not (result := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def ask(*arguments):
    done = call(*arguments, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def stats(*arguments):
    return ask("stats", *arguments)


def profile(*arguments):
    return ask("profile", *arguments, "--device", "cpu", "--runs", 3, "--warmup", 1)


def exact_totals(*arguments):
    report = stats(*arguments)
    assert report["totals"]["status"] == "exact", report["warnings"]
    for key in ("macs", "flops", "activations"):
        assert sum(node[key] for node in report["nodes"]) == report["totals"][key]
    return report["totals"]


def refusal(*arguments, status=2):
    done = call(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    return done.stderr


def torch_macs(model, *inputs):
    """PyTorch's own counter, with the fused kernels off: it takes those to cost nothing."""
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        with (
            torch.backends.mkldnn.flags(enabled=False),
            sdpa_kernel(SDPBackend.MATH),
            FlopCounterMode(display=False) as counter,
        ):
            model(*inputs)
    finally:
        torch.backends.mha.set_fastpath_enabled(True)
    return counter.get_total_flops() // 2


def torch_params(model):
    return sum(parameter.numel() for parameter in model.parameters())


def input_options(*tensors):
    shapes = (f"{list(tensor.shape)}:{tensor.dtype}" for tensor in tensors)
    return [word for shape in shapes for word in ("--input", shape)]


def script(model, path="model.pt"):
    torch.jit.script(model.eval()).save(path)
    return path


def trace(model, *inputs, path="model.pt"):
    with torch.no_grad():
        torch.jit.trace(model, inputs, check_trace=False, strict=False).save(path)
    return path


def export(model, *inputs, path="model.pt2", **options):
    torch.export.save(torch.export.export(model.eval(), inputs, **options), path)
    return path


def export_onnx(model, *inputs, path="model.onnx", dynamo=False, **options):
    torch.onnx.export(model, inputs, path, dynamo=dynamo, verbose=False, **options)
    return path


def write_onnx(text, path="model.onnx", opset=21, **weights):
    """Write a graph given in ONNX's text form, with NumPy arrays as its initializers."""
    imports = f'"" : {opset}, "com.microsoft" : 1, "local" : 1'
    model = onnx.parser.parse_model(f"<ir_version: 10, opset_import: [{imports}]> {text}")
    for name, array in weights.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(array), name))
    onnx.save(model, path)
    return path


def rewrite(path, entry, change):
    """Pass those entries of an archive whose names end so through a function."""
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, change(data) if name.endswith(entry) else data)
    return path


def runtime_values(path, feeds):
    """Every tensor that the main graph's nodes write when ONNX Runtime runs it, by name."""
    model = onnx.load(path)
    del model.graph.output[:]
    del model.graph.value_info[:]
    names = [name for node in model.graph.node for name in node.output if name]
    for name in names:
        model.graph.output.add(name=name)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    values = dict(zip(names, session.run(names, feeds), strict=True))
    return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}


def agrees(reported, actual):
    """Whether every size that is reported is right; None stands for one that is not."""
    return reported is None or (
        len(reported) == len(actual)
        and all(size in (None, other) for size, other in zip(reported, actual, strict=True))
    )


def check_shapes(path, feeds, *options):
    """Assert that no reported shape differs from the runtime's; return the unknown tensors."""
    shapes = [f"{name}={list(array.shape)}" for name, array in feeds.items()]
    sizes = [] if "--data" in options else [word for s in shapes for word in ("--input", s)]
    report = stats(path, "--by", "tensor", *sizes, *options)
    reported = {tensor["name"]: tensor["shape"] for tensor in report["tensors"]}
    actual = {name: list(value.shape) for name, value in runtime_values(path, feeds).items()}
    assert actual
    assert [(n, reported[n], s) for n, s in actual.items() if not agrees(reported[n], s)] == []
    return [name for name, shape in actual.items() if reported[name] != shape]


def in_new_python(code):
    """The code's `result`. For what may crash a process, or needs one that has done nothing yet."""
    start = "import json, layerheat, torch\nfrom torch import nn\n"
    Path("script.py").write_text(f"{start}{textwrap.dedent(code)}\nprint(json.dumps(result))")
    done = subprocess.run(
        [sys.executable, "script.py"], stdout=subprocess.PIPE, check=True, timeout=300
    )
    return json.loads(done.stdout.splitlines()[-1])


def unwrapped(text):
    """The text in one line, wherever the screen's width broke it."""
    return " ".join(str(text).split())


def notes_of(report):
    return " ".join(report["warnings"])


def record_trace(work, path="trace.json", **options):
    with torch.profiler.profile(record_shapes=True, **options) as profiler:
        work()
    profiler.export_chrome_trace(path)
    return path
