"""The networks in PyTorch. Plain convolutions, which are what OpenCV runs fastest."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from baxter_poker.files import write_atomically
from baxter_poker.vision.networks import OUTPUT_NAME, FinderOutput
from baxter_poker.vision.poses import Window


def _layer(inputs: int, outputs: int, stride: int = 1, side: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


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


def export(model: nn.Module, example: Tensor, path: Path) -> None:
    free = {0: "images", 2: "rows", 3: "columns"} if isinstance(model, Finder) else {0: "images"}
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the newer exporter writes opsets that OpenCV 4 lacks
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
