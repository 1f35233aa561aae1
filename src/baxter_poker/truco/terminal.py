"""A person's match against an agent, as lines of text."""

from __future__ import annotations

from random import Random
from typing import Callable, Mapping, TypeVar

from baxter_poker.truco.agents import HmmAgent, MarkovAgent
from baxter_poker.truco.cards import Hand, deal
from baxter_poker.truco.ladder import OPENINGS, Answer, Bet
from baxter_poker.truco.match import Match, Result

PERSON, AGENT = 0, 1

Choice = TypeVar("Choice")
Say = Callable[[str], None]
Ask = Callable[[str], str]
"""Like `input`: shows a prompt, gives a line, and raises `EOFError` when there are no more."""

_SYNONYMS = {
    "quiero": "accept",
    "yes": "accept",
    "y": "accept",
    "no quiero": "refuse",
    "no": "refuse",
    "n": "refuse",
    "paso": "pass",
    "resto": "contra flor e resto",
    "q": "quit",
    "exit": "quit",
}


class Person:
    """A `Player` who is asked, and asked again until the answer is one of the choices."""

    def __init__(self, ask: Ask, say: Say) -> None:
        self._ask = ask
        self._say = say

    def open(self, hand: Hand) -> Bet | None:
        return self._choose({"pass": None, **{bet.name: bet for bet in OPENINGS}})

    def answer(self, hand: Hand, bet: Bet) -> Answer | Bet:
        stake = "all that the leader needs" if bet.stake is None else _points(bet.stake)
        self._say(f"The agent calls {bet.name}, for {stake}. Refusing gives it {bet.refusal}.")
        choices: dict[str, Answer | Bet] = {answer.value: answer for answer in Answer}
        return self._choose({**choices, **{higher.name: higher for higher in bet.raises}})

    def see(self, envido: int) -> None:
        pass  # the showdown is narrated with the result

    def _choose(self, choices: Mapping[str, Choice]) -> Choice:
        names = list(choices)
        menu = "  ".join(f"[{number}] {name}" for number, name in enumerate(names, 1))
        while True:
            typed = self._ask(f"{menu} > ")
            meant = _meant(typed, names)
            if meant == "quit":
                raise EOFError
            if meant is not None:
                return choices[meant]
            self._say(f"{typed.strip()!r} is not a choice; type a number or a name, or quit.")


def play(agent: MarkovAgent, target: int, rng: Random, ask: Ask, say: Say) -> Match:
    """Play to `target`, or until the person leaves, and give the match as it then stands."""
    match = Match((Person(ask, say), agent), target, mano=PERSON)
    say(f"Envido to {_points(target)}. Answer with a number or a name, or type quit.")
    try:
        while match.winner is None:
            hands = deal(rng)
            say(_describe_deal(hands[PERSON], match.mano))
            say(_describe_result(match.play_hand(hands)))
            say(f"You {match.points[PERSON]}, the agent {match.points[AGENT]}.")
            say(_describe_belief(agent))
    except EOFError:
        say("\nYou left the match.")
    else:
        say("\nYou win the match." if match.winner == PERSON else "\nThe agent wins the match.")
    return match


def _meant(typed: str, names: list[str]) -> str | None:
    """The one choice that was typed by number, by name, or by the start of its name."""
    words = " ".join(typed.casefold().split())
    words = _SYNONYMS.get(words, words)
    words = {str(number): name for number, name in enumerate(names, 1)}.get(words, words)
    if words in names or words == "quit":
        return words
    starts = [name for name in names if name.startswith(words)]
    return starts[0] if len(starts) == 1 else None


def _describe_deal(hand: Hand, mano: int) -> str:
    worth = f"a flor of {hand.flor}" if hand.flor else f"an envido of {hand.envido}"
    first = "You are mano" if mano == PERSON else "The agent is mano"
    return f"\nYou hold {hand}: {worth}. {first}."


def _describe_result(result: Result | None) -> str:
    if result is None:
        return "You both pass."
    bet, caller, winner, points, shown = result
    if shown is not None:
        how = f"Showdown for {bet.name}: your {shown[PERSON]} against its {shown[AGENT]}."
    elif bet.name == "flor":
        how = "You sing flor." if caller == PERSON else "The agent sings flor."
    else:
        how = f"The agent refuses {bet.name}." if caller == PERSON else f"You refuse {bet.name}."
    return f"{how} {'You take' if winner == PERSON else 'The agent takes'} {_points(points)}."


def _describe_belief(agent: MarkovAgent) -> str:
    memory = (
        f"tau {agent.model.bluff_tau:.1f}; bluffs seen: {agent.bluffs_seen}"
        if isinstance(agent, HmmAgent)
        else "it keeps no memory"
    )
    return f"The agent's belief that your next bet is a bluff: {agent.bluff_chance:.0%} ({memory})."


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"
