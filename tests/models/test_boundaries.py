"""A target sees only the headers of what it links, and a foreign library stays in its worker."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support import PROGRAM

BUILD = Path(PROGRAM).resolve().parents[1]


def can_include(target, header):
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    entry = next(each for each in commands if f"/{target}.dir/" in each["output"])
    words = shlex.split(entry["command"])
    command = [*words[: words.index("-o")], "-E", "-x", "c++", "-"]
    source = f"#if !__has_include(<{header}>)\n#error hidden\n#endif\n"
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0 or "hidden" in done.stderr, done.stderr
    return done.returncode == 0


@pytest.mark.parametrize(
    ("target", "seen", "hidden"),
    [
        ("core_graph", "core/base/result.h", "core/stats/rules.h"),
        ("core_analysis", "core/profile/timings.h", "core/report/table.h"),
        ("core_torch", "core/aten/program.h", "core/pt2/reader.h"),
        ("app_engine", "core/saved/saved.h", "QString"),
        ("app_engine", "core/protocol/frames.h", "core/onnx/walker.h"),
        ("app_cli", "app/engine/engine.h", "views/heatmap.h"),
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
