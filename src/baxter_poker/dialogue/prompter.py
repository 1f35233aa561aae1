"""Asking the person, and waiting for their answer from the page or from the table."""

from __future__ import annotations

import logging
import math
from itertools import count
from typing import Any, Callable, Sequence

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.dialogue.gesture_tracking import GestureTracker, GlancePoller
from baxter_poker.dialogue.gestures import ONLY_ON_THE_PAGE, Gesture, Query, Recogniser, Report, tap
from baxter_poker.dialogue.pastime import Pastime
from baxter_poker.display.wording import addressed
from baxter_poker.errors import InputError
from baxter_poker.interfaces.answers import verify
from baxter_poker.interfaces.orders import HandVoidedError
from baxter_poker.interfaces.parts import Parties
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import (
    Answer,
    Choice,
    Chore,
    ChoreKind,
    Mood,
    Prompt,
    PromptKind,
    Reply,
)
from baxter_poker.records.journal import Journal

_POLL_SECONDS = 0.05
_BUTTONS = "You can also use the buttons on the page"
_DISK_RETRY_SECONDS, _DISK_COMPLAINT_SECONDS = 1.0, 600.0

_log = logging.getLogger(__name__)


class Prompter:
    def __init__(
        self,
        parts: Parties,
        journal: Journal,
        announcer: Announcer,
        poller: GlancePoller | None,
        meanwhile: Callable[[], bool],
    ) -> None:
        """`meanwhile` is called while it waits, and says whether it found something to do."""
        self._person, self._clock = parts.person, parts.clock
        self._journal = journal
        self._announcer = announcer
        self._poller = poller
        self._meanwhile = meanwhile
        self._numbers = count(1)
        self._uses_the_page = False
        self._next_complaint = -math.inf
        self._tasks: list[Callable[[], object]] = []
        self.pastime = Pastime(journal)
        """For while the next hand is offered. Any other question drops it."""
        self.arms_rest = False
        """Only then may the person reach in to answer a request for help."""

    def ask(
        self,
        kind: PromptKind,
        text: str,
        choices: Sequence[Choice],
        recogniser: Recogniser | None = None,
        who: Seat | None = None,
    ) -> tuple[Prompt, Answer]:
        """Wait for an answer that the prompt allows. By default a tap is the first choice."""
        prompt = Prompt(next(self._numbers), kind, text, tuple(choices))
        recogniser = recogniser or tap(choices[0])
        self._journal.write("prompt", prompt=prompt, who=_name(who))
        hint = self._hint(recogniser)
        hinted = {"activity": addressed(who, f"{text} {hint}")} if hint else {}
        answer = self._await(prompt, recogniser, prompt=prompt, asked=_name(who), **hinted)
        self._uses_the_page = not answer.seen
        return prompt, answer

    def request(
        self,
        text: str,
        recogniser: Recogniser,
        kind: ChoreKind,
        amount: int,
        chips: Sequence[int] = (),
        who: Seat | None = None,
    ) -> None:
        """Wait for a chore to be done. Unless it says by `who`, anybody may do it."""
        chore, text = Chore(next(self._numbers), kind, amount, tuple(chips)), addressed(who, text)
        self._journal.write("chore", chore=chore, text=text, who=_name(who))
        text = f"{text}. {hint}" if (hint := self._hint(recogniser)) else text
        self._await(chore.prompt, recogniser, chore=chore, activity=text, asked=_name(who))

    def ask_for_help(
        self, text: str, replies: Sequence[Reply] = (Reply.RETRY, Reply.VOID)
    ) -> Reply:
        before = self._announcer.captions
        self._journal.write("help", text=text)
        self._announcer.update(activity=text, mood=Mood.PUZZLED, notice="")
        recogniser = None if self.arms_rest else ONLY_ON_THE_PAGE
        _, answer = self.ask(PromptKind.HELP, text, [reply.choice for reply in replies], recogniser)
        if answer.choice == Reply.VOID:
            raise HandVoidedError(text)
        self._announcer.say(before.activity, before.mood)
        return Reply(answer.choice)

    def once_asked(self, task: Callable[[], object]) -> None:
        """Do this while the person is busy with the next question. It must ask them nothing."""
        self._tasks.append(task)

    def catch_up(self) -> None:
        """Do all that is otherwise done while it waits."""
        while self._meanwhile():
            pass

    def wait_for_the_disk(self, problem: str) -> None:
        notice = f"Paused until there is room for my records ({problem})"
        if self._clock.now() >= self._next_complaint:
            _log.warning("%s", notice)
            self._next_complaint = self._clock.now() + _DISK_COMPLAINT_SECONDS
        self._announcer.send(self._announcer.captions._replace(notice=notice))
        self._clock.sleep_until(self._clock.now() + _DISK_RETRY_SECONDS)

    def _hint(self, recogniser: Recogniser) -> str:
        """How to answer on the table, for someone who did not last answer on the page."""
        return recogniser.hint if self._poller and not self._uses_the_page else ""

    def _await(self, question: Prompt, recogniser: Recogniser, /, **captions: Any) -> Answer:
        announcer, journal = self._announcer, self._journal
        announcer.captions = announcer.captions._replace(**captions)
        tasks, self._tasks = self._tasks, []
        if question.kind is not PromptKind.DEAL:
            self.pastime = Pastime(journal)
        try:
            self.catch_up()  # an order may void the hand before anything is asked
            announcer.update()
            for task in tasks:
                task()
                self.catch_up()
            while journal.next_is("pastime"):
                self._pass_the_time()
            if journal.replaying:
                answer = journal.recorded("answer", Answer)
            else:
                answer = self._poll(question, recogniser)
        finally:
            announcer.captions = announcer.captions._replace(
                prompt=Prompt(), chore=Chore(), asked=""
            )
        announcer.update(activity="")
        return answer

    def _poll(self, question: Prompt, recogniser: Recogniser) -> Answer:
        tracker = self._poller and GestureTracker(self._poller, recogniser)
        asked = self._announcer.captions.activity
        while True:
            answer = self._person.next_answer()
            if answer is None and tracker and self.pastime.is_due(tracker):
                self._pass_the_time()
                continue
            if answer is None and tracker:
                answer = self._seen_answer(question, tracker, asked)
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

    def _pass_the_time(self) -> None:
        self.pastime.step()
        self.catch_up()

    def _seen_answer(self, question: Prompt, tracker: GestureTracker, asked: str) -> Answer | None:
        before = tracker.shown
        if gesture := tracker.poll():
            return Answer(question.number, gesture.choice, gesture.amount, seen=True)
        if tracker.shown != before:
            if isinstance(before, Gesture):
                self._journal.write("taken_back", text=before.words)
            words = tracker.shown.words if tracker.shown else asked
            if isinstance(tracker.shown, Report):
                words = f"{asked}{'.' * asked[-1:].isalnum()} {words}. {_BUTTONS}"
            if isinstance(tracker.shown, (Query, Report)):
                self._journal.write("query", text=words)
            self._announcer.update(activity=words)
        return None


def _name(who: Seat | None) -> str:
    return who.name if who and who.is_one_of_several else ""
