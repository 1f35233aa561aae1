"""A policy in each person's seat, where there is no table to sit at."""

from __future__ import annotations

from typing import Callable, Mapping

from baxter_poker.holdem.cards import Cards, format_cards
from baxter_poker.interfaces.answers import first_choice
from baxter_poker.interfaces.hand_record import own_record
from baxter_poker.interfaces.parts import Player
from baxter_poker.interfaces.table_state import (
    PERSON,
    Answer,
    HandRecord,
    Prompt,
    PromptKind,
    TableState,
)
from baxter_poker.wiring.topics import ANSWER, STATE, Bus


class StandIn:
    """Each of its players knows what that person's page is sent, and answers at once."""

    def __init__(
        self,
        bus: Bus,
        players: Mapping[str, Player],
        policy: str,
        fill_in: Callable[[Prompt], str] = first_choice,
    ) -> None:
        """`players` are by seat. `fill_in` answers a study's forms."""
        self._players, self._policy, self._fill_in = players, policy, fill_in
        self._answer = bus.publisher(ANSWER)
        self._last_asked = self._last_result = 0
        self.holes: dict[str, Cards] = {}
        bus.subscribe(STATE, self._notice)

    def _notice(self, state: TableState) -> None:
        prompt = state.prompt
        if state.result and state.hand != self._last_result:
            self._last_result = state.hand
            for seat, who in enumerate(state.order()):
                if who in self._players:
                    self._players[who].observe(self._policy, self._own_record(state, who), seat)
        if prompt.number <= self._last_asked:
            return
        self._last_asked = prompt.number
        if prompt.kind is PromptKind.ACTION:
            who = state.asked or PERSON
            play = self._players[who].decide(self._policy, self._own_record(state, who))
            self._answer(Answer(prompt.number, play.verb, play.amount))
        elif prompt.kind is PromptKind.DEAL:
            self._answer(Answer(prompt.number, prompt.choices[0].name))
        elif prompt.kind.is_a_form:
            self._answer(Answer(prompt.number, self._fill_in(prompt)))

    def _own_record(self, state: TableState, who: str) -> HandRecord:
        return own_record(state, who, format_cards(self.holes.get(who, ())))
