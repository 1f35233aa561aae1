"""The game: hand after hand, until it has played enough or is stopped."""

from __future__ import annotations

from contextlib import suppress

from baxter_poker.display import wording
from baxter_poker.errors import PokerError
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.hand import Hand
from baxter_poker.interfaces.orders import HandVoidedError, OverruledError
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import Mood, PromptKind, Reply
from baxter_poker.referee.hand import HandReferee
from baxter_poker.referee.roles import Crew, GameOverError, Roles
from baxter_poker.referee.state import GameState, HandState

_MOST_VOIDS_IN_A_ROW = 3


class Referee:
    def __init__(self, game: GameState, roles: Roles, history: HistoryWriter, hands: int) -> None:
        """0 `hands` plays on until stopped."""
        self.game, self.roles, self._history, self._hands = game, roles, history, hands
        self._cashier, self._prompter = roles.cashier, roles.prompter
        self._announcer, self._journal = roles.announcer, roles.journal
        self._robot = next(seat for seat in game.seats if seat.is_robot)
        self._button: Seat | None = None
        """That of the last hand with a result."""
        self._finished = self._voids_in_a_row = 0
        self._table_is_checked = False
        self._visitor, self._chips_are_astray = game.visitor, False

    def play(self) -> None:
        """Raises `PokerError` if the game cannot go on."""
        try:
            while not self._hands or self._finished < self._hands:
                self._play_or_void()
        except GameOverError as over:
            self._end(str(over), failed=False)
        except PokerError as error:
            self._end(str(error), failed=True)
            raise
        else:
            self._end("That was the last hand. Thank you for the game!", failed=False)

    def play_hand(self) -> None:
        """Until one more hand has a result, for a study that decides what comes between."""
        finished = self._finished
        while self._finished == finished:
            self._play_or_void()

    def employ(self, crew: Crew) -> None:
        """From the next hand on."""
        self.roles = self.roles._replace(**crew._asdict())
        self._cashier, self._table_is_checked = crew.cashier, False

    def _play_or_void(self) -> None:
        try:
            self._play_hand(self._prepare())
        except HandVoidedError as voided:
            self._void(voided)
        else:
            self._voids_in_a_row, self._chips_are_astray = 0, False

    def _void(self, voided: HandVoidedError) -> None:
        self._journal.write("void", reason=str(voided))
        self._chips_are_astray = True
        self.game.clear_the_table()
        self.roles.orders.brief()
        log = (*self._announcer.captions.log, "The hand is void, and every chip goes back")
        self._announcer.update(log=self.game.preamble or log, activity="", mood=Mood.NEUTRAL)
        self._voids_in_a_row += not isinstance(voided, OverruledError)
        # With nobody at the page, a fault that lasts would otherwise void hands for ever.
        if self._voids_in_a_row == _MOST_VOIDS_IN_A_ROW and self._hands:
            message = f"{_MOST_VOIDS_IN_A_ROW} hands in a row were void: {voided}"
            raise PokerError(message) from None

    def _await_the_deal(self) -> None:
        """An order may change the question, which is then asked afresh."""
        game, answer = self.game, None
        while answer is None:
            self._greet_any_new_visitor()
            self._introduce_the_people()
            stacks = game.new_stacks or game.stacks
            text = "Ready for a hand?"
            if broke := [seat for seat in game.taken if not stacks[seat]]:
                text = wording.out_of_chips(broke, game.taken, game.buy_in)
            self.roles.orders.brief()
            self._announcer.update(activity=text)
            game.awaits_the_deal = True
            with suppress(OverruledError):
                _, answer = self._prompter.ask(PromptKind.DEAL, text, [Reply.DEAL.choice])
            game.awaits_the_deal = False
        game.policy = game.levels.get(answer.level, game.policy)
        if broke:
            game.buy_in_again()
            self._announcer.update(log=game.preamble, mood=Mood.NEUTRAL)

    def _greet_any_new_visitor(self) -> None:
        if self._visitor != self.game.visitor:
            self._visitor = self.game.visitor
            self._journal.write("visitor", number=self._visitor)
            if not self._journal.replaying:
                self.roles.player.forget()

    def _introduce_the_people(self) -> None:
        if self.game.is_for_several and not self._journal.replaying:
            self.roles.player.meet([seat.name for seat in self.game.taken if not seat.is_robot])

    def _prepare(self) -> list[Seat]:
        """Gives the next hand's seats. Joining or leaving after Deal is too late for it."""
        game = self.game
        self.roles.dealer.stand_by()
        self._await_the_deal()
        seats = self._in_the_hands_order(game.taken)
        if self._chips_are_astray and not game.new_stacks:
            self._cashier.restore(game.stacks)
        self._set_any_new_stacks()
        if not self._table_is_checked:
            self._cashier.check_the_table()
            self._set_any_new_stacks()
        return seats

    def _in_the_hands_order(self, seats: list[Seat]) -> list[Seat]:
        """The button, which comes last, moves to the next seat that is taken."""
        if self._button is None:
            return seats
        place = self.game.seats.index
        button = sum(place(seat) <= place(self._button) for seat in seats) % len(seats)
        return [*seats[button + 1 :], *seats[: button + 1]]

    def _set_any_new_stacks(self) -> None:
        """The operator may set them again while the person is still laying them out."""
        while fresh := self.game.new_stacks:
            self.game.stacks, self.game.new_stacks = fresh, None
            self._cashier.restore(fresh)

    def _play_hand(self, seats: list[Seat]) -> None:
        game, number = self.game, self._finished + 1
        self._greet_any_new_visitor()
        names, stacks = [seat.name for seat in seats], self._named_stacks()
        hand = Hand(game.stakes, [game.stacks[seat] for seat in seats])
        self._journal.write("hand", number=number, seats=names, stacks=stacks, policy=game.policy)
        game.latest = HandState(number, seats, hand)
        referee = HandReferee(game, game.latest, self.roles)
        referee.play()
        for seat, net in zip(seats, hand.net()):
            game.stacks[seat] += net
        if self._history.hands < number:  # first, so that every result is in the history
            players, fields = [seat.title or "Person" for seat in seats], {"_policy": game.policy}
            self._journal.persist(lambda: self._history.append(hand, players, fields))
        self._journal.write(
            "result",
            number=number,
            net=dict(zip(names, hand.net())),
            stacks=self._named_stacks(),
            bets={name: stacks[name] - left for name, left in zip(names, hand.stacks)},
            baxter_showed=game.latest.seat_state(self._robot).shown,
            cards={str(spot): repr(card) for spot, card in game.latest.known().items()},
        )
        self._finished, self._button, self._table_is_checked = number, seats[-1], True
        referee.conclude()
        paid = zip(seats, hand.payouts())
        try:
            self._cashier.pay(game.stacks, {seat: n for seat, n in paid if n and not seat.is_robot})
            referee.clear()
        except HandVoidedError:  # the result stands, so the person puts the chips right
            self._cashier.restore(game.stacks)

    def _named_stacks(self) -> dict[str, int]:
        return {seat.name: stack for seat, stack in self.game.stacks.items()}

    def _end(self, reason: str, failed: bool) -> None:
        self._journal.write("end", reason=reason, failed=failed)
        self.game.over = True
        self._announcer.update(activity=reason)
        while self.roles.orders.attend():  # each is refused
            pass
