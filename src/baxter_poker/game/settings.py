"""What is chosen before a game."""

from dataclasses import dataclass
from random import Random

from baxter_poker.holdem.betting import Game
from baxter_poker.policies.registry import DEFAULT_POLICY


@dataclass(frozen=True)
class Settings:
    """Each is also a launch argument, and a ROS parameter under `/poker`."""

    policy: str = DEFAULT_POLICY
    game: Game = Game.LIMIT
    hands: int = 0
    """0 plays on until stopped."""
    seed: int = 0
    profile: str = ""

    def rng(self, purpose: str) -> Random:
        """A stream of its own for each purpose, so that drawing on one never shifts another."""
        return Random(f"{self.seed}:{purpose}")
