"""Telling the person what is going on, and waiting for their answers."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from typing import Any, Callable, Sequence

from baxter_poker.errors import InputError
from baxter_poker.game.answers import verify
from baxter_poker.game.journal import Journal
from baxter_poker.game.onlooker import Onlooker, Vigil
from baxter_poker.game.protocols import Person
from baxter_poker.game.signs import DONE, Cue, tap
from baxter_poker.game.state import PERSON, Answer, Choice, Chore, ChoreKind, Prompt, TableState
from baxter_poker.robot.protocol import Clock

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
        onlooker: Onlooker | None,
    ) -> None:
        """`meanwhile` is called while it waits, and says whether it found something to do.

        With an `onlooker`, answers are read from the table as well as taken from the page.
        """
        self.onlooker = onlooker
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

    def ask(
        self, kind: str, text: str, choices: Sequence[Choice], cue: Cue | None = None
    ) -> tuple[Prompt, Answer]:
        """Wait for an answer that the prompt allows. With no `cue`, a tap is the first choice."""
        prompt = Prompt(next(self._numbers), kind, text, tuple(choices))
        self._journal.write("prompt", prompt=prompt)
        turn = PERSON if kind == "action" else ""
        return prompt, self._await(prompt, cue or tap(choices[0].name), prompt=prompt, turn=turn)

    def request(
        self, kind: ChoreKind, text: str, amount: int, chips: Sequence[int], cue: Cue
    ) -> None:
        """Wait for the person to do a chore."""
        chore = Chore(next(self._numbers), kind.value, amount, tuple(chips))
        self._journal.write("chore", chore=chore, text=text)
        self._await(Prompt(chore.number, choices=(Choice(DONE),)), cue, chore=chore, activity=text)

    def _await(self, question: Prompt, cue: Cue, /, **changes: Any) -> Answer:
        self.state = replace(self.state, **changes)
        if self.onlooker and cue.hint:
            asked = self.state.activity
            self.say(
                f"{asked}{'' if asked.endswith(('.', '?')) else '.'} {cue.hint}", self.state.mood
            )
        try:
            while self._meanwhile():
                pass
            self.update()
            answer = self._recorded_answer() or self._live_answer(question, cue)
        finally:
            self.state = replace(self.state, prompt=Prompt(), chore=Chore())
        self.update(activity="", turn="" if question.kind else self.state.turn)
        return answer

    def _recorded_answer(self) -> Answer | None:
        return self._journal.recorded("answer", Answer) if self._journal.replaying else None

    def _live_answer(self, question: Prompt, cue: Cue) -> Answer:
        vigil, asked = self.onlooker and Vigil(self.onlooker, cue), self.state.activity
        while True:
            answer = self._person.next_answer()
            if answer is None and vigil:
                answer = self._seen_answer(question, vigil, asked)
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

    def _seen_answer(self, question: Prompt, vigil: Vigil, asked: str) -> Answer | None:
        before = vigil.shown
        if sign := vigil.poll():
            return Answer(question.number, sign.choice, sign.amount, seen=True)
        if vigil.shown != before:
            if before and before.choice:
                self._journal.write("taken_back", text=before.words)
            if vigil.shown and vigil.shown.words.endswith("?"):
                self._journal.write("query", text=vigil.shown.words)
            self.say(vigil.shown.words if vigil.shown else asked, self.state.mood)
        return None

    def _wait_for_the_disk(self, problem: str) -> None:
        notice = f"Paused until there is room for my records ({problem})"
        self._person.tell(replace(self.state, notice=notice))
        self._clock.sleep_until(self._clock.now() + _DISK_RETRY_SECONDS)
