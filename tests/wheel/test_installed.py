"""The installed wheel, with whichever runtimes lie beside it. tests/wheel/run calls this."""

import json
import os
import resource
import select
import subprocess
import warnings
from importlib.metadata import distribution, version
from importlib.util import find_spec
from pathlib import Path

import layerheat
import pytest

PACKAGE = Path(layerheat.__file__).parent
TREE = PACKAGE / "_program"
SAMPLES = TREE / "share/layerheat/samples"
TORCH = ".".join(version("torch").split(".")[:2]) if find_spec("torch") else None
SERVED = [f"2.{minor}" for minor in range(11, 17)]
HAS_WORKER = TORCH in SERVED


def command(*words, **variables):
    words = ["layerheat", *map(str, words)]
    return subprocess.run(words, env=os.environ | variables, capture_output=True, text=True)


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


def test_every_bundled_file_has_a_licence_and_a_source():
    index = json.loads((TREE / "share/licenses/index.json").read_text())
    files = {str(path.relative_to(TREE)) for path in TREE.rglob("*") if path.is_file()}
    own = ("bin/", "etc/fonts/fonts.conf", "share/layerheat/", "share/licenses/")
    listed = {name for entry in index for name in entry["files"]}
    assert listed == {name for name in files if not name.startswith(own)}
    assert {name for entry in index for name in entry["compiled_into"]} == {
        name for name in files if name.startswith("bin/layerheat")
    }
    names = {entry["package"] for entry in index}
    assert names >= {"qt6-main", "graphviz", "nlohmann_json", "cli11", "magic_enum", "torch"}
    declared = distribution("layerheat").metadata.get_all("License-File") or []
    (info,) = PACKAGE.parent.glob("layerheat-*.dist-info")
    for entry in index:
        assert entry["licence"], entry["package"]
        assert "://" in entry["source"][0]
        assert max((TREE / "share/licenses" / name).stat().st_size for name in entry["texts"]) > 300
        if "manylinux" in (info / "WHEEL").read_text():  # Not if pip built it from a checkout.
            for name in entry["texts"]:
                assert f"third-party/{name}" in declared
                assert (info / "licenses/third-party" / name).is_file()


def test_no_file_names_a_folder_of_the_build():
    folders = [os.fsencode(f"{each}/") for each in os.environ["HIDDEN"].split(":")]
    files = [path for path in TREE.rglob("*") if path.is_file()]
    assert [path for path in files if any(map(path.read_bytes().__contains__, folders))] == []


def test_counting_and_drawing_need_no_runtime(tmp_path):
    analysis = layerheat.stats(SAMPLES / "resnet_mini.onnx")
    assert analysis.totals["status"] == "exact"
    for name in ("report.html", "graph.svg", "graph.png", "graph.pdf"):
        analysis.save(tmp_path / name)
        assert (tmp_path / name).stat().st_size > 5000
    assert "takes the most FLOPs" in command("stats", SAMPLES / "resnet_mini.onnx").stdout


def test_the_window_starts_and_stays():
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(
        ["layerheat", SAMPLES / "resnet_mini.onnx"], env=environment, stderr=subprocess.PIPE
    ) as window:
        select.select([window.stderr], [], [], 3)
        assert window.poll() is None, window.stderr.read()
        assert Path(f"/proc/{window.pid}/exe").resolve().name == "layerheat-window"
        variables = Path(f"/proc/{window.pid}/environ").read_bytes()
        window.terminate()
    assert (b"LD_LIBRARY_PATH=" in variables) == ("LD_LIBRARY_PATH" in os.environ)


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
        script = layerheat.profile(SAMPLES / "resnet_mini.pt", runs=3)
        assert script.totals["macs"] == layerheat.stats(SAMPLES / "resnet_mini.onnx").totals["macs"]
        assert all_timed(script)
    else:
        assert done.returncode == 3
        assert (f"{TORCH} is installed" if TORCH else "not installed") in done.stderr
        assert ", ".join(SERVED) in done.stderr


@pytest.mark.parametrize("other", ["2.10", "2.17"])
def test_an_older_or_newer_pytorch_is_told_which_are_served(other):
    done = command("stats", SAMPLES / "resnet_mini.pt", LAYERHEAT_TORCH_WORKER=other)
    assert done.returncode == 3
    assert f"PyTorch {', '.join(SERVED)}, and {other} is installed" in done.stderr


@pytest.mark.skipif(not HAS_WORKER, reason="needs a PyTorch that has a worker")
@pytest.mark.parametrize("options", [["--host", "box"], ["--launcher", "launcher"]])
def test_ssh_and_launchers_keep_the_users_library_path(options, tmp_path):
    # This ssh runs its last word on this machine, with as few variables as a login has.
    for name, rest in {
        "ssh": 'env -i HOME="$HOME" PATH="$PATH" sh -c "${@: -1}"',
        "launcher": '"$@"',
    }.items():
        (tmp_path / name).write_text(
            f'#!/bin/bash\necho "$LD_LIBRARY_PATH" >>"{tmp_path}/seen"\nexec {rest}\n'
        )
        (tmp_path / name).chmod(0o700)
    variables = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LD_LIBRARY_PATH": "/own"}
    done = command("profile", SAMPLES / "resnet_mini.pt", "--runs", 3, *options, **variables)
    assert (done.returncode, f"LibTorch {TORCH}" in done.stdout) == (0, True), done.stderr
    assert set((tmp_path / "seen").read_text().split("\n")[:-1]) == {"/own"}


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


@pytest.mark.skipif(not HAS_WORKER or TORCH == "2.11", reason="needs PyTorch 2.12 or later")
def test_a_count_leaves_out_the_arithmetic():
    import torch

    # The result would take a gigabyte, and 137 billion multiplications.
    layer, x = torch.nn.Linear(512, 512), torch.ones(1, 512).expand(1 << 19, 512)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert layerheat.stats(layer, x).totals["macs"] == 1 << 37
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 300_000  # In KiB.
