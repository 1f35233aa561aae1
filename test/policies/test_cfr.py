from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baxter_poker.arena.dealer import play_hand
from baxter_poker.arena.match import Match, play_match
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game, Stakes, Verb
from baxter_poker.holdem.cards import DECK, parse_cards
from baxter_poker.holdem.hand import Hand
from baxter_poker.holdem.spot import make_view
from baxter_poker.policies.base import Seating
from baxter_poker.policies.cfr.strategy import SHIPPED, load_strategy
from baxter_poker.policies.cfr.tree import CHOICE_OF, follow
from baxter_poker.policies.registry import LEVELS, load_policy
from baxter_poker.solver.holes import HOLE_NUMBER, HOLES

pytestmark = pytest.mark.slow


def seated(name="cfr", **seating):
    return load_policy(name, Seating(Random(0), **seating))


def verbs(view, times=20):
    policy = seated()
    return {policy.decide(view).action.verb for _ in range(times)}


@pytest.mark.parametrize(
    ("hole", "board", "pot", "to_call", "sensible"),
    [
        ("AsAh", "", None, None, {Verb.RAISE}),
        ("3s2h", "", None, None, {Verb.FOLD}),
        ("AsKs", "QsJsTs2c7d", 20, 4, {Verb.RAISE}),
        ("3h2d", "QsJs9s8c7d", 12, 4, {Verb.FOLD, Verb.RAISE}),
        ("AsKs", "Kd7d2c4h9s", 8, 0, {Verb.BET}),
        ("9h8h", "7h6h2c", 10, 2, {Verb.CALL, Verb.RAISE}),
        ("4d3c", "AsKh9s", 1000, 2, {Verb.CALL, Verb.RAISE}),
        ("4d3c", "AsKh9s", 103, 100, {Verb.FOLD}),
    ],
)
def test_plain_spots_get_sensible_answers(hole, board, pot, to_call, sensible):
    assert verbs(make_view(parse_cards(hole), parse_cards(board), pot, to_call)) <= sensible


@settings(max_examples=30)
@given(st.permutations(DECK), st.sampled_from([0, 3, 4, 5]), st.integers(1, 99), st.integers(0, 60))
def test_any_price_gets_a_legal_answer_with_reasons(deck, size, paid, to_call):
    view = make_view(deck[-2:], deck[:size], paid + to_call, to_call)
    decision = seated().decide(view)
    assert view.options.allows(decision.action)
    assert decision.reasons


@settings(max_examples=20)
@given(
    st.permutations(DECK),
    st.lists(st.integers(1, 30), min_size=2, max_size=2),
    st.sampled_from([Stakes(), Stakes(small_blind=2), Stakes(Game.LIMIT, 2, 5, ante=1)]),
    st.sampled_from(["raise", "random", "cfr"]),
    st.sampled_from([1, -1]),
)
def test_short_stacks_and_odd_blinds_are_played_legally(deck, stacks, stakes, rival, order):
    adaptive = seated("adaptive")
    adaptive.leaning = order > 0
    assert sum(play_hand(stakes, stacks, [adaptive, seated(rival)][::order], deck).net()) == 0


def test_an_all_in_is_called_on_its_price():
    def small_blind_with_32(stack):
        hand = Hand(Stakes(), [40, stack])
        hand.deal_hole(1, parse_cards("3s2h"))
        return hand.view()

    assert verbs(small_blind_with_32(stack=40)) == {Verb.FOLD}
    assert verbs(small_blind_with_32(stack=2)) == {Verb.CALL}


def test_a_history_that_does_not_fit_is_played_by_equity():
    view = make_view(parse_cards("AsAh"), parse_cards("Ad7c2h"), 10, 2)._replace(moves=())
    assert verbs(view) == {Verb.RAISE}


