from itertools import islice
from random import Random

import pytest

from baxter_poker.arena.dealer import deals
from baxter_poker.arena.freezeout import Finish, Freezeouts, play_freezeout, play_freezeouts
from baxter_poker.holdem.betting import Game, Stakes
from baxter_poker.policies.base import Seating
from baxter_poker.policies.sparring import RandomPolicy

NO_LIMIT = Stakes(Game.NO_LIMIT, 5, 10)


@pytest.mark.parametrize("seats", [2, 5, 9])
def test_the_button_moves_on_until_one_player_has_every_chip(seats):
    policies = [RandomPolicy(Seating(Random(seat))) for seat in range(seats)]
    names, tables = list("abcdefghi"[:seats]), []
    finish = play_freezeout(
        NO_LIMIT, 200, policies, deals(0), names, record=lambda hand, table: tables.append(table)
    )
    assert sorted(finish.stacks) == [0] * (seats - 1) + [200 * seats]
    assert finish.hands == len(tables) > 1
    for before, after in zip(tables, tables[1:]):
        assert after[-1] == next(name for name in before if name in after)


def test_a_game_ends_when_the_cards_do():
    policies = [RandomPolicy(Seating(Random(seat))) for seat in range(2)]
    assert play_freezeout(Stakes(), 1000, policies, islice(deals(0), 3)).hands == 3


def test_level_stacks_share_the_game():
    assert [Finish((5, 0, 5), 9).share_won(player) for player in range(3)] == [0.5, 0, 0.5]


def test_equals_win_equally_on_duplicate_cards():
    result = play_freezeouts(Freezeouts(("raise",) * 3, NO_LIMIT, stack=50, games=10))
    assert (result.games, result.wins, result.unfinished) == (12, [4, 4, 4], 0)


def test_the_better_player_wins_most_games():
    result = play_freezeouts(Freezeouts(("call", "equity"), NO_LIMIT, stack=500, games=20))
    assert result.share_won(1).mean > 0.7
    assert result.chips(1) == 500 * (result.wins[1] - result.wins[0])


def test_games_that_run_too_long_are_counted():
    result = play_freezeouts(Freezeouts(("call", "call"), games=4, max_hands=5))
    assert (result.unfinished, result.hands) == (4, 20)
