from collections import Counter
from random import Random

import msgspec
import pytest

from baxter_poker.errors import InputError
from baxter_poker.holdem.evaluator import strength
from baxter_poker.study.counterbalancing import williams_design
from baxter_poker.study.loading import EXAMPLE, load_study
from baxter_poker.study.programme import programme
from baxter_poker.study.roster import Roster, Status, read_enrolment, save_enrolment


@pytest.fixture(scope="module")
def example():
    return load_study(EXAMPLE)


@pytest.mark.parametrize("size", range(2, 10))
def test_each_block_is_equally_often_in_each_place_and_after_each_other(size):
    rows = williams_design(size)
    places = Counter(pair for row in rows for pair in enumerate(row))
    follows = Counter(pair for row in rows for pair in zip(row, row[1:]))
    assert len(set(rows)) == len(rows)
    assert (len(places), len(set(places.values()))) == (size * size, 1)
    assert (len(follows), len(set(follows.values()))) == (size * (size - 1), 1)


def test_those_who_complete_are_balanced_whoever_drops_out(example, tmp_path):
    roster, rng, completed = Roster("tells", tmp_path), Random(1), Counter()
    for number in range(40):
        folder = roster.enrol(example, f"P{number}", "")
        enrolment, status = read_enrolment(folder), rng.choice([*Status, Status.COMPLETED])
        save_enrolment(folder, msgspec.structs.replace(enrolment, status=status))
        if status is Status.UNFINISHED:
            roster.erase(f"P{number}")
        completed[enrolment.order] += status is Status.COMPLETED
        assert max(completed.values()) - min(completed.values()) <= 1
    assert len(+completed) == 6


def test_a_matched_deal_keeps_its_worth_and_its_button_but_not_its_looks(example, tmp_path):
    def worth(one):
        return {
            (deal.number, place % 2, strength(deal.cards[:7]), strength(deal.cards[2:]))
            for place, deal in enumerate(one.deals)
        }

    roster = Roster("tells", tmp_path)
    ann, bob = (programme(read_enrolment(roster.enrol(example, name, ""))) for name in "AB")
    assert worth(ann[1]) == worth(ann[2]) == worth(ann[3]) != worth(bob[1])
    assert [deal.number for deal in ann[1].deals] != [deal.number for deal in ann[2].deals]
    assert len(set(ann[1].deals) & set(ann[2].deals)) < 6


@pytest.mark.parametrize(
    ("participant", "words"),
    [("../P1", "is no id"), ("p1", "too like P1"), ("notes", "is no participant's")],
)
def test_an_id_that_could_do_harm_is_refused(example, tmp_path, participant, words):
    (tmp_path / "notes").mkdir()
    Roster("tells", tmp_path).enrol(example, "P1", "")
    with pytest.raises(InputError, match=words):
        Roster("tells", tmp_path).enrol(example, participant, "")
