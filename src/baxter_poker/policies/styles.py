"""The four classic types of player: one model, with tightness and aggression as its settings.

Bosilj, Palašek, Popović and Štefić test against such a family without giving its figures. These
are chosen so that the types enter and raise pots about as often as their names suggest.
"""

from __future__ import annotations

from functools import partial
from math import sqrt
from typing import NamedTuple

from baxter_poker.holdem.betting import CHECK
from baxter_poker.holdem.equity import preflop_rank, quick_equity
from baxter_poker.holdem.view import View
from baxter_poker.policies.base import Decision, Seating
from baxter_poker.policies.pot_odds import WHY, pot_odds_if_all_call, raise_by_pot


class Tightness(NamedTuple):
    entered: float
    """The share of hands played heads-up. More opponents and larger raises narrow it."""
    margin: float
    """How far its chances must exceed the pot odds for a call after the flop."""


class Aggression(NamedTuple):
    raised: float
    """The share of the hands that it plays with which it raises first."""
    bet_from: float
    """The equity against one hand that a bet needs after the flop."""
    bluffs: float
    """How often it bets a weaker hand, heads-up, when nobody has bet."""
    size: float
    """In no-limit, as a fraction of the pot."""


TIGHT = Tightness(entered=0.55, margin=0.05)
LOOSE = Tightness(entered=0.95, margin=-0.08)
PASSIVE = Aggression(raised=0.1, bet_from=0.8, bluffs=0.0, size=0.5)
AGGRESSIVE = Aggression(raised=0.75, bet_from=0.58, bluffs=0.2, size=0.75)

PRICED_IN = 0.2
"""Pot odds at which any hand sees the flop, once the pot has been raised."""
_BLUFF = "I am bluffing, in the hope of a fold."


class StylePolicy:
    def __init__(self, tightness: Tightness, aggression: Aggression, seating: Seating) -> None:
        self._tightness = tightness
        self._aggression = aggression
        self._rng = seating.rng

    def decide(self, view: View) -> Decision:
        return self._after_the_flop(view) if view.board else self._before_the_flop(view)

    def _before_the_flop(self, view: View) -> Decision:
        options, raises = view.options, view.raises
        rank = preflop_rank(view.hole, min(view.opponents, 2))
        price = max(options.to_call / (2 * view.stakes.big_blind), 1)
        played = self._tightness.entered * 0.85**raises / sqrt(view.opponents * price)
        if rank < played * self._aggression.raised * 0.3**raises:
            action = raise_by_pot(view, self._aggression.size)
        elif rank < played or (raises and view.pot_odds <= PRICED_IN):
            action = options.check_or_call()
        else:
            action = options.check_or_fold()
        reason = f"{rank:.0%} of hands are better than mine, and here I play the best {played:.0%}."
        return Decision(action, (WHY[action.verb], reason))

    def _after_the_flop(self, view: View) -> Decision:
        options, raises, aggression = view.options, view.raises, self._aggression
        equity = quick_equity(view.hole, view.board, view.opponents)
        against_one = equity ** (1 / view.opponents)
        chance = f"My cards win {equity:.0%} of the time against random hands."
        if against_one >= 1 - (1 - aggression.bet_from) * 0.5**raises:
            action = raise_by_pot(view, aggression.size)
            return Decision(action, (WHY[action.verb], chance))
        if not options.to_call:
            if options.can_raise and self._rng.random() < aggression.bluffs / view.opponents:
                return Decision(raise_by_pot(view, aggression.size), (_BLUFF, chance))
            return Decision(CHECK, (WHY[CHECK.verb], chance))
        # Whoever bets holds better than a random hand: each bet, by its size, counts as more hands.
        odds = view.pot_odds
        threat = raises / 2 + odds / max(1 - 2 * odds, 0.25)
        chances = equity * against_one**threat
        worth_it = chances >= pot_odds_if_all_call(view) + self._tightness.margin
        action = options.check_or_call() if worth_it else options.check_or_fold()
        discount = f"After this betting I make that {chances:.0%}."
        return Decision(action, (WHY[action.verb], chance, discount))


tight_passive = partial(StylePolicy, TIGHT, PASSIVE)
tight_aggressive = partial(StylePolicy, TIGHT, AGGRESSIVE)
loose_passive = partial(StylePolicy, LOOSE, PASSIVE)
loose_aggressive = partial(StylePolicy, LOOSE, AGGRESSIVE)
