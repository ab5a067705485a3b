"""The verdict "it fits": each part of the memory is counted, or the answer is not that it fits."""

import json
from pathlib import Path

import layerheat
import pytest
import torch
import transformers
from language_models import write_config, write_header
from modules import Calling
from support import call, export, notes_of, stats, unwrapped
from torch import nn

MIB = 2**20
LLAMA = {"model_type": "llama", "dtype": "bfloat16", "vocab_size": 1024, "hidden_size": 1024}
LLAMA |= {"intermediate_size": 2048, "num_hidden_layers": 2, "num_attention_heads": 8}
MATRICES = 2 * 1024 * (4 * 1024 + 3 * 2048)
OTHERS = 2 * 1024 * 1024 + 5 * 1024


def gpu_of(mebibytes):
    Path("gpu.json").write_text(
        json.dumps({"name": "Small", "like": "l4", "memory_gib": mebibytes / 1024})
    )
    return Path("gpu.json")


def fit_of(model, *args, mebibytes=1024, command=layerheat.stats, **options):
    return command(model, *args, gpu=gpu_of(mebibytes), **options).to_dict()["fit"]


def stack(rows):
    """Four weights of 64 MiB. A row takes 16 KiB."""
    with torch.device("meta"):
        layers = (nn.Linear(4096, 4096, bias=False) for _ in range(4))
        return nn.Sequential(*layers), torch.zeros(rows, 4096)


@pytest.mark.parametrize("command", [layerheat.stats, layerheat.predict])
@pytest.mark.parametrize(("mebibytes", "fits"), [(500, False), (520, None), (1300, True)])
def test_a_training_step_holds_its_gradients(command, mebibytes, fits):
    """With 256 MiB of weights and of gradients, AdamW adds 768."""
    fit = fit_of(*stack(1), backward=True, mebibytes=mebibytes, command=command)
    assert fit["needed_bytes"] == pytest.approx(512 * MIB, abs=MIB / 4)
    assert (fit["fits"], fit["exact"]) == (fits, fits is not None)


def test_the_verdict_of_a_step_names_the_optimizer_and_that_of_inference_does_not():
    step = layerheat.stats(*stack(1), backward=True, gpu=gpu_of(520))
    assert "AdamW adds up to 768 MiB" in unwrapped(step)
    assert "gradients 256 MiB" in unwrapped(step)
    assert "the 768 MiB that AdamW adds" in unwrapped(
        layerheat.stats(*stack(1), backward=True, gpu="l4")
    )
    assert "AdamW" not in str(layerheat.stats(*stack(1), gpu=gpu_of(520)))


def test_gradients_follow_the_precision_and_frozen_weights_have_none():
    model, rows = stack(1)
    half = fit_of(model, rows, backward=True, command=layerheat.predict, precision="bf16")
    assert half["needed_bytes"] == pytest.approx(256 * MIB, abs=MIB / 4)
    model[:3].requires_grad_(False)
    frozen = fit_of(model, rows, backward=True)
    assert frozen["needed_bytes"] == pytest.approx(320 * MIB, abs=MIB / 4)


def test_gradients_and_activations_that_never_meet_are_not_added():
    """Each activation takes 1 GiB. At the third layer's gradient there are seven: the input, two
    saved ones, the output, its gradient, and the gradients that the layer reads and writes. Two
    weights have gradients by then. PyTorch's MemTracker gives the same sum."""
    fit = fit_of(*stack(65536), backward=True)
    assert fit["needed_bytes"] == (256 + 7 * 1024 + 128) * MIB


def test_a_step_that_an_earlier_release_saved_is_not_said_to_fit():
    layerheat.stats(*stack(1), backward=True, gpu=gpu_of(2000)).save("step.layerheat")
    assert stats("step.layerheat")["fit"]["fits"] is True
    saved = json.loads(Path("step.layerheat").read_text()) | {"layerheat": 2}
    for details in saved.pop("node_details"):  # Format 2 has a node's pass among its attributes.
        node = saved["graph"]["nodes"][details["node"]]
        node["attributes"].append({"name": "pass", "text": details["pass"]})
    Path("step.layerheat").write_text(json.dumps(saved))
    assert stats("step.layerheat")["fit"]["fits"] is None
    assert "Its gradients are not counted" in call("stats", "step.layerheat").stdout


def test_buffers_take_memory_too():
    with torch.device("meta"):
        model = Calling(
            lambda self, x: x + self.table[0], table=nn.Buffer(torch.zeros(2**17, 1024))
        )
        row = torch.zeros(1024)
    assert fit_of(model, row, mebibytes=500)["fits"] is False
    assert stats(export(model, row), "--gpu", gpu_of(500))["fit"]["fits"] is False
    assert fit_of(model, row, mebibytes=520)["fits"] is True


def grow(caches, row):
    for place, cache in enumerate(caches):
        caches[place] = torch.cat([cache, row])
    return row + 1


