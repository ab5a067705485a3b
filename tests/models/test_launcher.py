"""--launcher against one that treats the streams as text. ./run simulate tries a real Slurm."""

import json
import sys
from pathlib import Path

import pytest
import torch
from support import call, export_onnx, trace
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


def test_a_worker_under_a_launcher_is_held_to_the_memory_limit(pair, monkeypatch):
    monkeypatch.setenv("LAYERHEAT_MEMORY_LIMIT", "1")
    done = call("profile", pair[0], "--device", "cpu", "--launcher", "env")
    assert "more memory than the limit" in done.stderr
