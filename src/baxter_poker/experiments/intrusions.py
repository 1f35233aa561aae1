"""Hands that reach over the line at random moments of real games, and how soon the arms halt."""

from __future__ import annotations

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Mapping, NamedTuple, Sequence

from baxter_poker.arena.executors import Progress
from baxter_poker.errors import PokerError
from baxter_poker.experiments.soak import Trial, TrialResult, run_trial, summarise
from baxter_poker.records.journal import Event
from baxter_poker.sim.settings import INTRUSIONS
from baxter_poker.wiring.settings import Dealer

HALT_SECONDS = 0.5


class Game(NamedTuple):
    """One hand of poker, on a robot of its own."""

    seed: int
    dealer: Dealer
    played: TrialResult
    intrusions: list[Event]
    """Those that count: the last game may have had more than were wanted."""


def play_games(
    intrusions: int, seed: int, folder: Path, jobs: int, progress: Progress, people: int = 1
) -> list[Game]:
    """Half of the intrusions under each dealer. Which games are played does not rest on `jobs`."""
    wanted = {Dealer.HUMAN: intrusions - intrusions // 2, Dealer.BAXTER: intrusions // 2}
    turns = ((number, list(wanted)[number % 2]) for number in count(seed))
    games = []
    with ThreadPoolExecutor(jobs) as pool:
        while any(wanted.values()):
            batch = [next(turn for turn in turns if wanted[turn[1]]) for _ in range(jobs)]
            trials = [_trial(*turn, people) for turn in batch]
            results = pool.map(partial(run_trial, folder=folder), trials)
            for (number, dealer), played in zip(batch, results):
                if not played.result["faults"]:
                    raise PokerError(f"no hand reached in during the game with seed {number}")
                if counted := played.result["faults"][: wanted[dealer]]:
                    games.append(Game(number, dealer, played, counted))
                    wanted[dealer] -= len(counted)
                    progress(len(counted))
    return games


def tally(games: Sequence[Game]) -> dict[str, Any]:
    intrusions = [
        {"seed": game.seed, "dealer": game.dealer.value, **_without_name(intrusion)}
        for game in games
        for intrusion in game.intrusions
    ]
    near = [intrusion for intrusion in intrusions if intrusion["near"]]
    misses = [intrusion for intrusion in near if intrusion["halted_after"] > HALT_SECONDS]
    play = summarise([game.played for game in games])
    false_stops = sum(game.played.false_stops for game in games)
    hours = sum(game.played.result["robot_seconds"] for game in games) / 3600
    of_the_play = ("hands_with_help", "games_that_disagree_with_the_table", "collisions")
    return {
        "intrusions": len(intrusions),
        "by_seat": dict(Counter(intrusion["seat"] for intrusion in intrusions)),
        "while_an_arm_moved": sum(intrusion["gap"] is not None for intrusion in intrusions),
        "near_a_moving_arm": len(near),
        "halted_in_time": len(near) - len(misses),
        "slowest_halt_seconds": max((one["halted_after"] for one in near), default=None),
        "hands": play["hands"],
        **{key: play[key] for key in of_the_play},
        "false_stops": false_stops,
        "false_stops_an_hour": round(false_stops / hours, 1),
        "false_stops_a_hand": round(false_stops / len(games), 2),
        "misses": misses,
    }


def _trial(seed: int, dealer: Dealer, people: int) -> Trial:
    options = ("--dealer", dealer.value, "--opponent", "call", "--robot", "drawn")
    return Trial(seed, 1, False, (*options, f"--fault={INTRUSIONS}", f"--people={people}"))


def _without_name(fault: Mapping[str, Any]) -> Event:
    return {key: value for key, value in fault.items() if key != "name"}
