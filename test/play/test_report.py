import json

import pytest

from baxter_poker.play.report import report
from baxter_poker.records.journal import JOURNAL_FILE
from baxter_poker.sim.settings import TRUTH_FILE

STACKS = {"baxter": 102, "person": 98}
OUTCOME = {"stacks": STACKS, "bets": {"baxter": 2, "person": 2}, "baxter_showed": ["As", "Kd"]}
CHECK = {"who": "person", "verb": "check", "amount": 0}
JOURNAL = [
    (0, "start", {"version": 1}),
    (1, "hand", {"number": 1}),
    (3, "look", {"spot": "baxter_cards.0"}),
    (4, "read", {"value": {"cards": ["As", "Kd"]}}),
    (6, "action", CHECK),
    (8, "action", CHECK),
    (9, "result", {"number": 1, **OUTCOME}),
    (11, "end", {}),
]
TRUTH = [
    (0, "start", {"version": 1, "opponent": "call"}),
    (2, "cards", {"row": "baxter_cards", "cards": ["As", "Kd"]}),
    (5, "meant", CHECK),
    (7, "meant", CHECK),
    (10, "paid", {"hand": 1, "in_play": 200, **OUTCOME}),
    (10.5, "clearance", {"metres": 0.05, "top_tip_speed": 0.2, "collisions": 0}),
]
CUT_SHORT = (10.4, "cut_short", {})


@pytest.fixture
def audit(tmp_path):
    def run(*without, journal=JOURNAL, truth=TRUTH):
        """`without` are the times of the records to leave out."""
        for name, events in ((JOURNAL_FILE, journal), (TRUTH_FILE, truth)):
            kept = [{"event": e, "time": t, **rest} for t, e, rest in events if t not in without]
            (tmp_path / name).write_text("".join(json.dumps(event) + "\n" for event in kept))
        return report(tmp_path)

    return run


def arms(result):
    return result.min_clearance_m, result.top_tip_speed, result.collisions


def test_a_game_with_all_its_records_passes(audit):
    assert audit().history_agrees
    assert arms(audit()) == (0.05, 0.2, 0)


@pytest.mark.parametrize(
    ("without", "key", "value"),
    [
        (10, "chips_conserved", False),
        (9, "chips_conserved", False),
        (2, "misreads", 2),
        (3, "misreads", 2),
        (4, "misreads", 0),
        (5, "misread_actions", 1),
        (7, "misread_actions", 1),
    ],
    ids=["paid", "result", "cards", "look", "read", "first meant", "second meant"],
)
def test_each_audit_fails_without_its_record(audit, without, key, value):
    result = audit(without)
    assert getattr(result, key) == value
    assert not result.history_agrees


def test_no_truth_at_all_passes_nothing(audit):
    result = audit(journal=JOURNAL[:1], truth=[])
    assert not result.chips_conserved
    assert arms(result) == (None, None, None)


def test_the_arms_have_no_figures_unless_their_record_covers_the_last_hand(audit):
    assert arms(audit(10.5)) == (None, None, None)
    assert arms(audit(10.5, truth=[(8, *TRUTH[-1][1:]), *TRUTH])) == (None, None, None)
    assert arms(audit(10.5, truth=[*TRUTH, (11, "clearance", {"metres": 1})])) == (1, None, None)


def test_somebody_at_the_page_leaves_no_intentions(audit):
    at_the_page = (0, "start", {"version": 1, "opponent": "human"})
    assert audit(5, 7, truth=[at_the_page, *TRUTH[1:]]).history_agrees


def test_only_the_hand_in_which_a_game_was_cut_short_may_be_unpaid(audit):
    truth = [*TRUTH, CUT_SHORT]
    assert audit(10, 11, truth=truth).history_agrees
    assert not audit(10, 11).history_agrees
    assert not audit(10, truth=truth).history_agrees
    next_hand = (12, "hand", {"number": 2})
    assert not audit(10, 11, journal=[*JOURNAL, next_hand], truth=truth).history_agrees
