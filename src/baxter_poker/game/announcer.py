"""Telling the person what is going on, and waiting for their answers."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from typing import Any, Sequence

from baxter_poker.errors import InputError
from baxter_poker.game.answers import verify
from baxter_poker.game.journal import Journal
from baxter_poker.game.protocols import Person
from baxter_poker.game.state import (
    PERSON,
    Answer,
    Choice,
    Chore,
    ChoreKind,
    Prompt,
    TableState,
)
from baxter_poker.robot.protocol import Clock

DONE = "done"
_POLL_SECONDS = 0.05


class Announcer:
    def __init__(self, person: Person, clock: Clock, journal: Journal, state: TableState) -> None:
        self._person = person
        self._clock = clock
        self._journal = journal
        self._numbers = count(1)
        self.state = state

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        self._person.tell(self.state)

    def say(self, activity: str, mood: str = "neutral") -> None:
        self.update(activity=activity, mood=mood)

    def note(self, line: str) -> None:
        self.update(log=(*self.state.log, line))

    def ask(self, kind: str, text: str, choices: Sequence[Choice]) -> tuple[Prompt, Answer]:
        """Wait for an answer that the prompt allows."""
        prompt = Prompt(next(self._numbers), kind, text, tuple(choices))
        self._journal.write("prompt", prompt=prompt)
        self.update(prompt=prompt, turn=PERSON)
        answer = self._await(prompt)
        self.update(prompt=Prompt(), turn="")
        return prompt, answer

    def request(self, kind: ChoreKind, text: str, amount: int, chips: Sequence[int]) -> None:
        """Wait for the person to do a chore."""
        chore = Chore(next(self._numbers), kind.value, amount, tuple(chips))
        self._journal.write("chore", chore=chore)
        self.update(chore=chore, activity=text)
        self._await(Prompt(chore.number, choices=(Choice(DONE),)))
        self.update(chore=Chore())

    def _await(self, prompt: Prompt) -> Answer:
        while True:
            answer = self._person.next_answer()
            if answer is None:
                self._clock.sleep_until(self._clock.now() + _POLL_SECONDS)
                continue
            try:
                verify(prompt, answer)
            except InputError as refusal:
                self._journal.write("refused", answer=answer, reason=str(refusal))
            else:
                self._journal.write("answer", answer=answer)
                return answer
