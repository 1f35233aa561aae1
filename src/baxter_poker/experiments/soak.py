"""Many hands under faults, a game for each seed, so that a run can be resumed."""

from __future__ import annotations

from pathlib import Path
from statistics import median
from typing import Any, Callable, List, NamedTuple, Sequence
from zlib import crc32

import msgspec

from baxter_poker.experiments.games import Played, play
from baxter_poker.files import verify_version, write_atomically

VERSION = 1
PROMISED_TIP_SPEED = 0.25
_COUNTS = ("misreads", "misread_actions", "unnoticed", "misdeals", "help_requests")


class Trial(NamedTuple):
    """One game of a soak."""

    seed: int
    hands: int
    over_ros: bool
    options: tuple[str, ...]
    """For `play`."""


class TrialResult(msgspec.Struct):
    version: int
    result: dict[str, Any]
    voids: int
    growth: float
    """The most memory in the game's last third, over the most before that."""
    hands_with_help: int
    showdown_seconds: List[float]  # noqa: UP006
    false_stops: int = 0


def plan(
    hands: int, over_ros: int, per_game: int, seed: int, options: tuple[str, ...]
) -> list[Trial]:
    sizes = [
        (min(per_game, total - done), ros)
        for total, ros in ((hands - over_ros, False), (over_ros, True))
        for done in range(0, total, per_game)
    ]
    return [Trial(seed + number, size, ros, options) for number, (size, ros) in enumerate(sizes)]


def run_trial(trial: Trial, folder: Path) -> TrialResult:
    """Play it, unless the folder has its result from an earlier run."""
    kind = f"{crc32(' '.join(trial.options).encode()):08x}"
    log = folder / f"seed-{trial.seed}_{trial.hands}-hands{'_ros' * trial.over_ros}_{kind}"
    saved = log / "result.json"
    if not saved.exists():
        words = [*trial.options, "--seed", str(trial.seed)]
        words += ["--hands", str(trial.hands), *([] if trial.over_ros else ["--no-ros"])]
        played = play(*words, log=log)
        third = max(len(played.megabytes) // 3, 1)
        growth = max(played.megabytes[-third:]) / max(played.megabytes[:-third])
        voids = sum(event["event"] == "void" for event in played.journal)
        by_hand = _hands_with_help(played), played.showdown_seconds(), played.false_stops()
        result = TrialResult(VERSION, played.result, voids, growth, *by_hand)
        write_atomically(saved, msgspec.json.encode(result))
    result = msgspec.json.decode(saved.read_bytes(), type=TrialResult)
    verify_version(saved, result.version, VERSION)
    return result


def _hands_with_help(played: Played) -> int:
    hand, helped = 0, set()
    for event in played.journal:
        hand += event["event"] == "hand"
        if event["event"] == "help":
            helped.add(hand)
    return len(helped)


def summarise(trials: Sequence[TrialResult]) -> dict[str, Any]:
    results = [trial.result for trial in trials]
    faults = [fault for result in results for fault in result["faults"]]
    showdowns = [seconds for trial in trials for seconds in trial.showdown_seconds]
    halts: dict[str, float] = {}
    for fault in (fault for fault in faults if "halted_after" in fault and fault.get("near", True)):
        halts[fault["name"]] = max(halts.get(fault["name"], 0), fault["halted_after"])
    return {
        "hands": sum(result["hands"] for result in results),
        "hands_over_ros": sum(result["hands"] for result in results if result["ros"]),
        "faults": len(faults),
        "games_that_disagree_with_the_table": sum(not r["history_agrees"] for r in results),
        **{count: sum(result[count] for result in results) for count in _COUNTS},
        "hands_with_help": sum(trial.hands_with_help for trial in trials),
        "void_hands": sum(trial.voids for trial in trials),
        "median_showdown_seconds": round(median(showdowns), 1) if showdowns else None,
        "min_clearance_m": _over_all(min, "min_clearance_m", results),
        "memory_growth": round(max(trial.growth for trial in trials), 3),
        "slowest_halt_seconds": dict(sorted(halts.items())),
        "top_tip_speed": _over_all(max, "top_tip_speed", results),
        "collisions": _over_all(sum, "collisions", results),
    }


def passes(summary: dict[str, Any]) -> bool:
    """A figure that some game did not record fails."""
    clearance, speed = summary["min_clearance_m"], summary["top_tip_speed"]
    return (
        summary["games_that_disagree_with_the_table"] == summary["collisions"] == 0
        and None not in (clearance, speed)
        and clearance > 0
        and speed <= PROMISED_TIP_SPEED
    )


def _over_all(
    combine: Callable[[list[Any]], float], key: str, results: Sequence[dict[str, Any]]
) -> float | None:
    figures = [result.get(key) for result in results]
    return None if None in figures else combine(figures)
