from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st

from baxter_poker.interfaces.goals import Piece
from baxter_poker.table.chips import ways, worth
from baxter_poker.table.spots import Area
from baxter_poker.workcell.chip_moves import Chip, Piles, plan_shares

COUNTS = st.tuples(*[st.integers(0, 16)] * 3)
COLOURS = st.lists(st.integers(0, 2), max_size=6)


def heaped(colours, spot):
    return [Chip(colour, Piece(f"{spot}{n}")) for n, colour in enumerate(colours)]


@given(COUNTS, COUNTS, COLOURS, COLOURS, st.floats(0, 1))
def test_a_plan_can_be_followed_and_leaves_each_their_due(table, own, bank, piled, loose, share):
    chips, rows = table.chips, (Piles(Area.STACK, own), Piles(Area.BANK, bank))
    at_stake = sum(chips.values[colour] for colour in piled + loose)
    amount = worth(chips, own) + round(share * at_stake)
    piled, loose = heaped(piled, "bet"), heaped(loose, "loose")
    plan = plan_shares(chips, *rows, amount, piled, loose)
    if plan is None:
        return
    lying = defaultdict(list)
    for chip in [*piled, *loose, *(c for row in rows for c in row.above(chips, (0, 0, 0)))]:
        lying[chip.piece.spot].append(chip.colour)
    for source, target in plan.moves:
        assert source.level == len(lying[source.spot]) - 1
        assert target is None or target.level == len(lying[target.spot]) < chips.tallest_stack
        lying[target.spot if target else "person"].append(lying[source.spot].pop())
    for row, counts in (("stack", plan.piles), ("bank", plan.bank)):
        assert [lying[f"{row}.{s.colour}"] for s in chips.stacks] == [
            [colour] * count for colour, count in enumerate(counts)
        ]
    assert (worth(chips, plan.piles), worth(chips, plan.bank)) == (amount, worth(chips, bank))
    assert not any(lying[chip.piece.spot] for chip in piled)
    assert [chip.piece for chip in loose if lying[chip.piece.spot]] == plan.staying


def test_winnings_that_would_make_a_stack_too_tall_go_by_the_bank(table):
    full, bank = Piles(Area.STACK, (16, 16, 0)), Piles(Area.BANK, (8, 8, 8))
    plan = plan_shares(table.chips, full, bank, 58, heaped([1] * 5, "bet"), [])
    assert (plan.piles, plan.bank, len(plan.moves)) == ((16, 16, 1), (8, 13, 7), 6)


def test_the_persons_own_chips_are_not_moved_to_pay_them(table):
    own, bank = Piles(Area.STACK, (2, 2, 2)), Piles(Area.BANK, (8, 8, 8))
    plan = plan_shares(table.chips, own, bank, 26, heaped([1], "bet"), heaped([1, 1], "loose"))
    assert (plan.moves, len(plan.staying)) == ([(Piece("bet0"), None)], 2)


def test_an_empty_bank_makes_no_change(table):
    own, bank = Piles(Area.STACK, (0, 0, 1)), Piles(Area.BANK, (0, 0, 0))
    assert plan_shares(table.chips, own, bank, 10, [], [], to_pay=2) is None


def test_every_way_to_make_an_amount_is_found(table):
    every = [(w, r, b) for w in range(17) for r in range(17) for b in range(17)]
    for amount in (0, 1, 37, 200, 209):
        assert sorted(ways(table.chips, amount)) == [
            counts for counts in every if worth(table.chips, counts) == amount
        ]