def eight_caches(rows=16384):
    return [torch.zeros(rows, 1024) for _ in range(8)]


@pytest.mark.parametrize(
    ("holder", "mebibytes"), [("argument", 576), ("attribute", 576), ("tuple", 1024)]
)
def test_a_cache_that_grows_is_held_once_unless_its_caller_keeps_the_old_one(holder, mebibytes):
    """Eight of 64 MiB, of which one is there twice while it is copied."""
    with torch.device("meta"):
        row = torch.zeros(1, 1024)
        model, args = {
            "argument": (Calling(lambda _, x, caches: grow(caches, x)), (row, eight_caches())),
            "attribute": (Calling(lambda self, x: grow(self.kept, x), kept=eight_caches()), (row,)),
            "tuple": (
                Calling(lambda _, x, caches: [torch.cat([each, x]) for each in caches]),
                (row, tuple(eight_caches())),
            ),
        }[holder]
    assert fit_of(model, args)["needed_bytes"] == pytest.approx(mebibytes * MIB, abs=MIB / 4)


def test_a_cache_that_is_a_slice_keeps_its_whole_memory():
    with torch.device("meta"):
        args = torch.zeros(1, 1024), [each[-256:] for each in eight_caches()]
    fit = fit_of(Calling(lambda _, x, caches: grow(caches, x)), args)
    assert fit["needed_bytes"] == pytest.approx(513 * MIB, abs=MIB / 4)


@pytest.mark.parametrize("command", [layerheat.stats, layerheat.predict])
@pytest.mark.parametrize(("copies", "mebibytes"), [(1, 1), (16, 17)])
def test_a_reshape_that_must_copy_takes_memory(command, copies, mebibytes):
    """As transformers repeats its keys for each group of heads."""
    model = Calling(lambda _, x: x[:, None].expand(-1, copies, -1).reshape(-1, 512).sum())
    fit = fit_of(model, torch.ones(512, 512), command=command)
    assert fit["needed_bytes"] == mebibytes * MIB + 4


def test_the_verdict_warns_of_cudas_context_only_where_little_is_left():
    texts = [str(layerheat.stats(*stack(1), gpu=gpu_of(size))) for size in (300, 2000)]
    assert ["CUDA's own context" in text for text in texts] == [True, False]


def test_the_measured_peak_holds_a_growing_cache_once():
    model = Calling(lambda _, x, caches: grow(caches, x))
    caches = eight_caches(256)
    timing = layerheat.profile(model, (torch.ones(1, 1024), caches), runs=2).to_dict()["profile"]
    assert timing["peak_memory_bytes"] == pytest.approx(9 * MIB, rel=0.02)
    assert [len(each) for each in caches] == [256] * 8


def test_encoders_count_in_the_memory():
    vision = {"hidden_size": 512, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = transformers.LlavaConfig(text_config=LLAMA, vision_config=vision)
    config.save_pretrained("model")
    config.text_config.save_pretrained("text")
    with torch.device("meta"):
        model = transformers.LlavaForConditionalGeneration(config)
    alone = stats("text", "--gpu", "h100", "--prompt", 1)
    described = stats("model", "--gpu", "h100", "--prompt", 1)
    tensors = {name: ("BF16", each.shape) for name, each in model.named_parameters()}
    size = write_header("model/model.safetensors", tensors)
    whole = stats("model", "--gpu", "h100", "--prompt", 1, "--save", "whole.layerheat")
    for each in (described, whole):
        assert each["totals"] == alone["totals"]
        added = each["fit"]["needed_bytes"] - alone["fit"]["needed_bytes"]
        assert (added, each["fit"]["fits"]) == (size - 2 * (MATRICES + OTHERS), True)
    assert "no known layer" not in notes_of(whole)
    assert stats("whole.layerheat")["fit"] == whole["fit"]


def modelopt(algorithm):
    return {"quantization": {"quant_algo": algorithm, "exclude_modules": ["lm_head"]}}


@pytest.mark.parametrize(
    ("file", "settings", "bits"),
    [
        ("hf_quant_config.json", modelopt("FP8"), 8),
        ("hf_quant_config.json", modelopt("NVFP4"), 4.5),
        ("hf_quant_config.json", modelopt("W4A8_AWQ"), 4),
        ("hf_quant_config.json", modelopt(None), 16),
        ("quantize_config.json", {"bits": 4, "group_size": 128, "desc_act": False}, 4.125),
        ("quant_config.json", {"w_bit": 4, "q_group_size": 128}, 4),
    ],
)
def test_a_quantizer_may_describe_its_work_beside_the_configuration(file, settings, bits):
    (write_config(LLAMA) / file).write_text(json.dumps(settings))
    report = stats("model", "--gpu", "h100")
    assert report["totals"]["param_bytes"] == MATRICES * bits / 8 + 2 * OTHERS
    assert report["fit"]["fits"] is (True if bits == 16 else None)
