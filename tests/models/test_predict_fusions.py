"""An ONNX file is predicted as the kernels that a runtime fuses, and so is like its module."""

import layerheat
import numpy as np
import pytest
import torch
from onnxruntime import quantization
from support import ROOT, ask, export_onnx, stats, write_onnx
from torch import nn
from torch.nn import functional

TRACE = ROOT.parent / "shared/idle/h100_owlv2.json.gz"


def predict(path, *options):
    return ask("predict", path, "--gpu", "h100", *options)


def kernels_of(report):
    return [node["op"] for node in report["nodes"] if node["latency_us"]]


class Attention(nn.Module):
    def forward(self, x):
        heads = x.unflatten(-1, (4, 64)).transpose(1, 2)
        return functional.scaled_dot_product_attention(heads, heads + 1, heads + 2)


@pytest.mark.parametrize(
    "module", [Attention(), nn.LayerNorm(256), nn.RMSNorm(256), nn.GELU(), nn.GELU("tanh")], ids=str
)
def test_what_an_exporter_spells_out_takes_the_time_of_its_module(module):
    x = torch.zeros(16, 1024, 256)
    new = isinstance(module, nn.RMSNorm)  # The old exporter lacks it.
    path = export_onnx(module.eval(), x, dynamo=new, opset_version=18 if new else 14)
    report = predict(path, "--precision", "fp16")
    own = layerheat.predict(module, x, gpu="h100", precision="fp16").to_dict()
    assert len(report["nodes"]) > 4
    assert report["profile"]["nodes_us"] == pytest.approx(own["profile"]["nodes_us"], rel=0.25)


def test_a_result_that_the_model_returns_is_written():
    def kernels(outputs):
        body = "{ a = Exp(x) b = Neg(a) }"
        return kernels_of(predict(write_onnx(f"g (float[999,999] x) => ({outputs}) {body}")))

    assert len(kernels("float[] b")) == 1
    assert len(kernels("float[] a, float[] b")) == 2


def test_constants_are_folded():
    body = "=> (float[] y) { v = Exp(w) y = MatMul(x, v) }"
    weight = np.ones((64, 64), np.float32)
    assert kernels_of(predict(write_onnx(f"g (float[8,64] x) {body}", w=weight))) == ["MatMul"]
    both = predict(write_onnx(f"g (float[8,64] x, float[64,64] w) {body}"))
    assert kernels_of(both) == ["Exp", "MatMul"]


def test_quantized_layers_are_one_integer_kernel_each():
    class Calibration(quantization.CalibrationDataReader):
        def __init__(self):
            self.rest = [None, {"x": np.random.default_rng(0).random((4, 2048), np.float32)}]

        def get_next(self):
            return self.rest.pop()

    model = nn.Sequential(*(m for _ in range(3) for m in (nn.Linear(2048, 2048), nn.ReLU())))
    path = export_onnx(model, torch.zeros(4, 2048), input_names=["x"], dynamic_axes={"x": [0]})
    quantization.quantize_static(path, "int8.onnx", Calibration())
    half = predict(path, "--batch", 16384, "--precision", "fp16")
    narrow = predict("int8.onnx", "--batch", 16384)
    assert kernels_of(narrow) == ["QuantizeLinear", "Gemm", "Gemm", "Gemm"]
    least_us = 2e6 * narrow["totals"]["macs"] / 1979e12
    assert least_us < narrow["profile"]["nodes_us"] < half["profile"]["nodes_us"]


def test_a_quantized_convolution_is_no_faster_than_the_integer_peak():
    graph = """g (float[32,512,14,14] x) => (float[32,512,14,14] y) <float s = {1}, int8 z = {0}> {
        q = QuantizeLinear(x, s, z)  d = DequantizeLinear(q, s, z)  k = DequantizeLinear(w, s, z)
        c = Conv <pads = [1, 1, 1, 1]> (d, k)
        r = QuantizeLinear(c, s, z)  y = DequantizeLinear(r, s, z) }"""
    path = write_onnx(graph, w=np.zeros((512, 512, 3, 3), np.int8))
    (conv,) = (each for each in ask("predict", path, "--gpu", "t4")["nodes"] if each["macs"])
    assert conv["arithmetic"] == "int8"
    assert conv["latency_us"] > 2e6 * (32 * 512 * 14 * 14 * 512 * 9) / 130e12


@pytest.mark.skipif(not TRACE.exists(), reason="The real trace is not here")
def test_a_real_trace_that_the_fit_has_not_read():
    """Half of OWLv2's time is in softmaxes over rows of 3,601 scores."""
    real, predicted = (each["profile"]["nodes_us"] for each in (stats(TRACE), predict(TRACE)))
    assert 0.8 < predicted / real < 1.25


def test_fused_attention_has_no_scores_in_memory():
    heads = "float[1,32,32768,64]"
    path = write_onnx(
        f"g ({heads} q, float[1,32,64,32768] k, {heads} v) => (float[] y) "
        "{ s = MatMul(q, k) p = Softmax(s) y = MatMul(p, v) }"
    )
    assert predict(path)["fit"]["needed_bytes"] == 4 * 4 * 32 * 32768 * 64
    assert stats(path, "--gpu", "h100")["fit"]["fits"] is False


def test_no_work_is_fused_away():
    def kernels(graph, **weights):
        return kernels_of(predict(write_onnx(graph, **weights)))

    square = np.ones((64, 64), np.float32)
    drawn = "g (float[1] x) => (float[] y) { b = Bernoulli(w) y = MatMul(b, w) }"
    assert "MatMul" in kernels(drawn, w=square)
    widened = "g (float[99,64] x) => (float[] y) { m = MatMul(x, w) y = Add(m, b) }"
    assert kernels(widened, w=square[:, :1], b=square[0]) == ["MatMul", "Add"]
    assert kernels(widened, w=square, b=square[0]) == ["MatMul"]
    looped = """g (float[99,64] x) => (float[] y) { r = Relu(x)
        y = Loop(n, go, x) <body = b (int64 i, bool c, float[99,64] h) => (bool d, float[99,64] o)
            { d = Identity(c) e = Exp(r) o = MatMul(e, w) }> }"""
    assert kernels(looped, w=square, n=np.int64(9), go=True) == ["Relu", "Exp", "MatMul"]
