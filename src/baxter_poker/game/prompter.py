"""Asking the person, and waiting for their answer from the page or from the table."""

from __future__ import annotations

from itertools import count
from typing import Any, Callable, Sequence

from baxter_poker.errors import InputError
from baxter_poker.game.announcer import Announcer
from baxter_poker.game.answers import verify
from baxter_poker.game.journal import Journal
from baxter_poker.game.onlooker import Onlooker, Vigil
from baxter_poker.game.orders import HandVoidedError
from baxter_poker.game.protocols import Parts
from baxter_poker.game.signs import ONLY_ON_THE_PAGE, Cue, Query, Sign, tap
from baxter_poker.game.state import (
    Answer,
    Choice,
    Chore,
    ChoreKind,
    Mood,
    Prompt,
    PromptKind,
    Reply,
)

_POLL_SECONDS = 0.05
_DISK_RETRY_SECONDS = 1.0


class Prompter:
    def __init__(
        self,
        parts: Parts,
        journal: Journal,
        announcer: Announcer,
        onlooker: Onlooker | None,
        meanwhile: Callable[[], bool],
    ) -> None:
        """`meanwhile` is called while it waits, and says whether it found something to do."""
        self._person, self._clock = parts.person, parts.clock
        self._journal = journal
        self._announcer = announcer
        self._onlooker = onlooker
        self._meanwhile = meanwhile
        self._numbers = count(1)
        self.arms_rest = False
        """Only then may the person reach in to answer a request for help."""

    def ask(
        self, kind: PromptKind, text: str, choices: Sequence[Choice], cue: Cue | None = None
    ) -> tuple[Prompt, Answer]:
        """Wait for an answer that the prompt allows. With no `cue`, a tap is the first choice."""
        prompt, cue = (
            Prompt(next(self._numbers), kind, text, tuple(choices)),
            cue or tap(choices[0]),
        )
        self._journal.write("prompt", prompt=prompt)
        hinted = {"activity": f"{text} {cue.hint}"} if self._onlooker and cue.hint else {}
        return prompt, self._await(prompt, cue, prompt=prompt, **hinted)

    def request(
        self, text: str, cue: Cue, kind: ChoreKind, amount: int, chips: Sequence[int] = ()
    ) -> None:
        """Wait for the person to do a chore."""
        chore = Chore(next(self._numbers), kind, amount, tuple(chips))
        self._journal.write("chore", chore=chore, text=text)
        text = f"{text}. {cue.hint}" if self._onlooker and cue.hint else text
        self._await(chore.prompt, cue, chore=chore, activity=text)

    def ask_for_help(
        self, text: str, replies: Sequence[Reply] = (Reply.RETRY, Reply.VOID)
    ) -> Reply:
        before = self._announcer.captions
        self._journal.write("help", text=text)
        self._announcer.update(activity=text, mood=Mood.PUZZLED, notice="")
        cue = None if self.arms_rest else ONLY_ON_THE_PAGE
        _, answer = self.ask(PromptKind.HELP, text, [reply.choice for reply in replies], cue)
        if answer.choice == Reply.VOID:
            raise HandVoidedError(text)
        self._announcer.say(before.activity, before.mood)
        return Reply(answer.choice)

    def wait_for_the_disk(self, problem: str) -> None:
        notice = f"Paused until there is room for my records ({problem})"
        self._announcer.send(self._announcer.captions._replace(notice=notice))
        self._clock.sleep_until(self._clock.now() + _DISK_RETRY_SECONDS)

    def _await(self, question: Prompt, cue: Cue, /, **captions: Any) -> Answer:
        announcer, journal = self._announcer, self._journal
        announcer.captions = announcer.captions._replace(**captions)
        try:
            while self._meanwhile():  # an order may void the hand before anything is asked
                pass
            announcer.update()
            replaying = journal.replaying
            answer = journal.recorded("answer", Answer) if replaying else self._poll(question, cue)
        finally:
            announcer.captions = announcer.captions._replace(prompt=Prompt(), chore=Chore())
        announcer.update(activity="")
        return answer

    def _poll(self, question: Prompt, cue: Cue) -> Answer:
        vigil = self._onlooker and Vigil(self._onlooker, cue)
        asked = self._announcer.captions.activity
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
            if isinstance(before, Sign):
                self._journal.write("taken_back", text=before.words)
            if isinstance(vigil.shown, Query):
                self._journal.write("query", text=vigil.shown.words)
            self._announcer.update(activity=vigil.shown.words if vigil.shown else asked)
        return None
