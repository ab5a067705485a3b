"""Models are placed as their code means it, and every launch goes to its node."""

import re

import pytest
import torch
from small_models import ScalarState
from support import PROGRAM, export, script, stats, trace, write_onnx
from torch import nn

FORMS = ("onnx", "pt", "pt2")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("model", ["conv", "mlp", "attention"])
def test_an_ordinary_model_has_the_times_of_the_log(profile, models, model, form):
    outcome = profile(f"{model}.{form}")
    outcome.assert_right()
    assert outcome.report["totals"] == stats(models / f"{model}.{form}")["totals"]


@pytest.mark.parametrize("form", ["pt", "pt2"])
def test_half_precision(profile, form):
    outcome = profile(f"conv.{form}", "--precision", "fp16")
    outcome.assert_right()
    assert {n["arithmetic"] for n in outcome.report["nodes"] if n["macs"]} == {"float16"}


@pytest.mark.parametrize("form", ["pt", "pt2"])
@pytest.mark.parametrize("kind", ["input", "parameter", "buffer"])
def test_scalars_move(profile, kind, form):
    profile(f"scalar_{kind}.{form}").assert_right()


class Counter(nn.Module):
    """Its step has the type that a trace gives Python's integers."""

    def __init__(self):
        super().__init__()
        self.step, self.table = torch.tensor(3), nn.Embedding(5, 16)
        self.body = nn.Linear(16, 8)

    def forward(self, x):
        y = x + self.table(self.step.expand(x.size(0)))
        return self.body(y.view(x.size(0) * 2, -1, 8).reshape(-1, 16) * 2 / 0.5)


def test_scalar_constants_move_but_for_those_that_stand_for_numbers(profile):
    frozen = torch.jit.freeze(torch.jit.trace(ScalarState(True).eval(), torch.randn(4, 16)))
    frozen.save("frozen.pt")
    for path in ("frozen.pt", trace(Counter().eval(), torch.randn(4, 16))):
        outcome = profile(path, "--input", "4x16")
        outcome.assert_right()
        assert not [each for each in outcome.run if each.is_transfer]
        assert outcome.profile["cpu_fallback_us"] == 0


@pytest.mark.parametrize("kind", ["string", "zipmap", "sequence"])
def test_an_output_stays_where_it_is_made(profile, kind):
    outcome = profile(f"{kind}_output.onnx")
    outcome.assert_right()
    assert "HtoD" not in {each.name for each in outcome.run}


def test_numbers_that_the_cpu_makes_stay_there_too(profile):
    nodes = "h = MatMul(x, w) y = Hardmax(h)"
    outcome = profile(
        write_onnx(f"g (float[4, 8] x) => (float[] y) {{ {nodes} }}", opset=17, w=torch.ones(8, 3))
    )
    outcome.assert_right()
    assert [each.name for each in outcome.run if each.is_transfer] == ["DtoH"]


class Lengths(nn.Module):
    """Takes them on the CPU, as its caller must give them."""

    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 6)

    def forward(self, x, lengths):
        return self.layer(nn.utils.rnn.pack_padded_sequence(x, lengths).data)


class MaskedLengths(Lengths):
    """Needs them on both devices."""

    def forward(self, x, lengths):
        packed = self.layer(nn.utils.rnn.pack_padded_sequence(x, lengths.cpu()).data)
        return packed, x * (torch.arange(7, device=x.device)[:, None] < lengths)[..., None]


def test_a_packed_sequence_gets_its_lengths_on_the_cpu(profile):
    profile("packed.pt").assert_right()
    outcome = profile("packed_lstm.pt")
    outcome.assert_totals()
    assert outcome.node("aten::sort")["fell_back"]
    example = torch.randn(7, 2, 4), torch.tensor([7, 7])
    given = profile(trace(Lengths(), *example))
    assert not [each for each in given.run if each.is_transfer]
    profile(trace(MaskedLengths(), *example)).assert_right()
    profile(script(MaskedLengths()), "--input", "7x2x4", "--input", "2:int64").assert_right()


@pytest.mark.parametrize("file", ["host_tail.pt", "host_tail.pt2"])
def test_a_node_on_the_cpu_has_the_time_that_it_takes_there(profile, file):
    outcome = profile(file, "--input", "64x32")
    outcome.assert_right()
    assert [node["op"] for node in outcome.report["nodes"] if node["fell_back"]] == ["aten::mm"]
    assert outcome.profile["cpu_fallback_us"] == outcome.node("aten::mm")["latency_us"] > 0


