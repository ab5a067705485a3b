"""Each release's commands and files give what they gave then. New keys may be added."""

import csv
import json
import pickle
import shlex
import subprocess
import sys
from pathlib import Path

import layerheat
import pytest
from support import PROGRAM, ROOT

ANSWERS = [
    pytest.param(table.parent, answer, id=f"{table.parent.name} {answer['command']}")
    for table in sorted(ROOT.glob("tests/data/released/*/answers.json"))
    for answer in json.loads(table.read_text("utf-8"))
]


def part_like(new, old):
    """The part of `new` that `old` speaks of. There, '?' stands for a value that varies."""
    if old == "?":
        return old
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: part_like(new[key], old[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list):
        return [part_like(*pair) for pair in zip(new, old, strict=False)]
    if isinstance(old, float) and new == pytest.approx(old, rel=1e-14, abs=0):
        return old  # The order of a sum decides its last bit.
    return new


@pytest.mark.parametrize(("folder", "old"), ANSWERS)
def test_a_released_answer_stands(folder, old):
    command = [PROGRAM, *shlex.split(old["command"])]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    new = {"command": old["command"], "exit": done.returncode}
    assert new["exit"] == old["exit"], done.stderr
    if "json" in old:
        new["json"] = json.loads(done.stdout)
    if "csv" in old:
        rows = csv.DictReader(done.stdout.splitlines())
        new |= {"csv": list(rows), "header": rows.fieldnames}
    assert part_like(new, old) == old


@pytest.mark.parametrize(
    "program",
    sorted(ROOT.glob("tests/data/released/*/program.py")),
    ids=lambda path: path.parent.name,
)
def test_a_released_program_runs(program):
    done = subprocess.run(
        [sys.executable, "-B", program], cwd=program.parent, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "1 passed, 0 failed\n"), done.stderr


def test_a_pickled_comparison_keeps_every_view():
    stored = (ROOT / "tests/data/released/9ed9f66/result.pickle").read_bytes()
    step, old = pickle.loads(pickle.dumps(pickle.loads(stored)))
    new = layerheat.compare(step, step)
    assert isinstance(old, layerheat.Comparison)
    assert "Layers: 9 the same, 0 changed" in str(old)
    assert old._repr_html_().startswith("<iframe")
    for by in ("node", "module", "block", "type", "op"):
        rows = old.to_pandas(by)
        assert new.to_pandas(by)[rows.columns].equals(rows)
    for extension in ("html", "csv", "json", "md", "txt", "svg", "layerheat"):
        old.save(f"old.{extension}")
    assert json.loads(Path("old.json").read_text()) == old.to_dict()
    assert "Network" in Path("old.svg").read_text()
    assert layerheat.compare("old.layerheat").to_dict() == new.to_dict()
