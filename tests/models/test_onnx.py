"""ONNX beyond the standard's node tests: control flow, storage, and shapes that depend on data."""

import os
import resource
from pathlib import Path

import numpy as np
import onnx
import pytest
from support import check_shapes, exact_totals, profile, refusal, stats, write_onnx

W = np.eye(4, dtype=np.float32)
ROWS = "g (float[rows, 4] x) => (float[] y) { y = MatMul(x, w) }"


def loop(trips, condition="again = Identity(go)", step="next = MatMul(h, w)"):
    body = f"b (int64 i, bool go, float[] h) => (bool again, float[] next) {{ {condition} {step} }}"
    text = f"g (float[1, 4] x) => (float[] y) {{ y = Loop(n, yes, x) <body = {body}> }}"
    return write_onnx(text, w=W, n=np.int64(trips), yes=True, four=np.int64(4))


@pytest.mark.parametrize("trips", [0, 3, 10**9])
def test_a_loop_body_counts_once_a_trip(trips):
    assert stats(loop(trips))["totals"]["macs"] == 16 * trips


def test_a_loop_stops_on_its_condition():
    assert exact_totals(loop(10**18, condition="again = Less(i, four)"))["macs"] == 16 * 5


def test_a_loop_whose_shapes_grow():
    path = loop(3, step="m = MatMul(h, w) next = Concat<axis = 0>(h, m)")
    assert exact_totals(path)["macs"] == 16 * (1 + 2 + 4)


def test_a_loop_that_depends_on_data_is_unknown_until_it_has_run():
    condition = "top = ReduceMax<keepdims = 0>(h) f = Cast<to = 1>(four) again = Less(top, f)"
    path = loop(100, condition, step="m = MatMul(h, w) next = Add(m, m)")
    assert stats(path)["totals"]["macs"] is None
    np.save("x.npy", np.ones((1, 4), np.float32))  # The trips see 1, 2 and 4.
    assert exact_totals(path, "--data", "x.npy", "--learn-shapes")["macs"] == 16 * 3


def test_scan():
    body = "b (float[] h, float[] row) => (float[] next, float[] out) {"
    body += " next = MatMul(row, w) out = Add(h, next) }"
    scan = f"last, y = Scan<num_scan_inputs = 1, body = {body}>(h0, x)"
    path = write_onnx(f"g (float[4] h0, float[7, 4] x) => (float[] y) {{ {scan} }}", w=W)
    assert exact_totals(path)["macs"] == 7 * 16
    assert check_shapes(path, {"h0": W[0], "x": np.ones((7, 4), np.float32)}) == []


@pytest.mark.parametrize(("flag", "macs"), [("true", 32), ("false", 0)])
def test_only_the_branch_taken_counts(flag, macs):
    branches = "then_branch = t () => (float[] a) { a = MatMul(x, w) },"
    branches += " else_branch = e () => (float[] b) { b = Relu(x) }"
    path = write_onnx(f"g (float[2, 4] x, bool c) => (float[] y) {{ y = If<{branches}>(c) }}", w=W)
    totals = exact_totals(path, "--value", f"c={flag}")
    assert (totals["macs"], totals["params"]) == (macs, 16)
    assert "--value c=" in stats(path)["warnings"][0]


def test_functions_take_their_attributes_and_defaults():
    text = """g (float[2, 4] x) => (float[] y) { a = local.Twice<along = 0>(x) y = local.Twice(a) }
    <domain: "local", opset_import: ["" : 21]>
    Twice <along: int = 1> (p) => (q) { q = Concat<axis: int = @along>(p, p) }"""
    assert stats(write_onnx(text))["nodes"][-1]["output_shapes"] == [[4, 8]]


def test_a_function_that_calls_itself_is_refused():
    text = """g (float[2] x) => (float[] y) { y = local.F(x) }
    <domain: "local", opset_import: ["" : 21, "local" : 1]> F (p) => (q) { q = local.F(p) }"""
    assert "cycle" in refusal("stats", write_onnx(text))


def test_nodes_may_come_in_any_order():
    path = write_onnx("g (float[1, 4] x) => (float[] y) { y = Relu(m) m = MatMul(x, w) }", w=W)
    assert [node["op"] for node in stats(path)["nodes"]] == ["MatMul", "Relu"]


