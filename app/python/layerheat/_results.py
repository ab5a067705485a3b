"""What the package's functions return."""

from __future__ import annotations

import gc
import html
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._commands import Option, Reply, options_of, run, scratch_folder
from ._error import Error
from ._installation import environment, program
from ._progress import Progress

if TYPE_CHECKING:
    import pandas

TEXTS = (".html", ".csv", ".json", ".md", ".txt")
PICTURES = (".svg", ".png", ".pdf")
ROW_OPTIONS = ("by", "sort", "top", "depth")
DTYPES = (({int}, "Int64"), ({int, float}, "float64"), ({bool}, "boolean"))


def data_frame(rows: list[dict[str, Any]]) -> pandas.DataFrame:
    try:
        import pandas
    except ImportError as problem:
        raise Error("to_pandas needs pandas. Run 'pip install pandas'.") from problem
    # Each row is visited once, since a large table's rows do not fit the processor's cache.
    blank = dict.fromkeys(chain.from_iterable(rows))
    table = list(chain.from_iterable((blank | row).values() for row in rows))
    # Nullable types keep counts whole. With float columns, one unknown count would round the rest.
    columns = {}
    for index, name in enumerate(blank):
        cells = table[index :: len(blank)]
        kinds = set(map(type, cells)) - {type(None)}
        dtype = next((each for allowed, each in DTYPES if kinds and kinds <= allowed), "object")
        columns[name] = pandas.Series(cells, dtype=dtype)
    return pandas.DataFrame(columns, copy=False)


def parsed(report: bytes | str) -> dict[str, Any]:
    """Parse JSON with the garbage collector off, which would walk the rows again and again."""
    collects = gc.isenabled()
    gc.disable()
    try:
        return json.loads(report)  # type: ignore[no-any-return]
    finally:
        if collects:
            gc.enable()


class Result:
    """A JSON report, and the saved form from which the program makes every other view.

    Both are in memory, so a result can be pickled, and outlives its model. Stored pickles hold the
    attributes by their names.
    """

    _command: str  # The command that reads the saved form.
    _timings_key: str  # The key that the report has if there are timings.

    def __init__(self, report: bytes, saved: bytes, options: Mapping[str, object]) -> None:
        """Call `layerheat.stats`, `profile`, `predict` or `compare` to get a result."""
        self._files = {"report.json": report, "model.layerheat": saved}
        self._models = ["model.layerheat"]
        self._rows = {name: options[name] for name in ROW_OPTIONS if name in options}

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON of the command that made this result. An unknown figure is None."""
        return parsed(self._files["report.json"])

    def save(self, path: str | os.PathLike[str], **options: object) -> None:
        """Write .layerheat, .html, .csv, .json, .md, .txt, .svg, .png or .pdf, by the extension.

        Options are those of the commands: `by="module"` for a table, `chart="flame"` for a picture.
        """
        target = path_to_save(path)
        if target.suffix.lower() in PICTURES:
            metric = "latency" if self._timings_key in self.to_dict() else None
            self._run("render", {"metric": metric, **options}, ("output", target))
        elif target.suffix.lower() in TEXTS:
            self._run(self._command, {**self._rows, **options}, ("output", target))
        else:
            self._run(self._command, {"top": 1, **options}, ("save", target))

    def show(self) -> None:
        """Show the report in a notebook. Elsewhere, open the window and return at once."""
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if hasattr(shell, "kernel"):
            sys.modules["IPython.display"].display(self)
            return
        if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
            raise Error('There is no display for the window. Call save("report.html") instead.')
        folder = Path(tempfile.mkdtemp(prefix="layerheat-"))
        words: list[str | Path] = [program(), "--as-original", *self._write_models(folder)]
        window = subprocess.Popen(words, stdin=subprocess.DEVNULL, env=environment())

        def clean_up() -> None:
            window.wait()
            shutil.rmtree(folder, ignore_errors=True)

        # The thread is no daemon, so a script that has ended waits until its window is closed.
        threading.Thread(target=clean_up, name="layerheat window").start()

    def _repr_html_(self) -> str:
        page = html.escape(self._view(".html", self._rows)[0])
        return (
            f'<iframe title="LayerHeat" sandbox="allow-scripts" srcdoc="{page}" '
            'style="width: 100%; height: 760px; border: 0"></iframe>'
        )

    def _write_models(self, folder: Path) -> list[Path]:
        for name in self._models:
            (folder / name).write_bytes(self._files[name])
        return [folder / name for name in self._models]

    def _run(self, command: str, options: Mapping[str, object], target: Option) -> list[Reply]:
        with scratch_folder() as folder, Progress(None) as progress:
            asked = [*options_of(options), ("as_original", True), target]
            return run(command, self._write_models(folder), asked, folder, progress)

    def _view(self, extension: str, options: Mapping[str, object]) -> tuple[str, list[Reply]]:
        """Return the report in the format of that extension, and the program's notes."""
        with scratch_folder() as folder:
            report = folder / f"report{extension}"
            notes = self._run(self._command, options, ("output", report))
            return report.read_text("utf-8", "replace"), notes


