"""Sums over repeated blocks and types, and the choice of rows, against closed forms."""

import csv

import pytest
import torch
from decoder import INNER, WIDTH, write_decoder
from support import ask, call, export, export_onnx, profile, refusal, stats, trace, write_onnx
from torch import nn

MLP_MACS = 2 * WIDTH * INNER
ATTENTION_MACS = 4 * WIDTH * WIDTH + 2 * WIDTH * 2  # One new token, and one in the cache.


class Mlp(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1, self.fc2 = nn.Linear(8, 32), nn.Linear(32, 8)

    def forward(self, x):
        return self.fc2(self.fc1(x).relu())


class Layer(nn.Module):
    def __init__(self):
        super().__init__()
        self.mix, self.mlp = nn.Sequential(nn.Sequential(nn.Linear(8, 8))), Mlp()

    def forward(self, x):
        return x + self.mlp(self.mix(x))


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(*(Layer() for _ in range(12)))

    def forward(self, x):
        return self.layers(x)


def by_name(rows, key="module"):
    return {row[key]: (row["count"], row["macs"]) for row in rows}


WRITERS = {
    "traced": trace,
    "pt2": export,
    "onnx": export_onnx,
    "dynamo": lambda *arguments: export_onnx(*arguments, dynamo=True),
}


@pytest.mark.parametrize("form", WRITERS)
def test_blocks_and_types_in_every_format(form):
    path = WRITERS[form](Model().eval(), torch.randn(1, 8))
    report = stats(path, "--input", "1x8", "--by", "block")
    blocks = by_name(report["blocks"])
    assert blocks["layers.*"] == (12, 12 * (64 + 512))
    assert blocks["layers.*.mlp"] == (12, 12 * 512)
    assert blocks["layers.*.mlp.fc1"] == blocks["layers.*.mlp.fc2"] == (12, 12 * 256)
    module = stats(path, "--input", "1x8", "--by", "module")["modules"][0]
    assert [key for key in report["blocks"][0] if key != "count"] == list(module)
    assert list(report["blocks"][0])[-2:] == ["count", "held_bytes"]

    done = call("stats", path, "--input", "1x8", "--by", "type")
    assert ("records no classes" in done.stderr) == (form == "onnx")
    types = by_name(stats(path, "--input", "1x8", "--by", "type")["types"], "type")
    assert types["Gemm" if form == "onnx" else "Linear"] == (36, 12 * (64 + 512))
    if form != "onnx":
        assert types["Mlp"] == (12, 12 * 512)
        assert types["Sequential"][1] == 12 * (64 + 512)  # One inside another counts once.


def test_blocks_with_no_names_are_found_with_their_halves():
    path = write_decoder("model.onnx", named=False)
    blocks = by_name(stats(path, "--by", "block")["blocks"])
    assert blocks["block1.*.attention"] == (6, 6 * ATTENTION_MACS)
    assert blocks["block1.*.mlp"] == (6, 6 * MLP_MACS)
    assert "block1.*.mlp \N{MULTIPLICATION SIGN}6 takes the most" in call("stats", path).stdout


def test_numbers_in_a_name_are_summed_only_in_a_list():
    layers = {f"dense{index}": nn.Linear(4, 4) for index in range(1, 7)}
    layers |= {"head1": nn.Linear(4, 2), "head2": nn.Linear(2, 1)}
    model = nn.Sequential()
    for name, layer in layers.items():
        model.add_module(name, layer)
    blocks = by_name(stats(export(model, torch.randn(1, 4)), "--by", "block")["blocks"])
    assert blocks == {"dense*": (6, 96), "head1": (1, 8), "head2": (1, 2)}


def test_rows_are_sorted_and_cut_alike_in_every_format():
    path = write_decoder("model.onnx")
    options = [path, "--by", "block", "--depth", 3, "--sort", "MACs", "--top", 3]
    wanted = ["layers", "layers.*", "layers.*.mlp"]
    assert [row["module"] for row in stats(*options)["blocks"]] == wanted
    rows = csv.DictReader(call("stats", *options, "--format", "csv").stdout.splitlines())
    assert [row["module"] for row in rows] == wanted
    lines = call("stats", *options).stdout.splitlines()
    assert [line.split()[0] for line in lines[2:6]] == [*wanted, "(3"]

    everything = stats(path)["nodes"]
    flops = sorted((node["flops"] for node in everything), reverse=True)
    assert [node["flops"] for node in stats(path, "--top", 20)["nodes"]] == flops[:20]
    assert [node["flops"] for node in stats(path, "--sort", "flops:asc")["nodes"]] == flops[::-1]
    names = [node["name"] for node in stats(path, "--sort", "name")["nodes"]]
    assert names == sorted(node["name"] for node in everything)
    assert {node["op"] for node in stats(path, "--depth", 2)["nodes"]} == {"Add"}
    assert len(stats(path, "--by", "op", "--top", 1)["nodes"]) == len(everything)


def test_several_models_are_sorted_too():
    small, large = write_decoder("small.onnx", layers=1), write_decoder("large.onnx", layers=2)
    assert [each["file"] for each in stats(small, large, "--top", 1)["models"]] == [large]


def test_a_wrong_column_is_refused_before_the_model_is_read():
    message = refusal("profile", "absent.onnx", "--sort", "speed")
    assert "no column 'speed'" in message
    assert "latency_us" in message


def test_an_unknown_figure_sorts_last():
    path = write_onnx("""g (float[1,4] x) => (float[1,4] z) {
        y = local.Strange(x)
        z = Relu(x) }""")
    for order in ("flops", "flops:asc"):
        assert [node["flops"] for node in stats(path, "--sort", order)["nodes"]] == [4, None]


def test_people_read_modules_in_the_order_of_execution():
    path = write_onnx("""g (float[1,4] x) => (float[1,4] z) {
        ["/late/Constant"] c = Constant<value_float=2.0>()
        ["/early/Relu"] y = Relu(x)
        ["/late/Mul"] z = Mul(y, c) }""")
    lines = call("stats", path, "--by", "module").stdout.splitlines()
    assert [line.split()[0] for line in lines[2:4]] == ["early", "late"]
    assert [row["module"] for row in stats(path, "--by", "module")["modules"]] == ["late", "early"]


def test_a_blocks_time_is_that_of_its_nodes():
    report = profile(write_decoder("model.onnx"), "--by", "block", "--optimize", "none")
    own = [node["latency_us"] or 0 for node in report["nodes"] if ".mlp" in node["module"]]
    block = next(row for row in report["blocks"] if row["module"] == "layers.*.mlp")
    assert block["latency_us"] == pytest.approx(sum(own))


def test_a_comparison_sums_blocks_and_says_where_the_difference_is():
    a, b = write_decoder("a.onnx"), write_decoder("b.onnx", inner=2 * INNER)
    report = ask("compare", a, b, "--by", "block")
    deltas = {row["module"]: row["delta"]["macs"] for row in report["blocks"]}
    assert (deltas["layers.*.mlp"], deltas["layers.*.attn"]) == (6 * MLP_MACS, 0)
    first = call("compare", a, b).stdout.splitlines()[0]
    assert first.startswith("Compared with A, B has ")
    assert "% more FLOPs" in first
    assert first.endswith("is in layers.*.mlp.")

    fewer = write_decoder("fewer.onnx", layers=1)
    report = ask("compare", a, fewer, "--by", "block", "--depth", 3, "--top", 3)
    assert [(row["module"], row["count"]) for row in report["blocks"]][2] == ("layers.*.mlp", 6)
    assert report["blocks"][2]["delta"]["macs"] == -5 * MLP_MACS


def test_repeated_notes_become_one():
    lines = "\n".join(f"y{index} = local.Strange{index}(x)" for index in range(5))
    report = stats(write_onnx(f"g (float[1,4] x) => (float[1,4] y0) {{ {lines} }}"))
    (note,) = (each for each in report["warnings"] if "No cost rule" in each)
    assert "Strange0, Strange1, Strange2, Strange3, Strange4" in note
    assert note.endswith("(5 such notes)")


def test_found_blocks_hold_the_named_layers_that_their_boxes_hold():
    lines = (
        f'["/fc{n}/MatMul"] a{n} = MatMul(y{n}, w) ["/act{n}/Relu"] b{n} = Relu(a{n})'
        f" c{n} = Neg(b{n}) y{n + 1} = Add(y{n}, c{n})"
        for n in range(12)
    )
    text = f"g (float[1,4] y0) => (float[1,4] y12) {{ {' '.join(lines)} }}"
    report = stats(write_onnx(text, w=torch.eye(4)), "--by", "block", "--depth", 1)
    assert by_name(report["blocks"]) == {"block1.*": (12, 12 * 16)}
    assert sum(row["flops"] for row in report["blocks"]) == report["totals"]["flops"]
