import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.interfaces.orders import Order, OrderKind
from baxter_poker.play.curtain import Curtain
from baxter_poker.play.no_robot import NoRobot
from baxter_poker.play.shown_cards import ShownCards
from baxter_poker.records.journal import JOURNAL_FILE, read_journal
from baxter_poker.referee.roles import Crew
from baxter_poker.virtual.chips import VirtualChips
from baxter_poker.vision.showing import Showing
from baxter_poker.vision.sighting import SeenCard, Sighting
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import STATE

NINE = "As Ah 2c 7d 9h Jc 3s Ks Kh"


class Film:
    """A camera and its reader. Each word of the script lasts 10 frames, or as many as follow `*`.

    `-` is nothing, `?` cannot be read, and `!` is no picture. A frame's pixels give its word.
    """

    def __init__(self, table, folder, script):
        self.table, self.folder, self.states, self.pictures = table, folder, [], []
        self.words = [word.partition("*") for word in script.split()]

    def frames(self):
        for number, (word, _, times) in enumerate(self.words):
            for _ in range(int(times or 10)):
                yield None if word == "!" else np.full((99, 99, 3), number, np.uint8)

    def read(self, image):
        word = self.words[image[0, 0, 0]][0]
        if word in "-?":
            return Sighting(unread=((50, 50),) * (word == "?"))
        return Sighting(tuple(SeenCard(card, 0.99, (50, 50)) for card in parse_cards(word)))

    def show(self, image):
        blue, _, red = image[0, image.shape[1] // 2]
        word = self.words[blue][0] if blue == red else "curtain"
        self.pictures += [word] * (self.pictures[-1:] != [word])

    def play(self, hands=1, hear=lambda game, state: None, people=1):
        def hire(desk):
            parts = self.frames(), Showing(self), Curtain(self.show)
            cards = ShownCards(desk, *parts, lambda: True, not hands)
            return Crew(cards, cards, VirtualChips())

        game = NoRobot(self.table, Settings("call", hands=hands, people=people), "call")
        game.bus.subscribe(STATE, self.states.append)
        game.bus.subscribe(STATE, lambda state: hear(game, state))
        game.referee(self.folder, crew=hire).play()
        return self

    @property
    def cards(self):
        last = next(state for state in reversed(self.states) if state.result)
        return " ".join((*last.baxter.shown, *last.board, *last.person.shown))

    @property
    def complaints(self):
        events = read_journal(self.folder / JOURNAL_FILE)
        return [event["text"] for event in events if event["event"] == "help"]


@pytest.fixture
def film(table, tmp_path):
    return lambda script: Film(table, tmp_path, script)


@pytest.mark.parametrize(
    "script",
    [
        NINE,
        NINE.replace(" ", " -*7 "),
        "As*40 -*2 As ?*4 As Ah 2c 7d 9h*60 Jc 3s Ks Kh",
        "As Qd*2 Ah 2c 7d*2 Qd*1 7d 9h Jc 3s Ks Kh",
        "AsAh 2c7d9h 2c7d9hJc 2c7d9hJc3s 2c7d9hJc3sKsKh",
    ],
    ids=["no gaps", "gaps", "cards that stay", "passing misreads", "a board that grows"],
)
def test_nine_cards_play_a_hand_in_the_order_of_dealing(film, script):
    played = film(script).play()
    assert (played.cards, played.complaints) == (NINE, [])


@pytest.mark.parametrize(
    ("instead", "complaint"),
    [
        ("?*30", "I cannot read that card. Please show me the turn again"),
        ("As", "I have seen that card already. Please show me the turn"),
        ("7d", "I have seen that card already. Please show me the turn"),
        ("JcQd", "I see too many new cards. Please show me the turn"),
        ("-*200", "I see no new card. Please show me the turn"),
        ("!*200", "My camera sends no picture. Please show me the turn"),
    ],
)
def test_a_card_that_will_not_do_is_asked_for_again_once(film, instead, complaint):
    played = film(NINE.replace("Jc", f"{instead} Jc")).play()
    assert (played.cards, played.complaints) == (NINE, [complaint])
    assert complaint in [state.activity for state in played.states]


def test_the_page_gets_no_picture_that_may_hold_a_card_of_baxters(film):
    played = film("- As Ah*20 ?*3 - 2c 7d 9h - ?*3 As - Jc 3s Ks Kh").play()
    assert " ".join(played.pictures) == "curtain 2c 7d 9h - curtain Jc 3s Ks Kh"
    before_the_showdown = repr([state for state in played.states if not state.person.shown])
    assert "As" not in before_the_showdown
    assert "Ah" not in before_the_showdown


def test_a_video_that_ends_early_says_what_was_wanted(film):
    with pytest.raises(InputError, match="ended before I had read the third card of the flop"):
        film("As Ah 2c 7d").play()


def test_with_no_number_of_hands_the_game_lasts_as_long_as_the_video(film):
    other = "Qs Qh As 7c 9d Jh 3d Ts Th"
    played = film(f"{NINE} {other}").play(hands=0)
    assert played.cards == other
    assert "The video has ended" in played.states[-1].activity


def test_a_hand_may_be_voided_while_a_card_is_awaited_and_the_journal_replays(film):
    orders = [Order(OrderKind.VOID)]

    def void_and_later_kill(game, state):
        if orders and state.activity.startswith("I cannot read"):
            game.order(orders.pop())
        if state.activity == "Please show me the river":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        film("Qs Qh ? As Ah 2c 7d 9h Jc").play(hear=void_and_later_kill)
    assert film("3s Ks Kh").play().cards == NINE


def test_several_people_show_their_cards_in_turn(film):
    played = film(f"{NINE} 4c 4d").play(people=2)
    assert [chair.state.shown for chair in played.states[-1].chairs] == [("Ks", "Kh"), ("4c", "4d")]
    assert "Please show me Player 2's cards" in {state.activity for state in played.states}
