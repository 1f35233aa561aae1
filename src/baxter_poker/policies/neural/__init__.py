"""The bot of Ziółko, Bochniak and Jankowski: five rules, and a network that predicts replies."""

from __future__ import annotations

from pathlib import Path

from baxter_poker.policies.base import Seating
from baxter_poker.policies.neural.model_file import read_model, shipped_model
from baxter_poker.policies.neural.player import NeuralPlayer
from baxter_poker.policies.neural.predictor import Experience


def load(seating: Seating, path: Path | None = None) -> NeuralPlayer:
    """Start from each person's profile if it has a network, or else from a model file."""
    weights = shipped_model() if path is None else read_model(path)
    return NeuralPlayer(seating, Experience(weights))
