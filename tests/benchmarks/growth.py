"""How the time of a command grows with the batch and with the graph.

The cases are batch, branches and loop.
"""

import subprocess
import time

import onnx
import torch
from harness import PROGRAM, Report, measure
from onnx import helper
from torchvision import models

BRIEFLY = ["--device", "cpu", "--runs", "5", "--warmup", "1"]


def batch(report):
    """Counting a video model in TorchScript."""
    path = report.folder / "r3d_18.pt"
    torch.jit.script(models.video.r3d_18().eval()).save(path)
    one, many = (
        measure([PROGRAM, "stats", path, "--input", f"{size}x3x16x112x112"], repeats=3).seconds
        for size in (1, 16)
    )
    report.check(f"{path.name}: batch 16, {many:.2f} s / batch 1, {one:.2f} s", many / one, most=2)


def fan(folder, count):
    nodes = [helper.make_node("Add", ["x", f"w{index}"], [f"y{index}"]) for index in range(count)]
    nodes.append(helper.make_node("Concat", [node.output[0] for node in nodes], ["y"], axis=0))
    weights = [helper.make_tensor(f"w{index}", 1, [4], [index] * 4) for index in range(count)]
    x, y = (helper.make_tensor_value_info(*each) for each in [("x", 1, [4]), ("y", 1, None)])
    graph = helper.make_graph(nodes, "fan", [x], [y], weights)
    path = folder / f"fan_{count}.onnx"
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)
    return path


def branches(report):
    """Profiling that many branches into one Concat."""
    few, many = (
        measure([PROGRAM, "profile", fan(report.folder, count), *BRIEFLY], repeats=3).seconds
        for count in (1000, 10000)
    )
    report.check(f"10,000 branches, {many:.2f} s / 1,000, {few:.2f} s", many / few, most=12)


def loop(report):
    """Refusing a loop that ONNX Runtime cannot record, against counting it."""
    path = report.folder / "long_loop.onnx"
    text = """<ir_version: 10, opset_import: ["" : 21]>
    g (float[4] x) => (float[4] y) <int64 n = {3000000}, bool go = {1}> {
        y = Loop (n, go, x) <body = b (int64 i, bool c, float[4] h) => (bool d, float[4] k) {
            d = Identity(c)  k = Neg(h) }> }"""
    onnx.save(onnx.parser.parse_model(text), path)
    counting = measure([PROGRAM, "stats", path], repeats=3).seconds
    start = time.perf_counter()
    assert subprocess.run([PROGRAM, "profile", path, *BRIEFLY], capture_output=True).returncode == 3
    seconds = time.perf_counter() - start
    report.check(
        f"refused in {seconds:.2f} s / counted in {counting:.2f} s", seconds / counting, most=3
    )


def main():
    Report(__doc__).run(batch, branches, loop)


if __name__ == "__main__":
    main()
