"""A counted run puts off its heavy arithmetic. An ordinary run gives the expected values."""

import copy
import queue
import random
import signal
import threading

import layerheat
import numpy as np
import pytest
import torch
import torch.nn.functional as F  # noqa: N812
import torchvision
import transformers
from layerheat import _deferring, _recording
from torch import nn

WIDTH = 128
SMALL = {"num_hidden_layers": 2, "hidden_size": WIDTH, "num_attention_heads": 4, "vocab_size": 99}


class Calls(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.first, self.second = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.function = function

    def forward(self, x):
        return self.function(self, x)


@pytest.fixture
def computed(monkeypatch):
    """Lists the calls that were put off, and that had to run after all."""
    calls, run = [], _deferring.Deferring.run
    monkeypatch.setattr(
        _deferring.Deferring, "run", lambda self, *call: (calls.append(call[1]), run(self, *call))
    )
    return calls


def without_deferring(model, x):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_recording, "can_defer", lambda: False)
        return layerheat.stats(model, x).to_dict()


def rows():
    return torch.randn(64, WIDTH, generator=torch.Generator().manual_seed(0))


def llama():
    config = transformers.LlamaConfig(**SMALL, intermediate_size=256, num_key_value_heads=2)
    return transformers.LlamaForCausalLM(config).eval()


MODELS = {
    "training mode": torchvision.models.resnet18,
    "channels last": lambda: (
        torchvision.models.mobilenet_v3_small().eval().to(memory_format=torch.channels_last)
    ),
    "swin": lambda: torchvision.models.SwinTransformer([4, 4], 32, [2, 2], [2, 4], [7, 7]).eval(),
    "shufflenet": lambda: torchvision.models.shufflenet_v2_x0_5().eval(),
    "text bert": lambda: transformers.BertModel(transformers.BertConfig(**SMALL)),
    "text llama": llama,
}


@pytest.mark.parametrize("name", MODELS)
def test_a_usual_model_is_counted_alike_without_its_arithmetic(name, computed, monkeypatch):
    model = MODELS[name]()
    x = torch.ones(2, 40, dtype=torch.long) if "text" in name else torch.randn(2, 3, 64, 64)
    put_off, finish = [], _deferring.Deferring.finish
    monkeypatch.setattr(
        _deferring.Deferring,
        "finish",
        lambda self, *call: (put_off.append(len(self.pending)), finish(self, *call)),
    )
    counted = layerheat.stats(model, x).to_dict()
    assert max(put_off) > 20
    assert not computed
    assert counted == without_deferring(model, x)


def scrambled(shape, chance):
    """Returns a tensor with its axes in a random order in memory, and perhaps gaps between rows."""
    order = chance.sample(range(len(shape)), len(shape))
    step = chance.choice((1, 1, 2))
    stored = torch.randn([shape[axis] for axis in order[:-1]] + [shape[order[-1]] * step])
    return stored[..., ::step].permute([order.index(axis) for axis in range(len(shape))])


OPERATIONS = (
    lambda x, y: x + y,
    lambda x, y: y[:1, :, :1] * x,
    lambda x, y: torch.where(x > 0, x, y),
    lambda x, y: x.softmax(1),
    lambda x, y: x.contiguous(memory_format=torch.channels_last),
    lambda x, y: x.double().float(),
    lambda x, y: x.reshape(len(x), -1).view(x.shape),
    lambda x, y: x.transpose(2, 3).flatten(2).unflatten(2, x.shape[2:]),
    lambda x, y: torch.cat([x, y], 1)[:, : x.shape[1]],
    lambda x, y: torch.stack([x, y, x]).mean(0),
    lambda x, y: F.conv2d(x, y[:1, :, :1, :1].expand(x.shape[1], -1, 1, 1).clone()),
    lambda x, y: F.max_pool2d(x, 3, 1, 1),
    lambda x, y: F.interpolate(x, scale_factor=2)[:, :, ::2, ::2],
    lambda x, y: F.pad(x, (1, 1))[..., 1:-1],
    lambda x, y: F.layer_norm(x, x.shape[-1:]),
    lambda x, y: F.group_norm(x, 1),
    lambda x, y: F.batch_norm(x, y[0, :, 0, 0], y[0, :, 0, 0].abs() + 1),
    lambda x, y: (x @ y.mT / 9) @ y,
    lambda x, y: F.scaled_dot_product_attention(x, y, y),
    lambda x, y: x.clone().relu_().roll(1, 2),
    lambda x, y: x.roll(3, 3),
)


