import json
from random import Random

import numpy as np
import pytest

from baxter_poker.errors import InputError
from baxter_poker.policies.neural.model_file import read_model, shipped_model, write_model
from baxter_poker.policies.neural.network import Network, Weights

WEIGHTS = Weights.untrained(Random(0))
INPUTS = np.array([[1, 0, 0, 0.8, 1], [0, 0, 1, 0, 0]], dtype=float)
ANSWERS = [0, 2]


def flat(weights):
    return np.concatenate([np.ravel(layer) for layer in weights.layers])


def loss(layers):
    predicted = Network(Weights([layer.tolist() for layer in layers])).predict(INPUTS)
    return -np.log(predicted[[0, 1], ANSWERS]).sum()


def test_the_shipped_network_is_5_6_6_3_with_biases():
    assert [np.shape(layer) for layer in shipped_model().layers] == [(6, 6), (7, 6), (7, 3)]


def test_back_propagation_follows_the_slope_of_every_weight():
    layers, slopes = [np.array(layer) for layer in WEIGHTS.layers], []
    before = loss(layers)
    for layer in layers:
        for place in np.ndindex(layer.shape):
            layer[place] += 1e-6
            slopes.append((loss(layers) - before) / 1e-6)
            layer[place] -= 1e-6
    network = Network(WEIGHTS)
    network.learn(INPUTS, ANSWERS, rate=1)
    assert flat(WEIGHTS) - flat(network.weights) == pytest.approx(slopes, abs=1e-4)


def test_it_learns_exclusive_or():
    inputs = np.array([[a, 0, 0, 0, b] for a in (0, 1) for b in (0, 1)], dtype=float)
    network = Network(WEIGHTS)
    for _ in range(500):
        network.learn(inputs, [0, 2, 2, 0], rate=0.1)
    assert network.predict(inputs)[range(4), [0, 2, 2, 0]].min() > 0.9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_model_file_is_read_back(tmp_path, encoding):
    path = tmp_path / "model.json"
    write_model(path, WEIGHTS)
    path.write_text(path.read_text(), encoding=encoding)
    assert flat(read_model(path)) == pytest.approx(flat(WEIGHTS), abs=1e-6)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "layers": None}, "has version 2"),
        ({"format": "chess"}, "its format is 'chess'"),
        ({"layers": WEIGHTS.layers[:2]}, "5-6-6-3"),
        ({"layers": [*WEIGHTS.layers[:2], [[1e300] * 3] * 7]}, "out of range"),
        ({"layers": [*WEIGHTS.layers[:2], [[float("nan")] * 3] * 7]}, "not a neural model"),
    ],
)
def test_a_wrong_model_file_is_refused(tmp_path, change, cause):
    path = tmp_path / "model.json"
    write_model(path, WEIGHTS)
    path.write_text(json.dumps({**json.loads(path.read_text()), **change}))
    with pytest.raises(InputError, match=cause):
        read_model(path)
