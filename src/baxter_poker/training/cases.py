"""Building a case base from hand histories."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, Collection, Iterable, Mapping, NamedTuple, Sequence

import numpy as np
from numpy.typing import NDArray

from baxter_poker.errors import InputError, UnknownNameError
from baxter_poker.histories.ledger import decisions
from baxter_poker.histories.record import HandRecord, Play
from baxter_poker.holdem.betting import Verb
from baxter_poker.policies.cases.casebase import SPOTS, CaseBase, Cases, Choice, Shelf, Situation
from baxter_poker.policies.cases.features import describe, feature_names
from baxter_poker.policies.cases.policy import raise_size
from baxter_poker.policies.cases.storage import COLUMN_TYPES
from baxter_poker.training.cases_weights import fit_weights

MAX_DECISIONS = 1_000_000

_MAX_RAISE = 1000
"""In pots. It keeps a size within what the file's 16 bits hold."""
_USUALLY_SEEN = 0.9


class Examples(NamedTuple):
    """Every decision in some histories that was made with known cards."""

    cases: Mapping[Situation, Cases]
    hands: Sequence[str]
    players: Sequence[str]
    seen: Sequence[float]
    """For each of `players`, how often their cards are known without a showdown."""

    def where(self, column: str, wanted: NDArray[Any]) -> Examples:
        """Those of some `hands` or `players`, given a truth value for each."""
        kept = {s: cases.take(wanted[getattr(cases, column)]) for s, cases in self.cases.items()}
        return self._replace(cases={s: cases for s, cases in kept.items() if len(cases.choices)})


def gather(hands: Iterable[tuple[Path, int, HandRecord]]) -> Examples:
    """Work out the features of each decision in hands such as `locate_hands` gives."""
    rows: dict[Situation, list[tuple[object, ...]]] = defaultdict(list)
    labels: list[str] = []
    numbers: dict[str, int] = {}
    unshown: Counter[str] = Counter()
    known: Counter[str] = Counter()
    for path, _, record in hands:
        play = record.play
        for seat in _not_at_showdown(play):
            unshown[play.players[seat]] += 1
            known[play.players[seat]] += bool(play.holes[seat])
        for view, action in decisions(play):
            row = (
                bytes(describe(view).values()),
                Choice.of(action),
                view.options.can_raise,
                min(raise_size(view, action), _MAX_RAISE),
                bytes(view.hole + view.board),
                len(labels),
                numbers.setdefault(play.players[view.seat], len(numbers)),
            )
            rows[Situation.of(view)].append(row)
        labels.append(f"{path.stem.encode(errors='replace').decode()} #{record.id}")
        if sum(map(len, rows.values())) > MAX_DECISIONS:
            raise InputError(f"these are over the limit of {MAX_DECISIONS:,} decisions; give fewer")
    if not rows:
        raise InputError("no hand shows the cards of a player who acts; give histories that do")
    cases = {spot: _columns(rows[spot]) for spot in SPOTS if spot in rows}
    seen = [known[name] / max(unshown[name], 1) for name in numbers]
    return Examples(cases, labels, list(numbers), seen)


def examples_in(base: CaseBase) -> Examples:
    """What a case base was built from."""
    if any(shelf.names != feature_names(spot.street) for spot, shelf in base.shelves.items()):
        raise InputError("this model holds other features than today's; give its histories too")
    cases = {spot: shelf.cases for spot, shelf in base.shelves.items()}
    return Examples(cases, base.hands, base.players, [1.0] * len(base.players))


def fair_teachers(examples: Examples) -> list[str]:
    """Players whose cards are known even when they fold.

    Somebody seen only at showdowns seems never to fold, and would teach that.
    """
    return [name for name, seen in zip(examples.players, examples.seen) if seen >= _USUALLY_SEEN]


def of_players(examples: Examples, names: Collection[str]) -> Examples:
    for name in names:
        if name not in examples.players:
            raise UnknownNameError("player with known cards", name, examples.players[:20])
    wanted = set(names)
    return examples.where("players", np.array([name in wanted for name in examples.players]))


def build(examples: Examples, balanced: bool = False, seed: int = 0, credit: str = "") -> CaseBase:
    rng = np.random.default_rng(seed)
    shelves = {}
    for spot, cases in examples.cases.items():
        names = feature_names(spot.street)
        shelves[spot] = Shelf(spot, names, fit_weights(names, cases, rng), cases, balanced)
    return CaseBase(shelves, examples.hands, examples.players, balanced, credit)


def _not_at_showdown(play: Play) -> Collection[int]:
    folded = {seat for seat, _, verb, _ in play.turns if verb is Verb.FOLD}
    return folded if len(play.players) - len(folded) > 1 else range(len(play.players))


def _columns(rows: Sequence[tuple[object, ...]]) -> Cases:
    return Cases._make(
        np.frombuffer(b"".join(column), kind).reshape(len(rows), -1)
        if isinstance(column[0], bytes)
        else np.array(column, kind)
        for column, kind in zip(zip(*rows), COLUMN_TYPES)
    )
