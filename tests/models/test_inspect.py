"""`layerheat inspect`: weights' values in every format, metadata, and operators' schemas.

Expected values come from NumPy, ONNX Runtime, PyTorch, transformers and the gguf package.
"""

import importlib
import json
import re

import gguf
import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import save_file
from support import call, export, refusal
from torch import nn

RANDOM = np.random.default_rng(0)


def run(*arguments):
    done = call(*arguments)
    assert done.returncode == 0, done.stderr
    return done


def inspect(path, *options):
    return run("inspect", path, *options).stdout


def values(path, name, *options):
    target = path.parent / "values.npy"
    target.unlink(missing_ok=True)
    inspect(path, "--weight", name, "-o", target, *options)
    return np.load(target)


def save_onnx(path, nodes, weights, inputs=(), opset=21, **save):
    tensors = [
        each if isinstance(each, TensorProto) else numpy_helper.from_array(np.asarray(each), name)
        for name, each in weights.items()
    ]
    graph = helper.make_graph(
        nodes,
        "net",
        [helper.make_tensor_value_info(*each) for each in inputs],
        [helper.make_empty_tensor_value_info("y")],
        tensors,
    )
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=10), path, **save)
    return path


def computed(path, **feeds):
    return onnxruntime.InferenceSession(path).run(None, feeds)[0]


def product(path, weight):
    size = weight.shape[0]
    node = helper.make_node("MatMul", ["x", "w"], ["y"])
    return save_onnx(path, [node], {"w": weight}, [("x", TensorProto.FLOAT, [1, size])])


