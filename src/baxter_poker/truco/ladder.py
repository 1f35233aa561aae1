"""The bets of envido and flor, and what may answer each: the paper's Table 1."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple, Sequence


class Answer(Enum):
    ACCEPT = "accept"
    REFUSE = "refuse"


class Bet(NamedTuple):
    """A call, at one place on the ladder."""

    name: str
    stake: int | None
    """Points for the better hand if it is accepted. None is all that the leader still needs."""
    refusal: int
    """Points for the caller if it is refused."""
    raises: tuple[Bet, ...]
    """The calls that may answer it, lowest first."""
    on_flor: bool


def _ladder(
    rungs: Sequence[tuple[str, int | None]], standing: int, on_flor: bool
) -> tuple[Bet, ...]:
    """Every call that may be made with `standing` points at stake. Raises add up."""
    bets = []
    for place, (name, worth) in enumerate(rungs):
        stake = None if worth is None else standing + worth
        raises = () if stake is None else _ladder(rungs[place + 1 :], stake, on_flor)
        bets.append(Bet(name, stake, standing or 1, raises, on_flor))
    return tuple(bets)


OPENINGS = _ladder([("envido", 2), ("real envido", 3), ("falta envido", None)], 0, on_flor=False)
ENVIDO = OPENINGS[0]

_FLOR_POINTS = 3
_FLOR_RAISES = _ladder([("contra flor", 3), ("contra flor e resto", None)], _FLOR_POINTS, True)
FLOR = Bet("flor", _FLOR_POINTS, _FLOR_POINTS, _FLOR_RAISES, on_flor=True)
"""Always sung, in place of any envido. Only another flor can answer it."""
