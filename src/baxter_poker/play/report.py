"""A game's journal, held against what the simulator knows to have been on the table.

A check whose records are missing fails.
"""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any, Iterable, Iterator, NamedTuple, Sequence

from baxter_poker.interfaces.table_state import BAXTER
from baxter_poker.records.journal import HISTORY_FILE, JOURNAL_FILE, Event, read_journal
from baxter_poker.sim.settings import HUMAN, TRUTH_FILE
from baxter_poker.table.spots import Area

_CLOCK_SLACK = 0.2  # over ROS, an answer may outrun the clock's tick
_OF_AN_ACTION = ("who", "verb", "amount")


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
    """None, like the last two, unless the arms' record covers every hand."""
    robot_seconds: float
    history: str
    faults: list[Event]
    """Each one that struck, with the seconds that the arms then took to halt, if they had to."""
    top_tip_speed: float | None = None
    collisions: int | None = None


def report(folder: Path) -> Report:
    journal, truth = (list(read_journal(folder / name)) for name in (JOURNAL_FILE, TRUTH_FILE))
    results, settled = _named(journal, "result"), _settled(journal, truth)
    misreads = sum(_misread_cards(journal, truth))
    misread_actions = sum(_misread_actions(journal, truth))
    conserved = settled is not None and all(
        paid["stacks"] == result["stacks"] and paid["in_play"] == sum(result["stacks"].values())
        for result, paid in settled
    )
    moved = dict(_bets_in_chips(journal))
    agrees = all(
        paid["bets"] == moved[result["number"]] and paid["baxter_showed"] == result["baxter_showed"]
        for result, paid in settled or ()
    )
    agrees = agrees and _showdowns_were_read(journal)
    arms = _record_of_the_arms(results, truth)
    return Report(
        hands=len(results),
        misreads=misreads,
        misread_actions=misread_actions,
        help_requests=len(_named(journal, "help")),
        misdeals=len(_named(journal, "misdeal")),
        unnoticed=len(_named(truth, "ignored")),
        chips_conserved=conserved,
        history_agrees=conserved and agrees and not misreads and not misread_actions,
        min_clearance_m=_rounded(arms.get("metres")),
        robot_seconds=round(journal[-1]["time"] - journal[0]["time"], 2) if journal else 0.0,
        history=str(folder / HISTORY_FILE),
        faults=[{key: e[key] for key in e if key != "event"} for e in _named(truth, "fault")],
        top_tip_speed=_rounded(arms.get("top_tip_speed")),
        collisions=arms.get("collisions"),
    )


def report_without_truth(folder: Path) -> dict[str, Any]:
    """The keys of a `Report`, for a game with no simulator. Those that need one are None."""
    counts: Counter[str] = Counter()
    seconds = last = 0.0
    for event in read_journal(folder / JOURNAL_FILE):
        counts[event["event"]] += 1
        restarted = event["event"] == "resumed" and event["time"] < last  # by a new clock
        seconds, last = seconds + event["time"] - (0 if restarted else last), event["time"]
    return {
        **dict.fromkeys(Report._fields),
        "hands": counts["result"],
        "help_requests": counts["help"],
        "misdeals": counts["misdeal"],
        "robot_seconds": round(seconds, 2),
        "history": str(folder / HISTORY_FILE),
        "faults": [],
    }


def ending(folder: Path) -> Event | None:
    """The journal's `end`, which a game that was cut short does not have."""
    return next(iter(_named(read_journal(folder / JOURNAL_FILE), "end")), None)


def _settled(journal: Sequence[Event], truth: Sequence[Event]) -> list[tuple[Event, Event]] | None:
    """Each result with its payout, or None if one lacks the other.

    Only the hand in which the game was cut short may have been left unpaid.
    """
    results = {result["number"]: result for result in _named(journal, "result")}
    payouts = {paid["hand"]: paid for paid in _named(truth, "paid")}
    cut_short = bool(_named(truth, "cut_short")) and not _named(journal, "end")
    excused = {hand["number"] for hand in _named(journal, "hand")[-1:] if cut_short}
    if not truth or not set(results) - excused <= set(payouts) <= set(results):
        return None
    return [(results[number], paid) for number, paid in payouts.items()]


def _bets_in_chips(journal: Sequence[Event]) -> Iterator[tuple[int, dict[str, int]]]:
    """For each result: what each player had bet, less what stood on their word."""
    pledges: Counter[str] = Counter()
    for event in journal:
        if event["event"] == "hand":
            pledges.clear()
        elif event["event"] == "pledge":
            pledges[event["who"]] += event["amount"]
        elif event["event"] == "result":
            yield event["number"], {who: bet - pledges[who] for who, bet in event["bets"].items()}


def _record_of_the_arms(results: Sequence[Event], truth: Sequence[Event]) -> Event:
    """Each such record runs from the start, so the last has it all. Empty if it ends too soon."""
    needed = results[-1]["time"] - _CLOCK_SLACK if results else 0
    return next((e for e in reversed(_named(truth, "clearance")) if e["time"] >= needed), {})


def _showdowns_were_read(journal: Sequence[Event]) -> bool:
    read = False
    for event in journal:
        read = event["event"] == "read" or (read and event["event"] != "hand")
        if event["event"] == "result" and event["baxter_showed"] and not read:
            return False
    return True


def _misread_cards(journal: Sequence[Event], truth: Sequence[Event]) -> Iterator[int]:
    lying: dict[str, list[str]] = {}
    events = [*_named(truth, "cards"), *(e for e in journal if e["event"] in ("look", "read"))]
    there: list[str] = []
    for event in sorted(events, key=lambda event: float(event["time"])):
        if event["event"] == "cards":
            lying[event["row"]] = event["cards"]
        elif event["event"] == "look":
            row, _, index = event["spot"].partition(".")
            on_a_cup = lying.get(Area.HELD) if row == Area.BAXTER_CARDS else None
            there = on_a_cup or lying.get(row, [])[int(index or 0) :]
        else:
            yield sum(there[n : n + 1] != [card] for n, card in enumerate(event["value"]["cards"]))


def _misread_actions(journal: Sequence[Event], truth: Sequence[Event]) -> Iterator[bool]:
    """An action needs an intention of its own, unless somebody at the page is playing."""
    if [start.get("opponent") for start in _named(truth, "start")] == [HUMAN]:
        return
    intentions = _named(truth, "meant")
    for action in (action for action in _named(journal, "action") if action["who"] != BAXTER):
        earlier = [meant for meant in intentions if meant["time"] <= action["time"] + _CLOCK_SLACK]
        intentions = intentions[len(earlier) :]
        yield not earlier or any(action[key] != earlier[-1][key] for key in _OF_AN_ACTION)


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)


def _named(events: Iterable[Event], name: str) -> list[Event]:
    return [event for event in events if event["event"] == name]
