from baxter_poker.display.head import Head
from baxter_poker.interfaces.bearing import Bearing
from baxter_poker.interfaces.goals import ArmStatus
from baxter_poker.interfaces.table_state import PEOPLE, Chair, TableState


def test_the_head_turns_to_whoever_is_asked_and_the_lcd_names_them(table):
    pictures, angles = [], []
    head = Head(pictures.append, angles.append, table, speech=False)
    chairs = tuple(Chair(name, f"Player {n}") for n, name in enumerate(PEOPLE, 1))
    for name in PEOPLE:
        head.update(TableState(turn=name, chairs=chairs), ArmStatus(), Bearing())
    head.update(TableState(asked="person", chairs=chairs), ArmStatus(), Bearing())
    assert [round(angle, 2) for angle in angles] == [0.32, 0, -0.32, 0.32]
    assert len({picture.tobytes() for picture in pictures}) == 4