def test_the_range_and_the_zeros_are_numpys(tmp_path):
    weight = RANDOM.normal(0.5, 2, (300, 400)).astype(np.float32)
    weight[:30] = 0
    text = inspect(product(tmp_path / "m.onnx", weight), "--weight", "w")
    assert f"{weight.min():.6g} to {weight.max():.6g}" in text
    assert f"{weight.astype(float).mean():.6g}" in text
    assert f"{weight.astype(float).std():.6g}" in text
    assert re.search(r"Zeros +10\.0%", text)
    counts = np.histogram(weight, 64)[0]
    bars = "".join(" ▁▂▃▄▅▆▇█"[-(-8 * each // counts.max())] for each in counts)
    assert bars in text
    assert "NaN" not in text


def test_values_that_are_not_finite_are_counted_apart(tmp_path):
    weight = np.array([[np.nan, np.inf, -np.inf, 1, 3]], np.float32)
    text = inspect(product(tmp_path / "m.onnx", weight), "--weight", "w")
    assert re.search(r"Range +1 to 3\n.*NaN +1\nInfinite +2", text, re.S)


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("dtype", ["float32", "float16", "float64", "int64", "int8", "bool"])
def test_a_plain_weight_is_exported_exactly(tmp_path, dtype, external):
    weight = (RANDOM.normal(size=(3, 50, 40)) * 50).astype(dtype)
    if dtype == "int64":
        weight.flat[0] = 2**63 - 1
    node = helper.make_node("Identity", ["w"], ["y"])
    path = save_onnx(tmp_path / "m.onnx", [node], {"w": weight}, save_as_external_data=external)
    found = values(path, "w")
    assert found.dtype == weight.dtype
    np.testing.assert_array_equal(found, weight)
    assert (str(2**63 - 1) in inspect(path, "--weight", "w")) == (dtype == "int64")


def test_every_half_is_read_as_numpy_reads_it(tmp_path):
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    weights = {"w": np.ones(2**16, np.int8), "s": halves}
    node = helper.make_node("DequantizeLinear", ["w", "s"], ["y"], axis=0)
    found = values(save_onnx(tmp_path / "m.onnx", [node], weights), "w")
    np.testing.assert_array_equal(found, halves.astype(np.float32))


def test_strings_scalars_and_sparse_tensors_are_shown(tmp_path):
    sparse = helper.make_sparse_tensor(
        numpy_helper.from_array(np.array([5, 7], np.float32), "s"),
        numpy_helper.from_array(np.array([[0, 1], [1, 2]])),
        [2, 3],
    )
    nodes = [
        helper.make_node("Constant", [], ["words"], value_strings=["cat", "dog"]),
        helper.make_node("Constant", [], ["one"], value_float=1.5),
        helper.make_node("Constant", [], ["few"], sparse_value=sparse),
        helper.make_node("Mul", ["few", "one"], ["y"]),
    ]
    path = save_onnx(tmp_path / "m.onnx", nodes, {})
    assert "cat, dog" in inspect(path, "--weight", "words")
    assert values(path, "one").tolist() == 1.5
    assert values(path, "few").tolist() == [[0, 5, 0], [0, 0, 7]]


@pytest.mark.parametrize(
    ("kind", "scale_shape", "attributes"),
    [
        (TensorProto.INT8, (), {}),
        (TensorProto.UINT8, (6,), {"axis": 0}),
        (TensorProto.INT8, (10,), {}),
        (TensorProto.INT4, (6, 3), {"axis": 1, "block_size": 4}),
        (TensorProto.UINT4, (2, 10), {"axis": 0, "block_size": 4}),
    ],
)
def test_a_dequantized_weight_has_the_values_that_the_runtime_gives(
    tmp_path, kind, scale_shape, attributes
):
    stored = RANDOM.integers(0, 8, (6, 10))
    zeros = RANDOM.integers(0, 8, scale_shape)
    weights = {
        "w": helper.make_tensor("w", kind, stored.shape, stored.ravel()),
        "s": RANDOM.uniform(0.1, 1, scale_shape).astype(np.float32),
        "z": helper.make_tensor("z", kind, scale_shape, np.ravel(zeros)),
    }
    node = helper.make_node("DequantizeLinear", ["w", "s", "z"], ["y"], **attributes)
    path = save_onnx(tmp_path / "m.onnx", [node], weights)
    np.testing.assert_array_equal(values(path, "w"), computed(path))
    np.testing.assert_array_equal(values(path, "w", "--stored"), stored)


@pytest.mark.parametrize("per_channel", [False, True])
@pytest.mark.parametrize("method", ["dynamic", "operators"])
def test_the_runtimes_quantizer_keeps_each_weight_within_half_a_step(tmp_path, method, per_channel):
    from onnxruntime import quantization

    kernel = (RANDOM.normal(size=(8, 3, 3, 3)) * np.arange(1, 9)[:, None, None, None]).astype("f")
    matrix = (RANDOM.normal(size=(6, 5)) * np.arange(1, 6)).astype("f")
    bias = RANDOM.normal(size=8).astype("f")
    nodes = [
        helper.make_node("Conv", ["x", "kernel", "bias"], ["c"]),
        helper.make_node("MatMul", ["c", "matrix"], ["y"]),
    ]
    weights = {"kernel": kernel, "matrix": matrix, "bias": bias}
    source = save_onnx(tmp_path / "f.onnx", nodes, weights, [("x", 1, [1, 3, 8, 8])], opset=17)
    onnx.save(onnx.shape_inference.infer_shapes(onnx.load(source)), source)
    path = tmp_path / "q.onnx"
    if method == "dynamic":
        quantization.quantize_dynamic(source, path, per_channel=per_channel)
        del weights["bias"]
    else:
        feeds = iter([{"x": RANDOM.normal(size=(1, 3, 8, 8)).astype("f")}])
        reader = type("Reader", (), {"get_next": lambda _: next(feeds, None)})()
        form = quantization.QuantFormat.QOperator
        quantization.quantize_static(source, path, reader, form, per_channel=per_channel)
    for name, weight in weights.items():
        step = np.abs(weight).max() / 127
        np.testing.assert_allclose(values(path, name + "_quantized"), weight, atol=0.51 * step)


@pytest.mark.parametrize(("bits", "columns", "zeros"), [(4, 64, 0), (4, 40, 1), (8, 48, 1)])
def test_packed_rows_have_the_values_that_the_runtime_multiplies_by(tmp_path, bits, columns, zeros):
    rows, groups = 5, -(-columns // 16)
    weights = {
        "w": RANDOM.integers(0, 256, (rows, groups, 2 * bits), np.uint8),
        "s": RANDOM.uniform(0.1, 1, rows * groups).astype("f"),
    }
    if zeros:
        weights["z"] = RANDOM.integers(0, 256, rows * -(-groups * bits // 8), np.uint8)
    sizes = {"K": columns, "N": rows, "bits": bits, "block_size": 16}
    node = helper.make_node("MatMulNBits", ["x", *weights], ["y"], domain="com.microsoft", **sizes)
    path = save_onnx(tmp_path / "m.onnx", [node], weights, [("x", 1, [columns, columns])])
    expected = computed(path, x=np.eye(columns, dtype="f")).T
    np.testing.assert_allclose(values(path, "w"), expected, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("quant_type", [0, 1])
def test_a_code_book_has_the_values_that_the_runtime_multiplies_by(tmp_path, quant_type):
    weights = {"w": RANDOM.integers(0, 256, 128, np.uint8), "s": RANDOM.random(16).astype("f")}
    sizes = {"K": 32, "N": 8, "block_size": 16, "quant_type": quant_type}
    node = helper.make_node("MatMulBnb4", ["x", "w", "s"], ["y"], domain="com.microsoft", **sizes)
    path = save_onnx(tmp_path / "m.onnx", [node], weights, [("x", 1, [32, 32])])
    expected = computed(path, x=np.eye(32, dtype="f")).T
    np.testing.assert_allclose(values(path, "w"), expected, atol=1e-6)


@pytest.mark.parametrize("zeros", [False, True])
def test_a_quantized_table_has_the_rows_that_the_runtime_gathers(tmp_path, zeros):
    weights = {
        "w": RANDOM.integers(0, 256, (6, 32), np.uint8),
        "i": np.arange(6),
        "s": RANDOM.uniform(0.1, 1, (6, 4)).astype("f"),
    }
    if zeros:
        weights["z"] = RANDOM.integers(0, 256, (6, 2), np.uint8)
    node = helper.make_node(
        "GatherBlockQuantized", [*weights], ["y"], domain="com.microsoft", block_size=16
    )
    path = save_onnx(tmp_path / "m.onnx", [node], weights)
    np.testing.assert_allclose(values(path, "w"), computed(path), rtol=1e-6)


def test_the_operands_of_quantized_operators_have_the_values_that_the_runtime_adds(tmp_path):
    stored = RANDOM.integers(0, 100, (2, 3), "u1")
    weights = {"w": stored, "s": np.float32(0.5), "z": np.uint8(7), "none": np.zeros((2, 3), "u1")}
    weights |= {"zero": np.uint8(0), "one": np.float32(1), "bias": np.int32([8, -16])}
    add = ["none", "one", "zero", "w", "s", "z", "s", "z"]
    nodes = [
        helper.make_node("QLinearAdd", add, ["sum"], domain="com.microsoft"),
        helper.make_node("DequantizeLinear", ["sum", "s", "z"], ["y"]),
    ]
    path = save_onnx(tmp_path / "add.onnx", nodes, weights)
    np.testing.assert_array_equal(values(path, "w"), computed(path))
    gemm = ["none", "s", "zero", "w", "s", "z", "bias"]
    node = helper.make_node("QGemm", gemm, ["y"], domain="com.microsoft", alpha=3.0, transB=1)
    path = save_onnx(tmp_path / "gemm.onnx", [node], weights)
    np.testing.assert_array_equal(values(path, "bias"), computed(path)[0])


def test_a_shape_that_the_file_has_no_bytes_for_is_refused(tmp_path):
    weights = {"w": TensorProto(name="w", dims=[2 * 10**9, 4], data_type=TensorProto.INT8)}
    node = helper.make_node("DequantizeLinear", ["w", "s"], ["y"], axis=0)
    path = save_onnx(tmp_path / "m.onnx", [node], weights | {"s": np.ones(3, "f")})
    assert "ends before this weight" in refusal("inspect", path, "--weight", "w")


def test_a_scale_that_is_computed_gives_the_stored_numbers_and_says_so(tmp_path):
    node = helper.make_node("DequantizeLinear", ["w", "x"], ["y"])
    stored = np.arange(6, dtype=np.int8)
    path = save_onnx(tmp_path / "m.onnx", [node], {"w": stored}, [("x", 1, [])])
    result = run("inspect", path, "--weight", "w")
    assert "stored numbers" in result.stderr
    assert "real values" not in result.stdout


def test_a_missing_weight_or_file_is_named(tmp_path):
    node = helper.make_node("Identity", ["w"], ["y"])
    weights = {"w": np.ones(1000, "f")}
    path = save_onnx(
        tmp_path / "m.onnx", [node], weights, save_as_external_data=True, location="w.bin"
    )
    assert "no weight 'v'" in refusal("inspect", path, "--weight", "v")
    (tmp_path / "w.bin").write_bytes(b"1234")
    assert "ends before" in refusal("inspect", path, "--weight", "w")
    (tmp_path / "w.bin").unlink()
    assert "'w.bin' is missing" in refusal("inspect", path, "--weight", "w")


def test_one_weight_of_a_huge_file_is_read_without_the_others(tmp_path):
    small = np.arange(1000, dtype="f")
    with (tmp_path / "w.bin").open("wb") as file:
        file.seek(2**36)  # A sparse file: reading all of it would outlast the test.
        file.write(small.tobytes())
    weights = {}
    for name, size, offset in (("huge", 2**34, 0), ("w", 1000, 2**36)):
        weights[name] = TensorProto(name=name, dims=[size], data_type=1, data_location=1)
        for key, value in (("location", "w.bin"), ("offset", offset), ("length", 4 * size)):
            weights[name].external_data.add(key=key, value=str(value))
    node = helper.make_node("Concat", ["huge", "w"], ["y"], axis=0)
    np.testing.assert_array_equal(
        values(save_onnx(tmp_path / "m.onnx", [node], weights), "w"), small
    )


@pytest.mark.parametrize("form", ["pt", "pt2"])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_pytorch_files_give_weights_in_their_own_order(tmp_path, form, dtype):
    model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4)).eval()
    model = model.to(dtype, memory_format=torch.channels_last)
    model[0].bias = nn.Parameter(torch.arange(20).to(dtype)[3:11:2])
    example, path = torch.ones(1, 3, 8, 8, dtype=dtype), tmp_path / f"m.{form}"
    if form == "pt":
        torch.jit.trace(model, example).save(path, _extra_files={"labels.txt": "cat\ndog"})
    else:
        program = torch.export.export(model, (example,))
        torch.export.save(program, path, extra_files={"labels.txt": "cat\ndog"})
    for name in ("0.weight", "0.bias", "1.running_var"):
        np.testing.assert_array_equal(values(path, name), model.state_dict()[name].float())
    assert re.search(r"extra/labels.txt +cat\n +dog", inspect(path))
    assert "aten::batch_norm(Tensor input" in inspect(path, "--node", "aten::batch_norm")


@pytest.mark.parametrize("config", ["default_dynamic_qconfig", "per_channel_dynamic_qconfig"])
def test_a_quantized_module_gives_its_real_values(tmp_path, config):
    settings = {nn.Linear: getattr(torch.ao.quantization, config)}
    model = torch.ao.quantization.quantize_dynamic(nn.Sequential(nn.Linear(8, 5)), settings)
    path = tmp_path / "m.pt"
    torch.jit.trace(model, torch.ones(1, 8)).save(path)
    weight = model[0].weight()
    np.testing.assert_allclose(values(path, "0.weight"), weight.dequantize(), rtol=1e-6)
    np.testing.assert_array_equal(values(path, "0.weight", "--stored"), weight.int_repr())


class Dequantized(nn.Module):
    def __init__(self, form, scales):
        super().__init__()
        self.form = form
        self.register_buffer("w", torch.randint(-128, 127, (4, 6), dtype=torch.int8))
        self.register_buffer("scale", torch.rand(scales) + 0.5)
        self.register_buffer("zero", torch.randint(-9, 9, scales))

    def forward(self, x):
        ops, limits = torch.ops.quantized_decomposed, (-128, 127, torch.int8)
        stored = self.w, self.scale, self.zero
        if self.form == "numbers":
            return x * ops.dequantize_per_tensor(self.w, 0.25, 3, *limits)
        if self.form == "tensors":
            return x * ops.dequantize_per_tensor(*stored, *limits)
        if self.form == "groups":
            return x * ops.dequantize_per_channel_group(*stored, *limits, 2, torch.float32)
        if self.form == "computed":
            return x * ops.dequantize_per_channel(self.w, 2 * self.scale, self.zero, 0, *limits)
        return x * ops.dequantize_per_channel(*stored, self.form, *limits)


@pytest.mark.parametrize(
    ("form", "scales"),
    [
        ("numbers", ()),
        ("tensors", ()),
        (0, (4,)),
        (1, (6,)),
        ("groups", (4, 3)),
        ("computed", (4,)),
    ],
)
def test_an_exported_weight_has_the_values_that_its_operator_gives(tmp_path, form, scales):
    importlib.import_module("torch.ao.quantization.fx._decomposed")
    model, ones = Dequantized(form, scales), torch.ones(4, 6)
    path = export(model, ones, path=tmp_path / "m.pt2")
    unknown = form == "computed"
    np.testing.assert_allclose(values(path, "w"), model.w if unknown else model(ones), rtol=1e-6)
    done = run("inspect", path, "--weight", "w")
    assert ("are the stored numbers" in done.stdout + done.stderr) == unknown


WIDTH = 256
CONFIG = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "hidden_size": WIDTH,
    "intermediate_size": 64,
    "num_hidden_layers": 1,
    "num_attention_heads": 4,
    "vocab_size": 32,
}
LAYER = "model.layers.0.mlp.up_proj"
DECODED = "F16 BF16 Q4_0 Q4_1 Q5_0 Q5_1 Q8_0 Q2_K Q3_K Q4_K Q5_K Q6_K IQ4_NL IQ4_XS TQ1_0 TQ2_0"


def save_gguf(path, kind, data):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_name("Tiny")
    writer.add_block_count(1)
    writer.add_context_length(64)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(64)
    writer.add_head_count(4)
    writer.add_token_list([str(each) for each in range(32)])
    writer.add_tensor("token_embd.weight", np.ones((32, WIDTH), "f"))
    writer.add_tensor("blk.0.ffn_up.weight", data, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


def random_blocks(kind):
    elements, size = gguf.GGML_QUANT_SIZES[kind]
    return RANDOM.integers(0, 255, (64, WIDTH // elements * size), np.uint8)


@pytest.mark.parametrize("name", [*DECODED.split(), "MXFP4", "NVFP4"])
def test_gguf_blocks_have_the_values_that_the_gguf_package_gives(tmp_path, name):
    kind = gguf.GGMLQuantizationType[name]
    data = random_blocks(kind)
    found = values(save_gguf(tmp_path / "m.gguf", kind, data), LAYER + ".weight")
    with np.errstate(all="ignore"):
        expected = gguf.dequantize(data, kind)
    assert np.isfinite(expected).mean() > 0.8
    np.testing.assert_allclose(found, expected, rtol=1e-6)


def test_a_gguf_lattice_is_refused_and_its_settings_are_shown(tmp_path):
    kind = gguf.GGMLQuantizationType.IQ2_XXS
    path = save_gguf(tmp_path / "m.gguf", kind, random_blocks(kind))
    refused = refusal("inspect", path, "--weight", LAYER + ".weight")
    assert "IQ2_XXS cannot be read" in refused
    assert re.search(r"general.name +Tiny.*tokenizer.ggml.tokens \[32 items\]", inspect(path), re.S)


def save_folder(tmp_path, tensors, quantization=None, config=CONFIG, layer=LAYER + "."):
    folder = tmp_path / "model"
    folder.mkdir()
    settings = {"quantization_config": quantization} if quantization else {}
    (folder / "config.json").write_text(json.dumps(config | settings))
    stored = {layer + name: torch.as_tensor(each).contiguous() for name, each in tensors.items()}
    save_file(stored, folder / "model.safetensors")
    return folder


def in_words(numbers, order=range(8)):
    """Pack the last axis, eight numbers of four bits to a word."""
    groups = numbers.reshape(*numbers.shape[:-1], -1, 8).astype(np.uint32)
    return sum(groups[..., at] << 4 * place for place, at in enumerate(order)).view(np.int32)


@pytest.mark.parametrize("method", ["gptq", "gptq_v2", "awq", "compressed-tensors"])
def test_packed_integers_of_a_folder_are_unpacked_and_scaled(tmp_path, method):
    numbers, zeros = RANDOM.integers(0, 16, (64, WIDTH)), RANDOM.integers(1, 16, (64, 4))
    scales = RANDOM.uniform(0.1, 1, (64, 4)).astype(np.float16)
    groups = np.arange(WIDTH, dtype=np.int32) // 64
    settings = {"quant_method": method.removesuffix("_v2"), "bits": 4, "group_size": 64}
    if method == "awq":
        order = (0, 2, 4, 6, 1, 3, 5, 7)
        tensors = {"qweight": in_words(numbers.T, order), "qzeros": in_words(zeros.T, order)}
        tensors["scales"] = scales.T
    elif method == "compressed-tensors":
        tensors = {"weight_packed": in_words(numbers), "weight_zero_point": in_words(zeros.T).T}
        tensors |= {"weight_scale": scales, "weight_shape": np.array([64, WIDTH])}
    else:
        RANDOM.shuffle(groups)
        settings["checkpoint_format"] = method
        tensors = {"qweight": in_words(numbers).T, "qzeros": in_words(zeros.T - (method == "gptq"))}
        tensors |= {"scales": scales.T, "g_idx": groups}
    folder = save_folder(tmp_path, tensors, settings)
    expected = (numbers - zeros[:, groups]) * scales[:, groups].astype(float)
    np.testing.assert_allclose(values(folder, LAYER + ".weight"), expected, rtol=1e-6)
    np.testing.assert_array_equal(values(folder, LAYER + ".weight", "--stored"), numbers)


def test_bytes_of_an_unknown_packing_are_not_called_real_values(tmp_path):
    tensors = {"weight": torch.ones(64, WIDTH // 4, dtype=torch.uint8), "weight_scale": [0.5]}
    done = run("inspect", save_folder(tmp_path, tensors), "--weight", LAYER + ".weight")
    assert "are the stored numbers" in done.stdout + done.stderr


@pytest.mark.parametrize("method", ["fp8", "compressed-tensors"])
def test_blocks_of_8_bit_floats_have_a_scale_each(tmp_path, method):
    stored, scales = torch.randn(64, WIDTH).to(torch.float8_e4m3fn), torch.rand(2, 3)
    group = {"weights": {"num_bits": 8, "block_structure": [48, 96]}}
    blocks = {"weight_block_size": [48, 96]} if method == "fp8" else {"config_groups": {"0": group}}
    settings = {"quant_method": method} | blocks
    folder = save_folder(tmp_path, {"weight": stored, "weight_scale_inv": scales}, settings)
    spread = scales.repeat_interleave(48, 0).repeat_interleave(96, 1)[:64, :WIDTH]
    np.testing.assert_allclose(values(folder, LAYER + ".weight"), stored.float() * spread, 1e-6)


def test_a_code_book_of_bitsandbytes_has_the_high_half_of_a_byte_first(tmp_path):
    codes, levels = RANDOM.integers(0, 16, (64, WIDTH), np.uint8), RANDOM.random(16).astype("f")
    largest = RANDOM.random(WIDTH).astype("f")
    state = json.dumps({"blocksize": 64, "shape": [64, WIDTH]}).encode()
    tensors = {
        "weight": (codes[:, 0::2] << 4 | codes[:, 1::2]).reshape(-1, 1),
        "weight.absmax": largest,
        "weight.quant_map": levels,
        "weight.quant_state.bitsandbytes__nf4": np.array(list(state), np.uint8),
    }
    folder = save_folder(tmp_path, tensors, {"quant_method": "bitsandbytes", "load_in_4bit": True})
    expected = levels[codes] * largest.repeat(64).reshape(64, WIDTH)
    np.testing.assert_allclose(values(folder, LAYER + ".weight"), expected, rtol=1e-6)


def test_gpt_oss_experts_have_the_values_that_transformers_gives(tmp_path):
    from transformers.integrations.mxfp4 import convert_moe_packed_tensors

    blocks = torch.randint(256, (2, WIDTH, 2, 16), dtype=torch.uint8)
    scales = torch.randint(120, 130, (2, WIDTH, 2), dtype=torch.uint8)
    config = CONFIG | {"model_type": "gpt_oss", "architectures": ["GptOssForCausalLM"]}
    config |= {"num_local_experts": 2, "num_experts_per_tok": 1, "num_key_value_heads": 4}
    name = "model.layers.0.mlp.experts.down_proj"
    tensors = {"_blocks": blocks, "_scales": scales}
    folder = save_folder(tmp_path, tensors, {"quant_method": "mxfp4"}, config, name)
    expected = convert_moe_packed_tensors(blocks, scales, dtype=torch.float32).transpose(1, 2)
    np.testing.assert_array_equal(values(folder, name), expected)


def test_each_expert_of_a_mixture_can_be_chosen(tmp_path):
    config = CONFIG | {"model_type": "mixtral", "architectures": ["MixtralForCausalLM"]}
    config |= {"num_local_experts": 2, "num_experts_per_tok": 1, "num_key_value_heads": 4}
    tensors = {f"{each}.w2.weight": torch.randn(WIDTH, 64).bfloat16() for each in range(2)}
    folder = save_folder(
        tmp_path, tensors, None, config, "model.layers.0.block_sparse_moe.experts."
    )
    found = values(folder, "model.layers.0.mlp.experts.down_proj#1")
    np.testing.assert_array_equal(found, tensors["1.w2.weight"].float())
    (folder / "model.safetensors").unlink()
    refused = refusal("inspect", folder, "--weight", "lm_head.weight")
    assert "its configuration, which has no values" in refused


def test_metadata_is_shown_but_stays_out_of_reports(tmp_path):
    path = product(tmp_path / "m.onnx", np.ones((4, 4), "f"))
    model = onnx.load(path)
    model.producer_name, model.producer_version, model.doc_string = "maker", "1.5", "A secret"
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = "batch"
    helper.set_model_props(model, {"licence": "MIT\x1b[2J"})
    onnx.save(model, path)
    text = inspect(path)
    for line in ("Producer +maker 1.5", "Opsets +ai.onnx 21, com.microsoft 1", "licence +MIT"):
        assert re.search(line, text)
    assert "A secret" in text
    assert "x: float32 batch\u00d74" in text
    assert "\x1b" not in text
    run("stats", path, "--save", tmp_path / "m.layerheat", "-o", tmp_path / "m.html")
    assert all(
        b"secret" not in (tmp_path / each).read_bytes() for each in ("m.layerheat", "m.html")
    )


@pytest.mark.parametrize("opset", [11, 21])
def test_an_operator_is_described_by_the_schema_of_the_files_opset(tmp_path, opset):
    nodes = [
        helper.make_node("Softmax", ["x"], ["s"], name="soft", doc_string="Why it is here"),
        helper.make_node("BiasGelu", ["s", "b"], ["y"], name="own", domain="com.microsoft"),
    ]
    path = save_onnx(tmp_path / "m.onnx", nodes, {"b": np.ones(4, "f")}, [("x", 1, [1, 4])], opset)
    schema, text = onnx.defs.get_schema("Softmax", opset), inspect(path, "--node", "soft")
    assert f"since opset {schema.since_version}" in text
    assert schema.doc.strip().splitlines()[0] in text
    assert f"axis (int) = {schema.attributes['axis'].default_value.i}, by default" in text
    assert "input (T) = x" in text
    assert "Why it is here" in text
    assert "no schema for this operator of com.microsoft" in inspect(path, "--node", "own")
