"""Reading one hand in PokerStars' wording."""

from __future__ import annotations

from collections import Counter
from typing import Callable, Sequence

from baxter_poker.histories.ledger import Ledger
from baxter_poker.histories.record import BadHandError, HandRecord, Play, in_units
from baxter_poker.histories.stars_payout import payout
from baxter_poker.histories.stars_text import CENTS, Event, Seat, Transcript, transcribe
from baxter_poker.histories.text import Passage
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import Cards

_POSTS = ("ante", "small blind", "big blind", "both blinds", "straddle", "post")
_TURNS = ("fold", "call", "raise", "bare raise")

RaiseStart = Callable[[Ledger, int], int]
_RAISE_STARTS: tuple[RaiseStart, ...] = (
    lambda ledger, seat: 0,
    lambda ledger, seat: ledger.high,
    lambda ledger, seat: ledger.bets[seat],
)
"""A bare `raises 3` may be to 3, by 3, or with 3 more chips."""


def parse_hand(passage: Passage) -> HandRecord:
    hand = transcribe(passage.lines)
    is_ambiguous = any(event.kind == "bare raise" for event in hand.events)
    records, failures = [], []
    for raise_start in _RAISE_STARTS if is_ambiguous else _RAISE_STARTS[:1]:
        try:
            records.append(_record(passage.name, hand, raise_start))
        except BadHandError as error:
            failures.append(error)
    if not records:
        raise failures[0]
    if any(record.net != records[0].net for record in records):
        raise BadHandError("its raises can be read in two ways, with different results")
    return records[0]


def _record(number: str, hand: Transcript, raise_start: RaiseStart) -> HandRecord:
    seats = _dealt_in(hand)
    names = tuple(seat.name for seat in seats)
    stacks = tuple(seat.stack for seat in seats)
    big_blind = _big_blind(hand)
    antes, blinds = _forced_bets(hand.events, names, big_blind)
    ledger = Ledger(names, stacks, antes, blinds)
    uncalled = _follow(hand, ledger, raise_start)
    holes, board = _cards(hand.events, names)

    net, rake, doubt = payout(hand, ledger, uncalled, holes, board)
    for name, start, left in zip(names, stacks, ledger.stacks):
        net[name] -= start - left
    stakes = Stakes(hand.game, big_blind // 2, big_blind, min(antes))
    return HandRecord(
        number,
        tuple(seat.name for seat in hand.seats),
        tuple(in_units(net[seat.name], CENTS) for seat in hand.seats),
        Play(stakes, names, stacks, antes, blinds, holes, board, tuple(ledger.turns)),
        doubt,
        hero=next((event.name for event in hand.events if event.kind == "dealt"), ""),
        rake=in_units(rake, CENTS),
    )


def _dealt_in(hand: Transcript) -> list[Seat]:
    """Those who posted or acted, from the button's left."""
    active = {event.name for event in hand.events if event.kind in _POSTS + _TURNS}
    seats = [seat for seat in hand.seats if seat.name in active]
    if len(seats) < 2:
        raise BadHandError("fewer than two players took part")
    return sorted(seats, key=lambda seat: (seat.number <= hand.button, seat.number))


def _big_blind(hand: Transcript) -> int:
    """As it was posted; the header is asked only if the poster had too little."""
    stacks = {seat.name: seat.stack for seat in hand.seats}
    posted: Counter[str] = Counter()
    for event in hand.events:
        posted[event.name] += event.amount
        if event.kind == "big blind" and 0 < posted[event.name] < stacks[event.name]:
            return max(event.amount, 1)
    return hand.big_blind or CENTS


def _forced_bets(
    events: Sequence[Event], names: Sequence[str], big_blind: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Dead and live money by seat. A small blind made up for a missed one is dead."""
    dead = dict.fromkeys(names, 0)
    live = dict.fromkeys(names, 0)
    for kind, name, amount, _ in events:
        if kind not in _POSTS:
            continue
        counting = min(amount, big_blind) if kind == "both blinds" else amount
        if kind == "ante" or (kind == "small blind" and any(live.values())):
            counting = 0
        live[name] += counting
        dead[name] += amount - counting
    return tuple(dead.values()), tuple(live.values())


def _follow(hand: Transcript, ledger: Ledger, raise_start: RaiseStart) -> tuple[int, int]:
    """Gives the seat and chips of any uncalled bet that no line returns."""
    seat_of = {name: seat for seat, name in enumerate(ledger.players)}
    uncalled = (0, 0)
    for kind, name, amount, _ in hand.events:
        if kind == "street":
            uncalled = ledger.unmatched() if ledger.high else uncalled
            ledger.next_street()
        elif kind == "fold":
            ledger.fold(seat_of[name])
        elif kind == "call":  # some converters give the whole bet, and not what is added to it
            due = ledger.to_call(seat_of[name])
            ledger.call(seat_of[name], due if amount == ledger.high else amount)
        elif kind == "raise":
            ledger.raise_to(seat_of[name], amount)
        elif kind == "bare raise":
            ledger.raise_to(seat_of[name], raise_start(ledger, seat_of[name]) + amount)
        elif kind == "refund" and name in seat_of:
            ledger.refund(seat_of[name], amount)
    return ledger.unmatched() if ledger.high else uncalled


def _cards(events: Sequence[Event], names: Sequence[str]) -> tuple[tuple[Cards, ...], Cards]:
    """The holes and the first board. A hole that clashes with other cards counts as unknown."""
    board = max((event.cards for event in events if event.kind == "street"), key=len, default=())
    shown = {event.name: event.cards for event in events if event.name and len(event.cards) == 2}
    copies = Counter(card for cards in (board, *shown.values()) for card in cards)
    holes = (shown.get(name, ()) for name in names)
    return tuple(hole if all(copies[card] == 1 for card in hole) else () for hole in holes), board
