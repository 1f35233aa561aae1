"""The referee of a match of envido between two players."""

from __future__ import annotations

from random import Random
from typing import NamedTuple, Protocol

from baxter_poker.truco.cards import Hand, deal
from baxter_poker.truco.ladder import FLOR, Answer, Bet

DEFAULT_TARGET = 30


class Player(Protocol):
    """A player is handed its own cards and the calls, and no more."""

    def open(self, hand: Hand) -> Bet | None:
        """One of `OPENINGS`, or None to pass."""

    def answer(self, hand: Hand, bet: Bet) -> Answer | Bet:
        """Accept, refuse, or make one of `bet.raises`."""

    def see(self, envido: int) -> None:
        """A showdown has revealed that the opponent bet or raised with this score."""


class Result(NamedTuple):
    """A hand in which somebody bet."""

    bet: Bet
    """The last call."""
    caller: int
    winner: int
    points: int
    shown: tuple[int, int] | None
    """Both scores, by seat, if the call was accepted."""


class Match:
    """Seats are 0 and 1. The mano speaks first and wins ties, and changes with every hand."""

    def __init__(
        self,
        players: tuple[Player, Player],
        target: int = DEFAULT_TARGET,
        mano: int = 0,
        shows_refused: bool = False,
    ) -> None:
        """With `shows_refused`, the score behind a bet is seen even if the bet is refused."""
        self._shows_refused = shows_refused
        self.players = players
        self.target = target
        self.mano = mano
        self.points = [0, 0]
        self.winner: int | None = None

    def play(self, rng: Random) -> int:
        """Deal until somebody reaches the target, and give that seat."""
        while self.winner is None:
            self.play_hand(deal(rng))
        return self.winner

    def play_hand(self, hands: tuple[Hand, Hand]) -> Result | None:
        """Play and score one hand. None if both players pass."""
        result = self._flor(hands) if hands[0].flor or hands[1].flor else self._envido(hands)
        self.mano = 1 - self.mano
        if result is not None:
            self.points[result.winner] += result.points
            if self.points[result.winner] >= self.target:
                self.winner = result.winner
        return result

    def _flor(self, hands: tuple[Hand, Hand]) -> Result:
        if hands[0].flor and hands[1].flor:
            return self._contest(hands, FLOR, self.mano)
        holder = 0 if hands[0].flor else 1
        return Result(FLOR, holder, holder, FLOR.refusal, None)

    def _envido(self, hands: tuple[Hand, Hand]) -> Result | None:
        for seat in (self.mano, 1 - self.mano):
            bet = self.players[seat].open(hands[seat])
            if bet is not None:
                return self._contest(hands, bet, seat)
        return None

    def _contest(self, hands: tuple[Hand, Hand], bet: Bet, caller: int) -> Result:
        bettors = {caller}
        while True:
            answer = self.players[1 - caller].answer(hands[1 - caller], bet)
            if isinstance(answer, Answer):
                break
            if answer not in bet.raises:
                raise ValueError(f"{answer.name} cannot answer {bet.name}")
            bet, caller = answer, 1 - caller
            bettors.add(caller)
        if not bet.on_flor and (answer is Answer.ACCEPT or self._shows_refused):
            for seat in bettors:
                self.players[1 - seat].see(hands[seat].envido)
        if answer is Answer.REFUSE:
            return Result(bet, caller, caller, bet.refusal, None)
        if bet.on_flor:
            return self._showdown((hands[0].flor, hands[1].flor), bet, caller)
        return self._showdown((hands[0].envido, hands[1].envido), bet, caller)

    def _showdown(self, scores: tuple[int, int], bet: Bet, caller: int) -> Result:
        winner = self.mano if scores[self.mano] >= scores[1 - self.mano] else 1 - self.mano
        points = self.target - max(self.points) if bet.stake is None else bet.stake
        return Result(bet, caller, winner, points, scores)
