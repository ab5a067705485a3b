"""--prompt and --context on a decoder that was exported with its cache."""

from random import Random

import pytest
import torch
import transformers
from language_models import build, small_config, write_config
from support import ask, call, exact_totals, export_onnx, profile, refusal, stats

CONFIG = small_config("llama", Random(2)) | {"sliding_window": None, "num_hidden_layers": 2}
CACHES = [f"past_key_values.{layer}.{part}" for layer in range(2) for part in ("key", "value")]


class WithPlainCache(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model, self.lm_head = model.model, model.lm_head

    def forward(self, input_ids, attention_mask, position_ids, *past):
        cache = transformers.DynamicCache()
        for index in range(len(past) // 2):
            cache.update(past[2 * index], past[2 * index + 1], index)
        mask = (1.0 - attention_mask[:, None, None, :]) * -1e9
        hidden = self.model(input_ids, mask, position_ids, cache).last_hidden_state
        present = [part for layer in cache.layers for part in (layer.keys, layer.values)]
        return self.lm_head(hidden[:, -1:]), *present


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """With the names that Optimum gives."""
    folder = write_config(CONFIG, tmp_path_factory.mktemp("decoder"))
    model = WithPlainCache(build(folder, "cpu").float()).eval()
    ids = torch.zeros(2, 3, dtype=torch.long)
    past = [torch.zeros(2, CONFIG["num_key_value_heads"], 5, CONFIG["head_dim"]) for _ in CACHES]
    tokens = {0: "batch_size", 1: "sequence_length"}
    axes = {"input_ids": tokens, "attention_mask": {0: "batch_size", 1: "past_sequence_length + 1"}}
    axes |= {"position_ids": tokens}
    axes |= {name: {0: "batch_size", 2: "past_sequence_length"} for name in CACHES}
    inputs = ids, torch.ones(2, 8, dtype=torch.long), ids + 1, *past
    path = export_onnx(
        model, *inputs, path=folder / "m.onnx", input_names=list(axes), dynamic_axes=axes
    )
    return folder, path


@pytest.mark.parametrize(("phase", "new", "cached"), [("--prompt", 9, 0), ("--context", 1, 9)])
def test_one_option_sets_every_input(files, phase, new, cached):
    folder, path = files
    report = stats(path, phase, 9, "--batch", 3)
    cache = [3, CONFIG["num_key_value_heads"], cached, CONFIG["head_dim"]]
    shapes = [[3, new], [3, new + cached], [3, new], *[cache] * 4]
    assert [each["shape"] for each in report["inputs"]] == shapes
    assert not any(each["assumed"] for each in report["inputs"])
    totals = exact_totals(path, phase, 9, "--batch", 3)
    expected = exact_totals(folder, phase, 9, "--batch", 3, "--cache", "fp32")
    angles = 3 * new * CONFIG["head_dim"] // 2
    assert totals["macs"] == expected["macs"] + angles
    assert totals["kv_cache_bytes"] == expected["kv_cache_bytes"]
    assert ask("compare", folder, path, phase, 9)["a"]["params"] == expected["params"]


def test_either_phase_can_be_profiled(files):
    prompt = profile(files[1], "--prompt", 16)["profile"]
    assert prompt["time_to_first_token_us"] == prompt["latency_us"]["median"]
    assert prompt["tokens_per_second"] == pytest.approx(16e6 / prompt["latency_us"]["median"])
    step = profile(files[1], "--context", 16, "--batch", "2,4")["profile"]
    assert step["time_to_first_token_us"] is None
    assert step["tokens_per_second"] == pytest.approx(2e6 / step["latency_us"]["median"])
    assert [point["batch"] for point in step["sweep"]] == [2, 4]
    swept = profile(files[1], "--sweep", "context=4,64")
    assert (swept["decoder"]["cached_tokens"], len(swept["profile"]["sweep"])) == (4, 2)
    assert "tokens/s" in call("profile", files[1], "--context", 4, "--runs", 2).stdout


def test_sizes_that_contradict_the_phase(files):
    assert "once" in refusal("stats", files[1], "--context", 4, "--dim", "past_sequence_length=5")
    assert "once" in refusal("stats", files[1], "--prompt", 4, "--input", "input_ids=1x5")
    fit = stats(files[1], "--context", 4, "--gpu", "t4")["fit"]
    assert (fit["fits"], fit["exact"]) == (True, False)  # Its activations may grow in any way.
