"""Calling on a policy so that, if it goes wrong, the error says which one, where and how."""

from __future__ import annotations

import traceback
from pathlib import Path
from typing import Callable

from baxter_poker.errors import InputError, PokerError
from baxter_poker.holdem.betting import Action, IllegalActionError
from baxter_poker.holdem.cards import format_cards
from baxter_poker.holdem.view import Outcome, View
from baxter_poker.policies.base import Decision, Learner, Policy

Act = Callable[[Action], None]

FAILURES = (Exception, SystemExit)
"""What a policy's code may raise. Ctrl-C is not its fault."""


class PolicyError(InputError):
    """A policy raised an exception, or chose what the rules do not allow."""


def ask(policy: Policy, name: str, view: View, act: Act | None = None, when: str = "") -> Decision:
    """The policy's decision, which is sure to be legal. `act` checks it by playing it.

    An error names the policy's cards, unless `when` is given to say instead.
    """
    try:
        decision = policy.decide(view)
    except FAILURES as error:
        raise blame(name, error, when or _holding(view)) from error
    try:
        (act or view.options.verify)(decision.action)
    except IllegalActionError:
        raise PolicyError(
            f"policy {name!r} made an illegal move, {decision.action}, {when or _holding(view)}; "
            f"the choices were {view.options}"
        ) from None
    except (AttributeError, TypeError, ValueError):
        raise PolicyError(
            f"policy {name!r} returned {_one_line(repr(decision))}; "
            "return a Decision, such as Decision(view.options.check_or_call())"
        ) from None
    return decision


def tell(learner: Learner, name: str, outcome: Outcome) -> None:
    try:
        learner.observe(outcome)
    except FAILURES as error:
        raise blame(name, error, "while observing a hand") from error


def blame(name: str, error: BaseException, when: str) -> PolicyError:
    """An error that a policy raised, as one line that points to where."""
    if isinstance(error, PokerError):
        return PolicyError(f"policy {name!r} failed {when}: {error}")
    frames = traceback.extract_tb(error.__traceback__)
    # The last line of the user's own code says more than one inside a library that it called.
    own = [frame for frame in frames[1:] if not _in_library(frame.filename)] or frames[1:]
    named = isinstance(error, SyntaxError) or not own  # a syntax error names its line already
    place = "" if named else f" at {Path(own[-1].filename).name} line {own[-1].lineno}"
    cause = f"{type(error).__name__}: {_one_line(str(error))}"
    return PolicyError(f"policy {name!r} failed {when}{place} with {cause}; mend the policy")


def _in_library(filename: str) -> bool:
    return filename.startswith(("<", str(Path(traceback.__file__).parent))) or (
        "-packages" in filename
    )


def _holding(view: View) -> str:
    board = f" on {format_cards(view.board)}" if view.board else ""
    return f"holding {format_cards(view.hole)}{board}"


def _one_line(text: str) -> str:
    return " ".join(text.split())[:200]
