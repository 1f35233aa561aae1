"""What is chosen before a game."""

import secrets
from dataclasses import dataclass, replace
from enum import Enum
from random import Random

from baxter_poker.holdem.betting import Game
from baxter_poker.policies.registry import DEFAULT_POLICY


class Dealer(str, Enum):
    HUMAN = "human"
    BAXTER = "baxter"


class ChipKind(str, Enum):
    REAL = "real"
    VIRTUAL = "virtual"


@dataclass(frozen=True)
class Settings:
    """Each is also a launch argument, and a ROS parameter under `/poker`."""

    policy: str = DEFAULT_POLICY
    game: Game = Game.LIMIT
    hands: int = 0
    """0 plays on until stopped."""
    seed: int = 0
    profile: str = ""
    pseudonym: str = ""
    """What the records call the person. Their profile's name is never written there."""
    speech: bool = False
    dealer: Dealer = Dealer.HUMAN
    no_screen: bool = False
    chips: ChipKind = ChipKind.REAL
    study: str = ""
    """Its file, which then decides the policy and the hands."""
    participant: str = ""

    @property
    def reads_the_table(self) -> bool:
        """Whether the person may play by moving chips and cards alone."""
        return self.no_screen or self.dealer is Dealer.BAXTER

    def for_the_record(self) -> "Settings":
        pseudonym = self.participant or self.pseudonym or f"P{secrets.token_hex(3)}"
        return replace(self, profile="", study="", pseudonym=pseudonym)

    def rng(self, purpose: str) -> Random:
        """A stream of its own for each purpose, so that drawing on one never shifts another."""
        return Random(f"{self.seed}:{purpose}")