@pytest.mark.parametrize("seed", range(25))
def test_blanks_have_the_layouts_and_then_the_values_of_an_ordinary_run(seed, computed):
    chance = random.Random(seed)
    shape = [chance.choice((1, 2, 5)), chance.choice((1, 3, 8)), chance.choice((1, 6, 8)), 8]
    y, steps = scrambled(shape, chance), chance.choices(OPERATIONS, k=12)
    seen = []

    def function(model, x):
        x = model.first(x).flatten()[: y.numel()].view(shape).permute(0, 1, 3, 2).contiguous().mT
        layouts = []
        for step in steps:
            x = step(x, y)
            layouts.append([s for s, size in zip(x.stride(), x.shape, strict=True) if size > 1])
        seen.append((layouts, len(computed), x.tolist()))
        return x

    model = Calls(function)
    with torch.no_grad():
        model(rows())
    layerheat.stats(model, rows())
    (layouts, _, values), (blank_layouts, computed_before, later_values) = seen[:2]
    assert computed_before == 0
    assert blank_layouts == layouts
    torch.testing.assert_close(later_values, values, equal_nan=True, rtol=1e-4, atol=1e-4)


def positives(x):
    return int((x > 0).sum())


def on_a_thread(x):
    results = queue.Queue()
    threading.Thread(target=lambda: results.put(positives(x))).start()
    return results.get(timeout=60)


def outside_the_dispatcher(x):
    with torch._C._DisableTorchDispatch():
        return positives(x)


READERS = {
    "item": positives,
    "numpy": lambda x: int((x.numpy() > 0).sum()),
    "mask": lambda x: len(x[x > 0]),
    "deepcopy": lambda x: positives(copy.deepcopy(x)),
    "list of scalars": lambda x: int(torch.tensor([(x > 0).sum()])[0]),
    "thread": on_a_thread,
    "direct kernel": outside_the_dispatcher,
}


@pytest.mark.parametrize("name", READERS)
def test_a_size_that_depends_on_values_is_the_true_one(name):
    def function(model, x):
        return model.second(x.new_zeros(READERS[name](model.first(x)), WIDTH))

    model = Calls(function)
    kept = positives(model.first(rows()))
    assert layerheat.stats(model, rows()).totals["macs"] == (64 + kept) * WIDTH * WIDTH


def test_a_later_write_does_not_reach_a_call_that_was_put_off():
    def function(model, x):
        weight, doubled = model.first.weight.data, x * 2
        model.first.weight.data = -weight
        y = model.first(doubled) + model.second(x)
        model.first.weight.data = weight
        doubled.zero_()
        x.zero_()
        return model.second(x.new_zeros(positives(y), WIDTH))

    model = Calls(function)
    with torch.no_grad():
        kept = len(model(rows()))
    assert layerheat.stats(model, rows()).totals["macs"] == (128 + kept) * WIDTH * WIDTH


def test_a_result_that_outlives_the_run_has_its_values():
    class Cache:
        pass

    model = Calls(lambda model, x: setattr(Cache, "kept", model.first(x).relu()[1:]) or x + 1)
    layerheat.stats(model, rows())
    assert torch.equal(Cache.kept, model.first(rows()).relu()[1:])


def test_a_printed_result_shows_its_values(capsys):
    model = Calls(lambda model, x: print(model.first(x)) or x + 1)
    with torch.no_grad():
        model(rows())
    expected = capsys.readouterr().out
    layerheat.stats(model, rows())
    assert capsys.readouterr().out == expected


