"""Has transformers build, on the meta device, a folder whose model the program cannot count.

core/sources/decoders/refusal.cpp writes the recipe.
"""

import inspect
import json
from collections.abc import Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import torch
import transformers

from ._error import Error

QUANTIZED = ("quantization_config", "quantization", "compression_config")
SERVER_OPTIONS = ("generate", "gpus", "weights", "cache")


def module_of(recipe: Mapping[str, Any], refusal: Error) -> torch.nn.Module:
    if recipe["class"] and not hasattr(transformers, recipe["class"]):
        raise refusal
    config = transformers.AutoConfig.from_pretrained(
        recipe["origin"], trust_remote_code=False, local_files_only=True
    )
    parts = config, config.get_text_config()
    origin = Path(recipe["origin"])
    if any(getattr(part, key, None) for part in parts for key in QUANTIZED) or any(
        (origin if origin.is_dir() else origin.parent).glob("*quant*config.json")
    ):
        raise refusal  # transformers would build it with weights of 16 bits.
    dtype = config.dtype or torch.float32
    module: torch.nn.Module
    with torch.device("meta"):
        if recipe["loader"]:
            loader = getattr(transformers, recipe["loader"])
            module = loader.from_config(config, dtype=dtype, trust_remote_code=False)
        else:
            module = getattr(transformers, recipe["class"])._from_config(config, dtype=dtype)
    return module.eval()


def inputs_for(
    module: Any,  # noqa: ANN401 - a model of transformers
    recipe: Mapping[str, Any],
) -> dict[str, object]:
    sizes, prompt, context = dict(recipe["inputs"]), recipe["prompt"], recipe["context"]
    has_length = prompt > 0 or context >= 0
    if has_length and "input_ids" not in sizes:
        raise Error("This model takes no tokens. Leave out prompt and context.")

    def zeros(name: str, *shape: int) -> torch.Tensor:
        dtype = torch.long if name.endswith("_ids") else module.dtype
        return torch.zeros(recipe["batch"], *shape, dtype=dtype, device="meta")

    inputs: dict[str, object] = {name: zeros(name, *own) for name, own in sizes.items()}
    if has_length:
        inputs["input_ids"] = zeros("input_ids", prompt or 1)
    parameters = inspect.signature(module.forward).parameters
    if "logits_to_keep" in parameters:
        inputs["logits_to_keep"] = 1  # As for any other folder.
    if context > 0:
        names = [name for name in ("past_key_values", "cache_params") if name in parameters]
        if not names or len(sizes) > 1:
            raise Error("This model has no cache of its own input's tokens. Leave out context.")
        with torch.no_grad():
            inputs[names[0]] = module(zeros("input_ids", context), use_cache=True)[names[0]]
    return inputs


def built(
    refusal: Error, options: Mapping[str, object]
) -> tuple[torch.nn.Module, dict[str, object], dict[str, object]]:
    """Return the module, its keyword arguments, and the options that are left for the report."""
    recipe = json.loads(refusal._recipe)
    rest = {name: value for name, value in options.items() if value is not None}
    recipe["batch"] = rest.pop("batch", 1)
    if not isinstance(recipe["batch"], Integral):
        raise Error("For this folder, batch takes one whole number.") from None
    for name in ("prompt", "context", "eager"):
        rest.pop(name, None)
    for name in rest.keys() & SERVER_OPTIONS:
        raise Error(
            f"Only transformers can build this folder's model, so {name} does not apply. "
            "Leave that option out."
        ) from None
    try:
        module = module_of(recipe, refusal)
        return module, inputs_for(module, recipe), rest
    except Error:
        raise
    except Exception as problem:
        raise refusal from problem
