import numpy as np
import pytest

from baxter_poker.policies.cases.search import nearest


@pytest.mark.parametrize("cases", [1, 29, 30, 2048, 5000])
def test_it_agrees_with_sorting_every_manhattan_distance(cases):
    rng = np.random.default_rng(cases)
    features, weights, query = (
        rng.integers(0, 9, shape).astype(np.float32) for shape in [(7, cases), 7, 7]
    )
    every = np.abs(features.T - query) @ weights
    rows, distances = nearest(features, weights, query, 30)
    assert rows.tolist() == np.argsort(every, kind="stable")[:30].tolist()
    assert distances.tolist() == every[rows].tolist()
