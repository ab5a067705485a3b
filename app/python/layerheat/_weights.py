"""Finds the weights that are no parameters: those of quantized and of frozen modules."""

from collections.abc import Iterator
from typing import Any

import torch

from ._values import walk

# The fourth and fifth arguments of these operators are the running mean and variance.
STATISTICS = ("aten::batch_norm", "aten::instance_norm")


def weights_inside(packed: Any) -> list[torch.Tensor]:  # noqa: ANN401 - a ScriptObject
    """Return the tensors inside a quantized layer's packed object.

    A recurrent cell holds an object for each of its products, and its biases once more.
    """
    if not packed._has_method("__getstate__"):
        return []
    state = [value for _, value in walk(packed.__getstate__())]
    if inner := [value for value in state if isinstance(value, torch.ScriptObject)]:
        return [tensor for each in inner for tensor in weights_inside(each)]
    return [
        t
        for t in state
        if isinstance(t, torch.Tensor) and (t.is_quantized or t.is_floating_point())
    ]


def frozen_weights(module: Any) -> Iterator[tuple[str, str, torch.Tensor]]:  # noqa: ANN401 - a ScriptModule
    """Find the name, role and value of each weight that torch.jit.freeze made a constant."""
    if module._c.hasattr("training") or not module._c._has_method("forward"):
        return
    for kind in ("prim::Constant", "prim::ConstantMKLDNNTensor"):
        for node in module.graph.findAllNodes(kind):
            if node.hasAttribute("value") and node.kindOf("value") == "t":
                tensor, result = node.t("value"), node.output()
                uses = [(use.user.kind(), use.offset) for use in result.uses()]
                if uses and tensor.is_floating_point() and tensor.dim():
                    statistic = any(user in STATISTICS and place in (3, 4) for user, place in uses)
                    name = result.debugName().removeprefix("self.")
                    yield name, "buffer" if statistic else "param", tensor