def test_sizes_that_do_not_fit_give_the_operators_own_error():
    model = Calls(lambda model, x: model.second(model.first(x)[:, :100]))
    with pytest.raises(layerheat.Error, match=r"64x100 and 128x128"):
        layerheat.stats(model, rows())


def test_a_profiler_of_the_users_sees_an_ordinary_run(capfd):
    model = Calls(lambda model, x: model.second(model.first(x) * 2))
    with torch.profiler.profile(record_shapes=True) as profiler:
        layerheat.stats(model, rows())
    assert [each.name for each in profiler.events()].count("aten::addmm") == 2
    assert "Exception" not in capfd.readouterr().err


def under_autocast(model, x):
    plain = torch.einsum("ij,kj->ik", x, model.first.weight)
    with torch.autocast("cpu", dtype=torch.bfloat16):
        return plain + torch.einsum("ij,kj->ik", x, model.first.weight)


def with_a_seed(model, x):
    with torch.random.fork_rng():
        torch.manual_seed(1)
        return F.dropout(model.first(x), 0.5, True)


def with_new_statistics(model, x):
    mean, variance = torch.zeros(WIDTH), torch.ones(WIDTH)
    F.batch_norm(model.first(x), mean, variance, training=True)
    return mean


def from_a_reused_array(model, x):
    array = np.ones((64, WIDTH), np.float32)
    y = model.first(torch.from_numpy(array))
    array[:] = -3
    return y


def with_a_tangent(model, x):
    forward_ad = torch.autograd.forward_ad
    with forward_ad.dual_level():
        return forward_ad.unpack_dual(model.first(forward_ad.make_dual(x, x))).tangent


def in_windows(model, x):
    return model.first(x)[:, :5].unfold(1, 3, 1).abs().contiguous()


@pytest.mark.parametrize(
    "part",
    [
        under_autocast,
        with_a_seed,
        with_new_statistics,
        from_a_reused_array,
        with_a_tangent,
        in_windows,
    ],
)
def test_the_state_around_a_call_counts_as_in_an_ordinary_run(part):
    model = Calls(lambda model, x: model.second(x.new_zeros(positives(part(model, x)), WIDTH)))
    assert layerheat.stats(model, rows()).to_dict() == without_deferring(model, rows())


@pytest.mark.parametrize(
    ("end", "problem"),
    [
        (lambda y: signal.raise_signal(signal.SIGINT), KeyboardInterrupt),
        (lambda y: y[torch.tensor([999])], layerheat.Error),
    ],
)
def test_a_kept_result_has_its_values_after_a_run_that_ends_early(end, problem):
    class Cache:
        kept = ()

    def function(model, x):
        Cache.kept += (model.first(x),)
        return end(Cache.kept[-1])

    model = Calls(function)
    with pytest.raises(problem):
        layerheat.stats(model, rows())
    assert torch.equal(Cache.kept[0], model.first(rows()))


def test_weights_that_are_converted_in_the_run_do_not_pile_up(computed):
    weight, alive = torch.ones(2048, 2048, dtype=torch.int8), []

    def function(model, x):
        x = x.repeat(1, 16)
        for layer in range(8):
            x = F.linear(x, weight.float())
            alive.append(0 if computed else layer + 1)
        return x

    layerheat.stats(Calls(function), rows())
    assert max(alive) * 4 * weight.numel() <= 64 << 20


def test_a_thread_that_serves_the_module_gets_values():
    questions, answers = queue.SimpleQueue(), queue.SimpleQueue()

    def serve():
        while (x := questions.get()) is not None:
            answers.put(positives(x))

    def function(model, x):
        questions.put(model.first(x))
        return model.second(x.new_zeros(answers.get(timeout=20), WIDTH))

    threading.Thread(target=serve, daemon=True).start()
    model = Calls(function)
    macs = layerheat.stats(model, rows()).totals["macs"]
    questions.put(None)
    assert macs == (64 + positives(model.first(rows()))) * WIDTH * WIDTH
