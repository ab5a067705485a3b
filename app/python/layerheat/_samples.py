"""Samples the tensors of a run, so that the program can hold two modules against each other."""

import ctypes
import math
from pathlib import Path
from typing import Any

import torch

from ._saving import Call
from ._values import walk

VALUES_IN_ALL_LAYERS = 8_000_000
FEWEST_OF_LAYER, MOST_OF_LAYER, MOST_OF_OUTPUT = 256, 65_536, 16_000_000

Sample = tuple[dict[str, Any], torch.Tensor]


def values_per_layer(calls: int) -> int:
    return max(FEWEST_OF_LAYER, min(VALUES_IN_ALL_LAYERS // max(calls, 1), MOST_OF_LAYER))


def sample_of(tensor: torch.Tensor, most: int) -> Sample | None:
    """Sample by the rule of core/model/values/sampled.cpp. Return None if there are no numbers."""
    if tensor.is_meta or tensor.is_nested or tensor.layout != torch.strided or tensor.is_complex():
        return None
    doubles = tensor.dtype in (torch.float64, torch.int64, torch.int32)
    with torch.no_grad(), torch.autocast(tensor.device.type, enabled=False):
        try:
            plain = tensor.dequantize() if tensor.is_quantized else tensor.detach()
            flat = plain.to(torch.float64 if doubles else torch.float32).flatten()
        except (RuntimeError, NotImplementedError):  # A packed type has no conversion.
            return None
        if type(flat) is not torch.Tensor:
            return None
        count = kept = flat.numel()
        finite = flat.nan_to_num(0.0, 0.0, 0.0)
        facts = {
            "dtype": str(plain.dtype).removeprefix("torch."),
            "shape": list(tensor.shape),
            "doubles": doubles,
            "sum": finite.sum(dtype=torch.float64).item(),
            "squares": torch.linalg.vector_norm(finite, dtype=torch.float64).square().item(),
            "largest": finite.abs().max().item() if count else 0,
        }
        if count > most:
            kept, step = most, count // most
            while math.gcd(step, count) > 1:
                step += 1
            flat = flat[torch.arange(kept, device=flat.device) * step % count]
        facts = {k: 0 if v in (math.inf, -math.inf) or v != v else v for k, v in facts.items()}
        return {**facts, "count": kept}, flat.to("cpu", copy=True).contiguous()


class Samples:
    def __init__(self, most_of_layer: int) -> None:
        self.most_of_layer = most_of_layer
        # The calls that share a node keep only the last one's results.
        self.layers: dict[tuple[int, int], Sample] = {}
        self.outputs: list[tuple[str, Sample | None]] = []

    def after_call(self, place: int, call: Call, results: list[torch.Tensor]) -> None:
        for slot, (tensor, (number, _)) in enumerate(zip(results, call["outputs"], strict=True)):
            if "empty" not in call["op"] and (sample := sample_of(tensor, self.most_of_layer)):
                self.layers[call.get("site", place), slot] = {**sample[0], "id": number}, sample[1]

    def take_outputs(self, result: object) -> None:
        """Name each tensor by its place in the result, such as a dictionary's key."""
        self.outputs = [
            (path or "0", sample_of(found, MOST_OF_OUTPUT))
            for path, found in walk(result, repeats_tensors=True)
            if isinstance(found, torch.Tensor)
        ]

    def write(self, path: Path) -> dict[str, object]:
        """Write the values, and return the list that core/sources/live/values.cpp reads."""
        with path.open("wb") as file:

            def entry(sample: Sample) -> dict[str, Any]:
                facts, values = sample
                offset = file.tell()
                file.write(ctypes.string_at(values.data_ptr(), values.nbytes))
                return {**facts, "offset": offset}

            return {
                "file": path.name,
                "most_of_layer": self.most_of_layer,
                "most_of_output": MOST_OF_OUTPUT,
                "layers": [entry(each) for each in self.layers.values()],
                "outputs": [
                    {"name": n, "tensor": each and entry(each)} for n, each in self.outputs
                ],
            }
