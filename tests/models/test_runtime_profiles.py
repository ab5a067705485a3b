"""The profiles of trtexec and ONNX Runtime, alone and on their ONNX models."""

import json
import random
import statistics
from collections import defaultdict
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
import torchvision
from recordings import (
    LAYER_MS,
    LAYERS,
    ort_on_cuda,
    trtexec_log,
    trtexec_profile,
    write_json,
)
from support import ask, export_onnx, profile, refusal, stats, write_onnx
from test_torch_profiler import made
from torch import nn

LEVELS = {
    "none": onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL,
    "extended": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED,
    "all": onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL,
}


def small_model(kernel=3):
    text = """m (float[n, 3, 8, 8] x) => (float[n, 4, h, w] y) {
        [conv] c = Conv(x, w)
        [relu] r = Relu(c)
        [pool] y = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(r)
    }"""
    return write_onnx(text, w=np.ones((4, 3, kernel, kernel), "f4"))


def times(report):
    return {each["name"]: each["latency_us"] for each in report["nodes"]}


def layer_file(layers=LAYERS):
    return write_json("engine.layers.json", {"Layers": layers})


def test_an_engine_is_a_model():
    report = stats(trtexec_profile(), "--layers", layer_file())
    assert times(report) == {"conv + relu": 30, "pool": 6}
    assert report["profile"]["overheads"] == [{"kind": "cast", "latency_us": 4}]
    assert (report["totals"]["macs"], report["totals"]["params"]) == (2 * 4 * 36 * 27, 108)
    assert report["inputs"][0]["shape"] == [2, 3, 8, 8]
    conv = report["nodes"][0]
    assert (conv["arithmetic"], conv["kernels"]) == ("float16", ["sm80_xmma_fprop"])
    assert (report["profile"]["layers_us"], report["profile"]["engine_us"]) == (40, None)
    assert stats("engine.profile.json")["totals"]["macs"] is None


@pytest.mark.parametrize("version", [7, 8, 10])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_each_layout_of_the_log(version, ending):
    path = Path(trtexec_log(version))
    path.write_bytes(path.read_bytes().replace(b"\n", ending))
    report = stats(path, "--layers", layer_file())
    assert times(report) == pytest.approx({"conv + relu": 30, "pool": 6})
    found = report["profile"]
    assert (found["layers_us"], found["engine_us"]) == pytest.approx((40, 35))
    assert found["limits"]["peaks"] == {"float16": 312e12}


def test_logs_as_people_keep_them():
    path = Path(trtexec_log(10))
    text, clean = path.read_text(), stats(path)["profile"]
    path.write_text("".join(f"\x1b[32m{line}\x1b[0m\n" for line in text.splitlines()))
    assert stats(path)["profile"] == clean
    second = "".join(line for line in text.splitlines(True) if "GPU Compute" not in line)
    path.write_text(text + second + "&&&& RUNNING TensorRT.trtexec\n")
    report = stats(path)
    assert (report["profile"]["engine_us"], report["profile"]["layers_us"]) == (None, 40)
    assert "holds 2 tables" in " ".join(report["warnings"])
    path.write_text(text.replace("0.0300", "nan"))
    assert "no valid time" in refusal("stats", path)


def test_a_cut_profile_lies_on_its_model_as_far_as_it_goes():
    path = Path(trtexec_profile(times={"pool": 0.006, "conv + relu": 0.03}))
    path.write_text(path.read_text().partition("conv +")[0])
    report = stats(small_model(), "--timings", path)
    assert times(report) == {"conv": None, "relu": None, "pool": 6}
    assert "cut off" in " ".join(report["warnings"])


def test_an_engine_with_other_kernels_is_refused():
    timings = ["--timings", trtexec_profile(), "--layers", layer_file()]
    assert "The trace has 7,776 MACs" in refusal("stats", small_model(kernel=5), *timings)


