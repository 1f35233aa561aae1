"""Counting a stack, by the seams between its chips where they show, and by its height."""

from __future__ import annotations

import cmath
import math
from itertools import groupby
from typing import NamedTuple, Sequence

import numpy as np
from numpy.typing import NDArray

from baxter_poker.vision.chips import Chip
from baxter_poker.vision.networks import Network, Numbers, StackOutput, plain_input, sigmoid
from baxter_poker.vision.pyramid import Pyramid
from baxter_poker.vision.sides import ROWS_ABOVE, ROWS_PER_CHIP, Side

_ROWS = (56, 104, 176)
"""A longer side is unrolled only if the stack nearly fills the shorter."""
_SURELY_ALONE = -1.5
_LEAST_EVIDENCE, _HOPELESS = 4.8, 0.0
_UPRIGHT = 0.2
"""How far to trust that stacks stand upright in the picture."""
_LOOKS = 3
_TOP_SPREAD, _FOOT_SPREAD = 1.0, 0.9
"""In rows: how far out the rim, and the network's idea of the foot, may be."""
_PITCH_SPREAD = 0.08
_SEAM_WEIGHT = 0.8
_TAPERS = np.linspace(-0.04, 0.1, 8)
"""Perspective makes the upper chips look thicker than the lower."""
_SLIPS = np.linspace(-2, 2, 9)
_CHANGE_OF_COLOUR = 2.0
"""The log-odds against a chip's being of another colour than the one above it."""
_STRAY_COLOUR = 4.0
"""Those against a colour that is not of the set."""


class Stack(NamedTuple):
    chips: list[Chip]
    """From the top down."""

    def hides(self, chip: Chip) -> bool:
        """Whether a chip that was found by itself is only a part of this stack's side."""
        return any(abs(under.rim.offset_of(chip.rim.centre)) < 0.55 for under in self.chips[1:])

    def is_the_whole_of(self, other: Stack) -> bool:
        return self.hides(other.chips[0]) and self.chips[0].odds > other.chips[0].odds / 2


def read_stacks(
    network: Network, pyramid: Pyramid, tops: Sequence[Chip], priors: Sequence[float]
) -> list[Chip]:
    """These chips, and all that are under them. `priors` are the log-odds of each colour."""
    stacks: list[Stack] = []
    for top in sorted(tops, key=lambda top: -top.odds):
        if not any(stack.hides(top) for stack in stacks):
            new = _stack(network, pyramid, top, priors)
            stacks = [stack for stack in stacks if not new.is_the_whole_of(stack)] + [new]
    return [chip for stack in stacks for chip in stack.chips]


def _stack(network: Network, pyramid: Pyramid, top: Chip, priors: Sequence[float]) -> Stack:
    if top.stacked < _SURELY_ALONE:
        return Stack([top])
    side, lengths = Side.under(top.rim, _down(top)), list(_ROWS)
    for look in range(_LOOKS):
        while True:
            picture = side.unrolled(pyramid, lengths[0])
            rows = _both_ways(network(plain_input([picture, picture[:, ::-1]])))
            foot = _foot(rows)
            if foot < 0.7 * lengths[0] or len(lengths) == 1:
                break
            del lengths[0]
        if _evidence(top, rows, foot) < _HOPELESS:
            return Stack([top])
        if look < _LOOKS - 1:
            side = _centred(side, rows, foot)
    seams = count_seams(rows, foot, top.stacked)
    if len(seams) == 2 or _evidence(top, rows, foot) < _LEAST_EVIDENCE:
        return Stack([top])
    layers = [rows[round(a) : max(round(b), round(a) + 1)] for a, b in zip(seams, seams[1:])]
    return Stack(_coloured(top, side, seams, [layer.mean(axis=0) for layer in layers], priors))


def _evidence(top: Chip, rows: Numbers, foot: float) -> float:
    """That what is beside a chip is a stack's side, and not a shadow or a neighbour."""
    side, down = rows[ROWS_ABOVE : max(round(foot), ROWS_ABOVE + 1)], _down(top)
    seams = np.hypot(*side[:, StackOutput.PHASE].T).mean() - 0.5
    askew = 1 - down.imag / abs(down)
    return float(side[:, StackOutput.INSIDE].mean() + 1.5 * top.stacked + 10 * seams - 2 * askew)


def _down(top: Chip) -> complex:
    """The flatter a rim is, the more surely its stack lies along its short axis."""
    rim, seen = top.rim, top.down / abs(top.down)
    short = 1j * cmath.exp(0.5j * cmath.phase(rim.radius * rim.squash))
    way = math.copysign(1, (short.conjugate() * (seen + _UPRIGHT * 1j)).real)
    return seen + way * short * 40 * abs(rim.squash / rim.radius) ** 2


