"""What a profile and a comparison say of themselves, sweeps, and figures for slides."""

import csv
import re
import struct
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from decoder import write_decoder
from support import ask, call, export, profile, refusal, stats, write_onnx

QUICK = ["--device", "cpu", "--runs", 5, "--warmup", 1]


def test_a_profile_leads_with_its_time_and_its_parts_come_to_the_run():
    path = write_decoder("model.onnx")
    found = profile(path, "--save", "saved.layerheat")["profile"]
    card = call("stats", "saved.layerheat").stdout.splitlines()[2]
    time = re.match(r"Time per run +(\S+ \S+) +measured", card)[1]
    assert f"A run takes {time} (measured)." in found["summary"]
    busy = found["cpu_share"] < 0.7  # Other tests may be running.
    start = "The machine was busy" if busy else r"A run takes .* \(measured\)\. Bound by: "
    assert re.match(start, found["summary"])
    parts = found["nodes_us"] + found["unattributed_us"]
    parts += sum(each["latency_us"] for each in found["overheads"])
    assert parts - sum(found["gap_us"].values()) == pytest.approx(found["latency_us"]["median"])
    saving = found["winnable_us"]
    assert saving is None if busy else 0 <= saving <= found["latency_us"]["median"]


def test_a_profile_learns_shapes_that_depend_on_data():
    path = write_onnx("""g (float[2000] x) => (float[?,?] z) {
        places = NonZero(x)
        y = Cast<to=1>(places)
        z = Relu(y) }""")
    np.save("x.npy", (np.arange(2000) < 3).astype(np.float32))
    assert stats(path, "--data", "x.npy")["totals"]["status"] == "lower_bound"
    report = profile(path, "--data", "x.npy")
    assert report["nodes"][-1]["output_shapes"] == [[1, 3]]
    assert any("one run" in note for note in report["warnings"])


def test_any_named_dimension_is_swept_and_saved():
    path = write_decoder("model.onnx")
    sizes = ["--input", "past.0.key=2x4x16", "--dim", "batch=2"]
    report = profile(path, *sizes, "--sweep", "past=7, 0,300", "--save", "saved.layerheat")
    assert report["inputs"][1]["shape"] == report["inputs"][-1]["shape"] == [2, 7, 16]
    points = report["profile"]["sweep"]
    assert [(each["dimension"], each["size"], each["batch"]) for each in points] == [
        ("past", size, 2) for size in (7, 0, 300)
    ]
    assert all(
        each["samples_per_second"] == pytest.approx(2e6 / each["latency_us"]) for each in points
    )
    assert stats("saved.layerheat")["profile"]["sweep"] == points


def test_a_sweep_follows_formulas():
    path = write_onnx("""g (float[1,past] a, float[1,"past + 1"] b) => (float[1,?] z) {
        z = Concat<axis=1>(a, b) }""")
    report = profile(path, "--input", "b=1x3", "--sweep", "past=5,9")
    assert report["nodes"][0]["output_shapes"] == [[1, 11]]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--sweep", "length=1,2"], "It has: batch, seq, past"),
        (["--sweep", "1,2"], "with its name"),
        (["--sweep", "seq=1,x"], "'x' is not a size"),
        (["--sweep", "seq=1,2", "--sweep", "past=1,2"], "one dimension"),
        (["--sweep", "seq=1,2", "--batch", "1,2"], "excludes"),
    ],
)
def test_a_wrong_sweep_is_refused(options, complaint):
    assert complaint in refusal("profile", write_decoder("model.onnx"), *options)


def test_cosine_and_noise_are_numpys():
    random = np.random.default_rng(0)
    x, w = (random.standard_normal(shape).astype(np.float32) for shape in ((4, 32), (32, 16)))
    text = "g (float[4,32] x) => (float[4,16] z) { y = MatMul(x, w) z = Relu(y) }"
    a, b = write_onnx(text, "a.onnx", w=w), write_onnx(text, "b.onnx", w=np.round(w * 8) / 8)
    np.save("x.npy", x)
    done = call("compare", a, b, "--outputs", "--data", "x.npy", "--format", "csv")
    rows = list(csv.DictReader(done.stdout.splitlines()))
    results = [onnxruntime.InferenceSession(path).run(None, {"x": x})[0] for path in (a, b)]
    for row, (first, second) in zip(
        rows, [(x @ w, x @ (np.round(w * 8) / 8)), results], strict=True
    ):
        norm = np.linalg.norm
        cosine = (first * second).sum() / norm(first) / norm(second)
        assert float(row["cosine"]) == pytest.approx(cosine, abs=1e-6)
        assert float(row["snr_db"]) == pytest.approx(
            20 * np.log10(norm(first) / norm(second - first)), abs=1e-3
        )

    (same,) = ask("compare", a, a, "--outputs")["outputs"]["tensors"]
    assert (same["cosine"], same["snr_db"]) == (pytest.approx(1), None)


