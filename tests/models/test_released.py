"""Each release's commands and files give what they gave then. New keys may be added."""

import csv
import json
import shlex
import subprocess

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
