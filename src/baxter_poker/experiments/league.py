"""Every policy against every other, heads-up."""

from __future__ import annotations

from concurrent.futures import Executor
from itertools import combinations
from math import sqrt
from random import Random
from typing import Mapping, NamedTuple, Sequence

from baxter_poker.arena.executors import Progress
from baxter_poker.arena.match import Match, play_match
from baxter_poker.arena.statistics import Estimate
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.registry import SPARRING_NAMES, load_policy

_ANY_GAME = ("chen", "ichen", "neural", "cases", *SPARRING_NAMES)
MEMBERS = {Game.LIMIT: ("cfr", "adaptive", *_ANY_GAME), Game.NO_LIMIT: _ANY_GAME}


class Standing(NamedTuple):
    policy: str
    against: Mapping[str, Estimate]
    """In mbb/hand, by opponent."""

    @property
    def mean(self) -> Estimate:
        """Each match has deals of its own, so their errors are independent."""
        means, widths = zip(*self.against.values())
        return Estimate(sum(means), sqrt(sum(width**2 for width in widths))).scaled(1 / len(means))

    @property
    def wins(self) -> int:
        """Matches won with the whole interval above zero."""
        return sum(mean > ci95 for mean, ci95 in self.against.values())

    @property
    def losses(self) -> int:
        return sum(-mean > ci95 for mean, ci95 in self.against.values())


def fixtures(policies: Sequence[str], game: Game, hands: int, seed: int) -> list[Match]:
    """A match for each pair. A policy that cannot play is refused before any is begun."""
    for policy in policies:
        load_policy(policy, Seating(Random(seed), game))
    return [
        Match(pair, Stakes(game), hands=hands, seed=Random(f"{seed} {pair}").getrandbits(32))
        for pair in combinations(policies, 2)
    ]


def play_league(matches: Sequence[Match], executor: Executor, progress: Progress) -> list[Standing]:
    """Best first, by wins less losses: a mean would reward only robbing the weakest."""
    results: dict[str, dict[str, Estimate]] = {}
    for match in matches:
        result = play_match(match, executor, progress)
        for player, policy in enumerate(result.labels):
            results.setdefault(policy, {})[result.labels[1 - player]] = result.mbb_per_hand(player)
    standings = [Standing(*entry) for entry in results.items()]
    return sorted(standings, key=lambda row: (row.losses - row.wins, -row.mean.mean))
