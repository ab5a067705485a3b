"""Small modules for the tests of live ones."""

import torch
import transformers
from torch import nn


class Calling(nn.Module):
    """Its forward pass is a function of the module and the arguments."""

    def __init__(self, function, **members):
        super().__init__()
        self.function = function
        for name, member in members.items():
            setattr(self, name, member)

    def forward(self, *args, **kwargs):
        return self.function(self, *args, **kwargs)


def convolutions():
    return nn.Sequential(
        nn.Conv2d(3, 8, 3, padding=1),
        nn.BatchNorm2d(8),
        nn.ReLU(),
        nn.Conv2d(8, 8, 3, stride=2),
        nn.Flatten(),
        nn.Dropout(),
        nn.Linear(8 * 7 * 7, 10),
    )


def image():
    return torch.randn(2, 3, 16, 16)


def decoder(family="Llama", **more):
    config = getattr(transformers, f"{family}Config")(
        vocab_size=96,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        **more,
    )
    return getattr(transformers, f"{family}ForCausalLM")(config).eval()


def tokens(length=8):
    return torch.randint(0, 96, (1, length))
