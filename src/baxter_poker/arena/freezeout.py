"""Freezeouts: games that go on until one player has every chip."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Callable, Iterable, NamedTuple, Sequence

from baxter_poker.arena.dealer import deals, play_hand
from baxter_poker.arena.executors import Progress, run_all
from baxter_poker.arena.players import Player, labels_of, seat_players, verify_table
from baxter_poker.arena.statistics import Estimate, proportion_interval
from baxter_poker.arena.winnings import Winnings
from baxter_poker.errors import InputError
from baxter_poker.histories.writer import format_hand
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import Card
from baxter_poker.holdem.hand import Hand
from baxter_poker.policies.base import Policy

MAX_HANDS = 10_000


@dataclass(frozen=True)
class Freezeouts:
    players: Sequence[Player]
    stakes: Stakes = field(default_factory=Stakes)
    stack: int = 200
    games: int = 100
    """Rounded up so that each run of cards is played in every rotation; at least two runs."""
    seed: int = 0
    max_hands: int = MAX_HANDS
    """Blinds never rise, so a game that lasts this long goes to whoever has the most chips."""

    def __post_init__(self) -> None:
        verify_table(self.players)
        if min(self.stack, self.games, self.max_hands) < 1 or self.seed < 0:
            raise InputError("stack, games and hands must be at least 1, and the seed at least 0")

    @property
    def runs(self) -> int:
        return max(-(-self.games // len(self.players)), 2)


class Finish(NamedTuple):
    stacks: tuple[int, ...]
    hands: int

    def share_won(self, player: int) -> float:
        """1 for the most chips, shared if that is a tie, and otherwise 0."""
        most = max(self.stacks)
        return (self.stacks[player] == most) / self.stacks.count(most)


class FreezeoutResult(Winnings):
    def __init__(self, freezeouts: Freezeouts) -> None:
        labels = labels_of(freezeouts.players)
        super().__init__(labels, freezeouts.stakes.big_blind, freezeouts.runs)
        self.freezeouts = freezeouts
        self.wins = [0.0] * len(labels)
        self.games = 0
        self.unfinished = 0
        """Games that reached `max_hands`."""

    def add_game(self, run: int, finish: Finish) -> None:
        self.add(run, [[chips - self.freezeouts.stack for chips in finish.stacks]], finish.hands)
        self.wins = [won + finish.share_won(player) for player, won in enumerate(self.wins)]
        self.games += 1
        self.unfinished += max(finish.stacks) < sum(finish.stacks)

    def share_won(self, player: int) -> Estimate:
        return proportion_interval(self.wins[player], self.games)


def play_freezeout(
    stakes: Stakes,
    stack: int,
    policies: Sequence[Policy],
    shuffles: Iterable[Sequence[Card]],
    names: Sequence[str] | None = None,
    button: int = 0,
    record: Callable[[Hand, list[str]], object] | None = None,
) -> Finish:
    """One game, which also ends when `shuffles` run out. `record` is given each finished hand."""
    names = names or [type(policy).__name__ for policy in policies]
    stacks = [stack] * len(policies)
    hands = 0
    for cards in shuffles:
        seated = _clockwise(stacks, button)
        if len(seated) == 1:
            break
        seat_names = [names[player] for player in seated]
        seat_stacks = [stacks[player] for player in seated]
        seat_policies = [policies[player] for player in seated]
        hand = play_hand(stakes, seat_stacks, seat_policies, cards, seat_names)
        for player, net in zip(seated, hand.net()):
            stacks[player] += net
        if record:
            record(hand, seat_names)
        hands += 1
        button = _clockwise(stacks, button)[0]
    return Finish(tuple(stacks), hands)


def play_freezeouts(
    freezeouts: Freezeouts,
    executor: Executor | None = None,
    progress: Progress | None = None,
    history: Callable[[str], object] | None = None,
) -> FreezeoutResult:
    """Every game has fresh policies. As it ends, `progress` is given 1, and `history` its PHH."""
    seat_players(freezeouts.players, freezeouts.stakes.game, "trial")  # a wrong name fails here
    result = FreezeoutResult(freezeouts)
    play = partial(_play_game, freezeouts, history is not None)
    games = range(freezeouts.runs * len(freezeouts.players))
    for run, finish, text in run_all(play, games, executor):
        result.add_game(run, finish)
        if history:
            history(text)
        if progress:
            progress(1)
    return result


def _play_game(setup: Freezeouts, recorded: bool, game: int) -> tuple[int, Finish, str]:
    run, button = divmod(game, len(setup.players))
    policies = seat_players(setup.players, setup.stakes.game, f"{setup.seed}/{run}/{button}")
    shuffles = islice(deals(setup.seed, stream=run + 1), setup.max_hands)
    sections: list[str] = []

    def record(hand: Hand, names: list[str]) -> None:
        # No game knows how long the others are, so each has a range of numbers to itself.
        number = game * setup.max_hands + len(sections) + 1
        sections.append(format_hand(hand, number, names, {"_game": game + 1}))

    labels = labels_of(setup.players)
    finish = play_freezeout(
        setup.stakes, setup.stack, policies, shuffles, labels, button, record if recorded else None
    )
    return run, finish, "".join(sections)


def _clockwise(stacks: Sequence[int], button: int) -> list[int]:
    """The players who have chips, from the button's left round to the button."""
    order = [*range(button + 1, len(stacks)), *range(button + 1)]
    return [player for player in order if stacks[player]]
