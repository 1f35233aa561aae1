"""Telling the person what is going on, and waiting for their answers."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from typing import Any, Callable, Sequence

from baxter_poker.errors import InputError
from baxter_poker.game.answers import verify
from baxter_poker.game.journal import Journal
from baxter_poker.game.protocols import Person
from baxter_poker.game.state import PERSON, Answer, Choice, Chore, ChoreKind, Prompt, TableState
from baxter_poker.robot.protocol import Clock

DONE = "done"
_POLL_SECONDS = 0.05
_DISK_RETRY_SECONDS = 1.0


class Announcer:
    def __init__(
        self,
        person: Person,
        clock: Clock,
        journal: Journal,
        state: TableState,
        meanwhile: Callable[[], bool],
    ) -> None:
        """`meanwhile` is called while it waits, and says whether it found something to do."""
        self._person = person
        self._clock = clock
        self._journal = journal
        self._meanwhile = meanwhile
        self._numbers = count(1)
        self.state = state
        journal.on_unwritable = self._wait_for_the_disk

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        if not self._journal.replaying:
            self._person.tell(self.state)

    def say(self, activity: str, mood: str = "neutral") -> None:
        self.update(activity=activity, mood=mood)

    def note(self, line: str) -> None:
        self.update(log=(*self.state.log, line))

    def ask(self, kind: str, text: str, choices: Sequence[Choice]) -> tuple[Prompt, Answer]:
        """Wait for an answer that the prompt allows."""
        prompt = Prompt(next(self._numbers), kind, text, tuple(choices))
        self._journal.write("prompt", prompt=prompt)
        return prompt, self._await(prompt, prompt=prompt, turn=PERSON if kind == "action" else "")

    def request(self, kind: ChoreKind, text: str, amount: int, chips: Sequence[int]) -> None:
        """Wait for the person to do a chore."""
        chore = Chore(next(self._numbers), kind.value, amount, tuple(chips))
        self._journal.write("chore", chore=chore, text=text)
        self._await(Prompt(chore.number, choices=(Choice(DONE),)), chore=chore, activity=text)

    def _await(self, question: Prompt, /, **changes: Any) -> Answer:
        self.state = replace(self.state, **changes)
        try:
            while self._meanwhile():
                pass
            self.update()
            answer = self._recorded_answer() or self._live_answer(question)
        finally:
            self.state = replace(self.state, prompt=Prompt(), chore=Chore())
        self.update(activity="", turn="" if question.kind else self.state.turn)
        return answer

    def _recorded_answer(self) -> Answer | None:
        return self._journal.recorded("answer", Answer) if self._journal.replaying else None

    def _live_answer(self, question: Prompt) -> Answer:
        while True:
            answer = self._person.next_answer()
            if answer is None:
                self._meanwhile()
                self._clock.sleep_until(self._clock.now() + _POLL_SECONDS)
                continue
            try:
                verify(question, answer)
            except InputError as refusal:
                self._journal.write("refused", answer=answer, reason=str(refusal))
            else:
                self._journal.write("answer", value=answer)
                return answer

    def _wait_for_the_disk(self, problem: str) -> None:
        notice = f"Paused until there is room for my records ({problem})"
        self._person.tell(replace(self.state, notice=notice))
        self._clock.sleep_until(self._clock.now() + _DISK_RETRY_SECONDS)
