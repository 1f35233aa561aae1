from itertools import count, product

import numpy as np
import pytest

from baxter_poker.policies.cfr.abstraction import Abstraction
from baxter_poker.policies.cfr.strategy import load_strategy
from baxter_poker.policies.cfr.tree import RAISE, Cursor
from baxter_poker.solver.holes import HOLES
from baxter_poker.training.cfr.course import Course, load_checkpoint, save_checkpoint, train_holdem
from baxter_poker.training.cfr.game import Deals, lay_out
from baxter_poker.training.cfr.holdem import draw_holes, holdem
from baxter_poker.training.cfr.small_games import KUHN, LEDUC, RANKS
from baxter_poker.training.cfr.trainer import Trainer
from baxter_poker.training.cfr.traversal import Tables, learn

ONE = np.float32(1)


def trained(game, iterations):
    trainer = Trainer(game)
    trainer.run(iterations)
    return trainer.average_strategy()


def open_spiel_exploitability(name, game, strategy):
    pyspiel = pytest.importorskip("pyspiel")
    theirs, table = pyspiel.load_game(name), {}

    def visit(state, spot, ranks):
        if state.is_chance_node():
            for card in state.legal_actions():
                visit(state.child(card), spot, [*ranks, card // game.suits])
        elif not state.is_terminal():
            node = game.tree.node(spot)
            bucket = ranks[node.to_act] + RANKS * sum(ranks[2:])
            moves = list(zip(state.legal_actions(), node.children))
            chances = strategy[spot.street][spot.line, list(node.children.values()), bucket]
            table[state.information_state_string()] = list(zip(state.legal_actions(), chances))
            for action, choice in moves:
                visit(state.child(action), game.tree.after(spot, choice), ranks)

    visit(theirs.new_initial_state(), Cursor(), [])
    return pyspiel.exploitability(theirs, table)


@pytest.mark.parametrize("iterations", [0, 3, 300])
@pytest.mark.parametrize(("name", "game"), [("kuhn_poker", KUHN), ("leduc_poker", LEDUC)])
def test_exploitability_agrees_with_open_spiel(name, game, iterations):
    strategy = trained(game.for_training(), iterations)
    expected = open_spiel_exploitability(name, game, strategy)
    assert game.exploitability(strategy) == pytest.approx(expected, abs=1e-5)


def test_kuhn_poker_comes_out_as_kuhn_solved_it():
    [[chances]] = trained(KUHN.for_training(), 2000)
    jack, queen, king = chances[KUHN.tree.node(Cursor()).children[RAISE]]
    assert (queen, king) == pytest.approx((0, 3 * jack), abs=0.01)


@pytest.mark.parametrize("game", ["kuhn", "leduc"])
def test_the_command_solves_the_small_games(cli, game):
    assert 0 < cli("train", "cfr", "--game", game, "--json").json["exploitability"] < 0.005


def test_sampling_the_lines_adds_no_bias():
    game, repeats = LEDUC.for_training(), 3000
    trainer = Trainer(game)
    trainer.run(5)

    def regrets(game, deals):
        tables = Tables(trainer.regrets, np.zeros_like(trainer.regrets), trainer.totals, ONE, 0.0)
        learn(lay_out(game), tables, deals, seat=0, seed=0)
        return tables.regrets

    exact = regrets(game, game.deals)
    many = Deals(*(np.repeat(each, repeats, axis=0) for each in game.deals))
    sampled = regrets(game._replace(explore_above=4.0), many) / repeats
    assert 1e-3 < np.linalg.norm(sampled - exact) / np.linalg.norm(exact) < 0.05


def test_many_hands_at_once_teach_what_they_would_one_pair_at_a_time():
    game, rng = LEDUC.for_training(), np.random.default_rng(0)
    trainer = Trainer(game)
    trainer.run(5)
    buckets = rng.integers(3, size=(1, 2, 2, 4)).astype("u2")
    strengths = np.sort(rng.integers(3, size=(1, 2, 4))).astype("u2")
    pairs = np.array(list(product(range(4), repeat=2)))[..., None]
    apart = Deals(
        np.take_along_axis(buckets, pairs[:, :, None], axis=3),
        np.take_along_axis(strengths, pairs, axis=2),
        np.ones(16, "f4"),
    )
    regrets = np.zeros((2, *trainer.regrets.shape), "f4")
    for table, deals in zip(regrets, [Deals(buckets, strengths, np.ones(1, "f4")), apart]):
        learn(lay_out(game), Tables(trainer.regrets, table, trainer.totals, ONE, 0.0), deals, 1, 0)
    assert regrets[0].any()
    assert regrets[0] == pytest.approx(regrets[1], abs=1e-3)


def test_no_two_seats_or_the_board_share_a_card():
    decks = np.random.default_rng(0).random((20, 52)).argsort()
    for deck, (first, second) in zip(decks, HOLES[draw_holes(decks)]):
        parts = [set(deck[:5]), set(first.ravel()), set(second.ravel())]
        assert len(set.union(*parts)) == sum(map(len, parts))


@pytest.fixture
def course(tmp_path):
    """From a checkpoint with only a few clusters, which makes the tables small."""
    keys, table, centres, _ = load_strategy().abstraction
    few = [centres[0], *(each[:, :: each.shape[1] // 4].copy() for each in centres[1:])]
    flows = [np.full((rows, 4), 0.25, "f4") for rows in (169, 4, 4)]
    coarse = Abstraction(keys, table // 128, few, flows)
    save_checkpoint(tmp_path / "checkpoint", Trainer(holdem(coarse)), coarse)
    return Course(tmp_path / "cfr.npz", tmp_path / "checkpoint", iterations=8)


def test_resuming_gives_the_same_tables_as_going_straight_on(cli, course):
    straight, _ = load_checkpoint(course.checkpoint)
    straight.run(8)
    train_holdem(course._replace(iterations=3))
    files = "--out", course.out, "--checkpoint", course.checkpoint
    report = cli("train", "cfr", "--iterations", 8, "--jobs", 1, *files, "--json").json
    resumed, _ = load_checkpoint(course.checkpoint)
    assert report["iterations"] == resumed.iterations == 8
    assert resumed.totals.any()
    assert np.array_equal(resumed.regrets, straight.regrets)
    assert np.array_equal(resumed.totals, straight.totals)
    decision = cli("decide", "--policy", f"cfr={course.out}", "--hole", "AsAh", "--json").json
    assert decision["action"] in ("call", "raise")


def test_threads_stop_on_time_and_keep_their_work(course):
    ticks = count()
    done = train_holdem(course._replace(iterations=10**6, seconds=3, jobs=2), lambda: next(ticks))
    assert 0 < done == load_checkpoint(course.checkpoint)[0].iterations < 100


def test_another_file_is_never_overwritten_by_a_checkpoint(cli, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "not a whole cfr checkpoint" in cli("train", "cfr", "--checkpoint", notes).refusal
    assert notes.read_text() == "mine"
