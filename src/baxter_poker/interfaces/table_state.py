"""What the person may know of the game: all that the page and the LCD are given.

Each record mirrors the ROS message of the same name, so an absent thing is an empty value.
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import Dict, Tuple

BAXTER, PERSON = "baxter", "person"
PEOPLE = (PERSON, "person2", "person3")


@dataclass(frozen=True)
class SeatState:
    stack: int = 0
    bet: int = 0
    has_button: bool = False
    folded: bool = False
    last_action: str = ""
    shown: Tuple[str, ...] = ()
    """Hole cards, once they lie face up at a showdown."""
    hand_name: str = ""


@dataclass(frozen=True)
class Chair:
    """The seat of one of several people. Its chips stay with it while nobody sits there."""

    name: str
    title: str
    taken: bool = True
    """Whether it will be dealt the next hand."""
    dealt_in: bool = False
    """To the hand that is on the table."""
    state: SeatState = field(default_factory=SeatState)


@dataclass(frozen=True)
class Choice:
    """One answer that a prompt takes. A bet or raise takes any amount from `least` to `most`."""

    name: str
    """A `Verb` or a `Reply`."""
    least: int = 0
    most: int = 0


class Reply(str, Enum):
    DEAL = "deal"
    DONE = "done"
    RETRY = "retry"
    GO_ON = "continue"
    VOID = "void"

    @property
    def choice(self) -> Choice:
        return Choice(self.value)


class PromptKind(str, Enum):
    NONE = ""
    ACTION = "action"
    DEAL = "deal"
    HELP = "help"
    CHORE = "chore"
    """The page's own, for a chore that no simulated person will do."""
    CONSENT = "consent"
    """This and the rest are a study's, and are answered only on the page."""
    INFO = "info"
    SCALE = "scale"
    CHOICE = "choice"
    TEXT = "text"
    """Any words are an answer."""

    @property
    def is_a_form(self) -> bool:
        return self in ("consent", "info", "scale", "choice", "text")


@dataclass(frozen=True)
class Prompt:
    """A question to the person. Its number makes a late or repeated answer harmless."""

    number: int = 0
    """0 when nothing is being asked."""
    kind: PromptKind = PromptKind.NONE
    text: str = ""
    choices: Tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Answer:
    prompt: int
    choice: str
    amount: int = 0
    level: str = ""
    """With `deal`: one of the state's `levels`, to play the next hands against."""
    seen: bool = False
    """Read from the table, where the chips or cards have been moved already."""


class ChoreKind(str, Enum):
    NONE = ""
    DEAL = "deal"
    """Gather the cards, shuffle, and deal two each."""
    BOARD = "board"
    """Burn a card and turn up `amount` more."""
    BET = "bet"
    """Add `amount` to the person's betting spot."""
    GATHER = "gather"
    """Push both bets into the pot."""
    SHOW = "show"
    MUCK = "muck"
    PRESENT = "present"
    """Hold Baxter's card number `amount` up to its camera. This and the next four are asked
    only of the person whose Baxter lacks a gripper."""
    PUT_BACK = "put_back"
    BET_MINE = "bet_mine"
    """Move `chips` from Baxter's stacks to its betting spot."""
    SHOW_MINE = "show_mine"
    MUCK_MINE = "muck_mine"
    CHANGE = "change"
    """Add `chips` to Baxter's stacks, some counts being negative, for the same worth."""
    PAY = "pay"
    """Add `chips` to Baxter's stacks out of the pot. What is left is a lone person's."""
    TAKE_SHARE = "take_share"
    """Take `amount` out of the pot. It is asked of each winner among several people."""
    RESTORE = "restore"
    """Set Baxter's stacks to `chips`, any bank as it began, and the people's as on the LCD."""
    CLEAR = "clear"
    """Leave nothing on the spots but the deck and Baxter's chips. This and the next two come
    before the first hand, if Baxter reads the table, and lapse if nobody does them."""
    SHOW_CHIP = "show_chip"
    """Lay the one chip that is in `chips` on the person's betting spot, beside any others."""
    TAKE_BACK = "take_back"
    """Take away the chips that were shown."""
    SHUFFLE = "shuffle"
    """Gather the cards and shuffle. This and the next four are asked only when Baxter deals."""
    TAKE_CARDS = "take_cards"
    TAKE_CHIPS = "take_chips"
    """Take what lies on the person's betting spot: their winnings, or their change."""
    RESTOCK = "restock"
    """Change the bank to `chips`, which are worth the same."""
    MAKE_POT = "make_pot"
    """Gather the bets, and change the pot to `chips`. The rest is the person's."""


