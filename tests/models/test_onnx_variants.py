"""ONNX as old converters, quantizers and ONNX Runtime itself write it, and odd names of sizes."""

import json
import random
import re
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from support import (
    ROOT,
    ask,
    call,
    check_shapes,
    exact_totals,
    export_onnx,
    profile,
    refusal,
    stats,
    torch_macs,
    write_onnx,
)
from torch import nn


def ones(*shape):
    return np.ones(shape, np.float32)


def result_shape(path):
    report = stats(path)
    assert report["totals"]["status"] == "exact", report["warnings"]
    return report["nodes"][-1]["output_shapes"][0]


@pytest.mark.parametrize("seed", range(6))
def test_windows_have_the_shapes_that_the_runtime_gives(seed):
    rng = random.Random(seed)
    lines, weights = [], {}
    for index in range(20):
        op = rng.choice(["ConvTranspose", "ConvTranspose", "Conv", "MaxPool", "AveragePool"])
        kernel, strides = ([rng.randint(1, most) for _ in "hw"] for most in (4, 3))
        padding = rng.choice(["SAME_UPPER", "SAME_LOWER", "VALID", "NOTSET"])
        if "Pool" in op:
            kernel = [max(pair) for pair in zip(kernel, strides, strict=True)]
        settings = f'kernel_shape = {kernel}, strides = {strides}, auto_pad = "{padding}"'
        if op == "ConvTranspose":
            settings += f", output_padding = {[rng.randrange(each) for each in strides]}"
            settings += f", dilations = {[rng.randint(1, 2) for _ in 'hw']}"
        weights[f"w{index}"] = ones(2, 2, *kernel)
        operands = f"x, w{index}" if "Conv" in op else "x"
        lines.append(f"y{index} = {op} <{settings}> ({operands})")
    text = f"g (float[1,2,7,8] x) => (float[] y0) {{ {' '.join(lines)} }}"
    path = write_onnx(text.replace("float[] y0", "float[a,b,c,d] y0"), **weights)
    assert check_shapes(path, {"x": ones(1, 2, 7, 8)}) == []


@pytest.mark.parametrize(
    ("opset", "node", "shape"),
    [
        (1, "Crop <border = [1, 2, 3, 0]> (x)", [1, 2, 4, 4]),
        (9, "Crop <border = [1, 1, 0, 0], scale = [3, 5]> (x)", [1, 2, 3, 5]),
        (6, "Upsample <height_scale = 2.0, width_scale = 1.5> (x)", [1, 2, 12, 12]),
        (7, "Upsample <scales = [1.0, 1.0, 0.5, 3.0]> (x)", [1, 2, 3, 24]),
        (9, "Slice <starts = [1, -3], ends = [99, -1], axes = [-1, -2]> (x)", [1, 2, 2, 7]),
        (1, "Slice <starts = [0, 1], ends = [1, 2]> (x)", [1, 1, 6, 8]),
        (1, "Reshape <shape = [0, -1]> (x)", [1, 96]),
        (1, "Pad <paddings = [0, 0, 1, 2, 0, 0, 3, 4]> (x)", [1, 2, 10, 14]),
        (1, "Concat <axis = 1> (x, x)", [1, 4, 6, 8]),
        (1, "LeakyRelu (x)", [1, 2, 6, 8]),
        (8, "ScaledTanh <alpha = 1.0, beta = 2.0> (x)", [1, 2, 6, 8]),
        (8, "ThresholdedRelu (x)", [1, 2, 6, 8]),
        (8, "ConstantFill <extra_shape = [3]> (x)", [1, 2, 6, 8, 3]),
    ],
)
def test_early_operators(opset, node, shape):
    text = f"g (float[1,2,6,8] x) => (float[a] y) {{ y = {node} }}"
    assert result_shape(write_onnx(text, opset=opset)) == shape


@pytest.mark.parametrize("domain", ["qonnx.custom_op.general", "onnx.brevitas"])
@pytest.mark.parametrize("op", ["Quant", "BipolarQuant"])
def test_qonnx_quantizers(domain, op):
    rest = "s, z, bits" if op == "Quant" else "s"
    text = f"""g (float[2,3] x) => (float[2,5] y) {{
        a = {domain}.{op} (x, {rest})  b = {domain}.{op} (w, {rest})  y = MatMul(a, b) }}"""
    settings = {"s": ones(1), "z": ones(), "bits": ones()} if op == "Quant" else {"s": ones(1)}
    totals = exact_totals(write_onnx(text, w=ones(3, 5), **settings))
    assert (totals["params"], totals["macs"]) == (15, 30)


