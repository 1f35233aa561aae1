import pytest

from baxter_poker.histories.reader import read_hands

UNRAKED, RAKED = [(3.5, -0.5, -3)], [(3.2, -0.5, -3)]


@pytest.mark.parametrize(
    ("name", "nets", "reports"),
    [
        ("pokernow_total_pot_colon.txt", UNRAKED, []),
        ("pokernow_texas_header.txt", UNRAKED, []),
        ("tracker_capitals.txt", RAKED, []),
        ("converter_no_collected_line.txt", RAKED, []),
        ("club_app_header.txt", RAKED, []),
        ("ggpoker.txt", RAKED, []),
        ("french_header_english_body.txt", RAKED, []),
        ("english_then_french.txt", RAKED, ["not in PokerStars' English"]),
        ("acpc.log", [(-300, 300), (100, -100)], []),
        ("phh_rake_in_winnings.phh", [(-5, -30, 35)], ["a rake of 3;"]),
        ("phh_rake_in_finishing_stacks.phh", [(-5, -30, 35)], ["a rake of 3;"]),
    ],
)
def test_each_reference_dialect_gives_its_stated_answer(reference_data, name, nets, reports):
    problems = []
    hands = read_hands([reference_data / "dialects" / name], problems.append)
    assert [hand.net for hand in hands] == nets
    assert len(problems) == len(reports)
    assert all(report in problem.message for report, problem in zip(reports, problems))