@pytest.mark.parametrize(("board", "pot", "bet"), [("Td7d2c", 10, 2), ("Td7d2c4h9s", 24, 4)])
def test_it_plays_the_mix_that_it_declares(board, pot, bet):
    policy, view = seated(), make_view(parse_cards("AsKs"), parse_cards(board), pot, bet)
    declared = policy.by_hole(follow(view.moves)[1], view.board)
    free = [not set(hole) & set(view.board) for hole in HOLES.tolist()]
    hole = tuple(DECK[card] for card in HOLES[np.argmax((1 - declared.max(axis=0)) * free)])
    decisions = (policy.decide(view._replace(hole=hole)) for _ in range(1000))
    played = Counter(CHOICE_OF[decision.action.verb] for decision in decisions)
    assert len(played) > 1
    shares = [played[choice] / 1000 for choice in range(3)]
    assert shares == pytest.approx(declared[:, HOLE_NUMBER[hole]], abs=0.05)


@pytest.mark.parametrize(
    ("stack", "board", "source"),
    [
        (200, "", "My training"),
        (200, "Td7d2c", "Solving"),
        (200, "Td7d2c4h", "Solving"),
        (7, "", "Solving"),
        (7, "Td7d2c", "Solving"),
    ],
)
def test_it_solves_from_the_flop_on_and_wherever_a_stack_can_run_out(stack, board, source):
    hand = Hand(Stakes(), [stack, 200])
    hand.deal_hole(0 if board else 1, parse_cards("AsKs"))
    while len(hand.board) < len(board) // 2:
        hand.act(hand.options().check_or_call())
        if hand.cards_due:
            hand.deal_board(parse_cards(board)[len(hand.board) :][: hand.cards_due])
    assert seated().decide(hand.view()).reasons[2].startswith(source)


def test_the_shipped_strategy_is_small_and_beats_a_calling_station():
    assert SHIPPED.stat().st_size <= 15_000_000
    match = Match(("baxter_poker.policies.cfr:unsolved", "call"), hands=1000)
    mean, ci95 = play_match(match).mbb_per_hand(0)
    assert mean - ci95 > 200


@pytest.mark.parametrize(
    ("name", "table"),
    [("adaptive", {"seats": 6}), ("cfr", {"seats": 3, "game": Game.NO_LIMIT})],
)
def test_another_game_is_refused_with_a_policy_that_fits(name, table):
    with pytest.raises(InputError, match=f"^{name} plays only heads-up") as refusal:
        seated(name, **table)
    assert seated(str(refusal.value).split()[-1], **table)


@pytest.mark.parametrize("game", Game)
def test_every_level_can_play_its_game(game):
    assert list(LEVELS[game]) == ["easy", "medium", "hard"]
    view = make_view(parse_cards("AsAh"), game=game)
    for name in LEVELS[game].values():
        assert seated(name, game=game).decide(view).action.verb is not Verb.FOLD


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"kind": "cfr checkpoint", "version": 1}, "another kind of file"),
        ({"kind": "cfr strategy", "version": 2}, "has version 2"),
        ({"kind": "cfr strategy", "version": 1}, "lacks `centres0`"),
        ({"kind": "cfr strategy", "version": 1, "centres0": [1.0]}, "`centres0` is damaged"),
        ({"kind": np.array([print], object)}, "another kind of file"),
    ],
)
def test_a_wrong_archive_is_refused(tmp_path, arrays, message):
    np.savez(tmp_path / "wrong.npz", **arrays)
    with pytest.raises(InputError, match=message):
        load_strategy(tmp_path / "wrong.npz")


def test_a_missing_or_cut_file_is_refused(cli, tmp_path):
    words = "decide", "--policy", f"cfr={tmp_path / 'cut.npz'}", "--hole", "AsKs"
    assert "cannot read" in cli(*words).refusal
    (tmp_path / "cut.npz").write_bytes(SHIPPED.read_bytes()[:100_000])
    assert "cut short" in cli(*words).refusal


def test_the_shipped_strategy_is_held_once_however_it_is_asked_for():
    assert load_strategy() is load_strategy(SHIPPED)
