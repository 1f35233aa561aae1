"""Baxter's turn in plain fields, for a player that is no part of this package, and its answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from baxter_poker.errors import PokerError
from baxter_poker.holdem.betting import FOLD, Action, Options, Verb
from baxter_poker.holdem.view import View
from baxter_poker.interfaces.table_state import Explanation, Play


@dataclass(frozen=True)
class Turn:
    """It mirrors the request of `ChooseAction.srv`."""

    hole: tuple[str, ...]
    board: tuple[str, ...]
    street: str
    game: str
    has_button: bool
    big_blind: int
    pot: int
    stack: int
    opponent_stacks: tuple[int, ...]
    history: tuple[str, ...]
    legal: tuple[str, ...]
    to_call: int
    min_raise_to: int
    max_raise_to: int


def turn_of(view: View) -> Turn:
    options = view.options
    return Turn(
        hole=tuple(map(repr, view.hole)),
        board=tuple(map(repr, view.board)),
        street=view.street.name.lower(),
        game=view.stakes.game.value,
        has_button=view.seat == len(view.stacks) - 1,
        big_blind=view.stakes.big_blind,
        pot=view.pot,
        stack=view.stacks[view.seat],
        opponent_stacks=tuple(view.stacks[seat] for seat in view.rivals),
        history=tuple(
            f"{street.name.lower()} {'me' if seat == view.seat else 'opponent'} {action}"
            for seat, street, action, *_ in view.moves
        ),
        legal=tuple(_least(options)),
        to_call=options.to_call,
        min_raise_to=options.min_raise_to if options.can_raise else 0,
        max_raise_to=options.max_raise_to,
    )


def play_of(view: View, verb: str, amount: int, reason: str) -> Play:
    """Only a bet or a raise heeds `amount`, and then 0 is the least that is allowed."""
    if (action := _least(view.options).get(verb)) is None:
        raise _illegal(verb, view)
    return _play(
        view, Action(action.verb, amount) if amount and action.aggressive else action, reason
    )


def safely(view: View, ask: Callable[[], Play], blame: Callable[[str], str]) -> Play:
    """The play that `ask` gives, if it is legal. Otherwise a check or a fold, which costs nothing.

    `blame` is told what went wrong, and gives the sentence that names who did it.
    """
    try:
        play = ask()
        verbs = _least(view.options)
        if play.verb not in verbs or not view.options.allows(Action(Verb(play.verb), play.amount)):
            raise _illegal(f"{play.verb} {play.amount}", view)
    except PokerError as error:
        action = view.options.check_or_fold()
        return _play(view, action, f"{blame(str(error))}, so I {action}")
    return play


def _least(options: Options) -> dict[str, Action]:
    actions = filter(options.allows, (FOLD, options.check_or_call(), options.raise_to()))
    return {action.verb.value: action for action in actions}


def _illegal(answer: str, view: View) -> PokerError:
    return PokerError(f"answered {answer[:20]!r}, where the choices were {view.options}")


def _play(view: View, action: Action, reason: str) -> Play:
    explanation = Explanation(view.street.name.lower(), str(action), (reason,) if reason else ())
    return Play(action.verb.value, action.amount, explanation)
