"""Cards that are held up to a camera, one after another or a few at once."""

from __future__ import annotations

from collections import deque
from statistics import fmean
from typing import Iterable

from baxter_poker.holdem.cards import Card
from baxter_poker.vision.agreement import SURE
from baxter_poker.vision.sighting import Image, Reader, SeenCard, Sighting

_WINDOW, _VOTES = 4, 3
"""A card is agreed on when so many of the last frames are sure, and gone when none has it."""
_UNCLEAR_FRAMES = 6


class Showing:
    """Follows frames that are `video.PERIOD` apart. A card that stays in view is taken once."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._image: Image | None = None
        self._latest: deque[Sighting] = deque(maxlen=_WINDOW)
        self._taken: set[Card] = set()
        self._unclear_for = 0

    def see(self, image: Image) -> Sighting:
        sighting = self._latest[-1] if image is self._image else self._reader.read(image)
        self._image = image
        self._latest.append(sighting)
        # What cannot be read may be the same card still, blurred or half covered.
        if not any(frame.unread and not frame.cards for frame in self._latest):
            self._taken &= {seen.card for frame in self._latest for seen in frame.cards}
        new = [seen for seen in sighting.cards if seen.card not in self._taken]
        unclear = bool(new or (sighting.unread and not sighting.cards)) and not self.agreed()
        self._unclear_for = self._unclear_for + 1 if unclear else 0
        return sighting

    @property
    def unreadable(self) -> bool:
        """Whether a card has been held up for over a second, and the frames do not agree on it."""
        return self._unclear_for >= _UNCLEAR_FRAMES

    def agreed(self) -> list[SeenCard]:
        """Those in view that have not been taken, from left to right."""
        sure = [seen for frame in self._latest for seen in frame.cards if seen.confidence >= SURE]
        agreed = []
        for seen in self._latest[-1].cards:
            votes = [vote.confidence for vote in sure if vote.card == seen.card]
            if len(votes) >= _VOTES and seen.card not in self._taken:
                agreed.append(seen._replace(confidence=fmean(votes)))
        return agreed

    def take(self, cards: Iterable[SeenCard]) -> None:
        self._taken.update(seen.card for seen in cards)
