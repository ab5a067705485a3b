"""Every feature through every interface, on an input and on one that is ten times as large.

The cases are command, runs, trace, folder, window, python, live and page.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from harness import PROGRAM, ROOT, Report, measure
from speed import WINDOW, decoder
from traces import trace_file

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
RUNNING_COMMANDS = {
    "profile": "profile MODEL --runs 5",
    "profile as a report": "profile MODEL --runs 5 -o OUT.html",
    "compare with times and outputs": "compare MODEL MODEL --profile --outputs --runs 5",
    "tensor statistics": "stats MODEL --tensor-stats",
}
TRACE_COMMANDS = {"a trace": "stats MODEL", "a trace as a report": "stats MODEL -o OUT.html"}
FOLDER_COMMANDS = {
    "a language model": "stats MODEL --prompt 4k",
    "its serving": "predict MODEL --gpu h100 --batch 8 --prompt 1k --generate 100",
    "its training": "stats MODEL --prompt 4k --train full --gpu h100",
}
LIVE_CALLS = {
    "live stats": "layerheat.stats(model, x)",
    "live training step": "layerheat.stats(model, x, optimizer='adamw')",
    "live predict": "layerheat.predict(model, x, gpu='h100')",
    "live profile": "layerheat.profile(model, x, runs=5)",
    "live compare": "layerheat.compare(model, model, x)",
}
LIVE_SET_UP = """
import torch
from torch import nn
blocks = (nn.Sequential(nn.Linear(128, 128), nn.LayerNorm(128), nn.GELU()) for _ in range({}))
model, x = nn.Sequential(*blocks), torch.randn(32, 128)
"""
# Each expression is held against the command that gives the same answer.
EXPRESSIONS = {
    "a.totals": "stats",
    "str(a)": "stats",
    "a.to_pandas()": "CSV",
    "layerheat.compare(a, b)": "compare",
}
IN_PYTHON = """
import statistics, sys, timeit, layerheat, pandas
exec(sys.argv[1])
for call in sys.argv[2:]:
    print(statistics.median(timeit.repeat(call, "import gc; gc.enable()", number=1, repeat=3,
                                          globals=globals())))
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


def check_commands(report, commands, both):
    for name, line in commands.items():
        check_growth(report, name, *(measure(words_of(line, files), repeats=3) for files in both))


def with_output(report, models):
    return [{"MODEL": model, "OUT": report.folder / "wide"} for model in models]


def command(report):
    both = sizes(report)
    for files in both:
        saving = words_of("stats MODEL --save MODEL.layerheat", files)
        subprocess.run(saving, check=True, capture_output=True)
    check_commands(report, COMMANDS, both)


def runs(report):
    models = (decoder(report.folder, layers, ["--tiny"]) for layers in (8, 80))
    check_commands(report, RUNNING_COMMANDS, with_output(report, models))


def trace(report):
    both = with_output(report, (trace_file(report.folder, True, size) for size in (100, 1000)))
    check_commands(report, TRACE_COMMANDS, both)
    check_drawing(report, "a trace in the window", both)


def folder(report):
    folders = [report.folder / f"llama_of_{layers}_layers" for layers in (32, 320)]
    sizes = {"hidden_size": 1024, "intermediate_size": 4096, "num_attention_heads": 16}
    for path, layers in zip(folders, (32, 320), strict=True):
        path.mkdir(exist_ok=True)
        config = {"model_type": "llama", "num_hidden_layers": layers, "vocab_size": 32000, **sizes}
        (path / "config.json").write_text(json.dumps(config | {"max_position_embeddings": 8192}))
    check_commands(report, FOLDER_COMMANDS, with_output(report, folders))
    check_drawing(report, "a language model in the window", with_output(report, folders))


def check_drawing(report, name, both):
    drawn = (measure([WINDOW, each["MODEL"]], repeats=3, until="drawn") for each in both)
    check_growth(report, name, *drawn)


def window(report):
    check_drawing(report, "the window", sizes(report))


def check_calls(report, names, calls, set_ups):
    """Returns the calls' times after the second of `set_ups`, each of which gets a new Python."""
    os.environ |= {"LAYERHEAT": str(PROGRAM), "PYTHONPATH": str(ROOT / "app/python")}
    small, large = (
        list(
            map(
                float,
                subprocess.check_output([sys.executable, "-c", IN_PYTHON, each, *calls]).split(),
            )
        )
        for each in set_ups
    )
    for name, few, many in zip(names, small, large, strict=True):
        report.check(f"{name}: {many:.3g} s / {few:.3g} s", many / few, most=MOST_GROWTH)
    return large


def python(report):
    both = sizes(report)
    set_ups = [
        f"a, b = map(layerheat.stats, {[str(each['MODEL']), str(each['OTHER'])]})" for each in both
    ]
    times = check_calls(report, EXPRESSIONS, EXPRESSIONS, set_ups)
    for (expression, name), ours in zip(EXPRESSIONS.items(), times, strict=True):
        theirs = measure(words_of(COMMANDS[name], both[1]), repeats=3).seconds
        report.check(f"{expression} / the command's {theirs:.3g} s", ours / theirs, most=1)


def live(report):
    check_calls(report, LIVE_CALLS, LIVE_CALLS.values(), map(LIVE_SET_UP.format, (100, 1000)))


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
    Report(__doc__).run(command, runs, trace, folder, window, python, live, page)


if __name__ == "__main__":
    main()
