"""`tune`, for live modules and for files. Where a variant must win, the model sleeps without it."""

import json
import os
import pickle
import signal
import subprocess
import time
from pathlib import Path

import layerheat
import onnxruntime
import pytest
import torch
from modules import convolutions, image
from states import state_of
from support import PROGRAM, ask, call, export, export_onnx, refusal
from torch import nn

QUICK = {"runs": 10, "warmup": 1, "device": "cpu"}


class Planted(nn.Module):
    """It sleeps 10 ms in float32, and 10 ms with its channels first. `in_bf16` may misbehave."""

    def __init__(self, in_bf16=lambda x: x):
        super().__init__()
        self.conv, self.in_bf16 = nn.Conv2d(4, 4, 3), in_bf16

    def forward(self, x):
        if torch.compiler.is_compiling():
            torch._dynamo.skip_frame()
        x = self.conv(x)
        time.sleep(0.002 + 0.01 * (x.dtype != torch.bfloat16) + 0.01 * x.is_contiguous())
        return self.in_bf16(x) if x.dtype == torch.bfloat16 else x


def example():
    return torch.randn(2, 4, 8, 8)


def by_name(tuning):
    return {each.name: each for each in tuning.variants}


@pytest.fixture(scope="module")
def tuned():
    torch.manual_seed(0)
    model, x = Planted().eval(), example()
    before = state_of((model, x))
    tuning = layerheat.tune(model, x, **QUICK)
    assert state_of((model, x)) == before
    assert not model._forward_pre_hooks
    return model, x, tuning


def test_the_changes_that_help_are_combined(tuned):
    _, _, tuning = tuned
    variants = by_name(tuning)
    assert {"bf16", "channels_last", "compile"} < variants.keys()
    assert (variants["bf16"].verdict, variants["channels_last"].verdict) == ("faster", "faster")
    assert variants["compile"].verdict != "faster"
    assert tuning.best.name == "bf16+channels_last"
    assert tuning.best.speedup_low < tuning.best.speedup < tuning.best.speedup_high
    assert tuning.best.code in "\n".join(line.strip() for line in str(tuning).splitlines())


def test_the_code_applies_the_variant_and_gives_its_outputs(tuned):
    model, x, tuning = tuned
    names = {"model": pickle.loads(pickle.dumps(model.conv))}
    exec(tuning.best.code, names)
    result = names["model"](x)
    assert (result.dtype, result.is_contiguous()) == (torch.bfloat16, False)
    cosine = torch.cosine_similarity(result.flatten().double(), model(x).flatten().double(), 0)
    assert tuning.best.cosine == pytest.approx(cosine.item())


def test_each_variant_is_an_ordinary_comparison_and_is_saved(tuned):
    _, _, tuning = tuned
    report = tuning.comparison("channels_last").to_dict()
    assert (report["a_name"], report["b_name"]) == ("baseline", "channels_last")
    assert (report["latency"]["verdict"], report["outputs"]["within"]) == ("faster", True)
    tuning.save("tuning")
    tuning.save("tuning.csv")
    assert ask("tune", "tuning") == layerheat.tune("tuning").to_dict() == tuning.to_dict()
    assert ask("compare", "tuning/bf16.layerheat")["outputs"]["precision"] == "bf16"
    assert Path("tuning.csv").read_text().startswith("name,latency_us,")
    assert pickle.loads(pickle.dumps(tuning)).best == tuning.best
    with pytest.raises(layerheat.Error, match="No variant 'int4'"):
        tuning.comparison("int4")


def run_out_of_memory(_):
    raise MemoryError("no room")


def test_a_variant_that_fails_is_a_row_that_says_why():
    tuning = layerheat.tune(Planted(run_out_of_memory), example(), **QUICK)
    failed = by_name(tuning)["bf16"]
    assert (failed.problem, failed.speedup) == ("It failed: MemoryError: no room", None)
    assert tuning.best.name == "channels_last"


def test_a_faster_variant_with_other_outputs_is_not_the_best():
    tuning = layerheat.tune(Planted(torch.neg), example(), **QUICK)
    wrong = by_name(tuning)["bf16"]
    assert (wrong.verdict, wrong.agrees) == ("faster", False)
    assert tuning.best.name == "channels_last"


def test_a_gain_within_noise_is_not_recommended():
    def sleeps(x):
        if torch.compiler.is_compiling():
            torch._dynamo.skip_frame()
        time.sleep(0.02 if torch.is_autocast_enabled("cpu") else 0.0206)
        return x + 1

    tuning = layerheat.tune(sleeps, torch.ones(4), **QUICK)
    assert "autocast" in by_name(tuning)["bf16"].code
    assert tuning.best is None
    assert "Keep the model as it is" in str(tuning)


