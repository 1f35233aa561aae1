"""The picture on Baxter's LCD: a face, and the facts of the game in type that carries."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from baxter_poker.display.expressions import BACKGROUND, EXPRESSIONS, GAZES, draw_expression
from baxter_poker.fonts import font

WIDTH, HEIGHT = 1024, 600

_TYPEFACE = "DejaVuSans-Bold"
_LINE_HEIGHT = 1.2
_SMALLEST_TYPE = 26
_TEXT, _MUTED, _GOLD, _PANEL = "#f4f6f8", "#aebccb", "#ffc94d", "#1e2b39"
_AMBER = "#ff9d2e"
_TURNS = {"person": ("YOUR TURN", _GOLD, BACKGROUND), "baxter": ("MY TURN", "#c62f3e", _TEXT)}


@dataclass(frozen=True)
class Screen:
    """All that the LCD shows."""

    mood: str = "neutral"
    """A key of `EXPRESSIONS`; any other looks neutral."""
    turn: str = ""
    """`baxter`, `person`, the title of one of the `people`, or nobody."""
    activity: str = ""
    pot: int = 0
    baxter_stack: int = 0
    person_stack: int = 0
    last_action: str = ""
    result: str = ""
    warning: str = ""
    """What the arms are doing, or why they are not. It takes the place of `last_action`."""
    gaze: str = ""
    """A key of `GAZES`; any other leaves the eyes to the mood."""
    words: str = ""
    """What a manner has Baxter say."""
    people: tuple[tuple[str, int], ...] = ()
    """Each one's title and stack, from Baxter's left. They take the place of `person_stack`."""


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def draw_screen(screen: Screen) -> NDArray[np.uint8]:
    """A 600x1024 BGR picture."""
    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    expression = EXPRESSIONS.get(screen.mood, EXPRESSIONS["neutral"])
    face = draw_expression(expression._replace(gaze=GAZES.get(screen.gaze, expression.gaze)))
    image.paste(face, ((WIDTH - face.width) // 2, 78))
    draw = ImageDraw.Draw(image)
    _draw_turn(draw, screen)
    if screen.warning:
        draw.rounded_rectangle(_Box(340, 8, 1004, 80), 16, _AMBER)
        _write(draw, screen.warning, _Box(352, 8, 992, 80), 38, BACKGROUND)
    else:
        _write(draw, screen.last_action, _Box(340, 10, 1000, 78), 38, _MUTED, flush_right=True)
    _draw_message(draw, screen)
    _draw_chips(draw, screen)
    return np.frombuffer(bytearray(image.tobytes("raw", "BGR")), np.uint8).reshape(HEIGHT, WIDTH, 3)


def _draw_turn(draw: ImageDraw.ImageDraw, screen: Screen) -> None:
    turns = {**_TURNS, **{title: (title.upper(), _GOLD, BACKGROUND) for title, _ in screen.people}}
    if screen.turn in turns:
        words, fill, ink = turns[screen.turn]
        badge = _Box(20, 14, 320, 74)
        draw.rounded_rectangle(badge, 30, fill)
        _write(draw, words, badge, 38, ink)


def _draw_message(draw: ImageDraw.ImageDraw, screen: Screen) -> None:
    whole = _Box(24, 348, 1000, 480)
    remark = screen.words and f"“{screen.words}”"
    news = ". ".join(filter(None, (screen.result, remark)))
    if news and screen.activity not in ("", screen.result):
        _write(draw, news, whole._replace(bottom=436), 50, _GOLD)
        _write(draw, screen.activity, whole._replace(top=436), 34, _TEXT)
    else:
        _write(draw, news or screen.activity, whole, 54, _GOLD if news else _TEXT)


def _draw_chips(draw: ImageDraw.ImageDraw, screen: Screen) -> None:
    draw.rectangle((0, 486, WIDTH, HEIGHT), _PANEL)
    counts = [("BAXTER", screen.baxter_stack, _TEXT), ("POT", screen.pot, _GOLD)]
    # The people face it, so the one on Baxter's left finds their own on the right.
    people = screen.people[::-1] or [("You", screen.person_stack)]
    counts += [(title.upper(), stack, _TEXT) for title, stack in people]
    for column, (label, chips, colour) in enumerate(counts):
        left, right = (WIDTH * edge // len(counts) for edge in (column, column + 1))
        _write(draw, label, _Box(left, 492, right, 526), 28, _MUTED)
        _write(draw, f"{chips:,}", _Box(left, 520, right, 598), 64, colour)


def _write(
    draw: ImageDraw.ImageDraw,
    text: str,
    box: _Box,
    largest: int,
    colour: str,
    flush_right: bool = False,
) -> None:
    size, lines = _fit(text, box.right - box.left, box.bottom - box.top, largest)
    x, anchor = (box.right, "rm") if flush_right else ((box.left + box.right) / 2, "mm")
    for row, line in enumerate(lines):
        y = (box.top + box.bottom) / 2 + (row - (len(lines) - 1) / 2) * size * _LINE_HEIGHT
        draw.text((x, round(y)), line, colour, font(_TYPEFACE, size), anchor)


def _fit(text: str, width: int, height: int, largest: int) -> tuple[int, list[str]]:
    """The largest type in which the text fits, and its lines. The smallest cuts the text short."""
    for size in [*range(largest, _SMALLEST_TYPE, -4), _SMALLEST_TYPE]:
        lines, room = _wrap(text, size, width), int(height / (size * _LINE_HEIGHT))
        if len(lines) <= room:
            return size, lines
    return size, [*lines[: room - 1], lines[room - 1][:-2] + "…"]


def _wrap(text: str, size: int, width: int) -> list[str]:
    """`textwrap` counts letters, so narrow its lines until the widest fits in pixels."""
    measure = font(_TYPEFACE, size).getlength
    letters = max(len(text), 1)
    while True:
        lines = textwrap.wrap(text, letters)
        widest = max(map(measure, lines), default=0)
        if widest <= width:
            return lines
        letters = int(letters * width / widest)
