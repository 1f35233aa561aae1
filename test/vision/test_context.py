import numpy as np

from baxter_poker.vision.backs import Back
from baxter_poker.vision.chips import Chip
from baxter_poker.vision.context import off_the_chips, plausible_backs, plausible_chips
from baxter_poker.vision.finder import Candidate
from baxter_poker.vision.indices import Index
from baxter_poker.vision.poses import Kind, Pose
from baxter_poker.vision.rims import Rim

CARD = Pose(200 + 200j, 176j)


def disc(centre, size, odds=7):
    return Chip(Rim(centre, size / 2), odds=odds)


def face_down(centre, size):
    pose = Pose(centre, 1j * size)
    return Back(pose, 0.99, Candidate(Kind.BACK, pose, 0.9, 0))


def corner(centre):
    pose = Pose(centre, 30j)
    return Index(pose, 1, np.zeros(52), Candidate(Kind.INDEX, pose, 0.9, 0))


def places(chips):
    return {chip.rim.centre for chip in chips}


def test_a_chip_may_lie_on_a_card_but_a_pip_is_no_chip():
    chip, pip = disc(210 + 230j, 78), disc(180 + 150j, 42, odds=12)
    assert places(plausible_chips([chip, pip], faces=[CARD])) == places([chip])


def test_only_a_clear_chip_outweighs_a_back_that_is_too_large_for_it():
    clear, medallion = disc(210 + 240j, 40, odds=12), disc(200 + 180j, 40, odds=5)
    assert places(plausible_chips([clear, medallion], backs=[CARD])) == places([clear])


def test_a_doubtful_chip_counts_only_among_sure_ones_of_its_size():
    chips = [disc(500 + 100j, 70), disc(600 + 100j, 74)]
    covered, speck = disc(540 + 100j, 72, odds=1), disc(400, 20, odds=2)
    assert places(plausible_chips([speck, covered, *chips])) == places([covered, *chips])
    assert plausible_chips([covered]) == []


def test_an_inlay_is_no_chip():
    chips = [disc(500 + 100j, 70), disc(600 + 100j, 74)]
    assert places(plausible_chips([disc(503 + 100j, 40, odds=9), *chips])) == places(chips)


def test_chips_may_shrink_into_the_distance():
    row = [disc(100j * place, 90 * 0.9**place) for place in range(8)]
    assert places(plausible_chips(row)) == places(row)


def test_what_is_printed_on_a_sure_chip_is_no_index():
    printed, beside, under_a_doubt = corner(505), corner(560), corner(700)
    chips = [disc(500, 70, odds=12), disc(700, 70, odds=2)]
    kept = off_the_chips([printed, beside, under_a_doubt], chips)
    assert [index.pose for index in kept] == [beside.pose, under_a_doubt.pose]


def test_a_back_may_overlap_a_face_but_a_courts_frame_is_no_back():
    back, frame = face_down(240 + 210j, 176), face_down(202 + 201j, 140)
    assert plausible_backs([back, frame], [CARD]) == [back]