def path_to_save(path: str | os.PathLike[str]) -> Path:
    extensions = (".layerheat", *TEXTS, *PICTURES)
    if not isinstance(path, (str, os.PathLike)):
        raise Error(f"save takes a file's name, not {type(path).__name__}.")
    target = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 - Path raises for ~nobody
    if target.suffix.lower() not in extensions:
        raise Error(f"'{target.name}' has no known extension. Use one of {', '.join(extensions)}.")
    return target


def printable(text: str) -> str:
    """Replace control characters, so that a file's name cannot steer the terminal."""
    return "".join(
        letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text
    )


class Analysis(Result):
    """The counts of one model, and its times if it was profiled.

    `print` gives the table, and a notebook shows the report.
    """

    __module__ = "layerheat"
    _command, _timings_key = "stats", "profile"

    @property
    def totals(self) -> dict[str, Any]:
        """`params`, `macs`, `flops` and more. `status` says if they are exact or lower bounds."""
        # The totals come before the rows, which can take a hundred megabytes.
        report, key = self._files["report.json"], b'\n "totals":'
        start = report.index(key) + len(key)
        totals: dict[str, Any] = json.loads(report[start : report.index(b"\n }", start) + 3])
        return totals

    def to_pandas(self, by: str = "node") -> pandas.DataFrame:
        """A row for each node, module, block, type, op or tensor, with the columns of the CSV."""
        if by not in ("node", "module", "block", "type", "op", "tensor"):
            raise Error(f"by cannot be {by!r}. Use node, module, block, type, op or tensor.")
        if by == "node" and not self._rows:
            return data_frame(self.to_dict()["nodes"])
        return data_frame(parsed(self._view(".json", {"by": by})[0])[f"{by}s"])

    def __str__(self) -> str:
        table, notes = self._view(".txt", self._rows)
        return "\n".join([table.rstrip(), *(f"note: {note.text}" for note in notes)])

    def __repr__(self) -> str:
        report = self.to_dict()
        totals = report["totals"]
        parts = [
            f"{'at least ' * (key in totals['uncertain'])}{totals[key]:,} {words}"
            for key, words in (("params", "params"), ("macs", "MACs"))
            if totals[key] is not None
        ]
        if timing := report.get("profile"):
            milliseconds = timing["latency_us"]["median"] / 1000
            parts.append(f"{milliseconds:,.3f} ms on {timing['device']} ({timing['source']})")
        return printable(f"<layerheat.Analysis of {report['file']}: {', '.join(parts)}>")


class Comparison(Result):
    """How model B differs from model A. `print` gives the table, and a notebook the report."""

    __module__ = "layerheat"
    _command, _timings_key = "compare", "latency"
    _printed: str | None = None

    @classmethod
    def _of_results(cls, a: Analysis, b: Analysis, options: Mapping[str, object]) -> Comparison:
        """Two results can be compared again at any time, so only the table is made at once."""
        made = cls(b"", b"", options)
        made._files = {"A": a._files["model.layerheat"], "B": b._files["model.layerheat"]}
        made._models = list(made._files)
        made._printed = str(made)
        return made

    def to_dict(self) -> dict[str, Any]:
        if "report.json" not in self._files:
            self._files["report.json"] = self._view(".json", self._rows)[0].encode()
        return super().to_dict()

    def to_pandas(self, by: str = "node") -> pandas.DataFrame:
        """A row for each layer, module, block, type or op, with the columns of the CSV."""
        if by not in ("node", "module", "block", "type", "op"):
            raise Error(f"by cannot be {by!r}. Use node, module, block, type or op.")
        return data_frame(self._table(by))

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update({"_rows": {}, **state})
        if "report.txt" in self._files:
            self.__class__ = ReportedComparison

    def __str__(self) -> str:
        if self._printed is not None:
            return self._printed
        table, notes = self._view(".txt", self._rows)
        return "\n".join([table.rstrip(), *(f"note: {note}" for note in notes)])

    def __repr__(self) -> str:
        report = self.to_dict()
        names = " and ".join(report.get(f"{x}_name", report[f"{x}_file"]) for x in "ab")
        return printable(f"<layerheat.Comparison of {names}: {report['summary'][0]}>")

    def _table(self, by: str) -> list[dict[str, Any]]:
        report = parsed(self._view(".json", {"by": by})[0])
        return [with_flat_deltas(row) for row in report["rows" if by == "node" else f"{by}s"]]


