"""What is chosen before a game."""

import secrets
from dataclasses import dataclass, replace
from enum import Enum
from random import Random
from typing import Tuple

from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game
from baxter_poker.interfaces.seats import Seat, people_seats
from baxter_poker.policies.profiles import profile_folder
from baxter_poker.policies.registry import DEFAULT_POLICY
from baxter_poker.table.spots import MOST_PEOPLE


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
    """For several people, a name for each with commas between. Any of them may be blank."""
    pseudonym: str = ""
    """What the records call the person. Their profile's name is never written there."""
    speech: bool = False
    dealer: Dealer = Dealer.HUMAN
    no_screen: bool = False
    chips: ChipKind = ChipKind.REAL
    study: str = ""
    """Its file, which then decides the policy and the hands."""
    participant: str = ""
    people: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.people <= MOST_PEOPLE:
            raise InputError(f"there is no game for {self.people} people; give 1 to {MOST_PEOPLE}")
        if self.people > 1 and self.study:
            raise InputError("a study takes one participant at a time; leave out the people")
        if len(self.profiles) > self.people:
            raise InputError(f"{self.profile!r} is more than {self.people} names; give one a seat")
        folders = [profile_folder(name) for name in self.profiles if name]
        if len(set(folders)) < len(folders):
            raise InputError(f"{self.profile!r} names somebody twice; give each their own profile")

    @property
    def seats(self) -> Tuple[Seat, ...]:
        """The people's."""
        return people_seats(self.people)

    @property
    def profiles(self) -> Tuple[str, ...]:
        if self.people == 1:
            return (self.profile,)
        return tuple(name.strip() for name in self.profile.split(","))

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
