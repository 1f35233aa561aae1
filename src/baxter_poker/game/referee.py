"""The game: hand after hand, until it has played enough or is stopped."""

from __future__ import annotations

from pathlib import Path

from baxter_poker.errors import PokerError
from baxter_poker.game.announcer import Announcer
from baxter_poker.game.banker import Banker
from baxter_poker.game.cashier import Cashier
from baxter_poker.game.deal import Deal, Staff
from baxter_poker.game.dealers import BaxterDeals, PersonDeals
from baxter_poker.game.desk import Desk, HandVoidedError
from baxter_poker.game.handling import Handling
from baxter_poker.game.journal import HISTORY_FILE, JOURNAL_FILE, Journal
from baxter_poker.game.onlooker import Onlooker
from baxter_poker.game.protocols import Parts
from baxter_poker.game.settings import Dealer, Settings
from baxter_poker.game.state import BAXTER, PERSON, Choice, SeatState, TableState
from baxter_poker.histories.writer import HistoryWriter
from baxter_poker.holdem.betting import Stakes
from baxter_poker.holdem.hand import Hand
from baxter_poker.policies.levels import LEVELS
from baxter_poker.table.layout import Table

_MOST_VOIDS_IN_A_ROW = 3


class Referee:
    """Given a folder that holds a journal already, it goes on with that game."""

    def __init__(self, parts: Parts, table: Table, settings: Settings, folder: Path) -> None:
        self._settings = settings
        self._levels = LEVELS[settings.game]
        self._buy_in = table.stakes.buy_in
        self._stakes = Stakes(settings.game, table.stakes.small_blind, table.stakes.big_blind)
        self._stacks = dict.fromkeys((BAXTER, PERSON), self._buy_in)
        about = {"settings": settings.for_the_record(), "table": table}
        self._journal = journal = Journal(folder / JOURNAL_FILE, parts.clock.now, **about)
        self._history = HistoryWriter(folder / HISTORY_FILE)
        self._desk = desk = Desk(parts.operator, journal, 2 * self._buy_in, str(folder))
        looks = settings.reads_the_table
        onlooker = Onlooker(parts.eyes, parts.clock, table.arms.card_arm) if looks else None
        self._announcer = announcer = Announcer(
            parts.person, parts.clock, journal, self._opening_state(), desk.attend, onlooker
        )
        handling = Handling(parts.hands, parts.eyes, table.arms, announcer, journal)
        deals = settings.dealer is Dealer.BAXTER
        self._cashier = (Banker if deals else Cashier)(handling, table.chips, self._buy_in)
        dealer = (BaxterDeals if deals else PersonDeals)(handling)
        self._staff = Staff(parts.player, handling, self._cashier, dealer, announcer, desk, journal)
        self._finished = 0
        self._voids_in_a_row = 0

    def play(self) -> None:
        """Raises `PokerError` if the game cannot go on."""
        try:
            while not self._settings.hands or self._finished < self._settings.hands:
                self._play_or_void()
        except PokerError as error:
            self._end(str(error), failed=True)
            raise
        self._end("That was the last hand. Thank you for the game!", failed=False)

    def _play_or_void(self) -> None:
        try:
            self._prepare()
            self._play_hand()
        except HandVoidedError as voided:
            self._journal.write("void", reason=str(voided))
            self._voids_in_a_row += 1
            self._announcer.note("The hand is void")
            # With nobody at the page, a fault that lasts would otherwise void hands for ever.
            if self._voids_in_a_row == _MOST_VOIDS_IN_A_ROW and self._settings.hands:
                message = f"{_MOST_VOIDS_IN_A_ROW} hands in a row were void: {voided}"
                raise PokerError(message) from None
        else:
            self._voids_in_a_row = 0

    def _prepare(self) -> None:
        broke = min(self._stacks.values()) == 0
        text = "One of us is out of chips. Start again?" if broke else "Ready for a hand?"
        if self._settings.reads_the_table:
            self._staff.handling.rest()
        self._announcer.update(activity=text)
        _, answer = self._announcer.ask("deal", text, [Choice("deal")])
        if answer.level in self._levels and answer.level != self._announcer.state.level:
            self._announcer.update(level=answer.level, policy=self._levels[answer.level])
        if broke and not self._desk.new_stacks:
            self._desk.new_stacks = dict.fromkeys(self._stacks, self._buy_in)
        if self._voids_in_a_row and not self._desk.new_stacks:
            self._cashier.restore(self._stacks[BAXTER])
        self._set_any_new_stacks()
        if not self._finished:
            self._cashier.check_the_table()
            self._set_any_new_stacks()

    def _set_any_new_stacks(self) -> None:
        """The operator may set them again while the person is still laying them out."""
        while fresh := self._desk.new_stacks:
            self._desk.new_stacks = None
            self._stacks.update(fresh)
            self._cashier.restore(self._stacks[BAXTER])

    def _play_hand(self) -> None:
        number, policy = self._finished + 1, self._announcer.state.policy
        seats = (BAXTER, PERSON) if number % 2 else (PERSON, BAXTER)
        hand = Hand(self._stakes, [self._stacks[who] for who in seats])
        self._journal.write("hand", number=number, seats=seats, stacks=self._stacks, policy=policy)
        deal = Deal(hand, seats, self._staff)
        deal.play(number)
        net = dict(zip(seats, hand.net()))
        self._stacks = {who: stack + net[who] for who, stack in self._stacks.items()}
        self._journal.write(
            "result",
            number=number,
            net=net,
            stacks=self._stacks,
            bets=deal.committed(),
            baxter_showed=self._announcer.state.baxter.shown,
        )
        if self._history.hands < number:
            players = [who.title() for who in seats]
            self._journal.persist(lambda: self._history.append(hand, players, {"_policy": policy}))
        self._finished = number
        deal.conclude()
        try:
            self._cashier.pay(self._stacks[BAXTER])
            deal.clear()
        except HandVoidedError:  # the result stands, so the person puts the chips right
            self._cashier.restore(self._stacks[BAXTER])

    def _end(self, reason: str, failed: bool) -> None:
        self._journal.write("end", reason=reason, failed=failed)
        self._announcer.update(over=True, activity=reason, turn="")

    def _opening_state(self) -> TableState:
        level_of = {policy: level for level, policy in self._levels.items()}
        return TableState(
            game=self._stakes.game.value,
            small_blind=self._stakes.small_blind,
            big_blind=self._stakes.big_blind,
            policy=self._settings.policy,
            level=level_of.get(self._settings.policy, ""),
            levels=tuple(self._levels),
            baxter=SeatState(self._buy_in),
            person=SeatState(self._buy_in),
        )
