"""Keeps tests/gpu/run ready for a real GPU."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import ROOT


@pytest.mark.parametrize(
    ("stage", "pattern", "checks", "archive", "files"),
    [
        (
            "check_live",
            "live launches|lstm|memory",
            5,
            "live.zip",
            {"launches.1.layerheat", "case.lstm.layerheat"},
        ),
        (
            "check_live",
            "compiled|loop|example",
            4,
            "live.zip",
            {"compiled.True.layerheat", "loop.block.layerheat"},
        ),
        ("check_live", "findings|tune", 4, "live.zip", {"findings.loader.layerheat", "tune.json"}),
        (
            "record",
            "segformer|fused|compiled|graph",
            4,
            "recordings.zip",
            {
                "kernels.segformer.64.json",
                "memory.fused.facts.json",
                "compiled.json",
                "graph.capture.json",
            },
        ),
    ],
)
@pytest.mark.usefixtures("python")
def test_a_stage_passes_and_keeps_its_files(
    simulate, tmp_path, stage, pattern, checks, archive, files
):
    script = ROOT / f"tests/gpu/{stage}.py"
    done, _ = simulate(
        os.environ["LAYERHEAT_CUDA_PYTHON"], "-B", script, tmp_path, tmp_path, pattern
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("\nok ") == checks
    assert files <= set(zipfile.ZipFile(tmp_path / archive).namelist())


@pytest.mark.skipif(not shutil.which("g++-12"), reason="GCC 12 is not installed")
def test_what_the_workers_share_compiles_with_gcc_12():
    """A machine with a GPU builds the workers with its own compiler, which may be that old."""
    folders = ["base", "runtimes/protocol"]
    folders += [f"model/{name}" for name in ("graph", "costs", "values", "inputs")]
    folders += [f"timing/{name}" for name in ("events", "roofline", "timings")]
    folders += [f"sources/{name}" for name in ("wire", "aten", "trace_json", "ort_profile")]
    cache = (ROOT / "build/CMakeCache.txt").read_text()
    headers = Path(cache.split("CMAKE_PREFIX_PATH:UNINITIALIZED=")[1].split()[0]) / "include"
    command = ["g++-12", "-std=c++2b", "-fsyntax-only", "-w", "-xc++", "-", f"-I{ROOT}"]
    command += [f"-I{ROOT}/tests/gpu/before_gcc_13", "-idirafter", headers]
    for folder in folders:
        sources = sorted((ROOT / "core" / folder).glob("*.cpp"))
        assert sources
        text = "".join(f'#include "{source}"\n' for source in sources)
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[:2000]
