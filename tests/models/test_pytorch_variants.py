"""PyTorch's less usual models: without weights, packed, sparse, complex, mapped and looping."""

import zipfile

import numpy as np
import pytest
import torch
from support import (
    ROOT,
    ask,
    call,
    exact_totals,
    export,
    profile,
    refusal,
    script,
    stats,
    torch_macs,
    torch_params,
    trace,
)
from torch import nn
from torch._higher_order_ops import while_loop
from torch._higher_order_ops.map import map as map_rows
from torch._higher_order_ops.scan import scan


class Of(nn.Module):
    """A function of a module that holds the given layers, parameters and buffers."""

    def __init__(self, function, **parts):
        super().__init__()
        self.function = function
        for name, part in parts.items():
            if isinstance(part, nn.Module | nn.Parameter):
                setattr(self, name, part)
            else:
                self.register_buffer(name, part)

    def forward(self, x):
        return self.function(self, x)


def tied_decoder():
    model = nn.Sequential(
        nn.Embedding(9, 4), nn.Linear(4, 9), nn.Linear(9, 4), nn.Linear(4, 9, bias=False)
    )
    model[3].weight = model[0].weight
    return model


def shared_layers():
    layer = nn.Linear(4, 4)
    return nn.Sequential(nn.Embedding(9, 4), layer, nn.Linear(4, 4), layer)


@pytest.mark.parametrize("make", [tied_decoder, shared_layers])
def test_ties_on_the_meta_device(make):
    with torch.device("meta"):
        path = export(make(), torch.zeros(1, 3, dtype=torch.long))
    assert exact_totals(path)["params"] == torch_params(make())
    assert "generated" in " ".join(profile(path)["warnings"])
    assert "meta device" in refusal("stats", path, "--tensor-stats")


@pytest.mark.parametrize("tied", [False, True])
def test_a_tie_that_cannot_be_told_passes_no_budget(tied):
    with torch.device("meta"):
        model = Of(lambda m, x: m.used(x), spare=nn.Linear(4, 4), used=nn.Linear(4, 4))
        if tied:
            model.spare.weight = model.used.weight
        path = export(model, torch.ones(4))
    totals = stats(path)["totals"]
    assert "params" in totals["uncertain"]
    assert totals["params"] <= torch_params(model)
    assert call("check", path, "--max", "params=30").returncode == 3


def unpacked(packed):
    return torch.stack([packed & 15, packed >> 4], -1).reshape(16, 64).float()


QUANTIZED = {
    "int4 kernel": (
        lambda m, x: torch._weight_int4pack_mm_for_cpu(x, m.w, 32, m.s),
        torch.ones(16, 32, dtype=torch.uint8),
        torch.ones(2, 16, 2),
    ),
    "int8 kernel": (
        lambda m, x: torch._weight_int8pack_mm(x, m.w, m.s),
        torch.ones(16, 64, dtype=torch.int8),
        torch.ones(16),
    ),
    "int8 cast": (
        lambda m, x: nn.functional.linear(x, m.w.to(x.dtype)) * m.s,
        torch.ones(16, 64, dtype=torch.int8),
        torch.ones(16),
    ),
    "int4 by hand": (
        lambda m, x: x @ (unpacked(m.w) * m.s).T,
        torch.ones(16, 32, dtype=torch.uint8),
        torch.ones(16, 1),
    ),
}


@pytest.mark.parametrize("save", [export, trace])
@pytest.mark.parametrize("as_parameter", [False, True])
@pytest.mark.parametrize("kind", QUANTIZED)
def test_weight_only_quantization(kind, as_parameter, save):
    function, weight, scales = QUANTIZED[kind]
    stored = nn.Parameter(weight, requires_grad=False) if as_parameter else weight
    totals = exact_totals(save(Of(function, w=stored, s=scales), torch.ones(2, 64)))
    assert (totals["params"], totals["macs"]) == (16 * 64, 2 * 16 * 64)
    assert (totals["param_bytes"], totals["buffers"]) == (weight.numel(), scales.numel())


ADJACENCY = torch.eye(6) + torch.eye(6).roll(1, 0)


@pytest.mark.parametrize(
    "function",
    [
        lambda m, x: torch.sparse.mm(m.a, x),
        lambda m, x: m.a @ x,
        lambda m, x: torch.addmm(x, m.a, x),
        lambda m, x: x.T @ m.a,
        lambda m, x: m.a.to_dense().to_sparse_csr() @ x,
    ],
)
def test_a_sparse_operand_costs_its_stored_elements(function):
    path = trace(Of(function, a=ADJACENCY.to_sparse()), torch.ones(6, 5))
    assert exact_totals(path)["macs"] == 12 * 5
    assert profile(path)["profile"]["nodes_us"] > 0


def test_an_export_needs_a_run_to_tell_what_is_stored():
    path = export(Of(lambda m, x: m.a.to_sparse() @ x, a=ADJACENCY), torch.ones(6, 5))
    assert "macs" in stats(path)["totals"]["uncertain"]
    assert exact_totals(path, "--learn-shapes")["macs"] == 12 * 5


