"""Made-up participants, for rehearsing a study. They are no model of how people play."""

from __future__ import annotations

from random import Random
from typing import Callable, Sequence

from baxter_poker.holdem.betting import FOLD, Action
from baxter_poker.holdem.equity import quick_equity
from baxter_poker.holdem.view import View
from baxter_poker.interfaces.hand_record import replay
from baxter_poker.interfaces.table_state import Explanation, HandRecord, Play, Prompt, PromptKind
from baxter_poker.policies.pot_odds import BET_SIZE, raise_by_pot
from baxter_poker.wiring.topics import BEARING, Bus

_STRENGTH_OF_FACES = {"confident": 1, "happy": 1, "nervous": -1, "sad": -1, "puzzled": -1}
_WEIGHT_BY_STREET = (0.3, 0.6, 0.8, 1.0)  # with fewer cards to come, a hand says more of the end
_LAPSES = 0.05
_REMARKS = ("Nothing.", "Its face kept changing, I think.", '"Lucky" robot,\nbut fair')


class MadeUpParticipant:
    """A `Player` who knows their own cards and what the LCD shows, and has habits of their own."""

    def __init__(
        self, bus: Bus, rng: Random, reads_tells: bool, wait: Callable[[float], None]
    ) -> None:
        """One who `reads_tells` takes Baxter's face at its word, and never learns better."""
        self._rng, self._wait = rng, wait
        self._trust = rng.uniform(0.6, 1) * reads_tells
        self._caution, self._quickness = rng.gauss(0.6, 0.04), rng.gauss(0.7, 0.3)
        self._face = ""
        bus.subscribe(BEARING, lambda bearing: setattr(self, "_face", bearing.face))

    def decide(self, policy: str, record: HandRecord) -> Play:
        self._take_a_moment()
        action = self._choose(replay(record).view())
        return Play(action.verb.value, action.amount, Explanation("", ""))

    def observe(self, policy: str, record: HandRecord, seat: int) -> None: ...
    def forget(self) -> None: ...
    def meet(self, people: Sequence[str]) -> None: ...

    def fill_in(self, prompt: Prompt) -> str:
        """They consent, and answer questions at random."""
        self._take_a_moment()
        if prompt.kind is PromptKind.TEXT:
            return self._rng.choice(_REMARKS)
        offered = [choice.name for choice in prompt.choices if choice.name]
        return offered[0] if prompt.kind is PromptKind.CONSENT else self._rng.choice(offered)

    def _choose(self, view: View) -> Action:
        options, equity = view.options, quick_equity(view.hole, view.board)
        belief = self._trust * _STRENGTH_OF_FACES.get(self._face, 0)
        # On the river this is exact against the better or the worse half of all hands.
        equity -= belief * _WEIGHT_BY_STREET[view.street] * min(equity, 1 - equity)
        if self._rng.random() < _LAPSES:
            equity = self._rng.random()
        if options.can_raise and equity >= 1 - (1 - self._caution) * 0.6**view.raises:
            return raise_by_pot(view, BET_SIZE)
        return options.check_or_call() if equity >= view.pot_odds else FOLD

    def _take_a_moment(self) -> None:
        self._wait(self._rng.lognormvariate(self._quickness, 0.5))
