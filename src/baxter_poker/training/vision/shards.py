"""Scenes on disk, drawn once and trained on many times."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from typing import Callable, Sequence

import numpy as np

from baxter_poker.errors import InputError
from baxter_poker.files import write_atomically
from baxter_poker.training.vision.scenes import Scene
from baxter_poker.training.vision.stage import Mark
from baxter_poker.vision.poses import Kind, Pose

SCENES_PER_SHARD = 500

_VERSION = 3
_MARK = np.dtype(
    [
        ("scene", "i4"),
        ("kind", "i1"),
        ("label", "i1"),
        ("centre", "c8"),
        ("down", "c8"),
        ("visible", "f4"),
        ("card_centre", "c8"),
        ("body", "f4", 3),
        ("squash", "c8"),
        ("colour", "i1"),
        ("drop", "c8"),
        ("edge", "f4"),
        ("above", "i1"),
        ("beneath", "i1"),
    ]
)


def stock(
    folder: Path, count: int, make: Callable[[int], Scene], out_of_time: Callable[[], bool]
) -> list[Scene]:
    """Scenes by number, in whole shards: `count`, or as many as there was time to make."""
    scenes: list[Scene] = []
    for first in range(0, count, SCENES_PER_SHARD):
        path = folder / f"{first // SCENES_PER_SHARD:04}.npz"
        if not path.exists():
            if out_of_time():
                break
            print(f"Making {folder.name}: {first:,} of {count:,}...", file=sys.stderr)
            save_shard(path, [make(first + number) for number in range(SCENES_PER_SHARD)])
        scenes += load_shard(path)
    return scenes


def save_shard(path: Path, scenes: Sequence[Scene]) -> None:
    rows = [
        (number, mark.kind, mark.label, *mark.pose, *mark[3:])
        for number, scene in enumerate(scenes)
        for mark in scene.marks
    ]
    content = io.BytesIO()
    np.savez(
        content,
        version=_VERSION,
        jpegs=np.frombuffer(b"".join(scene.jpeg for scene in scenes), np.uint8),
        ends=np.cumsum([len(scene.jpeg) for scene in scenes]),
        marks=np.array(rows, _MARK),
    )
    write_atomically(path, content.getvalue())


def load_shard(path: Path) -> list[Scene]:
    with np.load(path) as stored:
        if stored["version"] != _VERSION:
            raise InputError(f"{path} is in format {stored['version']}; delete it to draw it again")
        jpegs = np.split(stored["jpegs"], stored["ends"][:-1])
        scenes = [Scene(jpeg.tobytes(), []) for jpeg in jpegs]
        for number, kind, label, centre, down, *rest in stored["marks"].tolist():
            visible, card, body, *chip = rest
            mark = Mark(Kind(kind), label, Pose(centre, down), visible, card, tuple(body), *chip)
            scenes[number].marks.append(mark)
    return scenes
