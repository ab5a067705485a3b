"""A server's step, as a capture and its replay. Run this file to write tests/data/traces again."""

import json
import sys
from pathlib import Path

from recordings import Kineto

CONFIG = {
    "model_type": "llama",
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_attention_heads": 4,
    "vocab_size": 96,
    "torch_dtype": "bfloat16",
}
TOKENS, WIDTH = 4, 64


def shapes(*sizes):
    return {"Input Dims": list(sizes), "Input type": ["c10::BFloat16"] * len(sizes)}


def product(inputs, outputs, us):
    operands = shapes([TOKENS, inputs], [inputs, outputs])
    return "aten::mm", operands, "nvjet_tst_64x8_64x16_TNT", us


def norm():
    operands = shapes([TOKENS, WIDTH], [TOKENS, WIDTH], [WIDTH])
    return "_C::fused_add_rms_norm", operands, "void vllm::fused_add_rms_norm_kernel<half>()", 2


def step(layers):
    """Yields each kernel's modules, operator, operands, name and time. MLP N takes 50 + N."""
    yield [], "aten::embedding", shapes([96, WIDTH], [TOKENS]), "vectorized_gather_kernel<16>", 1
    for number in range(layers):
        layer, attention, mlp = f"Block_{number}", f"Attention_{number}", f"MLP_{number}"
        yield [layer], *norm()
        yield [layer, attention], *product(WIDTH, 3 * WIDTH, 10)
        yield [layer, attention], "vllm::unified_attention", {}, "flash::flash_fwd_kernel<64>", 20
        yield [layer, attention], *product(WIDTH, WIDTH, 5)
        yield [layer], *norm()
        yield [layer, mlp], *product(WIDTH, 256, 30 + number)
        gated = shapes([TOKENS, 128], [TOKENS, 256])
        yield [layer, mlp], "_C::silu_and_mul", gated, "void vllm::act_and_mul_kernel<half>()", 3
        yield [layer, mlp], *product(128, WIDTH, 17)
    yield [], *norm()
    yield [], *product(WIDTH, 96, 40)


def replay(layers, wait_us=10):
    trace, at, work = Kineto(), wait_us, []
    for *_, name, us in step(layers):
        work.append((name, at, us))
        at += us
    trace.launch(0, *work, name="cudaGraphLaunch")
    return trace


def capture(layers, named=False, trace=None, at=10):
    """AMD's launches are `named` after their kernels."""
    trace = trace or Kineto()
    trace.launch(at, name="cudaStreamBeginCapture")
    spans = {}
    for modules, operator, operands, name, _ in step(layers):
        at += 10
        for depth, module in enumerate(modules):
            spans[module] = spans.get(module, (at + depth,))[0], at + 9 - depth
        trace.add("cpu_op", operator, at + 3, 3, **operands)
        trace.launch(at + 4)
        trace.events[-1]["args"] |= {"kernel": name} if named else {}
    for module, (start, end) in spans.items():
        trace.add("python_function", f"nn.Module: {module}", start, end - start)
    trace.launch(at + 10, name="cudaStreamEndCapture")
    return trace


def write_folder(layers, path="served"):
    Path(path).mkdir(exist_ok=True)
    (Path(path) / "config.json").write_text(json.dumps(CONFIG | {"num_hidden_layers": layers}))
    return path


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    replay(2).write(folder / "replay.json")
    capture(2).write(folder / "replay.capture.json")
    write_folder(2, folder / "served")