def test_one_model_is_compared_two_ways():
    report = ask(
        "compare", write_decoder("model.onnx"), "--optimize-b", "none", "--profile", *QUICK
    )
    assert [report["latency"][side]["settings"]["optimize"] for side in "ab"] == ["all", "none"]

    path = export(torch.nn.Linear(64, 64), torch.randn(4, 64))
    options = ["--precision-b", "bf16", "--device-b", "cpu", "--outputs", "--atol", 0.1]
    report = ask("compare", path, *options, "--profile", *QUICK)
    assert [report["latency"][side]["settings"]["precision"] for side in "ab"] == [
        "as_saved",
        "bf16",
    ]
    # Eight bits of precision are about 48 dB, and rounding three times costs a few.
    assert 40 < report["outputs"]["tensors"][0]["snr_db"] < 60
    assert "needs two models" in refusal("compare", path)


def test_noise_is_not_shown_as_a_difference():
    path = write_decoder("model.onnx")
    for name in ("a", "b"):
        profile(path, "--runs", 10, "--save", f"{name}.layerheat")
    assert all(row["within_noise"] for row in ask("compare", "a.layerheat", "b.layerheat")["rows"])
    lines = call("compare", "a.layerheat", "b.layerheat").stdout.splitlines()
    assert lines[0].startswith("Neither is faster")
    total = next(line for line in lines if line.startswith("Latency"))
    assert total.endswith("within noise")
    assert "%" not in total


@pytest.mark.parametrize(
    "chart", ["overview", "flame", "memory", "roofline", "batch", "time", "waterfall"]
)
def test_every_chart_is_a_slide_in_three_formats(chart):
    profile(write_decoder("a<b>&c.onnx"), "--sweep", "seq=1,4", "--save", "a&b.layerheat")
    models = ["a&b.layerheat"] * (2 if chart == "waterfall" else 1)
    for extension in ("svg", "pdf", "png"):
        done = call("render", *models, "--chart", chart, "-o", f"chart.{extension}")
        assert done.returncode == 0, done.stderr
    svg = Path("chart.svg").read_text("utf-8")
    assert "a&amp;b.layerheat" in svg
    assert min(float(size) for size in re.findall(r'<text[^>]*font-size="([\d.]+)"', svg)) >= 13
    assert ("measured on cpu" in svg) == (chart not in ("overview", "flame", "memory"))
    assert Path("chart.pdf").read_bytes().startswith(b"%PDF")
    assert struct.unpack(">II", Path("chart.png").read_bytes()[16:24]) == (1920, 1080)


def test_an_overview_of_a_long_flat_model_still_fits():
    lines = "\n".join(f"y{index + 1} = Relu(y{index})" for index in range(3000))
    path = write_onnx(f"g (float[1,4] y0) => (float[1,4] y3000) {{ {lines} }}")
    assert call("render", path, "--chart", "overview", "-o", "chart.svg").returncode == 0
    shares = re.findall(r">\s*([\d.]+)%\s*</text>", Path("chart.svg").read_text("utf-8"))
    assert len(shares) <= 16
    assert sum(map(float, shares)) == pytest.approx(100, abs=1)


def test_a_chart_says_what_it_lacks():
    path = write_decoder("model.onnx")
    assert "--batch" in refusal("render", path, "--chart", "batch", *QUICK, "-o", "chart.svg")
    assert "two models" in refusal("render", path, "--chart", "waterfall", "-o", "chart.svg")
    assert "Only the graph" in refusal("render", path, "--chart", "flame", "-o", "chart.dot")
