"""Following the `actions` of a PHH hand."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import Any, Callable, Iterable, Optional, Tuple, cast

from baxter_poker.histories.ledger import Ledger
from baxter_poker.histories.record import BadHandError
from baxter_poker.holdem.betting import BOARD_SIZES, Street
from baxter_poker.holdem.cards import DECK, Card, Cards

_CARDS: dict[str, Card | None] = {
    **{rank + suit: None for rank in "23456789TJQKA?" for suit in "cdhs?"},
    **{repr(card): card for card in DECK},
}
_SEATS = {f"p{seat + 1}": seat for seat in range(len(DECK) // 2)}
_AMOUNT = re.compile(r"\d{1,18}(\.\d*)?|\.\d+", re.ASCII)

Dealt = Tuple[Optional[Card], ...]


class Table:
    """The cards and chips of one hand, as its actions move them."""

    def __init__(self, ledger: Ledger, scale: int) -> None:
        self.ledger = ledger
        self.holes: list[Cards] = [()] * len(ledger.stacks)
        self.board: Dealt = ()
        """More than five cards if the board was run more than once."""
        self.mucked: list[int] = []
        self.showed: set[int] = set()
        self._scale = scale

    def follow(self, actions: Iterable[str]) -> None:
        """Play all the actions, which must bring the betting to its end."""
        for action in actions:
            try:
                step, seat, detail = _parse_action(action)
                step(self, seat, detail)
            except LookupError:
                raise BadHandError(f"{action[:60]!r} is not an action of this hand") from None
        self._verify_each_card_once()
        if self.ledger.folded.count(False) > 1 and self._someone_is_due():
            raise BadHandError("it is cut off: the actions stop with a player still to act")
        self.ledger.refund(*self.ledger.unmatched())

    def known_board(self) -> Cards:
        """The first board, as far as its first unknown card."""
        cards = (*self.board[:5], None)
        return cast(Cards, cards[: cards.index(None)])

    def _fold(self, seat: int, _: None) -> None:
        self.ledger.fold(seat)

    def _check_or_call(self, seat: int, _: None) -> None:
        self.ledger.call(seat, self.ledger.to_call(seat))

    def _raise(self, seat: int, total: Decimal) -> None:
        self.ledger.raise_to(seat, int(total * self._scale))

    def _learn_hole(self, seat: int, cards: Cards) -> None:
        if self.holes[seat]:
            cards = tuple(dict.fromkeys(self.holes[seat] + cards))
        if len(cards) > 2:
            raise BadHandError(f"it does not add up: p{seat + 1} holds {len(cards)} cards")
        self.holes[seat] = cards

    def _show(self, seat: int, cards: Cards) -> None:
        self._learn_hole(seat, cards)
        self.showed.add(seat)

    def _muck(self, seat: int, _: None) -> None:
        self._show(seat, ())
        self.mucked.append(seat)

    def _comment(self, seat: int, _: None) -> None:
        pass

    def _deal_board(self, _: int, cards: Dealt) -> None:
        ledger = self.ledger
        self.board += cards
        while ledger.street < Street.RIVER and len(self.board) >= BOARD_SIZES[ledger.street + 1]:
            if self._owing():
                raise BadHandError("it does not add up: cards are dealt before a bet is answered")
            ledger.refund(*ledger.unmatched())
            ledger.next_street()

    def _owing(self) -> bool:
        ledger = self.ledger
        for bet, stack, folded in zip(ledger.bets, ledger.stacks, ledger.folded):
            if bet < ledger.high and stack and not folded:
                return True
        return False

    def _someone_is_due(self) -> bool:
        ledger = self.ledger
        able = {seat for seat, out in enumerate(ledger.folded) if not out and ledger.stacks[seat]}
        acted = {seat for seat, street, _, _ in ledger.turns if street is ledger.street}
        return self._owing() or (len(able) > 1 and not able <= acted and not self.showed)

    def _verify_each_card_once(self) -> None:
        cards = [*chain(*self.holes), *[card for card in self.board if card is not None]]
        if len(set(cards)) < len(cards):
            raise BadHandError(f"it does not add up: {max(cards, key=cards.count)} is dealt twice")
        if 1 in map(len, self.holes):  # half a hole is of no use
            self.holes = [hole if len(hole) == 2 else () for hole in self.holes]


Step = Callable[[Table, int, Any], None]
_BARE_STEPS: dict[str, Step] = {"f": Table._fold, "cc": Table._check_or_call, "sm": Table._muck}


@lru_cache(maxsize=1 << 14)
def _parse_action(action: str) -> tuple[Step, int, Any]:
    """The step that an action stands for, its seat, and its cards or amount."""
    words = action.partition("#")[0].split()
    if not words:
        return Table._comment, 0, None
    actor, verb, count = words[0], words[1], len(words)
    if actor == "d" and verb == "dh" and count == 4:
        return Table._learn_hole, _SEATS[words[2]], _known_cards(words[3])
    if actor == "d" and verb == "db" and count == 3:
        return Table._deal_board, 0, _cards(words[2])
    if count == 2:
        return _BARE_STEPS[verb], _SEATS[actor], None
    if verb == "cbr" and count == 3 and _AMOUNT.fullmatch(words[2]):
        return Table._raise, _SEATS[actor], Decimal(words[2])
    if verb == "sm" and count == 3:
        return Table._show, _SEATS[actor], () if words[2] == "-" else _known_cards(words[2])
    raise LookupError(action)


@lru_cache(maxsize=1 << 12)
def _known_cards(text: str) -> Cards:
    return tuple(filter(None, _cards(text)))


def _cards(text: str) -> Dealt:
    return tuple([_CARDS[text[start : start + 2]] for start in range(0, len(text), 2)])
