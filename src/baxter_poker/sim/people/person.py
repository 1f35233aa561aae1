"""The people across the table. They always do the chores, and play too if given a policy."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import Callable, Mapping, NamedTuple

from baxter_poker.dialogue.gestures import for_chore
from baxter_poker.interfaces.answers import first_choice
from baxter_poker.interfaces.hand_record import own_record
from baxter_poker.interfaces.parts import Player
from baxter_poker.interfaces.study import ScreenPlay
from baxter_poker.interfaces.table_state import (
    BAXTER,
    PERSON,
    Answer,
    ChoreKind,
    HandRecord,
    PromptKind,
    Reply,
    TableState,
)
from baxter_poker.sim.audit import Audit
from baxter_poker.sim.people.card_dealer import CardDealer
from baxter_poker.sim.people.chip_dealer import ChipDealer
from baxter_poker.sim.people.movements import Movement, PersonsHand, Running
from baxter_poker.sim.people.screenless import Screenless

_THINKING_SECONDS = 0.5
_PATIENCE = 2
"""Requests for help in one hand that get another try, before the hand is given up."""
_IGNORED_SECONDS = 25.0
"""How long they wait for Baxter to notice what they did, before they turn to the page."""


class Opponent(NamedTuple):
    players: Mapping[str, Player]
    """By seat."""
    policy: str


class SimulatedPerson:
    """Whoever of them is asked."""

    def __init__(
        self,
        hand: PersonsHand,
        cards: CardDealer,
        chips: ChipDealer,
        audit: Audit,
        opponent: Opponent | None,
        screenless: Screenless | None,
        on_help: Callable[[], None],
    ) -> None:
        """`on_help` is called once a request for help is answered, whoever answers it."""
        self._hand = hand
        self._cards = cards
        self._chips = chips
        self._audit = audit
        self._opponent = opponent
        self._screenless = screenless
        self._on_help = on_help
        self._state = TableState()
        self._last_asked = self._helped = self._last_result = self._last_paid = 0
        self._running = Running(iter(()))
        self._presenting = False
        self._unspoken: Answer | None = None
        self._ignored_for = 0.0
        self.pondered_for = 0.0
        """Seconds for which a question has stood that only somebody at the page will answer."""
        self.answers: deque[Answer] = deque()
        self.screen_play = ScreenPlay()
        if screenless:
            screenless.lcd = lambda: self._state.activity

    @property
    def holes(self) -> dict[str, tuple[str, ...]]:
        """By seat."""
        held = self._cards.holes
        return {name: tuple(map(repr, held.get(name, ()))) for name in self._hand.places}

    @property
    def busy(self) -> bool:
        return not self._running.finished

    @property
    def occupied(self) -> bool:
        """They are at work, or Baxter is reading the table for their answer."""
        asked = self._state.chore.number or self._state.prompt.number
        return self.busy or bool(self._screenless and asked)

    @property
    def unwatched(self) -> bool:
        """They are at work, and Baxter has no need to follow it."""
        return self.busy and self._screenless is None

    @property
    def hand_number(self) -> int:
        return self._state.hand

    @property
    def has_left(self) -> bool:
        return self._state.over

    def notice(self, state: TableState) -> None:
        if self._state.prompt.kind is PromptKind.HELP and state.prompt != self._state.prompt:
            self._on_help()
        self._state, self.pondered_for = state, 0.0
        if state.result and state.hand > self._last_result:
            self._last_result = state.hand
            self._audit.note_result(state)
            self._learn(state)
        if self._last_result > self._last_paid and (
            state.over or state.prompt.kind is PromptKind.DEAL
        ):
            self._last_paid = self._last_result
            self._audit.note_payout(self._last_paid)

    def step(self, seconds: float) -> None:
        state = self._state
        asked = state.chore.number or state.prompt.number
        if not self.busy and asked > self._last_asked and (self._presenting or not self._hand.busy):
            self._last_asked, self._unspoken = asked, None
            self._hand.lend_to(state.asked or _volunteer(state))
            self._running = Running(
                self._do_chore(state) if state.chore.number else self._reply(state)
            )
        self._running.step(seconds)
        on_the_page = bool(state.prompt.number) and not (self.occupied or self._opponent)
        self.pondered_for = (self.pondered_for + seconds) * on_the_page
        self._audit.persons_seconds += seconds * self.busy
        waiting = self._unspoken is not None and not self.busy and asked == self._last_asked
        self._ignored_for = (self._ignored_for + seconds) * waiting
        if self._unspoken and self._ignored_for > _IGNORED_SECONDS:
            self._audit.record("ignored", question=state.activity)
            self.answers.append(replace(self._unspoken, seen=True))
            self._unspoken = None

    def _do_chore(self, state: TableState) -> Movement:
        kind = state.chore.kind
        if kind in (ChoreKind.DEAL, ChoreKind.SHUFFLE):
            self._audit.note_stacks()
            self._helped = 0
        yield from self._movement(kind, state)
        self._presenting = kind is ChoreKind.PRESENT
        if not self._presenting:
            yield from self._hand.withdraw()
        if kind in (ChoreKind.DEAL, ChoreKind.BOARD, ChoreKind.SHOW):
            self._audit.note_cards(state.hand)
        answer = Answer(state.chore.number, Reply.DONE.value)
        if self._screenless is None:
            self.answers.append(answer)
            return
        self._unspoken = answer
        if kind not in (ChoreKind.BET, ChoreKind.SHOW_CHIP) and for_chore(kind).hint:
            yield from self._screenless.tap()

    def _movement(self, kind: ChoreKind, state: TableState) -> Movement:
        chore, stacks = state.chore, {chair.name: chair.state.stack for chair in state.chairs}
        bet = self._screenless.bet if self._screenless else self._chips.bet
        gestures: dict[ChoreKind, Callable[[], Movement]] = {
            ChoreKind.DEAL: lambda: self._cards.deal(_dealt_in(state)),
            ChoreKind.SHUFFLE: self._cards.shuffle_for_baxter,
            ChoreKind.TAKE_CARDS: self._cards.take,
            ChoreKind.BOARD: lambda: self._cards.deal_board(chore.amount),
            ChoreKind.SHOW: self._cards.show,
            ChoreKind.MUCK: self._cards.muck,
            ChoreKind.PRESENT: lambda: self._cards.present(chore.amount),
            ChoreKind.PUT_BACK: lambda: self._cards.put_back(chore.amount),
            ChoreKind.SHOW_MINE: lambda: self._cards.show(baxters=True),
            ChoreKind.MUCK_MINE: lambda: self._cards.muck(baxters=True),
            ChoreKind.BET_MINE: lambda: self._chips.bet_for_baxter(chore.chips),
            ChoreKind.BET: lambda: bet(chore.amount),
            ChoreKind.GATHER: self._chips.gather,
            ChoreKind.CHANGE: lambda: self._chips.change(chore.chips),
            ChoreKind.PAY: lambda: self._chips.pay(chore.chips),
            ChoreKind.TAKE_SHARE: lambda: self._chips.take_share(chore.amount),
            ChoreKind.TAKE_CHIPS: self._chips.take_winnings,
            ChoreKind.CLEAR: lambda: iter(()),
            ChoreKind.SHOW_CHIP: lambda: self._chips.show(chore.chips),
            ChoreKind.TAKE_BACK: self._chips.take_back,
            ChoreKind.RESTOCK: lambda: self._chips.restock(chore.chips),
            ChoreKind.MAKE_POT: lambda: self._chips.make_pot(chore.chips),
            ChoreKind.RESTORE: lambda: self._chips.restore(chore.chips, stacks),
        }
        return gestures[kind]()

    def _reply(self, state: TableState) -> Movement:
        if self._opponent is None:
            return
        yield _THINKING_SECONDS
        prompt, (players, policy), who = state.prompt, self._opponent, state.asked or PERSON
        if prompt.kind.is_a_form:
            self.answers.append(Answer(prompt.number, first_choice(prompt)))
            return
        if prompt.kind is PromptKind.ACTION:
            play = players[who].decide(policy, self._own_record(state, who))
            play = replace(play, amount=self._chips.in_whole_chips(play.amount))
            self._audit.record("meant", who=who, verb=play.verb, amount=play.amount)
            answer = Answer(prompt.number, play.verb, play.amount)
            at_the_table = not self.screen_play.robot_sits_out
            possible = at_the_table and self._screenless and self._screenless.can_make(play, state)
            by_hand = self._screenless.act(play, state) if self._screenless and possible else None
        else:
            self._helped += prompt.kind is PromptKind.HELP
            hopeful = self._helped <= _PATIENCE and prompt.choices[0].name == Reply.RETRY
            choice = prompt.choices[0 if hopeful else -1]
            answer = Answer(prompt.number, choice.name)
            is_first = choice == prompt.choices[0]
            by_hand = self._screenless.tap() if self._screenless and is_first else None
        if by_hand is None:
            self.answers.append(answer)
        else:
            self._unspoken = answer
            yield from by_hand

    def _learn(self, state: TableState) -> None:
        if self._opponent:
            players, policy = self._opponent
            for who in _dealt_in(state):
                players[who].observe(policy, self._own_record(state, who), state.order().index(who))

    def _own_record(self, state: TableState, who: str) -> HandRecord:
        return own_record(state, who, " ".join(self.screen_play.hole or self.holes[who]))


def _dealt_in(state: TableState) -> list[str]:
    return [name for name in state.order() if name != BAXTER]


def _volunteer(state: TableState) -> str:
    """For what anybody may do. They take turns, a hand each."""
    seated = [chair.name for chair in state.chairs if chair.taken] or [PERSON]
    return seated[state.hand % len(seated)]
