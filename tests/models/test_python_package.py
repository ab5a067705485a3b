"""The package as its users meet it: files, results, errors, Ctrl+C."""

import csv
import os
import pickle
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import layerheat
import onnx
import pytest
import torch
from modules import convolutions, image
from support import ROOT, ask, call, export, stats, wait_until
from torch import nn

A = ROOT / "resources/samples/resnet_mini.onnx"
B = ROOT / "resources/samples/resnet_mini_separable.onnx"


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)


def test_a_file_needs_no_other_package_and_prints_nothing():
    done = python(
        f"import layerheat, sys; str(layerheat.stats({str(A)!r}));"
        "assert not {'torch', 'numpy', 'pandas', 'onnx'} & set(sys.modules)"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_one_version_everywhere():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert call("--version").stdout.split()[1] == layerheat.__version__ == project["version"]


def test_results_are_those_of_the_commands():
    analysis = layerheat.stats(A, by="block", top=3, convention="thop")
    options = ["--by", "block", "--top", 3, "--convention", "thop"]
    assert analysis.to_dict() == stats(A, *options)
    assert str(analysis).startswith(call("stats", A, *options).stdout.rstrip())
    for extension in ("csv", "json", "md", "html"):
        analysis.save(f"ours.{extension}")
        call("stats", A, *options, "-o", f"theirs.{extension}")
        assert Path(f"ours.{extension}").read_text() == Path(f"theirs.{extension}").read_text()
    assert layerheat.compare(A, B).to_dict() == ask("compare", A, B)
    assert layerheat.compare(layerheat.stats(A), layerheat.stats(B)).to_dict() == ask(
        "compare", A, B
    )
    assert layerheat.stats(onnx.load(A)).totals == stats(A)["totals"]


@pytest.mark.parametrize(
    "sizes",
    [
        {"input": (5, 4)},
        {"input": "5x4"},
        {"input": {"input": torch.Size([5, 4])}},
        {"args": torch.ones(5, 4)},
        {"args": (torch.ones(5, 4).numpy(),)},
        {"kwargs": {"input": torch.ones(5, 4, device="meta")}},
    ],
)
def test_a_file_takes_sizes_in_every_form(sizes):
    path = export(
        nn.Linear(4, 3),
        torch.ones(2, 4),
        path="-odd name.pt2",
        dynamic_shapes=[{0: torch.export.Dim("n")}],
    )
    assert layerheat.stats(path, **sizes).totals["macs"] == 5 * 4 * 3


def test_a_file_is_profiled_with_the_commands_options():
    timing = layerheat.profile(A.with_suffix(".pt"), device="cpu", runs=2, batch=[1, 2]).to_dict()[
        "profile"
    ]
    assert (timing["settings"]["runs"], [row["batch"] for row in timing["sweep"]]) == (2, [1, 2])


def test_outputs_that_differ_are_a_result():
    comparison = layerheat.compare(A, B, outputs=True, device="cpu")
    assert comparison.to_dict()["outputs"]["within"] is False
    assert comparison.to_pandas()["snr_db"].notna().any()
    comparison.save("two.svg")
    comparison.save("two.md")
    assert comparison.to_dict()["summary"][0] in str(comparison)


def test_a_live_module_compares_with_its_export():
    model = convolutions().eval()
    report = layerheat.compare(layerheat.stats(model, image()), export(model, image())).to_dict()
    assert report["a_file"] == "Sequential"
    assert {row["change"] for row in report["rows"]} == {"same"}


def test_data_frames_keep_counts_whole_and_unknown_ones_missing():
    huge = nn.Linear(2**20 + 1, 2**20 + 1, bias=False, device="meta")
    frame = layerheat.stats(
        nn.Sequential(huge), torch.empty(2**14 + 1, 2**20 + 1, device="meta")
    ).to_pandas(by="module")
    assert frame["macs"][0] == (2**14 + 1) * (2**20 + 1) ** 2
    assert frame["latency_us"].isna().all()


def test_a_result_survives_pickling_and_fits_a_notebook():
    analysis = pickle.loads(pickle.dumps(layerheat.stats(nn.Linear(4, 3), torch.ones(4))))
    assert repr(analysis) == "<layerheat.Analysis of Linear: 15 params, 12 MACs>"
    assert analysis._repr_html_().startswith("<iframe")


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: layerheat.stats("missing.onnx"), "missing.onnx"),
        (lambda: layerheat.stats({"weight": 1}), "cannot take a dict"),
        (lambda: layerheat.stats(nn.Linear(2, 2), (1, 2)), "not shapes or arrays"),
        (lambda: layerheat.stats(nn.Linear(2, 2), ([torch.ones(2)],)), "Check that model"),
        (lambda: layerheat.stats(nn.Linear(2, 2), {"input": torch.ones(2)}), "in kwargs="),
        (lambda: layerheat.stats(A, colour="red"), "no option colour"),
        (lambda: layerheat.stats(A, by="nothing"), "Use one of: node"),
        (lambda: layerheat.stats(A, top=float("nan")), "top= takes a whole number"),
        (lambda: layerheat.stats(A, batch=[1, 2]), "batch= takes a whole number"),
        (lambda: layerheat.stats(A, learn_shapes="please"), "learn_shapes= takes True or False"),
        (lambda: layerheat.stats(A, sort=""), "sort= is empty"),
        (lambda: layerheat.stats(A, input=[[[1]]]), "nested too deeply"),
        (lambda: layerheat.stats(A, prompt=1, context=1), "exclude each other"),
        (lambda: layerheat.stats(A, step=1), "Name a trace with timings=, or leave step="),
        (lambda: layerheat.stats(A, save="a.layerheat"), "Call save"),
        (lambda: layerheat.stats(f"{A}\0.txt"), "null character"),
        (lambda: layerheat.stats(onnx.ModelProto()), "^The file is empty"),
        (lambda: layerheat.compare(A, B, rtol=0.1), "rtol= needs outputs=True"),
        (lambda: layerheat.compare(A), "needs two models"),
        (lambda: layerheat.stats(A, backward=True), "needs a torch.nn.Module"),
        (lambda: layerheat.stats(nn.Linear(2, 2)), "Linear failed: TypeError"),
        (lambda: layerheat.stats(nn.Linear(2, 2), torch.ones(3)), "cannot be multiplied"),
        (lambda: layerheat.stats(nn.Bilinear(2, 2, 2), torch.ones(2), torch.ones(2)), "one tuple"),
        (lambda: layerheat.stats(nn.LazyLinear(2), torch.ones(3)), "no weights yet"),
        (lambda: layerheat.stats(A).save("report.docx"), ".html"),
        (lambda: layerheat.stats(A).save("no/folder/report.csv"), "could not be written"),
        (lambda: layerheat.stats(A).to_pandas(by="layer"), "Use node, module"),
        (lambda: layerheat.compare(3, A), "a result of stats"),
        (lambda: layerheat.compare(nn.ReLU(), A), "ReLU failed: TypeError"),
        (lambda: layerheat.compare(layerheat.stats(A), B, profile=True), "cannot be run"),
    ],
)
def test_every_failure_is_one_error_that_names_no_flag(act, words):
    with pytest.raises(layerheat.Error, match=words) as caught:
        act()
    assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    "name", ["--top", "-o", "[a,b]", "two\nlayerheat: lines", os.fsdecode(b"caf\xe9"), "模型 é"]
)
def test_any_path_is_read_and_written(name):
    Path(name).write_bytes(A.read_bytes())
    analysis = layerheat.stats(name)
    assert analysis.totals == stats(A)["totals"]
    analysis.save(f"{name}.csv")
    assert Path(f"{name}.csv").read_text() == call("stats", A, "--format", "csv").stdout


