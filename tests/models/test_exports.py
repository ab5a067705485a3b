"""What is written must mean the same to the program that reads it."""

import csv
import io
import json
import resource
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import onnx
import pytest
import torch
from support import PROGRAM, ROOT, ask, call, refusal, trace, write_onnx
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.compat.tensorflow_stub.pywrap_tensorflow import masked_crc32c
from torch import nn

SAMPLE = ROOT / "resources/samples/resnet_mini.onnx"
NAMES = ["=1+1", '+a"b,c;d', "-x", "@SUM(A1)", "<b>&amp;</b>|`*_", "\x1b[31mred\r\n", "层 ü:^"]


def hostile():
    steps = "\n".join(f"t{index + 1} = Relu(t{index})" for index in range(len(NAMES)))
    model = onnx.load(
        write_onnx(f"g (float[3,1001,1001,1001] t0) => (float[] t{len(NAMES)}) {{ {steps} }}")
    )
    for node, name in zip(model.graph.node, NAMES, strict=True):
        node.name = name
    onnx.save(model, "model.onnx")
    return "model.onnx"


def as_shown(name):
    return "".join("\ufffd" if letter < " " else letter for letter in name)


def as_cell(name):
    return "'" * (name[0] in "=+-@") + as_shown(name)


def events(*arguments):
    done = call("tensorboard", *arguments, "--logdir", "runs/one")
    assert done.returncode == 0, done.stderr
    data = Path(done.stdout.strip()).read_bytes()
    assert int.from_bytes(data[8:12], "little") == masked_crc32c(data[:8])
    return EventAccumulator("runs/one").Reload()


def test_tensorboard_has_modules_shapes_counts_and_times():
    model = nn.Sequential(
        nn.Sequential(nn.Conv2d(3, 8, 3), nn.ReLU()), nn.Conv2d(8, 2, 1, bias=False)
    )
    run = events(trace(model, torch.ones(1, 3, 10, 10)), "--profile", "--runs", 3)
    nodes = {node.name: node for node in run.Graph().node}
    first = nodes["0/0/_convolution"]
    assert [size.size for size in first.attr["_output_shapes"].list.shape[0].dim] == [1, 8, 8, 8]
    counts = {key: first.attr[key].i for key in ("params", "macs", "flops", "activations")}
    assert counts == {"params": 8 * 27 + 8, "macs": 512 * 27, "flops": 512 * 55, "activations": 512}
    assert nodes["1/_convolution"].input[0] == "0/1/relu"
    assert all(source.split(":")[0] in nodes for node in nodes.values() for source in node.input)
    (tag,) = run.Tags()["run_metadata"]
    timed = [each.node_name for each in run.RunMetadata(tag).step_stats.dev_stats[0].node_stats]
    assert timed == ["0/0/_convolution", "0/1/relu", "1/_convolution"]


def test_tensorboard_says_where_times_come_from():
    for source, arguments in [
        ("predicted", [SAMPLE, "--predict", "l4"]),
        ("imported", [ROOT / "tests/data/traces/two_steps.json"]),
    ]:
        run = events(*arguments)
        (tag,) = run.Tags()["run_metadata"]
        assert tag.endswith(source)
        assert run.RunMetadata(tag).step_stats.dev_stats[0].device == "/device:GPU:0"
        timed = [node for node in run.Graph().node if "latency" in node.attr]
        assert {node.attr["latency_source"].s.decode() for node in timed} == {source}
        shutil.rmtree("runs")


def test_tensorboard_shows_unknown_as_unknown_and_names_as_text():
    nodes = events(ROOT / "tests/data/cases/unknown_operator.onnx").Graph().node
    assert b"unknown" in [node.attr["flops"].s for node in nodes if "flops" in node.attr]
    shutil.rmtree("runs")
    nodes = [node for node in events(hostile()).Graph().node if node.op == "Relu"]
    assert [node.attr["name"].s.decode() for node in nodes] == list(map(as_shown, NAMES))
    assert len({node.name for node in nodes}) == len(NAMES)


