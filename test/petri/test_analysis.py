import csv
from itertools import combinations
from random import Random

import pytest

from baxter_poker.petri.analysis import analyse
from baxter_poker.petri.engine import Engine
from baxter_poker.petri.formats import load_net
from baxter_poker.petri.net import Interval, Net, Place, Transition, superiors
from baxter_poker.petri.report import Limits, TooBigError
from baxter_poker.petri.schedule import schedule
from baxter_poker.petri.tina import parse_tina


def enabled(net, marking):
    return {
        name
        for name, one in net.transitions.items()
        if all(marking[place] >= weight for place, weight in one.needs.items())
        and all(marking[place] < weight for place, weight in one.inhibitors.items())
    }


def ticking_states(net, ticks):
    """An independent oracle: every marking and clocks, with time cut into so many ticks a unit."""
    first, last = {}, {}
    for name, one in net.transitions.items():
        earliest, latest, open_start, open_end = one.interval
        first[name] = earliest * ticks + open_start
        last[name] = None if latest is None else latest * ticks - open_end
    above, states, edges = superiors(net.priorities), {}, 0
    start = {name: place.tokens for name, place in net.places.items()}
    pending = [(start, dict.fromkeys(enabled(net, start), 0))]
    while pending:
        marking, clocks = pending.pop()
        key = tuple(marking.values()), frozenset(clocks.items())
        if key in states:
            continue
        ripe = {name for name, clock in clocks.items() if clock >= first[name]}
        states[key] = {name for name in ripe if not ripe & above.get(name, set())}
        edges += len(states[key])
        for name in states[key]:
            one = net.transitions[name]
            between = {place: n - one.inputs.get(place, 0) for place, n in marking.items()}
            after = {place: n + one.outputs.get(place, 0) for place, n in between.items()}
            kept = (clocks.keys() & enabled(net, between)) - {name}
            pending.append((after, {t: clocks[t] if t in kept else 0 for t in enabled(net, after)}))
        if all(clock != last[name] for name, clock in clocks.items()):
            pending.append(
                (marking, {t: min(c + 1, last[t] or first[t]) for t, c in clocks.items()})
            )
    return states, edges


def random_net(rng):
    """No transition makes tokens, so it is bounded."""
    places = {name: Place(rng.choice([0, 1, 1, 2])) for name in "abcd"}
    transitions = {}
    for name in "tuvwx"[: rng.randint(2, 5)]:
        source, target, tested, inhibiting = rng.choices("abcd", k=4)
        earliest, weight = rng.randint(0, 2), rng.choice([1, 1, 1, 2])
        latest = rng.choice([None, earliest, earliest + 1, earliest + 2])
        wide = latest != earliest
        transitions[name] = Transition(
            inputs={source: weight},
            outputs={target: weight},
            tests={tested: 1} if rng.random() < 0.2 else {},
            inhibitors={inhibiting: rng.randint(1, 3)} if rng.random() < 0.3 else {},
            interval=Interval(earliest, latest, *(wide and rng.random() < 0.3 for _ in "[]")),
        )
    ranked = frozenset(pair for pair in combinations(transitions, 2) if rng.random() < 0.3)
    return Net("random", places, transitions, ranked)


NETS = [random_net(Random(seed)) for seed in range(120)]


@pytest.fixture(scope="module")
def reference(reference_data):
    with open(reference_data / "petri/expected.csv") as file:
        return [
            (row, load_net(reference_data / "petri" / row["file"])) for row in csv.DictReader(file)
        ]


def test_reference_nets_have_their_known_reachability_graphs(reference):
    for row, net in reference:
        assert (len(net.places), len(net.transitions)) == (
            int(row["places"]),
            int(row["transitions"]),
        )
        if row["markings"] == "unbounded":
            with pytest.raises(TooBigError, match="the net is unbounded: firing"):
                analyse(net.without_time())
            continue
        found = analyse(net.without_time())
        expected = int(row["markings"]), int(row["edges"]), row["deadlock"] == "yes"
        assert (found.markings, found.edges, found.deadlock is not None) == expected, row["file"]


def test_reference_nets_have_their_known_state_classes(reference):
    timed = [(row, net) for row, net in reference if row["state_classes"]]
    assert timed
    for row, net in timed:
        expected = tuple(
            int(row[key]) for key in ("state_classes", "class_edges", "timed_markings")
        )
        assert analyse(net)[:3] == expected, row["file"]


