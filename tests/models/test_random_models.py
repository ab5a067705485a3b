"""Modules put together at random, in all three formats: a figure is right, or is not called exact.

PyTorch's counter does not see inside every higher-order operator, so each layer also has a plain
form that does the same products. It counts a complex product as one real one, and that is four.
"""

import contextlib
import os
import random

import pytest
import torch
from support import export, export_onnx, stats, torch_macs, torch_params, trace
from torch import nn
from torch._higher_order_ops import while_loop
from torch._higher_order_ops.associative_scan import associative_scan
from torch._higher_order_ops.map import map as map_rows
from torch._higher_order_ops.scan import scan
from torch.autograd import forward_ad
from torch.utils.checkpoint import checkpoint

WIDTH = 4


def rows_of(layer, x):
    return torch.stack([layer(row) for row in x])


def scanned(layer, x):
    return scan(lambda h, row: (h + row, layer(h + row)), torch.zeros_like(x[0]), x)[1]


def looped(layer, x):
    start = torch.zeros((), dtype=torch.long, device=x.device)
    return while_loop(lambda i, _: i < 2, lambda i, h: (i + 1, layer(h)), (start, x.clone()))[1]


def turned(_, x):
    z = torch.complex(x, x)
    return (z @ z.mT @ z).real


def weighted(_, x):
    return torch.einsum("...ab,...cb,...cd->...ad", x, x, x)


# Each takes a layer and its input, and keeps the shape. The second is the plain form.
WRAPPERS = {
    "twice": (lambda f, x: f(f(x)), None),
    "residual": (lambda f, x: x + f(x), None),
    "vmap": (lambda f, x: torch.vmap(f)(x), rows_of),
    "map": (map_rows, rows_of),
    "scan": (scanned, rows_of),
    "while": (looped, lambda f, x: f(f(x))),
    "cond": (
        lambda f, x: torch.cond(x.abs().sum() >= 0, lambda t: f(t).contiguous(), torch.sin, (x,)),
        lambda f, x: f(x),
    ),
    "jvp": (lambda f, x: torch.func.jvp(f, (x,), (x,))[1], None),
    "checkpoint": (lambda f, x: checkpoint(f, x, use_reentrant=False), lambda f, x: f(x)),
    "prefix sums": (
        lambda f, x: associative_scan(torch.add, f(x), 0, combine_mode="generic"),
        lambda f, x: f(x),
    ),
}
TAKE_AN_AXIS = ("vmap", "map", "scan")
LEAVES = {
    "linear": (lambda f, x: f(x).tanh(), None),
    "transposed": (lambda f, x: x @ f.weight, None),
    "attention": (lambda f, x: (f(x) @ x.mT).softmax(-1) @ x, None),
    "einsum": (weighted, lambda _, x: x @ x.mT @ x),
    "complex": (turned, lambda _, x: sum(x @ x.mT @ x for _ in range(4))),
}


class Part(nn.Module):
    plain = False

    def __init__(self, forms, inner):
        super().__init__()
        self.forms, self.inner = forms, inner

    def forward(self, x):
        return ((Part.plain and self.forms[1]) or self.forms[0])(self.inner, x)


def compose(rng, layers, names, axes, depth):
    if depth == 0 or rng.random() < 0.2:
        layer = nn.Linear(WIDTH, WIDTH, bias=rng.random() < 0.5)
        if layers and rng.random() < 0.2:
            layer.weight = rng.choice(layers).weight
        layers.append(rng.choice(layers) if layers and rng.random() < 0.1 else layer)
        names.append(rng.choice(list(LEAVES)))
        return Part(LEAVES[names[-1]], layers[-1])
    ruled_out = [*(TAKE_AN_AXIS if axes <= 2 else ()), *(["jvp"] if "jvp" in names else [])]
    name = rng.choice([each for each in WRAPPERS if each not in ruled_out])
    names.append(name)
    inner = compose(rng, layers, names, axes - (name in TAKE_AN_AXIS), depth - 1)
    return Part(WRAPPERS[name], inner)


def model_of(seed):
    rng, layers, names = random.Random(seed), [], []
    parts = [compose(rng, layers, names, 4, rng.randint(0, 2)) for _ in range(2)]
    x = torch.randn(rng.randint(2, 3), rng.randint(2, 3), rng.randint(2, 5), WIDTH)
    return nn.Sequential(*parts).eval(), x, names


def on_meta(seed):
    with torch.device("meta"):
        model, x, _ = model_of(seed)
    return export(model, x, path="meta.pt2")


def leave_transforms():
    """An exporter may leave vmap or jvp switched on."""
    torch._C._functorch.pop_dynamic_layer_stack_and_undo_to_depth(0)
    torch._functorch.eager_transforms.JVP_NESTING = 0
    forward_ad._current_level = -1
    with contextlib.suppress(RuntimeError):
        torch._C._exit_dual_level(level=0)


def files_of(seed, model, x):
    """PyTorch cannot save every model in every format."""
    savers = {
        "pt2": lambda: export(model, x),
        "meta": lambda: on_meta(seed),
        "torchscript": lambda: trace(model, x),
        "onnx": lambda: export_onnx(model, x, dynamo=True, optimize=False),
    }
    for form, save in savers.items():
        torch._dynamo.reset()
        try:
            with torch.no_grad():
                path = save()
        except Exception:  # noqa: BLE001 - the exporters refuse in many ways.
            continue
        finally:
            leave_transforms()
        yield form, path


def check(seed):
    """Gives the formats whose MACs are exact."""
    model, x, names = model_of(seed)
    Part.plain = True
    try:
        macs, params = torch_macs(model, x), torch_params(model)
    finally:
        Part.plain = False
    exact = set()
    for form, path in files_of(seed, model, x):
        for options in [[]] if form == "meta" else [[], ["--learn-shapes"]]:
            if options and "jvp" in names:
                continue  # It cannot run without Python.
            totals = stats(path, *options)["totals"]
            wanted = {"macs": macs, "params": params}
            # An exporter to ONNX drops unused weights, and writes other products than those that
            # ran for a complex number or a tangent. A trace holds no tangents at all.
            if form == "onnx":
                del wanted["params"]
            if form in ("onnx", "torchscript") and "jvp" in names:
                continue
            for key, value in wanted.items():
                if key in totals["uncertain"]:
                    assert (totals[key] or 0) <= value, (seed, names, form, key)
                else:
                    assert totals[key] == value, (seed, names, form, key)
            exact |= set() if "macs" in totals["uncertain"] else {form}
    return exact


@pytest.mark.filterwarnings("ignore")
def test_a_figure_is_right_or_is_not_called_exact():
    seeds = range(int(os.environ.get("LAYERHEAT_RANDOM_MODELS", "10")))
    exact = [form for seed in seeds for form in check(seed)]
    for form in ("pt2", "meta", "torchscript", "onnx"):
        assert exact.count(form) >= len(seeds) / 5
