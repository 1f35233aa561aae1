"""A journal as a table of what happened, for reading through and for studies."""

from __future__ import annotations

import csv
import io
from pathlib import Path
from typing import Callable, Iterable, Iterator, NamedTuple

import msgspec

from baxter_poker.display.wording import listed, order_name
from baxter_poker.errors import InputError
from baxter_poker.files import unreadable
from baxter_poker.interfaces.orders import Order
from baxter_poker.records.journal import DAMAGED, JOURNAL_FILE, Event, read_journal

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(NamedTuple):
    pseudonym: str
    time: float
    """Robot seconds since the journal began."""
    hand: int
    who: str
    event: str
    detail: str
    seconds: float | None
    """How long it took, for an answer, a decision, a reading, a move or an order."""


def _goal(asked: Event, done: Event) -> str:
    words = [asked["goal"]["skill"], asked["goal"]["spot"], done["value"]["error"]]
    return " ".join(filter(None, words))


def _reading(asked: Event, read: Event) -> str:
    return f"{asked['spot']}: {' '.join(read['value']['cards']) or read['value']['doubt']}"


def _answer(asked: Event, answer: Event) -> str:
    question = asked["text"] if asked["event"] == "chore" else asked["prompt"]["text"]
    return f"{question}: {answer['value']['choice']}"


def _stacks(_: Event, hand: Event) -> str:
    if len(hand["stacks"]) == 2:
        return "Baxter has {baxter}, the person {person}".format(**hand["stacks"])
    return listed([f"{seat} has {hand['stacks'][seat]}" for seat in hand["seats"]])


def _result(_: Event, result: Event) -> str:
    if len(result["stacks"]) == 2:
        return f"Baxter {result['net']['baxter']:+}"
    return ", ".join(f"{seat} {net:+}" for seat, net in result["net"].items())


def _arms(_: Event, arms: Event) -> str:
    nodes = f" ({', '.join(arms['nodes'])})" if arms.get("nodes") else ""
    return " ".join([arms["motion"], *arms["causes"]]) + nodes


def _order(_: Event, order: Event) -> str:
    if "outcome" not in order:  # older journals do not say
        return " ".join(str(part) for part in order["value"].values() if part)
    given = msgspec.convert(order["order"], Order)
    return f"#{given.id} {order_name(given)}: {order['outcome']}: {order['reason']}"


def _with_outcomes(events: list[Event]) -> Iterator[Event]:
    """Each order once, at the time that it was given, with what came of it in the end."""
    last = {event["order"]["id"]: event for event in events if event["event"] == "receipt"}
    for event in events:
        if event["event"] == "receipt":
            if end := last.pop(event["order"]["id"], None):
                seconds = round(end["time"] - event["time"], 2)
                yield {**end, "event": "order", "time": event["time"], "seconds": seconds}
        elif not (event["event"] == "order" and event["value"].get("id")):
            yield event


# Who an event is about, and its detail, given the request that it follows and the event itself.
_TELLERS: dict[str, tuple[str, Callable[[Event, Event], str]]] = {
    "start": (
        "game",
        lambda _, e: ", ".join(f"{k} {v}" for k, v in e["settings"].items() if v != ""),
    ),
    DAMAGED: ("game", lambda _, e: f"line {e['line']} of the journal is damaged"),
    "resumed": ("game", lambda _, e: "from the journal"),
    "hand": ("game", _stacks),
    "answer": ("person", _answer),
    "done": ("baxter", _goal),
    "read": ("baxter", _reading),
    "decided": ("baxter", lambda _, e: " ".join(e["value"]["explanation"]["reasons"])),
    "action": ("", lambda _, e: f"{e['verb']} {e['amount'] or ''}".strip()),
    "pledge": ("", lambda _, e: f"{e['amount']} stays in the stack"),
    "help": ("baxter", lambda _, e: e["text"]),
    "arms": ("baxter", _arms),
    "order": ("operator", _order),
    "visitor": ("game", lambda _, e: f"visitor {e['number']} sits down"),
    "query": ("baxter", lambda _, e: e["text"]),
    "taken_back": ("person", lambda _, e: e["text"]),
    "block": ("game", lambda _, e: f"block {e['block']}: {e['condition']}"),
    "cue": ("baxter", lambda _, e: f"{e['name']} {e['bearing']['words']}".strip()),
    "halted": ("game", lambda _, e: e["reason"]),
    "misdeal": ("game", lambda _, e: e["reason"]),
    "void": ("game", lambda _, e: e["reason"]),
    "result": ("game", _result),
    "end": ("game", lambda _, e: e["reason"]),
}
_ENDS = {
    "prompt": "answer",
    "chore": "answer",
    "goal": "done",
    "look": "read",
    "turn": "decided",
}
"""Of each request. The arms may be sent on a goal while a question is open."""


def read_rows(log: Path, report: Callable[[str], None] | None = None) -> Iterator[Row]:
    """`log` is a journal, or the folder that holds one."""
    path = log / JOURNAL_FILE if log.is_dir() else log
    try:
        events = list(read_journal(path, report))
        first: Event = events[0] if events else {"event": ""}
        if first["event"] != "start" or "settings" not in first:
            raise InputError(f"{path} is not a game's journal; give the folder that `play` printed")
        hand, visitor, requests = 0, "", {}
        for event in _with_outcomes(events):
            name = event["event"]
            hand = event["number"] if name == "hand" else hand
            visitor = f"-{event['number']}" if name == "visitor" else visitor
            if name in _ENDS:
                requests[_ENDS[name]] = event
            elif name == DAMAGED:  # it may have been a request
                requests.clear()
            elif name == "resumed":
                for end, asked in requests.items():
                    if (asked["time"] or 0) > event["time"]:  # the clock has started again
                        requests[end] = {**asked, "time": None}
            if name in _TELLERS and (name in requests or name not in _ENDS.values()):
                (who, tell), asked = _TELLERS[name], requests.get(name, first)
                if who == "person" and first["settings"].get("people", 1) > 1:
                    who = asked.get("who") or "anybody"
                took = None if asked["time"] is None else round(event["time"] - asked["time"], 2)
                seconds = took if name in requests else event.get("seconds")
                time = round(event["time"] - first["time"], 2)
                pseudonym = first["settings"]["pseudonym"] + visitor
                yield Row(
                    pseudonym, time, hand, who or event["who"], name, tell(asked, event), seconds
                )
    except OSError as error:
        raise unreadable(path, error) from None
    except (KeyError, TypeError, AttributeError, msgspec.ValidationError) as error:
        raise InputError(f"{path} is damaged: an event lacks {error}; restore a copy") from None


def to_csv(rows: Iterable[Iterable[object]], header: Iterable[str] = Row._fields) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that could pass for a formula gains a `'`."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
