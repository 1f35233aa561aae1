"""Whole hands beside two peers, on one core; and how the time and memory of a match grow."""

from __future__ import annotations

from random import Random
from typing import Any, Iterator

from baxter_poker.arena.match import STACK_IN_BIG_BLINDS, Match, play_match
from baxter_poker.experiments.benchmarks.figure import Figure, peak_megabytes
from baxter_poker.experiments.benchmarks.timing import processor_seconds
from baxter_poker.holdem.betting import Game, Stakes

RANDOM_PAIR = ("random", "random")
ROUNDS = 5

_OPEN_SPIELS_LIMIT = {
    "betting": "limit",
    "numPlayers": 2,
    "numRounds": 4,
    "blind": "2 1",
    "raiseSize": "2 2 4 4",
    "firstPlayer": "2 1 1 1",
    "maxRaises": "3 4 4 4",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}


def measure(quick: bool) -> Iterator[Figure]:
    hands = 4_000 if quick else 20_000
    yield from _growth(hands)  # first, before a peer has raised the peak of memory
    for game in Game:
        yield from _beside_pokerkit(game, hands)
    yield _beside_open_spiel(hands)
    players = ("equity", "tight-aggressive")
    play_match(Match(players, hands=1_000, seed=1))
    yield Figure(
        "equity against tight-aggressive", hands / _seconds(Match(players, hands=hands)), "hands/s"
    )


def _growth(hands: int) -> Iterator[Figure]:
    before = _seconds(Match(RANDOM_PAIR, hands=hands))
    short_peak = peak_megabytes()
    long = _seconds(Match(RANDOM_PAIR, hands=10 * hands))
    long_peak = peak_megabytes()
    short = (before + _seconds(Match(RANDOM_PAIR, hands=hands))) / 2
    yield Figure("time for ten times the hands", long / short, "times", at_most=12)
    yield Figure("memory for ten times the hands", long_peak / short_peak, "times", at_most=1.02)


def _beside_pokerkit(game: Game, hands: int) -> Iterator[Figure]:
    peer = _pokerkit_game(game)
    ours = theirs = 0.0
    peer_hands = hands // 20
    for seed in range(ROUNDS):  # by turns, so that a busy moment falls on both
        ours += _seconds(Match(RANDOM_PAIR, Stakes(game), hands=hands // ROUNDS, seed=seed))
        if peer:
            theirs += processor_seconds(_play_pokerkit, peer, peer_hands // ROUNDS, Random(seed))
    name = f"random {game.value} hands"
    yield Figure(name, hands / ours, "hands/s")
    ratio = (hands / ours) / (peer_hands / theirs) if peer else None
    note = "" if peer else "pip install pokerkit, which needs Python 3.11"
    yield Figure(f"{name} against pokerkit", ratio, "times", at_least=15, note=note)


def _pokerkit_game(game: Game) -> Any:
    try:
        import pokerkit
    except ImportError:
        return None
    stakes = Stakes(game)
    forced = (tuple(pokerkit.Automation), True, 0, (stakes.small_blind, stakes.big_blind))
    if game is Game.LIMIT:
        return pokerkit.FixedLimitTexasHoldem(*forced, stakes.big_blind, 2 * stakes.big_blind)
    return pokerkit.NoLimitTexasHoldem(*forced, stakes.big_blind)


def _play_pokerkit(game: Any, hands: int, rng: Random) -> None:
    """Its players choose as `RandomPolicy` does."""
    for _ in range(hands):
        state = game(STACK_IN_BIG_BLINDS * Stakes().big_blind, len(RANDOM_PAIR))
        while state.status:
            least = state.min_completion_betting_or_raising_to_amount
            choices = ["call"] + ["fold"] * bool(state.checking_or_calling_amount)
            choice = rng.choice(choices + ["raise"] * bool(least))
            if choice == "raise":
                total = least + rng.randrange(state.total_pot_amount)
                most = state.max_completion_betting_or_raising_to_amount
                state.complete_bet_or_raise_to(min(total, most))
            elif choice == "fold":
                state.fold()
            else:
                state.check_or_call()


def _beside_open_spiel(hands: int) -> Figure:
    name = "random limit hands against OpenSpiel"
    try:
        import pyspiel
    except ImportError:
        return Figure(name, None, "times", at_least=1, note="pip install open_spiel")
    game = pyspiel.load_game("universal_poker", _OPEN_SPIELS_LIMIT)
    ours = theirs = 0.0
    for seed in range(ROUNDS):
        ours += _seconds(Match(RANDOM_PAIR, hands=hands, seed=seed))
        theirs += processor_seconds(_play_open_spiel, game, hands, Random(seed))
    return Figure(name, theirs / ours, "times", at_least=1)


def _play_open_spiel(game: Any, hands: int, rng: Random) -> None:
    """The least that Python can do: no policy is called, and nothing is observed."""
    for _ in range(hands):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        state.returns()


def _seconds(match: Match) -> float:
    return processor_seconds(play_match, match)
