"""What perception is asked, and what it answers. Each record mirrors a ROS message."""

from dataclasses import dataclass
from typing import Optional, Tuple

from baxter_poker.interfaces.goals import ZERO, Aim, Vector
from baxter_poker.table.spots import Spot

OTHER = "other"
"""The colour of a chip that is none of the table's."""


@dataclass(frozen=True)
class ReadRequest:
    """A request to read one card at each of the aim's places."""

    aim: Aim
    present: Tuple[str, ...] = ()
    """Cards known to be among them."""
    absent: Tuple[str, ...] = ()
    """Cards known to be elsewhere."""


@dataclass(frozen=True)
class Reading:
    cards: Tuple[str, ...] = ()
    """In the order of the places; none at all when in doubt."""
    confidences: Tuple[float, ...] = ()
    doubt: str = ""


@dataclass(frozen=True)
class LooseChip:
    colour: str
    offset: Vector
    """From the person's betting spot, to the middle of its underside."""


@dataclass(frozen=True)
class Glance:
    """What one frame showed of the table."""

    hand: bool = False
    blind: bool = False
    covered: Tuple[Spot, ...] = ()
    """Spots with anything on them: those for cards, both betting spots and `check`."""
    faces: Tuple[Spot, ...] = ()
    """Those with a card face up."""
    doubled: Tuple[Spot, ...] = ()
    """Those with more than one card's outline."""
    chips: Tuple[LooseChip, ...] = ()
    """On the person's betting spot. Those of a stack come from the top down."""
    unclear: bool = False
    """Something there is no chip of the table's, lying flat or squarely stacked."""


def if_sure(miss: Vector) -> Optional[Vector]:
    """`Locate.srv` and the journal have no None, and write it as zero."""
    return None if miss == ZERO else miss


@dataclass(frozen=True)
class Watch:
    """What one frame showed."""

    camera: str
    """`left`, `right` or `extra`."""
    hand: bool = False
    blind: bool = False
    """The frame showed too little of the table to tell."""
