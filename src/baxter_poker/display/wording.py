"""The words that the person reads, on the LCD and the page: deeds, results and stops."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.holdem.evaluator import hand_name
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.robot import Cause
from baxter_poker.interfaces.seats import Seat

_CAUSES = {
    Cause.ESTOP: "E-stop, or not enabled",
    Cause.CUFF: "a cuff was held",
    Cause.COLLISION: "an arm hit something",
    Cause.NO_STATE: "lost touch with the robot",
    Cause.DEAD_NODE: "a node stopped",
    Cause.PAUSE: "paused",
    Cause.HAND: "a hand is over the table",
    Cause.BLIND: "I cannot see the table",
}


def notice(status: ArmStatus) -> str:
    """What the arms are doing, or why they are not."""
    causes = "; ".join(_CAUSES[cause] for cause in status.causes)
    return {
        Motion.RESTING: "",
        Motion.MOVING: "Arms moving: keep clear",
        Motion.WAITING: f"Waiting: {causes}",
        Motion.STOPPED: f"Stopped until the operator resumes: {causes}",
    }[status.motion]


def deed(seat: Seat, words: str) -> str:
    verb, *rest = words.split()
    return " ".join(["Baxter", f"{verb}s", *rest] if seat.is_robot else ["You", verb, *rest])


def result(hand: Hand, seats: Sequence[Seat]) -> str:
    net = hand.net()
    if not any(net):
        return "We split the pot"
    winner = net.index(max(net))
    won = deed(seats[winner], f"win {net[winner]}")
    if hand.phase is Phase.FOLDED:
        return won
    name = hand_name(hand.holes[winner] + hand.board)
    article = "a " if name.endswith(("straight", "flush", "house")) or name == "pair" else ""
    return f"{won} with {article}{name}"
