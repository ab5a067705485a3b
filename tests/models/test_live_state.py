"""A live module is left as it was, and so is the caller's own autograd graph."""

import copy
import dataclasses
import random

import layerheat
import pytest
import torch
from modules import Calling, decoder, tokens
from torch import nn

PRODUCT = 4 * 16 * 16  # The MACs of linear() on rows().


def linear():
    return nn.Linear(16, 16)


def rows():
    return torch.randn(4, 16)


def profile(model, *arguments, **options):
    return layerheat.profile(model, *arguments, device="cpu", runs=5, warmup=1, **options)


@dataclasses.dataclass(slots=True)
class Batch:
    x: object


@pytest.mark.parametrize("analyse", [layerheat.stats, profile])
@pytest.mark.parametrize("place", ["object", "tuple in an object", "attribute", "list"])
def test_the_backward_pass_stays_out_of_the_callers_graph(analyse, place):
    encoder = linear()
    earlier = encoder(rows()).tanh()
    read, argument = {
        "object": (lambda m, b: m.l(b.x), Batch(earlier)),
        "tuple in an object": (lambda m, b: m.l(b.x[0]), Batch((earlier, 1))),
        "attribute": (lambda m, x: m.l(x + m.state), rows()),
        "list": (lambda m, x: m.l(x + m.states[0][0]), rows()),
    }[place]
    model = Calling(read, l=linear(), state=earlier, states=[(earlier,)])
    assert analyse(model, argument, backward=True).totals["macs"] == 3 * PRODUCT
    assert encoder.weight.grad is None
    assert model.state is model.states[0][0] is earlier
    read(model, argument).sum().backward()
    assert encoder.weight.grad is not None


def test_a_cache_with_a_graph_counts_as_one_without():
    model = decoder()
    cache = model(tokens()).past_key_values
    detached = copy.copy(cache)
    detached.layers = [copy.copy(layer) for layer in cache.layers]
    for layer in detached.layers:
        layer.keys, layer.values = (t.detach().requires_grad_() for t in (layer.keys, layer.values))
    counts = [
        layerheat.stats(model, tokens(1), {"past_key_values": each}, backward=True).totals["macs"]
        for each in (cache, detached)
    ]
    assert counts[0] == counts[1]
    cache.layers[1].keys.sum().backward()


def test_a_graph_that_is_out_of_reach_is_refused():
    earlier = linear()(rows())
    with pytest.raises(layerheat.Error, match="Detach the tensor"):
        layerheat.stats(Calling(lambda m, x: m.l(x + earlier), l=linear()), rows(), backward=True)
    earlier.sum().backward()


@pytest.mark.parametrize("draw", [random.random, lambda: torch.rand(()).item()])
def test_every_timed_run_takes_the_branches_that_were_counted(draw):
    draws = []

    def forward(model, x):
        draws.append(draw())
        return model.norms[int(8 * draws[-1])](x)

    model = Calling(forward, norms=nn.ModuleList(nn.BatchNorm1d(16) for _ in range(8)))
    before = copy.deepcopy(model.state_dict())
    profile(model, rows())
    assert len(set(draws)) == 1 < len(draws)
    torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize("analyse", [layerheat.stats, profile])
def test_what_was_written_in_place_joins_no_graph(analyse):
    def forward(model, x):
        x += model.position
        model.keys[:4] = model.l(x)
        return model.keys.sum()

    model = Calling(forward, l=linear(), position=nn.Parameter(rows()))
    model.register_buffer("keys", torch.zeros(8, 16))
    data = torch.ones(8, 16)
    for x in (data[:4], data[:4].clone()):
        analyse(model, x, backward=True)
        assert (model.keys.grad_fn, x.grad_fn, data.grad_fn) == (None, None, None)
        assert (model.keys.sum(), x.sum()) == (0, 64)


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.calls, self.last = 0, torch.zeros(4, 16)

    def forward(self, x):
        self.calls += 1
        self.last = x.relu()
        return self.last


def test_scripted_attributes_hidden_modules_hooks_and_versions():
    scripted = torch.jit.script(Counter())
    layerheat.stats(scripted, rows())
    assert (scripted.calls, scripted.last.sum()) == (0, 0)

    def forward(model, x):
        model.l.weight.register_hook(lambda gradient: 2 * gradient)
        return model.l(model.hidden[0](x))

    model = Calling(forward, l=linear(), hidden=[linear()])
    layerheat.stats(model, rows(), backward=True)
    assert model.hidden[0].weight.grad is None
    assert not model.l.weight._backward_hooks

    model, x = nn.Sequential(nn.ReLU(inplace=True), linear()), rows()
    result = model(x)
    layerheat.stats(model, x)
    result.sum().backward()


def test_a_sharded_module_still_runs():
    from torch.distributed.fsdp import fully_shard
    from torch.testing._internal.distributed.fake_pg import FakeStore

    torch.distributed.init_process_group("fake", rank=0, world_size=2, store=FakeStore())
    try:
        model = nn.Sequential(linear(), linear())
        fully_shard(model[0])
        fully_shard(model)
        assert layerheat.stats(model, rows()).totals["macs"] == 2 * PRODUCT
        assert model(rows()).shape == (4, 16)
    finally:
        torch.distributed.destroy_process_group()


def test_a_precision_reaches_every_real_tensor_and_no_complex_one():
    model = Calling(lambda m, b: m.l(b.x) @ m.table, l=linear(), table=torch.ones(16, 16))
    batch = Batch(rows())
    assert profile(model, batch, precision="bf16").totals["param_bytes"] == 2 * 17 * 16
    assert (batch.x.dtype, model.table.dtype) == (torch.float32, torch.float32)
    weight = nn.Parameter(torch.ones(16, 16, dtype=torch.complex64))
    model = Calling(lambda m, x: torch.fft.fft(x) @ m.w, w=weight)
    assert profile(model, rows(), precision="fp32").totals == layerheat.stats(model, rows()).totals
