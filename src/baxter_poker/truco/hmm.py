"""The time-aware hidden Markov model, which serves both Truco and Hold'em.

The opponent is in one of a few hidden states, some of which are bluffs. At each step it stays
where it is with the chance `stay`, and otherwise draws a new state by the weights
`prior * tau`. Tau starts as all ones; its entries for the bluffing states rise with each bluff
that is seen and fall with each honest bet.
"""

from __future__ import annotations

from typing import NamedTuple, Sequence

MIN_TAU = 0.1
"""So that no run of honest bets makes a bluff unthinkable."""


class Steps(NamedTuple):
    """What is added to tau: the paper's tau+ and tau-. The defaults are its best row."""

    bluff: float = 2.0
    honest: float = -0.2


class Chain(NamedTuple):
    """The hidden states, each with its prior weight and whether it is a bluff."""

    prior: tuple[float, ...]
    bluffing: tuple[bool, ...]
    stay: float = 0.0
    max_tau: float = float("inf")


class TimeAwareHmm:
    """A forward filter over a `Chain`."""

    def __init__(self, chain: Chain, steps: Steps) -> None:
        self._chain = chain
        self._steps = steps
        self.tau = [1.0] * len(chain.prior)
        self.belief = _normalised(chain.prior)
        """The chance of each state at the opponent's next bet."""

    @property
    def bluff_chance(self) -> float:
        """The belief in all the bluffing states together."""
        return sum(chance for chance, bluff in zip(self.belief, self._chain.bluffing) if bluff)

    @property
    def bluff_tau(self) -> float:
        """Tau's entry for the bluffing states, which move together."""
        return self.tau[self._chain.bluffing.index(True)]

    def observe(self, bluffed: bool, likelihoods: Sequence[float]) -> None:
        """Take in one revealed bet, given how likely each state was to emit it."""
        prior, stay = self._chain.prior, self._chain.stay
        step = self._steps.bluff if bluffed else self._steps.honest
        self._set_tau(self.bluff_tau + step)
        now = _normalised([chance * fit for chance, fit in zip(self.belief, likelihoods)])
        drawn = _normalised([weight * tau for weight, tau in zip(prior, self.tau)])
        self.belief = [stay * old + (1 - stay) * new for old, new in zip(now, drawn)]

    def resume(self, bluff_tau: float, belief: Sequence[float]) -> None:
        """Go on from where an earlier filter stopped."""
        self._set_tau(bluff_tau)
        self.belief = _normalised(belief)

    def _set_tau(self, bluff_tau: float) -> None:
        bounded = min(max(bluff_tau, MIN_TAU), self._chain.max_tau)
        self.tau = [bounded if bluff else 1.0 for bluff in self._chain.bluffing]


def _normalised(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
