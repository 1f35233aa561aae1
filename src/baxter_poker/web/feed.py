"""The latest of everything that the page shows, handed from the game's threads to the browsers'."""

from __future__ import annotations

import io
import math
import threading
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.interfaces.answers import verify
from baxter_poker.interfaces.study import ScreenPlay
from baxter_poker.interfaces.table_state import PERSON, Answer, Prompt, PromptKind, TableState
from baxter_poker.web.coach import Coach, Coaching

_LAST_REVIEW_SECONDS = 8.0
HEARTBEAT_SECONDS = 2.0
WATCHED_SECONDS = 3.0
"""How long after a request for the scene somebody still counts as looking at it."""


class Picture:
    """A BGR frame, compressed when the first browser asks for it."""

    def __init__(self, bgr: NDArray[np.uint8], number: int = 0) -> None:
        self._bgr = bgr.copy()
        self.number = number

    @cached_property
    def jpeg(self) -> bytes:
        (height, width, _), file = self._bgr.shape, io.BytesIO()
        image = Image.frombytes("RGB", (width, height), self._bgr.tobytes(), "raw", "BGR")
        image.save(file, "JPEG", quality=88)
        return file.getvalue()


@dataclass(frozen=True)
class Setting:
    """What the page needs that is no part of the game's state."""

    stop: str = ""
    """Why the arms have stopped. They say so themselves, whatever the game is doing."""
    speed: float | None = None
    """Of a simulation."""
    chip: int = 1
    takes_visitors: bool = False
    hides_the_scene: bool = False


@dataclass(frozen=True)
class Table:
    """The game as the person sees it."""

    state: TableState
    hole: tuple[str, ...] | None = None
    """None at a real table, where only the person knows their cards."""
    setting: Setting = Setting()
    seat: str = PERSON
    """Whose page it is. The state's `person` is that seat."""
    coaching: Coaching = field(default_factory=Coaching)


class Goodbye:
    """The server is closing, and nothing has gone wrong."""


class Feed:
    """One seat's. It keeps only the newest of each thing, so a slow browser delays nobody."""

    def __init__(
        self, seat: str, on_answer: Callable[[Answer], None], clock: Callable[[], float]
    ) -> None:
        self._seat, self._on_answer = seat, on_answer
        self._clock = clock
        self._changed = threading.Condition()
        self._coach = Coach(self._changed, self._refresh)
        self._state = TableState()
        self._hole: tuple[str, ...] | None = None
        self._setting, self._screen_play = Setting(), ScreenPlay()
        self._table = Table(self._state, seat=seat)
        self._lcd: Picture | None = None
        self._scene: Picture | None = None
        self._scene_asked_at = -math.inf
        self._answered = 0
        self._followers = 0
        self._closed = self._on_purpose = False

    @property
    def watched(self) -> bool:
        return self._clock() - self._scene_asked_at < WATCHED_SECONDS

    @property
    def table(self) -> Table:
        return self._table

    def show_state(self, state: TableState) -> None:
        with self._changed:
            self._state = state
            self._refresh()

    def show_hole(self, cards: Sequence[str]) -> None:
        with self._changed:
            self._hole = tuple(cards)
            self._refresh()

    def show_setting(self, **changes: Any) -> None:
        with self._changed:
            self._setting = replace(self._setting, **changes)
            self._refresh()

    def show_screen_play(self, play: ScreenPlay) -> None:
        self._screen_play = play
        self.show_setting(hides_the_scene=play.robot_sits_out)

    def show_lcd(self, picture: Picture) -> None:
        with self._changed:
            self._lcd = picture
            self._changed.notify_all()

    def show_scene(self, picture: Picture) -> None:
        with self._changed:
            self._scene = picture
            self._changed.notify_all()

    def answer(self, answer: Answer) -> None:
        """Pass on the first legal answer to the open prompt, and take the prompt off every page."""
        with self._changed:
            if self._answered and answer.prompt == self._answered:
                raise InputError("that question has been answered already; wait for the next one")
            if self._state.asked not in ("", self._seat):
                raise InputError("that question is for somebody else; wait for your turn")
            verify(self._table.state.prompt, answer)
            if answer.level not in ("", *self._state.levels):
                raise UnknownNameError("level", answer.level, self._state.levels)
            self._mark_answered(answer.prompt)
        try:
            self._on_answer(replace(answer, seen=False))
        except Exception:
            self._mark_answered(0)  # or the game would wait for an answer that nobody can give
            raise

    def start_coaching(self) -> None:
        with self._changed:
            if not self._table.coaching.offered:
                raise InputError("there is no hand of yours to go over; ask when one has ended")
            self._coach.start()

    def next_scene(self, after: int, patience: float) -> Picture | None:
        """The newest frame, unless it is still number `after` when `patience` seconds are up."""

        def unseen() -> Picture | None:
            scene = None if self._screen_play.robot_sits_out else self._scene
            return scene if scene and scene.number != after else None

        with self._changed:
            self._scene_asked_at = self._clock()
            self._changed.wait_for(lambda: unseen() or self._closed, patience)
            return unseen()

    def follow(self) -> Iterator[Table | Picture | Goodbye | None]:
        """The table and the LCD, now and at each change until `close`. None is a heartbeat."""
        sent: tuple[Table | None, Picture | None] = (None, None)

        def has_news() -> bool:
            return self._closed or (self._table, self._lcd) != sent

        with self._changed:
            self._followers += 1
        try:
            closed = False
            while not closed:
                with self._changed:
                    self._changed.wait_for(has_news, HEARTBEAT_SECONDS)
                    latest, closed = (self._table, self._lcd), self._closed
                yield from [new for new, old in zip(latest, sent) if new != old] or [None]
                sent = latest
            if self._on_purpose:
                yield Goodbye()
        finally:
            with self._changed:
                self._followers -= 1
                self._changed.notify_all()

    def close(self, patience: float, on_purpose: bool) -> None:
        """Give the followers `patience` seconds to send the game's last word."""
        with self._changed:
            self._coach.finish(_LAST_REVIEW_SECONDS if self._state.over else 0)
            self._closed, self._on_purpose = True, on_purpose
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._followers, patience)

    def _mark_answered(self, number: int) -> None:
        with self._changed:
            self._answered = number
            self._refresh()

    def _refresh(self) -> None:
        prompt = self._state.prompt
        if self._state.chore.number and self._hole is None:
            # No simulated person will do the chore and say so, which leaves both to the real one.
            chore, text = self._state.chore, self._state.activity
            prompt = replace(chore.prompt, kind=PromptKind.CHORE, text=text)
        chair = next((chair for chair in self._state.chairs if chair.name == self._seat), None)
        if chair and self._state.asked != self._seat and (self._state.asked or not chair.taken):
            prompt = Prompt()
        elif prompt.number == self._answered:
            prompt = Prompt()  # the answer is still on its way to the game
        elif prompt.number:
            self._answered = 0
        hole = self._screen_play.hole if self._screen_play.robot_sits_out else self._hole
        person = chair.state if chair else self._state.person
        state = replace(self._state, prompt=prompt, person=person)
        coaching = self._coach.notice(state, self._seat, "".join(hole or ()))
        self._table = Table(state, hole, self._setting, self._seat, coaching)
        self._changed.notify_all()