def test_files_that_do_not_belong_together():
    other = [each | {"Name": "other"} for each in LAYERS]
    assert "another engine" in refusal("stats", trtexec_profile(), "--layers", layer_file(other))
    names = layer_file(list(LAYER_MS))
    assert "=detailed" in refusal("stats", "engine.profile.json", "--layers", names)
    assert "--layers" in refusal("stats", layer_file())
    Path("empty.log").write_text("&&&& RUNNING TensorRT.trtexec\n")
    assert "--dumpProfile" in refusal("stats", "empty.log")
    Path("wide.log").write_text(Path(trtexec_log(10)).read_text(), "utf-16")
    assert "save it as UTF-8" in refusal("stats", "wide.log")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["w + conv + PWN(relu)", "pool"], {"conv": 1, "relu": None, "pool": 2}),
        (["conv", "PWN(relu, pool)"], {"conv": 1, "relu": 2, "pool": None}),
        (["conv || relu", "pool"], {"conv": 1, "relu": None, "pool": 2}),
        (["{ForeignNode[conv...pool]}"], {"conv": 1, "relu": None, "pool": None}),
        (["conv_myl0_1", "relu_2_myl0_2", "pool"], {"conv": 1, "relu": 2, "pool": 3}),
        (["conv", "reshape_after_conv", "node_of_y"], {"conv": 3, "relu": None, "pool": 3}),
    ],
)
def test_fused_names_lead_to_nodes(names, expected):
    path = trtexec_profile(times={name: (1 + at) / 1000 for at, name in enumerate(names)})
    report = stats(small_model(), "--timings", path)
    assert times(report) == pytest.approx(expected)
    assert report["profile"]["placed_share"] == 1


def test_metadata_names_the_nodes_and_the_sizes():
    hidden = {"Name": "__myl_Fc_0", "Metadata": "[ONNX Layer: conv]\x1f[ONNX Layer: relu]"}
    layers = layer_file([LAYERS[0], LAYERS[1] | hidden, LAYERS[2]])
    path = trtexec_profile(times={LAYERS[0]["Name"]: 0.004, "__myl_Fc_0": 0.03, "pool": 0.01})
    report = stats(small_model(), "--timings", path, "--layers", layers)
    assert times(report) == {"conv": 30, "relu": None, "pool": 10}
    assert (report["nodes"][1]["fused_into"], report["nodes"][0]["arithmetic"]) == (0, "float16")
    assert report["inputs"][0]["shape"] == [2, 3, 8, 8]
    assert stats("model.onnx", "--timings", path)["profile"]["placed_share"] == 0.25
    sized = ["stats", "model.onnx", "--dim", "n=5", "--timings", path, "--layers", layers]
    assert "x is 2x3x8x8 in the trace, but 5x3x8x8 in the model" in refusal(*sized)
    other = trtexec_profile(times={"Conv_0 + Relu_1": 1, "pool": 1})
    assert "match no node of the model: Conv_0" in refusal(
        "stats", "model.onnx", "--timings", other
    )


def test_two_precisions_compare():
    half = ["--timings", trtexec_profile("a.json"), "--layers", layer_file()]
    quantized = json.loads(json.dumps(LAYERS).replace("FP16", "Int8"))
    int8 = ["--timings-b", trtexec_profile("b.json", LAYER_MS | {"conv + relu": 0.01})]
    int8 += ["--layers-b", write_json("b.layers.json", {"Layers": quantized})]
    report = ask("compare", small_model(), *half, *int8)
    assert report["latency"]["verdict"] == "faster"
    assert report["rows"][0]["cause"] == "another_precision"


def test_cuda_launch_times_are_not_kernel_times():
    assert times(stats(small_model(), "--timings", ort_on_cuda())) == {
        "conv": 40,
        "relu": 7,
        "pool": 9,
    }
    launches = ort_on_cuda(kernels=False)
    for command in (["stats", launches], ["stats", "model.onnx", "--timings", launches]):
        assert "took to launch its nodes" in refusal(*command)


def ort_profile(path, x, level="all"):
    options = onnxruntime.SessionOptions()
    options.enable_profiling, options.graph_optimization_level = True, LEVELS[level]
    session = onnxruntime.InferenceSession(path, options)
    for _ in range(5):
        session.run(None, {session.get_inputs()[0].name: x.numpy()})
    return session.end_profiling()


