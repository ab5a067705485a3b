"""What must never happen: a file that is lost, and code that is loaded from the current folder."""

import gzip
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from support import PROGRAM, ROOT, call, export, profile, refusal, stats, trace, write_onnx
from torch import nn

SAMPLE = ROOT / "resources/samples/resnet_mini.onnx"
BRIEFLY = ("--device", "cpu", "--runs", 1, "--warmup", 0, "--format", "json")


def recorded_trace():
    with torch.profiler.profile() as recording:
        torch.ones(2) + 1
    recording.export_chrome_trace("kept")


def weights_of_another_model():
    path = write_onnx("g (float[4] x) => (float[4] y) { y = Add(x, w) }", w=np.ones(4, "f"))
    onnx.save(onnx.load(path), path, save_as_external_data=True, location="kept", size_threshold=0)


KEPT = {
    "onnx": lambda: shutil.copy(SAMPLE, "kept"),
    "torchscript": lambda: trace(nn.Tanh(), torch.ones(1), path="kept"),
    "pt2": lambda: Path(export(nn.Tanh(), torch.ones(1))).rename("kept"),
    "checkpoint": lambda: torch.save({"w": torch.ones(3)}, "kept"),
    "external data": weights_of_another_model,
    "torch.profiler": recorded_trace,
    "gzipped trace": lambda: Path("kept").write_bytes(gzip.compress(b'{"traceEvents": []}')),
    "onnxruntime": lambda: Path("kept").write_text('[\n{"cat" : "Node", "ph" : "X"}\n]'),
    "trtexec": lambda: Path("kept").write_text('[{"count": 9}, {"name": "a", "averageMs": 1}]'),
}


@pytest.mark.parametrize("kind", KEPT)
def test_no_output_replaces_what_cannot_be_made_again(kind):
    KEPT[kind]()
    before = Path("kept").read_bytes()
    Path("link.svg").symlink_to("kept")
    for option in ("-o", "--save", "--trace"):
        assert "will not be overwritten" in refusal("profile", SAMPLE, *BRIEFLY, option, "kept")
    assert "will not be overwritten" in refusal("render", SAMPLE, "-o", "link.svg")
    assert "will not be overwritten" in refusal(
        "compare", SAMPLE, SAMPLE, "--format", "csv", "-o", "kept"
    )
    assert Path("kept").read_bytes() == before


def test_outputs_replace_their_own_kind():
    for _ in range(2):
        outputs = ("-o", "a.json", "--save", "a.layerheat", "--trace", "trace.json")
        assert call("profile", SAMPLE, *BRIEFLY, *outputs).returncode == 0
        for picture in ("a.png", "a.pdf", "a.svg"):
            assert call("render", SAMPLE, "-o", picture).returncode == 0
    assert "saved analysis" in refusal("profile", SAMPLE, *BRIEFLY, "--trace", "a.layerheat")


def programs():
    tree = Path(PROGRAM).parents[1]
    return [*tree.glob("bin/layerheat*"), *tree.glob("libexec/layerheat/cuda/*")]


def test_every_library_path_is_absolute():
    readelf = Path(os.environ["LAYERHEAT_ENV"], "bin/x86_64-conda-linux-gnu-readelf")
    assert len(programs()) >= 5
    for program in programs():
        listing = subprocess.check_output([readelf, "-d", program], text=True)
        (paths,) = re.findall(r"R(?:UN)?PATH.*\[(.*)\]", listing)
        assert all(path.startswith(("/", "$ORIGIN/")) for path in paths.split(":")), paths


def test_no_library_is_looked_for_in_the_current_folder(monkeypatch):
    """The loader's own log, which also covers the libraries that others load."""
    models = [SAMPLE, trace(nn.Tanh(), torch.ones(1))]
    monkeypatch.setenv("LD_DEBUG", "libs")
    monkeypatch.setenv("LD_DEBUG_OUTPUT", str(Path("log").absolute()))
    for model in models:
        profile(model)
    assert call("render", SAMPLE, "-o", "a.png").returncode == 0
    logs = "".join(log.read_text() for log in Path().glob("log.*"))
    tried = re.findall(r"trying file=(.*)", logs)
    for library in ("libtorch", "libonnxruntime", "libgvc", "libQt6Gui"):
        assert any(library in path for path in tried)
    assert [path for path in tried if not path.startswith("/")] == []


def test_a_closed_pipe_is_no_error():
    for model in (SAMPLE, export(nn.Tanh(), torch.ones(1))):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([PROGRAM, "stats", model], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        assert done.returncode == 0
        assert b"written" not in done.stderr


@pytest.mark.parametrize("room", ["4k", "64k"])
def test_a_full_temporary_folder_is_named(room):
    Path("small").mkdir()
    mount = f"mount -t tmpfs -o size={room} none small"
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if subprocess.run([*inside, mount], capture_output=True).returncode != 0:
        pytest.skip("this machine lets nobody mount a small folder")
    command = [f'{mount} && TMPDIR=$PWD/small exec "$@"', "sh", PROGRAM, "profile", SAMPLE]
    done = subprocess.run([*inside, *command, "--device", "cpu"], capture_output=True, text=True)
    assert done.returncode == 3
    assert re.search(r"temporary folder \S+/small is full.*TMPDIR", done.stderr)


def test_a_saved_analysis_opens_in_any_order_of_keys():
    before = profile(SAMPLE, "--save", "a.layerheat")
    saved = json.loads(Path("a.layerheat").read_text())
    for text in (
        json.dumps(saved, sort_keys=True, indent=4),
        json.dumps(dict(reversed(saved.items()))),
    ):
        Path("a.layerheat").write_text(text)
        after = stats("a.layerheat")
        assert (after["totals"], after["nodes"]) == (before["totals"], before["nodes"])


def test_an_output_keeps_its_link_and_its_permissions():
    Path("real.csv").write_text("old")
    Path("real.csv").chmod(0o640)
    Path("link.csv").symlink_to("real.csv")
    assert call("stats", ROOT / "tests/data/cases/block.onnx", "-o", "link.csv").returncode == 0
    assert Path("link.csv").is_symlink()
    assert Path("real.csv").read_text().startswith("id,name")
    assert Path("real.csv").stat().st_mode & 0o777 == 0o640


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else():
    Path("out").mkdir()
    Path("out/nodes.json").write_text("old")
    command = [PROGRAM, "stats", ROOT / "tests/data/cases/block.onnx", "-o", "out/nodes.json"]
    done = subprocess.run(["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", *command])
    assert done.returncode == 3
    assert [(each.name, each.read_text()) for each in Path("out").iterdir()] == [
        ("nodes.json", "old")
    ]
