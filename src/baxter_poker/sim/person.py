"""The person across the table. They always do the chores, and play too if given a policy."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import Callable, NamedTuple

from baxter_poker.game.announcer import DONE
from baxter_poker.game.handling import RETRY
from baxter_poker.game.protocols import Player
from baxter_poker.game.state import Answer, ChoreKind, HandRecord, TableState
from baxter_poker.holdem.cards import format_cards
from baxter_poker.sim.audit import Audit
from baxter_poker.sim.card_dealer import CardDealer
from baxter_poker.sim.chip_dealer import ChipDealer
from baxter_poker.sim.gestures import Gesture, PersonsHand, Running

_THINKING_SECONDS = 0.5
_PATIENCE = 2
"""Requests for help in one hand that get another try, before the hand is given up."""


class Opponent(NamedTuple):
    player: Player
    policy: str


class SimulatedPerson:
    def __init__(
        self,
        hand: PersonsHand,
        cards: CardDealer,
        chips: ChipDealer,
        audit: Audit,
        opponent: Opponent | None,
        on_help: Callable[[], None],
    ) -> None:
        """`on_help` is called once a request for help is answered, whoever answers it."""
        self._hand = hand
        self._cards = cards
        self._chips = chips
        self._audit = audit
        self._opponent = opponent
        self._on_help = on_help
        self._state = TableState()
        self._last_asked = 0
        self._helped = 0
        self._running = Running(iter(()))
        self._presenting = False
        self.answers: deque[Answer] = deque()

    @property
    def hole(self) -> tuple[str, ...]:
        return tuple(map(repr, self._cards.hole))

    @property
    def busy(self) -> bool:
        return not self._running.finished

    @property
    def has_left(self) -> bool:
        return self._state.over

    def notice(self, state: TableState) -> None:
        if self._state.prompt.kind == "help" and state.prompt != self._state.prompt:
            self._on_help()
        self._state = state

    def step(self, seconds: float) -> None:
        state = self._state
        asked = state.chore.number or state.prompt.number
        if not self.busy and asked > self._last_asked and (self._presenting or not self._hand.busy):
            self._last_asked = asked
            self._running = Running(
                self._do_chore(state) if state.chore.number else self._reply(state)
            )
        self._running.step(seconds)

    def _do_chore(self, state: TableState) -> Gesture:
        chore, kind = state.chore, ChoreKind(state.chore.kind)
        gestures: dict[ChoreKind, Callable[[], Gesture]] = {
            ChoreKind.DEAL: self._cards.deal,
            ChoreKind.BOARD: lambda: self._cards.deal_board(chore.amount),
            ChoreKind.SHOW: self._cards.show,
            ChoreKind.MUCK: self._cards.muck,
            ChoreKind.PRESENT: lambda: self._cards.present(chore.amount),
            ChoreKind.PUT_BACK: lambda: self._cards.put_back(chore.amount),
            ChoreKind.SHOW_MINE: lambda: self._cards.show(baxters=True),
            ChoreKind.MUCK_MINE: lambda: self._cards.muck(baxters=True),
            ChoreKind.BET_MINE: lambda: self._chips.bet_for_baxter(chore.chips),
            ChoreKind.BET: lambda: self._chips.bet(chore.amount),
            ChoreKind.GATHER: self._chips.gather,
            ChoreKind.CHANGE: lambda: self._chips.change(chore.chips),
            ChoreKind.PAY: lambda: self._chips.pay(chore.chips),
            ChoreKind.RESTORE: lambda: self._chips.restore(chore.chips),
        }
        if kind is ChoreKind.GATHER:
            self._audit.note_bets()
        yield from gestures[kind]()
        self._presenting = kind is ChoreKind.PRESENT
        if not self._presenting:
            yield from self._hand.withdraw()
        if kind in (ChoreKind.DEAL, ChoreKind.BOARD, ChoreKind.SHOW):
            self._audit.note_cards(state.hand)
        if kind is ChoreKind.DEAL:
            self._audit.forget_bets()
            self._helped = 0
        if kind is ChoreKind.PAY:
            self._audit.note_payout(state.hand)
            self._learn(state)
        self.answers.append(Answer(chore.number, DONE))

    def _reply(self, state: TableState) -> Gesture:
        if self._opponent is None:
            return
        yield _THINKING_SECONDS
        prompt, (player, policy) = state.prompt, self._opponent
        if prompt.kind == "action":
            play = player.decide(policy, self._own_record(state))
            self.answers.append(Answer(prompt.number, play.verb, play.amount))
        elif prompt.kind == "help":
            self._helped += 1
            hopeful = self._helped <= _PATIENCE and prompt.choices[0].name == RETRY
            self.answers.append(
                Answer(prompt.number, RETRY if hopeful else prompt.choices[-1].name)
            )
        else:
            self.answers.append(Answer(prompt.number, prompt.choices[0].name))

    def _learn(self, state: TableState) -> None:
        if self._opponent:
            player, policy = self._opponent
            player.observe(policy, self._own_record(state), int(state.person.has_button))

    def _own_record(self, state: TableState) -> HandRecord:
        holes = list(state.record.holes)
        holes[state.person.has_button] = format_cards(self._cards.hole)
        return replace(state.record, holes=tuple(holes))
