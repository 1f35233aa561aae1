"""What each of a player's decisions cost, beside the solver's play with the same cards."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterator, NamedTuple

from baxter_poker.histories.record import Play
from baxter_poker.holdem.betting import FOLD, Action, IllegalActionError, Street
from baxter_poker.holdem.hand import Hand, deal_due_cards
from baxter_poker.holdem.view import View
from baxter_poker.solver.holes import HOLE_NUMBER
from baxter_poker.solver.search import Search
from baxter_poker.solver.situation import Situation, action_of, choice_of

_WORTH_NAMING = 0.1  # big blinds
_IN_THE_MIX = 0.1
"""A choice that the solution makes this often is one of its own, and so loses nothing."""


class Verdict(NamedTuple):
    street: Street
    played: Action
    best: Action | None = None
    loss: float | None = None
    """In big blinds."""
    doubt: str = ""
    """Why there is no verdict."""

    @property
    def mistake(self) -> float:
        """The loss, unless it is within the solver's own error."""
        return self.loss if self.loss and self.loss >= _WORTH_NAMING else 0

    @property
    def judgement(self) -> str:
        if self.doubt:
            return f"I cannot judge this: {self.doubt}"
        if not self.mistake:
            return "That is sound"
        return f"To {self.best} is better, by {self.mistake:.1f} big blinds"


def review(play: Play, seat: int, search: Search) -> Iterator[Verdict]:
    """The other seat's cards, and the cards to come, are never looked at."""
    turns = [(who, street, Action(verb, amount)) for who, street, verb, amount in play.turns]
    try:
        views, doubt = list(_views(play, seat)), ""
    except (IllegalActionError, _UnfitError) as error:
        views, doubt = [], str(error)
    if doubt:
        yield from (Verdict(at, action, doubt=doubt) for who, at, action in turns if who == seat)
    yield from (judge(view, action, search) for view, action in views)


def judge(view: View, played: Action, search: Search) -> Verdict:
    """The round is solved with the size that was played among its choices."""
    situation = Situation.of(view)
    position, hole = search.at(situation, view.seat), HOLE_NUMBER[view.hole]
    start, paid = position.solution.round.start, position.node.paid
    choice = min(choice_of(played, max(paid)), start.behind)
    if played.aggressive:
        then = situation.taking([*situation.choices[-1], choice])
        position = search.at(then, view.seat).before()
    worths = dict(zip(position.node.children, position.worths[:, hole].tolist()))
    chances = dict(zip(position.node.children, position.chances[:, hole].tolist()))
    best = max(chances, key=chances.__getitem__)
    sound = sum(chances[each] * worth for each, worth in worths.items())
    got = worths.get(choice, -(start.stake + paid[view.seat]) / view.stakes.big_blind)
    if chances.get(choice, 0) >= _IN_THE_MIX:
        return Verdict(view.street, played, played, 0.0)
    return Verdict(view.street, played, action_of(best, position.node, view), max(sound - got, 0))


class _UnfitError(Exception):
    """The hand is not one that the solver can follow."""


def _views(play: Play, seat: int) -> Iterator[tuple[View, Action]]:
    if len(play.players) != 2:
        raise _UnfitError(f"{len(play.players)} were dealt in, and the solver knows only heads-up")
    if not play.holes[seat]:
        raise _UnfitError("the history does not give this player's cards")
    big, small = play.blinds
    if len(set(play.antes)) > 1 or small > big:
        raise _UnfitError("its forced bets are not the usual ones")
    hand = Hand(replace(play.stakes, small_blind=min(small, play.stakes.big_blind)), play.stacks)
    hand.deal_hole(seat, play.holes[seat])
    for who, street, verb, amount in play.turns:
        deal_due_cards(hand, play.board)
        if (who, street) != (hand.to_act, hand.street):
            raise _UnfitError("its players act out of the usual turn")
        view, action = hand.view(), Action(verb, amount)
        if action != FOLD:  # sites allow one where a check is free
            hand.act(action)
        if who == seat:
            yield view, action
