"""A game's journal, held against what the simulator knows to have been on the table."""

from __future__ import annotations

from pathlib import Path
from typing import Iterable, Iterator, NamedTuple, Sequence

from baxter_poker.game.journal import HISTORY_FILE, JOURNAL_FILE, Event, read_journal
from baxter_poker.game.state import PERSON
from baxter_poker.robot.goals import HELD
from baxter_poker.sim.audit import TRUTH_FILE

_CLOCK_SLACK = 0.2  # over ROS, an answer may outrun the clock's tick


class Report(NamedTuple):
    hands: int
    misreads: int
    """Cards that Baxter accepted and that were not there."""
    misread_actions: int
    """Actions that Baxter accepted and that the simulated person did not mean."""
    help_requests: int
    misdeals: int
    unnoticed: int
    """Things done on the table that the simulated person had in the end to report on the page."""
    chips_conserved: bool
    """After every hand each stack was worth what the game said, and no chip lay elsewhere."""
    history_agrees: bool
    """So too did every card, and the chips that each player put in."""
    min_clearance_m: float | None
    robot_seconds: float
    history: str
    faults: list[Event]
    """Each one that struck, with the seconds that the arms then took to halt, if they had to."""


def report(folder: Path) -> Report:
    journal, truth = (list(read_journal(folder / name)) for name in (JOURNAL_FILE, TRUTH_FILE))
    results, payouts = _named(journal, "result"), _named(truth, "paid")
    by_number = {result["number"]: result for result in results}
    settled = [(by_number[paid["hand"]], paid) for paid in payouts]
    misreads = sum(_misread_cards(journal, truth))
    misread_actions = sum(_misread_actions(journal, truth))
    conserved = all(
        paid["stacks"] == result["stacks"] and paid["in_play"] == sum(result["stacks"].values())
        for result, paid in settled
    )
    agrees = all(
        paid["bets"] == result["bets"] and paid["baxter_showed"] == result["baxter_showed"]
        for result, paid in settled
    )
    clearances = [event["metres"] for event in _named(truth, "clearance")]
    return Report(
        hands=len(results),
        misreads=misreads,
        misread_actions=misread_actions,
        help_requests=len(_named(journal, "help")),
        misdeals=len(_named(journal, "misdeal")),
        unnoticed=len(_named(truth, "ignored")),
        chips_conserved=conserved,
        history_agrees=conserved and agrees and not misreads and not misread_actions,
        min_clearance_m=round(min(clearances), 4) if clearances else None,
        robot_seconds=round(journal[-1]["time"] - journal[0]["time"], 2) if journal else 0.0,
        history=str(folder / HISTORY_FILE),
        faults=[{key: e[key] for key in e if key != "event"} for e in _named(truth, "fault")],
    )


def ending(folder: Path) -> Event | None:
    """The journal's `end`, which a game that was cut short does not have."""
    return next(iter(_named(read_journal(folder / JOURNAL_FILE), "end")), None)


def _misread_cards(journal: Sequence[Event], truth: Sequence[Event]) -> Iterator[int]:
    lying: dict[str, list[str]] = {}
    events = [*_named(truth, "cards"), *(e for e in journal if e["event"] in ("look", "read"))]
    there: list[str] = []
    for event in sorted(events, key=lambda event: float(event["time"])):
        if event["event"] == "cards":
            lying[event["row"]] = event["cards"]
        elif event["event"] == "look":
            row, _, index = event["spot"].partition(".")
            on_a_cup = lying.get(HELD) if row == "baxter_cards" else None
            there = on_a_cup or lying.get(row, [])[int(index or 0) :]
        else:
            yield sum(there[n : n + 1] != [card] for n, card in enumerate(event["value"]["cards"]))


def _misread_actions(journal: Sequence[Event], truth: Sequence[Event]) -> Iterator[bool]:
    intentions = _named(truth, "meant")
    for action in _named(journal, "action"):
        earlier = [meant for meant in intentions if meant["time"] <= action["time"] + _CLOCK_SLACK]
        if action["who"] == PERSON and earlier:
            yield any(action[key] != earlier[-1][key] for key in ("verb", "amount"))


def _named(events: Iterable[Event], name: str) -> list[Event]:
    return [event for event in events if event["event"] == name]
