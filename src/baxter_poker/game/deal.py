"""One hand at the table, from the shuffle to the result."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from baxter_poker.game import narration
from baxter_poker.game.announcer import Announcer
from baxter_poker.game.answers import action_of, choices_for
from baxter_poker.game.cashier import Cashier
from baxter_poker.game.handling import Handling
from baxter_poker.game.journal import Journal
from baxter_poker.game.protocols import Player
from baxter_poker.game.record import record_of
from baxter_poker.game.state import BAXTER, PERSON, ChoreKind, Explanation
from baxter_poker.holdem.betting import Action, Street, Verb
from baxter_poker.holdem.cards import format_cards
from baxter_poker.holdem.hand import Hand, Phase


@dataclass
class Deal:
    hand: Hand
    seats: tuple[str, str]
    """`BAXTER` and `PERSON`, in the hand's order."""
    player: Player
    handling: Handling
    cashier: Cashier
    announcer: Announcer
    journal: Journal
    _shown: set[int] = field(default_factory=set)
    """Seats whose cards lie face up. No other hole card is ever announced."""
    _explanations: list[Explanation] = field(default_factory=list)

    def play(self, number: int) -> None:
        self._publish(hand=number, log=(), result="", explanations=(), mood="neutral")
        self.handling.request(ChoreKind.DEAL, "Please shuffle and deal")
        for who in (PERSON, BAXTER):
            self._post_blind(who)
        self.hand.deal_hole(self.seats.index(BAXTER), self.handling.read_hole())
        while self.hand.phase in (Phase.BETTING, Phase.DEALING):
            if self.hand.phase is Phase.BETTING:
                self._take_turn()
            else:
                self._deal_board()
        if self.hand.phase is Phase.SHOWDOWN:
            self._showdown()

    def committed(self) -> dict[str, int]:
        ledger = zip(self.seats, self.hand.starting_stacks, self.hand.stacks)
        return {who: start - left for who, start, left in ledger}

    def conclude(self) -> None:
        """Announce the result and Baxter's reasons, and let its policy learn from them."""
        baxter, state = self.seats.index(BAXTER), self.announcer.state
        net = self.hand.net()[baxter]
        result = narration.result(self.hand, self.seats)
        paid = {
            who: replace(getattr(state, who), stack=stack + won, bet=0)
            for who, stack, won in zip(self.seats, self.hand.stacks, self.hand.payouts())
        }
        self.announcer.update(
            **paid,
            pot=0,
            turn="",
            result=result,
            log=(*state.log, result),
            explanations=tuple(self._explanations),
            mood="happy" if net > 0 else "sad" if net < 0 else "neutral",
        )
        self.player.observe(state.policy, record_of(self.hand, {baxter, *self._shown}), baxter)

    def _post_blind(self, who: str) -> None:
        blind = self.hand.bets[self.seats.index(who)]
        self.announcer.note(narration.posting(who, blind))
        if who == BAXTER:
            self.announcer.say("Posting my blind")
        self._push_chips(who, blind)

    def _take_turn(self) -> None:
        seat = self.hand.to_act
        who, before = self.seats[seat], self.hand.stacks[seat]
        action = self._baxter_decides() if who == BAXTER else self._person_decides()
        self.journal.write("action", who=who, verb=action.verb, amount=action.amount)
        self.hand.act(action)
        self._publish()
        self.announcer.note(narration.acting(who, action))
        if who == BAXTER:
            self.announcer.say(f"I {action}")
        if action.verb is not Verb.FOLD:
            self._push_chips(who, before - self.hand.stacks[seat])
        elif who == BAXTER:
            self.handling.muck()
        else:
            self.handling.request(ChoreKind.MUCK, "Please put your cards in the muck")

    def _baxter_decides(self) -> Action:
        self.announcer.update(turn=BAXTER, activity="Thinking", mood="thinking")
        record = record_of(self.hand, {self.hand.to_act})
        play = self.player.decide(self.announcer.state.policy, record)
        self.journal.write("reasons", reasons=play.explanation.reasons)
        self._explanations.append(play.explanation)
        return Action(Verb(play.verb), play.amount)

    def _person_decides(self) -> Action:
        self.handling.rest()
        options = self.hand.options()
        text = f"{options.to_call} to call" if options.to_call else "You may check"
        self.announcer.say("Your turn", "waiting")
        return action_of(*self.announcer.ask("action", text, choices_for(options)))

    def _push_chips(self, who: str, amount: int) -> None:
        if amount and who == BAXTER:
            self.cashier.baxter_bets(amount)
        elif amount:
            self.cashier.person_bets(amount)

    def _deal_board(self) -> None:
        street, due = Street(self.hand.street + 1).name.lower(), self.hand.cards_due
        self.announcer.update(turn="", mood="waiting")
        self.cashier.gather()
        self.handling.request(ChoreKind.BOARD, f"Please deal the {street}", due)
        hole = self.hand.holes[self.seats.index(BAXTER)]
        cards = self.handling.read_row("board", f"the {street}", due, self.hand.board, hole)
        self.hand.deal_board(cards)
        self._publish()
        self.announcer.note(f"The {street}: {format_cards(cards)}")

    def _showdown(self) -> None:
        baxter, person = self.seats.index(BAXTER), self.seats.index(PERSON)
        self.announcer.update(turn="", mood="waiting")
        self.cashier.gather()
        self.handling.request(ChoreKind.SHOW, "Please show your cards")
        elsewhere = self.hand.board + self.hand.holes[baxter]
        cards = self.handling.read_row("person_showdown", "your cards", 2, (), elsewhere)
        self.hand.deal_hole(person, cards)
        self._reveal(person)
        self.announcer.say("Showing my cards")
        self.handling.show()
        self._reveal(baxter)

    def _reveal(self, seat: int) -> None:
        self._shown.add(seat)
        self._publish()
        self.announcer.note(narration.showing(self.seats[seat], self.hand.holes[seat]))

    def _publish(self, **changes: object) -> None:
        self.announcer.update(
            **changes,
            **{
                who: narration.seat_state(self.hand, seat, seat in self._shown)
                for seat, who in enumerate(self.seats)
            },
            street=self.hand.street.name.lower(),
            pot=self.hand.pot,
            board=tuple(map(repr, self.hand.board)),
            record=record_of(self.hand, self._shown),
        )
