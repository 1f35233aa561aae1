"""The training loop, which can stop and go on later."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from typing import Callable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from baxter_poker.files import write_atomically
from baxter_poker.training.vision.paint import Pixels

_WARM_UP = 30
_REPORT_EVERY = 200
_NARROWEST_HIDDEN = 24
"""A layer with fewer outputs gives answers, and is left to Adam."""
_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
"""Where the processor lacks it, it is emulated, and is slower than float32."""


class Muon:
    """Momentum made orthogonal (Jordan et al., 2024): it learns in far fewer steps than Adam."""

    def __init__(self, weights: list[Tensor]) -> None:
        self._weights = weights
        self._momenta = [torch.zeros(len(weight), weight[0].numel()) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, momentum in zip(self._weights, self._momenta):
            gradient = weight.grad.reshape(momentum.shape)
            momentum.lerp_(gradient, 0.1)
            update = _orthogonalised(gradient.lerp(momentum, 0.9))
            weight.data.mul_(1 - rate * 0.03).add_(update.view(weight.shape), alpha=-rate)


def _orthogonalised(matrix: Tensor) -> Tensor:
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if _BFLOAT16 else torch.float32)
    for _ in range(4):
        square = matrix @ matrix.T
        polynomial = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix


def fit(
    model: nn.Module,
    batches: Iterator[tuple[Pixels, ...]],
    loss: Callable[..., Tensor],
    steps: range,
    out_of_time: Callable[[], bool],
) -> int:
    """Take `steps`, the rate falling to nothing at their end. Gives the step that was reached."""
    model.to(memory_format=torch.channels_last).train()
    hidden = [w for w in model.parameters() if w.dim() > 1 and len(w) >= _NARROWEST_HIDDEN]
    muon = Muon(hidden)
    adam = torch.optim.Adam(
        [weight for weight in model.parameters() if all(weight is not other for other in hidden)],
        betas=(0.9, 0.98),
        fused=True,
    )
    losses = []
    for step in steps:
        if out_of_time():
            return step
        pace = min((step - steps.start + 1) / _WARM_UP, (1 - step / steps.stop) / 0.8, 1)
        images, *truth = map(torch.from_numpy, next(batches))
        with torch.autocast("cpu", torch.bfloat16, enabled=_BFLOAT16):
            output = model(images.contiguous().permute(0, 3, 1, 2))
        error = loss(output.float(), *truth)
        model.zero_grad()
        error.backward()
        muon.step(0.02 * pace)
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        losses.append(error.item())
        if len(losses) % _REPORT_EVERY == 0:
            recent = np.mean(losses[-_REPORT_EVERY:])
            print(f"step {step + 1} of {steps.stop}: loss {recent:.3f}", file=sys.stderr)
    return steps.stop


def save_checkpoint(path: Path, model: nn.Module, step: int) -> None:
    content = io.BytesIO()
    np.savez(
        content, step=step, **{name: value.numpy() for name, value in model.state_dict().items()}
    )
    write_atomically(path, content.getvalue())


def load_checkpoint(path: Path, model: nn.Module) -> int:
    """Gives the step that it had reached, which is 0 if there is none."""
    if not path.exists():
        return 0
    with np.load(path) as stored:
        model.load_state_dict({name: torch.from_numpy(stored[name]) for name in model.state_dict()})
        return int(stored["step"])