@dataclass(frozen=True)
class Variant:
    """One row of a tuning. A figure is None if the variant has a `problem`."""

    name: str
    latency_us: float | None
    baseline_us: float | None
    speedup: float | None
    speedup_low: float | None
    speedup_high: float | None
    verdict: str | None
    agrees: bool | None
    cosine: float | None
    snr_db: float | None
    peak_memory_bytes: int | None
    code: str
    problem: str | None


class Tuning:
    """The variants that `tune` has tried. `print` gives the table, and the code of the best."""

    __module__ = "layerheat"

    def __init__(self, folder: Path) -> None:
        """Call `layerheat.tune` to get one."""
        self._files = {path.name: path.read_bytes() for path in folder.iterdir()}
        self._report = self._view(".json")[0]

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON of `layerheat tune`."""
        report: dict[str, Any] = json.loads(self._report)
        return report

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each variant."""
        return data_frame(self.to_dict()["variants"])

    @property
    def variants(self) -> list[Variant]:
        return [Variant(**row) for row in self.to_dict()["variants"]]

    @property
    def best(self) -> Variant | None:
        """The fastest variant whose outputs agree, or None if none is faster beyond noise."""
        row = self.to_dict()["best"]
        return Variant(**row) if row else None

    def comparison(self, name: str) -> Comparison:
        """Return how the variant of this name differs from the model as it is."""
        from ._api import compare

        rows = json.loads(self._files["tuning.json"])["variants"]
        files = {row["name"]: row["comparison"] for row in rows if row["comparison"]}
        if name not in files:
            raise Error(f"No variant {name!r} was measured. These were: {', '.join(files)}.")
        with scratch_folder() as folder:
            (folder / "variant.layerheat").write_bytes(self._files[files[name]])
            return compare(folder / "variant.layerheat")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table as .csv, .json, .md or .txt. With no extension, write a whole folder.

        `layerheat.tune` opens such a folder again, and each variant in it is a saved comparison.
        """
        target = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 - Path raises for ~nobody
        self._run(("output" if target.suffix else "save", target))

    def _run(self, target: Option) -> list[Reply]:
        with scratch_folder() as folder, Progress(None) as progress:
            (folder / "tuning").mkdir()
            for name, content in self._files.items():
                (folder / "tuning" / name).write_bytes(content)
            return run("tune", [folder / "tuning"], [target], folder, progress)

    def _view(self, extension: str) -> tuple[str, list[Reply]]:
        with scratch_folder() as folder:
            notes = self._run(("output", folder / f"report{extension}"))
            return (folder / f"report{extension}").read_text("utf-8", "replace"), notes

    def __str__(self) -> str:
        table, notes = self._view(".txt")
        return "\n".join([table.rstrip(), *(f"note: {note}" for note in notes)])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"

    def __repr__(self) -> str:
        report = self.to_dict()
        return printable(f"<layerheat.Tuning of {report['file']}: {report['summary']}>")


def with_flat_deltas(row: dict[str, Any]) -> dict[str, Any]:
    """Put delta_macs after b_macs, and so on, as the CSV does. JSON nests them under `delta`."""
    deltas, flat = row.pop("delta"), {}
    for key, value in row.items():
        flat[key] = value
        if key.startswith("b_") and key[2:] in deltas:
            flat[f"delta_{key[2:]}"] = deltas[key[2:]]
    return flat


class ReportedComparison(Comparison):
    """A comparison that was pickled before format 3, with two analyses and finished reports.

    Only the reports hold its outputs, and the verdict of timings that were taken in turns.
    """

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle it as a `Comparison` again, so that no stored file names this class."""
        return object.__new__, (Comparison,), self.__dict__

    def save(self, path: str | os.PathLike[str], **options: object) -> None:
        target = path_to_save(path)
        report = self._files.get(f"report{target.suffix.lower()}")
        if report is not None and not options:
            with scratch_folder() as folder:
                (folder / "report").write_bytes(report)
                run("put", [folder / "report"], [("output", target)], folder, Progress(False))
        elif target.suffix.lower() in PICTURES or not {"latency", "outputs"} & set(self.to_dict()):
            super().save(target, **options)
        else:
            raise Error(
                "An earlier release made this comparison, which can save only its reports as they "
                "are, and pictures. Call layerheat.compare again."
            )

    def _view(self, extension: str, _: Mapping[str, object]) -> tuple[str, list[Reply]]:
        notes = [Reply("note", text) for text in self.to_dict()["warnings"]]
        return self._files[f"report{extension}"].decode(), notes

    def _table(self, by: str) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = json.loads(self._files[f"{by}.json"])
        return rows
