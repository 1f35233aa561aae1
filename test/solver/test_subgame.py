from itertools import product

import numpy as np
import pytest

from baxter_poker.holdem.betting import Game, Stakes, Street
from baxter_poker.holdem.cards import parse_cards
from baxter_poker.holdem.evaluator import strength
from baxter_poker.solver.betting import CLOSED, FOLD, FOLDED, Round, Sizes, Start
from baxter_poker.solver.holes import HOLE_COUNT, HOLE_NUMBER, HOLES, as_array, strengths_on, unseen
from baxter_poker.solver.subgame import Outlook, Subgame

pytestmark = pytest.mark.slow

STAKES = Stakes(Game.NO_LIMIT)
POT_BETS = Sizes(((1.0,),))
BOARD = parse_cards("Ks9s4s4d2c")


def ranges_of(*holdings):
    ranges = np.zeros((2, HOLE_COUNT), np.float32)
    for seat, holes in enumerate(holdings):
        ranges[seat, [HOLE_NUMBER[parse_cards(hole)] for hole in holes.split()]] = 1
    return ranges


def random_ranges(board, holes=40):
    rng, ranges = np.random.default_rng(1), np.zeros((2, HOLE_COUNT), np.float32)
    for seat in range(2):
        chosen = rng.choice(np.flatnonzero(unseen(as_array(board))), holes, replace=False)
        ranges[seat, chosen] = rng.uniform(0.1, 1, holes)
    return ranges


def subgame(board, ranges, behind=20, levels=0):
    start = Start(STAKES, Street(len(board) - 2), stake=10, behind=behind)
    return Subgame(board, ranges, Round(start, POT_BETS), Outlook(POT_BETS, levels))


def test_nuts_or_air_against_a_bluff_catcher_has_its_textbook_solution():
    game = subgame(BOARD, ranges_of("4h4c 7h6h", "KhQh"))
    game.iterate(500)
    chances, _ = game.advice()
    bet = game.round.nodes[0].children[20]
    call = game.round.nodes[bet].children[20]
    nuts, air, catcher = (HOLE_NUMBER[parse_cards(hole)] for hole in ("4h4c", "7h6h", "KhQh"))
    assert chances[bet, [nuts, air]] == pytest.approx([1, 1 / 2], abs=0.01)
    assert chances[call, catcher] == pytest.approx(1 / 2, abs=0.01)
    assert game.value(0) == pytest.approx(2.5, abs=0.01)


@pytest.mark.parametrize("board", [BOARD, BOARD[:4]], ids=["river", "turn"])
def test_with_nothing_left_to_bet_the_value_is_that_of_every_meeting_of_two_holes(board):
    ranges, won, weight = random_ranges(board, holes=12), 0, 0
    rivers = [()] if len(board) == 5 else [(card,) for card in range(52)]
    for one, other, river in product(*map(np.flatnonzero, ranges), rivers):
        cards = [[*HOLES[hole].tolist(), *board, *river] for hole in (one, other)]
        if len({*cards[0], *cards[1]}) == 9:
            likely = ranges[0, one] * ranges[1, other]
            won += likely * np.sign(strength(cards[0]) - strength(cards[1]))
            weight += likely
    assert subgame(board, ranges, behind=0).value(0) == pytest.approx(5 * won / weight, abs=1e-4)


def test_a_turn_is_solved_to_half_a_percent_and_pooling_its_rivers_changes_little():
    ranges = random_ranges(BOARD[:4], holes=150)
    exact, pooled = (subgame(BOARD[:4], ranges, 80, levels) for levels in (0, 24))
    exact.iterate(100)
    pooled.iterate(100)
    assert 0 <= exact.exploitability() < 0.005 * 10
    assert exact.value(0) == pytest.approx(-exact.value(1), abs=0.005)
    assert pooled.value(0) == pytest.approx(exact.value(0), abs=0.015 * 10)


def test_rivers_that_share_a_solution_are_worth_what_they_are_apart():
    board = parse_cards("Ks9s4s2d")
    alike = np.ones((2, HOLE_COUNT), np.float32)
    apart = alike.copy()
    apart[0, HOLE_NUMBER[parse_cards("7h3h")]] = 0.999
    games = [subgame(board, ranges) for ranges in (alike, apart)]
    assert [len(game._rest._rivers) for game in games] == [35, 48]
    for game in games:
        game.iterate(4)
    assert games[0].value(0) == pytest.approx(games[1].value(0), abs=1e-3)


def test_an_independent_best_response_gains_what_the_solver_says():
    ranges, betting = (
        random_ranges(BOARD, 300),
        Round(Start(Stakes(), Street.RIVER, 10, 99), POT_BETS),
    )
    game = Subgame(BOARD, ranges, betting, Outlook(POT_BETS))
    game.iterate(40)
    chances, strengths = game.advice()[0], strengths_on(as_array(BOARD))
    apart = (HOLES[:, None, :, None] != HOLES[:, None]).all(axis=(2, 3)).astype("f4")
    leads = np.sign(np.subtract.outer(strengths, strengths, dtype="f4")) * apart

    def value(seat, node, reach):
        prize, children = (10 + min(node.paid)) / 2, node.children.values()
        if node.to_act == CLOSED:
            return prize * (leads @ reach)
        if node.to_act == FOLDED:
            return (prize if node.paid[seat] > min(node.paid) else -prize) * (apart @ reach)
        if node.to_act == seat:
            return np.max([value(seat, betting.nodes[c], reach) for c in children], axis=0)
        return sum(value(seat, betting.nodes[c], reach * chances[c]) for c in children)

    won = [value(seat, betting.nodes[0], ranges[1 - seat]) @ ranges[seat] for seat in range(2)]
    gain = np.mean(won) / (ranges[0] @ apart @ ranges[1])
    assert gain == pytest.approx(game.exploitability(), abs=0.005)
    assert gain < 0.01 * 10


def test_safe_solving_leaves_no_opening_for_a_hole_that_was_thought_absent():
    sound = subgame(BOARD, ranges_of("4h4c 7h6h", "KhQh"))
    sound.iterate(500)
    air, misjudged = HOLE_NUMBER[parse_cards("7h6h")], ranges_of("4h4c 7h6h", "KhQh")
    misjudged[0, air] = 1e-3
    unsafe, safe = subgame(BOARD, misjudged), subgame(BOARD, misjudged)
    safe.follow(sound.advice()[0])
    safe.safeguard(1)
    gains = []
    for game in (unsafe, safe):
        game.iterate(500)
        gains.append((game.best_worths(0) - sound.best_worths(0))[air])
    assert gains[0] > 5
    assert gains[1] < 0.5


def test_a_size_that_was_bet_is_in_the_tree_beside_the_usual_ones():
    betting = Round(Start(STAKES, Street.FLOP, 10, 200), POT_BETS, taken=[0, 7, 200])
    choices = [list(betting.nodes[index].children) for index in betting.path]
    assert choices == [[0, 20, 200], [0, 7, 20, 200], [FOLD, 7, 200], [FOLD, 200]]
