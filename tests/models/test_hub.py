"""Published models, against ONNX Runtime and transformers. They download about 1.8 GB."""

import os
from pathlib import Path

import numpy as np
import onnx
import pytest
import transformers
from huggingface_hub import hf_hub_download, snapshot_download
from language_models import build, run_pass
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.transformers.optimizer import optimize_model
from support import check_shapes, exact_totals, stats

pytestmark = pytest.mark.skipif(
    not os.environ.get("LAYERHEAT_HUB_TESTS"), reason="set LAYERHEAT_HUB_TESTS=1 to download models"
)

IDS = np.arange(10, 22).reshape(1, 12)


def derive(path, form):
    """The other forms that hubs offer, made as they are: with ONNX Runtime's tools."""
    if form == "4 bits":
        quantizer = MatMulNBitsQuantizer(onnx.load(path), block_size=32)
        quantizer.process()
        quantizer.model.save_model_to_file("derived.onnx")
    else:
        optimizer = optimize_model(path, num_heads=12, hidden_size=384, opt_level=0)
        if form == "float16":
            optimizer.convert_float_to_float16()
        optimizer.save_model_to_file("derived.onnx")
    return "derived.onnx"


@pytest.mark.parametrize("form", ["float", "int8", "4 bits", "fused", "float16"])
def test_minilm(form):
    file = "onnx/model_quantized.onnx" if form == "int8" else "onnx/model.onnx"
    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", file)
    if form not in ("float", "int8"):
        path = derive(path, form)
    feeds = {"input_ids": IDS, "attention_mask": IDS * 0 + 1, "token_type_ids": IDS * 0}
    assert check_shapes(path, feeds) == []
    layer = 12 * 384 * (4 * 384 + 2 * 1536 + 2 * 12)
    assert exact_totals(path, "--input", "1x12")["macs"] == 6 * layer


@pytest.mark.parametrize(
    ("repository", "file", "feeds"),
    [
        (
            "rhasspy/piper-voices",
            "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
            # With no noise, both runs give the same durations.
            {"input": IDS, "input_lengths": np.int64([12]), "scales": np.float32([0, 1, 0])},
        ),
        (
            "onnx-community/Kokoro-82M-v1.0-ONNX",
            "onnx/model.onnx",
            {"input_ids": IDS, "style": np.zeros((1, 256), np.float32), "speed": np.float32([1])},
        ),
    ],
)
def test_speech(repository, file, feeds):
    path = hf_hub_download(repository, file)
    np.savez("in.npz", **feeds)
    assert check_shapes(path, feeds) != []  # The length of the audio depends on data.
    assert check_shapes(path, feeds, "--data", "in.npz", "--learn-shapes") == []
    assert stats(path, "--data", "in.npz", "--learn-shapes")["totals"]["status"] == "exact"


@pytest.mark.parametrize(
    "repository",
    ["openai-community/gpt2", "distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"],
)
def test_a_language_models_folder(repository):
    folder = snapshot_download(repository, allow_patterns=["config.json", "model.safetensors"])
    model = transformers.AutoModelForCausalLM.from_pretrained(folder)
    report = stats(Path(folder).parents[1], "--prompt", 100)
    assert report["decoder"]["unexplained_tensors"] == []
    assert report["totals"]["param_bytes"] == sum(each.nbytes for each in model.parameters())
    assert report["totals"]["macs"] == run_pass(build(folder), 1, 100)[0]
