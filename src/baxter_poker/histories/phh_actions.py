"""Following the `actions` of a PHH hand."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Iterable, Sequence

from baxter_poker.histories.ledger import Ledger
from baxter_poker.histories.record import BadHandError
from baxter_poker.holdem.betting import BOARD_SIZES, Street
from baxter_poker.holdem.cards import DECK, Card, Cards

_CARDS = {repr(card): card for card in DECK}
_UNKNOWN_CARD = re.compile(r"\?[?cdhs]|[2-9TJQKA]\?")
_AMOUNT = re.compile(r"\d{1,18}(\.\d*)?|\.\d+", re.ASCII)


class Table:
    """The cards and chips of one hand, as its actions move them."""

    def __init__(
        self,
        players: Sequence[str],
        stacks: Sequence[int],
        antes: Sequence[int],
        blinds: Sequence[int],
        scale: int,
    ) -> None:
        self.ledger = Ledger(players, stacks, antes, blinds)
        self.starting_stacks = stacks
        self.antes = antes
        self.holes: list[Cards] = [()] * len(stacks)
        self.board: list[Card | None] = []
        """More than five cards if the board was run more than once."""
        self.mucked: list[int] = []
        self.showed: set[int] = set()
        self._scale = scale
        self._seats = {f"p{seat + 1}": seat for seat in range(len(stacks))}

    def follow(self, actions: Iterable[str]) -> None:
        """Play all the actions, which must bring the betting to its end."""
        for action in actions:
            words = action.partition("#")[0].split()
            try:
                if words:
                    self._follow(*words)
            except (KeyError, TypeError):
                raise BadHandError(f"{action[:60]!r} is not an action of this hand") from None
        self._verify_each_card_once()
        if self.ledger.folded.count(False) > 1 and self._someone_is_due():
            raise BadHandError("it is cut off: the actions stop with a player still to act")
        self.ledger.refund(*self.ledger.unmatched())

    def known_board(self) -> Cards:
        """The first board, as far as its first unknown card."""
        cards = [*self.board[:5], None]
        return tuple([card for card in cards[: cards.index(None)] if card is not None])

    def _follow(self, actor: str, verb: str, *rest: str) -> None:
        if actor == "d":
            {"dh": self._learn_hole, "db": self._deal_board}[verb](*rest)
            return
        seat, ledger = self._seats[actor], self.ledger
        if verb == "sm":
            self._show_or_muck(actor, *rest)
        elif ledger.folded.count(False) == 1:
            raise BadHandError(f"it does not add up: {actor} acts when the hand is over")
        elif verb == "cbr":
            ledger.raise_to(seat, self._chips(*rest))
        elif verb == "f" and not rest:
            ledger.fold(seat)
        elif verb == "cc" and not rest:
            ledger.call(seat, ledger.to_call(seat))
        else:
            raise KeyError(verb)

    def _chips(self, amount: str) -> int:
        if not _AMOUNT.fullmatch(amount):
            raise KeyError(amount)
        return int(Decimal(amount) * self._scale)

    def _learn_hole(self, player: str, text: str) -> None:
        seat, cards = self._seats[player], _parse_cards(text)
        if len(cards) > 2:
            raise BadHandError(f"{player} has {len(cards)} hole cards, which is another game")
        known = tuple([card for card in cards if card is not None])
        if self.holes[seat]:
            known = tuple(dict.fromkeys(self.holes[seat] + known))
        if len(known) > 2:
            raise BadHandError(f"it does not add up: {player} shows cards that were not dealt")
        self.holes[seat] = known

    def _show_or_muck(self, player: str, text: str = "") -> None:
        self.showed.add(self._seats[player])
        if not text:
            self.mucked.append(self._seats[player])
        elif text != "-":
            self._learn_hole(player, text)

    def _deal_board(self, text: str) -> None:
        ledger = self.ledger
        self.board += _parse_cards(text)
        while ledger.street < Street.RIVER and len(self.board) >= BOARD_SIZES[ledger.street + 1]:
            if self._owing():
                raise BadHandError("it does not add up: cards are dealt before a bet is answered")
            ledger.refund(*ledger.unmatched())
            ledger.next_street()

    def _owing(self) -> bool:
        ledger = self.ledger
        return any(not out and ledger.to_call(seat) for seat, out in enumerate(ledger.folded))

    def _someone_is_due(self) -> bool:
        ledger = self.ledger
        able = {seat for seat, out in enumerate(ledger.folded) if not out and ledger.stacks[seat]}
        acted = {move.seat for move in ledger.moves if move.street is ledger.street}
        return self._owing() or (len(able) > 1 and not able <= acted and not self.showed)

    def _verify_each_card_once(self) -> None:
        cards = [card for hole in self.holes for card in hole]
        cards += [card for card in self.board if card is not None]
        if len(set(cards)) < len(cards):
            raise BadHandError(f"it does not add up: {max(cards, key=cards.count)} is dealt twice")
        self.holes = [hole if len(hole) == 2 else () for hole in self.holes]


def _parse_cards(text: str) -> list[Card | None]:
    names = [text[start : start + 2] for start in range(0, len(text), 2)]
    return [None if "?" in name and _UNKNOWN_CARD.match(name) else _CARDS[name] for name in names]
