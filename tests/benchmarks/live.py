"""layerheat.stats on live modules, beside the other counters; and the time to import it."""

import contextlib
import gc
import io
import logging
import os
import statistics
import subprocess
import sys
import time
import warnings

import torch
import torchvision
import transformers
from harness import PROGRAM, ROOT, Report
from torch.utils.flop_counter import FlopCounterMode

os.environ |= {"LAYERHEAT": str(PROGRAM), "PYTHONPATH": str(ROOT / "app/python")}
sys.path.insert(0, os.environ["PYTHONPATH"])


def ours(model, x):
    import layerheat

    return layerheat.stats(model, x).totals["macs"]


def pytorchs_counter(model, x):
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        model(x)
    return counter.get_total_flops() // 2


def torchinfo(model, x):
    import torchinfo

    return torchinfo.summary(model, input_data=x, verbose=0).total_mult_adds


def fvcore(model, x):
    from fvcore.nn import FlopCountAnalysis

    with torch.no_grad():
        return FlopCountAnalysis(model, x).total()


def torchlens(model, x):
    import torchlens

    with torch.no_grad():
        return torchlens.trace(model, x).total_macs_forward


def check(report, name, model, x, macs, least=2, peers=(pytorchs_counter, torchinfo, fvcore)):
    """The counters take turns, seven times after a first call that is not timed."""
    results, times = {}, {}
    for turn in range(8):
        for counter in (ours, *peers):
            if turn > 1 and results[counter] != macs:
                continue
            gc.collect()  # No counter pays for the garbage of the one before.
            start = time.perf_counter()
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    results[counter] = counter(model, x)
            except Exception as problem:  # noqa: BLE001 - a peer may fail in any way.
                results[counter] = type(problem).__name__
            times.setdefault(counter, []).append(time.perf_counter() - start)
    seconds = {counter: statistics.median(each[1:]) for counter, each in times.items()}
    for counter, result in results.items():
        verdict = result if isinstance(result, str) else f"{result / macs - 1:+.3%}"
        verdict = "exact" if result == macs else verdict
        print(f"     {name}: {counter.__name__} {verdict}, {seconds[counter]:.3f} s", flush=True)
    report.check(f"{name}: our MACs over the closed form", results[ours] / macs, 1, 1)
    if exact := [each for each in results if each is not ours and results[each] == macs]:
        fastest = min(exact, key=seconds.get)
        report.check_against(name, fastest.__name__, seconds[fastest], seconds[ours], least)


def resnet50(report):
    model = torchvision.models.resnet50().eval()
    check(report, "ResNet-50", model, torch.randn(1, 3, 224, 224), 4_089_184_256)
    check(
        report,
        "ResNet-50, batch 16",
        model,
        torch.randn(16, 3, 224, 224),
        16 * 4_089_184_256,
        10,
        [pytorchs_counter],
    )


def bert(report):
    """With eager attention, since PyTorch's counter does not know the fused kernel for CPUs."""
    model = transformers.BertModel(transformers.BertConfig(attn_implementation="eager")).eval()
    macs = 12 * 128 * 768 * (12 * 768 + 2 * 128) + 768 * 768
    check(report, "BERT-base", model, torch.zeros(1, 128, dtype=torch.long), macs)
    check(
        report,
        "BERT-base, batch 16",
        model,
        torch.zeros(16, 128, dtype=torch.long),
        16 * macs,
        10,
        [pytorchs_counter],
    )


def llama(report):
    width, inner, length, vocabulary = 8192, 28672, 2048, 128256
    config = transformers.LlamaConfig(
        vocab_size=vocabulary,
        hidden_size=width,
        intermediate_size=inner,
        num_hidden_layers=80,
        num_attention_heads=64,
        num_key_value_heads=8,
    )
    with torch.device("meta"):
        model = transformers.LlamaForCausalLM(config).eval()
    layer = 2 * width + 2 * 1024 + 3 * inner + 2 * length
    macs = length * (width * (80 * layer + vocabulary) + 64)  # 64 for the rotary angles.
    x = torch.zeros(1, length, dtype=torch.long, device="meta")
    check(report, "Llama-70B, meta", model, x, macs, 1)


def beside_torchlens(report):
    """This comes last: TorchLens wraps PyTorch's functions for good, which slows every counter."""
    model, x = torchvision.models.resnet50().eval(), torch.randn(1, 3, 224, 224)
    check(report, "ResNet-50", model, x, 4_089_184_256, peers=[torchlens])


def importing(report):
    code = "import time; t = time.perf_counter(); import layerheat; print(time.perf_counter() - t)"
    # With bytecode, which pip writes when it installs.
    command = [sys.executable, "-E", "-X", f"pycache_prefix={report.folder / 'bytecode'}", "-c"]
    times = [
        float(subprocess.check_output([*command, code], cwd=ROOT / "app/python")) for _ in range(9)
    ]
    report.check("import layerheat: ms", 1000 * statistics.median(times), most=50)


warnings.simplefilter("ignore")
logging.disable(logging.WARNING)
Report(__doc__).run(resnet50, bert, llama, importing, beside_torchlens)
