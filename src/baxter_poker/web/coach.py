"""Going over a person's hands on their page. It runs only once asked, since a search is dear."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import Callable, Iterator

from baxter_poker.holdem.betting import Action, Game, Verb
from baxter_poker.interfaces.hand_record import own_record, replay
from baxter_poker.interfaces.table_state import HandRecord, TableState

_COSTLIEST = 3
_MOST_HANDS = 200


@dataclass(frozen=True)
class Remark:
    hand: int
    street: str
    cards: str
    text: str
    loss: float = 0
    """In big blinds; 0 for a sound play."""


@dataclass(frozen=True)
class Coaching:
    offered: bool = False
    on: bool = False
    busy: bool = False
    latest: tuple[Remark, ...] = ()
    """On the hand that has just ended."""
    costliest: tuple[Remark, ...] = ()
    """Since the stacks were last set."""


class Coach:
    """One seat's. Call it with the `lock` held, as it is when `on_news` is called."""

    def __init__(self, lock: threading.Condition, on_news: Callable[[], None]) -> None:
        self._lock, self._on_news = lock, on_news
        self._on = self._busy = False
        self._waiting: dict[int, tuple[HandRecord, int]] = {}
        self._remarks: dict[int, tuple[Remark, ...]] = {}
        self._stack = self._ended = 0

    def notice(self, state: TableState, name: str, hole: str) -> Coaching:
        seats = state.order()[: len(state.record.stacks)]
        stack = state.record.stacks[seats.index(name)] if name in seats else state.person.stack
        is_a_new_game = not state.result and (stack != self._stack or state.hand == self._ended)
        if is_a_new_game:
            self._waiting, self._remarks, self._on, self._stack = {}, {}, False, stack
        # In a study the policy is hidden, and so is this.
        if state.result and state.hand != self._ended and state.policy:
            self._stack, self._ended = state.person.stack, state.hand
            if name in seats and len(self._waiting) < _MOST_HANDS:
                self._waiting[state.hand] = own_record(state, name, hole), seats.index(name)
                self._work_if_due()
        mistakes = (one for hand in self._remarks.values() for one in hand if one.loss)
        return Coaching(
            bool(state.result and (self._on or self._waiting)),
            self._on,
            self._busy,
            self._remarks.get(state.hand, ()),
            tuple(nlargest(_COSTLIEST, mistakes, key=lambda one: one.loss)),
        )

    def start(self) -> None:
        self._on = self._on or bool(self._waiting)
        self._work_if_due()
        self._on_news()

    def finish(self, patience: float) -> None:
        self._lock.wait_for(lambda: not self._busy, patience)

    def _work_if_due(self) -> None:
        if self._on and self._waiting and not self._busy:
            self._busy = True
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        """The latest hand first."""
        try:
            while True:
                with self._lock:
                    if not (self._on and self._waiting):
                        return
                    (number, (record, seat)), remarks = self._waiting.popitem(), self._remarks
                found = tuple(_go_over(number, record, seat))
                with self._lock:
                    remarks[number] = found
                    self._on_news()
        finally:
            with self._lock:
                self._busy = False
                self._on_news()


def _go_over(number: int, record: HandRecord, seat: int) -> Iterator[Remark]:
    # The solver takes seconds to load, and much memory.
    from baxter_poker.policies.cfr import search_for
    from baxter_poker.solver.review import judge

    if len(record.stacks) != 2:
        yield Remark(number, "", "", "I can judge only a hand between two players.")
        return
    if not record.holes[seat]:
        yield Remark(number, "", "", "I cannot judge this hand, since I never saw your cards.")
        return
    search = search_for(Game(record.game), thorough=True)
    for count, (verb, amount) in enumerate(zip(record.verbs, record.amounts)):
        hand = replay(replace(record, verbs=record.verbs[:count]))
        if hand.to_act == seat:
            view = hand.view()
            verdict = judge(view, Action(Verb(verb), amount), search)
            cards = " on ".join(" ".join(map(repr, row)) for row in (view.hole, view.board) if row)
            text = f"You chose to {verdict.played}. {verdict.judgement}."
            yield Remark(number, view.street.name.lower(), cards, text, verdict.mistake)
