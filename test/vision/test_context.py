from baxter_poker.vision.context import plausible_backs, plausible_chips
from baxter_poker.vision.finder import Candidate
from baxter_poker.vision.pieces import Piece
from baxter_poker.vision.poses import Kind, Pose

CARD = Pose(200 + 200j, 176j)


def piece(centre, size, heat=0.9):
    pose = Pose(centre, 1j * size)
    return Piece(pose, 0.99, "red", (0, 0, 1), Candidate(Kind.CHIP, pose, heat, 0))


def test_a_chip_may_lie_on_a_card_but_a_pip_is_no_chip():
    chip, pip = piece(210 + 230j, 78), piece(180 + 150j, 42)
    assert plausible_chips([chip, pip], [CARD]) == [chip]


def test_a_speck_among_chips_is_no_chip():
    chips = [piece(500 + 100j, 70), piece(600 + 100j, 80)]
    assert plausible_chips([piece(400, 20, heat=0.5), *chips], []) == chips


def test_a_back_may_overlap_a_face_but_a_courts_frame_is_no_back():
    back, frame = piece(240 + 210j, 176), piece(202 + 201j, 140)
    assert plausible_backs([back, frame], [CARD]) == [back]