def test_an_error_quotes_the_users_text_as_it_is():
    with pytest.raises(layerheat.Error, match=r"^my --learn-shapes\.onnx: The file cannot be read"):
        layerheat.stats("my --learn-shapes.onnx")
    with pytest.raises(layerheat.Error, match=r"^by= cannot be '--device cpu'\."):
        layerheat.stats(A, by="--device cpu")


def test_notes_name_keywords():
    text = str(layerheat.stats(ROOT / "tests/data/cases/symbolic_batch.onnx"))
    assert "Set sizes with input= or dim=." in text


def test_a_crash_of_the_program_is_an_error(monkeypatch):
    Path("program").write_text("#!/bin/sh\necho hello; echo no library >&2; exit 127")
    Path("program").chmod(0o700)
    monkeypatch.setenv("LAYERHEAT", "program")
    with pytest.raises(layerheat.Error, match=r"status 127\. no library"):
        layerheat.stats(A)


def test_a_saved_comparison_opens_as_it_was():
    comparison = layerheat.compare(A, B, outputs=True, profile=True, runs=5, device="cpu")
    pickle.loads(pickle.dumps(comparison)).save("two.layerheat")
    opened = layerheat.compare("two.layerheat")
    assert opened.to_dict() == comparison.to_dict()
    assert "rtol=0.001" in str(opened)
    for by in ("node", "op"):
        opened.save("two.csv", by=by)
        header = next(csv.reader(Path("two.csv").read_text("utf-8").splitlines()))
        assert [name for name in opened.to_pandas(by) if name in header] == header
    with pytest.raises(layerheat.Error, match=r"saved comparison.*layerheat\.compare\(path\)"):
        layerheat.stats("two.layerheat")