def test_nodes_may_leave_their_order_halfway():
    nodes = "a = Relu(x) y = Add(a, m) m = MatMul(b, w) b = Tanh(a)"
    path = write_onnx(f"g (float[1, 4] x) => (float[] y) {{ {nodes} }}", w=W)
    assert [node["op"] for node in stats(path)["nodes"]] == ["Relu", "Tanh", "MatMul", "Add"]
    assert exact_totals(path)["macs"] == 16


@pytest.mark.parametrize(
    "nodes",
    [
        "a = Transpose<perm = [1, 0, 2]>(x) y = Transpose<perm = [0, 2, 1]>(x)",
        "a = Reshape(x, wide) y = Reshape(x, tall)",
        "a = Relu(x) r = Reshape(x, wide) y = Relu(r)",
        "a, b = Split<axis = 2>(x) c, d, e, y = Split<axis = 2>(x)",
        "a = Slice(x, one, two, two) y = Slice(x, one, two, , two)",
        # The two integers are the same number as doubles.
        "a = Sub(big, base) b = Sub(bigger, base) c = Expand(one, a) y = Expand(one, b)",
    ],
)
def test_calls_that_differ_in_one_thing_get_their_own_shapes(nodes):
    numbers = {"wide": [2, 12], "tall": [12, 2], "one": [1], "two": [2], "base": [2**60]}
    numbers |= {"big": [2**60 + 1], "bigger": [2**60 + 2]}
    weights = {name: np.int64(value) for name, value in numbers.items() if name in nodes}
    path = write_onnx(f"g (float[2, 3, 4] x) => (y) {{ {nodes} }}", opset=17, **weights)
    assert check_shapes(path, {"x": np.ones((2, 3, 4), np.float32)}) == []


def test_calls_that_differ_in_their_inputs_type_get_their_own_types():
    path = write_onnx("g (float[4] x, float16[4] h) => (a, b) { a = Relu(x) b = Relu(h) }")
    types = {each["name"]: each["dtype"] for each in stats(path, "--by", "tensor")["tensors"]}
    assert (types["a"], types["b"]) == ("float32", "float16")


def test_one_run_learns_shapes_that_depend_on_data():
    nodes = "at = NonZero(pick) rows = Gather(x, at) y = MatMul(rows, w)"
    path = write_onnx(f"g (float[5, 4] x, int32[5] pick) => (float[] y) {{ {nodes} }}", w=W)
    feeds = {"x": np.ones((5, 4), np.float32), "pick": np.array([0, 1, 1, 0, 1], np.int32)}
    report = stats(path)
    assert report["nodes"][-1]["output_shapes"] == [[1, None, 4]]
    assert report["nodes"][-1]["macs"] is None
    assert (report["totals"]["flops"], report["totals"]["status"]) == (5, "lower_bound")
    assert check_shapes(path, feeds, "--learn-shapes", "--value", "pick=0,1,1,0,1") == []
    path = write_onnx(
        "g (float[5, 4] x) => (float[] y) { c = Greater(x, zero) y = NonZero(c) }",
        zero=np.float32(0),
    )
    np.savez("in.npz", x=np.eye(5, 4, dtype=np.float32))
    assert stats(path, "--data", "in.npz")["totals"]["status"] == "exact"
    assert exact_totals(path, "--data", "in.npz", "--learn-shapes")["activations"] == 20 + 2 * 4


def test_one_run_learns_the_shapes_of_an_operator_without_a_schema():
    nodes = 't = com.microsoft.CDist<metric = "euclidean">(x, w) y = MatMul(t, w)'
    path = write_onnx(f"g (float[3, 4] x) => (float[] y) {{ {nodes} }}", w=W)
    assert stats(path)["totals"]["macs"] is None
    assert stats(path, "--learn-shapes")["nodes"][-1]["macs"] == 48


def test_an_unset_size_is_one_and_says_so():
    report = stats(write_onnx(ROWS, w=W))
    assert report["inputs"] == [{"name": "x", "shape": [1, 4], "dtype": "float32", "assumed": True}]
    assert "Assuming rows = 1." in report["warnings"][0]


