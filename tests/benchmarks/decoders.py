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
    check_opening(report, "Llama-3-70B", folder)


def check_opening(report, name, folder):
    ours = measure([PROGRAM, "stats", folder, "--prompt=512"])
    report.check(f"{name}, stats: s", ours.seconds, most=0.3)
    report.check(f"{name}, stats: MB", ours.megabytes, most=100)
    window = measure([WINDOW, folder], until="drawn")
    report.check(f"{name}, the window with every module open: s", window.seconds, most=0.3)
    report.check(f"{name}, the window: MB", window.megabytes, most=100)
    report.check(f"{name}, a slider's step: ms", slider_ms(folder), most=50)
    table = measure([PROGRAM, "predict", folder, "--gpu=all", "--prompt=1k", "--generate=1k"])
    report.check(f"{name}, the table of all GPUs: s", table.seconds, most=0.2)
    shutil.rmtree(folder)


def glm(report):
    """Its layers have the most nodes, since each selects the tokens that it attends to."""
    config = {"model_type": "glm_moe_dsa", "dtype": "bfloat16", "num_hidden_layers": 78}
    check_opening(report, "GLM-5", write_config(config, report.folder / "glm5"))


def kimi(report):
    """Its files have a tensor for each matrix of each expert."""
    config = {"model_type": "deepseek_v3", "n_routed_experts": 384, "first_k_dense_replace": 1}
    config |= {"num_attention_heads": 64, "num_key_value_heads": 64, "vocab_size": 163840}
    folder = write_config(config | {"n_group": 1, "topk_group": 1}, report.folder / "kimi_k2")
    tensors = []
    for name, weight in build(folder).named_parameters():
        module, _, own = name.rpartition(".")
        if not module.endswith(".experts"):
            tensors.append((name, weight.shape))
            continue
        parts = ["gate_proj", "up_proj"] if own == "gate_up_proj" else [own]
        shape = weight.shape[1] // len(parts), weight.shape[2]
        tensors += [(f"{module}.{n}.{part}.weight", shape) for n in range(384) for part in parts]
    with_headers(folder, tensors, 61)
    check_opening(report, f"Kimi-K2, {len(tensors):,} tensors", folder)


if __name__ == "__main__":
    Report(__doc__).run(llama, glm, kimi)