@pytest.mark.parametrize("make", [lambda: layerheat.stats(A), lambda: layerheat.compare(A, B)])
def test_saving_replaces_no_model(make):
    Path("model.json").write_bytes(A.read_bytes())
    with pytest.raises(layerheat.Error, match=r"model\.json"):
        make().save("model.json")
    assert Path("model.json").read_bytes() == A.read_bytes()


@pytest.mark.parametrize("model", [repr(str(A)), "torch.nn.Linear(9, 9), torch.ones(9)"])
def test_long_work_shows_progress_and_ctrl_c_leaves_nothing_behind(model, tmp_path):
    (tmp_path / "tmp").mkdir()
    code = (
        "import layerheat, torch\n"
        f"try: layerheat.profile({model}, device='cpu', runs=1_000_000, progress=True)\n"
        "except KeyboardInterrupt: print('stopped')"
    )
    with Path("errors").open("w") as errors:
        process = subprocess.Popen(
            [sys.executable, "-c", code],
            stdout=subprocess.PIPE,
            stderr=errors,
            env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
            start_new_session=True,
        )
    wait_until(lambda: "layerheat: Measuring" in Path("errors").read_text())
    process.send_signal(signal.SIGINT)  # To Python alone, as a notebook may.
    assert process.communicate(timeout=60)[0] == b"stopped\n"
    wait_until(lambda: not list(tmp_path.glob("tmp/layerheat*")))
    assert process.returncode == 0


def test_the_libraries_of_condas_pytorch_are_found_beside_their_targets(tmp_path, monkeypatch):
    from layerheat import _installation

    own, shared = tmp_path / "site-packages/torch/lib", tmp_path / "lib"
    own.mkdir(parents=True)
    shared.mkdir()
    (shared / "libtorch_cpu.so").touch()
    (own / "libtorch_cpu.so").symlink_to(shared / "libtorch_cpu.so")
    monkeypatch.setattr(_installation, "BUNDLED", _installation.program())
    monkeypatch.setattr(
        _installation, "package_folders", lambda name: [own.parent] if name == "torch" else []
    )
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    assert _installation.environment()["LAYERHEAT_RUNTIME_LIBRARIES"] == str(shared)
    assert "LD_LIBRARY_PATH" not in _installation.environment()
    monkeypatch.setenv("LD_LIBRARY_PATH", "/own")
    assert _installation.environment()["LD_LIBRARY_PATH"] == "/own"
