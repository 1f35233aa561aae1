"""One hand at the table, from the shuffle to the result."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.game import narration
from baxter_poker.game.announcer import Announcer
from baxter_poker.game.answers import action_of, choices_for
from baxter_poker.game.cashier import Cashier
from baxter_poker.game.dealers import PersonDeals
from baxter_poker.game.desk import Desk
from baxter_poker.game.handling import Handling
from baxter_poker.game.journal import Journal
from baxter_poker.game.protocols import Play, Player
from baxter_poker.game.record import record_of
from baxter_poker.game.state import BAXTER, PERSON, ChoreKind, Explanation
from baxter_poker.holdem.betting import Action, Street, Verb
from baxter_poker.holdem.cards import Card, Cards, format_cards
from baxter_poker.holdem.hand import Hand, Phase


class Staff(NamedTuple):
    """Those who serve every hand of a game."""

    player: Player
    handling: Handling
    cashier: Cashier
    dealer: PersonDeals
    announcer: Announcer
    desk: Desk
    journal: Journal


class Deal:
    def __init__(self, hand: Hand, seats: tuple[str, str], staff: Staff) -> None:
        """`seats` has `BAXTER` and `PERSON`, in the hand's order."""
        self._hand = hand
        self._seats = seats
        self._baxter, self._person = seats.index(BAXTER), seats.index(PERSON)
        self._player, self._handling, self._cashier, self._dealer = staff[:4]
        self._announcer, self._desk, self._journal = staff[4:]
        self._shown: set[int] = set()
        """Seats whose cards lie face up. No other hole card is ever announced."""
        self._explanations: list[Explanation] = []

    def play(self, number: int) -> None:
        self._publish(hand=number, log=(), result="", explanations=(), mood="neutral")
        self._desk.correct = self._correct
        try:
            self._play()
            while self._desk.attend():  # the last chance to correct a card
                pass
        finally:
            self._desk.correct = None

    def committed(self) -> dict[str, int]:
        ledger = zip(self._seats, self._hand.starting_stacks, self._hand.stacks)
        return {who: start - left for who, start, left in ledger}

    def conclude(self) -> None:
        """Announce the result and Baxter's reasons, and let its policy learn from them."""
        state, net = self._announcer.state, self._hand.net()[self._baxter]
        result = narration.result(self._hand, self._seats)
        paid = {
            who: replace(getattr(state, who), stack=stack + won, bet=0)
            for who, stack, won in zip(self._seats, self._hand.stacks, self._hand.payouts())
        }
        self._announcer.update(
            **paid,
            pot=0,
            activity="",
            turn="",
            result=result,
            log=(*state.log, result),
            explanations=tuple(self._explanations),
            mood="happy" if net > 0 else "sad" if net < 0 else "neutral",
        )
        if not self._journal.replaying:
            record = record_of(self._hand, {self._baxter, *self._shown})
            self._player.observe(state.policy, record, self._baxter)

    def clear(self) -> None:
        """Have the cards that are still out gathered."""
        hand = self._hand
        rows = {"board": len(hand.board), "person_showdown": 2 * bool(self._shown)}
        if not hand.folded[self._baxter]:
            rows["baxter_showdown" if self._shown else "baxter_cards"] = 2
        spots = [f"{row}.{n}" for row, count in rows.items() for n in range(count)]
        self._dealer.clear(spots, mucked=2 * any(hand.folded))

    def _play(self) -> None:
        hole = self._dealer.deal(self._seats)
        for who in (PERSON, BAXTER):
            self._post_blind(who)
        self._hand.deal_hole(self._baxter, hole or self._handling.read_hole())
        self._publish()
        while self._hand.phase in (Phase.BETTING, Phase.DEALING):
            if self._hand.phase is Phase.BETTING:
                self._take_turn()
            else:
                self._deal_board()
        self._announcer.update(turn="", mood="waiting")
        self._cashier.after_the_betting()
        if self._hand.phase is Phase.SHOWDOWN:
            self._showdown()

    def _post_blind(self, who: str) -> None:
        blind = self._hand.bets[self._seats.index(who)]
        self._announcer.note(narration.posting(who, blind))
        if who == BAXTER:
            self._announcer.say("Posting my blind")
        self._push_chips(who, blind)

    def _take_turn(self) -> None:
        seat = self._hand.to_act
        who, before = self._seats[seat], self._hand.stacks[seat]
        action, seen = (self._baxter_decides(), False) if who == BAXTER else self._person_decides()
        self._journal.write("action", who=who, verb=action.verb, amount=action.amount)
        self._hand.act(action)
        self._publish()
        self._announcer.note(narration.acting(who, action))
        if who == BAXTER:
            self._announcer.say(f"I {action}")
        if added := before - self._hand.stacks[seat]:
            self._push_chips(who, added, seen)
        elif action.verb is Verb.FOLD and who == BAXTER:
            self._handling.muck()
        elif action.verb is Verb.FOLD and not seen:
            self._handling.request(ChoreKind.MUCK, "Please put your cards in the muck")

    def _baxter_decides(self) -> Action:
        self._announcer.update(turn=BAXTER, activity="Thinking", mood="thinking")
        self._journal.write("turn")
        record = record_of(self._hand, {self._baxter})
        decide = partial(self._player.decide, self._announcer.state.policy, record)
        play = self._journal.recall("decided", Play, decide)
        self._explanations.append(play.explanation)
        return Action(Verb(play.verb), play.amount)

    def _person_decides(self) -> tuple[Action, bool]:
        """Their action, and whether it was read from the table."""
        if self._cashier.spot.needs_clearing:
            self._cashier.gather()
        self._handling.rest()
        options = self._hand.options()
        text = f"{options.to_call} to call" if options.to_call else "You may check"
        self._announcer.say(f"Your turn. {text}", "waiting")
        cue = self._cashier.spot.cue(options, self._hand.bets[self._person])
        prompt, answer = self._announcer.ask("action", text, choices_for(options), cue)
        return action_of(prompt, answer), answer.seen

    def _push_chips(self, who: str, amount: int, seen: bool = False) -> None:
        if amount and who == BAXTER:
            self._cashier.baxter_bets(amount)
        elif seen:
            self._cashier.spot.count(amount)
        elif amount:
            self._cashier.person_bets(amount)

    def _deal_board(self) -> None:
        hand = self._hand
        street, due = Street(hand.street + 1).name.lower(), hand.cards_due
        self._announcer.update(turn="", mood="waiting")
        self._cashier.gather()
        self._dealer.deal_board(street, len(hand.board), due)
        cards = self._handling.read_row("board", f"the {street}", due, self._known)
        hand.deal_board(cards)
        self._publish()
        self._announcer.note(f"The {street}: {format_cards(cards)}")

    def _showdown(self) -> None:
        self._handling.request(ChoreKind.SHOW, "Please show your cards")
        cards = self._handling.read_row("person_showdown", "your cards", 2, self._known)
        self._hand.deal_hole(self._person, cards)
        self._reveal(self._person)
        self._announcer.say("Showing my cards")
        self._handling.show()
        self._reveal(self._baxter)

    def _reveal(self, seat: int) -> None:
        self._shown.add(seat)
        self._publish()
        self._announcer.note(narration.showing(self._seats[seat], self._hand.holes[seat]))

    def _known(self) -> dict[str, Card]:
        """Every card that has been read, by its spot."""
        rows: dict[str, Cards] = {
            "baxter_cards": self._hand.holes[self._baxter],
            "board": self._hand.board,
            "person_showdown": self._hand.holes[self._person],
        }
        return {f"{row}.{n}": card for row, cards in rows.items() for n, card in enumerate(cards)}

    def _correct(self, spot: str, card: Card) -> None:
        known = self._known()
        if spot not in known:
            raise UnknownNameError("card that was read", spot, known)
        if card in known.values() and card != known[spot]:
            raise InputError(f"{card} is elsewhere in this hand; correct that one first")

        def corrected(cards: Cards) -> Cards:
            return tuple(card if old == known[spot] else old for old in cards)

        self._hand.board = corrected(self._hand.board)
        self._hand.holes = list(map(corrected, self._hand.holes))
        self._publish()

    def _publish(self, **changes: object) -> None:
        self._desk.show(self._known())
        self._announcer.update(
            **changes,
            **{
                who: narration.seat_state(self._hand, seat, seat in self._shown)
                for seat, who in enumerate(self._seats)
            },
            street=self._hand.street.name.lower(),
            pot=self._hand.pot,
            board=tuple(map(repr, self._hand.board)),
            record=record_of(self._hand, self._shown),
        )
