"""The networks in PyTorch. Plain convolutions, which are what a processor runs fastest."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from baxter_poker.files import write_atomically
from baxter_poker.vision.networks import OUTPUT_NAME, ChipOutput, FinderOutput, StackOutput
from baxter_poker.vision.poses import Window
from baxter_poker.vision.rims import RADII, RAYS
from baxter_poker.vision.sides import COLUMNS


def _layer(inputs: int, outputs: int, stride: int = 1, side: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - stride + 1) // 2, bias=False)
    return _activated(convolution)


def _activated(convolution: nn.Conv2d) -> nn.Module:
    normalise = nn.BatchNorm2d(convolution.out_channels)
    return nn.Sequential(convolution, normalise, nn.ReLU(inplace=True))


class Finder(nn.Module):  # type: ignore[misc]
    """Looks at a whole picture, and says for each cell what is centred there, and how it lies."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 32, 4, 6), _layer(32, 64, 2, 4), _layer(64, 64))
        self.middle = nn.Sequential(_layer(64, 64, 2), _layer(64, 64))
        self.coarse = nn.Sequential(_layer(64, 96, 2), _layer(96, 96), _layer(96, 64, side=1))
        self.merge = _layer(64, 64)
        self.head = nn.Sequential(_layer(64, 64), nn.Conv2d(64, FinderOutput.WIDTH, 1))
        self.enlarge = nn.Upsample(scale_factor=2)
        nn.init.constant_(self.head[-1].bias[FinderOutput.HEAT], -4)

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(images)
        middle = self.middle(fine)
        middle = self.merge(middle + self.enlarge(self.coarse(middle)))
        return self.head(fine + self.enlarge(middle))


def inspector(window: Window, outputs: int, width: int) -> nn.Module:
    """Looks at one upright crop."""
    return nn.Sequential(
        _layer(3, 32, 2, 4),
        _layer(32, 32),
        _layer(32, width, 2),
        _layer(width, width),
        _layer(width, 96, 2),
        _layer(96, 96),
        nn.Flatten(),
        nn.Linear(96 * (window.width // 8) * (window.height // 8), 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(inplace=True),
        nn.Linear(160, outputs),
    )


class ChipInspector(nn.Module):  # type: ignore[misc]
    """Looks at one unrolled rim. Every ray is treated alike, and votes on where the rim is."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        rays = RAYS // 2
        self.along = nn.Sequential(
            _activated(nn.Conv2d(3, 24, (3, 4), (1, 2), 1, bias=False)),
            _activated(nn.Conv2d(24, 32, (4, 3), (2, 1), 1, bias=False)),
            _activated(nn.Conv2d(32, width, (len(RADII) // 2, 1), bias=False)),
        )
        self.around, self.again = (
            _activated(nn.Conv2d(width, width, (1, 3), padding=(0, 1), bias=False)) for _ in "12"
        )
        self.mean = nn.AvgPool2d((1, rays))
        self.whole = nn.Sequential(_layer(width, width, side=1), nn.Upsample(None, (1, rays)))
        self.votes = nn.Sequential(nn.Conv2d(width, ChipOutput.DOWN.stop, 1), nn.Flatten())
        self.register_buffer("tally", _tally(rays))
        answers = ChipOutput.WIDTH - ChipOutput.DOWN.stop
        self.head = nn.Sequential(
            _layer(width, 128, side=1), nn.Conv2d(128, answers, 1), nn.Flatten()
        )

    def forward(self, images: Tensor) -> Tensor:
        rays = self.along(images)
        rays = rays + self.around(rays)
        rays = rays + self.again(rays + self.whole(self.mean(rays)))
        return torch.cat([self.votes(rays) @ self.tally, self.head(self.mean(rays))], dim=1)


def _tally(rays: int) -> Tensor:
    """Turns each ray's vote for a step out of that ray's own frame, and takes their mean."""
    angles = (torch.arange(rays) + 0.25) * 2 * torch.pi / rays
    tally = torch.zeros(ChipOutput.DOWN.stop, rays, ChipOutput.DOWN.stop)
    tally[2, :, 2] = 1
    for x, turn in ((0, angles), (3, 2 * angles), (ChipOutput.DOWN.start, angles)):
        tally[x, :, x] = tally[x + 1, :, x + 1] = turn.cos()
        tally[x, :, x + 1], tally[x + 1, :, x] = turn.sin(), -turn.sin()
    return tally.flatten(0, 1) / rays


class StackInspector(nn.Module):  # type: ignore[misc]
    """Looks down one unrolled side, of any length, and describes each row."""

    def __init__(self, width: int = 64) -> None:
        super().__init__()
        self.across = nn.Sequential(
            _activated(nn.Conv2d(3, 24, (3, 4), (1, 2), 1, bias=False)),
            _activated(nn.Conv2d(24, 32, 4, 2, 1, bias=False)),
            _activated(nn.Conv2d(32, width, (3, COLUMNS // 4), padding=(1, 0), bias=False)),
        )
        self.along = nn.ModuleList(
            _activated(nn.Conv2d(width, width, (3, 1), 1, (reach, 0), (reach, 1), bias=False))
            for reach in (1, 2, 5, 3, 1)
        )
        self.head = nn.Conv2d(width, 2 * StackOutput.WIDTH, 1)

    def forward(self, images: Tensor) -> Tensor:
        pairs = self.across(images)
        for layer in self.along:
            pairs = pairs + layer(pairs)
        return self.head(pairs).permute(0, 2, 3, 1).reshape(images.size(0), -1, StackOutput.WIDTH)


def export(model: nn.Module, example: Tensor, path: Path) -> None:
    axes = {Finder: {2: "rows", 3: "columns"}, StackInspector: {2: "rows"}}
    free = {0: "images", **axes.get(type(model), {})}
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the newer exporter needs another package
        torch.onnx.export(
            model.eval(),
            (example,),
            content,
            input_names=["image"],
            output_names=[OUTPUT_NAME],
            dynamic_axes={"image": free},
            opset_version=11,
            dynamo=False,
        )
    write_atomically(path, content.getvalue())
