"""Brings the .ts files in step with the code. Qt's tools and xgettext must be on the PATH.

With no option it prints what is left to translate, one line each: the English, and a tab before
the German and before the Chinese. Complete the lines and pass them to --fill, or use Qt Linguist.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ("de", "zh_CN")
CATALOGUES = [ROOT / f"translations/layerheat_{language}.ts" for language in LANGUAGES]

Key = tuple[str, str, str]  # Context, English, disambiguation.


def message_ids(folder: Path) -> list[str]:
    """The first argument of each call of `say`. lupdate finds only Qt's own functions."""
    sources = [path for top in ("app", "core", "views") for path in ROOT.glob(f"{top}/**/*")]
    options = ["--c++", "--from-code=UTF-8", "--keyword=", "--keyword=say", "--no-location"]
    code = sorted(path for path in sources if path.suffix in (".cpp", ".h"))
    subprocess.run(["xgettext", *options, "-o", folder / "ids.pot", *code], check=True)
    subprocess.run(["lconvert6", "-o", folder / "ids.ts", folder / "ids.pot"], check=True)
    return sorted(english for _, english, _ in read(folder / "ids.ts"))


def lupdate(catalogues: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        literals = [json.dumps(each, ensure_ascii=False) for each in message_ids(Path(folder))]
        marked = Path(folder, "messages.cpp")
        marked.write_text(
            "".join(f'QT_TRANSLATE_NOOP("Message", {each});\n' for each in literals), "utf-8"
        )
        options = ["-silent", "-locations", "none", "-no-obsolete", "-I", "."]
        sources = ["app/gui", "views", str(marked)]
        subprocess.run(["lupdate6", *options, *sources, "-ts", *catalogues], cwd=ROOT, check=True)


def entries(tree: ElementTree.Element) -> dict[Key, ElementTree.Element]:
    return {
        (context.findtext("name", ""), each.findtext("source", ""), each.findtext("comment", "")): (
            translation
        )
        for context in tree.iter("context")
        for each in context.iter("message")
        for translation in each.iter("translation")
    }


def read(catalogue: Path) -> dict[Key, ElementTree.Element]:
    return entries(ElementTree.parse(catalogue).getroot())


def placeholders(text: str) -> set[str]:
    """Qt's, and the fields of a message, with {} numbered in order."""
    fields = re.findall(r"\{(\d?)\}", text)
    numbered = {f"{{{field or place}}}" for place, field in enumerate(fields)}
    return numbered | set(re.findall(r"%L?(\d|n)", text))


def fault(english: str, translation: ElementTree.Element) -> str | None:
    forms = [form.text or "" for form in list(translation) or [translation]]
    if translation.get("type") or not all(forms):
        return "unfinished"
    if any(placeholders(form) != placeholders(english) for form in forms):
        return "other placeholders"
    return None


def problems() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder, "fresh.ts")
        lupdate([fresh])
        wanted = read(fresh)
    found = []
    for catalogue in CATALOGUES:
        present = read(catalogue)
        for key in sorted(wanted.keys() | present.keys()):
            if key not in present:
                what: str | None = "missing"
            else:
                what = fault(key[1], present[key]) if key in wanted else "obsolete"
            if what:
                found.append(f"{catalogue.name}: {what}: {key[0]}: {key[1]!r}")
    return found


def fill(table: str) -> None:
    """A row serves every unfinished entry with its English; `Context|English` names one."""
    lines = [line.replace("\\n", "\n").split("\t") for line in table.splitlines() if line]
    if odd := [line[0] for line in lines if len(line) != 1 + len(LANGUAGES)]:
        raise SystemExit(f"These lines need English, German and Chinese between tabs: {odd}")
    rows = {line[0]: line[1:] for line in lines}
    for column, catalogue in enumerate(CATALOGUES):
        tree = ElementTree.parse(catalogue)
        for (context, english, _), translation in entries(tree.getroot()).items():
            row = rows.get(f"{context}|{english}")
            if not row and fault(english, translation):
                row = rows.get(english)
            if row and row[column]:
                translation.attrib.pop("type", None)
                # German has a singular and a plural, written as `one|many`.
                plural = list(translation)
                texts = row[column].split("|") if plural else [row[column]]
                for form, text in zip(plural or [translation], texts, strict=True):
                    form.text = text
        tree.write(catalogue, encoding="utf-8")
    lupdate(CATALOGUES)  # It restores Linguist's own layout.


def print_unfinished() -> None:
    rows: dict[str, list[str]] = {}
    for column, catalogue in enumerate(CATALOGUES):
        for (_, english, _), translation in read(catalogue).items():
            if fault(english, translation):
                # lupdate suggests what the same English has in another context.
                suggestion = (translation.text or "").strip()
                rows.setdefault(english, [""] * len(LANGUAGES))[column] = suggestion
    for english, texts in rows.items():
        print("\t".join([english, *texts]).replace("\n", "\\n"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--check", action="store_true", help="change nothing; fail on any gap")
    choice.add_argument("--fill", type=Path, metavar="FILE", help="take translations from FILE")
    arguments = parser.parse_args()
    if arguments.check:
        found = problems()
        if found:
            print(*found, "Run translations/update.py, and translate what it prints.", sep="\n")
        return 1 if found else 0
    lupdate(CATALOGUES)
    if arguments.fill:
        fill(arguments.fill.read_text(encoding="utf-8"))
    print_unfinished()
    return 0


if __name__ == "__main__":
    sys.exit(main())
