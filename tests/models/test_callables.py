"""Functions and recorded blocks: true paths, summed calls, and what is left afterwards."""

import copy
import subprocess
import sys
import types
from pathlib import Path

import layerheat
import pytest
import torch
import transformers
from torch import nn

QUICK = {"device": "cpu", "runs": 2, "warmup": 1}
REGISTRY = {}


class Repeater(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder, self.decoder = nn.Linear(32, 64), nn.Linear(64, 64)

    def generate(self, x, steps):
        state = self.encoder(x)
        for _ in range(steps):
            state = self.decoder(state).tanh()
        return state


def macs_by_module(result):
    found = {}
    for node in result.to_dict()["nodes"]:
        found[node["module"]] = found.get(node["module"], 0) + (node["macs"] or 0)
    return {module: macs for module, macs in found.items() if macs}


def test_repeated_calls_are_one_graph():
    result = layerheat.profile(Repeater().generate, torch.ones(4, 32), {"steps": 200}, **QUICK)
    nodes = result.to_dict()["nodes"]
    assert [(node["module"], node["calls"]) for node in nodes] == [
        ("encoder", 1),
        ("decoder", 200),
        ("", 200),
    ]
    assert macs_by_module(result) == {"encoder": 4 * 32 * 64, "decoder": 200 * 4 * 64 * 64}
    assert result.totals["params"] == 33 * 64 + 65 * 64
    assert all(node["latency_us"] for node in nodes)


def test_generate_sums_the_prompt_and_every_token():
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 2, "vocab_size": 50}
    model = transformers.LlamaForCausalLM(transformers.LlamaConfig(num_hidden_layers=2, **sizes))

    def count(tokens):
        lengths = {"min_new_tokens": tokens, "max_new_tokens": tokens}
        return layerheat.stats(model.eval().generate, torch.full((1, 5), 7), lengths)

    few, many = count(10), count(20)
    assert len(few.to_dict()["nodes"]) == len(many.to_dict()["nodes"])
    assert macs_by_module(many)["model.layers.1.mlp.up_proj"] == (5 + 19) * 32 * 48
    assert many.totals["params"] == sum(each.numel() for each in model.parameters())


def test_several_modules_get_their_classes_in_front_and_unused_ones_do_not_count():
    class Pipeline:
        def __init__(self):
            self.first, self.second = Repeater(), nn.Sequential(nn.Linear(64, 2))
            self.spare = nn.Linear(100, 100)

        def __call__(self, x):
            return self.second(self.first.generate(x, 1))

    result = layerheat.stats(Pipeline(), torch.ones(1, 32))
    assert set(macs_by_module(result)) == {"Repeater.encoder", "Repeater.decoder", "Sequential.0"}
    assert result.totals["params"] == 33 * 64 + 65 * 64 + 65 * 2


class Trainer:
    """Only a method's code leads to the model and the optimizer."""

    def __call__(self, x):
        REGISTRY["optimizer"].zero_grad()
        REGISTRY["model"](x).square().mean().backward()
        REGISTRY["optimizer"].step()


@pytest.mark.parametrize("form", ["closure", "global", "hidden", "arguments"])
def test_a_training_step_leaves_everything_as_it_was(form):
    model = nn.Sequential(nn.Linear(16, 32), nn.BatchNorm1d(32), nn.Linear(32, 4))
    optimizer = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.StepLR(optimizer, 1)
    REGISTRY.update(model=model, optimizer=optimizer)

    def train(x, model=model, optimizer=optimizer):
        optimizer.zero_grad()
        model(x).square().mean().backward()
        optimizer.step()

    def closure(x):
        train(x)
        schedule.step()

    def by_global(x):
        train(x, REGISTRY["model"], REGISTRY["optimizer"])

    def state():
        gradients = [each.grad for each in model.parameters()]
        rate = optimizer.param_groups[0]["lr"]
        return model.state_dict(), optimizer.state_dict()["state"], gradients, rate

    x = torch.randn(8, 16)
    closure(x)
    before = copy.deepcopy(state())
    function = {"closure": closure, "global": by_global, "hidden": Trainer(), "arguments": train}
    args = (x, model, optimizer) if form == "arguments" else x
    result = layerheat.profile(function[form], args, **QUICK)
    torch.testing.assert_close(state(), before, rtol=0, atol=0)
    assert macs_by_module(result) == {"0": 2 * 8 * 16 * 32, "2": 3 * 8 * 32 * 4}
    assert result.totals["params"] == 17 * 32 + 2 * 32 + 33 * 4
    assert min(result.to_dict()["profile"]["passes_us"].values()) > 0
    assert len(result.to_dict()["profile"]["passes_us"]) == 3
    alone = layerheat.stats(lambda x: model(x).square().mean(), x, backward=True)
    assert result.totals["saved_bytes"] == alone.totals["saved_bytes"] > 0


