"""A duplicate cash game: every deal is played once for each rotation of the seats."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Callable, Iterator, NamedTuple, Sequence

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.executors import Progress, run_all
from baxter_poker.arena.limit_tree import limit_tree
from baxter_poker.arena.players import Player, labels_of, seat_players, verify_table
from baxter_poker.arena.statistics import Estimate
from baxter_poker.arena.winnings import Winnings
from baxter_poker.errors import InputError
from baxter_poker.histories.writer import format_hand
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Learner

STACK_IN_BIG_BLINDS = 100
SESSION, LEARNERS_SESSION = 500, 5_000


@dataclass(frozen=True)
class Match:
    players: Sequence[Player]
    stakes: Stakes = field(default_factory=Stakes)
    stack: int | None = None
    """Each player's chips at the start of every hand. By default, 100 big blinds."""
    hands: int = 10_000
    """Rounded up to whole deals, and to at least the two that an interval needs."""
    seed: int = 0
    session: int | None = None
    """Hands that a policy plays before a fresh one takes its place. Learners get longer ones."""

    def __post_init__(self) -> None:
        verify_table(self.players)
        sizes = [size for size in (self.hands, self.stack, self.session) if size is not None]
        if min(sizes) < 1 or self.seed < 0:
            raise InputError("hands, stack and session must be at least 1, and the seed at least 0")

    @property
    def deals(self) -> int:
        return max(-(-self.hands // len(self.players)), 2)


class MatchResult(Winnings):
    def __init__(self, match: Match) -> None:
        super().__init__(labels_of(match.players), match.stakes.big_blind, match.deals)
        self.match = match


class _Session(NamedTuple):
    """Some deals in one rotation. Its policies are its own, so none meets the same cards twice."""

    deals: range
    rotation: int


def play_match(
    match: Match,
    executor: Executor | None = None,
    progress: Progress | None = None,
    history: Callable[[str], object] | None = None,
) -> MatchResult:
    """The result depends on the match alone, not on the executor.

    As each session ends, `progress` is given its number of hands, and `history` their PHH.
    """
    result = MatchResult(match)
    play = partial(_play_session, match, history is not None)
    for first_deal, chips, text in run_all(play, _sessions(match), executor):
        result.add(first_deal, chips)
        if history:
            history(text)
        if progress:
            progress(len(chips))
    return result


def paired_difference(first: MatchResult, second: MatchResult, player: int = 0) -> Estimate:
    """How many more mbb/hand the player in one place won in `first` than in `second`.

    Both were dealt the same cards, whose luck therefore drops out of the interval.
    """
    one, other = (
        (r.match.seed, r.match.deals, len(r.labels), r.big_blind) for r in (first, second)
    )
    if one != other:
        raise InputError(
            "these matches cannot be paired; use the same seed, hands, seats and blinds"
        )
    return first.rate((first.batch_chips[:, player] - second.batch_chips[:, player]).tolist())


def _sessions(match: Match) -> Iterator[_Session]:
    # Seating them here also reports a wrong name, or a bad file, before any work is sent out.
    policies = seat_players(match.players, match.stakes.game, "trial")
    learning = any(isinstance(policy, Learner) for policy in policies)
    length = match.session or (LEARNERS_SESSION if learning else SESSION)
    for first in range(0, match.deals, length):
        for rotation in range(len(policies)):
            yield _Session(range(first, min(first + length, match.deals)), rotation)


def _play_session(
    match: Match, recorded: bool, session: _Session
) -> tuple[int, list[list[int]], str]:
    """Its first deal, what each player won in each deal, and their PHH."""
    some_deals, rotation = session
    stakes, seats = match.stakes, len(match.players)
    policies = seat_players(match.players, stakes.game, f"{match.seed}/{some_deals[0]}/{rotation}")
    labels = labels_of(match.players)
    stacks = [match.stack or STACK_IN_BIG_BLINDS * stakes.big_blind] * seats
    number = 1 + some_deals.start * seats + rotation * len(some_deals)  # of its first hand
    chips = []
    sections: list[str] = []
    orders = [(policies[n:] + policies[:n], labels[n:] + labels[:n]) for n in range(seats)]
    needs_hands = recorded or any(isinstance(policy, Learner) for policy in policies)
    is_small = stakes.game is Game.LIMIT and seats == 2
    tree = limit_tree(stakes, stacks[0]) if is_small and not needs_hands else None
    for deal, cards in zip(some_deals, deals(match.seed, some_deals.start)):
        turn = (deal + rotation) % seats  # the button moves on with every hand
        seated, names = orders[turn]
        if tree:
            net = tree.net(seated, cards, names)
        else:
            hand = play_hand(stakes, stacks, seated, cards, names)
            net = hand.net()
        chips.append(net[-turn:] + net[:-turn])
        if recorded:
            sections.append(format_hand(hand, number + len(sections), names, {"_deal": deal + 1}))
    return some_deals.start, chips, "".join(sections)
