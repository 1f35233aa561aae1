from fractions import Fraction
from random import Random

import pytest

from baxter_poker.errors import InputError
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.tina import parse_tina


def start(text, *fired):
    run = Engine(parse_tina(text)).start()
    for name in fired:
        run.fire(name)
    return run


@pytest.mark.parametrize(
    ("arc", "enabling"), [("p", [1, 2, 3]), ("p*2", [2, 3]), ("p?2", [2, 3]), ("p?-2", [0, 1])]
)
def test_arcs_enable_by_weight(arc, enabling):
    assert [n for n in range(4) if start(f"tr t {arc} -> pl p ({n})").choices()] == enabling


def test_only_plain_arcs_move_tokens():
    run = start("tr t a*2 b?1 c?-5 -> d*3 pl a (3) pl b (1) pl c (1)", "t")
    assert run.marking == {"a": 1, "b": 1, "c": 1, "d": 3}


@pytest.mark.parametrize(
    ("a", "b", "choices"),
    [
        ("[0,2]", "[2,5]", ["a", "b"]),
        ("[0,2]", "[3,5]", ["a"]),
        ("[0,2[", "[2,5]", ["a"]),
        ("[0,2]", "]2,5]", ["a"]),
        ("", "[9,9]", ["a", "b"]),
    ],
)
def test_time_cannot_pass_the_end_of_an_interval(a, b, choices):
    assert start(f"tr a {a} p -> tr b {b} p -> pl p (1)").choices() == choices


@pytest.mark.parametrize(
    ("arcs", "fires_at"), [("p -> p", 5), ("p?1 ->", 3), ("q?-1 -> ", 3), ("p*0 ->", 3)]
)
def test_taking_a_token_and_putting_it_back_restarts_a_rivals_clock(arcs, fires_at):
    net = f"tr touch [2,2] once {arcs} tr rival [3,3] p -> pl p (1) pl once (1)"
    assert start(net, "touch", "rival").now == fires_at


def test_a_transition_restarts_its_own_clock_even_if_it_stays_enabled():
    assert start("tr t [2,2] p -> pl p (3)", "t", "t", "t").now == 6


@pytest.mark.parametrize(
    ("high", "low", "choices"),
    [
        ("", "", ["high"]),
        ("[2,3]", "[1,3]", ["high", "low"]),
        ("[2,3]", "[2,3]", ["high"]),
        ("]2,3]", "[2,3]", ["high", "low"]),
    ],
)
def test_priority_blocks_only_while_the_higher_transition_may_fire(high, low, choices):
    net = f"tr high {high} p -> tr low {low} p -> pl p (1) pr high > low"
    assert start(net).choices() == choices


def test_priority_passes_through_a_disabled_transition():
    assert start("tr a -> tr b p -> tr c -> pr a > b pr b > c").choices() == ["a"]


def test_open_interval_is_fired_strictly_inside():
    assert start("tr t ]2,3[ ->", "t").now == Fraction(5, 2)


def test_random_steps_cover_the_interval_and_no_more():
    runs = [start("tr t ]1,4] ->") for _ in range(40)]
    for seed, run in enumerate(runs):
        run.step(Random(seed))
    assert {run.now for run in runs} == {2, 3, 4}


def test_deadlock_ends_the_run():
    run = start("tr t p -> pl p (1)")
    assert [run.step(), run.step()] == ["t", None]


def test_firing_out_of_turn_names_the_choices():
    with pytest.raises(InputError, match="'late' cannot fire next; choose from 'soon'"):
        start("tr soon [0,1] -> tr late [2,2] ->", "late")
