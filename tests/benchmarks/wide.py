"""Every feature through every interface, on a graph of 10,000 nodes and on one of 100,000.

The cases are command, window, python and page.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from harness import PROGRAM, ROOT, Report, measure
from speed import WINDOW, decoder

MOST_GROWTH = 12
# The commands read MODEL, its sibling OTHER with one layer fewer, and the saved form of each.
COMMANDS = {
    "stats": "stats MODEL",
    "CSV": "stats MODEL -o OUT.csv",
    "JSON": "stats MODEL -o OUT.json",
    "report": "stats MODEL -o OUT.html",
    "save": "stats MODEL --save OUT.layerheat",
    "reopen": "stats MODEL.layerheat",
    "predict": "predict MODEL --gpu h100",
    "compare": "compare MODEL OTHER",
    "check": "check MODEL --max flops=+1% --baseline OTHER",
    "slide": "render MODEL --chart slide -o OUT.png",
    "inspect": "inspect MODEL",
}
# Each expression is held against the command that gives the same answer.
EXPRESSIONS = {
    "a.totals": "stats",
    "str(a)": "stats",
    "a.to_pandas()": "CSV",
    "layerheat.compare(a, b)": "compare",
}
IN_PYTHON = """
import sys, time, layerheat, pandas
a, b = map(layerheat.stats, sys.argv[1:3])
for expression in sys.argv[3:]:
    start = time.perf_counter()
    eval(expression)
    print(time.perf_counter() - start)
"""


def sizes(report):
    """Returns the words of `COMMANDS` for the small graph, and for the large one."""
    found = []
    for layers in (173, 1730):
        model, other = (decoder(report.folder, count, []) for count in (layers, layers - 1))
        found.append({"MODEL": model, "OTHER": other, "OUT": report.folder / "wide"})
    return found


def words_of(line, files):
    def placed(word):
        name, dot, extension = word.partition(".")
        return f"{files[name]}{dot}{extension}" if name in files else word

    return [PROGRAM, *map(placed, line.split())]


def check_growth(report, name, small, large):
    for unit, few, many in (
        ("s", small.seconds, large.seconds),
        ("MB", small.megabytes, large.megabytes),
    ):
        report.check(f"{name}: {many:.3g} {unit} / {few:.3g} {unit}", many / few, most=MOST_GROWTH)


def command(report):
    both = sizes(report)
    for files in both:
        saving = words_of("stats MODEL --save MODEL.layerheat", files)
        subprocess.run(saving, check=True, capture_output=True)
    for name, line in COMMANDS.items():
        check_growth(report, name, *(measure(words_of(line, files), repeats=1) for files in both))


def window(report):
    drawn = (measure([WINDOW, each["MODEL"]], repeats=3, until="drawn") for each in sizes(report))
    check_growth(report, "the window", *drawn)


def python(report):
    os.environ |= {"LAYERHEAT": str(PROGRAM), "PYTHONPATH": str(ROOT / "app/python")}
    both = sizes(report)
    small, large = (
        subprocess.check_output(
            [sys.executable, "-c", IN_PYTHON, each["MODEL"], each["OTHER"], *EXPRESSIONS], text=True
        ).split()
        for each in both
    )
    for (expression, name), few, many in zip(
        EXPRESSIONS.items(), map(float, small), map(float, large), strict=True
    ):
        report.check(f"{expression}: {many:.3g} s / {few:.3g} s", many / few, most=MOST_GROWTH)
        theirs = measure(words_of(COMMANDS[name], both[1]), repeats=1).seconds
        report.check(f"{expression} / the command's {theirs:.3g} s", many / theirs, most=1)


def page(report):
    """From the request for the file, in a running Chromium, to the drawn graph and table."""
    from playwright.sync_api import sync_playwright

    times = []
    for files in sizes(report):
        subprocess.run(words_of(COMMANDS["report"], files), check=True, capture_output=True)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 1440, "height": 900})
            start = time.perf_counter()
            tab.goto(Path(f"{files['OUT']}.html").resolve().as_uri(), timeout=120_000)
            tab.locator("#tables tbody tr").first.wait_for()
            times.append(time.perf_counter() - start)
            processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
            megabytes = max(
                int(Path(f"/proc/{each['id']}/status").read_text().split("VmHWM:")[1].split()[0])
                for each in processes["processInfo"]
                if each["type"] == "renderer"
            )
    report.check(f"the page: {times[1]:.3g} s / {times[0]:.3g} s", times[1] / times[0], most=12)
    report.check("the large page, s", times[1], most=2)
    report.check("the large page: its renderer's peak, MB", megabytes / 1e3, most=500)


def main():
    Report(__doc__).run(command, window, python, page)


if __name__ == "__main__":
    main()
