"""Adding Baxter's own words to the referee's facts, and sending both to the page and the LCD."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Callable, NamedTuple

from baxter_poker.interfaces.parts import Person
from baxter_poker.interfaces.table_state import Chore, Mood, Prompt, PromptKind, TableState
from baxter_poker.records.journal import Journal


class Captions(NamedTuple):
    """The fields of a `TableState` that are said, and that the game never reads back."""

    activity: str = ""
    mood: Mood = Mood.NEUTRAL
    notice: str = ""
    log: tuple[str, ...] = ()
    prompt: Prompt = Prompt()
    chore: Chore = Chore()
    asked: str = ""


class Announcer:
    def __init__(self, person: Person, journal: Journal, facts: Callable[[], TableState]) -> None:
        self._person = person
        self._journal = journal
        self._facts = facts
        self.captions = Captions()
        self.before_sending: Callable[[], None] = lambda: None

    def update(self, **captions: Any) -> None:
        """Call it whenever the facts change, too."""
        self.captions = self.captions._replace(**captions)
        if not self._journal.replaying:
            self.send(self.captions)

    def say(self, activity: str, mood: Mood = Mood.NEUTRAL) -> None:
        self.update(activity=activity, mood=mood)

    def note(self, line: str) -> None:
        self.update(log=(*self.captions.log, line))

    def send(self, captions: Captions) -> None:
        self.before_sending()
        state = replace(self._facts(), **captions._asdict())
        needs_help = state.prompt.kind is PromptKind.HELP
        self._person.tell(replace(state, turn="") if needs_help else state)
