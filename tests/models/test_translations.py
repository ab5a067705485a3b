"""No text of the window lacks a translation, and the check that says so can fail."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def check(root):
    command = [sys.executable, "-B", root / "translations/update.py", "--check"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_every_text_is_translated():
    result = check(ROOT)
    assert result.returncode == 0, result.stdout + result.stderr


GERMAN = "translations/layerheat_de.ts"
CHINESE = "translations/layerheat_zh_CN.ts"


@pytest.mark.parametrize(
    ("file", "pattern", "replacement", "complaint"),
    [
        (GERMAN, r"(?s)<message>.*?</message>", "", "de.ts: missing"),
        (GERMAN, "<translation>", '<translation type="unfinished">', "de.ts: unfinished"),
        (CHINESE, r"<translation>[^<]*", "<translation>", "zh_CN.ts: unfinished"),
        (CHINESE, r"(<translation>[^<]*)%1", r"\1", "zh_CN.ts: other placeholders"),
        (GERMAN, "<source>", "<source>Gone", "de.ts: obsolete"),
        ("views/style/theme.cpp", r"\Z", 'auto a = QObject::tr("New");', "missing: QObject: 'New'"),
        ("core/base/text.cpp", r"\Z", 'auto a = say("It " "broke.");', "Message: 'It broke.'"),
        (GERMAN, r"(<translation>[^<]*)\{0\}", r"\1", "de.ts: other placeholders"),
    ],
)
def test_a_gap_fails_the_check(tmp_path, file, pattern, replacement, complaint):
    for folder in ("app", "core", "translations", "views"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = tmp_path / file
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8"), count=1), "utf-8")
    result = check(tmp_path)
    assert result.returncode == 1
    assert complaint in result.stdout


def test_only_the_commands_have_words_that_the_window_cannot_translate():
    """Elsewhere such words must stand beside a wording for the window."""
    own = (
        "app/cli/",
        "app/window_program/",
        "core/base/message.h",
        "core/insight/budgets/budget.cpp",
    )
    for path in (path for top in ("app", "core", "views") for path in ROOT.glob(f"{top}/**/*.*")):
        if not path.relative_to(ROOT).as_posix().startswith(own):
            code = path.read_text("utf-8")
            assert not re.search(r"(?<!by_place\()for_command_line", re.sub(r"\s", "", code)), path
