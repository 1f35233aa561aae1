"""One hand, from the shuffle to the result."""

from __future__ import annotations

from itertools import compress

from baxter_poker.display import wording
from baxter_poker.holdem.betting import Action, Street, Verb
from baxter_poker.holdem.cards import format_cards
from baxter_poker.holdem.hand import Phase
from baxter_poker.interfaces.answers import action_of, choices_for
from baxter_poker.interfaces.hand_record import record_of
from baxter_poker.interfaces.table_state import HandRecord, Mood, Play, PromptKind
from baxter_poker.referee.roles import Roles
from baxter_poker.referee.state import GameState, HandState
from baxter_poker.table.spots import Area


class HandReferee:
    def __init__(self, game: GameState, state: HandState, roles: Roles) -> None:
        self._game, self._state, self._hand, self._seats = game, state, state.hand, state.seats
        self._player, self._reader, self._dealer, self._cashier = roles[:4]
        self._orders, self._prompter, self._announcer, self._journal = roles[4:8]
        self._demeanour = roles.demeanour
        self._people_first = sorted(range(len(self._seats)), key=lambda n: self._seats[n].is_robot)
        self._robot = self._people_first[-1]
        self._unposted = 0
        """Baxter's blind, while it waits to go in with its first bet."""
        self._forethought: tuple[HandRecord, Play] | None = None

    def play(self) -> None:
        self._demeanour.compose()
        self._publish(log=self._game.preamble, mood=Mood.NEUTRAL)
        self._game.preamble = ()
        try:
            self._play()
            while self._orders.attend():  # the last chance to correct a card
                pass
        finally:
            self._state.in_progress, self._game.turn = False, None

    def conclude(self) -> None:
        """Announce the result and Baxter's reasons, and let its policy learn from them."""
        self._state.concluded, net = True, self._hand.net()[self._robot]
        self._demeanour.react(net)
        log = (*self._announcer.captions.log, wording.result(self._hand, self._seats))
        mood = Mood.HAPPY if net > 0 else Mood.SAD if net < 0 else Mood.NEUTRAL
        self._announcer.update(activity="", log=log, mood=mood)
        if not self._journal.replaying:
            record = record_of(self._hand, {self._robot, *self._state.shown})
            self._player.observe(self._game.policy, record, self._robot)

    def clear(self) -> None:
        """Have the cards that are still out gathered."""
        spots = Area.BOARD.first(len(self._hand.board))
        for index in self._people_first:
            if index in self._state.shown:
                spots += self._seats[index].shows_on.first(2)
            elif index == self._robot and not self._hand.folded[index]:
                spots += Area.BAXTER_CARDS.first(2)
        folded = compress(self._seats, self._hand.folded)
        self._dealer.clear(spots, mucked=2 * sum(seat.folds_on == Area.MUCK for seat in folded))

    def _play(self) -> None:
        hole = self._dealer.deal(self._seats)
        # Or the people would wait for Baxter's blind and for its look at its cards, all at once.
        robot_first = [self._robot, *self._people_first[:-1]]
        for index in self._people_first if self._journal.is_unhurried else robot_first:
            self._post_blind(index)
        self._hand.deal_hole(self._robot, hole or self._reader.read_hole())
        self._publish()
        if not self._is_robots_turn():
            self._put_in(self._robot, 0)
        while self._hand.phase in (Phase.BETTING, Phase.DEALING):
            if self._hand.phase is Phase.BETTING:
                self._take_turn(self._hand.to_act)
            else:
                self._deal_board()
        self._wait()
        self._cashier.after_the_betting()
        for index in self._people_first:
            if self._hand.phase is Phase.SHOWDOWN and not self._hand.folded[index]:
                self._show(index)

    def _post_blind(self, index: int) -> None:
        if blind := self._hand.bets[index]:
            self._announcer.note(wording.deed(self._seats[index], f"post {blind}"))
            if index == self._robot:
                acts_first = len(self._seats) == 2 and self._seats[-1].is_robot
                if acts_first and not self._journal.is_unhurried:  # which saves the arm a trip
                    self._unposted = blind
                    return
                self._announcer.say("Posting my blind")
            self._cashier.bet(self._seats[index], blind, seen=False)

    def _take_turn(self, index: int) -> None:
        seat, before = self._seats[index], self._hand.stacks[index]
        self._demeanour.consider(self._hand, self._robot)
        wish, seen = (self._robot_decides(), False) if seat.is_robot else self._ask(index)
        if (action := self._game.stakes.in_whole_chips(wish)) != wish:
            self._announcer.note(f"{wish.amount} is rounded down to whole chips")
        self._journal.write("action", who=seat.name, verb=action.verb, amount=action.amount)
        self._hand.act(action)
        words = wording.move(action, all_in=not self._hand.stacks[index])
        self._announcer.note(wording.deed(seat, words))
        if seat.is_robot:
            self._announcer.say(f"I {words}")
        elif self._demeanour.thinks_ahead:
            self._prompter.once_asked(self._think_ahead)
        self._put_in(index, before - self._hand.stacks[index], seen)
        if action.verb is Verb.FOLD and not seen:
            self._dealer.muck(seat)

    def _put_in(self, index: int, added: int, seen: bool = False) -> None:
        amount, self._unposted = added + self._unposted, 0
        if amount:
            self._cashier.bet(self._seats[index], amount, seen)

    def _is_robots_turn(self) -> bool:
        return self._hand.phase is Phase.BETTING and self._hand.to_act == self._robot

    def _think_ahead(self) -> None:
        """While a person moves the chips of the action that Baxter has to answer."""
        if self._state.in_progress and self._is_robots_turn() and not self._journal.replaying:
            record = record_of(self._hand, {self._robot})
            self._forethought = record, self._player.decide(self._game.policy, record)

    def _decide(self) -> Play:
        """The operator may have corrected a card since any forethought."""
        record, earlier = record_of(self._hand, {self._robot}), self._forethought
        if earlier and earlier[0] == record:
            return earlier[1]
        return self._player.decide(self._game.policy, record)

    def _robot_decides(self) -> Action:
        self._game.turn = self._seats[self._robot]
        self._announcer.say("Thinking", Mood.THINKING)
        self._journal.write("turn")
        play = self._journal.recall("decided", Play, self._demeanour.ponder(self._decide))
        self._state.explanations.append(play.explanation)
        return Action(Verb(play.verb), play.amount)

    def _ask(self, index: int) -> tuple[Action, bool]:
        """A person's action, and whether it was read from the table."""
        seat, options = self._seats[index], self._hand.options()
        recogniser = self._cashier.make_way(seat, options, self._hand.bets[index])
        text = f"{options.to_call} to call" if options.to_call else "You may check"
        self._game.turn = seat
        self._announcer.say(wording.addressed(seat, f"Your turn. {text}"), Mood.WAITING)
        choices = choices_for(options)
        prompt, answer = self._prompter.ask(PromptKind.ACTION, text, choices, recogniser, seat)
        self._game.turn = None
        return action_of(prompt, answer), answer.seen

    def _deal_board(self) -> None:
        street, due = Street(self._hand.street + 1).name.lower(), self._hand.cards_due
        self._wait()
        self._cashier.gather()
        self._dealer.deal_board(street, len(self._hand.board), due)
        cards = self._reader.read_row(Area.BOARD, f"the {street}", due, self._state.known)
        self._hand.deal_board(cards)
        self._publish()
        self._announcer.note(f"The {street}: {format_cards(cards)}")

    def _show(self, index: int) -> None:
        seat = self._seats[index]
        self._dealer.show(seat)
        if not seat.is_robot:
            what = f"{wording.whose(seat)} cards"
            cards = self._reader.read_row(seat.shows_on, what, 2, self._state.known)
            self._hand.deal_hole(index, cards)
        self._state.shown.add(index)
        self._publish()
        self._announcer.note(wording.deed(seat, f"show {format_cards(self._hand.holes[index])}"))

    def _wait(self) -> None:
        self._game.turn = None
        self._announcer.update(mood=Mood.WAITING)

    def _publish(self, **captions: object) -> None:
        self._orders.brief()
        self._announcer.update(**captions)
