"""The files that LayerHeat writes replace no input, leave nothing behind, and can be sent on."""

import gzip
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import layerheat
import pytest
import torch
from language_models import write_config, write_header
from modules import Calling
from recordings import LAYERS, LINEAR, Kineto, trtexec_profile, write_json
from support import PROGRAM, ROOT, call, export, in_new_python, refusal, stats


@pytest.mark.parametrize(
    "name", ["model.safetensors.index.json", "hf_quant_config.json", "adapter_config.json"]
)
def test_an_output_replaces_no_file_of_a_folder(name):
    folder = write_config({"model_type": "gpt2", "n_layer": 1})
    write_header(folder / "part.safetensors", {"wte.weight": ("F32", (50257, 768))})
    write_json(folder / name, {"weight_map": {"wte.weight": "part.safetensors"}})
    Path("link.json").symlink_to(folder / name)
    for output in (folder / name, "link.json"):
        assert "will not be overwritten" in refusal("stats", folder, "-o", output)
    for _ in range(2):
        assert call("stats", folder, "-o", folder / "report.json").returncode == 0


def test_an_output_does_not_replace_the_metadata_beside_a_profile():
    metadata = write_json("engine.profile.metadata.json", {"device_information": {}})
    assert "will not be overwritten" in refusal("stats", trtexec_profile(), "-o", metadata)


def flat_trace(calls, path="trace.json"):
    trace = Kineto()
    for number in range(calls):
        trace.add("cpu_op", "aten::linear", 10 * number, 5, **LINEAR)
    return trace.write(path)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_a_whole_file_or_none(ending):
    Path("out").mkdir()
    words = [PROGRAM, "stats", flat_trace(20_000), "--top=1", "--save", "out/a.layerheat"]
    with subprocess.Popen(
        words, stdout=subprocess.DEVNULL, preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL)
    ) as process:
        while process.poll() is None and not any(Path("out").iterdir()):
            pass
        process.send_signal(ending)
    assert [each.name for each in Path("out").iterdir()] == ["a.layerheat"]
    assert stats("out/a.layerheat", "--by", "op")["totals"]["macs"] == 20_000 * 8 * 64 * 32


@pytest.mark.parametrize(
    ("file", "shown"),
    [
        ("{home}/project/net.py", "project/net.py"),
        ("{here}/models/net.py", "models/net.py"),
        ("/home/someone/env/lib/python3.11/site-packages/timm/net.py", "timm/net.py"),
        ("/Users/someone/net.py", "net.py"),
        ("C:\\Users\\someone\\project\\net.py", "project/net.py"),
        ("/scratch/someone/project/net.py", "project/net.py"),
        ("models/net.py", "models/net.py"),
    ],
)
def test_source_paths_are_relative_and_hold_no_home_folder(file, shown, monkeypatch):
    monkeypatch.setenv("HOME", "/data/someone")
    code = "class Net(torch.nn.Module):\n  def forward(self, x): return x + 1"
    exec(
        compile(code, file.format(home="/data/someone", here=Path.cwd()), "exec"),
        names := {"torch": torch},
    )
    model, x = names["Net"](), torch.ones(2)
    for result in (layerheat.stats(model, x), layerheat.stats(export(model, x))):
        assert result.to_dict()["nodes"][0]["source"] == f"{shown}:2"
        for name in ("a.html", "a.layerheat", "a.csv"):
            result.save(name)
            assert "someone" not in Path(name).read_text()
            assert os.fspath(Path.cwd()) not in Path(name).read_text()


def test_reports_have_a_tilde_for_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    model = shutil.copy(ROOT / "tests/data/cases/block.onnx", Path.cwd())
    assert (
        stats(model, "--save", "a.layerheat")["file"]
        == stats("a.layerheat")["saved_from"]
        == "~/block.onnx"
    )
    for command in ("stats", "compare"):
        for form in ("json", "csv", "markdown"):
            assert str(Path.cwd()) not in call(command, model, model, "--format", form).stdout


def test_an_output_replaces_no_blob_of_the_hubs_cache():
    for folder in ("blobs", "snapshots/aaaa"):
        Path("models--a--b", folder).mkdir(parents=True)
    write_config({"model_type": "gpt2"}, "models--a--b/snapshots/aaaa")
    blob = write_json("models--a--b/blobs/0123", {"weight_map": {}})
    assert "will not be overwritten" in refusal("stats", "models--a--b", "-o", blob)


def test_a_name_cannot_steer_the_terminal_through_repr():
    result = layerheat.stats(flat_trace(2, "a\x1b]0;title\x07.json"))
    assert "\x1b" not in repr(result) + repr(layerheat.compare(result, result))


@torch.library.custom_op("written::twice", mutates_args=())
def twice(x: torch.Tensor) -> torch.Tensor:
    return x * 2


twice.register_fake(torch.empty_like)


def test_an_unknown_total_is_null_from_every_source():
    model, x = Calling(lambda _, x: twice(x).relu()), torch.ones(4)
    live = layerheat.stats(model, x)
    live.save("a.layerheat")
    for totals in (live.totals, stats("a.layerheat")["totals"], stats(export(model, x))["totals"]):
        assert (totals["macs"], totals["flops"]) == (None, 4)


def test_gzipped_json_is_not_refused_for_its_gzip():
    Path("other.json.gz").write_bytes(gzip.compress(b'{"rocprofiler-sdk-tool": []}'))
    assert "not a trace from trtexec, ONNX Runtime or torch.profiler" in refusal(
        "stats", "other.json.gz"
    )
    with gzip.open("model.gz", "wb") as file:
        shutil.copyfileobj((ROOT / "tests/data/cases/block.onnx").open("rb"), file)
    assert "Unpack it" in refusal("stats", "model.gz")


def test_layer_files_of_tensorrt_11_and_with_an_open_batch():
    def report(change):
        layers = json.loads(json.dumps(LAYERS))
        for layer in layers:
            for tensor in layer["Inputs"] + layer["Outputs"]:
                change(tensor)
        return stats(trtexec_profile(), "--layers", write_json("layers.json", {"Layers": layers}))

    def split(tensor):
        half = "16" in tensor.pop("Format/Datatype")
        tensor |= {"Datatype": "Half" if half else "Float", "Format": "Row major linear format"}

    usual = report(dict)
    assert report(split)["totals"] == usual["totals"]
    assert usual["profile"]["samples_per_second"] == pytest.approx(2 / 40e-6)
    opened = report(lambda tensor: tensor["Dimensions"].__setitem__(0, -1))
    assert (opened["profile"]["samples_per_second"], opened["totals"]["macs"]) == (None, None)


def test_a_long_run_is_traced_one_step_at_a_time():
    """The profiler's memory grows with the calls in one trace."""
    code = """
        from layerheat import _kineto
        calls, plain_trace = [], _kineto.trace
        def trace(*args, **options):
            found = plain_trace(*args, **options)
            calls.append(sum(event.name() == "aten::sigmoid" for event in found.events()))
            return found
        _kineto.trace = trace
        model = nn.Sequential(*[nn.Sigmoid()] * 3000)
        report = layerheat.profile(model, torch.ones(2), runs=3, warmup=0).to_dict()
        timing = report["profile"]
        result = calls, timing["settings"]["profiled_runs"], timing["placed_share"]
        """
    assert in_new_python(code) == [[3000] * 4, 3, 1]  # The fourth trace is that of the memory.
