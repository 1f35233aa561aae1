"""Asking the vision node's perception again what a bag says that it was asked. Needs no master."""

from __future__ import annotations

import json
from collections import deque
from pathlib import Path
from typing import Any, Iterator, NamedTuple, Tuple, get_type_hints

import cv2
import msgspec
import numpy as np
import rosbag

from baxter_poker.errors import InputError
from baxter_poker.geometry.kinematics import joint_names
from baxter_poker.geometry.poses import Array
from baxter_poker.interfaces.parts import Perception
from baxter_poker.perception.pipeline import CameraPerception, Frames
from baxter_poker.ros.drivers.cameras import intrinsics_of
from baxter_poker.ros.graph import names
from baxter_poker.ros.looks.recording import VERSION, to_json
from baxter_poker.table.layout import SIDES, Side, Table
from baxter_poker.table.spots import as_spot
from baxter_poker.wiring.vision import perception_for

_NEAR_ENOUGH = 0.001  # metres
_FREE_TO_CHANGE = ("confidences", "doubt")  # a doubt shows as no cards, however it is worded


class Reread(NamedTuple):
    seconds: float
    """From the start of the bag."""
    request: str
    recorded: Any
    today: Any
    same: bool


def reread(path: Path) -> Iterator[Reread]:
    try:
        with rosbag.Bag(path.open("rb")) as bag:
            yield from _reread(bag, path)
    except rosbag.ROSBagUnindexedException:
        raise InputError(f"{path} was not closed; mend it with `rosbag reindex`") from None
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}); name a bag") from None
    except (rosbag.ROSBagException, UnicodeError, msgspec.DecodeError) as error:
        raise InputError(f"{path} is no bag, or is damaged ({error}); record it again") from None


def _reread(bag: Any, path: Path) -> Iterator[Reread]:
    if not bag.get_message_count(names.LOOKS):
        raise InputError(f"{path} has no frames; record one with bag:=FILE bag_frames:=true")
    senses = _Senses(bag)
    perception: CameraPerception | None = None
    for _, look, time in bag.read_messages(names.LOOKS):
        if look.version > VERSION or look.request not in vars(Perception):
            raise InputError(f"{path} is of a later release; upgrade baxter_poker")
        senses.take(look)
        if perception is None or look.number == 1:  # the node was started again
            table = msgspec.json.decode(look.table, type=Table)
            lessons = perception.chip_lessons() if perception else {}  # the master kept them
            perception = perception_for(senses, table, look.robot_description, senses.angles)
            perception.recall_chips(lessons)
        answer = getattr(perception, look.request)(*_arguments(look))
        recorded, today = json.loads(look.answer), json.loads(to_json(answer))
        seconds = round(time.to_sec() - bag.get_start_time(), 2)
        yield Reread(seconds, look.request, recorded, today, _alike(recorded, today))


def _arguments(look: Any) -> Any:
    hints = get_type_hints(getattr(Perception, look.request))
    kinds: Any = tuple(kind for name, kind in hints.items() if name != "return")
    shape: Any = Tuple[kinds] if kinds else tuple
    return msgspec.json.decode(look.arguments, type=shape, dec_hook=as_spot)


def _alike(recorded: Any, today: Any) -> bool:
    """Keys that a later release has added are not compared."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        return all(_alike(recorded[k], today.get(k)) for k in recorded if k not in _FREE_TO_CHANGE)
    if isinstance(recorded, list) and isinstance(today, list):
        return len(recorded) == len(today) and all(map(_alike, recorded, today))
    if isinstance(recorded, float) and isinstance(today, float):
        return abs(recorded - today) <= _NEAR_ENOUGH
    return bool(recorded == today)


class _Senses:
    """The cameras and the joints, as they were during one look."""

    def __init__(self, bag: Any) -> None:
        self._bag = bag
        self._times = {_key(m.header): time for _, m, time in bag.read_messages(names.LOOKED_AT)}

    def take(self, look: Any) -> None:
        self._shots = deque(zip(look.frames, look.camera_infos))
        self._joints = {
            side: deque(state.position for state in look.joints if state.name == joint_names(side))
            for side in SIDES
        }

    def frames(self, side: str) -> Frames:
        while self._shots and self._shots[0][0].frame_id == f"{side}_hand_camera":
            header, info = self._shots.popleft()
            if (image := self._picture(header)) is not None:
                yield image, intrinsics_of(info)

    def angles(self, side: Side) -> Array:
        states = self._joints[side]
        return np.array(states.popleft() if len(states) > 1 else states[0])

    def _picture(self, header: Any) -> Any:
        """None if the bag has lost it."""
        if (time := self._times.get(_key(header))) is not None:
            for _, frame, _ in self._bag.read_messages(names.LOOKED_AT, time, time):
                if _key(frame.header) == _key(header) and frame.data:
                    return cv2.imdecode(np.frombuffer(frame.data, np.uint8), cv2.IMREAD_COLOR)
        return None


def _key(header: Any) -> tuple[str, int]:
    return header.frame_id, header.stamp.to_nsec()
