"""One finished hand of a journal, as its row and the rows of its decisions."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import Any, Dict, Iterator, Sequence

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Action, Stakes, Verb
from baxter_poker.holdem.cards import Cards, format_cards, parse_card, parse_cards
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.hand import Hand, Phase, deal_due_cards
from baxter_poker.interfaces.seats import ROBOT, people_seats
from baxter_poker.interfaces.table_state import BAXTER, PromptKind
from baxter_poker.records.journal import Event
from baxter_poker.table.spots import MOST_PEOPLE, PEOPLES_ROWS, Area

Row = Dict[str, Any]

_BOARD = Area.BOARD
_FIRST_OF_THE_PERSON = 7  # in a virtual deal
_INTERVENTIONS = {"resumed": "restart", "void": "void", "misdeal": "misdeal", "help": "help"}


def hand_rows(events: Sequence[Event], stakes: Stakes) -> tuple[Row, list[Row]]:
    """`events` run from the result before to this one, so they may begin with void hands."""
    start = max(index for index, event in enumerate(events) if event["event"] == "hand")
    dealt, result = events[start], events[-1]
    seats, cards = dealt["seats"], _cards(events[start:])
    hand = Hand(stakes, [dealt["stacks"][seat] for seat in seats])
    decisions = list(_decisions(events[start:], hand, seats, cards))
    deal_due_cards(hand, cards[_BOARD])
    shared = {
        "hand": dealt["number"],
        "policy": dealt["policy"],
        "betting": stakes.game.value,
        "small_blind": stakes.small_blind,
        "big_blind": stakes.big_blind,
    }
    row = {
        **shared,
        "started_at": dealt.get("wall"),
        "ended_at": result.get("wall"),
        "button": seats[-1],
        "board": format_cards(hand.board),
        "cues": " ".join(event["name"] for event in events[start:] if event["event"] == "cue"),
        "last_street": hand.street.name.lower(),
        "showdown": hand.phase is not Phase.FOLDED,
        "pot": hand.pot,
        "intervention": _interventions(events),
    }
    for seat in seats:
        row[f"{seat}_stack"], row[f"{seat}_cards"] = (
            dealt["stacks"][seat],
            format_cards(cards[seat]),
        )
        row[f"{seat}_strength"] = _strength(cards[seat], ())
        if seat != BAXTER:
            net = result["net"][seat]
            row[f"{seat}_net"], row[f"{seat}_net_bb"] = net, net / stakes.big_blind
    return row, [{**shared, "decision": n, **one} for n, one in enumerate(decisions, 1)]


def seconds_taken(events: Sequence[Event]) -> float | None:
    """From the first to the last."""
    first, last = events[0], events[-1]
    if any(event["event"] == "resumed" for event in events):
        return None
    if "wall" not in first:
        return round(float(last["time"] - first["time"]), 3)
    begun, ended = (datetime.fromisoformat(event["wall"]) for event in (first, last))
    return (ended - begun).total_seconds()


def _decisions(
    events: Sequence[Event], hand: Hand, seats: Sequence[str], cards: dict[str, Cards]
) -> Iterator[Row]:
    cue: Row = {}
    asked = before = 0
    for index, event in enumerate(events):
        name = event["event"]
        if name == "cue":
            cue = {"cue": event["name"], **event["bearing"]}
        elif name == "turn" or (name == "prompt" and event["prompt"]["kind"] == PromptKind.ACTION):
            asked = index
        elif name == "action":
            deal_due_cards(hand, cards[_BOARD])
            hole = cards.get(event["who"], ())
            yield {
                **cue,
                "seat": seats[hand.to_act],
                "street": hand.street.name.lower(),
                "cards": format_cards(hole),
                "board": format_cards(hand.board),
                "strength": _strength(hole, hand.board),
                "baxter_strength": _strength(cards[BAXTER], hand.board),
                "pot": hand.pot,
                "to_call": hand.options().to_call,
                "action": event["verb"],
                "amount": event["amount"],
                "asked_at": events[asked].get("wall"),
                "decided_at": event.get("wall"),
                "response_seconds": seconds_taken(events[asked : index + 1]),
                "intervention": _interventions(events[before:index]),
            }
            hand.act(Action(Verb(event["verb"]), event["amount"]))
            before = index


def _strength(hole: Cards, board: Cards) -> float | None:
    return round(quick_equity(hole, board), 4) if hole else None


def _cards(events: Sequence[Event]) -> dict[str, Cards]:
    """Each seat's, and the board."""
    lying = events[-1].get("cards") or _cards_as_read(events)
    for event in events:
        if event["event"] == "dealt":  # a person's virtual cards, which Baxter may never see
            holes = event["value"].split()[_FIRST_OF_THE_PERSON:]
            spots = (spot for row in PEOPLES_ROWS for spot in row.first(2))
            lying = {**dict(zip(spots, holes)), **lying}
    rows = {
        _BOARD: _BOARD,
        **{seat.name: seat.read_on for seat in (ROBOT, *people_seats(MOST_PEOPLE))},
    }
    return {
        name: parse_cards(" ".join(lying.get(spot, "") for spot in row.first(5)))
        for name, row in rows.items()
    }


def _cards_as_read(events: Sequence[Event]) -> dict[str, str]:
    """By spot, for a journal whose results do not list them."""
    lying: dict[str, str] = {}
    row = first = ""
    for event in events:
        if event["event"] == "look":
            row, _, first = event["spot"].partition(".")
        elif event["event"] == "read":
            cards = enumerate(event["value"]["cards"], int(first or 0))
            lying.update((f"{row}.{index}", card) for index, card in cards)
        elif event["event"] == "order" and event["value"]["kind"] == "correct":
            spot, typed = event["value"]["spot"], event["value"]["card"]
            with suppress(InputError):  # such journals hold refused orders too
                if spot in lying and (card := repr(parse_card(typed))) not in lying.values():
                    lying[spot] = card
    return lying


def _interventions(events: Sequence[Event]) -> str:
    return " ".join(dict.fromkeys(filter(None, map(_intervention, events))))


def _intervention(event: Event) -> str | None:
    if event["event"] == "order" and event["value"]["kind"] in ("correct", "stacks", "pause"):
        return str(event["value"]["kind"])
    if event["event"] == "arms" and event["motion"] == "stopped":
        return "pause" if event["causes"] == ["pause"] else "stop"
    return _INTERVENTIONS.get(event["event"])
