"""Reading one hand of PokerStars text, and checking that its money adds up."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from baxter_poker.histories.ledger import Ledger
from baxter_poker.histories.record import BadHandError, HandRecord, Play, in_units
from baxter_poker.histories.stars_text import CENTS, Event, Seat, Transcript, transcribe
from baxter_poker.histories.text import Passage
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.cards import Cards

_POSTS = ("ante", "small blind", "big blind", "both blinds", "straddle")
_TURNS = ("fold", "call", "raise")


def parse_hand(passage: Passage) -> HandRecord:
    hand = transcribe(passage.lines)
    seats = _dealt_in(hand)
    names = tuple(seat.name for seat in seats)
    stacks = tuple(seat.stack for seat in seats)
    big_blind = _big_blind(hand)
    antes, blinds = _forced_bets(hand.events, names, big_blind)
    ledger = Ledger(names, stacks, antes, blinds)
    _follow(hand, ledger)

    net = _winnings(hand)
    for name, start, left in zip(names, stacks, ledger.stacks):
        net[name] -= start - left
    stakes = Stakes(hand.game, big_blind // 2, big_blind, min(antes))
    holes, board = _cards(hand.events, names)
    return HandRecord(
        passage.name,
        tuple(seat.name for seat in hand.seats),
        tuple(in_units(net[seat.name], CENTS) for seat in hand.seats),
        Play(stakes, names, stacks, antes, blinds, holes, board, tuple(ledger.turns)),
        hero=next((event.name for event in hand.events if event.kind == "dealt"), ""),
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


def _follow(hand: Transcript, ledger: Ledger) -> None:
    seat_of = {name: seat for seat, name in enumerate(ledger.players)}
    unreturned = (0, 0)
    for kind, name, amount, _ in hand.events:
        if kind == "street":
            unreturned = ledger.unmatched() if ledger.high else unreturned
            ledger.next_street()
        elif kind == "fold":
            ledger.fold(seat_of[name])
        elif kind == "call":
            ledger.call(seat_of[name], amount)
        elif kind == "raise":
            ledger.raise_to(seat_of[name], amount)
        elif kind == "collect" and (name not in seat_of or ledger.folded[seat_of[name]]):
            raise BadHandError(f"it does not add up: {name} wins after folding or sitting out")
        elif kind == "refund" and name in seat_of:
            ledger.refund(seat_of[name], amount)
    # The oldest histories give an uncalled bet back without saying so.
    seat, chips = ledger.unmatched() if ledger.high else unreturned
    if ledger.pot - chips == hand.pot:
        ledger.refund(seat, chips)
    if ledger.pot != hand.pot:
        raise _mismatch("the bets", ledger.pot, hand)


def _winnings(hand: Transcript) -> Counter[str]:
    """What each player was paid. The house keeps any pot won by a player who cashed out."""
    collected: Counter[str] = Counter()
    cashed_out: dict[str, int] = {}
    for kind, name, amount, _ in hand.events:
        if kind == "collect":
            collected[name] += amount
        elif kind == "cash out":
            cashed_out[name] = amount
    paid = sum(collected.values()) + hand.rake
    if paid > hand.pot or (paid < hand.pot and not cashed_out):
        raise _mismatch("the winnings and rake", paid, hand)
    if max(cashed_out.values(), default=0) > hand.pot:
        raise _mismatch("the cash-outs", sum(cashed_out.values()), hand)
    collected.update(cashed_out)
    return collected


def _mismatch(what: str, amount: int, hand: Transcript) -> BadHandError:
    found, pot = in_units(amount, CENTS), in_units(hand.pot, CENTS)
    return BadHandError(f"it does not add up: {what} come to {found}, but the pot is {pot}")


def _cards(events: Sequence[Event], names: Sequence[str]) -> tuple[tuple[Cards, ...], Cards]:
    """The holes and the first board. A hole that clashes with other cards counts as unknown."""
    board = max((event.cards for event in events if event.kind == "street"), key=len, default=())
    shown = {event.name: event.cards for event in events if event.name and len(event.cards) == 2}
    copies = Counter(card for cards in (board, *shown.values()) for card in cards)
    holes = (shown.get(name, ()) for name in names)
    return tuple(hole if all(copies[card] == 1 for card in hole) else () for hole in holes), board
