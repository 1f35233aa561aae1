"""The decision node, without ROS."""

from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.policies.registry import warm_up
from baxter_poker.wiring.settings import Settings


def seat_baxter(settings: Settings) -> PolicyPlayer:
    """Baxter's player, with its model loaded and its code compiled before the first hand."""
    player = PolicyPlayer(settings.game, settings.rng("baxter"), settings.profile)
    player.seat(settings.policy)
    warm_up()
    return player
