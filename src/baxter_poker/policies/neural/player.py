"""Gathering the facts that the net of rules asks for, and carrying out what it decides."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import NamedTuple

from baxter_poker.files import DATA
from baxter_poker.holdem.betting import FOLD, Action, Street
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Belief, Decision, Seating
from baxter_poker.policies.firing import NetResult, NetRunner
from baxter_poker.policies.neural.predictor import (
    REPLIES,
    Experience,
    Forecast,
    Predictor,
    forecast_replies,
)
from baxter_poker.policies.opponents import Opponents
from baxter_poker.policies.pot_odds import describe_equity, pot_odds_if_all_call, raise_by_pot
from baxter_poker.policies.ranges import against_best_of
from baxter_poker.policies.sklansky import describe_group, sklansky_group

FAIR, STRONG = 0.6, 0.8
"""The paper's two win chances. The net has them too, in tokens."""
BLUFF_MARGIN = 0.1
"""How much likelier a fold must be than a bluff needs to break even."""
STACK_PREMIUM = 0.2
"""Added to the pot odds of a call that takes the whole stack, and in proportion for less."""
RAREST_BET = 0.1
"""No bet counts for more than the best of ten hands."""


class Facts(NamedTuple):
    """Tokens for the places of `neural.net` that have these names."""

    board: int
    stack: int
    group: int
    opponents: int
    chance: int
    raises: int
    can_raise: int
    expect_raise: int
    expect_fold: int
    owed: int
    good_odds: int


class RulePlayer:
    """The paper's test bot: the first five rules, and no network."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def decide(self, view: View) -> Decision:
        chance, reasons = self._win_chance(view)
        plan = raise_by_pot(view, self._raise_size(chance))
        forecast = self._forecast(view, plan)
        needed = _chance_needed(view)
        facts = _gather(view, chance, needed, plan, forecast)
        result = apply_rules(facts)
        if facts.group:
            reasons.insert(0, describe_group(facts.group))
        if facts.owed:
            reasons.append(f"To call {view.options.to_call}, I want a chance of {needed:.0%}.")
        beliefs: tuple[Belief, ...] = ()
        if forecast is not None:
            replies = zip(REPLIES, forecast)
            beliefs = tuple(Belief(f"You {reply} if I {plan}", p) for reply, p in replies)
            reasons.append(
                f"If I {plan}, my network expects a fold {forecast.folded:.0%} of the time, "
                f"a call {forecast.called:.0%} and a raise {forecast.raised:.0%}."
            )
        action = _carry_out(result.decision, view, plan)
        *steps, why = result.reasons
        return Decision(action, (why, *reasons, *steps), firing=result.firing, beliefs=beliefs)

    def _win_chance(self, view: View) -> tuple[float, list[str]]:
        chance = quick_equity(view.hole, view.board, view.opponents)
        return chance, [describe_equity(chance, view.opponents)]

    def _forecast(self, view: View, plan: Action) -> Forecast | None:
        return None

    def _raise_size(self, chance: float) -> float:
        """A share of the pot: a random number and the chance, mixed 1:3 if strong, or else 1:1."""
        weight = 3 if chance >= STRONG else 1
        # A bluff is sized as a fair hand is, so that its size does not give it away.
        return (self._rng.random() + weight * max(chance, FAIR)) / (1 + weight)


class NeuralPlayer(RulePlayer):
    """All six rules. The network goes on learning from every hand.

    The paper asks it only how a raise will be answered. With `reads_bets`, it is also asked how
    unusual the opponent's own bets are.
    """

    def __init__(self, seating: Seating, start: Experience, reads_bets: bool = True) -> None:
        super().__init__(seating.rng)
        self._reads_bets = reads_bets
        self._opponents = Opponents(
            seating, "neural", Experience, lambda learned: Predictor(learned or start)
        )

    @property
    def predictor(self) -> Predictor:
        """Of a heads-up opponent."""
        return self._opponents.first

    def observe(self, outcome: Outcome) -> None:
        for seat, predictor, section in self._opponents.after(outcome):
            predictor.learn(outcome, seat)
            if section.path is not None:
                section.save(predictor.experience)

    def _win_chance(self, view: View) -> tuple[float, list[str]]:
        """A bet that the opponent makes one time in three is met as the best of three hands."""
        chance, reasons = super()._win_chance(view)
        bettors = view.rivals if self._reads_bets else ()
        rarities = (self._opponents.at(seat, view).rarest_bet(view, seat) for seat in bettors)
        rarity = min((one for one in rarities if one is not None), default=None)
        if rarity is not None:
            hands = 1 / max(rarity, RAREST_BET)
            hands_each = (hands + (view.opponents - 1)) / view.opponents  # the others hold one
            chance = against_best_of(hands_each, chance, view.street)
            reasons.append(
                f"My network expects a bet like yours {rarity:.0%} of the time. I meet it as the "
                f"best of {hands:.1f} hands, against which I win about {chance:.0%}."
            )
        return chance, reasons

    def _forecast(self, view: View, plan: Action) -> Forecast | None:
        return forecast_replies(view, plan, self._opponents.at) if plan.aggressive else None


def _chance_needed(view: View) -> float:
    share_of_stack = view.options.to_call / view.stacks[view.seat]
    return pot_odds_if_all_call(view) + STACK_PREMIUM * share_of_stack


def _gather(
    view: View, chance: float, needed: float, plan: Action, forecast: Forecast | None
) -> Facts:
    preflop = view.street is Street.PREFLOP
    big_blinds = -(-(view.stacks[view.seat] + view.bets[view.seat]) // view.stakes.big_blind)
    risk = plan.amount - view.bets[view.seat]
    folded, called, raised = forecast or (0, 1, 0)
    return Facts(
        board=len(view.board),
        stack=min(big_blinds, 10) if preflop else 0,
        group=sklansky_group(view.hole) if preflop else 0,
        opponents=view.opponents,
        chance=0 if preflop else int(chance * 20),
        raises=min(view.raises, 2),
        can_raise=int(view.options.can_raise),
        expect_raise=int(raised > max(folded, called)),
        expect_fold=int(plan.aggressive and folded > risk / (risk + view.pot) + BLUFF_MARGIN),
        owed=int(view.options.to_call > 0),
        good_odds=int(0 < needed <= chance),
    )


@lru_cache(maxsize=4096)
def apply_rules(facts: Facts) -> NetResult:
    """The same facts always fire the same way, so each run is kept."""
    return _rules().run(facts._asdict())


@lru_cache(maxsize=None)
def _rules() -> NetRunner:
    text = (DATA / "nets/neural.net").read_text(encoding="utf-8")
    return NetRunner(text, decisions=("all_in", "raise", "bluff", "call", "fold"))


def _carry_out(decision: str, view: View, plan: Action) -> Action:
    options = view.options
    if decision == "all_in":
        return options.raise_to(options.max_raise_to)
    return {"raise": plan, "bluff": plan, "call": options.check_or_call(), "fold": FOLD}[decision]