@dataclass(frozen=True)
class Chore:
    """Something for the person's hands to do while the arms rest."""

    number: int = 0
    """From the same series as prompts; 0 when there is nothing to do."""
    kind: ChoreKind = ChoreKind.NONE
    amount: int = 0
    chips: Tuple[int, ...] = ()
    """Counts by colour, in the order of the table file."""

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.number, choices=(Reply.DONE.choice,))


@dataclass(frozen=True)
class HandRecord:
    """A hand so far, with seats in the order of `Hand`."""

    game: str = "limit"
    small_blind: int = 0
    big_blind: int = 0
    stacks: Tuple[int, ...] = ()
    holes: Tuple[str, ...] = ()
    """Empty for a seat whose cards the record's reader may not know."""
    board: Tuple[str, ...] = ()
    verbs: Tuple[str, ...] = ()
    amounts: Tuple[int, ...] = ()


@dataclass(frozen=True)
class NetRun:
    """A `Firing`: a net in TINA's format, the tokens that it started with, and what fired."""

    net: str = ""
    places: Tuple[str, ...] = ()
    tokens: Tuple[int, ...] = ()
    transitions: Tuple[str, ...] = ()


@dataclass(frozen=True)
class Gauge:
    """A `Belief` about the person."""

    label: str
    probability: float


@dataclass(frozen=True)
class Explanation:
    """Why Baxter took one action."""

    street: str
    action: str
    reasons: Tuple[str, ...] = ()
    run: NetRun = field(default_factory=NetRun)
    gauges: Tuple[Gauge, ...] = ()


@dataclass(frozen=True)
class Play:
    """A policy's action, and its reasons."""

    verb: str
    amount: int
    explanation: Explanation


class Mood(str, Enum):
    NEUTRAL = "neutral"
    LOOKING = "looking"
    THINKING = "thinking"
    WAITING = "waiting"
    HAPPY = "happy"
    SAD = "sad"
    PUZZLED = "puzzled"

    @classmethod
    def _missing_(cls, value: object) -> "Mood":
        return cls.NEUTRAL  # a message's mood is empty unless its publisher sets one


@dataclass(frozen=True)
class TableState:
    hand: int = 0
    """Counted from 1; 0 before the first deal."""
    game: str = "limit"
    small_blind: int = 0
    big_blind: int = 0
    policy: str = ""
    level: str = ""
    levels: Tuple[str, ...] = ()
    street: str = ""
    turn: str = ""
    """`BAXTER`, one of `PEOPLE`, or nobody."""
    activity: str = ""
    """What Baxter says it is doing."""
    notice: str = ""
    """Why the game is held up, while it is."""
    mood: Mood = Mood.NEUTRAL
    pot: int = 0
    """This street's bets included."""
    board: Tuple[str, ...] = ()
    baxter: SeatState = field(default_factory=SeatState)
    person: SeatState = field(default_factory=SeatState)
    log: Tuple[str, ...] = ()
    """This hand so far, a line for each event."""
    record: HandRecord = field(default_factory=HandRecord)
    prompt: Prompt = field(default_factory=Prompt)
    chore: Chore = field(default_factory=Chore)
    """`activity` says the same in words."""
    result: str = ""
    """Empty until the hand is over, as are `explanations`."""
    explanations: Tuple[Explanation, ...] = ()
    over: bool = False
    """The game has ended, and `activity` says why."""
    chairs: Tuple[Chair, ...] = ()
    """Clockwise from Baxter, the first being `person`. A game for one person has none."""
    asked: str = ""
    """The one of several whom the prompt or the chore is for. Empty if it is anybody's."""

    def seats(self) -> Dict[str, SeatState]:
        """By name, clockwise from Baxter."""
        people = {chair.name: chair.state for chair in self.chairs} or {PERSON: self.person}
        return {BAXTER: self.baxter, **people}

    def order(self) -> Tuple[str, ...]:
        """The names of the `record`'s seats."""
        seats, out = self.seats(), {chair.name for chair in self.chairs if not chair.dealt_in}
        names = [name for name in seats if name not in out]
        first = next((n for n, name in enumerate(names, 1) if seats[name].has_button), 1)
        return (*names[first:], *names[:first])
