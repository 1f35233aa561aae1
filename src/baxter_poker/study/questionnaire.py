"""Putting texts and questions to the participant, as ordinary prompts on their page."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.dialogue.gestures import ONLY_ON_THE_PAGE
from baxter_poker.interfaces.table_state import Choice, PromptKind, Reply
from baxter_poker.referee.roles import Roles
from baxter_poker.study.design import Question

_USUAL_POINTS = 7
_AGREE, _DECLINE, _SKIP = Choice("agree"), Choice("decline"), Choice("")


class Questionnaire:
    def __init__(self, roles: Roles) -> None:
        self._prompter, self._announcer = roles.prompter, roles.announcer
        self._journal = roles.journal

    def consents(self, text: str) -> bool:
        return self._put(PromptKind.CONSENT, text, [_AGREE, _DECLINE]) == _AGREE.name

    def tell(self, text: str) -> None:
        if text:
            self._put(PromptKind.INFO, text, [Reply.GO_ON.choice])

    def ask(self, question: Question) -> None:
        kind, choices = _offer(question)
        self._journal.write("question", name=question.name, when=question.when)
        self._put(kind, question.text, choices if question.required else [*choices, _SKIP])

    def _put(self, kind: PromptKind, text: str, choices: Sequence[Choice]) -> str:
        self._announcer.update(activity="Please look at your screen")
        return self._prompter.ask(kind, text.strip(), choices, ONLY_ON_THE_PAGE)[1].choice


def _offer(question: Question) -> tuple[PromptKind, list[Choice]]:
    """A choice is named by its label, or else by its number, which is its `least` and `most`."""
    kind, labels = PromptKind.CHOICE, list(question.choices)
    if question.scale:
        kind, labels = PromptKind.SCALE, list(question.scale)
    if len(question.scale) == 2:
        labels[1:1] = map(str, range(2, question.points or _USUAL_POINTS))
    choices = [Choice(label, number, number) for number, label in enumerate(labels, 1)]
    return kind if choices else PromptKind.TEXT, choices
