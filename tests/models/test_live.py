"""layerheat.stats on live modules: against their exports, PyTorch's counter and closed forms."""

import csv
import inspect
import json
import random
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import layerheat
import numpy as np
import pytest
import torch
import torchvision
from modules import Calling, convolutions, decoder, image, tokens
from support import ROOT, export, export_onnx, stats, torch_macs, torch_params
from torch import nn

CORPUS = ROOT.parent / "shared/corpus"


def exact(model, *arguments, **options):
    totals = layerheat.stats(model, *arguments, **options).totals
    assert totals["status"] == "exact"
    return totals


@pytest.mark.parametrize("name", ["resnet18", "mobilenet_v3_small", "swin_t"])
def test_every_total_and_module_is_that_of_the_export(name):
    model, x = getattr(torchvision.models, name)().eval(), torch.randn(1, 3, 64, 64)
    live = layerheat.stats(model, x, by="module").to_dict()
    exported = stats(export(model, x), "--by", "module")
    assert live["totals"] == exported["totals"]
    assert live["totals"]["macs"] == torch_macs(model, x)

    def figures(report):
        keys = ("module", "type", "params", "flops", "activations")
        return {tuple(row[key] for key in keys) for row in report["modules"] if row["flops"]}

    assert figures(live) == figures(exported)


@pytest.mark.skipif(not CORPUS.exists(), reason="../shared/corpus is not here")
def test_the_reference_models_have_their_known_counts(monkeypatch):
    monkeypatch.syspath_prepend(CORPUS)

    from catalog import SPECS

    rows = {row["name"]: row for row in csv.DictReader((CORPUS / "expected.csv").open())}
    assert len(SPECS) == 12
    for spec in SPECS:
        totals = exact(spec.build().eval(), spec.samples())
        for key in ("params", "buffers", "macs"):
            assert totals[key] == int(rows[spec.name][key]), (spec.name, key)


def test_arguments_may_be_nested_and_are_named_as_forward_names_them():
    class Nested(nn.Linear):
        def forward(self, first, pair, *, more, repeats):
            return {
                "sum": [
                    super(Nested, self).forward(first + pair.b + more["c"][0])
                    for _ in range(repeats)
                ]
            }

    pair = namedtuple("Pair", "a b")(None, torch.ones(3, 4))
    kwargs = {"more": {"c": [torch.ones(4)]}, "repeats": 2}
    report = layerheat.stats(Nested(4, 5), (torch.ones(3, 4), pair), kwargs).to_dict()
    assert [each["name"] for each in report["inputs"]] == ["first", "pair.b", "more.c.0"]
    assert (report["totals"]["macs"], report["totals"]["params"]) == (2 * 3 * 4 * 5, 25)
    assert (report["file"], report["format"]) == ("Nested", "live module")


@pytest.mark.parametrize("trips", [0, 3])
def test_control_flow_follows_the_data(trips):
    def repeat(self, x, count):
        while count > 0:
            x, count = self.layer(x), count - 1
        return x[x[:, 0] == x[:, 0]] @ self.layer.weight

    model = Calling(repeat, layer=nn.Linear(4, 4))
    assert exact(model, (torch.ones(2, 4), torch.tensor(trips)))["macs"] == (trips + 1) * 32


@pytest.mark.parametrize(
    ("function", "products"),
    [
        (lambda m, x: torch.vmap(m.layer)(x), 1),
        (lambda m, x: torch.cond(x.sum() > 0, m.layer, torch.sin, (x,)), 1),
        (lambda m, x: torch.autograd.grad(m.layer(x).tanh().sum(), x)[0], 2),
        (lambda m, x: torch.linalg.multi_dot([x, m.layer.weight, m.layer.weight]), 2),
        (lambda m, x: x @ m.layer.weight.data, 1),
        (lambda m, x: torch.inference_mode()(m.layer)(x), 1),
    ],
    ids=["vmap", "cond", "grad", "an operator with parts", "data", "inference mode"],
)
def test_whatever_runs_eagerly_is_counted(function, products):
    totals = exact(Calling(function, layer=nn.Linear(4, 4)), torch.ones(2, 4, requires_grad=True))
    assert (totals["macs"], totals["params"]) == (32 * products, 20)


@pytest.mark.parametrize("wrap", [torch.compile, torch.jit.script, nn.DataParallel])
def test_a_wrapped_module_has_the_layers_of_the_plain_one(wrap):
    model = convolutions().eval()
    nodes = layerheat.stats(wrap(model), image()).to_dict()["nodes"]
    assert [(n["module"], n["macs"]) for n in nodes if n["macs"]] == [
        ("0", 2 * 8 * 256 * 27),
        ("3", 2 * 8 * 49 * 72),
        ("6", 2 * 392 * 10),
    ]


