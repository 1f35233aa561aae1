from dataclasses import replace
from unittest.mock import Mock

import pytest

from baxter_poker.interfaces.orders import OperatorView
from baxter_poker.interfaces.table_state import SeatState, TableState
from baxter_poker.wiring.topics import OPERATOR_VIEW, STATE, LocalBus

pytest.importorskip("baxter_poker.msg")
views = pytest.importorskip("baxter_poker.ros.views.table")

FLOP = TableState(
    1, pot=10, board=("2c", "7d", "Jh"), baxter=SeatState(94, 2), person=SeatState(96)
)
SECRETS = OperatorView(("baxter_cards.0", "baxter_cards.1"), ("As", "Kd"))


@pytest.fixture
def drawn(table, monkeypatch):
    monkeypatch.setattr(views, "Drawing", Mock())

    def draw(state, group, show_hole_cards=False):
        bus = LocalBus()
        view = views.TableView(bus, table, show_hole_cards)
        bus.publisher(OPERATOR_VIEW)(SECRETS)
        bus.publisher(STATE)(state)
        return [marker for marker in view.draw() if marker.ns == group]

    return draw


@pytest.mark.parametrize(("asked", "hole"), [(False, []), (True, ["As", "Kd"])])
def test_baxters_cards_are_named_only_if_the_operator_asks(drawn, asked, hole):
    markers = drawn(FLOP, "cards", asked)
    assert [marker.text for marker in markers if marker.text] == [*FLOP.board, *hole]
    assert sum(marker.type == marker.CUBE for marker in markers) == 5


def test_folded_cards_are_never_named(drawn):
    folded = replace(FLOP, baxter=SeatState(folded=True), board=())
    assert drawn(folded, "cards", show_hole_cards=True) == []


def test_the_stack_the_bets_and_the_rest_of_the_pot_are_labelled(drawn):
    assert [marker.text for marker in drawn(FLOP, "chips") if marker.text] == ["94", "2", "8"]
