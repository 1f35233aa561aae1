"""The decision node, without ROS."""

from typing import Dict

from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.policies.registry import warm_up
from baxter_poker.wiring.settings import Settings


def baxters_player(settings: Settings) -> PolicyPlayer:
    rng = settings.rng("baxter")
    return PolicyPlayer(settings.game, rng, *settings.profiles, seats=settings.people + 1)


def stand_ins(settings: Settings, policy: str) -> Dict[str, PolicyPlayer]:
    """A player for each person's seat, by its name."""
    players = {
        seat.name: PolicyPlayer(settings.game, settings.rng(seat.name), seats=settings.people + 1)
        for seat in settings.seats
    }
    for player in players.values():
        player.seat(policy)
    return players


def seat_baxter(settings: Settings) -> PolicyPlayer:
    """Baxter's player, with its model loaded and its code compiled before the first hand."""
    player = baxters_player(settings)
    player.seat(settings.policy)
    warm_up()
    return player
