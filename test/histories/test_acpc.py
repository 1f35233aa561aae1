import pytest

from baxter_poker.histories.reader import read_hands
from baxter_poker.holdem.betting import Game

NO_LIMIT = "STATE:7:r250c/r500r1200c/cc/r2000f:AsAd|Kh9h/2c7d9d/Jc/3s:1200|-1200:ann|bob"


@pytest.mark.parametrize(
    ("line", "game", "net"),
    [
        (NO_LIMIT, Game.NO_LIMIT, (1200, -1200)),
        ("STATE:7:rrc/rc/crc/rf:AsAd|Kh9h/2c7d9d/Jc/3s:60|-60:ann|bob", Game.LIMIT, (60, -60)),
        ("STATE:7:f:AsAd|Kh9h:5|-5:ann|bob", Game.LIMIT, (5, -5)),
        ("STATE:7:f:AsAd|Kh9h:50|-50:ann|bob", Game.NO_LIMIT, (50, -50)),
        ("STATE:7:r20000c///:AsAd|Kh9h/2c7d9d/Jc/3s:20000|-20000:a|b", Game.NO_LIMIT, (2e4, -2e4)),
        ("STATE:7:rfc/crf:2h3h|AsAd|Kh9h/2c7d9d:-5|-20|25:a|b|c", Game.LIMIT, (-5, -20, 25)),
    ],
)
def test_the_bets_give_the_result_in_the_game_that_fits(read, line, game, net):
    [hand], problems = read(f"# a match\n{line}\nSCORE:1|-1:ann|bob\n")
    assert (hand.id, hand.play.stakes.game, hand.net, problems) == ("7", game, net, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (NO_LIMIT[:40], "cut off"),
        (NO_LIMIT.replace("1200|-1200", "-1200|1200"), "result is not what its cards and bets"),
        (NO_LIMIT.replace("/3s", ""), "streets"),
        (NO_LIMIT + "|cy", "each of its players"),
        (NO_LIMIT.replace("r2000f", "r2000fff"), "does not add up"),
    ],
)
def test_a_bad_line_is_reported_and_the_others_are_kept(read, line, cause):
    hands, [problem] = read(f"{NO_LIMIT}\n{line}\n{NO_LIMIT}\n")
    assert (len(hands), problem.line) == (2, 2)
    assert cause in problem.message


def test_a_folder_gives_its_matches_and_passes_over_other_logs(tmp_path):
    (tmp_path / "match.log").write_text(NO_LIMIT)
    (tmp_path / "roslaunch.log").write_text("started core service")
    assert len(list(read_hands([tmp_path], pytest.fail))) == 1
