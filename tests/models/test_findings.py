"""Each finding on the graph appears with its fault planted, and not on the cured model.

A saving is held against the prediction of the model with the cure really applied.
"""

import json
from pathlib import Path

import layerheat
import onnxruntime
import pytest
import torch
import torchvision
from support import ROOT, ask, export_onnx, record_trace, stats
from torch import nn
from torch.nn import functional


def predicted(build, *shape, dtype=torch.bfloat16, gpu="h100", backward=False, **options):
    with torch.device("meta"):
        model, x = build().to(dtype).eval(), torch.zeros(shape, dtype=dtype)
    return layerheat.predict(model, x, None, backward, gpu=gpu, **options).to_dict()


def of_kind(report, kind):
    return [each for each in report["findings"] if each["kind"] == kind]


def assert_cured(kind, faulty, cured, tolerance=0.01):
    (finding,) = of_kind(faulty, kind)
    gain = faulty["profile"]["latency_us"]["median"] - cured["profile"]["latency_us"]["median"]
    assert finding["saving_us"] == pytest.approx(gain, rel=tolerance)
    assert of_kind(cured, kind) == []
    return finding


class Attention(nn.Module):
    def __init__(self, form="plain"):
        super().__init__()
        self.project, self.form = nn.Linear(256, 256), form

    def forward(self, x):
        heads = self.project(x).unflatten(-1, (4, 64)).transpose(1, 2)
        if self.form == "fused":
            return functional.scaled_dot_product_attention(heads, heads, heads)
        if self.form == "einsum":
            scores = torch.einsum("bhqd,bhkd->bhqk", heads, heads).softmax(-1)
            return torch.einsum("bhqk,bhkd->bhqd", scores, heads)
        scores = heads @ heads.transpose(2, 3) / 8
        weights = (scores.tanh() if self.form == "capped" else scores).softmax(-1)
        return (weights @ heads, weights) if self.form == "returned" else weights @ heads


def attention(form, **options):
    return predicted(lambda: nn.Sequential(Attention(form)), 16, 2048, 256, **options)


@pytest.mark.parametrize("form", ["plain", "einsum"])
def test_unfused_attention(form):
    finding = assert_cured("unfused_attention", attention(form), attention("fused"), 0.05)
    assert finding["where"].startswith("0 (")
    assert "test_findings.py:" in finding["where"]
    assert "512 MiB" in finding["text"]  # There are 16 * 4 * 2048**2 scores of two bytes.


def test_unfused_attention_in_training():
    reports = (attention(form, backward=True) for form in ("plain", "fused"))
    assert_cured("unfused_attention", *reports, 0.25)


@pytest.mark.parametrize("form", ["capped", "returned"])
def test_attention_that_no_fused_kernel_can_replace(form):
    assert of_kind(attention(form), "unfused_attention") == []


def test_a_softmax_between_two_layers_is_no_attention():
    def build():
        return nn.Sequential(nn.Linear(64, 8192), nn.Softmax(-1), nn.Linear(8192, 64))

    assert of_kind(predicted(build, 65536, 64), "unfused_attention") == []


@pytest.mark.parametrize("form", ["plain", "fused"])
def test_unfused_attention_in_a_trace_of_the_cpu(form):
    model, x = Attention(form).eval(), torch.ones(1, 1024, 256)
    with torch.no_grad():
        model(x)
        report = stats(record_trace(lambda: model(x)))
    assert len(of_kind(report, "unfused_attention")) == (form == "plain")


def test_unfused_attention_in_onnx():
    """A prediction takes it to be fused already."""
    path = export_onnx(Attention().eval(), torch.ones(1, 2048, 256))
    options = onnxruntime.SessionOptions()
    options.enable_profiling = True
    session = onnxruntime.InferenceSession(path, options)
    for _ in range(5):
        session.run(None, {session.get_inputs()[0].name: torch.ones(1, 2048, 256).numpy()})
    (finding,) = of_kind(stats(path, "--timings", session.end_profiling()), "unfused_attention")
    assert "opset 23" in finding["text"]
    assert of_kind(ask("predict", path, "--gpu", "a100"), "unfused_attention") == []


def perceptron(width=4096):
    return nn.Sequential(nn.Linear(4096, width), nn.GELU(), nn.Linear(width, 4096))


def test_precision():
    single = predicted(perceptron, 8192, 4096, dtype=torch.float32)
    assert "bf16" in assert_cured("precision", single, predicted(perceptron, 8192, 4096))["text"]
    assert predicted(perceptron, 8192, 4096)["findings"] == []


@pytest.mark.parametrize("precision", ["tf32", "amp", "fp16"])
def test_a_precision_that_the_user_chose_is_not_questioned(precision):
    report = predicted(perceptron, 8192, 4096, dtype=torch.float32, precision=precision)
    assert of_kind(report, "precision") == []


