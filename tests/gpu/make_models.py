"""Write the files that check.py profiles. All are made on the CPU, as most people's are.

Usage: python make_models.py OUT
"""

import sys
import warnings
from pathlib import Path

import small_models
import torch
from networks import NETWORKS, network


def save(name, out):
    model, example = network(name)
    example = example if name == "waits" else example[:2].clone()
    torch.jit.trace(model, example, check_trace=False).save(out / f"{name}.pt")
    if name == "waits":
        return
    batch = ({0: torch.export.Dim.DYNAMIC},)
    program = torch.export.export(model, (example,), dynamic_shapes=batch)
    torch.export.save(program, out / f"{name}.pt2")
    options = {"dynamo": False, "input_names": ["x"], "dynamic_axes": {"x": {0: "batch"}}}
    torch.onnx.export(model, example, out / f"{name}.onnx", **options)
    if name == "stage":
        torch.onnx.export(model.half(), example.half(), out / "stage.fp16.onnx", **options)


def main(out):
    warnings.simplefilter("ignore")  # TorchScript and its ONNX exporter are deprecated.
    small_models.main(out)
    with torch.no_grad():
        for name in NETWORKS:
            save(name, out)
    (out / "complete").touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
