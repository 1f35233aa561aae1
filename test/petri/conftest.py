from itertools import combinations

import pytest
from hypothesis import strategies as st

from baxter_poker.petri.net import Interval, Net, Note, Place, Transition


def _intervals():
    ends = st.none() | st.integers(0, 2)
    return (
        st.tuples(st.integers(0, 2), ends, st.booleans(), st.booleans())
        .map(
            lambda d: (
                Interval(d[0], None, d[2]) if d[1] is None else Interval(d[0], sum(d[:2]), *d[2:])
            )
        )
        .filter(lambda interval: not interval.empty)
    )


@st.composite
def _awkward_nets(draw):
    text = st.text("aZ09_' {}\\#<>&\"\n\t-é♠", max_size=5) | st.sampled_from(
        ["tr", "pl", "w", "p1"]
    )
    module = st.sampled_from(["", "One", "Two & <three>"])
    number = st.integers(1, 3) | st.just(10**15)
    place = st.builds(Place, st.just(0) | number, text, module)
    places = draw(st.dictionaries(text, place, min_size=1, max_size=4))
    arcs = st.dictionaries(st.sampled_from(list(places)), number, max_size=2)
    transition = st.builds(Transition, arcs, arcs, arcs, arcs, _intervals(), text, module)
    transitions = draw(st.dictionaries(text, transition, max_size=4))
    priorities = frozenset(pair for pair in combinations(transitions, 2) if draw(st.booleans()))
    notes = draw(st.lists(st.builds(Note, text, st.booleans(), text), max_size=2))
    return Net(draw(text), places, transitions, priorities, tuple(notes))


@pytest.fixture(scope="session")
def awkward_nets():
    """A strategy for nets that use every feature, under names that need every escape."""
    return _awkward_nets()