def test_a_trace_nests_and_has_each_nodes_median():
    report = ask("profile", SAMPLE, "--runs", 5, "--trace", "trace.json")
    stack, times = [], {}
    for event in json.loads(Path("trace.json").read_text())["traceEvents"]:
        if event["ph"] == "B":
            stack.append(event)
        elif event["ph"] == "E" and (start := stack.pop())["cat"] == "node":
            times[tuple(start["args"]["nodes"])] = (
                event["ts"] - start["ts"],
                [each["name"] for each in stack],
            )
    assert not stack
    timed = [node for node in report["nodes"] if node["latency_us"] is not None]
    for node, (names, (time, modules)) in zip(timed, times.items(), strict=True):
        assert node["name"] in names
        assert time == pytest.approx(node["latency_us"], abs=1e-3)
        assert (modules or [""])[-1] == node["module"]
    assert "Profile the model first" in call("stats", SAMPLE, "--trace", "other.json").stderr


def test_csv_keeps_names_and_integers_in_any_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert call("stats", hostile(), "-o", "out.csv").returncode == 0
    text = Path("out.csv").read_bytes().decode()
    assert text.count("\r\n") == text.count("\n") == len(NAMES) + 1
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert [row["name"] for row in rows] == list(map(as_cell, NAMES))
    assert {row["flops"] for row in rows} == {str(3 * 1001**3)}


@pytest.mark.parametrize("locale", ["C", "POSIX", "xx_XX.UTF-8"])
def test_a_figure_needs_no_utf8_locale(monkeypatch, locale):
    monkeypatch.setenv("LC_ALL", locale)
    done = call("render", SAMPLE, "-o", "图.svg")
    assert (done.returncode, done.stderr) == (0, "")
    assert "128\N{MULTIPLICATION SIGN}128".encode() in Path("图.svg").read_bytes()


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_numbers_as_numbers_and_runs_no_name():
    call("stats", hostile(), "-o", "out.csv")
    own_profile = f"-env:UserInstallation={Path('office').absolute().as_uri()}"
    subprocess.run(
        [
            "soffice",
            own_profile,
            "--headless",
            "--infilter=CSV:44,34,76",
            "--convert-to",
            "fods",
            "out.csv",
        ],
        check=True,
    )
    sheet = Path("out.fods").read_text()
    assert "table:formula" not in sheet
    assert f'office:value="{3 * 1001**3}"' in sheet
    texts = {"".join(each.itertext()) for each in ElementTree.fromstring(sheet).findall(".//{*}p")}
    assert texts >= set(map(as_cell, NAMES))


def test_names_stay_text_in_svg_markdown_and_the_terminal():
    model = hostile()
    assert "\x1b" not in call("stats", model).stdout
    lines = [
        line
        for line in call("stats", model, "--format", "markdown").stdout.splitlines()
        if line[:1] == "|"
    ]
    assert len({line.replace("\\|", "").count("|") for line in lines}) == 1
    assert r"\<b\>\&amp;\</b\>\|\`\*\_" in "".join(lines)
    Path(model).rename("<b>&.onnx")
    assert call("render", "<b>&.onnx", "-o", "out.svg").returncode == 0
    assert "<b>&.onnx" in "".join(ElementTree.parse("out.svg").getroot().itertext())


@pytest.mark.parametrize(
    "command",
    [["stats", "-o", "old.csv"], ["stats", "--save", "old.layerheat"], ["render", "-o", "old.svg"]],
)
def test_a_full_disk_leaves_the_old_file_whole(command):
    old = Path(command[-1])
    old.write_text("as it was")
    done = subprocess.run(
        [PROGRAM, *command, SAMPLE],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert done.returncode == 3
    assert "could not be written" in done.stderr
    assert (list(Path().iterdir()), old.read_text()) == ([old], "as it was")


@pytest.mark.parametrize("victim", ["external_weights.onnx", "external_weights.data", "link"])
def test_no_input_is_overwritten(victim):
    for path in (ROOT / "tests/data/cases").glob("external_weights.*"):
        shutil.copy(path, ".")
    Path("link").symlink_to("external_weights.data")
    before = Path(victim).read_bytes()
    assert "is an input" in refusal(
        "stats", "external_weights.onnx", "--format", "csv", "-o", victim
    )
    assert Path(victim).read_bytes() == before
