"""Scenes are drawn here, so that they owe nothing to the simulator's deck or cloth."""

import math

import cv2
import numpy as np
import pytest

from baxter_poker.geometry.intrinsics import Intrinsics
from baxter_poker.interfaces.goals import Vector
from baxter_poker.perception.piece_locator import Locator

LENS = Intrinsics(
    np.array([[403.0, 0, 300], [0, 403, 330], [0, 0, 1]]), np.array([0.03, -0.08, 0, 0, 0])
)
BELOW = (0.012, -0.038)
TABLE_DEPTH, CHIP = 0.147, 0.0033
WHITE, BLACK, RED, GREEN = (235, 235, 235), (25, 25, 25), (30, 30, 190), (50, 110, 20)
BLUE = (170, 70, 30)
AROUND = np.exp(1j * np.linspace(0, math.tau, 60))
CORNERS = np.array([1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j])


class Scene:
    def __init__(self, cloth):
        self.image = np.full((420, 640, 3), cloth, np.uint8)

    def fill(self, outline, depth, colour):
        points = np.column_stack([outline.real, outline.imag, np.zeros(len(outline))])
        pixels = LENS.project(points + np.array([*BELOW, depth]))
        cv2.fillPoly(self.image, [(pixels * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)

    def stack(self, at, count, colour):
        for level in range(1, count + 1):
            depth = TABLE_DEPTH - level * CHIP
            self.fill(at + 0.0195 * AROUND, depth + 0.002, tuple(n * 0.6 for n in colour))
            self.fill(at + 0.0195 * AROUND, depth, colour)
        self.fill(at + 0.012 * AROUND, depth, (90, 180, 200))

    def card(self, at, turn, back, border):
        def box(width, length, x=0, y=0):
            corners = (CORNERS.real * width + 1j * CORNERS.imag * length) / 2
            return at + (corners + complex(x, y)) * np.exp(1j * math.radians(turn))

        self.fill(box(0.063, 0.088), TABLE_DEPTH, WHITE)
        self.fill(box(0.063 - 2 * border, 0.088 - 2 * border), TABLE_DEPTH, back)
        for x, y in np.random.default_rng(0).uniform(-1, 1, (60, 2)) * (0.023, 0.035):
            self.fill(box(0.004, 0.004, x, y), TABLE_DEPTH, WHITE)

    def miss(self, table, chips=0):
        for depth in np.linspace(0.065, 0.04, 6):
            self.fill(0.009 * AROUND, depth, (60, 50, 50))
        noisy = self.image + np.random.default_rng(0).normal(0, 3, self.image.shape)
        expected = Vector(*BELOW, TABLE_DEPTH - chips * CHIP)
        return Locator(table).miss(noisy.clip(0, 255).astype(np.uint8), LENS, expected, chips > 0)


@pytest.mark.parametrize(
    ("cloth", "colour", "count", "off"),
    [
        (GREEN, WHITE, 16, 0.004 - 0.006j),
        (GREEN, BLACK, 1, -0.015 + 0.008j),
        (WHITE, RED, 9, 0.012 + 0.012j),
        (BLACK, BLUE, 5, -0.003 - 0.014j),
        (RED, GREEN, 12, 0.017 + 0j),
    ],
)
def test_the_top_chip_is_found_between_other_stacks(table, cloth, colour, count, off):
    scene = Scene(cloth)
    scene.stack(off - 0.06, 3, RED)
    scene.stack(off + 0.06, 16, WHITE)
    scene.stack(off, count, colour)
    miss = scene.miss(table, count)
    assert abs(complex(miss.x, miss.y) - off) < 0.002


@pytest.mark.parametrize(
    ("cloth", "back", "border", "turn", "off"),
    [
        (GREEN, RED, 0.004, 0, 0.01 - 0.012j),
        (WHITE, BLUE, 0.004, 9, -0.014 + 0.005j),
        (BLUE, BLUE, 0.003, -12, 0.006 + 0.016j),
        (GREEN, BLACK, 0, 5, -0.008 - 0.008j),
    ],
)
def test_a_card_is_found_beside_another_and_under_the_cup(table, cloth, back, border, turn, off):
    scene = Scene(cloth)
    scene.card(off - 0.08, 0, back, border)
    scene.card(off, turn, back, border)
    miss = scene.miss(table)
    assert abs(complex(miss.x, miss.y) - off) < 0.004


def test_a_neighbour_is_not_taken_for_a_missing_piece(table):
    chips, cards = Scene(GREEN), Scene(GREEN)
    chips.stack(0.05, 8, RED)
    cards.card(-0.07, 0, RED, 0.004)
    assert chips.miss(table, 8) is cards.miss(table) is None


@pytest.mark.parametrize("chips", [0, 6])
def test_nothing_is_found_in_the_dark_or_in_clutter(table, chips):
    dark, clutter = Scene((6, 6, 6)), Scene(GREEN)
    blotches = np.random.default_rng(1).integers(256, size=(42, 64, 3), dtype=np.uint8)
    clutter.image = cv2.resize(blotches, (640, 420), interpolation=cv2.INTER_CUBIC)
    assert dark.miss(table, chips) is clutter.miss(table, chips) is None