@pytest.mark.parametrize("save", [export, trace])
@pytest.mark.parametrize(
    ("function", "macs", "flops"),
    [
        (lambda m, x: x @ m.w, 4 * 45, 8 * 45),
        (lambda m, x: torch.einsum("ab,bc->ac", x, m.w), 4 * 45, 8 * 45),
        (lambda _, x: x * x, 0, 6 * 15),
        (lambda _, x: x * x.real, 0, 2 * 15),
        (lambda _, x: x + x, 0, 2 * 15),
    ],
)
def test_complex_numbers_count_their_real_operations(function, macs, flops, save):
    model = Of(function, w=nn.Parameter(torch.ones(3, 3, dtype=torch.cfloat)))
    path = save(model, torch.ones(5, 3, dtype=torch.cfloat))
    totals = exact_totals(path)
    assert (totals["macs"], totals["flops"]) == (macs, flops)
    assert profile(path)["profile"]["nodes_us"] > 0


def counted_loop(m, x):
    return while_loop(lambda i, _: i < 3, lambda i, h: (i + 1, m.layer(h)), (torch.tensor(0), x))[1]


def scanned(m, x):
    def step(h, row):
        h = m.layer(h) + row
        return h, h.clone()

    return scan(step, torch.zeros(2, 4), x)[1]


def mapped_branches(m, x):
    return map_rows(lambda row: torch.cond(row.sum() > 0, m.layer, torch.sin, (row,)), x)


def unrolled_scan(m, x):
    rows = [torch.zeros(2, 4)]
    for row in x:
        rows.append(m.layer(rows[-1]) + row)
    return torch.stack(rows[1:])


# Each with a plain function that does the same work.
MAPPED = {
    "vmap": (lambda m, x: torch.vmap(m.layer)(x), lambda m, x: m.layer(x)),
    "nested vmap": (
        lambda m, x: torch.vmap(torch.vmap(m.layer))(x).relu(),
        lambda m, x: m.layer(x).relu(),
    ),
    "work outside the map": (
        lambda m, x: torch.vmap(lambda row: row + m.layer(m.layer.bias))(x),
        lambda m, x: x + m.layer(m.layer.bias),
    ),
    "scan": (scanned, unrolled_scan),
    "map": (lambda m, x: map_rows(m.layer, x), lambda m, x: m.layer(x)),
    "while_loop": (counted_loop, lambda m, x: m.layer(m.layer(m.layer(x)))),
    "cond in map": (mapped_branches, lambda m, x: torch.cat([m.layer(x[:2]), x[2:].sin()])),
}


@pytest.mark.parametrize("kind", MAPPED)
def test_mapped_and_looping_programs(kind):
    model, plain = (Of(function, layer=nn.Linear(4, 4)) for function in MAPPED[kind])
    plain.layer = model.layer
    x = torch.rand(5, 2, 4) * torch.tensor([1, 1, -1, -1, -1]).view(5, 1, 1)
    with torch.no_grad():
        path = export(model, x)
    np.save("x.npy", x.numpy())
    needs_run = kind in ("while_loop", "cond in map")
    assert stats(path)["totals"]["status"] == ("lower_bound" if needs_run else "exact")
    options = ("--data", "x.npy", "--learn-shapes")
    assert exact_totals(path, *options)["macs"] == torch_macs(plain, x)
    (layer,) = [node for node in profile(path, *options)["nodes"] if node["params"]]
    assert (layer["module"], layer["latency_us"] > 0) == ("layer", True)
    other = export(plain, x, path="plain.pt2")
    assert ask("compare", path, other, *options, "--outputs")["outputs"]["within"]


def test_a_scans_peak_is_its_stack_and_one_trip():
    with torch.no_grad():
        path = export(Of(scanned, layer=nn.Linear(4, 4)), torch.ones(50, 2, 4))
    assert exact_totals(path)["peak_activation_bytes"] == (50 + 2) * 8 * 4


class Collecting(nn.Module):
    def forward(self, x):
        rows = []
        for _ in range(10):
            x = x.sin()
            rows.append(x)
        return torch.stack(rows)


def test_a_scripts_peak_holds_the_list_that_a_loop_fills():
    assert exact_totals(script(Collecting()), "--input", "8")["peak_activation_bytes"] == 20 * 32


def test_a_transform_that_the_file_does_not_spell_out_is_not_exact():
    model = Of(lambda m, x: torch.func.jvp(m.layer, (x,), (x,))[1], layer=nn.Linear(4, 4))
    assert "macs" in stats(export(model, torch.ones(4)))["totals"]["uncertain"]


class Forces(nn.Module):
    def __init__(self, energy):
        super().__init__()
        self.energy = energy

    def forward(self, x):
        x = x.requires_grad_()
        gradient = torch.autograd.grad([self.energy(x).sum()], [x])[0]
        assert gradient is not None
        return gradient


