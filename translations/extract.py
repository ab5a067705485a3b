"""Finds the English that core/ and app/client make with no Qt, and that can reach the window."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

STRING = r'"((?:\\.|[^"\\\n])*)"'
# Comments, raw strings, numbers and characters are matched only so that their quotes are skipped.
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|\d[\w']*|'(?:\\.|[^'\\])+'"""
    rf"|(?P<strings>(?:{STRING}\s*)+)",
    re.DOTALL,
)
FIELD = re.compile(r"\{(\d*)(?::[^{}]*)?\}")
SENTENCES = re.compile(r"[a-z]{3}.*\.( |(\{\})?$)")
# A part of a sentence is told from a table of operators by its first word.
PHRASE = re.compile(r"(an?|its?|[Tt]he|no|has|names) ")
ERROR = re.compile(rf"Fault::\w+,\s*(?:{STRING}\s*)+")
COMMAND_LINE_ONLY = re.compile(r"core/(report|compare)/(\w*tables|formats|json|budget)\.cpp")

DIFFERENCES = ("kernel", "window", "channels", "weights", "stride", "output", "params")

# Literals that the two patterns miss or that are put together from pieces, each with the forms in
# which the window gets it. %L1 matches a number only.
ASSEMBLED = {
    "{} and {} more": ["%1 and %L2 more"],
    " (assumed)": ["%1 (assumed)"],
    "{} ({}{}){}": [
        "cpu (%1, 1 thread)",
        "cpu (%1, %L2 threads)",
        "cpu (%1) at %2",
        "cuda:%L1 (%2) at %3",
    ],
    "unnamed processor": ["unnamed processor"],
    **{f"{word} ": [f"{word} %1 → %2"] for word in DIFFERENCES},
    "(unused weights)": ["(unused weights)", "(no module)", "%1 ran in float"],
    "only {} has it": ["only %1 has it"],
    "input channels": ["it expects %L1 input channels, not %L2"],
    "any size": ["any size"],
    "unknown or past 64 bits": ["unknown", "unknown or past 64 bits"],
    "JSON text, not a model": ["JSON text, not a model"],
    "'{}' is no known word": ["'%1' is no known word"],
    "no library provides ": ["no library provides %1"],
    " Its last words: {}": ["Its last words: %1"],
    "Check that it is installed, and on the PATH": ["Check that it is installed, and on the PATH."],
    "The {} node {}cannot take {}: {}.": [
        "The %1 node '%2' cannot take %3: %4.",
        "The %1 node cannot take %2: %3.",
    ],
    "The launcher {} ended{}{}": [
        f"The launcher %1 ended{status} {when}."
        for status in ("", " with status %2")
        for when in ("while the worker ran", "before the worker answered")
    ],
    "This is a worker that layerheat starts by itself. Run layerheat instead.\\n": [],
    "no rule for this operator": [],
}

# Where the words that `term` gets are written.
TERMS = [
    ("core/graph/operation.cpp", r"name_of\(Kind.*?\}"),
    ("core/graph/graph.cpp", r"name_of\(Role.*?\}"),
    ("core/profile/roofline.cpp", r"name_of\(Bound.*?\}"),
    ("core/profile/timeline.cpp", r"overhead\([^)]*\)"),
    ("core/profile/profile.cpp", r'\{"\w+", seen_us'),
    ("core/report/timing_tables.cpp", r'\{"\w+", profile\.'),
    ("core/compare/rows.cpp", r"name_of\(Change.*?\}"),
    ("core/compare/latency.cpp", r'name_of\(Cause.*?\}|\{"\w+", result\.'),
    ("core/compare/tables.cpp", r'\{"\w+", std::nullopt'),
    ("core/report/metric.cpp", r"Blank\{.*?\}"),
    ("core/report/table.cpp", r'\*flag \? "\w+"'),
]


def literals(code: str) -> Iterator[str]:
    """Adjacent ones are joined; escapes stay as C++ has them."""
    for token in TOKEN.finditer(code):
        if token["strings"]:
            yield "".join(re.findall(STRING, token["strings"]))


def literals_at(path: Path, pattern: str) -> list[str]:
    places = re.findall(pattern, path.read_text(encoding="utf-8"), re.DOTALL)
    found = [text for place in places for text in literals(place)]
    if not found:
        raise SystemExit(f"{path} has no {pattern}. Correct translations/extract.py.")
    return found


def numbered(text: str) -> str:
    """From std::format's fields to Qt's, counted from 1 in every sentence."""
    numbers: dict[object, int] = {}
    unnamed = count()
    return FIELD.sub(
        lambda field: f"%{numbers.setdefault(field[1] or next(unnamed), len(numbers) + 1)}", text
    )


def templates(literal: str) -> list[str]:
    """One for each sentence, so that advice which many errors share is translated once."""
    if literal in ASSEMBLED:
        return ASSEMBLED[literal]
    if not SENTENCES.search(literal):
        return [numbered(literal)] if PHRASE.match(literal) else []
    # A field before a capital or after a full stop holds whole sentences of its own.
    parts = re.split(r"(?<=\.)(?: |\{\}$)", literal.strip())
    parts = [re.sub(r"^\{\} (?=[A-Z])", "", part) for part in parts]
    return [numbered(part) for part in parts if re.match(r"[A-Z]|--|'?\{.*[a-z]", part)]


def messages(root: Path) -> list[str]:
    """The most specific come first, because the window takes the first that matches."""
    seen: set[str] = set()
    found: set[str] = set()
    for path in [*root.glob("core/*/*"), *root.glob("app/client/*")]:
        if path.suffix in (".cpp", ".h") and not COMMAND_LINE_ONLY.search(path.as_posix()):
            code = path.read_text(encoding="utf-8")
            seen.update(literals(code))
            for noun in re.findall(r'\bcounted\([^";]*"([\w -]+)"\)', code):
                found.update((f"1 {noun}", f"%L1 {noun}s"))
    # Code that has Qt makes errors as well, in English, because the commands share it.
    for path in [*root.glob("views/**/*.cpp"), *root.glob("app/gui/*.cpp")]:
        for call in ERROR.finditer(path.read_text(encoding="utf-8")):
            seen.update(literals(call[0]))
    if gone := sorted(ASSEMBLED.keys() - seen):
        raise SystemExit(f"The code no longer has {gone}. Correct translations/extract.py.")
    found.update(template for literal in seen for template in templates(literal))
    return sorted(found, key=lambda text: (-len(re.sub(r"%L?\d", "", text)), text))


def terms(root: Path) -> list[str]:
    words = {word for path, pattern in TERMS for word in literals_at(root / path, pattern)}
    return sorted(word.replace("_", " ") for word in words)


def formula_words(root: Path) -> list[str]:
    steps = root / "core/stats/steps.cpp"
    names = literals_at(steps, r'\{"[\w ]+", \{')
    factors = literals_at(steps, r", \{[^{}]*\}\},")
    lines = literals_at(steps, r'"(?:no rule|and \{\}|\{\} times)[^"]*"')
    return sorted({*names, *(f"%1 {factor}" for factor in factors), *map(numbered, lines)})
