"""Who was paid what in a hand in PokerStars' wording, checked against the bets."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple, Sequence

from baxter_poker.histories.ledger import Ledger
from baxter_poker.histories.phh_actions import Table
from baxter_poker.histories.record import BadHandError, in_units
from baxter_poker.histories.settlement import settle
from baxter_poker.histories.stars_text import CENTS, Transcript
from baxter_poker.holdem.cards import Cards

_MOST_RAKE = 0.2
"""Of the pot. More than this that nobody collects is a lost line, and no unstated rake."""


class Payout(NamedTuple):
    paid: Counter[str]
    rake: int
    doubt: str


def payout(
    hand: Transcript,
    ledger: Ledger,
    uncalled: tuple[int, int],
    holes: Sequence[Cards],
    board: Cards,
) -> Payout:
    """Returns the `uncalled` bet in the ledger, unless the winnings include it."""
    cashed_out = _sums(hand, "cash out")  # the house keeps any pot that such a player wins
    paid = _sums(hand, "collect") or (Counter() if cashed_out else _sums(hand, "won"))
    _verify_still_in(paid, ledger)
    rake, doubt = hand.rake or 0, ""
    claimed = sum(paid.values()) + rake
    if claimed <= ledger.pot - uncalled[1]:
        ledger.refund(*uncalled)
    pot = ledger.pot
    if paid and claimed == pot:
        if hand.pot not in (None, pot):
            doubt = "its total pot differs from the bets; the result follows the bets"
    elif hand.pot is None:
        raise BadHandError("it is cut off before its summary's total pot")
    elif hand.pot != pot:
        raise _mismatch("the bets", pot, hand.pot)
    elif not paid and not cashed_out:
        paid, doubt = _by_the_cards(hand, ledger, holes, board), "it names no winner; the cards do"
    elif hand.rake is None and not cashed_out and 0 < pot - claimed <= _MOST_RAKE * pot:
        rake = pot - claimed
    elif claimed > pot or not cashed_out:
        raise _mismatch("the winnings and rake", claimed, pot)
    if max(cashed_out.values(), default=0) > pot:
        raise _mismatch("the cash-outs", sum(cashed_out.values()), pot)
    paid.update(cashed_out + _sums(hand, "insurance"))
    paid.subtract(_sums(hand, "premium"))
    return Payout(paid, rake, doubt)


def _sums(hand: Transcript, kind: str) -> Counter[str]:
    sums: Counter[str] = Counter()
    for event in hand.events:
        if event.kind == kind and event.amount:
            sums[event.name] += event.amount
    return sums


def _verify_still_in(winners: Counter[str], ledger: Ledger) -> None:
    contenders = {name for name, folded in zip(ledger.players, ledger.folded) if not folded}
    for name in winners:
        if name not in contenders:
            raise BadHandError(f"it does not add up: {name} wins after folding or sitting out")


def _by_the_cards(
    hand: Transcript, ledger: Ledger, holes: Sequence[Cards], board: Cards
) -> Counter[str]:
    if hand.rake is None or any(event.kind == "second board" for event in hand.events):
        raise BadHandError("it is cut off, or does not say who won")
    table = Table(ledger, CENTS)
    table.holes, table.board = list(holes), board
    mucked = (event.name for event in hand.events if event.kind == "muck")
    table.mucked = [ledger.players.index(name) for name in mucked if name in ledger.players]
    net = settle(table, antes_apart=True, recorded=None, known_finished=False, chip=1).net
    seats = zip(ledger.players, net, ledger.starting_stacks, ledger.stacks)
    paid = +Counter({name: round(gain) + start - left for name, gain, start, left in seats})
    if hand.rake and len(paid) > 1:
        raise BadHandError("it does not say who won, nor how they shared the rake")
    paid[next(iter(paid))] -= hand.rake
    return paid


def _mismatch(what: str, amount: int, pot: int) -> BadHandError:
    found, expected = in_units(amount, CENTS), in_units(pot, CENTS)
    return BadHandError(f"it does not add up: {what} come to {found}, but the pot is {expected}")
