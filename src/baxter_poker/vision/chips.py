"""The second look at chips: each rim is fitted, and then believed or not, and named."""

from __future__ import annotations

import cmath
import math
from itertools import compress
from statistics import median
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from baxter_poker.vision.finder import Candidate, distinct, followers
from baxter_poker.vision.networks import CHIP_COLOURS, ChipOutput, Network, Numbers, plain_input
from baxter_poker.vision.poses import Pose
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.rims import Rim, distances, unrolled
from baxter_poker.vision.windows import BARE

SURE = 3.0
"""The log-odds of a chip by which others may be judged."""

_MOST_CANDIDATES = 400
_CLEAR_HEAT = 0.3
_HOPELESS = -3.0
_LEAST_RADIUS = 7
"""In pixels."""
_FLATTEST = 0.8
_SETTLED = 5.0
_SMALL_CORRECTION = 0.12
_TURNS = (0, 2.05, 4.1)
"""Ways to unroll a chip that is not clear. Their readings are averaged."""
_HEAT_WEIGHT = 0.25
_NEIGHBOURS = 5
_AROUND = [cmath.rect(1.2, math.pi * sixth / 3) for sixth in range(6)]
"""Where to look for a chip that lies under another, in radii."""
_HUDDLED = 2.2
"""In radii. A chip with something this near is in a huddle."""
_UNSEEN = -1.0
"""The support of a place at which the finder saw nothing."""
_FAINT_APART = 0.4
_SWOLLEN = 0.08
"""As a share of the radius."""
_PROBES = np.outer([0.6, 0.9, 1.2], np.exp(2j * np.pi * np.arange(16) / 16)).ravel()
_BLURRED = 1.15
"""In radii. Nearer to a chip than this, the table has some of its colour."""
_LONGEST_STEP = np.array([0.6, 0.6, 0.4, 0.35, 0.35])


class Chip(NamedTuple):
    rim: Rim
    support: float = 0
    """What the finder's heat adds to `odds`."""
    odds: float = 0
    """The log-odds that it is a chip."""
    colours: Numbers = np.zeros(len(CHIP_COLOURS), np.float32)
    """The log-odds of each of `CHIP_COLOURS`."""
    body: tuple[float, ...] = ()
    """Its blue, green and red in white light, from 0 to 1."""
    correction: float = 0
    """How far the last look moved the rim."""
    stacked: float = -math.inf
    """The log-odds that it is the top of a stack."""
    down: complex = 1j
    """The way in the picture in which its edge shows."""

    @property
    def pose(self) -> Pose:
        return self.rim.pose

    @property
    def confidence(self) -> float:
        return 0.5 + 0.5 * math.tanh(self.odds / 2)


def read_chips(
    network: Network,
    pyramid: Pyramid,
    candidates: Sequence[Candidate],
    expected: Sequence[Chip] = (),
) -> list[Chip]:
    """All that may be chips. The clear ones give the size and slant at which to look for more.

    Those that are `expected` have the `support` of some other evidence than the finder's.
    """

    def look(chips: Sequence[Chip], turns: Sequence[float] = (0,)) -> list[Chip]:
        if not chips:
            return []
        rims = [chip.rim.turned(turn) for chip in chips for turn in turns]
        outputs = network(plain_input(unrolled(pyramid, rims))).reshape(len(chips), len(turns), -1)
        odds = outputs[..., ChipOutput.REAL].mean(axis=1) + [chip.support for chip in chips]
        hopeful = odds > _HOPELESS
        seen = _decoded(list(compress(chips, hopeful)), outputs[hopeful])
        return [chip for chip in seen if _may_be_one(chip.rim)]

    def again(chips: Sequence[Chip], turns: Sequence[float] = (0,)) -> list[Chip]:
        settled = [chip for chip in chips if _is_settled(chip)]
        return apart(settled + look([chip for chip in chips if not _is_settled(chip)], turns), 0.4)

    shapes = sorted({found.aspect for found in candidates})
    by_shape = ([found for found in candidates if found.aspect == shape] for shape in shapes)
    likely = [c for some in by_shape for c in distinct(some, 0.15, ratio=1.3)[:_MOST_CANDIDATES]]
    clear = [_proposed(found) for found in likely if found.confidence >= _CLEAR_HEAT]
    chips = again(apart(look([*clear, *expected]), 0.3))
    swollen, halves = _swollen([chip for chip in chips if chip.odds > SURE])
    chips = [chip for chip in chips if all(chip is not other for other in swollen)]
    sure = [chip.rim for chip in chips if chip.odds > SURE]
    if sure:
        places = halves + _faint(sure, [_proposed(found) for found in likely])
        chips = again(apart(chips + look(_off_the_bare_table(pyramid, places, sure)), 0.3))
    chips = again(chips)
    chips += [chip for chip in swollen if not any(_replaces(new, chip) for new in chips)]
    return again(apart(chips, 0.3), _TURNS)


def apart(chips: Sequence[Chip], radii: float, ratio: float = 1.4) -> list[Chip]:
    """The surest of those whose rims are within `radii`, and a `ratio` of size, of each other."""
    if len(chips) < 2:
        return list(chips)
    ranked = sorted(chips, key=lambda chip: -chip.odds)
    rims, sizes = [chip.rim for chip in ranked], np.log([abs(chip.rim.radius) for chip in ranked])
    near = distances(rims, [rim.centre for rim in rims]) < radii
    alike = abs(sizes - sizes[:, None]) < math.log(ratio)
    return [ranked[group[0]] for group in followers(near & alike)]


