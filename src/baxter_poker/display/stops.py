"""Why the arms have stopped, and what the operator should do about it."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.robot import Cause

_CAUSES = {
    Cause.ESTOP: "E-stop, or not enabled",
    Cause.CUFF: "a cuff was held",
    Cause.COLLISION: "an arm hit something",
    Cause.NO_STATE: "lost touch with the robot",
    Cause.DEAD_NODE: "{node} stopped",
    Cause.PAUSE: "paused",
    Cause.HAND: "a hand is over the table",
    Cause.BLIND: "I cannot see the table",
}
_REMEDIES = {
    Cause.ESTOP: "release the E-stop, and reset and enable the robot",
    Cause.CUFF: "let go of the cuff",
    Cause.COLLISION: "free the arm from what it has hit",
    Cause.NO_STATE: "check the robot's power and its network cable",
    Cause.DEAD_NODE: "wait for {node} to start again",
    Cause.HAND: "ask the person to take their hand back, or clear what lies over the line",
    Cause.BLIND: "uncover the hand cameras, and check the light",
}
_HOW_TO_ENABLE = " (rosrun baxter_tools enable_robot.py -r, and again with -e)"


def notice(status: ArmStatus) -> str:
    """What the arms are doing, or why they are not."""
    causes = "; ".join(_CAUSES[cause] for cause in status.causes).format(node=_named(status.nodes))
    return {
        Motion.RESTING: "",
        Motion.MOVING: "Arms moving: keep clear",
        Motion.WAITING: f"Waiting: {causes}",
        Motion.STOPPED: f"Stopped until the operator resumes: {causes}",
    }[status.motion]


def next_step(status: ArmStatus) -> str:
    """For the operator; empty unless the arms are held up."""
    if status.motion is Motion.WAITING:
        return f"{_remedies(status.causes, status)}. The arms go on by themselves"
    if status.motion is not Motion.STOPPED:
        return ""
    first = _remedies(status.lasting, status) or "check that the table is clear of hands"
    return f"{first}{_HOW_TO_ENABLE * (Cause.ESTOP in status.lasting)}. Then press Resume"


def why_not_resumed(status: ArmStatus) -> str:
    if status.motion is not Motion.STOPPED:
        return "nothing is stopped"
    return f"first {_remedies(status.lasting, status) or 'clear the table of hands'}"


def _remedies(causes: Sequence[Cause], status: ArmStatus) -> str:
    remedies = (_REMEDIES[cause] for cause in causes if cause in _REMEDIES)
    return "; ".join(remedies).format(node=_named(status.nodes))


def _named(nodes: Sequence[str]) -> str:
    return f"the {' and '.join(nodes)} node{'s' * (len(nodes) > 1)}" if nodes else "a node"
