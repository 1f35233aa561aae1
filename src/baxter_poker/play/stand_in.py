"""A policy in the person's seat, where there is no table to sit at."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from baxter_poker.holdem.cards import Cards, format_cards
from baxter_poker.interfaces.answers import first_choice
from baxter_poker.interfaces.parts import Player
from baxter_poker.interfaces.table_state import Answer, HandRecord, Prompt, PromptKind, TableState
from baxter_poker.wiring.topics import ANSWER, STATE, Bus


class StandIn:
    """It knows what the person's page is sent, and answers at once."""

    def __init__(
        self, bus: Bus, player: Player, policy: str, fill_in: Callable[[Prompt], str] = first_choice
    ) -> None:
        """`fill_in` answers a study's forms."""
        self._player, self._policy, self._fill_in = player, policy, fill_in
        self._answer = bus.publisher(ANSWER)
        self._last_asked = self._last_result = 0
        self.hole: Cards = ()
        bus.subscribe(STATE, self._notice)

    def _notice(self, state: TableState) -> None:
        prompt, seat = state.prompt, int(state.person.has_button)
        if state.result and state.hand != self._last_result:
            self._last_result = state.hand
            self._player.observe(self._policy, self._own_record(state, seat), seat)
        if prompt.number <= self._last_asked:
            return
        self._last_asked = prompt.number
        if prompt.kind is PromptKind.ACTION:
            play = self._player.decide(self._policy, self._own_record(state, seat))
            self._answer(Answer(prompt.number, play.verb, play.amount))
        elif prompt.kind is PromptKind.DEAL:
            self._answer(Answer(prompt.number, prompt.choices[0].name))
        elif prompt.kind.is_a_form:
            self._answer(Answer(prompt.number, self._fill_in(prompt)))

    def _own_record(self, state: TableState, seat: int) -> HandRecord:
        holes = list(state.record.holes)
        holes[seat] = holes[seat] or format_cards(self.hole)
        return replace(state.record, holes=tuple(holes))
