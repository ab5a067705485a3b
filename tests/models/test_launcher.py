"""--launcher against one that treats the streams as text. ./run simulate tries a real Slurm."""

import base64
import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from support import PROGRAM, call, export_onnx, profile, trace, wait_until
from torch import nn

# It passes whole lines only, in both directions, and breaks long ones as srun does.
LINES = """
import subprocess, sys, threading, time
with open("starts", "a") as starts:
    starts.write("once\\n")
print("srun: job 7 queued and waiting for resources", file=sys.stderr, flush=True)
time.sleep(float(sys.argv[1]))
task = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
def feed():
    for line in sys.stdin:
        print(line, end="", file=task.stdin, flush=True)
    task.stdin.close()
threading.Thread(target=feed, daemon=True).start()
for line in task.stdout:
    for at in range(0, len(line) - 1, 1024):
        print("0: " + line[at : at + 1024].rstrip("\\n"), end="\\r\\n")
    print("a word from the prologue", flush=True)
"""


@pytest.fixture
def pair():
    model, x = nn.Sequential(nn.Linear(64, 48), nn.ReLU()).eval(), torch.randn(2, 64)
    return trace(model, x), export_onnx(model, x)


def compare(pair, launcher):
    options = "--profile", "--outputs", "--device", "cpu", "--runs", 5, "--launcher", launcher
    done = call("compare", *pair, *options, "--format", "json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["a"]["macs"] == 2 * 64 * 48
    return done.stderr


def test_frames_survive_lines_and_a_comparison_waits_in_the_queue_once(pair):
    Path("lines.py").write_text(LINES)
    assert compare(pair, f"{sys.executable} lines.py 3").count("waiting in a queue") == 1
    assert Path("starts").read_text() == "once\n"


def test_a_check_against_a_baseline_does_too(pair):
    Path("lines.py").write_text(LINES)
    budget = "--baseline", pair[1], "--max", "latency_us=+100000%", "--runs", 5
    done = call("check", pair[0], *budget, "--launcher", f"{sys.executable} lines.py 0")
    # Which of the two it is depends on the machine's load.
    assert "within" in done.stdout or "undecidable" in done.stdout, done.stderr
    assert Path("starts").read_text() == "once\n"


def test_a_worker_that_is_killed_in_a_sweep_does_not_lose_the_allocation(monkeypatch):
    Path("lines.py").write_text(LINES)
    monkeypatch.setenv("LAYERHEAT_MEMORY_LIMIT", "1500")
    path = trace(nn.Tanh(), torch.ones(2, 1 << 20))
    report = profile(path, "--batch", "1,250,2", "--launcher", f"{sys.executable} lines.py 0")
    assert [bool(point["latency_us"]) for point in report["profile"]["sweep"]] == [
        True,
        False,
        True,
    ]
    assert "more memory than the limit" in " ".join(report["warnings"])
    assert Path("starts").read_text() == "once\n"


def test_a_launcher_that_still_waits_ends_when_layerheat_is_killed(pair):
    waiting = "sh -c 'trap \"touch ended; exit\" TERM; touch began; while :; do sleep 0.1; done'"
    with subprocess.Popen([PROGRAM, "profile", pair[1], "--launcher", waiting]) as program:
        wait_until(Path("began").exists)
        program.kill()
    assert wait_until(Path("ended").exists)


def test_neither_of_two_models_always_takes_the_first_turn(pair):
    """A turn is three requests. In the order A B B A, a model gets six in a row."""
    options = "--profile", "--runs", 20, "--launcher", "sh -c 'tee sent | \"$@\"' sh"
    assert call("compare", pair[1], pair[1], *options).returncode == 0
    lines = [base64.b64decode(line[5:]) for line in Path("sent").read_text().split()]
    channels = [line[20:24] for line in lines if line.startswith(b"LHWP")]
    assert [len(list(row)) for _, row in itertools.groupby(channels)].count(6) >= 18