def _both_ways(outputs: Numbers) -> Numbers:
    """The mean of what was said of a side and of its mirror image."""
    outputs[1, :, StackOutput.ASIDE] *= -1
    return np.asarray(outputs.mean(axis=0))


def _foot(rows: Numbers) -> float:
    """The row at which the stack ends: the likeliest, and then to a fraction."""
    inside = rows[:, StackOutput.INSIDE]
    last = max(int(inside.clip(-6, 3).cumsum().argmax()), ROWS_ABOVE)
    return last - 3.5 + float(sigmoid(inside[last - 3 : last + 5]).sum())


def _centred(side: Side, rows: Numbers, foot: float) -> Side:
    """Shifted and turned, so that the stack runs down its middle."""
    span = slice(ROWS_ABOVE, max(round(foot), ROWS_ABOVE + 2))
    depths, aside = side.depths(len(rows))[span], rows[span, StackOutput.ASIDE] / 5
    spread = depths - depths.mean()
    lean = float((spread * aside).mean() / (spread.var() + 0.02))  # a low stack tells little
    shift = float(aside.mean() - lean * depths.mean())
    return Side(side.rim.moved((0, shift, 0, 0, 0)).turned(math.atan(lean)))


def count_seams(rows: Numbers, foot: float, stacked: float = 0) -> NDArray[np.float64]:
    """The rows between which the chips lie, by the ladder that best fits all the evidence."""
    out, span = StackOutput, np.arange(ROWS_ABOVE, max(round(foot), ROWS_ABOVE + 1))
    pitch = ROWS_PER_CHIP * math.exp(rows[span, out.PITCH].mean() / 5)
    phases = rows[span, out.PHASE] @ np.array([1, 1j])
    slip, overrun, taper = (axis.ravel() for axis in np.meshgrid(_SLIPS, _SLIPS, _TAPERS))
    first = ROWS_ABOVE + slip
    height = np.maximum(foot + overrun - first, 0.5)
    share = (span - first[:, None]) / height[:, None]
    share -= taper[:, None] * share * (1 - share)
    misplaced = ((slip / _TOP_SPREAD) ** 2 + (overrun / _FOOT_SPREAD) ** 2) / 2

    def fit(count: int) -> tuple[float, int, int]:
        seen = (np.exp(-2j * np.pi * count * share) @ phases).real
        odd = (np.log(height / count / pitch) / _PITCH_SPREAD) ** 2 / 2
        scores = _SEAM_WEIGHT * seen - odd - misplaced + (count > 1) * stacked / 2
        return float(scores.max()), count, int(scores.argmax())

    about = (foot - ROWS_ABOVE) / pitch
    counts = range(max(math.floor(0.85 * about), 1), max(math.ceil(1.15 * about), 1) + 1)
    _, count, best = max(map(fit, counts))
    steps = np.linspace(0, 1, count + 1)
    seams = first[best] + height[best] * (steps + taper[best] * steps * (1 - steps))
    return np.asarray(seams.clip(0, len(rows) - 1))


def _coloured(
    top: Chip,
    side: Side,
    seams: NDArray[np.float64],
    layers: Sequence[Numbers],
    priors: Sequence[float],
) -> list[Chip]:
    """A chip for each layer. Those of a run of one colour share what was seen of them all."""
    evidence = np.array([layer[StackOutput.COLOUR] for layer in layers])
    evidence[0] += top.colours
    chips = []
    for run in colour_runs(evidence + np.maximum(priors, -_STRAY_COLOUR)):
        body = np.mean([layers[n][StackOutput.BODY] for n in run], axis=0).clip(0, 1)
        like = top._replace(colours=evidence[run].mean(axis=0), body=tuple(body.tolist()))
        if run[0] == 0:
            like = top._replace(colours=(2 * top.colours + like.colours) / 3)
        for number in run:
            depth = (seams[number] - seams[0]) * side.pitch / ROWS_PER_CHIP
            chips.append(like._replace(rim=side.rim.moved((depth, 0, 0, 0, 0))))
    return chips


def colour_runs(evidence: Numbers) -> list[list[int]]:
    """The likeliest runs of one colour, by Viterbi's method, from each layer's log-odds."""
    scores, paths = evidence[0], [[colour] for colour in range(evidence.shape[1])]
    for odds in evidence[1:]:
        best = int(scores.argmax())
        changed = scores[best] - _CHANGE_OF_COLOUR
        paths = [[*paths[c if scores[c] >= changed else best], c] for c in range(len(paths))]
        scores = np.maximum(scores, changed) + odds
    path = paths[int(scores.argmax())]
    return [list(run) for _, run in groupby(range(len(path)), path.__getitem__)]
