"""A saved comparison gives what the comparison gave, and a damaged one gives an error."""

import copy
import json
import random
import shutil
from pathlib import Path

import pytest
import torch
from support import ROOT, ask, call, export, refusal
from torch import nn

A = ROOT / "resources/samples/resnet_mini.onnx"
B = ROOT / "resources/samples/resnet_mini_separable.onnx"
RUN = ["--outputs", "--profile", "--runs", 5, "--device", "cpu"]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The file, and the JSON of the command that wrote it. The models are gone."""
    folder = tmp_path_factory.mktemp("compared")
    models = [Path(shutil.copy(model, folder)) for model in (A, B)]
    done = call("compare", *models, *RUN, "--save", folder / "two.layerheat", "--format", "json")
    assert done.returncode == 1, done.stderr
    for model in models:
        model.unlink()
    return folder / "two.layerheat", json.loads(done.stdout)


def test_it_opens_without_its_models(saved):
    file, report = saved
    done = call("compare", file, "--format", "json", "--save", "again.layerheat")
    assert (done.returncode, json.loads(done.stdout)) == (1, report)
    assert json.loads(file.read_text())["comparison"]["paired"]
    assert Path("again.layerheat").read_bytes() == file.read_bytes()
    assert call("compare", file, "--outputs", "--profile", "--sort", "snr_db:asc").returncode == 1
    for chart in ("graph", "waterfall"):
        assert call("render", file, "--chart", chart, "-o", "two.svg").returncode == 0
        assert "resnet_mini_separable.onnx" in Path("two.svg").read_text()


def test_folders_keep_their_names_on_another_machine(monkeypatch):
    folders = ["llama/", "models--acme--tiny/snapshots/0a1b/"]
    for folder in folders:
        shutil.copytree(ROOT / "tests/data/decoders/llama3_70b", folder)
    call("compare", *folders, "--save", "two.layerheat")
    monkeypatch.chdir("llama")
    call("compare", ".", "../" + folders[1], "--save", "../dot.layerheat")
    monkeypatch.chdir("..")
    for folder in folders:
        shutil.rmtree(folder)
    for file in ("two.layerheat", "dot.layerheat"):
        assert "A: llama, B: tiny" in call("compare", file, "--format", "html").stdout


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "html"])
def test_every_format_is_as_it_was(form):
    first = call("compare", A, B, *RUN, "--format", form, "--save", "two.layerheat")
    assert first.stdout
    assert call("compare", "two.layerheat", "--format", form).stdout == first.stdout


@pytest.mark.parametrize(
    "words",
    [
        "two_steps.json --step 3 --step-b 4",
        "two_steps.json --predict h100",
        "engine.layerheat trace.layerheat",
        "tiny --weights-b int4 --context 64 --predict l4 --predict-b t4",
        "b.pt --precision-b bf16 --profile --outputs --runs 5",
        "module.layerheat a.onnx",
    ],
)
def test_every_source_is_as_it_was(words, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT / "tests/data/released/9ed9f66")
    file = tmp_path / "two.layerheat"
    first = call("compare", *words.split(), "--format", "json", "--save", file)
    again = call("compare", file, "--format", "json")
    assert json.loads(again.stdout) == json.loads(first.stdout)


def test_an_infinite_error_stays_infinite():
    layers = nn.Linear(2, 2), nn.Linear(2, 2)
    layers[1].bias.data[0] = torch.nan
    models = [export(layer, torch.ones(2), path=f"{n}.pt2") for n, layer in enumerate(layers)]
    first = call("compare", *models, "--outputs", "--device", "cpu", "--save", "two.layerheat")
    assert (first.returncode, "inf" in first.stdout) == (1, True)
    assert call("compare", "two.layerheat").stdout == first.stdout


def test_another_tool_may_indent_it_and_sort_its_keys(saved):
    file, report = saved
    text = json.dumps(json.loads(file.read_text()), indent=2, sort_keys=True)
    Path("sorted").write_text(text, "utf-8-sig")
    assert json.loads(call("compare", "sorted", "--format", "json").stdout) == report


def test_it_is_refused_where_one_model_is_needed(saved):
    file, _ = saved
    for command in (["stats"], ["profile"], ["compare", A], ["check", "--max", "macs=1G"]):
        assert "Open it alone, with 'layerheat compare FILE'" in refusal(*command, file)


def test_nothing_can_be_run_or_resized(saved):
    ask("compare", A, B, "--save", "counts.layerheat")
    assert "without timings" in refusal("compare", "counts.layerheat", "--profile")
    assert "without outputs" in refusal("compare", "counts.layerheat", "--outputs")
    assert "snr_db" in refusal("compare", "counts.layerheat", "--sort", "snr_db")
    assert "does not contain its models" in refusal("compare", "counts.layerheat", "--batch", 2)
    assert "other tolerances" in refusal("compare", saved[0], "--outputs", "--atol", 9)
    assert "is an input" in refusal("compare", "counts.layerheat", "--save", "counts.layerheat")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('{"layerheat":3', '{"layerheat":4', "Update LayerHeat"),
        ('"paired":true', '"paired":' + "[" * 100_000 + "]" * 100_000, "damaged"),
        ('"paired":true', '"paired":', "cut off, or is not JSON"),
        ('"layers":[{"a":', '"layers":[{"a":9999', "a tensor that its models do not have"),
        ('"noise":', '"noise":-', "out of range"),
        ('\\"nodes\\"', '\\"gone\\"', "A: This saved analysis is incomplete"),
    ],
    ids=range(6),
)
def test_damage_is_named(saved, old, new, words):
    Path("bad.layerheat").write_text(saved[0].read_text().replace(old, new))
    assert words in refusal("compare", "bad.layerheat")


def test_no_wrong_value_ends_the_program(saved):
    whole, chance = json.loads(saved[0].read_text()), random.Random(0)
    for number in range(40):
        file = copy.deepcopy(whole)
        holder, key = file["comparison"], "outputs"
        while isinstance(holder[key], (dict, list)) and holder[key] and chance.random() < 0.9:
            holder = holder[key]
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = chance.choice([None, -1, 0, 2**40, 1e308, True, "\x1b{}", [], {}])
        Path("bad.layerheat").write_text(json.dumps(file))
        done = call("compare", "bad.layerheat", "--format", ("table", "json")[number % 2])
        assert done.returncode in (0, 1, 2), done.stderr
        assert "\x1b" not in done.stdout + done.stderr
