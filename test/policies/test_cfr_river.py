import numpy as np
import pytest

from baxter_poker.holdem.cards import parse_cards
from baxter_poker.policies.cfr.river import ITERATIONS, solve_river
from baxter_poker.policies.cfr.strategy import load_strategy
from baxter_poker.policies.cfr.tree import CALL, CLOSED, FOLDED, HOLDEM, RAISE, Cursor
from baxter_poker.solver.holes import HOLE_NUMBER, HOLES, as_array, strengths_on

ROUND = HOLDEM.rounds[-1]
APART = (HOLES[:, None, :, None] != HOLES[:, None]).all(axis=(2, 3)).astype("f4")


def hole(text):
    return HOLE_NUMBER[parse_cards(text)]


def best_response(seat, chances, ranges, strengths, stake):
    """Chips won with every pair of holes played out, and no card in two places."""
    leads = np.sign(np.subtract.outer(strengths, strengths, dtype="f4")) * APART

    def value(node, reach):
        prize = stake + min(node.paid)
        if node.to_act == CLOSED:
            return prize * (leads @ reach)
        if node.to_act == FOLDED:
            return (prize if node.paid[seat] > min(node.paid) else -prize) * (APART @ reach)
        if node.to_act == seat:
            return np.max([value(ROUND.nodes[c], reach) for c in node.children.values()], axis=0)
        return sum(value(ROUND.nodes[c], reach * chances[c]) for c in node.children.values())

    return value(ROUND.nodes[0], ranges[1 - seat]) @ ranges[seat] / (ranges[0] @ APART @ ranges[1])


@pytest.mark.parametrize("board", ["KsTd7c4h2s", "9h8h3c3dQh", "AsKsQsJsTs"])
def test_an_exact_best_response_gains_under_one_percent_of_the_pot(board):
    spot, board = Cursor(), parse_cards(board)
    for choice in (RAISE, CALL, CALL, RAISE, CALL, CALL, RAISE, CALL):
        spot = HOLDEM.after(spot, choice)
    ranges, stake = load_strategy().ranges(spot, board), HOLDEM.stakes[-1][spot.line]
    groups, chances = solve_river(as_array(board), ranges, stake, ITERATIONS)
    strengths = strengths_on(as_array(board))
    won = [best_response(seat, chances[:, groups], ranges, strengths, stake) for seat in range(2)]
    assert np.mean(won) < 0.01 * 2 * stake


def test_nuts_or_nothing_against_a_bluff_catcher_has_the_textbook_answer():
    ranges = np.zeros((2, len(HOLES)), "f4")
    ranges[0, hole("7d5c")] = ranges[1, hole("KhKd")] = ranges[1, hole("5d3d")] = 1
    groups, chances = solve_river(as_array(parse_cards("KsTd7c4h2s")), ranges, 4, 2000)
    bet = ROUND.nodes[ROUND.nodes[0].children[CALL]].children[RAISE]
    call = ROUND.nodes[bet].children[CALL]
    assert chances[bet, groups[hole("KhKd")]] == pytest.approx(1, abs=0.01)
    assert chances[bet, groups[hole("5d3d")]] == pytest.approx(4 / 12, abs=0.02)
    assert chances[call, groups[hole("7d5c")]] == pytest.approx(8 / 12, abs=0.02)
