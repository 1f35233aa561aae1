"""The case-based paper's games: six seats, no-limit, $20 each, and nobody buys in again."""

from __future__ import annotations

from concurrent.futures import Executor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Iterator, Sequence

import numpy as np

from baxter_poker.arena.dealer import deals
from baxter_poker.arena.executors import run_all
from baxter_poker.arena.freezeout import play_freezeout
from baxter_poker.arena.players import Entrant, seat_players
from baxter_poker.arena.plots import chart, plain
from baxter_poker.arena.statistics import mean_interval
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.cases.policy import CasePolicy, ready_case_base

TYPES = ("tight-passive", "tight-aggressive", "loose-passive", "loose-aggressive")
STAKES = Stakes(Game.NO_LIMIT, 10, 20)
STACK = 2000
CENTS = 100
GAMES, HANDS = 200, 250
PAPER_DOLLARS_A_GAME = 12


def play_series(
    model: Path, revising: bool, games: int, hands: int, seed: int, executor: Executor
) -> Iterator[float]:
    """The case-based player's profit in each game, in dollars."""
    player = Entrant("cases", partial(_seat, model, revising))
    return run_all(partial(_play_game, player, hands, seed), range(games), executor)


def plot(profits: Sequence[float], hands: int, path: Path) -> None:
    """The running total, in a band that is the 95% interval of a total so long."""
    games = np.arange(len(profits) + 1)
    total = np.append(0, np.cumsum(profits))
    average = mean_interval(profits)
    band = average.ci95 * np.sqrt(games * len(profits))
    with chart(path, f"Against the four types, in games of {hands} hands") as axes:
        axes.plot(games, total, label=plain(f"cases: ${average:.2f} a game"))
        axes.fill_between(games, total - band, total + band, alpha=0.15, lw=0)
        paper = plain(f"the paper: ${PAPER_DOLLARS_A_GAME} a game, against its own opponents")
        axes.plot(games, PAPER_DOLLARS_A_GAME * games, "--", color="grey", label=paper)
        axes.set(xlabel="games", ylabel="total profit, dollars", xlim=(0, len(profits)))
        axes.legend(frameon=False, loc="upper left")


def _play_game(player: Entrant, hands: int, seed: int, game: int) -> float:
    """One of each type and a second of one, in seats that are drawn anew for each game."""
    rng = np.random.default_rng([seed, game])
    opponents = rng.permutation([*TYPES, TYPES[game % len(TYPES)]]).tolist()
    players = [player, *opponents]
    policies = seat_players(players, STAKES.game, f"{seed}/{game}")
    shuffles = islice(deals(seed, stream=game + 1), hands)
    finish = play_freezeout(STAKES, STACK, policies, shuffles, button=game % len(players))
    return (finish.stacks[0] - STACK) / CENTS


def _seat(model: Path, revising: bool, seating: Seating) -> CasePolicy:
    return CasePolicy(ready_case_base(model), seating, revising)
