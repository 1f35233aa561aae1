"""What the joints' encoders say: whole counts, and never the same twice."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Iterator, Sequence

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.geometry.poses import Array

COUNT = math.tau / 2**14
_BLOCK = 1000  # readings drawn at a time
_SPEED_WINDOW = 0.05  # seconds: the robot's velocities are as noisy as differences over this long
_RESTING = 0.02  # rad: a recorded joint that ranges over less was left alone
_DRIFT_WINDOW = 21  # readings


class Encoders:
    def __init__(
        self, jitters: Sequence[float], rng: np.random.Generator, recorded: Sequence[Array] = ()
    ) -> None:
        """`jitters` are in counts. Those that are not 0 give way to any `recorded` tracks."""
        self._counting = np.array(jitters) > 0
        self._noises = _replayed(recorded, jitters, rng) if recorded else _drawn(jitters, rng)

    def read(self, angles: Array, speeds: Array) -> tuple[Array, Array]:
        noise = next(self._noises)
        counted = np.rint((angles + noise) / COUNT) * COUNT
        return np.where(self._counting, counted, angles), speeds + noise / _SPEED_WINDOW


def recorded_jitter(folder: Path) -> list[Array]:
    """In radians, for each resting joint in a folder of logs by the SDK's `joint_recorder.py`."""
    tracks = []
    for file in sorted(folder.glob("*.csv")):
        try:
            log = np.loadtxt(file, delimiter=",", skiprows=1, ndmin=2)
        except (OSError, ValueError) as error:
            raise InputError(f"{file} is no joint log ({error}); move it away") from None
        for angles in log.T[1:] if len(log) > _DRIFT_WINDOW else ():
            if 0 < np.ptp(angles) < _RESTING:
                drift = np.convolve(angles, np.ones(_DRIFT_WINDOW) / _DRIFT_WINDOW, "valid")
                tracks.append(angles[_DRIFT_WINDOW // 2 :][: len(drift)] - drift)
    if not tracks:
        raise InputError(f"{folder} has no .csv log of a resting joint; name a folder that has")
    return tracks


def _drawn(jitters: Sequence[float], rng: np.random.Generator) -> Iterator[Array]:
    # Rounding to whole counts adds a twelfth to the variance.
    deviations = COUNT * np.sqrt(np.maximum(np.square(jitters) - 1 / 12, 0))
    while True:
        yield from rng.standard_normal((_BLOCK, len(jitters))) * deviations


def _replayed(
    tracks: Sequence[Array], jitters: Sequence[float], rng: np.random.Generator
) -> Iterator[Array]:
    own = [tracks[joint % len(tracks)] for joint in range(len(jitters))]
    while True:
        stretches = [np.resize(np.roll(track, rng.integers(len(track))), _BLOCK) for track in own]
        yield from np.column_stack(stretches) * np.sign(jitters)
