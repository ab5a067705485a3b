"""The networks whose GPU times are checked, with seeded weights. They need PyTorch alone."""

import torch
from torch import nn


def unit(source, target, size, stride=1):
    convolution = nn.Conv2d(source, target, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(target))


class Bottleneck(nn.Module):
    def __init__(self, source, width, stride):
        super().__init__()
        self.body = nn.Sequential(
            unit(source, width, 1),
            nn.ReLU(True),
            unit(width, width, 3, stride),
            nn.ReLU(True),
            unit(width, 4 * width, 1),
        )
        self.shortcut = nn.Identity() if source == 4 * width else unit(source, 4 * width, 1, stride)

    def forward(self, x):
        return (self.body(x) + self.shortcut(x)).relu_()


def resnet(stages):
    layers, source = [unit(3, 64, 7, 2), nn.ReLU(True), nn.MaxPool2d(3, 2, 1)], 64
    for width, blocks in stages:
        for block in range(blocks):
            layers.append(Bottleneck(source, width, 2 if block == 0 and width > 64 else 1))
            source = 4 * width
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(source, 1000))


class EncoderLayer(nn.Module):
    def __init__(self, width=768, heads=12):
        super().__init__()
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.first, self.second = nn.LayerNorm(width), nn.LayerNorm(width)
        self.heads, self.width = heads, width

    def forward(self, x):
        shape = (-1, x.shape[1], self.heads, self.width // self.heads)
        parts = [each(x).view(shape).transpose(1, 2) for each in (self.query, self.key, self.value)]
        mixed = nn.functional.scaled_dot_product_attention(*parts).transpose(1, 2)
        x = self.first(x + self.out(mixed.reshape(-1, x.shape[1], self.width)))
        return self.second(x + self.down(nn.functional.gelu(self.up(x))))


class Waits(nn.Module):
    """nonzero must wait for the product before it knows the size of its result."""

    def forward(self, x):
        return torch.nonzero((x @ x)[0, :4] > 0)


class Wide(nn.Module):
    """Holds four tensors of its input's size at once."""

    def forward(self, x):
        return (x.sin() * x.cos()).sum(1)


NETWORKS = {
    "resnet50": (lambda: resnet([(64, 3), (128, 4), (256, 6), (512, 3)]), (32, 3, 224, 224)),
    "stage": (lambda: resnet([(64, 2)]), (32, 3, 224, 224)),  # Small enough to keep its records.
    "encoder": (lambda: nn.Sequential(*(EncoderLayer() for _ in range(4))), (32, 256, 768)),
    "waits": (Waits, (6144, 6144)),
    "wide": (Wide, (16, 1 << 20)),
}


def network(name):
    """The module and an input for it."""
    torch.manual_seed(0)
    make, shape = NETWORKS[name]
    return make().eval(), torch.randn(shape)