def test_training_is_tuned_under_autocast():
    model = Planted()
    tuning = layerheat.tune(model, example(), backward=True, **QUICK)
    assert "torch.autocast" in tuning.best.code
    assert model.conv.weight.grad is None
    assert "forward" not in vars(model)


def test_ctrl_c_returns_what_was_measured():
    class Interrupted(Planted):
        def forward(self, x):
            if not self.conv.weight.is_contiguous():
                os.kill(os.getpid(), signal.SIGINT)
            return super().forward(x)

    model = Interrupted()
    before = state_of(model)
    tuning = layerheat.tune(model, example(), **QUICK)
    assert tuning.best.name == "bf16"
    assert "stopped" in by_name(tuning)["channels_last"].problem
    assert "not measured: 2" in tuning.to_dict()["summary"]
    assert state_of(model) == before


def test_nothing_starts_once_the_budget_is_used_up():
    tuning = layerheat.tune(Planted(), example(), budget=0.001, **QUICK)
    assert all("budget" in each.problem for each in tuning.variants)
    assert tuning.best is None
    path = export(convolutions(), image())
    rows = ask("tune", path, "--budget", "0.001", "--device", "cpu")["variants"]
    assert rows
    assert all("budget" in each["problem"] for each in rows)


@pytest.mark.parametrize(
    ("model", "options", "words"),
    [
        (lambda x: x.sum().item(), {}, "returns no tensor"),
        (nn.ReLU(), {"budget": 0}, "positive number of seconds"),
        (nn.ReLU(), {"precision": "bf16"}, "no option precision"),
    ],
)
def test_what_cannot_be_tuned_is_refused(model, options, words):
    with pytest.raises(layerheat.Error, match=words):
        layerheat.tune(model, torch.ones(2), **options)


def test_an_onnx_file_gets_the_runtimes_variants_with_code_that_runs():
    path = export_onnx(convolutions().eval(), image(), path='a "b".onnx')
    report = ask("tune", path, "--device", "cpu", "--threads", 2, "--runs", 5, "--save", "all")
    variants = {each["name"]: each for each in report["variants"]}
    assert list(variants)[:4] == [
        "optimize_extended",
        "optimize_basic",
        "optimize_none",
        "threads_1",
    ]
    assert all(each["agrees"] for each in variants.values())
    names = {}
    exec(variants["optimize_basic"]["code"], names)
    level = names["session"].get_session_options().graph_optimization_level
    assert level == onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    assert "threads 2 → 1" in " ".join(ask("compare", "all/threads_1.layerheat")["warnings"])


def test_a_pytorch_file_is_tuned_from_python_too():
    path = export(convolutions(), image())
    variants = by_name(layerheat.tune(path, image(), threads=1, **QUICK))
    assert list(variants)[:2] == ["bf16", "channels_last"]
    assert 0.99 < variants["bf16"].cosine < 1
    assert variants["channels_last"].agrees


def test_the_command_stops_on_ctrl_c_with_its_table():
    path = export_onnx(convolutions().eval(), image())
    request = {
        "command": "tune",
        "models": [path],
        "options": [["time", 600], ["output", "t.json"]],
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, "request"], start_new_session=True, **pipes) as process:
        process.stdin.write(json.dumps(request).encode())
        process.stdin.close()
        assert any(b"Tuning" in line for line in process.stdout)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 0
    assert all(
        "stopped" in x["problem"] for x in json.loads(Path("t.json").read_text())["variants"]
    )


def test_bad_input_to_the_command():
    assert "cannot be run" in refusal("tune", Path(__file__).parents[1] / "data/traces/ort.json")
    Path("broken").mkdir()
    Path("broken/tuning.json").write_text("{}")
    assert "incomplete or damaged" in refusal("tune", "broken")
    Path("file").write_text("mine")
    path = export_onnx(convolutions().eval(), image())
    assert "cannot be made" in refusal("tune", path, "--save", "file")
    assert "does not apply" in call("profile", path, "--channels-last").stderr


def test_the_code_for_a_file_keeps_the_settings_that_it_was_measured_with():
    path = export_onnx(nn.Linear(8, 8), torch.ones(1, 8))
    report = ask("tune", path, "--threads", 1, "--runs", 5)
    assert all("intra_op_num_threads = 1" in each["code"] for each in report["variants"])
    assert len(report["variants"]) == 3


def test_a_wrong_tolerance_is_refused_before_anything_runs():
    with pytest.raises(layerheat.Error, match="rtol takes"):
        layerheat.tune(nn.Linear(8, 8), torch.ones(1, 8), rtol=-1)
