"""Two live modules or callables, compared as two files are."""

import copy
import itertools

import layerheat
import pytest
import torch
from modules import convolutions, image
from states import state_of
from support import ask, call, export, export_onnx
from torch import nn

QUICK = {"runs": 5, "warmup": 1}
CALLS = []


def perceptron():
    return nn.Sequential(nn.Linear(64, 128), nn.ReLU(), nn.Linear(128, 128), nn.Linear(128, 16))


def test_the_two_take_turns_and_neither_always_runs_first():
    def side(name):
        return lambda x: (print(name, end=""), x + 1)[1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("builtins.print", lambda name, end: CALLS.append(name))
        layerheat.compare(side("a"), side("b"), torch.ones(4), profile=True, runs=40, warmup=0)
    turns = [(name, len(list(same))) for name, same in itertools.groupby(CALLS)]
    # Each turn is one run for the caches and two that are timed, and two turns in a row are one's.
    assert turns.count(("a", 6)) >= 8
    assert turns.count(("b", 6)) >= 8


def test_the_first_layer_that_diverges_is_named_and_the_figures_are_pytorchs():
    a, x = perceptron().eval(), torch.randn(8, 64)
    b = copy.deepcopy(a)
    b[2].weight.data += 0.01
    before = state_of((a, b, x))
    report = layerheat.compare(a, b, x, outputs=True).to_dict()
    assert state_of((a, b, x)) == before
    assert "latency" not in report
    assert not report["outputs"]["within"]
    assert report["outputs"]["first_diverging"]["name"] == "2"
    for row, end in zip(report["rows"], (1, 2, 3, 4), strict=True):
        mine, theirs = (model[:end](x).flatten().double() for model in (a, b))
        assert row["module"] == str(end - 1)
        assert row["cosine"] == pytest.approx(torch.cosine_similarity(mine, theirs, 0).item())
    (output,) = report["outputs"]["tensors"]
    assert output["max_abs_error"] == pytest.approx((a(x) - b(x)).abs().max().item())


def test_sides_have_names_everywhere():
    model, names = perceptron().eval(), ("old <b>", "new")
    slow = nn.Sequential(*model, *(nn.Softplus() for _ in range(200)))
    result = layerheat.compare(model, slow, torch.ones(64, 64), predict="h100", names=names)
    assert result.to_dict()["summary"][0].startswith("new is slower than old <b> by")
    assert "A: old <b>" in str(result)
    result.save("pair.layerheat")
    assert ask("compare", "pair.layerheat")["b_name"] == "new"
    for wrong in ("ab", ("a",), ("a,b", "c"), ("a", "")):
        with pytest.raises(layerheat.Error, match="two names"):
            layerheat.compare(model, slow, torch.ones(64), names=wrong)


def test_a_change_of_layout_is_a_change():
    a = convolutions().eval()
    b = copy.deepcopy(a).to(memory_format=torch.channels_last)
    live = layerheat.compare(a, b, image(), outputs=True).to_dict()
    file = ask("compare", export(a, image()), "--channels-last-b", "--profile", "--runs", 2)
    for report in (live, file):
        changed = [row for row in report["rows"] if "conv" in row["op"]]
        assert changed
        assert all(row["what"] == ["channels first → channels last"] for row in changed)
    assert live["outputs"]["within"]
    same = layerheat.compare(b, b, image()).to_dict()
    assert {row["change"] for row in same["rows"]} == {"same"}


def in_int8(model):
    return torch.ao.quantization.quantize_dynamic(copy.deepcopy(model), {nn.Linear})


@pytest.mark.parametrize("precision", ["bf16", "fp16", "int8"])
@pytest.mark.parametrize("broken", [False, True])
def test_outputs_are_judged_by_their_precision(precision, broken):
    a, x = perceptron().eval(), torch.randn(32, 64)
    b = copy.deepcopy(a)
    if broken:
        b[2].weight.data = b[2].weight.data.t().clone()
    options = {} if precision == "int8" else {"precision_b": precision}
    b = in_int8(b) if precision == "int8" else b
    outputs = layerheat.compare(a, b, x, outputs=True, **options).to_dict()["outputs"]
    assert (outputs["precision"], outputs["within"]) == (precision, not broken)
    assert (outputs["first_diverging"] or {}).get("name") == ("2" if broken else None)
    strict = layerheat.compare(a, b, x, outputs=True, rtol=1e-5, **options).to_dict()["outputs"]
    assert (strict["least_snr_db"], strict["within"]) == (None, False)


def test_float32_is_not_given_the_room_of_a_lower_precision():
    a, x = perceptron().eval(), torch.randn(32, 64)
    outputs = layerheat.compare(a, lambda x: a(x) * 1.005, x, outputs=True).to_dict()["outputs"]
    assert (outputs["precision"], outputs["within"]) == ("fp32", False)


def test_one_wrong_element_is_not_hidden_by_the_others():
    def spoiled(x):
        result = x.bfloat16() + 0
        result[0] = 0
        return result

    x = torch.ones(100_000)
    report = layerheat.compare(lambda x: x + 0, spoiled, x, outputs=True).to_dict()
    assert report["outputs"]["tensors"][0]["snr_db"] == pytest.approx(50)
    assert not report["outputs"]["within"]


def test_a_good_file_in_bf16_exits_0():
    path = export(perceptron(), torch.ones(8, 64))
    assert call("compare", path, "--precision-b", "bf16", "--outputs").returncode == 0
    strict = call("compare", path, "--precision-b", "bf16", "--outputs", "--rtol", "1e-3")
    assert strict.returncode == 1


def test_a_module_is_held_against_its_export():
    model, x = convolutions().eval(), torch.randn_like(image())
    path = export_onnx(model, x)
    report = layerheat.compare(model, path, x, outputs=True, profile=True, **QUICK).to_dict()
    assert report["outputs"]["within"]
    assert sum(row["cosine"] is not None for row in report["rows"]) >= 3
    model[-1].bias.data += 1
    assert not layerheat.compare(path, model, x, outputs=True).to_dict()["outputs"]["within"]


WEIGHT = torch.ones(64, 64, requires_grad=True)


def test_two_training_steps_share_a_model_and_leave_it_alone():
    model, x = perceptron(), torch.randn(8, 64)
    optimizer = torch.optim.Adam([*model.parameters(), WEIGHT], lr=0.1)

    def step(x):
        optimizer.zero_grad()
        model(x @ WEIGHT).square().mean().backward()
        optimizer.step()
        return model(x @ WEIGHT), WEIGHT + 0

    before, weight = state_of((model, optimizer, WEIGHT)), WEIGHT
    report = layerheat.compare(step, lambda x: step(x), x, profile=True, outputs=True, **QUICK)
    assert [each["max_abs_error"] for each in report.to_dict()["outputs"]["tensors"]] == [0, 0]
    assert state_of((model, optimizer, WEIGHT)) == before
    assert WEIGHT is weight


def test_compiled_outputs_come_from_the_compiled_code():
    def spoiling(graph, _):
        return lambda *inputs: [each + 1 for each in graph(*inputs)]

    model, x = nn.Sequential(nn.Linear(8, 8), nn.Dropout()), torch.ones(4, 8)
    for backend, agrees in ((spoiling, False), ("inductor", True)):
        compiled = torch.compile(model, backend=backend)
        report = layerheat.compare(model, compiled, x, outputs=True).to_dict()
        assert report["outputs"]["within"] == agrees
        assert "uncompiled" in " ".join(report["warnings"])
    assert model.training


def test_a_failure_names_the_side_that_failed():
    with pytest.raises(layerheat.Error, match=r"^Bilinear failed"):
        layerheat.compare(nn.Linear(2, 2), nn.Bilinear(2, 2, 2), torch.ones(2), profile=True)
    with pytest.raises(layerheat.Error, match="needs two models"):
        layerheat.compare(nn.Linear(2, 2), None, torch.ones(2))
    with pytest.raises(layerheat.Error, match="no option input"):
        layerheat.compare(nn.ReLU(), nn.ReLU(), torch.ones(2), input=(2,))


def twice(x):
    y = x.sin()
    return y, y, x.cos()


def masked(x, shift):
    return (x + shift).index_fill(1, torch.tensor([0]), -1e9)


@pytest.mark.parametrize(
    ("a", "b", "agree"),
    [
        (lambda x: (x.sin(), x.cos()), lambda x: (x.cos(), x.sin()), False),
        (lambda x: {"m": x.sin(), "v": x.cos()}, lambda x: {"m": x.cos(), "v": x.sin()}, False),
        (lambda x: {"p": x.sin(), "q": x.cos()}, lambda x: {"q": x.cos(), "p": x.sin()}, True),
        (lambda x: (x * 2, x * 3), lambda x: (x * 3, x * 2)[::-1], True),
        (twice, lambda x: (x.sin(), x.sin(), x.cos()), True),
        (twice, lambda x: (x.sin(), *[x.cos()] * 2), False),
        (lambda x: masked(x, 0), lambda x: masked(x, 1), False),
        (lambda x: masked(x, 0), lambda x: masked(x.bfloat16(), 0), True),
        (lambda x: x * (x > -9).bfloat16(), lambda x: x * 1.05 * (x > -9).bfloat16(), False),
    ],
)
def test_outputs_are_held_against_their_own_counterparts(a, b, agree):
    report = layerheat.compare(a, b, torch.randn(8, 16), outputs=True).to_dict()
    assert report["outputs"]["within"] == agree


def test_dropout_does_not_make_another_layout_differ():
    model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.Dropout(0.3))
    other = copy.deepcopy(model).to(memory_format=torch.channels_last)
    assert layerheat.compare(model, other, image(), outputs=True).to_dict()["outputs"]["within"]


def test_a_setting_for_b_needs_a_run():
    with pytest.raises(layerheat.Error, match="Add profile=True"):
        layerheat.compare(perceptron(), None, torch.ones(2, 64), precision_b="bf16")
