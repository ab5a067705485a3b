"""Tunes five architectures on the CPU, and applies each best variant's code in a new process.

The speed-up there must lie in the interval that `tune` gave.
"""

import json
import os
import statistics
import subprocess
import sys
import time
import warnings
from functools import partial

import torch
import torchvision
import transformers
from harness import PROGRAM, ROOT, Report

os.environ |= {"LAYERHEAT": str(PROGRAM)}
sys.path.insert(0, str(ROOT / "app/python"))
TURNS, SECONDS_IN_A_TURN = 20, 0.25


def language_model(name, **settings):
    config = transformers.AutoConfig.for_model(name, **settings)
    return transformers.AutoModel.from_config(config), torch.randint(1000, (2, 128))


def vision_model(name, batch):
    model, x = torchvision.models.get_model(name), torch.randn(batch, 3, 224, 224)
    # Untrained, a norm's statistics let the values fade away, and the head of a ViT is zero.
    for module in model.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = 1
        if isinstance(module, torch.nn.Linear) and not module.weight.any():
            module.reset_parameters()
    model(x)
    return model, x


MODELS = {
    "resnet18": partial(vision_model, "resnet18", 4),
    "convnext": partial(vision_model, "convnext_tiny", 2),
    "vit": partial(vision_model, "vit_b_32", 4),
    "bert": partial(language_model, "bert"),
    "gpt2": partial(language_model, "gpt2", use_cache=False),
}


def build(name):
    torch.manual_seed(0)
    with torch.no_grad():
        model, x = MODELS[name]()
    return model.eval(), x


@torch.no_grad()
def speedup_here(name, code):
    """Return the median, over turns, of the model's time over that of the model with the code."""
    (model, x), names = build(name), {"model": build(name)[0]}
    exec(code, names)

    def seconds(each):
        each(x)
        times = []
        while sum(times) < SECONDS_IN_A_TURN:
            start = time.perf_counter()
            each(x)
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    seconds(model), seconds(names["model"])
    return statistics.median(seconds(model) / seconds(names["model"]) for _ in range(TURNS))


def main():
    import layerheat

    report = Report(__doc__)
    for name in report.chosen(*MODELS):
        start = time.perf_counter()
        tuning = layerheat.tune(*build(name), device="cpu")
        print(tuning, f"Tuning took {time.perf_counter() - start:.0f} s.", sep="\n", flush=True)
        if (best := tuning.best) is None:
            continue
        command = [sys.executable, __file__, "--apply", name, best.code]
        seen = json.loads(subprocess.check_output(command).splitlines()[-1])
        label = f"{name}, {best.name}: promised {best.speedup:.2f}, and in a new process"
        report.check(label, seen, round(best.speedup_low, 3), round(best.speedup_high, 3))
    report.finish()


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:2] == ["--apply"]:
        print(speedup_here(*sys.argv[2:]))
    else:
        main()
