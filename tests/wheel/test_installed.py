"""The installed wheel, with whichever runtimes lie beside it. tests/wheel/run calls this."""

import os
import select
import subprocess
import warnings
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import layerheat
import pytest

PACKAGE = Path(layerheat.__file__).parent
SAMPLES = PACKAGE / "_program/share/layerheat/samples"
TORCH = ".".join(version("torch").split(".")[:2]) if find_spec("torch") else None
HAS_WORKER = (PACKAGE / f"_program/bin/layerheat-torch-{TORCH}").exists()


def command(*words):
    return subprocess.run(["layerheat", *map(str, words)], capture_output=True, text=True)


def all_timed(analysis):
    nodes = analysis.to_dict()["nodes"]
    return all(
        node["latency_us"] or node["fused_into"] is not None for node in nodes if node["macs"]
    )


def test_it_is_typed_and_holds_no_runtime():
    assert (PACKAGE / "py.typed").exists()
    assert [
        each for name in ("torch", "onnxruntime", "c10") for each in PACKAGE.rglob(f"lib{name}*")
    ] == []


def test_counting_and_drawing_need_no_runtime(tmp_path):
    analysis = layerheat.stats(SAMPLES / "resnet_mini.onnx")
    assert analysis.totals["status"] == "exact"
    for name in ("report.html", "graph.svg", "graph.png", "graph.pdf"):
        analysis.save(tmp_path / name)
        assert (tmp_path / name).stat().st_size > 5000
    assert "Costliest" in command("stats", SAMPLES / "resnet_mini.onnx").stdout


def test_the_window_starts_and_stays():
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(
        ["layerheat", SAMPLES / "resnet_mini.onnx"], env=environment, stderr=subprocess.PIPE
    ) as window:
        select.select([window.stderr], [], [], 3)
        assert window.poll() is None, window.stderr.read()
        assert Path(f"/proc/{window.pid}/exe").resolve().name == "layerheat-window"
        window.terminate()


def test_onnx_runs_on_the_users_runtime():
    if not find_spec("onnxruntime"):
        with pytest.raises(layerheat.Error, match="pip install onnxruntime"):
            layerheat.profile(SAMPLES / "resnet_mini.onnx")
        return
    import onnxruntime

    analysis = layerheat.profile(SAMPLES / "resnet_mini.onnx", runs=3)
    assert analysis.to_dict()["profile"]["runtime"] == f"ONNX Runtime {onnxruntime.__version__}"
    assert all_timed(analysis)


def test_torchscript_runs_on_the_users_pytorch_or_says_what_to_do():
    done = command("profile", SAMPLES / "resnet_mini.pt", "--runs", 3)
    if HAS_WORKER:
        assert (done.returncode, f"LibTorch {TORCH}" in done.stdout) == (0, True), done.stderr
    else:
        assert done.returncode == 3
        assert (f"{TORCH} is installed" if TORCH else "not installed") in done.stderr
        assert "2.11, 2.13" in done.stderr


@pytest.mark.skipif(not TORCH, reason="PyTorch is not installed")
def test_a_live_module_and_its_export(tmp_path):
    warnings.simplefilter("ignore")
    import torch

    model = torch.nn.TransformerEncoderLayer(16, 2, 32, batch_first=True).eval()
    x = torch.ones(1, 5, 16)
    macs = 5 * 16 * (4 * 16 + 2 * 32 + 2 * 5)
    assert layerheat.stats(model, x).totals["macs"] == macs
    step = layerheat.profile(model, x, backward=True, runs=3)
    assert step.totals["status"] == "exact"
    assert all_timed(step)
    torch.export.save(torch.export.export(model, (x,)), tmp_path / "model.pt2")
    assert layerheat.stats(tmp_path / "model.pt2").totals["macs"] == macs
    if HAS_WORKER:
        assert all_timed(layerheat.profile(tmp_path / "model.pt2", runs=3))
