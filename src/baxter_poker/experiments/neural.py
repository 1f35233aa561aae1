"""Table 1 of Ziółko, Bochniak and Jankowski: heads-up no-limit freezeouts against five bots."""

from __future__ import annotations

from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from baxter_poker.arena.dealer import deals
from baxter_poker.arena.executors import Progress, run_all
from baxter_poker.arena.freezeout import MAX_HANDS, Finish, play_freezeout
from baxter_poker.arena.players import Entrant, Player, names_of, seat_players
from baxter_poker.arena.statistics import Estimate, proportion_interval
from baxter_poker.policies.base import Seating
from baxter_poker.policies.neural.model_file import shipped_model
from baxter_poker.policies.neural.player import NeuralPlayer, RulePlayer
from baxter_poker.policies.neural.predictor import REPLIES, Experience
from baxter_poker.training.neural import STACK, STAKES


def _without_network(seating: Seating) -> RulePlayer:
    return RulePlayer(seating.rng)


def _without_reading_bets(seating: Seating) -> NeuralPlayer:
    return NeuralPlayer(seating, Experience(shipped_model()), reads_bets=False)


GAMES = 500
TEST_BOT = Entrant("test", _without_network)
BOTS: tuple[Player, ...] = ("neural", Entrant("replies only", _without_reading_bets), TEST_BOT)
OPPONENTS: tuple[Player, ...] = (TEST_BOT, "random", "call", "raise", "smart")
PAPER_WINS = {"test": 90.0, "random": 82.0, "call": 96.0, "raise": 82.0, "smart": 78.0}
"""Percent of its 50 games a row."""
PAPER_PRECISION = {("test", "call"): 97.0, ("test", "raise"): 79.0}


class Row(NamedTuple):
    """One bot's games against one opponent. Estimates are in percent."""

    opponent: str
    won: Estimate
    hands_per_game: float
    precision: dict[str, Estimate]
    """How often each prediction came true. A reply that was never predicted is absent."""


def play_table(
    bot: Player, games: int, seed: int, executor: Executor, progress: Progress
) -> Iterator[Row]:
    """Every game starts from a fresh bot, which learns its opponent within that game alone."""
    for opponent, name in zip(OPPONENTS, names_of(OPPONENTS)):
        wins, hands, confusion = 0.0, 0, np.zeros((len(REPLIES), len(REPLIES)), int)
        play = partial(_play, (bot, opponent), seed)
        for finish, counts in run_all(play, range(games), executor):
            wins += finish.share_won(0)
            hands += finish.hands
            confusion += 0 if counts is None else counts
            progress(1)
        precision = {
            reply: proportion_interval(done[index], sum(done)).scaled(100)
            for index, (reply, done) in enumerate(zip(REPLIES, confusion.tolist()))
            if any(done)
        }
        yield Row(name, proportion_interval(wins, games).scaled(100), hands / games, precision)


def _play(pair: Sequence[Player], seed: int, game: int) -> tuple[Finish, list[list[int]] | None]:
    policies = seat_players(pair, STAKES.game, f"{seed}/{game}")
    shuffles = islice(deals(seed, stream=game + 1), MAX_HANDS)
    finish = play_freezeout(STAKES, STACK, policies, shuffles, button=game % 2)
    seated = policies[0]
    return finish, seated.predictor.confusion if isinstance(seated, NeuralPlayer) else None
