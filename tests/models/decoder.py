"""Write a small decoder with a cache. Run as a script, it renews tests/data/decoder.onnx."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

WIDTH, INNER = 16, 64


def write_decoder(path, layers=6, named=True, width=WIDTH, inner=INNER):
    """Each layer has four projections, attention over the cache, and an MLP."""
    random = np.random.default_rng(0)
    nodes, weights = [], []

    def add(scope, op, *inputs, **attributes):
        output = f"t{len(nodes)}"
        name = f"/{scope}/{op}_{len(nodes)}" if named else ""
        nodes.append(helper.make_node(op, inputs, [output], name, **attributes))
        return output

    def linear(scope, x, rows, columns):
        values = (random.standard_normal((rows, columns)) / rows**0.5).astype(np.float32)
        weights.append(numpy_helper.from_array(values, f"w{len(weights)}"))
        return add(scope, "MatMul", x, weights[-1].name)

    def declare(name, length):
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", length, width])

    x, inputs = "x", [declare("x", "seq")]
    for layer in range(layers):
        block = f"layers.{layer}"
        attn = f"{block}/attn"
        query, key, value = (linear(f"{attn}/{name}", x, width, width) for name in "qkv")
        inputs += [declare(f"past.{layer}.{name}", "past") for name in ("key", "value")]
        key = add(attn, "Concat", inputs[-2].name, key, axis=1)
        value = add(attn, "Concat", inputs[-1].name, value, axis=1)
        scores = add(attn, "MatMul", query, add(attn, "Transpose", key, perm=[0, 2, 1]))
        mixed = add(attn, "MatMul", add(attn, "Softmax", scores), value)
        x = add(block, "Add", x, linear(f"{attn}/o", mixed, width, width))
        hidden = add(f"{block}/mlp", "Relu", linear(f"{block}/mlp/fc1", x, width, inner))
        x = add(block, "Add", x, linear(f"{block}/mlp/fc2", hidden, inner, width))
    graph = helper.make_graph(nodes, "decoder", inputs, [declare(x, "seq")], weights)
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21)])
    onnx.save(model, path)
    return path


if __name__ == "__main__":
    write_decoder("tests/data/decoder.onnx")