class OwnDevice(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(8, 6), nn.Linear(6, 5)

    def forward(self, x):
        hidden = self.first(x.to(self.first.weight.device)).to(x.device).relu().to(x.device)
        return self.second(hidden + torch.ones(6, device=x.device)).to(x.device).softmax(-1)


@pytest.mark.parametrize("write", [trace, export])
def test_a_move_to_the_models_own_device_is_no_move_to_the_cpu(profile, write):
    outcome = profile(write(OwnDevice(), torch.randn(4, 8)))
    outcome.assert_right()
    assert not [each for each in outcome.run if each.is_transfer]


@pytest.mark.parametrize("file", ["fallback.onnx", "fallback_skip.onnx"])
def test_tensors_that_are_renamed_around_a_fallback_keep_their_nodes(profile, file):
    outcome = profile(file)
    outcome.assert_right()
    assert outcome.node("Hardmax")["fell_back"]


def test_a_transpose_of_the_file_is_no_overhead(profile):
    nodes = """h = MatMul(x, w) t = Transpose<perm=[1, 0]>(h) r = Relu(t)
               c = Hardmax(r) y = Add(r, c)"""
    path = write_onnx(
        f"g (float[4, 8] x) => (float[] y) {{ {nodes} }}", opset=17, w=torch.ones(8, 3)
    )
    outcome = profile(path)
    outcome.assert_right()
    assert outcome.node("Transpose")["latency_us"] > 0
    assert outcome.overhead_us("layout") == 0


class Recurrent(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.layer = layer

    def forward(self, x):
        return self.layer(x)[0]


@pytest.mark.parametrize("write", [trace, export])
@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.LSTM(16, 32, num_layers=2),
        lambda: nn.GRU(16, 32, bidirectional=True, batch_first=True),
    ],
)
def test_no_run_copies_a_recurrent_layers_weights(profile, write, make):
    outcome = profile(write(Recurrent(make()).eval(), torch.randn(2, 1, 16)))
    outcome.assert_right()
    assert sum(each.size for each in outcome.run) < outcome.report["totals"]["param_bytes"] / 8


def test_an_operator_that_exists_for_cuda_only(profile, models):
    outcome = profile("cuda_only.pt", "--input", "2x3x16x16", "--batch", "2,4")
    outcome.assert_right()
    assert outcome.report["totals"]["macs"] == 2 * 8 * 16 * 16 * 27
    assert outcome.profile["sweep"][1]["latency_us"] > 0
    counted = stats(models / "cuda_only.pt", "--input", "2x3x16x16")
    assert re.search("cudnn_convolution has no kernel for the CPU", " ".join(counted["warnings"]))


class RefusesTheCpu(nn.Linear):
    def forward(self, x):
        if not x.is_cuda:
            raise RuntimeError("on the CPU")
        return x @ self.weight


def test_a_sweep_runs_nothing_on_the_cpu(profile):
    outcome = profile(script(RefusesTheCpu(8, 8)), "--input", "1x8", "--batch", "2,3,5")
    assert all(point["latency_us"] for point in outcome.profile["sweep"])


class HostHead(nn.Module):
    def __init__(self):
        super().__init__()
        self.body, self.head = nn.Linear(16, 8), nn.Linear(8, 2)

    def forward(self, x):
        return self.head(self.body(x).cpu()) * torch.tensor([1.0, 2.0])


@pytest.mark.parametrize("frozen", [False, True])
def test_weights_after_a_scripted_move_stay_on_the_cpu(profile, frozen):
    model = torch.jit.script(HostHead().eval())
    (torch.jit.freeze(model) if frozen else model).save("model.pt")
    outcome = profile("model.pt", "--input", "2x16")
    outcome.assert_right()
    assert [node["fell_back"] for node in outcome.report["nodes"] if node["macs"]] == [False, True]


class Detour(nn.Linear):
    def forward(self, x):
        y = (x @ self.weight).to("cpu").softmax(-1)
        return y.to(x.device) + x


@pytest.mark.parametrize("write", [lambda model, _: script(model), export])
def test_a_detour_over_the_cpu_is_kept(profile, write):
    outcome = profile(write(Detour(8, 8), torch.ones(2, 8)), "--input", "2x8")
    outcome.assert_right()
    assert outcome.node("aten::softmax")["fell_back"]
    assert [each.name for each in outcome.run if each.is_transfer] == ["DtoH", "HtoD"]


class Mixed(nn.Linear):
    def forward(self, x):
        return x @ self.weight + torch.ones(8)


def test_code_that_mixes_devices_is_named_and_auto_takes_the_cpu(profile):
    path = script(Mixed(8, 8))
    assert re.search(
        "mixes.*aten::add.*--device cpu", profile(path, "--input", "2x8", status=3).message
    )
    assert "mixes" in profile(path, "--input", "2x8", device="auto").profile["why_cpu"]


class Steps(nn.Linear):
    def __init__(self):
        super().__init__(8, 8)
        self.step = nn.Buffer(torch.zeros(()))

    def forward(self, x):
        self.step.add_(1)
        return x @ self.weight


def test_the_table_leaves_out_no_node_that_takes_time(simulate):
    done, _ = simulate(PROGRAM, "profile", script(Steps()), "--input", "2x8", "--runs", 5)
    assert "add_" in done.stdout.split("Model ")[0]


def test_work_on_the_cpu_is_a_finding(profile):
    def kinds(file):
        outcome = profile(file, "--input", "16384x32")
        if outcome.profile["bound"] == "busy":
            pytest.skip("a busy machine gives no findings")
        return {each["kind"] for each in outcome.report["findings"]}

    assert "cpu_fallback" in kinds("host_tail.pt")
    assert "cpu_fallback" not in kinds(trace(nn.Linear(32, 32), torch.ones(16384, 32)))
