import io
from dataclasses import replace
from itertools import islice

import pytest

from baxter_poker.arena.dealer import deals
from baxter_poker.arena.match import Match, paired_difference, play_match
from baxter_poker.arena.players import Entrant
from baxter_poker.arena.winnings import MAX_BATCHES
from baxter_poker.errors import InputError
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Decision


class Folder:
    def __init__(self, seating):
        pass

    def decide(self, view):
        return Decision(view.options.check_or_fold())


class Diarist(Folder):
    def __init__(self, diaries):
        self.outcomes = []
        diaries.append(self.outcomes)

    def observe(self, outcome):
        self.outcomes.append(outcome)


def test_any_part_of_the_deals_can_be_made_alone():
    run = list(islice(deals(7), 600))
    assert list(islice(deals(7, first=240), 360)) == run[240:]
    assert len({tuple(cards) for cards in run}) == 600
    assert all(len(set(cards)) == len(cards) for cards in run)


@pytest.mark.parametrize("seats", [2, 3, 9])
def test_duplicate_deals_cancel_all_luck_between_equals(seats):
    result = play_match(Match(("call",) * seats, hands=90))
    assert [result.mbb_per_hand(player) for player in range(seats)] == [(0, 0)] * seats


def test_always_folding_loses_the_blinds():
    result = play_match(Match((Entrant("folder", Folder), "raise"), hands=100))
    assert (result.mbb_per_hand(0), result.mbb_per_hand(1)) == ((-750, 0), (750, 0))


def test_winnings_follow_the_player_round_the_table():
    folder = Entrant("folder", Folder)
    result = play_match(Match((folder, folder, "raise", folder), hands=80))
    assert [result.mbb_per_hand(player).mean for player in range(4)] == [-375, -375, 1125, -375]


def test_the_interval_covers_the_truth_about_nineteen_times_in_twenty():
    matches = (Match(("random", "random"), hands=60, seed=seed) for seed in range(300))
    estimates = (play_match(match).mbb_per_hand(0) for match in matches)
    assert 275 <= sum(abs(mean) <= ci95 for mean, ci95 in estimates) <= 295


def test_a_learner_plays_long_sessions_and_never_meets_a_deal_twice():
    diaries = []
    learner = Entrant("diarist", lambda seating: Diarist(diaries))
    play_match(Match((learner, "call"), hands=1400))
    first, second = (diary for diary in diaries if diary)
    assert len(first) == len(second) == 700
    assert [outcome.seat for outcome in first[:4]] == [0, 1, 0, 1]
    assert all(one.seat != other.seat for one, other in zip(first, second))
    flops = [(outcome.hole, outcome.board) for outcome in first if outcome.board]
    assert len(set(flops)) == len(flops) > 300


def test_the_cards_do_not_depend_on_the_length_of_a_session():
    match = Match(("equity", "call"), hands=300)
    results = play_match(match), play_match(replace(match, session=7))
    assert paired_difference(*results) == (0, 0)


def test_a_paired_difference_is_tighter_than_either_match():
    first, second = (play_match(Match((name, "call"), hands=600)) for name in ("chen", "ichen"))
    difference = paired_difference(first, second)
    assert difference.mean == pytest.approx(
        first.mbb_per_hand(0).mean - second.mbb_per_hand(0).mean
    )
    assert 0 < difference.ci95 < first.mbb_per_hand(0).ci95


def test_different_deals_cannot_be_paired():
    results = [play_match(Match(("call", "call"), hands=4, seed=seed)) for seed in (0, 1)]
    with pytest.raises(InputError, match="same seed"):
        paired_difference(*results)


def test_a_long_match_keeps_a_fixed_number_of_batches():
    steps = []
    result = play_match(Match(("random", "random"), hands=2_501), progress=steps.append)
    assert len(result.batch_hands) == MAX_BATCHES
    assert result.hands == sum(steps) == 2_502


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize("game", Game)
def test_pokerkit_replays_the_history_to_the_same_winnings(game):
    pokerkit = pytest.importorskip("pokerkit")
    sections = []
    match = Match(("random", "call", "raise"), Stakes(game, ante=1), stack=25, hands=60, session=8)
    result = play_match(match, history=sections.append)
    won = dict.fromkeys(match.players, 0)
    histories = list(pokerkit.HandHistory.load_all(io.BytesIO("".join(sections).encode())))
    for history in histories:
        *_, state = history
        for name, payoff in zip(history.players, state.payoffs):
            won[name] += payoff
    assert [history.hand for history in histories] == list(range(1, 61))
    assert list(won.values()) == [result.chips(player) for player in range(3)]
