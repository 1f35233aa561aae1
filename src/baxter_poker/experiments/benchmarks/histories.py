"""How fast PHH is read, beside pokerkit, and how time and memory grow with the file."""

from __future__ import annotations

import tempfile
import tracemalloc
from pathlib import Path
from random import Random
from typing import Callable, Iterator

from baxter_poker.errors import PokerError
from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.experiments.benchmarks.timing import processor_seconds
from baxter_poker.histories.reader import read_hands
from baxter_poker.histories.record import Problem
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.betting import Action, Game, Stakes, Street
from baxter_poker.holdem.cards import DECK
from baxter_poker.holdem.hand import Hand, Phase

_PLAYERS = ("Ann", "Baxter", "Cy", "Di", "Ed", "Flo")
_ROUNDS = 3


def measure(quick: bool) -> Iterator[Figure]:
    hands = 200 if quick else 1000
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.phhs"), Path(folder, "large.phhs")
        write_hands(small, hands, Random(0))
        write_hands(large, 10 * hands, Random(1))
        # The large file is read between rounds, so that the small one meets no warm cache.
        small_seconds, large_seconds = _best_seconds(lambda: _read(small), lambda: _read(large))
        yield Figure("PHH read and settled", 10 * hands / large_seconds, "hands/s")
        yield _beside_pokerkit(small, small_seconds)
        growth = large_seconds / small_seconds
        yield Figure("time for ten times the hands", growth, "times", at_most=12)
        yield Figure("memory while reading the larger file", _peak_bytes(large) / 1e6, "MB")


def write_hands(path: Path, count: int, rng: Random) -> None:
    """Six-seat no-limit hands of about the length of real ones, with every card known."""
    writer = HistoryWriter(path, durable=False)
    for _ in range(count):
        hand = Hand(Stakes(Game.NO_LIMIT, 50, 100), [rng.randint(5000, 20000) for _ in _PLAYERS])
        deck = rng.sample(DECK, 2 * len(_PLAYERS) + 5)
        for seat in range(len(_PLAYERS)):
            hand.deal_hole(seat, (deck.pop(), deck.pop()))
        while hand.phase in (Phase.BETTING, Phase.DEALING):
            if hand.phase is Phase.DEALING:
                hand.deal_board([deck.pop() for _ in range(hand.cards_due)])
            else:
                hand.act(_some_action(hand, rng))
        writer.append(hand, _PLAYERS)


def _some_action(hand: Hand, rng: Random) -> Action:
    options = hand.options()
    choices = options.check_or_fold(), options.check_or_call(), options.raise_to(hand.pot)
    [action] = rng.choices(choices, (7, 1, 2) if hand.street is Street.PREFLOP else (4, 3, 3))
    return action


def _beside_pokerkit(path: Path, our_seconds: float) -> Figure:
    name = "speed beside pokerkit's replay"
    try:
        from pokerkit import HandHistory
    except ImportError:
        return Figure(name, None, "times", at_least=10, note="pokerkit is not installed")

    def replay() -> None:
        with open(path, "rb") as file:
            for history in HandHistory.load_all(file):
                for _ in history:
                    pass

    [their_seconds] = _best_seconds(replay)
    return Figure(name, their_seconds / our_seconds, "times", at_least=10)


def _read(path: Path) -> None:
    for _ in read_hands([path], fail):
        pass


def fail(problem: Problem) -> None:
    raise PokerError(f"the benchmark's own history was not read: {problem}")


def _best_seconds(*jobs: Callable[[], None]) -> list[float]:
    rounds = [[processor_seconds(job) for job in jobs] for _ in range(_ROUNDS)]
    return [min(seconds) for seconds in zip(*rounds)]


def _peak_bytes(path: Path) -> int:
    tracemalloc.start()
    _read(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
