"""Bluff memory: Truco's time-aware hidden Markov model, wrapped round any Hold'em policy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator

from baxter_poker.holdem.betting import BOARD_SIZES, FOLD, Action, Street, Verb
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Belief, Decision, Learner, Policy, Seating
from baxter_poker.policies.opponents import Opponents
from baxter_poker.policies.ranges import against_band
from baxter_poker.truco.hmm import Chain, Steps, TimeAwareHmm

WEAK = 0.5
"""A bet after the flop is a bluff if its cards have less equity than this against a random hand."""
MIN_BETS_SEEN = 5
"""Until showdowns have revealed this many bets, the wrapped policy plays as it would alone."""
MARGIN = 0.03
"""How far the win chance must be from the pot odds before the wrapped policy is overruled."""

# Tau is capped so that somebody who stops bluffing is believed again within an evening.
_CHAIN = Chain(prior=(1.0, 1.0), bluffing=(False, True), stay=0.98, max_tau=10.0)
_HONEST_SHARE = 0.02
"""The honest state's emission: the share of its bets that look like bluffs."""
_LEAST_SHARE, _MOST_SHARE, _SHARE_RATE = 0.2, 0.9, 0.02
"""The bluffing state's is learned, since some bluff now and then and others on every hand."""
_SECOND_THOUGHTS = {
    Verb.CALL: "I would have folded, but you may well be bluffing.",
    Verb.FOLD: "I would have called, but I doubt that you are bluffing.",
}


@dataclass(frozen=True)
class Recollection:
    """The `bluff` section of a profile."""

    bluffing: float = 0.5
    tau: float = 1.0
    share_when_bluffing: float = 0.3
    bets_seen: int = 0
    bluffs_seen: int = 0

    def __post_init__(self) -> None:
        chances = 0 <= self.bluffing <= 1 and 0 < self.share_when_bluffing < 1
        if not (chances and self.tau > 0 and 0 <= self.bluffs_seen <= self.bets_seen):
            raise ValueError("a figure is out of range")


class BluffMemory:
    """A filter over whether the opponent is in an honest mood or a bluffing one."""

    def __init__(self, start: Recollection) -> None:
        self._model = TimeAwareHmm(_CHAIN, Steps())
        self._model.resume(start.tau, (1 - start.bluffing, start.bluffing))
        self.state = start

    @property
    def bluff_share(self) -> float:
        """The chance that the opponent's next bet is a bluff."""
        mood = self.state.bluffing
        return mood * self.state.share_when_bluffing + (1 - mood) * _HONEST_SHARE

    def see(self, bluffed: bool) -> None:
        old, model = self.state, self._model
        shares = _HONEST_SHARE, old.share_when_bluffing
        model.observe(bluffed, shares if bluffed else [1 - share for share in shares])
        drift = _SHARE_RATE * model.bluff_chance * (bluffed - old.share_when_bluffing)
        self.state = Recollection(
            bluffing=model.bluff_chance,
            tau=model.bluff_tau,
            share_when_bluffing=min(max(shares[1] + drift, _LEAST_SHARE), _MOST_SHARE),
            bets_seen=old.bets_seen + 1,
            bluffs_seen=old.bluffs_seen + bluffed,
        )


class BluffAware:
    """Turns a policy's fold into a call, or its call into a fold, by what a bet is likely to be."""

    def __init__(self, policy: Policy, seating: Seating) -> None:
        self._policy = policy
        self._learner = policy if isinstance(policy, Learner) else None
        self._opponents = Opponents(
            seating, "bluff", Recollection, lambda start: BluffMemory(start or Recollection())
        )

    @property
    def memory(self) -> BluffMemory:
        """Of a heads-up opponent."""
        return self._opponents.first

    def decide(self, view: View) -> Decision:
        decision = self._policy.decide(view)
        if view.opponents > 1:
            return decision
        memory = self._opponents.at(view.rivals[0], view)
        action, reasons = decision.action, [*decision.reasons, _describe(memory.state)]
        if memory.state.bets_seen >= MIN_BETS_SEEN and _is_call_or_fold(view, action):
            share, odds = memory.bluff_share, _price_of_a_showdown(view)
            chance = _chance_against_a_bet(view, share)
            reasons.append(
                f"If {share:.0%} of your bets are bluffs, I win about {chance:.0%} of the time, "
                f"and staying to the showdown needs {odds:.0%}."
            )
            if abs(chance - odds) > MARGIN:
                action = view.options.check_or_call() if chance > odds else FOLD
            if action != decision.action:
                reasons.insert(0, _SECOND_THOUGHTS[action.verb])
        mood = Belief("You are in a bluffing mood", memory.state.bluffing)
        return decision._replace(
            action=action, reasons=tuple(reasons), beliefs=(*decision.beliefs, mood)
        )

    def observe(self, outcome: Outcome) -> None:
        if self._learner is not None:
            self._learner.observe(outcome)
        for seat, memory, section in self._opponents.after(outcome):
            before = memory.state
            for bluffed in revealed_bets(outcome, seat):
                memory.see(bluffed)
            if memory.state is not before:
                section.save(memory.state)


def revealed_bets(outcome: Outcome, bettor: int) -> Iterator[bool]:
    """If this seat's cards were shown, whether each of its bets after the flop was a bluff."""
    hole = outcome.shown[bettor]
    for seat, street, action, _, _ in outcome.moves:
        if hole and seat == bettor and street is not Street.PREFLOP and action.aggressive:
            yield quick_equity(hole, outcome.board[: BOARD_SIZES[street]]) < WEAK


def _is_call_or_fold(view: View, action: Action) -> bool:
    return view.street is not Street.PREFLOP and action.verb in (Verb.CALL, Verb.FOLD)


def _price_of_a_showdown(view: View) -> float:
    """Pot odds, expecting one more such bet if there are streets to come and chips to bet."""
    to_call = view.options.to_call
    [rival] = view.rivals
    behind = min(view.stacks[view.seat] - to_call, view.stacks[rival])
    later = 0 if view.street is Street.RIVER else min(to_call, behind)
    return (to_call + later) / (to_call / view.pot_odds + 2 * later)


def _chance_against_a_bet(view: View, bluff_share: float) -> float:
    equity = quick_equity(view.hole, view.board)
    against_bluffs = against_band(0, WEAK, equity, view.street)
    against_the_rest = against_band(WEAK, 1, equity, view.street)
    return bluff_share * against_bluffs + (1 - bluff_share) * against_the_rest


def _describe(state: Recollection) -> str:
    if not state.bets_seen:
        return "No showdown has told me yet whether you bluff."
    return (
        f"Showdowns revealed {state.bets_seen} of your bets, {state.bluffs_seen} of them bluffs: "
        f"I am {state.bluffing:.0%} sure that you are in a bluffing mood."
    )
