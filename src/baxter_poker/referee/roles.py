"""Those who do at the table what the referee decides. It knows nothing of arms or cameras."""

from __future__ import annotations

from typing import Callable, Mapping, NamedTuple, Protocol, Sequence

from baxter_poker.dialogue.announcer import Announcer
from baxter_poker.dialogue.gestures import Recogniser
from baxter_poker.dialogue.prompter import Prompter
from baxter_poker.holdem.betting import Options
from baxter_poker.holdem.cards import Card, Cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.interfaces.parts import Player
from baxter_poker.interfaces.seats import Seat
from baxter_poker.interfaces.table_state import Play
from baxter_poker.records.journal import Journal
from baxter_poker.referee.order_handler import OrderHandler
from baxter_poker.referee.state import GameState
from baxter_poker.table.spots import Spot


class GameOverError(Exception):
    """No more can be played, though nothing has failed. The message is for the person."""


class CardReading(Protocol):
    def read_hole(self) -> Cards: ...
    def read_row(
        self, row: Spot, what: str, new: int, known: Callable[[], Mapping[Spot, Card]]
    ) -> Cards:
        """The `new` cards of a row. What is `known` may be corrected meanwhile."""


class Dealing(Protocol):
    def stand_by(self) -> None:
        """Be ready to hear that a hand is wanted."""

    def deal(self, seats: Sequence[Seat]) -> Cards:
        """Two cards each. Gives Baxter's, if it has come to see them."""

    def deal_board(self, street: str, lying: int, due: int) -> None: ...
    def muck(self, seat: Seat) -> None: ...
    def show(self, seat: Seat) -> None: ...
    def clear(self, spots: Sequence[Spot], mucked: int) -> None:
        """Cards lie on `spots` after a hand."""


class ChipHandling(Protocol):
    def check_the_table(self) -> None: ...
    def make_way(self, seat: Seat, options: Options, bet: int) -> Recogniser:
        """For a person to act, who has `bet` already. Gives how to read what they do."""

    def bet(self, seat: Seat, amount: int, seen: bool) -> None:
        """Chips that were `seen` on the table have been moved already."""

    def gather(self) -> None: ...
    def after_the_betting(self) -> None: ...
    def pay(self, stacks: Mapping[Seat, int], winnings: Mapping[Seat, int]) -> None:
        """Share out the pot to leave these `stacks`. `winnings` are what people take from it."""

    def restore(self, stacks: Mapping[Seat, int]) -> None:
        """Start afresh, wherever the chips have got to."""


class Demeanour:
    """What Baxter shows, apart from what it decides. This one adds nothing to the game's words."""

    thinks_ahead = True
    """Whether Baxter may decide before `ponder`, which alone hides how long that takes."""

    def compose(self) -> None:
        """A hand begins."""

    def consider(self, hand: Hand, seat: int) -> None:
        """Somebody is about to act, and Baxter is in `seat`."""

    def ponder(self, decide: Callable[[], Play]) -> Callable[[], Play]:
        """The same decision, in whatever time Baxter should seem to need."""
        return decide

    def react(self, net: int) -> None:
        """The hand is over, and Baxter has won `net`."""


class Desk(NamedTuple):
    """What a `Crew` is given to work with."""

    game: GameState
    prompter: Prompter
    announcer: Announcer
    journal: Journal


class Crew(NamedTuple):
    reader: CardReading
    dealer: Dealing
    cashier: ChipHandling


class Roles(NamedTuple):
    player: Player
    reader: CardReading
    dealer: Dealing
    cashier: ChipHandling
    orders: OrderHandler
    prompter: Prompter
    announcer: Announcer
    journal: Journal
    demeanour: Demeanour = Demeanour()