def test_autocast_adds_conversions_and_leaves_its_cache_clean():
    model, x = nn.Linear(4, 6), torch.ones(2, 4)
    with torch.autocast("cpu", torch.bfloat16):
        totals = exact(model, x)
        model(x).sum().backward()
    assert model.weight.grad is not None
    assert (totals["macs"], totals["activation_bytes"]) == (48, 2 * (8 + 24 + 6 + 12))


def test_the_meta_device_gives_what_real_weights_give():
    model = decoder(tie_word_embeddings=True, attn_implementation="eager")
    real = exact(model, tokens())
    assert (real["macs"], real["params"]) == (torch_macs(model, tokens()), torch_params(model))
    with torch.device("meta"):
        meta = exact(decoder(tie_word_embeddings=True, attn_implementation="eager"), tokens())
    assert (meta["macs"], meta["params"]) == (real["macs"], real["params"])


def test_a_cache_is_an_input_and_does_not_grow():
    model = decoder(attn_implementation="eager")
    cache = model(tokens()).past_key_values
    expected = torch_macs(Calling(lambda _, x: model(x, past_key_values=cache), m=model), tokens(1))
    cache = model(tokens()).past_key_values
    report = layerheat.stats(model, tokens(1), {"past_key_values": cache}).to_dict()
    assert report["totals"]["macs"] == expected
    assert "past_key_values.layers.1.keys" in [each["name"] for each in report["inputs"]]
    assert cache.get_seq_length() == 8


def test_quantized_layers_have_their_packed_weights():
    model = nn.Sequential(nn.Linear(4, 8), nn.LSTM(8, 6))
    totals = exact(torch.ao.quantization.quantize_dynamic(model), torch.randn(3, 1, 4))
    assert totals["macs"] == 3 * (4 * 8 + 4 * 6 * (8 + 6))
    assert totals["params"] == torch_params(model)


def test_a_conversion_that_changes_nothing_does_not_take_over_its_inputs_edges():
    model = Calling(lambda m, x: m.drop(x.float()).exp() + x.sin(), drop=nn.Dropout()).eval()
    layerheat.stats(model, torch.ones(3)).save("graph.layerheat")

    graph = json.loads(Path("graph.layerheat").read_text())["graph"]
    sine = next(node for node in graph["nodes"] if node["op"] == "aten::sin")
    assert sine["inputs"] == [graph["inputs"][0]["tensor"]]


@torch.library.custom_op("tests::opaque", mutates_args=())
def opaque(x: torch.Tensor) -> torch.Tensor:
    return x @ x


def fill_unseen(_, x):
    result = torch.empty_like(x)
    result.numpy()[:] = 1
    return result + 1


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda _, x: opaque(x), "No cost rule for tests::opaque"),
        (fill_unseen, "outside PyTorch's operators"),
    ],
)
def test_work_that_cannot_be_seen_makes_a_lower_bound(function, words):
    report = layerheat.stats(Calling(function), torch.ones(2, 2)).to_dict()
    assert report["totals"]["status"] == "lower_bound"
    assert words in " ".join(report["warnings"])


def test_training_mode_is_kept_and_named():
    report = layerheat.stats(convolutions(), image()).to_dict()
    assert "training mode" in report["warnings"][0]
    assert layerheat.stats(convolutions().eval(), image()).to_dict()["warnings"] == []


class Restless(nn.Module):
    """It changes all that a module can."""

    def __init__(self):
        super().__init__()
        self.body = convolutions()
        self.body[0].eval()
        self.table = nn.Embedding(5, 10, max_norm=0.1)
        self.spectral = nn.utils.parametrizations.spectral_norm(nn.Linear(10, 10))
        self.register_buffer("replaced", torch.zeros(1))
        self.register_buffer("rebound", torch.zeros(1))
        self.seen, self.calls, self.fails = [], 0, False
        self.generator = torch.Generator()

    def forward(self, x):
        self.calls += 1
        self.seen.append(random.random() + np.random.rand())
        self.replaced = self.replaced + torch.rand(1, generator=self.generator)
        self.rebound.data = torch.ones(3)
        self.latest = self.spectral(self.body(x.relu_()) + self.table(torch.tensor([1, 2])))
        if self.fails:
            raise ValueError("on purpose")
        return self.latest


