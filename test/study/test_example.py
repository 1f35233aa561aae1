"""The manual's way from the example to a plot, and what the rehearsal has to show."""

import runpy
from collections import Counter

import numpy as np
import pandas
import pytest
from PIL import Image

from baxter_poker.arena.statistics import mean_interval
from baxter_poker.cli.main import main

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = tmp_path_factory.mktemp("lab")
    assert main(["study", "new", str(lab)]) == 0
    assert main(["study", "rehearse", str(lab / "tells.yaml"), "--out", str(lab / "tables")]) == 0
    return lab


def test_the_example_is_rehearsed_analysed_and_plotted(lab):
    """One test, so that a parallel run rehearses once."""
    tables = {path.stem: pandas.read_csv(path) for path in (lab / "tables").iterdir()}
    assert list(Counter(tables["participants"].order).values()) == [4] * 6
    assert len(tables["hands"]) == 24 * 94
    _check_the_types(tables)
    _check_who_wins(tables["hands"].merge(tables["participants"], on="participant"))
    baxters = tables["decisions"].query("seat == 'baxter'")
    assert _leaks(baxters.query("manner == 'poker-face'")) == []
    assert _leaks(baxters.query("manner == 'honest-tell'")) == _SHOWN
    runpy.run_path(str(lab / "plot.py"))["main"](lab / "tables", lab / "plot.png")
    assert np.asarray(Image.open(lab / "plot.png")).std() > 10


_SHOWN = ["response_seconds", "cue", "face", "gaze", "words", "tempo"]


def _check_the_types(tables):
    codebook = tables.pop("codebook").dropna()
    for name, rows in tables.items():
        described = codebook[codebook.table == name]
        assert list(rows) == list(described.column)
        for column, kind in zip(described.column, described.type):
            cells = rows[column].dropna()
            if kind == "time":
                assert str(pandas.to_datetime(cells).dt.tz) == "UTC"
            elif len(cells):
                kinds = {"text": "O", "boolean": "b", "number": "f", "integer": "i"}[kind]
                assert cells.dtype.kind in kinds + "f" * (kind == "integer") * rows[column].hasnans


def _check_who_wins(hands):
    means = hands.pivot_table("person_net_bb", ["simulated", "participant"], "condition")

    def sign(group, condition):
        people = means.loc[group]
        mean, ci95 = mean_interval(list(people[condition] - people["poker-face"]))
        return np.sign(mean) * (abs(mean) > ci95)

    assert [sign("reads tells", tell) for tell in ("honest", "deceptive")] == [1, -1]
    assert [sign("ignores tells", tell) for tell in ("honest", "deceptive")] == [0, 0]


def _leaks(decisions):
    """What explains over 1% of the variance in Baxter's strength, by its levels or its deciles."""
    assert len(decisions) > 2000
    shown = decisions[_SHOWN].astype(str).fillna("")
    shown["response_seconds"] = pandas.qcut(decisions.response_seconds, 10, labels=False)
    strength = decisions.strength
    explained = {c: strength.groupby(shown[c]).transform("mean").var() for c in _SHOWN}
    return [column for column in _SHOWN if explained[column] > 0.01 * strength.var()]
