import pytest

from baxter_poker.play.no_robot import NoRobot
from baxter_poker.virtual.decks import shuffled, stacked
from baxter_poker.web.showdown import showdown
from baxter_poker.wiring.settings import Settings
from baxter_poker.wiring.topics import STATE


@pytest.mark.parametrize(
    ("deal", "why", "best"),
    [
        ("9sQd 7c2h5d9hKc 7d5c", "two pair, sevens and fives, beats a pair of nines", ["person"]),
        ("9sQd 7c2h5d9hKc 9cJd", "so the next card decides: queen beats jack", ["baxter"]),
        ("2s3d TcJhQdKhAc 4c4d", "straight to the ace, and no card breaks", ["baxter", "person"]),
    ],
)
@pytest.mark.parametrize("hand", [1, 2])
def test_a_showdown_says_what_decided_it(table, tmp_path, deal, why, best, hand):
    game, states = NoRobot(table, Settings("call", hands=hand), "call"), []
    game.bus.subscribe(STATE, states.append)
    game.referee(tmp_path, stacked([deal] * hand, shuffled(0))).play()
    told = showdown(states[-1])
    assert (why in told.why, told.pot) == (True, 4)
    assert sorted(holding.seat for holding in told.holdings if holding.best) == best
    assert not any(showdown(state) for state in states if not state.result)
