"""The released name of `display.face`."""

from baxter_poker.display.face import Screen, draw_screen

__all__ = ["Screen", "draw_screen"]