class Residual(nn.Module):
    def __init__(self, inputs):
        super().__init__()
        self.first = nn.Conv2d(inputs, 32, 3, padding=1)
        self.depthwise = nn.Conv2d(32, 32, 3, padding=1, groups=32)
        self.last = nn.Conv2d(32, 16, 1)

    def forward(self, x):
        x = nn.functional.max_pool2d(self.first(x).relu(), 3, 2, ceil_mode=True)
        x = nn.functional.interpolate((self.depthwise(x) + x).relu(), scale_factor=2.0)
        return nn.functional.adaptive_avg_pool2d(self.last(x), 1)


@pytest.mark.parametrize("channels", [3, 16, 20])
def test_the_runtimes_blocked_layout(channels):
    model, x = Residual(channels).eval(), torch.randn(2, channels, 10, 10)
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = "blocked.onnx"
    options.log_severity_level = 3
    onnxruntime.InferenceSession(export_onnx(model, x, input_names=["x"]), options)
    if not any(node.domain.endswith("nchwc") for node in onnx.load("blocked.onnx").graph.node):
        pytest.skip("this processor has no blocked layout")
    assert check_shapes("blocked.onnx", {"x": x.numpy()}) == []
    if channels != 20:  # Which is padded to a whole block.
        assert exact_totals("blocked.onnx")["macs"] == torch_macs(model, x)


def named(*sizes, **metadata):
    """A model with an input for each list of sizes."""
    inputs = [onnx.helper.make_tensor_value_info(f"x{i}", 1, each) for i, each in enumerate(sizes)]
    nodes = [onnx.helper.make_node("Relu", [each.name], [each.name + "y"]) for each in inputs]
    if len(sizes[0]) == 4:
        nodes.append(onnx.helper.make_node("MaxPool", ["x0"], ["z"], kernel_shape=[1, 1]))
    graph = onnx.helper.make_graph(nodes, "g", inputs, [onnx.ValueInfoProto(name="x0y")])
    model = onnx.helper.make_model(graph, opset_imports=[onnx.helper.make_opsetid("", 21)])
    onnx.helper.set_model_props(model, metadata)
    onnx.save(model, "model.onnx")
    return "model.onnx"


@pytest.mark.parametrize(
    "formula",
    [
        "a+b",
        "2*a + 1",
        "(a - b)*3",
        "a//2",
        "floor(a/2) + b",
        "a**2",
        "Max(a, b + 9)",
        "a % 4",
        "8",
    ],
)
def test_a_size_follows_its_formula(formula):
    wanted = eval(formula, {"a": 7, "b": 3, "floor": np.floor, "Max": max})
    given = stats(named(["a", "b"], [formula]), "--dim", "a=7", "--dim", "b=3")["inputs"][1]
    assert (given["shape"], given["assumed"]) == ([wanted], False)


def test_a_formula_settles_the_name_in_it():
    path = named(["past"], ["seq"], ["past + seq"])
    inputs = stats(path, "--input", "x1=2", "--input", "x2=9")["inputs"]
    assert (inputs[0]["shape"], inputs[0]["assumed"]) == ([7], False)
    assert stats(path, "--dim", "seq=4")["inputs"][2]["assumed"]
    assert "comes to -1" in refusal("stats", named(["a"], ["a - 3"]), "--dim", "a=2")
    assert stats(named(["2*n"]), "--dim", "n=4")["inputs"][0]["shape"] == [8]


@pytest.mark.parametrize("name", ["batch-size", "sequence length", "-1", "N/A", "unk__1", "a+"])
def test_other_names_are_only_names(name):
    given = stats(named([name]))["inputs"][0]
    assert (given["shape"], given["assumed"]) == ([1], True)
    assert stats(named([name]), f"--dim={name}=5")["inputs"][0]["shape"] == [5]


def test_an_images_size_is_that_of_the_metadata_or_gets_a_loud_note():
    for sizes, size, shape in [
        (["n", 3, "h", "w"], "[48, 64]", [1, 3, 48, 64]),
        ([1, None, None, 3], "32", [1, 32, 32, 3]),
    ]:
        report = stats(named(sizes, imgsz=size))
        assert report["inputs"][0]["shape"] == shape
        assert "image, because" not in " ".join(report["warnings"])
        assert "a 1\N{MULTIPLICATION SIGN}1 image" in stats(named(sizes))["warnings"][0]