def test_the_oracle_has_the_published_counts_of_integer_time_states(reference):
    counts = {
        int(row["integer_time_states"]): len(ticking_states(net, 1)[0])
        for row, net in reference
        if row["integer_time_states"]
    }
    assert counts == {61: 61, 3: 3}


@pytest.mark.parametrize("timed", [False, True])
def test_analysis_agrees_with_the_oracle_on_random_nets(timed):
    for net in NETS if timed else map(Net.without_time, NETS):
        found, (states, edges) = analyse(net), ticking_states(net, ticks=4)
        markings = {tokens for tokens, _ in states}
        assert found.markings == len(markings), net
        assert list(found.bounds.values()) == [max(column) for column in zip(*markings)]
        assert set(found.dead_transitions) == set(net.transitions).difference(*states.values())
        assert (found.deadlock is not None) == any(not clocks for _, clocks in states)
        assert timed or found.edges == edges


def test_random_runs_stay_among_the_oracles_markings():
    for net in NETS[:40]:
        markings = {tokens for tokens, _ in ticking_states(net, ticks=4)[0]}
        run, rng = Engine(net).start(), Random(0)
        for _ in range(30):
            run.step(rng)
            assert tuple(run.marking.get(place, 0) for place in net.places) in markings


def test_any_random_run_can_be_scheduled_again_from_its_names_alone():
    for net in NETS:
        run, again, rng = Engine(net).start(), Engine(net).start(), Random(0)
        sequence = list(filter(None, (run.step(rng) for _ in range(12))))
        for name, time in zip(sequence, schedule(net, sequence)):
            again.fire(name, time)
        assert again.marking == run.marking
        assert again.now < run.now + 1


def test_deadlock_sequence_reaches_a_deadlock():
    stuck = [(net, analyse(net).deadlock) for net in NETS if analyse(net).deadlock]
    assert len(stuck) > 10
    for net, sequence in stuck:
        run = Engine(net).start()
        for name, time in zip(sequence, schedule(net, sequence)):
            run.fire(name, time)
        assert run.choices() == []


@pytest.mark.parametrize("weight", [1, 2, 3, 4, 255, 256, 2**32, 10**15])
def test_any_number_of_tokens_fits_in_any_place(weight):
    crowd = " ".join(f"pl idle{number} (1)" for number in range(63))
    found = analyse(parse_tina(f"{crowd} tr t p -> q*{weight} pl p (3)"))
    assert (found.markings, found.bounds["q"], found.deadlock) == (4, 3 * weight, ("t",) * 3)


@pytest.mark.parametrize("scale", [31, 32, 63, 10**4, 10**14])
def test_scaling_time_changes_no_count(scale):
    text = (
        "tr a [{0},{1}] p -> p tr b ]0,{1}] q -> q tr c [{1},w[ r -> r pl p (1) pl q (1) pl r (1)"
    )
    assert analyse(parse_tina(text.format(scale, 2 * scale))) == analyse(
        parse_tina(text.format(1, 2))
    )


@pytest.mark.parametrize("interval", ["", "[1,1]"])
class TestLimits:
    def counter(self, interval, top):
        return parse_tina(f"tr t {interval} p?-{top} -> p")

    def test_net_that_grows_for_long_is_not_called_unbounded(self, interval):
        assert analyse(self.counter(interval, 9000)).markings == 9001

    def test_unbounded_net_is_recognised(self, interval):
        with pytest.raises(TooBigError, match="unbounded: firing 't' again and again fills 'p'"):
            analyse(parse_tina(f"tr t {interval} -> p"))

    def test_limit_is_exact_and_stated(self, interval):
        assert analyse(self.counter(interval, 99), Limits(100, 100)).states == 100
        with pytest.raises(TooBigError, match="limit of 100 "):
            analyse(self.counter(interval, 100), Limits(100, 100))

    def test_memory_is_limited_too(self, interval):
        with pytest.raises(TooBigError, match="limit of 1 MB"):
            analyse(self.counter(interval, 10**6), Limits(megabytes=1))


def test_tokens_beyond_64_bits_are_refused():
    with pytest.raises(TooBigError, match="tokens; use smaller weights"):
        analyse(parse_tina(f"tr t p -> q*{10**15} pl p (10000)"))


@pytest.mark.parametrize(("text", "edges"), [("pl p (1)", 0), ("tr t", 1), ("tr t [1,2]", 1)])
def test_net_may_lack_places_or_transitions(text, edges):
    assert analyse(parse_tina(text))[:3] == (1, edges, 1)
