"""A study, as its file describes it."""

import hashlib
from enum import Enum
from typing import Dict, Optional, Tuple

from msgspec import Struct, json

from baxter_poker.holdem.betting import Game
from baxter_poker.manners.manner import Manner
from baxter_poker.policies.registry import DEFAULT_POLICY

VERSION = 1
PRACTICE = "practice"


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A mapping in the file."""


class Ordering(str, Enum):
    BALANCED = "balanced"
    AS_WRITTEN = "as-written"
    ONE_EACH = "one-each"
    """Between participants: each plays one of the blocks."""


class Dealing(str, Enum):
    FRESH = "fresh"
    MATCHED = "matched"
    """A participant meets their own set of deals in every block, disguised."""
    FIXED = "fixed"
    """The same, with one set for all participants."""


class Embodiment(str, Enum):
    AS_STARTED = ""
    ROBOT = "robot"
    SCREEN = "screen"


class When(str, Enum):
    START = "start"
    AFTER_HAND = "after-hand"
    AFTER_BLOCK = "after-block"
    END = "end"


class BlockStakes(Section, frozen=True):
    small_blind: int
    big_blind: int
    buy_in: int


class WrittenDeal(Section, frozen=True):
    baxter: str
    person: str
    board: str


class Block(Section, frozen=True):
    hands: int
    name: str = ""
    """Of its condition."""
    policy: str = DEFAULT_POLICY
    manner: str = "poker-face"
    reliability: Optional[float] = None
    """In place of the one in the manner's file."""
    stakes: Optional[BlockStakes] = None
    """The table file's, unless they are given."""
    embodiment: Embodiment = Embodiment.AS_STARTED
    instructions: str = ""
    deals: Tuple[WrittenDeal, ...] = ()


class Question(Section, frozen=True):
    """With neither a scale nor choices, it takes free text."""

    name: str
    when: When
    text: str
    scale: Tuple[str, ...] = ()
    """Labels for its two ends, or for every point."""
    points: Optional[int] = None
    choices: Tuple[str, ...] = ()
    every: int = 1
    """Hands, for a question that comes after a hand."""
    required: bool = False


class Study(Section, frozen=True):
    name: str
    consent: str
    blocks: Tuple[Block, ...]
    version: int = VERSION
    seed: int = 0
    game: Game = Game.LIMIT
    instructions: str = ""
    practice: Optional[Block] = None
    order: Ordering = Ordering.BALANCED
    deals: Dealing = Dealing.FRESH
    questions: Tuple[Question, ...] = ()
    debrief: str = ""

    def blocks_by_key(self) -> Dict[str, Block]:
        """The practice too, each under the key that it has in the file."""
        blocks = {f"blocks[{index}]": block for index, block in enumerate(self.blocks)}
        return {PRACTICE: self.practice, **blocks} if self.practice else blocks


class Protocol(Struct, frozen=True):
    """A study with the manners that it names: all that decides what a participant meets."""

    study: Study
    manners: Dict[str, Manner]

    def digest(self) -> str:
        """It starts with a letter, so that nothing reads it as a number."""
        return f"p{hashlib.sha256(json.encode(self)).hexdigest()[:8]}"