def test_the_advice_is_for_the_gpu_at_hand():
    report = predicted(perceptron, 8192, 4096, dtype=torch.float32, gpu="v100")
    assert "fp16" in of_kind(report, "precision")[0]["text"]
    card = {"name": "Old", "memory_gib": 8, "bandwidth_gb_s": 300, "fp32_tflops": 8}
    for fp16_tflops, count in ((8, 0), (64, 1)):
        Path("gpu.json").write_text(json.dumps(card | {"fp16_tflops": fp16_tflops}))
        with torch.device("meta"):
            result = layerheat.predict(perceptron(), torch.zeros(8192, 4096), gpu="gpu.json")
        assert len(of_kind(result.to_dict(), "precision")) == count
        assert str(result).count("multiply in float32") == count  # From the saved form.


def test_faster_kernels_are_not_advised_while_the_gpu_waits_for_launches():
    report = predicted(torchvision.models.mobilenet_v3_small, 1, 3, 64, 64, dtype=torch.float32)
    (finding,) = report["findings"]
    idle = report["profile"]["latency_us"]["median"] - report["profile"]["nodes_us"]
    assert (finding["kind"], finding["saving_us"]) == ("launch_overhead", pytest.approx(idle))


def test_channels_last():
    def cured():
        return torchvision.models.resnet18().to(memory_format=torch.channels_last)

    reports = (predicted(each, 256, 3, 224, 224) for each in (torchvision.models.resnet18, cured))
    assert "channels_last" in assert_cured("layout", *reports)["text"]


class Detour(nn.Module):
    def forward(self, x):
        return x.float().to(torch.bfloat16)


def test_casts():
    faulty = predicted(lambda: nn.Sequential(nn.Linear(256, 256), Detour()), 1 << 20, 256)
    cured = predicted(lambda: nn.Sequential(nn.Linear(256, 256)), 1 << 20, 256)
    assert assert_cured("layout", faulty, cured)["where"].startswith("1 (")


def test_misaligned():
    reports = (predicted(lambda w=width: perceptron(w), 8192, 4096) for width in (4091, 4096))
    text = assert_cured("misaligned", *reports, 0.05)["text"]
    assert "4091" in text
    assert "Pad that size to 4096" in text
    single = predicted(lambda: perceptron(4091), 8192, 4096, dtype=torch.float32)
    assert of_kind(single, "misaligned") == []


class Streams(nn.Module):
    def __init__(self, breaks):
        super().__init__()
        self.breaks = breaks

    def forward(self, x):
        x = x * 2 + 1
        if self.breaks:
            torch._dynamo.graph_break()
        return x.relu() - 3


@pytest.mark.parametrize("breaks", [True, False])
def test_graph_break(breaks):
    torch.compiler.reset()
    model = torch.compile(Streams(breaks))
    report = layerheat.profile(model, torch.ones(1 << 22), runs=10).to_dict()
    if report["profile"]["bound"] == "busy":
        assert report["findings"] == []
        return
    line = Streams.forward.__code__.co_firstlineno + 3
    found = [each["where"].rpartition("/")[2] for each in of_kind(report, "graph_break")]
    assert found == [f"test_findings.py:{line}"] * breaks


def test_a_sound_model_on_the_cpu_has_no_findings():
    model = nn.Sequential(nn.Linear(1024, 1024), nn.ReLU(), nn.Linear(1024, 1024))
    assert layerheat.profile(model, torch.ones(256, 1024), runs=10).to_dict()["findings"] == []


@pytest.mark.parametrize(
    ("function", "found"),
    [
        (lambda q: (q @ q.mT).softmax(-1) @ q, True),
        (lambda q: ((s := q @ q.mT) - s.amax(-1, keepdim=True)).softmax(3) @ q, True),
        (lambda q: (q @ q.mT).softmax(-2) @ q, False),
        (lambda q: (q @ q.mT).softmax(-1).mT @ q, False),
        (lambda q: ((q @ q.mT).softmax(-1) * (q @ q.mT)) @ q, False),
        (lambda q: ((q @ q.mT).softmax(-1) - (q @ q.mT).softmax(-1)) @ q, False),
        (lambda q: ((s := q @ q.mT).softmax(-1) @ q, s), False),
    ],
)
def test_only_what_a_fused_kernel_can_compute_is_called_attention(function, found):
    q = torch.zeros(8, 16, 2048, 64, device="meta", dtype=torch.bfloat16)
    report = layerheat.predict(function, q, gpu="h100").to_dict()
    assert bool(of_kind(report, "unfused_attention")) == found


def test_the_layout_that_is_advised_exists_for_the_convolution():
    def texts(layer, *sizes):
        report = predicted(
            lambda: nn.Sequential(layer(64, 64, 3), layer(64, 64, 3)), 64, 64, *sizes
        )
        return [each["text"] for each in of_kind(report, "layout")]

    assert texts(nn.Conv1d, 16384) == []
    assert "torch.channels_last_3d" in texts(nn.Conv3d, 32, 32, 32)[0]


def test_bf16_on_a_gpu_that_lacks_it():
    def on(gpu, dtype):
        return predicted(lambda: nn.Linear(4096, 4096), 4096, 4096, dtype=dtype, gpu=gpu)

    assert_cured("precision", on("t4", torch.bfloat16), on("t4", torch.float16))
    assert of_kind(on("a100", torch.bfloat16), "precision") == []


def test_a_place_that_is_no_name_reads_as_a_sentence():
    report = ask("stats", ROOT / "tests/data/traces/two_steps.json")
    assert ", is outside any recorded call." in report["findings"][0]["text"]
