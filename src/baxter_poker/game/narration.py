"""The game in the words that the person reads."""

from __future__ import annotations

from typing import Sequence

from baxter_poker.game.state import BAXTER, SeatState
from baxter_poker.holdem.betting import Action
from baxter_poker.holdem.cards import Cards, format_cards
from baxter_poker.holdem.evaluator import hand_name
from baxter_poker.holdem.hand import Hand, Phase
from baxter_poker.robot.goals import ArmStatus, Motion
from baxter_poker.robot.protocol import Cause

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


def posting(who: str, blind: int) -> str:
    return _sentence(who, f"post {blind}")


def acting(who: str, action: Action) -> str:
    return _sentence(who, str(action))


def showing(who: str, hole: Cards) -> str:
    return _sentence(who, f"show {format_cards(hole)}")


def result(hand: Hand, seats: Sequence[str]) -> str:
    net = hand.net()
    if not any(net):
        return "We split the pot"
    winner = net.index(max(net))
    won = _sentence(seats[winner], f"win {net[winner]}")
    if hand.phase is Phase.FOLDED:
        return won
    name = hand_name(hand.holes[winner] + hand.board)
    article = "a " if name.endswith(("straight", "flush", "house")) or name == "pair" else ""
    return f"{won} with {article}{name}"


def seat_state(hand: Hand, seat: int, shown: bool) -> SeatState:
    actions = [
        move.action for move in hand.moves if (move.seat, move.street) == (seat, hand.street)
    ]
    hole = hand.holes[seat] if shown else ()
    return SeatState(
        stack=hand.stacks[seat],
        bet=hand.bets[seat],
        has_button=seat == len(hand.stacks) - 1,
        folded=hand.folded[seat],
        last_action=str(actions[-1]) if actions else "",
        shown=tuple(map(repr, hole)),
        hand_name=hand_name(hole + hand.board) if hole else "",
    )


def _sentence(who: str, deed: str) -> str:
    verb, *rest = deed.split()
    return " ".join(["Baxter", f"{verb}s", *rest] if who == BAXTER else ["You", verb, *rest])