def medians(path):
    samples = defaultdict(list)
    for event in json.loads(Path(path).read_text()):
        if event["name"].endswith("_kernel_time"):
            samples[event["name"].removesuffix("_kernel_time")].append(event["dur"])
    return {name: statistics.median(each) for name, each in samples.items()}


@pytest.mark.parametrize("named", [True, False])
def test_unoptimized_nodes_have_their_own_times(named):
    model, x = made("resnet")
    path = export_onnx(model, x)
    proto = onnx.load(path)
    for node in [] if named else proto.graph.node:
        node.name = ""
    onnx.save(proto, path)
    recorded = ort_profile(path, x, "none")
    theirs, nodes = medians(recorded), stats(path, "--timings", recorded)["nodes"]
    for index, (node, ours) in enumerate(zip(proto.graph.node, nodes, strict=True)):
        if node.op_type in ("Conv", "Relu", "Add"):
            assert ours["latency_us"] == theirs[node.name or f"{node.op_type}_{index}"]
    assert times(stats(recorded)) == theirs


@pytest.mark.parametrize("level", ["extended", "all"])
@pytest.mark.parametrize("dynamo", [False, True])
@pytest.mark.parametrize("name", ["resnet", "mobilenet", "blocks"])
def test_fused_groups_are_those_of_our_own_profile(name, dynamo, level):
    model, x = made(name)
    path = export_onnx(model, x, dynamo=dynamo)
    imported = stats(path, "--timings", ort_profile(path, x, level))
    measured = profile(path, "--optimize", level)

    def groups(report):
        nodes = report["nodes"]
        return {
            each["name"]: each["name"] if each["latency_us"] is not None else lead["name"]
            for each in nodes
            if each["flops"] and (lead := nodes[each["fused_into"] or 0])
        }

    assert imported["profile"]["unattributed_us"] == 0
    assert groups(imported) == groups(measured)


def test_a_profile_of_another_model_is_refused():
    model, x = made("resnet")
    recorded = ort_profile(export_onnx(model, x), x)
    for other in (torchvision.models.resnet34(), made("mobilenet")[0]):
        path = export_onnx(other.eval(), x)
        assert "another model" in refusal("stats", path, "--timings", recorded)
    path = export_onnx(model, torch.ones(1, 3, 64, 64))
    assert "other input sizes" in refusal("stats", path, "--timings", recorded)


@pytest.mark.parametrize(("width", "kernel"), [(16, 7), (4, 3)])
def test_the_same_names_with_other_weights_are_refused(width, kernel):
    def exported(width, kernel):
        conv = nn.Conv2d(3, width, kernel, padding=kernel // 2)
        rest = [nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(width, 2)]
        return export_onnx(nn.Sequential(conv, *rest).eval(), x)

    x = torch.ones(1, 3, 8, 8)
    recorded = ort_profile(exported(16, 3), x)
    assert "another model" in refusal("stats", exported(width, kernel), "--timings", recorded)


def test_the_shapes_are_those_of_a_typical_run():
    options = onnxruntime.SessionOptions()
    options.enable_profiling = True
    session = onnxruntime.InferenceSession(small_model(), options)
    for batch in (1, 64, 64, 64):
        session.run(None, {"x": np.ones((batch, 3, 8, 8), "f4")})
    recorded = session.end_profiling()
    # The runtime writes an event's arguments in any order. Here each event has its own.
    events = json.loads(Path(recorded).read_text())
    for place, event in enumerate(events):
        event["args"] = dict(
            random.Random(place).sample(list(event["args"].items()), len(event["args"]))
        )
    Path(recorded).write_text(json.dumps(events))
    laid = ["model.onnx", "--timings", recorded]
    assert "steps differ" in " ".join(stats(*laid, "--dim", "n=64")["warnings"])
    assert "other input sizes" in refusal("stats", *laid)
    assert stats(*laid, "--step", 1)["profile"]["placed_share"] == 1
    assert stats(recorded)["totals"]["macs"] is None
