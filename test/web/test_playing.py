"""Whole hands on the person's page, against the real referee."""

import pytest

from baxter_poker.holdem.betting import Game

pytestmark = pytest.mark.slow

NINES_BEAT_FIVES = "9sQd 7c2h5d 9h Kc 5cAc"


def play_on(person, until):
    """Checks, calls and does chores. Gives what each chore asked for."""
    chores = []
    while not until():
        assert "retry" not in person.choices, person.text("#detail")
        if choices := {"done", "check", "call"}.intersection(person.choices):
            chores += [person.text("#detail")] * ("done" in choices)
            person.choose(*choices)
        person.until(lambda: person.choices or until())
    return chores


def test_an_all_in_is_named_its_loss_explained_and_the_new_start_announced(person, live_game):
    game = live_game(NINES_BEAT_FIVES, game=Game.NO_LIMIT)
    person.open(game.pages.url)
    person.choose("deal")
    person.find("#presets button:last-child").click()
    assert person.text("#sized") == "All in 100"
    person.choose("raise")
    person.says("#detail", "You are out of chips. Start again with 100 each?")
    assert "You move all in for 100" in person.text("#log")
    assert "Baxter calls 98, all in" in person.text("#log")

    assert person.text("#headline") == "Baxter wins the pot of 200 with a pair of nines"
    assert "A pair of nines beats a pair of fives. Baxter gains 100" in person.text("#detail")
    assert person.text(".deed") == "A pair of nines A pair of fives"
    marked = person.visible(".felt .wins", "node.dataset.card")
    assert sorted(marked) == sorted(["9s", "9h", "Kc", "Qd", "7c"])
    assert person.cards("#holdings [data-seat=person]") == ["5d", "5c", "Ac", "Kc", "9h"]
    assert person.is_in_plain_view(".felt .card, #detail, #choices button")

    person.says("#choices", "Start again")
    person.choose("deal")
    person.says("#log", "A new game, with 100 chips each")


def test_the_coach_names_a_costly_fold_and_forgets_it_for_the_next_visitor(person, live_game):
    game = live_game("2c7d Qs9h4d 3s 8c AsAh")
    person.open(game.pages.url)
    person.choose("deal")
    person.until(lambda: "fold" in person.choices)
    assert person.visible("#coach") == []
    person.choose("fold")
    person.says("#ask-coach", "Go over my play")
    person.find("#ask-coach").click()
    person.until(lambda: person.visible("#costliest li"), 300)
    assert "You chose to fold. To raise to 4 is better, by" in person.text("#remarks")
    assert person.visible("#costliest [data-card]", "node.dataset.card") == ["As", "Ah"]
    person.find("#next-visitor:enabled").click()
    person.until(lambda: not person.visible("#coach"))
    assert "You chose to fold" not in person.driver.page_source


def test_at_a_real_table_each_chore_has_a_done_button_on_the_tablets_link(
    person, live_game, monkeypatch
):
    monkeypatch.setattr("baxter_poker.web.server.is_loopback", lambda host: False)
    game = live_game(NINES_BEAT_FIVES, real_table=True)
    assert game.pages.url.endswith(f"/{game.pages.keys.person}/")
    person.open(game.pages.url)
    person.choose("deal")
    chores = play_on(person, lambda: "fold" in person.choices)
    assert person.visible("#person .card") == []
    person.choose("fold")
    chores += play_on(person, lambda: "deal" in person.choices)
    assert chores[0] == "Please shuffle and deal"
    assert "Please put your cards in the muck" in chores
    assert len(chores) == sum(row.endswith(": done") for row in game.rows("answer"))
    assert "You folded. Baxter gains 1: the other 2 was its own." in person.text("#detail")


def test_somebody_at_the_page_is_not_told_to_lay_a_hand_on_the_table(person, live_game):
    game = live_game(real_table=True, no_screen=True)
    person.open(game.pages.url)
    person.until(lambda: person.choices)
    assert "check spot" in game.state.activity
    assert "check spot" not in person.text("#dock")
    person.choose("deal")
    person.until(lambda: person.choices == ["done"])
    assert person.text("#detail") == game.state.activity
    assert "lay your hand" not in game.state.activity


def test_the_next_visitor_starts_afresh(person, live_game):
    game = live_game()
    person.open(game.pages.url)
    person.find("#levels label:has([value=easy])").click()
    assert person.visible("#next-visitor") == []
    person.choose("deal")
    person.choose("fold")
    person.says("#person .stack", "99")
    person.find("#next-visitor:enabled").click()
    person.says("#detail", "A new game, with 100 chips each")
    assert (person.text(".stack"), person.text("#pot")) == ("100 chips 100 chips", "0")
    assert person.visible("#reasons, [data-card], #levels :checked") == []
    assert game.rows("visitor") == ["visitor 2 sits down"]


def test_a_referee_that_is_started_again_goes_on_with_the_hand(person, live_game):
    game = live_game(NINES_BEAT_FIVES)
    person.open(game.pages.url)
    person.choose("deal")
    play_on(person, lambda: person.cards("#board") and person.choices)
    before = person.text(".felt, #log")
    game.kill_the_referee()
    game.start_the_referee()
    person.open(game.pages.url)
    assert person.text(".felt, #log") == before
    person.choose("check")
    person.until(lambda: len(person.cards("#board")) == 4)
