"""The opponents that the page offers, chosen from the league table in docs/measurements.md."""

from __future__ import annotations

from typing import Mapping

from baxter_poker.holdem.betting import Game

LEVELS: Mapping[Game, Mapping[str, str]] = {
    Game.LIMIT: {"easy": "ichen", "medium": "cfr", "hard": "adaptive"},
    Game.NO_LIMIT: {"easy": "ichen", "medium": "tight-aggressive", "hard": "cases"},
}