STACKING = """g (float[64] x) => (float[a] y) <int64 n = {50}, bool go = {1}> {
    last, rows = Loop (n, go, x) <body = b (int64 i, bool c, float[64] h)
            => (bool d, float[64] k, float[64] r) {
        d = Identity(c)  k = Relu(h)  r = Neg(k) }>
    y = ReduceMax(rows) }"""
SCANNING = """g (float[64] x, float[50,64] xs) => (float[a] y) {
    last, rows = Scan (x, xs) <num_scan_inputs = 1, body = b (float[64] h, float[64] row)
            => (float[64] k, float[64] r) {
        k = Add(h, row)  r = Neg(k) }>
    y = ReduceMax(rows) }"""
GROWING = """g (float[64] x) => (float[a] y) <int64 n = {50}, bool go = {1}> {
    y = Loop (n, go, x) <body = b (int64 i, bool c, float[a] h) => (bool d, float[b] k) {
        d = Identity(c)  k = Concat <axis = 0> (h, x) }> }"""


@pytest.mark.parametrize(
    ("text", "rows"),
    [(STACKING, 50 + 2), (SCANNING, 50 + 2), (GROWING, 50 + 51)],
    ids=["stacking", "scanning", "growing"],
)
def test_the_peak_holds_what_a_loop_keeps(text, rows):
    """The stack with an old and a new state; or the last two states."""
    path = write_onnx(text)
    assert exact_totals(path, "--save", "a.layerheat")["peak_activation_bytes"] == rows * 64 * 4
    assert exact_totals("a.layerheat")["peak_activation_bytes"] == rows * 64 * 4


def test_the_peak_beside_an_unknown_branch_is_a_lower_bound():
    text = """g (bool c, float[4] x) => (float[a] y) <int64[1] n = {100}> {
        y = If (c) <then_branch = t () => (float[400] big) { big = Tile(x, n) },
                    else_branch = e () => (float[4] small) { small = Neg(x) }> }"""
    totals = stats(write_onnx(text))["totals"]
    assert "peak_activation_bytes" in totals["uncertain"]
    assert (totals["peak_activation_bytes"] or 0) <= 16


@pytest.mark.parametrize("draw", ["RandomUniformLike(x)", "Bernoulli(x)", "RandomNormalLike(x)"])
def test_shapes_from_random_numbers_repeat_and_say_so(draw):
    text = f"""g (float[9000] x) => (int64[a,b] y) <float half = {{0.5}}> {{
        r = {draw}  kept = Greater(r, half)  y = NonZero(kept) }}"""
    np.save("x.npy", ones(9000) / 2)
    runs = [stats(write_onnx(text), "--learn-shapes", "--data", "x.npy") for _ in range(3)]
    assert runs[0] == runs[1] == runs[2]
    assert "one seed" in runs[0]["warnings"][-1]


def test_an_archive_may_hold_more_than_the_inputs():
    path = write_onnx("g (float[n] x, float[m] z) => (float[n] y) { y = Neg(x) }")
    np.savez("all.npz", x=ones(3), z=ones(4), labels=np.arange(3), files=np.array(["a.png"]))
    report = profile(path, "--data", "all.npz", "--batch", "3,5")
    assert [each["shape"] for each in report["inputs"]] == [[3], [4]]
    assert "labels, files" in " ".join(report["warnings"])
    np.savez("ordered.npz", ones(3), ones(4), np.arange(3))
    assert stats(path, "--data", "ordered.npz")["inputs"][1]["shape"] == [4]
    np.savez("one.npz", image=ones(6))
    assert "x, z" in refusal("stats", path, "--data", "one.npz")
    assert stats(path, "--data", "one.npz", "--input", "z=2")["inputs"][0]["shape"] == [6]
    assert "no input 'typo'" in refusal("stats", path, "--data", "typo=one.npz")
    np.savez("text.npz", x=np.array(["a"]))
    assert "plain numbers" in refusal("stats", path, "--data", "text.npz")


