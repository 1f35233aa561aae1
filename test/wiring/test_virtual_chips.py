import pytest

from baxter_poker.wiring.settings import ChipKind, Dealer

ABOUT_CARDS = {"clear", "deal", "shuffle", "take_cards", "board", "muck", "show", "show_mine"}


@pytest.mark.parametrize("dealer", Dealer)
def test_neither_the_arms_nor_the_person_move_a_chip(paper_table, table, dealer):
    game = paper_table(policy="random", hands=30, seed=2, dealer=dealer, chips=ChipKind.VIRTUAL)
    game.play()
    spots = table.named_spots()
    assert not [goal for goal in game.goals if goal.spot in spots and spots[goal.spot].holds_chips]
    assert {event["chore"]["kind"] for event in game.events("chore")} <= ABOUT_CARDS
    last, shown = game.events("result")[-1]["stacks"], game.states[-1]
    assert last == {"baxter": shown.baxter.stack, "person": shown.person.stack}
    assert len(game.events("lesson")) == (dealer is Dealer.BAXTER)
    assert last["baxter"] != last["person"]


def test_a_dealing_baxter_shows_its_own_cards_and_leaves_the_gathering(paper_table):
    game = paper_table(policy="call", hands=1, seed=8, dealer=Dealer.BAXTER, chips=ChipKind.VIRTUAL)
    assert game.play().goals[-1].spot == "baxter_showdown.1"


def test_they_cannot_be_bet_with_no_screen(cli):
    assert "are bet on the page" in cli("play", "--chips", "virtual", "--no-screen").refusal
