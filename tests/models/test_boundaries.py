"""A target sees only the headers of what it links, and a foreign library stays in its worker."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support import PROGRAM

BUILD = Path(PROGRAM).resolve().parents[1]
CORE = Path(__file__).resolve().parents[2] / "core"
GROUPS = ["base", "model", "timing", "sources", "predict", "insight", "output", "runtimes"]


def visible_groups(target):
    """Returns the groups of core whose headers are on the target's include path."""
    return set(re.findall(r"/headers/core_([a-z]+)", compile_command(target)))


def compile_command(target):
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    return next(each["command"] for each in commands if f"/{target}.dir/" in each["output"])


def test_core_has_eight_groups():
    assert {path.name for path in CORE.iterdir() if path.is_dir()} == set(GROUPS)


@pytest.mark.parametrize("group", GROUPS)
def test_a_group_uses_only_the_groups_before_it(group):
    folders = {source.parent.relative_to(CORE) for source in (CORE / group).rglob("*.cpp")}
    assert folders
    for folder in folders:
        seen = visible_groups("_".join(["core", *folder.parts]))
        assert max(seen, key=GROUPS.index) == group, folder


def can_include(target, header):
    words = shlex.split(compile_command(target))
    command = [*words[: words.index("-o")], "-E", "-x", "c++", "-"]
    source = f"#if !__has_include(<{header}>)\n#error hidden\n#endif\n"
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0 or "hidden" in done.stderr, done.stderr
    return done.returncode == 0


@pytest.mark.parametrize(
    ("target", "seen", "hidden"),
    [
        ("core_model_graph", "core/base/result.h", "core/model/costs/rules.h"),
        ("core_timing_analysis", "core/timing/timings/timings.h", "core/output/table/table.h"),
        ("core_runtimes_torch", "core/sources/aten/program.h", "core/sources/pt2/reader.h"),
        ("app_engine", "core/sources/saved/saved.h", "QString"),
        ("app_engine", "core/runtimes/protocol/frames.h", "core/sources/onnx/walker.h"),
        ("app_cli", "app/engine/engine.h", "views/graph/heatmap.h"),
        ("views", "QString", "app/engine/engine.h"),
    ],
)
def test_a_target_sees_what_it_links_and_no_more(target, seen, hidden):
    assert can_include(target, seen)
    assert not can_include(target, hidden)


@pytest.mark.parametrize(
    ("program", "libraries"),
    [("layerheat", set()), ("layerheat-window", {"Qt6"}), ("layerheat-dot", {"gvc"})],
)
def test_a_program_loads_no_other_programs_library(program, libraries):
    loaded = subprocess.check_output(["ldd", BUILD / "bin" / program], text=True)
    assert set(re.findall(r"lib(Qt6|torch|onnx|gvc)", loaded)) == libraries
