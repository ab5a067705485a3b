"""How often a comparison's verdict is right, and how long matching takes.

The cases are verdicts, saved and matching.
"""

import itertools
import json
import subprocess

import torch
from harness import PROGRAM, ROOT, Report, measure
from speed import decoder
from torch import nn


def network(folder, planted):
    """Twenty equal convolutions. The planted layer does the work of two, and so adds 10%."""
    torch.manual_seed(0)
    model = nn.Sequential()
    for index in range(20):
        if planted and index == 12:
            model.add_module("planted", nn.Conv2d(64, 64, (3, 6), padding="same"))
        model.add_module(f"conv{index}", nn.Conv2d(64, 64, 3, padding=1))
    path = folder / f"planted_{planted}.onnx"
    torch.onnx.export(model, torch.randn(1, 64, 24, 24), path, dynamo=False)
    return path


def verdict(a, b):
    """With the name of the row whose time differs most."""
    command = [PROGRAM, "compare", a, b, "--profile", "--device", "cpu", "--format", "json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    top = max(report["rows"], key=lambda row: abs(row["delta"]["latency_us"]))
    return report["latency"]["verdict"], top["name"]


def verdicts(report):
    plain, planted = network(report.folder, False), network(report.folder, True)
    same = sum(verdict(plain, plain)[0] == "within_noise" for _ in range(20))
    report.check("a model against itself: within noise, of 20", same, 19)
    found = sum(verdict(plain, planted) == ("slower", "planted") for _ in range(10))
    report.check("a planted layer: slower, and the top row, of 10", found, 9)


def saved(report):
    """Six profiles of one model, each by a command of its own."""
    for model in (network(report.folder, False), ROOT / "resources/samples/resnet_mini.pt"):
        paths = [report.folder / f"again_{index}.layerheat" for index in range(6)]
        for path in paths:
            command = [PROGRAM, "profile", model, "--device", "cpu", "--save", path]
            subprocess.run(command, capture_output=True, check=True)
        wrong = sum(
            verdict(*pair)[0] != "within_noise" for pair in itertools.combinations(paths, 2)
        )
        report.check(f"saved profiles of {model.name}: faster or slower, of 15", wrong, most=1)


def matching(report):
    for options in ([], ["--nameless"]):
        a, b = (decoder(report.folder, layers, options) for layers in (173, 175))
        seconds = measure([PROGRAM, "compare", a, b], repeats=3).seconds
        report.check(f"{a.name} against {b.name}: s", seconds, most=1)


def main():
    report = Report(__doc__)
    report.run(verdicts, saved, matching)


if __name__ == "__main__":
    main()
