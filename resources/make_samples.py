"""Write the bundled samples.

They are a small residual network with its depthwise-separable sibling, a small transformer, and a
real trace of that transformer's training steps on the CPU. The weights are seeded noise; the
networks have not been trained. The language model's sample is a configuration, and is not written
here. Run this with the Python of the tools environment (packaging/tools.pins).
"""

import gzip
import json
import tempfile
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

Convolution = Callable[[int, int, int], nn.Module]
WIDTHS = (16, 32, 64)
IMAGE = (1, 3, 128, 128)
VOCABULARY = 256


def dense(source: int, target: int, stride: int) -> nn.Module:
    return nn.Conv2d(source, target, 3, stride, padding=1, bias=False)


def separable(source: int, target: int, stride: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(source, source, 3, stride, padding=1, groups=source, bias=False),
        nn.Conv2d(source, target, 1, bias=False),
    )


class Block(nn.Module):
    def __init__(self, convolution: Convolution, source: int, target: int) -> None:
        super().__init__()
        stride = 1 if source == target else 2
        self.conv1 = convolution(source, target, stride)
        self.bn1 = nn.BatchNorm2d(target)
        self.conv2 = convolution(target, target, 1)
        self.bn2 = nn.BatchNorm2d(target)
        self.relu = nn.ReLU()
        self.shortcut = nn.Identity() if stride == 1 else nn.Conv2d(source, target, 1, stride)

    def forward(self, x: Tensor) -> Tensor:
        y = self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x)))))
        return torch.relu(y + self.shortcut(x))


def network(convolution: Convolution) -> nn.Module:
    model = nn.Sequential()
    stem = nn.Conv2d(IMAGE[1], WIDTHS[0], 5, 2, padding=2, bias=False)
    model.add_module("stem", nn.Sequential(stem, nn.BatchNorm2d(WIDTHS[0]), nn.ReLU()))
    source = WIDTHS[0]
    for index, width in enumerate(WIDTHS, 1):
        blocks = Block(convolution, source, width), Block(convolution, width, width)
        model.add_module(f"stage{index}", nn.Sequential(*blocks))
        source = width
    model.add_module("pool", nn.AdaptiveAvgPool2d(1))
    model.add_module("flatten", nn.Flatten())
    model.add_module("classifier", nn.Linear(source, 10))
    for layer in model.modules():
        # The ONNX exporter merges equal tensors, which fresh batch norms are full of.
        if isinstance(layer, nn.BatchNorm2d):
            nn.init.normal_(layer.weight, 1, 0.1)
            nn.init.normal_(layer.bias, 0, 0.1)
    return model.eval()


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        mixed = nn.functional.scaled_dot_product_attention(query, key, value)
        joined: Tensor = self.out(mixed.transpose(1, 2).flatten(2))
        return joined


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm1 = nn.LayerNorm(width)
        self.attention = Attention(width, heads=4)
        self.norm2 = nn.LayerNorm(width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        x = x + self.attention(self.norm1(x))
        update: Tensor = self.mlp(self.norm2(x))
        return x + update


class Transformer(nn.Module):
    def __init__(self, width: int = 48) -> None:
        super().__init__()
        self.embedding = nn.Embedding(VOCABULARY, width)
        self.layers = nn.Sequential(*(Layer(width) for _ in range(4)))
        self.norm = nn.LayerNorm(width)
        self.head = nn.Linear(width, VOCABULARY)

    def forward(self, tokens: Tensor) -> Tensor:
        logits: Tensor = self.head(self.norm(self.layers(self.embedding(tokens))))
        return logits


def save_exported(model: nn.Module, tokens: Tensor, path: Path) -> None:
    """Save without the stack traces, which name files of the machine that exported the model."""
    program = torch.export.export(model, (tokens,))
    for node in program.graph.nodes:
        for key in ("stack_trace", "from_node"):
            node.meta.pop(key, None)
    torch.export.save(program, path)


def save_training_trace(model: nn.Module, tokens: Tensor, path: Path) -> None:
    """Keep of Python's calls only the modules', and nothing that names the machine."""
    optimizer = torch.optim.AdamW(model.parameters(), foreach=True)
    steps = torch.profiler.schedule(wait=2, warmup=2, active=3)
    with torch.profiler.profile(schedule=steps, record_shapes=True, with_stack=True) as profiler:
        for _ in range(7):
            nn.functional.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten()).backward()
            optimizer.step()
            optimizer.zero_grad()
            profiler.step()
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        profiler.export_chrome_trace(file.name)
        trace = json.loads(Path(file.name).read_text())
    events = [
        event
        for event in trace["traceEvents"]
        if event.get("cat") != "python_function" or event["name"].startswith("nn.Module: ")
    ]
    kept = {"schemaVersion": trace["schemaVersion"], "record_shapes": 1, "traceEvents": events}
    path.write_bytes(gzip.compress(json.dumps(kept).encode(), mtime=0))


def save_traced(model: nn.Module, example: Tensor, path: Path) -> None:
    """Save without the debug records, which name files of the machine that traced the model."""
    staging = path.with_suffix(".staging")
    torch.jit.trace(model, example).save(staging)
    with zipfile.ZipFile(staging) as source, zipfile.ZipFile(path, "w") as target:
        for entry in source.infolist():
            if not entry.filename.endswith(".debug_pkl"):
                target.writestr(entry, source.read(entry))
    staging.unlink()


def main() -> None:
    warnings.simplefilter("ignore")
    folder = Path(__file__).parent / "samples"
    folder.mkdir(exist_ok=True)
    for name, convolution in (("resnet_mini", dense), ("resnet_mini_separable", separable)):
        torch.manual_seed(0)
        model, example = network(convolution), torch.zeros(IMAGE)
        save_traced(model, example, folder / f"{name}.pt")
        torch.onnx.export(
            model,
            (example,),
            folder / f"{name}.onnx",
            input_names=["image"],
            output_names=["scores"],
            opset_version=17,
            dynamo=False,
        )
    torch.manual_seed(0)
    transformer, tokens = Transformer(), torch.randint(VOCABULARY, (8, 128))
    save_exported(transformer.eval(), tokens[:1].clone(), folder / "transformer_mini.pt2")
    save_training_trace(transformer.train(), tokens, folder / "training_step.json.gz")


if __name__ == "__main__":
    main()
