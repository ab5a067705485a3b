"""Language models from their folders, against transformers on the meta device."""

import shutil
import sys
import time

from harness import PROGRAM, ROOT, Report, measure

sys.path.append(str(ROOT / "tests/models"))
from language_models import build, run_pass, write_config, write_header

WINDOW = PROGRAM.with_name("window_benchmark")


def with_headers(folder, names_and_shapes, shards):
    """Files of the true sizes, which take no room."""
    tensors = [(name, ("BF16", shape)) for name, shape in names_and_shapes]
    for shard in range(shards):
        path = folder / f"model-{shard + 1:05}-of-{shards:05}.safetensors"
        write_header(path, dict(tensors[shard::shards]))


def slider_ms(folder):
    return float(measure([WINDOW, folder, "slide"], 1).lines[-1].split()[1])


def llama(report):
    folder = report.folder / "llama3_70b"
    shutil.copytree(ROOT / "tests/data/decoders/llama3_70b", folder, dirs_exist_ok=True)
    start = time.perf_counter()
    model = build(folder)
    run_pass(model, 1, 512)
    theirs = time.perf_counter() - start
    with_headers(folder, ((name, each.shape) for name, each in model.named_parameters()), 30)
    ours = measure([PROGRAM, "stats", folder, "--prompt=512"])
    report.check_against("Llama-3-70B, stats", "transformers", theirs, ours.seconds, theirs / 0.3)
    report.check("Llama-3-70B, stats: MB", ours.megabytes, most=100)
    window = measure([WINDOW, folder], until="drawn")
    report.check("Llama-3-70B, the window with every module open: s", window.seconds, most=0.3)
    report.check("Llama-3-70B, the window: MB", window.megabytes, most=100)
    report.check("Llama-3-70B, a slider's step: ms", slider_ms(folder), most=50)
    shutil.rmtree(folder)


def deepseek(report):
    """Its files have a tensor for each matrix of each expert."""
    folder = write_config({"model_type": "deepseek_v3"}, report.folder / "deepseek_v3")
    tensors = []
    for name, weight in build(folder).named_parameters():
        module, _, own = name.rpartition(".")
        if not module.endswith(".experts"):
            tensors.append((name, weight.shape))
            continue
        parts = ["gate_proj", "up_proj"] if own == "gate_up_proj" else [own]
        shape = weight.shape[1] // len(parts), weight.shape[2]
        tensors += [(f"{module}.{n}.{part}.weight", shape) for n in range(256) for part in parts]
    with_headers(folder, tensors, 163)
    ours = measure([PROGRAM, "stats", folder, "--prompt=512"])
    report.check(f"DeepSeek-V3, {len(tensors):,} tensors, stats: s", ours.seconds, most=1)
    report.check("DeepSeek-V3, a slider's step: ms", slider_ms(folder), most=50)
    shutil.rmtree(folder)


if __name__ == "__main__":
    Report(__doc__).run(llama, deepseek)
