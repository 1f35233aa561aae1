"""The player: ask the nearest cases, then allow for the opponent."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from random import Random

from baxter_poker.holdem.betting import Action
from baxter_poker.holdem.cards import DECK, format_cards
from baxter_poker.holdem.spot import make_view
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Belief, Decision, Seating
from baxter_poker.policies.cases.casebase import CaseBase, Choice, Shelf, Situation, Vote
from baxter_poker.policies.cases.features import describe
from baxter_poker.policies.cases.opponents import BET_INTO, CHECKED_TO, UNRAISED, Habits
from baxter_poker.policies.cases.revision import read_table, revise
from baxter_poker.policies.cases.storage import SHIPPED, load_case_base
from baxter_poker.policies.opponents import Opponents
from baxter_poker.policies.pot_odds import BET_SIZE, play_by_equity, raise_by_pot

_HANDS_QUOTED = 3
_VERBS = {True: ("folded", "called", "raised"), False: ("folded", "checked", "bet")}
"""By whether there was a bet to call, then by `Choice`."""


class CasePolicy:
    """With `revising` off, it is the paper's player: it follows the vote whoever it is facing."""

    def __init__(self, base: CaseBase, seating: Seating, revising: bool = True) -> None:
        self._base = base
        self._revising = revising
        # The same person enters far more pots heads-up, so those counts are kept apart.
        section = "cases" if seating.seats == 2 else "cases-table"
        self._opponents = Opponents(seating, section, Habits, lambda habits: habits or Habits())

    def decide(self, view: View) -> Decision:
        shelf = self._base.shelves.get(Situation.of(view))
        if shelf is None:
            decision = play_by_equity(view)
            return decision._replace(reasons=(*decision.reasons, "I know of no hand like this."))
        features = describe(view)
        vote = shelf.vote([features[name] for name in shelf.names], view.options.can_raise)
        bet = raise_by_pot(view, shelf.raise_size(vote) or BET_SIZE)
        choice, second_thought = vote.choice, ""
        if self._revising:
            reading = read_table(view, self._opponents)
            choice, second_thought = revise(choice, raise_size(view, bet), view, reading)
        action = (view.options.check_or_fold(), view.options.check_or_call(), bet)[choice]
        usual = f"In hands like this, the players I studied mostly {_verbs(view)[vote.choice]}"
        why = (
            f"{usual}, but here I would rather {action.verb.value}."
            if second_thought
            else f"{usual}."
        )
        reasons = (why, *self._precedents(view, shelf, vote), self._verdict(view), second_thought)
        return Decision(action, tuple(filter(None, reasons)), beliefs=self._beliefs(view))

    def observe(self, outcome: Outcome) -> None:
        for seat, habits, section in self._opponents.after(outcome):
            habits.learn(outcome, seat)
            section.save(habits)

    def _precedents(self, view: View, shelf: Shelf, vote: Vote) -> list[str]:
        verbs = _verbs(view)
        ranked = sorted(zip(vote.shares, verbs), reverse=True)
        tally = ", ".join(f"{share:.0%} {verb}" for share, verb in ranked if share >= 0.005)
        lines = [f"In the {len(vote.neighbours)} most similar hands, by closeness, {tally}."]
        cases = shelf.cases
        for row in vote.neighbours[:_HANDS_QUOTED].tolist():
            choice, size = int(cases.choices[row]), float(cases.sizes[row])
            cards = [DECK[number] for number in cases.cards[row].tolist()]
            board = f" on {format_cards(cards[2:])}" if view.board else ""
            deed = verbs[choice] + (f" {size:.0%} of the pot" if choice == Choice.RAISE else "")
            name = self._base.players[cases.players[row]]
            source = self._base.hands[cases.hands[row]]
            lines.append(f"{name} {deed} with {format_cards(cards[:2])}{board} ({source}).")
        return lines

    def _verdict(self, view: View) -> str:
        habits = self._sole_opponent(view)
        kind = habits.kind(len(view.folded)) if habits else ""
        return f"So far my opponent has been {kind}." if kind else ""

    def _beliefs(self, view: View) -> tuple[Belief, ...]:
        habits, seats = self._sole_opponent(view), len(view.folded)
        if habits is None:
            return ()
        return (
            Belief("plays an unraised pot", 1 - habits.rate(UNRAISED, Choice.FOLD, seats)),
            Belief("bets when nobody has", habits.rate(CHECKED_TO, Choice.RAISE, seats)),
            Belief("folds to a bet", habits.rate(BET_INTO, Choice.FOLD, seats)),
            Belief("is bluffing when betting", habits.bluffing),
        )

    def _sole_opponent(self, view: View) -> Habits | None:
        if view.opponents != 1 or not self._revising:
            return None
        [seat] = view.rivals
        return self._opponents.at(seat, view)


def _verbs(view: View) -> tuple[str, ...]:
    verbs = _VERBS[view.options.to_call > 0]
    return verbs if view.board else (*verbs[:2], "raised")


def raise_size(view: View, action: Action) -> float:
    """What an action adds beyond a call, as a share of the pot after the call."""
    rise = action.amount - max(view.bets) if action.aggressive else 0
    return rise / max(view.pot + view.options.to_call, 1)


def load(seating: Seating, path: Path | None = None) -> CasePolicy:
    """The shipped player, or one that `train cases` wrote to `path`."""
    return CasePolicy(ready_case_base(path or SHIPPED), seating)


def ready_case_base(path: Path) -> CaseBase:
    """Read once for each version of the file, since the arena seats a new policy every session."""
    return _ready(path, path.stat().st_mtime_ns if path.is_file() else None)


@lru_cache(maxsize=4)
def _ready(path: Path, modified: int | None) -> CaseBase:
    base = load_case_base(path)
    # Loading compiled code and filling tables must not hold up the first real decision.
    rehearsal = CasePolicy(base, Seating(Random(0)))
    for board in ((), DECK[4:7]):
        rehearsal.decide(make_view(DECK[:2], board))
    return base
