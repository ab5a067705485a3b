"""The changes that `tune` tries. Each is measured by running the very lines that it reports."""

from dataclasses import dataclass
from typing import Any

import torch

from ._functions import Called
from ._settings import tf32_on
from ._subject import Subject
from ._values import tensors_in

SIXTEEN_BITS = {"bf16": "torch.bfloat16", "fp16": "torch.float16"}
TF32_LINE = 'torch.set_float32_matmul_precision("high")'


@dataclass(frozen=True)
class Variant:
    """A set of changes, each of which is named in `changes`."""

    changes: tuple[str, ...]
    autocasts: bool = False  # A precision then leaves the weights as they are.

    @property
    def name(self) -> str:
        return "+".join(self.changes)

    @property
    def precision(self) -> str | None:
        return next((each for each in self.changes if each in ("tf32", *SIXTEEN_BITS)), None)


class Variants:
    def __init__(self, baseline: Subject) -> None:
        self.baseline, self.step = baseline, baseline.runs.stand_in.step
        self.is_module = not isinstance(self.step.model, Called)

    def offered(self) -> list[Variant]:
        """Return what the device has and the model does not use yet, the quickest to try first."""
        recording, device = self.baseline.recording, self.baseline.main_device
        on_gpu, names = device.type == "cuda", []
        types = [each["dtype"] for each in recording["types"]]
        if "float32" in types and not {"bfloat16", "float16"} & set(types):
            is_recent = on_gpu and torch.cuda.get_device_capability(device) >= (8, 0)
            names += ["tf32"] if is_recent and tf32_on(device) != "all" else []
            names += ["bf16"] if is_recent or not on_gpu else []
            has_fp16 = on_gpu or (
                torch.backends.mkldnn.is_available()
                and torch.ops.mkldnn._is_mkldnn_fp16_supported()
            )
            names += ["fp16"] if has_fp16 else []
        if self.is_module and any(
            "conv2d" in call["op"].replace("_transpose", "") and not call.get("channels_last")
            for call in recording["calls"]
        ):
            names.append("channels_last")
        is_scripted = isinstance(self.step.model, torch.jit.ScriptModule)
        if not self.baseline.runs.is_compiled and not is_scripted:
            names += ["cuda_graphs"] if on_gpu and not recording["replays_graph"] else []
            names.append("compile")
        # An optimizer needs its weights in float32.
        autocasts = not self.is_module or self.step.backward
        return [Variant((name,), autocasts and name in SIXTEEN_BITS) for name in names]

    def precision_lines(self, variant: Variant) -> list[str]:
        if not (dtype := SIXTEEN_BITS.get(variant.precision or "")):
            return []
        if variant.autocasts:
            target = "model.forward" if self.is_module else "model"
            device = self.baseline.main_device.type
            return [f'{target} = torch.autocast("{device}", {dtype})({target})']
        lines = [f"model = model.to({dtype})"]
        if any(t.is_floating_point() for _, t in tensors_in((self.step.args, self.step.kwargs))):
            lines += [
                f"cast = lambda x: x.to({dtype}) if x.is_floating_point() else x",
                "cast_all = lambda _, *call: torch.utils._pytree.tree_map_only("
                "torch.Tensor, cast, call)",
                "model.register_forward_pre_hook(cast_all, with_kwargs=True)",
            ]
        return lines

    def model_lines(self, variant: Variant) -> list[str]:
        """Return the lines that change `model`, and nothing else in the process."""
        lines = self.precision_lines(variant)
        if "channels_last" in variant.changes:
            lines.append("model = model.to(memory_format=torch.channels_last)")
        compiles, replays = "compile" in variant.changes, "cuda_graphs" in variant.changes
        if compiles or replays:
            how = ', mode="reduce-overhead"' if compiles else ', backend="cudagraphs"'
            lines.append(f"model = torch.compile(model{how if replays else ''})")
        return lines

    def code(self, variant: Variant) -> str:
        tf32 = [TF32_LINE] if variant.precision == "tf32" else []
        return "\n".join(["import torch", *tf32, *self.model_lines(variant)])

    def apply(self, variant: Variant, model: torch.nn.Module) -> torch.nn.Module:
        """Run the variant's lines on a stand-in."""
        names: dict[str, Any] = {"torch": torch, "model": model}
        if isinstance(model, Called):
            names["model"] = model.function
        lines = "\n".join(self.model_lines(variant))
        exec(compile(lines, f"<{variant.name}>", "exec"), names)
        if not isinstance(model, Called):
            changed: torch.nn.Module = names["model"]
            return changed
        model.function = names["model"]
        return model
