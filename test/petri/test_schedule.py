from fractions import Fraction

import pytest

from baxter_poker.petri.schedule import schedule
from baxter_poker.petri.tina import parse_tina

NET = "tr light [0,9] match -> lit tr burn {} lit -> tr blow [5,5] wind -> pl match (1) pl wind (1)"


@pytest.mark.parametrize(
    ("burning", "sequence", "times"),
    [
        ("[1,1]", "light burn blow", [0, 1, 5]),
        ("[1,1]", "light blow burn", [4, 5, 5]),
        ("[0,1[", "light blow burn", [Fraction(9, 2), 5, 5]),
        ("[6,6]", "light burn blow", [0]),
        ("[1,1]", "light light", [0]),
        ("[1,1]", "unknown", []),
    ],
)
def test_firings_wait_only_as_long_as_later_ones_need(burning, sequence, times):
    assert schedule(parse_tina(NET.format(burning)), sequence.split()) == times
