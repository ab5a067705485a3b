"""Random training steps, and their memory by PyTorch's MemTracker."""

from functools import partial
from unittest import mock

import torch
from torch import nn
from torch.distributed._tools.mem_tracker import MemTracker
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

FORMS = {"looped": {"foreach": False}, "foreach": {"foreach": True}, "fused": {"fused": True}}
OPTIMIZERS = {
    f"{name} {form}": partial(kind, **options)
    for name, kind in {
        "sgd": torch.optim.SGD,
        "momentum": partial(torch.optim.SGD, momentum=0.9),
        "adam": partial(torch.optim.Adam, amsgrad=True),
        "adamw": torch.optim.AdamW,
    }.items()
    for form, options in FORMS.items()
} | {"rmsprop": partial(torch.optim.RMSprop, foreach=True), "adafactor": torch.optim.Adafactor}


class GpuDropout(nn.Module):
    def forward(self, x):
        return torch.native_dropout(x, 0.1, True)[0]


class Lora(nn.Module):
    """As peft makes it."""

    def __init__(self, base, rank=16, dropout=nn.Dropout):
        super().__init__()
        self.base, self.dropout = base.requires_grad_(False), dropout()
        self.lora_A = nn.Linear(base.in_features, rank, bias=False)
        self.lora_B = nn.Linear(rank, base.out_features, bias=False)

    def forward(self, x):
        result = self.base(x)
        return (result + self.lora_B(self.lora_A(self.dropout(x.float()))) * 2).to(result.dtype)


class Block(nn.Module):
    def __init__(self, width, random, dropout):
        super().__init__()
        inner = width * random.choice([1, 2, 4])
        self.norm = random.choice([nn.LayerNorm, nn.RMSNorm])(width)
        self.heads, self.up = nn.Linear(width, 3 * width), nn.Linear(width, inner)
        self.act = random.choice([nn.GELU(), nn.ReLU(inplace=True), nn.SiLU(), nn.Softmax(-1)])
        self.drop = random.choice([dropout, nn.Identity])()
        self.down, self.attends = nn.Linear(inner, width), random.random() < 0.6

    def forward(self, x):
        if self.attends:
            parts = self.heads(x).unflatten(-1, (3, 2, -1)).permute(2, 0, 3, 1, 4)
            x = x + functional.scaled_dot_product_attention(*parts).transpose(1, 2).flatten(2)
        return x + self.down(self.drop(self.act(self.up(self.norm(x)))))


class Network(nn.Module):
    def __init__(self, random, width=64, layers=3, classes=100, dropout=nn.Dropout):
        super().__init__()
        self.embed = nn.Embedding(classes, width)
        self.layers = nn.ModuleList(Block(width, random, dropout) for _ in range(layers))
        self.head = nn.Linear(width, classes, bias=False)
        self.checkpoints = self.autocasts = False

    def forward(self, tokens):
        with torch.autocast(tokens.device.type, torch.bfloat16, self.autocasts):
            x = self.embed(tokens)
            for layer in self.layers:
                x = checkpoint(layer, x, use_reentrant=False) if self.checkpoints else layer(x)
            return functional.cross_entropy(self.head(x).flatten(0, 1), tokens.flatten())


def random_step(random, dropout=nn.Dropout):
    """Returns a module, its tokens, and the name of an optimizer."""
    sizes = random.choice([32, 128]), random.randint(2, 4), random.choice([50, 2000])
    model = Network(random, *sizes, dropout)
    model.checkpoints, model.autocasts = (random.random() < 0.4 for _ in range(2))
    tuning = random.choice(["full", "full", "tied", "frozen", "lora"])
    if tuning == "tied":
        model.head.weight = model.embed.weight
    if tuning in ("frozen", "lora"):
        model.requires_grad_(False).layers[1:].requires_grad_(tuning == "frozen")
    for layer in model.layers if tuning == "lora" else ():
        layer.up = Lora(layer.up, 4, dropout)
    tokens = torch.zeros(random.choice([1, 6]), random.choice([8, 96]), dtype=torch.long)
    return model, tokens, random.choice(list(OPTIMIZERS))


def trained(model):
    return [each for each in model.parameters() if each.requires_grad]


def tracked_peak(model, tokens, optimizer):
    """The peak of the second step."""

    def step():
        loss = model(tokens)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    step()
    tracker = MemTracker()
    tracker._mod_tracker = mock.MagicMock(is_bw=False)  # Its hooks fail on frozen weights.
    tracker.track_external(model, optimizer, tokens)
    with tracker:
        step()
    return sum(sizes["Total"] for sizes in tracker.get_tracker_snapshot("peak").values())


def sharded_peak(folder, length, checkpointing):
    """The peak of one of four ranks under FSDP. It needs a process of its own."""
    import transformers
    from torch._subclasses.fake_tensor import FakeTensorMode
    from torch.distributed import device_mesh, fsdp
    from torch.distributed._tools.fsdp2_mem_tracker import FSDPMemTracker
    from torch.testing._internal.distributed.fake_pg import FakeStore

    torch.distributed.init_process_group("fake", rank=0, world_size=4, store=FakeStore())
    mesh = device_mesh.init_device_mesh("cpu", (4,))
    config = transformers.AutoConfig.from_pretrained(folder)
    with (
        FakeTensorMode(),
        mock.patch(
            "transformers.models.llama.modeling_llama.create_causal_mask", return_value=None
        ),
    ):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).train()
        if checkpointing:
            model.gradient_checkpointing_enable({"use_reentrant": False})
        for module in (*model.model.layers, model):
            fsdp.fully_shard(module, mesh=mesh)
        optimizer = torch.optim.AdamW(model.parameters(), foreach=True)
        tokens = torch.zeros(1, length, dtype=torch.long)

        def step():
            output = model(tokens, labels=tokens, use_cache=False)
            output.loss.backward()
            optimizer.step()
            optimizer.zero_grad()

        step()  # The first step also makes whole tensors, to learn how each operator shards.
        with FSDPMemTracker(model, optimizer) as tracker:
            step()
    return sum(sizes["Total"] for sizes in tracker.get_tracker_snapshot("peak").values())
