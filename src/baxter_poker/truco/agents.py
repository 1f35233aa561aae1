"""The paper's agents: the plain Markov one in three forms, and the time-aware HMM."""

from __future__ import annotations

from random import Random

from baxter_poker.errors import UnknownNameError
from baxter_poker.truco.cards import SUITED_BONUS, Hand
from baxter_poker.truco.hmm import Chain, Steps, TimeAwareHmm
from baxter_poker.truco.ladder import ENVIDO, Answer, Bet

LEVELS = 15
"""Scores under 20 are one level, and 20 to 33 are one each."""
WEAK = 22
"""A bet with this score or less is a bluff."""

_BEST_ENVIDO, _BEST_FLOR = 33, 38
_LEVEL = [max(score - SUITED_BONUS + 1, 0) for score in range(_BEST_ENVIDO + 1)]
_POSITION = [level / (LEVELS - 1) for level in _LEVEL]
# The hidden state is the level that the opponent bets with. Each deal is new, so none persists.
_CHAIN = Chain((1.0,) * LEVELS, tuple(level <= _LEVEL[WEAK] for level in range(LEVELS)), stay=0)
_BLUFF_CHANCE = sum(_CHAIN.bluffing) / LEVELS

_WEAK_BETS = {"default": None, "honest": 0.0, "half-time": 0.5}
AGENT_NAMES = ("hmm", *_WEAK_BETS)


def position(hand: Hand) -> float:
    """The share of the other levels that a hand beats: 23 points are above 4 of 14."""
    if hand.flor:
        return (hand.flor - SUITED_BONUS) / (_BEST_FLOR - SUITED_BONUS)
    return _POSITION[hand.envido]


class MarkovAgent:
    """Bets, or accepts, with its hand's position as the chance. It never raises or learns."""

    def __init__(self, rng: Random, weak_bets: float | None = None) -> None:
        """`weak_bets` replaces the chance of betting a weak hand."""
        self._random = rng.random
        self._weak_bets = weak_bets

    @property
    def bluff_chance(self) -> float:
        """Its belief that the opponent's next bet is a bluff."""
        return _BLUFF_CHANCE

    def open(self, hand: Hand) -> Bet | None:
        fixed = self._weak_bets
        chance = fixed if fixed is not None and hand.envido <= WEAK else position(hand)
        return ENVIDO if self._random() < chance else None

    def answer(self, hand: Hand, bet: Bet) -> Answer | Bet:
        return Answer.ACCEPT if self._random() < position(hand) else Answer.REFUSE

    def see(self, envido: int) -> None:
        pass


class HmmAgent(MarkovAgent):
    """Opens as the Markov agent does, and answers by what it believes the opponent bets with."""

    def __init__(self, rng: Random, steps: Steps, tau_multiplies: bool = False) -> None:
        """`tau_multiplies` is the reading in which tau scales the acceptance, not the levels."""
        super().__init__(rng)
        self._tau_multiplies = tau_multiplies
        self.model = TimeAwareHmm(_CHAIN, steps)
        self.bluffs_seen = 0

    @property
    def bluff_chance(self) -> float:
        return self.model.bluff_chance

    def acceptance(self, hand: Hand) -> float:
        """The hand's position, with each level weighted by the belief in it."""
        if hand.flor:
            return position(hand)
        if self._tau_multiplies:
            return min(position(hand) * self.model.bluff_tau, 1.0)
        level, belief = _LEVEL[hand.envido], self.model.belief
        return sum(belief[:level]) / (1 - belief[level])

    def answer(self, hand: Hand, bet: Bet) -> Answer | Bet:
        """The emissions: refuse with 1 - p, raise with p * p, and accept with the rest."""
        chance, draw = self.acceptance(hand), self._random()
        if draw >= chance:
            return Answer.REFUSE
        return bet.raises[0] if bet.raises and draw < chance * chance else Answer.ACCEPT

    def see(self, envido: int) -> None:
        shown = [0.0] * LEVELS
        shown[_LEVEL[envido]] = 1.0
        self.model.observe(envido <= WEAK, shown)
        self.bluffs_seen += envido <= WEAK


def make_agent(name: str, rng: Random, steps: Steps) -> MarkovAgent:
    if name not in AGENT_NAMES:
        raise UnknownNameError("agent", name, AGENT_NAMES)
    return HmmAgent(rng, steps) if name == "hmm" else MarkovAgent(rng, _WEAK_BETS[name])
