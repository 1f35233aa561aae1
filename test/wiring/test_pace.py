"""What Baxter does to keep nobody waiting."""

from random import Random

import pytest

from baxter_poker.interfaces.goals import Attempt, Skill
from baxter_poker.interfaces.table_state import Answer
from baxter_poker.policies.player import PolicyPlayer
from baxter_poker.records.journal import JOURNAL_FILE, Journal
from baxter_poker.wiring.settings import Dealer


def calling(played):
    def check_or_call(prompt):
        names = [choice.name for choice in prompt.choices]
        choice = prompt.choices[next((n for n, name in enumerate(names) if name == "call"), 0)]
        return Answer(prompt.number, choice.name, choice.least)

    played._choose = check_or_call
    return played


def spots_of(played, skill):
    return [goal.spot for goal in played.goals if goal.skill is skill]


def test_a_piece_is_looked_for_only_if_a_person_may_have_moved_it(paper_table):
    played = calling(paper_table(policy="raise", hands=1)).play()
    assert spots_of(played, Skill.HOVER)[3:] == ["stack.red", "baxter_cards.0", "baxter_cards.1"]
    picks = [goal for goal in played.goals if goal.skill is Skill.PICK]
    assert {goal.miss for goal in picks if goal.spot == "stack.red"} == {played.miss}
    assert len(picks) > 10


def test_a_pick_that_fails_unseen_is_tried_again_with_a_look(paper_table):
    played = calling(paper_table(policy="call", hands=1))
    tell = played.tell

    def nudge_the_card(state):
        if state.chore.kind == "show":
            played.tell = tell
            played.fail_once(Skill.PICK, "baxter_cards.0", Attempt(error="I cannot get hold of it"))
        tell(state)

    played.tell = nudge_the_card
    assert not played.play().events("help")
    assert spots_of(played, Skill.HOVER).count("baxter_cards.0") == 2


def test_the_small_blind_goes_in_with_the_first_bet(paper_table):
    played = calling(paper_table(policy="call", hands=2)).play()
    assert [spot for spot in spots_of(played, Skill.PICK) if "stack" in spot] == ["stack.red"] * 2


def test_the_board_is_read_from_afar_and_from_above_only_in_doubt(paper_table):
    played = calling(paper_table(policy="call", hands=1))
    read = played.read

    def doubt_the_turn_once(look):
        if len(look.aim.places) == 4 and "board" not in spots_of(played, Skill.AIM):
            played.doubts.append("too far")
        return read(look)

    played.read = doubt_the_turn_once
    assert spots_of(played.play(), Skill.AIM).count("board") == 1


def test_baxter_thinks_once_and_while_the_person_moves_their_chips(paper_table):
    played = calling(paper_table(policy="call", hands=1))
    player, chores = PolicyPlayer(played.settings.game, Random(0)), []
    decide = player.decide
    player.decide = lambda *spot: chores.append(played.states[-1].chore.kind) or decide(*spot)
    played.play(player)
    assert (chores[0], len(chores)) == ("bet", len(played.events("decided")))


@pytest.mark.parametrize("dealer", Dealer)
def test_an_unhurried_game_goes_on_so_whatever_its_wording(paper_table, monkeypatch, dealer):
    whole, cut = (paper_table(name, policy="raise", hands=2, dealer=dealer) for name in "ab")
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "is_unhurried", True)
        whole.play()
    lines = (whole.folder / JOURNAL_FILE).read_text().replace(',"routine":2', "").splitlines(True)
    (cut.folder / JOURNAL_FILE).write_text("".join(lines[:-1]).replace("Ready for", "Time for"))
    assert cut.play().states[-1] == whole.states[-1]
    assert not spots_of(whole, Skill.STAND_BACK) + spots_of(whole, Skill.READY)


def test_baxter_gathers_the_cards_only_while_nobody_wants_a_hand(paper_table):
    played = calling(paper_table(policy="call", hands=3, dealer=Dealer.BAXTER))
    choose, offers = played._choose, []

    def dawdle_before_the_third_hand(prompt):
        offers.extend([prompt] * (prompt.kind == "deal"))
        return None if len(offers) == 3 and prompt is offers[-1] else choose(prompt)

    def sleep_until(_):
        played.glances += 1
        assert played.glances < 10_000
        if len(offers) == 3 and played.glances % 1000 == 0:
            played.answers.append(choose(offers[-1]))

    played._choose, played.sleep_until = dawdle_before_the_third_hand, sleep_until
    played.now = lambda: len(played.goals) + played.glances / 10
    played.play()
    assert spots_of(played, Skill.PLACE).count("muck") == 9