@pytest.mark.parametrize(
    ("energy", "shape"),
    [
        (nn.Sequential(nn.Linear(3, 8), nn.SiLU(), nn.LayerNorm(8), nn.Linear(8, 2)), (5, 3)),
        (nn.Sequential(nn.Conv2d(2, 4, 3), nn.ReLU(), nn.MaxPool2d(2)), (1, 2, 6, 6)),
    ],
)
def test_a_gradient_in_forward_repeats_each_product(energy, shape):
    options = (script(Forces(energy)), "--input", shape)
    assert exact_totals(*options)["macs"] == 2 * torch_macs(energy, torch.ones(shape))
    nodes = profile(*options)["nodes"]
    assert next(node for node in nodes if node["op"] == "aten::grad")["latency_us"] > 0


def test_a_model_that_was_optimized_for_mobile_devices():
    """tests/data/README.md has the model."""
    path = ROOT / "tests/data/mobile.pt"
    totals = exact_totals(path, "--input", "1x2x8x8")
    assert totals["macs"] == 4 * 4 * 4 * 18 + 4 * 4 * 4 * 3 * 4 + 3 * 8 * 5 * 8
    assert totals["params"] == 76 + 51 + 45
    assert totals["flops"] == 2 * totals["macs"] + 2 * 64 + 192 + 120
    assert "XNNPACK" in " ".join(profile(path, "--input", "1x2x8x8")["warnings"])


def test_other_archives_are_named_with_a_way_forward():
    with torch.package.PackageExporter("package.pt") as package:
        package.extern("**")
        package.save_pickle("model", "model.pkl", nn.Linear(2, 2))
    assert "PackageImporter" in refusal("stats", "package.pt")
    with zipfile.ZipFile("old.pt2", "w") as archive:
        archive.writestr("serialized_exported_program.json", "{}")
    assert "torch.export.load" in refusal("stats", "old.pt2")


class Block(nn.Module):
    shared = nn.SiLU()

    def __init__(self, width):
        super().__init__()
        self.layer, self.act = nn.Linear(width, width + 1), self.shared

    def forward(self, x):
        return self.act(self.layer(x))


def test_a_shared_activation_is_charged_to_each_caller():
    tail = nn.Sequential(nn.Linear(5, 6), Block.shared)
    model = nn.Sequential(Block(2), nn.Sequential(Block(3), Block(4)), tail, Block(6))
    for save in (trace, export):
        nodes = stats(save(model, torch.ones(2)))["nodes"]
        found = [node["module"] for node in nodes if node["op"] == "aten::silu"]
        assert found == ["0.act", "1.0.act", "1.1.act", "2.1", "3.act"]


def test_a_reshape_that_copies_moves_bytes():
    model = Of(lambda _, x: (x.reshape(-1), x.permute(1, 0, 2).reshape(3, -1), x.mT.flatten(0, 1)))
    for save in (trace, export):
        nodes = profile(save(model, torch.ones(2, 3, 4)))["nodes"]
        moved = [n["bytes_moved"] for n in nodes if n["op"] in ("aten::reshape", "aten::flatten")]
        assert moved == [0, 192, 192]


def video():
    layers = [nn.Conv3d(3, 8, 3), nn.BatchNorm3d(8), nn.ReLU(inplace=True), nn.MaxPool3d(2)]
    return nn.Sequential(*layers, nn.AdaptiveAvgPool3d(1), nn.Flatten(), nn.Linear(8, 2)).eval()


def test_counting_a_script_needs_no_memory_for_its_activations(monkeypatch):
    """They would take 2 GB."""
    monkeypatch.setenv("LAYERHEAT_MEMORY_LIMIT", "1000")
    path, shape = trace(video(), torch.ones(1, 3, 8, 8, 8)), (512, 3, 16, 64, 64)
    with torch.device("meta"):
        macs = torch_macs(video(), torch.ones(shape))
    assert exact_totals(path, "--input", shape)["macs"] == macs
    words = refusal("profile", path, "--input", shape, "--device", "cpu", status=3)
    assert "needs at least" in words


class Thresholded(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("runs", torch.zeros(1))
        self.layer = nn.Linear(256, 256)
        nn.init.zeros_(self.layer.weight)
        self.layer.bias.data = torch.arange(256.0)

    def forward(self, x):
        self.runs += 1
        scores = self.layer(x).mean(0)
        return scores[scores >= 200 * self.runs].exp()


def test_values_are_computed_where_a_shape_depends_on_them():
    assert stats(script(Thresholded()), "--input", "512x256")["nodes"][-1]["activations"] == 56


def test_saved_profiles_name_the_settings_that_differ():
    path = trace(nn.Linear(8, 8), torch.ones(8))
    profile(path, "--threads", 1, "--save", "a.layerheat")
    profile(path, "--threads", 2, "--precision", "bf16", "--save", "b.layerheat")
    report = ask("compare", "a.layerheat", "b.layerheat")
    assert "threads 1 → 2, precision as_saved → bf16" in " ".join(report["warnings"])
    assert [(row["change"], row["what"]) for row in report["rows"]] == [
        ("changed", ["fp32 → bf16"])
    ]
