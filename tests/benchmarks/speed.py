"""How fast models open, beside Netron and onnx-tool, and how the window scales.

The cases are window, stats, scale and irregular.
"""

import random
import subprocess
import sys
from pathlib import Path

import onnx
from harness import PROGRAM, Report, in_turns, measure
from models import model_file
from onnx import helper
from peers import netron_seconds, onnx_tool_command

WINDOW = PROGRAM.with_name("window_benchmark")


def check_interaction(report, path):
    lines = measure([WINDOW, path, "interact"], repeats=1).lines
    times = dict(line.split() for line in lines[1:])
    for what, most in {"frame": 16, "group": 100, "metric": 50}.items():
        report.check(f"{path.name}: {what}, ms", float(times[what]), most=most)


def window(report):
    cases = [("swin_t", "onnx", 100), ("densenet201", "onnx", 100), ("llama_32", "onnx", 100)]
    for name, form, least in [*cases, ("resnet50", "onnx", 2), ("resnet50", "traced.pt", 2)]:
        path = model_file(report.folder, name, form)
        ours = measure([WINDOW, path], until="drawn").seconds
        theirs = netron_seconds(path)
        if theirs is not None and theirs < 5:
            theirs = sorted([theirs, netron_seconds(path), netron_seconds(path)])[1]
        report.check_against(path.name, "Netron", theirs, ours, least)
        check_interaction(report, path)


def stats(report):
    for name, least in (("resnet50", 30), ("bert_eager", 60)):
        path = model_file(report.folder, name, "onnx")
        command = [PROGRAM, "stats", path]
        ours = measure(command)
        peer = onnx_tool_command(path)
        times = in_turns(peer, command) if peer else (None, ours.seconds)
        report.check_against(f"stats {path.name}", "onnx-tool", *times, least)
        report.check(f"stats {path.name}: MB", ours.megabytes, most=150)


def decoder(folder, layers, options):
    path = folder / f"decoder_{layers}{''.join(options)}.onnx"
    if not path.exists():
        script = Path(__file__).with_name("make_decoder.py")
        subprocess.run(
            [sys.executable, script, path, f"--layers={layers}", *options],
            check=True,
            capture_output=True,
        )
    return path


def scale(report):
    for options in ([], ["--nameless"]):
        small, large = (decoder(report.folder, layers, options) for layers in (173, 1730))
        tenth, whole = (
            measure([WINDOW, path], repeats=3, until="drawn") for path in (small, large)
        )
        report.check(f"{large.name}: drawn, s", whole.seconds, most=1)
        report.check(f"{large.name}: MB", whole.megabytes, most=250)
        report.check_against_earlier(large.name, [WINDOW, large], until="drawn")
        report.check(
            f"{large.name}: against a tenth of the nodes", whole.seconds / tenth.seconds, most=12
        )
        check_interaction(report, large)


def irregular(report):
    """20,000 nodes, each of which reads two earlier ones at random, near or far."""
    choose = random.Random(0)
    nodes = [helper.make_node("Relu", ["x"], ["t0"])]
    for index in range(1, 20_000):
        sources = [
            f"t{max(0, index - 1 - choose.randrange(reach))}"
            for reach in (8, choose.choice((40, index)))
        ]
        nodes.append(helper.make_node(choose.choice(("Add", "Mul", "Max")), sources, [f"t{index}"]))
    ends = [
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, 100])
        for name in ("x", "t19999")
    ]
    path = report.folder / "irregular.onnx"
    onnx.save(helper.make_model(helper.make_graph(nodes, "irregular", ends[:1], ends[1:])), path)
    report.check(
        f"{path.name}: drawn, s", measure([WINDOW, path], repeats=1, until="drawn").seconds, most=6
    )


def main():
    report = Report(__doc__)
    report.run(window, stats, scale, irregular)


if __name__ == "__main__":
    main()
