import cv2
import numpy as np
import pytest

from baxter_poker.holdem.cards import parse_card
from baxter_poker.sim.world.artwork import card_picture, chip_picture


class Cloth:
    """A picture of a table, on which to lay the simulator's cards and chips."""

    def __init__(self, width=800, height=500):
        self.image = np.full((height, width, 3), (60, 100, 40), np.uint8)

    def card(self, name, centre, degrees=0, height=190, face_up=True):
        picture = np.hsplit(card_picture(parse_card(name)), 2)[not face_up]
        return self._lay(picture, np.ones(picture.shape[:2]), centre, degrees, height)

    def chip(self, colour, centre, tint=(0, 1, 2)):
        """`tint` picks which of its red, green and blue goes in each channel."""
        picture = np.hsplit(chip_picture(colour), 2)[0][..., list(tint)]
        radius = len(picture) // 2
        mask = cv2.circle(np.zeros(picture.shape[:2]), (radius, radius), radius - 1, 1, -1)
        return self._lay(picture, mask, centre, 0, 70)

    def _lay(self, rgb, mask, centre, degrees, height):
        middle = np.array(mask.shape[::-1]) / 2
        move = cv2.getRotationMatrix2D(tuple(middle), degrees, height / len(mask))
        move[:, 2] += centre - middle
        size = self.image.shape[1::-1]
        picture = cv2.warpAffine(cv2.blur(rgb[..., ::-1], (2, 2)), move, size)
        np.copyto(self.image, picture, where=cv2.warpAffine(mask, move, size)[..., None] > 0.99)
        return self


@pytest.fixture
def cloth():
    return Cloth
