"""Running options, sweeps, memory, and ONNX Runtime's fusions."""

import re
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from support import (
    ask,
    call,
    export,
    export_onnx,
    profile,
    refusal,
    rewrite,
    script,
    trace,
    write_onnx,
)
from torch import nn


class Dense(nn.Linear):
    """With the bias last, where ONNX Runtime's pattern looks for it."""

    def forward(self, x):
        return x @ self.weight.t() + self.bias


class Layer(nn.Module):
    """BERT's first form of a layer, which ONNX Runtime fuses into one attention node."""

    def __init__(self, width=32, heads=4):
        super().__init__()
        self.query, self.key, self.value, self.out = (Dense(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)
        self.first, self.second = nn.LayerNorm(width), nn.LayerNorm(width)
        self.heads, self.width = heads, width

    def split(self, x):
        return x.view(x.size(0), x.size(1), self.heads, self.width // self.heads)

    def forward(self, x, mask):
        query = self.split(self.query(x)).permute(0, 2, 1, 3)
        key = self.split(self.key(x)).permute(0, 2, 3, 1)
        value = self.split(self.value(x)).permute(0, 2, 1, 3)
        weights = (query @ key / (self.width // self.heads) ** 0.5 + mask).softmax(-1)
        mixed = (weights @ value).permute(0, 2, 1, 3)
        x = self.first(self.out(mixed.reshape(mixed.size(0), mixed.size(1), self.width)) + x)
        return self.second(self.down(nn.functional.gelu(self.up(x))) + x)


class Encoder(nn.Module):
    def __init__(self, fill=-10000.0):
        super().__init__()
        self.embedding, self.norm = nn.Embedding(50, 32), nn.LayerNorm(32)
        self.layers, self.fill = nn.ModuleList([Layer(), Layer()]), fill

    def forward(self, ids, mask):
        x = self.norm(self.embedding(ids))
        mask = (1.0 - mask.unsqueeze(1).unsqueeze(2).to(torch.float32)) * self.fill
        for layer in self.layers:
            x = layer(x, mask)
        return x


TOKENS = torch.ones(2, 16, dtype=torch.long), torch.ones(2, 16, dtype=torch.long)


def executed_operators(path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = "optimized.onnx"
    onnxruntime.InferenceSession(path, options)
    return [node.op_type for node in onnx.load("optimized.onnx").graph.node]


@pytest.mark.parametrize("level", ["none", "basic", "extended", "all"])
def test_fused_attention_is_mapped_back(level):
    axes = {name: {0: "batch", 1: "length"} for name in ("ids", "mask")}
    path = export_onnx(
        Encoder().eval(), *TOKENS, input_names=list(axes), dynamic_axes=axes, opset_version=11
    )
    assert executed_operators(path).count("Attention") == 2
    report = profile(path, "--optimize", level, "--dim", "length=16")
    assert report["profile"]["unattributed_us"] == 0
    nodes = report["nodes"]
    leader = {n["name"]: n["id"] if n["fused_into"] is None else n["fused_into"] for n in nodes}
    assert all(nodes[leader[n["name"]]]["latency_us"] is not None for n in nodes if n["macs"])
    for layer in ("/layers.0/", "/layers.1/"):
        parts = ("query/MatMul", "key/MatMul", "value/MatMul", "MatMul", "Softmax", "MatMul_1")
        groups = {leader[layer + part] for part in parts}
        assert len(groups) == (1 if level in ("extended", "all") else len(parts))
        assert leader[layer + "out/MatMul"] not in groups


class Probe(nn.Module):
    """Fails unless its weights, constants and new tensors all have the type of its input."""

    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(256, 256)

    def forward(self, x):
        y = self.linear(x) @ torch.ones(256, 256)
        return (
            y.masked_fill(y > 1, torch.finfo(torch.float32).min).to(torch.float32)
            @ self.linear.weight
        )


@pytest.mark.parametrize("write", [trace, export])
@pytest.mark.parametrize("precision", ["fp16", "bf16"])
def test_a_lower_precision_halves_the_memory_and_the_traffic(write, precision):
    path = write(Probe(), torch.randn(512, 256))
    full, half = profile(path, "--precision", "fp32"), profile(path, "--precision", precision)
    assert half["profile"]["settings"]["precision"] == precision
    first = [next(n for n in report["nodes"] if n["macs"]) for report in (full, half)]
    traffic = [n["bytes_per_second"] * n["latency_us"] / 1e6 for n in first]
    elements = 2 * 512 * 256 + 256 * 256 + 256
    assert traffic == pytest.approx([4 * elements, 2 * elements])
    assert half["profile"]["peak_memory_bytes"] < full["profile"]["peak_memory_bytes"]


@pytest.mark.parametrize("write", [trace, export])
def test_a_mask_of_the_lowest_float_runs_in_fp16(write):
    path = write(Encoder(torch.finfo(torch.float32).min).eval(), *TOKENS)
    assert profile(path, "--precision", "fp16", "--deterministic")["profile"]["nodes_us"] > 0


class Wide(nn.Module):
    def forward(self, x):
        return (x.sin() * x.cos()).sum(1)


def sweepable(form):
    x = torch.randn(2, 100_000)
    if form == "onnx":
        return export_onnx(Wide(), x, input_names=["x"], dynamic_axes={"x": {0: "n"}})
    if form == "pt2":
        return export(Wide(), x, dynamic_shapes=({0: torch.export.Dim("n")},))
    return trace(Wide(), x)


@pytest.mark.parametrize("form", ["onnx", "pt", "pt2"])
def test_a_profile_has_a_timeline_of_its_operators(form):
    options = "--chart", "timeline", "--metric", "latency", "--device", "cpu", "--runs", 5
    call("render", sweepable(form), *options, "-o", "timeline.svg")
    texts = re.findall(r">([^<]*)</text", Path("timeline.svg").read_text().lower())
    assert sum(text.startswith("host thread") for text in texts) == 1
    # Only a wide bar has room for its name, and one of these takes a quarter of the run.
    assert {"sin", "cos", "mul", "sum", "reducesum"} & set(texts)


@pytest.mark.parametrize("form", ["onnx", "pt", "pt2"])
def test_a_sweep_runs_each_batch(form):
    report = profile(sweepable(form), "--batch", "3,1,8", "--frames-per-sample", 2)
    assert report["inputs"][0]["shape"] == [3, 100_000]
    sweep = report["profile"]["sweep"]
    assert [point["batch"] for point in sweep] == [3, 1, 8]
    assert sweep[0]["latency_us"] == report["profile"]["latency_us"]["median"]
    for point in sweep:
        assert point["frames_per_second"] == pytest.approx(
            2e6 * point["batch"] / point["latency_us"]
        )
        # The input, and two or three tensors of its size: the product may replace a factor.
        # ONNX Runtime's arena hands out blocks of up to twice the size that was asked for.
        most = 1 + 3 * (2 if form == "onnx" else 1)
        assert 3 <= point["peak_memory_bytes"] / (400_000 * point["batch"]) <= most + 0.01


def test_a_sweep_repeats_real_data():
    np.save("ids.npy", np.array([[3, 4], [5, 6]]))
    nodes = "y = Gather(table, ids)"
    path = write_onnx(f"g (int64[n, 2] ids) => (float[] y) {{ {nodes} }}", table=np.ones(7, "f"))
    report = profile(path, "--data", "ids.npy", "--batch", 5, "--tensor-stats")
    assert report["inputs"][0]["shape"] == [5, 2]
    assert report["nodes"][0]["output_shapes"] == [[5, 2]]


def test_a_trace_that_fixes_its_batch_says_so():
    class Fixed(nn.Module):
        def forward(self, x):
            return x.view(2, 3)

    assert "5x3" in refusal("profile", trace(Fixed(), torch.ones(2, 3)), "--batch", "2,5")


def test_running_out_of_memory_is_a_message_and_ends_no_sweep():
    """A cube of 100,000 floats a side fits in no address space."""

    def run(*arguments):
        return call("profile", path, "--device", "cpu", "--runs", 1, *arguments)

    nodes = "n = Shape<end=1>(x) c = Concat<axis=0>(n, n, n) e = Expand(x, c) y = ReduceSum(e)"
    path = write_onnx(f"g (float[n, 1] x) => (float[] y) {{ {nodes} }}")
    alone = run("--batch", "100000")
    assert (alone.returncode, "ran out of memory" in alone.stderr) == (3, True)
    swept = run("--batch", "1,100000,2", "--by", "batch", "--format", "csv")
    assert (swept.returncode, "ran out of memory" in swept.stderr) == (0, True)
    assert [line.split(",")[1] != "" for line in swept.stdout.splitlines()[1:]] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("level", ["none", "basic", "all"])
def test_the_work_of_an_fp16_model_is_not_called_a_cast(level):
    """Most of the CPU's kernels take float32, so the runtime casts, and renames every tensor."""
    convolutions = nn.Conv2d(3, 16, 3), nn.ReLU(), nn.Conv2d(16, 16, 3), nn.ReLU()
    model = nn.Sequential(*convolutions, nn.Flatten(2), nn.Linear(144, 8), nn.Linear(8, 4))
    path = export_onnx(model.half().eval(), torch.randn(1, 3, 16, 16).half())
    report = profile(path, "--optimize", level)
    dense = [node for node in report["nodes"] if node["macs"]]
    assert len(dense) == 4
    assert all(node["latency_us"] is not None for node in dense)
    assert all("Conv" in " ".join(node["kernels"]) for node in dense[:2])
    assert report["profile"]["unattributed_us"] == 0


class PushedTranspose(nn.Module):
    """The runtime moves the Transpose below the split."""

    def forward(self, x):
        first, second = x.transpose(1, 2).split([20, 12], -1)
        return first @ first.transpose(2, 3), second @ second.transpose(2, 3)


class ChannelsLast(nn.Module):
    """Where the CPU has a blocked layout, changing to and from it does both Transposes."""

    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Conv2d(16, 16, 3), nn.Conv2d(16, 16, 1)
        self.norm = nn.LayerNorm(16)

    def forward(self, x):
        return self.second(self.norm(self.first(x).permute(0, 2, 3, 1)).permute(0, 3, 1, 2))


@pytest.mark.parametrize("model", [PushedTranspose, ChannelsLast])
def test_a_transpose_that_the_runtime_moves_keeps_its_time(model):
    nodes = profile(export_onnx(model().eval(), torch.randn(2, 16, 8, 32)))["nodes"]
    for node in nodes:
        if node["op"] == "Transpose" or node["macs"]:
            assert node["latency_us"] is not None or node["fused_into"] is not None, node["name"]


def test_peak_memory_holds_the_constants_that_the_runtime_folds():
    nodes = "big = Expand(row, size) table = Sqrt(big) y = MatMul(x, table)"
    weights = {"row": np.ones((1, 2048), "f"), "size": np.array([2048, 2048])}
    path = write_onnx(f"g (float[n, 2048] x) => (float[] y) {{ {nodes} }}", **weights)
    for point in profile(path, "--batch", "1,2")["profile"]["sweep"]:
        assert point["peak_memory_bytes"] == pytest.approx(4 * 2048**2, rel=0.01)


def quantized(form):
    if form == "pt":
        model = torch.ao.quantization.quantize_dynamic(nn.Sequential(nn.Linear(1024, 1024)))
        return trace(model, torch.randn(512, 1024))
    weights = {"w": np.ones((1024, 1024), np.int8), "s": np.float32(0.1), "z": np.uint8(0)}
    nodes = """a = DequantizeLinear(x, s, z) b = DequantizeLinear(w, s)
               c = MatMul(a, b) y = QuantizeLinear(c, s, z)"""
    return write_onnx(f"g (uint8[512, 1024] x) => (uint8[] y) {{ {nodes} }}", opset=17, **weights)


@pytest.mark.parametrize(
    ("form", "options", "arithmetic"),
    [("pt", [], "int8"), ("onnx", [], "int8"), ("onnx", ["--optimize", "none"], "float32")],
)
def test_a_node_is_held_against_the_peak_of_its_own_arithmetic(form, options, arithmetic):
    report = profile(quantized(form), *options)
    node = next(each for each in report["nodes"] if each["macs"])
    assert (node["arithmetic"], node["bound"]) == (arithmetic, "compute")
    peak = report["profile"]["limits"]["peaks"][arithmetic]
    assert node["limit_us"] == pytest.approx(2 * 512 * 1024**2 / peak * 1e6, rel=0.01)


def test_a_comparison_explains_a_quantized_model():
    plain = write_onnx(
        "g (float[512, 1024] x) => (float[] y) { y = MatMul(x, w) }",
        w=np.ones((1024, 1024), np.float32),
    )
    Path(plain).rename("plain.onnx")
    options = ["--profile", "--runs", 2, "--device", "cpu", "--optimize", "none"]
    report = ask("compare", "plain.onnx", quantized("onnx"), *options)
    assert "Of B's quantized layers, 1 ran in floating point." in report["summary"]
    assert any(
        "activations and FLOPs include QuantizeLinear" in note for note in report["warnings"]
    )


def test_an_opset_past_the_runtimes_is_called_too_new():
    path = write_onnx("g (float[2] x) => (float[] y) { y = Relu(x) }", opset=26)
    message = refusal("profile", path, "--device", "cpu", status=3)
    assert "too new for ONNX Runtime" in message
    assert "--input" not in message


@pytest.mark.parametrize(
    ("write", "entry", "old", "new", "lacking"),
    [
        (trace, ".py", b"torch.sin(", b"torch.sin_of_2030(", "the operator aten::sin_of_2030"),
        (trace, ".py", b"torch.sin(x", b"torch.sin(x, 1, 2", "a form of an operator"),
        (trace, "/version", b"3", b"99", "its archive's version"),
        (export, "model.json", b"aten.sin.", b"aten.sin_of_2030.", "operator aten::sin_of_2030"),
        (export, "model.json", b'"name": "dim"', b'"name": "axis"', "argument 'axis' of aten::sum"),
    ],
)
def test_a_file_of_a_later_pytorch_is_called_too_new(write, entry, old, new, lacking):
    path = rewrite(write(Wide(), torch.ones(2, 3)), entry, lambda data: data.replace(old, new))
    message = call("profile", path, "--device", "cpu").stderr
    assert "too new for LibTorch" in message
    assert lacking in message


class Casts(nn.Linear):
    def forward(self, x):
        with torch.autocast("cpu", dtype=torch.bfloat16):
            return x @ self.weight


def test_a_scripted_autocast_block_is_applied():
    model = nn.Sequential(Casts(4, 4))
    report = profile(script(model), "--input", "2x4")
    (product,) = [node for node in report["nodes"] if node["macs"]]
    assert (product["arithmetic"], product["bytes_written"]) == ("bfloat16", 2 * 4 * 2)
    assert {node["module"] for node in report["nodes"]} == {"0"}
    assert report["totals"]["status"] == "exact"


class Drifts(nn.Module):
    """Each run would move its weight, its buffer and its input further past the table's end."""

    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(1), requires_grad=False)
        self.register_buffer("count", torch.zeros(1))
        self.register_buffer("table", torch.zeros(12))

    def forward(self, x):
        index = self.weight.add_(1) + self.count.add_(1) + x.add_(1)
        return self.table.index_select(0, index.long())


@pytest.mark.parametrize("write", [lambda model, _: script(model), trace, export])
def test_no_run_changes_what_the_next_one_measures(write):
    path = write(Drifts(), torch.zeros(1))
    report = profile(path, "--input", "1", "--warmup", 30)
    assert report["profile"]["settings"]["runs"] == 3
