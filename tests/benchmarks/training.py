"""A training step's memory, against PyTorch's MemTracker."""

import os
import sys
import time
from unittest import mock

import torch
from harness import PROGRAM, ROOT, Report, measure
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.distributed._tools.mem_tracker import MemTracker

os.environ["LAYERHEAT"] = str(PROGRAM)
sys.path += [str(ROOT / "app/python"), str(ROOT / "tests/models")]
import layerheat
from language_models import build

FOLDER = ROOT / "tests/data/decoders/llama3_70b"


def step_on(device):
    model = build(FOLDER, device).train()
    model.gradient_checkpointing_enable({"use_reentrant": False})
    tokens = torch.zeros(4, 4096, dtype=torch.long, device=device)
    inputs = {"input_ids": tokens, "labels": tokens, "use_cache": False}
    return model, inputs, torch.optim.AdamW(model.parameters(), foreach=True)


def tracked(by_module):
    """The time and the peak of one step, with the optimizer's state at hand."""
    no_mask = mock.patch(
        "transformers.models.llama.modeling_llama.create_causal_mask", return_value=None
    )
    with FakeTensorMode(), no_mask:
        model, inputs, optimizer = step_on("cpu")
        for weight in model.parameters():
            weight.grad = torch.empty_like(weight)
        optimizer.step()
        optimizer.zero_grad()
        start, tracker = time.perf_counter(), MemTracker()
        if not by_module:
            tracker._mod_tracker = mock.MagicMock(is_bw=False)
        tracker.track_external(model, optimizer)
        with tracker:
            model(**inputs).loss.backward()
            optimizer.step()
        (peak,) = tracker.get_tracker_snapshot("peak").values()
        return time.perf_counter() - start, peak["Total"]


def live(report):
    (theirs, their_peak), (bare, _) = tracked(by_module=True), tracked(by_module=False)
    model, inputs, optimizer = step_on("meta")
    start = time.perf_counter()
    result = layerheat.stats(model, (), inputs, optimizer=optimizer, gpu="h100")
    ours = time.perf_counter() - start
    report.check_against("Llama-3-70B, live", "MemTracker", theirs, ours, 2)
    report.check_against("Llama-3-70B, live", "MemTracker with no modules", bare, ours, 1)
    peak = result.to_dict()["memory"]["peak_bytes"]
    report.check("Llama-3-70B, live: our peak over MemTracker's", peak / their_peak, 0.97, 1.03)


def folder(report):
    for options in (["--train=full", "--checkpointing"], ["--train=lora", "--gpus=8"]):
        ours = measure(
            [PROGRAM, "stats", FOLDER, "--prompt=4k", "--batch=4", "--gpu=h100", *options]
        )
        report.check(f"Llama-3-70B, {' '.join(options)}: s", ours.seconds, most=0.3)


if __name__ == "__main__":
    Report(__doc__).run(folder, live)