@pytest.mark.parametrize("command", [["profile"], ["stats", "--tensor-stats"]])
def test_the_runtimes_errors_use_the_files_names(command):
    text = "g (float[2] left, int64[2] right) => (float[2] y) { [adder] y = Add(left, right) }"
    message = call(*command, write_onnx(text)).stderr
    assert "adder" in message
    assert not re.findall(r"\b[ntum]\d+\b", message)


def test_a_loop_that_is_too_long_to_record_is_refused_before_it_runs():
    text = GROWING.replace("{50}", "{4000000000}").replace("Concat <axis = 0>", "Add")
    assert "1,000,000 calls" in refusal("profile", write_onnx(text), status=3)


def test_a_loop_that_nearly_fills_the_recording_is_timed():
    text = GROWING.replace("{50}", "{60000}").replace("Concat <axis = 0>", "Add")
    report = ask("profile", write_onnx(text), "--device", "cpu", "--runs", 1, "--warmup", 9)
    assert max(node["profiled_calls"] or 0 for node in report["nodes"]) == 60000


class Spelled(nn.Module):
    def forward(self, x):
        y = nn.functional.layer_norm(x, [256], torch.full([256], 2.0), torch.ones(256))
        return nn.functional.gelu(y)


def test_a_fused_group_is_named_by_what_ran():
    path = export_onnx(Spelled(), torch.randn(64, 256), opset_version=13)
    report = profile(path, "--by", "op", "--save", "a.layerheat")
    timed = {row["op"] for row in report["ops"] if row["latency_us"] is not None}
    assert timed == {"LayerNormalization", "Gelu"}
    assert {node["fused_as"] for node in report["nodes"]} == {*timed, None}
    table = call("stats", "a.layerheat").stdout
    assert all(name in table for name in timed)


def test_a_view_that_copies_moves_bytes():
    text = """g (float[1,512] x) => (float[a,b] y) <int64[2] size = {2048, 512}> {
        e = Expand(x, size)  y = Transpose(e) }"""
    report = profile(write_onnx(text), "--optimize", "none")
    whole = 2048 * 512 * 4
    assert [node["bytes_moved"] for node in report["nodes"]] == [512 * 4 + whole, 2 * whole]
    assert [node["bound"] for node in report["nodes"]] == ["memory", "memory"]


def test_the_profilers_own_time_is_an_overhead():
    chain = " ".join(f"x{index + 1} = Neg(x{index})" for index in range(300))
    path = write_onnx(f"g (float[1] x0) => (float[1] x300) {{ {chain} }}")
    report = profile(path, "--optimize", "none")
    assert "profiler" in [each["kind"] for each in report["profile"]["overheads"]]
    winnable = sum(node["winnable_us"] or 0 for node in report["nodes"])
    assert winnable <= report["profile"]["latency_us"]["median"] * (1 + 1e-9)


@pytest.mark.parametrize(
    ("change", "kept"), [({}, True), ({"free_share": 0.001}, False), ({"taken": 1.5e9}, False)]
)
def test_limits_from_a_busy_machine_or_long_ago_are_measured_again(change, kept, monkeypatch):
    monkeypatch.setenv("LAYERHEAT_CACHE", "cache")
    path = write_onnx("g (float[2] x) => (float[2] y) { y = Neg(x) }")
    profile(path)
    (file,) = Path("cache/limits").glob("*.json")
    figures = json.loads(file.read_text()) | {"float32/peak": 1234, "free_share": 1} | change
    file.write_text(json.dumps(figures))
    assert (profile(path)["profile"]["limits"]["flops_per_second"] == 1234) == kept


def test_a_very_wide_graph_is_still_fused():
    lines = [f"a{i} = LeakyRelu <alpha = {i}.5> (x)" for i in range(1001)]
    lines.append(f"c = Concat <axis = 0> ({', '.join(f'a{i}' for i in range(1001))})")
    text = (
        f"g (float[1,4] x) => (float[a,b] y) {{ {' '.join(lines)} p = MatMul(c, w) y = Add(p, v) }}"
    )
    nodes = profile(write_onnx(text, w=ones(4, 4), v=ones(4)))["nodes"]
    assert nodes[-1]["fused_into"] == nodes[-2]["id"]
    assert all(node["latency_us"] is not None for node in nodes[:-1])


def test_an_operator_that_the_runtime_lacks_is_not_blamed_on_the_inputs():
    words = refusal("profile", ROOT / "tests/data/cases/unknown_operator.onnx", status=3)
    assert "lacks an operator" in words
    assert "--input" not in words