TRAINING_SCRIPT = """
import copy, torch
model = torch.nn.Linear(16, 4)
average = copy.deepcopy(model)
optimizer = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
schedule = torch.optim.lr_scheduler.StepLR(optimizer, 1)
scaler = torch.amp.GradScaler("cpu")
steps, losses = 0, []

def step(x):
    global steps
    steps += 1
    optimizer.zero_grad()
    loss = model(x).sum()
    if loss.requires_grad:
        scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    schedule.step()
    losses.append(loss.item())
    average.weight.data = 0.9 * average.weight.data + 0.1 * model.weight.data
"""


def test_the_state_of_an_imported_script_stays():
    script = types.ModuleType("train")
    Path("train.py").write_text(TRAINING_SCRIPT)
    exec(compile(TRAINING_SCRIPT, str(Path("train.py").resolve()), "exec"), vars(script))
    script.__file__ = str(Path("train.py").resolve())
    x = torch.ones(8, 16)
    script.step(x)

    def state():
        weights = [script.model.weight, script.model.weight.grad, script.average.weight]
        return weights, script.steps, script.losses, script.schedule.last_epoch

    before = copy.deepcopy(state())
    result = layerheat.profile(lambda x: script.step(x), x, **QUICK)
    torch.testing.assert_close(state(), before, rtol=0, atol=0)
    assert result.totals["macs"] == 2 * 8 * 16 * 4
    assert result.to_dict()["profile"]["passes_us"]["optimizer"] > 0
    script.step(x)
    assert script.steps == 2


def test_autograd_grad_is_a_backward_pass():
    model = nn.Sequential(nn.Linear(16, 4))
    weights = list(model.parameters())
    result = layerheat.stats(
        lambda x: torch.autograd.grad(model(x).sum(), weights), torch.ones(8, 16)
    )
    assert macs_by_module(result) == {"0": 2 * 8 * 16 * 4}
    assert result.totals["backward_macs"] == 8 * 16 * 4


def test_a_block_does_not_make_dynamo_compile_again():
    graphs = []
    fast = torch.compile(Repeater().encoder, backend=lambda graph, _: graphs.append(graph) or graph)
    with layerheat.record(steps=2) as recording:
        for _ in range(4):
            fast(torch.ones(4, 32))
            recording.step()
    assert len(graphs) == 1
    assert any("compiled module" in note for note in recording.result.to_dict()["warnings"])


def test_a_function_that_fails_is_named_with_its_line():
    def broken(x):
        return x @ torch.ones(3, 3)

    with pytest.raises(layerheat.Error, match=r"broken failed at .*test_callables.py:\d+"):
        layerheat.stats(broken, torch.ones(2, 2))


def test_a_block_runs_once_and_its_modules_have_their_true_paths():
    model = Repeater()
    optimizer = torch.optim.AdamW(model.parameters())
    with layerheat.record(steps=3) as recording:
        for _ in range(5):
            optimizer.zero_grad()
            model.generate(torch.ones(4, 32), 2).sum().backward()
            optimizer.step()
            recording.step()
    assert {float(each["step"]) for each in optimizer.state.values()} == {5}
    assert macs_by_module(recording.result) == {
        "encoder": 2 * 4 * 32 * 64,
        "decoder": 6 * 4 * 64 * 64,
    }
    assert any("first 3 steps" in note for note in recording.result.to_dict()["warnings"])


def test_a_block_that_fails_leaves_no_hook_and_no_profiler():
    with pytest.raises(ZeroDivisionError), layerheat.record() as recording:
        nn.ReLU()(torch.ones(1)) + 1 / 0
    with pytest.raises(layerheat.Error, match="no result"):
        _ = recording.result
    assert not nn.modules.module._global_forward_hooks
    assert not torch._C._autograd._profiler_enabled()
    with pytest.raises(layerheat.Error, match="inside the block"), layerheat.record():
        pass


def test_a_profiler_cannot_start_in_a_block():
    code = """
import layerheat, torch
try:
    with layerheat.record():
        torch.profiler.profile().start()
except layerheat.Error as problem:
    print(problem)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "outside its block" in done.stdout, done.stderr
