"""Exploring markings beside SNAKES, building state classes, and firing a policy's net."""

from __future__ import annotations

import time
import warnings
from itertools import combinations
from typing import Callable, Iterator

from baxter_poker.experiments.benchmarks.figure import Figure
from baxter_poker.files import DATA
from baxter_poker.holdem.cards import DECK
from baxter_poker.petri.analysis import analyse
from baxter_poker.petri.net import Net
from baxter_poker.petri.tina import parse_tina
from baxter_poker.policies.firing import NetRunner
from baxter_poker.policies.net_inputs import card_tokens


def measure(quick: bool) -> Iterator[Figure]:
    seconds = 0.2 if quick else 2.0
    small, large = production_line(4, 2 if quick else 3), production_line(6 if quick else 7, 3)
    timed = production_line(3, 2 if quick else 3, interval="[1,3]")
    for net in (small, timed):
        analyse(net)  # to compile, or load what is compiled
    ours = _rate(lambda: analyse(small).markings, seconds)
    yield Figure("markings explored, small net", ours, "/s")
    yield from _beside_snakes(small, ours)
    rate = _rate(lambda: analyse(large).markings, seconds)
    yield Figure("markings explored, large net", rate, "/s")
    yield Figure("state classes built", _rate(lambda: analyse(timed).states, seconds), "/s")
    yield Figure("iChen net fired to a decision", _rate(_fire_for_every_hand, seconds), "/s")


def production_line(machines: int, room: int, interval: str = "") -> Net:
    """Machines in a row, each with a buffer before it that has so much room."""
    lines = [f"tr arrive {interval} free0 -> queue0"]
    for here in range(machines):
        lines += [f"pl free{here} ({room})"]
        if here + 1 == machines:
            lines += [f"tr ship {interval} queue{here} -> free{here}"]
            break
        lines += [
            f"pl idle{here} (1)",
            f"tr start{here} {interval} queue{here} idle{here} -> busy{here} free{here}",
            f"tr end{here} {interval} busy{here} free{here + 1} -> idle{here} queue{here + 1}",
        ]
    return parse_tina("\n".join(lines))


def _beside_snakes(net: Net, ours: float) -> Iterator[Figure]:
    name = "markings explored, against SNAKES"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            from snakes import nets
    except ImportError as error:
        yield Figure(name, None, "times", at_least=30, note=f"{error}; pip install snakes")
        return
    peer = nets.PetriNet("peer")
    for place_name, place in net.places.items():
        peer.add_place(nets.Place(place_name, [nets.dot] * place.tokens))
    for transition_name, transition in net.transitions.items():
        peer.add_transition(nets.Transition(transition_name))
        for place_name in transition.inputs:
            peer.add_input(place_name, transition_name, nets.Value(nets.dot))
        for place_name in transition.outputs:
            peer.add_output(place_name, transition_name, nets.Value(nets.dot))
    graph, start = nets.StateGraph(peer), time.process_time()
    graph.build()
    theirs = len(graph) / (time.process_time() - start)
    if len(graph) != analyse(net).markings:
        yield Figure(name, None, "times", at_least=30, note="the two disagree on the markings")
        return
    yield Figure("markings explored by SNAKES, small net", theirs, "/s")
    yield Figure(name, ours / theirs, "times", at_least=30)


def _fire_for_every_hand() -> int:
    runner = NetRunner((DATA / "nets/ichen.net").read_text(encoding="utf-8"), ("bet", "fold"))
    return len([runner.run(card_tokens(hole)) for hole in combinations(DECK, 2)])


def _rate(work: Callable[[], int], seconds: float) -> float:
    """Things done in a second of processor time, by `work`, which says how many it did."""
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        done += work()
    return done / spent
