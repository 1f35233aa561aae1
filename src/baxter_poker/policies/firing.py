"""Running a Petri net until it decides, for any policy that a net drives."""

from __future__ import annotations

from typing import Iterable, NamedTuple

from baxter_poker.errors import PokerError
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.net import Marking
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies.base import Firing

MAX_FIRINGS = 10_000
SCORE, DEBT = "score", "debt"
TOKENS_PER_POINT = 2


class NetResult(NamedTuple):
    decision: str
    """The transition that ended the run."""
    marking: Marking
    """The tokens that it left."""
    reasons: tuple[str, ...]
    """Those of the transitions that fired, once each."""
    firing: Firing


def score_of(marking: Marking) -> float:
    return (marking.get(SCORE, 0) - marking.get(DEBT, 0)) / TOKENS_PER_POINT


def is_caption(label: str) -> bool:
    return label.startswith("(") and label.endswith(")")


class NetRunner:
    """A net in TINA's format, and the names of the transitions that are its decisions."""

    def __init__(self, text: str, decisions: Iterable[str]) -> None:
        self.net = parse_tina(text)
        self._text = text
        self._decisions = frozenset(decisions)
        self._engine = Engine(self.net)
        self._own_marking = self.net.marking

    def reason_for(self, transition: str) -> str:
        """Its label, unless that is in brackets: those only caption a step on the page."""
        label = self.net.transitions[transition].label
        return "" if is_caption(label) else label

    def run(self, given: Marking) -> NetResult:
        """Fire until a decision does. Places that are not `given` keep the net's own tokens."""
        run = self._engine.start({**self._own_marking, **given})
        start = tuple(run.marking.items())
        fired: list[str] = []
        while len(fired) < MAX_FIRINGS and (name := run.step()) is not None:
            fired.append(name)
            if name in self._decisions:
                firing = Firing(self._text, start, tuple(fired))
                labels = filter(None, map(self.reason_for, dict.fromkeys(fired)))
                return NetResult(name, run.marking, tuple(dict.fromkeys(labels)), firing)
        raise PokerError(
            f"the net {self.net.name!r} has not decided after {len(fired):,} firings "
            f"from {dict(start)}; step through it with `baxter-poker petri run`"
        )