def test_a_size_that_a_node_cannot_take_names_it():
    path = write_onnx("g (float[a, b] x) => (float[] y) { [dense] y = Gemm(x, w) }", w=W)
    message = refusal("stats", path, "--input", "2x5")
    assert "'dense'" in message
    assert "expects 4 features, not 5" in message


@pytest.mark.parametrize(
    "node",
    [
        "MaxPool<kernel_shape = [3], strides = [3], pads = [2, 2], ceil_mode = 1>(x)",
        "AveragePool<kernel_shape = [1], strides = [5], ceil_mode = 1>(x)",
        'Resize(x, "", scales)',
    ],
)
def test_sizes_round_as_in_the_runtime(node):
    text = f"g (float[n, n, n] x) => (float[] y) {{ y = {node} }}"
    path = write_onnx(text, opset=17, scales=np.float32([1, 1, 0.7]))
    assert check_shapes(path, {"x": np.ones((1, 2, 10), np.float32)}) == []


def constant(name, *shape):
    values = ", ".join(["0.5"] * int(np.prod(shape)))
    return f"{name} = Constant<value = float{list(shape)} {{{values}}}>()"


@pytest.mark.parametrize(
    ("nodes", "params"),
    [
        (f"{constant('s', 4)} f = Cast<to = 1>(q) w = Mul(f, s) y = MatMul(x, w)", 16),
        (f"{constant('v', 4, 4)} {constant('g', 4)} w = Mul(v, g) y = MatMul(x, w)", 20),
        ("i = Cast<to = 7>(x) y = Gather(q, i)", 16),
        (
            f"{constant('v', 4, 4)} a, b = Split<num_outputs = 2>(v)"
            " w = Concat<axis = 0>(b, a) y = MatMul(x, w)",
            16,
        ),
        (
            f"{constant('w', 2, 4, 1)} {constant('b', 2)} c = Conv(x, w)"
            " to = Constant<value_ints = [2, 1]>() r = Reshape(b, to) y = Add(c, r)",
            10,
        ),
        (f"{constant('mask', 4, 4)} scores = MatMul(x, x) y = Add(scores, mask)", 0),
    ],
)
def test_weights_are_found_behind_arithmetic(nodes, params):
    path = write_onnx(f"g (float[1, 4, 4] x) => (float[] y) {{ {nodes} }}", q=W.astype(np.int8))
    assert exact_totals(path)["params"] == params


@pytest.mark.parametrize("level", ["none", "all"])
def test_an_operator_that_the_runtime_expands_keeps_its_time(level):
    nodes = "a = HardSwish(x) b = Neg(a) y = HardSwish(b)"
    path = write_onnx(f"g (float[64, 64] x) => (float[] y) {{ {nodes} }}")
    report = profile(path, "--optimize", level)
    assert [node["latency_us"] is not None for node in report["nodes"]] == [True] * 3
    assert report["profile"]["unattributed_us"] == 0


def test_the_runtimes_errors_name_the_files_nodes():
    path = write_onnx("g (int64[n] x) => (float[] y) { [look_up] y = Gather(w, x) }", w=W)
    message = refusal("profile", path, "--value", "x=9", status=3)
    assert "'look_up'" in message


def test_tensorflow_names_and_layout():
    nodes = """["net/conv/Conv2D__6"] t = Transpose<perm = [0, 3, 1, 2]>(x)
               ["net/conv/Conv2D"] c = Conv<auto_pad = "SAME_UPPER", strides = [2, 2]>(t, k)
               ["net/relu/Relu6;net/bn/FusedBatchNormV3"] y = Clip(c, low, high)"""
    model = onnx.load(
        write_onnx(
            f"g (float[unk__1, 9, 9, 3] x) => (float[] y) {{ {nodes} }}",
            k=np.ones((4, 3, 3, 3), np.float32),
            low=np.float32(0),
            high=np.float32(6),
        )
    )
    model.graph.input[0].name = model.graph.node[0].input[0] = "input:0"
    onnx.save(model, "tf.onnx")
    report = stats("tf.onnx", "--input", "input:0:2x9x9x3")
    assert [node["module"] for node in report["nodes"]] == ["net.conv", "net.conv", "net.relu"]
    assert (report["totals"]["macs"], report["totals"]["params"]) == (2 * 4 * 25 * 27, 108)


