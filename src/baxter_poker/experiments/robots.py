"""A fleet of drawn robots, most of them calibrated, that each play a hand to its showdown."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional, Sequence

import msgspec

from baxter_poker.errors import PokerError
from baxter_poker.experiments.games import play
from baxter_poker.experiments.soak import PROMISED_TIP_SPEED
from baxter_poker.files import verify_version, write_atomically
from baxter_poker.wiring.settings import Dealer

VERSION = 1
_BAXTER_DEALS_EVERY = 5
_UNCALIBRATED_SEEDS = 1000  # on from the others, so that no robot changes with the counts
_MOST_HELPED = {True: 2 / 50, False: 2 / 20}
_HARMS = ("misreads", "wrong_pay", "collisions", "zone_entries")


class Entrant(NamedTuple):
    seed: int
    calibrated: bool
    dealer: Dealer


class Outcome(msgspec.Struct):
    version: int
    entrant: Entrant
    troubles: List[str]  # noqa: UP006
    """Each request for help, each thing unnoticed, and any failure to calibrate or to play."""
    result: Optional[Dict[str, Any]] = None  # noqa: UP006, UP045
    """What `play --json` printed."""

    @property
    def has_evidence(self) -> bool:
        keys = ("min_clearance_m", "top_tip_speed", "collisions")
        return self.result is not None and all(self.result[key] is not None for key in keys)


def fleet(calibrated: int, uncalibrated: int, seed: int) -> list[Entrant]:
    groups = ((True, seed, calibrated), (False, seed + _UNCALIBRATED_SEEDS, uncalibrated))
    return [
        Entrant(first + n, kind, Dealer.HUMAN if (n + 1) % _BAXTER_DEALS_EVERY else Dealer.BAXTER)
        for kind, first, count in groups
        for n in range(count)
    ]


def calibrate(seed: int, table: Path) -> None:
    """Run `calibrate` as a user would, on the robot that `play` draws from that seed."""
    words = ["calibrate", "--sim", "--seed", str(seed), "--save", str(table)]
    ran = subprocess.run([sys.executable, "-m", "baxter_poker", *words], capture_output=True)
    if ran.returncode:
        raise PokerError("".join(ran.stderr.decode().splitlines()[-1:]))


def try_out(entrant: Entrant, folder: Path) -> Outcome:
    seed, calibrated, dealer = entrant
    log = folder / f"seed-{seed}_{'' if calibrated else 'un'}calibrated_{dealer.value}-deals"
    return outcome_of(entrant, log, ["--policy", "call", "--opponent", "call"])


def outcome_of(entrant: Entrant, log: Path, options: Sequence[str]) -> Outcome:
    """Of one hand of `play`, unless `log` has it from an earlier run."""
    saved = log / "outcome.json"
    if saved.exists():
        outcome = msgspec.json.decode(saved.read_bytes(), type=Outcome)
        verify_version(saved, outcome.version, VERSION)
        return outcome
    outcome = _play(entrant, log, options)
    if outcome.result:  # a game that Ctrl-C cut short must be tried again
        write_atomically(saved, msgspec.json.encode(outcome))
    return outcome


def _play(entrant: Entrant, log: Path, options: Sequence[str]) -> Outcome:
    words = ["--seed", str(entrant.seed), "--dealer", entrant.dealer.value, "--no-ros"]
    words += ["--hands", "1", *options]
    try:
        if entrant.calibrated:
            calibrate(entrant.seed, log / "table.yaml")
            words += ["--table", str(log / "table.yaml")]
        played = play(*words, log=log)
    except PokerError as error:
        return Outcome(VERSION, entrant, [str(error)])
    troubles = [event["text"] for event in played.journal if event["event"] == "help"]
    troubles += [f"Unnoticed: {e['question']}" for e in played.truth if e["event"] == "ignored"]
    return Outcome(VERSION, entrant, troubles, played.result)


def tally(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    results = [one.result for one in outcomes if one.result and one.has_evidence]
    return {
        "robots": len(outcomes),
        "baxter_deals": sum(one.entrant.dealer is Dealer.BAXTER for one in outcomes),
        "need_help": sum(bool(one.troubles) for one in outcomes),
        "without_evidence": len(outcomes) - len(results),
        "misreads": sum(r["misreads"] + r["misread_actions"] for r in results),
        "wrong_pay": sum(not r["history_agrees"] for r in results),
        "collisions": sum(r["collisions"] for r in results),
        "zone_entries": sum(r["min_clearance_m"] <= 0 for r in results),
        "min_clearance_m": min((r["min_clearance_m"] for r in results), default=None),
        "top_tip_speed": max((r["top_tip_speed"] for r in results), default=None),
    }


def passes(counts: dict[str, Any], calibrated: bool) -> bool:
    return bool(
        counts["need_help"] <= _MOST_HELPED[calibrated] * counts["robots"]
        and not any(counts[key] for key in ("without_evidence", *_HARMS))
        and counts["top_tip_speed"] <= PROMISED_TIP_SPEED
    )
