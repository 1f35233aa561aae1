"""The paper's Figure 1: a 5-6-6-3 network with biases, taught by back-propagation."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import List

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

SIZES = (5, 6, 6, 3)
_SHAPES = [(inputs + 1, outputs) for inputs, outputs in zip(SIZES, SIZES[1:])]
_MAX_WEIGHT = 1e6


@dataclass(frozen=True)
class Weights:
    """A network as plain data. A layer has a row for each input, and then one for the bias."""

    layers: List[List[List[float]]]  # noqa: UP006 (msgspec evaluates this, on Python 3.8 too)

    def __post_init__(self) -> None:
        widths = [[len(row) for row in layer] for layer in self.layers]
        if widths != [[columns] * rows for rows, columns in _SHAPES]:
            raise ValueError("the layers are not those of a 5-6-6-3 network")
        if not all(abs(x) < _MAX_WEIGHT for layer in self.layers for row in layer for x in row):
            raise ValueError("a weight is out of range")

    @classmethod
    def untrained(cls, rng: Random) -> Weights:
        def layer(rows: int, columns: int) -> list[list[float]]:
            return [[rng.gauss(0, rows**-0.5) for _ in range(columns)] for _ in range(rows)]

        return cls([layer(*shape) for shape in _SHAPES])


class Network:
    """Tanh in the hidden layers, and a softmax at the end. Inputs come one case to a row."""

    def __init__(self, weights: Weights) -> None:
        self._layers = [np.array(layer, dtype=np.float64) for layer in weights.layers]

    @property
    def weights(self) -> Weights:
        return Weights([layer.tolist() for layer in self._layers])

    def predict(self, inputs: Array) -> Array:
        """The chance of each output, for each case."""
        return self._forward(inputs)[-1]

    def learn(self, inputs: Array, answers: list[int], rate: float) -> Array:
        """Take one step down the cross-entropy, and give what was predicted before it."""
        *activations, predicted = self._forward(inputs)
        error = predicted.copy()
        error[range(len(answers)), answers] -= 1
        error *= rate
        for layer, below in zip(reversed(self._layers), reversed(activations)):
            error_below = np.multiply(error @ layer[:-1].T, 1 - below * below)
            layer[:-1] -= below.T @ error
            layer[-1] -= error.sum(axis=0)
            error = error_below
        return predicted

    def _forward(self, inputs: Array) -> list[Array]:
        *hidden, last = self._layers
        activations = [inputs]
        for layer in hidden:
            activations.append(np.tanh(activations[-1] @ layer[:-1] + layer[-1]))
        logits = activations[-1] @ last[:-1] + last[-1]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return [*activations, odds / odds.sum(axis=1, keepdims=True)]
