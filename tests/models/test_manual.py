"""The manual's examples run, its links lead somewhere, and it names every operator with a rule."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

import layerheat
import pytest
import torch
from support import PROGRAM, ROOT, call

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These set up, open the window, or need another machine or the CUDA environment.
NOT_HERE = re.compile(
    r"\./run|tests/gpu|build/simulator|micromamba|pip install|--host|# the window"
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_hold(page):
    Path("resources").symlink_to(ROOT / "resources")
    Path("tests").symlink_to(ROOT / "tests")
    Path("build").symlink_to(Path(PROGRAM).parents[1])
    environment = os.environ | {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    for language, block in re.findall(r"(?s)```(sh|python)\n(.*?)```", page.read_text()):
        if "from_pretrained" in block and not os.environ.get("LAYERHEAT_HUB_TESTS"):
            continue
        if "facebook/detr" in block and not importlib.util.find_spec("timm"):
            continue
        code = "\n".join(line for line in block.splitlines() if not NOT_HERE.search(line))
        if "(model, example)" in code:
            code = "import torch; model, example = torch.nn.Linear(2, 2), torch.ones(2)\n" + code
            code = code.replace(".show()", "")
        program = ["bash", "-e"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*program, "-c", code], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, code + done.stderr
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "table",
    [
        "onnx/operators",
        "onnx/variants",
        "aten/operators",
        "aten/backward_operators",
        "aten/gpu_operators",
    ],
)
def test_every_operator_is_listed(table):
    source = (ROOT / f"core/sources/{table}.cpp").read_text()
    keys = re.findall(r'^      \{((?:"[^"]*"\s*)+),', source, re.MULTILINE)
    names = set(" ".join(keys).replace('"', " ").split())
    assert len(names) > 20
    assert names - set(re.findall(r"`([\w:]+)`", (ROOT / "docs/operators.md").read_text())) == set()


def test_every_csv_column_has_a_meaning():
    model = ROOT / "resources/samples/resnet_mini.pt"
    options = ["--runs", 2, "--tensor-stats", "--convention", "thop", "--batch", "1,2"]
    assert call("profile", model, *options, "--save", "a.layerheat").returncode == 0
    step = layerheat.profile(
        torch.nn.Sequential(torch.nn.Linear(2, 2)), torch.ones(2), backward=True, runs=2
    )
    step.save("step.layerheat")
    rows = ["node", "module", "op", "tensor", "model", "time", "batch"]
    commands = [
        *(["stats", "a.layerheat", "--by", by] for by in rows),
        ["compare", model, model, "--profile", "--runs", 2, "--outputs"],
        ["check", model, "--max", "params=1G"],
        *(["stats", ROOT / "tests/data/decoders/smollm2_135m", "--by", by] for by in rows[3:5]),
        *(["stats", "step.layerheat", "--by", by] for by in ("node", "module")),
    ]
    headers = [call(*each, "--format", "csv").stdout.splitlines()[0] for each in commands]
    columns = {re.sub(r"^(a|b|delta)_(?!name)", "", each) for each in ",".join(headers).split(",")}
    first_cells = re.findall(r"(?m)^\| (`[^|]*) \| \S", (ROOT / "docs/columns.md").read_text())
    assert len(columns) > 60
    assert columns - set(re.findall(r"`(\w+)`", " ".join(first_cells))) == set()