def state_of(model, x):
    return {
        "tensors": {k: (v.data_ptr(), v.tolist()) for k, v in model.state_dict().items()},
        "grads": [
            p.grad if p.grad is None else (id(p.grad), p.grad.tolist()) for p in model.parameters()
        ],
        "modules": [
            (m.training, sorted(vars(m)), len(m._forward_hooks), len(m._forward_pre_hooks))
            for m in model.modules()
        ],
        "own": (model.calls, list(model.seen), model.generator.get_state().tolist(), x.tolist()),
        "random": (
            torch.get_rng_state().tolist(),
            random.getstate(),
            np.random.get_state()[1:3][1],
        ),
        "flags": (
            torch.is_grad_enabled(),
            torch.backends.mha.get_fastpath_enabled(),
            torch.get_num_threads(),
        ),
    }


@pytest.mark.parametrize("fails", [False, True])
@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize(
    "call",
    [
        layerheat.stats,
        lambda *args, **more: layerheat.profile(
            *args, device="cpu", runs=2, warmup=1, threads=1, **more
        ),
    ],
    ids=["stats", "profile"],
)
def test_the_module_is_left_as_it_was(call, backward, fails):
    model, x = Restless(), image()
    model.fails = fails
    model.body[0].weight.grad = torch.ones_like(model.body[0].weight)
    stepped = []
    model.body[3].weight.register_post_accumulate_grad_hook(stepped.append)
    before = state_of(model, x)
    if fails:
        with pytest.raises(layerheat.Error, match="ValueError: on purpose") as caught:
            call(model, x, backward=backward)
        assert isinstance(caught.value.__cause__, ValueError)
    else:
        call(model, x, backward=backward)
    assert state_of(model, x) == before
    assert not stepped
    model.body(x).sum().backward()
    assert len(stepped) == 1


class TwoLines(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)

    def forward(self, x):
        x = self.layer(x)
        return x.sigmoid()


@pytest.mark.parametrize("kind", ["live", "pt2", "onnx", "saved"])
def test_each_node_names_the_users_line(kind):
    model, x = TwoLines().eval(), torch.ones(2, 4)
    if kind == "pt2":
        report = stats(export(model, x))
    elif kind == "onnx":
        report = stats(export_onnx(model, x, dynamo=True))
    else:
        analysis = layerheat.stats(model, x)
        analysis.save("a.layerheat")
        report = analysis.to_dict() if kind == "live" else stats("a.layerheat")
    first = inspect.getsourcelines(TwoLines.forward)[1]
    lines = [n["source"].rpartition("models/")[2] for n in report["nodes"]]
    assert lines == [f"test_live.py:{first + 1}", f"test_live.py:{first + 2}"]


def test_frozen_modules_have_the_params_of_their_files():
    frozen = torch.jit.freeze(torch.jit.script(convolutions().eval()))
    frozen.save("frozen.pt")
    saved = stats("frozen.pt", "--input", "2x3x16x16")["totals"]
    live = exact(frozen, image())
    assert (live["params"], live["macs"]) == (saved["params"], saved["macs"])
    # One that has run keeps the plan of its old graph.
    fresh = torch.jit.optimize_for_inference(torch.jit.script(convolutions().eval()))
    optimized = layerheat.stats(fresh, image()).totals
    assert "macs" in optimized["uncertain"]
    assert optimized["params"] == saved["params"]


def test_a_quantized_layer_that_is_not_called_has_its_params():
    model = Calling(lambda m, x: m.a(x), a=nn.Linear(16, 16), b=nn.Linear(16, 16))
    quantized = torch.ao.quantization.quantize_dynamic(model)
    assert exact(quantized, torch.ones(4, 16))["params"] == 2 * 17 * 16


def test_work_that_is_not_seen_makes_lower_bounds():
    layer, x, table = nn.Linear(16, 16), torch.ones(4, 16), torch.ones(16)
    with ThreadPoolExecutor(1) as pool:
        for forward in (
            lambda m, x: x + pool.submit(m.l, x).result(),
            lambda m, x: m.l(torch.from_numpy(x.numpy() @ np.ones((16, 16), "f4"))),
        ):
            assert "macs" in layerheat.stats(Calling(forward, l=layer), x).totals["uncertain"]
    constants = Calling(lambda m, x: m.l(x) * table * torch.tensor([0.5] * 16), l=layer)
    assert exact(constants, x)["macs"] == 4 * 16 * 16


def test_a_module_whose_forward_is_called_directly_has_its_work():
    model = Calling(lambda m, x: m.l.forward(x), l=nn.Linear(16, 16))
    assert layerheat.stats(model, torch.ones(16)).to_dict()["nodes"][0]["module"] == "l"
