"""What bluff memory is worth in Hold'em, and how soon it notices a change of style."""

from __future__ import annotations

from concurrent.futures import Executor
from functools import partial
from math import ceil
from random import Random
from typing import Iterator, NamedTuple

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.executors import Progress, run_all
from baxter_poker.arena.match import (
    LEARNERS_SESSION,
    STACK_IN_BIG_BLINDS,
    Match,
    paired_difference,
    play_match,
)
from baxter_poker.arena.players import Entrant, Player, names_of
from baxter_poker.arena.statistics import Estimate
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Decision, Policy, Seating
from baxter_poker.policies.bluff import MIN_BETS_SEEN, BluffAware, Recollection
from baxter_poker.policies.pot_odds import BET_SIZE, EquityPolicy, play_by_equity, raise_by_pot

HANDS = 100_000
EVENINGS = 100
HALF_EVENING = 300
"""Hands before the opponent changes style, and after."""
_NEVER = HALF_EVENING + 1


class Bluffer:
    """`equity`, which also bets half of its hands under 30% equity when nobody has bet."""

    def __init__(self, seating: Seating) -> None:
        self._random = seating.rng.random

    def decide(self, view: View) -> Decision:
        weak = quick_equity(view.hole, view.board, view.opponents) < 0.3
        if weak and not view.options.to_call and self._random() < 0.5:
            return Decision(raise_by_pot(view, BET_SIZE), ("I am bluffing.",))
        return play_by_equity(view)


class _Forgetful(BluffAware):
    """The control: it weighs bets as the wrapper does, but its belief stays where it started."""

    def __init__(self, seating: Seating) -> None:
        super().__init__(EquityPolicy(seating), seating)
        self.memory.state = Recollection(bets_seen=MIN_BETS_SEEN)

    def observe(self, outcome: Outcome) -> None:
        pass


def schedule(hands: int) -> dict[Player, int]:
    """Hands in a match against each opponent. `raise` plays slowly, and its figures are large."""
    return {Entrant("bluffer", Bluffer): hands, "equity": hands, "raise": max(hands // 10, 1)}


class Gain(NamedTuple):
    """Against one opponent, in mbb/hand. The differences are paired, deal by deal."""

    opponent: str
    alone: Estimate
    """What `equity` wins."""
    gain: Estimate
    """What `equity+bluff` wins on top of that."""
    from_learning: Estimate
    """The part of the gain that goes if the belief is never updated."""


class Notice(NamedTuple):
    """Hands from a change of style until the belief in the new one passes a half."""

    change: str
    median: int | None
    nine_in_ten: int | None
    """None, here and above, if that is more than the rest of the evening."""
    right_before: float
    """The percent of evenings on which the belief was right just before. Only these are counted."""


def measure_gains(
    stakes: Stakes, hands: int, seed: int, pool: Executor, progress: Progress
) -> Iterator[Gain]:
    """Three duplicate matches for each opponent, all on the same deals."""
    for opponent, length in schedule(hands).items():
        [name] = names_of([opponent])
        matches = (
            Match((player, opponent), stakes, hands=length, seed=seed, session=LEARNERS_SESSION)
            for player in ("equity", "equity+bluff", Entrant("forgetful", _Forgetful))
        )
        alone, wrapped, forgetful = (play_match(match, pool, progress) for match in matches)
        gain, learned = paired_difference(wrapped, alone), paired_difference(wrapped, forgetful)
        yield Gain(name, alone.mbb_per_hand(0), gain, learned)


def measure_notice(stakes: Stakes, evenings: int, seed: int, pool: Executor) -> Iterator[Notice]:
    for starts_honest, change in ((True, "honest to bluffing"), (False, "bluffing to honest")):
        play = partial(_hands_to_notice, stakes, starts_honest, seed)
        delays = sorted(delay for delay in run_all(play, range(evenings), pool) if delay)
        right_before = 100 * len(delays) / evenings
        yield Notice(change, _quantile(delays, 0.5), _quantile(delays, 0.9), right_before)


def _quantile(delays: list[int], share: float) -> int | None:
    delay = delays[ceil(share * len(delays)) - 1] if delays else _NEVER
    return None if delay == _NEVER else delay


def _hands_to_notice(stakes: Stakes, starts_honest: bool, seed: int, evening: int) -> int:
    """0 if the belief was on the new side before the change."""
    seating = Seating(Random(f"{seed}/{evening}"), stakes.game)
    watcher = BluffAware(EquityPolicy(seating), seating)
    honest, bluffer = EquityPolicy(seating), Bluffer(seating)
    first, second = (honest, bluffer) if starts_honest else (bluffer, honest)
    stacks = [STACK_IN_BIG_BLINDS * stakes.big_blind] * 2
    for since, cards in zip(range(1 - HALF_EVENING, _NEVER), deals(seed, stream=evening + 1)):
        players: list[Policy] = [watcher, second if since > 0 else first]
        play_hand(stakes, stacks, players if since % 2 else players[::-1], cards)
        if since >= 0 and (watcher.memory.state.bluffing > 0.5) == starts_honest:
            return since
    return _NEVER