@pytest.mark.parametrize(("name", "bits"), [("float16", 16), ("bfloat16", 16), ("float8e5m2", 8)])
def test_narrow_floats(name, bits):
    dtype = onnx.helper.tensor_dtype_to_np_dtype(getattr(onnx.TensorProto, name.upper()))
    nodes = "a = Cast<to = 1>(x) b = Cast<to = 1>(w) y = MatMul(a, b)"
    path = write_onnx(f"g ({name}[2, 4] x) => (float[] y) {{ {nodes} }}", w=W.astype(dtype))
    totals = exact_totals(path)
    assert (totals["macs"], totals["params"], totals["param_bytes"]) == (32, 16, 2 * bits)


def field(number, size):
    """The tag and length of a protobuf field."""
    header = bytearray([number << 3 | 2])
    while size > 127:
        header.append(size & 127 | 128)
        size >>= 7
    return bytes([*header, size])


def test_a_file_over_two_gigabytes_is_counted_without_reading_it():
    columns = 2**28
    size = 4 * 4 * columns
    tensor = onnx.TensorProto(name="w", dims=[4, columns], data_type=1).SerializeToString()
    tensor += field(9, size)
    initializer = field(5, len(tensor) + size) + tensor
    with Path(write_onnx(ROWS)).open("ab") as file:  # A second `graph` field merges into the first.
        file.write(field(7, len(initializer) + size) + initializer)
        file.truncate(file.tell() + size)
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    assert exact_totals("model.onnx")["params"] == 4 * columns
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss <= max(before, 2**21)


def external(path):
    model = onnx.load(write_onnx(ROWS, w=np.ones((4, 600), np.float32)))
    Path(path).parent.mkdir(exist_ok=True)
    onnx.save(model, path, save_as_external_data=True, location="weights.data")


def test_missing_weights_can_be_counted_but_not_run():
    external("m/model.onnx")
    Path("m/weights.data").unlink()
    assert exact_totals("m/model.onnx")["params"] == 2400
    assert "'weights.data' is missing" in refusal("profile", "m/model.onnx")


def test_weights_behind_the_links_of_a_hub_cache_run():
    external("blobs/a1")
    Path("blobs/weights.data").rename("blobs/b2")
    Path("snapshot").mkdir()
    Path("snapshot/model.onnx").symlink_to("../blobs/a1")
    Path("snapshot/weights.data").symlink_to("../blobs/b2")
    assert profile("snapshot/model.onnx")["nodes"][0]["latency_us"] is not None


def test_weights_outside_the_folder_are_not_read():
    external("m/model.onnx")
    Path("m/weights.data").rename("elsewhere")
    Path("m/weights.data").symlink_to("../elsewhere")
    assert "outside the model's folder" in refusal("profile", "m/model.onnx")


def test_any_file_name_opens():
    name = os.fsdecode(b"-mod\xe8le \xff.bin")
    Path(write_onnx(ROWS, w=np.ones((4, 600), np.float32))).rename(name)
    assert profile(f"./{name}")["totals"]["macs"] == 2400


@pytest.mark.parametrize(
    "node",
    [
        "Concat<axis = 99999>(x, x)",
        "Flatten<axis = -99>(x)",
        "MaxPool<kernel_shape = [2], strides = [0]>(x)",
        "Conv(x)",
    ],
)
def test_a_node_that_cannot_work_is_unknown(node):
    report = stats(write_onnx(f"g (float[1, 2, 4] x) => (float[] y) {{ y = {node} }}"))
    assert report["nodes"][0]["output_shapes"] == [None]
    assert "cannot take" in report["warnings"][0]


def test_counts_past_64_bits_are_unknown():
    big = 2**40
    text = f"g (float[{big}, {big}] x) => (float[] y) {{ y = MatMul(x, x) }}"
    totals = stats(write_onnx(text))["totals"]
    assert (totals["macs"], totals["status"]) == (None, "lower_bound")
