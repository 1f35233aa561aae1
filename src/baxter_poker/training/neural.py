"""Training the network as the paper does: by games against the same bot without it."""

from __future__ import annotations

from itertools import islice
from random import Random

from baxter_poker.arena.dealer import deals
from baxter_poker.arena.executors import Progress
from baxter_poker.arena.freezeout import MAX_HANDS, play_freezeout
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.neural.network import Weights
from baxter_poker.policies.neural.player import NeuralPlayer, RulePlayer
from baxter_poker.policies.neural.predictor import Experience

GAMES = 100
STAKES, STACK = Stakes(Game.NO_LIMIT, small_blind=5, big_blind=10), 1000
"""The paper states neither."""

_FIRST_STREAM = 1 << 32
"""Far beyond the arena's, so that no match is played on the cards that were trained on."""


def train(games: int, seed: int, progress: Progress) -> Experience:
    """Start from random weights, and learn from every hand of so many freezeouts."""
    rng = Random(seed)
    pupil = NeuralPlayer(Seating(rng), Experience(Weights.untrained(rng)))
    for game in range(games):
        shuffles = islice(deals(seed, stream=_FIRST_STREAM + game), MAX_HANDS)
        play_freezeout(STAKES, STACK, (pupil, RulePlayer(rng)), shuffles, button=game % 2)
        progress(1)
    return pupil.predictor.experience