def usual_rim(rims: Sequence[Rim], centre: complex) -> Rim:
    """What a chip at `centre` should look like, by the nearest, which share its perspective."""
    near = sorted(rims, key=lambda rim: abs(rim.centre - centre))[:_NEIGHBOURS]
    squashes = [rim.squash * rim.radius / abs(rim.radius) for rim in near]
    squash = complex(median(s.real for s in squashes), median(s.imag for s in squashes))
    return Rim(centre, median(abs(rim.radius) for rim in near), squash)


def _proposed(found: Candidate) -> Chip:
    support = _HEAT_WEIGHT * found.support
    radius, squash = (found.pose.size * (1 + way * found.aspect) / 4 for way in (1, -1))
    return Chip(Rim(found.pose.centre, radius, squash), support, odds=support)


def _swollen(sure: Sequence[Chip]) -> tuple[list[Chip], list[Chip]]:
    """Rims that are larger than their neighbours', and two of the usual shape to try in each.

    Such a rim has often taken in a second chip, or the side of its stack.
    """
    swollen, halves = [], []
    for chip in sure if len(sure) > 1 else ():
        usual = usual_rim([other.rim for other in sure if other is not chip], chip.rim.centre)
        *_, growth, across, askew = usual.step_to(chip.rim)
        stretch = complex(across, askew)
        if growth > _SWOLLEN and abs(stretch) > _SWOLLEN:
            reach = cmath.rect(math.exp(growth) + abs(stretch) - 1, cmath.phase(stretch) / 2)
            ends = (Rim(usual.at(way * reach), *usual[1:]) for way in (1, -1))
            halves += [Chip(rim, chip.support) for rim in ends]
            swollen.append(chip)
    return swollen, halves


def _replaces(new: Chip, swollen: Chip) -> bool:
    inside = abs(swollen.rim.offset_of(new.rim.centre)) < 0.6
    smaller = 0.6 < abs(new.rim.radius / swollen.rim.radius) < 1 - _SWOLLEN / 2
    return inside and smaller and new.odds > SURE


def _faint(sure: Sequence[Rim], proposed: Sequence[Chip]) -> list[Chip]:
    """Rims of the usual shape where the finder saw something, and all round each huddle."""
    faint = []
    for chip in _away_from(sure, proposed):
        usual = usual_rim(sure, chip.rim.centre)
        if 0.55 < chip.pose.size / usual.pose.size < 1.8:
            faint.append(chip._replace(rim=usual))
    gaps = distances(sure, [rim.centre for rim in sure] + [chip.rim.centre for chip in faint])
    for rim in compress(sure, ((gaps > 0.6) & (gaps < _HUDDLED)).any(axis=1)):
        faint += [Chip(Rim(rim.at(at), *rim[1:]), _UNSEEN, -math.inf) for at in _AROUND]
    return apart(_away_from(sure, faint), _FAINT_APART)[:_MOST_CANDIDATES]


def _away_from(rims: Sequence[Rim], chips: Sequence[Chip]) -> list[Chip]:
    return list(compress(chips, distances(rims, [c.rim.centre for c in chips]).min(axis=0) > 0.5))


def _off_the_bare_table(pyramid: Pyramid, chips: Sequence[Chip], sure: Sequence[Rim]) -> list[Chip]:
    """Those round whose rim anything shows but the `sure` chips and one plain colour."""
    if not chips:
        return []
    centre, radius, squash = np.array([chip.rim for chip in chips], np.complex64).T[..., None]
    points = centre + radius * _PROBES + squash * _PROBES.conj()
    open_ = distances(sure, points.ravel()).min(axis=0).reshape(*points.shape, 1) > _BLURRED
    colours = pyramid.sampled(points, 0.5).astype(np.int16)
    spread = np.where(open_, colours, 0).max(axis=1) - np.where(open_, colours, 255).min(axis=1)
    return list(compress(chips, (spread.max(axis=1) > BARE) | ~open_.any(axis=(1, 2))))


def _may_be_one(rim: Rim) -> bool:
    radius, squash = abs(rim.radius), abs(rim.squash)
    return radius + squash > _LEAST_RADIUS and squash < _FLATTEST * radius


def _is_settled(chip: Chip) -> bool:
    second, first = sorted(chip.colours.tolist())[-2:]
    return min(chip.odds, first - second) > _SETTLED and chip.correction < _SMALL_CORRECTION


def _decoded(chips: Sequence[Chip], outputs: Numbers) -> Iterator[Chip]:
    """`outputs` has a row for each chip and each of its turns."""
    out, means = ChipOutput, outputs.mean(axis=1)
    steps = (outputs[:, 0, out.STEP] / 10).clip(-_LONGEST_STEP, _LONGEST_STEP).tolist()
    turns = np.exp(1j * np.array(_TURNS[: outputs.shape[1]]))
    downs = ((outputs[..., out.DOWN] @ np.array([1, 1j])) @ turns).tolist()
    bodies = means[:, out.BODY].clip(0, 1).tolist()
    for chip, mean, step, down, body in zip(chips, means, steps, downs, bodies):
        yield Chip(
            chip.rim.moved(step),
            chip.support,
            float(mean[out.REAL]) + chip.support,
            mean[out.COLOUR],
            tuple(body),
            math.hypot(*step),
            float(mean[out.STACKED]),
            chip.rim.at(down) - chip.rim.centre or 1j,
        )
